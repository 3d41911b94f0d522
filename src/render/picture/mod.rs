//! A puzzle as a figure, by the conventions of printed puzzles.

mod cages;
pub mod figure;
mod grid;
mod marks;
mod outside;
mod values;
mod written;

use std::collections::HashSet;

use figure::{Figure, Point, Shape, Text};

use super::plan::Plan;
use crate::engine::Deadline;
use crate::model::Var;
use crate::puzzle::{Clue, Kind, Puzzle, Solution};
use crate::solve::Stopped;
use crate::source::printable;

const MARGIN: f32 = 0.15;
const OUTSIDE_MARGIN: f32 = 0.9;
const CAPTION_SIZE: f32 = 0.24;
/// A board may be too narrow for a sentence.
const LEAST_TEXT_WIDTH: f32 = 4.0;

/// A figure in the making, in three layers.
struct Canvas<'a> {
    puzzle: &'a Puzzle,
    plan: &'a Plan,
    /// The grounds of cells, the marks and lines on them, and what is written over those.
    ground: Vec<Shape>,
    under: Vec<Shape>,
    over: Vec<Shape>,
    /// Places outside the grid that hold a clue.
    outside: Vec<Point>,
    /// The room to leave at the top, right, bottom and left.
    margins: [f32; 4],
    captions: Vec<String>,
    /// How many clues are written in each cell's corner.
    corners: Vec<u8>,
    /// How many dashed outlines pass through each cell.
    outlines: Vec<u8>,
    /// The labels that each cell holds beside its value.
    notes: Vec<Vec<String>>,
    /// The cells that a clue inks, on which text is white.
    dark: HashSet<Var>,
    /// The pairs of cells with a mark on the edge between them, or the first and last of four with one at their corner.
    marked_edges: HashSet<[Var; 2]>,
    pencilled: HashSet<Var>,
    /// The keywords whose marks a caption has explained.
    explained: HashSet<String>,
}

pub fn draw(
    puzzle: &Puzzle,
    solution: Option<&Solution>,
    heading: &str,
    deadline: Deadline,
) -> Result<Figure, Stopped> {
    let plan = Plan::of(puzzle);
    let mut canvas = Canvas::new(puzzle, &plan);
    canvas.name_values();
    canvas.outside_clues();
    // Shading goes first, so that it hides nothing.
    let mut clues: Vec<(usize, &Clue)> = puzzle.clues.iter().enumerate().collect();
    clues.sort_by_key(|(_, clue)| !clue.cells.is_empty());
    let mut drawn = HashSet::new();
    for (index, clue) in clues {
        deadline.check()?;
        match &clue.definition {
            Some(definition) => canvas.written(index, definition),
            None if drawn.insert((clue.head_text(), &clue.cells)) => canvas.mark(clue),
            None => {}
        }
    }
    canvas.maps();
    canvas.values(solution);
    canvas.grid();
    canvas.declared(solution);
    Ok(canvas.finish(heading))
}

impl<'a> Canvas<'a> {
    fn new(puzzle: &'a Puzzle, plan: &'a Plan) -> Self {
        let places = puzzle.layout.places().len();
        let (ground, under, over, outside, captions, dark, marked_edges, pencilled, explained) = Default::default();
        let (corners, outlines, notes) = (vec![0; places], vec![0; places], vec![Vec::new(); places]);
        let margins = [MARGIN; 4];
        Self {
            puzzle,
            plan,
            ground,
            under,
            over,
            outside,
            margins,
            captions,
            corners,
            outlines,
            notes,
            dark,
            marked_edges,
            pencilled,
            explained,
        }
    }

    fn size(&self) -> Point {
        (self.puzzle.layout.columns as f32, self.puzzle.layout.rows as f32)
    }

    fn corner(&self, cell: Var) -> Point {
        let (row, column) = self.puzzle.layout.position(cell);
        (column as f32, row as f32)
    }

    fn centre(&self, cell: Var) -> Point {
        let (x, y) = self.corner(cell);
        (x + 0.5, y + 0.5)
    }

    fn finish(mut self, heading: &str) -> Figure {
        let ((width, height), [above, right, below, left]) = (self.size(), self.margins);
        let side = if self.puzzle.kind == Kind::Board { width.max(LEAST_TEXT_WIDTH) } else { width };
        let (mut top, mut bottom) = (-above, height + below);
        let mut shapes = std::mem::take(&mut self.ground);
        shapes.append(&mut self.under);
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
        Figure { shapes, corner: (-left, top), size: (side + (left + right), bottom - top) }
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
