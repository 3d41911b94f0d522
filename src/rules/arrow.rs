use super::{Mark, Rule};

pub static ARROW: Rule = Rule {
    keyword: "arrow",
    mark: Mark::Arrow,
    example: "arrow r1c1 r2c2 r3c3",
    sentence: "the first cell is the sum of the rest",
    holds: |clue, _, grid| grid[clue.cells[0]] == clue.values(grid)[1..].iter().sum::<i64>(),
    post: |clue, builder| builder.balance(&clue.cells[1..], &clue.cells[..1], 0),
    ..Rule::LINE
};
