// Where in the game the page is: said above the board, and kept in the address and for a reload.

import { byId, counted } from "./dom.js";
import { recall, remember } from "./memory.js";
import { shortName } from "./names.js";

export function showPlace({ ply, history, onMainLine, rules, seats, notes }) {
  const isEarlier = ply < history.length;
  const after = ply ? `after move ${ply} of ${history.length}` : `before ${counted(history.length, "move")}`;
  const scores = rules.hasPoints ? seats.map(({ score }, seat) => `${shortName(seat)}: ${score}`).join(" · ") : "";
  byId("where").textContent = !onMainLine ? `Side line, ${after}` : isEarlier ? `Earlier, ${after}` : "";
  byId("standing").textContent = [scores, notes[0]].filter(Boolean).join("\n");
  byId("return").hidden = onMainLine && !isEarlier;
}

/** A game that is only a backdrop, which nobody has touched, has no address. */
export function notePlace({ id, revision, ply, history: moves }, task, isNew) {
  const hash = revision || location.hash === `#${id}` ? `#${id}` : "";
  const isStep = hash && location.hash && (isNew || location.hash === "#edit");
  if (location.hash !== hash) history[isStep ? "pushState" : "replaceState"](null, "", hash || location.pathname);
  remember("place", (task?.from ?? ply) < moves.length ? { id, revision, ply: task?.from ?? ply } : null);
}

/** The ply at which a game was left, unless that was its end or it has changed since. */
export function plyLeftAt({ id, revision }) {
  const place = recall("place");
  return place?.id === id && place.revision === revision ? place.ply : null;
}
