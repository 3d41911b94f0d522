//! The rows of a `marks` block. Its tokens are the puzzle's own, so no sign in one is taken for a frame.

use super::Drafter;
use crate::language::syntax::grammar::{Rule, before_comment, is_space, matches};
use crate::language::syntax::row::Row;
use crate::language::syntax::{Block, BlockKind, Draft, Role};
use crate::language::written::{MarkToken, Sort};
use crate::text::bounds::MAX_MAPS;
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Line, Span, Window};

/// Its words; or its characters, if that many are wanted.
pub fn row_of_marks(line: &Line, columns: Option<usize>) -> Row {
    let words = before_comment(&line.text).split(|it: char| is_space(it) || it == '|' || it == ',');
    let words: Vec<Span> = words.filter(|word| !word.is_empty()).map(|word| line.span_of(word)).collect();
    let characters = |word: &Span| {
        let (text, word) = (&line.text[word.range()], *word);
        text.char_indices().map(move |(at, it)| word.part(at..at + it.len_utf8()))
    };
    let packed: Vec<Span> = words.iter().flat_map(characters).collect();
    let is_grouped = words.len() == 1 || words.iter().all(|word| word.range().len() > 1 && line.text.contains('|'));
    let is_packed = is_grouped && Some(words.len()) != columns;
    Row { span: line.span(), cells: if is_packed { packed } else { words }, is_packed, ..Row::default() }
}

impl Draft {
    pub fn takes_arrows(&self) -> bool {
        let rules = self.registry.iter().flat_map(|registry| registry.token_rules());
        rules.filter_map(|(rule, _)| rule.token.as_ref()).any(MarkToken::may_start_with_arrow)
    }

    /// Whether it has tokens, and a line has only those and blanks.
    pub fn is_row_of_marks(&self, line: &Line) -> bool {
        let cells = row_of_marks(line, None).cells;
        self.registry.as_ref().is_some_and(|registry| registry.token_rules().next().is_some())
            && !cells.is_empty()
            && cells.iter().all(|cell| self.is_mark(&line.text[cell.range()]))
    }

    /// Whether its kind takes a block with no keyword for `marks`, and if so whether those are at corners.
    pub fn bare_marks(&self) -> Option<bool> {
        self.header.filter(|header| header.is_from_library)?;
        Some(self.registry.as_ref()?.token_rules().next()?.0.count_of_sort(Sort::Corner) > 0)
    }
}

impl Drafter {
    /// Where a token may start with `>`, only as many of them quote a line as quote the puzzle's first.
    pub fn restore_arrows(&self, line: &mut Line) {
        if !line.quote.is_empty() && self.may_take_marks() && self.draft.as_ref().is_some_and(Draft::takes_arrows) {
            line.limit_quote(self.quote_depth);
        }
    }

    /// A draft with nothing but the rules of the kind that `header` names.
    pub fn rules_of_kind(&self, header: &Window) -> Draft {
        let mut draft = Draft::default();
        header.lines.iter().for_each(|line| draft.keep(line));
        draft.registry.get_or_insert_default().read(header, &draft.source, &self.loader);
        draft
    }

    /// With no size to count rows against, cells from a `#` on would be lost as a comment.
    pub fn doubt_hashed_row(&mut self, line: &Line) {
        let is_unsized = |draft: &&Draft| {
            let header = draft.header.filter(|header| header.is_from_library && !draft.is_sealed);
            header.is_some_and(|it| !draft.source.text(it.span).trim_end().ends_with(|it: char| it.is_ascii_digit()))
        };
        let Some(draft) = self.draft.as_ref().filter(is_unsized).filter(|_| !self.follows_gap) else { return };
        let is_cell = |word: &str| word == "#" || draft.is_mark(word) || word.bytes().all(|it| it.is_ascii_digit());
        let (code, comment) = line.text.split_at(before_comment(&line.text).len());
        let words: Vec<&str> = comment.split_whitespace().collect();
        let looks_like_row = match words[..] {
            [packed] => packed.split_inclusive(|_| true).all(is_cell),
            _ => words.iter().copied().all(is_cell),
        };
        let is_ruled =
            code.trim().is_empty() && !comment.contains(|it: char| !"#-".contains(it) && !it.is_whitespace());
        if looks_like_row && !words.is_empty() && !is_ruled {
            let problem = Problem::new(Code::Ambiguous, "this `#` could be a cell, or start a comment");
            let problem = problem.at(line.span_of(comment), "in a row");
            let help =
                "write a row's cells as its kind does, which `gridwit rules KIND` shows; for a comment, use `//`";
            self.join(line).abandon(problem.help(help));
        }
    }

    pub fn open_marks(&mut self, keyword: Option<Span>, is_at_corners: bool, line: &Line) {
        self.trailer = None;
        self.mark(line, Role::Setting);
        let draft = self.join(line);
        let last = draft.marks.replace(Block { keyword, is_at_corners, ..Block::default() });
        draft.earlier_marks.extend(last.filter(|_| !draft.is_abandoned));
        if draft.earlier_marks.len() >= MAX_MAPS && !draft.is_abandoned {
            let problem =
                Problem::new(Code::Limit, format!("this puzzle passes the limit of {MAX_MAPS} `marks` blocks"));
            draft.abandon(problem.at(line.span(), "reading stopped here").help("put the marks in one block"));
        }
        self.open_block = Some(BlockKind::Marks);
    }

    /// Whether a line that is no statement could be a row of marks here.
    pub fn may_take_marks(&self) -> bool {
        let starts_bare = |draft: &Draft| draft.marks.is_none() && !draft.is_sealed && draft.bare_marks().is_some();
        self.open_block == Some(BlockKind::Marks)
            || (!self.is_short_of_rows() && self.draft.as_ref().is_some_and(starts_bare))
    }

    /// Takes a line that is no statement and names no cell, if it is a row of marks or a part of their frame.
    pub fn take_marks_row(&mut self, line: &Line) -> bool {
        let Some(draft) = self.draft.as_ref() else { return false };
        let open = draft.marks.as_ref().filter(|_| self.open_block == Some(BlockKind::Marks));
        let is_at_corners = open.map(|block| block.is_at_corners).or(draft.bare_marks()).unwrap_or(false);
        let more = usize::from(is_at_corners);
        let first_width = open.and_then(|block| block.rows.first()).map(|row| row.cells.len());
        let columns = self.size().map(|size| size + more).or(first_width);
        let rows = self.height().map(|height| height + more).or(columns);
        let row = row_of_marks(line, columns);
        let known = row.cells.iter().filter(|cell| draft.is_mark(&line.text[cell.range()])).count();
        let (fits, is_mostly_known) = (Some(row.cells.len()) == columns, 2 * known > row.cells.len());
        if !(fits && known == row.cells.len()) && matches(Rule::only_frame, line) {
            return open.is_some() && !self.join(line).is_sealed;
        }
        let is_row = match open {
            _ if self.opens_a_rule(line) && !(fits && is_mostly_known) => false,
            Some(block) if rows.is_none_or(|rows| block.rows.len() < rows) => {
                is_mostly_known || row.cells.iter().all(|cell| cell.range().len() <= 3 && (fits || !row.is_packed))
            }
            // One row too many is an error, unless a grid of givens starts here.
            Some(_) => {
                is_mostly_known && !self.follows_gap && draft.header.is_some_and(|header| header.is_from_library)
            }
            None => {
                let is_spare = self.block().is_some() && !self.follows_gap && !fits;
                is_mostly_known && !is_spare && (fits || !self.follows_gap)
            }
        };
        if is_row && open.is_none() {
            self.open_marks(None, is_at_corners, line);
        }
        if is_row {
            self.add_to_open_block(row, line);
            self.doubt_hashed_row(line);
        } else {
            self.open_block.take_if(|kind| *kind == BlockKind::Marks);
        }
        is_row
    }
}
