//! The names that statements define, and what is said of one that none does.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::tree::{Definition, Name, Purpose};
use super::{Function, Keyword};
use crate::language::syntax::opening::OPENING_WORDS;
use crate::language::syntax::{GIVEN, HEADERS, SETTINGS, UNREAD, nearest};
use crate::text::bounds::MAX_DIAGNOSTICS;
use crate::text::diagnostic::{Code, Problem, listed};
use crate::text::{Source, Span, quoted};

/// A name as it is looked up.
pub fn key_of(word: &str) -> String {
    word.chars().map(|it| if it == '-' { '_' } else { it.to_ascii_lowercase() }).collect()
}

pub fn is_spelling_of(key: &str, word: &str) -> bool {
    key.len() == word.len() && key.bytes().zip(word.bytes()).all(|pair| pair.0 == pair.1 || pair == (b'_', b'-'))
}

/// Whether a line that starts with this word is something other than a clue of a rule.
pub fn is_reserved(key: &str) -> bool {
    // No clue starts as a `needs` does, with a text or a word. A rule may have the name of a later statement.
    let mut words = OPENING_WORDS.iter().chain(&HEADERS).chain(&SETTINGS).chain(&[GIVEN]);
    !["needs", UNREAD, "find", "marks", "url", "vary"].contains(&key) && words.any(|word| *word == key)
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Name,
    /// Its head has a mistake, so nothing is known of how to use it.
    pub is_damaged: bool,
    /// How deep its expressions go, through the definitions that they use.
    pub height: usize,
    /// Its name where it is defined, or the `use` that brings it.
    pub span: Span,
    pub is_own: bool,
}

impl Entry {
    pub fn rule(&self) -> Option<&Arc<Definition>> {
        match &self.name {
            Name::Defined(definition) if definition.purpose == Purpose::Rule => Some(definition),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub entries: BTreeMap<Arc<str>, Entry>,
    /// The maps that hide a built-in name.
    pub maps: Vec<String>,
}

impl Scope {
    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key) || self.maps.iter().any(|map| map == key)
    }
}

/// A name with no definition above it, which must turn out to be a map's.
#[derive(Clone, Debug)]
pub struct Stranger {
    pub key: Arc<str>,
    pub span: Span,
    pub file: Option<Source>,
    /// The puzzle's own statement that it comes from.
    pub statement: Span,
    /// The parameters and loop names around it that it could be a slip for.
    pub neighbours: Vec<String>,
}

/// What people write for a built-in name, from habit.
const HABITS: [(&str, &str); 13] = [
    ("length", "len"),
    ("size", "len"),
    ("reversed", "reverse"),
    ("flatten", "flat"),
    ("prod", "product"),
    ("col", "column"),
    ("cols", "columns"),
    ("boxes", "regions"),
    ("box_of", "region_of"),
    ("digits", "values"),
    ("alldifferent", "distinct"),
    ("all_different", "distinct"),
    ("unique", "distinct"),
];

/// The error for the places, at least one, where one unknown name is used.
pub fn unknown_name(uses: &[&Stranger], scope: &Scope, maps: &[String]) -> Problem {
    let (first, key) = (uses[0], &*uses[0].key);
    let problem = Problem::new(Code::UnknownName, format!("unknown name {}", quoted(key)));
    let problem = problem.at_in(first.file.clone(), first.span, "not defined above");
    let problem = if first.file.is_some() { problem.at(first.statement, "used from here") } else { problem };
    match scope.entries.get(key).filter(|entry| entry.span >= first.statement) {
        Some(entry) if entry.span.line == first.statement.line && first.file.is_none() => {
            return problem.help("a definition cannot use itself; to repeat something, loop over a list with `for`");
        }
        Some(entry) => {
            return problem
                .at(entry.span, "defined here")
                .help("a name is known only below its definition: move that up");
        }
        None => {}
    }
    let keywords: Vec<String> = Keyword::all().map(|keyword| key_of(keyword.name)).collect();
    let own = first.neighbours.iter().chain(maps).chain(&keywords).map(String::as_str);
    let known = own.chain(scope.entries.keys().map(|it| &**it)).chain(Function::ALL.iter().map(|it| it.name()));
    let habit = HABITS.iter().find(|habit| habit.0 == key);
    // Any name of one letter is a slip away from any other.
    let near = || nearest(key, known.chain(["true", "false"]).filter(|it| it.len().max(key.len()) > 1));
    match habit.map_or_else(near, |habit| vec![habit.1])[..] {
        [] if first.file.is_some() => problem.help(format!("if it is a map, give the puzzle a `map {key}`")),
        [] => problem
            .help("a name comes from a parameter, a `for`, a `let`, a `rule`, a `layer`, an `unknown` or a `map`"),
        [guess] => {
            let own = uses.iter().filter(|it| it.file.is_none()).take(MAX_DIAGNOSTICS);
            let is_built_in =
                Function::ALL.iter().any(|it| it.name() == guess) || keywords.iter().any(|it| it == guess);
            own.fold(problem.help(format!("did you mean `{guess}`?")), |problem, it| match is_built_in {
                true => problem.respell(it.span, key, guess),
                false => problem.offer(it.span, guess),
            })
        }
        ref guesses => problem.help(format!("did you mean {}?", listed(guesses.iter().map(|it| quoted(it)), "or"))),
    }
}
