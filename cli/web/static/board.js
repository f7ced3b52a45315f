// The server's drawing of the table, with layers of marks over its cells.

import { byId, classes, html, refill, signed, svg } from "./dom.js";
import { recall, remember } from "./memory.js";
import { isByTouch } from "./taps.js";

const SMALLEST_VIEW = 430; // so that the first few tiles are not huge
const ZOOMS = [1, 1.5, 2.2, 3.2, 4.5];
const CELL = 50; // about the width of one, in the drawing
const FINGER_PX = 30; // a chosen cell is zoomed to this
const ROOMY_PX = 44; // a cell this wide is hard to miss

const layers = Object.fromEntries(
  ["drawing", "recent", "targets", "advice", "lesson"].map((name) => [name, svg("g", { class: name })]),
);
const picture = svg("svg", { role: "group", "aria-label": "Board" }, Object.values(layers));
let cells = new Map();
let drawn = [];
let whole = null; // the drawing's own frame
let needed = {}; // the cells that must be in view, by reason
let zoomLevel = 0;
let borrowedZoom = 0;

export const parseDrawing = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
const shapesOf = (root) => [...root.children].filter((child) => child.tagName !== "title");

/** Shows a drawing and clears the marks. `laid` are the cells that always stay in view. Without a drawing, shows the words. */
export function showBoard(text, laid, words) {
  if (!text) return refill(byId("board"), html("p", {}, words));
  const root = parseDrawing(text);
  cells = new Map([...root.querySelectorAll(".cell")].map((cell) => [cell.dataset.cell, measure(cell)]));
  [drawn, whole, needed] = [shapesOf(root), frameOf(root), { laid }];
  for (const name of ["recent", "targets", "advice", "lesson"]) layers[name].replaceChildren();
  if (!picture.isConnected) refill(byId("board"), picture);
  showPreview(null);
}

/** Swaps in a drawing of the same table with a move or a line on it, or with null, the plain one again. */
export function showPreview(text, isLine = false) {
  const root = text && parseDrawing(text);
  layers.drawing.replaceChildren(...(root ? shapesOf(root) : drawn));
  picture.classList.toggle("previewing", Boolean(text));
  picture.classList.toggle("in-line", isLine);
  if (isLine) setFrame(frameOf(root));
  else fit();
}

function frameOf(root) {
  const [x, y, width, height] = root.getAttribute("viewBox").split(/[ ,]+/).map(Number);
  return { x, y, width, height };
}

function need(reason, names) {
  needed[reason] = names;
  fit();
}

/** Where the whole drawing would make the cells small, leaves out the empty ones that nothing needs. */
export function fit() {
  if (!whole || picture.classList.contains("in-line")) return;
  const { clientWidth, clientHeight } = byId("board");
  const isRoomy = CELL * Math.min(clientWidth / whole.width, clientHeight / whole.height) >= ROOMY_PX;
  const corners = Object.values(needed).flat().flatMap((name) => cells.get(name)?.corners ?? []);
  if (isRoomy || !needed.laid.length) return setFrame(whole);
  const [xs, ys] = ["x", "y"].map((axis) => corners.map((corner) => corner[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  setFrame({ x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y }, SMALLEST_VIEW / 1.5);
}

function setFrame({ x, y, width, height }, smallest = SMALLEST_VIEW) {
  const [wide, high] = [width, height].map((size) => Math.max(size, smallest) + 12);
  picture.setAttribute("viewBox", `${x - (wide - width) / 2} ${y - (high - height) / 2} ${wide} ${high}`);
}

export function showCoordinates(wanted) {
  picture.classList.toggle("bare", !wanted);
  byId("coordinates").setAttribute("aria-pressed", wanted);
  remember("coordinates", wanted);
}
showCoordinates(recall("coordinates") ?? !matchMedia("(pointer: coarse)").matches);

function measure(polygon) {
  const corners = Array.from(polygon.points, ({ x, y }) => ({ x, y }));
  const mean = (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return { corners, x: mean("x"), y: mean("y") };
}

function outline({ corners, x, y }, scale) {
  const points = corners.map((corner) => `${x + scale * (corner.x - x)},${y + scale * (corner.y - y)}`);
  return svg("polygon", { points: points.join(" ") });
}

const figure = ({ x, y }, text) => svg("text", { class: "figure", x, y }, text);
const disc = ({ x, y }, r) => svg("circle", { cx: x, cy: y, r });

/** The outer edge of some cells, on a white line that sets it off from any tile. */
function rim(names) {
  const shapes = names.map((name) => cells.get(name)).filter(Boolean);
  const sides = shapes.flatMap(({ corners }) => corners.map((corner, number) => [corner, corners.at(number - 1)]));
  const meet = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 1;
  const outer = sides.filter(([from, to]) => !sides.some(([a, b]) => meet(a, to) && meet(b, from)));
  const d = outer.map(([from, to]) => `M${from.x},${from.y}L${to.x},${to.y}`).join("");
  return [svg("path", { class: "halo", d }), svg("path", { class: "rim", d })];
}

/** Marks moves that were played: a tile laid or taken, a pawn put down, a step, a capture. */
export function showRecent(moves) {
  const mark = ({ kind, cells: names, captured }) => {
    const [from, to] = names.map((name) => cells.get(name));
    if (kind !== "step") return svg("g", { class: kind }, rim(names));
    const cross = captured && to && svg("path", { class: "rim captured", d: `M${to.x + 8},${to.y - 24}l14,14m0,-14l-14,14` });
    return svg("g", { class: kind }, rim(names.slice(1)), from && to && arrow(from, to), cross);
  };
  refill(layers.recent, moves.filter((move) => move.cells.length).map(mark));
  need("recent", moves.flatMap((move) => move.cells));
}

/** Marks a move that was played and a better one, or with nothing, neither. */
export function showLesson(moves, rules) {
  const [played, better] = moves ?? [];
  const mark = (move, name, sign) => move?.cells.length > 0 && svg("g", { class: `advice ${name}` }, rim(move.cells), advice(move, sign, rules));
  refill(layers.lesson, mark(played, "played", "×"), mark(better, "better", "✓"));
  need("lesson", [played, better].flatMap((move) => move?.cells ?? []));
}

/**
 * Each target is {cell, points, chosen, label}. `choose` gets a cell, and {byKey} or {isUnsure} for a finger on a small
 * one. `point` hears of the one under the pointer or the focus. `reach` has the cells that later choices may need.
 */
export function showTargets(targets, choose, point = () => {}, reach = []) {
  const draw = ({ cell, points, chosen, label }, number) => {
    const at = cells.get(cell);
    const text = label ?? (points ? signed(points) : "");
    return svg(
      "g",
      {
        class: classes({ target: true, chosen, loses: points < 0 }),
        role: "button",
        tabindex: number ? -1 : 0,
        "aria-label": `Cell ${cell}${chosen ? ", chosen" : ""}${points ? `, ${points} points` : ""}`,
        "data-target": cell,
        "data-key": cell,
        onclick: ({ currentTarget }) => choose(cell, { isUnsure: isByTouch() && currentTarget.getBoundingClientRect().width < ROOMY_PX }),
        onkeydown: (event) => onTargetKey(event, cell, choose),
        onpointerenter: (event) => event.pointerType === "mouse" && point(cell),
        onpointerleave: () => point(null),
        onfocus: (event) => event.target.matches(":focus-visible") && point(cell),
        onblur: () => point(null),
      },
      outline(at, 0.9),
      text !== "" && [disc(at, 17), figure(at, text)],
    );
  };
  const byPoints = targets.toSorted((a, b) => (b.points ?? -Infinity) - (a.points ?? -Infinity) || 0);
  refill(layers.targets, byPoints.filter(({ cell }) => cells.has(cell)).map(draw));
  need("targets", [...reach, ...targets.map(({ cell }) => cell)]);
  magnify(targets.find(({ chosen }) => chosen));
}

/** Where cells are too small for a finger, zooms in on a chosen one until the move is made or dropped. */
function magnify(target) {
  if (borrowedZoom) zoom(-borrowedZoom);
  borrowedZoom = 0;
  if (!target || !matchMedia("(pointer: coarse)").matches) return;
  const box = () => layers.targets.querySelector(".chosen").getBoundingClientRect();
  for (; box().width < FINGER_PX && zoomLevel < ZOOMS.length - 1; borrowedZoom += 1) zoom(1);
  const [cell, frame] = [box(), byId("board").getBoundingClientRect()];
  const offset = (edge, size) => cell[edge] - frame[edge] + (cell[size] - frame[size]) / 2;
  if (borrowedZoom) byId("board").scrollBy(offset("left", "width"), offset("top", "height"));
}

export const focusTargets = () => layers.targets.firstChild?.focus();

function onTargetKey(event, cell, choose) {
  const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (direction) nearestTarget(cells.get(cell), direction)?.focus();
  else if (event.key === "Enter" || event.key === " ") choose(cell, { byKey: true });
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** Left and right go through the targets in reading order, so every one can be reached. */
function nearestTarget(from, [across, down]) {
  const cost = (target) => {
    const { x, y } = cells.get(target.dataset.target);
    const [dx, dy] = [x - from.x, Math.round(y - from.y)];
    const ahead = across ? across * (1000 * dy + dx) : down * dy;
    return ahead < 1 ? Infinity : ahead + (across ? 0 : 1.5 * Math.abs(dx));
  };
  return [...layers.targets.children].filter((target) => cost(target) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

/** Marks the best moves, numbered, the first on top. One that a better move would hide is left out. */
export function showAdvice(moves, rules) {
  const taken = new Set();
  const marks = moves.flatMap((move, index) => {
    const ends = move.kind === "step" ? move.cells.slice(1) : move.cells;
    if (!ends.length || ends.some((cell) => taken.has(cell))) return [];
    ends.forEach((cell) => taken.add(cell));
    return [advice(move, index + 1, rules)];
  });
  refill(layers.advice, marks.reverse());
  need("advice", [...new Set([...(needed.advice ?? []), ...taken])]); // it only grows, so that the board keeps still
}

function advice({ kind, cells: names, values }, rank, rules) {
  const [from, to = from] = names.map((cell) => cells.get(cell));
  const badge = { x: to.x + 15, y: to.y - 16 };
  const bar = () => svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  let shapes;
  if (kind === "step") shapes = arrow(from, to);
  else if (kind !== "place" || rules.symbols[values[0]]) shapes = rim(names); // a bar would hide the symbols
  else if (from === to) shapes = [disc(to, 20), figure(to, values)];
  else shapes = [bar(), figure(from, values[0]), figure(to, values[1])];
  return svg("g", {}, shapes, svg("g", { class: "rank" }, disc(badge, 8), figure(badge, rank)));
}

function arrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const turn = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})`;
  const head = svg("polygon", { points: `${length},0 ${length - 18},-11 ${length - 18},11` });
  return svg("g", { transform: turn }, svg("line", { class: "arrow", x1: 14, x2: length - 18 }), head);
}

/** Zooms by a number of steps, about the middle of what is in view. */
export function zoom(steps) {
  const board = byId("board");
  const before = ZOOMS[zoomLevel];
  zoomLevel = Math.min(Math.max(zoomLevel + steps, 0), ZOOMS.length - 1);
  const centred = (scroll, size) => ((scroll + size / 2) * ZOOMS[zoomLevel]) / before - size / 2;
  const scroll = [centred(board.scrollLeft, board.clientWidth), centred(board.scrollTop, board.clientHeight)];
  board.style.setProperty("--zoom", ZOOMS[zoomLevel]);
  board.scrollTo(...scroll);
  byId("zoom-out").disabled = zoomLevel === 0;
  byId("zoom-in").disabled = zoomLevel === ZOOMS.length - 1;
}
