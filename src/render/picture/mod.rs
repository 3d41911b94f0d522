//! A puzzle as a figure, by the conventions of printed puzzles.

mod cages;
pub mod figure;
mod marks;

use std::collections::HashSet;

use figure::{BLACK, Colour, Figure, Pen, Point, Shape, Text};

use crate::engine::Deadline;
use crate::model::Var;
use crate::puzzle::{Clue, Kind, Puzzle, SIDE_STEPS, Solution};
use crate::render::walls::cage_of_each_cell;
use crate::solve::Stopped;
use crate::source::printable;

const THIN: Pen = Pen::solid(0x8c8c8c, 0.018);
const THICK: Pen = Pen::solid(BLACK, 0.07);
const ANSWER_COLOUR: Colour = 0x1d4fa8;
const MARGIN: f32 = 0.15;
const OUTSIDE_MARGIN: f32 = 0.9;
const CAPTION_SIZE: f32 = 0.24;

/// A figure in the making, in three layers.
struct Canvas<'a> {
    puzzle: &'a Puzzle,
    /// Below the lines of the grid, and above them.
    under: Vec<Shape>,
    over: Vec<Shape>,
    /// Places outside the grid that hold a clue.
    outside: Vec<Point>,
    captions: Vec<String>,
    /// How many clues are written in each cell's corner.
    corners: Vec<u8>,
    /// How many dashed outlines pass through each cell.
    outlines: Vec<u8>,
    /// The pairs of cells with a mark on the edge between them.
    marked_edges: HashSet<[Var; 2]>,
    pencilled: HashSet<Var>,
    /// The keywords whose marks a caption has explained.
    explained: HashSet<&'static str>,
}

pub fn draw(
    puzzle: &Puzzle,
    solution: Option<&Solution>,
    heading: &str,
    deadline: Deadline,
) -> Result<Figure, Stopped> {
    let (under, over, outside, captions, marked_edges, pencilled, explained) = Default::default();
    let [corners, outlines] = [(); 2].map(|()| vec![0; puzzle.layout.places().len()]);
    let mut canvas =
        Canvas { puzzle, under, over, outside, captions, corners, outlines, marked_edges, pencilled, explained };
    if !puzzle.values.is_default() {
        let symbols: Vec<String> = (0..puzzle.size()).map(|value| puzzle.symbol(value)).collect();
        canvas.captions.push(format!("Use the values {}.", symbols.join(", ")));
    }
    // Shading goes first, so that it hides nothing.
    let mut clues: Vec<&Clue> = puzzle.clues.iter().collect();
    clues.sort_by_key(|clue| !clue.cells.is_empty());
    let mut drawn = HashSet::new();
    for clue in clues.into_iter().filter(|clue| drawn.insert((clue.head_text(), &clue.cells))) {
        deadline.check()?;
        canvas.mark(clue);
    }
    canvas.grid();
    canvas.values(solution);
    Ok(canvas.finish(heading))
}

impl Canvas<'_> {
    fn corner(&self, cell: Var) -> Point {
        let (row, column) = self.puzzle.layout.position(cell);
        (column as f32, row as f32)
    }

    fn centre(&self, cell: Var) -> Point {
        let (x, y) = self.corner(cell);
        (x + 0.5, y + 0.5)
    }

    fn grid(&mut self) {
        let (layout, size) = (&self.puzzle.layout, self.puzzle.size() as f32);
        for at in (1..self.puzzle.size()).map(|line| line as f32) {
            let lines = [vec![(at, 0.0), (at, size)], vec![(0.0, at), (size, at)]];
            self.under.extend(lines.map(|points| Shape::Line { points, pen: THIN }));
        }
        let cages = if self.puzzle.kind == Kind::Sudoku { Vec::new() } else { cage_of_each_cell(self.puzzle) };
        for [a, b] in layout.pairs(&SIDE_STEPS) {
            if layout.region(a) != layout.region(b) || cages.get(a) != cages.get(b) {
                let (x, y) = self.corner(b);
                let end = if b == a + 1 { (x, y + 1.0) } else { (x + 1.0, y) };
                self.under.push(Shape::Line { points: vec![(x, y), end], pen: THICK });
            }
        }
        let border = vec![(0.0, 0.0), (size, 0.0), (size, size), (0.0, size), (0.0, 0.0)];
        self.under.push(Shape::Line { points: border, pen: THICK });
    }

    fn values(&mut self, solution: Option<&Solution>) {
        for (cell, given) in self.puzzle.given_grid().into_iter().enumerate() {
            let Some(value) = given.or(solution.map(|solution| solution.index(cell))) else { continue };
            let ((x, y), has_cages) = (self.centre(cell), self.corners.iter().any(|&clues| clues > 0));
            let (drop, size) = if has_cages { (0.06, 0.5) } else { (0.0, 0.6) };
            let text = Text::around((x, y + drop), size, 0.75, self.puzzle.symbol(value));
            let colour = if given.is_some() { BLACK } else { ANSWER_COLOUR };
            self.over.push(Shape::Text(Text { colour, is_bold: given.is_some(), ..text }));
        }
    }

    fn finish(mut self, heading: &str) -> Figure {
        let side = self.puzzle.size() as f32;
        let margin = if self.outside.is_empty() { MARGIN } else { OUTSIDE_MARGIN };
        let (mut top, mut bottom) = (-margin, side + margin);
        let mut shapes = std::mem::take(&mut self.under);
        shapes.append(&mut self.over);
        let scale = (side / 9.0).max(0.7);
        if !heading.is_empty() {
            let lines = wrapped(heading, 0.42 * scale, side);
            top -= lines.len() as f32 * 0.55 * scale + 0.1;
            for (index, line) in lines.into_iter().enumerate() {
                let text = Text::from_left((0.0, top + (index as f32 * 0.55 + 0.48) * scale), 0.4 * scale, line);
                shapes.push(Shape::Text(Text { is_bold: true, ..text.within(0.92 * side) }));
            }
        }
        for line in self.captions.iter().flat_map(|caption| wrapped(caption, CAPTION_SIZE * scale, side)) {
            bottom += 1.4 * CAPTION_SIZE * scale;
            shapes.push(Shape::Text(Text::from_left((0.0, bottom - 0.1), CAPTION_SIZE * scale, line).within(side)));
        }
        Figure { shapes, corner: (-margin, top), size: (side + 2.0 * margin, bottom - top) }
    }
}

fn wrapped(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split_whitespace() {
        match lines.last_mut() {
            Some(line) if Text::from_left((0.0, 0.0), size, format!("{line} {word}")).width() <= 0.95 * room => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
