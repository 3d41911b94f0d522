//! Reads a stream of any length a puzzle at a time.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use super::drafter::Drafter;
use super::scanners::PlainLines;
use super::splitter::take;
use super::unknown::{Misfits, no_puzzle};
use super::{Format, Input, Memory, csv};
use crate::language::puzzle::CheckedPuzzle;
use crate::language::syntax::{Draft, Outline, is_comment, not_text};
use crate::language::written::Loader;
use crate::text::diagnostic::{Code, Diagnostic, Malformed, Problem};
use crate::text::{Cursor, Decoded, Line, Source};

const PLAIN_LINES_AT_ONCE: usize = 4096;

pub enum Item {
    Puzzle(Box<CheckedPuzzle>),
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

pub(super) fn fileless(problem: Problem) -> Malformed {
    Malformed::new(1, vec![problem.locate(&Source::default())])
}

/// How an input is to be read.
#[derive(Clone)]
pub struct Setup {
    pub name: String,
    pub format: Option<&'static Format>,
    pub loader: Loader,
}

impl Setup {
    /// A name that ends in `.rules` is that of a file of rules.
    pub fn stream<'a>(&self, text: &'a str) -> Stream<&'a [u8]> {
        let stream = Stream::new(&self.name, text.as_bytes()).only(self.format).loading(self.loader.clone());
        if self.name.ends_with(".rules") { stream.of_rules() } else { stream }
    }
}

pub struct Stream<R> {
    cursor: Cursor<Decoded<R>>,
    drafter: Drafter,
    memory: Memory,
    misfits: Misfits,
    ready: VecDeque<Item>,
    has_puzzles: bool,
    is_finished: bool,
    pub plain_lines_at_once: usize,
}

impl<R: Read> Stream<R> {
    pub fn new(name: &str, input: R) -> Self {
        let mut cursor = Cursor::new(input);
        cursor.unquotes = true;
        Self {
            cursor,
            drafter: Drafter::new(name),
            memory: Memory { scans: true, ..Memory::default() },
            misfits: Misfits::default(),
            ready: VecDeque::new(),
            has_puzzles: false,
            is_finished: false,
            plain_lines_at_once: PLAIN_LINES_AT_ONCE,
        }
    }

    /// Reads `format` alone, if one is given.
    pub fn only(mut self, format: Option<&'static Format>) -> Self {
        self.memory.chosen = format;
        self
    }

    /// Answers a puzzle on one line without a look at the next, if the writer may be waiting.
    pub fn interactive(mut self, is_interactive: bool) -> Self {
        self.cursor.is_interactive = is_interactive;
        self
    }

    /// Lets `use "…"` open the files that `loader` finds.
    pub fn loading(mut self, loader: Loader) -> Self {
        self.drafter.loader = loader;
        self
    }

    /// Gives the puzzle's shape and values to a grid that has no header.
    pub(super) fn answering(mut self, puzzle: Arc<CheckedPuzzle>) -> Self {
        self.drafter.implied = Some(puzzle);
        self.without_scanners()
    }

    /// Reads the input as a `.rules` file, for its outline and its mistakes.
    pub fn of_rules(mut self) -> Self {
        self.drafter.begin_rules_file();
        self
    }

    pub fn without_scanners(mut self) -> Self {
        self.memory.scans = false;
        self
    }

    /// Reads all of the input, and says what each line of the language in it is.
    pub fn outlined(mut self) -> (Vec<Item>, Outline) {
        (self.drafter.outline, self.memory.scans) = (Some(Outline::new()), false);
        (self.by_ref().collect(), self.drafter.outline.unwrap_or_default())
    }

    /// The next item, unless that may mean waiting for an interactive input.
    pub fn next_without_waiting(&mut self) -> Option<Item> {
        while self.ready.is_empty() && (!self.drafter.done.is_empty() || (!self.is_finished && self.cursor.is_ready()))
        {
            self.advance();
        }
        self.ready.pop_front()
    }

    /// Whether the next item, if any, is the last. False where only waiting for an interactive input could tell.
    pub fn has_one_item_at_most(&mut self) -> bool {
        // One line to an item, so that a run of plain lines is not taken for one puzzle.
        let plain_lines_at_once = std::mem::replace(&mut self.plain_lines_at_once, 1);
        let wanted = if self.cursor.is_interactive { 1 } else { 2 };
        while self.ready.len() < wanted && !self.is_finished {
            self.advance();
        }
        self.plain_lines_at_once = plain_lines_at_once;
        self.is_finished && self.ready.len() <= 1
    }

    pub fn name(&self) -> &str {
        self.drafter.name()
    }

    /// The whole input, unread, with what it takes to read it again.
    pub fn into_file(mut self) -> Result<(crate::text::Text, Setup), Malformed> {
        self.cursor.unquotes = false;
        let setup = Setup { name: self.name().into(), format: self.memory.chosen, loader: self.drafter.loader };
        let text = crate::text::Text::of(self.cursor).map_err(|error| unreadable(&setup.name, &error))?;
        Ok((text, setup))
    }

    pub fn bytes_read(&self) -> u64 {
        self.cursor.lines.bytes_taken()
    }

    fn advance(&mut self) {
        if let Some(draft) = self.drafter.done.pop_front() {
            return self.hand_out(draft);
        } else if self.scan_plain_lines() {
            return;
        }
        let Some(mut line) = self.cursor.next_line() else { return self.finish() };
        self.drafter.restore_arrows(&mut line);
        if let Some(problem) = not_text(&line).filter(|_| !is_comment(&line.text) && self.is_before_any_puzzle()) {
            return self.refuse_whole_file(problem, &line);
        }
        take(&line, &mut Input { cursor: &mut self.cursor, drafter: &mut self.drafter, memory: &mut self.memory });
        self.cursor.recycle(line);
        if self.cursor.is_interactive {
            self.drafter.close_if_whole();
        }
    }

    fn is_before_any_puzzle(&self) -> bool {
        !self.has_puzzles && self.drafter.draft.is_none() && self.memory.last_record.is_none()
    }

    /// A binary file would otherwise draw a report for each of its lines.
    fn refuse_whole_file(&mut self, problem: Problem, line: &Line) {
        let mut source = Source::new(Arc::clone(self.drafter.name()));
        source.push(line.number, &line.text);
        self.ready.push_back(Item::Malformed(Malformed::new(line.number, vec![problem.locate(&source)])));
        self.is_finished = true;
    }

    /// The drafts of a text in the language, unchecked.
    pub(super) fn drafts(mut self) -> Vec<Draft> {
        while let Some(line) = self.cursor.next_line() {
            take(&line, &mut Input { cursor: &mut self.cursor, drafter: &mut self.drafter, memory: &mut self.memory });
        }
        self.drafter.finish();
        self.drafter.done.into()
    }

    fn hand_out(&mut self, draft: Draft) {
        self.has_puzzles = true;
        self.misfits.assemble(draft, &mut self.ready);
    }

    /// Hands out all that is read so far.
    fn flush(&mut self) {
        while let Some(draft) = self.drafter.done.pop_front() {
            self.hand_out(draft);
        }
        self.misfits.release(&mut self.ready);
    }

    fn scan_plain_lines(&mut self) -> bool {
        let is_settled = |draft: &Draft| draft.grid.as_ref().is_some_and(|grid| grid.is_one_line);
        let is_allowed = self.memory.scans && self.memory.chosen.is_none_or(|it| ["line", "csv"].contains(&it.name));
        let is_between = !self.drafter.has_loose_ends() && self.drafter.draft.as_ref().is_none_or(is_settled);
        let has_rule_columns = self.memory.table.as_ref().is_some_and(csv::Table::has_rule_columns);
        if has_rule_columns || !(is_allowed && is_between && self.cursor.is_caught_up()) {
            return false;
        }
        let Cursor { lines, is_interactive, .. } = &mut self.cursor;
        let is_interactive = *is_interactive;
        // Otherwise the lines at the end of each buffer would go the long way, at a hundred times the cost.
        if !is_interactive {
            lines.top_up();
        }
        let (name, limit) = (self.drafter.name(), self.plain_lines_at_once);
        let Some(scanned) = PlainLines::scan(name, lines.buffered(), lines.lines_read(), limit, is_interactive) else {
            return false;
        };
        lines.skip(scanned.bytes, scanned.lines);
        self.drafter.close_before_lines(is_interactive);
        self.flush();
        (self.memory.last_record, self.has_puzzles) = (scanned.puzzles.last_line(), true);
        self.ready.push_back(Item::Plain(scanned.puzzles));
        true
    }

    fn finish(&mut self) {
        self.is_finished = true;
        if let Some(error) = self.cursor.failure.take() {
            // The puzzle in hand may be cut short, so it must not be solved.
            self.flush();
            return self.ready.push_back(Item::Malformed(unreadable(self.drafter.name(), &error)));
        }
        let rest = self.drafter.finish();
        self.flush();
        let Some(mut rest) = rest else { return };
        let skipped = rest.problems.pop();
        self.ready.extend(if self.has_puzzles {
            skipped.map(|warning| Item::Notice(warning.locate(&rest.source)))
        } else {
            Some(Item::Malformed(no_puzzle(skipped.and_then(|warning| warning.position()), &rest.source)))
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
