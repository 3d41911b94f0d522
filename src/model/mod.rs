//! A puzzle as the engine sees it: variables with candidate bitsets, and constraints over them.

mod board;
pub mod set;
mod store;

use std::sync::Arc;

pub use board::Board;
pub use set::Set;
pub use store::{Change, Conflict, Mark, Pruned, Store};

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

    /// Whether its own removals need not wake it: it has acted on them, as far as is worthwhile.
    fn is_idempotent(&self) -> bool {
        false
    }
}

pub struct Model {
    pub board: Arc<Board>,
    /// An empty domain marks a model with no solution.
    pub domains: Vec<Set>,
    pub constraints: Vec<Box<dyn Constraint>>,
    /// How many of them define the model. The rest are implied, and may be run less often.
    pub essential: usize,
    /// The starting value of each of the store's memos.
    pub memos: Vec<u32>,
}
