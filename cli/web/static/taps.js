// A press does what it was aimed at. A double tap's second half would otherwise land on whatever the first has
// put there, and a redraw between a button's going down and coming up would lose the click.

const DOUBLE_TAP_MS = 400;
const NEAR_PX = 24;
const CLICK_FOLLOWS_MS = 80; // after a finger lifts
const CONTROLS = "button, a, input, summary, [role=button]";

let last = null;
let pointerType = "mouse";
let [released, release] = [Promise.resolve(), () => {}];

function controlAt({ target }) {
  const control = target.closest?.("label") ?? target.closest?.(CONTROLS);
  return control ? control.dataset.key || control : null;
}

addEventListener(
  "pointerdown",
  (event) => {
    pointerType = event.pointerType;
    release();
    if (event.button === 0 && controlAt(event) && !event.target.closest("select")) released = new Promise((resolve) => (release = resolve));
  },
  true,
);
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(release, CLICK_FOLLOWS_MS), true);
addEventListener("blur", () => release());

addEventListener(
  "click",
  (event) => {
    setTimeout(release);
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, control: controlAt(event) };
    const isNear = last && tap.time - last.time < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR_PX;
    const isSecond = event.detail > 1 || (event.detail > 0 && isByTouch() && isNear); // not all phones count taps
    if (!(isSecond && last && (last.commits || last.control !== tap.control))) return (last = tap);
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && (event.preventDefault(), event.stopPropagation()), true);

/** Says that the click in hand changes something, so that a second on the same control does not. */
export function commits() {
  if (last) last.commits = true;
}

/** Resolves once no control is being held down. */
export const untilReleased = () => released;

export const isByTouch = () => pointerType !== "mouse";
