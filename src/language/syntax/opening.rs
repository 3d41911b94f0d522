//! Asks the grammar what kind of statement a line opens.

use super::brackets::flaw;
use super::grammar::{Node, Rule, is_space, parse};
use super::lexeme::{Lexeme, lexemes};
use crate::language::written::Function;

/// The words that an `opening` can start with.
pub const OPENING_WORDS: [&str; 17] = [
    "rule", "require", "let", "layer", "unknown", "hidden", "symbols", "use", "needs", "values", "map", "board",
    "unread", "find", "marks", "url", "vary",
];

/// Spares most lines a run of the grammar.
pub fn starts_with(text: &str, words: &[&str]) -> bool {
    let bytes = text.trim_start_matches(is_space).as_bytes();
    words.iter().any(|word| bytes.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes())))
}

/// One of the choices of the grammar's `opening`.
pub fn opening(text: &str) -> Option<Node<'_>> {
    if !starts_with(text, &OPENING_WORDS) {
        return None;
    }
    let node = parse(Rule::opening, text)?.next()?;
    // Mistyped values are left to be reported as a setting.
    let is_fitted = node.clone().into_inner().any(|inner| inner.as_rule() == Rule::opens_fitted_values);
    (!is_fitted || is_sound(Rule::fitted_values, text, &lexemes(text))).then_some(node)
}

/// One of the choices of the grammar's `written`.
pub fn written_opening(text: &str) -> Option<Rule> {
    let written = opening(text).filter(|node| node.as_rule() == Rule::written)?;
    Some(written.into_inner().next()?.as_rule())
}

pub fn is_written(text: &str) -> bool {
    written_opening(text).is_some()
}

/// Whether a written statement starts with a capital and has nothing that a sentence would not.
pub fn may_be_sentence(text: &str) -> bool {
    text.trim_start_matches(is_space).starts_with(char::is_uppercase) && parse(Rule::unlike_prose, text).is_none()
}

/// Whether a line starts as no part of an expression can: a word, and then a number, a cell or a text.
pub fn is_clue_like(text: &str) -> bool {
    parse(Rule::clue_like, text).is_some()
}

/// Whether a line is a condition on the puzzle that lacks only its `require`.
pub fn is_bare_condition(text: &str) -> bool {
    const COMPARISONS: [char; 6] = ['=', '<', '>', '≠', '≤', '≥'];
    if !text.contains(COMPARISONS) && !text.contains('(') {
        return false;
    }
    let lexemes = lexemes(text);
    let is_call =
        |word: &Lexeme| text[word.end()..].starts_with('(') && Function::ALL.iter().any(|it| it.name() == word.text);
    let compares_cells = lexemes.iter().any(|lexeme| lexeme.text.contains(COMPARISONS))
        && lexemes.iter().any(|lexeme| lexeme.kind == Rule::named_cell);
    (compares_cells || lexemes.iter().any(is_call)) && is_sound(Rule::condition, text, &lexemes)
}

/// Whether a line is a piece of this `rule`, and perhaps a comment.
fn is_sound(rule: Rule, text: &str, lexemes: &[Lexeme]) -> bool {
    flaw(lexemes).is_none() && parse(rule, &text[..lexemes.last().map_or(0, Lexeme::end)]).is_some()
}
