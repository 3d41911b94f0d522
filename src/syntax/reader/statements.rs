//! The lines that are not rows: headers, settings, clues and other programs' lines.

use std::io::Read;

use super::Stream;
use crate::diagnostic::{Code, Problem};
use crate::puzzle::{Kind, NOTE_KEYWORDS};
use crate::rules::{self, KEYWORDS};
use crate::source::{Line, Span, trimmed_span};
use crate::syntax::block::Block;
use crate::syntax::clues::unknown_keyword;
use crate::syntax::draft::{BlockKind, Draft};
use crate::syntax::grammar::{Node, Rule, matches, number, parse, span_of};
use crate::syntax::row::{self, Row};
use crate::syntax::spelling::{HEADERS, SETTINGS, closest, kind_of};

/// Whether a line with no cell in it starts with a rule, and is no caption such as `Arrow Sudoku`.
fn opens_a_rule(line: &Line) -> bool {
    let Some(mut words) = parse(Rule::opening_words, line) else { return false };
    let Some(rule) = words.next().and_then(|word| rules::by_keyword(word.as_str())) else { return false };
    // A rule for the whole grid that was taken for a caption would be lost without a word.
    *rule.cells.end() == 0 || words.next().is_none_or(|word| rules::by_keyword(word.as_str()).is_some())
}

impl<R: Read> Stream<R> {
    pub(super) fn take_statement(&mut self, line: &Line) -> bool {
        if line.text.is_empty() {
            self.take_gap(line);
            return true;
        }
        let Some(node) = parse(Rule::statement, line).and_then(|mut nodes| nodes.next()) else { return false };
        let span = span_of(&node, line);
        match node.as_rule() {
            Rule::header => {
                let mut parts = node.into_inner();
                let kind = kind_of(parts.next().map_or("", |kind| kind.as_str()));
                let is_named_above = parts.peek().is_some() && self.lone_kind() == Some(kind);
                let draft = if is_named_above { self.join(line) } else { self.begin_with_header(line) };
                draft.header = Some((kind, span));
                draft.read_size(parts, line);
            }
            Rule::size_line if self.is_size_line(&node, line) => {
                let draft = if self.lone_kind().is_some() { self.join(line) } else { self.begin_with_header(line) };
                draft.read_size(node.into_inner(), line);
            }
            Rule::size_line => return false,
            Rule::note => self.setting_draft(line, true).read_note(node, line),
            Rule::values => self.setting_draft(line, false).read_values(node, line),
            Rule::boxes => self.setting_draft(line, false).read_boxes(node, line),
            Rule::block_kind => self.open_keyword_block(node.as_str(), span, line),
            _ if line.text.trim().is_empty() && line.text.matches('\t').count() >= 3 => self.take_doubtful_row(line),
            _ => self.take_gap(line),
        }
        true
    }

    fn is_size_line(&self, node: &Node, line: &Line) -> bool {
        let numbers: Vec<i64> = node.clone().into_inner().map(|it| number(it.as_str())).collect();
        let is_tiny_row = self.awaits_rows() && self.size().is_some_and(|size| size <= 2);
        let is_pair = numbers.len() == 2 && (numbers[0] != numbers[1] || numbers[0] < 4);
        let is_seed = node.as_span().end() < line.text.len() && matches(Rule::import, line);
        let is_fields = line.text.matches('\t').count() >= 3;
        !is_tiny_row && !is_fields && !is_pair && !is_seed && self.list_depth == 0
    }

    /// The kind, if the puzzle so far is a header with no size, which the next line may complete.
    fn lone_kind(&self) -> Option<Kind> {
        let is_lone = |draft: &&Draft| draft.size.is_none() && draft.has_only_settings() && !draft.is_sealed;
        Some(self.draft.as_ref().filter(is_lone)?.header?.0)
    }

    fn begin_with_header(&mut self, line: &Line) -> &mut Draft {
        if self.draft.as_ref().is_some_and(Draft::has_only_notes) { self.join(line) } else { self.begin(line) }
    }

    /// The puzzle that a setting belongs to. After a bare grid and a gap, one that `may_lead` starts the next.
    fn setting_draft(&mut self, line: &Line, may_lead: bool) -> &mut Draft {
        self.close_block();
        let is_bare_grid = |draft: &Draft| draft.header.is_none() && draft.block(BlockKind::Grid).is_some();
        if may_lead && self.follows_gap && self.draft.as_ref().is_some_and(is_bare_grid) {
            return self.begin(line);
        }
        self.join(line)
    }

    fn open_keyword_block(&mut self, keyword: &str, span: Span, line: &Line) {
        let kinds = [BlockKind::Grid, BlockKind::Regions, BlockKind::Map];
        let kind = kinds.into_iter().find(|it| it.keyword().eq_ignore_ascii_case(keyword)).unwrap_or(BlockKind::Grid);
        let draft = self.setting_draft(line, kind == BlockKind::Grid);
        if let Some(first) = draft.blocks[kind as usize].replace(Block { keyword: Some(span), ..Block::default() }) {
            draft.report_repeat(kind.keyword(), first.first_span(), span);
        }
        self.open_block = Some(kind);
    }

    pub(super) fn take_clues(&mut self, line: &Line) -> bool {
        let names_a_cell = matches(Rule::names_a_cell, line);
        if !names_a_cell && self.take_label_clues(line) {
            return true;
        }
        if !(names_a_cell || opens_a_rule(line) || self.opens_a_cage(line)) {
            return false;
        }
        let Some(nodes) = parse(Rule::clues, line).or_else(|| parse(Rule::damaged_clues, line)) else { return false };
        if let Some(size) = nodes.peek().filter(|first| first.as_rule() == Rule::leading_size) {
            self.begin_with_header(line).read_size(size.into_inner(), line);
        }
        let carries_on = self.follows_clue;
        self.add_clues(line, |draft| draft.read_clues(nodes, line, carries_on));
        true
    }

    pub(super) fn add_clues(&mut self, line: &Line, read: impl FnOnce(&mut Draft)) {
        self.close_block();
        self.adopt_size_row();
        let draft = self.join(line);
        if !draft.is_abandoned {
            read(draft);
        }
        self.follows_clue = true;
    }

    /// A long number alone looked like a packed row, but clues follow, so it was meant for a size.
    fn adopt_size_row(&mut self) {
        let Some(draft) = self.draft.as_mut().filter(|draft| draft.size.is_none()) else { return };
        if let Some(Block { keyword: None, rows, is_one_line: false, .. }) = draft.block(BlockKind::Grid)
            && let [Row { span, .. }] = rows[..]
            && draft.source.text(span).bytes().all(|byte| byte.is_ascii_digit())
        {
            draft.blocks[BlockKind::Grid as usize] = None;
            draft.set_size(number(draft.source.text(span)), span);
        }
    }

    /// Whether a line with no cell in it starts like a cage, and is no row with `-`, `x` or `*` for blanks.
    fn opens_a_cage(&self, line: &Line) -> bool {
        if self.is_inside_block() || !matches(Rule::opens_a_cage, line) || matches(Rule::date, line) {
            return false;
        }
        let (size, tokens) = (self.size(), row::tokens(line));
        let width = Row::new(&tokens, line, size).cells.len();
        let is_arithmetic = line.text.contains(['+', '÷', '×']) && row::look(&tokens, line) != row::Look::Prose;
        let has_cages = self.draft.as_ref().is_some_and(|draft| draft.size.is_some() || draft.has_clues());
        let could_be_row = size == Some(width) || width >= 9 || (self.follows_gap && width >= 4);
        row::puzzle_fields(&tokens, line).is_empty()
            && if has_cages {
                is_arithmetic || !could_be_row || self.follows_clue && !self.follows_gap
            } else {
                is_arithmetic
            }
    }

    fn take_label_clues(&mut self, line: &Line) -> bool {
        let Some(draft) = self.draft.as_ref().filter(|draft| !draft.is_sealed) else { return false };
        let is_bare_map = |block: &&Block| block.keyword.is_none() && block.is_lettered(&draft.source);
        let starts_with_letter = line.text.trim_start().starts_with(char::is_alphabetic);
        let bare_map = || draft.block(BlockKind::Grid).filter(|it| starts_with_letter && is_bare_map(it));
        let Some(map) = draft.block(BlockKind::Map).or_else(bare_map) else { return false };
        let label = line.text.trim_start().split(|it: char| !it.is_alphanumeric()).next().unwrap_or("");
        let is_on_map = || map.rows.iter().flat_map(|row| &row.cells).any(|&cell| draft.source.text(cell) == label);
        let is_marked = line.text.contains([':', '+', '=', '/', '×', '÷']);
        let nodes = parse(Rule::label_clues, line);
        let has_operator = nodes.clone().is_some_and(|it| it.flatten().any(|node| node.as_rule() == Rule::operator));
        let is_meant = match (&nodes, self.is_inside_block()) {
            (_, true) => is_marked && nodes.is_some(),
            (Some(_), false) => has_operator || (is_marked && label.len() <= 3) || is_on_map(),
            (None, false) => {
                (is_marked || !draft.label_clues.is_empty() && line.text.contains(' ') && !self.follows_gap)
                    && is_on_map()
            }
        };
        if !is_meant || !starts_with_letter {
            return false;
        }
        self.close_block();
        let draft = self.join(line);
        if draft.block(BlockKind::Map).is_none() {
            draft.blocks.swap(BlockKind::Grid as usize, BlockKind::Map as usize);
        }
        match nodes {
            _ if draft.is_abandoned => {}
            Some(nodes) => draft.read_label_clues(nodes, line),
            None => {
                let problem = Problem::new(Code::Unexpected, "cannot read this as the clues of a cage map");
                let problem =
                    problem.at(trimmed_span(line.number, &line.text), "expected a label, a target and an operator");
                draft.report(problem.help("write each as `A: 12+`"));
                draft.has_bad_label_clue = true;
            }
        }
        true
    }

    pub(super) fn take_import(&mut self, line: &Line) -> bool {
        let Some(node) = parse(Rule::import, line).and_then(|mut nodes| nodes.next()) else { return false };
        match node.as_rule() {
            Rule::column_names => {
                self.take_gap(line);
                self.last_record = Some(line.number);
            }
            Rule::rounded_line => {
                let span = node.into_inner().next().map_or_else(Span::default, |rounded| span_of(&rounded, line));
                let problem = Problem::new(Code::SpreadsheetDamage, "a spreadsheet rounded this puzzle to a number");
                let help = "the digits are lost: go back to the original file, and import that column as text";
                let draft = self.begin(line);
                draft.abandon(problem.at(span, "this was a line of digits").help(help));
                draft.is_sealed = true;
            }
            _ => self.begin_with_header(line).read_game_id(node, line),
        }
        true
    }

    /// Reports a line that is nearly a header or a setting, and carries on as if it were one.
    pub(super) fn take_near_statement(&mut self, line: &Line) -> bool {
        let first_word = line.text.split_whitespace().next().unwrap_or("");
        if let Some(keyword) = NOTE_KEYWORDS.into_iter().chain(["values", "boxes"]).find(|&it| it == first_word) {
            let whole = trimmed_span(line.number, &line.text);
            let rest = line.text[whole.range()][keyword.len()..].trim_start().len() as u32;
            self.setting_draft(line, false).report_bad_setting(keyword, Span { start: whole.end - rest, ..whole });
            return true;
        }
        let whole_grid_rules = KEYWORDS.iter().filter(|rule| *rule.cells.end() == 0).map(|rule| rule.keyword);
        let words: Vec<&str> = line.text.split('#').next().unwrap_or("").split_whitespace().take(3).collect();
        if let Some(keyword) =
            closest(&words.join("-"), whole_grid_rules.clone()).filter(|it| words.len() == 2 && it.contains('-'))
        {
            let problem = unknown_keyword(&words.join(" "), trimmed_span(line.number, &line.text), Some(keyword));
            self.setting_draft(line, false).report(problem);
            return true;
        }
        let Some(mut nodes) = parse(Rule::setting_like, line) else { return false };
        let (Some(word), Some(arguments)) = (nodes.next(), nodes.next()) else { return false };
        let (span, argument_span) = (span_of(&word, line), span_of(&arguments, line));
        let arguments = arguments.as_str().split('#').next().unwrap_or("").trim();
        let is_box_shape = word.as_str().eq_ignore_ascii_case("box") && arguments.contains(['x', 'X', '×']);
        let known = HEADERS.into_iter().chain(SETTINGS).chain(whole_grid_rules);
        let Some(keyword) = closest(word.as_str(), known).or(is_box_shape.then_some("boxes")) else { return false };
        let is_exact = keyword.eq_ignore_ascii_case(word.as_str());
        let size = arguments.parse::<i64>().ok();
        let problem = unknown_keyword(word.as_str(), span, Some(keyword));
        match keyword {
            _ if HEADERS.contains(&keyword) && !is_exact && (size.is_some() || arguments.is_empty()) => {
                let draft = self.begin_with_header(line);
                draft.report(problem);
                draft.header = Some((kind_of(keyword), span));
                size.into_iter().for_each(|size| draft.set_size(size, argument_span));
            }
            "grid" | "regions" | "cages" if arguments.is_empty() => {
                self.open_keyword_block(keyword, span, line);
                self.join(line).report(problem);
            }
            "title" | "author" | "source" | "values" | "boxes"
                if !arguments.is_empty() && !arguments.starts_with(':') =>
            {
                let draft = self.setting_draft(line, false);
                if is_exact {
                    draft.report_bad_setting(keyword, argument_span)
                } else {
                    draft.report(problem)
                }
                draft.has_bad_setting |= !NOTE_KEYWORDS.contains(&keyword);
            }
            _ if rules::by_keyword(keyword).is_some() && arguments.is_empty() => {
                self.setting_draft(line, false).report(problem)
            }
            _ => return false,
        }
        true
    }
}
