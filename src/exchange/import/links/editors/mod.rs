//! What the importers of f-puzzles, SudokuMaker and SudokuPad share.

mod field;
mod negatives;
mod sheet;
pub mod strokes;

pub use field::Field;
pub use negatives::Edges;
pub use sheet::{Frame, Sheet, crossing, grouped};
