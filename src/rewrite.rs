//! A file's text, tidied or mended.

use crate::analysis::explain;
use crate::diagnostic::{Diagnostic, Malformed};
use crate::formats::{Format, Item, Stream};
use crate::solve::{Limits, Solver, Verdict};
use crate::source::{Edit, Text};
use crate::written::Loader;

/// One fix may uncover another: a mistyped keyword hides a wrong total.
const MAX_ROUNDS: usize = 8;

pub enum Untidy {
    Malformed(Vec<Malformed>),
    /// It holds puzzles, but no line of the language.
    Foreign,
}

/// The text in the usual layout.
pub fn tidied(name: &str, text: &Text, loader: &Loader) -> Result<String, Untidy> {
    let whole = text.edited(&[]);
    let stream = Stream::new(name, whole.as_bytes()).loading(loader.clone());
    let (items, outline) = if name.ends_with(".rules") { stream.of_rules() } else { stream }.outlined();
    let malformed = items.into_iter().filter_map(|item| if let Item::Malformed(it) = item { Some(it) } else { None });
    match malformed.collect::<Vec<_>>() {
        malformed if !malformed.is_empty() => Err(Untidy::Malformed(malformed)),
        _ if outline.is_empty() => Err(Untidy::Foreign),
        _ => Ok(crate::syntax::tidy(text, &outline)),
    }
}

/// A fix that was made: why, and the lines before and after.
pub struct Fix {
    pub reason: String,
    pub line: usize,
    pub before: Vec<String>,
    pub after: Vec<String>,
}

/// The text after every fix that leaves no doubt, with those fixes.
pub fn fixed(
    name: &str,
    mut text: Text,
    format: Option<&'static Format>,
    limits: Limits,
    loader: &Loader,
) -> (Text, Vec<Fix>) {
    let mut fixes = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let whole = text.edited(&[]);
        let mut edits: Vec<Edit> = Vec::new();
        for item in Stream::new(name, whole.as_bytes()).only(format).loading(loader.clone()) {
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
