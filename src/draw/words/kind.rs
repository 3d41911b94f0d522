//! What a puzzle would be called in a booklet.

use crate::language::puzzle::{CheckedPuzzle, Kind};
use crate::language::written::{kind_named_by, library};
use crate::model::Division;
use crate::text::printable;

/// "6×6 KenKen", "Killer Sudoku" or "10×10 Star Battle".
pub fn kind_in_words(puzzle: &CheckedPuzzle) -> String {
    match (puzzle.size(), puzzle.columns()) {
        (9, 9) if puzzle.kind == Kind::Sudoku => genre_of(puzzle),
        (rows, columns) => format!("{rows}×{columns} {}", genre_of(puzzle)),
    }
}

pub fn genre_of(puzzle: &CheckedPuzzle) -> String {
    let is_jigsaw = !matches!(puzzle.layout.division, Division::Boxes { .. } | Division::None);
    let sudoku = |kind: &str| format!("{kind}{}Sudoku", if is_jigsaw { "Jigsaw " } else { "" });
    match puzzle.kind {
        Kind::Sudoku if puzzle.clues.is_empty() => sudoku(""),
        Kind::Sudoku if puzzle.clues.iter().all(|clue| clue.rule.is_cage()) => sudoku("Killer "),
        Kind::Sudoku => sudoku("Variant "),
        Kind::KenKen => "KenKen".into(),
        Kind::Latin => stated_genre(puzzle).or_else(|| library_kind(puzzle)).unwrap_or("Latin square".into()),
        Kind::Board => library_kind(puzzle).unwrap_or("puzzle".into()),
    }
}

/// What the rule of all its clues says that such a puzzle is called.
fn stated_genre(puzzle: &CheckedPuzzle) -> Option<String> {
    let rule = &puzzle.clues.first()?.rule;
    let genre = rule.drawing()?.genre.as_ref()?;
    puzzle.clues.iter().all(|clue| clue.rule == *rule).then(|| printable(genre))
}

/// The name in its header, or in its first `use` of the standard library.
fn library_kind(puzzle: &CheckedPuzzle) -> Option<String> {
    let stated = puzzle.origin.statements.iter().find_map(|&span| {
        let statement = puzzle.origin.source.text(span);
        let used = statement.split_once(char::is_whitespace).filter(|(word, _)| word.eq_ignore_ascii_case("use"));
        kind_named_by(used.map_or(statement, |(_, name)| name))
    });
    let name = stated.or(puzzle.origin.implied_use.as_deref())?;
    // Each file opens with a comment that starts with its proper name.
    let (_, text) = library().iter().find(|(own, _)| *own == name)?;
    text.strip_prefix("# ")?.split(['.', ':', ',', '(']).next().map(|name| name.trim().into())
}
