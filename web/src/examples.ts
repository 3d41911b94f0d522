// The puzzles of the gallery.

import jigsaw from "../../puzzles/jigsaw/seven.puzzle";
import kenken from "../../puzzles/kenken/course.puzzle";
import expert from "../../puzzles/kenken/expert-9.puzzle";
import hard from "../../puzzles/kenken/hard-6.puzzle";
import killer from "../../puzzles/killer/hard-9.puzzle";
import small from "../../puzzles/killer/six.puzzle";
import futoshiki from "../../puzzles/rules/greater.puzzle";
import thermo from "../../puzzles/rules/thermo.puzzle";
import sudoku from "../../puzzles/sudoku/course.puzzle";
import mistyped from "../../puzzles/unsolvable/mistyped-kenken.puzzle";
import written from "../../puzzles/written/rule.puzzle";
import type { Mode } from "./work";

export const FIRST_EXAMPLE = hard;

export interface Example {
  name: string;
  text: string;
  mode: Mode;
}

const played = (name: string, text: string): Example => ({ name, text, mode: "play" });

export const EXAMPLES: Example[] = [
  played("KenKen", kenken),
  played("Hard KenKen", hard),
  played("Expert KenKen", expert),
  played("Sudoku", sudoku),
  played("Killer Sudoku", small),
  played("Hard killer", killer),
  played("Jigsaw Sudoku", jigsaw),
  played("Futoshiki", futoshiki),
  played("Thermometers", thermo),
  ...KIND_EXAMPLES.map(({ title, text }) => played(title, text)),
  { name: "A mistyped clue", text: mistyped, mode: "enter" },
  { name: "A rule of your own", text: written, mode: "set" },
];
