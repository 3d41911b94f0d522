//! A filled grid.

use std::fmt;

use super::Values;
use crate::model::{Set, Var, set};

/// A value for every cell.
///
/// Its `Display` is stable: a line for each row, with one space between the numbers.
#[derive(Clone, PartialEq, Eq)]
pub struct Solution {
    values: Values,
    /// Each cell's index into `values`.
    pub(crate) indices: Vec<u8>,
}

impl Solution {
    pub(crate) fn new(values: &Values, indices: Vec<u8>) -> Self {
        Self { values: values.clone(), indices }
    }

    pub(crate) fn from_domains(values: &Values, domains: &[Set]) -> Self {
        Self::new(values, domains.iter().map(|&domain| set::lowest(domain) as u8).collect())
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> usize {
        self.values.len()
    }

    /// The value at a row and column counted from 0, or `None` outside the grid.
    pub fn get(&self, row: usize, column: usize) -> Option<i64> {
        (row < self.size() && column < self.size()).then(|| self.value(row * self.size() + column))
    }

    /// The values, a row at a time.
    pub fn rows(&self) -> Vec<Vec<i64>> {
        self.grid().chunks(self.size()).map(<[i64]>::to_vec).collect()
    }

    pub(crate) fn index(&self, cell: Var) -> usize {
        self.indices[cell].into()
    }

    pub(crate) fn value(&self, cell: Var) -> i64 {
        self.values[self.index(cell)]
    }

    pub(crate) fn grid(&self) -> Vec<i64> {
        (0..self.indices.len()).map(|cell| self.value(cell)).collect()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.indices.len()).try_for_each(|cell| {
            let separator = match cell {
                0 => "",
                _ if cell.is_multiple_of(self.size()) => "\n",
                _ => " ",
            };
            write!(formatter, "{separator}{}", self.value(cell))
        })
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Solution({:?})", self.rows())
    }
}
