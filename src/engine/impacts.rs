//! The thorough way to choose a guess: by how much search each candidate has been seen to leave.
//!
//! A cell's candidates cover every case, and so do a value's places in a house. The choice whose
//! members leave the least between them makes the smallest tree.

use super::nogoods::Guess;
use super::{Budget, Propagator};
use crate::model::{Board, Change, Conflict, Set, Var, set};

/// The search left is taken as this power of the number of assignments left.
const EXPONENT: f32 = 0.1;
/// How far an estimate moves towards each observation, and how far the usual one at a depth does.
const LEARNING_RATE: f32 = 0.1;
const USUAL_RATE: f32 = 0.02;
const CHOICES_BETWEEN_REWEIGHINGS: u32 = 16;

pub struct Impacts {
    size: usize,
    /// For each variable and value.
    leaves: Vec<f32>,
    /// What a guess usually leaves at each depth. Dividing by it makes depths comparable.
    usual: Vec<f32>,
    /// Lower for the variables that fail more.
    discounts: Vec<f32>,
    choices: u32,
    /// `EXPONENT` applied to each number of candidates.
    powers: Vec<f32>,
    /// Room for a total for each house and value.
    totals: Vec<f32>,
    /// Try the member that leaves most, which finds solutions, and not least, which exhausts the tree sooner.
    pub is_hopeful: bool,
}

impl Impacts {
    pub fn new(board: &Board) -> Self {
        Self {
            size: board.size,
            leaves: vec![1.0; board.vars * board.size],
            usual: vec![0.5; board.vars + 1],
            discounts: vec![1.0; board.vars],
            choices: 0,
            powers: (0..=board.size).map(|count| root(count as f32)).collect(),
            totals: vec![0.0; board.house_count() * board.size],
            is_hopeful: false,
        }
    }

    /// The share of the search that some changes leave.
    fn left_by(&self, changes: &[Change]) -> f32 {
        changes
            .iter()
            .map(|change| self.powers[set::count(change.after)] / self.powers[set::count(change.before)])
            .product()
    }

    /// Tries every candidate once, for a first estimate, and removes those that fail. No guess may stand.
    pub fn probe(&mut self, engine: &mut Propagator, budget: &mut Budget) -> Result<(), Conflict> {
        for (var, value) in (0..engine.board.vars).flat_map(|var| (0..self.size).map(move |value| (var, value))) {
            let (domain, mark) = (engine.store.get(var), engine.store.mark());
            if set::is_single(domain) || domain & set::only(value) == 0 {
                continue;
            }
            engine.store.keep(var, set::only(value))?;
            let outcome = engine.propagate(budget);
            self.leaves[var * self.size + value] = self.left_by(&engine.store.trail()[mark.changes..]);
            engine.undo(mark);
            let is_on_time = outcome.or_else(|Conflict| {
                engine.store.remove(var, set::only(value)).and_then(|()| engine.propagate(budget))
            })?;
            if !is_on_time {
                break;
            }
        }
        Ok(())
    }

    /// Learns from a guess that made `changes`, or failed.
    pub fn observe(&mut self, guess: Guess, depth: usize, changes: Option<&[Change]>) {
        let left = changes.map_or(0.0, |changes| self.left_by(changes));
        let (usual, estimate) =
            (&mut self.usual[depth], &mut self.leaves[guess.var * self.size + set::lowest(guess.value)]);
        *usual += USUAL_RATE * (left - *usual);
        // The floor keeps a run of failures from sinking into subnormal numbers, which are slow.
        *estimate += LEARNING_RATE * (0.5 * left / (*usual + 1e-3) + 1e-6 - *estimate);
    }

    /// `None` once every variable is fixed.
    pub fn choose(&mut self, board: &Board, domains: &[Set], failures: &[f32]) -> Option<Guess> {
        if self.choices.is_multiple_of(CHOICES_BETWEEN_REWEIGHINGS) {
            let mean = failures.iter().sum::<f32>() / failures.len() as f32;
            self.discounts
                .iter_mut()
                .zip(failures)
                .for_each(|(discount, failures)| *discount = 1.0 / (failures / mean + 0.1).sqrt());
        }
        self.choices = self.choices.wrapping_add(1);
        let size = self.size;
        let (mut best_var, mut least) = (None, f32::INFINITY);
        let mut row = [0.0; 64];
        self.totals.fill(0.0);
        for (var, &domain) in domains.iter().enumerate().filter(|&(_, &domain)| !set::is_single(domain)) {
            let (row, mut total) = (&mut row[..size], 0.0);
            row.fill(0.0);
            for value in set::members(domain) {
                row[value] = self.leaves[var * size + value] * self.discounts[var] + 1e-6;
                total += row[value];
            }
            for &house in board.houses_of(var) {
                self.totals[house * size..][..size].iter_mut().zip(&*row).for_each(|(total, left)| *total += left);
            }
            if total < least {
                (best_var, least) = (Some(var), total);
            }
        }
        let best_var = best_var?;
        let mut best_places = None;
        for (index, &total) in self.totals.iter().enumerate() {
            if (total < least) & (total > 0.0) {
                (best_places, least) = (Some((index / size, index % size)), total);
            }
        }
        match best_places {
            Some((house, value)) => self.pick(
                board.house(house).iter().filter(|&&var| domains[var] & set::only(value) != 0).map(|&var| (var, value)),
            ),
            None => self.pick(set::members(domains[best_var]).map(|value| (best_var, value))),
        }
    }

    fn pick(&self, members: impl Iterator<Item = (Var, usize)>) -> Option<Guess> {
        let sign = if self.is_hopeful { 1.0 } else { -1.0 };
        let rank = |&(var, value): &(Var, usize)| sign * self.leaves[var * self.size + value];
        members.max_by(|a, b| rank(a).total_cmp(&rank(b))).map(|(var, value)| Guess { var, value: set::only(value) })
    }
}

/// `number` to the power `EXPONENT`, by bisection: `powf` may round differently on another machine.
fn root(number: f32) -> f32 {
    let (mut low, mut high) = (0.0f32, 2.0f32);
    for _ in 0..20 {
        let middle = low.midpoint(high);
        let power: f32 = (0..(1.0 / EXPONENT).round() as usize).map(|_| middle).product();
        *(if power < number { &mut low } else { &mut high }) = middle;
    }
    high
}
