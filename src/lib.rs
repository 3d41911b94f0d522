//! Solves KenKen, Sudoku and their variants, and says why a puzzle is broken, at its line.
//!
//! ```
//! use gridwit::{Limits, Verdict};
//!
//! let puzzle = gridwit::parse(
//!     "kenken 3
//!      3+ r1c1 r1c2
//!      3* r1c3 r2c3
//!      6* r2c1 r3c1
//!      6+ r2c2 r3c2 r3c3",
//! )?;
//! let Verdict::Unique(solution) = puzzle.check(Limits::default())? else { panic!() };
//! assert_eq!(solution.to_string(), "1 2 3\n2 3 1\n3 1 2");
//! # Ok::<(), miette::Report>(())
//! ```
//!
//! [`parse`] and [`Reader`] give a [`Puzzle`], whose methods answer every question, or a [`Malformed`] that
//! lists the mistakes as [`miette::Diagnostic`]s. A [`Builder`] and a [`Generator`] make puzzles, a [`Printout`]
//! draws them, and [`snapshot`] suits a test. A [`Run`] answers a whole file as the command line does, with
//! [`json`] for its objects, and [`lsp`] serves an editor. None of this needs the default `cli` feature.

mod api;
mod draw;
#[cfg_attr(not(test), deny(clippy::cast_possible_truncation))]
mod engine;
mod exchange;
mod language;
mod logic;
pub mod lsp;
#[cfg_attr(not(test), deny(clippy::cast_possible_truncation))]
mod model;
#[cfg_attr(not(test), deny(clippy::cast_possible_truncation))]
mod solve;
#[cfg(test)]
mod testing;
mod text;

pub use api::ask::{Attempt, Exit, Format, Listener, Question, Run, Summary, Trace};
pub use api::builder::Builder;
pub use api::generator::{Generator, Ungenerated};
pub use api::glossary::glossary;
pub use api::json;
pub use api::picture::Picture;
pub use api::printout::{Paper, Printout, Remark};
pub use api::puzzle::{
    Backtracking, ClueForm, Placing, Puzzle, SearchEvent, ShownField as Field, Solutions, StatedClue as Clue,
};
pub use api::reader::{Reader, check_batch, parse, parse_named};
pub use api::rewriter::Rewriter;
pub use api::snapshot::snapshot;
pub use engine::{Canceller, Limits, Stopped};
pub use exchange::export::{Converted, Form};
pub use exchange::import::{Format as InputFormat, is_link};
pub use exchange::rewrite::Fix;
pub use language::puzzle::{Kind, Solution};
pub use logic::generate::{Symmetry, Variety};
pub use logic::{Area, Grade, Hint, Step, Walkthrough};
pub use model::{Site, Variable};
pub use solve::analysis::{Candidates, Diagnosis, Marking, Redundancy, Repair, Standing};
pub use solve::setting::Siting;
pub use solve::textbook::Method;
pub use solve::{Count, Estimate, Verdict};
pub use text::diagnostic::{Diagnostic, Label, Malformed};
pub use text::wrap::wrapped;
pub use text::{Edit, printable};
