//! What is filled in on a picture, besides the givens.

use crate::language::puzzle::Solution;
use crate::model::Var;

#[derive(Clone, Copy)]
pub enum Filling<'a> {
    Blank,
    /// A person's entries, as an index into each variable's values. Those that say "nothing here" get a cross.
    Begun(&'a [Option<usize>]),
    Solved(&'a Solution),
}

impl Filling<'_> {
    pub fn index(self, var: Var) -> Option<usize> {
        match self {
            Self::Blank => None,
            Self::Begun(indexes) => indexes[var],
            Self::Solved(solution) => Some(solution.index(var)),
        }
    }

    pub fn has_crosses(self) -> bool {
        matches!(self, Self::Begun(_))
    }
}
