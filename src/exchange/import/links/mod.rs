//! The links of f-puzzles, SudokuPad, SudokuMaker, ISS, puzz.link and Simon Tatham's games.
//!
//! Each is translated to the language, and read as that.

mod address;
mod carried;
mod drawn;
mod editors;
mod fpuzzles;
mod iss;
mod iss_lines;
pub mod lz;
pub mod puzzlink;
mod record;
pub mod standalone;
mod sudokumaker;
mod sudokupad;
mod translation;
mod unread;
mod wrapping;

pub use address::from_json;
use address::{Link, Program, links_in};
use iss_lines::IssString;
use puzzlink::LinkedKind;
pub use record::{assemble, attach, attach_as};
pub use translation::Translation;

use super::field::Grids;
use super::grid::next_significant;
use super::line::LINE;
use super::{Format, Input, language, tatham};
use crate::language::syntax::grammar::{Rule, matches};
use crate::language::syntax::row::{self, Look};
use crate::language::syntax::{Draft, is_trivia, without_comment};
use crate::text::diagnostic::Problem;
use crate::text::{Line, Span};

pub static VARIANT_LINK: Format = Format {
    name: "variant-link",
    summary: "f-puzzles, SudokuPad, SudokuMaker, ISS, puzz.link or Simon Tatham's games",
    looks_like: |line| iss_lines::starts_string(&line.text) || !links_on(line).is_empty(),
    is_mine,
    read,
};

/// Whether `text` is any link, the JSON or ISS string that one holds, or a game ID after the name of its game.
pub fn is_link(text: &str) -> bool {
    ["https://", "http://", "{\""].iter().any(|start| text.starts_with(start))
        || (iss_lines::starts_string(text) && text.contains('~'))
        || !links_in(text).is_empty()
        || tatham::named(text).is_some()
}

/// The puzzle of a text that is one long link, such as a string in JSON.
pub fn from_text(text: &str) -> Option<Result<Translation, Problem>> {
    match links_in(text).first() {
        Some(link) => link.payload.map(|_| link.translate("")),
        None => iss_lines::starts_string(text).then(|| translate_iss(text.lines())),
    }
}

fn links_on(line: &Line) -> Vec<Link<'_>> {
    links_in(without_comment(&line.text))
}

fn is_mine(line: &Line, input: &mut Input) -> bool {
    if iss_lines::starts_string(&line.text) {
        return true;
    }
    let links = links_on(line);
    if links.is_empty() || language::is_statement(line, input) {
        return false;
    } else if own_kind(&links, input).is_some() {
        return true;
    }
    let fields = line.text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.');
    let cells = fields.filter(|field| !field.contains(char::is_alphabetic)).map(|field| line.span_of(field));
    // A jigsaw's labels in an ISS link look like a grid.
    let long: Vec<Span> = links.iter().filter(|it| it.payload.is_some()).map(|it| line.span_of(it.word)).collect();
    let is_in_link = |field: &Span| {
        let before = long.partition_point(|link| link.start <= field.start);
        long[..before].last().is_some_and(|link| field.end <= link.end)
    };
    let cells = cells.filter(|field| !is_in_link(field));
    let has_grid = !Grids::among(&cells.collect::<Vec<Span>>(), line).is_empty();
    !has_grid && if long.is_empty() { is_in_list_of_links(input) } else { !credits_a_puzzle(line, input) }
}

/// The kind that the statements straight above a link to puzz.link give it.
fn own_kind(links: &[Link], input: &Input) -> Option<LinkedKind> {
    let is_one = matches!(links, [link] if link.program == Program::Puzzlink);
    input.drafter.draft.as_ref().filter(|_| is_one).and_then(LinkedKind::stated_in)
}

/// A link that touches the lines of a puzzle in another form is its caption, or a remark below it.
fn credits_a_puzzle(line: &Line, input: &mut Input) -> bool {
    let is_open = |draft: &Draft| !draft.foreign.is_record && !draft.has_only_notes();
    if !input.drafter.follows_gap && !input.memory.follows_record(line) && input.drafter.draft.iter().any(is_open) {
        return true;
    } else if input.memory.has_links || (input.cursor.is_interactive && !line.text.trim().contains(' ')) {
        return false;
    }
    let Some(next) = input.cursor.peek(0).filter(|next| !is_trivia(&next.text)).cloned() else { return false };
    let is_row = || row::look(&row::tokens(&next), &next) == Look::Row && !(LINE.looks_like)(&next);
    // A lone number may be the end of a wrapped link.
    let is_size = next.text.trim().bytes().all(|it| it.is_ascii_digit());
    if is_size && input.cursor.peek(1).is_none_or(|below| is_trivia(&below.text)) {
        return false;
    }
    language::is_statement(&next, input) || matches(Rule::only_frame, &next) || (is_row() && !is_link(&next.text))
}

/// A short link beside a puzzle in another form only says where that is from.
fn is_in_list_of_links(input: &mut Input) -> bool {
    input.memory.has_links
        || (input.memory.last_record.is_none()
            && input.drafter.draft.is_none()
            && next_significant(input.cursor)
                .is_none_or(|next| (VARIANT_LINK.looks_like)(&next) && !next.text.starts_with("source")))
}

fn read(line: &Line, input: &mut Input) {
    let links = links_on(line);
    if iss_lines::starts_string(&line.text) {
        read_iss(line, input);
    } else if let Some(kind) = own_kind(&links, input) {
        let translation = puzzlink::translate(links[0].payload.unwrap_or_default(), Some(&kind));
        attach(translation, line.span_of(links[0].word), input.drafter.join(line));
        input.memory.last_record = Some(line.number);
    } else {
        let has_long = links.iter().any(|link| link.payload.is_some());
        for link in links.iter().filter(|link| link.payload.is_some() == has_long) {
            let translation = wrapping::translate(link, line, input.cursor);
            attach(translation, line.span_of(link.word), input.drafter.begin_record(line));
        }
        input.memory.last_record = Some(line.number);
    }
    input.memory.has_links = true;
}

fn read_iss(line: &Line, input: &mut Input) {
    let IssString { lines, doubts } = IssString::take(line, input.cursor);
    let draft = input.drafter.begin_record(line);
    if doubts.is_empty() {
        attach(
            translate_iss(lines.iter().filter(|it| !is_trivia(&it.text)).map(|line| line.text.as_str())),
            line.span(),
            draft,
        );
    } else {
        lines.iter().for_each(|line| draft.keep(line));
        (draft.start, draft.foreign.is_record, draft.is_sealed) = (line.span(), true, true);
        doubts.into_iter().for_each(|doubt| draft.abandon(doubt));
    }
    input.memory.last_record = lines.last().map(|last| last.number);
}

fn translate_iss<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Translation, Problem> {
    let text: String = lines.filter_map(|line| line.split('#').next()).flat_map(str::split_whitespace).collect();
    iss::translate(&text)
}
