//! The JSON of f-puzzles, with the keys that its userscripts add.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::carried;
use super::drawn::{self, Drawing};
use super::editors::{Edges, Field, Frame, Sheet, grouped};
use super::sudokupad::metadata;
use super::translation::{Refusal, Translation};
use super::unread::look_of;
use crate::model::{Division, Layout, Var};
use crate::text::diagnostic::{Code, Problem};
use crate::text::quoted;

const COSMETICS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// A cosmetic with one of these only shows a constraint that has a key of its own.
const TWIN_FLAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];
const NO_RULES: [&str; 7] = [
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "foglight",
    "fogofwar",
    "triggereffect",
];
/// A cell's keys that are read with the grid, and those that hold only a player's progress.
const CELL_KEYS: [&str; 12] = [
    "value",
    "given",
    "region",
    "givenPencilMarks",
    "parity",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
];

/// `None` if the JSON is not this program's. It is asked of bare JSON too, so it must not claim other programs'.
pub fn from_json(json: &Value) -> Option<Result<Translation, Refusal>> {
    let mut cells = json["grid"].as_array()?.iter().filter_map(Value::as_array).flatten();
    (cells.any(Value::is_object) && json.get("size").is_some()).then(|| translate(Field::root(json)))
}

pub fn translate(json: Field) -> Result<Translation, Refusal> {
    carried::or_json(json.value, || translate_keys(json))
}

fn translate_keys(json: Field) -> Result<Translation, Refusal> {
    let size = json.get("size").size()?;
    let rows = json.get("grid").each(Field::objects)?;
    if rows.len() != size || rows.iter().any(|row| row.len() != size) {
        return Err(json.get("grid").wrong(&format!("{size} rows of {size} cells")));
    }
    let grid = rows.concat();
    let regions = regions(&grid, size)?;
    let has_small_region = grouped(&regions).iter().any(|region| region.len() < size);
    let reads_regions = ["regionsumline", "regionsum", "boxindexer"].iter().any(|key| !json.get(key).is_blank());
    let frame = Frame { shape: [size; 2], values: 1..=size as i64, has_lines: true, regions, reads_regions };
    let mut importer = Importer { sheet: Sheet::new(frame)?, edges: Edges::default() };
    if has_small_region {
        let problem = Problem::new(Code::NotCarried, format!("a region has fewer than {size} cells"));
        importer.sheet.warn(problem.help("it is read as f-puzzles reads it: no digit repeats in it"));
    }
    grid.iter().enumerate().try_for_each(|(cell, &fields)| importer.grid_cell(cell, fields))?;
    importer.sheet.diagonals(json.get("diagonal+").flag()?, json.get("diagonal-").flag()?)?;
    json.members().filter(|(_, field)| !field.is_blank()).try_for_each(|(key, field)| importer.key(key, field))?;
    importer.cosmetics(json)?;
    importer.negatives(json)
}

fn regions(grid: &[Field], size: usize) -> Result<Vec<Option<i64>>, Refusal> {
    let boxes = Layout::square(size, Division::default_boxes(size));
    let region = |(cell, fields): (Var, &Field)| match fields.value.get("region") {
        None => Ok(boxes.region(cell).map(|region| region as i64)),
        Some(_) => Ok(fields.get("region").optional_number()?.filter(|&region| region >= 0)),
    };
    grid.iter().enumerate().map(region).collect()
}

/// The row and column of `R1C2`.
fn place(name: Field) -> Result<[usize; 2], Refusal> {
    let parse = |text: &str| {
        let (row, column) = text.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some([row.parse().ok()?, column.parse().ok()?])
    };
    name.value.as_str().and_then(parse).ok_or_else(|| name.wrong("a cell such as R1C2"))
}

/// Every string in `value`, of which the cells' names are the ones that matter.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(members) => members.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// The cells that an entry names, with a list for each of its lines.
fn strokes(entry: Field) -> Vec<Vec<String>> {
    let names = |value: &Value| -> Vec<String> {
        let places = strings(value).into_iter().filter_map(|name| place(Field::root(&name.into())).ok());
        places.map(|[row, column]| format!("r{row}c{column}")).collect()
    };
    let cells = [entry.get("cell"), entry.get("cells")].map(|field| names(field.value)).concat();
    match entry.get("lines").list().unwrap_or_default().as_slice() {
        [] if entry.value.is_object() => vec![cells],
        [] => vec![names(entry.value)],
        lines => {
            Some(cells).filter(|it| !it.is_empty()).into_iter().chain(lines.iter().map(|it| names(it.value))).collect()
        }
    }
}

type EntryReader = fn(&mut Importer, Field) -> Result<(), Refusal>;

struct Importer {
    sheet: Sheet,
    edges: Edges,
}

impl Importer {
    fn cell(&self, name: Field) -> Result<Var, Refusal> {
        let [row, column] = place(name)?;
        let cell = self.sheet.layout().cell_at(row.wrapping_sub(1), column.wrapping_sub(1));
        cell.ok_or_else(|| name.wrong("a cell of the grid"))
    }

    /// A list that must be there, though it may be empty.
    fn cells(&self, names: Field) -> Result<Vec<Var>, Refusal> {
        if names.is_absent() { Err(names.wrong("a list of cells")) } else { names.each(|name| self.cell(name)) }
    }

    fn pair(&self, names: Field) -> Result<[Var; 2], Refusal> {
        self.cells(names)?.try_into().map_err(|_| names.wrong("two cells"))
    }

    fn lines(&self, entry: Field) -> Result<Vec<Vec<Var>>, Refusal> {
        let lines = entry.get("lines");
        if lines.is_absent() { Err(lines.wrong("a list of lines")) } else { lines.each(|line| self.cells(line)) }
    }

    fn grid_cell(&mut self, cell: Var, fields: Field) -> Result<(), Refusal> {
        let value = fields.get("value");
        if fields.get("given").flag()? && !value.is_blank() {
            match self.sheet.figure(value, "given", &[cell])? {
                Some(number) if self.sheet.values().index_of(number).is_some() => self.sheet.give(cell, number)?,
                Some(number) => self.sheet.leave_out(&format!("the given {number} (no digit of this grid)"), &[cell]),
                None => {}
            }
        } else {
            self.sheet.listing("allow", &fields.get("givenPencilMarks").each(Field::number)?, &[cell])?;
        }
        // These are the setter's colours. A player's are under `highlight`.
        let colours = [fields.get("cArray"), fields.get("c")].into_iter().find(|field| !field.is_blank());
        let is_white = |colours: &Field| strings(colours.value).iter().all(|it| it.eq_ignore_ascii_case("#FFFFFF"));
        if let Some(colours) = colours.filter(|it| it.value.as_u64().map_or(!is_white(it), |index| index > 0)) {
            let place = self.sheet.names(&[cell]);
            let entry = self.sheet.unread.add_drawing("colour", &look_of(colours.value), &place);
            let shade = Drawing::shade(self.sheet.layout().position(cell), &strings(colours.value).concat(), entry);
            self.sheet.drawings.push(shade);
        }
        match fields.get("parity").text()?.to_lowercase().as_str() {
            "" => {}
            parity @ ("odd" | "even") => self.sheet.clue(parity, &[cell])?,
            _ => return Err(fields.get("parity").wrong("`Odd` or `Even`")),
        }
        for (key, _) in fields.members().filter(|(key, field)| !CELL_KEYS.contains(key) && !field.is_blank()) {
            self.sheet.leave_out(&format!("a cell's key {}", quoted(key)), &[cell]);
        }
        Ok(())
    }

    fn key(&mut self, key: &str, field: Field) -> Result<(), Refusal> {
        match key {
            "size" | "grid" | "diagonal+" | "diagonal-" | "nonconsecutive" | "negative" => {}
            _ if NO_RULES.contains(&key) || COSMETICS.contains(&key) || carried::is_key(key) => {}
            "title" | "author" => self.sheet.note(key, &field.text()?),
            "ruleset" => self.sheet.note("rules", &field.text()?),
            "solution" => self.sheet.solution = metadata::stored_digits(field.value),
            "metadata" => field.members().try_for_each(|(key, field)| metadata::read(&mut self.sheet, key, field))?,
            "antiknight" | "antiking" => {
                field.flag()?;
                self.sheet.clue(&key.replace("anti", "anti-"), &[])?;
            }
            "disjointgroups" => field.flag().and_then(|_| self.sheet.disjoint_groups())?,
            "odd" | "even" | "minimum" | "maximum" => {
                let cells = field.each(|entry| self.cell(entry.get("cell")))?;
                self.sheet.mark(key, &cells)?;
            }
            _ => match Self::reader(key) {
                Some(read) => field.each(|entry| read(self, entry)).map(drop)?,
                None => self.unknown_key(key, field),
            },
        }
        Ok(())
    }

    fn unknown_key(&mut self, key: &str, field: Field) {
        let what = format!("the key {}", quoted(key));
        for entry in field.list().unwrap_or_else(|_| vec![field]) {
            strokes(entry).iter().for_each(|cells| self.sheet.unread.add(&what, &look_of(entry.value), cells));
        }
    }

    /// What carries over one entry in the list at `key`.
    fn reader(key: &str) -> Option<EntryReader> {
        Some(match key {
            "killercage" => Self::killer_cage,
            "extraregion" => |it, entry| it.cells(entry.get("cells")).and_then(|cells| it.sheet.distinct(&cells)),
            "littlekillersum" => Self::little_killer,
            "clone" => Self::clones,
            "quadruple" => |it, entry| {
                let cells = it.cells(entry.get("cells"))?;
                it.sheet.listing("quad", &entry.get("values").each(Field::number)?, &cells)
            },
            "arrow" => |it, entry| {
                let bulb = it.cells(entry.get("cells"))?;
                entry.get("lines").each(|line| it.cells(line))?.iter().try_for_each(|line| it.sheet.arrow(&bulb, line))
            },
            "difference" => |it, entry| it.dot(entry, Edges::difference),
            "ratio" => |it, entry| it.dot(entry, Edges::ratio),
            "xv" => Self::xv,
            "sandwichsum" => |it, entry| it.outside("sandwich", entry),
            "skyscraper" => |it, entry| it.outside("skyscraper", entry),
            "xsum" => |it, entry| it.outside("x-sum", entry),
            "thermometer" => |it, entry| it.paths("thermo", entry),
            "slowthermometer" => |it, entry| it.paths("slow-thermo", entry),
            "palindrome" => |it, entry| it.paths("palindrome", entry),
            "betweenline" => |it, entry| it.paths("between", entry),
            "renban" => |it, entry| it.paths("renban", entry),
            "nabner" => |it, entry| it.paths("nabner", entry),
            "zipperline" => |it, entry| it.paths("zipper", entry),
            "doublearrow" => |it, entry| it.paths("double-arrow", entry),
            "entropicline" => |it, entry| it.paths("entropic", entry),
            "modularline" => |it, entry| it.paths("modular 3", entry),
            "whispers" => |it, entry| match entry.get("value").optional_number()? {
                Some(gap) => it.paths(&format!("whisper {gap}"), entry),
                None => it.paths("whisper", entry),
            },
            "lockout" => |it, entry| it.lines(entry)?.iter().try_for_each(|line| it.sheet.lockout(line)),
            "regionsumline" | "regionsum" => {
                |it, entry| it.lines(entry)?.iter().try_for_each(|line| it.sheet.region_sum(line))
            }
            "rowindexer" => |it, entry| it.marks("row-indexer", entry),
            "columnindexer" => |it, entry| it.marks("column-indexer", entry),
            "boxindexer" => |it, entry| {
                let cells = it.cells(entry.get("cells"))?;
                if it.sheet.has_regions_for("a box indexer", &cells) {
                    it.sheet.mark("box-indexer", &cells)
                } else {
                    Ok(())
                }
            },
            _ => return None,
        })
    }

    fn marks(&mut self, keyword: &str, entry: Field) -> Result<(), Refusal> {
        let cells = self.cells(entry.get("cells"))?;
        self.sheet.mark(keyword, &cells)
    }

    fn paths(&mut self, head: &str, entry: Field) -> Result<(), Refusal> {
        self.lines(entry)?.iter().try_for_each(|line| self.sheet.path(head, line))
    }

    fn outside(&mut self, keyword: &str, entry: Field) -> Result<(), Refusal> {
        self.sheet.outside(keyword, entry.get("value"), entry.get("cell"), place(entry.get("cell"))?)
    }

    fn killer_cage(&mut self, entry: Field) -> Result<(), Refusal> {
        let cells = self.cells(entry.get("cells"))?;
        let is_metadata = metadata::read_cage(&mut self.sheet, &entry.get("value").text()?)?;
        let total = if is_metadata { None } else { self.sheet.figure(entry.get("value"), "cage", &cells)? };
        if entry.get("value").is_blank() {
            self.sheet.drawings.push(Drawing::of_fpuzzles("cage", entry, &[], cells.clone(), None));
        }
        self.sheet.cage(total, &cells)
    }

    fn little_killer(&mut self, entry: Field) -> Result<(), Refusal> {
        if entry.get("value").is_blank() {
            return Ok(());
        }
        let cells = if entry.get("cells").is_blank() {
            let step = match entry.get("direction").text()?.as_str() {
                "UL" => (-1, -1),
                "UR" => (-1, 1),
                "DL" => (1, -1),
                "DR" => (1, 1),
                _ => return Err(entry.get("direction").wrong("UL, UR, DL or DR")),
            };
            let cells = self.sheet.seen_from(place(entry.get("cell"))?, &[step]);
            cells.ok_or_else(|| entry.get("cell").wrong("a place from which its arrow enters the grid"))?
        } else {
            self.cells(entry.get("cells"))?
        };
        let Some(total) = self.sheet.figure(entry.get("value"), "little killer", &cells)? else { return Ok(()) };
        self.sheet.clue(&format!("sum {total}"), &cells)
    }

    fn clones(&mut self, entry: Field) -> Result<(), Refusal> {
        let (cells, copies) = (self.cells(entry.get("cells"))?, self.cells(entry.get("cloneCells"))?);
        match cells.len() {
            length if length != copies.len() => Err(entry.get("cloneCells").wrong("as many cells as `cells`")),
            0 => Ok(()),
            _ => self.sheet.clue("clone", &[cells, copies].concat()),
        }
    }

    fn dot(
        &mut self,
        entry: Field,
        add: impl Fn(&mut Edges, &mut Sheet, Option<i64>, [Var; 2]) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (pair, value) = (self.pair(entry.get("cells"))?, entry.get("value"));
        let number = self.sheet.figure(value, "dot", &pair)?;
        if value.is_label() { Ok(()) } else { add(&mut self.edges, &mut self.sheet, number, pair) }
    }

    fn xv(&mut self, entry: Field) -> Result<(), Refusal> {
        let pair = self.pair(entry.get("cells"))?;
        match entry.get("value").text()?.as_str() {
            "X" | "x" => self.sheet.clue("xv 10", &pair)?,
            "V" | "v" => self.sheet.clue("xv 5", &pair)?,
            "" => {}
            other => self.sheet.leave_out(&format!("the mark {} in `xv`", quoted(other)), &pair),
        }
        Ok(())
    }

    fn cosmetics(&mut self, json: Field) -> Result<(), Refusal> {
        let constraints = json.members().filter(|(key, _)| Self::reader(key).is_some());
        let ruled: FxHashSet<&str> = constraints.flat_map(|(_, field)| strings(field.value)).collect();
        for key in COSMETICS {
            for entry in json.get(key).objects()? {
                let cells = ["cell", "cells", "lines"].map(|key| strings(entry.get(key).value)).concat();
                // A twin can outlive its constraint, in an editor that lacks the userscript.
                let is_twin = TWIN_FLAGS.iter().any(|flag| !entry.get(flag).is_blank())
                    && cells.iter().all(|cell| ruled.contains(cell));
                let is_metadata = key == "cage" && metadata::read_cage(&mut self.sheet, &entry.get("value").text()?)?;
                if !is_twin && !is_metadata {
                    let look = look_of(entry.value);
                    strokes(entry).iter().for_each(|names| self.drawing(key, entry, &look, names));
                }
            }
        }
        Ok(())
    }

    fn drawing(&mut self, key: &str, fields: Field, look: &str, names: &[String]) {
        let entry = self.sheet.unread.add_drawing(key, look, names);
        let names: Vec<Value> = names.iter().map(|name| name.as_str().into()).collect();
        let places: Vec<_> = names.iter().filter_map(|name| place(Field::root(name)).ok()).collect();
        let cells: Result<_, _> = names.iter().map(|name| self.cell(Field::root(name))).collect();
        self.sheet.drawings.push(Drawing::of_fpuzzles(key, fields, &places, cells.unwrap_or_default(), entry));
    }

    fn negatives(self, json: Field) -> Result<Translation, Refusal> {
        let Self { mut sheet, mut edges } = self;
        if json.get("nonconsecutive").flag()? {
            edges.differences.banned.insert(1);
        }
        for name in json.get("negative").each(Field::text)? {
            match name.as_str() {
                "difference" => edges.differences.ban_those_shown_or(1),
                "ratio" => edges.ratios.ban_those_shown_or(2),
                "xv" => edges.sums.banned.extend([5, 10]),
                "foglight" => {}
                _ => sheet.leave_out(&format!("the negative rule {}", quoted(&name)), &[]),
            }
        }
        edges.finish(&mut sheet)?;
        drawn::read(&mut sheet)?;
        Ok(sheet.finish())
    }
}
