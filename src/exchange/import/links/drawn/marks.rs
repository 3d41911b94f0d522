//! Marks in cells, on edges and at corners, and cages.

use super::drawing::{Drawing, Look, Shape};
use super::geometry::{cell_at, cells_around, distance, nearest_corner, off_centre};
use super::group::{Form, Group, Site, by_look};
use crate::exchange::import::links::editors::{Sheet, grouped};
use crate::exchange::import::links::unread::Point;
use crate::model::{Layout, Var};

/// A text is often set a little off its place.
const SLACK: f64 = 0.16;
/// The signs that point right, down, left and up.
const SIGNS: [&str; 4] = [">❯›＞", "vV∨˅⌄", "<❮‹＜", "^∧Λ˄⌃"];

pub fn groups(sheet: &Sheet, drawings: &[Drawing]) -> Vec<Group> {
    let sorts = [dots, signs, quads, corner_dots, in_cells, cages];
    sorts.into_iter().flat_map(|groups| groups(sheet.layout(), drawings)).collect()
}

/// Each mark that stands where `count` cells meet, with those cells.
fn among<'a>(
    count: usize,
    layout: &'a Layout,
    drawings: &'a [Drawing],
) -> impl Iterator<Item = (usize, &'a Drawing, Vec<Var>)> {
    drawings.iter().enumerate().filter_map(move |(index, drawing)| {
        let cells = cells_around(layout, drawing.centre()?, SLACK)?;
        let is_seen = drawing.has_body() || !drawing.text.is_empty();
        let is_small = drawing.look.size.iter().all(|&size| size < 1.2);
        (cells.len() == count && is_seen && is_small).then_some((index, drawing, cells))
    })
}

fn dots(layout: &Layout, drawings: &[Drawing]) -> Vec<Group> {
    let marks: Vec<_> = among(2, layout, drawings).filter(|(_, it, _)| !it.is_taken).collect();
    let is_labelled = |cells: &Vec<Var>| marks.iter().any(|(_, it, other)| other == cells && it.number().is_some());
    let dots = marks.iter().filter_map(|(index, it, cells)| {
        let (form, text, numbers) = match (it.text.to_uppercase().as_str(), it.number()) {
            ("X", _) => (Form::Letter, "X", vec![10]),
            ("V", _) => (Form::Letter, "V", vec![5]),
            (_, Some(number)) => (Form::NumberedDot, "", vec![number]),
            _ if is_labelled(cells) => return None,
            _ => (Form::Dot, it.text.as_str(), Vec::new()),
        };
        Some(((form, text, it.look), *index, Site { numbers, ..Site::on(cells.clone()) }))
    });
    let group = |((form, text, look), members, sites): ((Form, &str, Look), Vec<usize>, Vec<Site>)| {
        let mut group = match form {
            Form::Letter => Group::new(sites.len(), None, &format!("{text} mark")),
            _ => Group::new(sites.len(), look.colour(), "dot"),
        };
        group.add(form, sites, &members);
        group
    };
    by_look(dots).into_iter().map(group).collect()
}

fn signs(layout: &Layout, drawings: &[Drawing]) -> Vec<Group> {
    let signs = drawings.iter().enumerate().filter_map(|(index, drawing)| {
        let (at, [down, right]) = pointing(drawing)?;
        let cell = |way: f64| cell_at(layout, Point { down: at.down + way * down, right: at.right + way * right });
        let (greater, less) = (cell(-0.4)?, cell(0.4)?);
        let is_on_edge = layout.neighbours(greater).any(|it| it == less) && off_centre(at) > 0.3;
        // A V may be a total, and must not spoil the other signs.
        is_on_edge.then(|| ((drawing.look.ink, drawing.text == "V"), index, Site::on(vec![greater, less])))
    });
    let group = |(_, members, sites): (_, Vec<usize>, Vec<Site>)| {
        let mut group = Group::new(sites.len(), None, "sign");
        group.add(Form::Sign, sites, &members);
        group
    };
    by_look(signs).into_iter().map(group).collect()
}

/// Where an inequality sign is, and a step of one cell the way that it points. It is a text, or a small bent line.
fn pointing(drawing: &Drawing) -> Option<(Point, [f64; 2])> {
    match &drawing.shape {
        Shape::Mark(centre) if drawing.text.chars().count() == 1 => {
            let turns = SIGNS.iter().position(|signs| signs.contains(&drawing.text))?;
            Some((*centre, (90.0 * turns as f64 + drawing.look.angle).to_radians().sin_cos().into()))
        }
        Shape::Line(points) => {
            let [a, tip, b] = points[..] else { return None };
            let back = Point { down: (a.down + b.down) / 2.0, right: (a.right + b.right) / 2.0 };
            let depth = distance(back, tip);
            let step = [tip.down - back.down, tip.right - back.right].map(|it| it / depth);
            (distance(a, b) < 0.6 && (0.01..0.5).contains(&depth)).then_some((tip, step))
        }
        _ => None,
    }
}

/// The digits of a quad may be texts of their own, around its corner.
fn quads(layout: &Layout, drawings: &[Drawing]) -> Vec<Group> {
    let circles = among(4, layout, drawings).filter(|(_, it, _)| it.has_body()).filter_map(|(index, circle, cells)| {
        let corner = nearest_corner(circle.centre()?);
        let is_inside = |it: &Drawing| !it.text.is_empty() && it.centre().is_some_and(|at| distance(at, corner) < 0.33);
        let labels: Vec<usize> = (0..drawings.len()).filter(|&label| is_inside(&drawings[label])).take(4).collect();
        let digits = labels.iter().flat_map(|&label| drawings[label].text.chars().filter_map(|it| it.to_digit(10)));
        let numbers: Vec<i64> = digits.map(i64::from).collect();
        (!numbers.is_empty()).then(|| (circle.look, index, (labels, Site { numbers, ..Site::on(cells) })))
    });
    let group = |(look, members, labelled): (Look, Vec<usize>, Vec<_>)| {
        let (labels, sites): (Vec<Vec<usize>>, Vec<Site>) = labelled.into_iter().unzip();
        let mut group = Group::new(sites.len(), look.colour(), "corner circle");
        let total =
            |site: &Site| Site::numbered(site.numbers.iter().take(2).fold(0, |n, it| 10 * n + it), site.cells.clone());
        group.add(Form::NumberedCorner, sites.iter().map(total), &[&members[..], &labels.concat()].concat());
        group.add(Form::Quad, sites, &[members, labels.concat()].concat());
        group
    };
    by_look(circles).into_iter().map(group).collect()
}

fn corner_dots(layout: &Layout, drawings: &[Drawing]) -> Vec<Group> {
    let dots = among(4, layout, drawings).filter(|(_, it, _)| it.text.is_empty());
    let group = |(look, members, sites): (Look, Vec<usize>, Vec<Site>)| {
        let mut group = Group::new(sites.len(), look.colour(), "corner dot");
        group.add(Form::Corner, sites, &members);
        group
    };
    by_look(dots.map(|(index, it, cells)| (it.look, index, Site::on(cells)))).into_iter().map(group).collect()
}

fn in_cells(layout: &Layout, drawings: &[Drawing]) -> Vec<Group> {
    let is_shape = |it: &Drawing| it.has_body() && it.text.is_empty() && it.look.size.iter().all(|&size| size > 0.3);
    let marks: Vec<_> = among(1, layout, drawings).filter(|(_, it, _)| is_shape(it)).collect();
    let set = |mut cells: Vec<Var>| {
        cells.sort_unstable();
        cells.dedup();
        (!cells.is_empty()).then(|| Site::on(cells))
    };
    let (every_circle, circled): (Vec<usize>, Vec<Var>) =
        marks.iter().filter(|(_, it, _)| it.look.is_round).map(|(index, _, cells)| (*index, cells[0])).unzip();
    let mut groups = Vec::new();
    for (look, members, cells) in by_look(marks.iter().map(|(index, it, cells)| (it.look, *index, cells[0]))) {
        let (free, free_cells): (Vec<usize>, Vec<Var>) =
            members.iter().zip(&cells).filter(|(index, _)| !drawings[**index].is_taken).unzip();
        let count = if free.is_empty() { members.len() } else { free.len() };
        let mut group = Group::new(count, look.colour(), if look.is_round { "circle" } else { "square" });
        if look.is_round {
            group.add(Form::Circle, set(free_cells), &free);
            group.add(Form::CountedCircles, set(circled.clone()), &every_circle);
            group.add(Form::CountedCircles, set(cells), &members);
        } else {
            group.add(Form::Area, set(free_cells.clone()).filter(|site| site.cells.len() > 2), &free);
            let patches = patches(layout, &free_cells);
            add_shapes(&mut group, &patches, &free, layout);
            group.add(Form::Area, patches.into_iter().map(Site::on), &free);
            group.add(Form::Square, set(free_cells), &free);
        }
        groups.push(group);
    }
    groups
}

/// The ways that rest on the shapes of patches or cages.
fn add_shapes(group: &mut Group, areas: &[Vec<Var>], members: &[usize], layout: &Layout) {
    let mut areas = areas.to_vec();
    areas.iter_mut().for_each(|cells| cells.sort_unstable());
    let shape = |cells: &Vec<Var>| -> Vec<(usize, usize)> {
        let [top, left] = <[usize; 2]>::from(layout.position(cells[0]));
        cells
            .iter()
            .map(|&cell| layout.position(cell))
            .map(|(row, column)| (row - top, column.wrapping_sub(left)))
            .collect()
    };
    if areas.windows(2).all(|pair| shape(&pair[0]) == shape(&pair[1])) {
        group.add(Form::Twins, areas.windows(2).map(|pair| Site::on(pair.concat())), members);
    }
    if areas.iter().all(|cells| shape(cells).into_iter().eq((0..9).map(|place| (place / 3, place % 3)))) {
        group.add(Form::Block, areas.into_iter().map(Site::on), members);
    }
}

/// The cells in patches that share no side. None if one is a lone cell.
fn patches(layout: &Layout, cells: &[Var]) -> Vec<Vec<Var>> {
    let mut is_shaded = vec![false; layout.places().len()];
    cells.iter().for_each(|&cell| is_shaded[cell] = true);
    let pieces = layout.pieces(|a, b| is_shaded[a] && is_shaded[b]);
    let labels: Vec<_> = layout.places().map(|cell| is_shaded[cell].then(|| pieces[cell] as i64)).collect();
    let sites = grouped(&labels).into_iter().map(|cells| (cells.len() > 1).then_some(cells));
    sites.collect::<Option<_>>().unwrap_or_default()
}

/// A cage's total may be a text of its own, in a corner of one of its cells.
fn cages(layout: &Layout, drawings: &[Drawing]) -> Vec<Group> {
    let mut labels = vec![None; layout.places().len()];
    for (index, drawing) in drawings.iter().enumerate().filter(|(_, it)| it.number().is_some()) {
        let in_corner = drawing.centre().filter(|&at| (0.1..0.45).contains(&off_centre(at)) && !drawing.has_body());
        in_corner.and_then(|at| cell_at(layout, at)).into_iter().for_each(|cell| labels[cell] = Some(index));
    }
    let cages = drawings.iter().enumerate().filter_map(|(index, drawing)| match &drawing.shape {
        // One with no `unread` line is a killer cage already.
        Shape::Cage(cells) if !cells.is_empty() => Some(((drawing.look, drawing.entry.is_some()), index, cells)),
        _ => None,
    });
    let mut groups = Vec::new();
    for ((look, is_unread), members, cages) in by_look(cages) {
        let mut group = Group::new(cages.len(), look.colour(), "cage");
        let totals = members.iter().zip(&cages).filter_map(|(&cage, &cells)| {
            let is_bare = drawings[cage].text.is_empty();
            let label = if is_bare { cells.iter().find_map(|&cell| labels[cell])? } else { cage };
            Some(([cage, label], Site::numbered(drawings[label].number()?, cells.clone())))
        });
        let (numbered, totals): (Vec<_>, Vec<_>) = totals.unzip();
        group.add(Form::NumberedCage, totals, &numbered.concat());
        // What is written on a cage stays unread, unless it is the total.
        let bare: Vec<usize> = members.iter().copied().filter(|&cage| drawings[cage].text.is_empty()).collect();
        let areas: Vec<Vec<Var>> = members
            .iter()
            .zip(&cages)
            .filter(|(cage, _)| bare.contains(cage))
            .map(|(_, &cells)| cells.clone())
            .collect();
        group.add(Form::CageTotals, Site::in_pairs(&areas), &bare);
        add_shapes(&mut group, &areas, &bare, layout);
        let sites = cages.into_iter().filter(|cells| is_unread && cells.len() > 1).cloned().map(Site::on);
        group.add(Form::Cage, sites, &bare);
        groups.push(group);
    }
    groups
}
