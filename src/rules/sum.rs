use super::{Mark, Rule};

pub static SUM: Rule = Rule {
    keyword: "sum",
    numbers: 1..=1,
    mark: Mark::Sum,
    example: "sum 12 r1c3..r3c1",
    sentence: "the cells add up to {n}, repeats allowed",
    holds: |clue, _, grid| clue.values(grid).iter().sum::<i64>() == clue.numbers[0],
    post: |clue, builder| builder.total(&clue.cells, clue.numbers[0]),
    ..Rule::PLAIN
};
