//! Forward checking, hidden singles and the constraints, carried to a fixpoint.

use std::sync::Arc;

use super::Budget;
use super::agenda::Agenda;
use super::nogoods::{Guess, Nogoods};
use crate::model::{Board, Conflict, Constraint, Mark, Model, Pruned, Set, Store, Var, as_constraint, set};

/// An implied constraint pays a credit for each call, and earns some when it prunes or fails. With
/// none left it sleeps through most propagations, so the many that never help cost little.
const FIRST_CREDIT: i32 = 20;
const MAX_CREDIT: i32 = 200;
const CREDIT_FOR_PRUNING: i32 = 3;
const CREDIT_FOR_FAILING: i32 = 60;

struct Entry {
    constraint: Box<dyn Constraint>,
    is_idempotent: bool,
    /// `None` if the model needs this constraint.
    credit: Option<i32>,
}

/// What found the last conflict.
#[derive(Clone, Copy)]
enum Culprit {
    Unknown,
    Peers([Var; 2]),
    Task(usize),
}

pub struct Propagator {
    pub board: Arc<Board>,
    pub store: Store,
    pub(super) nogoods: Nogoods,
    entries: Vec<Entry>,
    /// Its tasks are the houses, and then the entries.
    agenda: Agenda,
    houses: usize,
    /// The changes before this point of the trail have been acted on.
    seen: usize,
    culprit: Culprit,
    /// Room for the variables just fixed.
    fixed: Vec<Var>,
}

impl Propagator {
    /// `None` if the model is impossible on its face.
    pub fn new(model: Model) -> Option<Self> {
        let Model { board, domains, mut constraints, clauses, essential, memos, .. } = model;
        let (vars, essential) = (domains.len(), essential + clauses.len());
        constraints.splice(..0, clauses.into_iter().map(as_constraint));
        constraints[..essential].sort_by_key(|constraint| constraint.cost());
        constraints[essential..].sort_by_key(|constraint| (constraint.cost(), constraint.scope().len()));
        let scopes = board.houses().chain(constraints.iter().map(|constraint| constraint.scope()));
        let agenda = Agenda::new(vars, scopes);
        // Clearing the peers of the givens needs no trail, for it is never undone.
        let mut open = domains.clone();
        for (var, &domain) in domains[..board.vars].iter().enumerate().filter(|&(_, &domain)| set::is_single(domain)) {
            board.peers(var).iter().for_each(|&peer| open[usize::from(peer)] &= !domain);
        }
        if open.contains(&0) {
            return None;
        }
        // A variable that this has just fixed goes on the trail, so that its own peers are cleared in turn.
        let start = open.iter().zip(&domains).map(|(&open, &domain)| if set::is_single(open) { domain } else { open });
        let mut store = Store::new(start.collect(), memos);
        open.iter().enumerate().try_for_each(|(var, &domain)| store.keep(var, domain)).ok()?;
        let entry = |(index, constraint): (usize, Box<dyn Constraint>)| Entry {
            is_idempotent: constraint.is_idempotent(),
            credit: (index >= essential).then_some(FIRST_CREDIT),
            constraint,
        };
        Some(Self {
            store,
            agenda,
            houses: board.house_count(),
            entries: constraints.into_iter().enumerate().map(entry).collect(),
            nogoods: Nogoods::new(board.size),
            seen: 0,
            culprit: Culprit::Unknown,
            fixed: vec![0; vars + 1],
            board,
        })
    }

    /// Runs until nothing changes (`true`), or until the time is up (`false`).
    pub fn propagate(&mut self, budget: &mut Budget) -> Result<bool, Conflict> {
        self.culprit = Culprit::Unknown;
        self.agenda.rouse_others();
        loop {
            while self.seen < self.store.trail().len() {
                self.notice_changes()?;
            }
            if budget.tick_is_late() {
                return Ok(false);
            }
            let Some(task) = self.agenda.pop() else { return Ok(true) };
            self.culprit = Culprit::Task(task);
            if task < self.houses { self.place_hidden_singles(task)? } else { self.run_constraint(task)? }
        }
    }

    /// The variables of whatever found the last conflict.
    pub fn culprits(&self) -> &[Var] {
        match &self.culprit {
            Culprit::Unknown => &[],
            Culprit::Peers(vars) => vars,
            &Culprit::Task(task) if task < self.houses => self.board.house(task),
            &Culprit::Task(task) => self.entries[task - self.houses].constraint.scope(),
        }
    }

    /// Returns to a moment at which propagation had reached its fixpoint.
    pub fn undo(&mut self, mark: Mark) {
        self.store.undo(mark);
        self.seen = mark.changes;
        self.agenda.clear();
    }

    #[inline]
    fn run_constraint(&mut self, task: usize) -> Pruned {
        let entry = &mut self.entries[task - self.houses];

        let outcome = entry.constraint.propagate(&mut self.store);
        let changes = self.store.trail().len();
        if let Some(credit) = &mut entry.credit {
            let earned =
                if outcome.is_err() { CREDIT_FOR_FAILING } else { CREDIT_FOR_PRUNING * i32::from(changes > self.seen) };
            *credit = MAX_CREDIT.min(earned + 0.max(*credit - 1));
            self.agenda.set_asleep(task, *credit == 0);
        }
        outcome?;
        if entry.is_idempotent && changes > self.seen {
            self.notice_changes()?;
            self.agenda.cancel(task);
        }
        Ok(())
    }

    /// Acts on the changes so far, which may make more.
    #[inline]
    fn notice_changes(&mut self) -> Pruned {
        let (changes, mut count) = (&self.store.trail()[self.seen..], 0);
        self.seen += changes.len();
        self.agenda.wake(changes.iter().map(|change| change.var as Var));
        // Gathering first avoids a branch for each change, which the processor would often mispredict.
        for change in changes {
            self.fixed[count] = change.var as Var;
            count += usize::from(set::is_single(change.after) & (change.var < self.board.vars as u32));
        }
        for index in 0..count {
            let fixed = Guess { var: self.fixed[index], value: self.store.get(self.fixed[index]) };
            self.forward_check(fixed.var, fixed.value)?;
            self.nogoods.notice(fixed, &mut self.store).inspect_err(|_| self.culprit = Culprit::Unknown)?;
        }
        Ok(())
    }

    #[inline]
    fn forward_check(&mut self, var: Var, value: Set) -> Pruned {
        for peers in self.board.peers(var).chunks(Set::BITS as usize) {
            // Gathering first avoids a branch for each peer.
            let (domains, index) = (self.store.domains(), set::lowest(value));
            let holders = peers.iter().rfold(0, |all: Set, &peer| all << 1 | domains[usize::from(peer)] >> index & 1);
            for peer in set::members(holders).map(|position| usize::from(peers[position])) {
                self.store.remove(peer, value).inspect_err(|_| self.culprit = Culprit::Peers([var, peer]))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn place_hidden_singles(&mut self, index: usize) -> Pruned {
        let (house, domains) = (self.board.house(index), self.store.domains());
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &var in house {
            let domain = domains[var];
            twice |= once & domain;
            once |= domain;
            placed |= if set::is_single(domain) { domain } else { 0 };
        }
        if once != self.board.all_values() {
            return Err(Conflict);
        }
        let hidden = once & !twice & !placed;
        if hidden != 0 {
            for position in set::members(set::positions(house, |&var| domains[var] & hidden != 0)) {
                let var = house[position];
                self.store.keep(var, set::lowest_bit(self.store.get(var) & hidden))?;
            }
        }
        Ok(())
    }
}
