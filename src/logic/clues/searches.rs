//! The kinds of search that a unit remembers to have been in vain, each as a bit.

use crate::logic::Grade;

/// That of `by_itself`, which goes up to the expert grade.
pub fn by_itself(grade: Grade) -> u8 {
    1 << grade as u8
}

pub const BY_ITSELF_AT_ANY_GRADE: u8 = 0b1111;

/// That of `must_have`, which is medium or hard.
pub fn must_have(grade: Grade) -> u8 {
    if grade == Grade::Medium { 1 << 4 } else { 1 << 5 }
}

pub const OVERLAPS: u8 = 1 << 6;
pub const SPACING: u8 = 1 << 7;
