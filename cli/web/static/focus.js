// When a redraw removes or disables the control in use, the focus stays in the same part of the page.

const CONTROLS = ["#actions .primary", "#tray :enabled", "[tabindex='0']", "button:enabled, input:enabled"];

let zone = null;

addEventListener("pointerdown", () => (zone = null), true);
addEventListener("focusin", ({ target }) => (zone = target.matches(":focus-visible") ? target.closest("[data-zone]") ?? zone : null));

export function leaveFocus() {
  document.activeElement.blur();
  zone = null;
}

export function restoreFocus() {
  const focused = document.activeElement;
  const isLost = focused === document.body || focused === zone || focused.disabled || !focused.checkVisibility();
  if (!zone || !isLost || document.querySelector("dialog[open]")) return;
  const usable = (selector) => [...zone.querySelectorAll(selector)].find((each) => each.checkVisibility() && !each.closest("#strip, #zoom, #takeback"));
  (CONTROLS.map(usable).find(Boolean) ?? zone).focus({ preventScroll: true });
}
