//! Outlines for the symbols that puzzles use and the standard PDF fonts lack.

use std::f32::consts::TAU;

use super::picture::figure::Point;

/// The width of each, in ems.
pub const ADVANCE: f32 = 0.9;
/// Level with the middle of a digit. Here y runs up.
const CENTRE: Point = (ADVANCE / 2.0, 0.355);
const RADIUS: f32 = 0.42;

#[derive(Clone, Copy)]
enum Form {
    /// Corners evenly round a circle, at these distances by turns, with the first at the top.
    Spokes(usize, [f32; 2]),
    Corners(&'static [Point]),
}

const STAR: Form = Form::Spokes(10, [1.08, 0.42]);
const CIRCLE: Form = Form::Spokes(40, [0.88; 2]);
const SQUARE: Form = Form::Corners(&[(-0.8, -0.8), (-0.8, 0.8), (0.8, 0.8), (0.8, -0.8)]);
const TRIANGLE: Form = Form::Spokes(3, [1.0; 2]);
const DIAMOND: Form = Form::Spokes(4, [1.0; 2]);
const CROSS: Form = Form::Spokes(8, [1.05, 0.22]);
#[rustfmt::skip]
const ARROW: Form =
    Form::Corners(&[(0.0, 1.0), (0.5, 0.3), (0.12, 0.3), (0.12, -1.0), (-0.12, -1.0), (-0.12, 0.3), (-0.5, 0.3)]);
const TICK: Form = Form::Corners(&[(-0.9, 0.0), (-0.3, -0.8), (0.9, 0.7), (0.7, 0.85), (-0.3, -0.35), (-0.7, 0.15)]);
#[rustfmt::skip]
const HEART: Form = Form::Corners(&[
    (0.0, -0.9), (0.8, 0.1), (0.9, 0.45), (0.75, 0.75), (0.45, 0.85), (0.15, 0.75),
    (0.0, 0.5), (-0.15, 0.75), (-0.45, 0.85), (-0.75, 0.75), (-0.9, 0.45), (-0.8, 0.1),
]);

/// The characters that look so, the form, its eighths of a turn clockwise, and whether it is hollow.
#[rustfmt::skip]
const GLYPHS: &[(&str, Form, u8, bool)] = &[
    ("★⭐", STAR, 0, false), ("☆", STAR, 0, true), ("●⬤⚫", CIRCLE, 0, false), ("○◯⚪", CIRCLE, 0, true),
    ("■█◼⬛", SQUARE, 0, false), ("□◻⬜", SQUARE, 0, true), ("◆♦", DIAMOND, 0, false), ("◇♢", DIAMOND, 0, true),
    ("▲", TRIANGLE, 0, false), ("▶", TRIANGLE, 2, false), ("▼", TRIANGLE, 4, false), ("◀", TRIANGLE, 6, false),
    ("△", TRIANGLE, 0, true), ("▷", TRIANGLE, 2, true), ("▽", TRIANGLE, 4, true), ("◁", TRIANGLE, 6, true),
    ("↑", ARROW, 0, false), ("↗", ARROW, 1, false), ("→", ARROW, 2, false), ("↘", ARROW, 3, false),
    ("↓", ARROW, 4, false), ("↙", ARROW, 5, false), ("←", ARROW, 6, false), ("↖", ARROW, 7, false),
    ("✚✦", CROSS, 0, false), ("✕✖✗✘", CROSS, 1, false), ("✓✔", TICK, 0, false),
    ("♥❤", HEART, 0, false), ("♡", HEART, 0, true),
];

/// Where a character comes in [`all`].
pub fn index_of(character: char) -> Option<usize> {
    (!character.is_ascii()).then(|| GLYPHS.iter().position(|(characters, ..)| characters.contains(character)))?
}

/// The closed outlines of each glyph. A second lies inside the first, and is cut out of it.
pub fn all() -> impl Iterator<Item = Vec<Vec<Point>>> {
    let turned = |(x, y): Point, turns: f32| {
        let (sine, cosine) = (TAU * turns).sin_cos();
        (x * cosine + y * sine, y * cosine - x * sine)
    };
    GLYPHS.iter().map(move |&(_, form, eighths, is_hollow)| {
        let corners: Vec<Point> = match form {
            Form::Spokes(count, reach) => {
                (0..count).map(|at| turned((0.0, reach[at % 2]), at as f32 / count as f32)).collect()
            }
            Form::Corners(corners) => corners.to_vec(),
        };
        let outline = |radius: f32| {
            let corners = corners.iter().map(|&corner| turned(corner, f32::from(eighths) / 8.0));
            corners.map(|(x, y)| (CENTRE.0 + radius * x, CENTRE.1 + radius * y)).collect()
        };
        [RADIUS, 0.78 * RADIUS].into_iter().take(1 + usize::from(is_hollow)).map(outline).collect()
    })
}
