//! The kernel's cages, and the loop that narrows the candidates by them and by singles.

use std::ops::Range;

use super::square::{CandidateSquare, LatinLine, RowAndColumn};
use super::tuples::{LANE_BITS, MAX_CROSSINGS, PairTuples, Shelf};
use super::{KernelCage, MAX_CELLS, MAX_SIZE};
use crate::model::narrow::{low_u16, low_u32, to_u8, to_u32};
use crate::model::{Var, set};

const MAX_PAIRS: usize = MAX_SIZE * MAX_SIZE / 2;
const MAX_LARGE_CAGES: usize = MAX_SIZE * MAX_SIZE / 3;

/// What never changes in a search.
pub struct Cages {
    size: usize,
    pairs: [PairCage; MAX_PAIRS],
    pair_count: usize,
    large: [LargeCage; MAX_LARGE_CAGES],
    large_count: usize,
}

/// A cage of two cells in one line, as most are. Its few tuples are tested all at once, so it need not drop any.
#[derive(Clone, Copy, Default)]
struct PairCage {
    cells: [RowAndColumn; 2],
    line: LatinLine,
    listing: u16,
}

#[derive(Clone, Copy, Default)]
struct LargeCage {
    cell_count: u8,
    /// Padded with the first.
    cells: [RowAndColumn; MAX_CELLS],
    crossing_count: u8,
    crossings: [LatinLine; MAX_CROSSINGS],
}

#[derive(Clone)]
pub struct CagedState<const SIDE: usize, const WIDTH: usize> {
    pub square: CandidateSquare<SIDE, WIDTH>,
    /// For each line, the values that a cage is known to hold in it, and has taken from its other cells.
    claimed: [[u16; 16]; 2],
    /// The candidates of each cage's cells when it last ran, in the lanes of a tuple.
    seen_by_pairs: [u32; MAX_PAIRS],
    seen_by_large: [u64; MAX_LARGE_CAGES],
    /// For each large cage, where the tuples that it has left are among the shelf's words.
    live: [Range<u32>; MAX_LARGE_CAGES],
}

/// What found that the candidates admit no solution.
pub enum Culprit<'a> {
    Line(LatinLine),
    Cage(&'a [RowAndColumn]),
}

impl<const SIDE: usize, const WIDTH: usize> CagedState<SIDE, WIDTH> {
    pub fn new(size: usize) -> Self {
        Self {
            square: CandidateSquare::new(size),
            claimed: [[0; _]; _],
            seen_by_pairs: [u32::MAX; _],
            seen_by_large: [u64::MAX; _],
            live: [const { 0..0 }; _],
        }
    }

    /// The candidates of some cells, in the lanes of a tuple.
    #[inline(always)]
    fn lanes(&self, cells: &[RowAndColumn]) -> u64 {
        cells.iter().rfold(0, |lanes, &cell| lanes << LANE_BITS | u64::from(self.square.get(cell)))
    }

    /// Keeps a cage's cells to the `union` of its live tuples, and takes what all of those hold in a line from the
    /// rest of that line.
    #[inline(always)]
    fn apply(&mut self, cells: &[RowAndColumn], crossings: &[LatinLine], union: u64, all_values: u16) {
        for (lane, &line) in (cells.len()..).zip(crossings) {
            let known = &mut self.claimed[usize::from(line.axis) % 2][usize::from(line.index) % 16];
            let claimed = all_values & !low_u16(union >> (lane * LANE_BITS)) & !*known;
            if claimed != 0 {
                *known |= claimed;
                self.square.remove_from_line(line, claimed);
            }
        }
        for (lane, &cell) in cells.iter().enumerate() {
            self.square.set(cell, all_values & low_u16(union >> (lane * LANE_BITS)));
        }
    }
}

impl LargeCage {
    #[inline(always)]
    fn cells(&self) -> &[RowAndColumn] {
        &self.cells[..self.cell_count.into()]
    }

    #[inline(always)]
    fn cell_lanes(&self) -> u64 {
        set::first(usize::from(self.cell_count) * LANE_BITS)
    }
}

impl Cages {
    pub fn new(size: usize) -> Self {
        Self { size, pairs: [PairCage::default(); _], pair_count: 0, large: [LargeCage::default(); _], large_count: 0 }
    }

    #[inline(always)]
    pub fn position(&self, cell: Var) -> RowAndColumn {
        let (cell, size) = (to_u8(cell), to_u8(self.size));
        [cell / size, cell % size]
    }

    /// `None` if the kernel cannot take the cage.
    #[inline]
    pub fn add<const SIDE: usize, const WIDTH: usize>(
        &mut self,
        cage: &KernelCage,
        state: &mut CagedState<SIDE, WIDTH>,
        shelf: &mut Shelf,
    ) -> Option<()> {
        if let [first, second] = *cage.cells {
            let cells = [self.position(first), self.position(second)];
            let axis = usize::from(cells[0][0] != cells[1][0]);
            if cells[0][axis] == cells[1][axis] && first != second {
                let line = LatinLine { axis: to_u8(axis), index: cells[0][axis] };
                *self.pairs.get_mut(self.pair_count)? = PairCage { cells, line, listing: shelf.pair(cage, self.size)? };
                self.pair_count += 1;
                return Some(());
            }
        }
        let mut cells = [self.position(*cage.cells.first()?); MAX_CELLS];
        let own = cells.get_mut(..cage.cells.len())?;
        own.iter_mut().zip(cage.cells).for_each(|(position, &cell)| *position = self.position(cell));
        let listing = shelf.listing(cage, own, self.size)?;
        let crossings = listing
            .crossings
            .map(|it| LatinLine { axis: it.axis, index: cells[usize::from(it.cell)][usize::from(it.axis)] });
        let (cell_count, crossing_count) = (to_u8(cage.cells.len()), listing.crossing_count);
        *self.large.get_mut(self.large_count)? = LargeCage { cell_count, cells, crossing_count, crossings };
        state.live[self.large_count] = listing.tuples.clone();
        // A head start, which spares the longest pass over its tuples.
        for (lane, &cell) in cells[..cage.cells.len()].iter().enumerate() {
            state.square.set(cell, state.square.get(cell) & low_u16(listing.union >> (lane * LANE_BITS)));
        }
        self.large_count += 1;
        Some(())
    }

    /// Goes on until nothing changes. The large cages cost the most, so they wait for the rest.
    pub fn narrow<const SIDE: usize, const WIDTH: usize>(
        &self,
        state: &mut CagedState<SIDE, WIDTH>,
        shelf: &mut Shelf,
    ) -> Result<(), Culprit<'_>> {
        let full_row = CandidateSquare::<SIDE, WIDTH>::full_row(self.size);
        loop {
            let has_run_pairs = self.narrow_pairs(state, &shelf.pairs, full_row[0])?;
            let has_swept = state.square.sweep(&full_row).map_err(Culprit::Line)?;
            let has_run_large = self.narrow_large(state, &mut shelf.words, full_row[0])?;
            if !(has_run_pairs | has_swept | has_run_large) {
                return Ok(());
            }
        }
    }

    /// True if any had to run.
    #[inline(always)]
    fn narrow_pairs<const SIDE: usize, const WIDTH: usize>(
        &self,
        state: &mut CagedState<SIDE, WIDTH>,
        listings: &[PairTuples],
        all_values: u16,
    ) -> Result<bool, Culprit<'_>> {
        // Gathering first avoids a branch for each cage.
        let pairs = self.pairs[..self.pair_count].iter().zip(&state.seen_by_pairs);
        let changed =
            pairs.rfold(0, |all, (pair, &seen)| all << 1 | u64::from(low_u32(state.lanes(&pair.cells)) != seen));
        for index in set::members(changed) {
            const CELL_LANES: u32 = (1 << (2 * LANE_BITS)) - 1;
            let pair = &self.pairs[index];
            let absent = CELL_LANES ^ low_u32(state.lanes(&pair.cells));
            let tuples = listings[usize::from(pair.listing)].iter();
            let union = tuples.fold(0, |union, &tuple| union | if tuple & absent == 0 { tuple } else { 0 });
            if union == 0 {
                return Err(Culprit::Cage(&pair.cells));
            }
            state.seen_by_pairs[index] = union & CELL_LANES;
            state.apply(&pair.cells, &[pair.line], union.into(), all_values);
        }
        Ok(changed != 0)
    }

    #[inline(always)]
    fn narrow_large<const SIDE: usize, const WIDTH: usize>(
        &self,
        state: &mut CagedState<SIDE, WIDTH>,
        words: &mut Vec<u64>,
        all_values: u16,
    ) -> Result<bool, Culprit<'_>> {
        let cages = self.large[..self.large_count].iter().zip(&state.seen_by_large);
        let changed = cages
            .rfold(0, |all, (cage, &seen)| all << 1 | u64::from(state.lanes(&cage.cells) & cage.cell_lanes() != seen));
        for index in set::members(changed) {
            let cage = &self.large[index];
            let absent = cage.cell_lanes() & !state.lanes(&cage.cells);
            let (before, start) = (&state.live[index], words.len());
            words.extend_from_within(before.start as usize..before.end as usize);
            let (tuples, mut live, mut union) = (&mut words[start..], 0, 0);
            for at in 0..tuples.len() {
                let tuple = tuples[at];
                let is_live = tuple & absent == 0;
                tuples[live] = tuple;
                live += usize::from(is_live);
                union |= tuple & u64::from(is_live).wrapping_neg();
            }
            words.truncate(start + live);
            if live == 0 {
                return Err(Culprit::Cage(cage.cells()));
            }
            (state.live[index], state.seen_by_large[index]) =
                (to_u32(start)..to_u32(start + live), union & cage.cell_lanes());
            state.apply(cage.cells(), &cage.crossings[..cage.crossing_count.into()], union, all_values);
        }
        Ok(changed != 0)
    }
}
