//! The ways to fill a cage, each packed into one word. Cages of one shape and target share theirs, across puzzles.
//!
//! A tuple has a lane of candidate bits for each cell. Further lanes hold the values that it leaves out of each line
//! that the cage crosses.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::square::RowAndColumn;
use super::{KernelCage, MAX_CELLS, MAX_SIZE};
use crate::model::ir::Operation;
use crate::model::narrow::{low_u32, to_u8, to_u16, to_u32};
use crate::model::{Set, set};

pub const LANE_BITS: usize = MAX_SIZE;
const LANES: usize = 64 / LANE_BITS;
pub const MAX_CROSSINGS: usize = 3;
/// Past this many steps, a cage is better left to arithmetic.
const MAX_LISTING_WORK: usize = 8000;
/// For each thread.
const MAX_KEPT_WORDS: usize = 1 << 18;

/// The tuples of two cells in one line, padded with zeros. A difference of 1 has the most.
pub type PairTuples = [u32; 2 * (MAX_SIZE - 1)];

/// A row or a column that holds two or more of a cage's cells.
#[derive(Clone, Copy, Default)]
pub struct CrossedLine {
    /// 0 for a row and 1 for a column, as in a `RowAndColumn`.
    pub axis: u8,
    /// The first of the cage's cells that lies in it.
    pub cell: u8,
}

#[derive(Clone, Default)]
pub struct Listing {
    /// Its part of the shelf's words.
    pub tuples: Range<u32>,
    /// All of the tuples together.
    pub union: u64,
    pub crossing_count: u8,
    pub crossings: [CrossedLine; MAX_CROSSINGS],
}

/// All that a listing depends on.
#[derive(PartialEq, Eq, Hash)]
struct ListingKey {
    /// As `code_of` gives it.
    clue: u32,
    /// For every two cells, whether they share a row and whether they share a column.
    shape: u32,
}

#[derive(Default)]
pub struct Shelf {
    /// `None` for a cage with too many tuples.
    listings: FxHashMap<ListingKey, Option<Listing>>,
    /// The tuples of every listing. A search keeps its own after them.
    pub words: Vec<u64>,
    /// By the code of a clue, where its tuples are in `pairs`.
    pair_indices: FxHashMap<u32, u16>,
    pub pairs: Vec<PairTuples>,
}

impl Shelf {
    /// Call it between puzzles, since it may void every listing.
    pub fn make_room(&mut self) {
        if self.words.len().max(8 * self.listings.len()).max(64 * self.pairs.len()) > MAX_KEPT_WORDS {
            *self = Self::default();
        }
    }

    /// `None` if the cage is of another sort, or has too many tuples.
    #[inline]
    pub fn listing(&mut self, cage: &KernelCage, positions: &[RowAndColumn], size: usize) -> Option<&Listing> {
        let mut shape = 0;
        for (index, later) in positions.iter().enumerate() {
            for earlier in &positions[..index] {
                shape = shape << 2 | u32::from(earlier[0] == later[0]) << 1 | u32::from(earlier[1] == later[1]);
            }
        }
        let key = ListingKey { clue: code_of(cage, size)?, shape };
        self.listings.entry(key).or_insert_with(|| list(cage, positions, size, &mut self.words)).as_ref()
    }

    /// Where the tuples of a cage of two cells in one line are in `pairs`.
    #[inline]
    pub fn pair(&mut self, cage: &KernelCage, size: usize) -> Option<u16> {
        let code = code_of(cage, size)?;
        self.pair_indices.get(&code).copied().or_else(|| self.list_pair(cage, code, size))
    }

    #[inline(never)]
    fn list_pair(&mut self, cage: &KernelCage, code: u32, size: usize) -> Option<u16> {
        let start = self.words.len();
        list(cage, &[[0, 0], [0, 1]], size, &mut self.words)?;
        let (mut tuples, index) = (PairTuples::default(), to_u16(self.pairs.len()));
        tuples.iter_mut().zip(self.words.drain(start..)).for_each(|(slot, tuple)| *slot = low_u32(tuple));
        self.pairs.push(tuples);
        self.pair_indices.insert(code, index);
        Some(index)
    }
}

/// The target, the operation, and the numbers of values and of cells. `None` for a target that no such cage makes.
#[inline]
fn code_of(cage: &KernelCage, size: usize) -> Option<u32> {
    const TARGET_BITS: u32 = 20;
    let target = u32::try_from(cage.target).ok().filter(|&target| target < 1 << TARGET_BITS)?;
    Some(target | to_u32((cage.operation as usize) << 8 | size << 4 | cage.cells.len()) << TARGET_BITS)
}

#[inline(never)]
fn list(cage: &KernelCage, positions: &[RowAndColumn], size: usize, words: &mut Vec<u64>) -> Option<Listing> {
    let (operation, target, cells) = (cage.operation, u32::try_from(cage.target).ok()?, positions.len());
    let is_known = match operation {
        Operation::Sum | Operation::Product => cells >= 2,
        Operation::Difference | Operation::Quotient => cells == 2,
        Operation::Hidden | Operation::Tower | Operation::BitwiseOr => false,
    };
    if !is_known || (0..cells).any(|at| positions[..at].contains(&positions[at])) {
        return None;
    }
    let (start, mut listing, mut empty_tuple) = (words.len(), Listing::default(), 0);
    let mut lister = TupleLister {
        operation,
        size: to_u32(size),
        cells,
        units: std::array::from_fn(|index| 1 << (index * LANE_BITS)),
        rival_lanes: [0; MAX_CELLS],
        useful: set::positions(1..=to_u32(size), |value| {
            operation != Operation::Product || target.is_multiple_of(value)
        }),
        work: MAX_LISTING_WORK,
        words,
    };
    for (index, position) in positions.iter().enumerate() {
        for axis in 0..2 {
            let inside = set::positions(positions, |other| other[axis] == position[axis]);
            for rival in set::members(inside & set::first(index)) {
                lister.rival_lanes[index] |= set::first(LANE_BITS) << (rival * LANE_BITS);
            }
            let count = usize::from(listing.crossing_count);
            if set::lowest(inside) == index && !set::is_single(inside) && count < MAX_CROSSINGS.min(LANES - cells) {
                let shift = (cells + count) * LANE_BITS;
                empty_tuple |= set::first(size) << shift;
                set::members(inside).for_each(|member| lister.units[member] |= 1 << shift);
                listing.crossings[count] = CrossedLine { axis: to_u8(axis), cell: to_u8(index) };
                listing.crossing_count += 1;
            }
        }
    }
    if lister.extend(empty_tuple, 0, target).is_none() {
        words.truncate(start);
        return None;
    }
    listing.tuples = to_u32(start)..to_u32(words.len());
    listing.union = words[start..].iter().fold(0, |union, tuple| union | tuple);
    Some(listing)
}

struct TupleLister<'a> {
    operation: Operation,
    size: u32,
    cells: usize,
    /// Giving a cell the value 1 flips these bits of a tuple. A greater value flips them further up.
    units: [u64; MAX_CELLS],
    /// For each cell, the lanes of the earlier ones in its row or column.
    rival_lanes: [u64; MAX_CELLS],
    /// The values that any tuple may have.
    useful: Set,
    work: usize,
    words: &'a mut Vec<u64>,
}

impl TupleLister<'_> {
    /// Lists each way to go on from a tuple that has its first cells `filled`. The two or more others must make `rest`.
    fn extend(&mut self, tuple: u64, filled: usize, rest: u32) -> Option<()> {
        let options = self.options(self.cells - filled - 1, rest) & self.untaken(tuple, filled);
        let is_last_but_one = filled + 2 == self.cells;
        for index in set::members(options) {
            self.work = self.work.checked_sub(1)?;
            let (tuple, value) = (tuple ^ self.units[filled] << index, to_u32(index) + 1);
            let lasts = match self.operation {
                Operation::Sum if is_last_but_one => self.only(rest - value),
                Operation::Product if is_last_but_one => self.only(rest / value),
                Operation::Sum => self.extend(tuple, filled + 1, rest - value).map(|()| 0)?,
                Operation::Product => self.extend(tuple, filled + 1, rest / value).map(|()| 0)?,
                Operation::Difference => self.only(value + rest) | self.only(value.saturating_sub(rest)),
                _ if value.is_multiple_of(rest) => self.only(value * rest) | self.only(value / rest),
                _ => self.only(value * rest),
            };
            if lasts != 0 {
                for last in set::members(lasts & self.untaken(tuple, filled + 1)) {
                    self.words.push(tuple ^ self.units[filled + 1] << last);
                }
            }
        }
        Some(())
    }

    /// The set of just `value`, which is empty if that is no value.
    #[inline]
    fn only(&self, value: u32) -> Set {
        if (1..=self.size).contains(&value) { set::only(value as usize - 1) } else { 0 }
    }

    /// The values that the earlier cells of a tuple leave to a cell.
    #[inline]
    fn untaken(&self, tuple: u64, cell: usize) -> Set {
        let rivals = tuple & self.rival_lanes[cell];
        let taken = (0..MAX_CELLS - 1).fold(0, |taken, lane| taken | rivals >> (lane * LANE_BITS));
        self.useful & !taken
    }

    /// The values with which a cell and so many `later` ones may still make `rest`.
    #[inline]
    fn options(&self, later: usize, rest: u32) -> Set {
        let later = to_u32(later);
        match self.operation {
            Operation::Sum => {
                let index = i64::from(rest) - 1;
                set::between(index - i64::from(later * self.size), index - i64::from(later))
            }
            Operation::Product => {
                let reach = self.size.pow(later);
                let fits = |value: u32| rest <= reach * value && rest.is_multiple_of(value);
                set::members(self.useful)
                    .fold(0, |options, index| options | Set::from(fits(to_u32(index) + 1)) << index)
            }
            _ => !0,
        }
    }
}
