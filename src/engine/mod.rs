//! Backtracking search over candidate bitsets. It knows variables, houses and constraints: no rule and no text.

mod agenda;
mod branching;
mod budget;
mod learning;
mod nogoods;
mod propagation;
mod search;

pub use branching::{Order, knob};
pub use budget::Budget;
pub use propagation::Propagator;
pub use search::{Search, Step, Strategy};
