//! Backtracking as the courses teach it, one event at a time. Nothing is inferred, so its counts match a student's.

mod checks;

use checks::Checks;
use rustc_hash::FxHashSet;

use crate::engine::{Budget, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::model::{Sites, Var};

/// A textbook's way to backtrack. A value fits a cell if it repeats nothing in a house, and meets every clue that it
/// completes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Method {
    /// Cells in reading order, and values ascending
    Plain,
    /// The same, backing up as soon as no value fits some cell
    Forward,
    /// As forward, on the first cell that the fewest values fit
    Fewest,
}

/// A value is an index into those of its variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Placed {
        var: Var,
        value: usize,
    },
    /// No value fits this variable.
    DeadEnd {
        var: Var,
    },
    Retreated {
        var: Var,
        value: usize,
    },
    Solved,
}

/// One level of the recursion.
struct Choice {
    var: Var,
    /// Descending, so that the next is the last.
    untried: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Next {
    Start,
    Choose,
    Retreat,
    Nothing,
}

pub struct Backtracker<'a> {
    puzzle: &'a CheckedPuzzle,
    method: Method,
    checks: Checks<'a>,
    /// The variables with no given, in reading order.
    order: Vec<Var>,
    choices: Vec<Choice>,
    next: Next,
    pub placements: u64,
    /// Kept only where hidden variables could give one answer twice.
    answers: FxHashSet<Vec<u8>>,
}

impl<'a> Backtracker<'a> {
    pub fn new(puzzle: &'a CheckedPuzzle, method: Method) -> Self {
        let (order, choices, answers) = Default::default();
        Self { puzzle, method, checks: Checks::new(puzzle), order, choices, next: Next::Start, placements: 0, answers }
    }

    /// How many placements stand.
    pub fn depth(&self) -> usize {
        self.choices.len()
    }

    pub fn is_open(&self, var: Var) -> bool {
        self.checks.held(var).is_none()
    }

    /// The values so far, with its least for each variable that is open.
    pub fn filling(&self) -> Solution {
        Solution::of(self.puzzle, self.checks.indices.clone())
    }

    /// `None` once every way has been tried.
    pub fn next_event(&mut self, budget: &mut Budget) -> Result<Option<Event>, Stopped> {
        loop {
            if budget.is_out_of_guesses() || budget.tick_is_late() {
                return Err(Stopped);
            }
            let event = match self.next {
                Next::Start => {
                    self.next = if self.start(budget)? { Next::Choose } else { Next::Nothing };
                    continue;
                }
                Next::Choose => self.advance(budget)?,
                Next::Retreat => self.retreat(),
                Next::Nothing => return Ok(None),
            };
            if event.is_some() {
                return Ok(event);
            }
        }
    }

    /// False if the givens break a rule.
    fn start(&mut self, budget: &mut Budget) -> Result<bool, Stopped> {
        let puzzle = self.puzzle;
        let is_possible = self.checks.start(budget)?;
        let fields = puzzle.fields().all().filter(|field| !matches!(field.sites, Sites::Pages(_)));
        self.order = fields.flat_map(|field| field.vars()).filter(|&var| self.is_open(var)).collect();
        self.order.sort_by_cached_key(|&var| puzzle.field_of(var).site_of(var));
        Ok(is_possible)
    }

    /// Places the next value of the last choice, which is first made unless it has just been taken back.
    fn advance(&mut self, budget: &mut Budget) -> Result<Option<Event>, Stopped> {
        if self.choices.last().is_none_or(|last| !self.is_open(last.var)) {
            let Some(choice) = self.choose(budget)? else {
                self.next = Next::Retreat;
                return Ok(self.is_new_answer().then_some(Event::Solved));
            };
            if choice.untried.is_empty() {
                self.next = Next::Retreat;
                return Ok(Some(Event::DeadEnd { var: choice.var }));
            }
            self.choices.push(choice);
        }
        let Some((var, value)) = self.choices.last_mut().and_then(|last| Some((last.var, last.untried.pop()?))) else {
            self.choices.pop();
            self.next = Next::Retreat;
            return Ok(None);
        };
        self.checks.place(var, value);
        (self.placements, budget.guesses) = (self.placements + 1, budget.guesses + 1);
        Ok(Some(Event::Placed { var, value }))
    }

    fn retreat(&mut self) -> Option<Event> {
        self.next = if self.choices.is_empty() { Next::Nothing } else { Next::Choose };
        let var = self.choices.last()?.var;
        let value = self.checks.held(var)?;
        self.checks.clear(var);
        Some(Event::Retreated { var, value })
    }

    /// `None` if nothing is open. A choice with no value is a dead end.
    fn choose(&mut self, budget: &mut Budget) -> Result<Option<Choice>, Stopped> {
        let mut best: Option<Choice> = None;
        let first = if self.method == Method::Fewest { 0 } else { self.depth() };
        for &var in &self.order[first..] {
            if !self.is_open(var) {
                continue;
            }
            let untried = self.checks.fitting(var, budget)?;
            let is_fewer = |best: &Choice| self.method == Method::Fewest && untried.len() < best.untried.len();
            if self.method == Method::Plain || untried.is_empty() {
                return Ok(Some(Choice { var, untried }));
            } else if best.as_ref().is_none_or(is_fewer) {
                best = Some(Choice { var, untried });
            }
        }
        Ok(best)
    }

    fn is_new_answer(&mut self) -> bool {
        let count = self.puzzle.answer_count();
        count == self.puzzle.var_count() || self.answers.insert(self.checks.indices[..count].to_vec())
    }
}
