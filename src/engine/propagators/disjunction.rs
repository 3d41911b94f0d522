//! A clause, for the search that does not learn.

use crate::engine::{Conflict, Constraint, Pruned, Remainder, Store};
use crate::model::{Clause, Set, Var};

#[derive(Clone)]
struct Disjunction {
    vars: Vec<Var>,
    clause: Clause,
}

/// A clause as a constraint like any other.
pub fn as_constraint(clause: Clause) -> Box<dyn Constraint> {
    Box::new(Disjunction { vars: clause.iter().map(|literal| literal.var).collect(), clause })
}

impl Constraint for Disjunction {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn remainder(&self, domains: &[Set]) -> Remainder {
        if self.clause.iter().any(|literal| literal.is_true(domains)) {
            Remainder::Nothing
        } else {
            Remainder::Summary(0)
        }
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let mut open = self.clause.iter().filter(|literal| !literal.is_false(store.domains()));
        match (open.next(), open.next()) {
            (None, _) => Err(Conflict),
            (Some(only), None) => store.keep(only.var, only.values),
            _ => Ok(()),
        }
    }

    fn is_idle(&self, domains: &[Set]) -> bool {
        let mut open = self.clause.iter().filter(|literal| !literal.is_false(domains));
        open.next().is_some_and(|first| first.is_true(domains) || open.next().is_some())
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn is_exact_alone(&self) -> bool {
        true
    }
}
