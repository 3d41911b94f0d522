//! The lines that the reader hands over whole: a `board`, a kind's name, the start of a `map`, and written statements.

use std::sync::Arc;

use super::Drafter;
use super::trailer::StatementSort;
use crate::language::puzzle::Kind;
use crate::language::syntax::grammar::{Node, before_comment, span_of};
use crate::language::syntax::{Block, BlockKind, Draft, Role, Sides, StatedHeader};
use crate::language::written::Sort;
use crate::text::bounds::{MAX_MAPS, MAX_SIZE};
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Line, Source, Span, Window};

impl Drafter {
    pub fn add_board(&mut self, header: Node, window: &Window) {
        self.begin_below_notes(&window.lines[0]).read_board("board", header, None, window);
        self.open_block = None;
        self.mark(&window.lines[0], Role::Header);
    }

    /// A kind's name is `board` and `use` in one, or `latin` and `use` if its file says so.
    pub fn add_kind(&mut self, kind: &str, header: Node, block: Option<Sides>, window: &Window) {
        let (loader, span) = (self.loader.clone(), span_of(&header, window));
        let draft = self.begin_below_notes(&window.lines[0]);
        let registry = draft.registry.get_or_insert_default();
        let (problems, is_latin) = (registry.read(window, &draft.source, &loader), registry.latin_need().is_some());
        problems.into_iter().for_each(|problem| draft.report(problem));
        let has_corners =
            draft.registry.iter().flat_map(|it| it.token_rules()).any(|(rule, _)| rule.count_of_sort(Sort::Corner) > 0);
        let more = usize::from(has_corners);
        let block =
            block.map(|Sides { rows, columns }| Sides { rows: rows - more, columns: columns.saturating_sub(more) });
        draft.read_board(kind, header, block, window);
        // A board that is not square is told so with the other needs.
        let kind = if is_latin && draft.known_size() == Some(draft.board_rows) && draft.board_rows <= MAX_SIZE {
            Kind::Latin
        } else {
            Kind::Board
        };
        draft.header = Some(StatedHeader { kind, span, is_from_library: true });
        // A further grid with no header is surely not meant for a Sudoku.
        self.heading = Some(window.lines[0].clone());
        self.open_block = None;
        self.mark(&window.lines[0], Role::Header);
    }

    /// A kind's name inside a puzzle may be meant to start another, or to join this one.
    pub fn refuse_bare_kind(&mut self, kind: &str, line: &Line) {
        let problem = Problem::new(Code::Ambiguous, "this could start a new puzzle, or name the kind of the one above");
        let help = format!("for the puzzle above, write `use {kind}`\nfor a new one, put a blank line above this");
        let name = line.span_of(before_comment(&line.text).trim());
        self.join_statement(line).abandon(problem.at(name, "a kind").help(help).offer(name, format!("use {kind}")));
    }

    /// Skips a board whose header cannot be read, since none of its lines can be checked.
    pub fn refuse_board(&mut self, problem: Problem, line: &Line) {
        let draft = self.begin_below_notes(line);
        draft.header = Some(StatedHeader::new(Kind::Board, line.span()));
        draft.abandon(problem);
    }

    pub fn open_number_map(&mut self, name: Span, line: &Line) {
        self.trailer = None;
        self.mark(line, Role::Setting);
        let draft = self.join(line);
        let last = draft.number_map.replace(Block { keyword: Some(name), ..Block::default() });
        draft.earlier_maps.extend(last.filter(|_| !draft.is_abandoned));
        if draft.earlier_maps.len() >= MAX_MAPS && !draft.is_abandoned {
            let problem = Problem::new(Code::Limit, format!("this puzzle passes the limit of {MAX_MAPS} maps"));
            draft.abandon(problem.at(name, "reading stopped here").help("put several numbers in one map"));
        }
        self.open_block = Some(BlockKind::Numbers);
    }

    pub fn add_written(&mut self, window: &Window) {
        self.note_trailer(window.lines[0].number, StatementSort::Clue);
        for (index, line) in window.lines.iter().enumerate() {
            self.join_statement(line);
            self.mark(line, if index == 0 { Role::Written } else { Role::Continued });
        }
        self.keep_held_rules();
        let Some(draft) = self.draft.as_mut().filter(|draft| !draft.is_abandoned) else { return };
        for problem in draft.registry.get_or_insert_default().read(window, &draft.source, &self.loader) {
            draft.report(problem);
        }
    }

    /// Makes the input a `.rules` file, whose statements stand under no header.
    pub fn begin_rules_file(&mut self) {
        let source = Source::new(Arc::clone(&self.name));
        self.draft = Some(Draft { source, is_rules_file: true, ..Draft::default() });
    }
}
