//! The set of tasks that wait to run. They take turns, so that each sees many changes at one go.

use crate::model::{Var, set};

const NEAR_WORDS: usize = 4;
const NEAR_TASKS: usize = 64 * NEAR_WORDS;

/// One task in sixteen.
const FIRST_ROUSED: u64 = 0x0001_0001_0001_0001;

#[derive(Clone)]
pub struct Agenda {
    /// A bit for each task.
    waiting: Vec<u64>,
    /// The tasks that are passed over, unless they are in `roused`.
    asleep: Vec<u64>,
    roused: u64,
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
        let mut agenda = Self {
            waiting,
            asleep: Vec::new(),
            roused: FIRST_ROUSED,
            near_watchers,
            far_watchers: Vec::new(),
            word: 0,
            unvisited: !0,
        };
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
        agenda.asleep.resize(agenda.waiting.len(), 0);
        agenda
    }

    #[inline]
    pub fn wake(&mut self, vars: impl Iterator<Item = Var> + Clone) {
        let near = vars.clone().fold([0; NEAR_WORDS], |near, var| {
            let watchers = &self.near_watchers[var];
            std::array::from_fn(|word| near[word] | watchers[word])
        });
        self.waiting[..NEAR_WORDS].iter_mut().zip(near).for_each(|(word, bits)| *word |= bits);
        if !self.far_watchers.is_empty() {
            vars.flat_map(|var| &self.far_watchers[var]).for_each(|&(word, bits)| self.waiting[word] |= bits);
        }
    }

    #[inline]
    fn ready(&self, word: usize) -> u64 {
        self.waiting[word] & (self.roused | !self.asleep[word])
    }

    #[inline]
    pub fn set_asleep(&mut self, task: usize, is_asleep: bool) {
        let word = &mut self.asleep[task / 64];
        *word = *word & !(1 << (task % 64)) | u64::from(is_asleep) << (task % 64);
    }

    /// Gives the next few sleepers their turn.
    #[inline]
    pub fn rouse_others(&mut self) {
        self.roused = self.roused.rotate_left(1);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let mut ready = self.ready(self.word) & self.unvisited;
        if ready == 0 {
            let mut words = (self.word + 1..self.waiting.len()).chain(0..self.word + 1);
            let Some(word) = words.find(|&word| self.ready(word) != 0) else {
                (self.word, self.unvisited) = (0, !0);
                return None;
            };
            (self.word, ready) = (word, self.ready(word));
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
