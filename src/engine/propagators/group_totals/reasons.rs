//! Why a piece is too much or too little.

use std::sync::Arc;

use super::GroupTotals;
use super::statement::{Interval, Load, reason_of};
use crate::engine::Explanation;
use crate::engine::propagators::flood::Passage;
use crate::model::NodeId;

impl GroupTotals {
    /// Explains that the sure piece of `start` is too much for its gauges, if it is.
    pub(super) fn explain_excess(&mut self, start: NodeId, why: &mut Explanation) -> bool {
        let (statement, domains) = (Arc::clone(&self.statement), why.domains);
        if self.sure.piece(start).is_some() {
            return false;
        }
        let Some(piece) = self.sure.spread(&statement.graph, start, Passage::Sure, domains) else { return false };
        let nodes = self.sure.nodes(piece);
        let load = nodes.iter().fold(Load::NOTHING, |load, &node| load.with(statement.load(node, domains)));
        let high = load.allowed.high;
        let strictest = |&node: &NodeId| Some((node, statement.gauge_that(node, domains, |it| it.high == high)?));
        let Some((anchor, gauge)) = nodes.iter().find_map(strictest).filter(|_| load.is_too_much()) else {
            return false;
        };
        why.literals.push(reason_of(gauge, Interval { low: 0, high }));
        let nodes = self.sure.start_at(&statement.graph, anchor, Passage::Sure, domains).to_vec();
        let mut total = 0;
        for node in nodes {
            if let Some(other) = statement.gauge_that(node, domains, |it| it.low > high) {
                why.literals.push(reason_of(other, Interval { low: high + 1, high: i64::MAX }));
                self.sure.note_way(&statement.graph, node, why.literals);
                break;
            }
            let least = statement.weight(node, domains).low;
            if least > 0 && load.weight.low > high {
                why.literals.extend(statement.weighs(node, |weight| weight >= least));
                self.sure.note_way(&statement.graph, node, why.literals);
                total += least;
            }
            if total > high {
                break;
            }
        }
        true
    }

    /// Explains that the possible piece of `start` is too little for its gauges, if it is.
    pub(super) fn explain_lack(&mut self, start: NodeId, why: &mut Explanation) -> bool {
        let (statement, domains) = (&*self.statement, why.domains);
        if self.possible.piece(start).is_some() {
            return false;
        }
        let piece = self.possible.spread(&statement.graph, start, Passage::Possible, domains);
        let nodes = piece.map_or(&[][..], |piece| self.possible.nodes(piece));
        let most: i64 = nodes.iter().map(|&node| statement.weight(node, domains).high).sum();
        let hungry = |&node: &NodeId| statement.gauge_that(node, domains, |it| it.low > most);
        let Some(gauge) = nodes.iter().chain([&start]).find_map(hungry) else { return false };
        why.literals.push(reason_of(gauge, Interval { low: most + 1, high: i64::MAX }));
        for &node in nodes {
            let greatest = statement.weight(node, domains).high;
            why.literals.extend(statement.weighs(node, |weight| weight <= greatest));
        }
        match piece {
            Some(piece) => self.possible.note_rim(&statement.graph, piece, domains, why.literals),
            None => why.literals.push(!statement.graph.node(start)),
        }
        true
    }
}
