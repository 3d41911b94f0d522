//! Lines that wander through touching cells, and patches that grow, as far as their rule holds.

use super::places::style_of;
use super::{Fitter, Occupancy, Place};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::rules::{Rule, Shape};
use crate::language::written::Style;
use crate::model::random::Random;
use crate::model::{Var, Vars};

const LINE_LENGTHS: [usize; 2] = [3, 7];
const PATCH_SIZES: [usize; 2] = [2, 4];
const TRIES_AT_A_CELL: usize = 2;
/// A line may go on for so many cells in the hope that it holds again.
const MAX_BLIND_STEPS: usize = 3;
const STEPS: [(isize, isize); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// A rule to draw clues of.
pub struct Stroke<'a> {
    pub rule: &'a Rule,
    /// Those that all its clues have.
    pub numbers: Option<Vec<i64>>,
}

impl Stroke<'_> {
    fn is_line(&self) -> bool {
        self.rule.shape() == Shape::Line
            || style_of(self.rule).is_some_and(|it| it.is_line() || matches!(it, Style::Arrow | Style::Pill))
    }

    /// The number on a line is mostly a part of its rule, so it is that of the puzzle's other lines, or of the example.
    fn usual_numbers(&self, puzzle: &CheckedPuzzle) -> Option<Vec<i64>> {
        let drawn = puzzle.clues.iter().find(|clue| clue.rule == *self.rule).map(|clue| clue.numbers.to_vec());
        let shown = || Some(self.rule.example()?.split(' ').filter_map(|word| word.parse().ok()).collect());
        let is_set = self.is_line() && *self.rule.numbers().start() > 0 && self.rule.example().is_some();
        self.numbers.clone().or_else(|| is_set.then(|| drawn.or_else(shown))?)
    }
}

/// Clues that hold, the longer ones mostly first. Each takes its room in the `occupancy`.
pub fn drawn_clues(
    strokes: &[Stroke],
    fitter: &mut Fitter,
    occupancy: &mut Occupancy,
    random: &mut Random,
) -> Vec<Clue> {
    let (puzzle, mut drawn) = (fitter.puzzle, Vec::new());
    let layout = &puzzle.layout;
    // The second round fills the gaps that the first left.
    for _ in 0..2 {
        let mut found: Vec<(usize, Clue)> = Vec::new();
        for stroke in strokes {
            let mut pen = Pen { stroke, numbers: stroke.usual_numbers(puzzle), occupancy, fitter, random };
            for start in layout.cells().filter(|&cell| occupancy.has_room_in(cell, layout)) {
                for _ in 0..TRIES_AT_A_CELL {
                    found.extend(pen.draw_from(start).map(|clue| (2 * clue.cells.len() + pen.random.below(5), clue)));
                }
            }
        }
        found = random.shuffled(found);
        found.sort_by_key(|&(merit, _)| std::cmp::Reverse(merit));
        for (_, clue) in found {
            if occupancy.has_room_for(&clue, layout) {
                occupancy.take(&clue, layout);
                drawn.push(clue);
            }
        }
    }
    drawn
}

struct Pen<'a, 'b> {
    stroke: &'a Stroke<'a>,
    numbers: Option<Vec<i64>>,
    occupancy: &'a Occupancy,
    fitter: &'a mut Fitter<'b>,
    random: &'a mut Random,
}

impl Pen<'_, '_> {
    fn draw_from(&mut self, start: Var) -> Option<Clue> {
        let (rule, layout) = (self.stroke.rule, &self.fitter.puzzle.layout);
        let [fewest, most] = if self.stroke.is_line() { LINE_LENGTHS } else { PATCH_SIZES };
        let within_rule = |length: usize| length.clamp(*rule.cells().start(), *rule.cells().end());
        let (fewest, most) = (within_rule(fewest), within_rule(most.min(layout.rows.max(layout.columns)).max(fewest)));
        let goal = most - self.random.below(most - fewest + 1).min(self.random.below(most - fewest + 1));
        let (mut cells, mut best, mut blind_steps) = (Vars::from_slice(&[start]), None, 0);
        while cells.len() < goal && (blind_steps < MAX_BLIND_STEPS || cells.len() < fewest) {
            let ways_on = self.ways_on(&cells);
            let holding = ways_on.iter().find_map(|&next| Some((next, self.clue_on(&[&cells[..], &[next]].concat())?)));
            let Some(next) = holding.as_ref().map(|&(next, _)| next).or(ways_on.first().copied()) else { break };
            cells.push(next);
            blind_steps += usize::from(holding.is_none());
            best = holding.map(|(_, clue)| clue).filter(|_| cells.len() >= fewest).or(best);
        }
        best
    }

    fn clue_on(&mut self, cells: &[Var]) -> Option<Clue> {
        let mut place = Place::of(cells);
        if !self.stroke.is_line() {
            place.cells.sort_unstable();
        }
        self.fitter.fitted(self.stroke.rule, &place, self.numbers.as_deref(), self.random)
    }

    /// The cells that it could take next, with those that look best mostly first.
    fn ways_on(&mut self, cells: &[Var]) -> Vec<Var> {
        let (layout, last) = (&self.fitter.puzzle.layout, cells[cells.len() - 1]);
        let is_free = |next: &Var| !cells.contains(next) && self.occupancy.has_room_in(*next, layout);
        if !self.stroke.is_line() {
            return self.random.shuffled(cells.iter().flat_map(|&cell| layout.neighbours(cell)).filter(is_free));
        }
        let before = cells.len().checked_sub(2).map(|at| cells[at]);
        let mut ways: Vec<(usize, Var)> = Vec::new();
        for (step, next) in STEPS.into_iter().filter_map(|step| Some((step, layout.step(last, step).filter(is_free)?)))
        {
            let is_slanted = step.0 != 0 && step.1 != 0;
            let has_passed = |side: (isize, isize)| layout.step(last, side).is_some_and(|it| cells.contains(&it));
            let is_sharp = before.is_some_and(|before| layout.neighbours(before).any(|it| it == next));
            let crosses_itself = is_slanted && has_passed((step.0, 0)) && has_passed((0, step.1));
            if !is_sharp && !crosses_itself {
                let is_straight = before.and_then(|before| layout.step(before, step)) == Some(last);
                ways.push((self.random.below(10) + 4 * usize::from(is_slanted) + 2 * usize::from(!is_straight), next));
            }
        }
        ways.sort_unstable();
        ways.into_iter().map(|(_, next)| next).collect()
    }
}
