//! The most that each node's group can weigh, as far as any gauge cares.

use super::agenda::Agenda;
use super::statement::{Load, Statement};
use crate::model::{NodeId, Set};

const UNKNOWN: i64 = -1;
/// It is in the piece that is being weighed.
const PENDING: i64 = -2;

#[derive(Clone)]
pub struct Capacities {
    of_node: Vec<i64>,
    known: Vec<NodeId>,
}

impl Capacities {
    pub fn new(nodes: usize) -> Self {
        Self { of_node: vec![UNKNOWN; nodes], known: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.known.drain(..).for_each(|node| self.of_node[node as usize] = UNKNOWN);
    }

    /// A possible piece that may be too light for some gauge is put on the agenda, whole.
    #[inline]
    pub fn of(
        &mut self,
        node: NodeId,
        statement: &Statement,
        own: &[Load],
        agenda: &mut Agenda,
        domains: &[Set],
    ) -> i64 {
        if statement.graph.node(node).is_false(domains) {
            return 0;
        } else if self.of_node[node as usize] == UNKNOWN {
            let first = self.known.len();
            let most = self.spread(node, statement, own, domains).unwrap_or(statement.most_wanted);
            for &member in &self.known[first..] {
                self.of_node[member as usize] = most;
                if most < statement.most_wanted {
                    agenda.add(member);
                }
            }
        }
        self.of_node[node as usize]
    }

    /// The weight of a node's possible piece. `None`, with only part of it found, if that is enough for any gauge.
    fn spread(&mut self, start: NodeId, statement: &Statement, own: &[Load], domains: &[Set]) -> Option<i64> {
        let (graph, mut next, mut weight) = (&*statement.graph, self.known.len(), own[start as usize].weight.high);
        self.of_node[start as usize] = PENDING;
        self.known.push(start);
        while let Some(&node) = self.known.get(next).filter(|_| weight < statement.most_wanted) {
            next += 1;
            for &exit in graph.exits(node) {
                let there = &mut self.of_node[exit.to as usize];
                if *there != PENDING && !graph.holds(exit).is_false(domains) && !graph.node(exit.to).is_false(domains) {
                    // Only a piece that is heavy enough is ever left partly found.
                    if *there != UNKNOWN {
                        return None;
                    }
                    *there = PENDING;
                    self.known.push(exit.to);
                    weight += own[exit.to as usize].weight.high;
                }
            }
        }
        (weight < statement.most_wanted).then_some(weight)
    }
}
