//! The backtracking loop. It keeps its own stack, so it can pause and cannot overflow.

use super::Budget;
use super::branching::{Brancher, Order, knob};
use super::learning::Learner;
use super::nogoods::Literal;
use super::propagation::{Cause, Propagator};
use crate::model::{Conflict, Mark, Model, Pruned, Set, Var, set};

/// Past this many solutions the search is listing them, where restarts only add nogoods.
const SOLUTIONS_WITH_RESTARTS: u64 = 16;
const FIRST_NOGOOD_LIMIT: usize = 4000;
const MAX_NOGOOD_LITERALS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Solution,
    Exhausted,
    /// The budget ran out. The search can go on from here.
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Undo the last guess at each failure.
    Backtrack,
    /// Learn a nogood from each failure, jump back to its cause, and restart now and then.
    Learn,
}

#[derive(Clone, Copy)]
pub struct Decision {
    var: Var,
    value: Set,
    pub mark: Mark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    AtSolution,
    Exhausted,
}

pub struct Search {
    /// `None` if the model is impossible on its face.
    tree: Option<Box<Tree>>,
}

struct Tree {
    engine: Propagator,
    brancher: Brancher,
    learner: Learner,
    path: Vec<Decision>,
    /// Guesses that are fully explored, each with the depth of the path that it followed.
    explored: Vec<(usize, Var, Set)>,
    /// The first fixpoint, which `start_over` returns to.
    root: Option<Mark>,
    state: State,
    strategy: Strategy,
    next_strategy: Strategy,
    solutions: u64,
    restarts: u32,
    failures_until_restart: u64,
    nogood_limit: usize,
}

impl Search {
    pub fn new(model: Model) -> Self {
        let tree = Propagator::new(model).map(|engine| {
            let vars = engine.board.vars;
            Box::new(Tree {
                engine,
                brancher: Brancher::new(vars),
                learner: Learner::default(),
                path: Vec::with_capacity(vars),
                explored: Vec::with_capacity(vars),
                root: None,
                state: State::Open,
                strategy: Strategy::Backtrack,
                next_strategy: Strategy::Backtrack,
                solutions: 0,
                restarts: 0,
                failures_until_restart: u64::MAX,
                nogood_limit: FIRST_NOGOOD_LIMIT,
            })
        });
        Self { tree }
    }

    pub fn in_order(mut self, order: Order) -> Self {
        self.tree.iter_mut().for_each(|tree| tree.brancher.order = order);
        self
    }

    /// Sets the value that each variable tries first.
    pub fn prefer(&mut self, values: impl Iterator<Item = Set>) {
        if let Some(tree) = &mut self.tree {
            tree.brancher.prefer(values);
        }
    }

    /// Restarts under `strategy`, keeping what is explored so that no solution comes twice.
    pub fn restart_with(&mut self, strategy: Strategy) {
        if let Some(tree) = self.tree.as_mut().filter(|tree| tree.solutions < SOLUTIONS_WITH_RESTARTS) {
            (tree.next_strategy, tree.failures_until_restart) = (strategy, 0);
        }
    }

    pub fn next(&mut self, budget: &mut Budget) -> Step {
        self.tree.as_mut().map_or(Step::Exhausted, |tree| tree.next(budget))
    }

    /// The candidates as they stand: after `Step::Solution`, one for each variable.
    pub fn domains(&self) -> &[Set] {
        self.tree.as_ref().map_or(&[], |tree| tree.engine.store.domains())
    }

    /// Forgets all but the failure weights, and searches anew with each variable kept to a set.
    pub fn start_over(&mut self, within: impl IntoIterator<Item = (Var, Set)>) {
        if let Some(tree) = &mut self.tree {
            tree.start_over(within);
        }
    }
}

impl Tree {
    fn next(&mut self, budget: &mut Budget) -> Step {
        if self.state == State::AtSolution {
            self.state = if self.leave_solution().is_ok() { State::Open } else { State::Exhausted };
        }
        while self.state == State::Open {
            let progress = match self.engine.propagate(budget) {
                Ok(false) => return Step::Paused,
                Err(Conflict) => self.recover(),
                Ok(true) if self.failures_until_restart == 0 && !self.path.is_empty() => self.restart(),
                Ok(true) => {
                    if self.path.is_empty() {
                        self.note_root();
                    }
                    let choice = self.brancher.choose(&self.engine.board, self.engine.store.domains());
                    let Some((var, value)) = choice else {
                        (self.state, self.solutions) = (State::AtSolution, self.solutions + 1);
                        return Step::Solution;
                    };
                    if budget.is_out_of_guesses() {
                        return Step::Paused;
                    }
                    budget.guesses += 1;
                    self.path.push(Decision { var, value, mark: self.engine.store.mark() });
                    self.assume(var, value)
                }
            };
            if progress.is_err() {
                self.state = State::Exhausted;
            }
        }
        Step::Exhausted
    }

    fn note_root(&mut self) {
        self.root.get_or_insert(self.engine.store.mark());
        if self.strategy == Strategy::Learn {
            self.learner.root.clear();
            self.learner.root.extend_from_slice(self.engine.store.domains());
        }
    }

    fn assume(&mut self, var: Var, values: Set) -> Pruned {
        self.engine.store.author = Cause::Decision.into();
        self.engine.store.keep(var, values)
    }

    fn leave_solution(&mut self) -> Pruned {
        if self.solutions >= SOLUTIONS_WITH_RESTARTS {
            (self.next_strategy, self.failures_until_restart) = (Strategy::Backtrack, u64::MAX);
        }
        if self.strategy == Strategy::Backtrack {
            return self.backtrack();
        }
        let last = self.path.last().ok_or(Conflict)?;
        self.explored.push((self.path.len() - 1, last.var, last.value));
        self.restart()
    }

    /// Moves on from a conflict; fails if there is nothing left to try.
    fn recover(&mut self) -> Pruned {
        self.failures_until_restart = self.failures_until_restart.saturating_sub(1);
        self.brancher.age();
        match self.strategy {
            Strategy::Backtrack => {
                self.blame_conflict();
                self.backtrack()
            }
            Strategy::Learn => self.backjump(),
        }
    }

    fn blame_conflict(&mut self) {
        let Self { engine, brancher, path, .. } = self;
        if let Some(last) = path.last() {
            brancher.blame(last.var);
        }
        match (engine.store.emptied, Cause::from(engine.store.author)) {
            (_, Cause::Constraint(index)) => engine.constraints[index].scope().iter().for_each(|&v| brancher.blame(v)),
            (Some((var, _)), Cause::Peer(peer)) => [var, peer].into_iter().for_each(|var| brancher.blame(var)),
            (_, Cause::House(index)) => engine.board.house(index).iter().for_each(|&var| brancher.blame(var)),
            _ => {}
        }
    }

    fn backtrack(&mut self) -> Pruned {
        let Decision { var, value, mark } = self.path.pop().ok_or(Conflict)?;
        self.engine.undo(mark);
        while self.explored.last().is_some_and(|&(depth, ..)| depth > self.path.len()) {
            self.explored.pop();
        }
        self.explored.push((self.path.len(), var, value));
        self.assume(var, !value)
    }

    fn backjump(&mut self) -> Pruned {
        if self.path.is_empty() {
            return Err(Conflict);
        }
        self.brancher.remember(self.engine.store.domains());
        let lesson = self.learner.analyse(&mut self.engine, &self.path, &mut self.brancher).ok_or(Conflict)?;
        self.engine.undo(self.path[lesson.depth].mark);
        self.path.truncate(lesson.depth);
        let Literal { var, values } = self.learner.literals[0];
        if self.learner.literals.len() == 1 {
            return self.assume(var, values);
        }
        let nogood = self.engine.nogoods.add(&self.learner.literals, lesson.levels);
        self.engine.store.author = Cause::Nogood(nogood).into();
        self.engine.store.keep(var, values)
    }

    fn restart(&mut self) -> Pruned {
        let engine = &mut self.engine;
        engine.undo(self.path[0].mark);
        engine.nogoods.make_room(engine.board.vars, engine.board.size);
        self.learner.make_room(engine.board.vars);
        engine.store.author = Cause::Decision.into();
        if engine.nogoods.len() > self.nogood_limit || engine.nogoods.literal_count() > MAX_NOGOOD_LITERALS {
            engine.nogoods.forget_half(&mut engine.store)?;
            self.nogood_limit += knob("GROW", 300.0) as usize;
        }
        let literals = &mut self.learner.literals;
        for (depth, var, value) in self.explored.drain(..) {
            literals.clear();
            literals.push(Literal { var, values: !value });
            literals.extend(self.path[..depth].iter().map(|it| Literal { var: it.var, values: !it.value }));
            engine.nogoods.add_at_root(literals, 0, &mut engine.store)?;
        }
        self.path.clear();
        self.strategy = self.next_strategy;
        self.restarts += 1;
        (self.failures_until_restart, self.brancher.growth) = match self.strategy {
            Strategy::Backtrack => (u64::MAX, knob("BG", 1.001) as f32),
            Strategy::Learn => (knob("LUBY", 100.0) as u64 * luby(self.restarts), knob("LG", 1.05) as f32),
        };
        Ok(())
    }

    fn start_over(&mut self, within: impl IntoIterator<Item = (Var, Set)>) {
        if self.root.is_none() && self.state == State::Open {
            match self.engine.propagate(&mut Budget::new(None)) {
                Ok(_) => self.note_root(),
                Err(Conflict) => self.state = State::Exhausted,
            }
        }
        let Some(root) = self.root else { return };
        self.engine.undo(root);
        self.engine.nogoods.clear();
        self.path.clear();
        self.explored.clear();
        (self.solutions, self.restarts, self.failures_until_restart) = (0, 0, u64::MAX);
        (self.strategy, self.next_strategy) = (Strategy::Backtrack, Strategy::Backtrack);
        let is_open = within.into_iter().try_for_each(|(var, values)| self.assume(var, values)).is_ok();
        self.state = if is_open { State::Open } else { State::Exhausted };
    }
}

/// The sequence 1 1 2 1 1 2 4 1…, from index 1: within a constant of the best restart schedule.
fn luby(mut index: u32) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << set::highest(index.into())) - 1;
    }
    u64::from(index).div_ceil(2)
}
