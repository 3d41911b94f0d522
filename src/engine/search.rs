//! A search on one thread: the plain one or the one that learns, with its brancher and restart policy.

use super::brancher::{Adaptive, Lowest};
use super::learning::Learner;
use super::tree::Tree;
use super::{Budget, Propagator, restarts};
use crate::engine::Model;
use crate::model::{Set, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Solution,
    Exhausted,
    /// The budget ran out. The search can go on from here.
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Whatever looks quickest.
    Any,
    /// Lowest first.
    Reading,
}

#[derive(Clone)]
pub struct Search(Strategy);

#[derive(Clone)]
enum Strategy {
    /// The model is impossible on its face.
    None,
    Plain(Box<Tree>),
    Learning(Box<Learner>),
}

impl Search {
    pub fn new(model: Model, order: Order) -> Self {
        let tree = |engine: Propagator| match order {
            Order::Any => Tree::new(engine, Box::new(Adaptive::default()), restarts::doubling),
            Order::Reading => Tree::new(engine, Box::new(Lowest), restarts::never),
        };
        let strategy = match model.learns {
            true => Learner::new(model, order, restarts::luby).map(Box::new).map(Strategy::Learning),
            false => Propagator::new(model).map(tree).map(Box::new).map(Strategy::Plain),
        };
        Self(strategy.unwrap_or(Strategy::None))
    }

    /// Sets the values that each variable tries first.
    pub fn prefer(&mut self, values: &[Set]) {
        match &mut self.0 {
            Strategy::None => {}
            Strategy::Plain(tree) => values.clone_into(&mut tree.weights.preferred),
            Strategy::Learning(learner) => values.clone_into(&mut learner.chooser.preferred),
        }
    }

    /// Sets the variables that it guesses first, until failures show better ones.
    pub fn put_first(&mut self, vars: &[Var]) {
        match &mut self.0 {
            Strategy::None => {}
            Strategy::Plain(tree) => tree.weights.put_first(vars),
            Strategy::Learning(learner) => learner.chooser.put_first(vars),
        }
    }

    pub fn next(&mut self, budget: &mut Budget) -> Halt {
        match &mut self.0 {
            Strategy::None => Halt::Exhausted,
            Strategy::Plain(tree) => tree.next(budget),
            Strategy::Learning(learner) => learner.next(budget),
        }
    }

    /// The candidates as they stand: after `Halt::Solution`, one for each variable.
    pub fn domains(&self) -> &[Set] {
        match &self.0 {
            Strategy::None => &[],
            Strategy::Plain(tree) => tree.engine.store.domains(),
            Strategy::Learning(learner) => learner.domains(),
        }
    }

    /// Forgets all but the failure weights, and searches anew with each variable kept to a set.
    pub fn start_over(&mut self, within: &[(Var, Set)]) {
        match &mut self.0 {
            Strategy::None => {}
            Strategy::Plain(tree) => tree.start_over(within),
            Strategy::Learning(learner) => learner.start_over(within),
        }
    }

    /// Every later `start_over` must keep these variables to these sets. A search that learns does so at once, and for good.
    pub fn confine(&mut self, within: &[(Var, Set)]) {
        if let Strategy::Learning(learner) = &mut self.0 {
            learner.confine(within);
        }
    }

    pub fn learns(&self) -> bool {
        matches!(self.0, Strategy::Learning(_))
    }

    /// After `Halt::Paused`, hands part of what is left to another search. Neither can then start over.
    pub(super) fn split(&mut self) -> Option<Self> {
        match &mut self.0 {
            Strategy::None => None,
            Strategy::Plain(tree) => tree.split().map(|it| Self(Strategy::Plain(Box::new(it)))),
            Strategy::Learning(learner) => learner.split().map(|it| Self(Strategy::Learning(Box::new(it)))),
        }
    }

    /// What guides its guesses, as numbers that pieces can pool.
    pub(super) fn lessons(&mut self) -> [&mut [f32]; 2] {
        if let Strategy::Plain(tree) = &mut self.0 { tree.lessons() } else { [&mut [], &mut []] }
    }

    /// The less this is, the more search is likely to be left.
    pub(super) fn depth(&self) -> usize {
        match &self.0 {
            Strategy::None => 0,
            Strategy::Plain(tree) => tree.depth,
            Strategy::Learning(learner) => learner.depth(),
        }
    }
}
