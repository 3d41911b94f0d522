//! Reads the clues of a line into a draft, and reports each mistake among them once.

use num_bigint::BigInt;

use super::draft::{Draft, LabelClue, WrittenCell, WrittenClue};
use super::grammar::{Node, Nodes, Rule, number, span_of};
use super::spelling::{closest, rule_keywords};
use crate::bounds::MAX_TARGET_DIGITS;
use crate::diagnostic::{Code, Problem};
use crate::puzzle::Target;
use crate::rules::{self, cages};
use crate::source::{Line, Span, quoted};

const CELL_HELP: &str = "write a cell as `r1c2`, counted from 1, or as `(0,1)`, counted from 0";
const OPERATOR_HELP: &str = "the operators are `+`, `-`, `*`, `/`, `=`, `?`, `mod`, `^` and `or`";
const MAX_NUMBER: i64 = 999_999_999_999_999_999;

impl Draft {
    /// `carries_on` says whether cells at the start may join the clue of the line before.
    pub fn read_clues(&mut self, nodes: Nodes, line: &Line, carries_on: bool) {
        let mut is_open = carries_on && !self.clues.is_empty();
        // Whether the open clue started on this line, and whether a mistake on this line is still in force.
        let (mut is_fresh, mut is_skipping) = (false, false);
        let mut split_end = None;
        for node in nodes {
            let (span, count) = (span_of(&node, line), self.clues.len());
            let awaits_cells = is_fresh && self.clues.last().is_some_and(|clue| clue.cells.is_empty());
            if let Some((whole, keyword)) = split_keyword(&node, line) {
                self.report(unknown_keyword(&line.text[whole.range()], whole, Some(keyword)));
                self.clues.push(self.clue_at(None, whole));
                (is_open, is_skipping, split_end) = (true, true, Some(whole.end));
                continue;
            }
            match node.as_rule() {
                Rule::leading_size | Rule::comment | Rule::EOI => {}
                Rule::named_cell | Rule::pair | Rule::range if is_open => self.add_place(node, line),
                Rule::cage_head => {
                    let clue = self.cage_of(node.into_inner(), span, line);
                    self.clues.push(clue);
                }
                Rule::integer if awaits_cells && self.takes_numbers() => self.add_number(&node, span),
                Rule::integer | Rule::bare_target if !(is_skipping || awaits_cells && self.is_cage_open()) => {
                    let target = self.target_of(node.as_str(), span);
                    let rule = target.as_ref().map(|_| &cages::EQUAL);
                    self.clues
                        .push(WrittenClue { target: target.unwrap_or(Target::Small(0)), ..self.clue_at(rule, span) });
                }
                // The second half of a keyword that is already reported.
                Rule::keyword if split_end == Some(span.end) => {}
                Rule::keyword if rules::by_keyword(node.as_str()).is_some() => {
                    self.clues.push(self.clue_at(rules::by_keyword(node.as_str()), span));
                }
                _ if is_skipping && !matches!(node.as_str().chars().next(), Some('(')) => {}
                _ => {
                    let wants_operator = awaits_cells && self.is_cage_open() && !self.clues[count - 1].has_operator;
                    let (problem, starts_clue) = diagnose(&node, line, is_open, awaits_cells, wants_operator);
                    self.report(problem);
                    if starts_clue || !is_open {
                        self.clues.push(self.clue_at(None, span));
                    }
                    self.clues.last_mut().into_iter().for_each(|clue| clue.is_damaged = true);
                    (is_open, is_skipping) = (true, true);
                    continue;
                }
            }
            if self.clues.len() > count {
                (is_open, is_fresh, is_skipping) = (true, true, false);
            }
        }
    }

    pub fn read_label_clues(&mut self, nodes: Nodes, line: &Line) {
        for node in nodes.filter(|node| node.as_rule() == Rule::label_clue) {
            let span = span_of(&node, line);
            let mut parts = node.into_inner().filter(|part| part.as_rule() != Rule::colon);
            let label = parts.next().map_or(span, |label| span_of(&label, line));
            let head = parts.clone().next().map_or(span, |first| span_of(&first, line)).to(span);
            let clue = WrittenClue { span, ..self.cage_of(parts, head, line) };
            self.label_clues.push(LabelClue { label, clue });
        }
    }

    pub fn clue_at(&self, rule: Option<&'static rules::Rule>, head: Span) -> WrittenClue {
        WrittenClue {
            rule,
            has_operator: false,
            target: Target::Small(0),
            numbers: smallvec::SmallVec::new(),
            cells: self.cells.len()..self.cells.len(),
            span: head,
            head,
            is_damaged: rule.is_none(),
        }
    }

    /// Adds a cell to the last clue.
    pub fn add_cell(&mut self, cell: WrittenCell) {
        if let Some(clue) = self.clues.last_mut() {
            self.cells.push(cell);
            (clue.cells.end, clue.span) = (self.cells.len(), clue.span.to(cell.span));
        }
    }

    fn last_rule(&self) -> Option<&'static rules::Rule> {
        self.clues.last()?.rule
    }

    fn is_cage_open(&self) -> bool {
        self.last_rule().is_some_and(rules::Rule::is_cage)
    }

    fn takes_numbers(&self) -> bool {
        self.last_rule().is_some_and(|rule| !rule.is_cage() && *rule.cells.end() > 0)
    }

    fn cage_of<'a>(&mut self, parts: impl Iterator<Item = Node<'a>>, head: Span, line: &Line) -> WrittenClue {
        let mut clue = self.clue_at(Some(&cages::EQUAL), head);
        for part in parts {
            if part.as_rule() == Rule::operator {
                (clue.rule, clue.has_operator) = (cages::by_operator(part.as_str()), true);
            } else if let Some(target) = self.target_of(part.as_str(), span_of(&part, line)) {
                clue.target = target;
            }
        }
        clue
    }

    fn target_of(&mut self, text: &str, span: Span) -> Option<Target> {
        if number(text).abs() < i64::MAX {
            return Some(Target::Small(number(text)));
        }
        let digits = text.trim_start_matches(|character: char| !character.is_ascii_digit());
        if digits.len() > MAX_TARGET_DIGITS {
            let problem =
                Problem::new(Code::Limit, format!("this target passes the limit of {MAX_TARGET_DIGITS} digits"));
            self.report(problem.at(span, format!("{} digits", digits.len())));
            return None;
        }
        let magnitude: BigInt = digits.parse().ok()?;
        Some(if digits.len() == text.len() { magnitude } else { -magnitude }.into())
    }

    fn add_number(&mut self, node: &Node, span: Span) {
        let value = number(node.as_str());
        if value.abs() > MAX_NUMBER {
            self.report(Problem::new(Code::Limit, "this number passes the limit of 18 digits").at(span, "too large"));
        }
        if let Some(clue) = self.clues.last_mut() {
            clue.numbers.push(value);
            (clue.head, clue.span) = (clue.head.to(span), clue.span.to(span));
        }
    }

    fn add_place(&mut self, place: Node, line: &Line) {
        if place.as_rule() == Rule::range {
            place.into_inner().enumerate().for_each(|(index, end)| self.add_cell(cell_of(end, line, index > 0)));
        } else {
            self.add_cell(cell_of(place, line, false));
        }
    }
}

fn cell_of(node: Node, line: &Line, ends_range: bool) -> WrittenCell {
    let (span, is_pair) = (span_of(&node, line), node.as_rule() == Rule::pair);
    let mut numbers = node.into_inner().map(|part| number(part.as_str()).clamp(-9999, 9999) as i32);
    WrittenCell { row: numbers.next().unwrap_or(0), column: numbers.next().unwrap_or(0), is_pair, ends_range, span }
}

/// A keyword with a space for its hyphen, as in `white dot`: both words, and what they meant.
fn split_keyword(node: &Node, line: &Line) -> Option<(Span, &'static str)> {
    let first = span_of(node, line);
    let is_half = node.as_rule() == Rule::keyword && rules::by_keyword(node.as_str()).is_none();
    let second = line.text.get(first.end as usize..).filter(|_| is_half)?.strip_prefix(' ')?.split(' ').next()?;
    let rule = rules::by_keyword(&format!("{}-{second}", node.as_str()))?;
    Some((Span { end: first.end + 1 + second.len() as u32, ..first }, rule.keyword))
}

/// What is wrong with a token, and whether it was meant to start a clue.
fn diagnose(node: &Node, line: &Line, is_open: bool, awaits_cells: bool, wants_operator: bool) -> (Problem, bool) {
    let (span, text) = (span_of(node, line), node.as_str().trim_end());
    let unknown_operator = |node: &Node| {
        let problem = Problem::new(Code::UnknownOperator, format!("{} is not an operator", quoted(node.as_str())));
        problem.at(span_of(node, line), "unknown operator").help(OPERATOR_HELP)
    };
    match node.as_rule() {
        Rule::broken_operator => (unknown_operator(&node.clone().into_inner().last().unwrap_or(node.clone())), true),
        Rule::keyword | Rule::stray if wants_operator => (unknown_operator(node), false),
        Rule::keyword if !awaits_cells => (unknown_keyword(text, span, closest(text, rule_keywords())), true),
        Rule::broken_target => {
            let problem = Problem::new(Code::BadTarget, format!("{} is not a target and an operator", quoted(text)));
            let help = "a cage starts with a whole number and then its operator, as in `12+ r1c1 r1c2`";
            (problem.at(span, "expected a number first").help(help), true)
        }
        Rule::broken_range => {
            let problem = Problem::new(Code::BadRange, "a range joins its ends with two dots");
            (problem.at(span, "expected `..`").help("write it as `r1c1..r1c5`"), false)
        }
        Rule::broken_cell | Rule::integer => (bad_cell(text, span), false),
        Rule::named_cell | Rule::pair | Rule::range if !is_open => {
            let problem =
                Problem::new(Code::Unexpected, "these cells belong to no clue").at(span, "no clue before this");
            let help = match line.text.contains(['<', '>']) {
                true => "write a sign as `greater r1c1 r1c2`, with the greater cell first",
                false => "put the target or keyword first, as in `12+ r1c1 r1c2`",
            };
            (problem.help(help), true)
        }
        _ => {
            let problem = Problem::new(Code::Unexpected, format!("{} does not belong in a clue", quoted(text)));
            let help = "a clue is a target or keyword and then cells, as in `12+ r1c1 r1c2`; a comment starts with `#`";
            (problem.at(span, "expected a cell or a new clue").help(help), false)
        }
    }
}

pub fn unknown_keyword(word: &str, span: Span, guess: Option<&str>) -> Problem {
    let help = match guess {
        Some(guess) => format!("did you mean `{guess}`?"),
        None => "a clue starts with a target, as in `12+`, or a rule, as in `thermo`; a comment starts with `#`".into(),
    };
    Problem::new(Code::UnknownKeyword, format!("unknown keyword {}", quoted(word))).at(span, "not a keyword").help(help)
}

fn bad_cell(text: &str, span: Span) -> Problem {
    let numbers: Vec<&str> = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let problem = Problem::new(Code::BadCell, format!("{} is not a cell", quoted(text)));
    match numbers[..] {
        [row, column] if text.starts_with(['(', '[']) && text.len() < 12 => {
            let label = match text {
                _ if text.starts_with('[') => "expected round brackets",
                _ if !text.ends_with(')') => "this `(` is never closed",
                _ => "expected just a comma between row and column",
            };
            problem.at(span, label).help(format!("write it as `({row},{column})`"))
        }
        _ => problem.at(span, "expected a row and a column").help(CELL_HELP),
    }
}
