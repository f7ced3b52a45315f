// One seat's win chance through the game, as that seat could know it.

import { byId, html, range, refill, svg } from "./dom.js";
import { seatName } from "./names.js";

const PADDING = 8;
const CAPTION = 30; // the height kept free above the curve

let chosen = {}; // by the user, in one game

/** Runs of [ply, chance] with no figure missing between. A turn that the seat could not see into is no gap. */
function runsOf({ graph, turns, searchable }, seat) {
  const runs = [[]];
  turns.forEach((turn, ply) => {
    const known = graph.filter((point) => point.ply === ply);
    const own = known.find((point) => point.seat === seat);
    const chance = own?.win ?? (turn.shared && known.length ? 1 - known[0].win : null);
    if (chance !== null) runs.at(-1).push([ply, chance]);
    else if (turn.seat === seat || (turn.shared && searchable.includes(ply))) runs.push([]);
  });
  return runs.filter((run) => run.length);
}

export function showGraph(view, goTo) {
  const seat = chosen.id === view.id ? chosen.seat : view.ownSeat;
  const seats = view.match?.seats ?? range(view.seats.length);
  const select = byId("graphed");
  const names = seats.map((each) => seatName(each));
  if (select.textContent !== names.join("")) refill(select, seats.map((value, number) => html("option", { value }, names[number])));
  select.value = seat;
  select.onchange = () => {
    chosen = { id: view.id, seat: Number(select.value) };
    showGraph(view, goTo);
  };

  const { clientWidth: width, clientHeight: height } = byId("graph");
  const plies = Math.max(view.history.length, 10);
  const x = (ply) => PADDING + (ply / plies) * (width - 2 * PADDING);
  const y = (chance) => height - PADDING - chance * (height - PADDING - CAPTION);
  const even = y(1 / view.seats.length);
  const curve = (points) => {
    const path = points.map(([ply, chance]) => `${x(ply)},${y(chance)}`).join(" ");
    return svg(
      "g",
      { "data-seat": seat },
      svg("polygon", { points: `${x(points[0][0])},${even} ${path} ${x(points.at(-1)[0])},${even}` }),
      svg("polyline", { points: path }),
      points.map(([ply, chance]) => svg("circle", { cx: x(ply), cy: y(chance), r: ply === view.ply ? 4 : 2, "data-ply": ply })),
    );
  };
  const onclick = ({ offsetX }) => goTo(Math.round(((offsetX - PADDING) / (width - 2 * PADDING)) * plies));
  refill(
    byId("graph"),
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Win chance: ${seatName(seat)}`, onclick },
      svg("line", { class: "even", x2: width, y1: even, y2: even }),
      svg("line", { class: "now", x1: x(view.ply), x2: x(view.ply), y1: CAPTION, y2: height }),
      runsOf(view, seat).map(curve),
    ),
  );
}
