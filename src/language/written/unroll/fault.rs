//! Mistakes that show only once a clue is worked out, and the conversions that find most of them.

use super::Unroller;
use super::value::{Amount, Cell, List, Value};
use crate::language::puzzle::Clue;
use crate::language::written::tree::Expression;
use crate::model::terms::{Excess, FALSE, Number, TRUE, Truth};
use crate::text::bounds::{
    MAX_AUTOMATON_MOVES, MAX_LIST_DEPTH, MAX_NUMBER, MAX_TERM_DEPTH, MAX_UNROLL_DEPTH, MAX_UNROLL_WORK,
};
use crate::text::diagnostic::{Code, Problem, plural};
use crate::text::{Source, Span};

/// A mistake that shows only once a clue is worked out.
pub struct Fault {
    /// Its code, message and help, with no label yet.
    pub problem: Problem,
    /// The index of the clue.
    pub clue: usize,
    /// The expression at fault, the file that it is in if that is not the puzzle's, and its label.
    pub span: Span,
    pub file: Option<Source>,
    pub label: String,
}

impl Fault {
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let name = |fault: &Self| fault.file.as_ref().map(|file| file.name.clone());
        (self.span, &self.label, name(self)) == (other.span, &other.label, name(other))
            && ![Code::BadIndex, Code::RuleMisfit].contains(&self.problem.code)
    }
}

/// A fault on its way out, which learns its place as it goes.
pub struct Slip {
    problem: Problem,
    label: String,
    span: Option<Span>,
    file: Option<Option<Source>>,
}

pub type Outcome<T> = Result<T, Box<Slip>>;

impl Slip {
    pub fn new(code: Code, message: impl Into<String>, label: impl Into<String>, help: &str) -> Box<Self> {
        Box::new(Self { problem: Problem::new(code, message).help(help), label: label.into(), span: None, file: None })
    }

    pub fn wrong_type(wanted: &str, found: &Value) -> Box<Self> {
        let message = format!("expected {wanted}, but found {}", found.description());
        let help = "a cell or a truth may stand for a number, but nothing else stands for another type";
        Self::new(Code::WrongType, message, format!("this needs {wanted}"), help)
    }

    pub fn arguments(name: &str, wanted: usize) -> Box<Self> {
        let message = format!("`{name}` takes {}", plural(wanted, "argument"));
        Self::new(Code::WrongType, message, "in this call", "give each argument, in order")
    }

    /// Ends a search for a plain meaning. Nobody is shown it.
    pub fn not_plain() -> Box<Self> {
        Self::new(Code::WrongType, "", "", "")
    }

    pub fn too_deep() -> Box<Self> {
        let message = format!("this passes the limit of {MAX_UNROLL_DEPTH} expressions inside one another");
        Self::new(Code::Limit, message, "too deep", "calls count too; use fewer definitions that build on each other")
    }

    pub fn at(mut self: Box<Self>, span: Span) -> Box<Self> {
        self.span.get_or_insert(span);
        self
    }

    pub fn in_file(mut self: Box<Self>, file: Option<&Source>) -> Box<Self> {
        if self.span.is_some() {
            self.file.get_or_insert_with(|| file.cloned());
        }
        self
    }

    pub fn unplaced(mut self: Box<Self>) -> Box<Self> {
        (self.span, self.file) = (None, None);
        self
    }

    pub fn message(&self) -> &str {
        self.problem.message()
    }

    /// Whether the clue only fails a `needs` of its rule.
    pub fn is_misfit(&self) -> bool {
        self.problem.code == Code::RuleMisfit
    }

    pub fn is_limit(&self) -> bool {
        self.problem.code == Code::Limit
    }

    pub fn of_clue(self, index: usize, clue: &Clue) -> Fault {
        let (span, file) = match self.span {
            Some(span) => (span, self.file.flatten()),
            None => (clue.span, None),
        };
        Fault { problem: self.problem, clue: index, span, file, label: self.label }
    }
}

impl Unroller<'_> {
    #[inline]
    pub(super) fn check_limits(&self) -> Outcome<()> {
        if self.terms.work <= MAX_UNROLL_WORK && self.terms.excess.is_none() { Ok(()) } else { Err(self.limit()) }
    }

    #[inline]
    pub(super) fn within_limits(&self, value: Value) -> Outcome<Value> {
        if matches!(&value, Value::List(list) if list.depth > MAX_LIST_DEPTH) {
            let message = format!("this passes the limit of {MAX_LIST_DEPTH} lists inside one another");
            return Err(Slip::new(Code::Limit, message, "too deep", "`flat` takes a level away"));
        }
        self.check_limits().map(|()| value)
    }

    #[cold]
    fn limit(&self) -> Box<Slip> {
        let (passed, label, help) = match self.terms.excess {
            Some(Excess::Number) => (
                format!("±10^{} for a number", MAX_NUMBER.ilog10()),
                "this can be larger",
                "every number that an expression could reach must keep to it, and so must the largest quotient times the largest divisor",
            ),
            Some(Excess::Depth) => (
                format!("{MAX_TERM_DEPTH} results that rest on one another"),
                "too deep",
                "use `sum`, `all` or another function over a list",
            ),
            Some(Excess::Moves) => (
                format!("{MAX_AUTOMATON_MOVES} moves for a puzzle's automata and patterns"),
                "the moves ran out here",
                "each member takes a move for each of its values and each state; use fewer states or a shorter list",
            ),
            None => (
                format!("{MAX_UNROLL_WORK} steps for spelling out a puzzle's rules"),
                "the work ran out here",
                "each `for` multiplies the work; loop over fewer cells, or filter with `if` earlier",
            ),
        };
        Slip::new(Code::Limit, format!("this passes the limit of {passed}"), label, help)
    }

    /// Pays for work before it is done.
    pub(super) fn charge(&mut self, work: usize) -> Outcome<()> {
        self.terms.work = self.terms.work.saturating_add(work.min(2 * MAX_UNROLL_WORK));
        self.check_limits()
    }

    #[inline]
    pub(super) fn truth(&self, value: &Value) -> Outcome<Truth> {
        if let Value::Truth(truth) = value { Ok(*truth) } else { Err(Slip::wrong_type("a truth", value)) }
    }

    #[inline]
    pub(super) fn truth_of(&mut self, expression: &Expression) -> Outcome<Truth> {
        let value = self.value(expression)?;
        self.truth(&value).map_err(|slip| slip.at(expression.span))
    }

    #[inline]
    pub(super) fn amount(&mut self, value: &Value) -> Outcome<Amount> {
        match *value {
            Value::Amount(amount) => Ok(amount),
            Value::Cell(cell) if !self.puzzle.has_values && cell.var == cell.place => {
                let help = "give the board `values`, or ask about the cell's tracks, fences or room";
                Err(Slip::new(
                    Code::WrongType,
                    "the cells of this board have no values",
                    "this uses one as a number",
                    help,
                ))
            }
            Value::Cell(cell) => Ok(self.number_of(cell.var).into()),
            Value::NoCell => Ok(Amount { number: Number::Fixed(0), exists: FALSE }),
            Value::Place(landmark) => self.value_at(landmark).map(Amount::from),
            Value::Truth(truth) => Ok(self.terms.indicator(truth).into()),
            _ => Err(Slip::wrong_type("a number", value)),
        }
    }

    pub(super) fn integer(&mut self, value: &Value) -> Outcome<i64> {
        let (message, label) = match self.amount(value)? {
            Amount { number: Number::Fixed(value), exists: TRUE } => return Ok(value),
            Amount { number: Number::Fixed(_), .. } => ("this needs a number that exists", "its number may not"),
            _ => ("this needs a fixed number", "its number depends on the solution"),
        };
        Err(Slip::new(Code::WrongType, message, label, "use a number of the clue, a length or a position"))
    }

    #[inline]
    pub(super) fn cell(&self, value: &Value) -> Outcome<Cell> {
        if let Value::Cell(cell) = value { Ok(*cell) } else { Err(Slip::wrong_type("a cell", value)) }
    }

    /// A list that is about to be gone through.
    #[inline]
    pub(super) fn list(&mut self, value: &Value) -> Outcome<List> {
        match value {
            Value::List(list) => self.charge(list.len()).map(|()| list.clone()),
            Value::Cluster(cluster) => self.spelt_out(cluster),
            &Value::Groups(network) => self.each_group(network, false),
            _ => Err(Slip::wrong_type("a list", value)),
        }
    }

    pub(super) fn closed(&mut self, value: &Value) -> Outcome<List> {
        let list = self.list(value)?;
        if list.iter().all(|member| member.is_present == TRUE) {
            return Ok(list);
        }
        let help = "an open list can be looped over, indexed by one number, follow `in`, or go to `len`, `flat`, \
                    a layer, or a function such as `sum`";
        let label = "which members it has depends on the solution";
        Err(Slip::new(Code::OpenList, "this needs a list whose members are known", label, help))
    }
}
