//! Where a point of a drawing is on the grid.

use crate::exchange::import::links::unread::Point;
use crate::model::{Layout, Var};

/// In cells. A longer one is a picture.
pub const LONGEST_LINE: usize = 200;

pub fn distance(a: Point, b: Point) -> f64 {
    (a.down - b.down).hypot(a.right - b.right)
}

pub fn cell_at(layout: &Layout, Point { down, right }: Point) -> Option<Var> {
    (down >= 0.0 && right >= 0.0).then(|| layout.cell_at(down as usize, right as usize))?
}

/// How far it is from the middle of its cell, along either axis. That is 0.5 on a grid line.
pub fn off_centre(point: Point) -> f64 {
    let off = |at: f64| (at - at.floor() - 0.5).abs();
    off(point.down).max(off(point.right))
}

pub fn nearest_corner(point: Point) -> Point {
    Point { down: point.down.round(), right: point.right.round() }
}

/// The one, two or four cells that meet within `slack` of a point, if all are on the grid.
pub fn cells_around(layout: &Layout, point: Point, slack: f64) -> Option<Vec<Var>> {
    let corners = [-slack, slack].into_iter().flat_map(|down| [-slack, slack].map(|right| (down, right)));
    let cells =
        corners.map(|(down, right)| cell_at(layout, Point { down: point.down + down, right: point.right + right }));
    let mut cells: Vec<Var> = cells.collect::<Option<_>>()?;
    cells.sort_unstable();
    cells.dedup();
    Some(cells)
}

/// The cells that a stroke joins, if it goes from the middle of one to the middle of the next.
pub fn trace(layout: &Layout, points: &[Point]) -> Option<Vec<Var>> {
    let mut cells: Vec<Var> = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        // An end may stop at the rim of a circle. Between the ends, a curve may cut a corner.
        let is_end = index == 0 || index + 1 == points.len();
        if off_centre(point) > if is_end { 0.47 } else { 0.3 } {
            if is_end {
                return None;
            }
            continue;
        }
        let cell = cell_at(layout, point)?;
        match cells.last() {
            Some(&last) if last == cell => {}
            Some(&last) => cells.extend(layout.straight_run(last, cell)?.into_iter().skip(1)),
            None => cells.push(cell),
        }
        if cells.len() > LONGEST_LINE {
            return None;
        }
    }
    (cells.len() > 1).then_some(cells)
}

/// The cells on the diagonal that leaves the corner nearest to `start`, heading as `from` does to `to`.
pub fn diagonal(layout: &Layout, start: Point, [from, to]: [Point; 2]) -> Option<Vec<Var>> {
    let (down, right) = (to.down - from.down, to.right - from.right);
    let is_slanted = (down.abs() - right.abs()).abs() < 0.3 * down.abs();
    let (corner, down, right) = (nearest_corner(start), down.signum(), right.signum());
    let ahead =
        |steps: f64| cell_at(layout, Point { down: corner.down + steps * down, right: corner.right + steps * right });
    let first = ahead(0.5).or_else(|| ahead(1.5)).filter(|_| is_slanted)?;
    Some(std::iter::successors(Some(first), |&cell| layout.step(cell, (down as isize, right as isize))).collect())
}
