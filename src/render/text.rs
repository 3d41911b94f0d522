//! Grids as rows of symbols.

use crate::model::{Set, Var, set};
use crate::puzzle::{Division, Puzzle, Solution};
use crate::syntax::packs;

/// A line for each row, with one space between the symbols.
pub fn rows(puzzle: &Puzzle, solution: &Solution, text: &mut String) {
    for cell in puzzle.layout.places() {
        puzzle.origin.symbols.write(solution.value(cell), text);
        text.push(if (cell + 1).is_multiple_of(puzzle.size()) { '\n' } else { ' ' });
    }
}

/// All the symbols with no line end: packed if each is one character, else parted by commas.
pub fn line(puzzle: &Puzzle, solution: &Solution, text: &mut String) {
    let is_packed = packs(puzzle);
    for cell in puzzle.layout.places() {
        if cell > 0 && !is_packed {
            text.push(',');
        }
        puzzle.origin.symbols.write(solution.value(cell), text);
    }
}

pub fn symbol_width(puzzle: &Puzzle) -> usize {
    (0..puzzle.size()).map(|value| puzzle.symbol(value).len()).max().unwrap_or(1)
}

/// The display that the Sudoku course prescribes.
pub fn course_frame(puzzle: &Puzzle, value: impl Fn(Var) -> Option<usize>) -> String {
    let (size, width) = (puzzle.size(), symbol_width(puzzle));
    let rule = "-".repeat(size * (width + 3) + 1) + "\n";
    let mut text = rule.clone();
    for cell in puzzle.layout.places() {
        text += &format!("| {:>width$} ", value(cell).map_or_else(String::new, |value| puzzle.symbol(value)));
        if (cell + 1).is_multiple_of(size) {
            text += "|\n";
            text += &rule;
        }
    }
    text
}

/// The values of a cell as one word.
pub fn marks(puzzle: &Puzzle, values: Set) -> String {
    let symbols: Vec<String> = set::members(values).map(|value| puzzle.symbol(value)).collect();
    symbols.join(if packs(puzzle) { "" } else { "/" })
}

/// Rows of words in columns, with a frame between any boxes. `style` may add colour to a padded word.
pub fn framed(puzzle: &Puzzle, words: &[String], is_drawn: bool, style: impl Fn(Var, String) -> String) -> String {
    let size = puzzle.size();
    let Division::Boxes { height, width } = puzzle.layout.division else {
        return bare(size, words, &style);
    };
    let glyphs: Vec<char> = if is_drawn { "─│┌┬┐├┼┤└┴┘" } else { "-|+++++++++" }.chars().collect();
    let widths = column_widths(size, words);
    let rule = |corners: &[char]| {
        let spans =
            widths.chunks(width).map(|widths| glyphs[0].to_string().repeat(widths.iter().sum::<usize>() + width + 1));
        format!("{}{}{}\n", corners[0], spans.collect::<Vec<_>>().join(&corners[1].to_string()), corners[2])
    };
    let mut text = rule(&glyphs[2..5]);
    for (cell, word) in words.iter().enumerate() {
        let (row, column) = puzzle.layout.position(cell);
        if column.is_multiple_of(width) {
            text.extend([glyphs[1], ' ']);
        }
        text += &(style(cell, format!("{word:>0$}", widths[column])) + " ");
        if column + 1 == size {
            text.extend([glyphs[1], '\n']);
            if (row + 1).is_multiple_of(height) {
                text += &rule(if row + 1 == size { &glyphs[8..] } else { &glyphs[5..8] });
            }
        }
    }
    text
}

fn column_widths(size: usize, words: &[String]) -> Vec<usize> {
    (0..size).map(|column| words.iter().skip(column).step_by(size).map(String::len).max().unwrap_or(1)).collect()
}

fn bare(size: usize, words: &[String], style: &impl Fn(Var, String) -> String) -> String {
    let widths = column_widths(size, words);
    let padded = |(cell, word): (Var, &String)| {
        style(cell, format!("{word:>0$}", widths[cell % size]))
            + if (cell + 1).is_multiple_of(size) { "\n" } else { " " }
    };
    words.iter().enumerate().map(padded).collect()
}
