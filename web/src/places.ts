// The keys of places on the board: `row,column` for a cell of the main grid, and `field:down,across` for any other.

import type { Cell } from "./calls";

/** In cells from the top left corner of the grid. */
export interface Point {
  x: number;
  y: number;
}

export function keyOf([row, column]: Cell): string {
  return `${row},${column}`;
}

/** `field` is empty for the main grid. */
export function keyAt(field: string, { x, y }: Point): string {
  return field === "" ? keyOf([Math.floor(y), Math.floor(x)]) : `${field}:${2 * y},${2 * x}`;
}

export function fieldOf(key: string): string {
  return key.slice(0, Math.max(0, key.indexOf(":")));
}

export function pointOf(key: string): Point {
  const [down = 0, across = 0] = key
    .slice(key.indexOf(":") + 1)
    .split(",")
    .map(Number);
  return fieldOf(key) === "" ? { x: across + 0.5, y: down + 0.5 } : { x: across / 2, y: down / 2 };
}

export function isMiddle({ x, y }: Point): boolean {
  return x % 1 !== 0 && y % 1 !== 0;
}

export function nearestMiddle({ x, y }: Point): Point {
  return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 };
}

export function nearestCorner({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}

/** The middles of the four sides of a cell, from its top and in reading order. */
export function sidesOf({ x, y }: Point): Point[] {
  return [
    { x, y: y - 0.5 },
    { x: x - 0.5, y },
    { x: x + 0.5, y },
    { x, y: y + 0.5 },
  ];
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}
