use super::{Mark, Rule};

use crate::model::{Var, set};
use crate::puzzle::Clue;

pub static RENBAN: Rule = Rule {
    keyword: "renban",
    may_cross: true,
    mark: Mark::Line { colour: 0xe08ae8, name: "Purple line" },
    example: "renban r1c1..r1c4",
    sentence: "the cells hold a run of consecutive values, in any order",
    holds: |clue, _, grid| {
        let values = clue.values(grid);
        let length = each_once(clue).len() as i64;
        values.iter().all(|a| values.iter().all(|b| a - b < length))
    },
    distinct: |clue, _| vec![each_once(clue)],
    post: |clue, builder| {
        let (cells, values) = (each_once(clue), builder.values);
        let runs = values.iter().map(|&low| values.between(low, low + cells.len() as i64 - 1));
        let sets: Vec<u64> = runs.filter(|&run| set::count(run) == cells.len()).collect();
        if sets.is_empty() {
            return builder.impossible();
        }
        builder.one_of_sets(&cells, sets);
    },
    ..Rule::LINE
};

fn each_once(clue: &Clue) -> Vec<Var> {
    let mut cells = clue.cells.to_vec();
    cells.sort_unstable();
    cells.dedup();
    cells
}
