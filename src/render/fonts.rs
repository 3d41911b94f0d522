//! The two standard PDF fonts that text is set in: which characters they have, and how wide each is.

use std::sync::LazyLock;

use pdfboss_encoding::{standard_14_width, win_ansi, win_ansi_glyph_name};

use super::glyphs;

/// Regular and bold.
pub const NAMES: [&str; 2] = ["Helvetica", "Helvetica-Bold"];
/// Signs that the fonts have and their usual encoding lacks, each with a free code and its glyph's name.
pub const EXTRA: [(char, u8, &str); 4] =
    [('−', 129, "minus"), ('≤', 141, "lessequal"), ('≥', 143, "greaterequal"), ('≠', 144, "notequal")];
/// For a character that some other font will have to show. Few are wider.
const FOREIGN_WIDTH: f32 = 1.0;
/// Greek, Cyrillic and the rest of Latin, which the fonts for SVG have.
const ALPHABETS: std::ops::Range<char> = '\u{100}'..'\u{530}';
const LETTER_WIDTHS: [f32; 2] = [0.64, 0.8];

/// By font and code, in ems.
static WIDTHS: LazyLock<[[Option<f32>; 256]; 2]> = LazyLock::new(|| {
    let glyph = |code: u8| EXTRA.iter().find(|it| it.1 == code).map(|it| it.2).or_else(|| win_ansi_glyph_name(code));
    NAMES.map(|font| std::array::from_fn(|code| Some(standard_14_width(font, glyph(code as u8)?)? / 1000.0)))
});

pub fn usual_code_of(character: char) -> Option<u8> {
    let is_its_code = |&code: &u8| win_ansi(code) == Some(character);
    u8::try_from(character).ok().filter(is_its_code).or_else(|| (128..160).find(is_its_code))
}

pub fn code_of(character: char) -> Option<u8> {
    usual_code_of(character).or_else(|| EXTRA.iter().find(|it| it.0 == character).map(|it| it.1))
}

/// In ems.
pub fn advance(character: char, is_bold: bool) -> f32 {
    match code_of(character).and_then(|code| WIDTHS[usize::from(is_bold)][usize::from(code)]) {
        Some(width) => width,
        None if glyphs::index_of(character).is_some() => glyphs::ADVANCE,
        None if ALPHABETS.contains(&character) => LETTER_WIDTHS[usize::from(character.is_uppercase())],
        None => FOREIGN_WIDTH,
    }
}
