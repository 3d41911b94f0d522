//! The terms of a board's first rules, kept for the next board of its outline. A file mostly has many of one size.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Reliance, Unroller};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::written::Definition;
use crate::model::terms::{Terms, Truth};
use crate::model::{Declarations, Division, Layout, Values};

const REMEMBERED: usize = 8;
/// Terms that took more are too large to keep.
const MAX_WORK: usize = 200_000;

struct Opening {
    outline: Layout,
    values: Option<Values>,
    declared: Declarations,
    rules: Vec<Arc<Definition>>,
    terms: Terms,
    truths: Vec<Truth>,
}

#[derive(Default)]
struct Openings {
    recent: Vec<Opening>,
    /// The rules that have been seen to rest on the outline alone.
    simple_rules: Vec<Arc<Definition>>,
    expected: Option<CheckedPuzzle>,
}

thread_local!(static OPENINGS: RefCell<Openings> = RefCell::default());

fn bare_rule(clue: &Clue) -> Option<&Arc<Definition>> {
    clue.rule.definition().filter(|_| clue.cells.is_empty() && clue.numbers.is_empty() && clue.ways.is_empty())
}

/// Call it after each clue is worked out.
pub fn note(clue: &Clue, unroller: &Unroller) {
    let Some(rule) = bare_rule(clue).filter(|_| unroller.reliance <= Reliance::Outline) else { return };
    OPENINGS.with_borrow_mut(|Openings { simple_rules, .. }| {
        if !simple_rules.iter().any(|known| Arc::ptr_eq(known, rule)) {
            simple_rules.truncate(4 * REMEMBERED);
            simple_rules.insert(0, Arc::clone(rule));
        }
    });
}

/// Notes a puzzle that is worked out, and is about to be read from its text.
pub fn expect_again(puzzle: &CheckedPuzzle) {
    OPENINGS.with_borrow_mut(|openings| openings.expected = Some(puzzle.clone()));
}

/// The puzzle that was expected, if this one has all that its terms rest on.
pub fn as_expected(puzzle: &CheckedPuzzle) -> Option<CheckedPuzzle> {
    OPENINGS.with_borrow_mut(|openings| openings.expected.take()).filter(|known| {
        (&known.layout, known.has_values, &known.values, &known.declared, &known.maps)
            == (&puzzle.layout, puzzle.has_values, &puzzle.values, &puzzle.declared, &puzzle.maps)
            && known.clues.len() == puzzle.clues.len()
            && known.clues.iter().zip(&puzzle.clues).all(|(a, b)| a.says_the_same_as(b))
    })
}

/// An unroller that has worked out the first few clues, or none, and what each came to.
pub fn opened(puzzle: &CheckedPuzzle) -> (Unroller<'_>, Vec<Truth>) {
    let known = (!puzzle.layout.has_houses).then(|| OPENINGS.with_borrow_mut(|it| it.opening_of(puzzle))).flatten();
    let (terms, truths) = known.unwrap_or_else(|| (puzzle.blank_terms(), Vec::new()));
    (Unroller::new(puzzle, terms), truths)
}

impl Openings {
    fn opening_of(&mut self, puzzle: &CheckedPuzzle) -> Option<(Terms, Vec<Truth>)> {
        let is_simple = |rule: &&Arc<Definition>| self.simple_rules.iter().any(|known| Arc::ptr_eq(known, rule));
        let rules: Vec<_> = puzzle.clues.iter().map_while(|clue| bare_rule(clue).filter(is_simple)).cloned().collect();
        if !(1..=REMEMBERED).contains(&rules.len()) {
            return None;
        }
        let outline = Layout { division: Division::None, ..puzzle.layout.clone() };
        let values = puzzle.has_values.then(|| puzzle.values.clone());
        let is_same = |known: &&Opening| {
            (&known.outline, &known.values, &known.declared) == (&outline, &values, &puzzle.declared)
                && known.rules.iter().map(Arc::as_ptr).eq(rules.iter().map(Arc::as_ptr))
        };
        if let Some(known) = self.recent.iter().find(is_same) {
            return Some((known.terms.clone(), known.truths.clone()));
        }
        let mut unroller = Unroller::new(puzzle, puzzle.blank_terms());
        let truths = puzzle.clues.iter().zip(&rules).map(|(clue, rule)| unroller.clue(clue, rule).ok());
        let truths: Vec<Truth> = truths.collect::<Option<_>>()?;
        if unroller.reliance <= Reliance::Outline && unroller.terms.work <= MAX_WORK {
            let (declared, terms) = (puzzle.declared.clone(), unroller.terms.clone());
            self.recent.truncate(REMEMBERED - 1);
            self.recent.insert(0, Opening { outline, values, declared, rules, terms, truths: truths.clone() });
        }
        Some((unroller.terms, truths))
    }
}
