// Mending the record of a real table. The server keeps the later moves, and may ask about them.

import { bringIntoView, byId } from "./dom.js";
import { askForDraw, change, task, view } from "./game.js";
import { seatName } from "./names.js";
import { begin } from "./tasks.js";
import { askForTiles } from "./tiles.js";

/** Sends a change again and again, each time with the answer to one more question. */
export async function answering(send, rules) {
  for (const answers = []; ; ) {
    const answer = await send({ answers });
    if (!answer?.question) return answer;
    const { number, seat, deed, tiles } = answer.question;
    const chosen = await askForTiles(`Which tile did ${seatName(seat)} ${deed} at move ${number}?`, rules, tiles, seat);
    if (!chosen) return null;
    answers.push(...chosen);
  }
}

async function mend(action, body, seen = view) {
  const answer = await answering((more) => change(action, { ...body, ...more }, seen), seen.rules);
  const drawn = answer?.whichDrawn && (await askForDraw(answer.whichDrawn));
  if (drawn) await mend(action, { ...body, move: `${body.move}+${drawn[0]}` }, seen);
}

/** `send` gets what `question` resolves to, unless the user cancels. */
async function once(question, send) {
  const [seen, answer] = [view, await question];
  if (answer) await send(answer, seen);
}

function askForHand(seat) {
  const { hand, mayHold } = view.seats[seat];
  return askForTiles(`Which tiles does ${seatName(seat)} hold?`, view.rules, mayHold, seat, hand.length ?? hand);
}

export const reveal = (seat) => once(askForHand(seat), (tiles, seen) => mend("/reveal", { seat, tiles }, seen));
export const conceal = (ply) => mend("/correct", { ply, move: "" });

/** Of the move that led to the position shown. At the start, it is the set-up that `mendSetUp` corrects. */
export function startCorrecting(mendSetUp) {
  if (task?.name === "correct") return bringIntoView(byId("table"));
  if (view.ply === 0) return mendSetUp();
  const [ply, { text, kind, seat }] = [view.ply - 1, view.history[view.ply - 1]];
  const common = { name: "correct", hint: "The right move" };
  const correct = (move, seen) => mend("/correct", { move }, seen);
  const insert = {
    ...common,
    words: () => `Make the move that was missed before move ${ply + 1}, ${text}.`,
    take: (move) => mend("/correct", { move, insert: true }),
  };
  const changeDraw = () => once(askForDraw(view.drawable), ([tile], seen) => correct(`${text.split("+")[0]}+${tile}`, seen));
  const changeHand = () => once(askForHand(seat), (tiles, seen) => correct(`reveal@${seat}=${tiles}`, seen));
  const buttons = [
    kind === "reveal" && ["Choose the tiles", changeHand],
    text.includes("+") && ["Change the draw", changeDraw],
    ["Insert before it", () => begin(ply, insert)],
    ["Delete it", () => correct("")],
    ["Mend the set-up", mendSetUp],
  ];
  const words = () => `Correcting move ${ply + 1}, ${text}.${kind === "reveal" ? "" : " Make it as it was really played."}`;
  return begin(ply, { ...common, words, take: (move) => correct(move), buttons: () => buttons.filter(Boolean) });
}
