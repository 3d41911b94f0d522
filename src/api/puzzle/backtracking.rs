//! A textbook search, for a program that shows it.

use std::fmt;

use super::Puzzle;
use crate::engine::{Budget, Limits, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::model::{Var, Variable};
use crate::solve::textbook::{Backtracker, Event, Method};

/// What a [`Backtracking`] search does next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchEvent {
    /// It writes this value in.
    Placed(Variable, i64),
    /// No value fits here.
    DeadEnd(Variable),
    /// It takes this value back.
    Retreated(Variable, i64),
    /// Nothing is open. The search goes on from here, to any further solution.
    Solved(Solution),
}

/// The events of a textbook search. It ends once every way has been tried, or after a [`Stopped`].
pub struct Backtracking<'a> {
    puzzle: &'a CheckedPuzzle,
    search: Backtracker<'a>,
    /// `None` once it has been stopped.
    budget: Option<Budget>,
}

impl Backtracking<'_> {
    /// How many values it has written in so far, with those that it took back.
    pub fn placements(&self) -> u64 {
        self.search.placements
    }

    fn public(&self, event: Event) -> SearchEvent {
        let variable = |var: Var| self.puzzle.fields().variable(var);
        match event {
            Event::Placed { var, value } => SearchEvent::Placed(variable(var), self.puzzle.values_of(var)[value]),
            Event::DeadEnd { var } => SearchEvent::DeadEnd(variable(var)),
            Event::Retreated { var, value } => SearchEvent::Retreated(variable(var), self.puzzle.values_of(var)[value]),
            Event::Solved => SearchEvent::Solved(self.search.filling()),
        }
    }
}

impl Iterator for Backtracking<'_> {
    type Item = Result<SearchEvent, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.search.next_event(self.budget.as_mut()?).transpose()?;
        self.budget.take_if(|_| next.is_err());
        Some(next.map(|event| self.public(event)))
    }
}

impl fmt::Debug for Backtracking<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Backtracking").field("placements", &self.placements()).finish_non_exhaustive()
    }
}

impl Puzzle {
    /// Searches as a textbook does, one event at a time. Each placement counts as a guess.
    ///
    /// ```
    /// use gridwit::{Limits, Method, SearchEvent};
    ///
    /// let puzzle = gridwit::parse("latin 2\ngreater r1c1 r1c2")?;
    /// let mut search = puzzle.backtrack(Method::Plain, Limits::default());
    /// search.find(|event| matches!(event, Ok(SearchEvent::Solved(_))));
    /// assert_eq!(search.placements(), 5);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn backtrack(&self, method: Method, limits: Limits) -> Backtracking<'_> {
        let puzzle = &self.checked;
        Backtracking { puzzle, search: Backtracker::new(puzzle, method), budget: Some(limits.budget()) }
    }
}
