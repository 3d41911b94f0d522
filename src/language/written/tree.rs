//! Statements and expressions, with every name resolved.
//!
//! A name is known only below its definition, so definitions point straight at those that they use.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::{Drawing, Function, MarkToken};
use crate::language::rules::{MANY, Shape};
use crate::model::ir::Automaton;
use crate::model::{Declaration, Site};
use crate::text::{Source, Span};

#[derive(Debug)]
pub struct Expression {
    pub span: Span,
    pub form: Form,
}

#[derive(Debug)]
pub enum Form {
    Number(i64),
    Truth(bool),
    /// Row and column, from 1.
    Cell(i64, i64),
    Name(Name),
    Call(Name, Vec<Expression>),
    /// `clues(rule)`, where `None` is the rule that it stands in.
    Clues(Option<Arc<Definition>>),
    /// `matches(cells, "…")`.
    Matches(Box<Expression>, Arc<Automaton>),
    /// The cells of a shape, as in `"###/#.."`.
    Picture(Vec<Site>),
    List(Vec<Expression>),
    /// `[BODY for … if …]`.
    Loop(Box<Expression>, Vec<LoopClause>),
    If(Box<[Expression; 3]>),
    Not(Box<Expression>),
    Negative(Box<Expression>),
    /// Operators of one level, worked out from the left, so that a long sum is no deep tree.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    /// Each holds between its operand and the one before.
    Comparisons(Box<Expression>, Vec<(Comparison, Expression)>),
    /// A list, and a number or a list of numbers.
    Index(Box<[Expression; 2]>),
    /// Stands for what is already reported. It is never worked out.
    Mistake,
}

#[derive(Debug)]
pub enum LoopClause {
    /// With more than one slot, each member is unpacked.
    For(Vec<Slot>, Expression),
    If(Expression),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// It groups to the right, so its chain has one link.
    Implies,
    Or,
    And,
    Range,
    Plus,
    Minus,
    Times,
    ExactlyOver,
    Div,
    Mod,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Is,
    IsNot,
    IsIn,
    IsNotIn,
}

/// Where a parameter, a loop's name or a rule's own `let` is kept. No two in one statement share a slot.
pub type Slot = usize;

#[derive(Clone, Debug)]
pub enum Name {
    Local(Slot),
    /// A function that a rule defines for itself. It uses the slots of that rule.
    LocalFunction(Arc<Definition>),
    Defined(Arc<Definition>),
    Declared(Arc<Declaration>),
    /// In lower case.
    Map(Arc<str>),
    Function(Function),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Number,
    Numbers,
    Cell,
    Cells,
    Line,
    /// Up, left, right or down.
    Way,
    /// It takes one of a clue's cells, and which corner of that.
    Corner,
    /// A parameter of a `let`.
    Any,
}

/// What a parameter asks of a clue, beyond its sort. A call of the rule as a test is asked none of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    Nothing,
    /// Each number is one of the puzzle's values.
    Values,
    /// The cell is beside the one before it.
    Neighbour,
    /// No cell comes twice, but a line may close on its first.
    NoRepeat,
    /// The line may cross itself, but no cell follows itself.
    NoPause,
    /// A row or a column, from one end to the other.
    WholeLine,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub sort: Sort,
    pub slot: Slot,
    pub demand: Demand,
    /// How many members a list must have.
    pub fewest: usize,
    /// What a rule's only number is in a clue that leaves it out.
    pub default: Option<Expression>,
    /// Whether its rule uses it only as one side of an equation, once that has been asked.
    pub is_only_equated: OnceLock<bool>,
}

impl Parameter {
    pub fn new(name: String, sort: Sort, slot: Slot) -> Self {
        Self { name, sort, slot, demand: Demand::Nothing, fewest: 0, default: None, is_only_equated: OnceLock::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Rule,
    /// A `require`: a rule with no name and one clue.
    Requirement,
    /// A `let` with no brackets.
    Value,
    /// A `let` with brackets.
    Function,
}

#[derive(Debug)]
pub enum Step {
    Let(Slot, Expression),
    /// A condition of a rule, or the one result of a `let`.
    Give(Expression),
}

/// What a puzzle or a clue must give for a rule to make sense.
#[derive(Debug)]
pub struct Need {
    /// What is lacking, and after a colon what to add.
    pub sentence: String,
    /// The names that the sentence quotes.
    pub names: Vec<String>,
    /// A list of cases. Each is a list of the condition, and then the value of each name.
    pub cases: Expression,
}

#[derive(Debug)]
pub struct Definition {
    pub purpose: Purpose,
    /// In lower case, and with `-` in a keyword.
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub needs: Vec<Need>,
    pub steps: Vec<Step>,
    /// How many slots the statement uses.
    pub slots: usize,
    pub sentence: Option<String>,
    pub example: Option<String>,
    /// What a step calls one of its clues.
    pub called: Option<String>,
    pub drawing: Option<Drawing>,
    /// What stands for it in a `marks` block.
    pub token: Option<MarkToken>,
    /// The whole statement.
    pub span: Span,
    /// The file that its spans are in; `None` for the puzzle's own.
    pub file: Option<Source>,
}

impl Expression {
    /// The expressions straight inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.form {
            Form::Call(_, members) | Form::List(members) => members.iter().collect(),
            Form::Matches(only, _) | Form::Not(only) | Form::Negative(only) => vec![only],
            Form::Loop(body, clauses) => clauses.iter().map(LoopClause::expression).chain([&**body]).collect(),
            Form::If(parts) => parts.iter().collect(),
            Form::Index(parts) => parts.iter().collect(),
            Form::Chain(first, links) => [&**first].into_iter().chain(links.iter().map(|(_, it)| it)).collect(),
            Form::Comparisons(first, links) => [&**first].into_iter().chain(links.iter().map(|(_, it)| it)).collect(),
            Form::Number(_) | Form::Truth(_) | Form::Cell(..) | Form::Name(_) | Form::Clues(_) => Vec::new(),
            Form::Picture(_) | Form::Mistake => Vec::new(),
        }
    }
}

impl LoopClause {
    pub fn expression(&self) -> &Expression {
        let (Self::For(_, expression) | Self::If(expression)) = self;
        expression
    }
}

impl Definition {
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let steps = self.steps.iter().map(|(Step::Let(_, it) | Step::Give(it))| it);
        steps.chain(self.needs.iter().map(|need| &need.cases))
    }

    /// Whether it, or a definition that it uses, has an expression that passes the test.
    pub fn uses(&self, test: impl Fn(&Form) -> bool) -> bool {
        let (mut pending, mut seen): (Vec<&Expression>, _) =
            (self.expressions().collect(), rustc_hash::FxHashSet::default());
        while let Some(expression) = pending.pop() {
            if test(&expression.form) {
                return true;
            } else if let Form::Name(name) | Form::Call(name, _) = &expression.form
                && let Name::Defined(used) | Name::LocalFunction(used) = name
                && seen.insert(Arc::as_ptr(used))
            {
                pending.extend(used.expressions());
            }
            pending.extend(expression.parts());
        }
        false
    }

    pub fn uses_a_map(&self) -> bool {
        self.uses(|form| matches!(form, Form::Name(Name::Map(_)) | Form::Call(Name::Map(_), _)))
    }

    pub fn mentions(&self, number: i64) -> bool {
        self.uses(|form| matches!(*form, Form::Number(own) if own == number))
    }

    pub fn count_of_sort(&self, sort: Sort) -> usize {
        self.parameters.iter().filter(|parameter| parameter.sort == sort).count()
    }

    /// How many numbers a clue of this rule gives.
    pub fn numbers(&self) -> RangeInclusive<usize> {
        self.count_of(&[Sort::Number], &[Sort::Numbers])
    }

    /// How many cells a clue of this rule gives.
    pub fn cells(&self) -> RangeInclusive<usize> {
        self.count_of(&[Sort::Cell, Sort::Corner], &[Sort::Cells, Sort::Line])
    }

    fn count_of(&self, singles: &[Sort], lists: &[Sort]) -> RangeInclusive<usize> {
        let (mut fewest, mut most) = (0, 0_usize);
        for parameter in &self.parameters {
            if singles.contains(&parameter.sort) {
                fewest += usize::from(parameter.default.is_none());
                most = most.saturating_add(1);
            } else if lists.contains(&parameter.sort) {
                (fewest, most) = (fewest + parameter.fewest, MANY);
            }
        }
        fewest..=most
    }

    pub fn shape(&self) -> Shape {
        let shape = |parameter: &Parameter| match (parameter.sort, parameter.demand) {
            (_, Demand::WholeLine) => Some(Shape::WholeLine),
            (_, Demand::Neighbour) => Some(Shape::SideBySide),
            (Sort::Line, _) => Some(Shape::Line),
            _ => None,
        };
        let otherwise = || if *self.cells().end() == 0 { Shape::WholeGrid } else { Shape::Anywhere };
        self.parameters.iter().find_map(shape).unwrap_or_else(otherwise)
    }

    /// The parameter that says how a clue's cells lie, with its part of so many cells.
    pub fn shaped_cells(&self, cells: usize) -> Option<(Demand, std::ops::Range<usize>)> {
        self.shares(0, cells).find_map(|(parameter, share)| match (parameter.sort, parameter.demand) {
            (_, Demand::Neighbour) => Some((Demand::Neighbour, share.start.saturating_sub(1)..share.end)),
            (Sort::Line, demand) | (Sort::Cells, demand @ Demand::NoRepeat) => Some((demand, share)),
            _ => None,
        })
    }

    /// The part of a clue's numbers, or of its cells, that each parameter takes. The clue must have enough.
    pub fn shares(&self, numbers: usize, cells: usize) -> impl Iterator<Item = (&Parameter, std::ops::Range<usize>)> {
        let single_cells = self.count_of_sort(Sort::Cell) + self.count_of_sort(Sort::Corner);
        let spare = [numbers.saturating_sub(self.count_of_sort(Sort::Number)), cells.saturating_sub(single_cells)];
        let mut taken = [0, 0];
        self.parameters.iter().map(move |parameter| {
            let side = usize::from(!matches!(parameter.sort, Sort::Number | Sort::Numbers));
            let start = taken[side];
            taken[side] += match parameter.sort {
                Sort::Way => 0,
                Sort::Number | Sort::Cell | Sort::Corner => 1,
                _ => spare[side],
            };
            (parameter, start..taken[side])
        })
    }
}
