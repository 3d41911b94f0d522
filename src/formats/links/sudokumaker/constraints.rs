//! SudokuMaker's constraints, by their numbers.

use super::{GIVENS, REGION_SUM, REGIONS, ROWS_AND_COLUMNS, written};
use crate::bounds::MAX_SIZE;
use crate::formats::links::editors::{Edges, Field, Sheet};
use crate::formats::links::translation::{Refusal, Translation};
use crate::model::Var;
use crate::source::quoted;

pub struct Importer {
    sheet: Sheet,
    edges: Edges,
    /// The marked cells of all the constraints, since they excuse one another.
    maxima: Vec<Var>,
    minima: Vec<Var>,
    group_lines: usize,
}

impl Importer {
    pub fn read(sheet: Sheet, constraints: &[(i64, Field)]) -> Result<Translation, Refusal> {
        let mut it = Self { sheet, edges: Edges::default(), maxima: Vec::new(), minima: Vec::new(), group_lines: 0 };
        let has = |kind: i64| constraints.iter().any(|constraint| constraint.0 == kind);
        it.sheet.diagonals(has(11), has(10))?;
        constraints.iter().try_for_each(|&(kind, constraint)| it.constraint(kind, constraint))?;
        it.sheet.mark("maximum", &it.maxima)?;
        it.sheet.mark("minimum", &it.minima)?;
        it.edges.finish(&mut it.sheet)?;
        Ok(it.sheet.finish())
    }

    fn constraint(&mut self, kind: i64, it: Field) -> Result<(), Refusal> {
        match kind {
            GIVENS | REGIONS | 10 | 11 => Ok(()),
            12 => self.sheet.clue("anti-king", &[]),
            13 => self.sheet.clue("anti-knight", &[]),
            14 => self.sheet.disjoint_groups(),
            15 => self.sheet.clue("non-consecutive", &[]),
            16 => self.groups(it)?.iter().try_for_each(|group| {
                self.sheet.define(written::GLOBAL_GROUP)?;
                self.sheet.line(group.iter().fold("in-every-2x2".into(), |head, digit| format!("{head} {digit}")))
            }),
            100 => self.marks("even", it),
            101 => self.marks("odd", it),
            102 => self.cells(it.get("cells")).map(|cells| self.maxima.extend(cells)),
            103 => self.cells(it.get("cells")).map(|cells| self.minima.extend(cells)),
            200..=202 => self.edge_clues(kind, it),
            300 => self.paths(if it.get("slow").flag()? { "slow-thermo" } else { "thermo" }, it.get("thermometers")),
            301 => self.each(it.get("cages"), |this, cage| {
                let (total, cells) = (this.sheet.figure(cage.get("value"), "cage")?, this.cells(cage.get("cells"))?);
                this.sheet.cage(total, &cells)
            }),
            302 => self.each(it.get("groups"), |this, group| {
                this.cells(group)?.windows(2).try_for_each(|pair| this.sheet.clue("clone", pair))
            }),
            303 => self.each(it.get("clues"), Self::quadruple),
            304 => self.each(it.get("cages"), Self::look_and_say),
            305 => self.cells(it.get("cells")).and_then(|cells| self.sheet.distinct(&cells)),
            400 => self.paths("renban", it.get("lines")),
            401 => self.paths(&format!("whisper {}", it.get("minDifference").number()?), it.get("lines")),
            402 => self.paths("palindrome", it.get("lines")),
            403 => self.paths("between", it.get("lines")),
            REGION_SUM => self.region_sums(it),
            405 => self.sheet.define(written::SEQUENCE).and_then(|()| self.paths("sequence", it.get("lines"))),
            406 => self.group_lines(it),
            407 => self.each(it.get("lines"), |this, line| this.cells(line).and_then(|it| this.sheet.lockout(&it))),
            408 => self.each(it.get("bulbsWithArrows"), |this, arrows| {
                let bulb = this.cells(arrows.get("bulbCells"))?;
                this.each(arrows.get("arrows"), |this, line| {
                    this.cells(line).and_then(|it| this.sheet.arrow(&bulb, &it))
                })
            }),
            409 => self.paths("double-arrow", it.get("lines")),
            500 => self.each(it.get("clues"), Self::little_killer),
            501 => self.outside("sandwich", it),
            502 => self.outside("x-sum", it),
            503 => self.outside("skyscraper", it),
            504 => self.outside("numbered-room", it),
            600 => self.marks("row-indexer", it),
            601 => self.marks("column-indexer", it),
            ROWS_AND_COLUMNS => it.get("areas").each(|area| self.area(area)).map(drop),
            _ => self.no_rule(kind, it),
        }
    }

    fn no_rule(&mut self, kind: i64, it: Field) -> Result<(), Refusal> {
        let drawing = match kind {
            1000 => {
                let name = [it.get("name"), it.get("definition").get("name")].into_iter().find(|it| !it.is_blank());
                let name = name.map(Field::text).transpose()?;
                self.sheet.leave_out(&name.map_or("a script".into(), |name| format!("the script {}", quoted(&name))));
                return Ok(());
            }
            2000 => "lines",
            2001 => "cages",
            2002 => "symbols",
            // Fog only hides the grid.
            4000 | 4001 => return Ok(()),
            _ => {
                self.sheet.leave_out(&format!("the constraint of type {kind}"));
                return Ok(());
            }
        };
        if !it.get(drawing).is_blank() {
            self.sheet.drawn(drawing);
        }
        Ok(())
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
        let Edges { differences, ratios, sums } = &mut self.edges;
        let negative = match kind {
            200 => {
                ratios.ignores_other_colour |= it.get("overrideNegativeRatios").value == false;
                differences
            }
            201 => {
                differences.ignores_other_colour |= it.get("overrideNegativeDifferences").value == false;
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
            self.sheet.leave_out(&format!("the look-and-say cage {}", quoted(&text)));
            return Ok(());
        };
        self.sheet.define(written::LOOK_AND_SAY)?;
        self.sheet.listing("look-and-say", &said, &cells)
    }

    fn region_sums(&mut self, it: Field) -> Result<(), Refusal> {
        if it.get("singleRegionTotals").flag()? && !self.sheet.regions.is_empty() {
            self.sheet.define(written::REGION_TOTALS)?;
            return self.paths("region-totals", it.get("lines"));
        }
        self.each(it.get("lines"), |this, line| this.cells(line).and_then(|cells| this.sheet.region_sum(&cells)))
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
        let Some(total) = self.sheet.figure(clue.get("value"), "little killer")? else { return Ok(()) };
        let steps = match clue.get("diagonal").number()? {
            1 => [(-1, 1), (1, -1)],
            -1 => [(1, 1), (-1, -1)],
            _ => return Err(clue.get("diagonal").wrong("1 or -1")),
        };
        let cells = self.sheet.seen_from(self.place(clue.get("outerCell"), 2)?, &steps);
        let cells = cells.ok_or_else(|| clue.get("outerCell").wrong("a place from which its arrow enters the grid"))?;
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
