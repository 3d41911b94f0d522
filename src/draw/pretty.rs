//! The `pretty` grid: cells between walls, with clues in the corners, the holes and the margins.

use unicode_width::UnicodeWidthStr;

use super::contents::{Contents, MAX_CORNER, widest};
use super::margins::{GridLine, Margins};
use super::places::{DOWN, UP};
use super::scene::{Emblem, Filling, FoundParts, Motif, Scene};
use super::text::{centred, framed, symbol_width};
use super::walls::Walls;
use super::words::shown;
use crate::language::puzzle::{CheckedPuzzle, Kind, Solution};
use crate::language::syntax::packs;
use crate::model::{Division, Sites, Var};
use crate::text::wrap::{COLUMNS, wrapped};

pub const INK: char = '░';
/// No text of a puzzle is shown with this in it.
pub const CUT: char = '\0';

/// How the words in the cells are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lettered {
    /// Givens are in brackets where there is room.
    Plainly,
    /// Givens are bold.
    InColour,
    /// `CUT` stands in each column that a word may take.
    CutOut,
}

impl Lettered {
    fn of(has_colour: bool) -> Self {
        if has_colour { Self::InColour } else { Self::Plainly }
    }

    fn paint(self, text: String, is_given: bool) -> String {
        match self {
            Self::Plainly => text,
            Self::InColour if is_given => format!("\x1b[1m{text}\x1b[0m"),
            Self::InColour => format!("\x1b[36m{text}\x1b[0m"),
            Self::CutOut => CUT.to_string().repeat(text.width()),
        }
    }
}

/// Draws the grid with `words` in its cells, and no line of any solution.
pub fn pretty(puzzle: &CheckedPuzzle, words: &[String], has_colour: bool) -> String {
    let (layout, scene) = (&puzzle.layout, Scene::for_terminal(puzzle));
    let mut contents = Contents::of(&scene, &scene.rooms(|_| true), false);
    let mut shown_words = vec![String::new(); layout.places().len()];
    for cell in layout.cells() {
        let word = restyled(&words[cell], puzzle);
        contents.make_way_for(cell, &word);
        shown_words[cell] = contents.with_clue(cell, &word);
    }
    grid(&scene, &FoundParts::of(puzzle, Filling::Blank), &contents, &shown_words, Lettered::of(has_colour))
        + &fleets(&scene)
}

/// Draws the grid with the values and the lines of a solution, but for the cells that are open.
pub fn pretty_filling(
    puzzle: &CheckedPuzzle,
    solution: &Solution,
    is_open: impl Fn(Var) -> bool,
    has_colour: bool,
) -> String {
    let (layout, scene) = (&puzzle.layout, Scene::for_terminal(puzzle));
    let contents = Contents::of(&scene, &scene.rooms(|_| true), true);
    let mut words = vec![String::new(); layout.places().len()];
    for cell in layout.cells() {
        let word = match scene.ship_part(cell, Filling::Solved(solution)) {
            _ if !puzzle.has_values => String::new(),
            _ if is_open(cell) => " ".repeat(shown(puzzle, 0).width()),
            Some(part) => part.symbol().into(),
            None => shown(puzzle, solution.index(cell)),
        };
        words[cell] = contents.with_clue(cell, &word);
    }
    grid(&scene, &FoundParts::of(puzzle, Filling::Solved(solution)), &contents, &words, Lettered::of(has_colour))
        + &fleets(&scene)
}

/// As comments, which are not taken for rows when the grid is read back.
fn fleets(scene: &Scene) -> String {
    let ship = |&length: &usize| Emblem::ship(length).map(Emblem::symbol).collect::<String>();
    let fleet = |lengths: &[usize]| lengths.iter().map(ship).collect::<Vec<_>>().join(" ");
    scene.fleets().map(|lengths| wrapped(&format!("# {}", fleet(lengths)), "# ") + "\n").collect()
}

/// Whether it is a Sudoku with nothing to show but its boxes.
fn is_bare(scene: &Scene, found: &FoundParts) -> bool {
    let (puzzle, layout) = (scene.puzzle, &scene.puzzle.layout);
    let needs_room = |motif: &Motif| match motif {
        Motif::Outside(clue) => !clue.entrance.is_diagonal(),
        Motif::Cage(_) | Motif::Token(_) | Motif::OnCorner(_) => true,
        _ => false,
    };
    let has_boxes = layout.has_houses && matches!(layout.division, Division::Boxes { .. });
    let has_more = !puzzle.maps.is_empty() || scene.board.has_clued_walls() || !found.is_empty();
    has_boxes && !has_more && !scene.motifs().any(needs_room)
}

/// How much room the cells get.
struct Spacing {
    width: usize,
    /// The board is large, or makes a picture, so it does without its light lines and its padding.
    is_tight: bool,
    has_margins: bool,
}

/// The columns that a cell may take if the grid is to fit the terminal, unless that leaves no room for a value.
fn narrow_width(puzzle: &CheckedPuzzle, contents: &Contents) -> Option<usize> {
    let room = ((COLUMNS - 1) / puzzle.columns()).saturating_sub(1);
    let value = contents.value_words.iter().map(|it| it.word.width()).max().unwrap_or(0);
    let clue = contents.middle_widths().max().map_or(0, |width| width + 1);
    Some(room).filter(|&room| room >= symbol_width(puzzle).max(value + clue) + 2)
}

fn fits(puzzle: &CheckedPuzzle, width: usize, margin: usize) -> bool {
    puzzle.columns() * (width + 1) + 1 + margin <= COLUMNS
}

impl Spacing {
    fn of(scene: &Scene, contents: &Contents, words: &[String], margins: &Margins, sign_width: usize) -> Self {
        let (puzzle, corner_width) = (scene.puzzle, widest(&contents.corners()));
        let (has_cages, narrow) = (scene.cages().next().is_some(), narrow_width(puzzle, contents));
        let word_width = widest(words).max(if puzzle.kind == Kind::Board { 1 } else { symbol_width(puzzle) });
        let hole_width = Some(widest(&contents.holes)).filter(|&width| fits(puzzle, width, 0)).unwrap_or(0);
        let least = hole_width.max(margins.word_width().min(MAX_CORNER));
        let roomy = corner_width.max(word_width + 2 + 2 * usize::from(has_cages)).max(least);
        let is_tight = puzzle.kind == Kind::Board
            && !has_cages
            && corner_width == 0
            && (scene.board.is_counted || !fits(puzzle, roomy, margins.width()))
            && (fits(puzzle, word_width, 0) || narrow.is_none());
        let width = if is_tight { word_width.max(least) } else { roomy.min(narrow.unwrap_or(roomy)) }.max(sign_width);
        let has_margins = !margins.is_empty() && margins.word_width() <= width && fits(puzzle, width, margins.width());
        Self { width, is_tight, has_margins }
    }
}

/// `words` has what each cell shows in its middle.
pub fn grid(scene: &Scene, found: &FoundParts, contents: &Contents, words: &[String], lettered: Lettered) -> String {
    let (puzzle, layout, givens) = (scene.puzzle, &scene.puzzle.layout, scene.puzzle.given_grid());
    let paint = |cell: Var, text: String| lettered.paint(text, givens[cell].is_some());
    if is_bare(scene, found) {
        let fits = || framed(puzzle, words, true, |_, word| word).lines().all(|line| line.width() <= COLUMNS);
        // A plain Sudoku keeps a line to a row at any width, so that it reads back.
        if puzzle.is_plain_sudoku() || narrow_width(puzzle, contents).is_none() || fits() {
            return framed(puzzle, words, true, paint);
        }
    }
    let (cages, margins) = (scene.rooms(|_| true), Margins::of(scene.marginals(), layout));
    let walls = Walls::new(scene, &cages, found);
    let Spacing { width, is_tight, has_margins } = Spacing::of(scene, contents, words, &margins, walls.sign_width());
    let walls = walls.tight(is_tight);
    let corners: Vec<Vec<String>> = contents.corners().iter().map(|corner| stacked(corner, width)).collect();
    let has_corners = scene.cages().next().is_some() || corners.iter().any(|corner| !corner.is_empty());
    let word_room = if is_tight { width } else { width - 2 };
    let words: Vec<Vec<String>> = words.iter().map(|word| stacked(word, word_room)).collect();
    let hole_width = widest(&contents.holes);
    let has_hole_clues = hole_width <= width && fits(puzzle, hole_width, 0);
    let hole = |text: &str| centred(text, width, if scene.board.has_blank_holes { ' ' } else { INK });
    let has_tracks = found.has(Sites::Tracks);
    let middle = |cell: Var, line: usize| {
        let word = line_of(&words[cell], line);
        let is_blank = word.is_empty() || (word == "." && (puzzle.shown_as.is_none() || has_tracks));
        let text = match word {
            _ if !layout.is_cell(cell) => {
                return hole(if line == 0 && has_hole_clues { &contents.holes[cell] } else { "" });
            }
            _ if lettered == Lettered::CutOut => return paint(cell, " ".repeat(width)),
            _ if contents.is_shaded[cell] => return centred(word, width, INK),
            _ if is_blank => String::new(),
            _ if is_tight => word.into(),
            _ if contents.is_circled(cell, word) => format!("({word})"),
            _ if givens[cell].is_some() && lettered == Lettered::Plainly => format!("[{word}]"),
            _ => word.into(),
        };
        match has_tracks {
            true if line == 0 => walls.on_tracks(cell, &text, width, |word| paint(cell, word)),
            true => walls.beside_track(cell, DOWN, centred(&text, width, ' ')),
            false if is_blank => " ".repeat(width),
            false => paint(cell, centred(&text, width, ' ')),
        }
    };
    let without_clues = |text: String| GridLine { text, row: None };
    let mut lines: Vec<GridLine> = walls.across(0, width).into_iter().map(without_clues).collect();
    for row in 0..layout.rows {
        let height = |stacks: &[Vec<String>]| {
            stacks[row * layout.columns..][..layout.columns].iter().map(Vec::len).max().unwrap_or(0)
        };
        for line in 0..height(&corners).max(has_corners.into()) {
            let corner = |cell: Var| match line_of(&corners[cell], line) {
                _ if !layout.is_cell(cell) => hole(""),
                text => walls.beside_track(cell, UP, text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))),
            };
            lines.push(without_clues(walls.through(row, false, corner)));
        }
        for line in 0..height(&words).max(1) {
            let text = walls.through(row, line == 0, |cell| middle(cell, line));
            lines.push(GridLine { text, row: (line == 0).then_some(row) });
        }
        lines.extend(walls.across(row + 1, width).map(without_clues));
    }
    if has_margins { margins } else { Margins::of([], layout) }.around(lines, width)
}

/// A value, or the values of a cell, with the file's symbols changed to those that `symbols` gives.
fn restyled(word: &str, puzzle: &CheckedPuzzle) -> String {
    if !puzzle.has_values && (word == "." || word == puzzle.symbol(0)) {
        return String::new();
    } else if puzzle.shown_as.is_none() {
        return word.into();
    }
    let one = |symbol: &str| {
        let value = puzzle.origin.symbols.read(symbol).and_then(|value| puzzle.values.index_of(value));
        value.map_or_else(|| symbol.into(), |value| shown(puzzle, value))
    };
    let parts: Vec<String> = if packs(puzzle) {
        word.split_inclusive(|_| true).map(one).collect()
    } else {
        word.split('/').map(one).collect()
    };
    parts.join(if parts.iter().all(|part| part.chars().count() == 1) { "" } else { "/" })
}

/// A word in lines of about `width`. One that lists values between slashes breaks only there.
fn stacked(word: &str, width: usize) -> Vec<String> {
    let has_slashes = word.contains('/');
    let mut lines: Vec<String> = Vec::new();
    for piece in word.split_inclusive(|it| it == '/' || !has_slashes) {
        match lines.last_mut() {
            Some(line) if line.width() + piece.width() <= width => *line += piece,
            _ => lines.push(piece.into()),
        }
    }
    lines
}

fn line_of(stack: &[String], line: usize) -> &str {
    stack.get(line).map_or("", String::as_str)
}
