//! A drawing of SudokuPad or f-puzzles, as a shape on the grid.

use super::colour::Colour;
use crate::exchange::import::links::editors::Field;
use crate::exchange::import::links::unread::{Entry, Point};
use crate::model::Var;

/// No clue has a longer label.
const LONGEST_TEXT: usize = 16;

pub struct Drawing {
    pub shape: Shape,
    pub look: Look,
    pub text: String,
    /// Its `unread` line.
    pub entry: Option<Entry>,
    /// Whether a meaning accounts for it.
    pub is_taken: bool,
}

pub enum Shape {
    Line(Vec<Point>),
    Arrow(Vec<Point>),
    /// A circle, a box or a text.
    Mark(Point),
    Cage(Vec<Var>),
}

/// What tells one sort of clue from another.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    /// That of a line or a text.
    pub ink: Option<Colour>,
    pub fill: Option<Colour>,
    pub outline: Option<Colour>,
    pub thickness: f64,
    /// The height and the width, in cells.
    pub size: [f64; 2],
    pub is_round: bool,
    /// In degrees, clockwise.
    pub angle: f64,
}

impl Look {
    /// The colour that a setter would call it.
    pub fn colour(&self) -> Option<Colour> {
        let is_tinted = |colour: &Colour| !colour.is_white();
        let ring = self.outline.filter(|it| is_tinted(it) && it.name() != "black");
        self.fill.filter(is_tinted).or(ring).or(self.fill).or(self.outline).or(self.ink)
    }
}

impl Drawing {
    pub fn new(shape: Shape, look: Look, text: &str, entry: Option<Entry>) -> Self {
        Self { shape, look, text: text.trim().chars().take(LONGEST_TEXT).collect(), entry, is_taken: false }
    }

    /// From SudokuPad's JSON, whose keys may be minified.
    pub fn of_sudokupad(shape: Shape, json: Field, entry: Option<Entry>) -> Self {
        let look = Look {
            ink: colour(json, &["color", "c"]),
            fill: colour(json, &["backgroundColor", "c2"]),
            outline: colour(json, &["borderColor", "c1"]),
            thickness: measure(json, &["thickness", "th"]),
            size: [measure(json, &["height", "h"]), measure(json, &["width", "w"])],
            is_round: first(json, &["rounded", "r"]).is_some(),
            angle: measure(json, &["angle"]),
        };
        Self::new(shape, look, &text(json, &["text", "te", "value", "sum"]), entry)
    }

    /// From an entry in the list at `key`. `places` are rows and columns from 1.
    pub fn of_fpuzzles(key: &str, json: Field, places: &[[usize; 2]], cells: Vec<Var>, entry: Option<Entry>) -> Self {
        let centre = |&[row, column]: &[usize; 2]| Point { down: row as f64 - 0.5, right: column as f64 - 0.5 };
        let points: Vec<Point> = places.iter().map(centre).collect();
        let mean = |axis: fn(&Point) -> f64| points.iter().map(axis).sum::<f64>() / points.len().max(1) as f64;
        let look = Look {
            ink: colour(json, if key == "text" { &["fontC"] } else { &["outlineC"] }),
            fill: colour(json, &["baseC"]),
            outline: colour(json, &["outlineC"]),
            thickness: 0.0,
            size: [measure(json, &["height"]), measure(json, &["width"])],
            is_round: key == "circle",
            angle: measure(json, &["angle"]),
        };
        let shape = match key {
            "line" => Shape::Line(points),
            "cage" => Shape::Cage(cells),
            _ => Shape::Mark(Point { down: mean(|it| it.down), right: mean(|it| it.right) }),
        };
        Self::new(shape, look, &text(json, &["value"]), entry)
    }

    /// A cell that f-puzzles has coloured.
    pub fn shade((row, column): (usize, usize), colour: &str, entry: Option<Entry>) -> Self {
        let centre = Point { down: row as f64 + 0.5, right: column as f64 + 0.5 };
        let look = Look { fill: Colour::parse(colour), size: [1.0; 2], ..Look::default() };
        Self::new(Shape::Mark(centre), look, "", entry)
    }

    pub fn centre(&self) -> Option<Point> {
        if let Shape::Mark(centre) = self.shape { Some(centre) } else { None }
    }

    /// Its text, if that is only digits.
    pub fn number(&self) -> Option<i64> {
        self.text.parse().ok().filter(|_| self.text.bytes().all(|it| it.is_ascii_digit()))
    }

    /// Whether it is a circle or a box that can be seen, with or without a text.
    pub fn has_body(&self) -> bool {
        self.look.outline.is_some() || self.look.fill.is_some_and(|it| self.look.is_round || !it.is_white())
    }
}

fn first<'a>(json: Field<'a>, keys: &[&'a str]) -> Option<Field<'a>> {
    keys.iter().map(|key| json.get(key)).find(|field| !field.is_blank())
}

fn text<'a>(json: Field<'a>, keys: &[&'a str]) -> String {
    first(json, keys).and_then(|field| field.text().ok()).unwrap_or_default()
}

fn colour<'a>(json: Field<'a>, keys: &[&'a str]) -> Option<Colour> {
    Colour::parse(&text(json, keys))
}

fn measure<'a>(json: Field<'a>, keys: &[&'a str]) -> f64 {
    text(json, keys).parse().ok().filter(|it: &f64| it.is_finite()).unwrap_or(0.0)
}
