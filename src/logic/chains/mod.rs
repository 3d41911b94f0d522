//! Forcing chains: a supposition that ends in a contradiction, or cases that all agree. Every link is shown.

mod budget;
mod cut;
mod follow;
mod link;
mod patterns;
mod proof;
mod quiet;
mod refute;
mod replay;
mod shortcut;
mod split;
mod sums;
mod tell;
mod tell_lone;
mod ways;
mod wider;

use budget::ChainPlan;
pub use budget::{Forcing, Foresight};
use follow::ChainReach;
use proof::{Over, Proof};
pub use quiet::Footprint;
pub use shortcut::shortcut;

use super::reason::Rating;
use super::{Deduction, Sheet};
use crate::model::set;

pub const SHORT: Rating = 65;
pub const NISHIO: Rating = 75;
pub const SPLIT: Rating = 80;
pub const DYNAMIC: Rating = 85;
pub const WIDE: Rating = 90;
pub const NESTED: Rating = 95;
const HARDEST_SHORT: Rating = 74;

/// The weight of a supposition that players know as a pattern. It takes no look at the whole board.
pub const AT_SIGHT: usize = 2;
const MAX_SHORT_TOLD: usize = 11;
const MAX_WRITTEN_FOLLOWED: usize = 120;
const MAX_LONG_TOLD: usize = 100;
const MAX_LONG_FOLLOWED: usize = 1200;

const fn chain(reach: ChainReach, most_told: usize, most_followed: usize) -> ChainPlan {
    ChainPlan { is_split: false, reach, most_told, most_weight: most_told, most_followed }
}

/// Among lone cells or along a path, a chain of so much weight at most.
pub fn supposition(sheet: &mut Sheet, most_weight: usize) -> Option<Deduction> {
    const FOLLOWED_FOR_A_MARK: usize = 10;
    (sheet.is_all_lone || sheet.networks.has_paths() && most_weight > AT_SIGHT).then_some(())?;
    let plan =
        ChainPlan { most_weight, ..chain(ChainReach::Dynamic, MAX_SHORT_TOLD, FOLLOWED_FOR_A_MARK * most_weight) };
    let proof = budget::run(sheet, plan, refute::search)?;
    conclude(sheet, proof, 0)
}

/// On any other board, where few patterns have names, a short one is the next thing to try after the hard moves.
pub fn supposition_on_a_board(sheet: &mut Sheet) -> Option<Deduction> {
    (!sheet.puzzle.layout.has_houses && !sheet.is_all_lone).then_some(())?;
    let proof = budget::run(sheet, chain(ChainReach::Dynamic, 4, 30), refute::search)?;
    conclude(sheet, proof, 0)
}

/// A chain so short that it is easier than an alternating one. `short` finds it too, which is enough for a grade.
pub fn shortest(sheet: &mut Sheet) -> Option<Deduction> {
    (sheet.is_for_a_person() && !sheet.is_all_lone).then(|| through_clues(sheet, chain(ChainReach::Dynamic, 4, 20)))?
}

pub fn short(sheet: &mut Sheet) -> Option<Deduction> {
    let most_followed = if sheet.has_written_rules { MAX_WRITTEN_FOLLOWED } else { 56 };
    through_clues(sheet, chain(ChainReach::Dynamic, MAX_SHORT_TOLD, most_followed))
}

/// A step can lengthen a later chain. So where the generator's order of steps needs only short ones, any will do.
pub fn stretched(sheet: &mut Sheet) -> Option<Deduction> {
    sheet.has_short_way().then(|| through_clues(sheet, chain(ChainReach::Dynamic, MAX_LONG_TOLD, MAX_LONG_FOLLOWED)))?
}

/// Without clues, a short chain is an alternating one, or else it branches and rates as a long one.
fn through_clues(sheet: &mut Sheet, plan: ChainPlan) -> Option<Deduction> {
    (!sheet.clues.units.is_empty() || !sheet.networks.is_empty()).then_some(())?;
    let proof = budget::run(sheet, plan, refute::search)?;
    let rating = SHORT + proof.cases[0].length(sheet).saturating_sub(2).min((HARDEST_SHORT - SHORT).into()) as Rating;
    conclude(sheet, proof, rating)
}

pub fn nishio(sheet: &mut Sheet) -> Option<Deduction> {
    (sheet.board.house_count() > 0).then(|| refuting(sheet, ChainReach::OneValue, NISHIO))?
}

pub fn long(sheet: &mut Sheet) -> Option<Deduction> {
    refuting(sheet, ChainReach::Dynamic, DYNAMIC)
}

pub fn wide(sheet: &mut Sheet) -> Option<Deduction> {
    refuting(sheet, ChainReach::Wide, WIDE)
}

pub fn nested(sheet: &mut Sheet) -> Option<Deduction> {
    refuting(sheet, ChainReach::Nested, NESTED)
}

fn refuting(sheet: &mut Sheet, reach: ChainReach, least: Rating) -> Option<Deduction> {
    let proof = budget::run(sheet, chain(reach, MAX_LONG_TOLD, MAX_LONG_FOLLOWED), refute::search)?;
    let rating = least + for_length(proof.nodes());
    conclude(sheet, proof, rating)
}

/// What the cases of a split range over.
#[derive(Clone, Copy)]
pub enum Cases {
    Cell,
    Region,
    Cage,
}

pub fn split(sheet: &mut Sheet, cases: Cases) -> Option<Deduction> {
    let plan = match sheet.clues.units.is_empty() {
        true => chain(ChainReach::Static, MAX_LONG_TOLD, MAX_LONG_FOLLOWED),
        false => chain(ChainReach::Dynamic, 14, 32),
    };
    splitting(sheet, plan, cases, SPLIT)
}

/// Under written rules it is slow, and a nested chain does as well.
pub fn wide_split(sheet: &mut Sheet, cases: Cases) -> Option<Deduction> {
    if sheet.has_written_rules {
        return None;
    }
    splitting(sheet, chain(ChainReach::Wide, MAX_LONG_TOLD, MAX_LONG_FOLLOWED), cases, WIDE)
}

/// One search serves all three kinds, and its shortest split goes to the row that bears its name.
fn splitting(sheet: &mut Sheet, plan: ChainPlan, cases: Cases, least: Rating) -> Option<Deduction> {
    let (plan, moment) = (ChainPlan { is_split: true, ..plan }, sheet.store.trail().len());
    if sheet.scratch.forcing.split.as_ref().is_none_or(|known| (known.0, known.1) != (plan, moment)) {
        sheet.scratch.forcing.split = Some((plan, moment, budget::run(sheet, plan, split::search)));
    }
    let is_wanted = |proof: &mut Proof| {
        matches!(
            (proof.over, cases),
            (Some(Over::Cell(_)), Cases::Cell)
                | (Some(Over::Region(..)), Cases::Region)
                | (Some(Over::Cage(_)), Cases::Cage)
        )
    };
    let proof = sheet.scratch.forcing.split.as_mut()?.2.take_if(is_wanted)?;
    let rating = least + for_length(proof.nodes());
    conclude(sheet, proof, rating)
}

/// A tenth each time that the nodes between the ends pass 4, 6, 8, 12, 16, 24 and so on.
fn for_length(nodes: usize) -> Rating {
    const MOST: usize = 9;
    let thresholds = (0..MOST).map(|index| [4, 6][index % 2] << (index / 2));
    thresholds.take_while(|&threshold| nodes > threshold + 2).count() as Rating
}

fn conclude(sheet: &Sheet, proof: Proof, rating: Rating) -> Option<Deduction> {
    let (cell, value) = proof.target;
    Some(sheet.ruling_out([(cell, set::only(value))], || proof)?.rated(rating))
}
