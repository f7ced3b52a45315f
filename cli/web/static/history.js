// The moves played: the main line, with each side line under the move that it replaces.

import { byId, html, pointsWon, refill } from "./dom.js";
import { hasBetter, verdictWords } from "./review.js";
import { seatName } from "./names.js";

let scrolledTo = null;

function scrollToCurrent() {
  const list = byId("history");
  const current = list.querySelector("[aria-current=true]");
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}
new ResizeObserver(scrollToCurrent).observe(byId("history"));

/** `choose` gets the node of a move, and `retry` the judgement of one. */
export function showHistory(view, choose, retry) {
  const children = Map.groupBy(view.tree, ({ parent }) => parent);
  const after = (key) => children.get(key) ?? [];
  const judgements = new Map(view.review.moves.map((judgement) => [view.history[judgement.ply].key, judgement]));

  function button(node, ...parts) {
    const isCurrent = node.key === view.key;
    const attributes = { "aria-current": String(isCurrent), "data-key": node.key, tabindex: isCurrent ? 0 : -1 };
    return html("button", { ...attributes, onclick: () => choose(node) }, html("span", { class: "number" }, node.ply), parts);
  }

  function row(node) {
    const judgement = judgements.get(node.key);
    return html(
      "li",
      { "data-seat": node.seat, "data-verdict": judgement?.verdict },
      button(
        node,
        html("span", { class: "dot", role: "img", "aria-label": seatName(node.seat) }),
        html("span", { class: "words" }, html("span", { class: "move" }, node.text), judgement && html("small", {}, verdictWords(judgement))),
        node.points !== 0 && pointsWon(node.points),
      ),
      hasBetter(judgement) && html("button", { class: "retry", "data-key": `retry ${node.key}`, onclick: () => retry(judgement) }, "Retry"),
    );
  }

  function sideLine(first) {
    const parts = [];
    for (let [node, ...others] = [first]; node; [node, ...others] = after(node.key)) {
      const judgement = judgements.get(node.key);
      const words = [html("span", { class: "move" }, node.text), judgement && html("small", {}, verdictWords(judgement))];
      parts.push(button(node, ...words), ...others.map(sideLine));
    }
    return html("div", { class: "side-line" }, parts);
  }

  function sideLines(key) {
    const firsts = after(key).filter(({ main }) => !main);
    return firsts.length > 0 && html("li", { class: "side-lines" }, firsts.map(sideLine));
  }

  const main = view.tree.filter((node) => node.main);
  refill(byId("history"), main.flatMap((node) => [row(node), sideLines(node.parent)]), sideLines(main.at(-1)?.key ?? "start"));
  byId("main-line").textContent = view.onMainLine ? "Main line" : "Main line, and a side line shown";
  if (scrolledTo !== view.id + view.key) scrollToCurrent();
  scrolledTo = view.id + view.key;
  byId("first").disabled = byId("back").disabled = view.ply === 0;
  byId("last").disabled = byId("forward").disabled = view.ply === view.history.length;
}
