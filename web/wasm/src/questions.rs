//! What search and logic say of a puzzle. The page ends a call that is no longer wanted by ending its worker.

use std::collections::BTreeMap;

use gridwit::json::{self, Status};
use gridwit::{Count, Format, Limits, Listener, Question, Reader, Run, Stopped, Verdict};
use serde::Serialize;
use ts_rs::TS;

use crate::entries::{Key, key_of, key_of_cell, played_fields};
use crate::notes::{Note, note};
use crate::words::sentence;
use crate::{Chosen, Reply, report_progress};

pub fn unlimited<T>(ask: impl FnOnce(Limits) -> Result<T, Stopped>) -> Reply<T> {
    ask(Limits::default()).map_err(|stopped| sentence(&stopped.to_string()))
}

pub fn verdict(chosen: Chosen) -> Reply<Status> {
    let puzzle = chosen.puzzle()?;
    Ok(match unlimited(|limits| puzzle.check(limits))? {
        Verdict::None => Status::None,
        Verdict::Unique(_) => Status::Unique,
        _ => Status::Multiple,
    })
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Estimate {
    text: String,
    is_exact: bool,
}

/// `None` where solutions are too rare to sample.
pub fn estimate(chosen: Chosen) -> Reply<Option<Estimate>> {
    let estimate = chosen.puzzle()?.estimate(Limits::default()).ok();
    Ok(estimate.map(|it| Estimate { text: it.to_string(), is_exact: it.exact().is_some() }))
}

#[derive(Default)]
struct Counter {
    printed: std::sync::Mutex<Vec<u8>>,
}

impl Listener for Counter {
    fn print(&self, lines: &[u8]) {
        if let Ok(mut printed) = self.printed.lock() {
            printed.extend(lines);
        }
    }

    fn counted(&self, so_far: &Count) {
        report_progress(&format!("{so_far} so far"));
    }
}

pub fn count(chosen: Chosen) -> Reply<String> {
    let (text, counter) = (chosen.puzzle()?.to_string(), Counter::default());
    Run::default().format(Format::Line).answer(
        &Question::count(None),
        [Reader::new("puzzle", text.as_bytes())],
        &counter,
    );
    Ok(String::from_utf8_lossy(&counter.printed.into_inner().unwrap_or_default()).trim().into())
}

pub fn candidates(chosen: Chosen) -> Reply<BTreeMap<Key, Vec<i64>>> {
    let puzzle = chosen.puzzle()?;
    let Some(found) = unlimited(|limits| puzzle.candidates(limits))? else { return Ok(BTreeMap::new()) };
    let variables = played_fields(&puzzle).into_iter().flat_map(|field| field.variables());
    Ok(variables.filter_map(|it| Some((key_of(&it)?, found.of_variable(&it)))).collect())
}

pub fn redundancy(chosen: Chosen) -> Reply<Note> {
    let puzzle = chosen.draft()?;
    let spare =
        unlimited(|limits| puzzle.redundancy(limits))?.ok_or("Only a puzzle with one solution has spare clues.")?;
    let cells = spare.alone().iter().flat_map(|&(line, column, _)| puzzle.cells_at(line, column));
    Ok(Note { places: cells.map(key_of_cell).collect(), ..note(spare.diagnostic(), None, &chosen.text) })
}

pub fn grade(chosen: Chosen) -> Reply<json::Outcome> {
    let outcome = chosen.puzzle()?.ask(&Question::grade(), Limits::default()).swap_remove(0);
    if outcome.rating.flatten().is_none() {
        return Err("Only a puzzle with one solution has a grade.".into());
    }
    Ok(outcome)
}
