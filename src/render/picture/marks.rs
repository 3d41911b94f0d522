//! The mark of each built-in rule. A clue that its usual mark would misstate is written under the grid instead.

use super::figure::{BLACK, Colour, Pen, Point, Shape, Text, WHITE};
use super::{Canvas, OUTSIDE_MARGIN};
use crate::model::Var;
use crate::puzzle::Clue;
use crate::rules::Mark;

pub const GREY: Colour = 0xd0d0d0;
pub const SHADE: Colour = 0xe9e9e9;
pub const ARROW: Pen = Pen::solid(0x8c8c8c, 0.05);
pub const FINE: Pen = Pen::solid(BLACK, 0.025);

pub fn along(from: Point, to: Point, distance: f32) -> Point {
    let share = distance / (to.0 - from.0).hypot(to.1 - from.1).max(f32::EPSILON);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

pub fn midpoint(a: Point, b: Point) -> Point {
    (a.0.midpoint(b.0), a.1.midpoint(b.1))
}

/// A V with its point at `tip`, opening towards `tail`.
pub fn chevron(tip: Point, tail: Point, size: f32, pen: Pen) -> Shape {
    let base = along(tip, tail, size);
    let (across, down) = (0.8 * (base.1 - tip.1), 0.8 * (tip.0 - base.0));
    Shape::Line { points: vec![(base.0 + across, base.1 + down), tip, (base.0 - across, base.1 - down)], pen }
}

pub fn disc(centre: Point, radius: f32, fill: Colour, pen: Option<Pen>) -> Shape {
    Shape::Circle { centre, radius, fill, pen }
}

impl Canvas<'_> {
    pub(super) fn mark(&mut self, clue: &Clue) {
        let (layout, cells) = (&self.puzzle.layout, &clue.cells[..]);
        let points: Vec<Point> = cells.iter().map(|&cell| self.centre(cell)).collect();
        let steps = || cells.windows(2).map(|pair| layout.distance(pair[0], pair[1]));
        let is_side_by_side = steps().all(|(down, across)| down + across == 1);
        let is_joined = steps().all(|(down, across)| down <= 1 && across <= 1);
        let is_whole = layout.detached(cells).is_none();
        let numbers = clue.numbers.iter().map(|&number| self.puzzle.origin.symbols.show(number)).collect::<Vec<_>>();
        let edges = points.windows(2).map(|pair| (pair[0], pair[1]));
        match clue.rule.mark {
            Mark::Cage => {
                let is_outlined = self.has_dashed_cages();
                let is_overlapping = is_outlined && cells.iter().any(|&cell| self.outlines[cell] > 0);
                self.outline(if is_outlined { cells } else { &[] }, BLACK);
                self.corner_clue(cells, clue.printed_target(self.puzzle), is_outlined);
                if !is_whole || is_overlapping {
                    self.spell_out(clue);
                }
            }
            Mark::Sum if self.runs_in_diagonally(cells) && self.write_outside(clue, &points, true) => {
                self.explain(clue, "Outside, with an arrow")
            }
            Mark::Outside if points.len() > 1 && self.write_outside(clue, &points, false) => {
                let is_alone = self.plan.outside.is_empty()
                    && self
                        .puzzle
                        .clues
                        .iter()
                        .all(|other| other.rule.mark != Mark::Outside || other.rule == clue.rule);
                if is_alone { self.explain(clue, "Outside") } else { self.spell_out(clue) }
            }
            Mark::PencilMarks
                if numbers.len() <= self.puzzle.values.len() && cells.iter().all(|it| !self.pencilled.contains(it)) =>
            {
                self.pencilled.extend(cells);
                let text = numbers.join(if numbers.iter().all(|it| it.len() == 1) { "" } else { " " });
                self.over
                    .extend(points.iter().map(|&(x, y)| Shape::Text(Text::around((x, y + 0.35), 0.17, 0.86, &text))));
            }
            Mark::Circle => self.under.extend(points.iter().map(|&point| disc(point, 0.38, GREY, None))),
            Mark::Square => {
                let square =
                    |&(x, y): &Point| Shape::Rectangle { corner: (x - 0.36, y - 0.36), size: (0.72, 0.72), fill: GREY };
                self.under.extend(points.iter().map(square));
            }
            Mark::Inequality if is_side_by_side && self.claim_edges(cells) => {
                for (greater, less) in edges {
                    let edge = midpoint(greater, less);
                    let sign = chevron(along(edge, less, 0.08), greater, 0.16, Pen::solid(BLACK, 0.045));
                    self.over.extend([disc(edge, 0.17, WHITE, None), sign]);
                }
            }
            Mark::Thermometer if is_joined => {
                self.under
                    .extend([disc(points[0], 0.36, GREY, None), Shape::Line { points, pen: Pen::solid(GREY, 0.26) }]);
            }
            Mark::Arrow if is_joined => {
                let (last, before) = (points[points.len() - 1], points[points.len() - 2]);
                let (head, bulb) = (chevron(last, before, 0.18, ARROW), disc(points[0], 0.38, WHITE, Some(ARROW)));
                self.under.extend([Shape::Line { points, pen: ARROW }, head, bulb]);
            }
            Mark::Between if is_joined => {
                let ends = [points[0], points[points.len() - 1]].map(|end| disc(end, 0.38, SHADE, Some(ARROW)));
                self.under.extend([Shape::Line { points, pen: ARROW }].into_iter().chain(ends));
            }
            Mark::Dot { filled } if is_side_by_side && self.claim_edges(cells) => {
                self.over.push(disc(
                    midpoint(points[0], points[1]),
                    0.11,
                    if filled { BLACK } else { WHITE },
                    Some(FINE),
                ));
            }
            Mark::Numeral if is_side_by_side && self.claim_edges(cells) => {
                let edge = midpoint(points[0], points[1]);
                let numeral = Text::around(edge, 0.3, 1.0, if clue.numbers[0] == 10 { "X" } else { "V" });
                self.over.extend([disc(edge, 0.16, WHITE, None), Shape::Text(Text { is_bold: true, ..numeral })]);
            }
            Mark::Line { colour, name } if is_joined => {
                self.under.push(Shape::Line { points, pen: Pen::solid(colour, 0.2) });
                if clue.numbers.is_empty() { self.explain(clue, name) } else { self.spell_out(clue) }
            }
            Mark::Quad if self.is_block(cells) && numbers.len() <= 4 => {
                let (x, y) =
                    points.iter().fold((0.0, 0.0), |sum, point| (sum.0 + point.0 / 4.0, sum.1 + point.1 / 4.0));
                self.over.push(disc((x, y), 0.27, WHITE, Some(FINE)));
                for (row, pair) in numbers.chunks(2).enumerate() {
                    let drop = if numbers.len() > 2 { 0.19 * (row as f32 - 0.5) } else { 0.0 };
                    self.over.push(Shape::Text(Text::around((x, y + drop), 0.2, 0.36, pair.join(" "))));
                }
            }
            Mark::Diagonals => {
                let (width, height) = self.size();
                let diagonals = [vec![(0.0, 0.0), (width, height)], vec![(width, 0.0), (0.0, height)]];
                self.under.extend(diagonals.map(|points| Shape::Line { points, pen: Pen::solid(0x6cb6f5, 0.04) }));
                self.spell_out(clue);
            }
            Mark::Shading => {
                for cell in (clue.rule.distinct)(clue, self.puzzle).into_iter().flatten() {
                    self.under.insert(0, Shape::Rectangle { corner: self.corner(cell), size: (1.0, 1.0), fill: SHADE });
                }
                self.spell_out(clue);
            }
            _ => self.spell_out(clue),
        }
    }

    /// Takes the edges between a run of cells; false if another mark has one.
    pub(super) fn claim_edges(&mut self, cells: &[Var]) -> bool {
        let edges = cells.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]);
        let are_free = edges.clone().all(|edge| !self.marked_edges.contains(&edge));
        self.marked_edges.extend(edges.filter(|_| are_free));
        are_free
    }

    /// Says once what a kind of mark means, with the first such clue as the example.
    fn explain(&mut self, clue: &Clue, mark: &str) {
        if self.explained.insert(clue.keyword().into()) {
            let example = clue.numbers.first().map(|number| format!("for example, {number} means that "));
            let (keyword, meaning) = (clue.rule.keyword, clue.meaning(self.puzzle));
            self.captions.push(format!("{mark} ({keyword}): {}{meaning}.", example.unwrap_or_default()));
        }
    }

    fn spell_out(&mut self, clue: &Clue) {
        self.captions.push(format!("{}: {}.", clue.text(&self.puzzle.layout), clue.meaning(self.puzzle)));
    }

    pub(super) fn is_block(&self, cells: &[Var]) -> bool {
        let is_near = |&a: &Var| cells.iter().all(|&b| matches!(self.puzzle.layout.distance(a, b), (..=1, ..=1)));
        cells.len() == 4 && cells.iter().all(is_near)
    }

    /// Whether the cells are a whole diagonal, from edge to edge.
    fn runs_in_diagonally(&self, cells: &[Var]) -> bool {
        let layout = &self.puzzle.layout;
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(|(down, right)| {
            let diagonal = std::iter::successors(Some(cells[0]), |&cell| layout.step(cell, (down, right)));
            cells.len() > 1 && layout.step(cells[0], (-down, -right)).is_none() && diagonal.eq(cells.iter().copied())
        })
    }

    /// Writes a clue's number before its first cell; false if that place is taken.
    fn write_outside(&mut self, clue: &Clue, points: &[Point], has_arrow: bool) -> bool {
        let (first, second) = (points[0], points[1]);
        let place = (2.0 * first.0 - second.0, 2.0 * first.1 - second.1);
        let (width, height) = self.size();
        if self.outside.contains(&place) || ((0.0..width).contains(&place.0) && (0.0..height).contains(&place.1)) {
            return false;
        }
        self.outside.push(place);
        self.margins = self.margins.map(|margin| margin.max(OUTSIDE_MARGIN));
        self.over.push(Shape::Text(Text::around(along(place, first, 0.06), 0.38, 0.62, clue.numbers[0].to_string())));
        if has_arrow {
            let tip = along(place, first, 0.62);
            self.over.extend([
                Shape::Line { points: vec![along(place, first, 0.36), tip], pen: FINE },
                chevron(tip, place, 0.09, FINE),
            ]);
        }
        true
    }
}
