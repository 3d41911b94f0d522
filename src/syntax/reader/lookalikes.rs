//! Lines that would pass for captions, comments or small grids, but are puzzles gone wrong.

use std::io::Read;

use super::Stream;
use crate::diagnostic::{Code, Problem};
use crate::source::{Line, trimmed_span};
use crate::syntax::block::Block;
use crate::syntax::draft::BlockKind;
use crate::syntax::grammar::{Rule, matches};

const ROWS: usize = 9;

/// The number of givens, if this could be a row of a 9x9 whose blanks are spaces or `#`.
fn givens_among_gaps(text: &str) -> Option<usize> {
    let is_gappy = text.len() <= 4 * ROWS && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' ' | b'#'));
    is_gappy.then(|| text.bytes().filter(u8::is_ascii_digit).count()).filter(|&givens| givens < ROWS)
}

impl<R: Read> Stream<R> {
    /// Takes nine rows whose blanks cannot be counted, which would otherwise draw errors about many small grids.
    pub(super) fn take_gappy_grid(&mut self, line: &Line) -> bool {
        const FEWEST_GIVENS: usize = 17;
        let may_open = line.text.len() > 2 && givens_among_gaps(&line.text).is_some_and(|givens| givens > 0);
        if !may_open || self.is_inside_block() || self.size().is_some_and(|size| size != ROWS && self.awaits_rows()) {
            return false;
        }
        let below = (0..ROWS - 1)
            .map_while(|index| givens_among_gaps(&self.peek(index).filter(|it| !it.text.is_empty())?.text));
        let counts: Vec<usize> = givens_among_gaps(&line.text).into_iter().chain(below).collect();
        let is_even = counts.iter().any(|count| counts.iter().filter(|&other| other == count).count() > ROWS - 2);
        if counts.len() < ROWS || is_even || counts.iter().sum::<usize>() < FEWEST_GIVENS {
            return false;
        }
        let rest: Vec<Line> = self.ahead.drain(..ROWS - 1).collect();
        let (message, label) = match rest.iter().any(|row| row.text.contains('#')) {
            true => ("`#` starts a comment, so it cannot be a blank", "this grid has `#` for blanks"),
            false => ("spaces cannot be blanks, since they also part cells", "the rows of this grid differ in length"),
        };
        let problem = Problem::new(Code::RowLength, message).at(trimmed_span(line.number, &line.text), label);
        let draft = if self.draft.as_ref().is_some_and(|it| it.has_only_settings()) {
            self.join(line)
        } else {
            self.begin(line)
        };
        draft.abandon(problem.help("write `.` or `0` for each blank"));
        // The puzzle has had its grid, so the next one starts another.
        draft.blocks[BlockKind::Grid as usize] = Some(Block::default());
        true
    }

    /// Takes a record with no puzzle in a list of them, so that the answers below it keep their places.
    pub(super) fn take_empty_record(&mut self, line: &Line) -> bool {
        if self.last_record.is_none_or(|number| number + 1 != line.number) || !matches(Rule::empty_record, line) {
            return false;
        }
        self.last_record = Some(line.number);
        let problem = Problem::new(Code::NoPuzzle, "this line of the list has no puzzle");
        let problem = problem.at(trimmed_span(line.number, &line.text), "expected a puzzle here");
        let draft = self.begin(line);
        draft.abandon(problem.help("fill it in, or delete the line"));
        draft.is_sealed = true;
        true
    }
}
