//! What clues and expressions come to on one filling of a puzzle.

use std::sync::Arc;

use super::fault::Outcome;
use super::templates::{Bill, plain_ir};
use super::value::Value;
use super::{Arguments, Occasion, Unroller};
use crate::language::puzzle::{CheckedPuzzle, Clue, Solution};
use crate::language::written::Definition;
use crate::model::terms::{TRUE, Truth};
use crate::model::{Var, Vars};

pub struct Workings<'a> {
    unroller: Unroller<'a>,
    indices: Vec<u8>,
    numbers: Vec<i64>,
    /// That of all the clues tried so far, the same on any machine.
    pub work: usize,
    /// What was wrong with the last expression that had no value.
    pub fault: Option<String>,
}

impl<'a> Workings<'a> {
    /// With no solution, every variable has its least value.
    pub fn new(puzzle: &'a CheckedPuzzle, solution: Option<&Solution>) -> Self {
        let indices = solution.map_or_else(|| vec![0; puzzle.var_count()], |it| it.indices.clone());
        let numbers = solution.map(Solution::grid).unwrap_or_default();
        Self { unroller: Unroller::new(puzzle, puzzle.blank_terms()), indices, numbers, work: 0, fault: None }
    }

    pub fn number_at(&self, var: Var) -> i64 {
        self.numbers[var]
    }

    fn is_true(&self, truth: Truth) -> bool {
        self.unroller.terms.evaluator(|var| self.indices[var as Var].into()).truth(truth)
    }

    fn renew(&mut self) {
        self.unroller.terms.renew_allowances();
        self.unroller.terms.excess = None;
        (self.unroller.frame, self.unroller.depth) = (0, 0);
    }

    /// Whether the clue is well formed, asks something, and is met.
    pub fn is_met(&mut self, clue: &Clue) -> bool {
        let puzzle = self.unroller.puzzle;
        let Some(definition) = clue.rule.definition() else { return clue.holds(puzzle, &self.numbers) };
        let mut bill = Bill::default();
        let plain = plain_ir(clue, puzzle, &mut bill);
        self.work += bill.work;
        if let Some(irs) = plain {
            return !irs.is_empty() && irs.iter().all(|ir| ir.holds(&puzzle.values, &self.numbers));
        }
        self.renew();
        let truth = self.unroller.clue(clue, definition);
        self.work += self.unroller.terms.work;
        truth.is_ok_and(|truth| truth != TRUE && self.is_true(truth))
    }

    /// False if no filling could meet a condition.
    pub fn is_possible(&mut self, condition: &Arc<Definition>) -> bool {
        let truth = self.value_of(condition).and_then(|value| self.unroller.truth(&value));
        self.noting_fault(truth).is_some_and(|it| it != Truth::Fixed(false))
    }

    fn noting_fault<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        outcome.map_err(|slip| self.fault = Some(slip.message().into())).ok()
    }

    fn value_of(&mut self, definition: &Definition) -> Outcome<Value> {
        self.renew();
        self.unroller.enter(definition, Arguments::new(), Occasion::Statement)
    }

    /// The members of a list that are there. Anything else is its own one member.
    fn members(&mut self, value: &Value) -> Outcome<Vec<Value>> {
        if !value.is_list() {
            return Ok(vec![value.clone()]);
        }
        let list = self.unroller.list(value)?;
        Ok(list.iter().filter(|member| self.is_true(member.is_present)).map(|member| member.value.clone()).collect())
    }

    /// `None` unless the definition gives a list of cells, or of lists of them.
    pub fn places(&mut self, definition: &Definition) -> Option<Vec<Vars>> {
        let places = self.value_of(definition).and_then(|list| self.members(&list)).and_then(|places| {
            let cells_of = |place: &Value| {
                self.renew();
                self.members(place)?.iter().map(|cell| Ok(self.unroller.cell(cell)?.place)).collect()
            };
            places.iter().map(cells_of).collect::<Outcome<Vec<Vars>>>()
        });
        Some(self.noting_fault(places)?.into_iter().filter(|place| !place.is_empty()).collect())
    }

    /// `None` unless the definition gives a fixed number, or a list of some.
    pub fn numbers(&mut self, definition: &Definition) -> Option<Vec<i64>> {
        let members = self.value_of(definition).and_then(|list| self.members(&list));
        let numbers = members.and_then(|all| all.iter().map(|number| self.unroller.integer(number)).collect());
        self.noting_fault(numbers).filter(|numbers: &Vec<i64>| !numbers.is_empty())
    }
}
