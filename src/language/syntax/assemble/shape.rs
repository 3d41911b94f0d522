//! The size of the grid, and whether each block of rows has it.

use crate::language::puzzle::Kind;
use crate::language::syntax::block::{Block, MAX_ROWS};
use crate::language::syntax::draft::{BlockKind, Draft};
use crate::language::syntax::row::Row;
use crate::model::Layout;
use crate::text::Span;
use crate::text::bounds::MAX_SIZE;
use crate::text::diagnostic::{Code, Problem, plural};

/// Nine candidates for each of 81 cells.
pub const PENCIL_LINE: usize = 729;
const LINE_LENGTHS: [usize; 7] = [16, 36, 81, 144, 256, 625, PENCIL_LINE];

pub fn size_of(draft: &mut Draft, kind: Kind) -> Option<usize> {
    let known = draft.known_size();
    for block in [&mut draft.grid, &mut draft.regions, &mut draft.map].into_iter().flatten() {
        block.settle_doubts(known, &draft.source);
        block.drop_table_heading(&draft.source);
        block.is_one_line |= block.may_be_flat
            && kind != Kind::Board
            && matches!(&block.rows[..], [row] if [16, 36].contains(&row.cells.len()));
        block.drop_trailing_fields(known);
    }
    if draft.size.is_some() {
        return known;
    }
    let problem = match draft.blocks().find(|block| !block.rows.is_empty()) {
        Some(block) => match size_shown(block, draft) {
            Ok(size) => return Some(size),
            Err(problem) => problem,
        },
        None if kind == Kind::Sudoku => return Some(9),
        None if draft.has_errors() => return None,
        None => Problem::new(Code::BadSize, format!("`{}` needs a size", kind.keyword()))
            .at(draft.header_span(), "expected a number after this")
            .help(format!("give the number of rows, as in `{} 6`", kind.keyword())),
    };
    draft.report(problem);
    None
}

fn size_shown(block: &Block, draft: &Draft) -> Result<usize, Problem> {
    let (width, first) = (block.width(), block.rows[0].span);
    let side = width.isqrt();
    let is_low = |row: &Row| row.is_packed && row.stays_within(4, draft.source.line(row.span.line).unwrap_or(""));
    match width {
        PENCIL_LINE if block.is_one_line && block.rows[0].is_packed => Ok(9),
        _ if block.is_one_line
            && side * side == width
            && side <= MAX_SIZE
            && (LINE_LENGTHS.contains(&width)
                || !block.rows[0].is_packed
                || width == 64
                || draft.regions.is_some()) =>
        {
            Ok(side)
        }
        _ if block.is_one_line => {
            let text = draft.source.line(first.line).unwrap_or("");
            let has_room = |length: &usize| *length >= 81 || block.rows[0].stays_within(length.isqrt(), text);
            Err(line_length(
                first,
                width,
                LINE_LENGTHS.into_iter().filter(has_room).min_by_key(|it| it.abs_diff(width)),
            ))
        }
        16 if block.rows.iter().all(is_low)
            && block.rows.len() == 16
            && block.keyword.is_none()
            && draft.header.is_none()
            && block.frame.is_empty()
            && !draft.foreign.is_record =>
        {
            let problem = Problem::new(Code::Ambiguous, "these lines could be sixteen 4x4 puzzles or one 16x16");
            let help = "for one puzzle, put `sudoku 16` above them; for several, part them by blank lines or use `--from line`";
            Err(problem.at(first, "16 lines of 16 cells, none above 4").help(help))
        }
        1..=MAX_SIZE => Ok(width),
        _ => Err(Problem::new(Code::BadSize, format!("this row is no size: the limit is 1 to {MAX_SIZE} cells"))
            .at(first, plural(width, "cell"))),
    }
}

fn line_length(span: Span, found: usize, wanted: Option<usize>) -> Problem {
    let wanted = wanted.unwrap_or(81);
    let label =
        if found < wanted { format!("{} too few", wanted - found) } else { format!("{} too many", found - wanted) };
    Problem::new(Code::LineLength, format!("this line has {}, not {wanted}", plural(found, "cell")))
        .at(span, label)
        .help("a puzzle on one line gives every cell, with `.` or `0` for each blank")
}

pub fn check_blocks(draft: &mut Draft, layout: &Layout) {
    for kind in BlockKind::ALL {
        let Some(mut block) = draft.slot(kind).take() else { continue };
        check_block(&mut block, layout, draft);
        *draft.slot(kind) = Some(block);
    }
}

/// Reports the rows that do not fit. A block that is wholly misshapen is emptied, so that it draws one error.
pub fn check_block(block: &mut Block, layout: &Layout, draft: &mut Draft) {
    let size = layout.columns;
    let blank = if layout.has_houses { "`.` or `0`" } else { "`.`" };
    if let Some(problem) = wrong_shape(block, layout, draft) {
        draft.report(problem);
        block.rows.clear();
    } else if !block.is_one_line {
        for (index, row) in block.rows.iter().enumerate().filter(|(_, row)| row.cells.len() != size) {
            let message = format!("row {} has {}, not {size}", index + 1, plural(row.cells.len(), "cell"));
            let problem = Problem::new(Code::RowLength, message);
            let problem = match row.cells.get(size) {
                Some(&extra) => problem.at(extra.to(row.span), "past the end of the row"),
                None => problem.at(row.span, format!("{} too few", size - row.cells.len())),
            };
            draft.report(problem.help(format!("give every cell of the row, with {blank} for each blank")));
        }
        if block.rows.len() != layout.rows {
            draft.report(wrong_height(block, layout));
        }
    }
}

fn wrong_shape(block: &Block, layout: &Layout, draft: &Draft) -> Option<Problem> {
    let (rows, size) = (layout.rows, layout.columns);
    let Some(first) = block.rows.first() else {
        let problem = Problem::new(Code::RowCount, "no rows follow this")
            .at(block.first_span(), format!("expected {}", plural(rows, "row")));
        return Some(problem.help("put the rows on the lines below it"));
    };
    let (width, height) = (block.width(), block.rows.len());
    if block.is_one_line {
        let fits = width == rows * size || (size == 9 && layout.has_houses && width == PENCIL_LINE);
        let problem = (!fits).then(|| line_length(first.span, width, Some(rows * size)))?;
        return Some(
            match draft
                .size
                .map(|size| size.span)
                .filter(|&span| span != Span::default() && layout.has_houses && LINE_LENGTHS.contains(&width))
            {
                Some(span) => problem.at(span, "read as the size").help(size_help(
                    draft,
                    size,
                    if width == PENCIL_LINE { 9 } else { width.isqrt() },
                )),
                None => problem,
            },
        );
    }
    if height == rows + 1 && width == size && block.has_column_labels(&draft.source) {
        let problem = row_count(height, layout).at(first.span, "perhaps column labels");
        return Some(problem.help("delete this line if it only labels the columns"));
    }
    if width + rows == height + size + 1 && height > 3 && block.has_row_numbers(&draft.source) {
        let problem = Problem::new(Code::RowLength, format!("these {height} rows have {width} cells each"));
        return Some(
            problem
                .at(first.cells[0], "perhaps a row number")
                .help("delete the first cell of each row if it only numbers the rows"),
        );
    }
    if 2 * block.rows.iter().filter(|row| row.cells.len() == size).count() >= height {
        return None;
    }
    let is_even = block.rows.iter().all(|row| row.cells.len() == width);
    Some(match draft.size.map(|size| size.span) {
        // An answer takes its size from its puzzle, which is in another file.
        Some(span) if is_even && span == Span::default() => {
            let message = format!("the puzzle is {rows}x{size}, but this grid's rows have {}", plural(width, "cell"));
            Problem::new(Code::RowLength, message)
                .at(first.span, format!("expected {size} cells"))
                .help("check that it is the answer to this puzzle")
        }
        Some(span) if is_even && !layout.has_houses => {
            let found = format!("{} of {}", plural(height, "row"), plural(width, "cell"));
            let what = if block.is_at_corners { "the board's corners are" } else { "the board is" };
            Problem::new(Code::RowLength, format!("{what} {rows}x{size}, but this has {found}"))
                .at(first.span, plural(width, "cell"))
                .at(span, "the size")
                .help(format!("give {} of {}, with `.` for each blank", plural(rows, "row"), plural(size, "cell")))
        }
        Some(span) if is_even => {
            let message =
                format!("the size is {size}, but the grid has {} of {}", plural(height, "row"), plural(width, "cell"));
            Problem::new(Code::RowLength, message)
                .at(first.span, plural(width, "cell"))
                .at(span, "the size")
                .help(size_help(draft, size, width))
        }
        _ => Problem::new(Code::RaggedRows, "the rows of this grid differ in length")
            .at(first.span, plural(first.cells.len(), "cell"))
            .help(match layout.has_houses {
                true => {
                    "write `.` or `0` for each blank, since spaces cannot be counted; write a cage as `12+ r1c1 r1c2`"
                }
                false => "write `.` for each blank, since spaces cannot be counted",
            }),
    })
}

/// Advice for a grid that is `found` cells wide under a size of `given`.
fn size_help(draft: &Draft, given: usize, found: usize) -> String {
    let kind = draft.header.map_or(Kind::Sudoku, |header| header.kind).keyword();
    match given * given == found {
        true => format!("the size counts the rows of the whole grid, not of a box: `{kind} {found}`"),
        false => format!("write `{kind} {found}`; or, if {given} only numbers the puzzle, write it as `#{given}`"),
    }
}

fn row_count(height: usize, layout: &Layout) -> Problem {
    let count = if height == MAX_ROWS { format!("{height} rows or more") } else { plural(height, "row") };
    let message = match layout.has_houses {
        true => format!("this grid has {count}, but its rows have {}", plural(layout.columns, "cell")),
        false => format!("this has {count}, but the board has {}", layout.rows),
    };
    Problem::new(Code::RowCount, message)
}

fn wrong_height(block: &Block, layout: &Layout) -> Problem {
    let (height, size) = (block.rows.len(), layout.rows);
    let problem = row_count(height, layout);
    let Some(extra) = block.rows.get(size) else {
        let missing = size - height;
        let label = format!("{} should follow", plural(missing, "more row"));
        return problem
            .at(block.rows[height - 1].span, label)
            .help(format!("a {size}x{} grid has {size} rows", layout.columns));
    };
    problem
        .at(extra.span, format!("row {}", size + 1))
        .help("remove the extra row, or leave a blank line before the next puzzle")
}

/// Each cell of the grid with its text's span, leaving out the rows that are already reported.
pub fn cells_of<'a>(block: &'a Block, layout: &Layout) -> impl Iterator<Item = (usize, Span)> + Clone + use<'a> {
    let size = layout.columns;
    let rows = block
        .rows
        .iter()
        .take(layout.rows)
        .enumerate()
        .filter(move |(_, row)| block.is_one_line || row.cells.len() == size);
    rows.flat_map(move |(index, row)| {
        row.cells.iter().enumerate().map(move |(column, &span)| (index * size + column, span))
    })
}
