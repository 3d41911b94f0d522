//! What the engine asks of a constraint object, and a whole model of them.

use std::sync::Arc;

use super::{Board, Pruned, Store};
use crate::model::{ClauseList, Literal, Set, Var};

/// How late a constraint runs: the cheaper ones reach their fixpoint first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Low,
    Medium,
    High,
}

/// What a constraint still asks of its open variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remainder {
    /// Every choice among their candidates meets it.
    Nothing,
    /// The values of its fixed variables matter only through this number.
    Summary(u64),
    Unknown,
}

dyn_clone::clone_trait_object!(Constraint);

pub trait Constraint: Send + Sync + dyn_clone::DynClone {
    /// The variables whose candidates `propagate` reasons from.
    fn scope(&self) -> &[Var];

    /// Removes candidates that are in no solution, and never any other.
    ///
    /// Once the whole scope is fixed, this fails exactly when the constraint is broken. It may also
    /// remove candidates outside the scope, where the board says that variables differ.
    fn propagate(&mut self, store: &mut Store) -> Pruned;

    /// True only if `propagate` would do nothing. It is for constraints that can tell that at far less cost.
    fn is_idle(&self, _domains: &[Set]) -> bool {
        false
    }

    /// Says why the constraint fails on some domains. False leaves the engine to blame all that its scope has lost.
    fn explain(&mut self, _why: &mut Explanation) -> bool {
        false
    }

    /// Two sets, if a change to this variable of the scope matters only when it loses the last value of either.
    fn watched(&self, _position: usize) -> Option<[Set; 2]> {
        None
    }

    /// Asked only at a fixpoint. A count merges the states in which every remainder is the same.
    fn remainder(&self, _domains: &[Set]) -> Remainder {
        Remainder::Unknown
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    /// Whether every candidate that it leaves is part of a way to meet it, with no repeat that the board forbids.
    fn is_exact(&self) -> bool {
        false
    }

    /// The same, for variables that need differ from no other.
    fn is_exact_alone(&self) -> bool {
        self.is_exact()
    }

    /// Whether a few calls take so long that a deadline could be missed.
    fn is_slow(&self) -> bool {
        false
    }

    /// Whether its own removals need not wake it: it has acted on them, as far as is worthwhile.
    fn is_idempotent(&self) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct Model {
    pub board: Arc<Board>,
    /// Those of the board's variables, and then of the helpers.
    pub domains: Vec<Set>,
    /// Solutions differ in the first so many variables.
    pub answer_count: usize,
    /// Its search learns from conflicts. Only that one tells the answer from the other variables.
    pub learns: bool,
    /// More effort would make it no stronger.
    pub is_final: bool,
    pub clauses: ClauseList,
    pub constraints: Vec<Box<dyn Constraint>>,
    /// How many of them define the model. The rest are implied, and may be run less often.
    pub essential: usize,
    /// The starting value of each of the store's memos.
    pub memos: Vec<u32>,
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
