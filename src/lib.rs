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
//! lists the mistakes as [`miette::Diagnostic`]s. With `default-features = false` there are no command-line crates.

// The command line is the only user of some internals; the default build still reports dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod bounds;
mod classic;
#[cfg(feature = "cli")]
mod cli;
mod compile;
mod constraints;
mod diagnostic;
mod engine;
mod export;
mod formats;
#[cfg(feature = "cli")]
mod generate;
mod ir;
mod logic;
mod model;
mod puzzle;
mod random;
mod read;
#[cfg(feature = "cli")]
mod render;
#[cfg(not(feature = "cli"))]
mod render {
    pub mod plan;
}
mod rewrite;
mod rules;
mod solve;
mod source;
mod syntax;
mod terms;
#[cfg(test)]
mod testing;
mod written;

pub use analysis::{Candidates, Diagnosis, Marking, Redundancy, Repair, Standing};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use diagnostic::{Diagnostic, Label, Malformed};
pub use logic::{Area, Grade, Step, Walkthrough};
pub use puzzle::{Puzzle, Solution};
pub use read::{Reader, check_batch, parse};
pub use solve::{Count, Estimate, Limits, Solutions, Stopped, Verdict};
pub use source::Edit;
