//! A shortcut for the commonest line of the language, where pest would cost more than solving the puzzle.
//!
//! The grammar stays the definition: this takes only what it would read the same way, and tests hold it to that.

use super::draft::{WrittenCell, WrittenClue};
use super::drafter::Drafter;
use crate::puzzle::Target;
use crate::rules::cages;
use crate::source::{Line, Span};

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

    pub fn add_to(self, drafter: &mut Drafter, line: &Line) {
        let Some(draft) = drafter.join_clues(line, false) else { return };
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
