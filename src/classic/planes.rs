//! A grid as four bit planes, which is the quick way between text and lanes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, mask8x32, u8x32};

use super::Cells;
use super::bands::{BAND_CELLS, BANDS, DIGITS, Places, WHOLE_BAND, Words, rows_holding};
use crate::puzzle::{Solution, Values};
use crate::syntax::CLASSIC_CELLS;

const BITS: usize = 4;

/// For each band and each bit of a digit, the cells whose digit has that bit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Planes<T = u32>(pub [[T; BITS]; BANDS]);

impl Planes {
    #[inline(always)]
    pub fn read<S: Simd>(simd: S, cells: &Cells) -> Self {
        let mut planes = Self::default();
        for (band, planes) in planes.0.iter_mut().enumerate() {
            let start = (band * BAND_CELLS).min(CLASSIC_CELLS - 32);
            let digits = u8x32::from_slice(simd, &cells[start..start + 32]).max(u8x32::splat(simd, b'0'));
            for (bit, plane) in planes.iter_mut().enumerate() {
                let has_bit = (digits & (1 << bit)).simd_eq(u8x32::splat(simd, 1 << bit));
                *plane = has_bit.to_bitmask() as u32 >> (band * BAND_CELLS - start);
            }
        }
        planes
    }

    #[inline(always)]
    pub fn digits_with<S: Simd>(&self, simd: S) -> Cells {
        let mut text = [0; 2 * BAND_CELLS + 32];
        for (band, planes) in self.0.iter().enumerate() {
            let mut digits = u8x32::splat(simd, b'0');
            for (bit, &plane) in planes.iter().enumerate() {
                digits = mask8x32::from_bitmask(simd, plane.into()).select(digits | (1 << bit), digits);
            }
            digits.store_slice(&mut text[band * BAND_CELLS..][..32]);
        }
        *text.first_chunk().unwrap_or(&[0; CLASSIC_CELLS])
    }

    pub fn solution(&self, values: &Values) -> Solution {
        let digits = fearless_simd::dispatch!(Level::baseline(), simd => self.digits_with(simd));
        Solution::new(values, digits.iter().map(|digit| digit - b'1').collect())
    }
}

/// Starts the lanes of `fresh` on the givens in `planes`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, planes: &Planes<Words<S>>, fresh: u32, places: &mut Places<Words<S>>) {
    let is_fresh = S::mask32s::from_bitmask(simd, fresh.into());
    for (band, planes) in planes.0.iter().enumerate() {
        let blanks = !(planes[0] | planes[1] | planes[2] | planes[3]) & WHOLE_BAND;
        for (digit, places) in places.iter_mut().enumerate() {
            let mut givens = Words::<S>::splat(simd, WHOLE_BAND);
            for (bit, &plane) in planes.iter().enumerate() {
                givens &= if (digit + 1) >> bit & 1 == 1 { plane } else { !plane };
            }
            places[band] = is_fresh.select(givens | blanks & !rows_holding::<S>(givens), places[band]);
        }
    }
}

/// The digits of each lane, which mean something once it is solved.
#[inline(always)]
pub fn unload<S: Simd>(simd: S, places: &Places<Words<S>>) -> Planes<Words<S>> {
    let mut planes = [[Words::<S>::splat(simd, 0); BITS]; BANDS];
    for (band, planes) in planes.iter_mut().enumerate() {
        for (bit, plane) in planes.iter_mut().enumerate() {
            for digit in (0..DIGITS).filter(|digit| (digit + 1) >> bit & 1 == 1) {
                *plane |= places[digit][band];
            }
        }
    }
    Planes(planes)
}
