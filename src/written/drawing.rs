//! What a rule's `draw` line says.

use color::{Srgb, parse_color};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Line,
    Cage,
    Circle,
    Square,
    Dot,
    Shade,
    Arrow,
    Outside,
    /// The walls of a Sudoku that lies on the board.
    Boxes,
}

const STYLES: [(&str, Style); 9] = [
    ("line", Style::Line),
    ("cage", Style::Cage),
    ("circle", Style::Circle),
    ("square", Style::Square),
    ("dot", Style::Dot),
    ("shade", Style::Shade),
    ("arrow", Style::Arrow),
    ("outside", Style::Outside),
    ("boxes", Style::Boxes),
];
const SYMBOLS: &str = "symbols";
/// The few that an error offers.
const COMMON_COLOURS: [&str; 12] =
    ["black", "white", "grey", "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    pub style: Style,
    /// Its name in lower case, and `0xRRGGBB`.
    pub colour: Option<(String, u32)>,
    /// What is written in place of the clue's bare numbers; `{n}` quotes a parameter.
    pub label: Option<String>,
    /// The clue's numbers are values, and are shown as a cell would show them.
    pub has_symbols: bool,
}

impl Drawing {
    /// Reads the words after `draw`; a text comes in its quotes. An error gives the index of the wrong word,
    /// and the words that could stand there.
    pub fn read(words: &[&str]) -> Result<Self, (usize, Vec<&'static str>)> {
        let style = STYLES.iter().find(|(name, _)| words.first().is_some_and(|word| word.eq_ignore_ascii_case(name)));
        let &(_, style) = style.ok_or_else(|| (0, STYLES.map(|(name, _)| name).to_vec()))?;
        let mut drawing = Self { style, colour: None, label: None, has_symbols: false };
        for (index, word) in words.iter().enumerate().skip(1) {
            let label = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            match (label, colour_named(word)) {
                (Some(label), _) if drawing.label.is_none() => drawing.label = Some(label.into()),
                (_, Some(colour)) if drawing.colour.is_none() => drawing.colour = Some((word.to_lowercase(), colour)),
                _ if word.eq_ignore_ascii_case(SYMBOLS) && !drawing.has_symbols => drawing.has_symbols = true,
                _ => {
                    let colours = COMMON_COLOURS.into_iter().filter(|_| drawing.colour.is_none());
                    return Err((index, colours.chain((!drawing.has_symbols).then_some(SYMBOLS)).collect()));
                }
            }
        }
        Ok(drawing)
    }
}

fn colour_named(word: &str) -> Option<u32> {
    let is_name = word.bytes().all(|byte| byte.is_ascii_alphabetic());
    // CSS has both spellings, and the crate only one.
    let colour = parse_color(&word.to_ascii_lowercase().replace("grey", "gray"))
        .ok()
        .filter(|_| is_name)?
        .to_alpha_color::<Srgb>()
        .to_rgba8();
    (colour.a == u8::MAX).then(|| u32::from_be_bytes([0, colour.r, colour.g, colour.b]))
}
