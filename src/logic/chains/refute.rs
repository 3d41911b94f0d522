//! The search for the shortest chain from a candidate to a contradiction.

use super::budget::{ChainPlan, Contest};
use super::follow::{End, Follower};
use super::link::Inference;
use super::proof::Proof;
use crate::model::{Set, Var, set};

/// A chain seldom turns up among more links than this many for each of its nodes.
const FOLLOWED_PER_NODE: usize = 4;

pub fn search(follower: &mut Follower, plan: ChainPlan, contest: &mut Contest) {
    let sheet = &*follower.sheet;
    let mut cells: Vec<Var> = (0..sheet.board.vars).filter(|&cell| !set::is_single(sheet.marks(cell))).collect();
    cells.sort_by_key(|&cell| set::count(sheet.marks(cell)));
    let fresh = cells.iter().position(|&cell| cell + 1 == contest.next).unwrap_or(0);
    cells.rotate_left(fresh);
    // What follows from a harmless candidate is harmless too.
    let mut harmless: Vec<Set> = vec![0; sheet.board.vars];
    for cell in cells {
        for value in set::members(follower.base[cell]) {
            if contest.is_over(follower) {
                contest.next = cell + 1;
                return;
            } else if harmless[cell] & set::only(value) != 0 {
                continue;
            }
            let (start, seen) = (follower.now(), follower.sheet.store.trail().len());
            let most = plan.most_followed.min(contest.nodes.saturating_mul(FOLLOWED_PER_NODE));
            match follower.follow(Inference::Supposed(cell, value), plan.reach, most) {
                End::Contradiction => {
                    let chain = follower.cut(start, None);
                    if chain.length(follower.sheet) <= plan.most_told
                        && chain.weight(follower.sheet) <= plan.most_weight
                    {
                        contest.enter(Proof { over: None, cases: vec![chain], target: (cell, value) }, follower.work);
                    }
                }
                End::Settled => {
                    let singles = follower.sheet.store.trail()[seen..].iter().filter(|it| set::is_single(it.after));
                    let is_lone = |var: u32| follower.sheet.board.peers(var as Var).is_empty();
                    singles.filter(|it| is_lone(it.var)).for_each(|it| harmless[it.var as Var] |= it.after);
                    let placed = follower.links.iter().filter_map(|link| link.0.placement());
                    placed.for_each(|(cell, value)| harmless[cell] |= set::only(value));
                }
                End::CutShort => {}
            }
            follower.return_to(start);
        }
    }
    contest.next = 0;
}
