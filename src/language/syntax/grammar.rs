//! The parser that pest generates from `grammar/`, and the values of its words.

use pest::Parser;

use crate::text::{Line, Span, Window};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/lexical.pest"]
#[grammar = "grammar/puzzle.pest"]
#[grammar = "grammar/rows.pest"]
#[grammar = "grammar/statements.pest"]
#[grammar = "grammar/expressions.pest"]
#[grammar = "grammar/mistakes.pest"]
struct Grammar;

pub type Node<'a> = pest::iterators::Pair<'a, Rule>;
pub type Nodes<'a> = pest::iterators::Pairs<'a, Rule>;
pub type Failure = pest::error::Error<Rule>;

/// A text with an expression in it must have no `brackets::flaw`, since pest recurses as deep as that nests.
pub fn parse_or_explain(rule: Rule, text: &str) -> Result<Nodes<'_>, Failure> {
    Grammar::parse(rule, text)
}

pub fn parse(rule: Rule, text: &str) -> Option<Nodes<'_>> {
    parse_or_explain(rule, text).ok()
}

pub fn matches(rule: Rule, line: &Line) -> bool {
    // Every row of a block is asked this, and the grammar would try it at each character.
    let may_name_a_cell = || line.text.bytes().any(|byte| matches!(byte, b'(' | b'c' | b'C' | b'w' | b'W'));
    (rule != Rule::names_a_cell || may_name_a_cell()) && parse(rule, &line.text).is_some()
}

/// A node's bytes, without the spaces that pest skips before an absent optional part.
pub fn bytes_of(node: &Node) -> std::ops::Range<usize> {
    let start = node.as_span().start();
    start..start + node.as_str().trim_end().len()
}

pub fn span_of(node: &Node, window: &Window) -> Span {
    window.span(bytes_of(node))
}

/// The value of an `integer` or `natural`, held to the range of `i64`.
pub fn number(text: &str) -> i64 {
    let digits = text.trim_start_matches(|character: char| !character.is_ascii_digit());
    let magnitude = digits.parse().unwrap_or(i64::MAX);
    if digits.len() == text.len() { magnitude } else { -magnitude }
}

/// The row and column of a `named_cell`.
pub fn place_of(cell: &str) -> (i64, i64) {
    let (row, column) = cell[1..].split_once(['c', 'C']).unwrap_or_default();
    (number(row).min(9999), number(column).min(9999))
}

/// The row and column of a `cell` of either form, as they are written.
pub fn numbers_of(cell: Node) -> (i64, i64) {
    if cell.as_rule() == Rule::named_cell {
        return place_of(cell.as_str());
    }
    let mut numbers = cell.into_inner().map(|part| number(part.as_str()).clamp(-9999, 9999));
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}

/// What a `text` says; any other word is itself.
pub fn unquoted(text: &str) -> String {
    let Some(inner) = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')) else {
        return text.strip_prefix('“').and_then(|it| it.strip_suffix('”')).unwrap_or(text).into();
    };
    let mut characters = inner.chars().peekable();
    let next = || {
        let first = characters.next()?;
        Some(characters.next_if(|&second| first == '\\' && matches!(second, '"' | '\\')).unwrap_or(first))
    };
    std::iter::from_fn(next).collect()
}

/// Whether expressions can use `word` as a name.
pub fn is_name(word: &str) -> bool {
    parse(Rule::name, word).is_some_and(|nodes| nodes.as_str() == word)
}

/// The word that a text starts with, hyphens and all; empty if it starts with none.
pub fn first_word(text: &str) -> &str {
    parse(Rule::loose_name, text.trim_start_matches(is_space)).map_or("", |nodes| nodes.as_str())
}

pub fn is_letter(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// A `blank` of the grammar, or the end of a line.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

pub fn is_comment(text: &str) -> bool {
    let text = text.trim_start_matches(is_space);
    text.starts_with('#') || text.starts_with("//")
}

/// A line of the language without its comment, unless it is a note, whose text may hold `#`.
pub fn before_comment(text: &str) -> &str {
    &text[..[text.find('#'), text.find("//")].into_iter().flatten().min().unwrap_or(text.len())]
}

/// Whether a line is empty or a comment. A line of tabs may be a spreadsheet's row of blanks.
pub fn is_trivia(text: &str) -> bool {
    let spaces = &text[..text.len() - text.trim_start_matches(is_space).len()];
    is_comment(text) || (spaces.len() == text.len() && spaces.matches('\t').count() < 3)
}

/// A caption may hold `#` to number its puzzle, and `//` in a link.
pub fn without_comment(text: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| {
        let is_number =
            text[at..].trim_start_matches(['#', ' ']).split(' ').next().is_some_and(|it| it.parse::<u64>().is_ok());
        text[..at].ends_with(char::is_whitespace) && !is_number
    };
    let end = text.match_indices('#').chain(text.match_indices("//")).filter(starts_comment).min();
    text[..end.map_or(text.len(), |(at, _)| at)].trim()
}
