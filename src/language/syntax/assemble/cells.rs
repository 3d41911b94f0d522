//! Turns the cells that a clue names into cells of the grid.

use crate::language::syntax::draft::{Draft, WrittenCell, WrittenLine};
use crate::model::{Layout, Var};
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Source, Span, quoted};

/// A clue's cells, each with the text that names it.
pub type Places = Vec<(Var, Span)>;

/// What pairs count from: 0, unless counting from 1 makes the cages cover the grid exactly.
pub fn pair_base(draft: &mut Draft, layout: &Layout) -> Option<usize> {
    let (cells, size) = (&draft.cells, layout.rows);
    if !cells.first()?.is_pair {
        return None;
    }
    let is_one_based = |cell: &WrittenCell| [cell.row, cell.column].iter().all(|at| (1..=size as i32).contains(at));
    if !layout.has_houses
        || cells.len() != size * size
        || !cells.iter().all(|cell| cell.is_pair && !cell.ends_range && is_one_based(cell))
    {
        return Some(0);
    }
    let mut sorted: Vec<&WrittenCell> = cells.iter().collect();
    sorted.sort_unstable_by_key(|cell| (cell.row, cell.column));
    if sorted.windows(2).any(|pair| (pair[0].row, pair[0].column) == (pair[1].row, pair[1].column)) {
        return Some(0);
    }
    let problem = Problem::new(Code::OneBasedPairs, "read the pairs as counted from 1")
        .at(sorted[sorted.len() - 1].span, "counted from 0, this would be outside the grid")
        .help("pairs count from 0; `gridwit convert` rewrites them as `r1c1`, which counts from 1");
    draft.report(problem);
    Some(1)
}

pub fn on_a_hole(hole: Var, span: Span, layout: &Layout) -> Problem {
    Problem::new(Code::OutsideGrid, format!("{} is a hole, not a cell", layout.name(hole)))
        .at(span, "the grid has `x` here")
        .help("a hole holds no value; leave it out, or put `.` in the grid")
}

pub struct Grid<'a> {
    pub layout: Layout,
    pub pair_base: usize,
    pub source: &'a Source,
}

impl Grid<'_> {
    /// Sets `places` to the cells that are sound; each other one adds a problem.
    #[inline]
    pub fn find_places(&self, written: &[WrittenCell], places: &mut Places, problems: &mut Vec<Problem>) {
        let mut previous = None;
        places.clear();
        for cell in written {
            let position = self.position(cell);
            if position.is_none() {
                problems.push(self.outside(cell));
            }
            match (previous, position) {
                (Some((from, start)), Some(to)) if cell.ends_range => {
                    places.pop();
                    self.add_range(from, to, Span::to(start, cell.span), places).unwrap_or_else(|it| problems.push(it));
                }
                (_, Some((row, column))) => places.push((row * self.layout.columns + column, cell.span)),
                (_, None) => {}
            }
            previous = position.map(|position| (position, cell.span));
        }
        if !self.layout.holes.is_empty()
            && let Some(&(hole, span)) = places.iter().find(|place| !self.layout.is_cell(place.0))
        {
            problems.push(on_a_hole(hole, span, &self.layout));
        }
    }

    /// The cells of a whole row or column, which must be the only ones of its clue.
    pub fn places_of_line(&self, line: WrittenLine, further: &[WrittenCell]) -> Result<Places, Problem> {
        let Layout { rows, columns, .. } = self.layout;
        let (axis, count) = if line.is_column { ("columns", columns) } else { ("rows", rows) };
        if let Some(cell) = further.first() {
            let problem = Problem::new(Code::Unexpected, "these cells belong to no clue");
            return Err(problem.at(cell.span, "no clue before this").at(line.span, "this ends the clue above"));
        }
        let Some(index) = usize::try_from(line.number - 1).ok().filter(|&index| index < count) else {
            let message = format!("{} is outside the {rows}x{columns} grid", quoted(self.source.text(line.span)));
            return Err(Problem::new(Code::OutsideGrid, message).at(line.span, format!("{axis} run from 1 to {count}")));
        };
        let is_in_line = |place: &Var| index == if line.is_column { place % columns } else { place / columns };
        let mut places: Places = self.layout.places().filter(is_in_line).map(|place| (place, line.span)).collect();
        if line.is_reversed {
            places.reverse();
        }
        match places.iter().find(|&&(place, _)| !self.layout.is_cell(place)) {
            Some(&(hole, span)) => Err(on_a_hole(hole, span, &self.layout)),
            None => Ok(places),
        }
    }

    /// Its row and column from 0, unless it is outside the grid.
    #[inline]
    pub fn position(&self, cell: &WrittenCell) -> Option<(usize, usize)> {
        self.index(cell, cell.row, self.layout.rows).zip(self.index(cell, cell.column, self.layout.columns))
    }

    #[inline]
    fn index(&self, cell: &WrittenCell, number: i32, count: usize) -> Option<usize> {
        usize::try_from(number - self.base(cell) as i32).ok().filter(|&index| index < count)
    }

    #[inline]
    fn base(&self, cell: &WrittenCell) -> usize {
        if cell.is_pair { self.pair_base } else { 1 }
    }

    #[cold]
    fn outside(&self, cell: &WrittenCell) -> Problem {
        let (base, Layout { rows, columns, .. }) = (self.base(cell), &self.layout);
        let (bottom, right) = (rows - 1 + base, columns - 1 + base);
        // A used file's cell has the span of its `use`, so its text is no name for it.
        let text = self.source.text(cell.span);
        let is_as_typed = cell.is_pair || !text.starts_with(char::is_alphabetic) || !text.contains(' ');
        let name = if is_as_typed { text.into() } else { format!("r{}c{}", cell.row, cell.column) };
        let message = format!("{} is outside the {rows}x{columns} grid", quoted(&name));
        let (axis, last) =
            if self.index(cell, cell.row, *rows).is_none() { ("rows", bottom) } else { ("columns", right) };
        let help = match cell.is_pair {
            true => format!("pairs count from 0, so the cells are `(0,0)` to `({bottom},{right})`"),
            false => format!("the cells are `r1c1` to `r{bottom}c{right}`"),
        };
        Problem::new(Code::OutsideGrid, message).at(cell.span, format!("{axis} run from {base} to {last}")).help(help)
    }

    fn add_range(
        &self,
        from: (usize, usize),
        to: (usize, usize),
        span: Span,
        places: &mut Places,
    ) -> Result<(), Problem> {
        let (down, right) = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
        if down != 0 && right != 0 && down.abs() != right.abs() {
            let problem = Problem::new(Code::BadRange, "this range is not a straight run");
            let help = "a range follows a row, a column or a diagonal; list a bend as two ranges";
            return Err(problem.at(span, "its ends share no row, column or diagonal").help(help));
        }
        let columns = self.layout.columns;
        let (start, stride) = (from.0 * columns + from.1, down.signum() * columns as isize + right.signum());
        places.extend((0..=down.abs().max(right.abs())).map(|step| (start.wrapping_add_signed(step * stride), span)));
        Ok(())
    }
}
