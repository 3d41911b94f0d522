// What a screen reader says of each cell.

import type { Grid } from "./calls";
import type { Overlay } from "./overlay";
import { fieldOf, isMiddle, keyAt, keyOf, pointOf, sidesOf } from "./places";

const SIDES_SEEN_FROM_BEYOND = ["below", "on the right", "on the left", "above"];

/** The words for each cell that has any, by its key. */
export function wordsByCell(grid: Grid, overlays: Overlay[]): Map<string, string[]> {
  const words = new Map<string, string[]>();
  const say = (key: string, text: string): void => {
    const point = pointOf(key);
    const beside = sidesOf(point).map((it, side) => ({ at: it, text: `${text} ${SIDES_SEEN_FROM_BEYOND[side]}` }));
    for (const { at, text: own } of [{ at: point, text }, ...beside].filter(({ at }) => isMiddle(at)))
      words.set(keyAt("", at), [...(words.get(keyAt("", at)) ?? []), own]);
  };
  const wordFor = (key: string, value: number): string | undefined => {
    const field = grid.fields.find(({ name }) => name === fieldOf(key));
    return field?.[field.manner === "written" ? "symbols" : "words"][field.values.indexOf(value)];
  };
  grid.holes.forEach((cell) => say(keyOf(cell), "no cell"));
  grid.givens.forEach(([cell, symbol]) => say(keyOf(cell), `given ${symbol}`));
  for (const { values = {}, numbers = {}, marks = [], tints } of overlays) {
    Object.entries({ ...values, ...numbers }).forEach(([key, value]) => say(key, `holds ${wordFor(key, value)}`));
    marks.forEach(([key, value]) => say(key, `could be ${wordFor(key, value)}`));
    new Set(tints?.wrong).forEach((key) => say(key, "marked wrong"));
  }
  for (const { name, cells } of grid.clues)
    cells.forEach((cell) => say(keyOf(cell), `in ${name} of ${cells.length} ${cells.length === 1 ? "cell" : "cells"}`));
  return words;
}
