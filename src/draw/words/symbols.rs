//! Values as a reader sees them.

use crate::draw::places::{ACROSS, BACK, DOWN, Offset, UP};
use crate::language::puzzle::{CheckedPuzzle, Kind};
use crate::model::{Field, Sites, Values};
use crate::text::printable;

/// The directions in which a symbol has arms, if it is a piece of a path.
pub fn arms_of(symbol: &str) -> Option<&'static [Offset]> {
    Some(match symbol {
        "─" => &[BACK, ACROSS],
        "│" => &[DOWN, UP],
        "┌" => &[DOWN, ACROSS],
        "┐" => &[BACK, DOWN],
        "└" => &[ACROSS, UP],
        "┘" => &[BACK, UP],
        "┼" => &[BACK, DOWN, ACROSS, UP],
        _ => return None,
    })
}

/// The value with this index, as pictures show it.
pub fn shown(puzzle: &CheckedPuzzle, value: usize) -> String {
    puzzle.shown_as.as_ref().and_then(|it| it.get(value)).map_or_else(|| puzzle.symbol(value), |it| printable(it))
}

/// The index of the value for which a solved picture shows nothing.
pub fn blank_of(puzzle: &CheckedPuzzle, field: Field) -> Option<usize> {
    match field.sites {
        _ if field.is_grid() => puzzle.shown_as.as_ref()?.iter().take(field.values.len()).position(|it| it == "."),
        Sites::Tracks | Sites::Fences | Sites::Borders => field.values.index_of(0),
        _ => (field.values[..] == [0, 1] && field.sites != Sites::Nowhere).then_some(0),
    }
}

/// Whether a symbol stands for a cell that is inked all over.
pub fn is_fill(symbol: &str) -> bool {
    matches!(symbol, "■" | "█" | "◼" | "⬛")
}

pub fn range_of(values: &Values) -> String {
    let text = match values.is_consecutive() && values.len() > 2 {
        true => format!("{} to {}", values.least(), values.greatest()),
        false => values.iter().map(i64::to_string).collect::<Vec<_>>().join(", "),
    };
    text.replace('-', "−")
}

/// What a solver may write, unless that goes without saying.
pub fn values_in_words(puzzle: &CheckedPuzzle) -> Option<String> {
    let (values, is_board) = (&puzzle.values, puzzle.kind == Kind::Board);
    let is_written = |it: &String| !is_board || (it != "." && !is_fill(it) && arms_of(it).is_none());
    let symbols: Vec<String> = (0..values.len()).map(|value| shown(puzzle, value)).filter(is_written).collect();
    match &puzzle.shown_as {
        _ if !puzzle.has_values => None,
        Some(_) if is_board && symbols.len() < 2 => None,
        // As many values as there can be is no bound at all.
        None if is_board && values.is_default() && values.len() == u64::BITS as usize => None,
        None if symbols.iter().all(|it| it.parse::<i64>().is_ok()) => Some(range_of(values)),
        _ => Some(symbols.join(", ")),
    }
}
