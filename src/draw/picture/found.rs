//! Tracks, fences, the borders of rooms, and the numbers at corners.

use super::Canvas;
use super::emblems::DISC_RADIUS;
use super::figure::{Lettering, Pen, Primitive, Spot};
use super::grid::{THICK, THIN};
use super::shapes::{along, cross, disc, midpoint, spot_of};
use super::values::ANSWER_COLOUR;
use crate::draw::colours::{BLACK, Colour, WHITE};
use crate::draw::scene::FoundParts;
use crate::model::{Site, Sites, Var};

const LINE: Pen = Pen::solid(ANSWER_COLOUR, 0.11);
/// For one of several lines side by side.
const STRAND_WIDTH: f32 = 0.065;
const STRAND_PITCH: f32 = 0.18;
const MAX_STRANDS: i64 = 3;
/// For a track that digits stand on.
const PALE_TRACK: Colour = 0xb4c9ee;
const CORNER_RADIUS: f32 = 0.19;

impl Canvas<'_> {
    pub(super) fn found(&mut self, found: &FoundParts, has_crosses: bool) {
        for sites in [Sites::Borders, Sites::Fences, Sites::Tracks].into_iter().filter(|_| has_crosses) {
            let crossed = found.each(sites).filter(|&(_, value)| value == Some(0));
            self.strata.drawn_in.extend(crossed.flat_map(|(edge, _)| cross(spot_of(edge), 0.08)));
        }
        // Black borders would pass for the board's own.
        let border = if self.scene.board.has_own_walls || has_crosses { LINE } else { THICK };
        for (edge, _) in found.lines(Sites::Borders) {
            self.strata.drawn_in.push(Primitive::Line { points: edge.corner_ends().map(spot_of).into(), pen: border });
        }
        for (edge, value) in found.lines(Sites::Fences) {
            let shapes = self.strands(edge.corner_ends().map(spot_of), value, LINE);
            self.strata.drawn_in.extend(shapes);
        }
        let track = if found.has_bridges() { Pen { width: STRAND_WIDTH, ..LINE } } else { LINE };
        found.lines(Sites::Tracks).for_each(|(edge, value)| self.track(edge, value, track));
        if found.has(Sites::Fences) {
            self.posts();
        }
        for (corner, value) in found.each(Sites::Corners) {
            let at = self.found_corner(corner, value, found.has_binary_corners());
            if has_crosses && found.has_binary_corners() && value == Some(0) {
                self.strata.over.extend(cross(at, 0.08));
            }
        }
    }

    fn track(&mut self, edge: Site, value: i64, pen: Pen) {
        let &[a, b] = &self.puzzle.layout.cells_round(edge)[..] else { return };
        let (from, to) = (self.centre(a), self.centre(b));
        if !self.has_free_middles {
            let shapes = self.strands([from, to], value, Pen { colour: PALE_TRACK, ..pen });
            return self.strata.bands.extend(shapes);
        }
        let ends = [along(from, to, self.clearance(a)), along(to, from, self.clearance(b))];
        let shapes = self.strands(ends, value, pen);
        self.strata.drawn_in.extend(shapes);
    }

    /// How far from a cell's middle a track stops, to leave what is there in the clear.
    fn clearance(&self, cell: Var) -> f32 {
        let is_taken = self.texts.ringed.contains(&cell) || self.texts.filled_middles.contains(&cell);
        if is_taken { DISC_RADIUS + STRAND_WIDTH / 2.0 } else { 0.0 }
    }

    /// As many lines as the value says, or one with the value on it.
    fn strands(&mut self, [from, to]: [Spot; 2], value: i64, pen: Pen) -> Vec<Primitive> {
        if !(1..=MAX_STRANDS).contains(&value) {
            self.found_number(midpoint(from, to), value, None);
        }
        if !(2..=MAX_STRANDS).contains(&value) {
            return vec![Primitive::Line { points: vec![from, to], pen }];
        }
        let strand = |index: i64| {
            let aside = STRAND_PITCH * (index as f32 - (value - 1) as f32 / 2.0);
            let moved = |end: Spot| if from.x == to.x { end.moved(aside, 0.0) } else { end.moved(0.0, aside) };
            Primitive::Line { points: vec![moved(from), moved(to)], pen: Pen { width: STRAND_WIDTH, ..pen } }
        };
        (0..value).map(strand).collect()
    }

    /// A dot at each corner, for fences to join.
    fn posts(&mut self) {
        let layout = &self.puzzle.layout;
        for row in 0..=layout.rows {
            let corners = (0..=layout.columns).map(|column| Site::at(2 * row, 2 * column));
            for corner in corners.filter(|&corner| Sites::Corners.is_on_board(corner, layout)) {
                self.strata.drawn_in.push(disc(spot_of(corner), 0.065, BLACK, None));
                self.make_room(spot_of(corner), STRAND_PITCH);
            }
        }
    }

    /// A ring to write in. One that shares its corner with a clue stands to the lower right.
    fn found_corner(&mut self, corner: Site, value: Option<i64>, is_binary: bool) -> Spot {
        let aside = if self.texts.clued_corners.contains(&corner) { 0.3 } else { 0.0 };
        let at = spot_of(corner).moved(aside, aside);
        self.make_room(at, CORNER_RADIUS);
        match value {
            Some(value) if !is_binary => self.found_number(at, value, Some(THIN)),
            Some(1) => self.strata.over.push(disc(at, CORNER_RADIUS, ANSWER_COLOUR, None)),
            _ => self.strata.over.push(disc(at, CORNER_RADIUS, WHITE, Some(THIN))),
        }
        at
    }

    fn found_number(&mut self, at: Spot, value: i64, rim: Option<Pen>) {
        let text = Lettering { colour: ANSWER_COLOUR, ..Lettering::around(at, 0.28, 0.32, value.to_string()) };
        self.strata.over.extend([disc(at, CORNER_RADIUS, WHITE, rim), Primitive::Text(text)]);
    }
}
