//! A step as the library gives it: its data and its words.

use std::fmt;

use super::Sheet;
use super::narration::Telling;
use crate::model::{Set, Var, Variable, set};

/// A cell, as its row and column from 0, and a value.
type GridCandidate = ((usize, usize), i64);

/// One deduction. Its `Display` is a sentence, whose wording may improve between releases.
///
/// The methods that give rows and columns speak of the main grid. [`placed`](Self::placed), [`removed`](Self::removed)
/// and [`grounds`](Self::grounds) cover every field.
#[derive(Clone, Debug)]
pub struct Step {
    technique: &'static str,
    rating: f64,
    cells: Vec<(usize, usize)>,
    candidates: Vec<GridCandidate>,
    houses: Vec<Area>,
    clues: Vec<Area>,
    links: Vec<(GridCandidate, GridCandidate, bool)>,
    placement: Option<GridCandidate>,
    removals: Vec<GridCandidate>,
    placed: Option<(Variable, i64)>,
    settled: Vec<(Variable, i64)>,
    removed: Vec<(Variable, i64)>,
    grounds: Vec<(Variable, i64)>,
    text: String,
}

/// A house or a clue that a [`Step`] rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    name: String,
    cells: Vec<(usize, usize)>,
    line: Option<usize>,
}

impl Area {
    /// What a sentence calls it, such as "row 3".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells, as rows and columns from 0. A rule for the whole grid has none.
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    /// The line of a clue in its file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Step {
    /// The technique's name, such as `hidden single`.
    pub fn technique(&self) -> &str {
        self.technique
    }

    /// How hard it is, on Sudoku Explainer's scale.
    pub fn rating(&self) -> f64 {
        self.rating
    }

    /// The cells that it rests on, as rows and columns from 0.
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    /// The candidates that it rests on.
    pub fn candidates(&self) -> &[((usize, usize), i64)] {
        &self.candidates
    }

    /// The rows, columns and regions that it rests on.
    pub fn houses(&self) -> &[Area] {
        &self.houses
    }

    /// The clues that it rests on.
    pub fn clues(&self) -> &[Area] {
        &self.clues
    }

    /// The links of a chain: two candidates, and whether at least one is true (a strong link) or at most one.
    #[expect(clippy::type_complexity, reason = "the same pairs as in the other methods")]
    pub fn links(&self) -> &[(((usize, usize), i64), ((usize, usize), i64), bool)] {
        &self.links
    }

    /// The cell that it fills, as row and column from 0, and the value.
    pub fn placement(&self) -> Option<((usize, usize), i64)> {
        self.placement
    }

    /// The candidates that it rules out, besides those that a placement does.
    pub fn removals(&self) -> &[((usize, usize), i64)] {
        &self.removals
    }

    /// As [`placement`](Self::placement), in any field.
    pub fn placed(&self) -> Option<&(Variable, i64)> {
        self.placed.as_ref()
    }

    /// Every variable that it fills, in any field. The first is that of [`placed`](Self::placed).
    pub fn settled(&self) -> &[(Variable, i64)] {
        &self.settled
    }

    /// As [`removals`](Self::removals), in every field.
    pub fn removed(&self) -> &[(Variable, i64)] {
        &self.removed
    }

    /// As [`candidates`](Self::candidates), in every field.
    pub fn grounds(&self) -> &[(Variable, i64)] {
        &self.grounds
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Sheet<'_> {
    pub(super) fn step(&self, telling: Telling) -> Step {
        let (puzzle, Telling { technique, rating, grounds, removed, settled, text }) = (self.puzzle, telling);
        let removed = &removed[..];
        let position = |var: Var| puzzle.is_on_grid(var).then(|| puzzle.layout.position(var));
        let candidate = |(var, value): (Var, usize)| Some((position(var)?, puzzle.values[value]));
        let listed = |sets: &[(Var, Set)]| {
            once_each(
                sets.iter().flat_map(|&(var, values)| set::members(values).filter_map(move |it| candidate((var, it)))),
            )
        };
        let in_field = |(var, value): (Var, usize)| (puzzle.fields().variable(var), puzzle.values_of(var)[value]);
        let in_fields = |sets: &[(Var, Set)]| {
            let each = sets.iter().flat_map(|&(var, values)| set::members(values).map(move |value| (var, value)));
            once_each(each).into_iter().filter(|&(var, _)| var < puzzle.var_count()).map(in_field).collect()
        };
        let positions = |vars: &[Var]| vars.iter().filter_map(|&var| position(var)).collect();
        let house =
            |index: usize| Area { name: self.house(index), cells: positions(self.board.house(index)), line: None };
        let clue = |index: usize| {
            let clue = &puzzle.clues[index];
            let line = Some(puzzle.origin.source.in_file(clue.span).1.line).filter(|&line| line > 0);
            Area { name: self.clue(clue), cells: positions(&clue.cells), line }
        };
        Step {
            technique,
            rating: f64::from(rating) / 10.0,
            cells: once_each(grounds.candidates.iter().filter_map(|it| position(it.0))),
            candidates: listed(&grounds.candidates),
            houses: once_each(grounds.houses).into_iter().map(house).collect(),
            clues: once_each(grounds.clues).into_iter().map(clue).collect(),
            links: grounds
                .links
                .iter()
                .filter_map(|it| Some((candidate(it.from)?, candidate(it.to)?, it.is_strong)))
                .collect(),
            placement: settled.first().copied().and_then(candidate),
            removals: listed(removed),
            placed: settled.first().copied().map(in_field),
            settled: settled.iter().copied().map(in_field).collect(),
            removed: in_fields(removed),
            grounds: in_fields(&grounds.candidates),
            text,
        }
    }
}

fn once_each<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = rustc_hash::FxHashSet::default();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
