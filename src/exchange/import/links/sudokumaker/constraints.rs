//! SudokuMaker's constraints, by their numbers.

use super::{GIVENS, REGION_SUM, REGIONS, ROWS_AND_COLUMNS, cosmetics, written};
use crate::exchange::import::links::editors::strokes::{as_one_line, figures, is_simple, stretches};
use crate::exchange::import::links::editors::{Edges, Field, Sheet};
use crate::exchange::import::links::translation::{Refusal, Translation};
use crate::model::Var;
use crate::text::bounds::MAX_SIZE;
use crate::text::quoted;

const LIFTS_RATIOS: &str = "overrideNegativeRatios";
const LIFTS_DIFFERENCES: &str = "overrideNegativeDifferences";

pub struct Importer {
    sheet: Sheet,
    edges: Edges,
    /// The marked cells of each constraint.
    maxima: Vec<Vec<Var>>,
    minima: Vec<Vec<Var>>,
    group_lines: usize,
}

impl Importer {
    /// `ignored` are the constraints that SudokuMaker shows, but does not solve by.
    pub fn read(sheet: Sheet, constraints: &[(i64, Field)], ignored: &[(i64, Field)]) -> Result<Translation, Refusal> {
        let mut it = Self { sheet, edges: Edges::default(), maxima: Vec::new(), minima: Vec::new(), group_lines: 0 };
        it.write(constraints)?;
        for &(kind, constraint) in ignored {
            const WHAT: &str = "a clue that its solver is told to ignore";
            let mark = it.sheet.mark_end();
            if it.write(&[(kind, constraint)]).is_err() || [GIVENS, REGIONS, ROWS_AND_COLUMNS].contains(&kind) {
                it.sheet.unread.add(WHAT, &format!("type {kind}"), &[]);
            }
            it.sheet.leave_out_since(mark, WHAT);
        }
        Ok(it.sheet.finish())
    }

    fn write(&mut self, constraints: &[(i64, Field)]) -> Result<(), Refusal> {
        (self.edges, self.maxima, self.minima) = Default::default();
        let has = |kind: i64| constraints.iter().any(|constraint| constraint.0 == kind);
        self.sheet.diagonals(has(11), has(10))?;
        constraints.iter().try_for_each(|&(kind, constraint)| self.constraint(kind, constraint))?;
        extremes(&mut self.sheet, "maximum", written::OWN_MAXIMUM, &self.maxima)?;
        extremes(&mut self.sheet, "minimum", written::OWN_MINIMUM, &self.minima)?;
        let lifts = |kind: i64, key: &str, flag: bool| {
            constraints.iter().any(|(other, it)| {
                *other == kind && (it.get(key).value != false) == flag && !it.get("clues").is_blank()
            })
        };
        let is_mixed = |kind, key| lifts(kind, key, true) && lifts(kind, key, false);
        if (is_mixed(200, LIFTS_RATIOS) && !self.edges.ratios.banned.is_empty())
            || (is_mixed(201, LIFTS_DIFFERENCES) && !self.edges.differences.banned.is_empty())
        {
            self.sheet.leave_out("that only some dots lift the other colour's negative rule", &[]);
        }
        std::mem::take(&mut self.edges).finish(&mut self.sheet)
    }

    fn constraint(&mut self, kind: i64, it: Field) -> Result<(), Refusal> {
        match kind {
            GIVENS | REGIONS | 10 | 11 => Ok(()),
            12 => self.sheet.clue("anti-king", &[]),
            13 => self.sheet.clue("anti-knight", &[]),
            14 => self.sheet.disjoint_groups(),
            15 => {
                self.edges.differences.banned.insert(1);
                Ok(())
            }
            16 => self.groups(it)?.iter().try_for_each(|group| {
                self.sheet.define(written::GLOBAL_GROUP)?;
                self.sheet.line(group.iter().fold("in-every-2x2".into(), |head, digit| format!("{head} {digit}")))
            }),
            100 => self.marks("even", it),
            101 => self.marks("odd", it),
            102 => self.cells(it.get("cells")).map(|cells| self.maxima.push(cells)),
            103 => self.cells(it.get("cells")).map(|cells| self.minima.push(cells)),
            200..=202 => self.edge_clues(kind, it),
            300 => self.paths(if it.get("slow").flag()? { "slow-thermo" } else { "thermo" }, it.get("thermometers")),
            301 => self.each(it.get("cages"), |this, cage| {
                let cells = this.cells(cage.get("cells"))?;
                let total = this.sheet.figure(cage.get("value"), "cage", &cells)?;
                this.sheet.cage(total, &cells)
            }),
            302 => self.each(it.get("groups"), |this, group| {
                this.cells(group)?.windows(2).try_for_each(|pair| this.sheet.clue("clone", pair))
            }),
            303 => self.each(it.get("clues"), Self::quadruple),
            304 => self.each(it.get("cages"), Self::look_and_say),
            305 => self.cells(it.get("cells")).and_then(|cells| self.sheet.distinct(&cells)),
            306 => self.marks("counting-circles", it),
            400 => self.figures(it)?.iter().try_for_each(|figure| self.sheet.path("renban", &as_one_line(figure))),
            401 => self.paths(&format!("whisper {}", it.get("minDifference").number()?), it.get("lines")),
            402 => self.paths("palindrome", it.get("lines")),
            403 => self.paths("between", it.get("lines")),
            REGION_SUM => self.region_sums(it),
            405 => self.sheet.define(written::SEQUENCE).and_then(|()| self.paths("sequence", it.get("lines"))),
            406 => self.group_lines(it),
            407 => self.each(it.get("lines"), |this, line| this.cells(line).and_then(|it| this.sheet.lockout(&it))),
            408 => self.each(it.get("bulbsWithArrows"), |this, arrows| {
                let mut bulb = this.cells(arrows.get("bulbCells"))?;
                bulb.sort_unstable();
                this.each(arrows.get("arrows"), |this, line| {
                    this.cells(line).and_then(|it| this.sheet.arrow(&bulb, &it))
                })
            }),
            409 => self.each(it.get("lines"), |this, line| match this.cells(line)? {
                cells if cells.len() < 3 => Ok(()),
                cells => this.sheet.path("double-arrow", &cells),
            }),
            500 => self.each(it.get("clues"), Self::little_killer),
            501 => self.outside("sandwich", it),
            502 => self.outside("x-sum", it),
            503 => self.outside("skyscraper", it),
            504 => self.outside("numbered-room", it),
            600 => self.marks("row-indexer", it),
            601 => self.marks("column-indexer", it),
            ROWS_AND_COLUMNS => it.get("areas").each(|area| self.area(area)).map(drop),
            _ => cosmetics::leave_out(&mut self.sheet, kind, it),
        }
    }

    /// Reads each member of a list that must be there.
    fn each(&mut self, list: Field, read: impl Fn(&mut Self, Field) -> Result<(), Refusal>) -> Result<(), Refusal> {
        if list.is_absent() { Err(list.wrong("a list")) } else { list.each(|item| read(self, item)).map(drop) }
    }

    fn cells(&self, list: Field) -> Result<Vec<Var>, Refusal> {
        let places = self.sheet.layout().places().len();
        if list.is_absent() { Err(list.wrong("a list")) } else { list.each(|it| it.index(places, "cells of the grid")) }
    }

    /// The row and column of a place, among `extra` more rows and columns than the grid has.
    fn place(&self, id: Field, extra: usize) -> Result<[usize; 2], Refusal> {
        let (rows, columns) = (self.sheet.layout().rows + extra, self.sheet.layout().columns + extra);
        id.index(rows * columns, "a place on the grid or its margin").map(|id| [id / columns, id % columns])
    }

    /// The cells above and below an edge, or left and right of it.
    fn pair(&self, edge: Field) -> Result<[Var; 2], Refusal> {
        const WANTED: &str = "an edge between two cells";
        let layout = self.sheet.layout();
        let id = edge.index(2 * layout.places().len(), WANTED)?;
        let (band, column) = (id / layout.columns, id % layout.columns);
        let cell = band / 2 * layout.columns + column;
        let other = layout.step(cell, if band % 2 == 0 { (0, -1) } else { (1, 0) });
        other.map(|other| [cell.min(other), cell.max(other)]).ok_or_else(|| edge.wrong(WANTED))
    }

    /// The sets of digits, each from a mask of bits. A set with none of the grid's digits is no group.
    fn groups(&self, it: Field) -> Result<Vec<Vec<i64>>, Refusal> {
        let digits = |mask: Field| {
            let bits = mask.value.as_u64().ok_or_else(|| mask.wrong("sets of digits"))?;
            let is_set = |digit: &i64| (0..64).contains(digit) && bits >> digit & 1 == 1;
            Ok(self.sheet.values().iter().copied().filter(is_set).collect::<Vec<i64>>())
        };
        let mut groups = it.get("groups").each(digits)?;
        groups.retain(|group| !group.is_empty());
        let is_sound = (1..=MAX_SIZE).contains(&groups.len());
        if is_sound { Ok(groups) } else { Err(it.get("groups").wrong(&format!("1 to {MAX_SIZE} sets of digits"))) }
    }

    fn marks(&mut self, keyword: &str, it: Field) -> Result<(), Refusal> {
        let cells = self.cells(it.get("cells"))?;
        self.sheet.mark(keyword, &cells)
    }

    fn paths(&mut self, head: &str, lines: Field) -> Result<(), Refusal> {
        self.each(lines, |this, line| this.cells(line).and_then(|cells| this.sheet.path(head, &cells)))
    }

    fn outside(&mut self, keyword: &str, it: Field) -> Result<(), Refusal> {
        self.each(it.get("clues"), |this, clue| {
            let place = this.place(clue.get("outerCell"), 2)?;
            this.sheet.outside(keyword, clue.get("value"), clue.get("outerCell"), place)
        })
    }

    fn edge_clues(&mut self, kind: i64, it: Field) -> Result<(), Refusal> {
        self.each(it.get("clues"), |this, clue| {
            let (pair, value) = (this.pair(clue.get("edge"))?, clue.get("value"));
            match (kind, value.optional_number()?) {
                (200, number) => this.edges.difference(&mut this.sheet, number, pair),
                (201, number) => this.edges.ratio(&mut this.sheet, number, pair),
                (_, Some(total @ (5 | 10))) => this.sheet.clue(&format!("xv {total}"), &pair),
                _ => Err(value.wrong("5 or 10")),
            }
        })?;
        let has_dots = !it.get("clues").is_blank();
        let Edges { differences, ratios, sums } = &mut self.edges;
        let negative = match kind {
            200 => {
                ratios.ignores_other_colour |= has_dots && it.get(LIFTS_RATIOS).value == false;
                differences
            }
            201 => {
                differences.ignores_other_colour |= has_dots && it.get(LIFTS_DIFFERENCES).value == false;
                ratios
            }
            _ => sums,
        };
        negative.banned.extend(it.get("negative").each(Field::number)?);
        Ok(())
    }

    fn quadruple(&mut self, clue: Field) -> Result<(), Refusal> {
        let [row, column] = self.place(clue.get("corner"), 1)?;
        let around = [(1, 1), (1, 0), (0, 1), (0, 0)].into_iter();
        let cell = |(up, left)| self.sheet.layout().cell_at(row.checked_sub(up)?, column.checked_sub(left)?);
        let cells: Vec<Var> = around.filter_map(cell).collect();
        self.sheet.listing("quad", &clue.get("digits").each(Field::number)?, &cells)
    }

    fn look_and_say(&mut self, cage: Field) -> Result<(), Refusal> {
        let (text, cells) = (cage.get("value").text()?, self.cells(cage.get("cells"))?);
        let said: Option<Vec<i64>> = text.chars().map(|digit| digit.to_digit(10).map(i64::from)).collect();
        let Some(said) = said.filter(|said| said.len() % 2 == 0) else {
            self.sheet.leave_out(&format!("the look-and-say cage {}", quoted(&text)), &cells);
            return Ok(());
        };
        self.sheet.define(written::LOOK_AND_SAY)?;
        self.sheet.listing("look-and-say", &said, &cells)
    }

    fn figures(&self, it: Field) -> Result<Vec<Vec<Vec<Var>>>, Refusal> {
        let lines = it.get("lines");
        if lines.is_absent() { Err(lines.wrong("a list")) } else { lines.each(|line| self.cells(line)).map(figures) }
    }

    fn region_sums(&mut self, it: Field) -> Result<(), Refusal> {
        let is_by_region = it.get("singleRegionTotals").flag()?;
        for figure in self.figures(it)? {
            let (line, layout) = (as_one_line(&figure), self.sheet.layout());
            let is_plain = is_simple(&line) && figure.len() == 1 && line.iter().all(|&it| layout.region(it).is_some());
            if self.sheet.regions.is_empty() || (is_plain && !is_by_region) {
                self.sheet.region_sum(&line)?;
            } else if is_by_region {
                self.sheet.define(written::REGION_TOTALS)?;
                self.sheet.path("region-totals", &line)?;
            } else {
                self.branching_region_sum(&figure)?;
            }
        }
        Ok(())
    }

    fn branching_region_sum(&mut self, figure: &[Vec<Var>]) -> Result<(), Refusal> {
        stretches(figure, self.sheet.layout()).windows(2).try_for_each(|pair| {
            self.sheet.define(written::EQUAL_STRETCHES)?;
            self.sheet.clue(&format!("equal-stretches {}", pair[0].len()), &pair.concat())
        })
    }

    fn group_lines(&mut self, it: Field) -> Result<(), Refusal> {
        if it.get("lines").list()?.is_empty() {
            return Ok(());
        }
        let mut groups = self.groups(it)?;
        groups.sort();
        let (values, count) = (self.sheet.values(), groups.len());
        let outer = (values.len() + 1) / 3;
        let thirds = [&values[..outer], &values[outer..values.len() - outer], &values[values.len() - outer..]];
        let class = |first: &i64| values.iter().copied().filter(|it| (it - first) % count as i64 == 0).collect();
        let head = if groups == thirds {
            "entropic".into()
        } else if groups == values.iter().take(count).map(class).collect::<Vec<Vec<i64>>>() {
            format!("modular {count}")
        } else {
            let (name, definition) = written::group_line(self.group_lines, &groups);
            self.group_lines += 1;
            self.sheet.define(&definition)?;
            name
        };
        self.paths(&head, it.get("lines"))
    }

    fn little_killer(&mut self, clue: Field) -> Result<(), Refusal> {
        if clue.get("value").is_blank() {
            return Ok(());
        }
        let steps = match clue.get("diagonal").number()? {
            1 => [(-1, 1), (1, -1)],
            -1 => [(1, 1), (-1, -1)],
            _ => return Err(clue.get("diagonal").wrong("1 or -1")),
        };
        let cells = self.sheet.seen_from(self.place(clue.get("outerCell"), 2)?, &steps);
        let cells = cells.ok_or_else(|| clue.get("outerCell").wrong("a place from which its arrow enters the grid"))?;
        let Some(total) = self.sheet.figure(clue.get("value"), "little killer", &cells)? else { return Ok(()) };
        self.sheet.clue(&format!("sum {total}"), &cells)
    }

    /// A rectangle in whose rows and columns no digit repeats.
    fn area(&mut self, area: Field) -> Result<(), Refusal> {
        const WANTED: &str = "a rectangle within the grid";
        let span = |start, length, end: usize| {
            let start = area.get(start).index(end, WANTED)?;
            Ok::<_, Refusal>(start..start + area.get(length).index(end - start + 1, WANTED)?)
        };
        let width = self.sheet.layout().columns;
        let (rows, columns) = (span("y", "height", self.sheet.layout().rows)?, span("x", "width", width)?);
        let across = rows.clone().map(|row| columns.clone().map(|column| row * width + column).collect::<Vec<Var>>());
        let down = columns.clone().map(|column| rows.clone().map(|row| row * width + column).collect());
        across.chain(down).try_for_each(|line| self.sheet.distinct(&line))
    }
}

/// A marked cell is excused only by those of its own constraint, where the keyword excuses it by any.
fn extremes(sheet: &mut Sheet, keyword: &str, definition: &str, groups: &[Vec<Var>]) -> Result<(), Refusal> {
    match groups.iter().filter(|cells| !cells.is_empty()).collect::<Vec<_>>().as_slice() {
        [only] => sheet.mark(keyword, only),
        groups => groups.iter().try_for_each(|cells| {
            sheet.define(definition)?;
            sheet.mark(&format!("own-{keyword}"), cells)
        }),
    }
}
