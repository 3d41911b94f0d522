//! Colours, and the strengths in which a `draw` line's colour is used.

use crate::language::written::Drawing;

/// `0xRRGGBB`, perhaps with `SHEER`.
pub type Colour = u32;

pub const BLACK: Colour = 0x000000;
pub const WHITE: Colour = 0xffffff;
pub const GREY: Colour = 0xd0d0d0;
pub const DARK_GREY: Colour = 0x808080;
/// Makes a colour a wash of this strength, through which black text can be read.
pub const SHEER: Colour = 1 << 24;
pub const SHEER_STRENGTH: f32 = 0.4;

/// A common colour. Paling alone would make red, pink and brown alike.
pub struct Swatch {
    pub name: &'static str,
    pub ink: Colour,
    /// For a broad line.
    pub tint: Colour,
}

pub const PALETTE: [Swatch; 10] = [
    Swatch { name: "blue", ink: 0x1f5fd0, tint: 0x6cb6f5 },
    Swatch { name: "orange", ink: 0xd96c00, tint: 0xffb14d },
    Swatch { name: "green", ink: 0x1c8a35, tint: 0x67d17a },
    Swatch { name: "red", ink: 0xd21f1f, tint: 0xf47070 },
    Swatch { name: "purple", ink: 0x8a2bc2, tint: 0xc996f0 },
    Swatch { name: "teal", ink: 0x008080, tint: 0x45c4bc },
    Swatch { name: "brown", ink: 0x7d5226, tint: 0xbd9562 },
    Swatch { name: "pink", ink: 0xe0529c, tint: 0xfbb6d8 },
    Swatch { name: "yellow", ink: 0xb39700, tint: 0xf5e042 },
    Swatch { name: "grey", ink: 0x707070, tint: 0xb5b5b5 },
];

/// Red, green and blue from 0 to 1, as the colour looks on white.
pub fn channels(colour: Colour) -> [f32; 3] {
    let strength = if colour & SHEER == 0 { 1.0 } else { SHEER_STRENGTH };
    let [_, red, green, blue] = colour.to_be_bytes().map(|byte| f32::from(byte) / 255.0 * strength + (1.0 - strength));
    [red, green, blue]
}

/// The same look on white, for shapes that overlap and must not show it.
pub fn opaque(colour: Colour) -> Colour {
    channels(colour).iter().fold(0, |colour, channel| colour << 8 | (channel * 255.0).round() as Colour)
}

pub fn brightness(colour: Colour) -> f32 {
    let [red, green, blue] = channels(colour);
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// The colour of text that stands on this one.
pub fn legible_on(ground: Colour) -> Colour {
    if brightness(ground) < 0.5 { WHITE } else { BLACK }
}

/// A colour that black text can be read on.
pub fn pale(colour: Colour) -> Colour {
    if brightness(colour) < 0.7 { colour | SHEER } else { colour }
}

fn swatch_of(drawing: &Drawing) -> Option<&Swatch> {
    let name = &drawing.colour.as_ref()?.name;
    PALETTE.iter().find(|swatch| swatch.name == name)
}

/// The colour of a fine line or a dot.
pub fn ink(drawing: &Drawing) -> Option<Colour> {
    swatch_of(drawing).map(|swatch| swatch.ink).or(drawing.colour.as_ref().map(|colour| colour.value))
}

/// The colour of a broad line.
pub fn band(drawing: &Drawing) -> Colour {
    swatch_of(drawing).map(|swatch| swatch.tint).or(ink(drawing).map(pale)).unwrap_or(GREY)
}

/// The colour of a ground that digits stand on.
pub fn wash(drawing: &Drawing) -> Option<Colour> {
    swatch_of(drawing).map(|swatch| swatch.tint | SHEER).or(ink(drawing).map(pale))
}
