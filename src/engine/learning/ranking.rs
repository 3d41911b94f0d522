//! Variables in a binary heap by their activity, which may rise while they wait.

use crate::model::Var;
use crate::model::narrow::{low_u32, to_u32};

const ABSENT: u32 = u32::MAX;

#[derive(Clone)]
pub struct Ranking {
    heap: Vec<Rank>,
    position_of: Vec<u32>,
}

/// A score and a variable in one word. Of equal scores, the earlier variable ranks higher.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    /// Positive floats order as their bits do.
    #[inline]
    pub fn new(score: f32, var: Var) -> Self {
        Self(u64::from(score.to_bits()) << 32 | u64::from(!to_u32(var)))
    }

    #[inline]
    pub fn var(self) -> Var {
        !low_u32(self.0) as Var
    }
}

impl Ranking {
    pub fn new(vars: usize) -> Self {
        Self { heap: Vec::new(), position_of: vec![ABSENT; vars] }
    }

    #[inline]
    pub fn first(&self) -> Option<Rank> {
        self.heap.first().copied()
    }

    #[inline]
    pub fn has(&self, var: Var) -> bool {
        self.position_of[var] != ABSENT
    }

    /// Adds a variable, or moves it up.
    #[inline]
    pub fn raise(&mut self, rank: Rank) {
        let mut position = self.position_of[rank.var()] as usize;
        if !self.has(rank.var()) {
            position = self.heap.len();
            self.heap.push(rank);
        }
        while position > 0 && self.heap[(position - 1) / 2] < rank {
            self.put(self.heap[(position - 1) / 2], position);
            position = (position - 1) / 2;
        }
        self.put(rank, position);
    }

    pub fn drop_first(&mut self) {
        let (first, mut position) = (self.heap.swap_remove(0), 0);
        self.position_of[first.var()] = ABSENT;
        let Some(sinking) = self.first() else { return };
        while let Some(&left) = self.heap.get(2 * position + 1) {
            let child =
                2 * position + 1 + usize::from(self.heap.get(2 * position + 2).is_some_and(|&right| right > left));
            if self.heap[child] < sinking {
                break;
            }
            self.put(self.heap[child], position);
            position = child;
        }
        self.put(sinking, position);
    }

    /// Empties it, and gives what it had.
    pub fn take_all(&mut self) -> Vec<Var> {
        self.position_of.fill(ABSENT);
        self.heap.drain(..).map(Rank::var).collect()
    }

    #[inline]
    fn put(&mut self, rank: Rank, position: usize) {
        (self.heap[position], self.position_of[rank.var()]) = (rank, to_u32(position));
    }
}
