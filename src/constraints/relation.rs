//! A rule between two variables.

use std::sync::Arc;

use crate::model::{Constraint, Pruned, Set, Store, Var, set};

/// For each value on either side, the values that it allows on the other.
pub struct Pairs([Vec<Set>; 2]);

impl Pairs {
    pub fn new(values: &[i64], holds: impl Fn(i64, i64) -> bool) -> Arc<Self> {
        let forward = values.iter().map(|&a| set::positions(values, |&b| holds(a, b))).collect();
        let backward = values.iter().map(|&b| set::positions(values, |&a| holds(a, b))).collect();
        Arc::new(Self([forward, backward]))
    }

    #[inline]
    fn partners(&self, side: usize, values: Set) -> Set {
        set::members(values).fold(0, |partners, value| partners | self.0[side][value])
    }
}

pub struct Relation {
    pub vars: [Var; 2],
    pub pairs: Arc<Pairs>,
}

impl Constraint for Relation {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let [a, b] = self.vars;
        store.keep(b, self.pairs.partners(0, store.get(a)))?;
        store.keep(a, self.pairs.partners(1, store.get(b)))
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
