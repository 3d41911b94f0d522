//! Propagation that notes the cause of every change.

use std::collections::VecDeque;
use std::sync::Arc;

use super::clauses::Clauses;
use crate::engine::Budget;
use crate::model::{Board, Change, Clause, Constraint, Literal, Mark, Model, Set, Store, Var, set};

/// Why a change was made, or what found a conflict.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Guess,
    Clause(u32),
    /// This variable is fixed, and took its value from a peer.
    Peer(u32),
    House(u32),
    /// A constraint, and the length of the trail when it was called.
    Constraint(u32, u32),
}

/// What is kept beside each change on the trail.
#[derive(Clone, Copy)]
pub struct Note {
    pub cause: Cause,
    pub level: u32,
    /// The variable's age before this change.
    pub earlier: u32,
}

/// The causes of the changes on the trail.
pub struct Journal {
    pub notes: Vec<Note>,
    /// For each variable, the length of the trail after its last change; 0 if it has none since the first guess.
    pub ages: Vec<u32>,
    /// The moment before each standing guess.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
struct Watcher {
    task: u32,
    /// As `Constraint::watched` gives them, unless it wakes on any change.
    sets: [Set; 2],
    wakes_always: bool,
}

pub struct Deducer {
    pub board: Arc<Board>,
    pub store: Store,
    pub journal: Journal,
    pub clauses: Clauses,
    pub constraints: Vec<Box<dyn Constraint>>,
    /// The tasks are the houses, and then the constraints. Each has the queue of its cost, and may be idempotent.
    tasks: Vec<(u8, bool)>,
    watchers: Vec<Watcher>,
    watcher_starts: Vec<u32>,
    queues: [VecDeque<u32>; 4],
    is_queued: Vec<bool>,
    /// The changes before this point of the trail have been acted on.
    seen: usize,
    /// An idempotent task, which the changes before this point of the trail need not wake.
    last_run: (u32, usize),
}

impl Journal {
    #[inline]
    fn record(&mut self, cause: Cause, store: &Store) {
        let level = self.marks.len() as u32;
        for change in &store.trail()[self.notes.len()..] {
            let age = if level == 0 { 0 } else { self.notes.len() as u32 + 1 };
            self.notes.push(Note { cause, level, earlier: std::mem::replace(&mut self.ages[change.var as Var], age) });
        }
    }
}

impl Deducer {
    /// `None` if the model is impossible on its face.
    pub fn new(model: Model) -> Option<Self> {
        let Model { board, mut domains, constraints, clauses, memos, .. } = model;
        // Clearing the peers of the givens needs no trail, and settles many clauses before they are stored.
        let mut fixed: Vec<Var> = (0..board.vars).filter(|&var| set::is_single(domains[var])).collect();
        while let Some(var) = fixed.pop() {
            for peer in board.peers(var).iter().map(|&peer| usize::from(peer)) {
                let before = domains[peer];
                domains[peer] &= !domains[var];
                fixed.extend((domains[peer] != before && set::is_single(domains[peer])).then_some(peer));
            }
        }
        if domains.contains(&0) {
            return None;
        }
        let houses = board.houses().map(|_| (0, false));
        let tasks: Vec<_> =
            houses.chain(constraints.iter().map(|it| (1 + it.cost() as u8, it.is_idempotent()))).collect();
        let (watchers, watcher_starts) = watchers_of(&board, &constraints, &domains);
        let mut queues: [VecDeque<u32>; 4] = Default::default();
        (0..).zip(&tasks).for_each(|(task, &(queue, _))| queues[usize::from(queue)].push_back(task));
        let mut deducer = Self {
            journal: Journal { notes: Vec::new(), ages: vec![0; domains.len()], marks: Vec::new() },
            clauses: Clauses::new(domains.len()),
            store: Store::new(domains, memos),
            is_queued: vec![true; tasks.len()],
            seen: 0,
            last_run: (0, 0),
            board,
            constraints,
            tasks,
            watchers,
            watcher_starts,
            queues,
        };
        clauses.into_iter().try_for_each(|clause| deducer.add_given(clause))?;
        Some(deducer)
    }

    fn add_given(&mut self, mut clause: Clause) -> Option<()> {
        let domains = self.store.domains();
        if !clause.iter().any(|literal| literal.is_true(domains)) {
            clause.retain(|literal| !literal.is_false(domains));
            clause.first()?;
            match clause[..] {
                [_] => self.assert(&clause, 0),
                _ => _ = self.clauses.add(&clause, 0),
            }
        }
        Some(())
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.journal.marks.len()
    }

    /// The changes that a return to `level` would undo.
    pub fn changes_since(&self, level: usize) -> &[Change] {
        self.journal.marks.get(level).and_then(|mark| self.store.trail().get(mark.changes..)).unwrap_or_default()
    }

    /// Opens a level with a literal that is not false.
    pub fn guess(&mut self, literal: Literal) {
        self.journal.marks.push(self.store.mark());
        self.make_true(literal, Cause::Guess);
    }

    /// Adds a clause whose first literal is open. The others are false, and the second was the last to be.
    pub fn assert(&mut self, clause: &[Literal], levels: u32) {
        let cause = if clause.len() == 1 { Cause::Guess } else { Cause::Clause(self.clauses.add(clause, levels)) };
        self.make_true(clause[0], cause);
    }

    fn make_true(&mut self, literal: Literal, cause: Cause) {
        let outcome = self.store.keep(literal.var, literal.values);
        debug_assert!(outcome.is_ok());
        self.journal.record(cause, &self.store);
    }

    /// Takes back the last change, and gives it with its note.
    #[inline]
    pub fn undo_last(&mut self) -> Option<(Change, Note)> {
        let (change, note) = (self.store.undo_last()?, self.journal.notes.pop()?);
        self.journal.ages[change.var as Var] = note.earlier;
        Some((change, note))
    }

    pub fn return_to(&mut self, level: usize) {
        let Some(&mark) = self.journal.marks.get(level) else { return };
        while self.journal.notes.len() > mark.changes {
            self.undo_last();
        }
        self.store.undo(mark);
        self.journal.marks.truncate(level);
        (self.seen, self.last_run) = (mark.changes, (0, 0));
        self.queues.iter_mut().flat_map(|queue| queue.drain(..)).for_each(|task| self.is_queued[task as usize] = false);
    }

    /// Runs until nothing changes (`true`), or until the time is up (`false`).
    pub fn propagate(&mut self, budget: &mut Budget) -> Result<bool, Cause> {
        let houses = self.board.house_count();
        loop {
            while let Some(&change) = self.store.trail().get(self.seen) {
                self.seen += 1;
                self.notice(change)?;
            }
            if budget.tick_is_late() {
                return Ok(false);
            }
            let Some(task) = self.queues.iter_mut().find_map(VecDeque::pop_front) else { return Ok(true) };
            self.is_queued[task as usize] = false;
            let Some(index) = (task as usize).checked_sub(houses) else {
                self.place_hidden_singles(task)?;
                continue;
            };
            let cause = Cause::Constraint(index as u32, self.seen as u32);
            self.store.emptied = None;
            let outcome = self.constraints[index].propagate(&mut self.store);
            self.journal.record(cause, &self.store);
            outcome.map_err(|_| cause)?;
            self.last_run = (task, if self.tasks[task as usize].1 { self.store.trail().len() } else { 0 });
        }
    }

    #[inline]
    fn notice(&mut self, Change { var, before, after }: Change) -> Result<(), Cause> {
        let var = var as Var;
        let spared = if self.seen <= self.last_run.1 { self.last_run.0 } else { u32::MAX };
        for &Watcher { task, sets, wakes_always } in
            &self.watchers[self.watcher_starts[var] as usize..self.watcher_starts[var + 1] as usize]
        {
            let is_lost = |values: Set| (before & values != 0) & (after & values == 0);
            if (wakes_always | is_lost(sets[0]) | is_lost(sets[1])) && !self.is_queued[task as usize] && task != spared
            {
                self.is_queued[task as usize] = true;
                self.queues[usize::from(self.tasks[task as usize].0)].push_back(task);
            }
        }
        if self.store.get(var) != after {
            // A later change to this variable will see to the rest.
            return Ok(());
        } else if set::is_single(after) && var < self.board.vars {
            let cause = Cause::Peer(var as u32);
            let outcome = self.board.peers(var).iter().try_for_each(|&peer| self.store.remove(peer.into(), after));
            self.journal.record(cause, &self.store);
            outcome.map_err(|_| cause)?;
        }
        let record = |clause: u32, store: &Store| self.journal.record(Cause::Clause(clause), store);
        self.clauses.notice(var, &mut self.store, record).map_err(Cause::Clause)
    }

    fn place_hidden_singles(&mut self, index: u32) -> Result<(), Cause> {
        let (house, cause) = (self.board.house(index as usize), Cause::House(index));
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for domain in house.iter().map(|&var| self.store.get(var)) {
            (once, twice) = (once | domain, twice | once & domain);
            placed |= if set::is_single(domain) { domain } else { 0 };
        }
        let hidden = once & !twice & !placed;
        if once != self.board.all_values() {
            return Err(cause);
        } else if hidden != 0 {
            for &var in house {
                let own = self.store.get(var) & hidden;
                self.store.keep(var, if own == 0 { !0 } else { set::lowest_bit(own) }).map_err(|_| cause)?;
            }
            self.journal.record(cause, &self.store);
        }
        Ok(())
    }
}

/// The watchers of all variables end to end, and where each variable's start. A fixed variable needs none.
fn watchers_of(board: &Board, constraints: &[Box<dyn Constraint>], domains: &[Set]) -> (Vec<Watcher>, Vec<u32>) {
    let scopes = || board.houses().chain(constraints.iter().map(|constraint| constraint.scope()));
    let is_open = |var: Var| !set::is_single(domains[var]);
    let mut starts = vec![0; domains.len() + 1];
    scopes().flatten().for_each(|&var| starts[var] += u32::from(is_open(var)));
    (1..starts.len()).for_each(|var| starts[var] += starts[var - 1]);
    let mut watchers = vec![Watcher { task: 0, sets: [0; 2], wakes_always: false }; starts[domains.len()] as usize];
    for (task, scope) in scopes().enumerate() {
        let constraint = task.checked_sub(board.house_count()).map(|index| &constraints[index]);
        for (position, &var) in scope.iter().enumerate().filter(|it| is_open(*it.1)) {
            starts[var] -= 1;
            let sets = constraint.and_then(|it| it.watched(position));
            watchers[starts[var] as usize] =
                Watcher { task: task as u32, sets: sets.unwrap_or_default(), wakes_always: sets.is_none() };
        }
    }
    (watchers, starts)
}
