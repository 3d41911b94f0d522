//! The one fixpoint loop: forward checking, hidden singles and the constraints.

use std::sync::Arc;

use super::Budget;
use super::plain::Plain;
use super::scans::Scans;
use crate::engine::{Board, Change, Conflict, Constraint, Pruned, Store, TrailMark};
use crate::model::narrow::to_u32;
use crate::model::{Set, Var, set};

/// Why a change was made, or what found a conflict.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// A guess, or what an earlier part of the search has settled.
    Guess,
    Clause(u32),
    /// This variable is fixed, and took its value from a peer.
    Peer(u32),
    House(u32),
    /// A constraint, and the length of the trail when it was called.
    Constraint(u32, u32),
}

/// What a search keeps beside the loop: which tasks wait, and what it has ruled out. The tasks are the houses, and
/// then the constraints.
pub trait Keeper {
    /// A propagation starts.
    fn begin(&mut self) {}

    /// `spared` made all of these changes, and need not be woken by them.
    fn wake(&mut self, changes: &[Change], spared: Option<usize>);

    fn pop(&mut self) -> Option<usize>;

    /// The changes since the last call have this cause.
    fn record(&mut self, _cause: Cause, _store: &Store) {}

    /// A constraint has run, and failed, or told whether it pruned.
    fn reward(&mut self, _task: usize, _outcome: Result<bool, Conflict>) {}

    /// Holds what it has ruled out to the changes in a part of the trail, which fixed the variables `fixed`.
    fn notice(&mut self, changes: std::ops::Range<usize>, fixed: &[Var], store: &mut Store) -> Result<(), Cause>;

    /// Forgets the waiting tasks.
    fn clear(&mut self);
}

#[derive(Clone)]
pub struct Propagator<K = Plain> {
    pub board: Arc<Board>,
    pub store: Store,
    pub(super) keeper: K,
    pub(super) constraints: Vec<Box<dyn Constraint>>,
    pub(super) scans: Option<Arc<Scans>>,
    is_idempotent: Vec<bool>,
    /// The clock is looked at after every task, and not only now and then.
    pub(super) has_slow_constraint: bool,
    houses: usize,
    /// The changes before this point of the trail have been acted on.
    seen: usize,
    /// What found the last conflict, and for `Cause::Peer`, the two variables.
    pub(super) culprit: Cause,
    clashing: [Var; 2],
    /// Room for the variables just fixed.
    fixed: Vec<Var>,
}

impl<K: Keeper> Propagator<K> {
    pub(super) fn with(keeper: K, board: Arc<Board>, store: Store, constraints: Vec<Box<dyn Constraint>>) -> Self {
        Self {
            is_idempotent: constraints.iter().map(|constraint| constraint.is_idempotent()).collect(),
            has_slow_constraint: constraints.iter().any(|constraint| constraint.is_slow()),
            houses: board.house_count(),
            scans: None,
            seen: 0,
            culprit: Cause::Guess,
            clashing: [0; 2],
            fixed: vec![0; board.vars + 1],
            board,
            store,
            keeper,
            constraints,
        }
    }

    /// Runs until nothing changes (`true`), or until the time is up (`false`).
    pub fn propagate(&mut self, budget: &mut Budget) -> Result<bool, Conflict> {
        self.keeper.begin();
        loop {
            while self.seen < self.store.trail().len() {
                self.notice_changes(None)?;
            }
            if budget.tick_is_late() || (self.has_slow_constraint && budget.is_late()) {
                return Ok(false);
            }
            let Some(task) = self.keeper.pop() else { return Ok(true) };
            if task < self.houses { self.place_hidden_singles(task)? } else { self.run_constraint(task)? }
        }
    }

    /// The variables of whatever found the last conflict.
    pub fn culprits(&self) -> &[Var] {
        match self.culprit {
            Cause::Guess | Cause::Clause(_) => &[],
            Cause::Peer(_) => &self.clashing,
            Cause::House(house) => self.board.house(house as usize),
            Cause::Constraint(index, _) => self.constraints[index as usize].scope(),
        }
    }

    /// Returns to a moment at which propagation had reached its fixpoint.
    pub fn undo(&mut self, mark: TrailMark) {
        self.store.undo(mark);
        self.seen = mark.changes;
        self.keeper.clear();
    }

    #[inline]
    fn conclude(&mut self, cause: Cause, outcome: Pruned) -> Pruned {
        self.keeper.record(cause, &self.store);
        outcome.inspect_err(|_| self.culprit = cause)
    }

    #[inline]
    fn run_constraint(&mut self, task: usize) -> Pruned {
        let index = task - self.houses;
        self.store.emptied = None;
        let outcome = self.constraints[index].propagate(&mut self.store);
        let has_pruned = self.store.trail().len() > self.seen;
        self.keeper.reward(task, outcome.map(|()| has_pruned));
        self.conclude(Cause::Constraint(to_u32(index), to_u32(self.seen)), outcome)?;
        if has_pruned && self.is_idempotent[index] { self.notice_changes(Some(task)) } else { Ok(()) }
    }

    /// Acts on the changes so far, which may make more.
    #[inline]
    fn notice_changes(&mut self, spared: Option<usize>) -> Pruned {
        let (start, changes, mut count) = (self.seen, &self.store.trail()[self.seen..], 0);
        self.seen += changes.len();
        self.keeper.wake(changes, spared);
        // Gathering first avoids a branch for each change, which the processor would often mispredict.
        for change in changes {
            self.fixed[count] = change.var as Var;
            count += usize::from(set::is_single(change.after) & (change.var < to_u32(self.board.vars)));
        }
        let with_peers = if self.board.has_peers() { count } else { 0 };
        for index in 0..with_peers {
            let var = self.fixed[index];
            let outcome = self.forward_check(var, self.store.get(var));
            self.conclude(Cause::Peer(to_u32(var)), outcome)?;
        }
        self.keeper.notice(start..self.seen, &self.fixed[..count], &mut self.store).map_err(|cause| {
            self.culprit = cause;
            Conflict
        })
    }

    #[inline]
    fn forward_check(&mut self, var: Var, value: Set) -> Pruned {
        let peers = self.scans.as_ref().map_or_else(|| self.board.peers(var), |scans| &scans.peers[var]);
        for peers in peers.chunks(Set::BITS as usize) {
            // Gathering first avoids a branch for each peer.
            let (domains, index) = (self.store.domains(), set::lowest(value));
            let holders = peers.iter().rfold(0, |all: Set, &peer| all << 1 | domains[usize::from(peer)] >> index & 1);
            for peer in set::members(holders).map(|position| usize::from(peers[position])) {
                self.store.remove(peer, value).inspect_err(|_| self.clashing = [var, peer])?;
            }
        }
        Ok(())
    }

    #[inline]
    fn place_hidden_singles(&mut self, index: usize) -> Pruned {
        let (house, values) = match &self.scans {
            Some(scans) => (&scans.houses[index].0[..], scans.houses[index].1),
            None => (self.board.house(index), self.board.all_values()),
        };
        let domains = self.store.domains();
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &var in house {
            let domain = domains[var];
            twice |= once & domain;
            once |= domain;
            placed |= if set::is_single(domain) { domain } else { 0 };
        }
        let (cause, hidden) = (Cause::House(to_u32(index)), once & !twice & !placed);
        if once != values {
            return self.conclude(cause, Err(Conflict));
        } else if hidden == 0 {
            return Ok(());
        }
        let holders = set::members(set::positions(house, |&var| domains[var] & hidden != 0));
        let outcome = holders
            .map(|position| house[position])
            .try_for_each(|var| self.store.keep(var, set::lowest_bit(self.store.get(var) & hidden)));
        self.conclude(cause, outcome)
    }
}
