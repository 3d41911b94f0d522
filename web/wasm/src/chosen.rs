//! The puzzle that a call is about.

use std::cell::RefCell;
use std::rc::Rc;

use gridwit::{Malformed, Puzzle, Reader};
use serde::Deserialize;
use ts_rs::TS;

use crate::notes::first_error;
use crate::{MAX_PUZZLES, Reply};

const UNREAD: &str = "unread ";

/// One puzzle of a text.
#[derive(Clone, PartialEq, Deserialize, TS)]
pub struct Chosen {
    pub text: String,
    pub index: usize,
}

thread_local! {
    /// Each move of a player asks about the same puzzle.
    static LAST_READ: RefCell<Option<(Chosen, Rc<Puzzle>)>> = const { RefCell::new(None) };
}

pub fn is_unread(line: &str) -> bool {
    line.strip_prefix(UNREAD).is_some_and(|rest| rest.starts_with('"'))
}

pub fn first_line(read: &Result<Puzzle, Malformed>) -> usize {
    read.as_ref().map_or_else(Malformed::line, Puzzle::line)
}

impl Chosen {
    /// Their `unread` lines are passed over, so that the rest can be shown and changed.
    pub fn all(&self) -> impl Iterator<Item = Result<Puzzle, Malformed>> + use<> {
        let text: String =
            self.text.split_inclusive('\n').map(|line| if is_unread(line) { "#\n" } else { line }).collect();
        Reader::new("this text", std::io::Cursor::new(text)).take(MAX_PUZZLES)
    }

    /// All that was read of it, which may not be all that it means.
    pub fn draft(&self) -> Reply<Rc<Puzzle>> {
        if let Some((_, puzzle)) = LAST_READ.with_borrow(|last| last.clone().filter(|(chosen, _)| chosen == self)) {
            return Ok(puzzle);
        }
        let read = self.all().take(self.index.saturating_add(1)).last().ok_or("There is no puzzle.")?;
        let puzzle = Rc::new(read.map_err(|malformed| first_error(&malformed))?);
        LAST_READ.set(Some((self.clone(), Rc::clone(&puzzle))));
        Ok(puzzle)
    }

    /// For a question whose answer would mislead if a rule were missing.
    pub fn puzzle(&self) -> Reply<Rc<Puzzle>> {
        match self.unread_lines().is_empty() {
            true => self.draft(),
            false => Err("A part of this link was not read. Replace or delete each `unread` line first.".into()),
        }
    }

    /// This puzzle's own, each with its number from 1.
    pub fn unread_lines(&self) -> Vec<(usize, &str)> {
        let mut lines: Vec<(usize, &str)> = (1..).zip(self.text.lines()).filter(|(_, line)| is_unread(line)).collect();
        if !lines.is_empty() {
            let starts: Vec<usize> = self.all().map(|read| first_line(&read)).collect();
            let owner = |number: usize| starts.partition_point(|&start| start <= number).saturating_sub(1);
            lines.retain(|&(number, _)| owner(number) == self.index.min(starts.len().saturating_sub(1)));
        }
        lines
    }

    pub fn with_text(&self, text: String) -> Self {
        Self { text, index: self.index }
    }
}
