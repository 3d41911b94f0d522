//! Sets each area against its cages, and keeps those that leave few open cells over.

use smallvec::SmallVec;

use super::areas;
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::logic::Sheet;
use crate::model::ir::{Ir, Operation};
use crate::model::{Var, Vars, set};
use crate::solve::leftovers::{CageList, Caging, HouseSet, Leftover, Taking};

/// Totals below this can be added up without overflow.
const MAX_TOTAL: u64 = 1 << 48;
/// A part of a cage is as easy to hold in mind as a cage, so it may have more cells than other innies.
const MAX_PART: usize = 6;

/// What is known of every house and of some cages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Total,
    Product,
    /// Whether the total is odd. That of a difference cage is, just when its target is.
    Parity,
}

impl Measure {
    fn of(self, clue: &Clue, puzzle: &CheckedPuzzle) -> Option<(Vars, i64)> {
        let total = || clue.total(puzzle).map(|(cells, total)| (cells.into(), total));
        let by = |wanted: Operation| match clue.rule.operator().map(|it| it.ir(clue, puzzle)).as_deref() {
            Some([Ir::Cage { operation, vars: cells, target }]) if *operation == wanted => {
                Some((cells.clone(), target.small()?))
            }
            _ => None,
        };
        match self {
            Self::Total => total(),
            Self::Product => by(Operation::Product),
            Self::Parity => by(Operation::Difference).or_else(total),
        }
    }

    fn most_houses(self) -> usize {
        if self == Self::Total { usize::MAX } else { 2 }
    }
}

#[derive(Clone)]
pub struct KnownCage {
    pub clue: usize,
    pub cells: Vars,
    pub amount: i64,
}

/// An area's open cells that some cages leave (innies), and those by which the cages stick out of it (outies).
#[derive(Clone)]
pub struct HouseEquation {
    pub area: HouseSet,
    pub cages: CageList,
    /// The innies, and then the outies.
    pub cells: Vars,
    pub innie_count: usize,
    /// The only cage that crosses the area's edge, if it has several open cells on each side.
    pub split: Option<usize>,
    /// How many candidates its cells had when it last gave nothing.
    pub spent_at: usize,
}

impl HouseEquation {
    pub fn sides(&self) -> (&[Var], &[Var]) {
        self.cells.split_at(self.innie_count)
    }

    pub fn is_mixed(&self) -> bool {
        (1..self.cells.len()).contains(&self.innie_count)
    }

    pub fn mark_count(&self, sheet: &Sheet) -> usize {
        self.cells.iter().map(|&cell| set::count(sheet.marks(cell))).sum()
    }

    fn effort(&self) -> usize {
        3 * self.area.count() + self.cages.len()
    }
}

pub struct Ledger {
    /// They share no cell.
    pub cages: Vec<KnownCage>,
    caging: Caging,
    /// The same, with only the cells that were open at the last survey.
    open: Caging,
    areas: Vec<HouseSet>,
    /// Those with fewer cells come first, and then those with fewer houses and cages.
    pub equations: Vec<HouseEquation>,
    /// How many cells were open at the last survey.
    surveyed_at: usize,
    /// How many cells the last survey let an equation have.
    most_cells: usize,
}

impl Ledger {
    pub fn new(sheet: &Sheet, measure: Measure) -> Self {
        let puzzle = sheet.puzzle;
        let known = puzzle.clues.iter().enumerate().filter_map(|(index, clue)| {
            let (cells, amount) = measure.of(clue, puzzle)?;
            let is_usable = amount.unsigned_abs() < MAX_TOTAL && cells.iter().all(|&it| puzzle.is_on_grid(it));
            is_usable.then_some(KnownCage { clue: index, cells, amount })
        });
        // Where clues overlap, the cages that are drawn count, and then the smaller sums.
        let mut cages: Vec<KnownCage> = known.collect();
        cages.sort_by_key(|cage| if puzzle.clues[cage.clue].rule.is_cage() { 0 } else { cage.cells.len() });
        let mut is_caged = vec![false; sheet.board.vars];
        cages.retain(|KnownCage { cells, .. }| {
            let is_free = cells.iter().enumerate().all(|(at, it)| !is_caged[*it] && !cells[..at].contains(it));
            if is_free {
                cells.iter().for_each(|&cell| is_caged[cell] = true);
            }
            is_free
        });
        let areas = if cages.is_empty() { Vec::new() } else { areas::all(sheet, measure.most_houses()) };
        let caging = Caging::new(sheet.board.houses(), cages.iter().map(|cage| &cage.cells[..]));
        Self { cages, open: caging.clone(), caging, areas, equations: Vec::new(), surveyed_at: 0, most_cells: 0 }
    }

    /// Brings the equations up to date with the written values.
    pub fn survey(&mut self, sheet: &Sheet, most_cells: usize) {
        if self.areas.is_empty() || (self.surveyed_at == sheet.open_count() && self.most_cells >= most_cells) {
            return;
        }
        (self.surveyed_at, self.most_cells) = (sheet.open_count(), most_cells);
        self.open.retain(|cell| !sheet.is_placed(cell));
        let uncaged = self.open.uncaged_counts();
        let (mut equations, by_house, size) = (Vec::new(), self.open.cages_by_house(), sheet.board.size);
        let is_all_caged = uncaged.iter().all(|&count| count == 0);
        let cages_in = |area: HouseSet| area.houses().fold(0, |all, house| all | by_house[house]);
        // Each cage that also lies in another row, column or region leaves a cell over.
        let crossing = |area: HouseSet| {
            let rest = area
                .rest_among(area.lowest() / size * size, size)
                .filter(|_| area.lowest() < 2 * size || area.count() > 1);
            rest.map(|rest| set::members(cages_in(area) & cages_in(rest)).take(most_cells + 1).count())
        };
        let counts_all = self.cages.len() <= set::MAX_VALUES;
        for &area in &self.areas {
            let uncaged: usize = if is_all_caged { 0 } else { area.houses().map(|house| uncaged[house]).sum() };
            let may_leave_few =
                |crossing: usize| (usize::from(counts_all)..=most_cells).contains(&(uncaged + crossing));
            if uncaged <= most_cells && crossing(area).is_none_or(may_leave_few) {
                self.add_equations(area, uncaged, &mut equations);
            }
        }
        // Several areas may leave the same cells, and the simplest will do.
        equations.sort_by(|a: &HouseEquation, b| a.cells.cmp(&b.cells).then(a.effort().cmp(&b.effort())));
        equations
            .dedup_by(|a, b| a.cells == b.cells && (a.innie_count == b.innie_count || !a.is_mixed() && !b.is_mixed()));
        equations.sort_by_key(|equation| (equation.cells.len(), equation.effort()));
        self.equations = equations;
    }

    /// Those with innies alone, with outies alone, and with the fewest of both.
    fn add_equations(&self, area: HouseSet, uncaged: usize, all: &mut Vec<HouseEquation>) {
        let shares = self.open.shares(area);
        let crossing = || shares.iter().filter(|share| share.outside > 0);
        let (innies, outies, fewest) = crossing().fold((uncaged, 0, uncaged), |(innies, outies, fewest), it| {
            (innies + it.inside, outies + it.outside, fewest + it.inside.min(it.outside))
        });
        if fewest > self.most_cells || fewest == 0 {
            return;
        }
        let is_split = uncaged == 0 && crossing().count() == 1 && fewest > 1;
        let split = crossing().next().filter(|_| is_split).map(|share| self.cages[share.cage].clue);
        let most = if is_split { MAX_PART } else { self.most_cells };
        let mut add = |taking: Taking| {
            let Leftover { mut innies, mut outies, cages } = self.open.leftover(area, self.open.take(&shares, taking));
            innies.sort_unstable();
            outies.sort_unstable();
            let innie_count = innies.len();
            let cells = innies.into_iter().chain(outies).collect();
            if !cages.is_empty() {
                all.push(HouseEquation { area, cages, cells, innie_count, split, spent_at: 0 });
            }
        };
        if (1..=most).contains(&innies) {
            add(Taking::Wholly);
        }
        if uncaged == 0 && (1..=most).contains(&outies) {
            add(Taking::AtAll);
        }
        if fewest < innies && (uncaged > 0 || fewest < outies) {
            add(Taking::Mostly);
        }
    }

    pub fn cages_of<'a>(&'a self, equation: &'a HouseEquation) -> impl Iterator<Item = &'a KnownCage> {
        equation.cages.iter().map(|&cage| &self.cages[cage])
    }

    /// The innies that are written in, and the outies that are.
    pub fn written(&self, sheet: &Sheet, equation: &HouseEquation) -> [SmallVec<[(Var, i64); 16]>; 2] {
        let value = |cell: Var| (cell, sheet.puzzle.values[set::lowest(sheet.store.get(cell))]);
        let Leftover { innies, outies, .. } = self.caging.leftover(equation.area, equation.cages.clone());
        [innies, outies].map(|cells| cells.into_iter().filter(|&cell| sheet.is_placed(cell)).map(value).collect())
    }
}
