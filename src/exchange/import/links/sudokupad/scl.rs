//! SudokuPad's own JSON. It is mostly drawings: only givens, regions, cages and a few flags are stated as rules.

use std::ops::RangeInclusive;

use super::metadata;
use crate::exchange::import::links::carried;
use crate::exchange::import::links::drawn::{self, Drawing, Shape};
use crate::exchange::import::links::editors::{Field, Frame, Sheet};
use crate::exchange::import::links::translation::{Refusal, Translation};
use crate::exchange::import::links::unread::{Point, cells_along, look_of};
use crate::model::Var;
use crate::text::bounds::MAX_SIZE;
use crate::text::quoted;

const DRAWINGS: [(&str, &str); 4] =
    [("lines", "line"), ("arrows", "arrow"), ("overlays", "mark"), ("underlays", "mark")];
const OTHER_KEYS: [&str; 11] = [
    "cells",
    "regions",
    "cages",
    "metadata",
    "global",
    "id",
    "cellSize",
    "settings",
    "videos",
    "foglight",
    "triggereffect",
];
const PIXELS_IN_A_CELL: f64 = 64.0;

type Place = [usize; 2];

/// The part of the drawn cells that is the grid. Setters add a margin of cells to hold outside clues.
struct Window {
    drawn: [usize; 2],
    corner: Place,
    shape: [usize; 2],
}

impl Window {
    /// The square that N regions of N cells fill, or else all the cells.
    fn new(drawn: [usize; 2], regions: &[Vec<Place>]) -> Self {
        let side = regions.len();
        let corner = [0, 1].map(|axis| regions.iter().flatten().map(|place| place[axis]).min().unwrap_or(0));
        let square = Self { drawn, corner, shape: [side; 2] };
        let fits = |region: &Vec<Place>| region.len() == side && square.cells(region).is_some();
        let is_inside = [0, 1].iter().all(|&axis| corner[axis] + side <= drawn[axis]);
        if side > 1 && is_inside && regions.iter().all(fits) {
            square
        } else {
            Self { drawn, corner: [0; 2], shape: drawn }
        }
    }

    fn cell(&self, place: Place) -> Option<Var> {
        let along = |axis: usize| place[axis].checked_sub(self.corner[axis]).filter(|&it| it < self.shape[axis]);
        Some(along(0)? * self.shape[1] + along(1)?)
    }

    fn cells(&self, places: &[Place]) -> Option<Vec<Var>> {
        places.iter().map(|&place| self.cell(place)).collect()
    }

    /// A place's name on the grid, which it may be outside.
    fn name(&self, place: Place) -> String {
        let [row, column] = [0, 1].map(|axis| place[axis] as isize - self.corner[axis] as isize + 1);
        format!("r{row}c{column}")
    }

    /// The middle of a place.
    fn centre(&self, place: Place) -> Point {
        let [down, right] = [0, 1].map(|axis| place[axis] as f64 - self.corner[axis] as f64 + 0.5);
        Point { down, right }
    }

    /// The shape of a line, an arrow or a mark, and the cells that it is drawn on.
    fn shape(&self, noun: &str, drawing: Field) -> (Shape, Vec<String>) {
        let point = |pair: Field| {
            let along = |axis: usize| {
                // Minified JSON has its numbers as text.
                let at = pair.value.get(axis)?;
                Some(at.as_f64().or_else(|| at.as_str()?.parse().ok())? - self.corner[axis] as f64)
            };
            Some(Point { down: along(0)?, right: along(1)? })
        };
        let centre = ["center", "ct"].into_iter().find_map(|key| point(drawing.get(key)));
        let path = ["wayPoints", "wp"].into_iter().flat_map(|key| drawing.get(key).list().unwrap_or_default());
        let mut path: Vec<Point> = path.filter_map(point).collect();
        if path.is_empty() {
            path = self.svg_path(&drawing.get("d").text().unwrap_or_default()).unwrap_or_default();
        }
        let cells = centre.map_or_else(|| cells_along(&path), Point::cells);
        let stroke = if noun == "arrow" { Shape::Arrow } else { Shape::Line };
        (centre.map_or_else(|| stroke(path), Shape::Mark), cells)
    }

    /// The points of one stroke of lines and curves, with those that steer the curves.
    fn svg_path(&self, text: &str) -> Option<Vec<Point>> {
        let words = text.strip_prefix('M')?.split(['L', 'Q', 'C', ' ', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<f64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let along = |axis: usize, pixels: f64| pixels / PIXELS_IN_A_CELL - self.corner[axis] as f64;
        Some(numbers.chunks_exact(2).map(|pair| Point { down: along(0, pair[1]), right: along(1, pair[0]) }).collect())
    }

    /// The part of a stored solution that is on the grid.
    fn crop(&self, digits: &[Option<i64>]) -> Vec<Option<i64>> {
        let [rows, columns] = self.drawn;
        let is_inside = |index: &usize| self.cell([index / columns, index % columns]).is_some();
        let count = if digits.len() == rows * columns { digits.len() } else { 0 };
        (0..count).filter(is_inside).map(|index| digits[index]).collect()
    }
}

pub fn translate(json: Field) -> Result<Translation, Refusal> {
    carried::or_json(json.value, || translate_keys(json))
}

fn translate_keys(json: Field) -> Result<Translation, Refusal> {
    let rows = json.get("cells").each(Field::objects)?;
    let drawn = [rows.len(), rows.first().map_or(0, Vec::len)];
    if !drawn.iter().all(|it| (1..=MAX_SIZE).contains(it)) || rows.iter().any(|row| row.len() != drawn[1]) {
        return Err(json.get("cells").wrong(&format!("1 to {MAX_SIZE} rows of one length, up to {MAX_SIZE}")));
    }
    // The minifier leaves `{}` for an empty list.
    let mut regions = json.get("regions").each(|it| if it.is_blank() { Ok(Vec::new()) } else { places(it) })?;
    regions.retain(|region| !region.is_empty());
    let window = Window::new(drawn, &regions);
    let (mut sheet, overlapping) = sheet(json, &window, &regions)?;
    overlapping.iter().try_for_each(|region| sheet.distinct(region))?;
    for (row, cells) in rows.iter().enumerate() {
        for (column, &fields) in cells.iter().enumerate() {
            given(&mut sheet, &window, [row, column], fields)?;
        }
    }
    json.get("metadata").members().try_for_each(|(key, field)| metadata::read(&mut sheet, key, field))?;
    for flag in json.get("global").each(Field::text)? {
        metadata::read(&mut sheet, &flag, Field::root(&true.into()))?;
    }
    let cages = json.get("cages").objects()?;
    let source = stored(json, "source")?;
    // SudokuMaker marks each cage that is a rule, and older tools mark none.
    let marks_rules = source.replace(' ', "").starts_with("SudokuMaker");
    cages.iter().try_for_each(|&it| cage(&mut sheet, &window, it, marks_rules))?;
    for (key, field) in json.members().filter(|(key, field)| !OTHER_KEYS.contains(key) && !field.is_blank()) {
        match DRAWINGS.iter().find(|drawing| drawing.0 == key) {
            Some((_, noun)) => {
                for drawing in field.list().unwrap_or_else(|_| vec![field]).into_iter().filter(|it| !it.is_blank()) {
                    let (shape, cells) = window.shape(noun, drawing);
                    let entry = sheet.unread.add_drawing(noun, &look_of(drawing.value), &cells);
                    sheet.drawings.push(Drawing::of_sudokupad(shape, drawing, entry));
                }
            }
            None if carried::is_key(key) => {}
            None => metadata::read(&mut sheet, key, field)?,
        }
    }
    // Some tools write 0 for a cell that is not checked.
    let digits = window.crop(&sheet.solution).into_iter();
    sheet.solution = digits.map(|digit| digit.filter(|&it| it != 0 || sheet.values().least() == 0)).collect();
    drawn::read(&mut sheet)?;
    Ok(sheet.finish())
}

/// Places may lie outside the drawn cells, where they are only drawings.
fn places(list: Field) -> Result<Vec<Place>, Refusal> {
    list.each(|place| match place.each(Field::number)?[..] {
        [row, column] => Ok([row, column].map(|it| usize::try_from(it).unwrap_or(MAX_SIZE))),
        _ => Err(place.wrong("pairs of a row and a column")),
    })
}

/// The text of a piece of metadata, wherever it is kept.
fn stored(json: Field, key: &str) -> Result<String, Refusal> {
    let field = json.get("metadata").get(key);
    let mut texts = vec![field.value.as_bool().map_or_else(|| field.text(), |flag| Ok(flag.to_string()))?];
    for value in json.get("cages").each(|cage| cage.get("value").text())? {
        texts.extend(metadata::split(&value).filter(|(name, _)| name == key).map(|(_, text)| text.to_owned()));
    }
    Ok(texts.into_iter().find(|text| !text.is_empty()).unwrap_or_default())
}

/// The empty grid, and any regions that overlap earlier ones.
fn sheet(json: Field, window: &Window, regions: &[Vec<Place>]) -> Result<(Sheet, Vec<Vec<Var>>), Refusal> {
    let [rows, columns] = window.shape;
    let (mut labels, mut overlapping) = (vec![None; rows * columns], Vec::new());
    for (label, region) in (0..).zip(regions) {
        let cells = window.cells(region).ok_or_else(|| json.get("regions").wrong("cells of the grid"))?;
        if cells.iter().any(|&cell| labels[cell].is_some()) {
            overlapping.push(cells);
        } else {
            cells.iter().for_each(|&cell| labels[cell] = Some(label));
        }
    }
    let has_no_lines =
        stored(json, "norowcol")? == "true" || json.get("global").each(Field::text)?.contains(&"norowcol".into());
    let has_lines = !has_no_lines && rows == columns;
    let values = values(if has_lines { rows } else { largest_region(regions) }, window, &stored(json, "solution")?);
    let assumed = format!("the range of its digits (taken to be {} to {})", values.start(), values.end());
    let mut sheet =
        Sheet::new(Frame { shape: window.shape, values, has_lines, regions: labels, reads_regions: false })?;
    if !has_lines {
        sheet.leave_out(&assumed, &[]);
    }
    if !has_lines && !has_no_lines {
        sheet.leave_out("the rule for rows and columns on a grid that is not square", &[]);
    }
    Ok((sheet, overlapping))
}

fn largest_region(regions: &[Vec<Place>]) -> usize {
    regions.iter().map(Vec::len).filter(|&cells| cells <= 9).max().unwrap_or(9)
}

/// The format has no digits. They start at 1, unless the stored solution is another run of as many.
fn values(count: usize, window: &Window, solution: &str) -> RangeInclusive<i64> {
    let digits = window.crop(&solution.chars().map(|it| it.to_digit(10).map(i64::from)).collect::<Vec<_>>());
    let last = count as i64;
    let has = |digit| digits.contains(&Some(digit));
    let least = digits.iter().flatten().copied().min().unwrap_or(1);
    let is_run = (least..least + last).all(has) && !has(least + last);
    if is_run { least..=least + last - 1 } else { 1..=last }
}

fn given(sheet: &mut Sheet, window: &Window, place: Place, fields: Field) -> Result<(), Refusal> {
    let name = [window.name(place)];
    for marks in ["pencilMarks", "centremarks", "candidates"].map(|key| fields.get(key)) {
        if marks.list().unwrap_or_default().iter().any(|mark| !mark.is_blank()) {
            sheet.unread.add("pencil marks", &look_of(marks.value), &name);
        }
    }
    let value = fields.get("value");
    let digit = value.number().ok().filter(|&digit| sheet.values().index_of(digit).is_some());
    match (window.cell(place), digit) {
        _ if value.text()?.is_empty() => {}
        (Some(cell), Some(digit)) => sheet.give(cell, digit)?,
        (Some(cell), None) => {
            sheet.leave_out(&format!("the given {} (no digit of this grid)", quoted(&value.text()?)), &[cell]);
        }
        (None, _) => {
            let entry = sheet.unread.add_phrase("clues outside the grid", &look_of(value.value), &name);
            sheet.drawings.push(Drawing::of_sudokupad(Shape::Mark(window.centre(place)), fields, entry));
        }
    }
    Ok(())
}

fn cage(sheet: &mut Sheet, window: &Window, cage: Field, marks_rules: bool) -> Result<(), Refusal> {
    let value = if cage.get("value").is_blank() { cage.get("sum") } else { cage.get("value") };
    if metadata::read_cage(sheet, &value.text()?)? || cage.get("cells").is_blank() {
        return Ok(());
    }
    let places = places(cage.get("cells"))?;
    let names: Vec<String> = places.iter().map(|&place| window.name(place)).collect();
    let Some(cells) = window.cells(&places) else {
        sheet.unread.add("clues outside the grid", &look_of(cage.value), &names);
        return Ok(());
    };
    let has_number = !value.is_blank() && !value.is_label();
    let is_unmarked = cage.get("unique").is_absent();
    if !(cage.get("unique").flag()? || (is_unmarked && has_number && !marks_rules)) {
        let entry = sheet.unread.add_drawing("cage", &look_of(cage.value), &names);
        if !cage.get("hidden").flag().unwrap_or(true) {
            sheet.drawings.push(Drawing::of_sudokupad(Shape::Cage(cells), cage, entry));
        }
        return Ok(());
    }
    let layout = sheet.layout();
    let is_straight = |axis: fn((usize, usize)) -> usize| {
        cells.iter().all(|&cell| axis(layout.position(cell)) == axis(layout.position(cells[0])))
    };
    let is_implied = layout.has_houses && (is_straight(|it| it.0) || is_straight(|it| it.1));
    if !cage.get("hidden").flag()? {
        let total = sheet.figure(value, "cage", &cells)?;
        if value.is_blank() {
            sheet.drawings.push(Drawing::of_sudokupad(Shape::Cage(cells.clone()), cage, None));
        }
        return sheet.cage(total, &cells);
    }
    if !value.is_blank() {
        sheet.leave_out(&format!("the value {} of a hidden cage", quoted(&value.text()?)), &cells);
    }
    if is_implied { Ok(()) } else { sheet.distinct(&cells) }
}
