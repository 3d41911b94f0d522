//! Grids as rows of symbols.

use unicode_width::UnicodeWidthStr;

use super::findings;
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::language::syntax::packs;
use crate::model::{Division, Field, Symbols, Var};

const HOLE: &str = "x";

/// A line for each row, with one space between the symbols.
pub fn rows(puzzle: &CheckedPuzzle, solution: &Solution, text: &mut String) {
    for place in puzzle.layout.places().filter(|_| puzzle.has_values) {
        write_place(puzzle, solution, place, text);
        text.push(if (place + 1).is_multiple_of(puzzle.columns()) { '\n' } else { ' ' });
    }
}

/// All the symbols with no line end: packed if each is one character, else parted by commas.
/// Any layers and unknowns follow as a comment.
pub fn line(puzzle: &CheckedPuzzle, solution: &Solution, text: &mut String) {
    let is_packed = packs(puzzle);
    let has_plain_digits =
        puzzle.values.is_default() && puzzle.values.len() <= 9 && puzzle.origin.symbols == Symbols::Numbers;
    if has_plain_digits && puzzle.layout.has_houses && puzzle.declared.is_empty() {
        return text.extend(solution.indices.iter().map(|&index| char::from(b'1' + index)));
    }
    for place in puzzle.layout.places().filter(|_| puzzle.has_values) {
        if place > 0 && !is_packed {
            text.push(',');
        }
        write_place(puzzle, solution, place, text);
    }
    for (index, field) in puzzle.fields().shown_besides_grid().enumerate() {
        let is_packed = field.values.iter().all(|value| (0..=9).contains(value));
        let words = match field.sites.is_found() {
            true => findings::one_line(field, &findings::words(field, &puzzle.layout, |var| Some(solution.value(var)))),
            false => words_of(field, |var| solution.value(var).to_string()).join(if is_packed { "" } else { "," }),
        };
        let start = if index > 0 {
            " "
        } else if puzzle.has_values {
            " # "
        } else {
            "# "
        };
        *text += &format!("{start}{}={words}", field.name());
    }
}

fn write_place(puzzle: &CheckedPuzzle, solution: &Solution, place: Var, text: &mut String) {
    if puzzle.layout.is_cell(place) { puzzle.origin.symbols.write(solution.value(place), text) } else { *text += HOLE }
}

fn words_of(field: Field, word: impl Fn(Var) -> String) -> Vec<String> {
    field.vars().map(|var| if field.is_hole(var) { HOLE.into() } else { word(var) }).collect()
}

pub fn symbol_width(puzzle: &CheckedPuzzle) -> usize {
    (0..puzzle.values.len()).map(|value| puzzle.symbol(value).len()).max().unwrap_or(1)
}

/// Padded by the columns that it takes in a terminal, which `format!` does not count.
pub fn centred(word: &str, width: usize, fill: char) -> String {
    let spare = width.saturating_sub(word.width());
    let padding = |count: usize| fill.to_string().repeat(count);
    padding(spare / 2) + word + &padding(spare.div_ceil(2))
}

fn to_the_right(word: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(word.width())) + word
}

/// The display that the Sudoku course prescribes.
pub fn course_frame(puzzle: &CheckedPuzzle, value: impl Fn(Var) -> Option<usize>) -> String {
    let (size, width) = (puzzle.columns(), symbol_width(puzzle));
    let rule = "-".repeat(size * (width + 3) + 1) + "\n";
    let mut text = rule.clone();
    for cell in puzzle.layout.places() {
        let word = value(cell).map_or_else(String::new, |value| puzzle.symbol(value));
        text += &format!("| {:>width$} ", if puzzle.layout.is_cell(cell) { &word } else { HOLE });
        if (cell + 1).is_multiple_of(size) {
            text += "|\n";
            text += &rule;
        }
    }
    text
}

/// The values of a cell as one word.
pub fn marks(puzzle: &CheckedPuzzle, indexes: &[usize]) -> String {
    let symbols: Vec<String> = indexes.iter().map(|&value| puzzle.symbol(value)).collect();
    symbols.join(if packs(puzzle) { "" } else { "/" })
}

/// Rows of words in columns, with a frame between any boxes. `style` may add colour to a padded word.
pub fn framed(
    puzzle: &CheckedPuzzle,
    words: &[String],
    is_drawn: bool,
    style: impl Fn(Var, String) -> String,
) -> String {
    let (size, words) = (puzzle.columns(), &words[puzzle.layout.places()]);
    let Division::Boxes { height, width } = puzzle.layout.division else {
        return bare(size, words, &style);
    };
    let glyphs: Vec<char> = if is_drawn { "─│┌┬┐├┼┤└┴┘" } else { "-|+++++++++" }.chars().collect();
    let widths = column_widths(size, words);
    let rule = |corners: &[char]| {
        let spans = widths
            .chunks(width)
            .map(|widths| glyphs[0].to_string().repeat(widths.iter().sum::<usize>() + widths.len() + 1));
        format!("{}{}{}\n", corners[0], spans.collect::<Vec<_>>().join(&corners[1].to_string()), corners[2])
    };
    let mut text = rule(&glyphs[2..5]);
    for (cell, word) in words.iter().enumerate() {
        let (row, column) = puzzle.layout.position(cell);
        if column.is_multiple_of(width) {
            text.extend([glyphs[1], ' ']);
        }
        text += &(style(cell, to_the_right(word, widths[column])) + " ");
        if column + 1 == size {
            text.extend([glyphs[1], '\n']);
            let is_last = row + 1 == puzzle.size();
            if is_last || (row + 1).is_multiple_of(height) {
                text += &rule(if is_last { &glyphs[8..] } else { &glyphs[5..8] });
            }
        }
    }
    text
}

fn column_widths(size: usize, words: &[String]) -> Vec<usize> {
    (0..size)
        .map(|column| words.iter().skip(column).step_by(size).map(|word| word.width()).max().unwrap_or(1))
        .collect()
}

fn bare(size: usize, words: &[String], style: &impl Fn(Var, String) -> String) -> String {
    let widths = column_widths(size, words);
    let padded = |(cell, word): (Var, &String)| {
        style(cell, to_the_right(word, widths[cell % size])) + if (cell + 1).is_multiple_of(size) { "\n" } else { " " }
    };
    words.iter().enumerate().map(padded).collect()
}

/// The layers and unknowns of the answer. They are comments, so that all of it reads back as an answer.
pub fn declared(puzzle: &CheckedPuzzle, word: impl Fn(Var) -> String, text: &mut String) {
    let mut add = |line: &str| text.extend([line, "\n"]);
    for field in puzzle.fields().shown_besides_grid().filter(|field| !field.sites.is_found()) {
        if !field.is_layer() {
            add(&format!("# {} = {}", field.name(), word(field.first)));
            continue;
        }
        add(&format!("# {}:", field.name()));
        let words = words_of(field, &word);
        let width = words.iter().map(String::len).max().unwrap_or(0);
        for row in words.chunks(puzzle.columns()) {
            add(&row.iter().fold("#  ".into(), |line: String, word| format!("{line} {word:>width$}")));
        }
    }
}

/// Each `find` of the answer.
pub fn found(puzzle: &CheckedPuzzle, solution: &Solution, text: &mut String) {
    for field in puzzle.shown_findings() {
        *text += &findings::block(field, &findings::words(field, &puzzle.layout, |var| Some(solution.value(var))));
    }
}
