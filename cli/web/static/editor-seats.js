// A seat's card while a position is set up: its turn, score and hand.

import { html } from "./dom.js";
import { fromControls } from "./editor-fields.js";
import { seatName } from "./names.js";
import { tileButton } from "./tiles.js";

/** `amend` takes a function that changes the draft. `restoreHand` gives the one that a seat had put away. */
export function seatForm(rules, draft, seat, amend, restoreHand) {
  const hand = draft.hands[seat];
  const listed = Array.isArray(hand);

  const input = (words, attributes, change) =>
    html("input", {
      ...attributes,
      "data-key": `${words} ${seat}`,
      onchange: ({ target }) =>
        amend((position, aside) => change(position, target, aside)).catch((refusal) => {
          if (target.type === "number") target.value = target.defaultValue;
          throw refusal;
        }),
    });
  const tick = (words, type, checked, change) => html("label", {}, input(words, { type, checked }, change), words);
  const number = (words, value, change) =>
    html("label", {}, words, input(words, { type: "number", value }, (position, field) => change(position, Number(field.value))));
  const held = (tile) =>
    tileButton(rules, tile, seat, {
      onclick: () => amend(({ hands }) => (hands[seat] = hands[seat].filter((other) => other !== tile))),
    });
  const setSeen = ({ hands }, { checked }, aside) => {
    if (checked === Array.isArray(hands[seat])) return;
    if (!checked) aside.hands[seat] = hands[seat];
    hands[seat] = checked ? restoreHand(seat) : hands[seat].length;
  };

  return html(
    "div",
    { class: "seat card", "data-seat": seat, role: "group", "aria-label": seatName(seat) },
    html("div", { class: "name" }, html("span", { class: "dot" }), seatName(seat)),
    tick("To move", "radio", draft.to_move === seat, (position) => (position.to_move = seat)),
    fromControls(rules, "ticks", draft, seat).map(([words, checked, change]) => tick(words, "checkbox", checked, change)),
    tick("I see this hand", "checkbox", listed, setSeen),
    !listed && number("Tiles held", hand, ({ hands }, count) => (hands[seat] = count)),
    rules.hasPoints && number("Score", draft.scores[seat], ({ scores }, score) => (scores[seat] = score)),
    listed && html("div", { class: "hand" }, hand.map(held)),
    listed && hand.length > 0 && html("small", {}, "Pick a tile to put it back."),
  );
}
