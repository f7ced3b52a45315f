// Games to choose from: those that the server has kept, and those of a tournament's file.

import { ask } from "./api.js";
import { byId, counted, html, refill } from "./dom.js";
import { apart } from "./names.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const players = (names) => (names.some(Boolean) ? apart(names).join(" – ") : "");
const facts = (...parts) => html("small", {}, parts.filter(Boolean).join(" · "));

export async function showRecentGames(hasDraft) {
  const close = () => byId("open-dialog").close();
  const item = (id, title, small) => html("li", {}, html("a", { href: `#${id}`, onclick: close }, title, small));
  const game = ({ id, title, names, moves, over, engine, file, changed }) =>
    item(id, title, facts(file, players(names), engine && `Engine: ${engine}`, counted(moves, "move"), over && "over", when.format(changed)));
  const draft = hasDraft && item("edit", "The position being set up");
  refill(byId("recent"), draft);
  refill(byId("recent"), draft, (await ask("recent")).games.map(game));
}

/** `open` gets the number of a line. */
export function showGamesOfFile({ games, notes }, open) {
  const item = ({ line, game, names, moves, winners, forfeit }) => {
    const name = (seat) => apart(names)[seat];
    const result = winners?.length > 1 ? "tied" : winners?.length === 1 && `${name(winners[0])} won`;
    const words = facts(game, counted(moves, "move"), result, forfeit && `${name(forfeit.seat)} forfeited`);
    return html("li", {}, html("button", { type: "button", onclick: () => open(line) }, `${line}. ${players(names)}`, words));
  };
  refill(byId("choose-dialog").querySelector("ol"), games.map(item));
  byId("left-out").textContent = notes.join(" ");
  byId("choose-dialog").querySelector(".fault").textContent = "";
  byId("choose-dialog").showModal();
}
