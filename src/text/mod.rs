//! The user's text: decoding it into lines, pointing back into it, reporting on it, and changing it.

pub mod bounds;
mod cursor;
pub mod diagnostic;
mod edit;
mod lines;
mod span;
mod window;
pub mod wrap;

use std::sync::Arc;

pub use cursor::{Ahead, Cursor};
pub use edit::{Edit, Splice, Text};
pub use lines::{Decoded, Line};
pub use span::Span;
pub use window::Window;

/// The lines of one puzzle, under the numbers they have in their file. Copies share their text.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub name: Arc<str>,
    kept: Arc<KeptLines>,
}

#[derive(Clone, Debug, Default)]
struct KeptLines {
    /// Each line with a newline after it.
    text: String,
    /// Each line's number, and where it starts in `text`.
    starts: Vec<(usize, usize)>,
    /// The link that these lines translate.
    link: Option<(Source, Span)>,
}

impl Source {
    pub fn new(name: Arc<str>) -> Self {
        let kept = KeptLines { text: String::with_capacity(512), starts: Vec::with_capacity(32), link: None };
        Self { name, kept: Arc::new(kept) }
    }

    /// A whole file.
    pub fn of_text(name: Arc<str>, text: &str) -> Self {
        let mut source = Self::new(name);
        if text.ends_with('\n') && memchr::memchr(b'\r', text.as_bytes()).is_none() {
            source.push_lines(1, text);
        } else {
            text.lines().zip(1..).for_each(|(line, number)| source.push(number, line));
        }
        source
    }

    /// Says that these lines are in no file, but translate the link at `span` of `file`.
    pub fn translate(&mut self, file: Self, span: Span) {
        self.name = format!("{}:{}, converted", file.name, span.line).into();
        Arc::make_mut(&mut self.kept).link = Some((file, span));
    }

    pub fn link(&self) -> Option<(&Self, Span)> {
        self.kept.link.as_ref().map(|(file, span)| (file, *span))
    }

    /// The user's own file, and where `span` is in that.
    pub fn in_file(&self, span: Span) -> (&Self, Span) {
        self.link().unwrap_or((self, span))
    }

    /// Keeps a line. Lines arrive in order; one that is already kept is ignored.
    pub fn push(&mut self, number: usize, line: &str) {
        if self.kept.starts.last().is_none_or(|&(last, _)| last < number) {
            let kept = Arc::make_mut(&mut self.kept);
            kept.starts.push((number, kept.text.len()));
            kept.text.push_str(line);
            kept.text.push('\n');
        }
    }

    /// Keeps whole lines that each end in `\n`, from line `first` on. They must come after all that are kept.
    pub fn push_lines(&mut self, first: usize, lines: &str) {
        let kept = Arc::make_mut(&mut self.kept);
        let (offset, mut start) = (kept.text.len(), 0);
        for (number, end) in (first..).zip(memchr::memchr_iter(b'\n', lines.as_bytes())) {
            kept.starts.push((number, offset + start));
            start = end + 1;
        }
        kept.text.push_str(&lines[..start]);
    }

    /// All the lines that are kept.
    pub fn all(&self) -> &str {
        &self.kept.text
    }

    fn bytes_of(&self, number: usize) -> Option<std::ops::Range<usize>> {
        let KeptLines { text, starts, .. } = &*self.kept;
        let index = starts.binary_search_by_key(&number, |&(line, _)| line).ok()?;
        Some(starts[index].1..starts.get(index + 1).map_or(text.len(), |next| next.1) - 1)
    }

    pub fn line(&self, number: usize) -> Option<&str> {
        Some(&self.kept.text[self.bytes_of(number)?])
    }

    /// Each with its number.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        self.kept.starts.iter().filter_map(|&(number, _)| Some((number, self.line(number)?)))
    }

    pub fn text(&self, span: Span) -> &str {
        let text = || {
            let first = self.bytes_of(span.line)?;
            let last = if span.is_one_line() { first.clone() } else { self.bytes_of(span.end_line())? };
            self.kept.text.get(first.start + span.start as usize..last.end.min(last.start + span.end as usize))
        };
        text().unwrap_or("")
    }

    /// The span of a line without its outer spaces.
    pub fn whole_line(&self, number: usize) -> Span {
        trimmed_span(number, self.line(number).unwrap_or(""))
    }

    /// The part of `span` that lies on its first line.
    pub fn first_line_of(&self, span: Span) -> Span {
        let end = if span.is_one_line() { span.end } else { self.whole_line(span.line).end };
        Span::new(span.line, span.start as usize, end as usize)
    }

    /// The column where `span` starts, in characters from 1.
    pub fn column(&self, span: Span) -> usize {
        let before = self.line(span.line).and_then(|line| line.get(..span.start as usize));
        before.map_or(0, |text| text.chars().count()) + 1
    }

    /// The column just after `span`.
    pub fn end_column(&self, span: Span) -> usize {
        self.column(span.after())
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

/// `text` with U+FFFD for each character that a terminal would obey, line ends included.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// `text` in backticks, cut to a length that fits a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let cut = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("`{}{cut}`", text.chars().take(SHOWN).collect::<String>())
}

pub fn capitalized(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
