//! A rule between two variables.

use std::sync::Arc;

use crate::engine::{Constraint, Explanation, Pruned, Remainder, Store};
use crate::model::ir::Pairs;
use crate::model::{Literal, Set, Var, set};

#[derive(Clone)]
pub struct Relation {
    pub vars: [Var; 2],
    pub pairs: Arc<Pairs>,
}

impl Constraint for Relation {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn remainder(&self, domains: &[Set]) -> Remainder {
        let [a, b] = self.vars.map(|var| domains[var]);
        let is_free = set::members(a).all(|value| b & !self.pairs.allowed[0][value] == 0);
        if is_free { Remainder::Nothing } else { Remainder::Summary(0) }
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let [a, b] = self.vars;
        store.keep(b, self.pairs.partners(0, store.get(a)))?;
        store.keep(a, self.pairs.partners(1, store.get(b)))
    }

    fn explain(&mut self, why: &mut Explanation) -> bool {
        let side = usize::from(why.assumed == Some(self.vars[1]));
        let (own, other) = (self.vars[side], self.vars[1 - side]);
        let partners = self.pairs.partners(side, why.domains[own]);
        why.literals
            .extend([Literal { var: own, values: why.domains[own] }, Literal { var: other, values: !partners }]);
        partners & why.domains[other] == 0
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn is_exact_alone(&self) -> bool {
        true
    }
}
