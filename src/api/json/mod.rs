//! The objects of `--format json`, as serde types. Releases add keys, and change none.
//!
//! Lines and columns count from 1, columns in characters, and an end is exclusive. A cell is named as in `r1c2`.
//! With the `typescript` feature, each type implements `ts_rs::TS`.
//!
//! ```
//! let line = gridwit::parse("sudoku 4")?.ask(&gridwit::Question::count(None), Default::default())[0].to_string();
//! let outcome: gridwit::json::Outcome = serde_json::from_str(&line).unwrap();
//! assert_eq!(outcome.count.unwrap().to_string(), "288");
//! # Ok::<(), miette::Report>(())
//! ```

// Each field is a key, which docs/commands.md and docs/logic.md describe.
#![allow(missing_docs)]

mod from;
mod values;

use std::fmt;

pub(crate) use from::{all, by_name, cells, edges, grid, grids, line, sites_in_fields, values_in_fields};
use serde::{Deserialize, Serialize};
pub use values::{Named, Numeral};

pub use crate::api::ask::Status;

/// Rows of cells, with `None` for a hole.
pub type Grid<T> = Vec<Vec<Option<T>>>;

/// Something for each line across the page, and for each line down it. For rooms, these are lines from cell to cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edges<T> {
    pub across: Grid<T>,
    pub down: Grid<T>,
}

/// Each struct has public fields, and may gain more.
macro_rules! objects {
    ($($(#[$doc:meta])* $name:ident {
        $($(#[$own:meta])* $field:ident: $type:ty,)*
        $(; $($optional:ident: $inner:ty,)*)?
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$own])* pub $field: $type,)*
            $($(
                #[serde(default, skip_serializing_if = "Option::is_none")]
                #[cfg_attr(feature = "typescript", ts(optional))]
                pub $optional: Option<$inner>,
            )*)?
        }
    )*};
}

objects! {
    /// What became of one puzzle. Its `Display` is the line that the command prints.
    Outcome {
        file: String,
        line: usize,
        title: Option<String>,
        size: Option<usize>,
        columns: Option<usize>,
        /// It is absent for a puzzle that was only converted or generated.
        #[serde(flatten)]
        // ts-rs cannot flatten an option, so TypeScript says `Outcome & Finding` where it is present.
        #[cfg_attr(feature = "typescript", ts(skip))]
        finding: Option<Finding>,
        diagnostics: Vec<Diagnostic>,
        /// Writes `grade` as `null`, for a puzzle that was graded and has none.
        #[doc(hidden)]
        #[serde(rename = "grade", skip_deserializing, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(skip))]
        null_grade: Option<()>,
        ;
        count: Numeral,
        complete: bool,
        estimate: Numeral,
        low: Numeral,
        high: Numeral,
        repairs: Vec<Repair>,
        open_cells: Vec<String>,
        suggested_givens: Vec<CellValue>,
        open_in_fields: Vec<FieldSite>,
        suggested_in_fields: Vec<FieldValue>,
        suggested_clue: String,
        why_complete: bool,
        redundant: Redundant,
        answer: String,
        candidates: Grid<Vec<i64>>,
        layer_candidates: Named<Grid<Vec<i64>>>,
        unknown_candidates: Named<Vec<i64>>,
        track_candidates: Edges<Vec<i64>>,
        fence_candidates: Edges<Vec<i64>>,
        border_candidates: Edges<Vec<i64>>,
        corner_candidates: Grid<Vec<i64>>,
        steps: Vec<Step>,
        stuck: bool,
        nudge: Nudge,
        grade: String,
        rating: Option<f64>,
        techniques: Named<usize>,
        puzzle: String,
        placements: u64,
    }
    /// A status, and the solutions that go with it.
    Finding {
        status: Status,
        solutions: Vec<Grid<i64>>,
        layers: Vec<Named<Grid<i64>>>,
        unknowns: Vec<Named<i64>>,
        ;
        tracks: Vec<Edges<i64>>,
        fences: Vec<Edges<i64>>,
        rooms: Vec<Grid<usize>>,
        corners: Vec<Grid<i64>>,
    }
    Diagnostic {
        severity: String,
        code: String,
        message: String,
        help: Option<String>,
        labels: Vec<Label>,
        file: Option<String>,
        edits: Vec<Edit>,
    }
    Label { line: usize, column: usize, text: String, end_line: usize, end_column: usize, ; file: String, }
    Edit { line: usize, column: usize, end_line: usize, end_column: usize, text: String, }
    Repair { line: usize, column: usize, clue: String, replacement: String, unique: bool, edits: Vec<Edit>, }
    CellValue { cell: String, value: i64, }
    FieldSite { field: String, site: Option<String>, }
    FieldValue { field: String, site: Option<String>, value: i64, }
    Redundant { alone: Vec<SpareClue>, together: Vec<SpareClue>, complete: bool, }
    SpareClue { line: usize, column: usize, clue: String, }
    Step {
        technique: String,
        text: String,
        placed: Option<CellValue>,
        removed: Vec<CellValue>,
        rating: f64,
        cells: Vec<String>,
        candidates: Vec<CellValue>,
        houses: Vec<Area>,
        clues: Vec<Area>,
        links: Vec<Link>,
        ;
        also_placed: Vec<CellValue>,
        placed_in_field: FieldValue,
        also_placed_in_fields: Vec<FieldValue>,
        removed_in_fields: Vec<FieldValue>,
        candidates_in_fields: Vec<FieldValue>,
    }
    /// One line of `solve --trace`.
    SearchEvent { event: String, cell: String, placements: u64, depth: usize, ; value: i64, }
    Area { name: String, cells: Vec<String>, line: Option<usize>, }
    Link { from: CellValue, to: CellValue, strong: bool, }
    Nudge { technique: String, text: String, cells: Vec<String>, houses: Vec<Area>, clues: Vec<Area>, }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&line(self))
    }
}
