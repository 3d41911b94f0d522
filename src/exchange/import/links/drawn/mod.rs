//! Clues that a link holds only as drawings, or only in words.
//!
//! Drawings of one look are a group. A group gets a meaning that the rules text names, if the stored solution obeys it
//! on all of them. These clues are guesses until `verify` has proved that solution the only one.

mod choice;
mod clues;
mod colour;
mod drawing;
mod geometry;
mod group;
mod lines;
mod margin;
mod marks;
mod meanings;
mod trial;
mod wording;

pub use drawing::{Drawing, Shape};

use std::collections::BTreeSet;

use super::editors::Sheet;
use super::translation::Refusal;
use crate::language::puzzle::CheckedPuzzle;
use choice::Fit;
use clues::Clue;
use group::Group;
use trial::Trial;
use wording::Wording;

/// Of drawings, and of stated clues. Grouping compares every two.
const MAX_DRAWINGS: usize = 2000;

type Stage = fn(&Sheet, &[Drawing]) -> Vec<Group>;

/// Adds the guesses below all other clues, so it must come last.
pub fn read(sheet: &mut Sheet) -> Result<(), Refusal> {
    let mut drawings = std::mem::take(&mut sheet.drawings);
    let (Some(rules), Some(mut trial)) = (sheet.rules(), Trial::new(sheet)) else { return Ok(()) };
    if drawings.len().max(sheet.lines().len()) > MAX_DRAWINGS {
        return Ok(());
    }
    let named = meanings::named_in(&Wording::new(rules));
    // A line claims its bulb before that can pass for an odd cell, and a negative rule needs the dots.
    let stages: [Stage; 4] =
        [lines::groups, margin::groups, marks::groups, |sheet, _| vec![Group::whole_grid(sheet.layout())]];
    for groups_of in stages {
        let groups = groups_of(sheet, &drawings);
        for fit in choice::fits(&groups, &named, sheet, &mut trial) {
            take(sheet, &mut drawings, fit)?;
        }
    }
    Ok(())
}

fn take(sheet: &mut Sheet, drawings: &mut [Drawing], fit: Fit) -> Result<(), Refusal> {
    let entry = fit.way.drawings.first().and_then(|&index| drawings[index].entry);
    let (mut clues, mut seen) = (fit.clues, BTreeSet::new());
    clues.retain(|it| !sheet.has_clue(&it.head, &it.cells) && seen.insert((it.head.clone(), it.cells.clone())));
    if !clues.is_empty() {
        sheet.line(format!("{}{} for `{}`", CheckedPuzzle::GUESS_COMMENT, fit.group.name, fit.named.head))?;
    }
    for Clue { head, cells, definition } in clues {
        definition.iter().try_for_each(|definition| sheet.define(definition))?;
        sheet.clue(&head, &cells)?;
        let places = sheet.names(&cells);
        sheet.unread.offer(entry, &fit.group.name, &head, &places);
    }
    for &index in &fit.way.drawings {
        drawings[index].is_taken = true;
        drawings[index].entry.into_iter().for_each(|entry| sheet.unread.withdraw(entry));
    }
    Ok(())
}
