//! The set of tasks that wait to run. Lower numbers run first.

use crate::model::{Var, set};

const NEAR_WORDS: usize = 4;
const NEAR_TASKS: usize = 64 * NEAR_WORDS;

pub struct Agenda {
    /// Most models have few tasks, and those are woken by a few ORs with no branch.
    near: [u64; NEAR_WORDS],
    near_watchers: Vec<[u64; NEAR_WORDS]>,
    far: Vec<u64>,
    /// For each variable, words of `far` and their bits to set.
    far_watchers: Vec<Vec<(usize, u64)>>,
}

impl Agenda {
    /// Starts with every task waiting.
    pub fn new<'a>(vars: usize, scopes: impl Iterator<Item = &'a [Var]>) -> Self {
        let near_watchers = vec![[0; NEAR_WORDS]; vars];
        let mut agenda = Self { near: [0; NEAR_WORDS], near_watchers, far: Vec::new(), far_watchers: Vec::new() };
        for (task, scope) in scopes.enumerate() {
            let (word, bit) = (task / 64, 1 << (task % 64));
            if task < NEAR_TASKS {
                agenda.near[word] |= bit;
                scope.iter().for_each(|&var| agenda.near_watchers[var][word] |= bit);
                continue;
            }
            let word = word - NEAR_WORDS;
            agenda.far.resize(word + 1, 0);
            agenda.far[word] |= bit;
            agenda.far_watchers.resize(vars, Vec::new());
            for &var in scope {
                match agenda.far_watchers[var].last_mut() {
                    Some((last, bits)) if *last == word => *bits |= bit,
                    _ => agenda.far_watchers[var].push((word, bit)),
                }
            }
        }
        agenda
    }

    #[inline]
    pub fn wake(&mut self, var: Var) {
        self.near.iter_mut().zip(&self.near_watchers[var]).for_each(|(word, bits)| *word |= bits);
        if let Some(watchers) = self.far_watchers.get(var) {
            watchers.iter().for_each(|&(word, bits)| self.far[word] |= bits);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        pop_lowest(&mut self.near).or_else(|| Some(NEAR_TASKS + pop_lowest(&mut self.far)?))
    }

    #[inline]
    pub fn cancel(&mut self, task: usize) {
        let word = if task < NEAR_TASKS { &mut self.near[task / 64] } else { &mut self.far[task / 64 - NEAR_WORDS] };
        *word &= !(1 << (task % 64));
    }

    pub fn clear(&mut self) {
        self.near = [0; NEAR_WORDS];
        self.far.fill(0);
    }
}

#[inline]
fn pop_lowest(words: &mut [u64]) -> Option<usize> {
    let (index, word) = words.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
    let task = 64 * index + set::lowest(*word);
    *word &= *word - 1;
    Some(task)
}
