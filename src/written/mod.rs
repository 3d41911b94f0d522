//! Rules written in the language: their statements, their checks, and what they come to on a board.

mod drawing;
mod function;
mod pattern;
pub mod tree;
mod unroll;

pub use drawing::{Drawing, Style};
pub use function::Function;
pub use pattern::automaton_of;
pub use tree::{Declaration, Definition, Purpose, Sort};
pub use unroll::{Fault, holds, unroll, unroll_anew};
