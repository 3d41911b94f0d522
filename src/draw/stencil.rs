//! The `pretty` grid of a solution with its cells cut out, by which such a grid is read back.

use std::collections::{BTreeSet, HashMap};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::contents::Contents;
use super::pretty::{CUT, INK, Lettered, grid};
use super::scene::{Filling, FoundParts, Scene};
use crate::language::puzzle::CheckedPuzzle;
use crate::model::Var;

/// A grid has one width for all its cells. Real symbols come in very few.
const MAX_WIDTHS: usize = 16;

/// The lines of a grid, in which each column of a cell's middle is `CUT`.
pub struct Stencil {
    lines: Vec<String>,
}

/// The part of a line that shows through a stencil at one cell.
pub struct Opening<'a> {
    /// An index into the lines that the stencil was laid on.
    pub line: usize,
    pub text: &'a str,
}

impl Stencil {
    /// What each cell has, in reading order, if the first of these lines are the stencil's in all else.
    pub fn laid_on<'a>(&self, lines: &[&'a str]) -> Option<Vec<Opening<'a>>> {
        let mut openings = Vec::new();
        for (line, own) in self.lines.iter().enumerate() {
            let (mut own, mut rest) = (&own[..], *lines.get(line)?);
            while let Some(start) = own.find(CUT) {
                let after = own[start..].trim_start_matches(CUT);
                let (text, beyond) =
                    split_at_column(rest.strip_prefix(&own[..start])?, own.len() - start - after.len())?;
                openings.push(Opening { line, text });
                (own, rest) = (after, beyond);
            }
            if rest.trim_end() != own {
                return None;
            }
        }
        Some(openings)
    }
}

/// The codes that colour a word take no columns, and go with it.
fn split_at_column(text: &str, column: usize) -> Option<(&str, &str)> {
    let (mut taken, mut is_in_code) = (0, false);
    for (at, character) in text.char_indices() {
        let width = if is_in_code || character == '\x1b' { 0 } else { character.width().unwrap_or(0) };
        if taken == column && width > 0 {
            return Some(text.split_at(at));
        }
        is_in_code = character == '\x1b' || (is_in_code && character != 'm');
        taken += width;
    }
    None
}

fn without_colour(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let first = parts.next().unwrap_or("");
    [first].into_iter().chain(parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest))).collect()
}

/// How the solutions of one puzzle are shown.
pub struct SolvedLook<'a> {
    scene: Scene<'a>,
    contents: Contents,
    /// For a cell with no clue in it.
    values_by_word: HashMap<String, Vec<usize>>,
}

impl<'a> SolvedLook<'a> {
    pub fn of(puzzle: &'a CheckedPuzzle) -> Self {
        let scene = Scene::for_terminal(puzzle);
        let contents = Contents::of(&scene, &scene.rooms(|_| true), true);
        let mut values_by_word: HashMap<String, Vec<usize>> = HashMap::new();
        for it in &contents.value_words {
            values_by_word.entry(it.word.trim().into()).or_default().push(it.value);
        }
        Self { scene, contents, values_by_word }
    }

    /// One for each width that the widest word of a solution may have, if so many bytes could hold its grid.
    pub fn stencils(&self, bytes: usize) -> impl Iterator<Item = Stencil> {
        let (puzzle, contents) = (self.scene.puzzle, &self.contents);
        let of_values: BTreeSet<usize> = contents.value_words.iter().map(|it| it.word.width()).collect();
        let mut widths = of_values.clone();
        for clue in contents.middle_widths().collect::<BTreeSet<usize>>() {
            widths.extend(of_values.iter().flat_map(|value| [clue, value + clue, value + 1 + clue]));
        }
        let cells = puzzle.layout.cell_count();
        widths.into_iter().filter(move |width| width * cells <= bytes).take(MAX_WIDTHS).map(move |width| {
            let word = |place: Var| "x".repeat(if puzzle.layout.is_cell(place) { width.max(1) } else { 0 });
            let words: Vec<String> = puzzle.layout.places().map(word).collect();
            let text = grid(&self.scene, &FoundParts::of(puzzle, Filling::Blank), contents, &words, Lettered::CutOut);
            Stencil { lines: text.trim_matches('\n').lines().map(String::from).collect() }
        })
    }

    /// The text of a cell's opening, without its padding, its colour, and the brackets of a given or a circle.
    pub fn word_in(&self, cell: Var, opening: &str) -> String {
        let text = without_colour(opening);
        let text = text.trim_matches(|it| it == ' ' || (it == INK && self.contents.is_shaded[cell]));
        let within = |[open, close]: [char; 2]| text.strip_prefix(open)?.strip_suffix(close);
        let inner = within(['[', ']']).or(within(['(', ')']).filter(|word| self.contents.is_circled(cell, word)));
        inner.filter(|_| self.values_for(cell, text).is_empty()).unwrap_or(text).into()
    }

    /// The values for which a cell would show this word.
    pub fn values_for(&self, cell: Var, word: &str) -> Vec<usize> {
        if !self.contents.has_middle(cell) {
            return self.values_by_word.get(word).cloned().unwrap_or_default();
        }
        let fitting =
            self.contents.value_words.iter().filter(|it| self.contents.with_clue(cell, &it.word).trim() == word);
        fitting.map(|it| it.value).collect()
    }
}
