import binairo from "../../puzzles/kinds/binairo.puzzle";
import jigsaw from "../../puzzles/jigsaw/seven.puzzle";
import kenken from "../../puzzles/kenken/course.puzzle";
import expert from "../../puzzles/kenken/expert-9.puzzle";
import hard from "../../puzzles/kenken/hard-6.puzzle";
import killer from "../../puzzles/killer/hard-9.puzzle";
import small from "../../puzzles/killer/six.puzzle";
import kakuro from "../../puzzles/kinds/kakuro.puzzle";
import nonogram from "../../puzzles/kinds/nonogram.puzzle";
import stars from "../../puzzles/kinds/star-battle.puzzle";
import suguru from "../../puzzles/kinds/suguru.puzzle";
import futoshiki from "../../puzzles/rules/greater.puzzle";
import thermo from "../../puzzles/rules/thermo.puzzle";
import sudoku from "../../puzzles/sudoku/course.puzzle";
import mistyped from "../../puzzles/unsolvable/mistyped-kenken.puzzle";
import written from "../../puzzles/written/rule.puzzle";
import type { Mode } from "./work";

export const FIRST_EXAMPLE = hard;

export const GALLERY: [name: string, text: string, mode: Mode][] = [
  ["Small KenKen", kenken, "play"],
  ["Hard KenKen", hard, "play"],
  ["Expert KenKen", expert, "play"],
  ["Sudoku", sudoku, "play"],
  ["Small killer", small, "play"],
  ["Hard killer", killer, "play"],
  ["Jigsaw", jigsaw, "play"],
  ["Futoshiki", futoshiki, "play"],
  ["Thermometers", thermo, "play"],
  ["Kakuro", kakuro, "play"],
  ["Star Battle", stars, "play"],
  ["Nonogram", nonogram, "play"],
  ["Binairo", binairo, "play"],
  ["Suguru", suguru, "play"],
  ["A mistyped clue", mistyped, "enter"],
  ["A rule of your own", written, "set"],
];
