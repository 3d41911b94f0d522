//! The nodes that need a look: all others passed their last one, and nothing about them has changed since.

use super::statement::Statement;
use crate::model::{NodeId, Set};

#[derive(Clone)]
pub struct Agenda {
    pub nodes: Vec<NodeId>,
    is_listed: Vec<bool>,
    /// The domains of the scope at the last look. To compare with these holds whatever the search has undone.
    seen: Vec<Set>,
}

impl Agenda {
    pub fn of_all(statement: &Statement) -> Self {
        let nodes: Vec<NodeId> = statement.graph.ids().collect();
        Self { is_listed: vec![true; nodes.len()], nodes, seen: vec![0; statement.vars.len()] }
    }

    #[inline]
    pub fn add(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.is_listed[node as usize], true) {
            self.nodes.push(node);
        }
    }

    pub fn add_changed(&mut self, statement: &Statement, domains: &[Set]) {
        for (position, &var) in statement.vars.iter().enumerate() {
            if std::mem::replace(&mut self.seen[position], domains[var]) != domains[var] {
                statement.nodes_of_each[position].iter().for_each(|&node| self.add(node));
            }
        }
    }

    pub fn clear(&mut self) {
        self.nodes.drain(..).for_each(|node| self.is_listed[node as usize] = false);
    }
}
