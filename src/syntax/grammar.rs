//! The parser that pest generates from `grammar/`.

use pest::Parser;

use crate::source::{Line, Span};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/lexical.pest"]
#[grammar = "grammar/puzzle.pest"]
#[grammar = "grammar/grids.pest"]
#[grammar = "grammar/imports.pest"]
#[grammar = "grammar/recovery.pest"]
struct Grammar;

pub type Node<'a> = pest::iterators::Pair<'a, Rule>;
pub type Nodes<'a> = pest::iterators::Pairs<'a, Rule>;

pub fn parse(rule: Rule, line: &Line) -> Option<Nodes<'_>> {
    Grammar::parse(rule, &line.text).ok()
}

pub fn matches(rule: Rule, line: &Line) -> bool {
    parse(rule, line).is_some()
}

/// A node's span, without the spaces that pest skips before an absent optional part.
pub fn span_of(node: &Node, line: &Line) -> Span {
    let start = node.as_span().start();
    Span::new(line.number, start, start + node.as_str().trim_end().len())
}

/// The value of an `integer` or `natural`, held to the range of `i64`.
pub fn number(text: &str) -> i64 {
    let digits = text.trim_start_matches(|character: char| !character.is_ascii_digit());
    let magnitude = digits.parse().unwrap_or(i64::MAX);
    if digits.len() == text.len() { magnitude } else { -magnitude }
}
