//! What a search has ruled out, kept so that a restart repeats none of it.

use super::propagation::Cause;
use crate::model::{Change, Pruned, Set, Store, Var, set};

/// The claim that `var` takes one of `values`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Literal {
    pub var: Var,
    pub values: Set,
}

impl Literal {
    #[inline]
    fn is_false(self, store: &Store) -> bool {
        store.get(self.var) & self.values == 0
    }

    #[inline]
    fn is_true(self, store: &Store) -> bool {
        store.get(self.var) & !self.values == 0
    }
}

/// At least one of its literals holds. The first two are watched.
#[derive(Clone, Copy)]
struct Nogood {
    start: u32,
    length: u32,
    /// The decision levels that it spanned when learned; 0 if it must never be forgotten.
    levels: u32,
    last_used: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    values: Set,
    /// Another literal of the nogood; while that is true there is nothing to do.
    other_values: Set,
    other_var: u32,
    nogood: u32,
}

#[derive(Default)]
pub struct Nogoods {
    nogoods: Vec<Nogood>,
    literals: Vec<Literal>,
    /// For each variable, a list for each value (literals of that one value) and one for wider literals.
    watches: Vec<Vec<Watch>>,
    lists_per_var: usize,
    clock: u32,
}

impl Nogoods {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nogoods.is_empty()
    }

    pub fn len(&self) -> usize {
        self.nogoods.len()
    }

    pub fn literal_count(&self) -> usize {
        self.literals.len()
    }

    pub fn make_room(&mut self, vars: usize, values: usize) {
        self.lists_per_var = values + 1;
        self.watches.resize(vars * self.lists_per_var, Vec::new());
    }

    pub fn literals(&self, index: usize) -> &[Literal] {
        let Nogood { start, length, .. } = self.nogoods[index];
        &self.literals[start as usize..][..length as usize]
    }

    pub fn mark_used(&mut self, index: usize) {
        self.nogoods[index].last_used = self.clock;
    }

    /// Adds a nogood of two or more literals, each on a variable of its own.
    pub fn add(&mut self, literals: &[Literal], levels: u32) -> usize {
        let (index, start) = (self.nogoods.len(), self.literals.len() as u32);
        self.clock = self.clock.wrapping_add(1);
        self.nogoods.push(Nogood { start, length: literals.len() as u32, levels, last_used: self.clock });
        self.literals.extend_from_slice(literals);
        self.watch(index as u32, literals[0], literals[1]);
        self.watch(index as u32, literals[1], literals[0]);
        index
    }

    /// Adds a nogood while no decision stands, dropping what is already settled.
    pub fn add_at_root(&mut self, literals: &mut Vec<Literal>, levels: u32, store: &mut Store) -> Pruned {
        if literals.iter().any(|literal| literal.is_true(store)) {
            return Ok(());
        }
        literals.iter_mut().for_each(|literal| literal.values &= store.get(literal.var));
        literals.retain(|literal| literal.values != 0);
        match literals[..] {
            [] => Err(crate::model::Conflict),
            [only] => store.keep(only.var, only.values),
            _ => {
                self.add(literals, levels);
                Ok(())
            }
        }
    }

    /// Forgets the less useful half of what was learned. No decision may stand.
    pub fn forget_half(&mut self, store: &mut Store) -> Pruned {
        const ALWAYS_KEPT_LEVELS: u32 = 3;
        let (mut nogoods, literals) = (std::mem::take(&mut self.nogoods), std::mem::take(&mut self.literals));
        let (clock, recent) = (self.clock, nogoods.len() as u32 / 4);
        let is_stale = |nogood: &Nogood| clock.wrapping_sub(nogood.last_used) > recent;
        nogoods.sort_by_key(|nogood| (nogood.levels > ALWAYS_KEPT_LEVELS && is_stale(nogood), nogood.levels));
        let permanent = nogoods.iter().filter(|nogood| nogood.levels == 0).count();
        nogoods.truncate(permanent + (nogoods.len() - permanent) / 2);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut kept = Vec::new();
        for nogood in nogoods {
            kept.clear();
            kept.extend_from_slice(&literals[nogood.start as usize..][..nogood.length as usize]);
            self.add_at_root(&mut kept, nogood.levels, store)?;
        }
        self.nogoods.iter_mut().for_each(|nogood| nogood.last_used = 0);
        Ok(())
    }

    pub fn clear(&mut self) {
        if !self.is_empty() {
            self.nogoods.clear();
            self.literals.clear();
            self.watches.iter_mut().for_each(Vec::clear);
        }
    }

    fn watch(&mut self, nogood: u32, literal: Literal, other: Literal) {
        let slot = if set::is_single(literal.values) { set::lowest(literal.values) } else { self.lists_per_var - 1 };
        let watch = Watch { values: literal.values, other_values: other.values, other_var: other.var as u32, nogood };
        self.watches[literal.var * self.lists_per_var + slot].push(watch);
    }

    #[inline(never)]
    pub fn notice(&mut self, change: &Change, store: &mut Store) -> Pruned {
        let slots = set::members(change.before & !change.after).chain([self.lists_per_var - 1]);
        for slot in slots {
            let list = change.var as usize * self.lists_per_var + slot;
            if !self.watches[list].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[list]);
                let result = self.visit(&mut watches, change, store);
                self.watches[list] = watches;
                result?;
            }
        }
        Ok(())
    }

    fn visit(&mut self, watches: &mut Vec<Watch>, change: &Change, store: &mut Store) -> Pruned {
        let mut position = 0;
        while let Some(watch) = watches.get_mut(position) {
            position += 1;
            let just_failed = (watch.values & change.after == 0) & (watch.values & change.before != 0);
            if !just_failed || store.get(watch.other_var as Var) & !watch.other_values == 0 {
                continue;
            }
            let Nogood { start, length, .. } = self.nogoods[watch.nogood as usize];
            let literals = &mut self.literals[start as usize..][..length as usize];
            if literals[0].var == change.var as Var {
                literals.swap(0, 1);
            }
            let other = literals[0];
            if other.is_true(store) {
                (watch.other_var, watch.other_values) = (other.var as u32, other.values);
            } else if let Some(open) = literals[2..].iter().position(|literal| !literal.is_false(store)) {
                literals.swap(1, open + 2);
                let replacement = literals[1];
                self.watch(watch.nogood, replacement, other);
                position -= 1;
                watches.swap_remove(position);
            } else {
                store.author = Cause::Nogood(watch.nogood as usize).into();
                store.keep(other.var, other.values)?;
            }
        }
        Ok(())
    }
}
