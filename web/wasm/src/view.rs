//! What the page shows of a text before any search.

use gridwit::{Diagnostic, Edit, Limits, Malformed, Puzzle};
use miette::{Diagnostic as _, Severity};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Cell, Chosen, Reply};

pub fn sentence(text: &str) -> String {
    let mut characters = text.trim_end_matches('.').chars();
    // A cell's name keeps its small letter.
    let is_word = !text.split(' ').next().unwrap_or_default().contains(|it: char| it.is_ascii_digit());
    let first = characters.next().map(|it| if is_word { it.to_ascii_uppercase() } else { it });
    first.into_iter().chain(characters).chain((!text.ends_with('?')).then_some('.')).collect()
}

pub fn first_error(malformed: &Malformed) -> String {
    let error = malformed.diagnostics().iter().find(|it| it.severity() == Some(Severity::Error));
    error.map_or_else(
        || malformed.to_string(),
        |it| sentence(&it.to_string()) + &help(it).map(|it| format!(" {it}")).unwrap_or_default(),
    )
}

fn help(diagnostic: &Diagnostic) -> Option<String> {
    diagnostic.help().map(|help| {
        // Help with an example in it keeps its lines as they are.
        let help = help.to_string();
        if help.contains(":\n") { help } else { help.lines().map(sentence).collect::<Vec<_>>().join(" ") }
    })
}

/// The cells that a diagnostic points at, in the text of `puzzle`.
pub fn cells_of(diagnostic: &Diagnostic, puzzle: &Puzzle) -> Vec<Cell> {
    let own = diagnostic.places().iter().filter(|label| label.file().is_none());
    own.flat_map(|label| puzzle.cells_at(label.line(), label.column())).collect()
}

/// A fix holds the whole text as it would be.
pub fn note(diagnostic: &Diagnostic, puzzle: Option<&Puzzle>, text: &str) -> Value {
    let edits = diagnostic.edits();
    let title = edits.first().map(|edit| match edit.text().trim() {
        "" => "Remove it".to_owned(),
        "#" => "Make it a comment".into(),
        _ if edit.text().starts_with('\n') => "Add it".into(),
        new => format!("Change it to {}", new.chars().take(30).collect::<String>()),
    });
    json!({
        "isError": diagnostic.severity() == Some(Severity::Error),
        "message": sentence(&diagnostic.to_string()),
        "help": help(diagnostic),
        "line": diagnostic.places().first().map(|label| label.line()),
        "cells": puzzle.map(|puzzle| cells_of(diagnostic, puzzle)).unwrap_or_default(),
        "fix": title.map(|title| json!({"title": title, "text": Edit::apply(edits, text)})),
    })
}

pub fn view(chosen: Chosen) -> Reply {
    let mut all: Vec<_> = chosen.all().collect();
    let (count, index) = (all.len(), chosen.index.min(all.len().saturating_sub(1)));
    let starts: Vec<usize> = all.iter().map(|read| read.as_ref().map_or_else(Malformed::line, Puzzle::line)).collect();
    let read = (count > 0).then(|| all.swap_remove(index)).ok_or("There is no puzzle.")?;
    let (puzzle, diagnostics) =
        read.as_ref().map_or_else(|it| (None, it.diagnostics()), |it| (Some(it), it.warnings()));
    let notes: Vec<Value> = diagnostics.iter().take(8).map(|it| note(it, puzzle, &chosen.text)).collect();
    Ok(
        json!({"starts": starts, "index": index, "notes": notes, "grid": puzzle.map(|it| grid(it, &chosen.text)).transpose()?}),
    )
}

fn grid(puzzle: &Puzzle, text: &str) -> Reply {
    let picture = puzzle.picture(Limits::default()).map_err(|stopped| stopped.to_string())?;
    let (rows, columns) = (puzzle.size(), puzzle.columns());
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let clue = |clue: gridwit::Clue| {
        let numbers: String = clue.numbers().iter().map(|number| format!(" {number}")).collect();
        let name = clue.target().unwrap_or_default() + clue.keyword().trim_start_matches('=') + &numbers;
        json!({"name": name, "cells": clue.cells(), "lines": clue.lines()})
    };
    Ok(json!({
        "title": puzzle.title(),
        "author": puzzle.author(),
        "svg": picture.svg(),
        "frame": picture.frame(),
        "rules": picture.rules(),
        "rows": rows,
        "columns": columns,
        "kind": crate::editing::kind_of(puzzle, text),
        "values": puzzle.values(),
        "symbols": puzzle.values().iter().map(|&value| puzzle.shown(value)).collect::<Vec<_>>(),
        "holes": places.filter(|&(row, column)| !puzzle.is_cell(row, column)).collect::<Vec<_>>(),
        "givens": puzzle.givens(),
        "clues": puzzle.clues().map(clue).collect::<Vec<_>>(),
    }))
}

#[derive(Deserialize)]
pub struct Pointer {
    #[serde(flatten)]
    chosen: Chosen,
    /// A line and a column, from 1.
    place: Option<(usize, usize)>,
    cells: Vec<Cell>,
}

/// The cells at a place in the text, and the places of some cells in its `grid`.
pub fn point(Pointer { chosen, place, cells }: Pointer) -> Reply {
    let puzzle = chosen.puzzle()?;
    let edits = cells.iter().take(100).filter_map(|&(row, column)| puzzle.giving(row, column, None));
    Ok(json!({
        "cells": place.map(|(line, column)| puzzle.cells_at(line, column)).unwrap_or_default(),
        "places": edits.map(|edit| [edit.line(), edit.column(), edit.end_column()]).collect::<Vec<_>>(),
    }))
}
