// Building elements. Children that are strings become text, never markup.

import { withNames } from "./names.js";

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const present = (value) => value !== null && value !== undefined && value !== false;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => present(value))) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(present));
  return element;
}

/** Replaces an element's children. The focus passes to the new child with the same `data-key`. */
export function refill(parent, ...children) {
  const [focused, fresh] = [document.activeElement, fill(new DocumentFragment(), {}, children)];
  const key = parent.contains(focused) && focused.dataset.key;
  const twin = key ? fresh.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (twin?.type === "number" || (twin?.type === "select-one" && twin.value === focused.value)) return refillAround(parent, focused, twin);
  parent.replaceChildren(fresh);
  twin?.focus({ preventScroll: true });
}

/** Leaves a field standing in place of its twin, since a new one would lose what is typed and selected. */
function refillAround(parent, field, twin) {
  if (field.defaultValue !== twin.defaultValue) field.defaultValue = twin.defaultValue;
  for (let [kept, spare] = [field, twin]; kept !== parent; [kept, spare] = [kept.parentNode, spare.parentNode]) {
    for (const node of [...kept.parentNode.childNodes]) if (node !== kept) node.remove();
    while (spare.previousSibling) kept.parentNode.prepend(spare.previousSibling);
    while (spare.nextSibling) kept.parentNode.append(spare.nextSibling);
  }
}

export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");
export const range = (length) => [...Array(length).keys()];
export const signed = (number) => (number < 0 ? `−${-number}` : number > 0 ? `+${number}` : "0");
export const percent = (share) => `${Math.round(100 * share)}%`;
/** Only what is proven is 0% or 100%. */
export const chance = (share, isProven) => (isProven ? percent(share) : share < 0.005 ? "<1%" : share >= 0.995 ? ">99%" : percent(share));
export const signedPercent = (share) => `${signed(Math.round(100 * share))}%`;
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const pointsWon = (points) => html("span", { class: points < 0 ? "gain loss" : "gain" }, signed(points));

export const bringIntoView = (element) => element.scrollIntoView({ block: "nearest" });

/** In the dialog that is open, if it has room, since that would hide the alert. */
export function complain(words) {
  const message = words && withNames(words);
  const fault = message && document.querySelector("dialog[open] .fault");
  if (fault) return fault.replaceChildren(message);
  byId("alert").className = "";
  byId("alert").hidden = !message;
  byId("alert").firstChild.textContent = message ?? "";
}

/** Of something that is no fault. */
export function inform(words) {
  complain(words);
  byId("alert").className = "news";
}
