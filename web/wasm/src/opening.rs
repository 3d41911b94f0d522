//! What a pasted text or a file becomes.

use std::collections::BTreeMap;

use gridwit::{Limits, Malformed, Puzzle, Verdict};
use serde::Serialize;
use ts_rs::TS;

use crate::entries::{Key, key_of_cell};
use crate::notes::first_error;
use crate::{Chosen, MAX_PUZZLES};

const MAX_GUESSES: u64 = 100_000;

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Opening {
    text: String,
    /// A link has become its text.
    is_converted: bool,
    /// The player's own, from a grid of pencil marks.
    marks: BTreeMap<Key, Vec<i64>>,
    /// Why it has no puzzle that could be shown.
    failure: Option<String>,
}

pub fn opening(text: String) -> Opening {
    let chosen = Chosen { text, index: 0 };
    let all: Vec<Result<Puzzle, Malformed>> = chosen.all().collect();
    if let Some(text) = converted(&all) {
        return Opening { text, is_converted: true, ..Opening::default() };
    } else if let [Ok(puzzle)] = &all[..]
        && let Some(opening) = in_progress(puzzle, &chosen.text)
    {
        return opening;
    }
    let failure = match all.first() {
        None => Some("There is no puzzle in that.".into()),
        Some(Err(malformed)) if all.iter().all(Result::is_err) => Some(first_error(malformed)),
        Some(_) => None,
    };
    Opening { text: chosen.text, failure, ..Opening::default() }
}

/// `None` unless there is a link, and nothing would be lost.
fn converted(all: &[Result<Puzzle, Malformed>]) -> Option<String> {
    let is_link = |read: &Result<Puzzle, Malformed>| {
        read.as_ref().map_or_else(|it| it.converted().is_some(), Puzzle::is_from_link)
    };
    (all.iter().any(is_link) && all.len() < MAX_PUZZLES).then_some(())?;
    let text_of = |read: &Result<Puzzle, Malformed>| match read {
        Ok(puzzle) => Some(puzzle.to_string()),
        Err(malformed) => malformed.converted().map(|text| with_its_doubt(text, malformed)),
    };
    Some(all.iter().map(text_of).collect::<Option<Vec<_>>>()?.join("\n"))
}

/// A link that was refused must not pass for a whole puzzle.
fn with_its_doubt(text: &str, refusal: &Malformed) -> String {
    if text.lines().any(crate::chosen::is_unread) || gridwit::parse(text).is_err() {
        return text.into();
    }
    let doubt = refusal.diagnostics().last().map(ToString::to_string).unwrap_or_default();
    format!("{text}unread \"{}\"\n", gridwit::printable(&doubt).replace(['"', '\\'], "'"))
}

/// A grid of pencil marks is a game in progress, unless the marks are needed as clues.
fn in_progress(puzzle: &Puzzle, text: &str) -> Option<Opening> {
    let is_marks = puzzle.clues().len() > 0 && puzzle.clues().all(|clue| clue.keyword() == "allow");
    (is_marks && !text.to_lowercase().contains("allow")).then_some(())?;
    let as_given = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        ["allow", value, cell] => Some(format!("given {value} {cell}\n")),
        ["allow", ..] => None,
        _ => Some(format!("{line}\n")),
    };
    let printed = gridwit::parse(&puzzle.to_string().lines().filter_map(as_given).collect::<String>()).ok()?;
    matches!(printed.check(Limits::default().guesses(MAX_GUESSES)), Ok(Verdict::Unique(_))).then_some(())?;
    let marked = puzzle.clues().filter(|clue| clue.numbers().len() > 1);
    let marks =
        marked.flat_map(|clue| clue.cells().into_iter().map(move |cell| (key_of_cell(cell), clue.numbers().into())));
    Some(Opening { text: printed.to_string(), marks: marks.collect(), ..Opening::default() })
}
