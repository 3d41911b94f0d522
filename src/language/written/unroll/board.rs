//! The functions that tell where cells are.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::fault::{Outcome, Slip};
use super::value::{List, Value};
use super::{Reliance, Unroller};
use crate::language::puzzle::Clue;
use crate::language::written::Function;
use crate::model::terms::Truth;
use crate::model::{SIDE_STEPS, Var};
use crate::text::bounds::MAX_BOARD_SIDE;
use crate::text::diagnostic::Code;

/// More steps than any board has room for.
const FAR: i64 = MAX_BOARD_SIDE as i64 + 1;
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const AROUND: [(isize, isize); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const KNIGHTS: [(isize, isize); 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

impl Unroller<'_> {
    /// Its first cells. The arguments are a cell, and then a way or its two steps.
    pub(super) fn ray(&mut self, arguments: &[Value], most: usize) -> Outcome<Value> {
        self.rely_on(Reliance::Outline);
        let [down, right] = match arguments {
            [_, down, right] => [self.integer(down)?, self.integer(right)?],
            _ => match &self.closed(&arguments[1])?[..] {
                [down, right] => [self.integer(&down.value)?, self.integer(&right.value)?],
                _ => return Err(Slip::wrong_type("a way, such as `[0, 1]`", &arguments[1])),
            },
        };
        let (layout, step) = (&self.puzzle.layout, (down.clamp(-FAR, FAR) as isize, right.clamp(-FAR, FAR) as isize));
        if step == (0, 0) {
            let help = "give a step down or right";
            return Err(Slip::new(Code::BadRange, "a ray must go somewhere", "both steps are 0", help));
        }
        let first = layout.step(self.cell(&arguments[0])?.place, step);
        let cells = std::iter::successors(first, |&cell| layout.step(cell, step)).take(most);
        Ok(Value::cells(cells.collect::<smallvec::SmallVec<[Var; 16]>>()))
    }

    pub(super) fn on_board(&mut self, function: Function, arguments: &[Value]) -> Outcome<Value> {
        self.rely_on(match function {
            Function::Values => Reliance::Nothing,
            Function::Regions | Function::RegionOf | Function::Passes | Function::Walled => Reliance::Layout,
            _ => Reliance::Outline,
        });
        let layout = &self.puzzle.layout;
        let moves = |place: Var, steps: &[(isize, isize)]| {
            Value::cells(
                steps.iter().filter_map(|&step| layout.step(place, step)).collect::<smallvec::SmallVec<[Var; 8]>>(),
            )
        };
        let value = match (function, arguments) {
            (
                Function::Cells
                | Function::Rows
                | Function::Columns
                | Function::Lines
                | Function::Regions
                | Function::Values,
                [],
            ) => {
                return Ok(self.board_list(function));
            }
            (Function::Row, [cell]) => Value::fixed(layout.position(self.cell(cell)?.place).0 as i64 + 1),
            (Function::Column, [cell]) => Value::fixed(layout.position(self.cell(cell)?.place).1 as i64 + 1),
            (Function::At, [row, column]) => {
                let (row, column) = (self.integer(row)?, self.integer(column)?);
                let position = usize::try_from(row - 1).ok().zip(usize::try_from(column - 1).ok());
                position.and_then(|(row, column)| layout.cell_at(row, column)).map_or(Value::NoCell, Value::cell)
            }
            (Function::Cages, []) => {
                self.rely_on(Reliance::OtherClues);
                self.charge(self.puzzle.clues.iter().map(|clue| 1 + clue.cells.len()).sum())?;
                let cages = self.puzzle.clues.iter().filter(|clue| clue.rule.is_cage());
                Value::list(cages.map(|cage| Value::cells(cage.cells.iter().copied())))
            }
            (Function::RowOf, [cell]) => self.nth_of(Function::Rows, layout.position(self.cell(cell)?.place).0),
            (Function::ColumnOf, [cell]) => self.nth_of(Function::Columns, layout.position(self.cell(cell)?.place).1),
            (Function::RegionOf, [cell]) => {
                let region = layout.region(self.cell(cell)?.place);
                let cells = || {
                    self.terms.work += layout.places().len() / 16;
                    Value::cells(layout.cells().filter(|&cell| region.is_some() && layout.region(cell) == region))
                };
                self.region_lists.entry(region).or_insert_with(cells).clone()
            }
            (Function::Neighbours, [cell]) => moves(self.cell(cell)?.place, &SIDES),
            (Function::Around, [cell]) if !matches!(cell, Value::Place(_)) => moves(self.cell(cell)?.place, &AROUND),
            (Function::Knights, [cell]) => moves(self.cell(cell)?.place, &KNIGHTS),
            (Function::Ray, [_, _] | [_, _, _]) => self.ray(arguments, usize::MAX)?,
            (Function::Rect, [a, b]) => {
                let (a, b) = (layout.position(self.cell(a)?.place), layout.position(self.cell(b)?.place));
                Value::cells(self.rectangle((a.0.min(b.0), a.1.min(b.1)), a.0.abs_diff(b.0) + 1, a.1.abs_diff(b.1) + 1))
            }
            (Function::Blocks | Function::Tiles, [height, width]) => {
                let (height, width) =
                    (self.integer(height)?.clamp(0, FAR) as usize, self.integer(width)?.clamp(0, FAR) as usize);
                if height * width == 0 {
                    return Err(Slip::new(
                        Code::BadRange,
                        "a block is at least 1x1",
                        "this one is empty",
                        "check the numbers",
                    ));
                }
                if function == Function::Tiles {
                    self.charge(layout.places().len())?;
                    let tile = |(row, column): (usize, usize)| row / height * layout.columns + column / width;
                    let mut tiles = layout.grouped_by(|cell| Some(tile(layout.position(cell))));
                    tiles.sort_unstable();
                    return Ok(Value::list(tiles.into_iter().map(Value::cells)));
                }
                let fits =
                    |&(row, column): &(usize, usize)| row + height <= layout.rows && column + width <= layout.columns;
                let corners: Vec<_> = layout.cells().map(|cell| layout.position(cell)).filter(fits).collect();
                self.charge(corners.len() * height * width)?;
                let blocks = corners.into_iter().map(|corner| self.rectangle(corner, height, width));
                Value::list(blocks.filter(|block| block.len() == height * width).map(Value::cells))
            }
            (Function::Unmarked, [marks]) => self.unmarked(marks)?,
            (Function::Passes, [line]) => {
                let walls = self.walls();
                self.split(line, |a, b| layout.region(a) == layout.region(b) && !walls.contains(&[a.min(b), a.max(b)]))?
            }
            (Function::Walled, [a, b]) => {
                let (a, b) = (self.cell(a)?.place, self.cell(b)?.place);
                Value::Truth(Truth::Fixed(
                    layout.region(a) != layout.region(b) || self.walls().contains(&[a.min(b), a.max(b)]),
                ))
            }
            (Function::Segments, [line]) => {
                self.split(line, |a, b| matches!(layout.distance(a, b), (0, 1) | (1, 0)))?
            }
            _ => return self.on_places(function, arguments),
        };
        self.terms.work += if let Value::List(list) = &value { list.len() } else { 0 };
        Ok(value)
    }

    /// The two cells of each `wall`, the earlier first.
    fn walls(&mut self) -> Rc<FxHashSet<[Var; 2]>> {
        self.rely_on(Reliance::OtherClues);
        let pair = |clue: &Clue| Some([*clue.cells.iter().min()?, *clue.cells.iter().max()?]);
        let walls = || self.puzzle.clues.iter().filter(|clue| clue.rule.is_keyword("wall")).filter_map(pair).collect();
        Rc::clone(self.walls.get_or_insert_with(|| Rc::new(walls())))
    }

    fn unmarked(&mut self, marks: &Value) -> Outcome<Value> {
        let mut marked = FxHashSet::default();
        for mark in self.closed(marks)?.iter() {
            if let [a, b] = &self.closed(&mark.value)?[..] {
                let (a, b) = (self.cell(&a.value)?.place, self.cell(&b.value)?.place);
                marked.insert([a.min(b), a.max(b)]);
            }
        }
        let pairs = self.puzzle.layout.pairs(&SIDE_STEPS).into_iter().filter(|pair| !marked.contains(pair));
        Ok(Value::list(pairs.map(Value::cells)))
    }

    fn board_list(&mut self, function: Function) -> Value {
        if let Some(list) = self.board_lists.get(&function) {
            return list.clone();
        }
        let layout = &self.puzzle.layout;
        let rows = (0..layout.rows).map(|row| Value::cells(self.rectangle((row, 0), 1, layout.columns)));
        let columns = (0..layout.columns).map(|column| Value::cells(self.rectangle((0, column), layout.rows, 1)));
        let list = match function {
            Function::Rows => Value::list(rows),
            Function::Columns => Value::list(columns),
            Function::Lines => Value::list(rows.chain(columns)),
            Function::Regions => {
                let mut regions = layout.grouped_by(|cell| layout.region(cell));
                regions.sort_unstable();
                Value::list(regions.into_iter().map(Value::cells))
            }
            Function::Values => Value::list(self.puzzle.values.iter().map(|&value| Value::fixed(value))),
            _ => Value::cells(layout.cells()),
        };
        self.board_lists.entry(function).or_insert(list).clone()
    }

    fn nth_of(&mut self, lists: Function, index: usize) -> Value {
        match self.board_list(lists) {
            Value::List(lists) => lists[index].value.clone(),
            other => other,
        }
    }

    fn rectangle(&self, (top, left): (usize, usize), height: usize, width: usize) -> Vec<Var> {
        let places = (top..top + height).flat_map(|row| (left..left + width).map(move |column| (row, column)));
        places.filter_map(|(row, column)| self.puzzle.layout.cell_at(row, column)).collect()
    }

    /// Row and column count from 1.
    pub(super) fn cell_at(&self, row: i64, column: i64) -> Outcome<Value> {
        let layout = &self.puzzle.layout;
        let position = usize::try_from(row - 1).ok().zip(usize::try_from(column - 1).ok());
        position.and_then(|(row, column)| layout.cell_at(row, column)).map(Value::cell).ok_or_else(|| {
            let is_inside = position.is_some_and(|(row, column)| row < layout.rows && column < layout.columns);
            let what = if is_inside {
                "a hole".into()
            } else {
                format!("outside the {}x{} grid", layout.rows, layout.columns)
            };
            Slip::new(
                Code::OutsideGrid,
                format!("r{row}c{column} is {what}"),
                "no such cell",
                "rows and columns count from 1",
            )
        })
    }

    pub(super) fn straight_run(&mut self, from: Var, to: Var) -> Outcome<Value> {
        let layout = &self.puzzle.layout;
        let (down, across) = layout.distance(from, to);
        if down != across && down != 0 && across != 0 {
            let message = format!("{} and {} are in no straight line", layout.name(from), layout.name(to));
            return Err(Slip::new(
                Code::BadRange,
                message,
                "no row, column or diagonal",
                "for a rectangle, use `rect`",
            ));
        }
        let length = down.max(across);
        self.charge(length)?;
        let step = (to as isize - from as isize) / length.max(1) as isize;
        let places = (0..=length).map(|index| from.wrapping_add_signed(step * index as isize));
        Ok(Value::cells(places.filter(|&place| layout.is_cell(place)).collect::<Vec<_>>()))
    }

    fn split(&mut self, line: &Value, are_together: impl Fn(Var, Var) -> bool) -> Outcome<Value> {
        let line = self.closed(line)?;
        line.iter().try_for_each(|member| self.cell(&member.value).map(drop))?;
        let parts = line.chunk_by(
            |a, b| matches!((&a.value, &b.value), (Value::Cell(a), Value::Cell(b)) if are_together(a.place, b.place)),
        );
        Ok(Value::list(parts.map(|part| Value::List(List::new(part)))))
    }
}
