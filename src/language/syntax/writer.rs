//! Writes a puzzle in canonical form, and in the two short forms that some puzzles fit.

use std::fmt::{self, Write};

use crate::language::puzzle::{CheckedPuzzle, Kind, NOTE_KEYWORDS, Origin, RULES_NOTE};
use crate::language::written::{Purpose, kind_named_by};
use crate::model::{Division, Symbols, Var};
use crate::text::{Line, Source, Span, Window, printable};

impl fmt::Display for CheckedPuzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Board => writeln!(out, "board {}x{}", self.size(), self.columns())?,
            kind => writeln!(out, "{} {}", kind.keyword(), self.size())?,
        }
        for (keyword, text) in note_lines(self) {
            writeln!(out, "{keyword} {}", in_quotes(text))?;
        }
        let is_implied = self.values.is_default() && self.kind != Kind::Board;
        if self.has_values && !self.origin.used_values.as_ref().map_or(is_implied, |used| *used == self.values) {
            writeln!(out, "values {}", self.values.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))?;
        }
        match &self.layout.division {
            Division::Boxes { height, width } if !has_default_boxes(self) => writeln!(out, "boxes {height}x{width}")?,
            Division::Regions(regions) => {
                writeln!(out, "regions")?;
                let count = regions.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1);
                let label =
                    |cell: Var| regions[cell].map_or(".".into(), |it| region_label(it.into(), count, self.kind));
                write_aligned(self, out, label)?;
            }
            _ => {}
        }
        if !self.givens.is_empty() || !self.layout.holes.is_empty() {
            writeln!(out, "grid")?;
            write_givens(self, "  ", ".", out)?;
        }
        for map in &self.maps {
            writeln!(out, "map {}", map.name)?;
            write_aligned(self, out, |place| map.numbers[place].map_or(".".into(), |number| number.to_string()))?;
        }
        write_clues(self, out)
    }
}

/// Any text as a string of the language.
pub fn in_quotes(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}

/// Each note with its keyword, and the rules a paragraph at a time.
fn note_lines(puzzle: &CheckedPuzzle) -> impl Iterator<Item = (&str, &str)> {
    let notes = puzzle.notes.iter().enumerate().filter_map(|(index, note)| Some((index, note.as_deref()?)));
    notes.flat_map(|(index, text)| {
        text.split(move |it| it == '\n' && index == RULES_NOTE).map(move |line| (NOTE_KEYWORDS[index], line))
    })
}

/// The statements keep their places among the clues, since a keyword means what it does where it stands.
fn write_clues(puzzle: &CheckedPuzzle, out: &mut impl Write) -> fmt::Result {
    let Origin { source, statements, implied_use, .. } = &puzzle.origin;
    if let Some(kind) = implied_use {
        writeln!(out, "use {kind}")?;
    }
    let mut waiting = statements.iter().peekable();
    for clue in &puzzle.clues {
        let is_above = |statement: &&Span| statement.line <= clue.span.line || clue.span.line == 0;
        while let Some(&statement) = waiting.next_if(is_above) {
            write_statement(statement, source, out)?;
        }
        let is_implied = implied_use.is_some() && clue.notation.as_ref().is_some_and(|notation| notation.is_used());
        if is_implied || statements.binary_search_by_key(&clue.span.line, |statement| statement.line).is_ok() {
            // Its `use` says it.
        } else if clue.rule.definition().is_some_and(|definition| definition.purpose == Purpose::Requirement) {
            write_statement(clue.span, source, out)?;
        } else {
            writeln!(out, "{}", clue.text(&puzzle.layout))?;
        }
    }
    waiting.try_for_each(|&statement| write_statement(statement, source, out))
}

fn write_statement(span: Span, source: &Source, out: &mut impl Write) -> fmt::Result {
    let text = source.text(span);
    let tidily_used = || text.strip_prefix("use ").filter(|&kind| kind_named_by(kind) == Some(kind));
    if let Some(kind) = kind_named_by(text).or_else(tidily_used) {
        return writeln!(out, "use {kind}");
    }
    let mut window = Window::default();
    for number in span.line..=span.end_line() {
        let text = source.line(number).unwrap_or("");
        let code = if number == span.end_line() { text.get(..span.end as usize).unwrap_or(text) } else { text };
        window.push(Line { number, text: printable(code), ..Line::default() });
    }
    writeln!(out, "{}", super::tidy::written::lines(&window).join("\n"))
}

fn has_default_boxes(puzzle: &CheckedPuzzle) -> bool {
    let is_strip = matches!(puzzle.layout.division, Division::Boxes { height: 1, width: 2.. });
    puzzle.kind != Kind::Board && !is_strip && puzzle.layout.division == Division::default_boxes(puzzle.size())
}

fn region_label(region: usize, count: usize, kind: Kind) -> String {
    let letter = char::from(b'A' + (region % 26) as u8);
    match kind {
        _ if count <= 26 => letter.into(),
        Kind::Board => (region + 1).to_string(),
        _ => format!("{letter}{}", region / 26),
    }
}

fn write_aligned(puzzle: &CheckedPuzzle, out: &mut impl Write, text: impl Fn(Var) -> String) -> fmt::Result {
    let width = puzzle.layout.places().map(|place| text(place).len()).max().unwrap_or(0);
    write_rows(puzzle, "  ", out, |place| format!("{:>width$}", text(place)))
}

fn write_rows(puzzle: &CheckedPuzzle, indent: &str, out: &mut impl Write, text: impl Fn(Var) -> String) -> fmt::Result {
    let cells: Vec<String> = puzzle.layout.places().map(text).collect();
    cells.chunks(puzzle.columns()).try_for_each(|row| writeln!(out, "{indent}{}", row.join(" ")))
}

fn write_givens(puzzle: &CheckedPuzzle, indent: &str, blank: &str, out: &mut impl Write) -> fmt::Result {
    let widest = || [puzzle.values.least(), puzzle.values.greatest()].map(|value| value.to_string().len());
    let width = if puzzle.kind == Kind::Board { widest()[0].max(widest()[1]) } else { puzzle.size().to_string().len() };
    let givens = puzzle.given_grid();
    write_rows(puzzle, indent, out, |cell| {
        let blank = if puzzle.layout.is_cell(cell) { blank } else { "x" };
        format!("{:>width$}", givens[cell].map_or_else(|| blank.into(), |value| puzzle.values[value].to_string()))
    })
}

/// Whether every value is one character in the puzzle's symbols.
pub fn packs(puzzle: &CheckedPuzzle) -> bool {
    puzzle.origin.symbols != Symbols::Numbers || (puzzle.values.least() >= 0 && puzzle.values.greatest() <= 9)
}

fn has_statements(puzzle: &CheckedPuzzle) -> bool {
    !puzzle.origin.statements.is_empty() || !puzzle.maps.is_empty()
}

fn check_plain_sudoku(puzzle: &CheckedPuzzle) -> Result<(), &'static str> {
    match puzzle {
        _ if puzzle.kind != Kind::Sudoku => Err("it is not a Sudoku"),
        _ if has_statements(puzzle) => Err("it has statements or maps"),
        _ if !puzzle.clues.is_empty() => Err("it has clues besides its givens"),
        _ if !has_default_boxes(puzzle) => Err("it has boxes or regions of its own"),
        _ if !puzzle.values.is_default() => Err("it has values of its own"),
        _ if puzzle.size() < 4 => Err("it is smaller than 4x4"),
        _ => Ok(()),
    }
}

/// The course's form, or why the puzzle does not fit it. A title becomes a comment.
pub fn course_form(puzzle: &CheckedPuzzle) -> Result<String, &'static str> {
    let mut text: String = note_lines(puzzle).map(|(_, note)| format!("# {}\n", printable(note))).collect();
    if puzzle.kind == Kind::Sudoku {
        check_plain_sudoku(puzzle)?;
        let _ = write_givens(puzzle, "", "0", &mut text);
        return Ok(text);
    }
    let is_caged = |cell: Var| puzzle.clues.iter().any(|clue| clue.cells.contains(&cell));
    match puzzle {
        _ if puzzle.kind == Kind::Board => return Err("it is a board"),
        _ if has_statements(puzzle) => return Err("it has statements or maps"),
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
pub fn line_form(puzzle: &CheckedPuzzle) -> Result<String, &'static str> {
    check_plain_sudoku(puzzle)?;
    let symbols = if puzzle.origin.symbols == Symbols::Letters { Symbols::Letters } else { Symbols::Numbers };
    let symbol = |given: Option<usize>| given.map_or(".".into(), |value| symbols.show(puzzle.values[value]));
    let separator = if puzzle.size() <= 9 || symbols == Symbols::Letters { "" } else { "," };
    Ok(puzzle.given_grid().into_iter().map(symbol).collect::<Vec<_>>().join(separator) + "\n")
}
