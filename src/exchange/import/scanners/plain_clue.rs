//! A line that is one keyword clue.

use smallvec::SmallVec;

use crate::exchange::import::drafter::Drafter;
use crate::language::puzzle::SOME_NUMBER;
use crate::language::syntax::{GIVEN, WrittenCell, WrittenClue};
use crate::text::{Line, Span};

/// A keyword in small letters, its numbers or one `?`, and at least one `r1c2` cell or range, with one space between each two.
pub struct PlainClue<'a> {
    keyword: &'a str,
    numbers: SmallVec<[i64; 1]>,
    head: Span,
    cells: SmallVec<[WrittenCell; 8]>,
}

impl<'a> PlainClue<'a> {
    pub fn scan(line: &'a Line) -> Option<Self> {
        let bytes = line.text.as_bytes();
        // Such a start is no cell, nor a slip for one.
        bytes.get(..2).filter(|start| start.iter().all(u8::is_ascii_lowercase))?;
        let mut at = bytes.iter().position(|&it| !(it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-'))?;
        let (keyword, mut numbers, mut cells) = (&line.text[..at], SmallVec::new(), SmallVec::new());
        if bytes[at..].starts_with(b" ? r") {
            numbers.push(SOME_NUMBER);
            at += 2;
        }
        while let Some((number, end)) = number_after(b' ', bytes, at, 18) {
            numbers.push(number);
            at = end;
        }
        let head = Span::new(line.number, 0, at);
        while at < bytes.len() {
            let ends_range =
                bytes[at..].starts_with(b"..") && cells.last().is_some_and(|it: &WrittenCell| !it.ends_range);
            let start = if ends_range { at + 2 } else { (bytes[at] == b' ').then_some(at + 1)? };
            let (row, middle) = number_after(b'r', bytes, start, 2)?;
            let (column, end) = number_after(b'c', bytes, middle, 2)?;
            let span = Span::new(line.number, start, end);
            cells.push(WrittenCell { row: row as i32, column: column as i32, is_pair: false, ends_range, span });
            at = end;
        }
        (!cells.is_empty() && keyword != GIVEN).then_some(Self { keyword, numbers, head, cells })
    }

    /// False, with nothing done, unless the keyword is that of a rule which takes cells.
    pub fn add_to(self, drafter: &mut Drafter, line: &Line) -> bool {
        let open = drafter.draft.as_ref().filter(|draft| !draft.is_sealed);
        let takes_cells = |clue: &WrittenClue| clue.takes().is_some_and(|[_, cells]| *cells.end() > 0);
        let Some(clue) =
            open.and_then(|it| Some(it.clue_at(Some(it.rule_named(self.keyword)?), self.head))).filter(takes_cells)
        else {
            return false;
        };
        if let Some(draft) = drafter.join_clues(line, false) {
            let span = self.cells.last().map_or(self.head, |last| self.head.to(last.span));
            let cells = draft.cells.len()..draft.cells.len() + self.cells.len();
            draft.cells.extend_from_slice(&self.cells);
            draft.clues.push(WrittenClue { numbers: self.numbers, cells, span, ..clue });
        }
        true
    }
}

/// The number that follows `mark` at byte `at`, and where it ends.
#[inline]
fn number_after(mark: u8, bytes: &[u8], at: usize, max_digits: usize) -> Option<(i64, usize)> {
    let digits = bytes[at..].strip_prefix(&[mark])?.iter().take(max_digits).take_while(|byte| byte.is_ascii_digit());
    let (number, count) =
        digits.fold((0, 0), |(number, count), digit| (number * 10 + i64::from(digit - b'0'), count + 1));
    (count > 0).then_some((number, at + 1 + count))
}
