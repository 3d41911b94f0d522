// Rooms may be played by writing numbers in their cells. A wall stands wherever two numbers side by side differ.

import type { Grid, PlayedField, Values } from "./calls";
import { fieldOf, keyAt, keyOf, pointOf, sidesOf } from "./places";

const LEAST_RANGE = 9;
const MAX_RANGE = 999;

/** The clues that are one number in one cell. */
function printedNumbers({ clues }: Grid): Values {
  const numbers: Values = {};
  for (const { name, cells } of clues) {
    const [[cell, other], number] = [cells, /^\S+ (\d+)$/.exec(name)?.[1]];
    if (cell && !other && number) numbers[keyOf(cell)] = Number(number);
  }
  return numbers;
}

/** It gains a field for the numbers, if it has only walls to play, and numbers for clues. The engine never sees those. */
export function withRoomNumbers(grid: Grid): Grid {
  const printed = printedNumbers(grid);
  const hasOnlyWalls = grid.fields.length === 1 && grid.fields[0]?.manner === "walls";
  if (!hasOnlyWalls || Object.keys(printed).length === 0) return grid;
  const greatest = Object.values(printed).reduce((most, it) => Math.max(most, it), LEAST_RANGE);
  const values = Array.from({ length: Math.min(greatest, MAX_RANGE) }, (_, index) => index + 1);
  const taken = new Set([...Object.keys(printed), ...grid.holes.map(keyOf)]);
  const keys = Array.from({ length: grid.rows * grid.columns }, (_, at) =>
    keyOf([Math.floor(at / grid.columns), at % grid.columns]),
  );
  const symbols = values.map(String);
  const field: PlayedField = {
    name: "",
    manner: "written",
    values,
    symbols,
    words: symbols,
    blank: null,
    keys: keys.filter((key) => !taken.has(key)),
    spans: [],
  };
  return { ...grid, fields: [...grid.fields, field], roomNumbers: printed };
}

/** Parts a player's entries into the numbers of rooms, and the rest with the walls that those numbers make. */
export function parted(grid: Grid | undefined, entries: Values): { numbers: Values; rest: Values } {
  const [walls] = grid?.fields ?? [];
  if (!grid?.roomNumbers || !walls) return { numbers: {}, rest: entries };
  const part = (isNumber: boolean): Values =>
    Object.fromEntries(Object.entries(entries).filter(([key]) => (fieldOf(key) === "") === isNumber));
  const [numbers, made]: [Values, Values] = [part(true), {}];
  const all = Object.keys(numbers).length > 0 ? { ...numbers, ...grid.roomNumbers } : {};
  for (const [key, number] of Object.entries(all)) {
    const middle = pointOf(key);
    for (const side of sidesOf(middle)) {
      const beyond = all[keyAt("", { x: 2 * side.x - middle.x, y: 2 * side.y - middle.y })];
      if (beyond !== undefined && beyond !== number) made[keyAt(walls.name, side)] = 1;
    }
  }
  return { numbers, rest: { ...made, ...part(false) } };
}
