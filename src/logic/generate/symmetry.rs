//! The turns and reflections that a new puzzle may be alike under.

use crate::model::{Var, Vars};

/// What the pattern of givens looks the same under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// No symmetry
    None,
    /// A half turn
    Rotate,
    /// A quarter turn
    Quarter,
    /// Left to right
    Mirror,
    /// The leading diagonal
    Diagonal,
}

/// The groups of cells that the symmetry carries onto each other.
/// Only a square has a quarter turn or a diagonal.
pub fn orbits([rows, columns]: [usize; 2], symmetry: Symmetry) -> Vec<Vars> {
    let image = |cell: Var| {
        let (row, column, last) = (cell / columns, cell % columns, columns - 1);
        let (row, column) = match symmetry {
            Symmetry::None => (row, column),
            Symmetry::Rotate => (rows - 1 - row, last - column),
            Symmetry::Quarter => (column, last - row),
            Symmetry::Mirror => (row, last - column),
            Symmetry::Diagonal => (column, row),
        };
        row * columns + column
    };
    let orbit = |cell: Var| {
        std::iter::successors(Some(cell), |&it| Some(image(it)).filter(|&next| next != cell)).collect::<Vars>()
    };
    (0..rows * columns).map(orbit).filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0])).collect()
}
