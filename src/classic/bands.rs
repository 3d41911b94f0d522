//! Bit masks over a band: three rows of nine cells, the first row in the lowest bits. Octal digits are boxes.

use fearless_simd::Simd;

pub const DIGITS: usize = 9;
pub const BANDS: usize = 3;
pub const BAND_CELLS: usize = 27;

pub const WHOLE_BAND: u32 = 0o777_777_777;
pub const ONE_ROW: u32 = 0o777;
pub const FIRST_COLUMN: u32 = 0o001_001_001;
pub const LAST_COLUMN: u32 = 0o400_400_400;
pub const FIRST_BOX: u32 = 0o007_007_007;
/// The first cell of each triad: the three cells that a row shares with a box.
pub const TRIAD_STARTS: u32 = 0o111_111_111;

/// A word for each lane.
pub type Words<S> = <S as Simd>::u32s;

/// Where each digit can go, in each band.
pub type Places<T> = [[T; BANDS]; DIGITS];

/// Every cell of each row that has a cell in `cells`.
#[inline(always)]
pub fn rows_holding<S: Simd>(cells: Words<S>) -> Words<S> {
    const BEFORE_LAST: u32 = WHOLE_BAND & !LAST_COLUMN;
    let last = (((cells & BEFORE_LAST) + BEFORE_LAST) | cells) & LAST_COLUMN;
    (last + last) - (last >> 8)
}

/// The other cells in each cell's row and box.
pub const BAND_PEERS: [u32; 32] = {
    let (mut peers, mut cell) = ([0; 32], 0);
    while cell < BAND_CELLS {
        peers[cell] = (ONE_ROW << (cell / 9 * 9) | FIRST_BOX << (cell % 9 / 3 * 3)) & !(1 << cell);
        cell += 1;
    }
    peers
};
