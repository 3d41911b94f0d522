//! What a technique finds, and why it holds. It is data; words come only for the steps that are shown.

use super::Sheet;
use crate::model::{Set, Var, set};

/// Some candidates of each of some variables.
pub type Removals = smallvec::SmallVec<[(Var, Set); 4]>;

/// Tenths of a point on Sudoku Explainer's scale.
pub type Rating = u8;

pub struct Deduction {
    pub placement: Option<(Var, usize)>,
    pub removals: Removals,
    /// It counts where it is above that of its technique.
    pub rating: Rating,
    /// `None` unless the sheet is for a person.
    pub reason: Option<Box<dyn Reason>>,
}

impl Deduction {
    pub fn bare(placement: Option<(Var, usize)>, removals: Removals) -> Self {
        Self { placement, removals, rating: 0, reason: None }
    }

    pub fn rated(self, rating: Rating) -> Self {
        Self { rating, ..self }
    }
}

/// Steps that nothing needs are never shown. So a reason is asked about a sheet that may have more candidates than the
/// one it was found on, though none of the premises that it needs.
pub trait Reason {
    /// The candidates whose absence it may rest on. Any that were still there when it was found are ignored.
    fn premises(&self, sheet: &Sheet) -> Removals;

    /// All that it rules out on the sheet's domains, which it leaves as they are. With this, it is shown on the fewest
    /// premises that will do. A fixed pattern needs them all, and gives `None`.
    fn rework(&self, _sheet: &mut Sheet) -> Option<Removals> {
        None
    }

    /// Whether a person sees at once what it rules out from the written values alone, so that this needs no step.
    fn is_at_a_glance(&self, _sheet: &Sheet) -> bool {
        false
    }

    /// Whether such a glance is like that along a row for a value, which no step mentions.
    fn goes_without_saying(&self, _sheet: &Sheet) -> bool {
        false
    }

    /// Whether it only carries on the line that the step before it drew, and so is part of that.
    fn is_sequel(&self, _sheet: &Sheet) -> bool {
        false
    }

    /// What follows "so", where that is better than a list of the `removals`.
    fn outcome(&self, _sheet: &Sheet, _removals: &[(Var, Set)]) -> Option<String> {
        None
    }

    /// Reasons with the same topic can each tell of what the others rule out, so a step tells them as one.
    fn topic(&self) -> Option<usize> {
        None
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds;

    /// The argument for `removals`, up to ", so"; for a placement, from after "r1c1 is 5, ".
    fn tell(&self, sheet: &mut Sheet, removals: &[(Var, Set)]) -> String;
}

/// What a picture of a step would mark.
#[derive(Default)]
pub struct Grounds {
    /// The cells of the pattern, each with the candidates that matter there, if any do.
    pub candidates: Removals,
    pub houses: Vec<usize>,
    pub clues: Vec<usize>,
    pub links: Vec<ShownLink>,
}

/// One inference of a chain, between two candidates.
#[derive(Clone, Copy)]
pub struct ShownLink {
    pub from: (Var, usize),
    pub to: (Var, usize),
    /// At least one of the two is true; else at most one is.
    pub is_strong: bool,
}

impl Sheet<'_> {
    /// The candidates of `values` in a house, outside the positions `places`.
    pub(super) fn elsewhere(&self, house: &[Var], places: Set, values: Set) -> Removals {
        set::members(set::first(house.len()) & !places).map(|position| (house[position], values)).collect()
    }

    pub(super) fn placing<R: Reason + 'static>(&self, cell: Var, value: usize, reason: R) -> Deduction {
        let reason = self.is_for_a_person().then(|| Box::new(reason) as Box<dyn Reason>);
        Deduction { reason, ..Deduction::bare(Some((cell, value)), Removals::new()) }
    }

    /// A deduction, if any of `removals` is still pencilled in.
    pub(super) fn ruling_out<R: Reason + 'static>(
        &self,
        removals: impl IntoIterator<Item = (Var, Set)>,
        reason: impl FnOnce() -> R,
    ) -> Option<Deduction> {
        let present = removals.into_iter().map(|(cell, values)| (cell, values & self.marks(cell)));
        let removals: Removals = present.filter(|&(_, values)| values != 0).collect();
        (!removals.is_empty()).then(|| {
            let reason = self.is_for_a_person().then(|| Box::new(reason()) as Box<dyn Reason>);
            Deduction { reason, ..Deduction::bare(None, removals) }
        })
    }
}
