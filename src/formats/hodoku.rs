//! Lines of HoDoKu's library: `:technique:candidates:grid:…`, where `+` marks a digit that the player placed.

use super::saved_game::moves_left_out;
use super::{Format, Input};
use crate::source::Line;
use crate::syntax::Block;
use crate::syntax::row::Row;

pub static HODOKU: Format = Format {
    name: "hodoku",
    summary: "lines of HoDoKu's library",
    looks_like: |line| grid_of(line).is_some(),
    is_mine: |line, _| grid_of(line).is_some(),
    read,
};

fn grid_of(line: &Line) -> Option<&str> {
    let mut fields = line.text.trim().strip_prefix(':')?.split(':');
    let is_technique = fields.next()?.starts_with(|it: char| it.is_ascii_digit());
    fields.nth(1).filter(|grid| is_technique && grid.len() > 64)
}

fn read(line: &Line, input: &mut Input) {
    let (grid, keeps_moves) = (grid_of(line).unwrap_or(&line.text), input.drafter.implied.is_some());
    let mut row = Row::from_field(line.span_of(grid), line);
    let marks: Vec<_> = row.cells.extract_if(.., |cell| &line.text[cell.range()] == "+").collect();
    let is_move = |cell: &&mut crate::source::Span| !keeps_moves && marks.iter().any(|mark| mark.end == cell.start);
    row.cells.iter_mut().filter(is_move).for_each(|cell| *cell = cell.before());
    input.memory.last_record = Some(line.number);
    let draft = input.drafter.add_whole_block(Block::of_one_line(row), line);
    if let Some(&first) = marks.first().filter(|_| !keeps_moves) {
        draft.warn(moves_left_out(first));
    }
}
