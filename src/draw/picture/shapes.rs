//! The shapes that several marks share.

use super::figure::{Pen, Primitive, Spot, spot};
use crate::draw::colours::{BLACK, Colour};
use crate::model::Site;

pub const FINE: Pen = Pen::solid(BLACK, 0.025);
pub const CROSSING: Pen = Pen::solid(0x5b7fc4, 0.035);

pub fn spot_of(site: Site) -> Spot {
    let (down, across) = site.on_lattice();
    spot(across as f32 / 2.0, down as f32 / 2.0)
}

pub fn along(from: Spot, to: Spot, distance: f32) -> Spot {
    let share = distance / (to.x - from.x).hypot(to.y - from.y).max(f32::EPSILON);
    from.moved((to.x - from.x) * share, (to.y - from.y) * share)
}

pub fn midpoint(a: Spot, b: Spot) -> Spot {
    spot(a.x.midpoint(b.x), a.y.midpoint(b.y))
}

/// A V with its point at `tip`, opening towards `tail`.
pub fn chevron(tip: Spot, tail: Spot, size: f32, pen: Pen) -> Primitive {
    let base = along(tip, tail, size);
    let (across, down) = (0.8 * (base.y - tip.y), 0.8 * (tip.x - base.x));
    Primitive::Line { points: vec![base.moved(across, down), tip, base.moved(-across, -down)], pen }
}

/// What a solver puts where nothing is to be.
pub fn cross(centre: Spot, reach: f32) -> [Primitive; 2] {
    let stroke = |rise: f32| vec![centre.moved(-reach, rise), centre.moved(reach, -rise)];
    [reach, -reach].map(|rise| Primitive::Line { points: stroke(rise), pen: CROSSING })
}

pub fn disc(centre: Spot, radius: f32, fill: Colour, pen: Option<Pen>) -> Primitive {
    Primitive::Circle { centre, radius, fill, pen }
}

pub fn square(centre: Spot, radius: f32, fill: Colour, pen: Option<Pen>) -> Primitive {
    let corners = [(-radius, -radius), (radius, -radius), (radius, radius), (-radius, radius)];
    Primitive::Polygon { points: corners.map(|(across, down)| centre.moved(across, down)).into(), fill, pen }
}

pub fn diamond(centre: Spot, radius: f32, fill: Colour, pen: Option<Pen>) -> Primitive {
    let corners = [(0.0, -radius), (radius, 0.0), (0.0, radius), (-radius, 0.0)];
    Primitive::Polygon { points: corners.map(|(across, down)| centre.moved(across, down)).into(), fill, pen }
}
