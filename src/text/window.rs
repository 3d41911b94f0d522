//! Consecutive lines as one text, for a parser that reads across them.

use std::ops::Range;

use super::{Line, Span};

#[derive(Clone, Debug, Default)]
pub struct Window {
    pub lines: Vec<Line>,
    /// The lines with a newline between each two.
    pub text: String,
    starts: Vec<usize>,
}

impl Window {
    pub fn of(line: &Line) -> Self {
        let mut window = Self::default();
        window.push(line.clone());
        window
    }

    pub fn push(&mut self, line: Line) {
        if !self.lines.is_empty() {
            self.text.push('\n');
        }
        self.starts.push(self.text.len());
        self.text.push_str(&line.text);
        self.lines.push(line);
    }

    /// The place in `lines` of the line that holds a byte of the text.
    pub fn index_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// The byte of the text where the line of that number starts.
    pub fn start_of(&self, number: usize) -> usize {
        self.starts[number - self.lines[0].number]
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        let point = |offset: usize| {
            let index = self.index_at(offset);
            Span::new(self.lines[index].number, offset - self.starts[index], offset - self.starts[index])
        };
        point(bytes.start).to(point(bytes.end))
    }
}
