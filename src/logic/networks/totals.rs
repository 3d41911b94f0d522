//! Groups that are full, that would be too much together, or that must grow.

use smallvec::SmallVec;

use super::demands::Tally;
use super::outlook::{Load, Loads, Span, Standing, Verdict};
use super::{Finding, Findings};
use crate::logic::Sheet;
use crate::model::terms::Formula;
use crate::model::{Exit, NodeId};

type Nodes = SmallVec<[NodeId; 16]>;

impl Standing<'_> {
    pub(super) fn totals(self, findings: &mut Findings) {
        let is_open = if self.demands.tallies.is_empty() { return } else { self.pieces.open_pieces() };
        for tally in &self.demands.tallies {
            let loads = self.loads(tally.weights);
            let pieces = (0..loads.of_sure.len())
                .filter(|&it| loads.of_sure[it].bounds.ceiling.or(loads.of_sure[it].bounds.floor).is_some());
            if let Some(fault) = pieces
                .clone()
                .take_while(|_| findings.untold.is_none())
                .find_map(|piece| self.total_fault(tally, &loads, piece))
            {
                return findings.add(fault);
            }
            let are_all_sure = self.pieces.network.graph.ids().all(|node| self.pieces.node(node).is_some());
            // No piece is heavier than this, nor has tighter bounds.
            let least = loads.of_sure.iter().map(|load| load.least).max().unwrap_or(0);
            let worst = Load { least, most: 0, bounds: tally.tightest };
            for piece in pieces.filter(|&it| is_open[it] || loads.of_sure[it].least < loads.of_sure[it].most) {
                if findings.are_enough() {
                    return;
                }
                let load = loads.of_sure[piece];
                let has_slack = load.bounds.ceiling.is_some_and(|ceiling| load.least < ceiling.amount);
                if !(are_all_sure && has_slack && load.with(worst).broken_ceiling().is_none()) {
                    self.keep_within(tally, &loads, piece, findings);
                }
                self.make_grow(tally, &loads, piece, findings);
            }
        }
    }

    /// The nodes that a piece could take in without one, as far as it takes to reach a size. Each comes with the
    /// first node beyond the piece on the way to it.
    fn room_for(self, size: usize, loads: &Loads, piece: usize, without: Option<NodeId>) -> (Nodes, Nodes) {
        let (own, load) = (self.pieces.sure().nodes(piece), loads.of_sure[piece]);
        let (mut room, mut gates, mut next) = (Nodes::from_slice(own), Nodes::from_slice(own), 0);
        while let Some(&node) = room.get(next).filter(|_| room.len() < size) {
            for &exit in self.pieces.network.graph.exits(node) {
                if self.pieces.is_passable(exit)
                    && Some(exit.to) != without
                    && !room.contains(&exit.to)
                    && self.load_by(exit, piece, load, loads).broken_ceiling().is_none()
                {
                    room.push(exit.to);
                    gates.push(if next < own.len() { exit.to } else { gates[next] });
                }
            }
            next += 1;
        }
        (room, gates)
    }

    /// A load, with those of the other sure pieces that a piece would take in by an exit.
    #[inline(always)]
    fn load_by(self, exit: Exit, piece: usize, load: Load, loads: &Loads) -> Load {
        match self.pieces.sure().piece(exit.to) {
            Some(other) if other == piece => load,
            Some(other) => load.with(loads.of_sure[other]),
            None => self.joined_by(exit, piece).into_iter().fold(load, |all, other| all.with(loads.of_sure[other])),
        }
    }

    /// A place without which a group could not reach its size.
    pub(super) fn needed_places(self, findings: &mut Findings) {
        const MAX_SIZE: i64 = 64;
        /// With so much more room than it needs, most places are seen at once to be spare.
        const SPARE: usize = 2;
        let (sure, network) = (self.pieces.sure(), &*self.pieces.network);
        for tally in self.demands.tallies.iter().filter(|tally| tally.is_size) {
            let loads = self.loads(tally.weights);
            for (piece, load) in loads.of_sure.iter().enumerate() {
                let Some(floor) = load.bounds.floor.filter(|it| (load.least + 1..=MAX_SIZE).contains(&it.amount))
                else {
                    continue;
                };
                let (owner, site) = (floor.owner, network.site(sure.nodes(piece)[0]));
                // What keeps it from a piece lies all over that piece.
                let weighed = |room: &[NodeId], words: Box<dyn Fn(&Sheet) -> String + Send + Sync>| {
                    let beyond = room
                        .iter()
                        .flat_map(|&node| network.graph.exits(node))
                        .flat_map(|&it| self.joined_by(it, piece));
                    let nodes: Vec<NodeId> =
                        room.iter().chain(beyond.flat_map(|other| sure.nodes(other))).copied().collect();
                    self.weighed(tally, owner, &nodes, words)
                };
                let size = usize::try_from(floor.amount).unwrap_or(0);
                let (enough, gates) = self.room_for(size + SPARE, &loads, piece, None);
                if enough.len() < size {
                    return findings.add(weighed(
                        &enough,
                        Box::new(move |sheet| format!("leave {} too little room", sheet.name_of(owner))),
                    ));
                }
                for exit in self
                    .pieces
                    .ways_out(piece)
                    .filter(|exit| gates.iter().filter(|&&gate| gate != exit.to).count() < size)
                {
                    let (room, _) = self.room_for(size, &loads, piece, Some(exit.to));
                    if room.len() >= size || findings.are_enough() {
                        continue;
                    }
                    let joins = self.pieces.ways_out(piece).filter(|it| it.to == exit.to && network.divides);
                    let verdicts = joins.map(|it| self.join_is(it.join, true)).chain([self.node_is(exit.to, true)]);
                    let needed = network.site(exit.to);
                    self.conclude(verdicts, findings, || {
                        weighed(
                            &room,
                            Box::new(move |sheet| {
                                format!(
                                    "{} the group at {} has too little room without {}",
                                    sheet.under(owner),
                                    sheet.site(site),
                                    sheet.site(needed)
                                )
                            }),
                        )
                    });
                }
            }
        }
    }

    /// As `fault`, and it reads the weights of the nodes too.
    fn weighed(
        self,
        tally: &Tally,
        owner: usize,
        nodes: &[NodeId],
        words: impl Fn(&Sheet) -> String + Send + Sync + 'static,
    ) -> Finding {
        let (mut finding, terms) = (self.fault(Some(owner), nodes, words), self.outlook.terms);
        finding
            .reads
            .extend(terms.vars_of_numbers(nodes.iter().map(|&node| terms.weights(tally.weights)[node as usize])));
        finding
    }

    fn total_fault(self, tally: &Tally, loads: &Loads, piece: usize) -> Option<Finding> {
        let (load, nodes, is_size) = (loads.of_sure[piece], self.pieces.sure().nodes(piece), tally.is_size);
        let (owner, is_large, nodes) = match (load.broken_ceiling(), load.bounds.floor) {
            (Some(owner), _) => (owner, true, nodes),
            (_, Some(floor)) if load.most < floor.amount && self.most(loads, nodes[0]) < floor.amount => {
                (floor.owner, false, self.pieces.possible().nodes(self.pieces.possible().piece(nodes[0])?))
            }
            _ => return None,
        };
        let site = self.pieces.network.site(nodes[0]);
        Some(self.weighed(tally, owner, nodes, move |sheet| {
            match (is_size && !sheet.puzzle.clues[owner].cells.is_empty(), is_large) {
                (true, true) => format!("make the group of {} too large", sheet.name_of(owner)),
                (true, false) => format!("leave {} too little room", sheet.name_of(owner)),
                (false, _) => format!("break {}, in the group at {}", sheet.name_of(owner), sheet.site(site)),
            }
        }))
    }

    /// The other sure pieces that a piece would take in by an exit.
    fn joined_by(self, exit: Exit, piece: usize) -> SmallVec<[usize; 4]> {
        let (sure, graph) = (self.pieces.sure(), &self.pieces.network.graph);
        let onward = graph.exits(exit.to).iter().filter(|it| self.pieces.join(it.join) == Some(true)).map(|it| it.to);
        let mut others: SmallVec<[usize; 4]> = onward.chain([exit.to]).filter_map(|node| sure.piece(node)).collect();
        others.sort_unstable();
        others.dedup();
        others.retain(|&mut other| other != piece);
        others
    }

    /// `None` where either the join or the node could be what is not there.
    fn shutting(self, exit: Exit) -> Option<Verdict> {
        match (self.pieces.join(exit.join), self.pieces.node(exit.to)) {
            (Some(true), _) => Some(self.node_is(exit.to, false)),
            (_, Some(true)) => Some(self.join_is(exit.join, false)),
            _ => None,
        }
    }

    fn keep_within(self, tally: &Tally, loads: &Loads, piece: usize, findings: &mut Findings) {
        let (load, sure, network) = (loads.of_sure[piece], self.pieces.sure(), &*self.pieces.network);
        let (Some(ceiling), nodes) = (load.bounds.ceiling, sure.nodes(piece)) else { return };
        let (owner, site) = (ceiling.owner, network.site(nodes[0]));
        if tally.is_size && load.least == ceiling.amount {
            return self.conclude(self.pieces.ways_out(piece).filter_map(|exit| self.shutting(exit)), findings, || {
                self.weighed(tally, owner, nodes, move |sheet| match sheet.puzzle.clues[owner].cells.is_empty() {
                    true => format!("{} the group at {} is full", sheet.under(owner), sheet.site(site)),
                    false => format!("{} it is full", sheet.under(owner)),
                })
            });
        } else if load.least == ceiling.amount && load.most > load.least {
            let weightless = |&node: &NodeId| match self
                .outlook
                .terms
                .formula(self.outlook.terms.weights(tally.weights)[node as usize])?
            {
                &Formula::Indicator(truth) if loads.of_node[node as usize].least == 0 => {
                    Some(Verdict { truth, holds: false })
                }
                _ => None,
            };
            self.conclude(nodes.iter().filter_map(weightless), findings, || {
                self.weighed(tally, owner, nodes, move |sheet| {
                    format!("{} the group at {} can take no more", sheet.under(owner), sheet.site(site))
                })
            });
        }
        for &exit in nodes.iter().flat_map(|&node| network.graph.exits(node)) {
            let joined = match sure.piece(exit.to) {
                _ if !self.pieces.is_passable(exit) => continue,
                Some(other) if other == piece => continue,
                Some(other) => load.with(loads.of_sure[other]),
                None => {
                    let (Span { least, most }, bounds) =
                        (loads.of_node[exit.to as usize], tally.bounds[exit.to as usize]);
                    self.load_by(exit, piece, load.with(Load { least, most, bounds }), loads)
                }
            };
            let Some(owner) = joined.broken_ceiling() else { continue };
            self.conclude(self.shutting(exit), findings, || {
                let others = self.joined_by(exit, piece);
                let heaviest = others.iter().copied().max_by_key(|&other| loads.of_sure[other].least);
                let other = network.site(heaviest.map_or(exit.to, |other| sure.nodes(other)[0]));
                let all: Vec<NodeId> = nodes
                    .iter()
                    .chain(others.iter().flat_map(|&it| sure.nodes(it)))
                    .copied()
                    .chain([exit.to])
                    .collect();
                self.weighed(tally, owner, &all, move |sheet| {
                    format!(
                        "{} the group at {} would break that by joining {}",
                        sheet.under(owner),
                        sheet.site(site),
                        sheet.site(other)
                    )
                })
            });
        }
    }

    fn make_grow(self, tally: &Tally, loads: &Loads, piece: usize, findings: &mut Findings) {
        let (load, nodes) = (loads.of_sure[piece], self.pieces.sure().nodes(piece));
        let Some(floor) = load.bounds.floor.filter(|floor| load.most < floor.amount) else { return };
        let (owner, site) = (floor.owner, self.pieces.network.site(nodes[0]));
        self.conclude(self.only_way_out(piece), findings, || {
            self.weighed(tally, owner, nodes, move |sheet| match sheet.puzzle.clues[owner].cells.is_empty() {
                true => {
                    format!("{} the group at {} must grow, and has one way out", sheet.under(owner), sheet.site(site))
                }
                false => format!("{} it must grow, and has one way out", sheet.under(owner)),
            })
        });
        let possible = (tally.is_size && self.most(loads, nodes[0]) == floor.amount).then(|| self.pieces.possible());
        if let Some(room) = possible.and_then(|it| Some(it.nodes(it.piece(nodes[0])?))) {
            let (graph, divides) = (&self.pieces.network.graph, self.pieces.network.divides);
            let exits = room
                .iter()
                .flat_map(|&node| graph.exits(node))
                .filter(|&&exit| divides && self.pieces.is_passable(exit));
            let verdicts = room
                .iter()
                .map(|&node| self.node_is(node, true))
                .chain(exits.map(|exit| self.join_is(exit.join, true)));
            self.conclude(verdicts, findings, || {
                self.weighed(tally, owner, room, move |sheet| {
                    format!("{} the group at {} needs all the room that it has", sheet.under(owner), sheet.site(site))
                })
            });
        }
    }
}
