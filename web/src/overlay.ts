// What is drawn over the picture: pencil marks, tints and the links of a chain.

import type { Candidate, Grid, Values } from "./calls";
import { type Point, fieldOf, isMiddle, pointOf } from "./places";

export interface Overlay {
  /** Each has keys. */
  tints?: Partial<Record<"area" | "look" | "goal" | "pointed" | "spare" | "wrong" | "slip" | "chosen", string[]>>;
  /** These are only spoken, since the picture shows them. */
  values?: Values;
  /** Those of rooms, which the picture lacks. */
  numbers?: Values;
  marks?: Candidate[];
  /** The candidates that a step rests on, and those that it rules out. */
  used?: Candidate[];
  struck?: Candidate[];
  links?: { from: Candidate; to: Candidate; strong: boolean }[];
}

/** Browsers enlarge very small type, so a cell is many units. */
const CELL = 100;
/** With more values, a cell has no place for each, and lists its marks. */
const MAX_PLACED_MARKS = 16;
const LISTED_MARKS = 9;

function shape(tag: string, className: string, attributes: Record<string, number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.setAttribute("class", className);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value * CELL)));
  element.textContent = text;
  return element;
}

function tint(name: string, key: string): SVGElement {
  const { x, y } = pointOf(key);
  return isMiddle({ x, y })
    ? shape("rect", name, { x: x - 0.48, y: y - 0.48, width: 0.96, height: 0.96 })
    : shape("circle", name, { cx: x, cy: y, r: 0.24 });
}

function candidateShapes(grid: Grid, overlays: Overlay[]): SVGElement[] {
  const { values = [], symbols = [] } = grid.fields.find(({ name }) => name === "") ?? {};
  const isListed = values.length > MAX_PLACED_MARKS;
  const slots = isListed ? LISTED_MARKS : values.length;
  const across = Math.ceil(Math.sqrt(slots));
  // Marks keep clear of the corner where a cage has its clue.
  const top = grid.clues.length > 0 ? 0.3 : 0.12;
  const [width, height] = [0.78 / across, (0.9 - top) / Math.ceil(slots / across)];
  const size = Math.min(1.1 * height, (values.length > 9 ? 0.85 : 1.1) * width, 0.27);
  const listed = new Map<string, number[]>();
  const slotOf = ([key, value]: Candidate): number => {
    if (!isListed) return values.indexOf(value);
    const list = [...new Set([...(listed.get(key) ?? []), value])];
    listed.set(key, list);
    return list.indexOf(value);
  };
  const spot = (it: Candidate): Point => ({
    x: pointOf(it[0]).x - 0.39 + ((slotOf(it) % across) + 0.5) * width,
    y: pointOf(it[0]).y - 0.5 + top + (Math.floor(slotOf(it) / across) + 0.5) * height,
  });
  const shown = (all: Candidate[]): Candidate[] => all.filter((it) => fieldOf(it[0]) === "" && slotOf(it) < slots);
  const small = (className: string) => (it: Candidate) =>
    shape("text", className, { ...spot(it), "font-size": size }, symbols[values.indexOf(it[1])]);
  const disc = (className: string) => (it: Candidate) =>
    shape("circle", className, { cx: spot(it).x, cy: spot(it).y, r: 0.58 * size });
  return overlays.flatMap(({ numbers = {}, marks = [], used = [], struck = [], links = [] }) => [
    ...Object.entries(numbers).map(([key, number]) =>
      shape("text", "number", { ...pointOf(key), "font-size": 0.55 }, String(number)),
    ),
    ...shown(marks).map(small("mark")),
    ...links.map(({ from, to, strong }) =>
      shape("line", strong ? "strong" : "weak", { x1: spot(from).x, y1: spot(from).y, x2: spot(to).x, y2: spot(to).y }),
    ),
    ...shown(used).flatMap((it) => [disc("used")(it), small("mark noted")(it)]),
    ...shown(struck).flatMap((it) => [disc("struck")(it), small("mark gone")(it)]),
  ]);
}

export function drawOverlays(grid: Grid, overlays: Overlay[]): void {
  const tints = overlays.flatMap(({ tints }) =>
    Object.entries(tints ?? {}).flatMap(([name, keys]) => [...new Set(keys)].map((key) => tint(name, key))),
  );
  for (const [id, shapes] of [
    ["tints", tints],
    ["ink", candidateShapes(grid, overlays)],
  ] as const) {
    const layer = document.querySelector(`#${id}`);
    layer?.setAttribute("viewBox", `0 0 ${grid.columns * CELL} ${grid.rows * CELL}`);
    layer?.replaceChildren();
    shapes.forEach((it) => layer?.append(it));
  }
}
