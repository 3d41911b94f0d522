//! Checks a draft as a whole, and makes it a puzzle or a list of its mistakes.

mod asides;
mod cage_map;
mod cells;
mod clues;
mod division;
mod fields;
mod givens;
mod maps;
mod marks;
mod shape;
mod slips;
mod stray_cell;
mod values;
mod written;

pub use fields::{Field, Topic};

use super::draft::{BlockKind, Draft};
use crate::language::puzzle::{CheckedPuzzle, Kind};
use crate::text::bounds::MAX_DIAGNOSTICS;
use crate::text::diagnostic::{Code, Diagnostic, Malformed, Problem};

pub fn assemble(mut draft: Draft) -> Result<CheckedPuzzle, Malformed> {
    let puzzle = if draft.is_abandoned { None } else { build(&mut draft) };
    let is_malformed = draft.has_errors();
    let is_one_line = draft.block(BlockKind::Grid).is_some_and(|grid| grid.is_one_line) && !draft.has_clues();
    let Draft { source, start, mut problems, registry, .. } = draft;
    let is_cut = problems.len() > MAX_DIAGNOSTICS;
    problems.sort_by_key(Problem::position);
    problems.truncate(MAX_DIAGNOSTICS);
    if is_cut {
        let message = format!("stopped at the limit of {MAX_DIAGNOSTICS} errors for one puzzle");
        problems.push(Problem::new(Code::Limit, message).help("mend these and run again to see any more"));
    }
    let diagnostics: Vec<Diagnostic> = problems.into_iter().map(|problem| problem.locate(&source)).collect();
    let Some(mut puzzle) = puzzle.filter(|_| !is_malformed) else {
        let mut malformed = Malformed::new(source.in_file(start).1.line, diagnostics);
        malformed.is_one_line = is_one_line;
        return Err(malformed);
    };
    puzzle.origin.is_one_line = is_one_line && puzzle.kind == Kind::Sudoku;
    (puzzle.origin.source, puzzle.origin.start, puzzle.origin.warnings) = (source, start, diagnostics);
    puzzle.origin.registry = registry.map(Into::into);
    Ok(puzzle)
}

/// Reports every mistake that it can see. `None` only ever follows a report.
fn build(draft: &mut Draft) -> Option<CheckedPuzzle> {
    if draft.is_rules_file {
        return Some(CheckedPuzzle::blank(Kind::Board, 1));
    }
    let kind = kind_of(draft)?;
    let size = shape::size_of(draft, kind)?;
    let mut puzzle = CheckedPuzzle::blank(kind, size);
    if kind == Kind::Board {
        puzzle.values = crate::model::Values::one_to(size.min(crate::text::bounds::MAX_SIZE));
        puzzle.layout.rows = draft.board_rows;
    }
    puzzle.notes = std::mem::take(&mut draft.notes).map(|note| note.map(|note| note.value));
    puzzle.notes[0] = puzzle.notes[0].take().or(draft.surroundings.caption.take());
    maps::take_spare_rows(draft, &puzzle.layout);
    maps::take_bare_block(draft);
    shape::check_blocks(draft, &puzzle.layout);
    givens::read_holes(draft, &mut puzzle);
    marks::read_holes(draft, &mut puzzle);
    maps::read(draft, &mut puzzle);
    written::read(draft, &mut puzzle);
    fields::read_boxes(draft, size);
    division::read(draft, &mut puzzle);
    let lack_of_values = values::read(draft, &mut puzzle);
    written::read_symbols(draft, &mut puzzle);
    puzzle.givens = std::mem::take(&mut draft.foreign.givens);
    givens::read(draft, &mut puzzle);
    marks::read(draft, &puzzle);
    clues::read(draft, &mut puzzle);
    values::refuse_givens(draft, &puzzle);
    written::check_needs(draft, &puzzle, lack_of_values);
    written::unroll(draft, &mut puzzle);
    (puzzle.origin.game_id, puzzle.origin.end) =
        (draft.foreign.game_id, (!draft.foreign.is_record && !draft.foreign.has_moves).then_some(draft.end));
    if !draft.has_errors() {
        fields::check(draft, &puzzle);
    }
    if !draft.has_errors() {
        asides::check(draft, &puzzle);
    }
    Some(puzzle)
}

fn kind_of(draft: &mut Draft) -> Option<Kind> {
    if let Some(header) = draft.header {
        return Some(header.kind);
    }
    let (has, has_cages) = (|kind: BlockKind| draft.block(kind).is_some(), draft.has_cages());
    let is_sudoku = has(BlockKind::Grid) || has(BlockKind::Regions) || draft.boxes.is_some();
    let is_sized = draft.size.is_some() || has(BlockKind::Map);
    let caption = draft.surroundings.caption.as_deref().unwrap_or("").to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| caption.contains(word));
    match draft.foreign.implied_kind {
        Some(Kind::Latin) if mentions(&["sudoku"]) => return Some(Kind::Sudoku),
        Some(kind) => return Some(kind),
        None => {}
    }
    let is_lone_map = draft.regions.as_ref().is_some_and(|it| it.keyword.is_none()) && !has(BlockKind::Grid);
    let may_be_killer =
        mentions(&["killer", "sudoku"]) && !mentions(&["kenken", "calcudoku", "mathdoku"]) && has_only_sums(draft);
    let (message, help) = match (is_sized, has_cages, is_sudoku) {
        (_, false, true) if is_lone_map && !draft.has_clues() => (
            "this looks like a map of regions or cages, but no grid or clues go with it",
            "put a jigsaw's grid below its regions, or a clue such as `A: 12+` below a cage map for each letter",
        ),
        (true, true, false) if may_be_killer => (
            "the caption suggests a killer Sudoku, but cages with no header are a KenKen",
            "start the puzzle with `killer` or `kenken`, and its size",
        ),
        (true, true, false) => return Some(Kind::KenKen),
        (false, _, true) | (true, false, true) => return Some(Kind::Sudoku),
        _ if draft.has_errors() => return None,
        (true, true, true) => ("this could be a KenKen or a killer Sudoku", "put `kenken` or `sudoku` before the size"),
        (true, false, false) if draft.has_clues() || !draft.stated_givens.is_empty() => {
            ("this puzzle does not say what kind it is", "put `sudoku` or `latin` before the size")
        }
        (true, false, false) => ("no cages or grid follow this size", "a number alone on a line starts a puzzle"),
        (false, _, false) if mentions(&["futoshiki"]) => {
            ("this belongs to no puzzle", "start a Futoshiki with `latin` and its size, as in `latin 5`")
        }
        (false, _, false) => {
            ("this belongs to no puzzle", "start the puzzle with a header, such as `kenken 6` or `sudoku 9`")
        }
    };
    draft.report(Problem::new(Code::MissingHeader, message).at(draft.start, "the puzzle starts here").help(help));
    None
}

fn has_only_sums(draft: &Draft) -> bool {
    let clues = draft.clues.iter().chain(draft.label_clues.iter().map(|it| &it.clue));
    clues.filter_map(|clue| clue.rule.as_ref()).all(|rule| !rule.is_cage() || rule.is_sum_cage())
}
