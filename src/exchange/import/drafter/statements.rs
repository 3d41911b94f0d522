//! Walks the tree of a passage of the language, a statement at a time.

use super::Drafter;
use super::blocks::Reading;
use super::trailer::StatementSort;
use crate::language::puzzle::{Kind, RULES_NOTE};
use crate::language::syntax::grammar::{Node, Rule, bytes_of, matches, number, parse, span_of};
use crate::language::syntax::row::{self, Row, Token};
use crate::language::syntax::spelling::{GIVEN, kind_of};
use crate::language::syntax::{Block, BlockKind, Draft, Note, Role, StatedHeader, is_trivia};
use crate::language::written::Keyword;
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Line, Span, Window};

/// The statements under a node, with each line of a block as one.
fn statements<'a>(node: Node<'a>, found: &mut Vec<Node<'a>>) {
    match node.as_rule() {
        Rule::puzzle | Rule::course_kenken | Rule::course_sudoku | Rule::addenda | Rule::block => {
            node.into_inner().for_each(|child| statements(child, found));
        }
        Rule::comment | Rule::EOI => {}
        _ => found.push(node),
    }
}

impl Drafter {
    /// Reads the `tree` of `window` for as long as it belongs to one puzzle, and returns how many lines that took.
    pub fn read_tree(&mut self, tree: Node, window: &Window) -> usize {
        let (mut nodes, mut taken) = (Vec::new(), 0);
        statements(tree, &mut nodes);
        for node in nodes {
            let bytes = bytes_of(&node);
            let (first, last) = (window.index_at(bytes.start), window.index_at(bytes.end));
            for line in window.lines.get(taken..first).unwrap_or_default() {
                self.add_unparsed(line);
            }
            if !self.read_statement(node, &window.lines[first..=last], window) {
                return first;
            }
            taken = last + 1;
        }
        taken
    }

    /// Takes a line in which the grammar sees nothing.
    fn add_unparsed(&mut self, line: &Line) {
        if is_trivia(&line.text) { self.add_trivia(line) } else { self.add_doubtful_row(line) }
    }

    /// False, with nothing done, for a row that is not this puzzle's.
    fn read_statement(&mut self, node: Node, lines: &[Line], window: &Window) -> bool {
        let (line, span) = (&lines[0], span_of(&node, window));
        let role = match node.as_rule() {
            Rule::header => {
                let mut parts = node.into_inner();
                let kind = kind_of(parts.next().map_or("", |kind| kind.as_str()));
                self.add_header(kind, span, parts.peek().is_some(), line).read_size(parts, window);
                Role::Header
            }
            Rule::size_line | Rule::leading_size => {
                let is_named_above = node.as_rule() == Rule::size_line && self.lone_kind().is_some();
                let draft = if is_named_above { self.join(line) } else { self.begin_below_notes(line) };
                draft.read_size(node.into_inner(), window);
                Role::Header
            }
            Rule::note => {
                Note::new(node, window).into_iter().for_each(|note| self.add_note(note, line));
                Role::Setting
            }
            Rule::values | Rule::boxes => {
                self.note_trailer(line.number, StatementSort::WholeGrid);
                let read = if node.as_rule() == Rule::values { Draft::read_values } else { Draft::read_boxes };
                read(self.join_statement(line), node, window);
                Role::Setting
            }
            Rule::block_kind => {
                self.open_keyword_block(node.as_str(), span, line);
                Role::Setting
            }
            Rule::cage | Rule::rule_clue | Rule::loose_cells => {
                self.add_clue(node, lines, window);
                return true;
            }
            Rule::row => {
                let offset = window.start_of(line.number);
                // The grammar skips a row's first tabs as spaces, though a spreadsheet means empty fields by them.
                let is_whole = !line.text[..span.start as usize].contains('\t');
                let tokens = if is_whole { row::tokens_of(node, line.number, offset) } else { row::tokens(line) };
                return self.read_cell_free_line(line, &tokens, window);
            }
            _ => return self.read_cell_free_line(line, &row::tokens(line), window),
        };
        self.mark(line, role);
        true
    }

    pub fn add_header(&mut self, kind: Kind, span: Span, has_size: bool, line: &Line) -> &mut Draft {
        let is_named_above = has_size && self.lone_kind() == Some(kind);
        let draft = if is_named_above { self.join(line) } else { self.begin_below_notes(line) };
        draft.header = Some(StatedHeader::new(kind, span));
        // Room for a common puzzle costs less than growing into it.
        draft.clues.reserve(24);
        draft.cells.reserve(81);
        draft
    }

    /// What a line that names no cell is depends on where it stands.
    fn read_cell_free_line(&mut self, line: &Line, tokens: &[Token], window: &Window) -> bool {
        let mut below = window.lines.iter().skip(line.number + 1 - window.lines[0].number);
        let next = || below.find(|it| !crate::language::syntax::grammar::is_comment(&it.text)).cloned();
        if self.is_size_line(line) {
            return false;
        }
        let reading = self.reading_of(line, tokens, next);
        let is_foreign = match &reading {
            Reading::Row(row) => !self.has_room_for(row) || row.may_be_whole(self.awaited_size(), &line.text),
            _ => false,
        };
        if !is_foreign {
            self.add_line(reading, line);
        }
        !is_foreign
    }

    /// Whether a line is a size that starts a puzzle, and no row of a tiny grid or of a spreadsheet.
    pub fn is_size_line(&self, line: &Line) -> bool {
        let is_row =
            || (self.awaits_rows() && self.size().is_some_and(|it| it <= 2)) || line.text.matches('\t').count() >= 3;
        line.text.trim_start().starts_with(|it: char| it.is_ascii_digit())
            && !is_row()
            && matches(Rule::only_start, line)
    }

    pub(super) fn mark(&mut self, line: &Line, role: Role) {
        if let Some(outline) = self.outline.as_mut().filter(|_| line.quote.is_empty()) {
            outline.insert(line.number, role);
        }
    }

    /// The kind, if the puzzle so far is a header with no size, which the next line may complete.
    fn lone_kind(&self) -> Option<Kind> {
        let is_lone = |draft: &&Draft| draft.size.is_none() && draft.has_only_settings() && !draft.is_sealed;
        Some(self.draft.as_ref().filter(is_lone)?.header?.kind)
    }

    /// Adds a line that is no row to the current puzzle.
    pub(super) fn join_statement(&mut self, line: &Line) -> &mut Draft {
        self.open_block = None;
        self.join(line)
    }

    fn has_bare_grid(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.header.is_none() && draft.grid.is_some())
    }

    pub fn add_note(&mut self, note: Note, line: &Line) {
        let is_rules = note.index == RULES_NOTE;
        // The next paragraph of the rules is no repeat.
        let repeats = |draft: &Draft| {
            draft.notes[note.index].as_ref().is_some_and(|last| !is_rules || last.span.line < draft.end.line)
        };
        let is_repeat = self.draft.as_ref().is_some_and(repeats);
        let is_past_grid = self.has_bare_grid() && (self.follows_gap || is_repeat);
        if (is_past_grid && !is_rules) || self.follows_piped_line {
            self.begin(line).set_note(note);
        } else if is_past_grid || (is_repeat && self.is_parted()) || !self.held_notes.is_empty() {
            self.join_statement(line);
            self.held_notes.push(note);
        } else {
            self.note_trailer(line.number, StatementSort::Note);
            self.join_statement(line).set_note(note);
        }
    }

    pub(super) fn open_keyword_block(&mut self, keyword: &str, span: Span, line: &Line) {
        let kind = BlockKind::ALL.into_iter().find(|it| it.keyword().eq_ignore_ascii_case(keyword));
        let kind = kind.unwrap_or(BlockKind::Grid);
        let is_next = kind == BlockKind::Grid && (self.has_bare_grid() || self.follows_piped_line);
        self.trailer = None;
        let draft = if is_next { self.begin(line) } else { self.join(line) };
        if let Some(first) = draft.slot(kind).replace(Block { keyword: Some(span), ..Block::default() }) {
            draft.report_repeat(kind.keyword(), first.first_span(), span);
        }
        self.open_block = Some(kind);
        self.keep_held_rules();
    }

    fn add_clue(&mut self, node: Node, lines: &[Line], window: &Window) {
        let carries_on = self.follows_clue;
        let is_for_grid =
            node.clone().into_inner().next().is_some_and(|it| self.is_for_grid(it.as_str()) == Some(true));
        for line in lines.iter().filter(|line| !is_trivia(&line.text)) {
            self.join_clues(line, is_for_grid);
            self.mark(line, Role::Clues);
        }
        if let Some(draft) = self.draft.as_mut().filter(|draft| !draft.is_abandoned) {
            draft.read_clue(node, window, carries_on);
        }
    }

    /// Adds a line of clues to the current puzzle; `None` if that is abandoned.
    pub fn join_clues(&mut self, line: &Line, is_for_grid: bool) -> Option<&mut Draft> {
        self.note_trailer(line.number, if is_for_grid { StatementSort::WholeGrid } else { StatementSort::Clue });
        self.adopt_size_row();
        self.join_statement(line);
        self.keep_held_rules();
        self.follows_clue = true;
        self.draft.as_mut().filter(|draft| !draft.is_abandoned)
    }

    /// The puzzle goes on, so a paragraph of rules that was held for the next one is its own after all.
    pub(super) fn keep_held_rules(&mut self) {
        if let Some(draft) = self.draft.as_mut().filter(|_| !self.held_notes.is_empty()) {
            self.held_notes.extract_if(.., |note| note.index == RULES_NOTE).for_each(|note| draft.set_note(note));
        }
    }

    /// Reads a line that its place, and no cell in it, shows to be clues.
    pub(super) fn add_cell_free_clues(&mut self, line: &Line) {
        let window = Window::of(line);
        let clues = parse(Rule::only_clues, &window.text).into_iter().flatten();
        clues.for_each(|node| self.add_clue(node, &window.lines, &window));
    }

    /// A long number alone looked like a packed row, but clues follow, so it was meant for a size.
    fn adopt_size_row(&mut self) {
        let Some(draft) = self.draft.as_mut().filter(|draft| draft.size.is_none()) else { return };
        if let Some(Block { keyword: None, rows, is_one_line: false, .. }) = &draft.grid
            && let [Row { span, .. }] = rows[..]
            && draft.source.text(span).bytes().all(|byte| byte.is_ascii_digit())
        {
            draft.grid = None;
            draft.set_size(number(draft.source.text(span)), span);
        }
    }

    /// Whether a line starts with a rule, and is no caption such as `Arrow Sudoku`.
    pub fn opens_a_rule(&self, line: &Line) -> bool {
        let Some(mut words) = parse(Rule::opening_words, &line.text) else { return false };
        let first = words.next().map_or("", |word| word.as_str());
        let Some(is_for_grid) = self.is_for_grid(first) else { return false };
        // A rule for the whole grid that was taken for a caption would be lost without a word.
        is_for_grid || words.next().is_none_or(|word| self.is_for_grid(word.as_str()).is_some())
    }

    /// Whether the keyword takes no cells; `None` if the word is no keyword of a clue.
    pub fn is_for_grid(&self, word: &str) -> Option<bool> {
        let written = self.draft.as_ref().and_then(|draft| draft.written_rule(word)).map(|it| *it.cells().end());
        let built_in = || Keyword::named(word).map(|keyword| usize::from(keyword.has_parameters));
        let most_cells = written.or_else(built_in).or_else(|| word.eq_ignore_ascii_case(GIVEN).then_some(1))?;
        Some(most_cells == 0)
    }

    /// Whether a line starts like a cage, and is no row with `-`, `x` or `*` for blanks.
    pub(super) fn opens_a_cage(&self, line: &Line, tokens: &[Token]) -> bool {
        if self.is_inside_block() || !matches(Rule::opens_a_cage, line) || matches(Rule::date, line) {
            return false;
        }
        let width = Row::new(tokens, line, self.size()).cells.len();
        let is_arithmetic = code_has(tokens, line, &['+', '÷', '×']) && row::look(tokens, line) != row::Look::Prose;
        let has_cages = self.draft.as_ref().is_some_and(|draft| draft.size.is_some() || draft.has_clues());
        let could_be_row =
            (self.size() == Some(width) && !self.is_on_board()) || width >= 9 || (self.is_parted() && width >= 4);
        is_arithmetic || (has_cages && (!could_be_row || (self.follows_clue && !self.is_parted())))
    }

    /// The block that holds the cage map. With no keyword, it was taken for something else until its clues came.
    fn cage_map(&self) -> Option<BlockKind> {
        let draft = self.draft.as_ref().filter(|draft| !draft.is_sealed)?;
        let is_bare_map = |block: &Block| block.keyword.is_none() && block.is_lettered(&draft.source);
        let bare =
            [BlockKind::Grid, BlockKind::Regions].into_iter().find(|&it| draft.block(it).is_some_and(is_bare_map));
        draft.map.as_ref().map(|_| BlockKind::Map).or(bare)
    }

    pub(super) fn is_label_clues(&self, line: &Line, tokens: &[Token]) -> bool {
        let text = line.text.trim_start();
        let Some(draft) = self.draft.as_ref().filter(|_| text.starts_with(char::is_alphabetic)) else { return false };
        let Some(map) = self.cage_map().and_then(|kind| draft.block(kind)) else { return false };
        let label = text.split(|it: char| !it.is_alphanumeric()).next().unwrap_or("");
        let is_on_map = || map.rows.iter().flat_map(|row| &row.cells).any(|&cell| draft.source.text(cell) == label);
        let is_marked = code_has(tokens, line, &[':', '+', '=', '/', '×', '÷']);
        match parse(Rule::only_label_clues, &line.text) {
            nodes if self.is_inside_block() => is_marked && nodes.is_some(),
            Some(nodes) => {
                nodes.flatten().any(|node| node.as_rule() == Rule::operator)
                    || (is_marked && label.len() <= 3)
                    || is_on_map()
            }
            None => {
                (is_marked || (!draft.label_clues.is_empty() && tokens.len() > 1 && !self.is_parted())) && is_on_map()
            }
        }
    }

    pub(super) fn add_label_clues(&mut self, line: &Line) {
        let (kind, window) = (self.cage_map().unwrap_or(BlockKind::Map), Window::of(line));
        self.trailer = None;
        self.mark(line, Role::LabelClues);
        let draft = self.join_statement(line);
        draft.map = draft.slot(kind).take();
        match parse(Rule::only_label_clues, &window.text).and_then(|mut nodes| nodes.next()) {
            _ if draft.is_abandoned => {}
            Some(clues) => draft.read_label_clues(clues, &window),
            None => {
                let problem = Problem::new(Code::Unexpected, "cannot read this as the clues of a cage map");
                let problem = problem.at(line.span(), "expected a label, a target and an operator");
                draft.report(problem.help("write each as `A: 12+`"));
                draft.has_bad_label_clue = true;
            }
        }
    }
}

/// Whether a line has any of `characters` before its comment.
fn code_has(tokens: &[Token], line: &Line, characters: &[char]) -> bool {
    line.text[..tokens.last().map_or(0, |token| token.span.end as usize)].contains(characters)
}
