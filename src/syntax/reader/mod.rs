//! Reads a stream of any length a puzzle at a time, deciding where each starts and ends.

mod lookalikes;
mod loose;
mod rows;
mod statements;

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use loose::Loose;

use super::assemble::assemble;
use super::draft::{BlockKind, Draft};
use super::row::Row;
use super::scanner::{PlainCage, PlainLines};
use crate::bounds::MAX_LINE_BYTES;
use crate::diagnostic::{Code, Diagnostic, Malformed, Problem};
use crate::puzzle::{Puzzle, Values};
use crate::source::{Line, Lines, Source, trimmed_span};

const PLAIN_LINES_AT_ONCE: usize = 4096;

pub enum Item {
    Puzzle(Box<Puzzle>),
    Malformed(Malformed),
    Plain(PlainLines),
    /// A warning about text after a puzzle that has already been handed out.
    Notice(Diagnostic),
}

pub fn unreadable(name: &str, error: &io::Error) -> Malformed {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::IsADirectory => "it is a folder; name the files in it".into(),
        _ => error.to_string(),
    };
    fileless(Problem::new(Code::Unreadable, format!("cannot read `{name}`: {reason}")))
}

fn fileless(problem: Problem) -> Malformed {
    Malformed::new(1, vec![problem.locate(&Source::default())])
}

/// Reads the first grid of `input` as one with the size and values of `puzzle`, unless it has a header of its own.
pub fn read_grid(puzzle: &Puzzle, name: &str, input: impl Read) -> Result<Puzzle, Malformed> {
    let mut stream = Stream::new(name, input);
    stream.implied = Some(puzzle.values.clone());
    stream.scans = false;
    match stream.next() {
        Some(Item::Puzzle(grid)) => Ok(*grid),
        Some(Item::Malformed(malformed)) => Err(malformed),
        _ => Err(fileless(Problem::new(Code::NoPuzzle, format!("there is no grid in `{name}`")))),
    }
}

pub struct Stream<R> {
    name: Arc<str>,
    lines: Lines<R>,
    /// Lines that were read early, to settle what an earlier one is.
    ahead: VecDeque<Line>,
    spare: Line,
    failure: Option<io::Error>,
    ready: VecDeque<Item>,
    draft: Option<Draft>,
    /// The draft's block that a row would join.
    open_block: Option<BlockKind>,
    /// The brackets that are open, and the cells so far of the innermost.
    list_depth: usize,
    list_row: Row,
    loose: Loose,
    follows_gap: bool,
    follows_clue: bool,
    has_puzzles: bool,
    /// The last line that held a whole puzzle, or the names of a list's columns.
    last_record: Option<usize>,
    /// The values, and so the size, of a grid that has no header.
    implied: Option<Values>,
    is_finished: bool,
    /// The writer may be waiting for an answer, so a whole line must not wait for the next.
    pub is_interactive: bool,
    /// Whether to take the scanner's shortcuts. Only its tests turn them off.
    pub scans: bool,
    pub plain_lines_at_once: usize,
}

impl<R: Read> Stream<R> {
    pub fn new(name: &str, input: R) -> Self {
        Self {
            name: name.into(),
            lines: Lines::new(input),
            ahead: VecDeque::new(),
            spare: Line::default(),
            failure: None,
            ready: VecDeque::new(),
            draft: None,
            open_block: None,
            list_depth: 0,
            list_row: Row::default(),
            loose: Loose::default(),
            follows_gap: false,
            follows_clue: false,
            has_puzzles: false,
            last_record: None,
            implied: None,
            is_finished: false,
            is_interactive: false,
            scans: true,
            plain_lines_at_once: PLAIN_LINES_AT_ONCE,
        }
    }

    /// The next item, unless that would mean waiting for an interactive input.
    pub fn next_without_waiting(&mut self) -> Option<Item> {
        while self.ready.is_empty() && !self.is_finished && self.can_read() {
            self.advance();
        }
        self.ready.pop_front()
    }

    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes_taken()
    }

    fn can_read(&self) -> bool {
        !self.is_interactive || !self.ahead.is_empty() || self.lines.has_line()
    }

    fn advance(&mut self) {
        if self.scans && self.ahead.is_empty() && self.scan_plain_lines() {
            return;
        }
        let mut line = std::mem::take(&mut self.spare);
        if let Some(early) = self.ahead.pop_front() {
            line = early;
        } else if !self.read_into(&mut line) {
            return self.finish();
        }
        self.take(&line);
        self.spare = line;
        let is_whole = |draft: &Draft| draft.is_sealed || draft.block(BlockKind::Grid).is_some_and(|it| it.is_one_line);
        let is_drained = self.is_interactive && self.ahead.is_empty() && self.lines.buffered().is_empty();
        if is_drained
            && self.draft.as_ref().is_some_and(|draft| is_whole(draft) && (draft.header.is_none() || draft.is_sealed))
        {
            self.close_draft();
        }
    }

    fn read_into(&mut self, line: &mut Line) -> bool {
        self.failure.is_none() && self.lines.next_into(line).map_err(|error| self.failure = Some(error)) == Ok(true)
    }

    /// The line that comes `index` lines after the next.
    fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index {
            let mut line = Line::default();
            self.read_into(&mut line).then(|| self.ahead.push_back(line))?;
        }
        self.ahead.get(index)
    }

    fn scan_plain_lines(&mut self) -> bool {
        let is_settled = |draft: &Draft| draft.block(BlockKind::Grid).is_some_and(|grid| grid.is_one_line);
        if self.list_depth > 0 || self.loose.has_prose() || !self.draft.as_ref().is_none_or(is_settled) {
            return false;
        }
        // Otherwise the lines at the end of each buffer would go to the grammar, at a hundred times the cost.
        if !self.is_interactive {
            self.lines.top_up();
        }
        let (input, before) = (self.lines.buffered(), self.lines.lines_read());
        let Some(scanned) = PlainLines::scan(&self.name, input, before, self.plain_lines_at_once, self.is_interactive)
        else {
            return false;
        };
        self.close_draft();
        self.lines.skip(scanned.bytes, scanned.lines);
        self.last_record = scanned.puzzles.last_line();
        self.ready.push_back(Item::Plain(scanned.puzzles));
        (self.loose, self.has_puzzles) = (Loose::default(), true);
        true
    }

    fn take(&mut self, line: &Line) {
        if line.overlong {
            let problem =
                Problem::new(Code::Limit, format!("this line passes the limit of {} KiB", MAX_LINE_BYTES >> 10));
            let problem = problem.at(trimmed_span(line.number, &line.text), "it starts like this");
            let is_alone = self.draft.as_ref().is_none_or(|draft| draft.size.is_none() && draft.header.is_none());
            let draft = if is_alone { self.begin(line) } else { self.join(line) };
            draft.abandon(problem.help("put each puzzle on a line of its own; a list of cells may wrap"));
            draft.is_sealed = is_alone;
        } else if self.scans
            && let Some(cage) = PlainCage::scan(line)
        {
            self.add_clues(line, |draft| cage.add_to(draft));
        } else if !(self.take_gappy_grid(line)
            || self.take_statement(line)
            || self.take_empty_record(line)
            || self.take_frame(line)
            || self.take_clues(line)
            || self.take_import(line))
        {
            self.take_row_or_prose(line);
        }
    }

    /// Starts a new puzzle with `line`.
    fn begin(&mut self, line: &Line) -> &mut Draft {
        self.close_draft();
        let (source, start) = (Source::new(Arc::clone(&self.name)), trimmed_span(line.number, &line.text));
        let mut draft = Draft { source, start, ..Draft::default() };
        draft.caption = self.loose.take_caption();
        self.draft = Some(draft);
        self.join(line)
    }

    /// Adds `line` to the current puzzle, or starts one with it.
    fn join(&mut self, line: &Line) -> &mut Draft {
        if self.draft.as_ref().is_none_or(|draft| draft.is_sealed) {
            return self.begin(line);
        }
        (self.follows_gap, self.follows_clue) = (false, false);
        let draft = self.draft.get_or_insert_default();
        self.loose.move_into(draft);
        draft.keep(line);
        draft
    }

    fn close_draft(&mut self) {
        self.close_block();
        if let Some(draft) = self.draft.take() {
            self.has_puzzles = true;
            self.ready.push_back(assemble(draft).map_or_else(Item::Malformed, |puzzle| Item::Puzzle(Box::new(puzzle))));
        }
    }

    fn finish(&mut self) {
        self.is_finished = true;
        if let Some(error) = self.failure.take() {
            // The puzzle in hand may be cut short, so it must not be solved.
            return self.ready.push_back(Item::Malformed(unreadable(&self.name, &error)));
        }
        if let Some(draft) = &mut self.draft {
            self.loose.move_into(draft);
            return self.close_draft();
        }
        let mut rest = Draft { source: Source::new(Arc::clone(&self.name)), ..Draft::default() };
        self.loose.move_into(&mut rest);
        let skipped = rest.problems.pop();
        self.ready.extend(if self.has_puzzles {
            skipped.map(|warning| Item::Notice(warning.locate(&rest.source)))
        } else if self.lines.is_binary() {
            let problem = Problem::new(Code::NotText, format!("`{}` is a binary file, not text", self.name));
            Some(Item::Malformed(fileless(problem.help("save it as plain text or CSV, in UTF-8"))))
        } else {
            let mut problem = Problem::new(Code::NoPuzzle, format!("there is no puzzle in `{}`", self.name));
            if let Some(span) = skipped.and_then(|warning| warning.position()) {
                problem = problem.at(span, "this reads as a caption");
            }
            let help = "a puzzle starts with a header such as `kenken 4`, with a size, or with the rows of a Sudoku";
            Some(Item::Malformed(Malformed::new(1, vec![problem.help(help).locate(&rest.source)])))
        });
    }
}

impl<R: Read> Iterator for Stream<R> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.ready.is_empty() && !self.is_finished {
            self.advance();
        }
        self.ready.pop_front()
    }
}
