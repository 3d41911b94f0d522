//! The user's text: decoding it into lines, and pointing back into it.

mod lines;

use std::sync::Arc;

pub use lines::{Line, Lines};

/// A stretch of one line. `line` counts from 1; `start` and `end` are bytes of its decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub line: usize,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(line: usize, start: usize, end: usize) -> Self {
        Self { line, start: start as u32, end: end as u32 }
    }

    /// Grows to cover `other`, unless that lies on another line.
    pub fn to(self, other: Self) -> Self {
        if self.line == other.line { Self { end: other.end.max(self.end), ..self } } else { self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The lines of one puzzle, under the numbers they have in their file.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub name: Arc<str>,
    text: String,
    /// Each line's number, and where it ends in `text`.
    ends: Vec<(usize, usize)>,
}

impl Source {
    pub fn new(name: Arc<str>) -> Self {
        Self { name, text: String::with_capacity(512), ends: Vec::with_capacity(32) }
    }

    /// Keeps a line. Lines arrive in order; one that is already kept is ignored.
    pub fn push(&mut self, number: usize, line: &str) {
        if self.ends.last().is_none_or(|&(last, _)| last < number) {
            self.text.push_str(line);
            self.ends.push((number, self.text.len()));
        }
    }

    /// The size of the text, with a byte for each line's end.
    pub fn bytes(&self) -> usize {
        self.text.len() + self.ends.len()
    }

    pub fn line(&self, number: usize) -> Option<&str> {
        let index = self.ends.binary_search_by_key(&number, |&(line, _)| line).ok()?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before].1);
        Some(&self.text[start..self.ends[index].1])
    }

    pub fn text(&self, span: Span) -> &str {
        self.line(span.line).and_then(|line| line.get(span.range())).unwrap_or("")
    }

    /// The span of a line without its outer spaces.
    pub fn whole_line(&self, number: usize) -> Span {
        trimmed_span(number, self.line(number).unwrap_or(""))
    }

    /// The column where `span` starts, in characters from 1.
    pub fn column(&self, span: Span) -> usize {
        let before = self.line(span.line).and_then(|line| line.get(..span.start as usize));
        before.map_or(0, |text| text.chars().count()) + 1
    }
}

pub fn trimmed_span(number: usize, line: &str) -> Span {
    let end = line.trim_end().len();
    Span::new(number, (line.len() - line.trim_start().len()).min(end), end)
}

/// Replaces a character that a terminal would obey instead of showing.
pub fn visible(character: char) -> char {
    match character {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => '\u{fffd}',
        other if other.is_control() => '\u{fffd}',
        other => other,
    }
}

pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// `text` in backticks, cut to a length that fits a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let cut = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("`{}{cut}`", text.chars().take(SHOWN).collect::<String>())
}
