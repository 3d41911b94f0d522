//! Clues that are well formed, but have two readings.

use super::cells::Grid;
use crate::language::puzzle::CheckedPuzzle;
use crate::language::rules::Rule;
use crate::language::syntax::draft::{WrittenCell, WrittenClue};
use crate::language::written::{Demand, Sort, Style};
use crate::text::diagnostic::{Code, Problem};
use crate::text::quoted;

#[inline]
pub fn in_clue(clue: &WrittenClue, cells: &[WrittenCell], grid: &Grid, puzzle: &CheckedPuzzle) -> Option<Problem> {
    if clue.numbers.is_empty() && !cells.iter().any(|cell| cell.ends_range) {
        return None;
    }
    diagonal_range(clue, cells, grid, puzzle).or_else(|| stray_number(clue, grid, puzzle))
}

/// Whether a clue's cells are a set, and not a line that may well run diagonally.
fn takes_a_set(rule: &Rule) -> bool {
    let Some(definition) = rule.definition() else { return true };
    let is_pill = definition.drawing.as_ref().is_some_and(|drawing| drawing.style == Style::Pill);
    !is_pill && definition.parameters.iter().any(|parameter| parameter.sort == Sort::Cells)
}

/// Spreadsheets read such a range as a rectangle. A diagonal from edge to edge is plainly meant as one.
fn diagonal_range(clue: &WrittenClue, cells: &[WrittenCell], grid: &Grid, puzzle: &CheckedPuzzle) -> Option<Problem> {
    let rule = clue.rule.as_ref().filter(|rule| takes_a_set(rule))?;
    cells.windows(2).filter(|ends| ends[1].ends_range).find_map(|ends| {
        let (from, to) = (grid.position(&ends[0])?, grid.position(&ends[1])?);
        let step = ((to.0 as isize - from.0 as isize).signum(), (to.1 as isize - from.1 as isize).signum());
        let ends_at_edge = |(row, column), step| puzzle.layout.step(row * grid.layout.columns + column, step).is_none();
        let is_whole = ends_at_edge(to, step) && ends_at_edge(from, (-step.0, -step.1));
        let is_plain = is_whole
            && !rule.is_keyword("quad")
            && (!rule.is_cage() || from.0.abs_diff(to.0) + 1 == grid.layout.rows.min(grid.layout.columns));
        (step.0 != 0 && step.1 != 0 && !is_plain).then(|| {
            let span = ends[0].span.to(ends[1].span);
            let row = |row: usize| format!("r{0}c{1}..r{0}c{2}", row + 1, from.1.min(to.1) + 1, from.1.max(to.1) + 1);
            let rows = (from.0.min(to.0)..=from.0.max(to.0)).map(row).collect::<Vec<_>>().join(" ");
            let length = from.0.abs_diff(to.0) + 1;
            let cell =
                |index| format!("r{}c{}", from.0 as isize + 1 + index * step.0, from.1 as isize + 1 + index * step.1);
            let diagonal = (0..length as isize).map(cell).collect::<Vec<_>>().join(" ");
            Problem::new(Code::DiagonalRange, "this range could be a rectangle or a diagonal")
                .at(span, format!("{} cells, or {length}", length * length))
                .help(format!(
                    "for the rectangle, write {}\nfor the diagonal, write {}",
                    quoted(&rows),
                    quoted(&diagonal)
                ))
                .offer(span, rows)
        })
    })
}

/// In a list of values, a number that is none of the puzzle's.
fn stray_number(clue: &WrittenClue, grid: &Grid, puzzle: &CheckedPuzzle) -> Option<Problem> {
    let rule = clue.rule.as_ref()?.definition().filter(|_| clue.notation.is_none())?;
    let (_, share) = rule.shares(clue.numbers.len(), 0).find(|(parameter, _)| parameter.demand == Demand::Values)?;
    let keyword = &rule.name;
    let is_value = |number: &i64| puzzle.values.index_of(*number).is_some();
    let stray = *clue.numbers.get(share)?.iter().find(|number| !is_value(number))?;
    let problem =
        Problem::new(Code::NotAValue, format!("{stray} is not a value of this grid")).at(clue.head, "in this list");
    let meant = |(index, &number): (usize, &i64)| -> Vec<i64> {
        match index.checked_sub(1).map(|before| clue.numbers[before]) {
            _ if is_value(&number) => vec![number],
            Some(low)
                if number < 0
                    && is_value(&low)
                    && is_value(&-number)
                    && !grid.source.text(clue.head).contains(" -") =>
            {
                puzzle.values.iter().copied().filter(|&it| low < it && it <= -number).collect()
            }
            _ if number > 9 && puzzle.values.greatest() <= 9 => {
                number.to_string().bytes().map(|it| i64::from(it - b'0')).collect()
            }
            _ => vec![number],
        }
    };
    let meant: Vec<i64> = clue.numbers.iter().enumerate().flat_map(meant).collect();
    let head = meant.iter().fold(keyword.to_owned(), |text, number| format!("{text} {number}"));
    let values = format!("the values run from {} to {}", puzzle.values.least(), puzzle.values.greatest());
    Some(match meant.iter().all(is_value) {
        true => problem
            .help(format!(
                "if it stands for several values, write {}\nif it is a slip for one, {values}",
                quoted(&head)
            ))
            .offer(clue.head, head),
        false => problem.help(values),
    })
}
