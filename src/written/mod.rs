//! Rules written in the language: their statements, their checks, and what they come to on a board.

mod drawing;
mod function;
mod loader;
mod pattern;
mod registry;
pub mod tree;
mod unroll;

pub use drawing::{Drawing, Style};
pub use function::Function;
pub use loader::{Loader, library};
pub use pattern::automaton_of;
pub use registry::{Registry, StatedClue, definition_of, extent, starts_statement, tidy};
pub use tree::{Declaration, Definition, Purpose, Sort};
pub use unroll::{Fault, holds, unroll, unroll_anew};
