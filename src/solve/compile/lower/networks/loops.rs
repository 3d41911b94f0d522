//! Loops. One that follows the grid also has an inside and an outside, each of them connected.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::model::ir::{Ir, Vertex};
use crate::model::narrow::to_u32;
use crate::model::terms::{Network, NetworkFact, NetworkId, Truth};
use crate::model::{Literal, Site};
use crate::solve::compile::lower::Lowering;

impl Lowering<'_> {
    /// That some join holds, and that each node has none or two.
    fn is_even(&mut self, network: &Network) -> Truth {
        let graph = &network.graph;
        let mut truths = vec![self.terms.any(&graph.joins.iter().map(|join| join.holds).collect::<Vec<_>>())];
        for node in graph.ids() {
            let joins: Vec<Truth> = graph.exits(node).iter().map(|&exit| graph.holds(exit)).collect();
            let ones: Vec<_> = joins.iter().map(|&join| (self.terms.indicator(join), 1)).collect();
            truths.push(self.terms.compare(&ones, 2, false));
            if joins.len() > 8 {
                let is_an_end = self.terms.compare(&ones, 1, true);
                truths.push(self.terms.not(is_an_end));
                continue;
            }
            for (index, &join) in joins.iter().enumerate() {
                let goes_on = self.terms.any(&[&joins[..index], &joins[index + 1..]].concat());
                truths.push(self.terms.implies(join, goes_on));
            }
        }
        self.terms.all(&truths)
    }

    pub(super) fn loop_by_definition(&mut self, id: NetworkId) -> Truth {
        let network = Arc::clone(self.terms.network(id));
        let graph = &network.graph;
        let is_visited =
            |node| self.terms.any(&graph.exits(node).iter().map(|&exit| graph.holds(exit)).collect::<Vec<_>>());
        let visited = graph.ids().map(is_visited).collect();
        let (hangs_together, is_even) =
            (self.terms.about_network(NetworkFact::Joined(id, visited)), self.is_even(&network));
        self.terms.and(is_even, hangs_together)
    }

    /// Posts a loop that must hold; false if its joins are not all different steps along the grid.
    pub fn post_planar_loop(&mut self, id: NetworkId) -> bool {
        let network = Arc::clone(self.terms.network(id));
        let Some(edges) = edges_of(&network) else { return false };
        self.post_degrees(id);
        let (downs, acrosses) =
            (network.sites.iter().map(|site| site.down), network.sites.iter().map(|site| site.across));
        let (top, left) = (downs.clone().min().unwrap_or(0), acrosses.clone().min().unwrap_or(0));
        let (bottom, right) = (downs.max().unwrap_or(0), acrosses.max().unwrap_or(0));
        let row = |down: u16| (left + 1..right).step_by(2).map(move |across| Site { down, across });
        let faces: Vec<Site> = (top + 1..bottom).step_by(2).flat_map(row).collect();
        // The last one is all that lies beyond the others.
        let mut insides: Vec<Vertex> =
            faces.iter().map(|_| Vertex::member(self.new_bit(), Default::default())).collect();
        insides.push(Vertex::member(Literal::FALSE, Default::default()));
        for (index, face) in faces.iter().enumerate() {
            for (down, across) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
                let beyond = face.moved(2 * down, 2 * across).and_then(|site| faces.binary_search(&site).ok());
                let other = beyond.unwrap_or(faces.len());
                if other > index {
                    let edge = face.moved(down, across).and_then(|site| edges.get(&site));
                    let parts = edge.map_or(Literal::FALSE, |&truth| self.exact_literal(truth));
                    self.post_difference(parts, insides[index].is_wanted, insides[other].is_wanted);
                    insides[index].sides.push(to_u32(other));
                    insides[other].sides.push(to_u32(index));
                }
            }
        }
        let outsides = insides.iter().map(|face| Vertex::member(!face.is_wanted, face.sides.clone())).collect();
        self.output.extend([insides, outsides].map(|places| Ir::Connected { is_asserted: true, places }));
        true
    }

    /// As `is_even`, in clauses, for nodes with four joins at most.
    fn post_degrees(&mut self, id: NetworkId) {
        let graph = self.graph_of(id);
        self.clause(&[], graph.joins.iter().map(|join| join.holds));
        for node in graph.ids() {
            let joins: SmallVec<[Literal; 4]> = graph.exits(node).iter().map(|&exit| graph.holds(exit)).collect();
            for (index, &join) in joins.iter().enumerate() {
                let others = joins[..index].iter().chain(&joins[index + 1..]).copied();
                self.clause(&[!join], others.clone());
                if joins.len() == 4 {
                    self.clause(&[], others.map(|other| !other));
                }
            }
            if let [a, b, c] = joins[..] {
                self.clause(&[!a, !b, !c], []);
            }
        }
    }

    /// The first literal is true exactly where the others differ.
    fn post_difference(&mut self, differ: Literal, a: Literal, b: Literal) {
        for clause in [[!differ, a, b], [!differ, !a, !b], [differ, !a, b], [differ, a, !b]] {
            self.clause(&clause, []);
        }
    }
}

/// The truth of each join, by the site at its middle, if all are single steps on one lattice and none comes twice.
fn edges_of(network: &Network) -> Option<FxHashMap<Site, Truth>> {
    let parity = |site: &Site| (site.down % 2, site.across % 2);
    network.sites.iter().all(|site| parity(site) == parity(&network.sites[0])).then_some(())?;
    let mut edges = FxHashMap::default();
    for join in &network.graph.joins {
        let [a, b] = join.ends.map(|end| network.site(end));
        let is_new_step = a.beside(2).any(|site| site == b) && edges.insert(Site::between(a, b), join.holds).is_none();
        is_new_step.then_some(())?;
    }
    Some(edges)
}
