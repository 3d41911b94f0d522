//! The JSON of SudokuMaker: its grid here, and its numbered constraints in `constraints`.

mod constraints;
mod cosmetics;
pub mod written;

use serde_json::Value;

use super::editors::{Field, Frame, Sheet, grouped};
use super::translation::{Refusal, Translation, unsupported};
use crate::text::quoted;
use constraints::Importer;

const GIVENS: i64 = 0;
const REGIONS: i64 = 1;
const REGION_SUM: i64 = 404;
const ROWS_AND_COLUMNS: i64 = 2003;
const USUAL_SIZE: usize = 9;
const KEYS: [&str; 15] = [
    "name",
    "author",
    "comment",
    "cells",
    "constraints",
    "type",
    "size",
    "width",
    "height",
    "minDigit",
    "maxDigit",
    "export",
    "messages",
    "id",
    "creationTimestamp",
];

/// `None` if the JSON is not this program's. It is asked of bare JSON too, so it must not claim other programs'.
pub fn from_json(json: &Value) -> Option<Result<Translation, Refusal>> {
    let key = ["puzzle", "sudoku"].into_iter().find(|&key| json[key].is_object())?;
    json.get("formatVersion").map(|_| translate(Field::root(json).get(key)))
}

fn translate(puzzle: Field) -> Result<Translation, Refusal> {
    let (mut binding, mut ignored, mut has_givens) = (Vec::new(), Vec::new(), true);
    for constraint in puzzle.get("constraints").objects()? {
        let kind = constraint.get("type").number()?;
        let (is_disabled, is_ignored) = (constraint.get("disabled").flag()?, constraint.get("solverIgnored").flag()?);
        ignored.extend((is_ignored && !is_disabled).then_some((kind, constraint)));
        if is_disabled || is_ignored {
            has_givens &= kind != GIVENS;
        } else {
            binding.push((kind, constraint));
        }
    }
    let of_kind = |kind: i64| binding.iter().filter(move |it| it.0 == kind).map(|it| it.1);
    let mut frame = frame(puzzle)?;
    frame.has_lines |= of_kind(ROWS_AND_COLUMNS).any(|it| it.get("areas").is_blank());
    frame.reads_regions = of_kind(REGION_SUM).next().is_some();
    let places = frame.shape[0] * frame.shape[1];
    let mut divisions = of_kind(REGIONS).map(|it| labels(it.get("regions"), places));
    frame.regions = divisions.next().transpose()?.unwrap_or_default();
    let mut sheet = Sheet::new(frame)?;
    for labels in divisions {
        grouped(&labels?).iter().try_for_each(|region| sheet.distinct(region))?;
    }
    for (key, keyword) in [("name", "title"), ("author", "author"), ("comment", "rules")] {
        sheet.note(keyword, &puzzle.get(key).text()?);
    }
    for (key, _) in puzzle.members().filter(|(key, field)| !KEYS.contains(key) && !field.is_blank()) {
        sheet.leave_out(&format!("the key {}", quoted(key)), &[]);
    }
    read_cells(&mut sheet, puzzle.get("cells"), has_givens)?;
    Importer::read(sheet, &binding, &ignored)
}

/// The grid before any constraint.
fn frame(puzzle: Field) -> Result<Frame, Refusal> {
    let side = |key| {
        let field = [puzzle.get(key), puzzle.get("size")].into_iter().find(|field| !field.is_absent());
        field.map_or(Ok(USUAL_SIZE), Field::size)
    };
    let shape = [side("height")?, side("width")?];
    let is_sudoku = match puzzle.get("type").text()?.as_str() {
        "" | "sudoku" => true,
        "custom" => false,
        other => return Err(unsupported(format!("this link's type of puzzle, {}, is unknown", quoted(other)))),
    };
    let least = puzzle.get("minDigit").optional_number()?.unwrap_or(1);
    let usual = if is_sudoku { least + shape[1] as i64 - 1 } else { USUAL_SIZE as i64 };
    let values = least..=puzzle.get("maxDigit").optional_number()?.unwrap_or(usual);
    Ok(Frame { shape, values, has_lines: is_sudoku, regions: Vec::new(), reads_regions: false })
}

fn labels(regions: Field, places: usize) -> Result<Vec<Option<i64>>, Refusal> {
    let labels = regions.each(|label| Ok(Some(label.number()?).filter(|&label| label >= 0)))?;
    if labels.len() == places { Ok(labels) } else { Err(regions.wrong(&format!("{places} numbers"))) }
}

fn read_cells(sheet: &mut Sheet, field: Field, has_givens: bool) -> Result<(), Refusal> {
    let (cells, places) = (field.objects()?, sheet.layout().places().len());
    if cells.len() != places {
        return Err(field.wrong(&format!("{places} cells")));
    }
    let mut digits = Vec::new();
    for (cell, fields) in cells.into_iter().enumerate() {
        let digit = fields.get("value").optional_number()?;
        if let (Some(digit), true) = (digit, fields.get("given").flag()? && has_givens) {
            sheet.give(cell, digit)?;
        }
        digits.push(digit);
    }
    // A full grid is the setter's solution, and anything less is work in progress.
    if digits.iter().all(Option::is_some) {
        sheet.solution = digits;
    }
    Ok(())
}
