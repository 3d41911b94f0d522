//! Diagnostics, as the page shows them.

use gridwit::{Diagnostic, Edit, Malformed, Puzzle};
use miette::{Diagnostic as _, Severity};
use serde::Serialize;
use ts_rs::TS;

use crate::chosen::Chosen;
use crate::entries::{Key, key_of_cell};
use crate::words::{cells_named_in, name_of, names_a_command, sentence};

const MAX_UNREAD_NOTES: usize = 6;

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub is_error: bool,
    pub message: String,
    pub help: Option<String>,
    pub line: Option<usize>,
    /// What it is about, on the grid.
    pub places: Vec<Key>,
    /// Those of them that its fix would move, add or drop.
    pub slips: Vec<Key>,
    pub fix: Option<Fix>,
}

#[derive(PartialEq, Serialize, TS)]
pub struct Fix {
    pub title: String,
    /// The whole text as it would be.
    pub text: String,
}

pub fn first_error(malformed: &Malformed) -> String {
    let error = malformed.diagnostics().iter().find(|it| it.severity() == Some(Severity::Error));
    error.map_or_else(
        || malformed.to_string(),
        |it| sentence(&it.to_string()) + &help(it).map(|it| format!(" {it}")).unwrap_or_default(),
    )
}

fn help(diagnostic: &Diagnostic) -> Option<String> {
    let help = diagnostic.help()?.to_string();
    // Help with an example in it keeps its lines as they are.
    if help.contains(":\n") {
        return Some(help.chars().take(1).flat_map(char::to_uppercase).chain(help.chars().skip(1)).collect());
    }
    let for_the_page = |line: &str| {
        let clauses: Vec<&str> = line.split("; ").filter(|clause| !names_a_command(clause)).collect();
        (!clauses.is_empty()).then(|| sentence(&clauses.join("; ")))
    };
    Some(help.lines().filter_map(for_the_page).collect::<Vec<_>>().join(" ")).filter(|help| !help.is_empty())
}

/// The cells that a diagnostic points at, in the text of `puzzle`.
pub fn places_of(diagnostic: &Diagnostic, puzzle: &Puzzle) -> Vec<Key> {
    let own = diagnostic.places().iter().filter(|label| label.file().is_none());
    own.flat_map(|label| puzzle.cells_at(label.line(), label.column())).map(key_of_cell).collect()
}

/// A clue that goes by its line in the text goes by its first cell instead.
fn by_cells(text: &str, puzzle: Option<&Puzzle>) -> String {
    let mut parts = text.split("(line ");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let by_cell = || {
            let (number, rest) = part.split_once(')')?;
            let line: usize = number.parse().ok()?;
            let clue = puzzle?.clues().find(|clue| clue.lines().is_some_and(|(first, _)| first == line))?;
            Some(format!("at {}{rest}", name_of(*clue.cells().first()?)))
        };
        text + &by_cell().unwrap_or_else(|| format!("(line {part}"))
    })
}

pub fn note(diagnostic: &Diagnostic, puzzle: Option<&Puzzle>, text: &str) -> Note {
    let edits = diagnostic.edits();
    let title = edits.first().map(|edit| match edit.text().trim() {
        "" => "Remove it".to_owned(),
        "#" => "Make it a comment".into(),
        _ if edit.text().starts_with('\n') => "Add it".into(),
        new => format!("Change it to {}", new.chars().take(30).collect::<String>()),
    });
    Note {
        is_error: diagnostic.severity() == Some(Severity::Error),
        message: by_cells(&sentence(&diagnostic.to_string()), puzzle),
        help: help(diagnostic).map(|help| by_cells(&help, puzzle)),
        line: diagnostic.places().first().map(|label| label.line()),
        places: puzzle.map(|puzzle| places_of(diagnostic, puzzle)).unwrap_or_default(),
        slips: Vec::new(),
        fix: title.map(|title| Fix { title, text: Edit::apply(edits, text) }),
    }
}

/// One for each of the first few `unread` lines, after one for them all if there are several.
pub fn unread_notes(chosen: &Chosen) -> Vec<Note> {
    let about = |lines: &[(usize, &str)], message: String, title: &str| {
        let numbered = chosen.text.split_inclusive('\n').zip(1..);
        let others = numbered.filter(|(_, number)| lines.binary_search_by_key(number, |it| it.0).is_err());
        let cells = lines.iter().flat_map(|(_, line)| cells_named_in(line.rsplit('"').next().unwrap_or_default()));
        Note {
            is_error: true,
            message,
            line: lines.first().map(|&(number, _)| number),
            places: cells.map(key_of_cell).collect(),
            fix: Some(Fix { title: title.into(), text: others.map(|(line, _)| line).collect() }),
            ..Note::default()
        }
    };
    let lines = chosen.unread_lines();
    let all = format!("{} parts of the link were not read, and may be rules.", lines.len());
    let each = lines.chunks(1).take(MAX_UNREAD_NOTES).map(|line| {
        let message = format!("This was not read: {}.", line[0].1.split('"').nth(1).unwrap_or_default());
        Note { help: Some("If it is a rule, add it as a clue.".into()), ..about(line, message, "Delete the line") }
    });
    (lines.len() > 1).then(|| about(&lines, all, "Delete them all")).into_iter().chain(each).collect()
}
