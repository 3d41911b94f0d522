//! The puzzle language, in and out.
//!
//! The `grammar` gives a tree of each passage or piece. Its statements go into the `Draft` of a puzzle, as do those of
//! other formats. `assemble` checks a draft as a whole and makes the puzzle.

mod assemble;
mod block;
mod block_cells;
pub mod brackets;
mod clues;
mod draft;
pub mod grammar;
pub mod lexeme;
pub(crate) mod mending;
mod misspelling;
pub mod opening;
pub mod pieces;
pub mod row;
mod settings;
pub mod spelling;
mod tidy;
mod variants;
mod writer;

pub use assemble::{Field, Topic, assemble};
pub use block::{Block, FrameLine, MAX_ROWS, is_region_map};
pub use block_cells::cells_in_line;
pub use draft::{
    BlockKind, Draft, Located, StatedHeader, TranslatedLink, WrittenCell, WrittenClue, WrittenLine, not_text,
};
pub use grammar::{is_comment, is_trivia, without_comment};
pub use mending::{addition, removal, rewording};
pub use settings::{Note, Sides, value_list};
pub use spelling::{GIVEN, HEADERS, SETTINGS, UNREAD, nearest, synonym};
pub use tidy::{Outline, Role, tidy};
pub use variants::names_a_variant;
pub use writer::{course_form, in_quotes, line_form, packs};
