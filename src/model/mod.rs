//! A puzzle as the engine sees it: variables with candidate bitsets, and constraints over them.

mod board;
pub mod set;
mod store;

use std::sync::Arc;

pub use board::Board;
pub use set::Set;
pub use store::{Author, Change, Conflict, Mark, Pruned, Store};

/// A variable. In a grid it is a cell's position in reading order.
pub type Var = usize;
pub type Vars = smallvec::SmallVec<[Var; 6]>;

/// How late a constraint runs: the cheaper ones reach their fixpoint first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Low,
    Medium,
    High,
}

pub trait Constraint: Send {
    /// The variables whose candidates `propagate` reasons from.
    fn scope(&self) -> &[Var];

    /// Removes candidates that are in no solution, and never any other.
    ///
    /// Once the whole scope is fixed, this fails exactly when the constraint is broken. It may also
    /// remove candidates outside the scope, where the board says that variables differ.
    fn propagate(&mut self, store: &mut Store) -> Pruned;

    fn cost(&self) -> Cost {
        Cost::Low
    }

    /// Whether a second call straight after the first never removes more.
    fn is_idempotent(&self) -> bool {
        false
    }

    /// Names absent candidates that were reason enough to remove `values` from `var`.
    ///
    /// `store` is as it was just before the removal. A narrower reason makes better nogoods.
    fn explain(&self, _var: Var, _values: Set, store: &Store, absent: &mut dyn FnMut(Var, Set)) {
        self.scope().iter().for_each(|&var| absent(var, !store.get(var)));
    }
}

pub struct Model {
    pub board: Arc<Board>,
    /// An empty domain marks a model with no solution.
    pub domains: Vec<Set>,
    pub constraints: Vec<Box<dyn Constraint>>,
    /// The starting value of each of the store's memos.
    pub memos: Vec<u32>,
}
