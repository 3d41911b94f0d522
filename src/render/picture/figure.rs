//! The few shapes that pictures are made of. The unit is one cell, and y runs down.

pub type Point = (f32, f32);
/// `0xRRGGBB`, perhaps with `SHEER`.
pub type Colour = u32;

pub const BLACK: Colour = 0x000000;
pub const WHITE: Colour = 0xffffff;
/// Makes a colour a wash of this strength, through which black text can be read.
pub const SHEER: Colour = 1 << 24;
pub const SHEER_STRENGTH: f32 = 0.4;

/// Red, green and blue from 0 to 1, as the colour looks on white.
pub fn channels(colour: Colour) -> [f32; 3] {
    let strength = if colour & SHEER == 0 { 1.0 } else { SHEER_STRENGTH };
    let [_, red, green, blue] = colour.to_be_bytes().map(|byte| f32::from(byte) / 255.0 * strength + (1.0 - strength));
    [red, green, blue]
}

pub fn brightness(colour: Colour) -> f32 {
    let [red, green, blue] = channels(colour);
    0.3 * red + 0.59 * green + 0.11 * blue
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
    pub is_dashed: bool,
}

impl Pen {
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, is_dashed: false }
    }
}

/// The length of a dash and of the gap after it.
pub const DASH: [f32; 2] = [0.07, 0.07];

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line { points: Vec<Point>, pen: Pen },
    Circle { centre: Point, radius: f32, fill: Colour, pen: Option<Pen> },
    Rectangle { corner: Point, size: Point, fill: Colour },
    Text(Text),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// On the baseline: at the start of the text, or at its middle.
    pub at: Point,
    pub is_centred: bool,
    pub size: f32,
    pub colour: Colour,
    pub is_bold: bool,
    pub text: String,
    /// What a format writes if it has no way to show `text`.
    pub stand_in: Option<String>,
}

impl Text {
    pub fn from_left(at: Point, size: f32, text: impl Into<String>) -> Self {
        Self { at, is_centred: false, size, colour: BLACK, is_bold: false, text: text.into(), stand_in: None }
    }

    /// Centred both ways, and made smaller if it would be wider than `room`.
    pub fn around((x, y): Point, size: f32, room: f32, text: impl Into<String>) -> Self {
        const HALF_DIGIT_HEIGHT: f32 = 0.355;
        let text = Self::from_left((x, y), size, text).within(room);
        Self { at: (x, y + HALF_DIGIT_HEIGHT * text.size), is_centred: true, ..text }
    }

    pub fn within(self, room: f32) -> Self {
        Self { size: self.size * (room / self.width()).min(1.0), ..self }
    }

    /// Close to its width in Helvetica, and exact for digits.
    pub fn width(&self) -> f32 {
        let advance = |character: char| match character {
            ' ' | '.' | ',' | ':' | 'I' | 'i' | 'l' | 'j' | 't' | 'f' => 0.278,
            '-' | 'r' => 0.333,
            'A'..='Z' => 0.68,
            '\u{2e80}'.. => 1.0,
            '\u{2190}'.. => crate::render::glyphs::ADVANCE,
            _ => 0.556,
        };
        self.size * self.text.chars().map(advance).sum::<f32>()
    }
}

/// Shapes, drawn in order, that lie within `size` from `corner`.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub shapes: Vec<Shape>,
    pub corner: Point,
    pub size: Point,
}
