//! Puzzles and solutions as text and as pictures.

pub mod text;
pub mod walls;
