//! What clues and expressions come to on one filling of a puzzle.

use std::sync::Arc;

use super::arguments::is_only_equated;
use super::fault::Outcome;
use super::templates::{Bill, plain_ir};
use super::value::Value;
use super::{Arguments, Occasion, Unroller};
use crate::language::puzzle::{CheckedPuzzle, Clue, SOME_NUMBER, Solution};
use crate::language::written::{Definition, Sort};
use crate::model::terms::{Number, TRUE, Truth};
use crate::model::{Var, Vars};

pub struct Workings<'a> {
    /// It has the filling, if there is one.
    unroller: Unroller<'a>,
    /// One with no filling, made when it is first wanted.
    open_unroller: Option<Unroller<'a>>,
    /// That of all the clues tried so far, the same on any machine.
    pub work: usize,
    /// What was wrong with the last expression that had no value.
    pub fault: Option<String>,
}

/// What a filling makes of a number that a rule only equates with something.
pub enum Equated {
    Met(i64),
    /// No other number could do. This one may, if it only failed for lying outside the range of a `?`.
    Only(i64),
    None,
}

impl Definition {
    /// Whether it has one number, which it uses only as one side of an equation that must hold.
    pub fn only_equates_its_number(&self) -> bool {
        let mut numbers = self.parameters.iter().filter(|it| matches!(it.sort, Sort::Number | Sort::Numbers));
        let first = numbers.next().filter(|first| first.sort == Sort::Number && numbers.next().is_none());
        first.is_some_and(|number| is_only_equated(number, self))
    }
}

impl Unroller<'_> {
    fn renew(&mut self) {
        self.terms.renew_allowances();
        self.terms.excess = None;
        (self.frame, self.depth) = (0, 0);
    }

    /// `None` if the clue has a fault.
    fn afresh(&mut self, clue: &Clue) -> Option<Truth> {
        self.renew();
        self.clue(clue, clue.rule.definition()?).ok()
    }
}

impl<'a> Workings<'a> {
    /// With no solution, a list has the members that it would if every variable had its least value.
    pub fn new(puzzle: &'a CheckedPuzzle, solution: Option<&Solution>) -> Self {
        let unroller =
            Unroller { filling: solution.map(Solution::grid), ..Unroller::new(puzzle, puzzle.blank_terms()) };
        Self { unroller, open_unroller: None, work: 0, fault: None }
    }

    fn filling(&self) -> &[i64] {
        self.unroller.filling.as_deref().unwrap_or_default()
    }

    pub fn number_at(&self, var: Var) -> i64 {
        self.filling()[var]
    }

    fn is_true(&self, truth: Truth) -> bool {
        self.unroller.terms.evaluator(|_| 0).truth(truth)
    }

    /// Whether the clue is well formed, asks something, and is met.
    pub fn is_met(&mut self, clue: &Clue) -> bool {
        self.is_plainly_met(clue).unwrap_or_else(|| self.holds_on_the_filling(clue) && self.asks_something(clue))
    }

    /// The same, though it may ask nothing.
    pub fn holds(&mut self, clue: &Clue) -> bool {
        self.is_plainly_met(clue).unwrap_or_else(|| self.holds_on_the_filling(clue))
    }

    /// `None` for a clue that comes to terms.
    fn is_plainly_met(&mut self, clue: &Clue) -> Option<bool> {
        let (puzzle, mut bill) = (self.unroller.puzzle, Bill::default());
        if clue.rule.is_cage() {
            return Some(clue.holds(puzzle, self.filling()));
        }
        let plain = plain_ir(clue, puzzle, &mut bill);
        self.work += bill.work;
        plain.map(|irs| !irs.is_empty() && irs.iter().all(|ir| ir.holds(&puzzle.values, self.filling())))
    }

    fn holds_on_the_filling(&mut self, clue: &Clue) -> bool {
        let truth = self.unroller.afresh(clue);
        self.work += self.unroller.terms.work;
        truth == Some(TRUE)
    }

    fn asks_something(&mut self, clue: &Clue) -> bool {
        let puzzle = self.unroller.puzzle;
        let unroller = self.open_unroller.get_or_insert_with(|| Unroller::new(puzzle, puzzle.blank_terms()));
        let truth = unroller.afresh(clue);
        self.work += unroller.terms.work;
        truth.is_some_and(|truth| truth != TRUE)
    }

    /// The one number with which a clue could be met, where its rule only equates that with something.
    pub fn equated(&mut self, clue: &Clue) -> Equated {
        let blank = Clue { numbers: [SOME_NUMBER].into(), ..clue.clone() };
        self.unroller.equated = None;
        match (self.holds_on_the_filling(&blank), self.unroller.equated) {
            (true, Some(Number::Fixed(number))) => Equated::Met(number),
            (_, Some(Number::Fixed(number))) => Equated::Only(number),
            _ => Equated::None,
        }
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
        self.unroller.renew();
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
                self.unroller.renew();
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
