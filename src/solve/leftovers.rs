//! Innies and outies.
//!
//! Any set of whole houses has a known total. Take away some cages that lie in it, and the cells left over
//! (innies), less those by which the cages stick out (outies), have a known total too.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::model::{Layout, Set, Var, Vars, set};
use crate::text::bounds::MAX_SIZE;

/// Cages may overlap without end, so past twice the largest grid the rest are left out.
const MAX_CAGED_CELLS: usize = 2 * MAX_SIZE * MAX_SIZE;

/// Some houses that share no cell, numbered as in `Layout::houses`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseSet {
    first: usize,
    /// Counted from `first`.
    members: Set,
}

impl HouseSet {
    pub fn only(house: usize) -> Self {
        Self { first: house, members: 1 }
    }

    pub fn houses(self) -> impl Iterator<Item = usize> + Clone {
        set::members(self.members).map(move |member| self.first + member)
    }

    /// The other houses among so many from one, if all of these are among them.
    pub fn rest_among(self, first: usize, count: usize) -> Option<Self> {
        let shift = self.first.checked_sub(first).filter(|shift| shift + set::highest(self.members) < count)?;
        Some(Self { first, members: set::first(count) & !(self.members << shift) })
    }

    pub fn lowest(self) -> usize {
        self.first + set::lowest(self.members)
    }

    pub fn count(self) -> usize {
        set::count(self.members)
    }
}

/// Each run of `length` rows, and then of as many columns.
pub fn runs(size: usize, length: usize) -> impl Iterator<Item = HouseSet> {
    let starts = [0, size].into_iter().flat_map(move |first| first..=first + size - length);
    starts.map(move |first| HouseSet { first, members: set::first(length) })
}

/// Every connected set of two to `most` boxes or regions, the smaller first.
pub fn joined_regions(layout: &Layout, most: usize) -> Vec<HouseSet> {
    let mut beside: Vec<Set> = vec![0; layout.rows];
    for (cell, region) in layout.cells().filter_map(|cell| Some((cell, layout.region(cell)?))) {
        for other in layout.neighbours(cell).filter_map(|neighbour| layout.region(neighbour)) {
            beside[region] |= set::only(other);
        }
    }
    let mut latest: Vec<Set> = (0..layout.rows).map(set::only).collect();
    let mut all = Vec::new();
    for _ in 1..most {
        let grown = latest.iter().flat_map(|&group| {
            let border = set::members(group).fold(0, |border, region| border | beside[region]) & !group;
            set::members(border).map(move |region| group | set::only(region))
        });
        latest = grown.collect();
        latest.sort_unstable();
        latest.dedup();
        all.extend(latest.iter().map(|&members| HouseSet { first: 2 * layout.rows, members }));
    }
    all
}

/// The whole grid; runs of rows and of columns; and boxes or regions, alone and in joined pairs.
pub fn areas(layout: &Layout) -> Vec<HouseSet> {
    let size = layout.rows;
    let mut areas = vec![HouseSet { first: 0, members: set::first(size) }];
    areas.extend((1..size).flat_map(|length| runs(size, length)));
    if layout.region(0).is_some() {
        let mut pairs = joined_regions(layout, 2);
        pairs.sort_by_key(|pair| Reverse(pair.members.reverse_bits()));
        areas.extend((2 * size..3 * size).map(HouseSet::only));
        areas.extend(pairs);
    }
    areas
}

/// How many of a cage's cells lie in some houses, and how many do not.
#[derive(Clone, Copy)]
pub struct Share {
    pub cage: usize,
    pub inside: usize,
    pub outside: usize,
}

/// Which cages are taken away from some houses: those that lie in them wholly, mostly or at all.
#[derive(Clone, Copy)]
pub enum Taking {
    Wholly,
    Mostly,
    AtAll,
}

impl Taking {
    fn takes(self, share: &Share) -> bool {
        match self {
            Self::Wholly => share.outside == 0,
            Self::Mostly => share.outside < share.inside,
            Self::AtAll => true,
        }
    }
}

/// The cells of `innies` less those of `outies` total as much as the houses less `cages`.
#[derive(Debug, PartialEq, Eq)]
pub struct Leftover {
    pub innies: Vars,
    pub outies: Vars,
    pub cages: CageList,
}

pub type CageList = SmallVec<[usize; 12]>;

#[derive(Clone, Copy)]
struct CagedCell {
    cell: Var,
    cage: usize,
}

/// A grid's houses, and the cages that lie over them.
#[derive(Clone)]
pub struct Caging {
    houses: Vec<Vec<Var>>,
    cages: Vec<Vec<Var>>,
    /// For each house, each of its cells with each cage that it is in.
    caged_in: Vec<Vec<CagedCell>>,
    is_caged: Vec<bool>,
}

impl Caging {
    pub fn of_grid<'a>(layout: &Layout, cages: impl IntoIterator<Item = &'a [Var]>) -> Self {
        Self::new(layout.houses().iter().map(Vec::as_slice), cages)
    }

    pub fn new<'a, 'b>(
        houses: impl IntoIterator<Item = &'a [Var]>,
        cages: impl IntoIterator<Item = &'b [Var]>,
    ) -> Self {
        let mut caged_cells = 0;
        let affordable = cages.into_iter().take_while(|cage| {
            caged_cells += cage.len();
            caged_cells <= MAX_CAGED_CELLS
        });
        let cages: Vec<Vec<Var>> = affordable.map(<[Var]>::to_vec).collect();
        let houses: Vec<Vec<Var>> = houses.into_iter().map(<[Var]>::to_vec).collect();
        let cell_count = houses.iter().chain(&cages).flatten().max().map_or(0, |last| last + 1);
        let mut cages_at: Vec<SmallVec<[CagedCell; 1]>> = vec![SmallVec::new(); cell_count];
        for (cage, cells) in cages.iter().enumerate() {
            cells.iter().for_each(|&cell| cages_at[cell].push(CagedCell { cell, cage }));
        }
        let caged_in =
            houses.iter().map(|house| house.iter().flat_map(|&cell| &cages_at[cell]).copied().collect()).collect();
        Self { houses, cages, caged_in, is_caged: cages_at.iter().map(|cages| !cages.is_empty()).collect() }
    }

    /// Leaves out of the houses and cages the cells that are not kept.
    pub fn retain(&mut self, is_kept: impl Fn(Var) -> bool) {
        self.houses.iter_mut().chain(&mut self.cages).for_each(|cells| cells.retain(|&cell| is_kept(cell)));
        self.caged_in.iter_mut().for_each(|house| house.retain(|caged| is_kept(caged.cell)));
    }

    /// For each house, how many of its cells are in no cage.
    pub fn uncaged_counts(&self) -> Vec<usize> {
        self.houses.iter().map(|house| house.iter().filter(|&&cell| !self.is_caged[cell]).count()).collect()
    }

    /// One for each cage that has a cell in `area`.
    pub fn shares(&self, area: HouseSet) -> Vec<Share> {
        let mut inside = vec![0; self.cages.len()];
        for house in area.houses() {
            for caged in &self.caged_in[house] {
                inside[caged.cage] += 1;
            }
        }
        let mut shares = Vec::with_capacity(self.cages.len());
        for (cage, &inside) in inside.iter().enumerate() {
            if inside > 0 {
                shares.push(Share { cage, inside, outside: self.cages[cage].len() - inside });
            }
        }
        shares
    }

    /// For each house, a bit for each of the first 64 cages that has a cell in it.
    pub fn cages_by_house(&self) -> Vec<Set> {
        let bit = |caged: &CagedCell| if caged.cage < set::MAX_VALUES { set::only(caged.cage) } else { 0 };
        self.caged_in.iter().map(|house| house.iter().map(bit).fold(0, |all, it| all | it)).collect()
    }

    /// What each way of taking cages leaves of `area`, without repeats.
    pub fn leftovers(&self, area: HouseSet) -> Vec<Leftover> {
        let mut shares = self.shares(area);
        shares.sort_by_key(|share| share.outside);
        let mut leftovers: Vec<Leftover> = Vec::new();
        for taking in [Taking::Wholly, Taking::Mostly, Taking::AtAll] {
            let cages = self.take(&shares, taking);
            if !cages.is_empty() && leftovers.last().is_none_or(|last| last.cages != cages) {
                leftovers.push(self.leftover(area, cages));
            }
        }
        leftovers
    }

    /// The cages to take away. Of two that overlap, the one that is first in `shares` is taken.
    pub fn take(&self, shares: &[Share], taking: Taking) -> CageList {
        let mut is_covered = self.no_cells();
        let mut taken = CageList::new();
        for share in shares.iter().filter(|share| taking.takes(share)) {
            let cells = &self.cages[share.cage];
            if cells.iter().all(|&cell| !is_covered[cell]) {
                cells.iter().for_each(|&cell| is_covered[cell] = true);
                taken.push(share.cage);
            }
        }
        taken
    }

    /// What `cages`, which share no cell, leave of `area`.
    pub fn leftover(&self, area: HouseSet, cages: CageList) -> Leftover {
        let (mut is_inside, mut is_covered) = (self.no_cells(), self.no_cells());
        for house in area.houses() {
            for &cell in &self.houses[house] {
                is_inside[cell] = true;
            }
        }
        let (mut innies, mut outies) = (Vars::new(), Vars::new());
        for &cage in &cages {
            for &cell in &self.cages[cage] {
                is_covered[cell] = true;
                if !is_inside[cell] {
                    outies.push(cell);
                }
            }
        }
        for house in area.houses() {
            for &cell in &self.houses[house] {
                if !is_covered[cell] {
                    innies.push(cell);
                }
            }
        }
        Leftover { innies, outies, cages }
    }

    fn no_cells(&self) -> Vec<bool> {
        vec![false; self.is_caged.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Division;

    fn leftover(innies: &[Var], outies: &[Var], cages: &[usize]) -> Leftover {
        Leftover { innies: innies.into(), outies: outies.into(), cages: cages.into() }
    }

    #[test]
    fn cages_are_taken_wholly_then_mostly_then_at_all() {
        let cages: [&[Var]; 3] = [&[4, 9, 14], &[2, 3, 8], &[0, 1]];
        let caging = Caging::of_grid(&Layout::square(5, Division::None), cages);
        let wanted =
            [leftover(&[2, 3, 4], &[], &[2]), leftover(&[4], &[8], &[2, 1]), leftover(&[], &[8, 9, 14], &[2, 1, 0])];
        assert_eq!(caging.leftovers(HouseSet::only(0)), wanted);
    }

    #[test]
    fn of_two_cages_that_overlap_only_one_is_taken() {
        let cages: [&[Var]; 2] = [&[0, 1], &[1, 2]];
        let caging = Caging::of_grid(&Layout::square(4, Division::None), cages);
        assert_eq!(caging.leftovers(HouseSet::only(0)), [leftover(&[2, 3], &[], &[0])]);
    }
}
