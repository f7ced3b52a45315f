// The table with a move or a line tried on it, while the user points at one.

import { ask } from "./api.js";
import { showPreview } from "./board.js";
import { inSession, view } from "./game.js";

let previewed = null;

export const forgetPreview = () => (previewed = null);

export const preview = (move) => showPicture(move && `/preview?${new URLSearchParams({ ply: view.ply, move })}`, false);

export const previewLine = (moves) => showPicture(moves && `/line?${new URLSearchParams({ ply: view.ply, moves: moves.join(" ") })}`, true);

async function showPicture(request, isLine) {
  if (request === previewed) return;
  previewed = request;
  if (!request) return showPreview(null);
  const answer = await ask(inSession(request)).catch(() => null); // the game may have moved on
  if (answer && previewed === request) showPreview(answer.board, isLine);
}
