//! Rules on each cell by itself.

use super::{MANY, Mark, Rule};

pub static ALLOW: Rule = Rule {
    keyword: "allow",
    numbers: 1..=MANY,
    mark: Mark::PencilMarks,
    example: "allow 1 3 4 r1c1",
    sentence: "each cell is {any}",
    holds: |clue, _, grid| clue.cells.iter().all(|&cell| clue.numbers.contains(&grid[cell])),
    post: |clue, builder| builder.allow(&clue.cells, builder.values.matching(|value| clue.numbers.contains(&value))),
    ..Rule::PLAIN
};

pub static ODD: Rule = Rule {
    keyword: "odd",
    mark: Mark::Circle,
    example: "odd r1c1 r2c2",
    sentence: "each cell is odd",
    holds: |clue, _, grid| clue.cells.iter().all(|&cell| grid[cell] % 2 != 0),
    post: |clue, builder| builder.allow(&clue.cells, builder.values.matching(|value| value % 2 != 0)),
    ..Rule::PLAIN
};

pub static EVEN: Rule = Rule {
    keyword: "even",
    mark: Mark::Square,
    example: "even r1c1 r2c2",
    sentence: "each cell is even",
    holds: |clue, _, grid| clue.cells.iter().all(|&cell| grid[cell] % 2 == 0),
    post: |clue, builder| builder.allow(&clue.cells, builder.values.matching(|value| value % 2 == 0)),
    ..Rule::PLAIN
};
