//! Writes a puzzle in canonical form, and in the two short forms that some puzzles fit.

use std::fmt::{self, Write};

use crate::model::Var;
use crate::puzzle::{Division, Kind, NOTE_KEYWORDS, Puzzle, Symbols};
use crate::source::printable;

impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {}", self.kind.keyword(), self.size())?;
        for (keyword, text) in NOTE_KEYWORDS.iter().zip(&self.notes) {
            if let Some(text) = text {
                writeln!(out, "{keyword} \"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))?;
            }
        }
        if !self.values.is_default() {
            writeln!(out, "values {}", self.values.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))?;
        }
        match &self.layout.division {
            Division::Boxes { height, width } if !has_default_boxes(self) => writeln!(out, "boxes {height}x{width}")?,
            Division::Regions(regions) => {
                writeln!(out, "regions")?;
                write_rows(self, "  ", out, |cell| region_label(regions[cell].unwrap_or(0).into(), self.size()))?;
            }
            _ => {}
        }
        if !self.givens.is_empty() {
            writeln!(out, "grid")?;
            write_givens(self, "  ", ".", out)?;
        }
        self.clues.iter().try_for_each(|clue| writeln!(out, "{}", clue.text(&self.layout)))
    }
}

fn has_default_boxes(puzzle: &Puzzle) -> bool {
    let is_strip = matches!(puzzle.layout.division, Division::Boxes { height: 1, width: 2.. });
    !is_strip && puzzle.layout.division == Division::default_boxes(puzzle.size())
}

fn region_label(region: usize, size: usize) -> String {
    let letter = char::from(b'A' + (region % 26) as u8);
    if size <= 26 { letter.into() } else { format!("{letter}{}", region / 26) }
}

fn write_rows(puzzle: &Puzzle, indent: &str, out: &mut impl Write, text: impl Fn(Var) -> String) -> fmt::Result {
    let cells: Vec<String> = puzzle.layout.places().map(text).collect();
    cells.chunks(puzzle.size()).try_for_each(|row| writeln!(out, "{indent}{}", row.join(" ")))
}

fn write_givens(puzzle: &Puzzle, indent: &str, blank: &str, out: &mut impl Write) -> fmt::Result {
    let (givens, width) = (puzzle.given_grid(), puzzle.size().to_string().len());
    write_rows(puzzle, indent, out, |cell| {
        format!("{:>width$}", givens[cell].map_or_else(|| blank.into(), |value| puzzle.values[value].to_string()))
    })
}

/// Whether every value is one character in the puzzle's symbols.
pub fn packs(puzzle: &Puzzle) -> bool {
    puzzle.origin.symbols != Symbols::Numbers || (puzzle.values.least() >= 0 && puzzle.values.greatest() <= 9)
}

fn check_plain_sudoku(puzzle: &Puzzle) -> Result<(), &'static str> {
    match puzzle {
        _ if puzzle.kind != Kind::Sudoku => Err("it is not a Sudoku"),
        _ if !puzzle.clues.is_empty() => Err("it has clues besides its givens"),
        _ if !has_default_boxes(puzzle) => Err("it has boxes or regions of its own"),
        _ if !puzzle.values.is_default() => Err("it has values of its own"),
        _ if puzzle.size() < 4 => Err("it is smaller than 4x4"),
        _ => Ok(()),
    }
}

/// The course's form, or why the puzzle does not fit it. A title becomes a comment.
pub fn course_form(puzzle: &Puzzle) -> Result<String, &'static str> {
    let mut text: String = puzzle.notes.iter().flatten().map(|note| format!("# {}\n", printable(note))).collect();
    if puzzle.kind == Kind::Sudoku {
        check_plain_sudoku(puzzle)?;
        let _ = write_givens(puzzle, "", "0", &mut text);
        return Ok(text);
    }
    let is_caged = |cell: Var| puzzle.clues.iter().any(|clue| clue.cells.contains(&cell));
    match puzzle {
        _ if !puzzle.values.is_default() => return Err("it has values of its own"),
        _ if puzzle.clues.iter().any(|clue| !clue.rule.is_cage()) => return Err("it has clues that are not cages"),
        _ if puzzle.givens.iter().any(|given| is_caged(given.cell)) => return Err("it has a given inside a cage"),
        _ if puzzle.clues.is_empty() && puzzle.givens.is_empty() => return Err("it has no cages"),
        _ => {}
    }
    let pair = |cell: Var| format!(" ({},{})", cell / puzzle.size(), cell % puzzle.size());
    text += &format!("{}\n", puzzle.size());
    for clue in &puzzle.clues {
        text += &format!("{}{}\n", clue.head_text(), clue.cells.iter().map(|&cell| pair(cell)).collect::<String>());
    }
    text.extend(puzzle.givens.iter().map(|given| format!("{}{}\n", puzzle.values[given.value], pair(given.cell))));
    Ok(text)
}

/// The puzzle on one line, or why it does not fit one. Above 9x9, commas part the numbers.
pub fn line_form(puzzle: &Puzzle) -> Result<String, &'static str> {
    check_plain_sudoku(puzzle)?;
    let symbols = if puzzle.origin.symbols == Symbols::Letters { Symbols::Letters } else { Symbols::Numbers };
    let symbol = |given: Option<usize>| given.map_or(".".into(), |value| symbols.show(puzzle.values[value]));
    let separator = if puzzle.size() <= 9 || symbols == Symbols::Letters { "" } else { "," };
    Ok(puzzle.given_grid().into_iter().map(symbol).collect::<Vec<_>>().join(separator) + "\n")
}
