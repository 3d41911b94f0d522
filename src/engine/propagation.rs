//! Forward checking, hidden singles and the constraints, carried to a fixpoint.

use std::sync::Arc;

use super::Budget;
use super::agenda::Agenda;
use super::nogoods::Nogoods;
use crate::model::{Author, Board, Conflict, Constraint, Mark, Model, Pruned, Store, Var, set};

/// Why a candidate went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Decision,
    /// This variable took the value.
    Peer(Var),
    /// A value had no other place in this house.
    House(usize),
    Constraint(usize),
    Nogood(usize),
}

impl From<Cause> for Author {
    #[inline]
    fn from(cause: Cause) -> Self {
        let (index, tag) = match cause {
            Cause::Decision => (0, 0),
            Cause::Peer(index) => (index, 1),
            Cause::House(index) => (index, 2),
            Cause::Constraint(index) => (index, 3),
            Cause::Nogood(index) => (index, 4),
        };
        Self((index as u32) << 3 | tag)
    }
}

impl From<Author> for Cause {
    #[inline]
    fn from(Author(code): Author) -> Self {
        let index = (code >> 3) as usize;
        match code & 7 {
            0 => Self::Decision,
            1 => Self::Peer(index),
            2 => Self::House(index),
            3 => Self::Constraint(index),
            _ => Self::Nogood(index),
        }
    }
}

pub struct Propagator {
    pub board: Arc<Board>,
    pub store: Store,
    pub(super) constraints: Vec<Box<dyn Constraint>>,
    pub(super) nogoods: Nogoods,
    /// Its tasks are the houses, and then the constraints.
    agenda: Agenda,
    houses: usize,
    idempotent: Vec<bool>,
    /// The changes before this point of the trail have been acted on.
    seen: usize,
    /// Room for the peers that hold a value.
    holders: Vec<u16>,
}

impl Propagator {
    /// `None` if the model is impossible on its face.
    pub fn new(model: Model) -> Option<Self> {
        let Model { board, domains, mut constraints, memos } = model;
        constraints.sort_by_key(|constraint| constraint.cost());
        let scopes = board.houses().chain(constraints.iter().map(|constraint| constraint.scope()));
        let agenda = Agenda::new(board.vars, scopes);
        // Clearing the peers of the givens needs no trail, for it is never undone.
        let mut open = domains.clone();
        for (var, &domain) in domains.iter().enumerate().filter(|&(_, &domain)| set::is_single(domain)) {
            board.peers(var).iter().for_each(|&peer| open[usize::from(peer)] &= !domain);
        }
        if open.contains(&0) {
            return None;
        }
        let newly_fixed = |var: Var| set::is_single(open[var]) && open[var] != domains[var];
        let start = (0..board.vars).map(|var| if newly_fixed(var) { domains[var] } else { open[var] });
        let mut store = Store::new(start.collect(), memos);
        open.iter().enumerate().try_for_each(|(var, &domain)| store.keep(var, domain)).ok()?;
        Some(Self {
            store,
            agenda,
            houses: board.house_count(),
            idempotent: constraints.iter().map(|constraint| constraint.is_idempotent()).collect(),
            constraints,
            nogoods: Nogoods::default(),
            seen: 0,
            holders: vec![0; board.vars + 1],
            board,
        })
    }

    /// Runs until nothing changes (`true`), or until the time is up (`false`).
    pub fn propagate(&mut self, budget: &mut Budget) -> Result<bool, Conflict> {
        loop {
            while self.seen < self.store.trail().len() {
                self.notice_change()?;
            }
            if budget.tick_is_late() {
                return Ok(false);
            }
            let Some(task) = self.agenda.pop() else { return Ok(true) };
            match task.checked_sub(self.houses) {
                None => self.place_hidden_singles(task)?,
                Some(index) => {
                    self.store.author = Cause::Constraint(index).into();
                    self.constraints[index].propagate(&mut self.store)?;
                    if self.idempotent[index] {
                        for _ in self.seen..self.store.trail().len() {
                            self.notice_change()?;
                        }
                        self.agenda.cancel(task);
                    }
                }
            }
        }
    }

    /// Returns to a moment at which propagation had reached its fixpoint.
    pub fn undo(&mut self, mark: Mark) {
        self.store.undo(mark);
        self.seen = mark.changes;
        self.agenda.clear();
    }

    #[inline(always)]
    fn notice_change(&mut self) -> Pruned {
        let change = self.store.trail()[self.seen];
        let var = change.var as Var;
        self.seen += 1;
        self.agenda.wake(var);
        if set::is_single(change.after) {
            self.forward_check(var, change.after)?;
        }
        if self.nogoods.is_empty() { Ok(()) } else { self.nogoods.notice(&change, &mut self.store) }
    }

    #[inline]
    fn forward_check(&mut self, var: Var, value: set::Set) -> Pruned {
        // Gathering first avoids a branch for each peer, which the processor would often mispredict.
        let mut count = 0;
        for &peer in self.board.peers(var) {
            self.holders[count] = peer;
            count += usize::from(self.store.get(peer.into()) & value != 0);
        }
        self.store.author = Cause::Peer(var).into();
        self.holders[..count].iter().try_for_each(|&peer| self.store.remove(peer.into(), value))
    }

    #[inline]
    fn place_hidden_singles(&mut self, index: usize) -> Pruned {
        let house = self.board.house(index);
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &var in house {
            let domain = self.store.get(var);
            twice |= once & domain;
            once |= domain;
            placed |= if set::is_single(domain) { domain } else { 0 };
        }
        self.store.author = Cause::House(index).into();
        if once != self.board.all_values() {
            return Err(Conflict);
        }
        let hidden = once & !twice & !placed;
        if hidden != 0 {
            for &var in house {
                let forced = self.store.get(var) & hidden;
                if forced != 0 {
                    self.store.keep(var, set::lowest_bit(forced))?;
                }
            }
        }
        Ok(())
    }
}
