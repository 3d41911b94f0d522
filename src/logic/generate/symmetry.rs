//! The turns and reflections that a new puzzle may be alike under.

use smallvec::SmallVec;

use crate::model::{Layout, Site, Var, Vars};

/// What the pattern of givens or clues looks the same under.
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

impl Symmetry {
    pub(crate) fn needs_a_square(self) -> bool {
        matches!(self, Self::Quarter | Self::Diagonal)
    }
}

/// A symmetry about the middle of a board's cells, which holes along its rim may put off the middle of its grid.
#[derive(Clone, Copy)]
pub struct Axes {
    symmetry: Symmetry,
    top_left: Site,
    bottom_right: Site,
}

impl Axes {
    /// The grid must be square if the symmetry needs that.
    pub fn of(layout: &Layout, symmetry: Symmetry) -> Self {
        let span = |along: fn((usize, usize)) -> usize| {
            let indices = layout.cells().map(|cell| along(layout.position(cell)));
            (indices.clone().min().unwrap_or(0), indices.max().map_or(0, |last| last + 1))
        };
        let (mut rows, mut columns) = (span(|(row, _)| row), span(|(_, column)| column));
        if symmetry.needs_a_square() && rows.1 - rows.0 != columns.1 - columns.0 {
            (rows, columns) = ((0, layout.rows), (0, layout.columns));
        }
        Self {
            symmetry,
            top_left: Site::at(2 * rows.0, 2 * columns.0),
            bottom_right: Site::at(2 * rows.1, 2 * columns.1),
        }
    }

    fn image(self, site: Site) -> Site {
        let [(top, left), (bottom, right), (down, across)] =
            [self.top_left, self.bottom_right, site].map(Site::on_lattice);
        match self.symmetry {
            Symmetry::None => site,
            Symmetry::Rotate => Site::at(top + bottom - down, left + right - across),
            Symmetry::Quarter => Site::at(top + across - left, top + right - down),
            Symmetry::Mirror => Site::at(down, left + right - across),
            Symmetry::Diagonal => Site::at(top + across - left, left + down - top),
        }
    }

    /// A site in or on the rim of a cell, and then its images.
    pub fn orbit(self, site: Site) -> SmallVec<[Site; 4]> {
        std::iter::successors(Some(site), |&it| Some(self.image(it)).filter(|&next| next != site)).collect()
    }

    /// A cell, and then those of its images that are no holes.
    pub fn orbit_of_cell(self, cell: Var, layout: &Layout) -> Vars {
        self.orbit(layout.site_of(cell)).into_iter().filter_map(|site| layout.cell_on(site)).collect()
    }

    pub fn orbits_of_cells(self, layout: &Layout) -> impl Iterator<Item = Vars> {
        let orbits = layout.cells().map(move |cell| self.orbit_of_cell(cell, layout));
        orbits.filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0]))
    }
}
