//! The square grid and how it is divided.

use crate::model::Var;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Division {
    /// Rows and columns alone.
    None,
    Boxes {
        height: usize,
        width: usize,
    },
    /// Each cell's region, numbered in the order that the regions first appear.
    Regions(Vec<u8>),
}

impl Division {
    /// The squarest boxes, wide rather than tall.
    pub fn default_boxes(size: usize) -> Self {
        let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
        Self::Boxes { height, width: size / height }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: usize,
    pub division: Division,
}

pub const SIDE_STEPS: [(isize, isize); 2] = [(0, 1), (1, 0)];

impl Layout {
    pub fn cells(&self) -> std::ops::Range<Var> {
        0..self.size * self.size
    }

    /// Row and column, from 0.
    pub fn position(&self, cell: Var) -> (usize, usize) {
        (cell / self.size, cell % self.size)
    }

    pub fn name(&self, cell: Var) -> String {
        format!("r{}c{}", cell / self.size + 1, cell % self.size + 1)
    }

    pub fn region(&self, cell: Var) -> Option<usize> {
        let (row, column) = self.position(cell);
        match &self.division {
            Division::None => None,
            Division::Boxes { height, width } => Some(row / height * (self.size / width) + column / width),
            Division::Regions(regions) => Some(regions[cell].into()),
        }
    }

    /// The cells grouped by a key below the size.
    pub fn grouped_by(&self, key: impl Fn(Var) -> Option<usize>) -> Vec<Vec<Var>> {
        let mut groups = vec![Vec::new(); self.size];
        self.cells().filter_map(|cell| Some((key(cell)?, cell))).for_each(|(key, cell)| groups[key].push(cell));
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// The rows, the columns, and then any boxes or regions.
    pub fn houses(&self) -> Vec<Vec<Var>> {
        let mut houses = self.grouped_by(|cell| Some(cell / self.size));
        houses.extend(self.grouped_by(|cell| Some(cell % self.size)));
        houses.extend(self.grouped_by(|cell| self.region(cell)));
        houses
    }

    pub fn house_kind(&self, index: usize) -> &'static str {
        match (index / self.size, &self.division) {
            (0, _) => "row",
            (1, _) => "column",
            (_, Division::Regions(_)) => "region",
            _ => "box",
        }
    }

    pub fn step(&self, cell: Var, (down, right): (isize, isize)) -> Option<Var> {
        let (row, column) = self.position(cell);
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (row < self.size && column < self.size).then_some(row * self.size + column)
    }

    pub fn neighbours(&self, cell: Var) -> impl Iterator<Item = Var> {
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Every two cells that are one of `steps` apart.
    pub fn pairs(&self, steps: &[(isize, isize)]) -> Vec<[Var; 2]> {
        let from = |cell: Var| steps.iter().filter_map(move |&step| Some([cell, self.step(cell, step)?]));
        self.cells().flat_map(from).collect()
    }

    /// How many rows and how many columns apart two cells are.
    pub fn distance(&self, a: Var, b: Var) -> (usize, usize) {
        let (a, b) = (self.position(a), self.position(b));
        (a.0.abs_diff(b.0), a.1.abs_diff(b.1))
    }

    /// A cell of `cells` that no path of side-by-side ones joins to the first.
    pub fn detached(&self, cells: &[Var]) -> Option<Var> {
        let mut cells = crate::model::Vars::from(cells);
        let (mut visited, mut joined) = (0, cells.len().min(1));
        while visited < joined {
            let cell = cells[visited];
            let unjoined = joined..cells.len();
            for index in unjoined {
                let (gap, later) = (cell.abs_diff(cells[index]), cell.max(cells[index]));
                if gap == self.size || (gap == 1 && !later.is_multiple_of(self.size)) {
                    cells.swap(index, joined);
                    joined += 1;
                }
            }
            visited += 1;
        }
        cells.get(joined).copied()
    }
}
