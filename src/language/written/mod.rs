//! Rules written in the language: their statements, their checks, and what they come to on a board.

mod board;
mod check;
mod definition;
mod drawing;
mod expression;
mod function;
mod keywords;
mod loader;
mod mistakes;
mod needs;
mod parser;
mod pattern;
mod registry;
mod scope;
mod settings;
mod signatures;
mod token;
pub mod tree;
mod types;
mod unroll;
mod url;
mod used_clues;
mod uses;
mod vary;

pub use drawing::{Drawing, NamedColour, Style};
pub use function::Function;
pub use keywords::{KEYWORDS_TEXT, Keyword};
pub use loader::{Loader, kind_named_by, library, library_files};
pub use pattern::automaton_over;
pub use registry::{Registry, Setting, StatedValues};
pub use token::{MarkToken, TokenReading, WAY_ARROWS, WAY_WORDS};
pub use tree::{Definition, Demand, Purpose, Sort};
pub use unroll::{
    Equated, Fault, OpenPlaces, Unrolled, Workings, as_terms, broken_scopes, default_number, expect_again,
    fill_in_numbers, fits, fitted_values, group_of, is_like_a_cell, meaning_of, misfit, total_of, unmet_need, unroll,
    unroll_anew,
};
pub use url::{Codec, Coverage, FieldContent, UrlField, UrlForm};
pub use uses::library_url;
pub use vary::{Keeping, RoomShape, Subject, Variation};
