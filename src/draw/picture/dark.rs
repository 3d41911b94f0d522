//! A figure for a dark ground. Ink turns light, but what is black or white by the rules stays so.

use std::collections::HashSet;

use super::figure::{Figure, Pen, Primitive, Spot};
use super::values::{ANSWER_FILL, PALE_ANSWER_FILL};
use crate::draw::colours::{BLACK, Colour, SHEER, WHITE, brightness};

/// Light enough for black to show on it.
pub const GROUND: Colour = 0x434a59;
const INK: Colour = 0xf2f3f6;
const DEEP_BLACK: Colour = 0x07080b;
const SHADED: Colour = 0x0a1328;
/// Below this size, a black shape is a stroke of the pen, and a white one a dot.
const SMALL_RADIUS: f32 = 0.21;

/// With `has_free_middles`, no value will be written in a white shape, so it may stay white.
pub fn darkened(figure: &Figure, has_free_middles: bool) -> Figure {
    let text_sites = figure.shapes.iter().filter_map(|shape| match shape {
        Primitive::Text(text) => Some(site_near(text.at.moved(0.0, -0.365 * text.size))),
        _ => None,
    });
    let lettered: HashSet<[i32; 2]> = text_sites.collect();
    let filled = |fill: Colour, centre: Spot, radius: f32, pen: &Option<Pen>| {
        let is_bare = !lettered.contains(&site_near(centre));
        match fill {
            WHITE if pen.is_some() && is_bare && (has_free_middles || radius < SMALL_RADIUS) => INK,
            BLACK if pen.is_none() && radius < SMALL_RADIUS => INK,
            _ => area(fill),
        }
    };
    let mut dark = figure.clone();
    for shape in &mut dark.shapes {
        match shape {
            Primitive::Line { pen, .. } | Primitive::Ring { pen, .. } => *pen = stroke(*pen),
            Primitive::Circle { centre, radius, fill, pen } => {
                (*fill, *pen) = (filled(*fill, *centre, *radius, pen), pen.map(stroke));
            }
            Primitive::Polygon { points, fill, pen } => {
                let (centre, radius) = extent(points);
                // An arrow's head is a stroke of the pen too.
                let radius = if points.len() == 3 { radius / 2.0 } else { radius };
                (*fill, *pen) = (filled(*fill, centre, radius, pen), pen.map(stroke));
            }
            Primitive::Rectangle { fill, .. } => *fill = area(*fill),
            Primitive::Text(text) => text.colour = ink(text.colour),
        }
    }
    dark
}

fn site_near(at: Spot) -> [i32; 2] {
    [at.x, at.y].map(|it| (2.0 * it).round() as i32)
}

/// The middle of some points, and how far the first is from it.
fn extent(points: &[Spot]) -> (Spot, f32) {
    let share = 1.0 / points.len() as f32;
    let centre = points.iter().fold(Spot::default(), |sum, point| sum.moved(share * point.x, share * point.y));
    (centre, points.first().map_or(0.0, |first| (first.x - centre.x).hypot(first.y - centre.y)))
}

fn mixed(colour: Colour, other: Colour, share_of_other: f32) -> Colour {
    let channel = |shift: u32| {
        let [own, other] = [colour, other].map(|it| (it >> shift & 0xff) as f32);
        ((own + share_of_other * (other - own)).round() as Colour) << shift
    };
    channel(16) | channel(8) | channel(0)
}

fn ink(colour: Colour) -> Colour {
    if [BLACK, WHITE].contains(&colour) { INK } else { mixed(colour, WHITE, 0.6) }
}

/// A ground that light text can be read on.
fn area(colour: Colour) -> Colour {
    match colour {
        WHITE => GROUND,
        BLACK => DEEP_BLACK,
        ANSWER_FILL | PALE_ANSWER_FILL => SHADED,
        _ if colour & SHEER != 0 || brightness(colour) < 0.55 => colour,
        // The palest would be lost in white text.
        _ => mixed(colour, BLACK, if brightness(colour) > 0.83 { 0.5 } else { 0.36 }),
    }
}

fn stroke(pen: Pen) -> Pen {
    const BROAD: f32 = 0.115;
    const HAIRLINE: f32 = 0.02;
    let colour = match pen.colour {
        WHITE if pen.width > BROAD => GROUND,
        _ if pen.width < HAIRLINE && pen.colour != BLACK => mixed(WHITE - pen.colour, INK, 0.25),
        colour if colour & SHEER != 0 || brightness(colour) >= 0.55 && colour != WHITE => area(colour),
        colour => ink(colour),
    };
    Pen { colour, ..pen }
}
