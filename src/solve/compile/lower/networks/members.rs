//! A truth for each node that one group can reach.

use std::rc::Rc;
use std::sync::Arc;

use super::vertices;
use crate::model::ir::Ir;
use crate::model::narrow::to_index;
use crate::model::terms::{FALSE, Group, Network, NetworkId, Truth};
use crate::model::{Graph, Literal, NodeId, Site};
use crate::solve::compile::lower::Lowering;

/// The cells of all the rectangles that one group could be.
const MAX_PLACED_CELLS: usize = 200_000;

impl Lowering<'_> {
    /// Whether two nodes are in one group. The one that is more often asked about is the anchor.
    pub(super) fn membership(&mut self, network: NetworkId, mut ends: [NodeId; 2]) -> Truth {
        ends.sort_by_key(|&anchor| {
            let group = Group { network, anchor };
            let is_ready = self.survey.anchors.contains(&group) || self.networks.members.contains_key(&group);
            (is_ready, self.survey.mentions.get(&group).copied())
        });
        self.members(Group { network, anchor: ends[1] })[ends[0] as usize]
    }

    /// Whether each node is in the group.
    pub(super) fn members(&mut self, group: Group) -> Rc<[Truth]> {
        if let Some(members) = self.networks.members.get(&group) {
            return Rc::clone(members);
        }
        let (network, graph) = (Arc::clone(self.terms.network(group.network)), self.graph_of(group.network));
        let most = self.survey.sizes.get(&group).map_or(usize::MAX, |limit| to_index(limit.high.max(1)));
        let rectangles = self.rectangles_round(group, &network);
        let mut reached = match &rectangles {
            _ if self.deadline.has_passed() => Vec::new(),
            Some(rectangles) => rectangles.concat(),
            None => self.reach_of(group, most - 1),
        };
        reached.push(group.anchor);
        reached.sort_unstable();
        reached.dedup();
        let mut members = vec![Literal::FALSE; graph.nodes.len()];
        for &node in &reached {
            members[node as usize] = if node == group.anchor { graph.node(node) } else { self.new_bit() };
        }
        self.close_under_joins(&graph, &members, &reached, group.anchor, network.divides);
        match rectangles {
            Some(rectangles) => {
                self.choose_rectangle(&rectangles, &members, &reached);
            }
            None => self.hang_together(&graph, &members, most, network.divides),
        }
        let truths: Rc<[Truth]> =
            members.iter().map(|&it| if it == Literal::FALSE { FALSE } else { self.as_truth(it) }).collect();
        Rc::clone(self.networks.members.entry(group).or_insert(truths))
    }

    /// A member is there, and so is the anchor. Whatever is joined to a member is one.
    fn close_under_joins(
        &mut self,
        graph: &Graph<Literal>,
        members: &[Literal],
        reached: &[NodeId],
        anchor: NodeId,
        divides: bool,
    ) {
        for &node in reached {
            let is_member = members[node as usize];
            self.clause(&[!is_member], [graph.node(node)]);
            self.clause(&[!is_member], [graph.node(anchor)]);
            for &exit in graph.exits(node) {
                let (join, other) = (graph.holds(exit), members[exit.to as usize]);
                self.clause(&[!is_member], [!join, !graph.node(exit.to), other]);
                if divides && exit.to > node {
                    self.clause(&[!is_member], [!other, join]);
                }
            }
        }
    }

    fn hang_together(&mut self, graph: &Graph<Literal>, members: &[Literal], most: usize, divides: bool) {
        // Where members side by side are always joined, the joins need not be looked at.
        let places = if divides {
            vertices(&graph.map(|_| Literal::TRUE), members, members)
        } else {
            vertices(graph, members, members)
        };
        if divides && most < places.len() {
            self.output.push(Ir::Reach { most, places: places.clone() });
        }
        self.output.push(Ir::Connected { is_asserted: true, places });
    }

    /// The nodes of each rectangle that the group could be, if it is one of a known size and they are not too many.
    fn rectangles_round(&self, group: Group, network: &Network) -> Option<Vec<Vec<NodeId>>> {
        let limit = self.survey.sizes.get(&group).filter(|_| self.survey.rectangular.contains(&group.network))?;
        let area = to_index(limit.high);
        (limit.low == limit.high && area <= network.sites.len()).then_some(())?;
        let ((row, column), mut rectangles) = (network.site(group.anchor).cell()?, Vec::new());
        let layout = &self.puzzle.layout;
        for height in (1..=area.min(layout.rows)).filter(|height| area % height == 0 && area / height <= layout.columns)
        {
            let width = area / height;
            for top in (row + 1).saturating_sub(height)..=row.min(layout.rows - height) {
                for left in (column + 1).saturating_sub(width)..=column.min(layout.columns - width) {
                    let cells = (0..area).map(|index| Site::of_cell((top + index / width, left + index % width)));
                    rectangles.extend(cells.map(|site| network.node_at(site)).collect::<Option<Vec<_>>>());
                    (rectangles.len() * area <= MAX_PLACED_CELLS).then_some(())?;
                }
            }
        }
        Some(rectangles)
    }

    /// The members are those of the rectangles that are chosen. The group's size sees to it that there is just one.
    fn choose_rectangle(&mut self, rectangles: &[Vec<NodeId>], members: &[Literal], reached: &[NodeId]) {
        let mut covers = rustc_hash::FxHashMap::<NodeId, Vec<Literal>>::default();
        for rectangle in rectangles {
            let is_chosen = self.new_bit();
            for &node in rectangle {
                self.clause(&[!is_chosen], [members[node as usize]]);
                covers.entry(node).or_default().push(is_chosen);
            }
        }
        for &node in reached {
            self.clause(covers.get(&node).map_or(&[], Vec::as_slice), [!members[node as usize]]);
        }
    }
}
