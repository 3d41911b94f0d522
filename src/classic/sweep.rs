//! One round of deductions over every lane.

use fearless_simd::prelude::*;

use super::bands::{BANDS, DIGITS, FIRST_COLUMN, ONE_ROW, Places, TRIAD_STARTS, WHOLE_BAND, Words, rows_holding};

pub struct Swept<S: Simd> {
    /// A bit for each lane that has no solution, and for each that did not change.
    pub failed: u32,
    pub stalled: u32,
    /// The cells with two or more candidates, and those with three or more.
    pub open: [Words<S>; BANDS],
    pub wide: [Words<S>; BANDS],
}

/// Moves each triad's bit to the box on its left, round the band.
#[inline(always)]
fn next_box<S: Simd>(triads: Words<S>) -> Words<S> {
    (triads >> 3) & 0o011_011_011 | (triads << 6) & 0o100_100_100
}

/// Moves each column's bit to the column on its left, round the box.
#[inline(always)]
fn next_column<S: Simd>(columns: Words<S>) -> Words<S> {
    (columns >> 1) & 0o333_333_333 | (columns << 2) & 0o444_444_444
}

/// The other two rows of nine bits, in the place of each.
#[inline(always)]
fn other_rows<S: Simd>(rows: Words<S>) -> (Words<S>, Words<S>) {
    (rows >> 9 | rows << 18, rows >> 18 | rows << 9)
}

/// A digit pairs the three rows of a band with its three boxes. Keeps the triads that are in some pairing.
#[inline(always)]
fn match_rows_to_boxes<S: Simd>(places: Words<S>) -> Words<S> {
    let triads = (places | places >> 1 | places >> 2) & TRIAD_STARTS;
    let (second, third) = other_rows::<S>(triads);
    let kept = triads & next_box::<S>(next_box::<S>(second) & third | second & next_box::<S>(third));
    places & ((kept << 3) - kept)
}

/// Likewise for the three bands and the three columns of each stack, given nine column bits a band.
#[inline(always)]
fn match_bands_to_columns<S: Simd>(columns: Words<S>) -> Words<S> {
    let (second, third) = other_rows::<S>(columns);
    columns & next_column::<S>(next_column::<S>(second) & third | second & next_column::<S>(third))
}

#[inline(always)]
pub fn sweep<S: Simd>(simd: S, places: &mut Places<Words<S>>) -> Swept<S> {
    let zero = Words::<S>::splat(simd, 0);
    // Cells that are the only place in their row for a digit already swept.
    let mut claimed = [zero; BANDS];
    let (mut narrowed, mut singles) = ([[zero; BANDS]; DIGITS], [[zero; BANDS]; DIGITS]);
    let mut least = !zero;
    for digit in 0..DIGITS {
        let (mut bands, mut columns) = ([zero; BANDS], zero);
        for band in 0..BANDS {
            let cells = match_rows_to_boxes::<S>(places[digit][band] & !claimed[band]);
            columns |= ((cells | cells >> 9 | cells >> 18) & ONE_ROW) << (9 * band as u32);
            bands[band] = cells;
        }
        columns = match_bands_to_columns::<S>(columns);
        for band in 0..BANDS {
            let kept = (columns >> (9 * band as u32)) & ONE_ROW;
            let cells = bands[band] & (kept | kept << 9 | kept << 18);
            let alone = cells & !rows_holding::<S>(cells & (cells - FIRST_COLUMN));
            least = least.min(cells);
            claimed[band] |= alone;
            (narrowed[digit][band], singles[digit][band]) = (cells, alone);
        }
    }
    let (mut open, mut wide, mut changes, mut filled) = ([zero; BANDS], [zero; BANDS], zero, !zero);
    for band in 0..BANDS {
        let (mut claimed, mut once, mut twice, mut thrice) = (zero, zero, zero, zero);
        for digit in (0..DIGITS).rev() {
            let cells = narrowed[digit][band] & !claimed;
            claimed |= singles[digit][band];
            narrowed[digit][band] = cells;
            thrice |= twice & cells;
            twice |= once & cells;
            once |= cells;
        }
        for digit in 0..DIGITS {
            // A cell with one candidate takes that digit from the rest of its row.
            let cells = narrowed[digit][band];
            let cells = cells & !(rows_holding::<S>(cells & !twice) & twice);
            changes |= cells ^ places[digit][band];
            places[digit][band] = cells;
        }
        (open[band], wide[band], filled) = (twice, thrice, filled & once);
    }
    let failed = least.simd_eq(zero).to_bitmask() | (filled ^ WHOLE_BAND).simd_ne(zero).to_bitmask();
    Swept { failed: failed as u32, stalled: changes.simd_eq(zero).to_bitmask() as u32, open, wide }
}
