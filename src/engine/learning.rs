//! Traces a conflict back to a nogood that prevents it.
//!
//! The conflict is held as a set of absent candidates that cannot all be absent. The latest is
//! replaced by its reason, until only one variable has lost any of them since the last decision.

use super::branching::Brancher;
use super::nogoods::Literal;
use super::propagation::{Cause, Propagator};
use super::search::Decision;
use crate::model::{Change, Set, Var, set};

/// A nogood, in `Learner::literals`, whose first literal is forced at `depth`.
pub struct Lesson {
    pub depth: usize,
    pub levels: u32,
}

#[derive(Default)]
pub struct Learner {
    pub literals: Vec<Literal>,
    /// The domains before any decision: what is absent from them needs no reason.
    pub root: Vec<Set>,
    needed: Vec<Set>,
    /// The candidates removed since the last decision.
    recent: Vec<Set>,
    involved: Vec<Var>,
    is_involved: Vec<bool>,
    /// How many variables have candidates that are both needed and recent.
    pending: usize,
}

impl Learner {
    pub fn make_room(&mut self, vars: usize) {
        self.needed.resize(vars, 0);
        self.recent.resize(vars, 0);
        self.is_involved.resize(vars, false);
    }

    /// `None` if the conflict rests on no decision. The caller must undo to the lesson's depth.
    pub fn analyse(&mut self, engine: &mut Propagator, path: &[Decision], brancher: &mut Brancher) -> Option<Lesson> {
        self.blame_failure(engine);
        let lesson = (0..path.len()).rev().find_map(|depth| {
            let pivot = self.resolve_level(engine, path[depth].mark.changes)?;
            Some(self.conclude(engine, &path[..=depth], pivot))
        });
        for var in self.involved.drain(..) {
            brancher.blame(var);
            (self.needed[var], self.is_involved[var]) = (0, false);
        }
        lesson
    }

    #[inline]
    fn is_pending(&self, var: Var) -> bool {
        self.needed[var] & self.recent[var] != 0
    }

    #[inline]
    fn need(&mut self, var: Var, values: Set) {
        let values = values & self.root[var];
        if values != 0 {
            self.set_needed(var, self.needed[var] | values);
            if !std::mem::replace(&mut self.is_involved[var], true) {
                self.involved.push(var);
            }
        }
    }

    #[inline]
    fn set_needed(&mut self, var: Var, values: Set) {
        self.pending -= usize::from(self.is_pending(var));
        self.needed[var] = values;
        self.pending += usize::from(self.is_pending(var));
    }

    fn blame_failure(&mut self, engine: &mut Propagator) {
        let store = &engine.store;
        match (Cause::from(store.author), store.emptied) {
            (cause, Some((var, allowed))) => {
                let values = store.get(var);
                self.need(var, if let Cause::Constraint(_) = cause { !values } else { allowed });
                self.add_reason(engine, cause, var, values, allowed);
            }
            (Cause::House(index), None) => {
                let house = engine.board.house(index);
                let missing = set::lowest_bit(!house.iter().fold(0, |all, &var| all | store.get(var)));
                house.iter().for_each(|&var| self.need(var, missing));
            }
            (Cause::Constraint(index), None) => {
                engine.constraints[index].scope().iter().for_each(|&var| self.need(var, !store.get(var)));
            }
            (_, None) => store.domains().iter().enumerate().for_each(|(var, domain)| self.need(var, !domain)),
        }
    }

    /// Adds why `cause` took `removed` from `var` and left it `kept`.
    fn add_reason(&mut self, engine: &mut Propagator, cause: Cause, var: Var, removed: Set, kept: Set) {
        match cause {
            Cause::Decision => {}
            Cause::Peer(peer) => self.need(peer, !removed),
            Cause::House(index) => {
                let others = engine.board.house(index).iter().filter(|&&other| other != var);
                others.for_each(|&other| self.need(other, kept));
            }
            Cause::Constraint(index) => {
                let absent = &mut |other: Var, values: Set| self.need(other, values);
                engine.constraints[index].explain(var, removed, &engine.store, absent);
            }
            Cause::Nogood(index) => {
                engine.nogoods.mark_used(index);
                let others = engine.nogoods.literals(index).iter().filter(|literal| literal.var != var);
                others.for_each(|literal| self.need(literal.var, literal.values));
            }
        }
    }

    /// Unwinds the level that starts at `start`, and returns the one variable left from it, if any.
    fn resolve_level(&mut self, engine: &mut Propagator, start: usize) -> Option<Var> {
        for change in &engine.store.trail()[start..] {
            self.recent[change.var as Var] |= change.before & !change.after;
        }
        self.pending = self.involved.iter().filter(|&&var| self.is_pending(var)).count();
        let mut pivot = None;
        while engine.store.trail().len() > start {
            let Change { var, author, before, after } = engine.store.trail()[engine.store.trail().len() - 1];
            let (var, cause) = (var as Var, Cause::from(author));
            let wanted = self.needed[var] & before & !after;
            engine.store.undo_last();
            if wanted != 0 && pivot.is_none() {
                if self.pending == 1 {
                    pivot = Some(var);
                } else {
                    // These causes hold the variable to a set, which also covers its earlier losses.
                    let unexplained = match cause {
                        Cause::House(_) => after,
                        Cause::Nogood(index) => held_values(engine, index, var),
                        _ => !wanted,
                    };
                    self.set_needed(var, self.needed[var] & unexplained);
                    self.add_reason(engine, cause, var, wanted, after);
                }
            }
            self.recent[var] &= after | !before;
        }
        pivot
    }

    /// Drops what the rest implies, and orders the literals: the pivot, then the latest first.
    fn conclude(&mut self, engine: &Propagator, path: &[Decision], pivot: Var) -> Lesson {
        self.literals.clear();
        self.literals.push(Literal { var: pivot, values: 0 });
        let mut lesson = Lesson { depth: 0, levels: 1 };
        for depth in (1..path.len()).rev() {
            let mut is_spanned = false;
            for change in engine.store.trail()[path[depth - 1].mark.changes..path[depth].mark.changes].iter().rev() {
                let var = change.var as Var;
                let wanted = self.needed[var] & change.before & !change.after;
                if wanted == 0 || var == pivot {
                    continue;
                } else if self.is_implied(engine, change) {
                    self.needed[var] &= !wanted;
                } else if self.recent[var] == 0 {
                    self.recent[var] = wanted;
                    self.literals.push(Literal { var, values: 0 });
                    is_spanned = true;
                }
            }
            if is_spanned {
                lesson = Lesson { depth: lesson.depth.max(depth), levels: lesson.levels + 1 };
            }
        }
        for literal in &mut self.literals {
            literal.values = self.needed[literal.var];
            self.recent[literal.var] = 0;
        }
        lesson
    }

    fn is_implied(&self, engine: &Propagator, change: &Change) -> bool {
        let var = change.var as Var;
        let covered = |other: Var, values: Set| other == var || values & self.root[other] & !self.needed[other] == 0;
        match Cause::from(change.author) {
            Cause::Peer(peer) => covered(peer, change.after | !change.before),
            Cause::House(index) => engine.board.house(index).iter().all(|&other| covered(other, change.after)),
            Cause::Nogood(index) => engine.nogoods.literals(index).iter().all(|it| covered(it.var, it.values)),
            Cause::Decision | Cause::Constraint(_) => false,
        }
    }
}

fn held_values(engine: &Propagator, nogood: usize, var: Var) -> Set {
    engine.nogoods.literals(nogood).iter().find(|literal| literal.var == var).map_or(0, |literal| literal.values)
}
