//! Literals and clauses: the form in which the engine keeps what it learns.

use smallvec::SmallVec;

use super::{Conflict, Constraint, Pruned, Remainder, Set, Store, Var};

/// The claim that a variable has one of some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    pub var: Var,
    pub values: Set,
}

impl Literal {
    pub const TRUE: Self = Self { var: 0, values: !0 };

    #[inline]
    pub fn is_true(self, domains: &[Set]) -> bool {
        domains[self.var] & !self.values == 0
    }

    #[inline]
    pub fn is_false(self, domains: &[Set]) -> bool {
        domains[self.var] & self.values == 0
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { values: !self.values, ..self }
    }
}

/// One of the literals is true. No variable comes twice.
pub type Clause = SmallVec<[Literal; 3]>;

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

    fn is_idempotent(&self) -> bool {
        true
    }
}

/// Why a constraint fails.
pub struct Explanation<'a> {
    pub domains: &'a [Set],
    /// Higher for the variables that changed later. Earlier changes make better reasons.
    pub ages: &'a [u32],
    /// A variable that is kept, for the sake of argument, to the values that the constraint took from it.
    pub assumed: Option<Var>,
    /// Literals that are true, and enough to break the constraint.
    pub literals: &'a mut Vec<Literal>,
}

impl Explanation<'_> {
    /// What a literal about this variable would cost the explanation.
    #[inline]
    pub fn price(&self, var: Var) -> u32 {
        if self.assumed == Some(var) { 0 } else { self.ages[var] }
    }
}
