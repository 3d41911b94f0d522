//! The class of each of the grammar's lexemes in a line. Half-typed text has them too.

use std::ops::Range;

use super::buffer::{Buffer, units};
use crate::language::glossary;
use crate::language::syntax::grammar::{Rule, parse, place_of};
use crate::language::syntax::lexeme::{Lexeme, all_lexemes};
use crate::language::written::{Function, kind_named_by};

pub const LEGEND: [&str; 7] = ["comment", "string", "number", "variable", "operator", "keyword", "function"];

/// In the order of `LEGEND`, which has no entry for the last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Comment,
    Text,
    Number,
    Cell,
    Sign,
    Keyword,
    Function,
    Name,
}

pub const EXPRESSION_WORDS: [&str; 14] =
    ["if", "then", "else", "implies", "or", "and", "not", "in", "is", "div", "mod", "for", "true", "false"];
const OTHER_WORDS: [&str; 8] = ["title", "author", "source", "draw", "called", "killer", "calcudoku", "mathdoku"];

#[derive(Clone)]
pub struct Token<'a> {
    pub text: &'a str,
    pub bytes: Range<usize>,
    pub class: Class,
}

/// Names ignore case, and `_` is `-`.
pub fn key_of(name: &str) -> String {
    name.to_ascii_lowercase().replace('_', "-")
}

/// The row and column of `r1c2`, from 1.
pub fn named_cell(word: &str) -> Option<(usize, usize)> {
    let (row, column) = place_of(word);
    Some((row.try_into().ok()?, column.try_into().ok()?))
}

pub fn function_named(name: &str) -> Option<Function> {
    Function::ALL.iter().copied().find(|function| function.name().eq_ignore_ascii_case(name))
}

/// Whether a line is, or carries on, a statement with expressions.
pub fn is_written(line: &str) -> bool {
    parse(Rule::holds_expression, line).is_some()
}

/// Whether a line looks as if it starts a puzzle.
pub fn is_header(line: &str) -> bool {
    let has_size =
        |rule: Rule| parse(rule, line).is_some_and(|it| it.flatten().any(|it| it.as_rule() == Rule::integer));
    has_size(Rule::header) || has_size(Rule::board) || kind_named_by(line).is_some() && has_size(Rule::kind_header)
}

fn class_of_word(word: &str, is_written: bool) -> Class {
    let key = key_of(word);
    let is_listed = || glossary::entries().iter().any(|entry| entry.name == key) || OTHER_WORDS.contains(&&*key);
    if is_written && function_named(word).is_some() {
        Class::Function
    } else if is_listed() || (is_written && EXPRESSION_WORDS.contains(&&*key)) {
        Class::Keyword
    } else {
        Class::Name
    }
}

fn class_of(lexeme: &Lexeme, is_written: bool) -> Option<Class> {
    match lexeme.kind {
        Rule::comment => Some(Class::Comment),
        Rule::text | Rule::unclosed_text => Some(Class::Text),
        Rule::natural => Some(Class::Number),
        Rule::named_cell => Some(Class::Cell),
        Rule::punctuation | Rule::mark => "+-*/^=<>!?×÷−·≠≤≥".contains(lexeme.text).then_some(Class::Sign),
        _ => Some(class_of_word(lexeme.text, is_written)),
    }
}

pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let is_written = is_written(line);
    let lexemes = all_lexemes(if is_written { Rule::lexemes } else { Rule::clue_lexemes }, line);
    lexemes
        .filter_map(|it| Some(Token { text: it.text, bytes: it.bytes(), class: class_of(&it, is_written)? }))
        .collect()
}

/// The token that the cursor is in, or else just after.
pub fn token_at(line: &str, byte: usize) -> Option<Token<'_>> {
    tokens(line).into_iter().rfind(|token| token.bytes.start <= byte && byte <= token.bytes.end)
}

/// Five numbers for each token, as the protocol packs them.
pub fn encoded(buffer: &Buffer, lines: Range<usize>) -> Vec<usize> {
    let (mut data, mut last_line) = (Vec::new(), 0);
    for line in lines {
        let (text, mut last_byte) = (buffer.line(line), 0);
        for token in tokens(text).into_iter().filter(|token| token.class != Class::Name) {
            let step = units(&text[last_byte..token.bytes.start]);
            data.extend([line - last_line, step, units(token.text), token.class as usize, 0]);
            (last_line, last_byte) = (line, token.bytes.start);
        }
    }
    data
}
