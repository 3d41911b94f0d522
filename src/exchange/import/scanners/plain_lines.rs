//! A shortcut for lists of plain 9x9 Sudoku, where any other reading would cost more than the solving.
//!
//! It takes only what `line` and `csv` would read the same way, and tests hold it to them.

use std::sync::Arc;

use crate::engine::kernel::CLASSIC_CELLS;
use crate::language::puzzle::{CheckedPuzzle, Given, Kind, Origin};
use crate::language::syntax::names_a_variant;
use crate::text::{Source, Span};

const MAX_ID_BYTES: usize = 32;
const MAX_TAIL_BYTES: usize = 60;

#[derive(Clone, Copy)]
struct PlainLine {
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
    entries: Vec<PlainLine>,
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
    /// The last of a run is left, since clues or a caption may follow it, unless `is_piped`.
    pub fn scan(name: &Arc<str>, input: &[u8], lines_before: usize, limit: usize, is_piped: bool) -> Option<Scanned> {
        let (mut entries, mut at, mut line) = (Vec::new(), 0, lines_before);
        while entries.len() <= limit
            && let Some((cells, end, next)) = scan_line(&input[at..])
        {
            line += 1;
            if let Some(cells) = cells {
                entries.reserve(if entries.is_empty() { limit.min(input.len() / CLASSIC_CELLS) + 1 } else { 0 });
                entries.push(PlainLine { line, start: at as u32, cells: (at + cells) as u32, end: (at + end) as u32 });
            } else if entries.is_empty() {
                return None;
            }
            at += next;
        }
        // The comments and empty lines below the last that is taken are left as well.
        entries.truncate(entries.len().saturating_sub(usize::from(!is_piped)));
        let last = entries.last()?;
        at = last.start as usize + scan_line(&input[last.start as usize..])?.2;
        line = last.line;
        Some(Scanned {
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

    pub fn puzzle(&self, index: usize) -> CheckedPuzzle {
        let PlainLine { line, start, cells, end } = self.entries[index];
        let mut source = Source::new(Arc::clone(&self.name));
        source.push(line, &String::from_utf8_lossy(&self.text[start as usize..end as usize]));
        let offset = (cells - start) as usize;
        let given = |(cell, &symbol): (usize, &u8)| {
            let span = Span::new(line, offset + cell, offset + cell + 1);
            Some(Given { cell, value: symbol.checked_sub(b'1')?.into(), span })
        };
        let mut givens = Vec::with_capacity(CLASSIC_CELLS / 2);
        givens.extend(self.cells(index).iter().enumerate().filter_map(given));
        let (symbols, pair_base, warnings, numbered_givens, game_id, end, statements, used_values) = Default::default();
        let start = source.whole_line(line);
        let origin = Origin {
            implied_use: None,
            registry: None,
            url: None,
            imported: None,
            answered: Vec::new(),
            source,
            start,
            is_one_line: true,
            symbols,
            pair_base,
            warnings,
            numbered_givens,
            game_id,
            end,
            statements,
            used_files: Vec::new(),
            used_values,
        };
        CheckedPuzzle { givens, origin, ..CheckedPuzzle::blank(Kind::Sudoku, 9) }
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
        // A spreadsheet's `#N/A`, and a record named `#2`, are no comments.
        let may_be_record =
            line.get(1).is_some_and(u8::is_ascii_uppercase) || line.iter().any(|it| b",;\t".contains(it));
        return (!may_be_record).then_some((None, end, next));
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
    match cells.iter().fold(blanks(*last), |seen, &byte| seen | blanks(byte)) {
        DOT => true,
        // Regions may be numbered from 0, and then each label fills a ninth of the grid.
        ZERO => cells.iter().map(|&byte| u8::from(byte == b'0')).sum::<u8>() > 9 || !may_be_regions(cells),
        0 => !may_be_regions(cells),
        _ => false,
    }
}

/// Whether a digit stands above itself or beside itself in the first row, as in a map of regions but in no solution.
#[inline]
fn may_be_regions(cells: &[u8]) -> bool {
    cells[0] == cells[1] || cells.iter().zip(&cells[9..]).fold(false, |any, (above, below)| any | (above == below))
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

/// A solution, a rating or a name, with nothing that could be a clue or a second puzzle.
fn is_plain_tail(tail: &[u8]) -> bool {
    let is_solved = |cells: &[u8]| {
        cells.iter().fold(true, |all, byte| all & (byte.wrapping_sub(b'1') < 9)) && !may_be_regions(cells)
    };
    let rest = if tail.get(1..=CLASSIC_CELLS).is_some_and(is_solved) { &tail[CLASSIC_CELLS + 1..] } else { tail };
    let is_safe = |byte: &u8| byte.is_ascii_alphanumeric() || is_separator(byte) || b".=/#_".contains(byte);
    let may_be_cell = |pair: &[u8]| pair[0].eq_ignore_ascii_case(&b'r') && pair[1].is_ascii_digit();
    let may_be_operator = rest.trim_ascii_start().first().is_some_and(|byte| b"xXmMoO=/".contains(byte));
    [tail, rest].iter().all(|part| part.first().is_none_or(is_separator))
        && rest.len() <= MAX_TAIL_BYTES
        && rest.iter().all(is_safe)
        && !rest.windows(2).any(may_be_cell)
        && !may_be_operator
        && !rest.split(is_separator).any(|field| field.eq_ignore_ascii_case(b"x"))
        && !(rest.iter().filter(|it| it.is_ascii_alphabetic()).count() > 1
            && str::from_utf8(rest).is_ok_and(names_a_variant))
}
