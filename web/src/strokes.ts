// What a tap or a drag enters in a field that is shaded or drawn.

import type { App } from "./app";
import type { PlayedField } from "./calls";
import { type Point, distance, keyAt, nearestCorner, nearestMiddle, sidesOf } from "./places";
import type { Changes, Player } from "./player";
import type { Gesture } from "./pointer";

/** A line takes in a middle or a corner only from this near, so that a wavering drag draws no spur. */
const NODE_REACH = 0.45;
/** A press this near a cell's middle means the cell, and none of its sides. */
const MIDDLE_REACH = 0.27;
/** A drag along a span shows its way once it has gone this far. */
const SPAN_REACH = 0.7;
/** The halves of a cell, by the corner that each fills, in reading order. */
const WEDGES = ["◤", "◥", "◣", "◢"];

/** The entry after `present`: each value in turn, then the cross, then none. */
export function cycled({ values, blank }: PlayedField, present: number | undefined, by = 1): number | undefined {
  const order = [undefined, ...values.filter((value) => value !== blank), ...(blank === null ? [] : [blank])];
  return order.at((order.indexOf(present) + by) % order.length);
}

/** Where there is nothing to cross out, it goes back through the values. */
export function crossed(field: PlayedField, present: number | undefined): number | undefined {
  if (field.blank === null) return cycled(field, present, -1);
  return present === field.blank ? undefined : field.blank;
}

/** As `cycled`, but it never leaves a cross, and draws over one. */
export function redrawn(field: PlayedField, present: number | undefined): number | undefined {
  const next = cycled(field, present === field.blank ? undefined : present);
  return next === field.blank ? undefined : next;
}

/** The changes of one press, which are undone together. */
class Stroke {
  private hasBegun = false;

  constructor(
    readonly player: Player,
    readonly field: PlayedField,
    public isCrossing: boolean,
  ) {}

  entryAt(key: string): number | undefined {
    return this.player.app.work.values[key];
  }

  enter(changes: Changes): void {
    const open = Object.entries(changes).filter(([key, it]) => this.player.isOpen(key) && it !== this.entryAt(key));
    if (open.length === 0) return;
    this.player.enter(Object.fromEntries(open), this.hasBegun);
    this.hasBegun = true;
  }

  /** What a tap makes of a place. */
  tapped(key: string): number | undefined {
    return (this.isCrossing ? crossed : cycled)(this.field, this.entryAt(key));
  }
}

/** The first open place decides what is painted, and only those that were like it take that. */
function painting(stroke: Stroke, start: Point, snap: (point: Point) => Point): Gesture {
  const { field } = stroke;
  let paint: { over: number | undefined; value: number | undefined } | undefined;
  const reach = (point: Point): void => {
    const key = keyAt(field.name, snap(point));
    if (!stroke.player.isOpen(key)) return;
    paint ??= { over: stroke.entryAt(key), value: stroke.tapped(key) };
    if (stroke.entryAt(key) === paint.over) stroke.enter({ [key]: paint.value });
  };
  const tap = (): void => {
    const [key, corner] = [keyAt(field.name, snap(start)), 2 * Math.round(start.y % 1) + Math.round(start.x % 1)];
    const wedge = field.values[field.symbols.indexOf(WEDGES[corner] ?? "")];
    if (wedge === undefined || stroke.isCrossing) reach(start);
    else stroke.enter({ [key]: stroke.entryAt(key) === wedge ? undefined : wedge });
  };
  return {
    hold: () => {
      stroke.isCrossing = true;
      reach(start);
    },
    drag: (to) => [start, to].forEach(reach),
    end: (isTap) => isTap && tap(),
  };
}

/** The first edge decides whether the drag draws or rubs out. To drag back takes a step back. */
function lining(stroke: Stroke, start: Point): Gesture {
  const { field, player } = stroke;
  const snap = field.manner === "tracks" ? nearestMiddle : nearestCorner;
  const steps: { key: string; before: number | undefined }[] = [];
  let [node, ink]: [Point, { value: number | undefined } | undefined] = [snap(start), undefined];
  const tap = (): void => {
    const sides = [nearestMiddle(start), nearestCorner(start)].flatMap(sidesOf);
    const open = sides.filter((side) => player.isOpen(keyAt(field.name, side)) && distance(side, start) < NODE_REACH);
    const [nearest] = open.sort((one, other) => distance(one, start) - distance(other, start));
    if (nearest) stroke.enter({ [keyAt(field.name, nearest)]: stroke.tapped(keyAt(field.name, nearest)) });
  };
  const stepTo = (next: Point): void => {
    const [key, last] = [keyAt(field.name, { x: (node.x + next.x) / 2, y: (node.y + next.y) / 2 }), steps.at(-1)];
    const before = stroke.entryAt(key);
    if (last?.key === key) {
      stroke.enter({ [key]: steps.pop()?.before });
    } else if (player.isOpen(key)) {
      ink ??= { value: (stroke.isCrossing ? crossed : redrawn)(field, before) };
      steps.push({ key, before });
      const sparesCross = ink.value === undefined && !stroke.isCrossing && before === field.blank;
      if (!sparesCross) stroke.enter({ [key]: ink.value });
    }
    node = next;
  };
  return {
    hold: () => {
      stroke.isCrossing = true;
      tap();
    },
    drag: (to) => {
      const goal = snap(to);
      while (distance(goal, to) <= NODE_REACH && distance(node, goal) > 0) {
        const [across, down] = [goal.x - node.x, goal.y - node.y];
        const isAcross = Math.abs(across) >= Math.abs(down);
        stepTo({ x: node.x + (isAcross ? Math.sign(across) : 0), y: node.y + (isAcross ? 0 : Math.sign(down)) });
      }
    },
    end: (isTap) => isTap && tap(),
  };
}

/** A tap on a span, or a drag along it, changes the whole of it. */
function spanning(stroke: Stroke, start: Point): Gesture {
  const { field } = stroke;
  const [middle, spanned] = [nearestMiddle(start), new Set(field.spans.flat())];
  let isDone = false;
  const change = (side: Point | undefined): void => {
    const key = side && keyAt(field.name, side);
    if (key && spanned.has(key) && !isDone)
      stroke.enter({ [key]: (stroke.isCrossing ? crossed : redrawn)(field, stroke.entryAt(key)) });
    isDone = true;
  };
  const tap = (): void => {
    const sides = sidesOf(middle).filter((side) => spanned.has(keyAt(field.name, side)));
    const remoteness = (side: Point): number =>
      distance(side, start) - (stroke.entryAt(keyAt(field.name, side)) ? 0.2 : 0);
    change(sides.sort((one, other) => remoteness(one) - remoteness(other))[0]);
  };
  return {
    hold: () => {
      stroke.isCrossing = true;
      tap();
    },
    drag: (to) => {
      const heading = { x: middle.x + to.x - start.x, y: middle.y + to.y - start.y };
      const sides = sidesOf(middle).sort((one, other) => distance(one, heading) - distance(other, heading));
      if (distance(start, to) > SPAN_REACH) change(sides[0]);
    },
    end: (isTap) => isTap && tap(),
  };
}

/** The middles of a room's cells: those of a rectangle if the drag went straight across it, and else those that it passed. */
function roomAlong(path: [Point, ...Point[]]): Point[] {
  const [from, to] = [nearestMiddle(path[0]), nearestMiddle(path.at(-1) ?? path[0])];
  const [across, down, length] = [to.x - from.x, to.y - from.y, distance(from, to)];
  const swerve = ({ x, y }: Point): number => Math.abs((x - from.x) * down - (y - from.y) * across) / length;
  const range = (start: number, by: number): number[] =>
    Array.from({ length: Math.abs(by) + 1 }, (_, step) => start + step * Math.sign(by));
  if (path.every((point) => swerve(point) <= Math.max(NODE_REACH, length / 5)))
    return range(from.y, down).flatMap((y) => range(from.x, across).map((x) => ({ x, y })));
  const passed = path.filter((point) => distance(point, nearestMiddle(point)) <= NODE_REACH);
  return [...new Map(passed.map((point) => [keyAt("", point), nearestMiddle(point)])).values()];
}

/** The cells of a drag become one room, with walls all round. */
function rooming(stroke: Stroke, start: Point): Gesture {
  const [{ board }, path]: [App, [Point, ...Point[]]] = [stroke.player.app, [start]];
  return {
    drag: (to) => {
      path.push(to);
      board.paint("room", { tints: { chosen: roomAlong(path).map((middle) => keyAt("", middle)) } });
    },
    end: (isTap) => {
      const walls: Changes = {};
      // A side that comes twice is inside the room.
      for (const key of roomAlong(path)
        .flatMap(sidesOf)
        .map((side) => keyAt(stroke.field.name, side)))
        walls[key] = key in walls ? undefined : 1;
      if (!isTap) stroke.enter(walls);
    },
  };
}

/** Undefined for a field whose values are written. */
export function strokeAt(player: Player, start: Point, isCrossing: boolean): Gesture | undefined {
  const { field } = player;
  if (!field || field.manner === "written") return undefined;
  const [stroke, isInMiddle] = [
    new Stroke(player, field, isCrossing),
    distance(start, nearestMiddle(start)) < MIDDLE_REACH,
  ];
  if (field.manner === "shaded") return painting(stroke, start, nearestMiddle);
  if (field.manner === "corners") return painting(stroke, start, nearestCorner);
  if (field.spans.length > 0) return spanning(stroke, start);
  const drawing =
    field.manner === "walls" && isInMiddle && !isCrossing ? rooming(stroke, start) : lining(stroke, start);
  const shading = player.fields.find(({ manner }) => manner === "shaded");
  if (!shading || !isInMiddle) return drawing;
  const tapping = painting(new Stroke(player, shading, isCrossing), start, nearestMiddle);
  return {
    hold: () => tapping.hold?.(),
    drag: (to) => drawing.drag(to),
    end: (isTap) => (isTap ? tapping : drawing).end(isTap),
  };
}
