use std::sync::Arc;

use super::{Mark, Rule};
use crate::constraints::OneOfSets;
use crate::model::set;

pub static RENBAN: Rule = Rule {
    keyword: "renban",
    mark: Mark::Line { colour: 0xe08ae8, name: "Purple line" },
    example: "renban r1c1..r1c4",
    meaning: "the cells hold a run of consecutive values, in any order",
    holds: |clue, _, grid| {
        let values = clue.values(grid);
        values.iter().all(|a| values.iter().all(|b| a - b < clue.open_cells().len() as i64))
    },
    distinct: |clue, _| vec![clue.open_cells().to_vec()],
    post: |clue, builder| {
        let (cells, values) = (clue.open_cells(), builder.values);
        let runs = values.iter().map(|&low| values.between(low, low + cells.len() as i64 - 1));
        let sets: Vec<u64> = runs.filter(|&run| set::count(run) == cells.len()).collect();
        if sets.is_empty() {
            return builder.impossible();
        }
        builder.add(OneOfSets { board: Arc::clone(&builder.board), vars: cells.into(), sets });
    },
    ..Rule::LINE
};
