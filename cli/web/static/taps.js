// A double tap does its work once. Its second half would otherwise land on whatever the first has put there.

const DOUBLE_TAP_MS = 400;
const NEAR_PX = 24;

let last = null;
let pointerType = "mouse";

addEventListener("pointerdown", (event) => (pointerType = event.pointerType), true);

addEventListener(
  "click",
  (event) => {
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    const isNear = last && tap.time - last.time < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR_PX;
    const isSecond = event.detail > 1 || (event.detail > 0 && isByTouch() && isNear); // not all phones count taps
    if (!(isSecond && last?.commits)) return (last = tap);
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && (event.preventDefault(), event.stopPropagation()), true);

/** Says that the click in hand changes something. */
export function commits() {
  if (last) last.commits = true;
}

export const isByTouch = () => pointerType !== "mouse";
