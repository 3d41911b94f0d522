//! Rules that make further groups of cells distinct all over the grid.

use super::{Mark, Rule};
use crate::model::Var;
use crate::puzzle::{Division, Puzzle};

pub static DIAGONALS: Rule = Rule {
    keyword: "diagonals",
    mark: Mark::Diagonals,
    example: "diagonals",
    sentence: "no value repeats on either long diagonal",
    distinct: |_, puzzle| {
        let size = puzzle.size();
        vec![(0..size).map(|row| row * size + row).collect(), (1..=size).map(|row| row * size - row).collect()]
    },
    ..Rule::WHOLE_GRID
};

pub static WINDOKU: Rule = Rule {
    keyword: "windoku",
    mark: Mark::Shading,
    example: "windoku",
    sentence: "no value repeats in any of the four windows",
    distinct: |_, puzzle| {
        puzzle.layout.grouped_by(|cell| {
            let (row, column) = puzzle.layout.position(cell);
            (row % 4 != 0 && column % 4 != 0).then_some(row / 4 * 2 + column / 4)
        })
    },
    misfit: |_, puzzle| (puzzle.size() != 9).then(|| "it needs a 9x9 grid".into()),
    ..Rule::WHOLE_GRID
};

pub static DISJOINT_GROUPS: Rule = Rule {
    keyword: "disjoint-groups",
    example: "disjoint-groups",
    sentence: "cells in the same position of their boxes differ",
    distinct: |_, puzzle| {
        puzzle.layout.grouped_by(|cell| {
            let Division::Boxes { height, width } = puzzle.layout.division else { return None };
            let (row, column) = puzzle.layout.position(cell);
            Some(row % height * width + column % width)
        })
    },
    misfit: |_, puzzle| (!matches!(puzzle.layout.division, Division::Boxes { .. })).then(|| "it needs boxes".into()),
    ..Rule::WHOLE_GRID
};

pub static ANTI_KNIGHT: Rule = Rule {
    keyword: "anti-knight",
    example: "anti-knight",
    sentence: "cells a knight's move apart differ",
    distinct: |_, puzzle| moves(puzzle, &[(1, 2), (1, -2), (2, 1), (2, -1)]),
    ..Rule::WHOLE_GRID
};

pub static ANTI_KING: Rule = Rule {
    keyword: "anti-king",
    example: "anti-king",
    sentence: "cells that touch, if only at a corner, differ",
    distinct: |_, puzzle| moves(puzzle, &[(1, 1), (1, -1)]),
    ..Rule::WHOLE_GRID
};

fn moves(puzzle: &Puzzle, steps: &[(isize, isize)]) -> Vec<Vec<Var>> {
    puzzle.layout.pairs(steps).into_iter().map(Vec::from).collect()
}
