// The taps and drags that solve a puzzle.

import { readFileSync } from "node:fs";

import { call, initSync } from "../generated/gridwit_wasm.js";
import type { Inputs, Outputs, PlayedField } from "../src/calls";
import { type Point, fieldOf, pointOf } from "../src/places";

initSync({ module: readFileSync("generated/gridwit_wasm_bg.wasm") });

function ask<Name extends keyof Inputs>(name: Name, input: Inputs[Name]): Outputs[Name] {
  return (JSON.parse(call(JSON.stringify({ name, input }))) as { output: Outputs[Name] }).output;
}

/** A press along some points, in cells from the grid's corner; or a press of the button that a selector finds. */
export type Move = Point[] | string;

/** One kind for each way of playing. */
export const WAYS = {
  written: "suguru",
  shaded: "hitori",
  stars: "star-battle",
  wedges: "shakashaka",
  tracks: "masyu",
  "double tracks": "hashi",
  "tracks and shading": "yajilin",
  fences: "slitherlink",
  walls: "shikaku",
};
const WEDGES = ["◤", "◥", "◣", "◢"];

function movesFor({ manner, values, symbols, blank }: PlayedField, key: string, value: number): Move[] {
  const { x, y } = pointOf(key);
  const presses = values.filter((it) => it !== blank).indexOf(value) + 1;
  const wedge = WEDGES.indexOf(symbols[values.indexOf(value)] ?? "");
  if (manner === "written") return [[{ x, y }], `#digits > :nth-child(${values.indexOf(value) + 1})`];
  if (wedge >= 0) return [[{ x: x + (wedge % 2 ? 0.3 : -0.3), y: y + (wedge > 1 ? 0.3 : -0.3) }]];
  if (manner === "shaded" || manner === "corners") return Array<Move>(presses).fill([{ x, y }]);
  const isAcross = (x % 1 === 0) === (manner === "tracks");
  const ends = [-0.5, 0.5].map((by) => (isAcross ? { x: x + by, y } : { x, y: y + by }));
  return Array<Move>(presses).fill(ends);
}

/** No empty cell or edge is marked. */
export function movesThatSolve(text: string): { rows: number; columns: number; moves: Move[] } {
  const { rows = 0, columns = 0, fields = [] } = ask("view", { text, index: 0, isDark: false }).grid ?? {};
  const solution = Object.entries(ask("solution", { text, index: 0 }));
  const moves = fields.flatMap((field, index) => [
    ...(fields.length > 1 ? [`#field-choice > :nth-child(${index + 1})`] : []),
    ...solution
      .filter(([key]) => fieldOf(key) === field.name && field.keys.includes(key))
      .filter(([key]) => !field.spans.some((span) => span.indexOf(key) > 0))
      .flatMap(([key, value]) => movesFor(field, key, value ?? NaN)),
  ]);
  return { rows, columns, moves };
}
