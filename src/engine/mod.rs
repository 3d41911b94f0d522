//! Backtracking search over candidate bitsets. It knows variables, houses and constraints: no rule and no text.

mod agenda;
mod budget;
mod impacts;
mod learning;
mod nogoods;
mod propagation;
mod search;
mod weights;

pub use budget::{Budget, Deadline};
pub use propagation::Propagator;
pub use search::{Order, Search, Step};
