// The state of a game, in words.

import { signed } from "./dom.js";
import { seatName, shortName, withNames } from "./names.js";

export function introWords(view, engineIsSilent) {
  const name = view.over ? seatName : shortName;
  const isLast = view.ply === view.history.length;
  if (view.over && !view.winners) return "The game is over. Reveal the hands to count the scores.";
  if (view.over) {
    const scores = view.rules.hasPoints ? ` ${view.seats.map(({ score }, seat) => `${name(seat)}: ${score}`).join(", ")}.` : "";
    return (view.winners.length > 1 ? `A tie between ${view.winners.map(seatName).join(" and ")}.` : `${name(view.winners[0])} won.`) + scores;
  }
  if (view.moves.length) return view.match?.seats.length === 1 ? "" : `${name(view.toMove)}: `;
  return `${name(view.toMove)} ${isLast && view.match?.engineToMove && !engineIsSilent ? "is thinking…" : "to move."}`;
}

export function endingWords(view) {
  const { forfeit } = view;
  if (forfeit && view.ply === view.history.length) return `${seatName(forfeit.seat)} forfeited: ${forfeit.reason}`;
  return view.ending.map(withNames).join(" ");
}

/** All that was played since the user's last turn, or else the last move. Without an engine, the user is the mover. */
export function recentMoves({ history, ply, match, toMove }) {
  const played = history.slice(0, ply);
  const since = played.findLastIndex(({ seat, kind }) => seat === (match?.seat ?? toMove) && kind !== "reveal") + 1;
  return played.slice(Math.max(0, Math.min(since, ply - 1)));
}

export function recentWords(view) {
  const moves = recentMoves(view);
  const deed = ({ text, kind, points, captured, seat, words, cells }, number) => {
    const isOwn = view.match?.seats.length === 1 && seat === view.match.seat;
    const who = seat === moves[number - 1]?.seat ? "then" : seatName(seat);
    if (words && !isOwn) return `${who} ${words}${cells.length ? ` (${text.split("+")[0]})` : ""}`;
    const verbs = { draw: "drew", swap: "swapped", pass: view.rules.passWords[1], reveal: "showed the hand" };
    const what = verbs[kind] ?? `played ${text.split("+")[0]}`;
    return `${who} ${what}${points ? ` (${signed(points)})` : ""}${captured ? `, capturing on ${captured}` : ""}`;
  };
  return moves.length ? `${moves.map(deed).join("; ")}.` : "";
}
