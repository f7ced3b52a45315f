// The game's heading, and a card for each seat.

import { byId, classes, html, range, refill } from "./dom.js";
import { seatName, withNames } from "./names.js";
import { tileImage } from "./tiles.js";

export function showHeading(rules, facts) {
  const options = Object.entries(rules.changedOptions).map(([name, value]) => `${name.replaceAll("_", " ")}: ${value}`);
  document.title = `${rules.title} · hexsolve`;
  byId("title").textContent = rules.title;
  byId("facts").textContent = [...facts, ...options].filter(Boolean).join(" · ");
}

/** Of the `actions`, `reveal` and `rename` get a seat, and `conceal` the ply of a reveal. */
export function showSeats(view, actions) {
  showHeading(view.rules, [view.match?.engine && `Engine: ${view.match.engine}`, ...view.notes]);
  byId("comment").textContent = view.comment ?? "";
  byId("warnings").textContent = view.warnings.map((warning) => `Warning: ${withNames(warning)}`).join("\n");
  refill(byId("seats"), range(view.seats.length).map((seat) => card(view, seat, actions)));
}

function card(view, seat, { reveal, conceal, rename }) {
  const { hand, score, out, notes } = view.seats[seat];
  const known = Array.isArray(hand);
  const revealed = view.history.slice(0, view.ply).findLastIndex((entry) => entry.kind === "reveal" && entry.seat === seat);
  const name = { class: "rename", title: "Name this seat", "data-key": `name ${seat}`, onclick: () => rename(seat) };
  const toMove = seat === view.toMove && !view.over;
  const facts = [
    ...notes,
    view.winners?.includes(seat) && (view.winners.length > 1 ? "tied" : "won"),
    toMove && "to move",
  ];
  const tiles = known
    ? hand.map((tile) => tileImage(view.rules, tile, seat))
    : range(hand).map(() => html("span", { class: "back" }));
  return html(
    "div",
    { class: classes({ "seat card": true, "to-move": toMove, out }), "data-seat": seat },
    html(
      "div",
      { class: "name" },
      html("span", { class: "dot" }),
      html("div", {}, html("button", name, seatName(seat)), html("small", {}, facts.filter(Boolean).join(" · "))),
      view.rules.hasPoints && html("span", { class: "score" }, score),
    ),
    html("div", { class: "hand" }, tiles),
    !known && !view.match && html("button", { "data-key": `hand ${seat}`, onclick: () => reveal(seat) }, "Reveal hand"),
    revealed >= 0 && html("button", { "data-key": `hand ${seat}`, onclick: () => conceal(revealed) }, "Make it unseen"),
  );
}
