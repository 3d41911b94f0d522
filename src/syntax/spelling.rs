//! Guesses which keyword a typo meant.

use crate::puzzle::Kind;
use crate::rules::KEYWORDS;

pub const HEADERS: [&str; 6] = ["kenken", "sudoku", "latin", "killer", "calcudoku", "mathdoku"];
pub const SETTINGS: [&str; 8] = ["title", "author", "source", "values", "boxes", "grid", "regions", "cages"];

pub fn kind_of(header: &str) -> Kind {
    match header.to_ascii_lowercase().as_str() {
        "sudoku" | "killer" => Kind::Sudoku,
        "latin" => Kind::Latin,
        _ => Kind::KenKen,
    }
}

pub fn rule_keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().map(|rule| rule.keyword)
}

/// The candidate that is at most a slip or two away from `word`.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_ascii_lowercase();
    let near = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(word.len()) <= 2);
    let (distance, best) = near.map(|candidate| (strsim::osa_distance(&word, candidate), candidate)).min()?;
    (distance <= if best.len() > 6 { 2 } else { 1 }).then_some(best)
}
