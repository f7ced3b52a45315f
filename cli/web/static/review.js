// What the review says: of each move, of each seat, and of the worst moves.

import { byId, chance, counted, html, refill, signedPercent } from "./dom.js";
import { seatName } from "./names.js";

export const VERDICTS = { blunder: "?? Blunder", mistake: "? Mistake", inaccuracy: "?! Inaccuracy", good: "Good", best: "Best", forced: "Forced", unknown: "Not judged" };
const FAULTS = ["blunder", "mistake", "inaccuracy"];

export const hasBetter = (judgement) => FAULTS.includes(judgement?.verdict);

export const isProven = ({ error }) => error === 0;
export const sureness = ({ error, unsure }) => (error === 0 ? "proven" : unsure ? "unsure" : "an estimate");

export function verdictWords(judgement) {
  const { verdict, lost, luck, partial } = judgement;
  const parts = [
    VERDICTS[verdict] + (!partial ? "" : hasBetter(judgement) ? ": the tile had a better place" : " place for that tile"),
    lost >= 0.005 && `lost ${chance(lost, isProven(judgement))}`,
    (hasBetter(judgement) || judgement.unsure) && sureness(judgement),
    luck !== null && `luck ${signedPercent(luck)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export const lessonWords = (judgement) =>
  `${VERDICTS[judgement.verdict]}: ${judgement.move} (red) left ${chance(judgement.win, isProven(judgement))}, and ${judgement.best_move} (purple) ` +
  `keeps ${chance(judgement.best_win, isProven(judgement))}. That is ${sureness(judgement)}. Try again: your move starts a side line.`;

/** `retry` gets the judgement of a move, and `practise` those of a seat's mistakes. */
export function showReview(view, isRunning, { retry, practise }) {
  const { moves, worst, mistakes, seats, left } = view.review;
  const judgementAt = (ply) => moves.find((each) => each.ply === ply);
  byId("review").hidden = !moves.length && !left;
  byId("judge").hidden = !left && !isRunning;
  byId("judge").textContent = isRunning ? `Stop (${left} to go)` : moves.length ? `Review ${counted(left, "more move")}` : "Review the game";

  const fault = (ply) => {
    const judgement = judgementAt(ply);
    const words = html("small", {}, `${seatName(judgement.seat)} · ${VERDICTS[judgement.verdict]} · lost ${chance(judgement.lost, isProven(judgement))}`);
    const button = html("button", { "data-key": ply, "data-ply": ply, onclick: () => retry(judgement) }, html("span", { class: "move" }, `${ply + 1}. ${judgement.move}`), words);
    return html("li", { "data-verdict": judgement.verdict }, button);
  };
  const total = ({ seat, lost, luck }) => {
    const own = mistakes.map(judgementAt).filter((each) => each.seat === seat);
    const quiz = { class: "practise", "data-key": `practise ${seat}`, onclick: () => practise(own) };
    const words = `${seatName(seat)}: choices ${signedPercent(-lost)}${luck ? `, luck ${signedPercent(luck)}` : ""}`;
    return html("li", {}, words, own.length > 0 && html("button", quiz, `Practise ${counted(own.length, "mistake")}`));
  };
  byId("worst-title").textContent = !moves.length ? "" : left ? `${moves.length} of ${moves.length + left} moves reviewed` : worst.length ? "Worst moves" : "No inaccuracy found";
  refill(byId("worst"), worst.map(fault));
  refill(byId("totals"), seats.filter(({ choices }) => choices).map(total));
}
