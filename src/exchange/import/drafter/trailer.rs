//! Statements between two puzzles, which may be meant for either.

use super::Drafter;
use crate::language::syntax::Draft;
use crate::text::Span;
use crate::text::diagnostic::{Code, Problem};

/// What sort of statement a line is. People put some above a grid more readily than others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StatementSort {
    /// A clue with cells, or a written statement.
    Clue,
    Note,
    /// A setting, or a rule for the whole grid.
    WholeGrid,
}

/// The statements since a puzzle's last block or blank line.
pub struct Trailer {
    first_line: usize,
    /// The sort among them that is likeliest to lead a puzzle.
    statement: StatementSort,
    follows_gap: bool,
}

/// A statement that one puzzle was refused for, and the next must be too.
pub struct Disputed {
    pub span: Span,
    pub text: String,
}

impl Drafter {
    /// Call it before `join`.
    pub(super) fn note_trailer(&mut self, line_number: usize, statement: StatementSort) {
        let has_body = || self.draft.as_ref().is_some_and(|draft| !draft.has_only_settings() && !draft.is_sealed);
        match &mut self.trailer {
            Some(trailer) if !self.follows_gap => trailer.statement = trailer.statement.max(statement),
            trailer => {
                *trailer =
                    has_body().then_some(Trailer { first_line: line_number, statement, follows_gap: self.follows_gap });
            }
        }
    }

    /// More clues follow straight on a line of them, from this line on.
    pub fn note_further_clues(&mut self, line_number: usize) {
        self.note_trailer(line_number, StatementSort::Clue);
    }

    /// Refuses the puzzle in hand if its last statements could as well lead the next. Blank lines may settle that.
    pub(super) fn check_trailer(&mut self, next_has_header: bool) {
        let (Some(trailer), Some(draft)) = (self.trailer.take(), &mut self.draft) else { return };
        let is_nearer_the_next = trailer.follows_gap && !self.follows_gap;
        let is_midway = trailer.follows_gap == self.follows_gap;
        let is_between_bare_grids = draft.header.is_none() && draft.size.is_none() && !next_has_header;
        let is_in_doubt = match trailer.statement {
            StatementSort::Clue => is_nearer_the_next && !next_has_header && draft.grid.is_some(),
            StatementSort::Note => is_nearer_the_next,
            StatementSort::WholeGrid => is_nearer_the_next || (is_midway && is_between_bare_grids),
        };
        if !is_in_doubt || draft.is_abandoned {
            return;
        }
        let span = draft.source.whole_line(trailer.first_line);
        let problem = either_puzzle(span, next_has_header).at(draft.start, "the puzzle above");
        draft.report(if next_has_header { problem } else { problem.offer(span.before(), "sudoku\n") });
        // A title changes no answer, so the next puzzle can do without it.
        self.disputed = (trailer.statement != StatementSort::Note)
            .then(|| Disputed { span, text: draft.source.line(span.line).unwrap_or("").into() });
    }
}

impl Disputed {
    /// `draft` must have no lines yet.
    pub fn refuse(self, draft: &mut Draft) {
        draft.source.push(self.span.line, &self.text);
        draft.report(either_puzzle(self.span, false).at(draft.start, "the puzzle below"));
    }
}

fn either_puzzle(span: Span, next_has_header: bool) -> Problem {
    let below = if next_has_header { "move it under that one's header" } else { "put `sudoku` above it" };
    Problem::new(Code::DoubtfulOwner, "this could belong to the puzzle above it or to the one below")
        .at(span, "between two puzzles")
        .help(format!("for the puzzle above, put a blank line below it and none above\nfor the puzzle below, {below}"))
}
