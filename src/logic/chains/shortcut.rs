//! A value by the fewest suppositions: each other value of its cell, or each other place for it, soon fails.

use rustc_hash::FxHashMap;

use super::follow::{ChainReach, End, Follower};
use super::link::{Chain, Inference};
use super::proof::Proof;
use super::{HARDEST_SHORT, SHORT, conclude};
use crate::logic::reason::Rating;
use crate::logic::trim::Candidate;
use crate::logic::{Deduction, Sheet};
use crate::model::{Var, set};

const MAX_SUPPOSITIONS: usize = 3;
const MAX_TOLD: usize = 14;
const MAX_FOLLOWED: usize = 80;
const MAX_WORK: u64 = 1_200_000;

/// Makes the deductions that leave a single among the cells that `is_goal` accepts. There are none if that is too hard.
pub fn shortcut(sheet: &mut Sheet, is_goal: impl Fn(Var) -> bool) -> Vec<Deduction> {
    let mut deductions = Vec::new();
    for (cell, value) in cheapest(sheet, is_goal).unwrap_or_default() {
        let Some(mut chain) = refutation(&mut Follower::new(sheet, MAX_WORK), (cell, value)) else { break };
        chain.shorten(sheet);
        let rating = SHORT + chain.length(sheet).saturating_sub(2).min((HARDEST_SHORT - SHORT).into()) as Rating;
        let deduction = conclude(sheet, Proof { over: None, cases: vec![chain], target: (cell, value) }, rating);
        deductions.extend(deduction.inspect(|deduction| sheet.apply(deduction)));
    }
    deductions
}

fn refutation(follower: &mut Follower, (cell, value): Candidate) -> Option<Chain> {
    let start = follower.now();
    let end = follower.follow(Inference::Supposed(cell, value), ChainReach::Dynamic, MAX_FOLLOWED);
    let chain = (end == End::Contradiction).then(|| follower.cut(start, None));
    follower.return_to(start);
    chain
}

/// Each has some candidates of which one is true.
fn choices(sheet: &Sheet, is_goal: impl Fn(Var) -> bool) -> Vec<Vec<Candidate>> {
    let of_cell = |cell: Var| set::members(sheet.marks(cell)).map(|value| (cell, value)).collect();
    let mut choices: Vec<Vec<Candidate>> = (0..sheet.board.vars).map(of_cell).collect();
    for house in sheet.board.houses() {
        let of_value = |value| {
            house.iter().filter(|&&it| sheet.marks(it) & set::only(value) != 0).map(|&it| (it, value)).collect()
        };
        choices.extend((0..house.len()).map(of_value));
    }
    choices.retain(|choice| (2..=MAX_SUPPOSITIONS + 1).contains(&choice.len()) && is_goal(choice[0].0));
    choices.sort_by_key(Vec::len);
    choices
}

/// All but one candidate of the choice whose chains are the shortest in all.
fn cheapest(sheet: &mut Sheet, is_goal: impl Fn(Var) -> bool) -> Option<Vec<Candidate>> {
    /// What it costs a reader to start on another chain, in clauses.
    const FOR_A_CHAIN: usize = 2;
    let choices = choices(sheet, is_goal);
    let (mut follower, mut lengths) = (Follower::new(sheet, MAX_WORK), FxHashMap::default());
    let mut best: Option<(usize, Vec<Candidate>)> = None;
    for choice in choices {
        if follower.is_spent() {
            break;
        }
        let mut length = |candidate: Candidate| {
            let find = || refutation(&mut follower, candidate).map(|chain| chain.length(follower.sheet));
            lengths.entry(candidate).or_insert_with(find).filter(|&length| length <= MAX_TOLD)
        };
        let refuted: Vec<(Candidate, usize)> = choice.iter().filter_map(|&it| Some((it, length(it)?))).collect();
        let cost = refuted.iter().map(|&(_, length)| FOR_A_CHAIN + length).sum();
        if refuted.len() + 1 == choice.len() && best.as_ref().is_none_or(|(least, _)| cost < *least) {
            best = Some((cost, refuted.into_iter().map(|(candidate, _)| candidate).collect()));
        }
    }
    best.map(|(_, candidates)| candidates)
}
