//! Where each group has one clue: how far each clue's group can reach, and so whose each place may be.

use smallvec::SmallVec;

use super::Findings;
use super::demands::{Admission, Pairings, Tally};
use super::outlook::{Standing, Verdict};
use crate::logic::Sheet;
use crate::model::terms::{Number, Truth};
use crate::model::{NodeId, Site};

/// A clue that its group has no other of.
pub struct Source<'a> {
    pub node: NodeId,
    /// The least and the most nodes that its group may have.
    pub sizes: [usize; 2],
    pub owner: usize,
    pairings: Option<&'a Pairings>,
}

/// For each node, the indexes of the sources that may have it.
pub type Claims = Vec<SmallVec<[usize; 4]>>;

impl<'a> Standing<'a> {
    /// Those of a tally that says that each group has exactly one of some nodes, and the clue that says so.
    fn sources(self) -> Option<(Vec<Source<'a>>, usize)> {
        let (terms, graph, sure) = (self.outlook.terms, &self.pieces.network.graph, self.pieces.sure());
        let is_one_each = |tally: &&Tally| {
            let is_one = |node: NodeId| {
                let bounds = tally.bounds[node as usize];
                [bounds.floor, bounds.ceiling].iter().all(|it| it.is_some_and(|it| it.amount == 1))
                    || graph.node(node) == Truth::Fixed(false)
            };
            graph.ids().all(is_one) && terms.weights(tally.weights).iter().all(|it| matches!(it, Number::Fixed(0 | 1)))
        };
        let tally = self.demands.tallies.iter().find(is_one_each)?;
        let owner = tally.bounds.iter().find_map(|bounds| bounds.floor)?.owner;
        let sizes = self.demands.tallies.iter().find(|tally| tally.is_size);
        let source = |node: NodeId| {
            sure.piece(node)?;
            let bounds = sizes.map(|tally| tally.bounds[node as usize]).unwrap_or_default();
            let size = |amount: i64| usize::try_from(amount).unwrap_or(0);
            let sizes =
                [bounds.floor.map_or(1, |it| size(it.amount)), bounds.ceiling.map_or(usize::MAX, |it| size(it.amount))];
            let pairings = self.demands.pairings.get(&node);
            let owner = bounds.ceiling.map(|it| it.owner).or(pairings.map(|it| it.owner)).unwrap_or(owner);
            Some(Source { node, sizes, owner, pairings })
        };
        let nodes = graph.ids().filter(|&node| terms.weights(tally.weights)[node as usize] == Number::Fixed(1));
        Some((nodes.map(source).collect::<Option<_>>()?, owner))
    }

    /// The nodes that a source's group can get to, past none that `is_taken`.
    fn within_reach(self, source: &Source, is_taken: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
        let (sure, graph) = (self.pieces.sure(), &self.pieces.network.graph);
        let Some(own) = sure.piece(source.node).map(|piece| sure.nodes(piece)) else { return Vec::new() };
        let (mut barred, mut reached) = (Vec::new(), Vec::with_capacity(graph.nodes.len()));
        // The least size at which the group can have each node, or 0.
        let mut sizes = vec![0; graph.nodes.len()];
        loop {
            reached.drain(..).for_each(|node| sizes[node as usize] = 0);
            reached.extend(own);
            own.iter().for_each(|&node| sizes[node as usize] = own.len());
            let mut next = 0;
            while let Some(&node) = reached.get(next).filter(|&&node| sizes[node as usize] < source.sizes[1]) {
                next += 1;
                for &exit in graph.exits(node) {
                    let to = exit.to;
                    if sizes[to as usize] == 0
                        && self.pieces.is_passable(exit)
                        && !source.bars(to)
                        && !barred.contains(&to)
                        && !is_taken(to)
                    {
                        sizes[to as usize] = sizes[node as usize] + 1;
                        reached.push(to);
                    }
                }
            }
            let lacks_partner =
                |&&node: &&NodeId| source.needs(node).is_some_and(|partner| sizes[partner as usize] == 0);
            let count = barred.len();
            barred.extend(reached[own.len()..].iter().filter(lacks_partner).copied());
            if barred.len() == count {
                return reached;
            }
        }
    }

    /// With `goes_further`, it also uses that a place which only one clue can reach is that clue's.
    pub(super) fn reach(self, goes_further: bool, findings: &mut Findings) {
        let Some((sources, owner)) = self.sources() else { return };
        let (sure, graph) = (self.pieces.sure(), &self.pieces.network.graph);
        if self.demands.is_of_rectangles() && self.rectangles(&sources, owner, goes_further, findings) {
            return;
        }
        let mut holder: Vec<Option<usize>> = vec![None; graph.nodes.len()];
        for (index, source) in sources.iter().enumerate() {
            let own = sure.piece(source.node).map_or(&[][..], |piece| sure.nodes(piece));
            own.iter()
                .flat_map(|&node| [Some(node), source.needs(node)])
                .flatten()
                .for_each(|it| holder[it as usize] = Some(index));
        }
        loop {
            let mut claims: Claims = vec![SmallVec::new(); holder.len()];
            // Where a node or one joined to it is held: by which source, unless by several.
            let holder_at = |node: NodeId| {
                let joined = graph
                    .exits(node)
                    .iter()
                    .filter(|it| self.pieces.join(it.join) == Some(true) && sure.piece(it.to).is_some());
                let mut holders = joined.map(|it| it.to).chain([node]).filter_map(|it| holder[it as usize]);
                holders.next().map(|first| holders.all(|it| it == first).then_some(first))
            };
            let holders_at: Vec<Option<Option<usize>>> = graph.ids().map(holder_at).collect();
            for (index, source) in sources.iter().enumerate() {
                let reached =
                    self.within_reach(source, |node| holders_at[node as usize].is_some_and(|it| it != Some(index)));
                if reached.len() < source.sizes[0] {
                    let owner = source.owner;
                    let words = move |sheet: &Sheet| format!("leave {} too little room", sheet.name_of(owner));
                    return findings.add(self.all_over(Some(owner), source.node, words));
                }
                reached.into_iter().for_each(|node| claims[node as usize].push(index));
            }
            self.settle_claims(&claims, &sources, owner, findings);
            let mut has_grown = false;
            for node in graph.ids().filter(|&node| self.pieces.node(node) == Some(true)) {
                if let [only] = claims[node as usize][..] {
                    for node in [Some(node), sources[only].needs(node)].into_iter().flatten() {
                        has_grown |= holder[node as usize].is_none();
                        holder[node as usize].get_or_insert(only);
                    }
                }
            }
            if !goes_further || !has_grown || !findings.is_empty() {
                return;
            }
        }
    }

    /// A fault or an argument about one node, which rests on the whole network.
    pub(super) fn all_over(
        self,
        owner: Option<usize>,
        node: NodeId,
        words: impl Fn(&Sheet) -> String + Send + Sync + 'static,
    ) -> super::Finding {
        super::Finding { reads: self.reads(self.pieces.network.graph.ids()), ..self.fault(owner, &[node], words) }
    }

    pub(super) fn settle_claims(self, claims: &Claims, sources: &[Source], owner: usize, findings: &mut Findings) {
        const MAX_AT_ONCE: usize = 8;
        let network = &*self.pieces.network;
        let unclaimed = network
            .graph
            .ids()
            .filter(|&node| claims[node as usize].is_empty() && self.pieces.node(node) != Some(false));
        if let Some(node) = unclaimed.clone().find(|&node| self.pieces.node(node) == Some(true)) {
            let site = network.site(node);
            return findings.add(self.all_over(Some(owner), node, move |sheet| {
                format!("leave {} out of every clue's reach", sheet.site(site))
            }));
        } else if let Some(node) = unclaimed.clone().next() {
            let count = unclaimed.clone().take(2).count();
            return self.conclude(unclaimed.take(MAX_AT_ONCE).map(|node| self.node_is(node, false)), findings, || {
                let what = if count == 1 { "this cell" } else { "these cells" };
                self.all_over(Some(owner), node, move |sheet| {
                    format!("{} no clue can reach {what}", sheet.under(owner))
                })
            });
        }
        for (join, ends @ [a, b]) in (0..).zip(network.graph.joins.iter().map(|it| it.ends)) {
            let is_open =
                self.pieces.join(join).is_none() && ends.iter().all(|&end| self.pieces.node(end) == Some(true));
            if !is_open || findings.are_enough() {
                continue;
            }
            let (own, other, sites): (_, _, [Site; 2]) =
                (&claims[a as usize], &claims[b as usize], ends.map(|end| network.site(end)));
            let sole =
                own.first().filter(|_| own.len() == 1 && own == other && network.divides).map(|&it| sources[it].owner);
            if sole.is_some() || !own.iter().any(|source| other.contains(source)) {
                let verdict: Verdict = self.join_is(join, sole.is_some());
                self.conclude([verdict], findings, || {
                    self.all_over(sole.or(Some(owner)), a, move |sheet| {
                        let [a, b] = sites.map(|site| sheet.site(site));
                        match sole {
                            Some(sole) => {
                                format!("{} only {} can have {a} or {b}", sheet.under(owner), sheet.name_of(sole))
                            }
                            None => format!("{} no clue can have both {a} and {b}", sheet.under(owner)),
                        }
                    })
                });
            }
        }
    }
}

impl Source<'_> {
    fn needs(&self, node: NodeId) -> Option<NodeId> {
        if let Admission::OnlyWith(partner) = self.pairings?.admissions[node as usize] { Some(partner) } else { None }
    }

    fn bars(&self, node: NodeId) -> bool {
        self.pairings.is_some_and(|pairings| pairings.admissions[node as usize] == Admission::Never)
    }
}
