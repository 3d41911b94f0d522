//! Givens and clues, each with the place where its file states it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Notation;
use crate::language::rules::{Operator, Rule};
use crate::language::written::{Unrolled, WAY_WORDS};
use crate::model::{Layout, Site, Target, Var, Vars};
use crate::text::Span;

/// A clue's `?`. No file can hold so large a number.
pub const SOME_NUMBER: i64 = i64::MAX;

pub fn number_text(number: i64) -> String {
    if number == SOME_NUMBER { "?".into() } else { number.to_string() }
}

#[derive(Clone, Copy, Debug)]
pub struct Given {
    pub cell: Var,
    /// An index into the puzzle's values.
    pub value: usize,
    pub span: Span,
}

#[derive(Debug)]
pub struct Clue {
    pub rule: Rule,
    /// What a written clue comes to, once it is worked out.
    pub unrolled: Option<Arc<Unrolled>>,
    /// A cage's target; 0 for other rules.
    pub target: Target,
    /// The numbers after a keyword.
    pub numbers: SmallVec<[i64; 1]>,
    /// For each `way` of its rule, an index into up, left, right and down.
    pub ways: SmallVec<[u8; 2]>,
    pub cells: Vars,
    /// For a rule that takes a corner, which of its cell's four that is, in reading order.
    pub which_corner: Option<u8>,
    pub span: Span,
    /// The part before the cells: target and operator, or keyword and numbers.
    pub head: Span,
    /// `None` for a clue in the language.
    pub notation: Option<Arc<dyn Notation>>,
}

// A derived one copies the lists member by member, which is a fair part of setting a small puzzle.
impl Clone for Clue {
    fn clone(&self) -> Self {
        Self {
            rule: self.rule.clone(),
            unrolled: self.unrolled.clone(),
            target: self.target.clone(),
            numbers: SmallVec::from_slice(&self.numbers),
            ways: SmallVec::from_slice(&self.ways),
            cells: Vars::from_slice(&self.cells),
            notation: self.notation.clone(),
            ..*self
        }
    }
}

impl Clue {
    pub fn cage(operator: &'static Operator, target: Target, cells: &[Var]) -> Self {
        Self { target, ..Self::new(Rule::Cage(operator), &[], cells) }
    }

    pub fn new(rule: Rule, numbers: &[i64], cells: &[Var]) -> Self {
        let (span, head) = Default::default();
        Self {
            rule,
            unrolled: None,
            target: Target::Small(0),
            numbers: SmallVec::from_slice(numbers),
            ways: SmallVec::new(),
            which_corner: None,
            cells: Vars::from_slice(cells),
            span,
            head,
            notation: None,
        }
    }

    pub fn keyword(&self) -> &str {
        self.rule.keyword()
    }

    /// Whether it is a `require`.
    pub fn is_requirement(&self) -> bool {
        self.rule
            .definition()
            .is_some_and(|definition| definition.purpose == crate::language::written::Purpose::Requirement)
    }

    pub fn values(&self, grid: &[i64]) -> Vec<i64> {
        self.cells.iter().map(|&cell| grid[cell]).collect()
    }

    /// The cells, without the repeat that closes a loop.
    pub fn open_cells(&self) -> &[Var] {
        match &self.cells[..] {
            [first, _, .., last] if first == last => &self.cells[..self.cells.len() - 1],
            cells => cells,
        }
    }

    /// The part before the cells, in canonical form.
    pub fn head_text(&self) -> String {
        match self.keyword() {
            "=" => self.target.to_string(),
            word @ ("mod" | "or") if self.rule.is_cage() => format!("{} {word}", self.target),
            operator if self.rule.is_cage() => format!("{}{operator}", self.target),
            keyword => {
                // The cells mostly follow.
                let mut text = String::with_capacity(keyword.len() + 16 + 7 * self.cells.len());
                text.push_str(keyword);
                self.numbers.iter().for_each(|&number| text.extend([" ", &number_text(number)]));
                self.ways.iter().for_each(|&way| text.extend([" ", WAY_WORDS[usize::from(way)]]));
                text
            }
        }
    }

    pub fn corner(&self, layout: &Layout) -> Option<Site> {
        layout.site_of(*self.cells.first()?).diagonals().nth(self.which_corner?.into())
    }

    /// What stands for it in a `marks` block, if anything can.
    pub fn token(&self) -> Option<String> {
        let rule = self.rule.definition()?;
        rule.token.as_ref()?.write(rule, &self.numbers, &self.ways, false)
    }

    pub fn text(&self, layout: &Layout) -> String {
        if let Some(corner) = self.corner(layout) {
            return format!("{} {corner}", self.head_text());
        }
        let mut text = self.head_text();
        text.reserve(7 * self.cells.len());
        for &cell in &self.cells {
            text.push(' ');
            layout.push_name(cell, &mut text);
        }
        text
    }

    /// All that it says besides its rule.
    pub fn arguments(&self) -> impl Eq + std::hash::Hash {
        (&self.target, &self.numbers, &self.ways, &self.cells, self.which_corner)
    }

    /// Whether it differs only in where it was written.
    pub fn says_the_same_as<'a>(&'a self, other: &'a Self) -> bool {
        self.rule == other.rule && self.arguments() == other.arguments()
    }

    /// What a sentence calls this clue.
    pub fn description(&self) -> String {
        let kind = if self.rule.is_cage() { " cage" } else { " clue" };
        format!("the {}{kind}", crate::text::quoted(&self.head_text()))
    }
}
