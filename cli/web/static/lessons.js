// How to play, under the very options that are chosen. The server writes and draws it.

import { ask } from "./api.js";
import { parseDrawing } from "./board.js";
import { byId, html, refill } from "./dom.js";

/** `rules` has the `game`, `options` and `players`. */
export async function showLessons(rules) {
  const { title, lessons } = await ask("rules", rules);
  const section = ({ heading, text, picture, caption }) =>
    html(
      "section",
      {},
      html("div", {}, html("h3", {}, heading), html("p", {}, text)),
      picture && html("figure", { class: "bare" }, parseDrawing(picture), html("figcaption", {}, caption)),
    );
  byId("lessons-title").textContent = `How to play ${title}`;
  refill(byId("lessons"), lessons.map(section));
  byId("lessons-dialog").showModal();
  byId("lessons-dialog").scrollTop = 0;
}
