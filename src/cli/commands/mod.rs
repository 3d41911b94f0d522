//! What each command does with a puzzle.

pub mod candidates;
pub mod check;
mod convert;
pub mod count;
pub mod generate;
pub mod hint;
pub mod render;
pub mod rewrite;
pub mod rules;
mod solve;
pub mod steps;
