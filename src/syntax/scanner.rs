//! Shortcuts for the two commonest lines, where pest would cost more than solving the puzzle.
//!
//! The grammar stays the definition: these take only what it would read the same way, and tests
//! hold them to it.

use std::sync::Arc;

use super::draft::{Draft, WrittenCell, WrittenClue};
use crate::puzzle::{Given, Kind, Origin, Puzzle, Target};
use crate::rules::cages;
use crate::source::{Line, Source, Span};

pub const CLASSIC_CELLS: usize = 81;
const MAX_ID_BYTES: usize = 32;
const MAX_TAIL_BYTES: usize = 60;

#[derive(Clone, Copy)]
struct Entry {
    line: usize,
    /// Where the line starts in the text, where its cells start, and where it ends.
    start: u32,
    cells: u32,
    end: u32,
}

/// A run of 9x9 Sudokus, one to a line.
pub struct PlainLines {
    name: Arc<str>,
    text: Vec<u8>,
    entries: Vec<Entry>,
}

/// What `PlainLines::scan` took from its input.
pub struct Scanned {
    pub puzzles: PlainLines,
    pub bytes: usize,
    pub lines: usize,
}

impl PlainLines {
    /// Takes up to `limit` puzzles from the start of `input`, whose first line follows `lines_before`.
    ///
    /// The last of a run is left, since clues or a caption may follow it, unless `may_end_input`
    /// and nothing does.
    pub fn scan(
        name: &Arc<str>,
        input: &[u8],
        lines_before: usize,
        limit: usize,
        may_end_input: bool,
    ) -> Option<Scanned> {
        let (mut entries, mut at, mut line) = (Vec::new(), 0, lines_before);
        while entries.len() <= limit
            && let Some((cells, end, next)) = scan_line(&input[at..])
        {
            line += 1;
            if let Some(cells) = cells {
                entries.reserve(if entries.is_empty() { limit.min(input.len() / CLASSIC_CELLS) + 1 } else { 0 });
                entries.push(Entry { line, start: at as u32, cells: (at + cells) as u32, end: (at + end) as u32 });
            } else if entries.is_empty() {
                return None;
            }
            at += next;
        }
        if !(may_end_input && at == input.len()) {
            let held = entries.pop()?;
            (at, line) = (held.start as usize, held.line - 1);
        }
        (!entries.is_empty()).then(|| Scanned {
            puzzles: Self { name: Arc::clone(name), text: input[..at].to_vec(), entries },
            bytes: at,
            lines: line - lines_before,
        })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn last_line(&self) -> Option<usize> {
        self.entries.last().map(|entry| entry.line)
    }

    /// A puzzle's cells: `1` to `9`, and `.` or `0` for a blank.
    #[inline]
    pub fn cells(&self, index: usize) -> &[u8; CLASSIC_CELLS] {
        self.text[self.entries[index].cells as usize..].first_chunk().unwrap_or(&[b'.'; CLASSIC_CELLS])
    }

    pub fn puzzle(&self, index: usize) -> Puzzle {
        let Entry { line, start, cells, end } = self.entries[index];
        let mut source = Source::new(Arc::clone(&self.name));
        source.push(line, &String::from_utf8_lossy(&self.text[start as usize..end as usize]));
        let offset = (cells - start) as usize;
        let given = |(cell, &symbol): (usize, &u8)| {
            let span = Span::new(line, offset + cell, offset + cell + 1);
            Some(Given { cell, value: symbol.checked_sub(b'1')?.into(), span })
        };
        let mut givens = Vec::with_capacity(CLASSIC_CELLS / 2);
        givens.extend(self.cells(index).iter().enumerate().filter_map(given));
        let (symbols, pair_base, warnings) = Default::default();
        let start = source.whole_line(line);
        let origin = Origin { source: Arc::new(source), start, is_one_line: true, symbols, pair_base, warnings };
        Puzzle { givens, origin, ..Puzzle::blank(Kind::Sudoku, 9) }
    }
}

/// Where a line's cells start (`None` for a comment or an empty line), where it ends, and where the next starts.
#[inline]
fn scan_line(input: &[u8]) -> Option<(Option<usize>, usize, usize)> {
    if starts_with_cells(input) && input.get(CLASSIC_CELLS) == Some(&b'\n') {
        return Some((Some(0), CLASSIC_CELLS, CLASSIC_CELLS + 1));
    }
    let window = &input[..input.len().min(512)];
    let end = memchr::memchr2(b'\n', b'\r', window)?;
    let next = if input[end] == b'\n' { end + 1 } else { end + 1 + usize::from(*input.get(end + 1)? == b'\n') };
    let line = &input[..end];
    if line.first().is_none_or(|&first| first == b'#') {
        return Some((None, end, next));
    }
    let id = line.iter().take(MAX_ID_BYTES).take_while(|byte| byte.is_ascii_hexdigit()).count();
    let cells = if starts_with_cells(line) { 0 } else { id + 1 };
    let is_plain = (cells == 0
        || (id > 0 && line.get(id).is_some_and(is_separator) && starts_with_cells(&line[cells..])))
        && is_plain_tail(&line[cells + CLASSIC_CELLS..]);
    is_plain.then_some((Some(cells), end, next))
}

/// Both kinds of blank in one puzzle may mean that `0` is a value, so they are left to the grammar.
#[inline]
fn starts_with_cells(bytes: &[u8]) -> bool {
    const DOT: u8 = 1;
    const ZERO: u8 = 2;
    let Some((last, cells)) = bytes.first_chunk::<CLASSIC_CELLS>().and_then(|cells| cells.split_last()) else {
        return false;
    };
    // Any other symbol counts as both blanks.
    let blanks = |byte: u8| match (byte.wrapping_sub(b'1') < 9, byte) {
        (true, _) => 0,
        (false, byte) => (DOT * u8::from(byte != b'0')) | (ZERO * u8::from(byte != b'.')),
    };
    cells.iter().fold(blanks(*last), |seen, &byte| seen | blanks(byte)) != DOT | ZERO
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

/// A solution, a rating or a name, with nothing that could be a clue or a second puzzle.
fn is_plain_tail(tail: &[u8]) -> bool {
    let is_solved = |cells: &[u8]| cells.iter().fold(true, |all, byte| all & (byte.wrapping_sub(b'1') < 9));
    let rest = if tail.get(1..=CLASSIC_CELLS).is_some_and(is_solved) { &tail[CLASSIC_CELLS + 1..] } else { tail };
    let is_safe = |byte: &u8| byte.is_ascii_alphanumeric() || is_separator(byte) || b".=/#_".contains(byte);
    let may_be_cell = |pair: &[u8]| pair[0].eq_ignore_ascii_case(&b'r') && pair[1].is_ascii_digit();
    let may_be_operator = rest.trim_ascii_start().first().is_some_and(|byte| b"xXmMoO=/".contains(byte));
    [tail, rest].iter().all(|part| part.first().is_none_or(is_separator))
        && rest.len() <= MAX_TAIL_BYTES
        && rest.iter().all(is_safe)
        && !rest.windows(2).any(may_be_cell)
        && !may_be_operator
}

/// A line that is one cage, spelled as `convert` or the course spells it.
pub struct PlainCage {
    rule: &'static crate::rules::Rule,
    target: i64,
    head: Span,
    cells: smallvec::SmallVec<[WrittenCell; 8]>,
}

impl PlainCage {
    pub fn scan(line: &Line) -> Option<Self> {
        let mut cursor = Cursor { bytes: line.text.as_bytes(), at: 0 };
        let target = cursor.number(18)?;
        let operators =
            [(b'+', &cages::SUM), (b'-', &cages::DIFFERENCE), (b'*', &cages::PRODUCT), (b'/', &cages::QUOTIENT)];
        let rule = operators.iter().find(|(symbol, _)| cursor.take(*symbol).is_some()).map_or(&cages::EQUAL, |it| it.1);
        let mut cage = Self { rule, target, head: Span::new(line.number, 0, cursor.at), cells: Default::default() };
        while cursor.take(b' ').is_some() {
            let start = cursor.at;
            let is_pair = cursor.take(b'(').is_some();
            if !is_pair {
                cursor.take(b'r')?;
            }
            let row = cursor.number(2)? as i32;
            cursor.take(if is_pair { b',' } else { b'c' })?;
            let column = cursor.number(2)? as i32;
            if is_pair {
                cursor.take(b')')?;
            }
            let span = Span::new(line.number, start, cursor.at);
            cage.cells.push(WrittenCell { row, column, is_pair, ends_range: false, span });
        }
        (cursor.at == line.text.len() && !cage.cells.is_empty()).then_some(cage)
    }

    pub fn add_to(self, draft: &mut Draft) {
        let (target, has_operator) = (Target::Small(self.target), !std::ptr::eq(self.rule, &cages::EQUAL));
        draft.clues.push(WrittenClue { target, has_operator, ..draft.clue_at(Some(self.rule), self.head) });
        self.cells.iter().for_each(|&cell| draft.add_cell(cell));
    }
}

struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    #[inline]
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.bytes.get(self.at) == Some(&byte)).then(|| self.at += 1)
    }

    #[inline]
    fn number(&mut self, max_digits: usize) -> Option<i64> {
        let (start, mut number) = (self.at, 0);
        while let Some(digit) = self.bytes.get(self.at).filter(|it| it.is_ascii_digit() && self.at - start < max_digits)
        {
            number = number * 10 + i64::from(digit - b'0');
            self.at += 1;
        }
        (self.at > start).then_some(number)
    }
}
