//! A foreign puzzle on its way into the language.

use std::fmt;

use super::unread::Unread;
use crate::language::puzzle::{CheckedPuzzle, Given, Kind};
use crate::model::{Division, Layout, Values, Var};
use crate::text::Span;
use crate::text::bounds::{MAX_PUZZLE_BYTES, MAX_SIZE, MAX_VALUE};
use crate::text::diagnostic::{Code, Problem};

/// Why a link gives no puzzle. It gets its place from the reader.
pub type Refusal = Problem;

/// The link is damaged, or makes no sense.
pub fn damaged(message: impl Into<String>) -> Refusal {
    Problem::new(Code::BadLink, message).help("copy the whole link again from the program that made it")
}

/// The link is sound, but holds something without which it would be another puzzle.
pub fn unsupported(message: impl Into<String>) -> Refusal {
    Problem::new(Code::UnsupportedLink, message)
}

/// Its `Display` is the puzzle's text in the language, without what is unread.
pub struct Translation {
    /// The header, the notes, the values, the regions and the givens. Clues are `lines`.
    frame: CheckedPuzzle,
    definitions: Vec<String>,
    lines: Vec<String>,
    bytes: usize,
    pub(super) warnings: Vec<Problem>,
    pub(super) unread: Unread,
    /// The whole text, in the place of all the above.
    whole_text: Option<String>,
    /// It is made for a solver and not for a player, so no rule is left to words.
    pub(super) states_every_rule: bool,
    /// The solution that the link stores, with a number or a blank for each place.
    pub solution: Vec<Option<i64>>,
}

impl Translation {
    /// A Sudoku starts with the default boxes. Only a board can be oblong, or have more or fewer values than rows.
    pub fn new(
        kind: Kind,
        [rows, columns]: [usize; 2],
        values: std::ops::RangeInclusive<i64>,
    ) -> Result<Self, Refusal> {
        let is_bounded = [values.start(), values.end()].iter().all(|it| (-MAX_VALUE..=MAX_VALUE).contains(it));
        let values: Vec<i64> = values.take(MAX_SIZE + 1).collect();
        if !is_bounded || ![rows, columns, values.len()].iter().all(|count| (1..=MAX_SIZE).contains(count)) {
            let message = format!("this link's rows, columns and values must each number 1 to {MAX_SIZE}");
            return Err(Problem::new(Code::Limit, message));
        }
        let mut frame = CheckedPuzzle::blank(kind, columns);
        (frame.layout.rows, frame.values) = (rows, Values::new(values));
        Ok(Self::of_frame(frame))
    }

    fn of_frame(frame: CheckedPuzzle) -> Self {
        let (definitions, lines, bytes, warnings, unread, whole_text, solution) = Default::default();
        Self { frame, definitions, lines, bytes, warnings, unread, whole_text, solution, states_every_rule: false }
    }

    /// A text that states every rule.
    pub fn of_whole_text(text: &str) -> Self {
        Self {
            whole_text: Some(text.into()),
            states_every_rule: true,
            ..Self::of_frame(CheckedPuzzle::blank(Kind::Board, 1))
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.frame.layout
    }

    pub fn values(&self) -> &Values {
        &self.frame.values
    }

    /// In a Sudoku, each box or region must have as many cells as the grid has rows.
    pub fn divide(&mut self, division: Division) {
        self.frame.layout.division = division;
    }

    /// Sets the note for one of `NOTE_KEYWORDS`. The rules keep their paragraphs.
    pub fn note(&mut self, keyword: &str, text: &str) {
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let index = crate::language::puzzle::NOTE_KEYWORDS.iter().position(|&it| it == keyword);
        if let Some(index) = index.filter(|_| !lines.is_empty()) {
            self.frame.notes[index] = Some(lines.join(if keyword == "rules" { "\n" } else { " " }));
        }
    }

    /// A given that the grid cannot show, being no value or the cell's second, still binds.
    pub fn give(&mut self, cell: Var, number: i64) -> Result<(), Refusal> {
        let earlier = self.frame.givens.iter().find(|given| given.cell == cell).map(|given| given.value);
        match (self.frame.values.index_of(number), earlier) {
            (Some(value), None) => self.frame.givens.push(Given { cell, value, span: Span::default() }),
            (Some(value), Some(earlier)) if value == earlier => {}
            _ => self.clue(&format!("allow {number}"), &[cell])?,
        }
        Ok(())
    }

    /// Adds a clue: its head, such as `12+` or `whisper 5`, and its cells.
    pub fn clue(&mut self, head: &str, cells: &[Var]) -> Result<(), Refusal> {
        self.line(self.clue_text(head, cells))
    }

    pub fn clue_text(&self, head: &str, cells: &[Var]) -> String {
        cells.iter().fold(head.to_owned(), |text, &cell| text + " " + &self.frame.layout.name(cell))
    }

    pub fn has_clue(&self, head: &str, cells: &[Var]) -> bool {
        self.lines.contains(&self.clue_text(head, cells))
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    pub fn rules(&self) -> Option<&str> {
        self.frame.rules()
    }

    /// The text of the grid, with no notes, givens or clues.
    pub fn bare_grid(&self) -> String {
        CheckedPuzzle { notes: Default::default(), givens: Default::default(), ..self.frame.clone() }.to_string()
    }

    /// The text that follows the grid.
    pub fn body(&self) -> String {
        self.definitions.iter().chain(&self.lines).flat_map(|text| [text, "\n"]).collect()
    }

    /// Adds any clue or statement below those so far. It must hold no text of the link's, except through `quoted_text`.
    pub fn line(&mut self, text: String) -> Result<(), Refusal> {
        self.count(&text)?;
        self.lines.push(text);
        Ok(())
    }

    /// Adds a statement above all the clues, unless it is there already.
    pub fn define(&mut self, statement: &str) -> Result<(), Refusal> {
        let statement = statement.trim();
        if !self.definitions.iter().any(|earlier| earlier == statement) {
            self.count(statement)?;
            self.definitions.push(statement.into());
        }
        Ok(())
    }

    fn count(&mut self, text: &str) -> Result<(), Refusal> {
        self.bytes += text.len() + 1;
        let message = || format!("written out, this link passes the limit of {} MiB", MAX_PUZZLE_BYTES >> 20);
        if self.bytes > MAX_PUZZLE_BYTES { Err(Problem::new(Code::Limit, message())) } else { Ok(()) }
    }

    pub fn names(&self, cells: &[Var]) -> Vec<String> {
        cells.iter().map(|&cell| self.frame.layout.name(cell)).collect()
    }

    /// Notes that `what`, which may be a rule, is left out: "the key `fog`", "the script `Ring sums`".
    pub fn leave_out(&mut self, what: &str, cells: &[Var]) {
        let places = self.names(cells);
        self.unread.add(what, "", &places);
    }

    /// Leaves out the clues that came after `mark`, each as `what`.
    pub fn leave_out_since(&mut self, mark: Mark, what: &str) {
        self.definitions.truncate(mark.definitions);
        for clue in self.lines.split_off(mark.lines) {
            self.unread.add(what, "", &clue.split(' ').map(String::from).collect::<Vec<_>>());
        }
    }

    pub fn mark_end(&self) -> Mark {
        Mark { definitions: self.definitions.len(), lines: self.lines.len() }
    }

    /// Adds a warning, which gets its place from the reader.
    pub fn warn(&mut self, problem: Problem) {
        if !self.warnings.iter().any(|earlier| earlier.message() == problem.message()) && self.warnings.len() < 25 {
            self.warnings.push(problem);
        }
    }
}

/// How far a translation had got.
#[derive(Clone, Copy)]
pub struct Mark {
    definitions: usize,
    lines: usize,
}

/// One of `statements`, which blank lines part. Each is named by its rule, or by a comment on its first line.
pub fn statement_in<'a>(statements: &'a str, name: &str) -> Option<&'a str> {
    statements.split("\n\n").find_map(|statement| match statement.strip_prefix("# ") {
        Some(rest) => rest.strip_prefix(name)?.strip_prefix('\n'),
        None => statement.strip_prefix("rule ")?.strip_prefix(name)?.starts_with(['(', ':']).then_some(statement),
    })
}

/// A link's text as a string of the language, for a sentence or a label.
pub fn quoted_text(text: &str) -> String {
    crate::language::syntax::in_quotes(&text.replace(['{', '}'], ""))
}

impl fmt::Display for Translation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(text) = &self.whole_text {
            return out.write_str(text);
        }
        self.frame.fmt(out)?;
        out.write_str(&self.body())
    }
}
