//! A player's entries, and the fields that they are in.

use std::collections::BTreeMap;

use gridwit::{Field, Placing, Puzzle, Site, Variable};
use serde::Serialize;
use ts_rs::TS;

use crate::Cell;
use crate::spans::spans;

/// A cell of the main grid is `row,column`, from 0. Anything else is `field:down,across`, with two steps to a cell.
pub type Key = String;
pub type Entries = BTreeMap<Key, i64>;

pub fn key_of_cell((row, column): Cell) -> Key {
    format!("{row},{column}")
}

/// `None` for an unknown.
pub fn key_of(variable: &Variable) -> Option<Key> {
    let (down, across) = variable.site()?.on_lattice();
    Some(
        variable
            .field()
            .map_or_else(|| key_of_cell((down / 2, across / 2)), |field| format!("{field}:{down},{across}")),
    )
}

fn in_grid((row, column): Cell) -> Variable {
    Variable::new(None, Some(Site::at(2 * row + 1, 2 * column + 1)))
}

pub fn variable_of(key: &str) -> Option<Variable> {
    let (field, place) = key.split_once(':').map_or((None, key), |(field, place)| (Some(field), place));
    let (down, across) = place.split_once(',')?;
    let place = (down.parse::<u16>().ok()?.into(), across.parse::<u16>().ok()?.into());
    Some(if field.is_some() { Variable::new(field, Some(Site::at(place.0, place.1))) } else { in_grid(place) })
}

pub fn printed_entries(puzzle: &Puzzle) -> Entries {
    puzzle.printed_values().into_iter().map(|(cell, value)| (key_of_cell(cell), value)).collect()
}

pub fn keys_of(field: &Field) -> Vec<Key> {
    field.variables().filter_map(|it| key_of(&it)).collect()
}

/// With all that the puzzle prints.
pub fn attempt(puzzle: &Puzzle, entries: &Entries) -> Puzzle {
    let mut entries = entries.clone();
    entries.extend(printed_entries(puzzle));
    puzzle.attempt(entries.iter().filter_map(|(key, &value)| Some((variable_of(key)?, value))))
}

/// Those that the picture shows on the grid itself: of the layers, only the first of 0 and 1.
pub fn played_fields(puzzle: &Puzzle) -> Vec<Field<'_>> {
    let mut has_shading = false;
    let is_played = |field: &Field| match field.placing() {
        Placing::Nowhere => false,
        _ if is_layer(field) => field.values() == [0, 1] && !std::mem::replace(&mut has_shading, true),
        _ => true,
    };
    puzzle.fields().filter(is_played).collect()
}

pub fn is_layer(field: &Field) -> bool {
    field.name().is_some() && field.placing() == Placing::Cells
}

/// How a field is played.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum Manner {
    /// Values are typed into cells.
    Written,
    /// Cells are tapped or painted.
    Shaded,
    Tracks,
    Fences,
    Walls,
    Corners,
}

#[derive(Serialize, TS)]
pub struct PlayedField {
    /// Empty for the main grid.
    name: String,
    manner: Manner,
    values: Vec<i64>,
    symbols: Vec<String>,
    words: Vec<String>,
    /// It is entered by crossing out, and need not be entered at all.
    blank: Option<i64>,
    /// Where the player may enter something.
    keys: Vec<Key>,
    /// The edges that are drawn together.
    spans: Vec<Vec<Key>>,
}

impl PlayedField {
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let printed = printed_entries(puzzle);
        let played = |field: &Field| Self {
            name: field.name().unwrap_or_default().into(),
            manner: match field.placing() {
                Placing::Tracks => Manner::Tracks,
                Placing::Fences => Manner::Fences,
                Placing::Borders => Manner::Walls,
                Placing::Corners => Manner::Corners,
                _ if field.is_written() => Manner::Written,
                _ => Manner::Shaded,
            },
            values: field.values().into(),
            symbols: field.symbols(),
            words: field.words(),
            blank: field.blank(),
            spans: spans(puzzle, field),
            keys: keys_of(field).into_iter().filter(|key| !printed.contains_key(key)).collect(),
        };
        played_fields(puzzle).iter().map(played).collect()
    }
}
