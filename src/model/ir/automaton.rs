//! Automata over small numbers.

use crate::model::narrow::{low_u32, to_u32};
/// A deterministic automaton that starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    pub symbols: usize,
    /// For each state, the next one on each symbol, or `DEAD`.
    pub next: Vec<u32>,
    pub accepts: Vec<bool>,
}

impl Automaton {
    pub const DEAD: u32 = u32::MAX;

    /// `None` once nothing can be accepted.
    #[inline]
    pub fn after(&self, state: u32, symbol: i64) -> Option<u32> {
        let symbol = usize::try_from(symbol).ok().filter(|&symbol| symbol < self.symbols)?;
        Some(self.next[state as usize * self.symbols + symbol]).filter(|&next| next != Self::DEAD)
    }

    /// The states that one of `symbols` leads to from one of `states`, each once. `is_met` must be all false, and is left so.
    pub fn spread(&self, states: &[u32], symbols: &[i64], is_met: &mut [bool]) -> Vec<u32> {
        let moves = states.iter().flat_map(|&state| symbols.iter().filter_map(move |&it| self.after(state, it)));
        let reached: Vec<u32> = moves.filter(|&next| !std::mem::replace(&mut is_met[next as usize], true)).collect();
        reached.iter().for_each(|&state| is_met[state as usize] = false);
        reached
    }

    /// For each state, no more than the fewest symbols that lead to an accepting one.
    pub fn least_distances(&self) -> Vec<usize> {
        let mut distances = vec![0; self.accepts.len()];
        // One pass will do, since a state that is not yet passed counts as accepting.
        for state in (0..distances.len()).rev().filter(|&state| !self.accepts[state]) {
            let moves = self.next[state * self.symbols..][..self.symbols].iter().map(|&next| next as usize);
            let onward = moves.filter(|&next| next != state).filter_map(|next| distances.get(next).copied());
            distances[state] = onward.min().map_or(0, |nearest: usize| nearest + 1);
        }
        distances
    }

    /// Accepts stretches of 1s of these lengths, with 0s between them.
    pub fn of_runs(lengths: &[i64]) -> Self {
        let mut next = Vec::new();
        for &length in lengths {
            let gap = to_u32(next.len()) / 2;
            next.extend([gap, gap + 1]);
            next.extend((gap + 2..=gap + low_u32(length.cast_unsigned())).flat_map(|after| [Self::DEAD, after]));
            next.extend([gap + low_u32(length.cast_unsigned()) + 1, Self::DEAD]);
        }
        let last = next.len() / 2;
        next.extend([to_u32(last), Self::DEAD]);
        Self { symbols: 2, next, accepts: (0..=last).map(|state| state + 1 >= last).collect() }
    }

    /// Accepts the words in which each symbol first comes after all the smaller ones have.
    pub fn of_first_comers(symbols: usize) -> Self {
        let after = |seen: usize, symbol: usize| if symbol > seen { Self::DEAD } else { to_u32(seen.max(symbol + 1)) };
        let next = (0..=symbols).flat_map(|seen| (0..symbols).map(move |symbol| after(seen, symbol))).collect();
        Self { symbols, next, accepts: vec![true; symbols + 1] }
    }
}
