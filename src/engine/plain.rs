//! What the plain search keeps beside the fixpoint loop: an agenda, credits and nogoods.

use std::sync::Arc;

use super::agenda::Agenda;
use super::nogoods::{Guess, Nogoods};
use super::propagation::{Cause, Keeper, Propagator};
use super::scans::Scans;
use super::tuning::Tuning;
use crate::engine::propagators::as_constraint;
use crate::engine::{Change, Conflict, Model, Store};
use crate::model::{Var, set};

/// An implied constraint pays a credit for each call, and earns some when it prunes or fails. With
/// none left it sleeps through most propagations, so the many that never help cost little.
const FIRST_CREDIT: i32 = 20;
const MAX_CREDIT: i32 = 200;
const CREDIT_FOR_FAILING: i32 = 60;

#[derive(Clone)]
pub struct Plain {
    agenda: Agenda,
    pub nogoods: Nogoods,
    /// The tasks from this one on are implied, and each has its credit.
    first_implied: usize,
    credits: Vec<i32>,
    credit_for_pruning: i32,
}

impl Propagator {
    /// `None` if the model is impossible on its face.
    pub fn new(model: Model) -> Option<Self> {
        let Model { board, domains, mut constraints, clauses, essential, memos, .. } = model;
        let (vars, essential) = (domains.len(), essential + clauses.len());
        constraints.splice(..0, clauses.iter().map(|clause| as_constraint(clause.into())));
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
        let (first_implied, credits) =
            (board.house_count() + essential, vec![FIRST_CREDIT; constraints.len() - essential]);
        let credit_for_pruning = Tuning::of(&board).credit_for_pruning;
        let keeper = Plain { agenda, nogoods: Nogoods::new(board.size), first_implied, credits, credit_for_pruning };
        let scans = board.is_large().then(|| Arc::new(Scans::new(&board, &domains, &open)));
        let mut engine = Self::with(keeper, board, store, constraints);
        engine.scans = scans;
        Some(engine)
    }

    /// The constraints that define the model.
    pub(super) fn essential(&self) -> &[Box<dyn crate::engine::Constraint>] {
        &self.constraints[..self.constraints.len() - self.keeper.credits.len()]
    }
}

impl Keeper for Plain {
    #[inline]
    fn begin(&mut self) {
        self.agenda.rouse_others();
    }

    #[inline]
    fn wake(&mut self, changes: &[Change], spared: Option<usize>) {
        self.agenda.wake(changes.iter().map(|change| change.var as Var));
        spared.into_iter().for_each(|task| self.agenda.cancel(task));
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        self.agenda.pop()
    }

    #[inline]
    fn reward(&mut self, task: usize, outcome: Result<bool, Conflict>) {
        if let Some(credit) = self.credits.get_mut(task.wrapping_sub(self.first_implied)) {
            let earned =
                outcome.map_or(CREDIT_FOR_FAILING, |has_pruned| self.credit_for_pruning * i32::from(has_pruned));
            *credit = MAX_CREDIT.min(earned + 0.max(*credit - 1));
            self.agenda.set_asleep(task, *credit == 0);
        }
    }

    #[inline]
    fn notice(&mut self, _: std::ops::Range<usize>, fixed: &[Var], store: &mut Store) -> Result<(), Cause> {
        if self.nogoods.is_empty() {
            return Ok(());
        }
        let mut notice = |var: Var| self.nogoods.notice(Guess { var, value: store.get(var) }, store);
        fixed.iter().try_for_each(|&var| notice(var)).map_err(|Conflict| Cause::Guess)
    }

    fn clear(&mut self) {
        self.agenda.clear();
    }
}
