//! The kernel for a plain KenKen, which takes less time to solve than a model of it takes to make.
//!
//! It makes no constraints and keeps no trail: a guess copies the whole state. All that it can say is that a puzzle has
//! just one solution. Any other is left to the generic engine, so no answer depends on the order of its search.

mod narrowing;
mod square;
mod tuples;

use std::cell::RefCell;

use narrowing::{CagedState, Cages, Culprit};
use square::{CandidateSquare, LatinLine, RowAndColumn};
use tuples::Shelf;

use crate::engine::Budget;
use crate::engine::weights::urgency_of;
use crate::model::ir::Operation;
use crate::model::narrow::{low_u16, to_u8};
use crate::model::{Set, Var, set};

pub const MAX_SIZE: usize = 9;
const MAX_CELLS: usize = 6;
/// By then, the generic engine's implied constraints would have paid for its model.
const MAX_GUESSES: u64 = 200;

/// Its cells hold the values from 1.
pub struct KernelCage<'a> {
    pub operation: Operation,
    pub target: i64,
    pub cells: &'a [Var],
}

thread_local!(static SHELF: RefCell<Shelf> = RefCell::default());

/// Each cell's index among the values, if a Latin square with these cages and candidates is soon seen to be unique.
/// Only then is the budget charged.
pub fn only_solution<'a>(
    size: usize,
    candidates: impl Iterator<Item = (Var, Set)>,
    cages: impl Iterator<Item = KernelCage<'a>>,
    budget: &mut Budget,
) -> Option<Vec<u8>> {
    if size > MAX_SIZE || budget.is_late() {
        return None;
    }
    SHELF.with_borrow_mut(|shelf| match size {
        ..=8 => hunt::<8, 8>(size, candidates, cages, shelf, budget),
        _ => hunt::<MAX_SIZE, 16>(size, candidates, cages, shelf, budget),
    })
}

fn hunt<'a, const SIDE: usize, const WIDTH: usize>(
    size: usize,
    candidates: impl Iterator<Item = (Var, Set)>,
    stated: impl Iterator<Item = KernelCage<'a>>,
    shelf: &mut Shelf,
    budget: &mut Budget,
) -> Option<Vec<u8>> {
    shelf.make_room();
    let (mut cages, mut state) = (Cages::new(size), CagedState::<SIDE, WIDTH>::new(size));
    for cage in stated {
        cages.add(&cage, &mut state, shelf)?;
    }
    for (cell, values) in candidates {
        let position = cages.position(cell);
        state.square.set(position, state.square.get(position) & low_u16(values));
    }
    let (listed, allowed) = (shelf.words.len(), MAX_GUESSES.min(budget.guesses_left()));
    let mut hunt =
        Hunt { size: to_u8(size), cages: &cages, shelf, failures: [[1; _]; _], guesses_left: allowed, solution: None };
    let is_finished = hunt.explore(&mut state).is_some();
    hunt.shelf.words.truncate(listed);
    let solution = hunt.solution.filter(|_| is_finished)?;
    budget.guesses += allowed - hunt.guesses_left;
    Some(solution)
}

struct Hunt<'a> {
    size: u8,
    cages: &'a Cages,
    shelf: &'a mut Shelf,
    /// For each cell, one more than the failures that it has had a part in.
    failures: [[u16; MAX_SIZE]; MAX_SIZE],
    guesses_left: u64,
    solution: Option<Vec<u8>>,
}

impl Hunt<'_> {
    /// `None` at a second solution, or once the guesses run out.
    fn explore<const SIDE: usize, const WIDTH: usize>(&mut self, state: &mut CagedState<SIDE, WIDTH>) -> Option<()> {
        loop {
            if let Err(culprit) = self.cages.narrow(state, self.shelf) {
                self.blame(&culprit);
                return Some(());
            }
            if state.square.is_filled() {
                let indices = state.square.indices(self.size.into());
                return self.solution.replace(indices).is_none().then_some(());
            }
            self.guesses_left = self.guesses_left.checked_sub(1)?;
            let cell = self.cell_to_guess(&state.square);
            let (candidates, mut guessed, kept_words) = (state.square.get(cell), state.clone(), self.shelf.words.len());
            let value = low_u16(set::lowest_bit(candidates.into()));
            guessed.square.set(cell, value);
            self.explore(&mut guessed)?;
            self.shelf.words.truncate(kept_words);
            state.square.set(cell, candidates ^ value);
        }
    }

    fn blame(&mut self, culprit: &Culprit) {
        let mut blame = |[row, column]: RowAndColumn| self.failures[usize::from(row)][usize::from(column)] += 1;
        match *culprit {
            Culprit::Cage(cells) => cells.iter().copied().for_each(blame),
            Culprit::Line(LatinLine { axis: 0, index }) => (0..self.size).for_each(|column| blame([index, column])),
            Culprit::Line(LatinLine { index, .. }) => (0..self.size).for_each(|row| blame([row, index])),
        }
    }

    /// The open cell where the fewest candidates meet the most failures.
    fn cell_to_guess<const SIDE: usize, const WIDTH: usize>(
        &self,
        square: &CandidateSquare<SIDE, WIDTH>,
    ) -> RowAndColumn {
        let (mut best, mut best_score) = ([0, 0], 0.0);
        for (row, failures) in (0..self.size).zip(&self.failures) {
            for (column, &failures) in (0..self.size).zip(failures) {
                let score = f32::from(failures) * urgency_of(square.get([row, column]).into());
                if score > best_score {
                    (best, best_score) = ([row, column], score);
                }
            }
        }
        best
    }
}
