//! The constraint string of the Interactive Sudoku Solver. It holds a rule exactly or not at all.

mod conditions;
mod grid;
mod named;
mod tables;

use std::collections::HashSet;

use super::{Link, rule_name};
use crate::diagnostic::{Code, Problem};
use crate::engine::Budget;
use crate::puzzle::{Clue, Puzzle};
use grid::Grid;

const ADDRESS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=";
const HELP: &str = "`--to sudokupad` can show any puzzle";

struct Writer<'a> {
    puzzle: &'a Puzzle,
    grid: Grid<'a>,
    budget: &'a mut Budget,
    /// ISS keeps one clue of a kind at each place, so a second goes in another form.
    taken: HashSet<String>,
}

pub fn link(puzzle: &Puzzle, budget: &mut Budget) -> Result<Link, Problem> {
    let refusal = |reason: String| Problem::new(Code::DoesNotFit, format!("this puzzle does not fit ISS: {reason}"));
    let grid = Grid::of(puzzle).map_err(|reason| refusal(reason).at(puzzle.origin.start, "this puzzle").help(HELP))?;
    let mut constraints = grid.constraints();
    let mut writer = Writer { puzzle, grid, budget, taken: HashSet::new() };
    for clue in &puzzle.clues {
        let Some(more) = writer.clue(clue) else {
            let (reason, help) = match writer.budget.is_late() {
                true => (
                    format!("time ran out while {} was made into a table", rule_name(clue)),
                    "give a longer `--timeout`",
                ),
                false => {
                    (format!("it has no constraint for {}, and a table would be too large", rule_name(clue)), HELP)
                }
            };
            let span = if clue.span.line == 0 { puzzle.origin.start } else { clue.span };
            return Err(refusal(reason).at(span, "this clue").help(help));
        };
        constraints.extend(more);
    }
    let hidden = puzzle.declared.iter().find(|it| it.declaration.is_hidden).map(|it| {
        let message =
            format!("ISS has nothing hidden, so it counts solutions that differ only in `{}`", it.declaration.name);
        Problem::new(Code::NotExported, message)
            .at(puzzle.origin.start, "this puzzle")
            .help("the main grid has the same solutions")
    });
    Ok(Link { address: ADDRESS.to_owned() + &joined(&constraints), warnings: hidden.into_iter().collect() })
}

impl Writer<'_> {
    fn clue(&mut self, clue: &Clue) -> Option<Vec<String>> {
        self.named(clue).or_else(|| if clue.rule.is_cage() { self.cage(clue) } else { self.spelled_out(clue) })
    }
}

/// `.Type~argument~…`.
fn constraint(name: &str, arguments: impl IntoIterator<Item = impl ToString>) -> String {
    arguments.into_iter().fold(format!(".{name}"), |text, argument| text + "~" + &argument.to_string())
}

/// Puts constraints end to end. Neighbours with the same table share it, which keeps a link short.
fn joined(constraints: &[String]) -> String {
    let (mut text, mut last_table) = (String::new(), None);
    for constraint in constraints {
        let is_table = constraint.starts_with(".Pair~") || constraint.starts_with(".NFA~");
        let table = constraint.match_indices('~').nth(2).filter(|_| is_table).map(|it| constraint.split_at(it.0));
        match table {
            Some((head, cells)) if last_table == Some(head) => text.extend(["~", cells]),
            _ => text.push_str(constraint),
        }
        last_table = table.map(|it| it.0);
    }
    text
}
