//! Lines whose puzzle is not yet known: prose, comments and frames. Only a few are held, however many come.

use std::collections::BTreeMap;

use crate::bounds::MAX_SIZE;
use crate::diagnostic::{Code, Problem};
use crate::source::{Line, Span, trimmed_span};
use crate::syntax::draft::Draft;
use crate::syntax::row::Row;

const CONTEXT_LINES: usize = 2;
const MAX_HELD_BYTES: usize = 4096;

#[derive(Default)]
pub struct Loose {
    lines: BTreeMap<usize, String>,
    first_prose: Option<Span>,
    last_prose: String,
    prose_count: usize,
    context_count: usize,
    /// Lines of dashes or separators, which may be the top rows of the next grid.
    pub doubtful_rows: Vec<Row>,
}

impl Loose {
    pub fn has_prose(&self) -> bool {
        self.prose_count > 0
    }

    pub fn has_context(&self) -> bool {
        self.context_count > 0
    }

    /// Holds a line that only gives context to reports.
    pub fn add_context(&mut self, line: &Line) {
        self.context_count += 1;
        if self.context_count <= CONTEXT_LINES && line.text.len() <= MAX_HELD_BYTES {
            self.lines.insert(line.number, line.text.clone());
        }
    }

    pub fn add_prose(&mut self, line: &Line) {
        if self.first_prose.is_none() {
            self.first_prose = Some(trimmed_span(line.number, &line.text));
            self.lines.insert(line.number, line.text.clone());
        }
        self.last_prose = line.text.trim().into();
        self.prose_count += 1;
        self.doubtful_rows.clear();
    }

    pub fn add_doubtful(&mut self, row: Row, line: &Line) {
        if self.lines.len() < 2 * MAX_SIZE && line.text.len() <= MAX_HELD_BYTES {
            self.lines.insert(line.number, line.text.clone());
            self.doubtful_rows.push(row);
        }
    }

    /// The last line of prose, as the title of the puzzle below it.
    pub fn take_caption(&mut self) -> Option<String> {
        self.prose_count = self.prose_count.checked_sub(1)?;
        Some(self.last_prose.trim_end_matches(':').into())
    }

    /// Gives the lines to `draft`, with a warning for any prose among them.
    #[inline]
    pub fn move_into(&mut self, draft: &mut Draft) {
        if self.lines.is_empty() && self.context_count == 0 {
            return;
        }
        let Self { lines, first_prose, prose_count, .. } = std::mem::take(self);
        if draft.is_abandoned {
            return;
        }
        lines.iter().for_each(|(&number, text)| draft.source.push(number, text));
        if let Some(span) = first_prose.filter(|_| prose_count > 0) {
            let message = match prose_count {
                1 => "skipped a line that is no part of a puzzle".into(),
                count => format!("skipped {count} lines that are no part of a puzzle"),
            };
            let problem = Problem::new(Code::SkippedText, message).at(span, "read as prose");
            draft.warn(problem.help("start it with `#` if it is a comment"));
        }
    }
}
