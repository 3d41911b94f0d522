//! What a link holds that may be a rule, and that no clue says: its look and its cells, for the user to write.

use std::fmt;

use serde_json::Value;

use crate::language::syntax::in_quotes;
use crate::text::diagnostic::{listed, plural};
use crate::text::quoted;

/// A picture may take any number of strokes. Those past these limits are only counted.
const MAX_THINGS: usize = 5000;
const MAX_PLACES: usize = 200;
const MAX_TRAITS: usize = 12;
/// A point this near to a grid line is on it.
const ON_A_LINE: f64 = 0.1;
/// The keys that say where a drawing is.
const PLACING_KEYS: [&str; 7] = ["cell", "cells", "lines", "wayPoints", "wp", "center", "ct"];
/// The editors' keys that would mean little to a reader.
const TRAIT_NAMES: [(&str, &str); 13] = [
    ("outlineC", "outline"),
    ("baseC", "fill"),
    ("fontC", "ink"),
    ("backgroundColor", "fill"),
    ("borderColor", "outline"),
    ("c", "color"),
    ("c1", "outline"),
    ("c2", "fill"),
    ("th", "thickness"),
    ("w", "width"),
    ("h", "height"),
    ("r", "rounded"),
    ("te", "text"),
];

/// Its `Display` is a line of the language for each thing.
#[derive(Default)]
pub struct Unread {
    things: Vec<Thing>,
    /// The lines that stand for withdrawn things, if the clues guessed for those are not proved.
    offers: Vec<String>,
    unlisted: usize,
    sorts: Vec<Sort>,
}

/// Which thing.
#[derive(Clone, Copy)]
pub struct Entry(usize);

struct Thing {
    /// Its name and its look.
    head: String,
    line: String,
    /// An index into the sorts, until it is withdrawn.
    sort: Option<usize>,
}

struct Sort {
    name: String,
    count: usize,
    /// Whether `name` is a noun and not a whole phrase.
    is_noun: bool,
}

impl Unread {
    /// Adds what a phrase names, such as "the key `fog`".
    pub fn add(&mut self, what: &str, look: &str, places: &[String]) {
        self.add_phrase(what, look, places);
    }

    /// The same for a thing that may be withdrawn.
    pub fn add_phrase(&mut self, what: &str, look: &str, places: &[String]) -> Option<Entry> {
        let sort = (self.things.len() < MAX_THINGS).then(|| self.count(what, false));
        self.add_thing(what, look, places, sort)
    }

    /// Adds one more of what a noun names, such as "line".
    pub fn add_drawing(&mut self, noun: &str, look: &str, places: &[String]) -> Option<Entry> {
        let name = format!("drawn {noun}");
        let sort = self.count(&name, true);
        self.add_thing(&name, look, places, Some(sort))
    }

    fn count(&mut self, name: &str, is_noun: bool) -> usize {
        let index = self.sorts.iter().position(|sort| sort.name == name).unwrap_or_else(|| {
            self.sorts.push(Sort { name: name.into(), count: 0, is_noun });
            self.sorts.len() - 1
        });
        self.sorts[index].count += 1;
        index
    }

    fn add_thing(&mut self, name: &str, look: &str, places: &[String], sort: Option<usize>) -> Option<Entry> {
        if self.things.len() == MAX_THINGS {
            self.unlisted += 1;
            return None;
        }
        let head = if look.is_empty() { name.into() } else { format!("{name}: {look}") };
        self.things.push(Thing { line: line(&head, places), head, sort });
        Some(Entry(self.things.len() - 1))
    }

    /// A clue has been guessed for it.
    pub fn withdraw(&mut self, Entry(index): Entry) {
        if let Some(sort) = self.things[index].sort.take() {
            self.sorts[sort].count -= 1;
        }
    }

    /// Adds a line for a guessed clue, with the look of `entry`, or else `name`.
    pub fn offer(&mut self, entry: Option<Entry>, name: &str, clue: &str, places: &[String]) {
        let name = entry.map_or(name, |Entry(index)| &self.things[index].head);
        self.offers.push(line(&format!("{name}; perhaps `{clue}`"), places));
    }

    /// All that is not withdrawn in a phrase, such as "the script `Rings` and 3 drawn lines".
    pub fn summary(&self) -> Option<String> {
        let phrase = |sort: &Sort| if sort.is_noun { plural(sort.count, &sort.name) } else { sort.name.clone() };
        let phrases: Vec<String> = self.sorts.iter().filter(|sort| sort.count > 0).map(phrase).collect();
        (!phrases.is_empty()).then(|| listed(phrases, "and"))
    }
}

/// The cells come last, as in a clue, so that only the head of the line needs replacing.
fn line(head: &str, places: &[String]) -> String {
    let mut line = format!("unread {}", in_quotes(head));
    places.iter().take(MAX_PLACES).for_each(|place| line.extend([" ", place]));
    if places.len() > MAX_PLACES {
        line += &format!(" and {} more", places.len() - MAX_PLACES);
    }
    line
}

impl fmt::Display for Unread {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let things = self.things.iter().filter(|thing| thing.sort.is_some()).map(|thing| &thing.line);
        self.offers.iter().chain(things).try_for_each(|line| writeln!(out, "{line}"))?;
        match self.unlisted {
            0 => Ok(()),
            more => writeln!(out, "unread \"{more} more things, too many to list\""),
        }
    }
}

/// The colours, sizes and texts of a drawing, from the members of its JSON.
pub fn look_of(drawing: &Value) -> String {
    let mut traits = Vec::new();
    add_traits(drawing, "", &mut traits);
    traits.join(", ")
}

fn add_traits(value: &Value, name: &str, traits: &mut Vec<String>) {
    let is_colour = |text: &str| text.len() <= 9 && text.starts_with('#');
    let shown = match value {
        _ if traits.len() >= MAX_TRAITS => return,
        Value::Object(members) => {
            for (key, member) in members.iter().filter(|(key, _)| !PLACING_KEYS.contains(&key.as_str())) {
                let key = TRAIT_NAMES.iter().find(|it| it.0 == key).map_or(key.as_str(), |it| it.1);
                add_traits(member, &words(name, key), traits);
            }
            return;
        }
        Value::Array(items) => return items.iter().for_each(|item| add_traits(item, name, traits)),
        Value::Null | Value::Bool(false) => return,
        Value::String(text) if text.trim().is_empty() => return,
        Value::String(text) if is_colour(text) || text.parse::<f64>().is_ok_and(f64::is_finite) => text.clone(),
        Value::String(text) => quoted(text),
        Value::Bool(true) => String::new(),
        Value::Number(number) => number.to_string(),
    };
    traits.push(words(name, &shown));
}

fn words(first: &str, second: &str) -> String {
    const MAX_CHARACTERS: usize = 80;
    first.chars().chain([' ']).chain(second.chars()).take(MAX_CHARACTERS).collect::<String>().trim().into()
}

/// A place on a drawing, in cells from the top left corner of the grid.
#[derive(Clone, Copy)]
pub struct Point {
    pub down: f64,
    pub right: f64,
}

impl Point {
    /// The cell that it is in, or those that meet at it. One outside the grid has a row or a column such as 0.
    pub fn cells(self) -> Vec<String> {
        let touched = |at: f64| {
            let at = at.clamp(-1000.0, 1000.0);
            (at - ON_A_LINE).floor() as i64 + 1..=(at + ON_A_LINE).floor() as i64 + 1
        };
        touched(self.down).flat_map(|row| touched(self.right).map(move |column| format!("r{row}c{column}"))).collect()
    }
}

/// The cells along a stroke. Where it runs on the grid's lines, those that meet there are joined by `/`.
pub fn cells_along(points: &[Point]) -> Vec<String> {
    let mut places: Vec<String> = points.first().map(|point| point.cells().join("/")).into_iter().collect();
    for pair in points.windows(2).take(MAX_PLACES + 1) {
        let (down, right) = (pair[1].down - pair[0].down, pair[1].right - pair[0].right);
        let (short, long) = (down.abs().min(right.abs()).round(), down.abs().max(right.abs()).round());
        // A straight stroke is stored by its ends alone.
        let steps = if short == 0.0 || short == long { (long as usize).clamp(1, MAX_PLACES) } else { 1 };
        for share in (1..=steps).map(|step| step as f64 / steps as f64) {
            let point = Point { down: pair[0].down + share * down, right: pair[0].right + share * right };
            places.push(point.cells().join("/"));
        }
    }
    places.dedup();
    places
}
