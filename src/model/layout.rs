//! The grid: its rows, columns and holes, and how it is divided.

use super::narrow::to_u32;
use crate::model::Var;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Division {
    /// Rows and columns alone.
    None,
    Boxes {
        height: usize,
        width: usize,
    },
    /// Each cell's region, numbered in the order that the regions first appear.
    Regions(Vec<Option<u16>>),
}

impl Division {
    /// Regions that leave no cell out.
    pub fn of_regions(regions: Vec<u8>) -> Self {
        Self::Regions(regions.into_iter().map(|region| Some(region.into())).collect())
    }

    /// The squarest boxes, wide rather than tall.
    pub fn default_boxes(size: usize) -> Self {
        let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
        Self::Boxes { height, width: size / height }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub rows: usize,
    pub columns: usize,
    /// Whether each place is a hole. It is empty if none is.
    pub holes: Vec<bool>,
    pub division: Division,
    /// Each row, column and region holds every value once. Then the grid is square and has no holes.
    pub has_houses: bool,
}

pub const SIDE_STEPS: [(isize, isize); 2] = [(0, 1), (1, 0)];

impl Layout {
    pub fn square(size: usize, division: Division) -> Self {
        Self { rows: size, columns: size, holes: Vec::new(), division, has_houses: true }
    }

    /// Cells and holes, in reading order.
    pub fn places(&self) -> std::ops::Range<Var> {
        0..self.rows * self.columns
    }

    pub fn is_cell(&self, place: Var) -> bool {
        self.holes.get(place) != Some(&true)
    }

    pub fn cells(&self) -> impl Iterator<Item = Var> + Clone {
        self.places().filter(|&place| self.is_cell(place))
    }

    pub fn cell_count(&self) -> usize {
        self.places().len() - self.holes.iter().filter(|&&is_hole| is_hole).count()
    }

    /// Row and column, from 0.
    #[inline]
    pub fn position(&self, place: Var) -> (usize, usize) {
        // A narrow division is several times as quick.
        let (place, columns) = (to_u32(place), to_u32(self.columns));
        ((place / columns) as usize, (place % columns) as usize)
    }

    /// `None` at a hole or outside the grid.
    pub fn cell_at(&self, row: usize, column: usize) -> Option<Var> {
        (row < self.rows && column < self.columns).then(|| row * self.columns + column).filter(|&it| self.is_cell(it))
    }

    pub fn name(&self, place: Var) -> String {
        let mut name = String::with_capacity(8);
        self.push_name(place, &mut name);
        name
    }

    pub fn push_name(&self, place: Var, text: &mut String) {
        let (mut digits, (row, column)) = (itoa::Buffer::new(), self.position(place));
        for (letter, index) in [('r', row), ('c', column)] {
            text.push(letter);
            text.push_str(digits.format(index + 1));
        }
    }

    pub fn region(&self, cell: Var) -> Option<usize> {
        let (row, column) = self.position(cell);
        match &self.division {
            Division::None => None,
            Division::Boxes { height, width } => Some(row / height * self.columns.div_ceil(*width) + column / width),
            Division::Regions(regions) => regions[cell].map(usize::from),
        }
    }

    /// The cells grouped by a small key, in the order of the keys.
    pub fn grouped_by(&self, key: impl Fn(Var) -> Option<usize>) -> Vec<Vec<Var>> {
        let mut groups = vec![Vec::new(); self.rows];
        for (key, cell) in self.cells().filter_map(|cell| Some((key(cell)?, cell))) {
            groups.resize(groups.len().max(key + 1), Vec::new());
            groups[key].push(cell);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// The rows, the columns, and then any boxes or regions; or none, on a bare board.
    pub fn houses(&self) -> Vec<Vec<Var>> {
        if !self.has_houses {
            return Vec::new();
        }
        let mut houses = self.grouped_by(|cell| Some(cell / self.columns));
        houses.extend(self.grouped_by(|cell| Some(cell % self.columns)));
        houses.extend(self.grouped_by(|cell| self.region(cell)));
        houses
    }

    pub fn house_kind(&self, index: usize) -> &'static str {
        match (index / self.rows, &self.division) {
            (0, _) => "row",
            (1, _) => "column",
            (_, Division::Regions(_)) => "region",
            _ => "box",
        }
    }

    /// `None` at a hole or past an edge.
    pub fn step(&self, place: Var, (down, right): (isize, isize)) -> Option<Var> {
        let (row, column) = self.position(place);
        self.cell_at(row.checked_add_signed(down)?, column.checked_add_signed(right)?)
    }

    pub fn neighbours(&self, cell: Var) -> impl Iterator<Item = Var> {
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Every two cells that are one of `steps` apart.
    pub fn pairs(&self, steps: &[(isize, isize)]) -> Vec<[Var; 2]> {
        let from = |cell: Var| steps.iter().filter_map(move |&step| Some([cell, self.step(cell, step)?]));
        self.cells().flat_map(from).collect()
    }

    /// Each cell's piece, numbered from 1 as they first appear. `are_joined` is asked of neighbours. A hole has 0.
    pub fn pieces(&self, are_joined: impl Fn(Var, Var) -> bool) -> Vec<usize> {
        let (mut pieces, mut count) = (vec![0; self.places().len()], 0);
        for start in self.cells() {
            if pieces[start] != 0 {
                continue;
            }
            count += 1;
            pieces[start] = count;
            let mut frontier = vec![start];
            while let Some(cell) = frontier.pop() {
                for other in self.neighbours(cell) {
                    if pieces[other] == 0 && are_joined(cell, other) {
                        pieces[other] = count;
                        frontier.push(other);
                    }
                }
            }
        }
        pieces
    }

    /// How many rows and how many columns apart two cells are.
    pub fn distance(&self, a: Var, b: Var) -> (usize, usize) {
        let (a, b) = (self.position(a), self.position(b));
        (a.0.abs_diff(b.0), a.1.abs_diff(b.1))
    }

    /// The cells from one to another, if they share a row, a column or a diagonal with no hole between.
    pub fn straight_run(&self, first: Var, last: Var) -> Option<Vec<Var>> {
        let (from, to) = (self.position(first), self.position(last));
        let (down, right) = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
        let is_straight = down == 0 || right == 0 || down.abs() == right.abs();
        let cell = |steps: isize| self.step(first, (steps * down.signum(), steps * right.signum()));
        is_straight.then(|| (0..=down.abs().max(right.abs())).map(cell).collect())?
    }

    /// A cell of `cells` that no path of side-by-side ones joins to the first.
    #[inline]
    pub fn detached(&self, cells: &[Var]) -> Option<Var> {
        let touch = |a: Var, b: Var| {
            let gap = a.abs_diff(b);
            gap == self.columns || (gap == 1 && !a.max(b).is_multiple_of(self.columns))
        };
        // Most lists go from each cell to one that touches it.
        if cells.windows(2).all(|pair| touch(pair[0], pair[1])) {
            return None;
        }
        let mut cells = crate::model::Vars::from(cells);
        let (mut visited, mut joined) = (0, cells.len().min(1));
        while visited < joined {
            let cell = cells[visited];
            let unjoined = joined..cells.len();
            for index in unjoined {
                if touch(cell, cells[index]) {
                    cells.swap(index, joined);
                    joined += 1;
                }
            }
            visited += 1;
        }
        cells.get(joined).copied()
    }
}
