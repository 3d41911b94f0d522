//! Cells in rising or falling order.

use super::{Mark, Rule};

pub static GREATER: Rule = Rule {
    keyword: "greater",
    mark: Mark::Inequality,
    example: "greater r1c1 r1c2",
    sentence: "each cell is greater than the next",
    holds: |clue, _, grid| clue.all_steps(grid, |a, b| a > b),
    post: |clue, builder| builder.relate_steps(&clue.cells, |a, b| a > b),
    ..Rule::LINE
};

pub static THERMO: Rule = Rule {
    keyword: "thermo",
    mark: Mark::Thermometer,
    example: "thermo r1c1..r1c4",
    sentence: "each cell is less than the next",
    holds: |clue, _, grid| clue.all_steps(grid, |a, b| a < b),
    distinct: |clue, _| vec![clue.open_cells().to_vec()],
    post: |clue, builder| builder.relate_steps(&clue.cells, |a, b| a < b),
    ..Rule::LINE
};
