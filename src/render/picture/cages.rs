//! Cages: a clue in the corner, and in a Sudoku a dashed outline. A KenKen's walls are part of its grid.

use super::Canvas;
use super::figure::{BLACK, Colour, Pen, Shape, Text, WHITE};
use crate::model::Var;

const DASHED: Pen = Pen { colour: BLACK, width: 0.018, is_dashed: true };
const INSET: f32 = 0.09;
const INSET_STEP: f32 = 0.07;
const MAX_DEPTH: u8 = 2;

impl Canvas<'_> {
    pub(super) fn corner_clue(&mut self, cells: &[Var], text: String, is_outlined: bool) {
        let Some(&first) = cells.iter().min() else { return };
        let ((x, y), row) = (self.corner(first), f32::from(self.corners[first]));
        self.corners[first] = self.corners[first].saturating_add(1);
        let width = (first..)
            .take_while(|cell| cells.contains(cell) && cell / self.puzzle.columns() == first / self.puzzle.columns())
            .count();
        let (size, left) = if is_outlined { (0.22, 0.065) } else { (0.25, 0.09) };
        let text =
            Text::from_left((x + left, y + left + size * (row + 0.82)), size, text).within(width as f32 - 2.0 * left);
        if is_outlined {
            let corner = (x + 0.045, y + 0.045 + row * size);
            self.over.push(Shape::Rectangle { corner, size: (text.width() + 0.04, size + 0.02), fill: WHITE });
        }
        self.over.push(Shape::Text(text));
    }

    pub(super) fn outline(&mut self, cells: &[Var], colour: Colour) {
        let layout = &self.puzzle.layout;
        // A cage that overlaps others runs inside them.
        let depth = cells.iter().map(|&cell| self.outlines[cell]).max().unwrap_or(0).min(MAX_DEPTH);
        let inset = INSET + INSET_STEP * f32::from(depth);
        for &cell in cells {
            self.outlines[cell] = depth + 1;
            let is_in =
                |down: isize, right: isize| layout.step(cell, (down, right)).is_some_and(|it| cells.contains(&it));
            let (x, y) = self.centre(cell);
            for (down, right) in
                [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter(|&(down, right)| !is_in(down, right))
            {
                // A side stops short at an outer corner, runs on into the next cell, or overshoots at an inner corner.
                let end = |way: isize| {
                    let (along_down, along_right) = (way * right, way * down);
                    let reach = match (is_in(along_down, along_right), is_in(along_down + down, along_right + right)) {
                        (false, _) => 0.5 - inset,
                        (true, false) => 0.5,
                        (true, true) => 0.5 + inset,
                    };
                    (
                        x + right as f32 * (0.5 - inset) + along_right as f32 * reach,
                        y + down as f32 * (0.5 - inset) + along_down as f32 * reach,
                    )
                };
                self.under.push(Shape::Line { points: vec![end(-1), end(1)], pen: Pen { colour, ..DASHED } });
            }
        }
    }
}
