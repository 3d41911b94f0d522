//! Puzzles and solutions as text and as pictures.

mod glyphs;
mod margins;
pub mod pdf;
pub mod picture;
mod plan;
pub mod pretty;
pub mod svg;
pub mod text;
mod walls;
