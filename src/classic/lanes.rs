//! The work that each lane does for itself: guessing, backtracking, and taking the next puzzle.

use fearless_simd::prelude::*;

use super::bands::{BAND_CELLS, BAND_PEERS, BANDS, DIGITS, FIRST_COLUMN, Places, Words};
use super::planes::{self, Planes};
use super::sweep::{Swept, sweep};
use super::{Answer, Cells, Kernel};
use crate::model::set;

#[derive(Default)]
struct Lane {
    puzzle: usize,
    guesses: u32,
    /// For each standing guess, the state in which it is wrong.
    alternatives: Vec<Places<u32>>,
}

#[inline(always)]
pub fn run<'a, S: Simd>(simd: S, kernel: Kernel, cells: &impl Fn(usize) -> &'a Cells, answers: &mut [Answer]) {
    let zero = Words::<S>::splat(simd, 0);
    let mut lanes: [Lane; 16] = Default::default();
    let (mut places, mut givens) = ([[zero; BANDS]; DIGITS], Planes([[zero; 4]; BANDS]));
    let (mut idle, mut busy, mut next) = (set::first(Words::<S>::LEN) as u32, 0, 0);
    loop {
        let mut fresh = 0;
        for index in set::members(idle.into()).take(answers.len() - next) {
            let read = Planes::read(simd, cells(next));
            for (words, &word) in givens.0.as_flattened_mut().iter_mut().zip(read.0.as_flattened()) {
                words[index] = word;
            }
            (lanes[index].puzzle, lanes[index].guesses) = (next, 0);
            lanes[index].alternatives.clear();
            (fresh, next) = (fresh | 1 << index, next + 1);
        }
        if fresh != 0 {
            planes::load(simd, &givens, fresh, &mut places);
        }
        busy = busy & !idle | fresh;
        if busy == 0 {
            return;
        }
        let swept = sweep(simd, &mut places);
        let is_full = (swept.open[0] | swept.open[1] | swept.open[2]).simd_eq(zero).to_bitmask() as u32;
        let stalled = swept.stalled & !swept.failed & busy;
        let mut failed = swept.failed & busy;
        idle = 0;
        if stalled & is_full != 0 {
            let digits = planes::unload(simd, &places);
            for index in set::members((stalled & is_full).into()) {
                let answer = &mut answers[lanes[index].puzzle];
                if let Some(solution) = answer.solutions.get_mut(answer.count as usize) {
                    for (word, words) in solution.0.as_flattened_mut().iter_mut().zip(digits.0.as_flattened()) {
                        *word = words[index];
                    }
                }
                answer.count += 1;
                *(if answer.count < kernel.solution_limit { &mut failed } else { &mut idle }) |= 1 << index;
            }
        }
        for index in set::members((stalled & !is_full).into()) {
            let lane = &mut lanes[index];
            if lane.guesses == kernel.guess_limit {
                answers[lane.puzzle].is_unfinished = true;
                idle |= 1 << index;
            } else {
                lane.guesses += 1;
                guess(&mut places, &swept, index, &mut lane.alternatives);
            }
        }
        for index in set::members(failed.into()) {
            let Some(alternative) = lanes[index].alternatives.last() else {
                idle |= 1 << index;
                continue;
            };
            for (words, &word) in places.as_flattened_mut().iter_mut().zip(alternative.as_flattened()) {
                words[index] = word;
            }
            lanes[index].alternatives.pop();
        }
        for index in set::members(idle.into()) {
            answers[lanes[index].puzzle].guesses = lanes[index].guesses;
        }
    }
}

/// Tries the least digit in a cell with the fewest candidates.
#[inline(always)]
fn guess<S: Simd>(places: &mut Places<Words<S>>, swept: &Swept<S>, lane: usize, alternatives: &mut Vec<Places<u32>>) {
    alternatives.push([[0; BANDS]; DIGITS]);
    let Some(alternative) = alternatives.last_mut() else { return };
    for (word, words) in alternative.as_flattened_mut().iter_mut().zip(places.as_flattened()) {
        *word = words[lane];
    }
    let open = [swept.open[0][lane], swept.open[1][lane], swept.open[2][lane]];
    let mut choices = [open[0] & !swept.wide[0][lane], open[1] & !swept.wide[1][lane], open[2] & !swept.wide[2][lane]];
    if choices == [0; BANDS] {
        choices = Some(three_candidate_cells(alternative)).filter(|&cells| cells != [0; BANDS]).unwrap_or(open);
    }
    let (band, cell) = most_connected(choices, open);
    let mut digits = 0;
    for digit in 0..DIGITS {
        digits |= (alternative[digit][band] >> cell & 1) << digit;
        places[digit][band][lane] = alternative[digit][band] & !(1 << cell);
    }
    let (first, rest) = (digits.trailing_zeros() as usize, digits & (digits - 1));
    places[first][band][lane] = alternative[first][band] & !BAND_PEERS[cell];
    alternative[first][band] &= !(1 << cell);
    if rest.is_power_of_two() {
        alternative[rest.trailing_zeros() as usize][band] &= !BAND_PEERS[cell];
    }
}

#[inline(always)]
fn three_candidate_cells(places: &Places<u32>) -> [u32; BANDS] {
    std::array::from_fn(|band| {
        let mut at_least = [0; 4];
        for cells in places.iter().map(|digit| digit[band]) {
            at_least = [
                at_least[0] | cells,
                at_least[1] | at_least[0] & cells,
                at_least[2] | at_least[1] & cells,
                at_least[3] | at_least[2] & cells,
            ];
        }
        at_least[2] & !at_least[3]
    })
}

/// The band and cell, among `choices`, with the most open peers: a guess there settles the most.
#[inline(always)]
fn most_connected(choices: [u32; BANDS], open: [u32; BANDS]) -> (usize, usize) {
    const COLUMN_OF_TWO_BANDS: u64 = FIRST_COLUMN as u64 * (1 + (1 << BAND_CELLS));
    let mut best = 0;
    for band in 0..BANDS {
        let elsewhere = u64::from(open[(band + 1) % BANDS]) | u64::from(open[(band + 2) % BANDS]) << BAND_CELLS;
        for cell in set::members(choices[band].into()) {
            let peers = (open[band] & BAND_PEERS[cell]).count_ones()
                + (elsewhere & COLUMN_OF_TWO_BANDS << (cell % 9)).count_ones();
            best = best.max((peers as usize) << 7 | band << 5 | cell);
        }
    }
    ((best >> 5 & 3).min(BANDS - 1), best & 31)
}
