//! Terms about places and the joins between them: groups, loops and shapes.
//!
//! A network is stored once, and a term about one of its groups costs no more than any other.

use std::sync::Arc;

use super::{Extent, FALSE, Fact, Formula, MAX_SHAPE_SIZE, Number, Part, TRUE, Terms, Truth};
use crate::model::narrow::to_u32;
use crate::model::{Graph, NodeId, Site};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Network {
    /// The place of each node, ascending.
    pub sites: Vec<Site>,
    pub graph: Graph<Truth>,
    /// Its joins are between neighbouring cells, and two neighbours that are in one group are always joined.
    pub divides: bool,
}

impl Network {
    pub fn node_at(&self, site: Site) -> Option<NodeId> {
        self.sites.binary_search(&site).ok().map(to_u32)
    }

    pub fn site(&self, node: NodeId) -> Site {
        self.sites[node as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NetworkId(u32);

/// A number for each node of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WeightsId(u32);

/// The nodes that the joins lead to from an anchor, with it. There are none if the anchor is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group {
    pub network: NetworkId,
    pub anchor: NodeId,
}

/// Cells that have a shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Patch {
    /// Those whose truths hold. The sites ascend.
    Listed(Arc<[(Site, Truth)]>),
    Group(Group),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NetworkFact {
    /// The two nodes are in one group.
    Together(NetworkId, [NodeId; 2]),
    /// The anchor is the group's first node.
    IsFirst(Group),
    /// The group has cells, and they fill a rectangle. Its network `divides`.
    Rectangle(Group),
    /// The nodes whose truths hold are in one group. Each truth implies that its node is there.
    Joined(NetworkId, Arc<[Truth]>),
    /// Some joins hold, each node has none or two of them, and they hang together. Every node is there.
    Loop(NetworkId),
    /// No joins close on themselves. Every node is there.
    Acyclic(NetworkId),
    SameShape([Patch; 2]),
}

/// The networks and weights of a set of terms.
#[derive(Clone, Debug, Default)]
pub(super) struct Networks {
    stored: Vec<(Arc<Network>, Extent)>,
    ids: rustc_hash::FxHashMap<Arc<Network>, NetworkId>,
    weights: Vec<StoredWeights>,
    weights_ids: rustc_hash::FxHashMap<Arc<[Number]>, WeightsId>,
}

#[derive(Clone, Debug)]
struct StoredWeights {
    numbers: Arc<[Number]>,
    extent: Extent,
    /// The least and the most that some of them can total.
    least: i128,
    most: i128,
}

impl Terms {
    pub fn network(&self, id: NetworkId) -> &Arc<Network> {
        &self.networks.stored[id.0 as usize].0
    }

    pub fn weights(&self, id: WeightsId) -> &Arc<[Number]> {
        &self.networks.weights[id.0 as usize].numbers
    }

    pub fn has_networks(&self) -> bool {
        !self.networks.stored.is_empty() || self.facts.iter().any(|fact| matches!(fact.0, Fact::Network(_)))
    }

    pub(super) fn network_extent(&self, id: NetworkId) -> Extent {
        self.networks.stored[id.0 as usize].1
    }

    pub(super) fn weights_extent(&self, id: WeightsId) -> Extent {
        self.networks.weights[id.0 as usize].extent
    }

    pub fn has_negative_weights(&self, id: WeightsId) -> bool {
        self.networks.weights[id.0 as usize].least < 0
    }

    pub fn store_network(&mut self, network: Network) -> NetworkId {
        self.work += network.sites.len() + network.graph.joins.len();
        if let Some(&id) = self.networks.ids.get(&network) {
            return id;
        }
        let extent = self.extent_of(|terms, sum| network.graph.parts().for_each(|it| sum.add(terms.truth_extent(it))));
        let (id, network) = (NetworkId(to_u32(self.networks.stored.len())), Arc::new(network));
        self.networks.stored.push((Arc::clone(&network), extent.too_large_for_a_table()));
        self.networks.ids.insert(network, id);
        id
    }

    pub fn store_weights(&mut self, numbers: Arc<[Number]>) -> WeightsId {
        self.work += numbers.len();
        if let Some(&id) = self.networks.weights_ids.get(&numbers) {
            return id;
        }
        let extent = self.extent_of(|terms, sum| numbers.iter().for_each(|&number| sum.add(terms.extent(number))));
        let bounds = || numbers.iter().map(|&number| self.bounds(number));
        let least = bounds().map(|(low, _)| i128::from(low.min(0))).sum();
        let most = bounds().map(|(_, high)| i128::from(high.max(0))).sum();
        let id = WeightsId(to_u32(self.networks.weights.len()));
        self.networks.weights.push(StoredWeights { numbers: Arc::clone(&numbers), extent, least, most });
        self.networks.weights_ids.insert(numbers, id);
        id
    }

    /// The weights by which a total is a size.
    pub fn ones(&mut self, network: NetworkId) -> WeightsId {
        self.store_weights(vec![Number::Fixed(1); self.network(network).sites.len()].into())
    }

    /// Whether the group's anchor is there.
    pub fn has_members(&self, group: Group) -> Truth {
        self.network(group.network).graph.node(group.anchor)
    }

    /// The nodes of a group, ascending, if its network rests on no variable.
    pub fn settled_members(&self, group: Group) -> Option<std::rc::Rc<[NodeId]>> {
        matches!(self.network_extent(group.network).scope.vars(), Some([]))
            .then(|| self.evaluator(|_| 0).members(group))
    }

    /// What the weights of a group's nodes add up to.
    pub fn total(&mut self, group: Group, weights: WeightsId) -> Number {
        let StoredWeights { ref numbers, least, most, .. } = self.networks.weights[weights.0 as usize];
        let own = match self.has_members(group) {
            FALSE => return Number::Fixed(0),
            TRUE => self.bounds(numbers[group.anchor as usize]).0.max(0),
            _ => 0,
        };
        self.store_formula(Formula::Total(group, weights), (least + i128::from(own), most))
    }

    pub fn together(&mut self, id: NetworkId, [a, b]: [NodeId; 2]) -> Truth {
        let Network { graph, divides, .. } = &**self.network(id);
        let ends = [graph.node(a), graph.node(b)];
        match graph.exits(a).iter().find(|exit| exit.to == b && *divides).map(|&exit| graph.holds(exit)) {
            _ if a == b || ends.contains(&FALSE) => self.all(&ends),
            Some(join) => self.all(&[ends[0], ends[1], join]),
            None => self.about_network(NetworkFact::Together(id, [a.min(b), a.max(b)])),
        }
    }

    pub fn about_network(&mut self, fact: NetworkFact) -> Truth {
        match fact {
            NetworkFact::IsFirst(group) if group.anchor == 0 => self.has_members(group),
            NetworkFact::SameShape([ref a, ref b]) if a == b => TRUE,
            fact => self.store_fact(Fact::Network(fact)),
        }
    }

    /// Whether a cell has two neighbours in its group, at a right angle, and the cell between those is not in it.
    /// A group with no such dent is a rectangle. The network `divides`.
    pub fn is_dented(&mut self, id: NetworkId, node: NodeId) -> Truth {
        let network = Arc::clone(self.network(id));
        let site = network.site(node);
        let mut dents = Vec::new();
        for (down, across) in [(-2, -2), (-2, 2), (2, -2), (2, 2)] {
            let at = |down, across| network.node_at(site.moved(down, across)?);
            let Some((upright, level)) = at(down, 0).zip(at(0, across)) else { continue };
            let is_filled = at(down, across).map_or(FALSE, |diagonal| self.together(id, [upright, diagonal]));
            let sides = [self.together(id, [node, upright]), self.together(id, [node, level]), self.not(is_filled)];
            dents.push(self.all(&sides));
        }
        self.any(&dents)
    }
}

impl Extent {
    /// A term about a network is never spelt out, nor made a table of.
    pub(super) fn too_large_for_a_table(self) -> Self {
        Self { size: self.size.max(MAX_SHAPE_SIZE + 1), ..self }
    }
}

impl NetworkFact {
    pub(super) fn each_part(&self, visit: &mut impl FnMut(Part)) {
        match *self {
            Self::Together(network, _) | Self::Loop(network) | Self::Acyclic(network) => visit(Part::Network(network)),
            Self::IsFirst(group) | Self::Rectangle(group) => visit(Part::Network(group.network)),
            Self::Joined(network, ref wanted) => {
                visit(Part::Network(network));
                wanted.iter().for_each(|&truth| visit(Part::Truth(truth)));
            }
            Self::SameShape(ref patches) => {
                for patch in patches {
                    match patch {
                        Patch::Listed(cells) => cells.iter().for_each(|&(_, truth)| visit(Part::Truth(truth))),
                        Patch::Group(group) => visit(Part::Network(group.network)),
                    }
                }
            }
        }
    }
}
