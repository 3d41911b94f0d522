//! The inputs of a run, read in turn and cut into jobs.

use std::io::Read;
use std::sync::Arc;

use crate::api::reader::Reader;
use crate::exchange::import::{Item, Stream};

pub struct Job {
    pub number: u64,
    pub file: Arc<str>,
    pub items: Vec<Item>,
    pub bytes: u64,
}

pub struct Jobs<I, R> {
    readers: I,
    current: Option<(Arc<str>, Stream<R>)>,
    jobs: u64,
    bytes_before: u64,
}

impl<I: Iterator<Item = Reader<R>>, R: Read> Jobs<I, R> {
    pub fn new(readers: I) -> Self {
        Self { readers, current: None, jobs: 0, bytes_before: 0 }
    }

    /// Whether all the inputs together are known to hold no more than one item. Ask it before any job is taken.
    pub fn has_one_item_at_most(&mut self) -> bool {
        self.open_next();
        let is_last_input = self.readers.size_hint().1 == Some(0);
        is_last_input && self.current.as_mut().is_none_or(|(_, stream)| stream.has_one_item_at_most())
    }

    fn open_next(&mut self) -> Option<()> {
        let stream = self.readers.next()?.stream;
        (self.current, self.bytes_before) = (Some((stream.name().into(), stream)), 0);
        Some(())
    }

    /// About `puzzles` puzzles, or `plain_lines` of one line, but never more than come without waiting.
    pub fn next_job(&mut self, puzzles: usize, plain_lines: usize) -> Option<Job> {
        const MAX_JOB_BYTES: u64 = 512 << 10;
        loop {
            let Some((file, stream)) = &mut self.current else {
                self.open_next()?;
                continue;
            };
            stream.plain_lines_at_once = plain_lines;
            let Some(first) = stream.next() else {
                self.current = None;
                continue;
            };
            let mut items = vec![first];
            while items.len() < puzzles
                && !matches!(items.last(), Some(Item::Plain(lines)) if lines.len() >= 64.min(plain_lines))
                && stream.bytes_read() - self.bytes_before < MAX_JOB_BYTES
                && let Some(item) = stream.next_without_waiting()
            {
                items.push(item);
            }
            let bytes = stream.bytes_read() - std::mem::replace(&mut self.bytes_before, stream.bytes_read());
            let file = Arc::clone(file);
            return Some(self.job(items, file, bytes));
        }
    }

    fn job(&mut self, items: Vec<Item>, file: Arc<str>, bytes: u64) -> Job {
        self.jobs += 1;
        Job { number: self.jobs - 1, file, items, bytes }
    }
}
