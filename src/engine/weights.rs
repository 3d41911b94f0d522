//! The cheap way to choose a guess: where the fewest candidates meet the most failures.

use super::nogoods::Guess;
use crate::engine::{Board, Change};
use crate::model::narrow::{low_u32, to_u32};
use crate::model::{Set, Var, set};

#[derive(Clone)]
pub struct Weights {
    /// One more than the failures that each variable has had a part in, with old ones faded.
    pub failures: Vec<f32>,
    /// The values that each variable tries first.
    pub preferred: Vec<Set>,
}

/// How urgent a choice among so many is: falling with the square, and 0 for a fixed variable.
const fn urgency(choices: usize) -> f32 {
    if choices < 2 { 0.0 } else { 1.0 / (choices * choices) as f32 }
}

/// `urgency` for each domain of a small grid, since a portable build has no instruction to count bits.
static URGENCY_OF_DOMAIN: [f32; 512] = {
    let (mut table, mut domain) = ([0.0; 512], 0);
    while domain < table.len() {
        table[domain] = urgency(domain.count_ones() as usize);
        domain += 1;
    }
    table
};

#[inline]
pub fn urgency_of(domain: Set) -> f32 {
    set::entry(&URGENCY_OF_DOMAIN, domain).copied().unwrap_or_else(|| urgency(set::count(domain)))
}

impl Weights {
    pub fn new(vars: usize) -> Self {
        Self { failures: vec![1.0; vars], preferred: Vec::new() }
    }

    pub fn put_first(&mut self, vars: &[Var]) {
        self.failures.fill(1.0);
        vars.iter().rev().enumerate().for_each(|(rank, &var)| self.failures[var] += rank as f32 / vars.len() as f32);
    }

    #[inline]
    pub fn blame(&mut self, vars: &[Var]) {
        vars.iter().for_each(|&var| self.failures[var] += 1.0);
    }

    /// Shares some blame among the variables that were fixed on the way to a failure.
    pub fn blame_consequences(&mut self, changes: &[Change]) {
        const BLAME: f32 = 5.0;
        let is_fixing = |change: &Change| u32::from(set::is_single(change.after));
        let share = BLAME / changes.iter().map(is_fixing).sum::<u32>().max(1) as f32;
        changes.iter().for_each(|change| self.failures[change.var as Var] += share * is_fixing(change) as f32);
    }

    /// Makes old failures count for less.
    pub fn fade(&mut self) {
        const KEPT: f32 = 0.99;
        self.failures.iter_mut().for_each(|failures| *failures = 1.0 + (*failures - 1.0) * KEPT);
    }

    /// `None` once every variable is fixed.
    pub fn choose(&self, board: &Board, domains: &[Set]) -> Option<Guess> {
        // Positive floats order as their bits do, so the score and the variable share one comparison.
        let mut best = 0;
        for (var, (&domain, &failures)) in domains.iter().zip(&self.failures).enumerate() {
            let urgency = urgency_of(domain);
            best = best.max(u64::from((failures * urgency).to_bits()) << 32 | u64::from(!to_u32(var)));
        }
        let (var, score) = (!low_u32(best) as Var, f32::from_bits((best >> 32) as u32));
        let domain = domains[var];
        let preferred = self.preferred.get(var).map(|values| values & domain).filter(|&values| values != 0);
        match set::count(domain) {
            ..=1 => None,
            3.. if self.preferred.is_empty() => {
                self.two_places(board, domains, var, score).or(Some(Guess { var, value: set::lowest_bit(domain) }))
            }
            _ => Some(Guess { var, value: set::lowest_bit(preferred.unwrap_or(domain)) }),
        }
    }

    /// A value with two places in a house of `var`, if that choice is more urgent than `score`.
    fn two_places(&self, board: &Board, domains: &[Set], var: Var, mut score: f32) -> Option<Guess> {
        let mut best = None;
        for &index in board.houses_of(var) {
            let house = board.house(index);
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for &member in house {
                thrice |= twice & domains[member];
                twice |= once & domains[member];
                once |= domains[member];
            }
            let paired = twice & !thrice & domains[var];
            for &other in house.iter().filter(|&&other| other != var && domains[other] & paired != 0) {
                let pair_score = self.failures[var].midpoint(self.failures[other]) * urgency(2);
                if pair_score > score {
                    (best, score) = (Some(Guess { var, value: set::lowest_bit(domains[other] & paired) }), pair_score);
                }
            }
        }
        best
    }
}
