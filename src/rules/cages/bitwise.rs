//! The operator `or`.

use super::CAGE;
use crate::model::set;
use crate::rules::Rule;

pub static OR: Rule = Rule {
    keyword: "or",
    example: "7 or r1c1 r1c2",
    sentence: "the bitwise or of the cells is {n}",
    holds: |clue, _, grid| clue.target.small() == Some(or(&clue.values(grid))),
    post: |clue, builder| {
        let Some(target) = clue.target.small() else { return builder.impossible() };
        let values = builder.values;
        builder.allow(&clue.cells, values.matching(|value| value & !target == 0));
        if !builder.try_table_of(&clue.cells, 10_000, |values| or(values) == target) {
            let holders = |bit: usize| values.matching(|value| value >> bit & 1 == 1);
            let mut holders: Vec<u64> = set::members(target.cast_unsigned()).map(holders).collect();
            holders.dedup();
            holders.into_iter().for_each(|values| builder.at_least(1, values, &clue.cells));
        }
    },
    ..CAGE
};

pub fn or(values: &[i64]) -> i64 {
    values.iter().fold(0, |all, value| all | value)
}
