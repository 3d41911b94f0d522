//! The search for the shortest chain from a candidate to a contradiction.

use super::budget::{ChainPlan, Contest, Foresight};
use super::follow::{ChainReach, End, Follower};
use super::link::Inference;
use super::proof::Proof;
use super::quiet::{Footprint, QuietCandidates, Trace};
use crate::model::{Var, set};

/// A chain seldom turns up among more links than this many for each of its nodes.
const FOLLOWED_PER_NODE: usize = 4;

pub fn search(follower: &mut Follower, plan: ChainPlan, contest: &mut Contest) {
    // Among lone cells, a chain rests on nothing but the cells of its clues.
    let is_local = follower.sheet.is_all_lone && plan.reach == ChainReach::Dynamic && !follower.uses_networks;
    let known = &mut follower.sheet.scratch.forcing.quiet;
    let mut quiet = known.iter().position(|it| it.0 == plan).map(|it| known.swap_remove(it).1).unwrap_or_default();
    quiet.catch_up(&follower.base, follower.stride);
    sweep(follower, plan, contest, &mut quiet);
    follower.sheet.scratch.forcing.quiet.extend(is_local.then_some((plan, quiet)));
}

fn sweep(follower: &mut Follower, plan: ChainPlan, contest: &mut Contest, quiet: &mut QuietCandidates) {
    let sheet = &*follower.sheet;
    let Foresight { has_yielded, is_cursory, .. } = &sheet.scratch.forcing.foresight;
    let open = (0..)
        .zip(&follower.base)
        .filter(|&(cell, &domain)| !set::is_single(domain) && (!is_cursory || has_yielded[cell]));
    let mut cells: Vec<Var> = Vec::with_capacity(follower.base.len().min(sheet.open_count()));
    open.for_each(|(cell, _)| cells.push(cell));
    if follower.stride > 2 {
        cells.sort_by_key(|&cell| set::count(sheet.marks(cell)));
    }
    let fresh = cells.iter().position(|&cell| cell + 1 == contest.next).unwrap_or(0);
    cells.rotate_left(fresh);
    for cell in cells {
        let known_to_fit = follower.sheet.scratch.forcing.foresight.solution.get(cell).copied().unwrap_or(0);
        for value in set::members(follower.base[cell] & !known_to_fit) {
            let most_followed = plan.most_followed.min(contest.nodes.saturating_mul(FOLLOWED_PER_NODE));
            if quiet.has(cell, value, most_followed) {
                continue;
            }
            let (start, seen) = (follower.now(), follower.sheet.store.trail().len());
            follower.footprint = Footprint::of([cell], follower.base.len());
            let end = follower.follow(Inference::Supposed(cell, value), plan.reach, most_followed);
            let trace = Trace { footprint: follower.footprint, most_followed };
            match end {
                End::Contradiction => {
                    let chain = follower.cut(start, None);
                    if chain.weight(follower.sheet) <= plan.most_weight
                        && chain.length(follower.sheet) <= plan.most_told
                    {
                        let foresight = &mut follower.sheet.scratch.forcing.foresight;
                        foresight.has_yielded.get_mut(cell).into_iter().for_each(|has_yielded| *has_yielded = true);
                        contest.enter(Proof { over: None, cases: vec![chain], target: (cell, value) }, follower.work);
                    } else {
                        quiet.note(cell, value, trace);
                    }
                }
                // What follows from a harmless candidate is harmless too.
                End::Settled => {
                    let (sheet, trace) = (&*follower.sheet, Trace { most_followed: usize::MAX, ..trace });
                    let singles = sheet.store.trail()[seen..].iter().filter(|it| set::is_single(it.after));
                    let singles = singles.map(|it| (it.var as Var, set::lowest(it.after)));
                    let placed = follower.links.iter().filter_map(|link| link.0.placement());
                    let harmless = singles.filter(|&(var, _)| sheet.is_lone(var)).chain(placed);
                    harmless.for_each(|(var, value)| quiet.note(var, value, trace));
                }
                End::CutShort if follower.is_spent() => {}
                End::CutShort => quiet.note(cell, value, trace),
            }
            follower.return_to(start);
            if contest.is_over(follower) {
                contest.next = cell + 1;
                return;
            }
        }
    }
    contest.next = 0;
}
