//! A puzzle's rules as a published puzzle words them.

mod cages;
mod glosses;
mod kind;
mod paraphrase;
mod symbols;
mod written;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use glosses::{Gloss, Glosses, is_as_asked, is_said_in_words};
pub use kind::{genre_of, kind_in_words};
pub use paraphrase::{is_cell_by_cell, paraphrase};
use symbols::range_of;
pub use symbols::{arms_of, blank_of, is_fill, shown};
pub use written::{label_of, numbers_of, token_name, token_of};

use crate::language::puzzle::{CheckedPuzzle, Clue, Kind, number_text};
use crate::model::{Division, Sites};
use crate::text::capitalized;

const CORNERS: [&str; 4] = ["top left", "top right", "bottom left", "bottom right"];

/// The paragraphs of the `rules` note, if it has any.
pub fn noted_rules(puzzle: &CheckedPuzzle) -> Option<Vec<String>> {
    let lines = puzzle.rules()?.lines().map(str::trim);
    let paragraphs: Vec<String> = lines.filter(|line| !line.is_empty()).map(String::from).collect();
    (!paragraphs.is_empty()).then_some(paragraphs)
}

/// What the header and the values ask, before any clue.
fn ground_rules(puzzle: &CheckedPuzzle) -> Option<String> {
    let values = symbols::values_in_words(puzzle);
    let houses = match puzzle.layout.division {
        _ if puzzle.kind == Kind::Board => return values.map(|values| format!("Use the values {values}.")),
        Division::None => "row and column",
        Division::Boxes { .. } => "row, column and box",
        _ => "row, column and outlined region",
    };
    Some(format!("Place {} once each in every {houses}.", values?))
}

/// What each `find` of the answer asks a solver to draw.
fn tasks(puzzle: &CheckedPuzzle) -> impl Iterator<Item = String> {
    puzzle.shown_findings().map(|field| match field.sites {
        Sites::Tracks => "Draw lines across and down, from the middle of one cell to the next.".into(),
        Sites::Fences => "Draw lines across and down, from one dot to the next.".into(),
        Sites::Borders => "Divide the grid into rooms, along the dotted lines.".into(),
        _ => format!("Find a number ({}) for the ring at each corner.", range_of(field.values)),
    })
}

/// The layers and unknowns that the answer includes.
fn further_unknowns(puzzle: &CheckedPuzzle) -> impl Iterator<Item = String> {
    puzzle.fields().shown_besides_grid().filter(|field| !field.sites.is_found()).map(|it| {
        let place = if it.is_layer() { " for each cell" } else { "" };
        format!("Also find {} ({}){place}.", it.name(), range_of(it.values))
    })
}

/// The clues of each rule, in the order of their first. All cages go together, and a repeated clue counts once.
pub fn clues_by_rule(puzzle: &CheckedPuzzle) -> Vec<Vec<&Clue>> {
    let (mut groups, mut places, mut seen) = (Vec::<Vec<&Clue>>::new(), HashMap::new(), HashSet::new());
    for clue in &puzzle.clues {
        let rule = clue.rule.definition().map(Arc::as_ptr);
        if seen.insert((rule, clue.head_text(), &clue.cells, clue.which_corner)) {
            let place = *places.entry(rule).or_insert(groups.len());
            groups.resize(groups.len().max(place + 1), Vec::new());
            groups[place].push(clue);
        }
    }
    groups
}

/// A text about digits speaks of numbers where some value is no digit.
fn in_digits_or_numbers(text: &str, puzzle: &CheckedPuzzle) -> String {
    let are_digits = puzzle.values.least() >= 0 && puzzle.values.greatest() <= 9;
    if are_digits { text.into() } else { text.replace("digit", "number").replace("Digit", "Number") }
}

/// What one clue asks, as a sentence that names no cell by its place.
pub fn statement(clue: &Clue, puzzle: &CheckedPuzzle) -> String {
    match clue.rule.definition() {
        Some(definition) => written::statement(clue, definition, puzzle),
        None => format!("{}.", capitalized(&clue.meaning(puzzle))),
    }
}

/// The same, with its cells and any numbers that the sentence leaves out.
fn with_cells(clue: &Clue, puzzle: &CheckedPuzzle) -> String {
    let cells: Vec<String> = clue.cells.iter().map(|&cell| puzzle.layout.name(cell)).collect();
    let cells = match clue.which_corner {
        Some(which) => format!("the {} corner of {}", CORNERS[usize::from(which)], cells.concat()),
        None => cells.join(", "),
    };
    match numbers_unsaid(clue) {
        None if cells.is_empty() => statement(clue, puzzle),
        None => format!("At {cells}: {}", statement(clue, puzzle)),
        Some(numbers) if cells.is_empty() => format!("With {numbers}: {}", statement(clue, puzzle)),
        Some(numbers) => format!("At {cells}, with {numbers}: {}", statement(clue, puzzle)),
    }
}

/// The clue's numbers, if its sentence does not give them.
fn numbers_unsaid(clue: &Clue) -> Option<String> {
    (!written::quotes_numbers(clue))
        .then(|| clue.numbers.iter().copied().map(number_text).collect::<Vec<_>>().join(" "))
}

/// "1, 2 and 3", however long the list.
fn in_full(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Each line of these texts, the first time that it comes.
pub fn each_once(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    let lines = texts.into_iter().flat_map(|text| text.lines().map(String::from).collect::<Vec<_>>());
    lines.filter(|line| seen.insert(line.clone())).collect()
}
