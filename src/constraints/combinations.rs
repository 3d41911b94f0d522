//! Reasoning about distinct variables from the sets of values that they may hold together.

use std::sync::{Arc, OnceLock};

use crate::model::{Board, Conflict, Constraint, Pruned, Set, Store, Var, Vars, set};

pub const MAX_LISTED_SIZE: usize = 16;

/// Every set of values of one grid size, ordered by its count and then by the sum of its indices.
pub struct SetsBySum {
    sets: Vec<u16>,
    starts: Vec<u32>,
}

const SUMS: usize = 128;

impl SetsBySum {
    pub fn of_size(size: usize) -> Option<&'static Self> {
        static LISTS: [OnceLock<SetsBySum>; MAX_LISTED_SIZE + 1] = [const { OnceLock::new() }; MAX_LISTED_SIZE + 1];
        Some(LISTS.get(size)?.get_or_init(|| {
            let key = |&values: &u16| set::count(values.into()) * SUMS + set::members(values.into()).sum::<usize>();
            let mut sets: Vec<u16> = (0..=set::first(size) as u16).collect();
            sets.sort_by_cached_key(key);
            let starts = (0..=(size + 1) * SUMS).map(|at| sets.partition_point(|it| key(it) < at) as u32).collect();
            Self { sets, starts }
        }))
    }

    #[inline]
    pub fn with_sum(&self, count: usize, low: i64, high: i64) -> &[u16] {
        let start = |sum: i64| self.starts[count * SUMS + sum.clamp(0, SUMS as i64) as usize] as usize;
        &self.sets[start(low)..start(high.max(low - 1) + 1)]
    }
}

/// Keeps distinct open `vars` to the `sets` that they can still fill, and places what all those sets share.
#[inline]
pub fn keep_to_sets(board: &Board, vars: &[Var], sets: impl Iterator<Item = Set>, store: &mut Store) -> Pruned {
    let (mut once, mut twice) = (0, 0);
    for &var in vars {
        twice |= once & store.get(var);
        once |= store.get(var);
    }
    let (mut allowed, mut required) = (0, !0);
    for values in sets {
        if values & !once == 0 && vars.iter().fold(true, |fits, &var| fits & (store.get(var) & values != 0)) {
            allowed |= values;
            required &= values;
        }
    }
    if allowed == 0 {
        return Err(Conflict);
    }
    let hidden = required & !twice;
    if (once & !allowed) | hidden != 0 {
        for &var in vars {
            let forced = store.get(var) & hidden;
            store.keep(var, if forced == 0 { allowed } else { set::lowest_bit(forced) })?;
        }
    }
    for value in set::members(required & twice).map(set::only) {
        let holders = set::positions(vars, |&var| store.get(var) & value != 0);
        for peer in board.common_peers(set::members(holders).map(|position| vars[position])) {
            store.remove(peer, value)?;
        }
    }
    Ok(())
}

/// Distinct variables hold exactly one of some sets of values.
pub struct OneOfSets {
    pub board: Arc<Board>,
    pub vars: Vars,
    pub sets: Vec<Set>,
}

impl Constraint for OneOfSets {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        keep_to_sets(&self.board, &self.vars, self.sets.iter().copied(), store)
    }
}
