//! The lines of grids: which block a row joins, and when it starts a puzzle instead.

use std::io::Read;

use super::Stream;
use crate::bounds::MAX_SIZE;
use crate::diagnostic::{Code, Problem};
use crate::puzzle::Kind;
use crate::source::{Line, Span, trimmed_span};
use crate::syntax::block::{Block, MAX_ROWS};
use crate::syntax::draft::{BlockKind, Draft};
use crate::syntax::grammar::{Rule, matches};
use crate::syntax::row::{self, Look, Row, Token, is_blank};

/// The most symbols that any alphabet has, and so the longest packed row.
const MAX_PACKED_ROW: usize = 26;

impl<R: Read> Stream<R> {
    pub(super) fn size(&self) -> Option<usize> {
        self.draft.as_ref().and_then(Draft::known_size).or(self.implied.as_ref().map(|values| values.len()))
    }

    fn block(&self) -> Option<&Block> {
        self.draft.as_ref()?.block(self.open_block?)
    }

    fn block_mut(&mut self) -> Option<&mut Block> {
        self.draft.as_mut()?.blocks[self.open_block? as usize].as_mut()
    }

    /// Whether the open block is still short of rows, and the next line could be one.
    pub(super) fn is_inside_block(&self) -> bool {
        self.block().is_some_and(|block| block.lacks_rows(self.size())) && self.continues_block()
    }

    /// Whether a grid, or the rest of one, is what should come next.
    pub(super) fn awaits_rows(&self) -> bool {
        let is_bare_header = |draft: &Draft| draft.header.is_some() && draft.block(BlockKind::Grid).is_none();
        let is_first_row = self.implied.is_some() && self.draft.is_none();
        self.is_inside_block()
            || is_first_row
            || (!self.follows_gap && self.draft.as_ref().is_some_and(|it| is_bare_header(it) && !it.has_clues()))
    }

    fn continues_block(&self) -> bool {
        let (Some(block), Some(draft)) = (self.block(), &self.draft) else { return false };
        // Givens may follow a map of regions or cages with no keyword, and no gap.
        let is_full_map = self.open_block != Some(BlockKind::Grid)
            && !block.lacks_rows(self.size())
            && draft.block(BlockKind::Grid).is_none();
        !block.is_one_line && !is_full_map && (!self.follows_gap || block.outlasts_gap(self.size(), &draft.source))
    }

    pub(super) fn close_block(&mut self) {
        if self.open_block.is_some() {
            self.end_list_row();
        }
        (self.open_block, self.list_depth) = (None, 0);
    }

    pub(super) fn take_gap(&mut self, line: &Line) {
        self.follows_gap = true;
        self.loose.doubtful_rows.clear();
        self.loose.add_context(line);
    }

    pub(super) fn take_frame(&mut self, line: &Line) -> bool {
        if !matches(Rule::frame, line) && !matches(Rule::dotted_frame, line) {
            return false;
        }
        let span = trimmed_span(line.number, &line.text);
        if !line.text.contains(|it: char| !it.is_whitespace() && !"-–—−|!".contains(it)) {
            self.take_doubtful_row(line);
        } else if self.continues_block() {
            let is_full = !self.is_inside_block();
            self.join(line);
            let Some(block) = self.block_mut() else { return true };
            let is_second = block.rules.last().is_some_and(|&(above, _)| above == block.rows.len());
            if !is_second {
                block.rules.push((block.rows.len(), span));
            }
            self.follows_gap = is_full && is_second;
        } else {
            self.loose.add_context(line);
        }
        true
    }

    pub(super) fn take_doubtful_row(&mut self, line: &Line) {
        let row = Row { is_doubtful: true, ..Row::new(&row::tokens(line), line, self.size()) };
        let has_room = self.block().is_some_and(|block| block.rows.len() < MAX_ROWS);
        let is_separators = row.cells.iter().all(|cell| cell.range().is_empty());
        // Below column labels, the row that seems one too many may be the grid's last.
        let is_labelled =
            |(block, draft): (&Block, &Draft)| block.has_empty_fields() && block.has_column_labels(&draft.source);
        let is_blank_row =
            is_separators && self.continues_block() && self.block().zip(self.draft.as_ref()).is_some_and(is_labelled);
        if has_room && (self.is_inside_block() || is_blank_row) {
            self.add_row(row, line);
            return;
        }
        // Below a full grid, a line of separators or a second border parts it from the next.
        self.follows_gap |= is_separators || !self.loose.doubtful_rows.is_empty();
        if is_separators && self.open_block.is_some() && !self.loose.has_context() {
            self.loose.add_context(line);
        } else {
            self.loose.add_doubtful(row, line);
        }
    }

    pub(super) fn take_row_or_prose(&mut self, line: &Line) {
        let mut tokens = row::tokens(line);
        let fields = row::puzzle_fields(&tokens, line);
        let is_wide_row = self.is_inside_block() && fields.iter().all(|field| field.range().len() <= MAX_SIZE);
        if !fields.is_empty() && !is_wide_row {
            return self.take_fields(&fields, line);
        }
        let look = if matches(Rule::date, line) { Look::Prose } else { row::look(&tokens, line) };
        let is_bracket = |token: &Token| matches!(token.kind, Rule::open | Rule::close);
        let opens_list = tokens.first().is_some_and(is_bracket)
            && (look == Look::Row || tokens.iter().all(|it| it.kind != Rule::word));
        if opens_list || (self.list_depth > 0 && (look == Look::Row || tokens.len() <= 3)) {
            return self.take_list(&tokens, line);
        } else if tokens.len() >= 3 && tokens.iter().all(|token| token.kind == Rule::comma) {
            return self.take_doubtful_row(line);
        }
        tokens.retain(|token| !is_bracket(token));
        let row = Row::new(&tokens, line, self.size());
        if look != Look::Row && self.take_near_statement(line) {
        } else if self.is_row(look, &row, line) {
            self.take_row(row, line);
        } else {
            self.close_block();
            self.follows_gap = true;
            self.loose.add_prose(line);
        }
    }

    fn is_row(&mut self, look: Look, row: &Row, line: &Line) -> bool {
        let width = row.cells.len();
        let wanted = self.size().or(self.block().map(Block::width).filter(|&width| width > 0));
        let is_lettered = self
            .block()
            .zip(self.draft.as_ref())
            .is_some_and(|(block, draft)| block.keyword.is_some() || block.is_lettered(&draft.source));
        match look {
            Look::Row => true,
            _ if self.is_inside_block() && is_lettered => {
                look == Look::Letters || wanted.is_none_or(|it| it.abs_diff(width) <= 1)
            }
            _ if self.is_inside_block() => wanted == Some(width) && !self.follows_gap,
            Look::Letters if self.continues_block() => {
                is_lettered && wanted == Some(width) && !is_capitalised(&line.text)
            }
            Look::Letters if width >= 2 && !is_capitalised(&line.text) => self.peek(0).is_some_and(|next| {
                let tokens = row::tokens(next);
                let has_letters = next.text.contains(char::is_alphabetic) && !is_capitalised(&next.text);
                has_letters
                    && row::look(&tokens, next) != Look::Prose
                    && Row::new(&tokens, next, None).cells.len().abs_diff(width) <= 1
            }),
            _ => self.awaits_rows() && wanted == Some(width) && !line.text.contains(char::is_alphabetic),
        }
    }

    fn take_fields(&mut self, fields: &[Span], line: &Line) {
        let has_blanks = |field: &&Span| line.text[field.range()].contains(['.', '0', '_', '-', '*', 'x']);
        let mut unsolved = fields.iter().filter(has_blanks);
        let puzzle = *unsolved.next().unwrap_or(&fields[0]);
        self.take_one_line(Row::from_field(puzzle, line), line);
        // Under `0`-`F` a solution holds zeros too, but no other blank.
        let is_solved_hex =
            |field: &&Span| field.range().len() == 256 && !line.text[field.range()].contains(['.', '-', '_']);
        // A solution that passed through floating point.
        let is_number = |field: &&Span| {
            let text = &line.text[field.range()];
            text.contains("E+")
                || text.contains("e+")
                || text.strip_suffix(".0").is_some_and(|it| !it.contains(['.', '0']))
        };
        if let Some(&second) = unsolved.find(|field| !is_solved_hex(field) && !is_number(field)) {
            let problem = Problem::new(Code::Ambiguous, "this line holds more than one puzzle");
            let problem = problem.at(second, "another puzzle").at(puzzle, "a puzzle");
            self.join(line).report(problem.help("put each on a line of its own"));
        }
    }

    fn take_row(&mut self, row: Row, line: &Line) {
        let width = row.cells.len();
        let is_whole = match self.size().filter(|_| self.awaits_rows()) {
            Some(size) => width > MAX_SIZE + 1 || (size > 1 && width == size * size && !self.is_box_side(width)),
            None if self.is_inside_block() && self.block().is_some_and(|it| !it.rows.is_empty()) => {
                width > MAX_SIZE + 1
            }
            None => width > MAX_SIZE || (row.is_packed && width > MAX_PACKED_ROW) || self.is_small_puzzle(&row, line),
        };
        if is_whole { self.take_one_line(row, line) } else { self.add_row(row, line) }
    }

    /// Whether a bare size has several rows of its square below it, and so was meant as the side of a box.
    fn is_box_side(&mut self, width: usize) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.header.is_none())
            && self.peek(0).is_some_and(|next| Row::new(&row::tokens(next), next, None).cells.len() == width)
    }

    /// A line of 16, 36 or 64 low symbols is a whole puzzle, unless the lines below make it a row of a large one.
    fn is_small_puzzle(&mut self, row: &Row, line: &Line) -> bool {
        let (width, side) = (row.cells.len(), row.cells.len().isqrt());
        if ![16, 36, 64].contains(&width) || !row.stays_within(side, &line.text) {
            return false;
        }
        if !self.follows_gap
            && self.block().is_some_and(|block| block.is_one_line && block.rows[0].cells.len() == width)
        {
            return true;
        }
        let mut alike = 1;
        while alike <= width && (alike <= self.ahead.len() || !self.is_interactive || self.lines.has_line()) {
            let Some(next) = self.peek(alike - 1) else { break };
            let below = Row::new(&row::tokens(next), next, None);
            if below.cells.len() != width {
                // A frame or a gap between bands may come before any high symbol does.
                return !(alike == side && (matches(Rule::frame, next) || !row.is_packed))
                    && alike != width
                    && row.bars.is_empty();
            } else if !below.stays_within(side, &next.text) {
                return false;
            }
            alike += 1;
        }
        alike != width
    }

    fn take_one_line(&mut self, row: Row, line: &Line) {
        self.last_record = Some(line.number);
        let is_awaited = self.block().is_some_and(|block| block.rows.is_empty());
        if !is_awaited {
            self.open_grid(row.cells.len(), true, line);
        }
        self.join(line);
        if let Some(block) = self.block_mut() {
            (block.rows, block.is_one_line) = (vec![row], true);
        }
    }

    fn add_row(&mut self, row: Row, line: &Line) {
        if !self.continues_block() {
            self.open_grid(row.cells.len(), false, line);
        }
        let follows_gap = self.follows_gap;
        let is_abandoned = self.join(line).is_abandoned;
        if let Some(block) = self.block_mut().filter(|block| block.rows.len() < MAX_ROWS && !is_abandoned) {
            if follows_gap && !block.rows.is_empty() {
                block.gaps.push(block.rows.len());
            }
            block.rows.push(row);
        }
    }

    /// Opens a grid that has no keyword, in the current puzzle if that still wants one.
    fn open_grid(&mut self, width: usize, is_one_line: bool, line: &Line) {
        self.close_block();
        let rows = if is_one_line { Vec::new() } else { std::mem::take(&mut self.loose.doubtful_rows) };
        let wants_grid = self.draft.as_ref().is_some_and(|draft| {
            let fits = draft.known_size().is_none_or(|size| width == if is_one_line { size * size } else { size });
            let is_adjacent = !self.follows_gap && !self.loose.has_prose();
            let is_started = draft.has_clues() || draft.block(BlockKind::Map).is_some();
            let belongs = match (is_started, draft.header.is_some()) {
                (false, has_header) => fits || !is_one_line || (has_header && is_adjacent),
                (true, true) => !is_one_line && (is_adjacent || (fits && !self.loose.has_prose())),
                (true, false) => is_adjacent && (draft.size.is_none() || !is_one_line),
            };
            belongs && draft.block(BlockKind::Grid).is_none()
        });
        let implied = self.implied.clone();
        let draft = if wants_grid { self.join(line) } else { self.begin(line) };
        if let Some(values) = implied.filter(|_| draft.header.is_none()) {
            // The default span lies on no line, so reports leave it out.
            draft.header = Some((Kind::Latin, Span::default()));
            draft.size = Some((Some(values.len()), Span::default()));
            draft.values = Some((values.to_vec(), Span::default()));
        }
        draft.blocks[BlockKind::Grid as usize] = Some(Block { rows, ..Block::default() });
        self.open_block = Some(BlockKind::Grid);
    }

    /// Each innermost pair of brackets is a row, however the lines fall.
    fn take_list(&mut self, tokens: &[Token], line: &Line) {
        for run in tokens.split_inclusive(|token| matches!(token.kind, Rule::open | Rule::close)) {
            let words: Vec<Token> = run.iter().copied().filter(|token| token.kind == Rule::word).collect();
            if let (Some(first), Some(last)) = (words.first(), words.last()) {
                self.add_list_cells(&words, first.span.to(last.span), line);
            }
            match run[run.len() - 1].kind {
                Rule::open => {
                    self.end_list_row();
                    self.list_depth += 1;
                }
                Rule::close => {
                    self.follows_gap |= self.list_row.cells.is_empty();
                    self.end_list_row();
                    self.list_depth = self.list_depth.saturating_sub(1);
                }
                _ => {}
            }
        }
    }

    fn add_list_cells(&mut self, words: &[Token], span: Span, line: &Line) {
        if self.list_row.cells.is_empty() {
            let depth = self.list_depth;
            if !self.continues_block() {
                self.open_grid(self.size().unwrap_or(0), false, line);
            }
            (self.list_row.span, self.list_depth) = (span, depth);
        }
        if self.join(line).is_abandoned {
            return;
        }
        // Rows may be given as strings, as in `[".5...37..", …]`.
        let is_string = |word: &Token| word.span.range().len() >= 4 && !is_blank(&line.text[word.span.range()]);
        if words.iter().all(is_string) {
            for word in words {
                self.list_row = Row::from_field(word.span, line);
                self.end_list_row();
            }
        } else {
            self.list_row.cells.extend(words.iter().map(|word| word.span));
        }
    }

    fn end_list_row(&mut self) {
        let (row, size) = (std::mem::take(&mut self.list_row), self.size());
        let is_only_list = self.list_depth == 1;
        if let Some(block) = self.block_mut().filter(|block| !row.cells.is_empty() && block.rows.len() < MAX_ROWS) {
            let width = row.cells.len();
            let is_flat = width > MAX_SIZE || size.is_some_and(|size| size > 1 && width == size * size);
            block.is_one_line = block.rows.is_empty() && is_flat;
            block.may_be_flat = is_only_list;
            block.rows.push(row);
        }
    }
}

/// Whether a line starts like a name: one capital, and then small letters.
fn is_capitalised(text: &str) -> bool {
    let mut letters = text.trim().chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.clone().take(3).filter(|it| it.is_lowercase()).count() == 3
}
