//! A file's text, tidied or mended.

use std::io::Read;

use crate::analysis::explain;
use crate::diagnostic::{Diagnostic, Malformed};
use crate::formats::{Item, Setup};
use crate::read::Reader;
use crate::solve::{Limits, Solver, Verdict};
use crate::source::{Edit, Text};

/// One fix may uncover another: a mistyped keyword hides a wrong total.
const MAX_ROUNDS: usize = 8;

impl<R: Read> Reader<R> {
    /// The whole input, decoded, with its own line ends.
    pub fn text(self) -> Result<String, Malformed> {
        self.stream.into_file().map(|(text, _)| text.edited(&[]))
    }

    /// The whole input in the usual layout, as `fmt` leaves it; `None` if no line of it is in the language.
    ///
    /// ```
    /// let tidy = gridwit::Reader::new("a.puzzle", "LATIN  2\n3 + R1C1 r1c2".as_bytes()).tidied().unwrap();
    /// assert_eq!(tidy.unwrap(), "latin 2\n3+ r1c1 r1c2\n");
    /// ```
    pub fn tidied(self) -> Result<Option<String>, Vec<Malformed>> {
        let (text, setup) = self.stream.into_file().map_err(|malformed| vec![malformed])?;
        tidied(&text, &setup)
    }

    /// The whole input after every fix that leaves no doubt, as `check --fix` leaves it, with those fixes.
    pub fn fixed(self, limits: Limits) -> Result<(String, Vec<Fix>), Malformed> {
        let (text, setup) = self.stream.into_file()?;
        let (text, fixes) = fixed(text, &setup, limits);
        Ok((text.edited(&[]), fixes))
    }
}

pub fn tidied(text: &Text, setup: &Setup) -> Result<Option<String>, Vec<Malformed>> {
    let (items, outline) = setup.stream(&text.edited(&[])).outlined();
    let malformed = items.into_iter().filter_map(|item| if let Item::Malformed(it) = item { Some(it) } else { None });
    match malformed.collect::<Vec<_>>() {
        malformed if !malformed.is_empty() => Err(malformed),
        _ if outline.is_empty() => Ok(None),
        _ => Ok(Some(crate::syntax::tidy(text, &outline))),
    }
}

/// A change that [`Reader::fixed`] made.
#[derive(Clone, Debug)]
pub struct Fix {
    reason: String,
    line: usize,
    before: Vec<String>,
    after: Vec<String>,
}

impl Fix {
    /// What was wrong.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Its first line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The lines that went.
    pub fn before(&self) -> &[String] {
        &self.before
    }

    /// The lines that came.
    pub fn after(&self) -> &[String] {
        &self.after
    }
}

fn fixed(mut text: Text, setup: &Setup, limits: Limits) -> (Text, Vec<Fix>) {
    let mut fixes = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let whole = text.edited(&[]);
        let mut edits: Vec<Edit> = Vec::new();
        for item in setup.stream(&whole) {
            let taken = edits.len();
            for diagnostic in diagnostics_of(item, limits).iter().filter(|it| it.is_fix_sure) {
                if !diagnostic.edits().iter().any(|edit| edits[taken..].iter().any(|other| other.overlaps(edit))) {
                    fixes.push(describe(diagnostic, &text));
                    edits.extend_from_slice(diagnostic.edits());
                }
            }
        }
        match Text::read(text.edited(&edits).as_bytes()) {
            Ok(mended) if !edits.is_empty() => text = mended,
            _ => break,
        }
    }
    (text, fixes)
}

/// What is wrong with the reading of a puzzle, or else with its clues.
fn diagnostics_of(item: Item, limits: Limits) -> Vec<Diagnostic> {
    let of_puzzle = |puzzle: &crate::Puzzle| {
        let budget = &mut limits.budget();
        match puzzle.warnings().iter().any(|it| it.is_fix_sure) || Solver::new(puzzle).advance(budget) != Ok(false) {
            true => puzzle.warnings().to_vec(),
            false => explain(puzzle, Verdict::None, budget).diagnostics().to_vec(),
        }
    };
    match item {
        Item::Puzzle(puzzle) => of_puzzle(&puzzle),
        Item::Plain(lines) => (0..lines.len()).flat_map(|index| of_puzzle(&lines.puzzle(index))).collect(),
        Item::Malformed(malformed) => malformed.diagnostics().to_vec(),
        Item::Notice(_) => Vec::new(),
    }
}

fn describe(diagnostic: &Diagnostic, text: &Text) -> Fix {
    let edits = diagnostic.edits();
    let first = edits.iter().map(Edit::line).min().unwrap_or(1);
    let last = edits.iter().map(Edit::end_line).max().unwrap_or(first);
    let part = Text { lines: text.lines[first - 1..last].to_vec() };
    let lines =
        |text: String| text.split(['\r', '\n']).filter(|it| !it.is_empty()).map(String::from).collect::<Vec<_>>();
    let (mut before, mut after) = (lines(part.edited(&[])), lines(part.edited(edits)));
    let unchanged: Vec<String> = before.iter().filter(|line| after.contains(line)).cloned().collect();
    [&mut before, &mut after].into_iter().for_each(|lines| lines.retain(|line| !unchanged.contains(line)));
    Fix { reason: diagnostic.to_string(), line: first, before, after }
}
