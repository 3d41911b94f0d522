//! Which variables must differ, and which groups hold every value once.

use super::{Pruned, Store};
use crate::model::ir::MAX_GROUPED_VARS;
use crate::model::narrow::{to_u16, to_u32};
use crate::model::{Set, Var, set};

/// On a larger board, it pays to look only where one variable has peers.
const MAX_SCANNED_WORDS: usize = 4;
/// A board keeps a bit for each two variables, unless they are more than this and none is in a group.
const ALWAYS_TRACKED: usize = 4096;

#[derive(Clone, Debug)]
pub struct Board {
    /// The number of values, and so of variables in a house.
    pub size: usize,
    pub vars: usize,
    /// The houses, end to end.
    house_vars: Vec<Var>,
    houses_of: Vec<Vec<usize>>,
    house_bits: Vec<Set>,
    /// A row of `words` bit words for each variable: those that it differs from.
    differs: Vec<u64>,
    words: usize,
    /// The variables from this one on are in no group, and share one empty row.
    tracked: usize,
    peers: Vec<u16>,
    peer_starts: Vec<u32>,
}

impl Board {
    /// Each group holds distinct values; one of `size` variables is a house.
    pub fn new<'a>(size: usize, vars: usize, groups: impl IntoIterator<Item = &'a [Var]>) -> Self {
        let mut groups = groups.into_iter().peekable();
        let tracked = if groups.peek().is_none() && vars > ALWAYS_TRACKED { 0 } else { vars.min(MAX_GROUPED_VARS) };
        let words = tracked.div_ceil(64).max(1);
        let empty = Self {
            size,
            vars,
            house_vars: Vec::new(),
            houses_of: vec![Vec::new(); vars],
            house_bits: vec![0; vars],
            differs: vec![0; (tracked + 1) * words],
            tracked,
            words,
            peers: Vec::new(),
            peer_starts: Vec::new(),
        };
        empty.with_groups(groups)
    }

    pub fn with_groups<'a>(mut self, groups: impl IntoIterator<Item = &'a [Var]>) -> Self {
        let mut members = vec![0u64; self.words];
        for group in groups {
            let words = group.iter().min().map_or(0, |var| var / 64)..group.iter().max().map_or(0, |var| var / 64 + 1);
            members[words.clone()].fill(0);
            group.iter().for_each(|&var| members[var / 64] |= 1 << (var % 64));
            for &var in group {
                let row = &mut self.differs[var * self.words..][..self.words];
                row[words.clone()].iter_mut().zip(&members[words.clone()]).for_each(|(word, members)| *word |= members);
                row[var / 64] &= !(1 << (var % 64));
            }
            if group.len() == self.size {
                let house = self.house_count();
                for &var in group {
                    self.houses_of[var].push(house);
                    self.house_bits[var] |= set::only(house % set::MAX_VALUES);
                }
                self.house_vars.extend_from_slice(group);
            }
        }
        self.peers.clear();
        self.peer_starts = vec![0];
        for row in self.differs.chunks(self.words).take(self.tracked) {
            for (index, &word) in row.iter().enumerate().filter(|it| *it.1 != 0) {
                self.peers.extend(set::members(word).map(|bit| to_u16(index * 64 + bit)));
            }
            self.peer_starts.push(to_u32(self.peers.len()));
        }
        self.peer_starts.resize(self.vars + 1, to_u32(self.peers.len()));
        self
    }

    #[inline]
    pub fn all_values(&self) -> Set {
        set::first(self.size)
    }

    /// A large board repays more preparation, and more work between guesses.
    pub fn is_large(&self) -> bool {
        self.size > 16
    }

    pub fn house_count(&self) -> usize {
        self.house_vars.len() / self.size
    }

    #[inline]
    pub fn house(&self, index: usize) -> &[Var] {
        &self.house_vars[index * self.size..][..self.size]
    }

    pub fn houses(&self) -> std::slice::Chunks<'_, Var> {
        self.house_vars.chunks(self.size)
    }

    pub fn houses_of(&self, var: Var) -> &[usize] {
        &self.houses_of[var]
    }

    /// A bit for each house of a variable. Beyond the width of a set, houses share their bits.
    #[inline]
    pub fn house_bits(&self, var: Var) -> Set {
        self.house_bits[var]
    }

    #[inline]
    pub fn differ(&self, a: Var, b: Var) -> bool {
        b < self.tracked && self.differs[a.min(self.tracked) * self.words + b / 64] >> (b % 64) & 1 == 1
    }

    /// A bit for each variable that `var` differs from.
    #[inline]
    pub fn peer_bits(&self, var: Var) -> &[u64] {
        &self.differs[var.min(self.tracked) * self.words..][..self.words]
    }

    #[inline]
    pub fn peers(&self, var: Var) -> &[u16] {
        &self.peers[self.peer_starts[var] as usize..self.peer_starts[var + 1] as usize]
    }

    #[inline]
    pub fn has_peers(&self) -> bool {
        !self.peers.is_empty()
    }

    /// One word of the variables that differ from all those of `vars` that can hold `value`; empty if none can.
    #[inline]
    fn common_word(&self, word: usize, vars: &[Var], value: Set, domains: &[Set]) -> u64 {
        let (mut common, mut held) = (!0, 0);
        for &var in vars {
            let holds = domains[var] & value;
            common &= self.differs[var.min(self.tracked) * self.words + word] | u64::from(holds == 0).wrapping_neg();
            held |= holds;
        }
        if held == 0 { 0 } else { common }
    }

    /// The variables that differ from all those of `vars` that can hold `value`.
    pub fn common_peers(&self, vars: &[Var], value: Set, domains: &[Set]) -> impl Iterator<Item = Var> {
        (0..self.words).flat_map(move |word| {
            set::members(self.common_word(word, vars, value, domains)).map(move |bit| word * 64 + bit)
        })
    }

    /// Takes `value`, which one of `vars` must hold, from their common peers.
    #[inline]
    pub fn clear_from_common_peers(&self, vars: &[Var], value: Set, store: &mut Store) -> Pruned {
        let mut words = 0..self.words;
        if self.words > MAX_SCANNED_WORDS {
            let holder = vars.iter().find(|&&var| store.get(var) & value != 0);
            let peers = holder.map_or(&[][..], |&var| self.peers(var));
            words = peers.first().map_or(0, |&it| usize::from(it) / 64)
                ..peers.last().map_or(0, |&it| usize::from(it) / 64 + 1);
        }
        for word in words {
            let common = self.common_word(word, vars, value, store.domains());
            for bit in set::members(common) {
                store.remove(word * 64 + bit, value)?;
            }
        }
        Ok(())
    }

    /// Splits `vars` into few groups, each of variables that all differ.
    pub fn distinct_groups(&self, vars: &[Var]) -> Vec<Vec<Var>> {
        let (mut left, mut groups) = (vars.to_vec(), Vec::new());
        while !left.is_empty() {
            if self.all_differ(&left) {
                groups.push(left);
                break;
            }
            let mut group = self.largest_house_share(&left);
            for &var in &left {
                if group.iter().all(|&member| self.differ(member, var)) {
                    group.push(var);
                }
            }

            left.retain(|var| !group.contains(var));
            groups.push(group);
        }
        groups
    }

    pub fn all_differ(&self, vars: &[Var]) -> bool {
        vars.iter().enumerate().all(|(index, &a)| vars[..index].iter().all(|&b| self.differ(a, b)))
    }

    fn largest_house_share(&self, vars: &[Var]) -> Vec<Var> {
        let mut shares = vec![0u32; self.house_count()];
        vars.iter().flat_map(|&var| self.houses_of(var)).for_each(|&house| shares[house] += 1);
        let best = (0..shares.len()).rev().max_by_key(|&house| shares[house]).unwrap_or(0);
        vars.iter().copied().filter(|&var| self.houses_of(var).contains(&best)).collect()
    }
}
