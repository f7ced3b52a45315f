// Tiles as the server draws them, and the dialogs that ask about a seat.

import { byId, classes, html, refill, signed } from "./dom.js";
import { restoreFocus } from "./focus.js";
import { showForm } from "./forms.js";
import { commits } from "./taps.js";

export function tileName(rules, values) {
  const words = [...values].map((value) => rules.valueNames[value]);
  return words.join("") === values ? values : words.join("-");
}

export const tileImage = (rules, values, seat) =>
  html("img", {
    src: `${rules.tileUrl}&values=${values}&seat=${seat % rules.sets}`,
    alt: tileName(rules, values),
    class: classes({ round: values.length === 3 }),
    draggable: "false",
  });

/** `shown` is the tile's values in the order in which it is held. */
export const tileButton = (rules, tile, seat, { shown = tile, pressed, points, disabled, onclick }) =>
  html(
    "button",
    {
      class: classes({ tile: true, round: tile.length === 3 }),
      "data-tile": tile,
      "data-key": `tile ${seat} ${tile}`,
      "aria-pressed": pressed?.toString(),
      disabled,
      onclick,
    },
    tileImage(rules, shown, seat),
    points > 0 && html("span", { class: "points" }, signed(points)),
  );

/** Resolves to `count` of the tiles, or to null if the user cancels. */
export function askForTiles(question, rules, tiles, seat, count = 1) {
  const dialog = byId("tiles-dialog");
  const done = dialog.querySelector(".primary");
  const chosen = new Set();
  const finish = () => (commits(), dialog.close("done"));

  function toggle(tile) {
    commits();
    if (!chosen.delete(tile)) chosen.add(tile);
    if (count === 1) finish();
    else draw();
  }
  function draw() {
    const button = (tile) => tileButton(rules, tile, seat, { pressed: chosen.has(tile), onclick: () => toggle(tile) });
    refill(dialog.querySelector(".tiles"), tiles.map(button));
    done.textContent = `Done (${chosen.size} of ${count})`;
    done.disabled = chosen.size !== count;
  }

  byId("tiles-title").textContent = question;
  Object.assign(done, { hidden: count === 1, onclick: finish });
  draw();
  dialog.returnValue = "";
  commits();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => dialog.open || (restoreFocus(), resolve(dialog.returnValue === "done" ? [...chosen] : null));
  });
}

export function askForName(seat, current, rename) {
  byId("name-title").textContent = current ? `Rename ${current}` : `Name seat ${seat}`;
  showForm("name-dialog", ({ called }) => rename(called.value)).elements.called.value = current ?? "";
}
