//! Lines and arrows, with the circles that they start from.

use std::collections::BTreeMap;

use super::drawing::{Drawing, Look, Shape};
use super::geometry::{LONGEST_LINE, cell_at, diagonal, distance, nearest_corner, off_centre, trace};
use super::group::{Form, Group, Site, by_look};
use crate::exchange::import::links::editors::Sheet;
use crate::exchange::import::links::editors::strokes::{as_one_line, figures, stretches};
use crate::exchange::import::links::unread::Point;
use crate::model::{Layout, Var};

/// Joining strokes compares every two.
const MAX_STROKES: usize = 200;

/// The marks that may end a line, by each cell that they cover.
type Bulbs = BTreeMap<Var, Bulb>;

#[derive(Clone)]
struct Bulb {
    drawing: usize,
    /// Several, for a pill.
    cells: Vec<Var>,
}

pub fn groups(sheet: &Sheet, drawings: &[Drawing]) -> Vec<Group> {
    let layout = sheet.layout();
    let traced = drawings.iter().enumerate().filter_map(|(index, drawing)| {
        let (noun, points) = match &drawing.shape {
            Shape::Line(points) => ("line", points),
            Shape::Arrow(points) => ("arrow", points),
            _ => return None,
        };
        Some(((noun, drawing.look), index, trace(layout, points)?))
    });
    let mut groups = diagonals(layout, drawings);
    for ((noun, look), members, strokes) in by_look(traced) {
        // A white line is the halo of another.
        if strokes.len() > MAX_STROKES || look.ink.is_some_and(|it| it.is_white()) {
            continue;
        }
        let mut group = Group::new(strokes.len(), look.ink, noun);
        let is_line = noun == "line";
        let chains = if is_line { chained(&strokes) } else { strokes.clone() };
        if is_line {
            add_plain(&mut group, &strokes, &chains, &members, layout);
        }
        let own =
            bulbs(layout, drawings, |it| look.ink.is_some() && [it.look.fill, it.look.outline].contains(&look.ink));
        for bulbs in [own, bulbs(layout, drawings, |_| true)] {
            for lines in [&strokes, &chains] {
                add_anchored(&mut group, lines, &bulbs, &members, is_line);
            }
        }
        groups.push(group);
    }
    groups
}

/// Strokes that touch are first tried as one line, since that is how a player sees them.
fn add_plain(group: &mut Group, strokes: &[Vec<Var>], chains: &[Vec<Var>], members: &[usize], layout: &Layout) {
    let figures = figures(strokes.to_vec());
    group.add(Form::Figure, figures.iter().map(|figure| Site::on(as_one_line(figure))), members);
    for lines in [chains, strokes] {
        let sites = || lines.iter().cloned().map(Site::on);
        group.add(Form::Figure, sites(), members);
        group.add(Form::Line, sites(), members);
        // Any digits obey a region sum that crosses no border.
        if lines.iter().flat_map(|line| line.windows(2)).any(|step| layout.region(step[0]) != layout.region(step[1])) {
            group.add(Form::Stretches, sites(), members);
        }
        group.add(Form::LineTotals, Site::in_pairs(lines), members);
    }
    let pairs = figures.iter().flat_map(|figure| Site::in_pairs(&stretches(figure, layout)).collect::<Vec<_>>());
    group.add(Form::Stretches, pairs.map(|site| Site { keyword: Some("equal-stretches"), ..site }), members);
}

fn add_anchored(group: &mut Group, strokes: &[Vec<Var>], bulbs: &Bulbs, members: &[usize], may_turn: bool) {
    let with_bulbs = |ends: Vec<Var>| {
        let ends = ends.into_iter().filter_map(|cell| Some(bulbs.get(&cell)?.drawing));
        members.iter().copied().chain(ends).collect::<Vec<_>>()
    };
    if let Some(paths) = rooted(strokes, bulbs, may_turn) {
        let drawings = with_bulbs(paths.iter().map(|path| path[0]).collect());
        group.add(Form::Arrow, paths.iter().map(|path| arrow(path, bulbs)), &drawings);
        group.add(Form::Thermo, paths.into_iter().map(Site::on), &drawings);
    }
    let is_bulb = |cell: Option<&Var>| cell.is_some_and(|cell| bulbs.contains_key(cell));
    if strokes.iter().all(|stroke| is_bulb(stroke.first()) && is_bulb(stroke.last())) {
        let pieces: Vec<Vec<Var>> = strokes.iter().flat_map(|stroke| cut(stroke, bulbs)).collect();
        for lines in [&pieces[..], strokes] {
            let drawings = with_bulbs(lines.iter().flat_map(|line| [line[0], line[line.len() - 1]]).collect());
            group.add(Form::Ends, lines.iter().filter(|line| line.len() > 2).cloned().map(Site::on), &drawings);
        }
    }
}

fn bulbs(layout: &Layout, drawings: &[Drawing], is_wanted: impl Fn(&Drawing) -> bool) -> Bulbs {
    let mut bulbs = Bulbs::new();
    for (index, drawing) in drawings.iter().enumerate().filter(|(_, it)| it.has_body() && is_wanted(it)) {
        for (cell, cells) in covered(layout, drawing).iter().flat_map(|cells| cells.iter().map(move |&it| (it, cells)))
        {
            if bulbs.get(&cell).is_none_or(|earlier| earlier.cells.len() < cells.len()) {
                bulbs.insert(cell, Bulb { drawing: index, cells: cells.clone() });
            }
        }
    }
    bulbs
}

/// The cell of a circle or a diamond, or the cells of a pill.
fn covered(layout: &Layout, drawing: &Drawing) -> Option<Vec<Var>> {
    let (centre, [height, width]) = (drawing.centre()?, drawing.look.size);
    let [down, right] = [height, width].map(|size| (size.round().max(1.0) - 1.0) / 2.0);
    let ends = [-1.0, 1.0].map(|way| Point { down: centre.down + way * down, right: centre.right + way * right });
    let is_bulb = (0.4..1.0).contains(&height.min(width)) && ends.iter().all(|&end| off_centre(end) < 0.1);
    let [first, last] = ends.map(|end| cell_at(layout, end).filter(|_| is_bulb));
    if first == last { Some(vec![first?]) } else { layout.straight_run(first?, last?) }
}

/// The strokes, joined wherever just two of them end in one cell.
fn chained(strokes: &[Vec<Var>]) -> Vec<Vec<Var>> {
    let mut ends = BTreeMap::<Var, usize>::new();
    strokes.iter().flat_map(|it| [it[0], it[it.len() - 1]]).for_each(|cell| *ends.entry(cell).or_default() += 1);
    let mut chains = strokes.to_vec();
    for (cell, _) in ends.into_iter().filter(|&(_, count)| count == 2) {
        let meets = |index: &usize| [chains[*index].first(), chains[*index].last()].contains(&Some(&cell));
        let [earlier, later] = (0..chains.len()).filter(meets).collect::<Vec<_>>()[..] else { continue };
        let mut tail = chains.remove(later);
        if tail[0] != cell {
            tail.reverse();
        }
        if chains[earlier][0] == cell {
            chains[earlier].reverse();
        }
        chains[earlier].extend(&tail[1..]);
    }
    chains
}

/// A stroke in pieces that meet at its bulbs.
fn cut(stroke: &[Var], bulbs: &Bulbs) -> Vec<Vec<Var>> {
    let is_joint = |&at: &usize| at == 0 || at + 1 == stroke.len() || bulbs.contains_key(&stroke[at]);
    let joints: Vec<usize> = (0..stroke.len()).filter(is_joint).collect();
    joints.windows(2).map(|pair| stroke[pair[0]..=pair[1]].to_vec()).collect()
}

/// Each stroke as a path from a bulb, by way of the stroke that it branches from. `None` if one leads to no bulb.
fn rooted(strokes: &[Vec<Var>], bulbs: &Bulbs, may_turn: bool) -> Option<Vec<Vec<Var>>> {
    let has_root = |stroke: &[Var]| [stroke[0], stroke[stroke.len() - 1]].iter().any(|end| bulbs.contains_key(end));
    let pieces =
        |stroke: &Vec<Var>| if may_turn && !has_root(stroke) { cut(stroke, bulbs) } else { vec![stroke.clone()] };
    let mut waiting: Vec<Vec<Var>> = strokes.iter().flat_map(pieces).collect();
    // The way from a bulb to each cell, without the cell.
    let mut leads: BTreeMap<Var, Vec<Var>> = bulbs.keys().map(|&cell| (cell, Vec::new())).collect();
    let mut paths = Vec::new();
    while !waiting.is_empty() && waiting.len() <= MAX_STROKES {
        let onward = waiting.iter().position(|stroke| leads.contains_key(&stroke[0]));
        let turned = || waiting.iter().position(|stroke| may_turn && leads.contains_key(&stroke[stroke.len() - 1]));
        let mut stroke = waiting.remove(onward.or_else(turned)?);
        if onward.is_none() {
            stroke.reverse();
        }
        let path = [&leads.get(&stroke[0])?[..], &stroke].concat();
        for (at, &cell) in path.iter().enumerate() {
            leads.entry(cell).or_insert_with(|| path[..at].to_vec());
        }
        paths.push(Some(path).filter(|path| path.len() <= LONGEST_LINE)?);
    }
    // A stroke that another carries on has no tip of its own.
    let is_carried_on = |path: &Vec<Var>| paths.iter().any(|other| other.len() > path.len() && other.starts_with(path));
    waiting.is_empty().then(|| paths.iter().filter(|path| !is_carried_on(path)).cloned().collect())
}

fn arrow(path: &[Var], bulbs: &Bulbs) -> Site {
    match bulbs.get(&path[0]).map(|bulb| &bulb.cells).filter(|pill| pill.len() > 1) {
        Some(pill) => {
            let cells = pill.iter().chain(path.iter().skip_while(|cell| pill.contains(cell))).copied().collect();
            Site { keyword: Some("pill-arrow"), ..Site::numbered(pill.len() as i64, cells) }
        }
        None => Site::on(path.to_vec()),
    }
}

/// Straight lines from one side of the grid to another, through the corners of the cells.
fn diagonals(layout: &Layout, drawings: &[Drawing]) -> Vec<Group> {
    let sites = drawings.iter().enumerate().filter_map(|(index, drawing)| {
        let Shape::Line(points) = &drawing.shape else { return None };
        let ends @ [from, to] = [*points.first()?, *points.last()?];
        let length: f64 = points.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
        let cells = diagonal(layout, from, ends).filter(|cells| cells.len() > 1)?;
        let is_whole =
            [length, distance(from, to)].iter().all(|it| (it / 2f64.sqrt() - cells.len() as f64).abs() < 0.2);
        (is_whole && distance(from, nearest_corner(from)) < 0.15).then(|| (drawing.look, index, Site::on(cells)))
    });
    let named = |site: &Site| match site.cells.len() {
        length if [layout.rows, layout.columns] != [length; 2] => site.clone(),
        _ if site.cells.contains(&0) => Site { keyword: Some("falling-diagonal"), ..Site::default() },
        _ => Site { keyword: Some("rising-diagonal"), ..Site::default() },
    };
    let group = |(look, members, sites): (Look, Vec<usize>, Vec<Site>)| {
        let mut group = Group::new(sites.len(), look.ink, "diagonal");
        group.add(Form::Diagonal, sites.iter().map(named), &members);
        group.add(Form::DiagonalCells, sites, &members);
        group
    };
    by_look(sites).into_iter().map(group).collect()
}
