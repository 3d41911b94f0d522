//! What the learning search keeps beside the fixpoint loop: the cause of every change, and the clauses.

use std::collections::VecDeque;

use super::clauses::Clauses;
use crate::engine::propagation::{Cause, Keeper, Propagator};
use crate::engine::{Board, Change, Conflict, Constraint, Cost, Model, Store, TrailMark};
use crate::model::narrow::to_u32;
use crate::model::{Literal, Set, Var, set};

/// What is kept beside each change on the trail.
#[derive(Clone, Copy)]
pub struct ChangeNote {
    pub cause: Cause,
    pub level: u32,
    /// The variable's age before this change.
    pub earlier: u32,
}

/// The causes of the changes on the trail.
#[derive(Clone)]
pub struct Journal {
    pub notes: Vec<ChangeNote>,
    /// For each variable, the length of the trail after its last change; 0 if it has none since the first guess.
    pub ages: Vec<u32>,
    /// The moment before each standing guess.
    pub marks: Vec<TrailMark>,
}

#[derive(Clone, Copy)]
struct Watcher {
    task: u32,
    /// As `Constraint::watched` gives them, unless it wakes on any change.
    sets: [Set; 2],
    wakes_always: bool,
}

/// A costly constraint that has found nothing lately sits out some of its turns.
#[derive(Clone, Copy, Default)]
struct Rest {
    fruitless_runs: u32,
    turns_left: u32,
    /// It has missed a turn, so a full assignment must be shown to it.
    is_behind: bool,
}

/// Which of the tasks that may rest do so.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Resting {
    None,
    Fruitless,
    All,
}

const COSTLY_QUEUE: u8 = 1 + Cost::High as u8;
/// With fewer variables, a run costs less than the search that a late deduction would waste.
const MIN_RESTING_SCOPE: usize = 40;
const MAX_RESTING_TURNS: u32 = 8;

pub type Deducer = Propagator<Learning>;

#[derive(Clone)]
pub struct Learning {
    pub journal: Journal,
    pub clauses: Clauses,
    /// For each task, the queue of its cost.
    queue_of: Vec<u8>,
    watchers: Vec<Watcher>,
    watcher_starts: Vec<u32>,
    queues: [VecDeque<u32>; 4],
    is_queued: Vec<bool>,
    /// For each task that may rest.
    rests: Vec<Option<Rest>>,
    /// It holds until the next guess or conflict.
    resting: Resting,
}

impl Journal {
    #[inline]
    fn record(&mut self, cause: Cause, store: &Store) {
        let level = to_u32(self.marks.len());
        for change in &store.trail()[self.notes.len()..] {
            let age = if level == 0 { 0 } else { to_u32(self.notes.len()) + 1 };
            self.notes.push(ChangeNote {
                cause,
                level,
                earlier: std::mem::replace(&mut self.ages[change.var as Var], age),
            });
        }
    }
}

impl Deducer {
    /// `None` if the model is impossible on its face.
    pub fn learning(model: Model) -> Option<Self> {
        let Model { board, mut domains, constraints, mut clauses, memos, .. } = model;
        // Clearing the peers of the givens needs no trail, and settles many clauses before they are stored.
        let mut fixed: Vec<Var> = (0..board.vars).filter(|&var| set::is_single(domains[var])).collect();
        while let Some(var) = fixed.pop() {
            for peer in board.peers(var).iter().map(|&peer| usize::from(peer)) {
                let before = domains[peer];
                domains[peer] &= !domains[var];
                if domains[peer] != before && set::is_single(domains[peer]) {
                    fixed.push(peer);
                }
            }
        }
        if domains.contains(&0) {
            return None;
        }
        let mut units = Vec::new();
        clauses.simplify(0, &mut domains, |unit, _| units.push(unit));
        let houses = board.houses().map(|_| 0);
        let queue_of: Vec<u8> = houses.chain(constraints.iter().map(|it| 1 + it.cost() as u8)).collect();
        let (watchers, watcher_starts) = watchers_of(&board, &constraints, &domains);
        let mut queues: [VecDeque<u32>; 4] = Default::default();
        (0..).zip(&queue_of).for_each(|(task, &queue)| queues[usize::from(queue)].push_back(task));
        let may_rest = |it: &dyn Constraint| it.cost() == Cost::High && it.scope().len() >= MIN_RESTING_SCOPE;
        let rests =
            board.houses().map(|_| None).chain(constraints.iter().map(|it| may_rest(&**it).then(Rest::default)));
        let keeper = Learning {
            rests: rests.collect(),
            resting: Resting::Fruitless,
            journal: Journal { notes: Vec::new(), ages: vec![0; domains.len()], marks: Vec::new() },
            clauses: Clauses::new(&domains, clauses),
            is_queued: vec![true; queue_of.len()],
            queue_of,
            watchers,
            watcher_starts,
            queues,
        };
        let mut deducer = Self::with(keeper, board, Store::new(domains, memos), constraints);
        for unit in units {
            (!unit.is_false(deducer.store.domains())).then(|| deducer.assert(&[unit], 0))?;
        }
        Some(deducer)
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.keeper.journal.marks.len()
    }

    /// The changes that a return to `level` would undo.
    pub fn changes_since(&self, level: usize) -> &[Change] {
        self.keeper.journal.marks.get(level).and_then(|mark| self.store.trail().get(mark.changes..)).unwrap_or_default()
    }

    /// Opens a level with a literal that is not false.
    pub fn guess(&mut self, literal: Literal) {
        self.keeper.resting = Resting::Fruitless;
        self.keeper.journal.marks.push(self.store.mark());
        self.make_true(literal, Cause::Guess);
    }

    /// A guess whose consequences are drawn without the costly constraints. It must be taken back before the next.
    pub fn guess_in_haste(&mut self, literal: Literal) {
        self.guess(literal);
        self.keeper.resting = Resting::All;
    }

    /// Adds a clause whose first literal is open. The others are false, and the second was the last to be.
    pub fn assert(&mut self, clause: &[Literal], levels: u32) {
        let cause =
            if clause.len() == 1 { Cause::Guess } else { Cause::Clause(self.keeper.clauses.add(clause, levels)) };
        self.make_true(clause[0], cause);
    }

    fn make_true(&mut self, literal: Literal, cause: Cause) {
        let outcome = self.store.keep(literal.var, literal.values);
        debug_assert!(outcome.is_ok());
        self.keeper.journal.record(cause, &self.store);
    }

    /// Takes back the last change, and gives it with its note.
    #[inline]
    pub fn undo_last(&mut self) -> Option<(Change, ChangeNote)> {
        let (change, note) = (self.store.undo_last()?, self.keeper.journal.notes.pop()?);
        self.keeper.journal.ages[change.var as Var] = note.earlier;
        Some((change, note))
    }

    pub fn return_to(&mut self, level: usize) {
        let Some(&mark) = self.keeper.journal.marks.get(level) else { return };
        while self.keeper.journal.notes.len() > mark.changes {
            self.undo_last();
        }
        self.keeper.journal.marks.truncate(level);
        self.undo(mark);
    }
}

impl Learning {
    #[inline]
    fn enqueue(&mut self, task: usize) {
        self.is_queued[task] = true;
        self.queues[usize::from(self.queue_of[task])].push_back(to_u32(task));
    }

    /// Gives a turn to each task that has ever missed one; false if all have seen the domains as they are.
    pub fn end_rests(&mut self) -> bool {
        if std::mem::replace(&mut self.resting, Resting::None) == Resting::None {
            return false;
        }
        for task in 0..self.rests.len() {
            if self.rests[task].is_some_and(|rest| rest.is_behind) {
                self.enqueue(task);
            }
        }
        true
    }

    #[inline]
    fn sits_out(&mut self, task: usize) -> bool {
        if self.resting == Resting::All {
            return self.rests[task].is_some();
        }
        let is_guessing = self.resting == Resting::Fruitless && !self.journal.marks.is_empty();
        let Some(rest) = self.rests[task].as_mut().filter(|rest| is_guessing && rest.turns_left > 0) else {
            return false;
        };
        (rest.turns_left, rest.is_behind) = (rest.turns_left - 1, true);
        true
    }
}

impl Keeper for Learning {
    #[inline]
    fn wake(&mut self, changes: &[Change], spared: Option<usize>) {
        let spared = spared.map_or(u32::MAX, to_u32);
        for &Change { var, before, after } in changes {
            let watchers = self.watcher_starts[var as Var] as usize..self.watcher_starts[var as Var + 1] as usize;
            for &Watcher { task, sets, wakes_always } in &self.watchers[watchers] {
                let is_lost = |values: Set| (before & values != 0) & (after & values == 0);
                if (wakes_always | is_lost(sets[0]) | is_lost(sets[1]))
                    && !self.is_queued[task as usize]
                    && task != spared
                {
                    self.is_queued[task as usize] = true;
                    self.queues[usize::from(self.queue_of[task as usize])].push_back(task);
                }
            }
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        loop {
            let task = self.queues.iter_mut().find_map(VecDeque::pop_front)? as usize;
            self.is_queued[task] = false;
            if self.queue_of[task] != COSTLY_QUEUE || !self.sits_out(task) {
                return Some(task);
            }
        }
    }

    #[inline]
    fn reward(&mut self, task: usize, outcome: Result<bool, Conflict>) {
        if let Some(rest) = &mut self.rests[task] {
            rest.fruitless_runs = if outcome == Ok(false) { rest.fruitless_runs.saturating_add(1) } else { 0 };
            rest.turns_left = rest.fruitless_runs.min(MAX_RESTING_TURNS);
        }
    }

    #[inline]
    fn record(&mut self, cause: Cause, store: &Store) {
        self.journal.record(cause, store);
    }

    #[inline]
    fn notice(&mut self, changes: std::ops::Range<usize>, _: &[Var], store: &mut Store) -> Result<(), Cause> {
        for index in changes {
            let record = |clause: u32, store: &Store| self.journal.record(Cause::Clause(clause), store);
            self.clauses.notice(store.trail()[index], store, record).map_err(Cause::Clause)?;
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.resting = Resting::Fruitless;
        self.queues.iter_mut().flat_map(|queue| queue.drain(..)).for_each(|task| self.is_queued[task as usize] = false);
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
                Watcher { task: to_u32(task), sets: sets.unwrap_or_default(), wakes_always: sets.is_none() };
        }
    }
    (watchers, starts)
}
