//! Lines of the language that no other format may claim: a `board`, a `map`, their rows, and written statements.

use super::language::{LANGUAGE, is_statement};
use super::{FORMATS, Input};
use crate::diagnostic::{Code, Problem};
use crate::source::{Line, Span, Window};
use crate::syntax::grammar::{Rule, bytes_of, is_space, matches, parse};
use crate::syntax::row::{self, Look};
use crate::syntax::{PlainClue, is_comment, is_trivia, plain_note, plain_row};
use crate::written::{extent, starts_statement};

/// How far below a capitalised `Board` its values may stand.
const MAX_LINES_AHEAD: usize = 400;

/// Spares most lines a run of the grammar.
fn starts_with(line: &Line, word: &str) -> bool {
    line.text.trim_start_matches(is_space).get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

fn may_be_board(line: &Line) -> bool {
    starts_with(line, "board") && (starts_as_board(line) || matches(Rule::only_board, line))
}

/// Whether a line starts as a header does, whatever follows: `board 3 by 4`.
fn starts_as_board(line: &Line) -> bool {
    line.text.strip_prefix("board ").is_some_and(|size| size.starts_with(|it: char| it.is_ascii_digit()))
}

fn map_name(line: &Line) -> Option<Span> {
    let start = starts_with(line, "map").then(|| parse(Rule::only_map_start, &line.text))??.next()?;
    let bytes = bytes_of(&start.into_inner().next()?);
    Some(Span::new(line.number, bytes.start, bytes.end))
}

pub fn ends_passage(line: &Line) -> bool {
    may_be_board(line) || map_name(line).is_some() || starts_statement(line)
}

/// Reads `line`, and the rest of its statement, if it starts one.
pub fn take_statement(line: &Line, input: &mut Input) -> bool {
    if starts_statement(line) {
        let mut window = Window::of(line);
        let further = extent(line, |index| input.cursor.peek(index).filter(|below| !below.overlong).cloned());
        (0..further).map_while(|_| input.cursor.next_line()).for_each(|below| window.push(below));
        input.drafter.add_written(&window);
    } else if let Some(name) = map_name(line) {
        input.drafter.open_number_map(name, line);
    } else if input.drafter.is_on_board() && line.text.split_whitespace().next() == Some("map") {
        // As prose, it would leave its rows to pass for givens.
        input.drafter.open_number_map(line.span(), line);
        let problem = Problem::new(Code::BadSetting, "`map` takes one name").at(line.span(), "expected one word");
        input.drafter.join(line).report(problem.help("write it as `map heights`, with its rows below"));
    } else if starts_with(line, "board") {
        return take_board(line, input);
    } else {
        return false;
    }
    true
}

fn take_board(line: &Line, input: &mut Input) -> bool {
    let window = Window::of(line);
    let Some(header) = parse(Rule::only_board, &window.text).and_then(|mut nodes| nodes.next()) else {
        let is_slip = starts_as_board(line) && !is_above_a_puzzle(input) && has_values_below(input);
        if is_slip {
            let problem =
                Problem::new(Code::BadSize, "cannot read this board's size").at(line.span(), "expected rows x columns");
            input.drafter.refuse_board(problem.help("write it as in `board 10x12`"), line);
        }
        return is_slip;
    };
    let is_as_taught = header.as_str().starts_with('b') && header.clone().into_inner().len() == 2;
    if is_as_taught && input.drafter.close_before_header() {
        // The puzzle above can be answered while a pipe still waits for the rest of this one.
        input.cursor.put_back(line.clone());
        return true;
    }
    let is_header = !is_above_a_puzzle(input) && (is_as_taught || has_values_below(input));
    if is_header {
        input.drafter.add_board(header, &window);
    }
    is_header
}

/// Whether the next line starts a grid or a puzzle, so that the one in hand is its caption.
fn is_above_a_puzzle(input: &mut Input) -> bool {
    let index = (0..MAX_LINES_AHEAD).find(|&index| input.cursor.peek(index).is_none_or(|it| !is_comment(&it.text)));
    let Some(next) = index.and_then(|index| input.cursor.peek(index)) else { return false };
    let is_setting = ["title ", "values ", "use ", "grid"].iter().any(|word| next.text.starts_with(word));
    if is_setting || is_trivia(&next.text) || ends_passage(next) {
        return false;
    }
    let is_row = || row::look(&row::tokens(next), next) == Look::Row || matches(Rule::only_frame, next);
    let is_clue_or_setting = || matches(Rule::names_a_cell, next) || matches(Rule::only_statement, next);
    matches(Rule::only_start, next)
        || (!is_clue_or_setting() && (is_row() || FORMATS.iter().any(|format| (format.looks_like)(next))))
}

/// Whether `values`, or a statement that may bring some, comes before the next puzzle.
fn has_values_below(input: &mut Input) -> bool {
    let mut has_started = false;
    for index in 0..MAX_LINES_AHEAD {
        let Some(line) = input.cursor.peek(index) else { break };
        let may_be_row = has_started && !line.text.contains(char::is_alphabetic);
        if may_be_board(line) || (!may_be_row && matches(Rule::only_start, line)) {
            break;
        } else if starts_with(line, "values ") || ends_passage(line) {
            return true;
        }
        has_started |= !is_trivia(&line.text);
    }
    false
}

/// Takes a plain keyword clue, a board's note, or a row of the open block, without the grammar.
pub fn scan(line: &Line, input: &mut Input) -> bool {
    let drafter = &mut *input.drafter;
    if let Some(clue) = PlainClue::scan(line) {
        return !starts_statement(line) && clue.add_to(drafter, line);
    } else if let Some(note) = drafter.is_on_board().then(|| plain_note(line)).flatten() {
        drafter.add_note(note, line);
        return true;
    }
    let row = drafter.is_short_of_rows().then(|| plain_row(line)).flatten();
    row.filter(|row| drafter.is_next_row(row, line)).map(|row| drafter.add_to_open_block(row, line)).is_some()
}

/// Reads `line` if it is a setting of a board, or belongs to a block of a board or to a map.
pub fn take_row(line: &Line, input: &mut Input) -> bool {
    if !input.drafter.counts_rows() || line.text.trim_start().starts_with(['[', '{']) {
        return false;
    }
    let is_setting = line.text.trim_start().starts_with(char::is_alphabetic) && is_statement(line, input);
    if is_setting {
        (LANGUAGE.read)(line, input);
    }
    is_setting || (!matches(Rule::names_a_cell, line) && input.drafter.take_counted_row(line))
}
