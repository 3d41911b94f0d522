//! What the page shows of a text before any search.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use gridwit::{Limits, Puzzle};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::chosen::first_line;
use crate::entries::PlayedField;
use crate::kit::{Kit, kit};
use crate::notes::{Note, note, unread_notes};
use crate::playing::svg_of;
use crate::{Cell, Chosen, Reply};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Viewing {
    #[serde(flatten)]
    chosen: Chosen,
    is_dark: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The first line of each puzzle.
    starts: Vec<usize>,
    index: usize,
    notes: Vec<Note>,
    has_unread_lines: bool,
    /// There is none if the puzzle is malformed.
    grid: Option<Grid>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Grid {
    title: Option<String>,
    author: Option<String>,
    svg: String,
    frame: Frame,
    rules: Vec<String>,
    rows: usize,
    columns: usize,
    genre: String,
    /// It stays the same while only comments and layout change.
    identity: String,
    /// With no solution, it may only lack some clues.
    reads_its_clues: bool,
    kit: Kit,
    fields: Vec<PlayedField>,
    holes: Vec<Cell>,
    givens: Vec<(Cell, String)>,
    clues: Vec<GridClue>,
}

/// The picture's bounds, in cells from the top left corner of the grid.
#[derive(Serialize, TS)]
struct Frame {
    left: f32,
    top: f32,
    width: f32,
    height: f32,
}

#[derive(Serialize, TS)]
struct GridClue {
    name: String,
    cells: Vec<Cell>,
    lines: Option<LineSpan>,
}

/// Both count from 1.
#[derive(Serialize, TS)]
struct LineSpan {
    first: usize,
    last: usize,
}

pub fn view(Viewing { chosen, is_dark }: Viewing) -> Reply<View> {
    let mut all: Vec<_> = chosen.all().collect();
    let (count, index) = (all.len(), chosen.index.min(all.len().saturating_sub(1)));
    let starts = all.iter().map(first_line).collect();
    let read = (count > 0).then(|| all.swap_remove(index)).ok_or("There is no puzzle.")?;
    let (puzzle, diagnostics) =
        read.as_ref().map_or_else(|it| (None, it.diagnostics()), |it| (Some(it), it.warnings()));
    let mut notes = unread_notes(&chosen);
    let has_unread_lines = !notes.is_empty();
    notes.splice(..0, diagnostics.iter().take(8).map(|it| note(it, puzzle, &chosen.text)));
    Ok(View {
        starts,
        index,
        notes,
        has_unread_lines,
        grid: puzzle.map(|it| grid(it, &chosen.text, is_dark)).transpose()?,
    })
}

fn grid(puzzle: &Puzzle, text: &str, is_dark: bool) -> Reply<Grid> {
    let picture = puzzle.picture(Limits::default()).map_err(|stopped| stopped.to_string())?;
    let [left, top, width, height] = picture.frame();
    let (rows, columns) = (puzzle.size(), puzzle.columns());
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let clue = |clue: gridwit::Clue| {
        let name = clue.head();
        GridClue { name, cells: clue.cells(), lines: clue.lines().map(|(first, last)| LineSpan { first, last }) }
    };
    Ok(Grid {
        title: puzzle.title().map(String::from),
        author: puzzle.author().map(String::from),
        svg: svg_of(&picture, is_dark),
        frame: Frame { left, top, width, height },
        rules: picture.rules().into(),
        rows,
        columns,
        genre: puzzle.genre(),
        identity: BuildHasherDefault::<DefaultHasher>::default().hash_one(puzzle.to_string()).to_string(),
        reads_its_clues: puzzle.reads_its_clues(),
        kit: kit(puzzle, text),
        fields: PlayedField::all(puzzle),
        holes: places.filter(|&(row, column)| !puzzle.is_cell(row, column)).collect(),
        givens: puzzle.givens().into_iter().map(|(cell, value)| (cell, puzzle.shown(value))).collect(),
        clues: puzzle.clues().map(clue).collect(),
    })
}

#[derive(Deserialize, TS)]
pub struct Pointer {
    #[serde(flatten)]
    chosen: Chosen,
    place: Option<TextPlace>,
    cells: Vec<Cell>,
}

/// Both count from 1, and the column in characters.
#[derive(Deserialize, TS)]
struct TextPlace {
    line: usize,
    column: usize,
}

#[derive(Serialize, TS)]
pub struct Pointed {
    /// Those at the place in the text.
    cells: Vec<Cell>,
    /// Where the cells stand in the text's `grid`.
    places: Vec<SymbolPlace>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct SymbolPlace {
    line: usize,
    column: usize,
    end_column: usize,
}

pub fn point(Pointer { chosen, place, cells }: Pointer) -> Reply<Pointed> {
    let puzzle = chosen.draft()?;
    let edits = cells.iter().take(100).filter_map(|&(row, column)| puzzle.giving(row, column, None));
    Ok(Pointed {
        cells: place.map(|it| puzzle.cells_at(it.line, it.column)).unwrap_or_default(),
        places: edits
            .map(|it| SymbolPlace { line: it.line(), column: it.column(), end_column: it.end_column() })
            .collect(),
    })
}
