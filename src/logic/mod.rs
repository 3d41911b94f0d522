//! Solving as a person would: always the easiest step there is, and never search.

mod chains;
mod clues;
mod combinations;
mod fish;
mod groups;
mod houses;
mod sheet;
mod tallies;
mod wording;

use std::fmt;

pub(crate) use sheet::Sheet;

use crate::model::{Set, Var};
use crate::puzzle::Puzzle;
use crate::solve::{Limits, Stopped};

/// How hard a puzzle is, from the hardest technique that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// Singles, and what each clue allows by itself.
    Easy,
    /// Locked candidates, a cage's must-have values, and pairs.
    Medium,
    /// Larger subsets, innies and outies, fish and wings.
    Hard,
    /// Short chains that end in a contradiction.
    Expert,
    /// It takes long chains, or the techniques do not finish it.
    Diabolical,
}

impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["easy", "medium", "hard", "expert", "diabolical"][*self as usize])
    }
}

pub(crate) struct Technique {
    pub name: &'static str,
    pub grade: Grade,
    find: fn(&mut Sheet) -> Option<Deduction>,
}

/// In order of difficulty.
pub(crate) static TECHNIQUES: &[Technique] = &[
    Technique { name: "naked single", grade: Grade::Easy, find: houses::naked_single },
    Technique {
        name: "hidden single",
        grade: Grade::Easy,
        find: |sheet| houses::hidden_single(sheet).or_else(|| groups::hidden_single(sheet)),
    },
    Technique { name: "clue", grade: Grade::Easy, find: clues::by_itself },
    Technique { name: "locked candidates", grade: Grade::Medium, find: houses::locked_candidates },
    Technique { name: "must-have value", grade: Grade::Medium, find: clues::must_have },
    Technique { name: "naked pair", grade: Grade::Medium, find: |sheet| houses::naked_subset(sheet, 2) },
    Technique { name: "hidden pair", grade: Grade::Medium, find: |sheet| houses::hidden_subset(sheet, 2) },
    Technique { name: "naked triple", grade: Grade::Hard, find: |sheet| houses::naked_subset(sheet, 3) },
    Technique { name: "hidden triple", grade: Grade::Hard, find: |sheet| houses::hidden_subset(sheet, 3) },
    Technique { name: "naked quad", grade: Grade::Hard, find: |sheet| houses::naked_subset(sheet, 4) },
    Technique { name: "hidden quad", grade: Grade::Hard, find: |sheet| houses::hidden_subset(sheet, 4) },
    Technique { name: "innies and outies", grade: Grade::Hard, find: clues::innies_and_outies },
    Technique { name: "X-wing", grade: Grade::Hard, find: |sheet| fish::fish(sheet, 2) },
    Technique { name: "swordfish", grade: Grade::Hard, find: |sheet| fish::fish(sheet, 3) },
    Technique { name: "XY-wing", grade: Grade::Hard, find: |sheet| fish::wing(sheet, 2) },
    Technique { name: "XYZ-wing", grade: Grade::Hard, find: |sheet| fish::wing(sheet, 3) },
    Technique { name: "combinations", grade: Grade::Hard, find: combinations::combinations },
    Technique { name: "totals", grade: Grade::Hard, find: tallies::totals },
    Technique { name: "chain", grade: Grade::Expert, find: chains::short },
    Technique { name: "long chain", grade: Grade::Diabolical, find: chains::long },
];

type Removals = smallvec::SmallVec<[(Var, Set); 4]>;

/// What a technique found. `text` is empty unless the sheet narrates.
pub(crate) struct Deduction {
    placement: Option<(Var, usize)>,
    removals: Removals,
    text: String,
}

/// One deduction. Its `Display` is a sentence, whose wording may improve between releases.
///
/// What it finds in a layer or an unknown is told only in that sentence.
#[derive(Clone, Debug)]
pub struct Step {
    technique: &'static str,
    text: String,
    placement: Option<((usize, usize), i64)>,
    removals: Vec<((usize, usize), i64)>,
}

impl Step {
    /// The technique's name, such as `hidden single`.
    pub fn technique(&self) -> &str {
        self.technique
    }

    /// The cell that it fills, as row and column from 0, and the value.
    pub fn placement(&self) -> Option<((usize, usize), i64)> {
        self.placement
    }

    /// The candidates that it rules out, besides those that a placement does.
    pub fn removals(&self) -> &[((usize, usize), i64)] {
        &self.removals
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// The steps that a person could take, as far as the techniques go.
#[derive(Clone, Debug)]
pub struct Walkthrough {
    steps: Vec<Step>,
    grade: Grade,
}

impl Walkthrough {
    /// The steps, each the easiest at its turn.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// [`Grade::Diabolical`] if the steps do not fill the grid, which is so of any puzzle without exactly one solution.
    pub fn grade(&self) -> Grade {
        self.grade
    }
}

impl Puzzle {
    /// Solves by human techniques alone.
    ///
    /// ```
    /// let puzzle = gridwit::parse("latin 2\ngreater r1c1 r1c2")?;
    /// let walkthrough = puzzle.explain(gridwit::Limits::default())?;
    /// assert_eq!(walkthrough.grade(), gridwit::Grade::Easy);
    /// assert_eq!(walkthrough.steps().iter().filter_map(gridwit::Step::placement).count(), 4);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn explain(&self, limits: Limits) -> Result<Walkthrough, Stopped> {
        let mut sheet = Sheet::new(self, true, limits.budget().deadline)?;
        let steps = sheet.steps(false)?;
        Ok(Walkthrough { steps, grade: sheet.grade() })
    }
}

impl Sheet<'_> {
    /// Takes the easiest step up to `ceiling`, and returns it with its place in `TECHNIQUES`.
    fn advance(&mut self, ceiling: Grade) -> Option<(usize, Deduction)> {
        if self.is_broken || self.open_cells == 0 {
            return None;
        }
        let deadline = self.deadline;
        let mut allowed = TECHNIQUES.iter().take_while(|it| it.grade <= ceiling && !deadline.has_passed()).enumerate();
        let (index, deduction) = allowed.find_map(|(index, technique)| Some((index, (technique.find)(self)?)))?;
        self.apply(&deduction);
        self.uses[index] += 1;
        Some((index, deduction))
    }

    /// Works on, with no technique above `ceiling`, until `is_done`; false if it gets stuck or time is up first.
    pub fn work_until(&mut self, ceiling: Grade, mut is_done: impl FnMut(&Self) -> bool) -> bool {
        while !is_done(self) {
            if self.advance(ceiling).is_none() {
                return false;
            }
        }
        true
    }

    /// The steps to the end, or only to the next value placed in the main grid.
    pub fn steps(&mut self, is_hint: bool) -> Result<Vec<Step>, Stopped> {
        let (puzzle, mut steps) = (self.puzzle, Vec::new());
        while let Some((index, Deduction { placement, removals, text })) = self.advance(Grade::Diabolical) {
            let entry = |cell: Var, value: usize| (puzzle.layout.position(cell), puzzle.values[value]);
            let is_cell = |var: Var| puzzle.declared_at(var).is_none();
            let removed = removals
                .iter()
                .filter(|it| is_cell(it.0))
                .flat_map(|&(cell, values)| crate::model::set::members(values).map(move |it| entry(cell, it)));
            let placement = placement.filter(|it| is_cell(it.0)).map(|(cell, value)| entry(cell, value));
            steps.push(Step { technique: TECHNIQUES[index].name, text, placement, removals: removed.collect() });
            if is_hint && placement.is_some() {
                break;
            }
        }
        self.deadline.check()?;
        Ok(steps)
    }

    /// The techniques used so far, each with how often.
    pub fn techniques_used(&self) -> impl Iterator<Item = (&'static Technique, usize)> {
        TECHNIQUES.iter().zip(self.uses.iter().copied()).filter(|&(_, count)| count > 0)
    }

    pub fn grade(&self) -> Grade {
        let hardest = self.techniques_used().last().map_or(Grade::Easy, |(technique, _)| technique.grade);
        if self.is_solved() { hardest } else { Grade::Diabolical }
    }
}

#[cfg(test)]
mod tests;
