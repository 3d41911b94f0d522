//! What a constraint comes to, and its text: a clue where one can say it, else a `require`.

use std::fmt::Display;

use super::grid::Cell;
use super::{Outcome, Writer};
use crate::exchange::import::links::translation::quoted_text;
use crate::exchange::import::links::translation::statement_in;
use crate::language::puzzle::Kind;
use crate::language::written::{Demand, Keyword};

pub const DEFINITIONS: &str = include_str!("definitions.rules");

pub enum Argument {
    Number(i64),
    Numbers(Vec<i64>),
    Cell(Cell),
    Cells(Vec<Cell>),
    /// An expression, which no clue can hold.
    Written(String),
}

pub enum Condition {
    /// A keyword or a rule, with an argument for each of its parameters.
    Clue(String, Vec<Argument>),
    Test {
        sentence: String,
        expression: String,
    },
    /// All the conditions of some branch hold.
    Any(Vec<Vec<Condition>>),
}

pub fn clue(rule: &str, arguments: impl IntoIterator<Item = Argument>) -> Condition {
    Condition::Clue(rule.into(), arguments.into_iter().collect())
}

pub fn on_cells(rule: &str, cells: Vec<Cell>) -> Condition {
    clue(rule, [Argument::Cells(cells)])
}

pub fn numbered(rule: &str, number: i64, cells: Vec<Cell>) -> Condition {
    clue(rule, [Argument::Number(number), Argument::Cells(cells)])
}

pub fn test(sentence: impl Into<String>, expression: impl Into<String>) -> Condition {
    Condition::Test { sentence: sentence.into(), expression: expression.into() }
}

pub fn joined(parts: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

/// Whether they are all in the grid, and none comes twice.
pub fn are_plain(cells: &[Cell]) -> bool {
    let mut seen = rustc_hash::FxHashSet::default();
    cells.iter().all(|&cell| cell.is_main() && seen.insert(cell))
}

/// To ISS, a cell that is named twice need not differ from itself.
pub fn each_once(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = rustc_hash::FxHashSet::default();
    cells.retain(|&cell| seen.insert(cell));
    cells
}

impl Writer<'_> {
    pub(super) fn write(&mut self, condition: &Condition) -> Outcome<()> {
        let sentence = match condition {
            Condition::Clue(rule, arguments) => {
                let (numbers, cells) = flattened(arguments);
                if self.fits_a_clue(rule, arguments, &cells) {
                    let is_cage = rule == "killer-cage" && self.frame.kind == Kind::Sudoku;
                    let head = match is_cage {
                        true => format!("{}+", numbers[0]),
                        false => {
                            self.define(rule)?;
                            numbers.iter().fold(rule.clone(), |head, number| format!("{head} {number}"))
                        }
                    };
                    return self.out.clue(&head, &cells.iter().map(|cell| cell.index).collect::<Vec<_>>());
                }
                let numbers: String = numbers.iter().map(|number| format!(" {number}")).collect();
                let cells = if cells.is_empty() { "its cells".into() } else { self.list(&cells, ", ") };
                format!("The clue ‘{}{numbers}’ holds for {cells}.", rule.replace('-', " "))
            }
            Condition::Test { sentence, .. } => sentence.clone(),
            Condition::Any(branches) => format!("At least one of {} alternatives holds.", branches.len()),
        };
        let expression = self.expression(condition, 0)?;
        self.out.line(format!("require {} {expression}", quoted_text(&sentence)))
    }

    fn fits_a_clue(&self, rule: &str, arguments: &[Argument], cells: &[Cell]) -> bool {
        let is_sayable = |argument: &Argument| match argument {
            Argument::Cells(cells) => !cells.is_empty(),
            Argument::Written(_) => false,
            _ => true,
        };
        let is_taken = |keyword: &Keyword| {
            let rule = keyword.definition();
            let repeats_suit = match rule.shaped_cells(cells.len()) {
                None | Some((Demand::Nothing, _)) => true,
                Some((Demand::NoPause, _)) => cells.windows(2).all(|step| step[0] != step[1]),
                Some(_) => are_plain(cells),
            };
            rule.cells().contains(&cells.len()) && repeats_suit
        };
        arguments.iter().all(is_sayable)
            && cells.iter().all(|cell| cell.is_main())
            && Keyword::named(rule).is_none_or(is_taken)
    }

    /// It binds at least as tightly as `and`.
    fn expression(&mut self, condition: &Condition, depth: usize) -> Outcome<String> {
        Ok(match condition {
            Condition::Test { expression, .. } => expression.clone(),
            Condition::Clue(rule, arguments) => {
                self.define(rule)?;
                let texts: Vec<String> = arguments.iter().map(|argument| self.argument(argument)).collect();
                match (rule.as_str(), &arguments[..]) {
                    ("sum", _) => format!("sum({}) = {}", texts[1], texts[0]),
                    ("allow", [Argument::Numbers(values), Argument::Cells(cells)]) if cells.len() == 1 => {
                        match values[..] {
                            [value] => format!("{} = {value}", self.grid.name(cells[0])),
                            _ => format!("{} in {}", self.grid.name(cells[0]), texts[0]),
                        }
                    }
                    _ => format!("{}({})", rule.replace('-', "_"), texts.join(", ")),
                }
            }
            Condition::Any(branches) if branches.is_empty() => "false".into(),
            Condition::Any(branches) => {
                let (indent, mut options) = ("    ".repeat(depth + 1), Vec::new());
                for branch in branches {
                    let parts =
                        branch.iter().map(|part| self.expression(part, depth + 1)).collect::<Outcome<Vec<_>>>()?;
                    options.push(if parts.is_empty() {
                        "true".into()
                    } else {
                        parts.join(&format!("\n{indent}  and "))
                    });
                }
                format!("(\n{indent}{})", options.join(&format!("\n{indent}or ")))
            }
        })
    }

    fn argument(&self, argument: &Argument) -> String {
        match argument {
            Argument::Number(number) => number.to_string(),
            Argument::Numbers(numbers) => format!("[{}]", joined(numbers, ", ")),
            Argument::Cell(cell) => self.grid.name(*cell),
            Argument::Cells(cells) => format!("[{}]", self.list(cells, ", ")),
            Argument::Written(text) => text.clone(),
        }
    }

    pub(super) fn list(&self, cells: &[Cell], separator: &str) -> String {
        joined(cells.iter().map(|&cell| self.grid.name(cell)), separator)
    }

    /// Adds the definition of that name, unless it is a keyword's or a table's.
    pub(super) fn define(&mut self, name: &str) -> Outcome<()> {
        if !self.defined.insert(name.into()) {
            return Ok(());
        }
        statement_in(DEFINITIONS, name).map_or(Ok(()), |statement| self.out.define(statement))
    }
}

fn flattened(arguments: &[Argument]) -> (Vec<i64>, Vec<Cell>) {
    let (mut numbers, mut cells) = (Vec::new(), Vec::new());
    for argument in arguments {
        match argument {
            Argument::Number(number) => numbers.push(*number),
            Argument::Numbers(more) => numbers.extend(more),
            Argument::Cell(cell) => cells.push(*cell),
            Argument::Cells(more) => cells.extend(more),
            Argument::Written(_) => {}
        }
    }
    (numbers, cells)
}
