//! Splits a line into the cells of a row, and tells rows from prose.

use super::grammar::{self, Rule};
use crate::bounds::MAX_SIZE;
use crate::source::{Line, Span, trimmed_span};

/// What stands for an empty cell, unless it is a value.
pub fn is_blank(symbol: &str) -> bool {
    matches!(
        symbol,
        "" | "."
            | "0"
            | "00"
            | "_"
            | "-"
            | "x"
            | "X"
            | "*"
            | "?"
            | "-1"
            | "…"
            | "·"
            | "•"
            | "□"
            | "–"
            | "—"
            | "−"
            | "−1"
    ) || matches!(symbol, ".." | "--" | "__" | "null" | "None" | "nil" | "NaN" | "nan")
}

/// A number without the `.0` or `.` that programs add when a grid has passed through floating point.
pub fn without_point(word: &str) -> &str {
    let whole = word.strip_suffix(".0").or(word.strip_suffix('.'));
    whole.filter(|it| (1..=2).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(word)
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Rule,
    pub span: Span,
}

pub fn tokens(line: &Line) -> Vec<Token> {
    let token = |node: grammar::Node| {
        let kind = if node.as_rule() == Rule::empty { Rule::word } else { node.as_rule() };
        Token { kind, span: Span::new(line.number, node.as_span().start(), node.as_span().end()) }
    };
    let nodes = grammar::parse(Rule::row, line).into_iter().flatten().flat_map(|row| row.into_inner());
    nodes.map(token).filter(|token| !matches!(token.kind, Rule::comment | Rule::EOI)).collect()
}

fn words(tokens: &[Token]) -> impl Iterator<Item = Span> + Clone {
    tokens.iter().filter(|token| token.kind == Rule::word).map(|token| token.span)
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub span: Span,
    /// An empty field is an empty span.
    pub cells: Vec<Span>,
    /// The number of cells before each inner bar.
    pub bars: Vec<usize>,
    pub is_packed: bool,
    /// It holds only dashes or only separators, so it may be no row at all.
    pub is_doubtful: bool,
}

impl Row {
    pub fn new(tokens: &[Token], line: &Line, size: Option<usize>) -> Self {
        let mut row = Self { span: trimmed_span(line.number, &line.text), ..Self::default() };
        let text = |span: Span| &line.text[span.range()];
        let count = |kind: Rule| tokens.iter().filter(|token| token.kind == kind).count();
        let words: Vec<&str> = words(tokens).map(text).collect();
        let is_short = |word: &&str| word.chars().count() <= 2 || is_blank(word);
        let has_fields = |kind: Rule| {
            let mut fields = tokens.split(|token| token.kind == kind);
            fields.all(|field| field.iter().filter(|token| token.kind == Rule::word).count() <= 1)
                && (words.iter().all(is_short)
                    || (kind != Rule::bar && count(kind) >= 3 && (words.len() < count(kind) || is_spaced(&words))))
        };
        let bars = count(Rule::bar);
        let has_both_edges = [tokens.first(), tokens.last()].iter().flatten().all(|token| token.kind == Rule::bar);
        if count(Rule::comma) > 0 && has_fields(Rule::comma) {
            row.take_fields(tokens, Rule::comma);
        } else if count(Rule::tab) >= 3 && bars == 0 && has_fields(Rule::tab) {
            row.take_fields(tokens, Rule::tab);
        } else if (bars > 4 || size.is_some_and(|size| bars == size + 1))
            && has_both_edges
            && bars > 1
            && has_fields(Rule::bar)
            && !(words.len() + 1 == bars && words.iter().all(|word| word.len() == 2) && size != Some(words.len()))
        {
            row.take_fields(&tokens[1..tokens.len() - 1], Rule::bar);
        } else {
            row.is_packed = size != Some(words.len()) && !is_spaced(&words);
            row.take_words(tokens, line);
        }
        row
    }

    /// A line's one long word, or the puzzle among several; the rest is ratings, names and solutions.
    pub fn from_field(field: Span, line: &Line) -> Self {
        let mut row = Self { span: field, is_packed: true, ..Self::default() };
        row.take_words(&[Token { kind: Rule::word, span: field }], line);
        row
    }

    fn take_fields(&mut self, tokens: &[Token], separator: Rule) {
        let mut at = tokens.first().map_or(self.span, |token| token.span);
        for field in tokens.split_inclusive(|token| token.kind == separator) {
            let last = field[field.len() - 1];
            self.cells.push(words(field).next().unwrap_or(Span { end: last.span.start, ..last.span }));
            at = last.span;
        }
        if tokens.last().is_none_or(|token| token.kind == separator) {
            self.cells.push(Span { start: at.end, ..at });
        }
    }

    fn take_words(&mut self, tokens: &[Token], line: &Line) {
        for &Token { kind, span } in tokens {
            let text = &line.text[span.range()];
            if kind == Rule::bar || (text == "+" && !self.cells.is_empty()) {
                self.bars.push(self.cells.len());
            } else if kind == Rule::word && self.is_packed {
                let start = span.start as usize;
                let cell =
                    |(at, symbol): (usize, char)| Span::new(span.line, start + at, start + at + symbol.len_utf8());
                // Word processors turn three dots into one character.
                let count = |symbol: char| if symbol == '…' { 3 } else { 1 };
                self.cells.extend(text.char_indices().flat_map(|it| std::iter::repeat_n(cell(it), count(it.1))));
            } else if kind == Rule::word {
                self.cells.push(span);
            }
        }
        self.bars.dedup();
        self.bars.retain(|&before| before > 0 && before < self.cells.len());
    }

    /// Whether no symbol is above `top`, as in a whole small puzzle on one line.
    pub fn stays_within(&self, top: usize, line: &str) -> bool {
        let fits = |symbol: &str| is_blank(symbol) || symbol.parse().is_ok_and(|value: usize| value <= top);
        // Pencil marks leave no blank, and a large grid's row with no blank has higher digits.
        let is_marks = |symbol: &str| {
            !symbol.is_empty() && symbol.bytes().all(|digit| (1..=top).contains(&digit.wrapping_sub(b'0').into()))
        };
        let symbols = || self.cells.iter().map(|cell| line.get(cell.range()));
        symbols().all(|symbol| symbol.is_some_and(fits)) || symbols().all(|symbol| symbol.is_some_and(is_marks))
    }
}

/// Whether each word is one cell, and not a run of them such as `006`.
fn is_spaced(words: &[&str]) -> bool {
    let is_short = |word: &&&str| word.chars().count() <= 2 || is_blank(word);
    let are_floats = words.iter().all(|word| word.ends_with(".0"));
    let is_marks =
        |word: &&str| word.bytes().all(|it| (b'1'..=b'9').contains(&it)) && word.as_bytes().is_sorted_by(|a, b| a < b);
    let are_runs = words.iter().all(|word| word.len() == words[0].len());
    words.len() >= 4
        && (2 * words.iter().filter(is_short).count() > words.len()
            || !are_runs
            || are_floats
            || words.iter().all(is_marks))
}

/// The words of a line that are long enough to be a whole puzzle.
pub fn puzzle_fields(tokens: &[Token], line: &Line) -> Vec<Span> {
    let is_among_others = words(tokens).nth(1).is_some();
    let is_puzzle = |span: &Span| {
        let text = &line.text[span.range()];
        let (length, plain) = (text.len(), text.bytes().filter(|it| b"0123456789._-*xX".contains(it)).count());
        let plain = plain + 3 * text.matches('…').count();
        let has_odd_blank = || {
            let others = text.chars().filter(|it| !it.is_ascii_digit());
            others.clone().min() == others.max() && 5 * plain > MAX_SIZE
        };
        let is_small = |top: u8| text.bytes().all(|it| (b'0'..=top).contains(&it) || b"._-*x".contains(&it));
        match length {
            16 => is_among_others && is_small(b'4'),
            36 => is_among_others && is_small(b'6'),
            144 | 256 | 625 => 4 * plain > length || text.bytes().all(|it| it.is_ascii_alphanumeric()),
            _ => {
                length > MAX_SIZE && (5 * plain > 4 * length || has_odd_blank() || (length > 200 && 4 * plain > length))
            }
        }
    };
    let mut fields: Vec<Span> = words(tokens).filter(is_puzzle).collect();
    let longest = fields.iter().map(|field| field.range().len()).max().unwrap_or(0);
    fields.retain(|field| 2 * field.range().len() > longest);
    if fields.len() > 2 && longest <= 36 { Vec::new() } else { fields }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Row,
    /// Letters in one word or in equal groups: a row of a map, or a short caption.
    Letters,
    Prose,
}

pub fn look(tokens: &[Token], line: &Line) -> Look {
    let words: Vec<&str> = words(tokens).map(|span| &line.text[span.range()]).collect();
    let symbols = || words.iter().filter(|word| word.len() == 1 || !is_blank(word)).flat_map(|word| word.chars());
    let letters = symbols().filter(|symbol| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X')).count();
    let plain = symbols().filter(|symbol| symbol.is_ascii_digit() || is_blank(symbol.encode_utf8(&mut [0; 4]))).count()
        + 2 * line.text.matches('…').count();
    let blanks = symbols().filter(|symbol| matches!(symbol, '.' | '-' | '_' | '0')).count();
    let separators = tokens.len() - words.len();
    let is_word = |word: &&str| {
        !is_blank(word) && word.split(|it: char| !it.is_lowercase() || it == 'x').any(|run| run.len() > 2)
    };
    let is_even = words.iter().all(|word| word.len() == words[0].len());
    let has_words = words.iter().any(is_word);
    let is_numeric = letters * 4 <= plain && (plain >= 4 || separators >= 3) && !has_words;
    let is_spaced_out = words.len() >= 3 && words.iter().all(|word| word.len() <= 2 || is_blank(word));
    // One garbled cell does not make a row a caption.
    let is_garbled = words.len().max(separators) >= 8
        && words.iter().filter(|word| word.len() > 2).count() == 1
        && plain > 0
        && words.len() > 1;
    let is_packed_letters = is_even && blanks >= 2 && letters + plain >= 9 && !has_words;
    if is_numeric || is_spaced_out || is_garbled || is_packed_letters {
        Look::Row
    } else if is_even && letters > 0 && symbols().all(|symbol| symbol.is_alphanumeric() || ".-_".contains(symbol)) {
        Look::Letters
    } else {
        Look::Prose
    }
}
