//! Rules written in the language: their statements, their checks, and what they come to on a board.

mod brackets;
mod check;
mod common;
mod definition;
mod drawing;
mod expression;
mod function;
mod grammar;
mod loader;
mod mistakes;
mod outline;
mod parser;
mod pattern;
mod registry;
mod scope;
mod settings;
mod signatures;
mod tidy;
pub mod tree;
mod types;
mod unroll;
mod uses;

pub use common::{COMMON_TEXT, common_definition};
pub use definition::definition_of;
pub use drawing::{Drawing, Style};
pub use function::Function;
pub use loader::{Loader, library};
pub use outline::{extent, is_bare_condition, starts_statement};
pub use pattern::automaton_over;
pub use registry::Registry;
pub use tidy::tidy;
pub use tree::{Declaration, Definition, Purpose, Sort};
pub use unroll::{Fault, Unrolled, broken_scope, holds, meaning_of, unroll, unroll_anew};
