//! Turns a puzzle into a model.

pub mod implied;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::constraints::{AllDifferent, overlaps};
use crate::engine::Deadline;
use crate::model::{Board, Model, Var, set};
use crate::puzzle::{Clue, Given, Layout, Puzzle};
use crate::rules::{Builder, Effort};
use crate::solve::Stopped;

/// Overlaps are sought between every two houses, so with more than this they are left out.
const MAX_OVERLAPPING_HOUSES: usize = 320;

pub fn compile(puzzle: &Puzzle, effort: Effort, deadline: Deadline) -> Result<Model, Stopped> {
    compile_parts(puzzle, puzzle.givens.iter(), puzzle.clues.iter(), effort, deadline)
}

/// The model of some of a puzzle's givens and clues.
pub fn compile_parts<'a>(
    puzzle: &Puzzle,
    givens: impl Iterator<Item = &'a Given>,
    clues: impl Iterator<Item = &'a Clue> + Clone,
    effort: Effort,
    deadline: Deadline,
) -> Result<Model, Stopped> {
    deadline.check()?;
    let groups = distinct_groups(puzzle, clues.clone());
    let mut builder = Builder::new(puzzle, board_with(&puzzle.layout, &groups), effort, deadline);
    if groups.iter().any(|group| group.len() > puzzle.size()) {
        builder.impossible();
        return builder.finish();
    }
    givens.for_each(|given| builder.allow(&[given.cell], set::only(given.value)));
    unrepeated(clues).try_for_each(|clue| builder.post(clue))?;
    if effort == Effort::Thorough {
        builder.start_implied();
        implied::add(&mut builder);
        let board = Arc::clone(&builder.board);
        if board.house_count() <= MAX_OVERLAPPING_HOUSES {
            overlaps(&board).into_iter().for_each(|constraint| builder.add_boxed(constraint));
        }
        board.houses().for_each(|house| builder.add(AllDifferent::new(house)));
    }
    builder.finish()
}

/// The clues, with each rule on the whole grid only once. The limit on named cells bounds the cost of other repeats.
pub fn unrepeated<'a>(clues: impl IntoIterator<Item = &'a Clue>) -> impl Iterator<Item = &'a Clue> {
    let mut is_new = repeat_filter();
    clues.into_iter().filter(move |clue| is_new(clue))
}

/// The test behind `unrepeated`, to be called on each clue in turn.
pub fn repeat_filter<'a>() -> impl FnMut(&'a Clue) -> bool {
    let mut seen: Vec<&Clue> = Vec::new();
    move |clue| {
        if !clue.cells.is_empty() {
            return true;
        }
        let is_new = !seen.iter().any(|earlier| earlier.has_rule_of(clue) && earlier.numbers == clue.numbers);
        seen.extend(is_new.then_some(clue));
        is_new
    }
}

/// The groups of cells that some clues keep from repeating a value.
pub fn distinct_groups<'a>(puzzle: &Puzzle, clues: impl IntoIterator<Item = &'a Clue>) -> Vec<Vec<Var>> {
    unrepeated(clues).flat_map(|clue| (clue.rule.distinct)(clue, puzzle)).collect()
}

/// The board of a layout's houses and some further distinct groups.
pub fn board_with(layout: &Layout, groups: &[Vec<Var>]) -> Arc<Board> {
    let board = plain_board(layout);
    let mut houses = BTreeSet::new();
    let mut new_groups = groups
        .iter()
        .filter(|&group| !board.all_differ(group) && (group.len() != layout.rows || houses.insert(group)))
        .map(Vec::as_slice)
        .peekable();
    if new_groups.peek().is_none() {
        return Arc::clone(&board);
    }
    Arc::new(Board::clone(&board).with_groups(new_groups))
}

/// The puzzles of a file mostly share a few layouts, and a board costs more than an easy solve.
fn plain_board(layout: &Layout) -> Arc<Board> {
    const REMEMBERED: usize = 8;
    thread_local!(static RECENT: RefCell<Vec<(Layout, Arc<Board>)>> = const { RefCell::new(Vec::new()) });
    RECENT.with_borrow_mut(|recent| {
        if let Some((_, board)) = recent.iter().find(|(known, _)| known == layout) {
            return Arc::clone(board);
        }
        let board = Arc::new(Board::new(layout.rows, layout.places().len(), layout.houses().iter().map(Vec::as_slice)));
        recent.truncate(REMEMBERED - 1);
        recent.insert(0, (layout.clone(), Arc::clone(&board)));
        board
    })
}
