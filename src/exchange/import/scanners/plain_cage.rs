//! The lines of a plain KenKen or killer: its header, its notes and its cages.

use crate::exchange::import::drafter::Drafter;
use crate::language::puzzle::{Kind, NOTE_KEYWORDS};
use crate::language::rules::{Operator, cages};
use crate::language::syntax::{Draft, Note, WrittenCell, WrittenClue};
use crate::model::Target;
use crate::text::bounds::MAX_TARGET_DIGITS;
use crate::text::{Ahead, Line, Span};

/// A run of cages is taken so much at a time, which keeps it well within every limit.
const RUN_BYTES: usize = 2048;

/// A line that is one cage, spelled as `convert` or the course spells it.
pub struct PlainCage {
    outline: CageOutline,
    cells: smallvec::SmallVec<[WrittenCell; 8]>,
}

/// A cage but for its cells.
struct CageOutline {
    rule: &'static Operator,
    target: Target,
    head_bytes: usize,
    bytes: usize,
}

impl CageOutline {
    /// Reads the cage at the start of `bytes`, whatever follows it.
    #[inline]
    fn scan(bytes: &[u8], line_number: usize, mut add_cell: impl FnMut(WrittenCell)) -> Option<Self> {
        let mut cursor = ByteCursor { bytes, at: 0 };
        let target = cursor.target()?;
        let operator = match bytes.get(cursor.at)? {
            b'+' => Some(&cages::SUM),
            b'-' => Some(&cages::DIFFERENCE),
            b'*' => Some(&cages::PRODUCT),
            b'/' => Some(&cages::QUOTIENT),
            _ => None,
        };
        cursor.at += usize::from(operator.is_some());
        let head_bytes = cursor.at;
        while cursor.take(b' ').is_some() {
            add_cell(cursor.cell(line_number)?);
            if cursor.word("..").is_some() {
                add_cell(WrittenCell { ends_range: true, ..cursor.cell(line_number)? });
            }
        }
        let rule = operator.unwrap_or(&cages::EQUAL);
        (cursor.at > head_bytes).then_some(Self { rule, target, head_bytes, bytes: cursor.at })
    }

    /// Its cells are the draft's, from `first_cell` on.
    #[inline]
    fn add_to(self, draft: &mut Draft, line_number: usize, first_cell: usize) {
        draft.clues.push(WrittenClue {
            target: self.target,
            has_operator: !std::ptr::eq(self.rule, &cages::EQUAL),
            cells: first_cell..draft.cells.len(),
            span: Span::new(line_number, 0, self.bytes),
            ..draft.clue_at(Some(self.rule.into()), Span::new(line_number, 0, self.head_bytes))
        });
    }
}

impl PlainCage {
    pub fn scan(line: &Line) -> Option<Self> {
        let mut cells = smallvec::SmallVec::new();
        let outline = CageOutline::scan(line.text.as_bytes(), line.number, |cell| cells.push(cell))?;
        (outline.bytes == line.text.len()).then_some(Self { outline, cells })
    }

    pub fn add_to(self, drafter: &mut Drafter, line: &Line) {
        let Some(draft) = drafter.join_clues(line, false) else { return };
        let first_cell = draft.cells.len();
        draft.cells.extend_from_slice(&self.cells);
        self.outline.add_to(draft, line.number, first_cell);
    }

    /// Takes the plain cages straight below one that was just added, from bytes that are not yet cut into lines.
    pub fn add_run(drafter: &mut Drafter, cursor: &mut Ahead) {
        let may_run = drafter.is_under_header() && cursor.is_caught_up();
        let has_room = |draft: &&mut Draft| may_run && !draft.is_abandoned && draft.has_room_for(RUN_BYTES);
        let Some(draft) = drafter.draft.as_mut().filter(has_room) else { return };
        let buffered = cursor.lines.buffered();
        let (bytes, first_line) = (&buffered[..buffered.len().min(RUN_BYTES)], cursor.lines.lines_read() + 1);
        let (mut taken, mut line_number) = (0, first_line);
        loop {
            let (rest, first_cell) = (&bytes[taken..], draft.cells.len());
            let outline = CageOutline::scan(rest, line_number, |cell| draft.cells.push(cell));
            let Some(outline) = outline.filter(|outline| rest.get(outline.bytes) == Some(&b'\n')) else {
                draft.cells.truncate(first_cell);
                break;
            };
            draft.end = Span::new(line_number, outline.bytes, outline.bytes);
            taken += outline.bytes + 1;
            outline.add_to(draft, line_number, first_cell);
            line_number += 1;
        }
        if taken > 0 {
            // A plain cage is all ASCII.
            draft.source.push_lines(first_line, str::from_utf8(&bytes[..taken]).unwrap_or_default());
            drafter.note_further_clues(first_line);
            cursor.lines.skip(taken, line_number - first_line);
        }
    }
}

/// A header such as `kenken 6`.
pub struct PlainHeader {
    kind: Kind,
    size: i64,
    size_span: Span,
}

impl PlainHeader {
    pub fn scan(line: &Line) -> Option<Self> {
        let mut cursor = ByteCursor { bytes: line.text.as_bytes(), at: 0 };
        let kind =
            [Kind::KenKen, Kind::Sudoku, Kind::Latin].into_iter().find(|it| cursor.word(it.keyword()).is_some())?;
        cursor.take(b' ')?;
        let (start, size) = (cursor.at, cursor.number(2)?);
        (cursor.at == line.text.len()).then(|| Self { kind, size, size_span: Span::new(line.number, start, cursor.at) })
    }

    pub fn add_to(self, drafter: &mut Drafter, line: &Line) {
        drafter.add_header(self.kind, line.span(), true, line).set_size(self.size, self.size_span);
    }
}

/// A note whose text has no escape in it.
pub fn plain_note(line: &Line) -> Option<Note> {
    let (keyword, text) = line.text.strip_suffix('"')?.split_once(' ')?;
    let (index, text) = (NOTE_KEYWORDS.iter().position(|&it| it == keyword)?, text.strip_prefix('"')?);
    (!text.contains(['"', '\\'])).then(|| Note { index, text: text.into(), span: line.span() })
}

struct ByteCursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl ByteCursor<'_> {
    #[inline]
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.bytes.get(self.at) == Some(&byte)).then(|| self.at += 1)
    }

    #[inline]
    fn word(&mut self, word: &str) -> Option<()> {
        self.bytes[self.at..].starts_with(word.as_bytes()).then(|| self.at += word.len())
    }

    #[inline(always)]
    fn target(&mut self) -> Option<Target> {
        let (start, sign) = (self.at, self.take(b'-').map_or(1, |()| -1));
        let small = self.number(18)?;
        if self.bytes.get(self.at).is_some_and(u8::is_ascii_digit) {
            self.big_target(start)
        } else {
            Some(Target::Small(sign * small))
        }
    }

    /// Goes on with a target that has had 18 digits since `start`.
    #[cold]
    fn big_target(&mut self, start: usize) -> Option<Target> {
        let more = self.bytes[self.at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += more;
        if 18 + more > MAX_TARGET_DIGITS {
            return None;
        }
        num_bigint::BigInt::parse_bytes(&self.bytes[start..self.at], 10).map(Target::from)
    }

    #[inline(always)]
    fn cell(&mut self, line_number: usize) -> Option<WrittenCell> {
        let start = self.at;
        let Some(&[b'r', row @ b'0'..=b'9', b'c', column @ b'0'..=b'9', b' ' | b'\n']) =
            self.bytes[start..].first_chunk::<5>()
        else {
            return self.cell_of_any_form(line_number);
        };
        self.at += 4;
        let (row, column) = (i32::from(row - b'0'), i32::from(column - b'0'));
        Some(WrittenCell {
            row,
            column,
            is_pair: false,
            ends_range: false,
            span: Span::new(line_number, start, self.at),
        })
    }

    fn cell_of_any_form(&mut self, line_number: usize) -> Option<WrittenCell> {
        let (start, is_pair) = (self.at, self.take(b'(').is_some());
        if !is_pair {
            self.take(b'r')?;
        }
        let row = self.number(2)? as i32;
        self.take(if is_pair { b',' } else { b'c' })?;
        let column = self.number(2)? as i32;
        if is_pair {
            self.take(b')')?;
        }
        Some(WrittenCell { row, column, is_pair, ends_range: false, span: Span::new(line_number, start, self.at) })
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
