//! A scene as a figure, by the conventions of printed puzzles.

mod cages;
pub mod dark;
mod emblems;
pub mod figure;
mod found;
mod grid;
mod marks;
mod outside;
mod shapes;
mod tokens;
mod values;

use std::collections::{BTreeMap, HashMap, HashSet};

use figure::{Figure, Primitive, Size, Spot, spot};

use super::scene::{Emblem, Filling, FoundParts, Scene, TokenMotif, has_free_middles};
use crate::engine::{Deadline, Stopped};
use crate::language::puzzle::CheckedPuzzle;
use crate::model::{Site, Var};

const MARGIN: f32 = 0.06;

pub struct Illustration {
    pub figure: Figure,
    /// The rules, and a legend of any marks that they do not explain.
    pub rules: Vec<String>,
    /// The parts of a solution that the grid does not show.
    pub answers: Vec<String>,
}

/// What is drawn, from the bottom up.
#[derive(Default)]
struct Strata {
    /// The colours of whole cells.
    ground: Vec<Primitive>,
    /// Circles, squares and thermometers.
    beds: Vec<Primitive>,
    /// Coloured lines.
    bands: Vec<Primitive>,
    /// Fine lines, and the grid.
    under: Vec<Primitive>,
    /// The lines that a solver draws in.
    drawn_in: Vec<Primitive>,
    /// Text, and the marks on edges.
    over: Vec<Primitive>,
}

/// What the marks mean for the text in cells, which is set last.
#[derive(Default)]
struct CellTexts<'a> {
    /// How many clues are written in each cell's corner.
    corners: HashMap<Var, usize>,
    /// The cells with an outlined circle or square, which would strike through small print.
    ringed: HashSet<Var>,
    /// The cells that a clue inks, on which text is white.
    dark: HashSet<Var>,
    /// The labels that a cell holds beside its value.
    notes: HashMap<Var, Vec<String>>,
    /// The letters of the scattered clues that a cell is in.
    tags: BTreeMap<Var, Vec<String>>,
    pencil_marks: BTreeMap<Var, Vec<i64>>,
    tokens: HashMap<Var, Vec<&'a TokenMotif>>,
    /// The shapes that clues put in cells, which a value need not repeat.
    emblems: HashMap<Var, Emblem>,
    /// The cells with something large in the middle, which a track stops short of.
    filled_middles: HashSet<Var>,
    clued_corners: HashSet<Site>,
}

/// The room to leave round the grid.
#[derive(Clone, Copy)]
struct Border {
    above: f32,
    right: f32,
    below: f32,
    left: f32,
}

/// An illustration in the making.
struct Canvas<'a> {
    scene: &'a Scene<'a>,
    puzzle: &'a CheckedPuzzle,
    strata: Strata,
    has_free_middles: bool,
    texts: CellTexts<'a>,
    border: Border,
}

pub fn illustrate(scene: &Scene, filling: Filling, deadline: Deadline) -> Result<Illustration, Stopped> {
    let puzzle = scene.puzzle;
    let border = Border { above: MARGIN, right: MARGIN, below: MARGIN, left: MARGIN };
    let mut canvas = Canvas {
        scene,
        puzzle,
        strata: Strata::default(),
        has_free_middles: has_free_middles(puzzle),
        texts: CellTexts::default(),
        border,
    };
    for motif in scene.motifs() {
        deadline.check()?;
        canvas.draw(motif);
    }
    canvas.marginals();
    scene.map_numbers.iter().for_each(|number| canvas.note(number.place, &number.text()));
    canvas.small_print();
    canvas.values(filling);
    canvas.grid();
    deadline.check()?;
    canvas.found(&FoundParts::of(puzzle, filling), filling.has_crosses());
    scene.fleets().for_each(|lengths| canvas.fleet(lengths));
    let answers = canvas.declared(filling);
    let rules = scene.glosses.paragraphs(puzzle, matches!(filling, Filling::Solved(_)));
    Ok(Illustration { figure: canvas.figure(), rules, answers })
}

impl Canvas<'_> {
    fn size(&self) -> Size {
        Size { width: self.puzzle.layout.columns as f32, height: self.puzzle.layout.rows as f32 }
    }

    fn corner(&self, cell: Var) -> Spot {
        let (row, column) = self.puzzle.layout.position(cell);
        spot(column as f32, row as f32)
    }

    fn centre(&self, cell: Var) -> Spot {
        self.corner(cell).moved(0.5, 0.5)
    }

    fn centres(&self, cells: &[Var]) -> Vec<Spot> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    /// Widens the border to take in all that is within `reach` of a spot.
    fn make_room(&mut self, at: Spot, reach: f32) {
        let (Size { width, height }, reach) = (self.size(), reach + MARGIN);
        self.border = Border {
            above: self.border.above.max(reach - at.y),
            right: self.border.right.max(at.x - width + reach),
            below: self.border.below.max(at.y - height + reach),
            left: self.border.left.max(reach - at.x),
        };
    }

    fn figure(self) -> Figure {
        let (Size { width, height }, Border { above, right, below, left }) = (self.size(), self.border);
        let Strata { ground, beds, bands, under, drawn_in, over } = self.strata;
        let size = Size { width: width + left + right, height: height + above + below };
        Figure { shapes: [ground, beds, bands, under, drawn_in, over].concat(), corner: spot(-left, -above), size }
    }
}
