//! How much work the chains may take, and how it is shared among their searches.

use super::follow::{ChainReach, Follower, SpareLists};
use super::proof::Proof;
use super::quiet::QuietCandidates;
use super::sums::Sums;
use crate::logic::{Purpose, Sheet};
use crate::model::{Set, Var};

/// Work is counted as `Follower::work` is. This is for a whole puzzle.
const MAX_WORK: u64 = 2_000_000_000;
/// Shading and lines have so many values that a long chain for each is of no use to anyone.
const MAX_WORK_AMONG_LONE_CELLS: u64 = 150_000_000;
const MAX_WORK_PER_VALUE: u64 = 600_000_000;
/// A hint on a grid up to 9x9 must come at once.
const MAX_WORK_FOR_A_HINT: u64 = 4_500_000;
const MAX_CELLS_FOR_A_QUICK_HINT: usize = 81;
/// What the easier techniques spend in vain before each chain.
const WORK_PER_STEP: u64 = 90_000;
/// How long a search goes on for a shorter proof, once it has one.
const PATIENCE: u64 = 250_000;
/// Suppositions at sight are quick to follow, so a search for them ends once it has seen so many proofs.
const PROOFS_AT_SIGHT: usize = 48;
/// Once a value has taken this much, searches have a fraction of their patience.
const SLOW_VALUE: u64 = 1_500_000;

/// One search for one kind of proof.
#[derive(Clone, Copy, PartialEq)]
pub struct ChainPlan {
    pub is_split: bool,
    pub reach: ChainReach,
    /// The most clauses that a proof may take.
    pub most_told: usize,
    pub most_weight: usize,
    /// The most links that are followed from one supposition, needed or not.
    pub most_followed: usize,
}

/// What is known from the last search with some plan.
struct PlanRecord {
    plan: ChainPlan,
    /// The start that it would have tried next.
    next: usize,
    /// After a costly failure, it waits until a value is written or the work reaches this.
    rests_until: u64,
    /// How many proofs had been found by then.
    proofs: usize,
}

/// What a setter knows of a puzzle that it works on again and again. For anyone else it is empty.
#[derive(Default)]
pub struct Foresight {
    /// The values of a solution, which no chain can rule out.
    pub solution: Vec<Set>,
    /// Whether a chain has ruled out a value of each variable before.
    pub has_yielded: Vec<bool>,
    /// Only those that have are tried. They find much of what there is, for far less.
    pub is_cursory: bool,
}

#[derive(Default)]
pub struct Forcing {
    pub(super) sums: Sums,
    /// The best split of any kind, with its plan and the length of the trail when it was looked for.
    pub(super) split: Option<(ChainPlan, usize, Option<Proof>)>,
    pub(super) quiet: Vec<(ChainPlan, QuietCandidates)>,
    pub foresight: Foresight,
    pub(super) spare_lists: SpareLists,
    records: Vec<PlanRecord>,
    proofs: usize,
    work: u64,
    /// The work when a value was last written.
    work_at_last_value: u64,
    /// How many cells that value left open.
    open_count: usize,
}

impl Forcing {
    pub fn start_afresh(&mut self) {
        let (quiet, foresight) = (std::mem::take(&mut self.quiet), std::mem::take(&mut self.foresight));
        *self = Self { quiet, foresight, spare_lists: std::mem::take(&mut self.spare_lists), ..Self::default() };
    }

    /// What a supposition comes to on these cells may have changed.
    pub fn forget_cells(&mut self, cells: impl Iterator<Item = Var> + Clone) {
        self.quiet.iter_mut().for_each(|(_, quiet)| quiet.forget(cells.clone()));
        self.records.iter_mut().for_each(|record| record.rests_until = 0);
        self.split = None;
    }
}

/// The best proof so far, and when to stop looking for a better one.
pub struct Contest {
    pub best: Option<Proof>,
    pub nodes: usize,
    /// The start to try next. Those just before it have been tried lately, and would most likely fail again.
    pub next: usize,
    patience: u64,
    ends_at: u64,
    proofs_left: usize,
}

impl Contest {
    pub fn enter(&mut self, proof: Proof, work: u64) {
        self.proofs_left = self.proofs_left.saturating_sub(1);
        if proof.nodes() < self.nodes {
            self.ends_at = self.ends_at.min(work.saturating_add(self.patience));
            (self.nodes, self.best) = (proof.nodes(), Some(proof));
        }
    }

    pub fn is_over(&self, follower: &Follower) -> bool {
        self.proofs_left == 0 || follower.work >= self.ends_at || follower.is_spent()
    }
}

/// Runs `search` on the work that is left, and gives its best proof.
pub fn run(sheet: &mut Sheet, plan: ChainPlan, search: fn(&mut Follower, ChainPlan, &mut Contest)) -> Option<Proof> {
    if plan.reach >= ChainReach::Wide && !sheet.scratch.forcing.sums.are_made {
        sheet.scratch.forcing.sums = Sums::new(sheet);
    }
    let (layout, open_count) = (&sheet.puzzle.layout, sheet.open_count());
    let is_urgent =
        sheet.purpose == Purpose::Hint && layout.has_houses && layout.places().len() <= MAX_CELLS_FOR_A_QUICK_HINT;
    let in_all = if sheet.is_all_lone { MAX_WORK_AMONG_LONE_CELLS } else { MAX_WORK };
    let forcing = &mut sheet.scratch.forcing;
    if forcing.open_count != open_count {
        (forcing.work_at_last_value, forcing.open_count) = (forcing.work, open_count);
        forcing.records.iter_mut().for_each(|record| record.rests_until = 0);
    }
    let index = forcing.records.iter().position(|record| record.plan == plan).unwrap_or_else(|| {
        forcing.records.push(PlanRecord { plan, next: 0, rests_until: 0, proofs: 0 });
        forcing.records.len() - 1
    });
    let (record, on_this_value) = (&forcing.records[index], forcing.work - forcing.work_at_last_value);
    let allowed = if is_urgent { MAX_WORK_FOR_A_HINT } else { MAX_WORK_PER_VALUE };
    let left = allowed.saturating_sub(on_this_value).min(in_all.saturating_sub(forcing.work));
    // A wider search stands in for a resting one, so the widest never rests.
    let is_resting =
        forcing.work < record.rests_until && forcing.proofs > record.proofs && plan.reach < ChainReach::Nested;
    if left == 0 || is_resting || sheet.is_broken {
        return None;
    }
    let (patience, proofs_left) = match (sheet.purpose.is_for_a_person(), on_this_value < SLOW_VALUE) {
        (false, _) => (0, usize::MAX),
        _ if plan.most_weight == super::AT_SIGHT && sheet.purpose == Purpose::Walkthrough => {
            (u64::MAX, PROOFS_AT_SIGHT)
        }
        (true, true) => (PATIENCE, usize::MAX),
        (true, false) => (PATIENCE / 5, usize::MAX),
    };
    let mut contest =
        Contest { best: None, nodes: usize::MAX, next: record.next, patience, ends_at: u64::MAX, proofs_left };
    let mut follower = Follower::new(sheet, left);
    follower.uses_networks &= plan.most_weight > super::AT_SIGHT;
    if plan.most_weight == super::AT_SIGHT {
        follower.keep_within_weight(super::AT_SIGHT as u8);
    }
    search(&mut follower, plan, &mut contest);
    let mut work = follower.finish();
    if let Some(proof) = contest.best.as_mut().filter(|_| sheet.is_for_a_person()) {
        work += proof.cases.iter_mut().map(|chain| chain.shorten(sheet)).sum::<u64>();
    }
    let (forcing, is_found) = (&mut sheet.scratch.forcing, contest.best.is_some());
    forcing.work += work + if is_found { WORK_PER_STEP } else { 0 };
    forcing.proofs += usize::from(is_found);
    let rests_until = if !is_found && work > PATIENCE { forcing.work + 8 * work } else { 0 };
    forcing.records[index] = PlanRecord { plan, next: contest.next, rests_until, proofs: forcing.proofs };
    contest.best
}
