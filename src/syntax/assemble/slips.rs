//! Clues that are well formed, but likely not what their writer meant.

use super::cells::Grid;
use crate::diagnostic::{Code, Problem};
use crate::puzzle::Puzzle;
use crate::rules::{MANY, Mark, Shape};
use crate::source::quoted;
use crate::syntax::draft::{WrittenCell, WrittenClue};

pub fn in_clue(clue: &WrittenClue, cells: &[WrittenCell], grid: &Grid, puzzle: &Puzzle) -> Option<Problem> {
    if clue.definition.is_some() {
        return None;
    }
    diagonal_range(clue, cells, grid, puzzle).or_else(|| stray_number(clue, grid, puzzle))
}

/// Spreadsheets read such a range as a rectangle. A diagonal from edge to edge is plainly meant as one.
fn diagonal_range(clue: &WrittenClue, cells: &[WrittenCell], grid: &Grid, puzzle: &Puzzle) -> Option<Problem> {
    let rule = clue.rule.filter(|rule| matches!(rule.shape, Shape::Cage | Shape::Anywhere))?;
    cells.windows(2).filter(|ends| ends[1].ends_range).find_map(|ends| {
        let (from, to) = (grid.position(&ends[0]).ok()?, grid.position(&ends[1]).ok()?);
        let step = ((to.0 as isize - from.0 as isize).signum(), (to.1 as isize - from.1 as isize).signum());
        let ends_at_edge = |(row, column), step| puzzle.layout.step(row * grid.layout.columns + column, step).is_none();
        let is_whole = ends_at_edge(to, step) && ends_at_edge(from, (-step.0, -step.1));
        let is_plain = is_whole
            && rule.mark != Mark::Quad
            && (!rule.is_cage() || from.0.abs_diff(to.0) + 1 == grid.layout.rows.min(grid.layout.columns));
        (step.0 != 0 && step.1 != 0 && !is_plain).then(|| {
            let span = ends[0].span.to(ends[1].span);
            let row = |row: usize| format!("r{0}c{1}..r{0}c{2}", row + 1, from.1.min(to.1) + 1, from.1.max(to.1) + 1);
            let rows = (from.0.min(to.0)..=from.0.max(to.0)).map(row).collect::<Vec<_>>().join(" ");
            Problem::new(Code::DiagonalRange, "this range is a diagonal, not a rectangle")
                .at(span, format!("{} cells", from.0.abs_diff(to.0) + 1))
                .help(format!("for the rectangle write {}; for the diagonal, name each cell", quoted(&rows)))
                .offer(span, rows)
        })
    })
}

/// In a list of values, a number that is none of the puzzle's.
fn stray_number(clue: &WrittenClue, grid: &Grid, puzzle: &Puzzle) -> Option<Problem> {
    let keyword = clue.rule.filter(|rule| *rule.numbers.end() == MANY && clue.notation.is_none())?.keyword;
    let is_value = |number: &i64| puzzle.values.index_of(*number).is_some();
    let stray = *clue.numbers.iter().find(|number| !is_value(number))?;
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
    Some(match meant.iter().all(is_value) {
        true => problem.help(format!("list each value apart, as in {}", quoted(&head))).fix(clue.head, head),
        false => problem.help(format!("the values run from {} to {}", puzzle.values.least(), puzzle.values.greatest())),
    })
}
