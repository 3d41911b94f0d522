//! The shortest way to one value.

use std::collections::HashSet;

use super::history::History;
use super::reason::Rating;
use super::sheet::Checkpoint;
use super::techniques::{CHAIN, SINGLES, TECHNIQUES, single};
use super::trim::{Route, Shown, trim};
use super::walk::Move;
use super::{Area, Grade, Purpose, Sheet, Step, chains, groups, singles};
use crate::engine::{Budget, Stopped};
use crate::language::puzzle::CheckedPuzzle;
use crate::model::{FieldId, Var, set};
use crate::solve::analysis::{Entries, Marking, Standing};
use crate::text::diagnostic::{Diagnostic, listed};

/// Once a value is within reach, the search for a shorter way goes on with techniques up to this rating.
const WORTH_A_LOOK: Rating = 36;
const MAX_FURTHER_MOVES: usize = 150;
const MOVES_WHEN_STUCK: usize = 3;
const MAX_PLEASANT_STEPS: usize = 4;
const MAX_WAYS: usize = 48;
const MAX_NAMED_CELLS: usize = 64;

/// The shortest way to one more value, or else the mistakes to mend first.
#[derive(Clone, Debug)]
pub struct Hint {
    steps: Vec<Step>,
    mistakes: Vec<Diagnostic>,
    is_stuck: bool,
    nudge: Option<(String, Vec<(usize, usize)>)>,
    /// To check the progress would have taken a long search, so it is taken as right.
    pub(crate) is_unchecked: bool,
    /// The index of the value in each place, before the steps.
    pub(crate) written: Vec<Option<usize>>,
}

impl Hint {
    /// For checking the progress, and as many for the puzzle. A hint must not wait for a long search.
    pub(crate) const MAX_GUESSES: u64 = 4000;

    /// The last one places the value. There are none if the grid is full, or has mistakes.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Where the first step is and its technique, with no value in it: a sentence, and the cells to look at.
    pub fn nudge(&self) -> Option<(&str, &[(usize, usize)])> {
        self.nudge.as_ref().map(|(text, cells)| (&text[..], &cells[..]))
    }

    /// What is wrong with the progress.
    pub fn mistakes(&self) -> &[Diagnostic] {
        &self.mistakes
    }

    /// Whether no value is within reach, so that the steps only rule candidates out.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    pub(crate) fn new(
        puzzle: &CheckedPuzzle,
        progress: Option<&CheckedPuzzle>,
        budget: &mut Budget,
    ) -> Result<Self, Stopped> {
        // This first, for a grid that does not fit the puzzle cannot be copied in.
        let marking = progress.map(|grid| budget.lend(Self::MAX_GUESSES, |it| Marking::new(puzzle, grid, it)));
        let mistakes: Vec<Diagnostic> = marking.iter().flatten().flat_map(Marking::mistakes).cloned().collect();
        let mut sheet = Sheet::new(puzzle, Purpose::Hint, budget.deadline)?;
        let is_finished = marking.iter().flatten().any(|marking| marking.standing() == Standing::Correct);
        let entries =
            progress.filter(|_| mistakes.is_empty()).map(|progress| Entries::of_attempt(progress, puzzle, is_finished));
        entries.iter().for_each(|entries| sheet.copy_in(entries));
        let goals =
            sheet.goals(entries.map_or_else(
                || puzzle.shown_findings().map(|it| it.id).chain([FieldId::GRID]).collect(),
                |it| it.fields,
            ));
        let value = |cell| Some(sheet.domains()[cell]).filter(|&it| it != 0 && sheet.is_placed(cell)).map(set::lowest);
        let (written, is_open) = (puzzle.layout.places().map(value).collect(), mistakes.is_empty() && !sheet.is_full());
        let steps = if is_open { sheet.hint(&goals)? } else { Vec::new() };
        let is_goal =
            |variable| puzzle.fields().find(variable).is_some_and(|var| goals.contains(&puzzle.field_of(var).id));
        let is_stuck = is_open && !steps.iter().flat_map(Step::settled).any(|(variable, _)| is_goal(variable));
        let nudge = steps.first().map(|step| nudge_of(step, puzzle));
        Ok(Self { steps, nudge, mistakes, is_stuck, is_unchecked: matches!(marking, Some(Err(Stopped))), written })
    }
}

fn nudge_of(step: &Step, puzzle: &CheckedPuzzle) -> (String, Vec<(usize, usize)>) {
    let areas = || step.houses().iter().chain(step.clues());
    let mut cells: Vec<(usize, usize)> = areas().flat_map(Area::cells).copied().collect();
    let mut names: Vec<String> = areas().map(|area| area.name().into()).collect();
    // A chain crosses too many houses to name, and a rule for the whole grid is no place.
    if (cells.is_empty() || !step.links().is_empty()) && step.cells().len() <= MAX_NAMED_CELLS {
        cells = step.cells().to_vec();
        names = cells.iter().map(|&(row, column)| puzzle.cell_name(row * puzzle.columns() + column)).collect();
    }
    // What a rule on the whole grid rests on may lie all over it.
    let is_scattered =
        step.links().is_empty() && areas().all(|area| area.cells().is_empty()) && step.clues().len() == 1;
    if names.is_empty() || is_scattered {
        let variables = step.settled().iter().chain(step.removed().iter().filter(|_| step.settled().is_empty()));
        names = variables
            .filter_map(|(variable, _)| puzzle.fields().find(variable))
            .map(|var| puzzle.var_name(var))
            .collect();
        names.dedup();
    }
    let place = listed(names, "and");
    let text = format!("Look at {place}. Technique: {}.", step.technique());
    (text, cells)
}

/// How much a person has to do for some steps.
fn effort(steps: &[Shown]) -> usize {
    const FOR_A_STEP: usize = 400;
    const FOR_A_GLANCE: usize = 120;
    steps.iter().map(|it| FOR_A_STEP + usize::from(it.made.rating()).pow(2) + FOR_A_GLANCE * it.glances.len()).sum()
}

impl Sheet<'_> {
    /// The fields in which a hint ends: those that the person is working on, and once they are full, any of the answer's.
    fn goals(&self, in_hand: Vec<FieldId>) -> Vec<FieldId> {
        let fields = self.puzzle.fields();
        if in_hand.iter().any(|&id| fields.get(id).vars().any(|var| !self.is_placed(var))) {
            return in_hand;
        }
        fields.all().filter(|field| !field.is_hidden).map(|field| field.id).collect()
    }

    /// The steps to the value in one of the `goals` that is cheapest for a person. If none is in reach, the first few.
    pub fn hint(&mut self, goals: &[FieldId]) -> Result<Vec<Step>, Stopped> {
        let start = self.checkpoint();
        let (moves, ways) = self.explore(goals);
        if ways.is_empty() {
            self.deadline.check()?;
        }
        self.rewind(&start);
        let steps = self.best_of(&moves, &ways);
        let is_of_cages = self.puzzle.clues.iter().all(|clue| clue.rule.is_cage());
        if is_of_cages || (!ways.is_empty() && steps.len() <= MAX_PLEASANT_STEPS) {
            return Ok(steps);
        }
        // Many easy steps are harder to follow than a few suppositions.
        let mut hints = if ways.is_empty() { Vec::new() } else { vec![steps.clone()] };
        let easy: Vec<Move> = moves.into_iter().take_while(|made| made.technique.grade == Grade::Easy).collect();
        for first_moves in [Vec::new(), easy] {
            self.rewind(&start);
            hints.extend(self.by_suppositions(goals, first_moves, &start));
        }
        let length = |steps: &Vec<Step>| steps.iter().map(|step| step.to_string().len()).sum::<usize>();
        Ok(hints.into_iter().min_by_key(|steps| (steps.len() > MAX_PLEASANT_STEPS, length(steps))).unwrap_or(steps))
    }

    /// The way of least effort, or with none, the first moves. The sheet is as it was before them.
    fn best_of(&mut self, moves: &[Move], ways: &[Route]) -> Vec<Step> {
        let history = History::of(moves, self);
        let mut best: Option<Vec<Shown>> = None;
        for way in ways {
            // Easier steps may be worth a few more, and a last single may join its step.
            let most_steps = best.as_ref().map_or(usize::MAX, |best| best.len() + best.len() / 4 + 1);
            let steps = trim(moves, Some(way), most_steps, &history, self);
            best = best.into_iter().chain(steps).min_by_key(|steps| effort(steps));
        }
        let first_moves = &moves[..moves.len().min(MOVES_WHEN_STUCK)];
        let best = best.or_else(|| trim(first_moves, None, usize::MAX, &history, self)).unwrap_or_default();
        self.narrate(&best)
    }

    /// The steps to a value by chains, after some first `moves`. The sheet is at `start`.
    fn by_suppositions(&mut self, goals: &[FieldId], mut moves: Vec<Move>, start: &Checkpoint) -> Option<Vec<Step>> {
        let (puzzle, technique) = (self.puzzle, TECHNIQUES.iter().find(|technique| technique.name == CHAIN)?);
        let is_goal = |var: Var| goals.contains(&puzzle.field_of(var).id);
        moves.iter().for_each(|made| self.apply(&made.deduction));
        moves.extend(chains::shortcut(self, is_goal).into_iter().map(|deduction| Move { technique, deduction }));
        let found = singles::all(self).into_iter().filter(|(it, _)| it.placement.is_some_and(|(var, _)| is_goal(var)));
        let way = |(deduction, is_naked)| Route {
            last: Move { technique: single(is_naked), deduction },
            move_count: moves.len(),
        };
        let ways: Vec<Route> = found.map(way).collect();
        self.rewind(start);
        (!ways.is_empty()).then(|| self.best_of(&moves, &ways))
    }

    /// Rules out candidates but writes nothing in the `goals`. Gives the moves, and each single on the way.
    fn explore(&mut self, goals: &[FieldId]) -> (Vec<Move>, Vec<Route>) {
        let (mut moves, mut ways, mut known) = (Vec::<Move>::new(), Vec::new(), HashSet::new());
        let (mut ceiling, mut most_moves) = (Rating::MAX, usize::MAX);
        while !self.is_broken && moves.len() < most_moves {
            let mut found = singles::all(self);
            found.extend(groups::hidden_single(self).map(|deduction| (deduction, false)));
            let mut on_the_way = None;
            for (deduction, is_naked) in found {
                let (placement, made) = (deduction.placement, Move { technique: single(is_naked), deduction });
                if placement.is_some_and(|it| !goals.contains(&self.puzzle.field_of(it.0).id)) {
                    on_the_way.get_or_insert(made);
                } else if known.insert((placement, made.rating())) {
                    ways.push(Route { last: made, move_count: moves.len() });
                }
            }
            if ways.len() >= MAX_WAYS
                || (!ways.is_empty() && moves.len() <= usize::from(!self.puzzle.layout.has_houses))
            {
                break;
            } else if !ways.is_empty() && ceiling == Rating::MAX {
                // Hard steps are slow to find, and more of them seldom make a shorter way.
                let hardest = moves.iter().map(Move::rating).max().unwrap_or(0);
                ceiling = if self.clues.units.is_empty() { hardest.min(WORTH_A_LOOK) } else { WORTH_A_LOOK };
                most_moves = moves.len() + MAX_FURTHER_MOVES;
            }
            let next = on_the_way.or_else(|| {
                let (row, deduction) = self.find(|row, technique| row >= SINGLES && technique.rating <= ceiling)?;
                Some(Move { technique: &TECHNIQUES[row], deduction })
            });
            let Some(next) = next else { break };
            self.apply(&next.deduction);
            moves.push(next);
        }
        (moves, ways)
    }
}
