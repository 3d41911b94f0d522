//! Changes to a puzzle's text, which keep all the rest of it as it is.

use std::collections::BTreeMap;

use gridwit::{Clue, Edit, Puzzle};
use serde::Serialize;
use ts_rs::TS;

use crate::chosen::{first_line, is_unread};
use crate::{Cell, Chosen, Reply};

/// The text after a change.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Changed {
    pub text: String,
    /// It was written out anew, and holds only what was read of it.
    pub is_rewritten: bool,
}

/// A text that cannot take the change as it stands, such as a link, is first written out in the language.
pub fn in_place(chosen: &Chosen, change: impl Fn(&Chosen) -> Reply<Chosen>) -> Reply<Changed> {
    let rewritten = |error: String| {
        let puzzles: Vec<String> =
            chosen.all().map(|it| it.map(|it| it.to_string())).collect::<Result<_, _>>().map_err(|_| &error)?;
        let is_whole = puzzles.len() < crate::MAX_PUZZLES && !chosen.text.lines().any(is_unread);
        if is_whole { change(&Chosen { text: puzzles.join("\n"), index: chosen.index }) } else { Err(error) }
    };
    match change(chosen) {
        Ok(changed) => Ok(Changed { text: changed.text, is_rewritten: false }),
        Err(error) => rewritten(error).map(|changed| Changed { text: changed.text, is_rewritten: true }),
    }
}

const UNCHANGEABLE: &str = "That cannot be changed on the grid. Change it in the text, under Set.";

fn edited(chosen: &Chosen, edits: &[Edit]) -> Chosen {
    Chosen { text: Edit::apply(edits, &chosen.text), index: chosen.index }
}

pub fn given(chosen: &Chosen, cell @ (row, column): Cell, value: Option<i64>) -> Reply<Chosen> {
    let puzzle = chosen.draft()?;
    let changed = match puzzle.giving(row, column, value) {
        Some(edit) => edited(chosen, &[edit]),
        None if value.is_none() => without_given_line(chosen, &puzzle, cell).ok_or(UNCHANGEABLE)?,
        None => return Err(UNCHANGEABLE.into()),
    };
    let mut wanted: BTreeMap<Cell, i64> = puzzle.givens().into_iter().filter(|&(other, _)| other != cell).collect();
    if let Some(value) = value {
        wanted.insert(cell, value);
    }
    (wanted == changed.draft()?.givens().into_iter().collect()).then_some(changed).ok_or(UNCHANGEABLE.into())
}

/// A text with no `grid` takes each new given as a line of its own, which can go again.
fn without_given_line(chosen: &Chosen, puzzle: &Puzzle, cell @ (row, column): Cell) -> Option<Chosen> {
    let (_, value) = puzzle.givens().into_iter().find(|&(other, _)| other == cell)?;
    let statement = format!("given {value} r{}c{}", row + 1, column + 1);
    let mut lines: Vec<&str> = chosen.text.split_inclusive('\n').collect();
    let index = (puzzle.line() - 1..lines.len()).find(|&index| lines[index].trim() == statement)?;
    lines.remove(index);
    Some(Chosen { text: lines.concat(), index: chosen.index })
}

pub fn without(chosen: &Chosen, is_gone: impl Fn(&Clue) -> bool) -> Reply<Chosen> {
    let puzzle = chosen.draft()?;
    let removals: Vec<Vec<Edit>> =
        puzzle.clues().filter(is_gone).map(|it| it.removal()).collect::<Option<_>>().ok_or(UNCHANGEABLE)?;
    let edits = removals.concat();
    let mut changed = edited(chosen, &edits);
    // A line that held nothing else goes too.
    let is_emptied =
        |number: usize, line: &str| line.trim().is_empty() && edits.iter().any(|edit| edit.line() == number);
    let numbered = changed.text.split_inclusive('\n').zip(1..);
    changed.text = numbered.filter(|&(line, number)| !is_emptied(number, line)).map(|(line, _)| line).collect();
    let is_right = changed.draft()?.clues().len() + removals.len() == puzzle.clues().len();
    is_right.then_some(changed).ok_or(UNCHANGEABLE.into())
}

/// They go after the last of the puzzle's own.
pub fn with_lines(chosen: &Chosen, added: &[&str]) -> Reply<Chosen> {
    let (puzzle, mut lines) = (chosen.draft()?, chosen.text.lines().collect::<Vec<_>>());
    let next = chosen.all().map(|read| first_line(&read)).find(|&start| start > puzzle.line());
    let end = next.map_or(lines.len(), |next| (next - 1).min(lines.len()));
    let is_own = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
    let place = lines[..end].iter().rposition(is_own).map_or(end, |last| last + 1);
    lines.splice(place..place, added.iter().copied());
    let changed = chosen.with_text(lines.join("\n") + "\n");
    let stated = |puzzle: &Puzzle| puzzle.clues().len() + puzzle.givens().len();
    let is_taken = stated(&*changed.draft()?) == stated(&puzzle) + added.len();
    is_taken.then_some(changed).ok_or(format!("“{}” is no clue that gridwit knows.", added.join("; ")))
}
