//! The clues that a meaning makes of a group, with the rules that they need beyond the keywords.

use super::group::Site;
use crate::exchange::import::links::editors::crossing;
use crate::exchange::import::links::iss;
use crate::exchange::import::links::sudokumaker::written::{EQUAL_STRETCHES, SEQUENCE};
use crate::exchange::import::links::translation::statement_in;
use crate::model::Var;

/// Those that other importers have are not written again.
const DEFINITIONS: [&str; 4] = [include_str!("definitions.rules"), EQUAL_STRETCHES, SEQUENCE, iss::DEFINITIONS];

#[derive(Clone)]
pub struct Clue {
    pub head: String,
    pub cells: Vec<Var>,
    pub definition: Option<String>,
}

impl Clue {
    pub fn new(meaning: &str, site: &Site) -> Self {
        let start = site.keyword.unwrap_or(meaning).to_owned();
        let head = site.numbers.iter().fold(start, |head, number| format!("{head} {number}"));
        let cells = site.cells.clone();
        match crossing(&head, &cells) {
            Some((head, definition)) => Self { head, cells, definition: Some(definition) },
            None => Self { definition: definition(head.split(' ').next().unwrap_or_default()), head, cells },
        }
    }
}

fn definition(keyword: &str) -> Option<String> {
    DEFINITIONS.iter().find_map(|rules| statement_in(rules.trim(), keyword)).map(String::from)
}
