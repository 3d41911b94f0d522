//! Candidate bitsets. Bit `i` stands for the puzzle's `i`th smallest value.

pub type Set = u64;

pub const MAX_VALUES: usize = Set::BITS as usize;

#[inline]
pub fn only(index: usize) -> Set {
    1 << index
}

/// The first `count` values.
#[inline]
pub fn first(count: usize) -> Set {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// The indices from `low` to `high`, either of which may lie outside a set.
#[inline]
pub fn between(low: i64, high: i64) -> Set {
    first(high.saturating_add(1).clamp(0, 64) as usize) & !first(low.clamp(0, 64) as usize)
}

/// Whether the set has at most one member.
#[inline]
pub fn is_single(set: Set) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// For a small `most`, this is quicker than to count.
#[inline]
pub fn has_at_most(set: Set, most: usize) -> bool {
    (0..most).fold(set, |rest, _| rest & rest.wrapping_sub(1)) == 0
}

#[inline]
pub fn count(set: Set) -> usize {
    set.count_ones() as usize
}

#[inline]
pub fn lowest(set: Set) -> usize {
    set.trailing_zeros() as usize
}

#[inline]
pub fn highest(set: Set) -> usize {
    63 - (set | 1).leading_zeros() as usize
}

#[inline]
pub fn lowest_bit(set: Set) -> Set {
    set & set.wrapping_neg()
}

#[inline]
pub fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| lowest(set));
        set &= set.wrapping_sub(1);
        index
    })
}

/// As `members`, for a set of twice the width.
#[inline]
pub fn wide_members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        index
    })
}

/// The positions of the items that pass `test`; there must be at most 64 items.
#[inline]
pub fn positions<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> bool) -> Set {
    items.into_iter().enumerate().fold(0, |set, (index, item)| set | Set::from(test(item)) << index)
}

/// What a table has for a set. A cast would drop the high values where `usize` has 32 bits.
#[inline]
pub fn entry<T>(table: &[T], set: Set) -> Option<&T> {
    table.get(usize::try_from(set).ok()?)
}
