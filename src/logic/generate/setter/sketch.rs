//! A puzzle in the making: its frame, its solution, and the givens and clues that are added to them.

use std::sync::{Arc, OnceLock};

use crate::language::puzzle::{CheckedPuzzle, Clue, Given, Solution};
use crate::language::written::{fill_in_numbers, meaning_of, unroll, unroll_anew};
use crate::model::Var;
use crate::solve::setting::Sampler;

#[derive(Clone)]
pub enum Content {
    Given(Given),
    Clue(Clue),
}

#[derive(Clone)]
pub struct Addition {
    /// The index of the recipe's variation that it is of.
    pub(super) source: usize,
    pub content: Content,
}

impl PartialEq for Addition {
    fn eq(&self, other: &Self) -> bool {
        match (&self.content, &other.content) {
            (Content::Given(own), Content::Given(other)) => (own.cell, own.value) == (other.cell, other.value),
            (Content::Clue(own), Content::Clue(other)) => own.says_the_same_as(other),
            _ => false,
        }
    }
}

impl Addition {
    pub(super) fn cells(&self) -> &[Var] {
        match &self.content {
            Content::Given(given) => std::slice::from_ref(&given.cell),
            Content::Clue(clue) => &clue.cells,
        }
    }

    /// That in which they are written.
    pub(super) fn order(&self, other: &Self) -> std::cmp::Ordering {
        (self.source, self.cells()).cmp(&(other.source, other.cells()))
    }

    pub(super) fn clue(&self) -> Option<&Clue> {
        if let Content::Clue(clue) = &self.content { Some(clue) } else { None }
    }
}

/// All that is chosen before a solution is.
#[derive(Clone)]
pub(super) struct Frame {
    /// Its clues need not be worked out.
    pub(super) base: CheckedPuzzle,
    /// With `?` for each number.
    pub(super) scattered: Vec<Addition>,
    /// It is made when it is first wanted, so whatever changes the frame's solutions must drop it.
    pub(super) sampler: LazySampler,
}

/// It holds `None` if a clue has a fault.
pub(super) type LazySampler = Arc<OnceLock<Option<Sampler>>>;

impl Frame {
    pub(super) fn new(base: CheckedPuzzle, scattered: Vec<Addition>) -> Self {
        Self { base, scattered, sampler: LazySampler::default() }
    }
}

/// A puzzle in the making, with every clue that it could have.
#[derive(Clone)]
pub(super) struct Sketch {
    pub(super) frame: Frame,
    pub(super) solution: Solution,
    pub(super) additions: Vec<Addition>,
}

impl Sketch {
    /// With only its additions worked out anew, if the puzzle that its solution was drawn from lacked only their numbers.
    pub(super) fn renumbered(&self) -> Option<CheckedPuzzle> {
        let (stand_in, base) = (self.frame.sampler.get()?.as_ref()?.puzzle(), &self.frame.base);
        let (own, blanks) = stand_in.clues.split_at_checked(base.clues.len())?;
        let is_alike = |(blank, addition): (&Clue, &Addition)| {
            addition
                .clue()
                .is_some_and(|clue| Clue { numbers: blank.numbers.clone(), ..clue.clone() }.says_the_same_as(blank))
        };
        let is_same = !blanks.is_empty()
            && blanks.len() == self.additions.len()
            && blanks.iter().zip(&self.additions).all(is_alike)
            && own.iter().zip(&base.clues).all(|(own, clue)| own.says_the_same_as(clue));
        let mut whole = is_same.then(|| with_additions(base, &self.additions))?;
        whole.terms.clone_from(&stand_in.terms);
        whole.clues.iter_mut().zip(&stand_in.clues).for_each(|(clue, known)| clue.unrolled.clone_from(&known.unrolled));
        fill_in_numbers(&mut whole);
        let mut added = own.len()..whole.clues.len();
        added
            .all(|index| meaning_of(&whole.clues[index], &whole).is_some() || unroll_anew(&mut whole, index))
            .then_some(whole)
    }
}

/// The base with some additions, all worked out. `None` if one has a fault.
pub(super) fn assembled(base: &CheckedPuzzle, additions: &[Addition]) -> Option<CheckedPuzzle> {
    let mut puzzle = with_additions(base, additions);
    unroll(&mut puzzle).is_empty().then_some(puzzle)
}

pub(super) fn with_additions(base: &CheckedPuzzle, additions: &[Addition]) -> CheckedPuzzle {
    let mut puzzle = base.clone();
    for addition in additions {
        match &addition.content {
            Content::Given(given) => puzzle.givens.push(*given),
            Content::Clue(clue) => puzzle.clues.push(clue.clone()),
        }
    }
    puzzle
}
