//! The set of tasks that wait to run. They take turns, so that each sees many changes at one go.

use crate::model::{Var, set};

const NEAR_WORDS: usize = 4;
const NEAR_TASKS: usize = 64 * NEAR_WORDS;

pub struct Agenda {
    /// A bit for each task.
    waiting: Vec<u64>,
    /// Most models have few tasks, and those are woken by a few ORs with no branch.
    near_watchers: Vec<[u64; NEAR_WORDS]>,
    /// For each variable, the later words of `waiting` and their bits to set.
    far_watchers: Vec<Vec<(usize, u64)>>,
    /// The word whose turn it is, and its tasks that have not had theirs.
    word: usize,
    unvisited: u64,
}

impl Agenda {
    /// Starts with every task waiting.
    pub fn new<'a>(vars: usize, scopes: impl Iterator<Item = &'a [Var]>) -> Self {
        let (waiting, near_watchers) = (vec![0; NEAR_WORDS], vec![[0; NEAR_WORDS]; vars]);
        let mut agenda = Self { waiting, near_watchers, far_watchers: Vec::new(), word: 0, unvisited: !0 };
        for (task, scope) in scopes.enumerate() {
            let (word, bit) = (task / 64, 1 << (task % 64));
            if task < NEAR_TASKS {
                scope.iter().for_each(|&var| agenda.near_watchers[var][word] |= bit);
            } else {
                agenda.waiting.resize(word + 1, 0);
                agenda.far_watchers.resize(vars, Vec::new());
                for &var in scope {
                    match agenda.far_watchers[var].last_mut() {
                        Some((last, bits)) if *last == word => *bits |= bit,
                        _ => agenda.far_watchers[var].push((word, bit)),
                    }
                }
            }
            agenda.waiting[word] |= bit;
        }
        agenda
    }

    #[inline]
    pub fn wake(&mut self, var: Var) {
        self.waiting[..NEAR_WORDS].iter_mut().zip(&self.near_watchers[var]).for_each(|(word, bits)| *word |= bits);
        if let Some(watchers) = self.far_watchers.get(var) {
            watchers.iter().for_each(|&(word, bits)| self.waiting[word] |= bits);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let mut ready = self.waiting[self.word] & self.unvisited;
        if ready == 0 {
            let mut words = (self.word + 1..self.waiting.len()).chain(0..self.word + 1);
            let Some(word) = words.find(|&word| self.waiting[word] != 0) else {
                (self.word, self.unvisited) = (0, !0);
                return None;
            };
            (self.word, ready) = (word, self.waiting[word]);
        }
        let bit = set::lowest_bit(ready);
        self.waiting[self.word] ^= bit;
        self.unvisited = bit.wrapping_neg() ^ bit;
        Some(64 * self.word + set::lowest(bit))
    }

    #[inline]
    pub fn cancel(&mut self, task: usize) {
        self.waiting[task / 64] &= !(1 << (task % 64));
    }

    pub fn clear(&mut self) {
        self.waiting.fill(0);
        (self.word, self.unvisited) = (0, !0);
    }
}
