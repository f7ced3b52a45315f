// The engine's levels: choosing one, and what to try after a game.

import { html, refill } from "./dom.js";
import { recall, remember } from "./memory.js";

let [names, first] = [[], 1];

export function prepareLevels({ levels, firstLevel }) {
  [names, first] = [levels, firstLevel];
  for (const select of document.querySelectorAll("[name=level]")) {
    refill(select, names.map((name, index) => html("option", { value: index + 1 }, `${index + 1} · ${name}`)));
  }
}

const isLevel = (level) => Boolean(names[level - 1]);

/** The one last chosen in that game. */
export const usualLevel = (game) => [recall(`level.${game}`), first].find(isLevel);
export const noteLevel = (game, level) => remember(`level.${game}`, Number(level));

/** Once a game has ended: some words, and the levels to offer, each with its button's words. */
export function nextLevels({ match, winners }) {
  const { level, seats, engine } = match;
  const again = [level, "Play again"];
  if (!engine) return { words: "", offers: [again] };
  const [hasWon, isShared] = [winners.some((seat) => seats.includes(seat)), winners.some((seat) => !seats.includes(seat))];
  const steps = [hasWon && level + 1, isShared && level - 1].filter(isLevel);
  const words = hasWon && isShared ? `A tie with level ${level}.` : hasWon ? `You beat level ${level}!` : `Level ${level} won this time.`;
  return { words, offers: [...steps.map((other) => [other, `Try level ${other}, ${names[other - 1]}`]), again] };
}
