//! An open document, and all that is known about its present text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::buffer::Buffer;
use super::files::Workspace;
use super::jobs::{Entry, Finding, Found, Job, Judgement, Reading, Work};
use crate::engine::Canceller;
use crate::solve::Limits;

/// A longer text is read by a job, so that the server stays free.
const MAX_BYTES_READ_AT_ONCE: usize = 64 << 10;
/// So many puzzles from the top are solved unasked, and get code lenses.
pub const MAX_LENSES: usize = 200;
/// The verdicts that come between two refreshes of the client's, after the first.
const VERDICTS_A_REFRESH: usize = 16;

pub struct Document {
    pub uri: String,
    pub version: Option<i64>,
    pub buffer: Buffer,
    /// No other text has had this number.
    pub serial: u64,
    /// The line that the user was last at.
    pub focus: usize,
    /// `None` until a long text has been read.
    pub reading: Option<Reading>,
    /// By the index of the entry. `None` while its job is out.
    pub judgements: BTreeMap<usize, Option<Judgement>>,
    /// The entries that requests have asked about.
    pub wanted: Vec<usize>,
    pub is_being_read: bool,
    /// The jobs that have finished.
    pub finished: usize,
    /// It stops the jobs when the document goes.
    pub canceller: Canceller,
}

impl Document {
    pub fn new(uri: &str, version: Option<i64>, buffer: Buffer) -> Self {
        let (serial, focus, reading, judgements, wanted, is_being_read, finished, canceller) = Default::default();
        Self {
            uri: uri.into(),
            version,
            buffer,
            serial,
            focus,
            reading,
            judgements,
            wanted,
            is_being_read,
            finished,
            canceller,
        }
    }

    /// Reads a short text now. A puzzle that stands in the same lines as it did in `old` keeps its judgement.
    pub fn start(&mut self, serial: u64, old: Option<Self>, workspace: &Workspace) {
        self.serial = serial;
        if self.buffer.text().len() <= MAX_BYTES_READ_AT_ONCE {
            self.reading = Reading::of(&self.buffer, &workspace.setup(&self.uri), self.focus, Limits::default());
        }
        let Some(mut old) = old else { return };
        for (index, judgement) in std::mem::take(&mut old.judgements).into_iter().filter(|it| it.1.is_some()) {
            let facts = |it: &Self| {
                let (entry, lines) = (it.entries().get(index)?, it.lines_of(index));
                Some((entry.line, it.buffer.lines(lines).to_owned(), entry.puzzle.clone()?))
            };
            self.judgements.extend(facts(self).is_some_and(|it| Some(it) == facts(&old)).then_some((index, judgement)));
        }
    }

    pub fn entries(&self) -> &[Entry] {
        self.reading.as_ref().map_or(&[], |reading| &reading.entries)
    }

    /// The index of the entry that a line belongs to.
    pub fn entry_at(&self, line: usize) -> Option<usize> {
        let after = self.entries().partition_point(|entry| entry.line <= line);
        (!self.entries().is_empty()).then_some(after.saturating_sub(1))
    }

    pub fn lines_of(&self, index: usize) -> Range<usize> {
        let start = |index: usize| self.entries().get(index).map_or(self.buffer.line_count(), |entry| entry.line);
        (if index == 0 { 0 } else { start(index) })..start(index + 1)
    }

    pub fn judgement(&self, index: usize) -> Option<&Judgement> {
        self.judgements.get(&index)?.as_ref()
    }

    /// Asks for some entries to be judged next; false if they all are already.
    pub fn want(&mut self, indices: Range<usize>) -> bool {
        let lacking: Vec<usize> =
            indices.filter(|&it| self.entries()[it].is_sound && self.judgement(it).is_none()).collect();
        self.wanted.retain(|index| !lacking.contains(index));
        self.wanted.extend(lacking.iter().rev());
        !lacking.is_empty()
    }

    fn next_to_judge(&self) -> Option<usize> {
        let is_due = |&index: &usize| self.entries()[index].is_sound && !self.judgements.contains_key(&index);
        let wanted = self.wanted.iter().rev().copied();
        self.entry_at(self.focus).into_iter().chain(wanted).chain(0..self.entries().len().min(MAX_LENSES)).find(is_due)
    }

    pub fn next_job(&mut self, workspace: &Workspace) -> Option<Job> {
        let index = if self.reading.is_some() { Some(self.next_to_judge()?) } else { None };
        let entry = index.map(|index| &self.entries()[index]);
        let work = match (index, entry.and_then(|entry| entry.puzzle.clone())) {
            (Some(index), Some(puzzle)) => {
                self.judgements.insert(index, None);
                Work::Judge(index, puzzle)
            }
            _ if self.is_being_read => return None,
            // Of a long text, only the puzzles around one line are kept.
            _ => {
                let line = entry.map_or(self.focus, |entry| entry.line);
                self.is_being_read = true;
                Work::Read(self.buffer.clone(), workspace.setup(&self.uri), line)
            }
        };
        Some(Job { serial: self.serial, token: self.canceller.token(), work })
    }

    /// True if it changes the diagnostics.
    pub fn accept(&mut self, finding: Finding) -> bool {
        self.finished += 1;
        match finding.found {
            Found::Reading(reading) => {
                self.is_being_read = reading.is_none();
                std::mem::replace(&mut self.reading, reading).is_none()
            }
            Found::Judgement(index, judgement) => {
                let has_reports = !judgement.diagnostics.is_empty();
                self.judgements.insert(index, Some(*judgement));
                self.wanted.retain(|&wanted| wanted != index);
                has_reports
            }
        }
    }

    pub fn is_worth_a_refresh(&self) -> bool {
        self.finished <= 2 || self.finished.is_multiple_of(VERDICTS_A_REFRESH) || self.next_to_judge().is_none()
    }
}
