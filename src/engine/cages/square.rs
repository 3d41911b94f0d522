//! The candidates of a Latin square, and its singles. Whole rows are worked on at once, with no branch for a cell.

use std::array::from_fn;

use crate::model::narrow::{low_u16, to_u8};
use crate::model::set;

/// Of a cell, from 0.
pub type RowAndColumn = [u8; 2];

/// A row or a column.
#[derive(Clone, Copy, Default)]
pub struct LatinLine {
    /// 0 for a row and 1 for a column, as in a `RowAndColumn`.
    pub axis: u8,
    pub index: u8,
}

/// Room for `SIDE` rows, each padded to `WIDTH` so that it fills whole vectors. A place off the grid has no candidate.
#[derive(Clone, PartialEq, Eq)]
pub struct CandidateSquare<const SIDE: usize, const WIDTH: usize> {
    rows: [[u16; WIDTH]; SIDE],
}

/// What each of some lines holds.
struct Singles<const WIDTH: usize> {
    placed: [u16; WIDTH],
    /// The values with just one place left, which is not yet fixed.
    hidden: [u16; WIDTH],
    /// The values that are placed twice, or have no place.
    broken: [u16; WIDTH],
}

#[inline(always)]
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

#[inline(always)]
fn is_single(candidates: u16) -> bool {
    candidates & candidates.wrapping_sub(1) == 0
}

impl<const SIDE: usize, const WIDTH: usize> CandidateSquare<SIDE, WIDTH> {
    /// The values of each line: all for those of the grid, and none for the padding.
    pub fn full_row(size: usize) -> [u16; WIDTH] {
        from_fn(|column| low_u16(set::first(size)) & all_if(column < size))
    }

    pub fn new(size: usize) -> Self {
        let full = Self::full_row(size);
        Self { rows: from_fn(|row| if row < size { full } else { [0; WIDTH] }) }
    }

    #[inline(always)]
    pub fn get(&self, [row, column]: RowAndColumn) -> u16 {
        self.rows[usize::from(row)][usize::from(column) % WIDTH]
    }

    #[inline(always)]
    pub fn set(&mut self, [row, column]: RowAndColumn, candidates: u16) {
        self.rows[usize::from(row)][usize::from(column) % WIDTH] = candidates;
    }

    #[inline(always)]
    pub fn remove_from_line(&mut self, line: LatinLine, values: u16) {
        let index = usize::from(line.index);
        if line.axis == 0 {
            self.rows[index].iter_mut().for_each(|cell| *cell &= !values);
        } else {
            self.rows.iter_mut().for_each(|row| row[index % WIDTH] &= !values);
        }
    }

    /// Whether no cell has a choice left.
    pub fn is_filled(&self) -> bool {
        self.rows.as_flattened().iter().fold(0, |spare, &cell| spare | cell & cell.wrapping_sub(1)) == 0
    }

    /// Each cell's lowest candidate, in reading order.
    pub fn indices(&self, size: usize) -> Vec<u8> {
        let mut indices = Vec::with_capacity(size * size);
        for row in &self.rows[..size] {
            indices.extend(row[..size].iter().map(|&cell| to_u8(set::lowest(cell.into()))));
        }
        indices
    }

    /// Takes each fixed value from its row and column, and places each hidden single. True if anything changed.
    #[inline(never)]
    pub fn sweep(&mut self, full_row: &[u16; WIDTH]) -> Result<bool, LatinLine> {
        let mut columns = [[0; WIDTH]; SIDE];
        for (column, cells) in columns.iter_mut().enumerate() {
            for (cell, row) in cells.iter_mut().zip(&self.rows) {
                *cell = row[column];
            }
        }
        let (of_rows, of_columns) = (Self::singles(&columns, full_row), Self::singles(&self.rows, full_row));
        if (0..WIDTH).fold(0, |broken, index| broken | of_rows.broken[index] | of_columns.broken[index]) != 0 {
            let first_broken = |singles: &Singles<WIDTH>| (0..).zip(singles.broken).find(|&(_, values)| values != 0);
            let lines = [first_broken(&of_rows), first_broken(&of_columns)];
            return Err((0..)
                .zip(lines)
                .find_map(|(axis, found)| Some(LatinLine { axis, index: found?.0 }))
                .unwrap_or_default());
        }
        let mut lost = [0; WIDTH];
        for (row, cells) in self.rows.iter_mut().enumerate() {
            let before = *cells;
            *cells = from_fn(|column| {
                let taken = (of_rows.placed[row] | of_columns.placed[column]) & all_if(!is_single(before[column]));
                let hidden = before[column] & (of_rows.hidden[row] | of_columns.hidden[column]);
                before[column] & !taken & (hidden | all_if(hidden == 0))
            });
            lost = from_fn(|column| lost[column] | before[column] ^ cells[column]);
        }
        Ok(lost != [0; WIDTH])
    }

    /// Those of the lines that run across `rows`.
    #[inline(always)]
    fn singles(rows: &[[u16; WIDTH]; SIDE], full_row: &[u16; WIDTH]) -> Singles<WIDTH> {
        let [mut once, mut twice, mut placed, mut repeated] = [[0; WIDTH]; 4];
        for row in rows {
            for index in 0..WIDTH {
                let fixed = row[index] & all_if(is_single(row[index]));
                repeated[index] |= placed[index] & fixed;
                placed[index] |= fixed;
                twice[index] |= once[index] & row[index];
                once[index] |= row[index];
            }
        }
        Singles {
            placed,
            hidden: from_fn(|index| once[index] & !twice[index] & !placed[index]),
            broken: from_fn(|index| repeated[index] | full_row[index] & !once[index]),
        }
    }
}
