//! Puzzles and solutions as text and as pictures.

pub mod pdf;
pub mod picture;
pub mod svg;
pub mod text;
pub mod walls;
