// The moves played, the lines left behind, and the graph of win chance.

import { byId, counted, html, percent, pointsWon, range, refill, svg } from "./dom.js";
import { seatName } from "./seats.js";

const PADDING = 8;
const CAPTION = 30; // the height kept free above the curves

/** The seats that get a line, each with its [ply, chance] points. Of two seats, one tells all. */
function curves({ graph, seats, match }) {
  const points = (chanceOf) =>
    [...new Map(graph.filter((point) => chanceOf(point) !== null).map((point) => [point.ply, chanceOf(point)]))]
      .sort(([a], [b]) => a - b);
  if (seats.length === 2) {
    const seat = match?.seat ?? Math.max(0, seats.findIndex(({ hand }) => Array.isArray(hand)));
    return [{ seat, points: points((point) => (point.seat === seat ? point.win : 1 - point.win)) }];
  }
  const shown = match ? [match.seat] : range(seats.length);
  return shown.map((seat) => ({ seat, points: points((point) => (point.seat === seat ? point.win : null)) }));
}

function scrollToCurrent() {
  const list = byId("history");
  const current = list.querySelector("[aria-current=true]");
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}
new ResizeObserver(scrollToCurrent).observe(byId("history"));

export function showHistory(view, goTo, switchLine) {
  const row = ({ text, seat, points }, index) =>
    html(
      "li",
      { "data-seat": seat },
      html(
        "button",
        { "aria-current": String(index + 1 === view.ply), "data-key": index + 1, tabindex: -1, onclick: () => goTo(index + 1) },
        html("span", { class: "number" }, index + 1),
        html("span", { class: "dot", role: "img", "aria-label": seatName(view, seat) }),
        html("span", { class: "move" }, text),
        points !== 0 && pointsWon(points),
        html("span", { class: "odds" }),
      ),
    );
  refill(byId("history"), view.history.map(row));
  scrollToCurrent();

  const line = ({ ply, text, length }, number) =>
    html("button", { onclick: () => switchLine(number) }, `Back to ${ply}. ${text} (${counted(length, "move")})`);
  refill(byId("other-lines"), view.otherLines.map(line));
  byId("first").disabled = byId("back").disabled = view.ply === 0;
  byId("last").disabled = byId("forward").disabled = view.ply === view.history.length;
}

export function showGraph(view, goTo) {
  const { clientWidth: width, clientHeight: height } = byId("graph");
  const plies = Math.max(view.history.length, 10);
  const x = (ply) => PADDING + (ply / plies) * (width - 2 * PADDING);
  const y = (chance) => height - PADDING - chance * (height - PADDING - CAPTION);
  const even = y(1 / view.seats.length);
  const lines = curves(view);

  const curve = ({ seat, points }) => {
    const path = points.map(([ply, chance]) => `${x(ply)},${y(chance)}`).join(" ");
    const filled = lines.length === 1 && points.length > 1;
    return svg(
      "g",
      { "data-seat": seat },
      filled && svg("polygon", { points: `${x(points[0][0])},${even} ${path} ${x(points.at(-1)[0])},${even}` }),
      svg("polyline", { points: path }),
      points.map(([ply, chance]) => svg("circle", { cx: x(ply), cy: y(chance), r: ply === view.ply ? 4 : 1.5 })),
    );
  };
  const caption = lines.length === 1 ? `Win chance: ${seatName(view, lines[0].seat)}` : "Win chance of each seat";
  const onclick = ({ offsetX }) => goTo(Math.round(((offsetX - PADDING) / (width - 2 * PADDING)) * plies));
  refill(
    byId("graph"),
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": caption, onclick },
      svg("line", { class: "even", x2: width, y1: even, y2: even }),
      svg("line", { class: "now", x1: x(view.ply), x2: x(view.ply), y1: CAPTION, y2: height }),
      lines.map(curve),
      svg("text", { x: PADDING, y: 17 }, caption),
    ),
  );
  for (const [ply, chance] of lines.length === 1 ? lines[0].points : []) {
    byId("history").children[ply - 1]?.querySelector(".odds").replaceChildren(percent(chance));
  }
}
