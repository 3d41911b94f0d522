//! Why a puzzle has no solution, as notes with a fix each.

use gridwit::{Edit, Limits, Puzzle, Repair, Verdict};
use serde::Serialize;
use ts_rs::TS;

use crate::entries::key_of_cell;
use crate::notes::{Fix, Note, note};
use crate::questions::unlimited;
use crate::words::{cells_named_in, name_of, sentence};
use crate::{Chosen, Reply, drawing};

const MAX_NOTES: usize = 4;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reasons {
    /// The repairs, or failing those, the clash.
    notes: Vec<Note>,
    is_complete: bool,
    /// The first repair leaves one solution.
    is_nearly_right: bool,
}

pub fn reasons(chosen: Chosen) -> Reply<Reasons> {
    let puzzle = chosen.puzzle()?;
    let diagnosis = unlimited(|limits| puzzle.diagnose(limits))?;
    let notes = match diagnosis.repairs() {
        [] => diagnosis.diagnostics().iter().take(MAX_NOTES).map(|it| note(it, Some(&puzzle), &chosen.text)).collect(),
        repairs => repair_notes(repairs, &chosen, &puzzle),
    };
    let is_nearly_right = diagnosis.repairs().first().is_some_and(Repair::is_unique);
    Ok(Reasons { notes, is_complete: diagnosis.is_complete(), is_nearly_right })
}

/// Several repairs of one clue may all come to taking it out, which is offered once.
fn repair_notes(repairs: &[Repair], chosen: &Chosen, puzzle: &Puzzle) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    for repair in repairs.iter().take(MAX_NOTES) {
        let note = repair_note(repair, chosen, puzzle);
        if note.fix.is_none() || notes.iter().all(|earlier| earlier.fix != note.fix) {
            notes.push(note);
        }
    }
    notes
}

/// A slip in copying is better taken out than changed where the change would be a spoiler, or just one of many.
fn repair_note(repair: &Repair, chosen: &Chosen, puzzle: &Puzzle) -> Note {
    let edit = repair.edits().first();
    let cells = repair.cells();
    let old = edit.and_then(|edit| {
        let line = chosen.text.lines().nth(edit.line() - 1)?.chars();
        Some(line.take(edit.end_column() - 1).skip(edit.column() - 1).collect::<String>())
    });
    let old = old.unwrap_or_else(|| repair.clue().into());
    let given = puzzle.givens().into_iter().find(|&(cell, _)| cells == [cell]).map(|(_, value)| puzzle.shown(value));
    let blamed = if repair.is_of_place() { repair.clue() } else { &old };
    let removal = format!("Remove {}", given.as_deref().or(blamed.split(" r").next()).unwrap_or_default());
    let is_given = given.is_some();
    let is_lone_clue = || {
        let mut clues = puzzle.clues().filter(|clue| clue.cells().iter().any(|cell| cells.contains(cell)));
        clues.next().is_some()
            && clues.next().is_none()
            && !puzzle.givens().iter().any(|(cell, _)| cells.contains(cell))
    };
    let is_unique = |text: &String| {
        let mended = Chosen { text: text.clone(), index: chosen.index }.puzzle();
        mended.is_ok_and(|it| matches!(it.check(Limits::default()), Ok(Verdict::Unique(_))))
    };
    let erased = (is_given || !repair.is_unique() && is_lone_clue()).then(|| drawing::erase(chosen, cells, None).ok());
    let erased = erased.flatten().filter(|it| !it.is_rewritten).map(|it| it.text);
    let (title, text) = match (erased.filter(|text| !repair.is_unique() || is_unique(text)), edit) {
        (Some(text), _) => (removal, Some(text)),
        (None, edit) if repair.is_of_place() => {
            let text = edit.map(|_| Edit::apply(repair.edits(), &chosen.text));
            (sentence(repair.summary()).trim_end_matches('.').replace(" should perhaps ", " should "), text)
        }
        (None, None) => (format!("Change {old} to {}", repair.replacement()), None),
        (None, Some(edit)) => {
            let new = edit.text().trim();
            let title = if ["", "."].contains(&new) { removal } else { format!("Change {old} to {new}") };
            (title, Some(Edit::apply(repair.edits(), &chosen.text)))
        }
    };
    let place = cells.first().map(|&cell| format!(" at {}", name_of(cell))).unwrap_or_default();
    let slips = if repair.is_of_place() { cells_named_in(repair.summary()) } else { Vec::new() };
    let outcome = if repair.is_unique() { "one solution" } else { "a solution" };
    Note {
        is_error: true,
        message: format!(
            "The clue{place} may {}.",
            if repair.is_of_place() { "have the wrong cells" } else { "be wrong" }
        ),
        help: Some(match text {
            Some(_) => format!("With this change there is {outcome}."),
            None => format!("{title}, and there is {outcome}."),
        }),
        line: Some(repair.line()),
        places: cells.iter().copied().map(key_of_cell).collect(),
        slips: slips.into_iter().map(key_of_cell).collect(),
        fix: text.map(|text| Fix { title, text }),
    }
}
