//! The variables' values follow a path through a decision diagram.

use std::sync::Arc;

use crate::engine::{Conflict, Constraint, Cost, Explanation, Pruned, Store};
use crate::model::ir::{Diagram, PathListing};
use crate::model::{Literal, Set, Var, set};

#[derive(Clone)]
pub struct Paths {
    vars: Vec<Var>,
    diagram: Arc<Diagram>,
    has_repeats: bool,
    /// Room for whether each node leads to the end, and whether the start leads to it.
    is_alive: Vec<bool>,
    is_reached: Vec<bool>,
}

impl Paths {
    /// The diagram must have a path.
    pub fn new(vars: Vec<Var>, diagram: Arc<Diagram>) -> Self {
        let mut sorted = vars.clone();
        sorted.sort_unstable();
        let has_repeats = sorted.windows(2).any(|pair| pair[0] == pair[1]);
        Self {
            vars,
            has_repeats,
            is_alive: vec![false; diagram.nodes],
            is_reached: vec![false; diagram.nodes],
            diagram,
        }
    }

    /// Whether a path is left. It readies both lists for a walk from the start.
    fn find_alive(&mut self, domains: &[Set]) -> bool {
        let is_alive = &mut self.is_alive[..];
        is_alive.fill(false);
        is_alive[0] = true;
        for (layer, &var) in self.vars.iter().enumerate().rev() {
            let domain = domains[var];
            for edge in self.diagram.layer(layer) {
                is_alive[edge.from as usize] |= is_alive[edge.to as usize] & (edge.values & domain != 0);
            }
        }
        self.is_reached.fill(false);
        self.is_reached[self.diagram.nodes - 1] = true;
        is_alive[self.diagram.nodes - 1]
    }

    /// Keeps the values on some path that the domains leave.
    fn propagate_listed(&self, listing: &PathListing, store: &mut Store) -> Pruned {
        let (layers, mut alive) = (|| self.vars.iter().enumerate(), listing.all);
        for (layer, &var) in layers() {
            let (with, domain) = (listing.layer(layer), store.get(var));
            alive &= match *with {
                [low, high] => low & (domain & 1).wrapping_neg() | high & (domain >> 1 & 1).wrapping_neg(),
                _ => set::members(domain & set::first(with.len())).fold(0, |paths, value| paths | with[value]),
            };
        }
        if alive == 0 {
            return Err(Conflict);
        }
        for (layer, &var) in layers() {
            if !set::is_single(store.get(var)) {
                store.keep(var, set::positions(listing.layer(layer), |paths| paths & alive != 0))?;
            }
        }
        Ok(())
    }
}

impl Constraint for Paths {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        if let Some(listing) = self.diagram.listing().filter(|_| !self.has_repeats) {
            return self.propagate_listed(listing, store);
        } else if !self.find_alive(store.domains()) {
            return Err(Conflict);
        }
        let (is_alive, is_reached) = (&self.is_alive[..], &mut self.is_reached[..]);
        for (layer, &var) in self.vars.iter().enumerate() {
            let (domain, mut supported) = (store.get(var), 0);
            for edge in self.diagram.layer(layer) {
                let is_used = is_reached[edge.from as usize] & is_alive[edge.to as usize] & (edge.values & domain != 0);
                is_reached[edge.to as usize] |= is_used;
                supported |= edge.values & Set::from(is_used).wrapping_neg();
            }
            store.keep(var, supported)?;
        }
        Ok(())
    }

    /// Walks from the start by every edge that can do no harm. The others must stay shut.
    fn explain(&mut self, why: &mut Explanation) -> bool {
        if self.find_alive(why.domains) {
            return false;
        }
        let (is_alive, is_reached) = (&self.is_alive[..], &mut self.is_reached[..]);
        for (layer, &var) in self.vars.iter().enumerate() {
            let edges = self.diagram.layer(layer);
            let harmful = edges.iter().filter(|edge| is_reached[edge.from as usize] & is_alive[edge.to as usize]);
            let shut = harmful.fold(0, |shut, edge| shut | edge.values);
            for edge in edges {
                is_reached[edge.to as usize] |= is_reached[edge.from as usize] & (edge.values & !shut != 0);
            }
            why.literals.push(Literal { var, values: !shut });
        }
        true
    }

    fn cost(&self) -> Cost {
        if self.diagram.size() < 400 { Cost::Medium } else { Cost::High }
    }

    fn is_slow(&self) -> bool {
        self.diagram.size() > 20_000
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }

    fn is_exact_alone(&self) -> bool {
        !self.has_repeats
    }
}
