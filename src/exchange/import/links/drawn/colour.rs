//! A drawing's colour, and the words that a setter may use for it.

use color::{Hsl, Srgb, parse_color};

/// Each word with its hues, in degrees. The first that fits is a colour's name.
const HUES: [(&str, u16, u16); 23] = [
    ("orange", 15, 45),
    ("yellow", 45, 70),
    ("green", 65, 170),
    ("blue", 170, 255),
    ("purple", 245, 320),
    ("pink", 285, 360),
    ("red", 335, 360),
    ("red", 0, 20),
    ("pink", 0, 15),
    ("peach", 10, 45),
    ("brown", 10, 50),
    ("beige", 20, 60),
    ("gold", 35, 60),
    ("golden", 35, 60),
    ("yellow", 38, 45),
    ("lime", 65, 130),
    ("teal", 150, 200),
    ("turquoise", 150, 200),
    ("cyan", 165, 205),
    ("aqua", 150, 205),
    ("lavender", 230, 300),
    ("violet", 250, 310),
    ("magenta", 285, 335),
];
const GREYS: [&str; 5] = ["white", "black", "grey", "gray", "silver"];

/// As it looks on white paper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour([u8; 3]);

impl Colour {
    /// `None` if it is no colour, or cannot be seen. Minified JSON drops the `#`, or has `#F` for `#FFFFFF`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim_start_matches('#');
        let text = match digits.len() {
            _ if !digits.bytes().all(|it| it.is_ascii_hexdigit()) => text.into(),
            1 => format!("#{}", digits.repeat(6)),
            _ => format!("#{digits}"),
        };
        let [red, green, blue, alpha] = parse_color(&text).ok()?.to_alpha_color::<Srgb>().components;
        (alpha > 0.0).then(|| Self([red, green, blue].map(|it| (255.0 * (1.0 - alpha * (1.0 - it))).round() as u8)))
    }

    pub fn name(self) -> &'static str {
        match self.words()[..] {
            ["pink", "red", ..] => "red",
            [first, ..] => first,
            [] => "coloured",
        }
    }

    pub fn words(self) -> Vec<&'static str> {
        let [red, green, blue] = self.0;
        let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
        match most {
            _ if most - least > 16 => {
                let hue = color::OpaqueColor::from_rgb8(red, green, blue).convert::<Hsl>().components[0] as u16;
                HUES.iter().filter(|(_, from, to)| (*from..=*to).contains(&hue)).map(|it| it.0).collect()
            }
            0..70 => GREYS[1..2].into(),
            245.. => GREYS[..1].into(),
            _ => GREYS[2..].into(),
        }
    }

    pub fn is_white(self) -> bool {
        self.name() == "white"
    }
}

/// The word, if it is for a colour.
pub fn word(word: &str) -> Option<&'static str> {
    HUES.iter().map(|it| it.0).chain(GREYS).find(|&it| it == word)
}
