//! Numbers outside the grid, with or without an arrow.

use super::drawing::{Drawing, Shape};
use super::geometry::{cell_at, diagonal, distance};
use super::group::{Form, Group, Site, by_look};
use crate::exchange::import::links::editors::Sheet;
use crate::exchange::import::links::unread::Point;
use crate::model::Var;

/// How far a number may be from the tail of its arrow, in cells.
const REACH: f64 = 0.8;

pub fn groups(sheet: &Sheet, drawings: &[Drawing]) -> Vec<Group> {
    let is_outside = |point: &Point| cell_at(sheet.layout(), *point).is_none();
    let number = |(index, it): (usize, &Drawing)| Some((index, it.centre().filter(is_outside)?, it.number()?));
    let numbers: Vec<(usize, Point, i64)> = drawings.iter().enumerate().filter_map(number).collect();
    let killers = drawings.iter().enumerate().filter_map(|(index, drawing)| {
        let Shape::Arrow(points) = &drawing.shape else { return None };
        let ends @ [tail, tip] = [points.first().copied().filter(is_outside)?, *points.last()?];
        let near = numbers.iter().filter(|number| distance(number.1, tail) < REACH);
        let &(label, _, total) = near.min_by(|a, b| distance(a.1, tail).total_cmp(&distance(b.1, tail)))?;
        Some((drawing.look, index, (label, Site::numbered(total, diagonal(sheet.layout(), tip, ends)?))))
    });
    let (mut groups, mut with_arrows) = (Vec::new(), Vec::new());
    for (_, arrows, labelled) in by_look(killers) {
        let (labels, sites): (Vec<usize>, Vec<Site>) = labelled.into_iter().unzip();
        let mut group = Group::new(sites.len(), None, "outside arrow");
        group.add(Form::LittleKiller, sites, &[&arrows[..], &labels].concat());
        groups.push(group);
        with_arrows.extend(labels);
    }
    let alone = numbers.iter().filter(|number| !with_arrows.contains(&number.0)).filter_map(|&(index, at, number)| {
        let look = drawings[index].look;
        Some(((look.ink, look.outline), index, Site::numbered(number, line_beside(sheet, at)?)))
    });
    for ((ink, _), members, sites) in by_look(alone) {
        let mut group = Group::new(sites.len(), ink, "outside number");
        group.add(Form::Outside, sites, &members);
        groups.push(group);
    }
    groups
}

fn line_beside(sheet: &Sheet, point: Point) -> Option<Vec<Var>> {
    let [row, column] = [point.down, point.right].map(|at| (-1.0..1000.0).contains(&at).then_some((at + 1.0) as usize));
    sheet.seen_from([row?, column?], &[(0, 1), (0, -1), (1, 0), (-1, 0)])
}
