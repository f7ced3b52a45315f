// Building elements. Children that are strings become text, never markup.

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
  element.append(...children.flat().filter(present));
  return element;
}

/** Replaces an element's children. The focus passes to the new child with the same `data-key`. */
export function refill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children.flat().filter(present));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");
export const range = (length) => [...Array(length).keys()];
export const signed = (number) => (number < 0 ? `−${-number}` : number > 0 ? `+${number}` : "0");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const pointsWon = (points) => html("span", { class: points < 0 ? "gain loss" : "gain" }, signed(points));

export function complain(message) {
  byId("alert").hidden = !message;
  byId("alert").firstChild.textContent = message ?? "";
}
