//! The cells, edges and corners of a board.

use std::fmt;

use smallvec::SmallVec;

use super::{Layout, Var};

/// A cell, an edge or a corner of a board.
///
/// It is a point of a lattice with two steps to a cell: the first corner is at 0, 0, and the first cell at 1, 1.
/// Its `Display` names a cell, the two cells that an edge parts, or the cell that has a corner at its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub(crate) down: u16,
    pub(crate) across: u16,
}

impl Site {
    /// The one place beyond the rim.
    pub(crate) const OUTSIDE: Self = Self { down: u16::MAX - 1, across: u16::MAX - 1 };

    /// The one at this row and column of the lattice.
    pub fn at(down: usize, across: usize) -> Self {
        let [down, across] = [down, across].map(|steps| u16::try_from(steps).unwrap_or(u16::MAX));
        Self { down, across }
    }

    pub(crate) fn of_cell((row, column): (usize, usize)) -> Self {
        Self::at(2 * row + 1, 2 * column + 1)
    }

    pub(crate) fn between(a: Self, b: Self) -> Self {
        Self { down: a.down.midpoint(b.down), across: a.across.midpoint(b.across) }
    }

    /// Its row and column on the lattice.
    pub fn on_lattice(self) -> (usize, usize) {
        (self.down.into(), self.across.into())
    }

    /// Its row and column from 0, if it is a cell.
    pub fn cell(self) -> Option<(usize, usize)> {
        let (down, across) = self.on_lattice();
        (down % 2 == 1 && across % 2 == 1).then_some((down / 2, across / 2))
    }

    /// How many king's moves on the lattice lead to another.
    pub(crate) fn moves_to(self, other: Self) -> usize {
        self.down.abs_diff(other.down).max(self.across.abs_diff(other.across)).into()
    }

    pub(crate) fn is_edge(self) -> bool {
        self.down % 2 != self.across % 2
    }

    /// `None` before the first row or column of the lattice.
    pub(crate) fn moved(self, down: i16, across: i16) -> Option<Self> {
        Some(Self { down: self.down.checked_add_signed(down)?, across: self.across.checked_add_signed(across)? })
    }

    /// Those so many steps above, left of, right of and below it.
    pub(crate) fn beside(self, steps: i16) -> impl Iterator<Item = Self> {
        let ways = [(-steps, 0), (0, -steps), (0, steps), (steps, 0)];
        ways.into_iter().filter_map(move |(down, across)| self.moved(down, across))
    }

    /// The four that are one step away on a diagonal, in reading order.
    pub(crate) fn diagonals(self) -> impl Iterator<Item = Self> {
        [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().filter_map(move |(down, across)| self.moved(down, across))
    }

    /// The two corners at the ends of an edge.
    pub(crate) fn corner_ends(self) -> [Self; 2] {
        let (down, across) = (self.down % 2, self.across % 2);
        let first = Self { down: self.down - down, across: self.across - across };
        [first, Self { down: self.down + down, across: self.across + across }]
    }
}

impl Layout {
    pub fn site_of(&self, place: Var) -> Site {
        Site::of_cell(self.position(place))
    }

    pub fn cell_on(&self, site: Site) -> Option<Var> {
        site.cell().and_then(|(row, column)| self.cell_at(row, column))
    }

    /// The cells that a site is in or on the rim of, in reading order.
    pub fn cells_round(&self, site: Site) -> SmallVec<[Var; 4]> {
        let ((down, across), mut cells) = (site.on_lattice(), SmallVec::new());
        for row in down.saturating_sub(1) / 2..=down / 2 {
            for column in across.saturating_sub(1) / 2..=across / 2 {
                if let Some(cell) = self.cell_at(row, column) {
                    cells.push(cell);
                }
            }
        }
        cells
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_edge() {
            write!(formatter, "r{}c{}-", self.down.div_ceil(2), self.across.div_ceil(2))?;
        }
        write!(formatter, "r{}c{}", self.down / 2 + 1, self.across / 2 + 1)
    }
}

/// The rows and columns in order round the least rectangle that holds some cells, if it is two deep.
pub fn rim_of<T>(cells: impl Iterator<Item = (T, T)> + Clone) -> Option<Vec<(T, T)>>
where
    T: Copy + Ord,
    std::ops::RangeInclusive<T>: DoubleEndedIterator<Item = T>,
{
    let (rows, columns) = (cells.clone().map(|(row, _)| row), cells.map(|(_, column)| column));
    let (top, bottom, left, right) = (rows.clone().min()?, rows.max()?, columns.clone().min()?, columns.max()?);
    (top < bottom && left < right).then_some(())?;
    let rim = (left..=right).map(|column| (top, column)).skip(1).chain((top..=bottom).map(|row| (row, right)).skip(1));
    let rim = rim.chain((left..=right).rev().map(|column| (bottom, column)).skip(1));
    Some(rim.chain((top..=bottom).rev().map(|row| (row, left)).skip(1)).collect())
}
