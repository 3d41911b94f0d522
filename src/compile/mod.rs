//! Turns a puzzle into a model.

pub mod implied;

use std::cell::RefCell;
use std::sync::Arc;

use crate::constraints::{AllDifferent, overlaps};
use crate::model::{Board, Model, Var, set};
use crate::puzzle::{Clue, Given, Layout, Puzzle};
use crate::rules::{Builder, Effort};

pub fn compile(puzzle: &Puzzle, effort: Effort) -> Model {
    compile_parts(puzzle, puzzle.givens.iter(), puzzle.clues.iter(), effort)
}

/// The model of some of a puzzle's givens and clues.
pub fn compile_parts<'a>(
    puzzle: &Puzzle,
    givens: impl Iterator<Item = &'a Given>,
    clues: impl Iterator<Item = &'a Clue> + Clone,
    effort: Effort,
) -> Model {
    let groups: Vec<Vec<Var>> = clues.clone().flat_map(|clue| (clue.rule.distinct)(clue, puzzle)).collect();
    let mut builder = Builder::new(puzzle, board_with(&puzzle.layout, &groups), effort);
    if groups.iter().any(|group| group.len() > puzzle.size()) {
        builder.impossible();
        return builder.finish();
    }
    givens.for_each(|given| builder.allow(&[given.cell], set::only(given.value)));
    clues.for_each(|clue| (clue.rule.post)(clue, &mut builder));
    if effort == Effort::Thorough {
        builder.start_implied();
        implied::add(&mut builder);
        let board = Arc::clone(&builder.board);
        overlaps(&board).into_iter().for_each(|constraint| builder.add_boxed(constraint));
        board.houses().for_each(|house| builder.add(AllDifferent::new(house)));
    }
    builder.finish()
}

/// The board of a layout's houses and some further distinct groups.
pub fn board_with(layout: &Layout, groups: &[Vec<Var>]) -> Arc<Board> {
    let board = plain_board(layout);
    let mut new_groups = groups.iter().filter(|group| !board.all_differ(group)).map(Vec::as_slice).peekable();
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
        let board = Arc::new(Board::new(layout.size, layout.cells().len(), layout.houses().iter().map(Vec::as_slice)));
        recent.truncate(REMEMBERED - 1);
        recent.insert(0, (layout.clone(), Arc::clone(&board)));
        board
    })
}
