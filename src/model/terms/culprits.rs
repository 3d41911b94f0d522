//! Where a condition on groups or loops goes wrong. It rests on the whole grid, which is no place to point at.

use rustc_hash::FxHashSet;

use super::evaluate::Evaluator;
use super::{Fact, Formula, Group, NetworkFact, NetworkId, Part, Patch, Place, Truth};
use crate::model::{Exit, NodeId};

pub struct Culprits {
    /// Those that make up the stray piece, the loose end or the group. There may be none.
    pub truths: Vec<Truth>,
    /// What is wrong there, as a clause.
    pub fault: Option<&'static str>,
}

const CUT_OFF: &str = "this part is cut off from the rest";

impl<F: Fn(u32) -> usize> Evaluator<'_, F> {
    pub fn culprits(&mut self, broken: Truth) -> Culprits {
        let Truth::Fact(id, is_asserted) = broken else { return Culprits { truths: Vec::new(), fault: None } };
        let mut fault = Some(CUT_OFF);
        let truths = match self.terms.fact(id) {
            Fact::Connected(members) if is_asserted => self.least_patch(members),
            &Fact::Network(NetworkFact::Joined(network, ref wanted)) if is_asserted => {
                let nodes: Vec<NodeId> = (0..).zip(&**wanted).filter(|it| self.truth(*it.1)).map(|it| it.0).collect();
                let least = self.least_group(network, &nodes);
                let mut truths = self.truths_at(network, &least);
                truths.extend(least.iter().map(|&node| wanted[node as usize]));
                truths
            }
            &Fact::Network(NetworkFact::Loop(network)) if is_asserted => {
                let degrees = self.degrees(network);
                let having = |test: fn(usize) -> bool| (0..).zip(&degrees).filter(move |it| test(*it.1)).map(|it| it.0);
                let mut nodes: Vec<NodeId> = having(|degree| degree != 0 && degree != 2).collect();
                fault = Some("a line stops short, or branches");
                if nodes.is_empty() {
                    fault = degrees.contains(&2).then_some("this is a second loop");
                    nodes = self.least_group(network, &having(|degree| degree > 0).collect::<Vec<_>>());
                }
                self.truths_at(network, &nodes)
            }
            &Fact::Network(NetworkFact::Acyclic(network)) if is_asserted => {
                fault = Some("these lines make a loop");
                self.on_cycles(network)
            }
            _ => {
                fault = None;
                let mut groups = Vec::new();
                self.groups_under(Part::Truth(broken), &mut groups, &mut FxHashSet::default());
                let mut of_group = |group: Group| {
                    let members = self.members(group);
                    self.truths_at(group.network, &members)
                };
                groups.into_iter().map(&mut of_group).filter(|truths| !truths.is_empty()).take(2).flatten().collect()
            }
        };
        Culprits { truths, fault }
    }

    fn groups_under(&self, part: Part, groups: &mut Vec<Group>, seen: &mut FxHashSet<Part>) {
        if matches!(part, Part::Network(_) | Part::Weights(_)) || !seen.insert(part) {
            return;
        }
        match part {
            Part::Number(number) => {
                if let Some(&Formula::Total(group, _)) = self.terms.formula(number) {
                    groups.push(group);
                }
            }
            Part::Truth(Truth::Fact(id, _)) => match self.terms.fact(id) {
                &Fact::Network(NetworkFact::Rectangle(group)) => groups.push(group),
                Fact::Network(NetworkFact::SameShape(patches)) => {
                    groups.extend(
                        patches.iter().filter_map(|it| if let Patch::Group(group) = it { Some(*group) } else { None }),
                    );
                }
                _ => {}
            },
            _ => {}
        }
        self.terms.each_part_of(part, &mut |inner| self.groups_under(inner, groups, seen));
    }

    /// Those of some nodes, and of their joins that hold.
    fn truths_at(&mut self, network: NetworkId, nodes: &[NodeId]) -> Vec<Truth> {
        let graph = &self.terms.network(network).graph;
        let is_taken = |exit: &&Exit| self.truth(graph.holds(**exit)) && self.truth(graph.node(exit.to));
        let joins = nodes.iter().flat_map(|&node| graph.exits(node)).filter(is_taken).map(|&exit| graph.holds(exit));
        nodes.iter().map(|&node| graph.node(node)).chain(joins).filter(|it| !matches!(it, Truth::Fixed(_))).collect()
    }

    /// The smallest group that has one of some nodes.
    fn least_group(&mut self, network: NetworkId, nodes: &[NodeId]) -> Vec<NodeId> {
        let (mut met, mut groups) = (FxHashSet::default(), Vec::new());
        for &anchor in nodes {
            if !met.contains(&anchor) {
                groups.push(self.members(Group { network, anchor }).to_vec());
                met.extend(groups.last().into_iter().flatten().copied());
            }
        }
        groups.into_iter().min_by_key(Vec::len).unwrap_or_default()
    }

    fn least_patch(&mut self, members: &[(Place, Truth)]) -> Vec<Truth> {
        let present: Vec<(Place, Truth)> = members.iter().copied().filter(|it| self.truth(it.1)).collect();
        let mut left: FxHashSet<Place> = present.iter().map(|it| it.0).collect();
        let patches = present.iter().map(|it| super::evaluate::take_patch(it.0, &mut left));
        let least: FxHashSet<Place> =
            patches.filter(|patch| !patch.is_empty()).min_by_key(Vec::len).into_iter().flatten().collect();
        present.into_iter().filter(|it| least.contains(&it.0)).map(|it| it.1).collect()
    }

    /// The joins that are left once every branch is pruned.
    fn on_cycles(&mut self, network: NetworkId) -> Vec<Truth> {
        let (graph, mut degrees) = (&self.terms.network(network).graph, self.degrees(network));
        let mut leaves: Vec<NodeId> = graph.ids().filter(|&node| degrees[node as usize] == 1).collect();
        while let Some(leaf) = leaves.pop() {
            degrees[leaf as usize] = 0;
            for exit in graph.exits(leaf).iter().filter(|&&exit| self.truth(graph.holds(exit))) {
                let degree = &mut degrees[exit.to as usize];
                *degree = degree.saturating_sub(1);
                leaves.extend((*degree == 1).then_some(exit.to));
            }
        }
        let kept = graph.joins.iter().filter(|join| join.ends.iter().all(|&end| degrees[end as usize] > 0));
        kept.map(|join| join.holds).filter(|&truth| self.truth(truth)).collect()
    }
}
