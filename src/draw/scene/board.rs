//! How the board itself looks: its holes, and its heavier lines.

use std::collections::HashSet;

use super::{Filling, FoundParts, Motif, SceneMark};
use crate::draw::places::Offset;
use crate::draw::words::shown;
use crate::language::puzzle::{CheckedPuzzle, Clue, Kind};
use crate::language::written::{Sort, Style};
use crate::model::{Division, Layout, Sites, Var};

/// Whether cells are shaded or marked rather than numbered, which leaves their middles free for clues.
pub fn has_free_middles(puzzle: &CheckedPuzzle) -> bool {
    let is_mark = |value: usize| !shown(puzzle, value).chars().any(char::is_alphanumeric);
    puzzle.kind == Kind::Board && (puzzle.values.len() <= 2 || (0..puzzle.values.len()).all(is_mark))
}

/// Where regions or rooms have the walls, cages cannot.
pub fn has_dashed_cages(puzzle: &CheckedPuzzle) -> bool {
    puzzle.kind == Kind::Sudoku
        || puzzle.layout.division != Division::None
        || FoundParts::of(puzzle, Filling::Blank).has(Sites::Borders)
}

/// The lines between cells where there is no wall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Plain,
    /// They must not be taken for tracks or fences.
    Faint,
    /// Any of them may become a border.
    Dotted,
    /// There are none, and no frame either.
    Absent,
}

impl Ruling {
    fn of(puzzle: &CheckedPuzzle) -> Self {
        let found = FoundParts::of(puzzle, Filling::Blank);
        if found.has(Sites::Borders) {
            Self::Dotted
        } else if puzzle.kind != Kind::Board || !found.has_lines() {
            Self::Plain
        } else if !puzzle.has_values && (found.has(Sites::Fences) || found.has_bridges()) {
            Self::Absent
        } else {
            Self::Faint
        }
    }
}

pub struct BoardLook {
    /// Holes are left as bare paper, and not inked.
    pub has_blank_holes: bool,
    pub has_dashed_cages: bool,
    /// The pairs of cells that `draw boxes` or `draw wall` parts, the earlier first.
    box_walls: HashSet<[Var; 2]>,
    /// Every fifth line is heavier, to help in counting cells.
    pub is_counted: bool,
    pub ruling: Ruling,
    /// Regions, boxes or `wall` clues put heavy lines between its cells.
    pub has_own_walls: bool,
    /// Filled cells are drawn as the parts of ships.
    pub has_ships: bool,
}

impl BoardLook {
    pub fn of(puzzle: &CheckedPuzzle, marks: &[SceneMark]) -> Self {
        let layout = &puzzle.layout;
        let is_mapped = |place: Var| puzzle.maps.iter().any(|map| map.numbers[place].is_some());
        let holes = || layout.places().filter(|&place| !layout.is_cell(place));
        let (mut has_clues_in_holes, mut has_lists) = (holes().any(is_mapped), false);
        for SceneMark { clue, motif } in marks {
            if let (Motif::Outside(marginal), Some(rule)) = (motif, clue.rule.definition()) {
                has_clues_in_holes |= marginal.entrance.hole(layout).is_some();
                has_lists |=
                    has_style(clue, Style::Outside) && rule.parameters.iter().any(|it| it.sort == Sort::Numbers);
            }
        }
        let boxed: Vec<&Clue> = puzzle.clues.iter().filter(|clue| has_style(clue, Style::Boxes)).collect();
        let walls = puzzle.clues.iter().filter(|clue| has_style(clue, Style::Wall));
        let walls =
            walls.flat_map(|clue| clue.cells.windows(2)).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]);
        let box_walls: HashSet<_> = boxed.iter().flat_map(|clue| box_walls(clue, puzzle)).chain(walls).collect();
        let ruling = Ruling::of(puzzle);
        let is_open = ruling == Ruling::Absent || !boxed.is_empty();
        Self {
            has_blank_holes: !has_clues_in_holes && (is_open || holes().all(|it| is_in_expanse(layout, it))),
            ruling,
            has_own_walls: layout.division != Division::None || !box_walls.is_empty(),
            has_ships: puzzle.clues.iter().any(|clue| has_style(clue, Style::Ships)),
            has_dashed_cages: has_dashed_cages(puzzle),
            box_walls,
            is_counted: puzzle.kind == Kind::Board && layout.division == Division::None && has_lists,
        }
    }

    /// Whether any wall is a clue's.
    pub fn has_clued_walls(&self) -> bool {
        !self.box_walls.is_empty()
    }

    /// Whether a heavy wall parts two cells that lie side by side, cages aside.
    pub fn has_wall(&self, layout: &Layout, a: Var, b: Var) -> bool {
        layout.region(a) != layout.region(b) || self.box_walls.contains(&[a.min(b), a.max(b)])
    }

    /// Whether the line between two cells that lie side by side is a fifth one.
    pub fn is_fifth(&self, layout: &Layout, a: Var, b: Var) -> bool {
        let (a, b) = (Offset::of(a, layout), Offset::of(b, layout));
        self.is_counted && (a.down / 5, a.right / 5) != (b.down / 5, b.right / 5)
    }
}

fn has_style(clue: &Clue, style: Style) -> bool {
    clue.rule.drawing().is_some_and(|drawing| drawing.style == style)
}

/// Whether a hole is in a 3x3 block of them, as those round overlapping grids are.
fn is_in_expanse(layout: &Layout, hole: Var) -> bool {
    let block = |corner: Offset| (0..9).map(move |index| corner.moved(Offset::new(index / 3, index % 3), 1));
    let is_hole = |at: Offset| at.place(layout).is_some_and(|place| !layout.is_cell(place));
    block(Offset::of(hole, layout).moved(Offset::new(1, 1), -2)).any(|corner| block(corner).all(is_hole))
}

/// The walls of a Sudoku of the puzzle's values, whose top left corner is that of the clue's cells.
fn box_walls(clue: &Clue, puzzle: &CheckedPuzzle) -> Vec<[Var; 2]> {
    let (layout, side) = (&puzzle.layout, puzzle.values.len());
    let top = clue.cells.iter().map(|cell| cell / layout.columns).min().unwrap_or(0);
    let left = clue.cells.iter().map(|cell| cell % layout.columns).min().unwrap_or(0);
    let Division::Boxes { height, width } = Division::default_boxes(side) else { return Vec::new() };
    let pair = |before: Option<Var>, after: Option<Var>| Some([before?, after?]);
    let mut walls = Vec::new();
    for along in 0..side {
        for row in (top..=top + side).step_by(height).filter(|&row| row > 0) {
            walls.extend(pair(layout.cell_at(row - 1, left + along), layout.cell_at(row, left + along)));
        }
        for column in (left..=left + side).step_by(width).filter(|&column| column > 0) {
            walls.extend(pair(layout.cell_at(top + along, column - 1), layout.cell_at(top + along, column)));
        }
    }
    walls
}
