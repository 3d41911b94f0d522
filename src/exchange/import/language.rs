//! The puzzle language and the two courses' formats: finds a passage, and has the grammar read it.

use super::scanners::{PlainCage, PlainClue, PlainHeader, plain_note, plain_row};
use super::{FORMATS, Format, Input, grid, headers, written};
use crate::language::puzzle::NOTE_KEYWORDS;
use crate::language::syntax::grammar::{Rule, matches, parse};
use crate::language::syntax::{is_trivia, row};
use crate::text::{Line, Window};

/// pest holds some 80 bytes for each that it parses, so a long puzzle is read in passages of about this size.
const PASSAGE_BYTES: usize = 32 << 10;
const PASSAGE_LINES: usize = 400;

pub static LANGUAGE: Format = Format {
    name: "language",
    summary: "the puzzle language, and the courses' formats",
    looks_like: |_| false,
    is_mine,
    read,
};

/// Whether a line is a header, a setting or the keyword of a block.
pub fn is_statement(line: &Line, input: &Input) -> bool {
    match line.text.trim_start().starts_with(|it: char| it.is_ascii_digit()) {
        true => input.drafter.is_size_line(line),
        false => matches(Rule::only_statement, line),
    }
}

fn is_mine(line: &Line, input: &mut Input) -> bool {
    let is_gappy = input.memory.chosen.is_none() && grid::is_gappy(line, input);
    if !is_gappy && (is_statement(line, input) || matches(Rule::names_a_cell, line)) {
        return true;
    }
    let Input { cursor, drafter, .. } = input;
    let next = || grid::next_significant(cursor);
    let reading = drafter.reading_of(line, &row::tokens(line), next);
    !is_gappy && (!reading.is_of_a_block() || is_course_sudoku(line, input))
}

/// Whether a line starts the course's nine rows, with nothing of a block above or straight below them.
fn is_course_sudoku(line: &Line, input: &mut Input) -> bool {
    let is_course_row = |text: &str| text.len() == 17 && text.bytes().step_by(2).all(|byte| byte.is_ascii_digit());
    let is_first = input.drafter.draft.is_none() && input.drafter.implied.is_none();
    is_first
        && is_course_row(&line.text)
        && (0..8).all(|index| input.cursor.peek(index).is_some_and(|line| is_course_row(&line.text)))
        && !grid::starts_region_map(line, input)
}

fn read(line: &Line, input: &mut Input) {
    if input.drafter.is_sentence(line) && !is_statement(line, input) {
        return input.drafter.add_prose(line);
    }
    let starts_puzzle = is_statement(line, input) && matches(Rule::only_start, line);
    if starts_puzzle && input.drafter.close_before_header() {
        // The puzzle above can be answered while a pipe still waits for the rest of this one.
        return input.cursor.put_back(line.clone());
    }
    // Each line of a board is a passage, since only the reader can count its rows.
    let is_alone = input.drafter.counts_rows() && !starts_puzzle;
    let mut window = if is_alone { Window::of(line) } else { passage(line, input) };
    let is_sudoku = !starts_puzzle && input.drafter.draft.is_none();
    let tree = is_sudoku.then(|| parse(Rule::course_sudoku, &window.text)).flatten();
    let tree = tree.or_else(|| parse(Rule::passage, &window.text)).and_then(|mut nodes| nodes.next());
    let taken = tree.map_or(0, |tree| input.drafter.read_tree(tree, &window));
    window.lines.drain(taken.max(1)..).rev().for_each(|line| input.cursor.put_back(line));
    if taken == 0 {
        (grid::GRID.read)(line, input);
    }
}

/// The lines from `first` up to the next that starts a puzzle, or that another format or the scanner may want.
fn passage(first: &Line, input: &mut Input) -> Window {
    let mut window = Window::of(first);
    let (scans, chosen, drafter) = (input.memory.scans, input.memory.chosen, &*input.drafter);
    let may_be_foreign = |line: &Line| {
        FORMATS.iter().any(|format| chosen.is_none_or(|it| it.name == format.name) && (format.looks_like)(line))
    };
    let ends_passage = |line: &Line| {
        line.overlong
            || line.is_undecodable
            || (scans && (PlainCage::scan(line).is_some() || PlainClue::scan(line).is_some()))
            || (!is_trivia(&line.text)
                && (written::ends_passage(line)
                    || headers::may_be_keyword_title(line)
                    || may_be_foreign(line)
                    || matches(Rule::only_start, line)
                    || drafter.looks_like_sentence(line)))
    };
    let starts_plain_rows = |line: &Line, window: &Window| {
        let is_keyword = |above: &Line| ["grid", "regions"].contains(&above.text.as_str());
        scans && window.lines.last().is_some_and(is_keyword) && plain_row(line).is_some_and(|row| row.cells.len() >= 4)
    };
    while window.text.len() < PASSAGE_BYTES
        && window.lines.len() < PASSAGE_LINES
        && let Some(line) = input.cursor.next_line_if(|line| !starts_plain_rows(line, &window) && !ends_passage(line))
    {
        window.push(line);
    }
    window
}

/// Takes a plain cage without the grammar, which would cost more than solving the puzzle.
pub fn scan_cage(line: &Line, input: &mut Input) -> bool {
    let Some(cage) = PlainCage::scan(line) else { return false };
    cage.add_to(input.drafter, line);
    PlainCage::add_run(input.drafter, input.cursor);
    true
}

/// Takes a plain header and its plain notes without the grammar, where a plain cage follows them.
pub fn scan_header(line: &Line, input: &mut Input) -> bool {
    let Some(header) = PlainHeader::scan(line) else { return false };
    if input.drafter.close_before_header() {
        input.cursor.put_back(line.clone());
        return true;
    }
    let notes: Vec<_> = (0..NOTE_KEYWORDS.len()).map_while(|index| plain_note(input.cursor.peek(index)?)).collect();
    if input.cursor.peek(notes.len()).is_none_or(|next| next.overlong || PlainCage::scan(next).is_none()) {
        return false;
    }
    header.add_to(input.drafter, line);
    for (note, line) in notes.into_iter().map_while(|note| Some((note, input.cursor.next_line()?))) {
        input.drafter.add_note(note, &line);
    }
    true
}
