//! The shape of a small patch, as a choice among its placements.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::survey::Limit;
use crate::model::narrow::to_index;
use crate::model::terms::{Group, NetworkId, Number, Patch, TRUE, Truth};
use crate::model::{Graph, Literal, NodeId, Polyomino, Site, Values, Var, set};
use crate::solve::compile::lower::Lowering;

/// Connected patches of up to this size have few enough shapes for one variable.
const MAX_CELLS: usize = 6;
/// The placements of a patch, times its cells.
const MAX_WORK: usize = 100_000;

/// Indexes into the cells of a patch, ascending.
type Placement = Vec<usize>;

impl Lowering<'_> {
    pub(super) fn size_of(&mut self, patch: &Patch) -> Number {
        match *patch {
            Patch::Listed(ref cells) => {
                let ones: Vec<_> = cells.iter().map(|&(_, truth)| (self.terms.indicator(truth), 1)).collect();
                self.terms.sum(&ones)
            }
            Patch::Group(group) => {
                let ones = self.terms.ones(group.network);
                self.terms.total(group, ones)
            }
        }
    }

    /// A number that two patches share exactly where they have one shape. `None` unless its shapes are known to be few.
    pub(super) fn class_of(&mut self, patch: &Patch) -> Option<Number> {
        if let Some(&known) = self.networks.classes.get(patch) {
            return known;
        }
        let class = match *patch {
            Patch::Listed(ref cells) => self.placements(cells).map(|placements| self.class_among(cells, &placements)),
            Patch::Group(group) => self.class_of_group(group),
        };
        *self.networks.classes.entry(patch.clone()).or_insert(class)
    }

    fn placements(&mut self, cells: &[(Site, Truth)]) -> Option<Vec<Placement>> {
        let open: Vec<usize> = (0..cells.len()).filter(|&index| cells[index].1 != TRUE).collect();
        if open.len() <= MAX_CELLS {
            let is_in =
                |subset: u64, index: usize| open.binary_search(&index).ok().is_none_or(|bit| subset >> bit & 1 == 1);
            let placement = |subset: u64| (0..cells.len()).filter(|&index| is_in(subset, index)).collect();
            return Some((0..1 << open.len()).map(placement).collect());
        }
        let mut truths: Vec<Truth> = open.iter().map(|&index| cells[index].1).collect();
        truths.sort_unstable();
        let size = *self.survey.counts.get(&truths)? + (cells.len() - open.len()) as i64;
        let members: Vec<_> = cells.iter().map(|&(site, truth)| ((site.down / 2, site.across / 2), truth)).collect();
        let is_connected = self.terms.connected(&members);
        self.survey.conditions.contains(&is_connected).then_some(())?;
        let sites: Vec<Site> = cells.iter().map(|&(site, _)| site).collect();
        connected_subsets(&sites, 0..cells.len(), Limit { low: size, high: size })
    }

    /// A placement is said by the joins in and round it, so all the groups that could be it share one literal.
    fn class_of_group(&mut self, group: Group) -> Option<Number> {
        let (network, graph) = (Arc::clone(self.terms.network(group.network)), self.graph_of(group.network));
        let limit = *self.survey.sizes.get(&group).filter(|it| network.divides && to_index(it.high) <= MAX_CELLS)?;
        let mut near = graph.within(group.anchor, to_index(limit.high.max(1)) - 1, |literal| literal != Literal::FALSE);
        near.sort_unstable();
        let sites: Vec<Site> = near.iter().map(|&node| network.site(node)).collect();
        let placements = connected_subsets(&sites, near.binary_search(&group.anchor).into_iter(), limit)?;
        let mut cases = vec![(Polyomino::of(&[]), !graph.node(group.anchor))];
        for placement in placements {
            let nodes: Vec<NodeId> = placement.iter().map(|&index| near[index]).collect();
            let shape = Polyomino::of(&placement.iter().map(|&index| sites[index]).collect::<Vec<_>>());
            cases.push((shape, self.is_a_group(group.network, &graph, nodes)));
        }
        cases.retain(|&(_, is_chosen)| is_chosen != Literal::FALSE);
        Some(self.class_by_cases(cases))
    }

    /// A literal that is true only where these nodes, ascending and side by side, are a whole group.
    fn is_a_group(&mut self, network: NetworkId, graph: &Graph<Literal>, nodes: Vec<NodeId>) -> Literal {
        if let Some(&known) = self.networks.placements.get(&(network, nodes.clone())) {
            return known;
        }
        let is_chosen = self.new_bit();
        for &node in &nodes {
            self.clause(&[!is_chosen], [graph.node(node)]);
            for &exit in graph.exits(node) {
                if !nodes.contains(&exit.to) {
                    self.clause(&[!is_chosen], [!graph.holds(exit), !graph.node(exit.to)]);
                } else if exit.to > node {
                    self.clause(&[!is_chosen], [graph.holds(exit)]);
                }
            }
        }
        *self.networks.placements.entry((network, nodes)).or_insert(is_chosen)
    }

    fn class_among(&mut self, cells: &[(Site, Truth)], placements: &[Placement]) -> Number {
        let all: Vec<Literal> = cells.iter().map(|&(_, truth)| self.exact_literal(truth)).collect();
        let chosen: Vec<Literal> = placements.iter().map(|_| self.new_bit()).collect();
        for (placement, &is_chosen) in placements.iter().zip(&chosen) {
            for (index, &literal) in all.iter().enumerate() {
                self.clause(&[!is_chosen], [if placement.contains(&index) { literal } else { !literal }]);
            }
        }
        for (index, &literal) in all.iter().enumerate() {
            for is_in in [true, false] {
                let fitting =
                    placements.iter().zip(&chosen).filter(|(placement, _)| placement.contains(&index) == is_in);
                self.clause(&[if is_in { !literal } else { literal }], fitting.map(|(_, &is_chosen)| is_chosen));
            }
        }
        let shape = |placement: &Placement| Polyomino::of(&placement.iter().map(|&it| cells[it].0).collect::<Vec<_>>());
        self.class_by_cases(placements.iter().map(shape).zip(chosen).collect())
    }

    /// One of the literals is true, and the class is that of its shape.
    fn class_by_cases(&mut self, cases: Vec<(Polyomino, Literal)>) -> Number {
        self.clause(&[], cases.iter().map(|&(_, is_chosen)| is_chosen));
        let mut by_class = BTreeMap::<i64, Vec<Literal>>::new();
        for (shape, is_chosen) in cases {
            let next = self.networks.class_numbers.len() as i64;
            by_class.entry(*self.networks.class_numbers.entry(shape).or_insert(next)).or_default().push(is_chosen);
        }
        if by_class.len() <= 1 {
            return Number::Fixed(by_class.into_keys().next().unwrap_or(0));
        }
        let var = self.terms.new_var(Values::new(by_class.keys().copied().collect()));
        for (value, chosen) in by_class.values().enumerate() {
            let has_class = Literal { var: var as Var, values: set::only(value) };
            chosen.iter().for_each(|&is_chosen| self.clause(&[!is_chosen], [has_class]));
            self.clause(chosen, [!has_class]);
        }
        Number::Var(var)
    }
}

/// The sets of cells that hang together, hold one of `seeds` and are of a size within the limit, unless they are too many.
fn connected_subsets(cells: &[Site], seeds: impl Iterator<Item = usize>, limit: Limit) -> Option<Vec<Placement>> {
    (to_index(limit.high) <= MAX_CELLS && limit.high > 0).then_some(())?;
    let (mut level, mut all): (BTreeSet<Placement>, Vec<Placement>) =
        (seeds.map(|seed| vec![seed]).collect(), Vec::new());
    let beside = |index: &usize| cells[*index].beside(2).filter_map(|site| cells.binary_search(&site).ok());
    for size in 1..=limit.high {
        if size > 1 {
            let mut grown = BTreeSet::new();
            for placement in &level {
                for index in placement.iter().flat_map(beside) {
                    if let Err(at) = placement.binary_search(&index) {
                        grown.insert([&placement[..at], &[index], &placement[at..]].concat());
                    }
                }
            }
            level = grown;
        }
        (level.len() * cells.len() <= MAX_WORK).then_some(())?;
        if size >= limit.low {
            all.extend(level.iter().cloned());
        }
    }
    Some(all)
}
