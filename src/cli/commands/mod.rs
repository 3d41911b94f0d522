//! What each command does with a puzzle.

pub mod candidates;
pub mod check;
mod convert;
mod count;
mod solve;
