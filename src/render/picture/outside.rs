//! Written clues that stand in the margin or in a hole.

use std::collections::BTreeSet;

use super::figure::{Pen, Point, Shape, Text, WHITE};
use super::grid::THIN;
use super::marks::{FINE, along, chevron};
use super::{Canvas, MARGIN, OUTSIDE_MARGIN};
use crate::render::plan::{ACROSS, DOWN, Outside};

/// From one number of a stack to the next.
const PITCH: f32 = 0.72;

impl Canvas<'_> {
    pub(super) fn outside_clues(&mut self) {
        let mut split = BTreeSet::new();
        for clue in &self.plan.outside {
            let centre = (clue.place.1 as f32 + 0.5, clue.place.0 as f32 + 0.5);
            let step = (clue.step.1 as f32, clue.step.0 as f32);
            if let Some(hole) = clue.hole {
                let (shift, size) = match clue.step {
                    ACROSS => ((0.2, -0.2), 0.36),
                    DOWN => ((-0.2, 0.2), 0.36),
                    _ => ((0.35 * step.0, 0.35 * step.1), 0.2),
                };
                let text = Text::around((centre.0 + shift.0, centre.1 + shift.1), size, 0.44, clue.words.join(" "));
                self.over.push(Shape::Text(Text { colour: WHITE, is_bold: true, ..text }));
                split.extend([ACROSS, DOWN].contains(&clue.step).then_some(hole));
            } else {
                self.outside.push(centre);
                self.in_margin(clue, centre, step);
            }
        }
        for hole in split {
            let (x, y) = self.corner(hole);
            let points = vec![(x + 0.04, y + 0.04), (x + 0.96, y + 0.96)];
            self.over.push(Shape::Line { points, pen: Pen::solid(WHITE, 0.025) });
        }
        if self.plan.is_counted {
            self.guides();
        }
    }

    /// The words read from left to right, or downwards, whichever side they stand on.
    fn in_margin(&mut self, clue: &Outside, centre: Point, step: Point) {
        let first = (centre.0 + step.0, centre.1 + step.1);
        if step.0 != 0.0 && step.1 != 0.0 {
            let tip = along(centre, first, 0.62);
            self.over.extend([
                Shape::Text(Text::around(along(centre, first, 0.06), 0.38, 0.62, clue.words.join(" "))),
                Shape::Line { points: vec![along(centre, first, 0.36), tip], pen: FINE },
                chevron(tip, centre, 0.09, FINE),
            ]);
            self.margins = self.margins.map(|margin| margin.max(OUTSIDE_MARGIN));
            return;
        }
        let count = clue.words.len();
        for (index, word) in clue.words.iter().enumerate() {
            let back = PITCH * (if step.0 + step.1 > 0.0 { count - 1 - index } else { index }) as f32 - 0.06;
            let at = (centre.0 - back * step.0, centre.1 - back * step.1);
            self.over.push(Shape::Text(Text::around(at, 0.5, if count > 1 { 0.58 } else { 0.74 }, word)));
        }
        let side = [DOWN, (0, -1), (-1, 0), ACROSS].iter().position(|&it| it == clue.step).unwrap_or(0);
        self.margins[side] = self.margins[side].max(PITCH * count as f32 + 2.0 * MARGIN);
    }

    /// The grid's lines run on between the stacks, to lead the eye.
    fn guides(&mut self) {
        let ((width, height), layout) = (self.size(), &self.puzzle.layout);
        let [above, right, below, left] = self.margins.map(|margin| margin - MARGIN);
        let upright = (0..=layout.columns).map(|at| at as f32).map(|x| vec![(x, -above), (x, height + below)]);
        let level = (0..=layout.rows).map(|at| at as f32).map(|y| vec![(-left, y), (width + right, y)]);
        self.ground.extend(upright.chain(level).map(|points| Shape::Line { points, pen: THIN }));
    }
}
