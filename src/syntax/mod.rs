//! Text to puzzles and back. This is the only user of pest.
//!
//! The `reader` takes a line at a time and gathers a `Draft` of each puzzle, with its spans;
//! `assemble` checks a draft as a whole and makes the `Puzzle`.

mod assemble;
mod block;
mod clues;
mod draft;
mod game_id;
mod grammar;
mod reader;
mod row;
mod scanner;
mod settings;
mod spelling;
mod writer;

pub use reader::{Item, Stream, read_grid, unreadable};
pub use scanner::{CLASSIC_CELLS, PlainLines};
pub use writer::{course_form, line_form, packs};

#[cfg(test)]
mod tests;
