//! Loops that close, rooms that stay apart, and parts that must stay joined.

use smallvec::{SmallVec, smallvec};

use super::demands::Connection;
use super::outlook::{Standing, Verdict};
use super::{Finding, Findings, Outcome};
use crate::logic::Sheet;
use crate::model::{Exit, NodeId, set};

/// Where a part of a loop lies, or the nodes of a connection.
struct Wanted {
    is_wanted: Vec<bool>,
    owner: usize,
}

impl Standing<'_> {
    fn open_joins(self) -> impl Iterator<Item = (u32, [NodeId; 2])> {
        self.pieces.joins_that_are(None)
    }

    /// The sure piece that both nodes are in.
    fn shared_piece(self, [a, b]: [NodeId; 2]) -> Option<usize> {
        let sure = self.pieces.sure();
        sure.piece(a).filter(|&piece| sure.piece(b) == Some(piece))
    }

    pub(super) fn loops(self, findings: &mut Findings) {
        let Some(owner) = self.demands.one_loop.or(self.demands.no_loop) else { return };
        let (sure, is_wanted) = (self.pieces.sure(), self.demands.no_loop.is_none());
        if !sure.has_any_loop() && self.open_joins().all(|(_, ends)| self.shared_piece(ends).is_none()) {
            return;
        }
        let mut lines = SmallVec::<[usize; 32]>::new();
        (0..sure.count()).filter(|&piece| sure.nodes(piece).len() > 1).for_each(|piece| lines.push(piece));
        // Another line shows that a loop would be too soon.
        let with_another = |piece: usize| {
            let other = lines.iter().filter(|&&other| is_wanted && other != piece).take(1);
            sure.nodes(piece).iter().copied().chain(other.map(|&other| sure.nodes(other)[0])).collect::<Vec<_>>()
        };
        for &piece in &lines {
            let nodes = sure.nodes(piece);
            if !sure.has_loop(piece) {
                continue;
            } else if !is_wanted || lines.len() > 1 {
                let words = if is_wanted { "close a loop too soon" } else { "close a loop" };
                return findings.add(self.fault(Some(owner), &with_another(piece), move |_| words.into()));
            }
            let rest = self.open_joins().map(|(join, _)| self.join_is(join, false));
            return self.conclude(rest, findings, || Finding {
                outcome: Outcome::NoOtherLine,
                ..self.fault(Some(owner), nodes, |_| "the loop is closed".into())
            });
        }
        for (join, ends) in self.open_joins().filter(|_| !is_wanted || lines.len() > 1) {
            let Some(piece) = self.shared_piece(ends) else { continue };
            let sites = ends.map(|end| self.pieces.network.site(end));
            self.conclude([self.join_is(join, false)], findings, || {
                self.fault(Some(owner), &with_another(piece), move |sheet| match is_wanted {
                    true => "joining the two ends of one line would close a loop too soon".into(),
                    false => format!(
                        "{} {} is already joined to {}",
                        sheet.under(owner),
                        sheet.site(sites[0]),
                        sheet.site(sites[1])
                    ),
                })
            });
        }
    }

    /// Two neighbours in one room have no wall between them, and a wall between two rooms runs all along.
    pub(super) fn divisions(self, findings: &mut Findings) {
        if !self.pieces.network.divides {
            return;
        }
        let (sure, network) = (self.pieces.sure(), &*self.pieces.network);
        let pieces_of = |[a, b]: [NodeId; 2]| sure.piece(a).zip(sure.piece(b)).map(|(a, b)| [a.min(b), a.max(b)]);
        // For each piece, the later ones that a wall parts it from. Beyond the width of a set, some share a bit.
        let (mut walled, bit_of) = (vec![0; sure.count()], |piece: usize| set::only(piece % set::MAX_VALUES));
        for (_, ends) in self.pieces.joins_that_are(Some(false)) {
            let Some([a, b]) = pieces_of(ends) else { continue };
            if a == b {
                let site = network.site(ends[0]);
                let words = move |sheet: &Sheet| format!("leave a wall inside the room of {}", sheet.site(site));
                return findings.add(self.fault(None, sure.nodes(a), words));
            }
            walled[a] |= bit_of(b);
        }
        for (_, ends) in self.open_joins() {
            let Some(pieces @ [a, b]) = pieces_of(ends) else { continue };
            let mut walls = self.pieces.joins_that_are(Some(false)).map(|(_, ends)| ends);
            let wall = (walled[a] & bit_of(b) != 0).then(|| walls.find(|&it| pieces_of(it) == Some(pieces))).flatten();
            if (a != b && wall.is_none()) || findings.are_enough() {
                continue;
            }
            let wall = wall.map(|ends| ends.map(|end| network.site(end)));
            let alike = self.open_joins().filter(|&(_, other)| pieces_of(other) == Some(pieces));
            let site = network.site(ends[0]);
            self.conclude(alike.map(|(join, _)| self.join_is(join, a == b)), findings, || {
                self.fault(None, &[sure.nodes(a), sure.nodes(b)].concat(), move |sheet| match wall {
                    Some([a, b]) => {
                        format!("a wall already parts the rooms of {} and {}", sheet.site(a), sheet.site(b))
                    }
                    None => format!("no wall stands inside the room of {}", sheet.site(site)),
                })
            });
        }
    }

    fn wanted(self) -> Vec<Wanted> {
        let partial = self.outlook.partial();
        let of_connection = |Connection { wanted, owner }: &Connection| Wanted {
            is_wanted: wanted.iter().map(|&truth| partial.truth(truth) == Some(true)).collect(),
            owner: *owner,
        };
        let on_the_loop = |owner| {
            let mut is_wanted = vec![false; self.pieces.network.sites.len()];
            self.pieces
                .joins_that_are(Some(true))
                .for_each(|(_, ends)| ends.into_iter().for_each(|it| is_wanted[it as usize] = true));
            Wanted { is_wanted, owner }
        };
        self.demands.connections.iter().map(of_connection).chain(self.demands.one_loop.map(on_the_loop)).collect()
    }

    pub(super) fn connections(self, findings: &mut Findings) {
        for (index, wanted) in self.wanted().iter().enumerate() {
            if findings.are_enough() {
                return;
            }
            let connection = self.demands.connections.get(index);
            self.cut_off(wanted, connection, findings);
            if connection.is_some() {
                self.ways_out(wanted, findings);
            }
        }
    }

    fn cut_off(self, wanted: &Wanted, connection: Option<&Connection>, findings: &mut Findings) {
        let (possible, network, owner) = (self.pieces.possible(), &*self.pieces.network, wanted.owner);
        let mut open = self
            .open_joins()
            .flat_map(|(_, ends)| ends)
            .chain(network.graph.ids().filter(|&it| wanted.is_wanted[it as usize]));
        let first = open.next().map(|node| possible.piece(node));
        if possible.count() <= 1 || connection.is_none() && open.all(|node| Some(possible.piece(node)) == first) {
            return;
        }
        let first_wanted =
            |piece: usize| possible.nodes(piece).iter().copied().find(|&it| wanted.is_wanted[it as usize]);
        let mut held: Vec<(usize, NodeId)> =
            (0..possible.count()).filter_map(|it| Some((it, first_wanted(it)?))).collect();
        held.sort_by_key(|&(piece, _)| possible.nodes(piece).len());
        let Some(&(main, other)) = held.last() else { return };
        let with_other = |piece: usize, first: NodeId| [&[first], possible.nodes(piece), &[other]].concat();
        if let [(piece, node), _, ..] = held[..] {
            let [a, b] = [node, other].map(|node| network.site(node));
            let words = move |sheet: &Sheet| format!("cut {} off from {}", sheet.site(a), sheet.site(b));
            return findings.add(self.fault(Some(owner), &with_other(piece, node), words));
        }
        for piece in (0..possible.count()).filter(|&piece| piece != main) {
            let nodes = possible.nodes(piece);
            let verdicts: Vec<_> = match connection {
                Some(it) => {
                    nodes.iter().map(|&node| Verdict { truth: it.wanted[node as usize], holds: false }).collect()
                }
                None => nodes
                    .iter()
                    .flat_map(|&node| network.graph.exits(node))
                    .map(|it| self.join_is(it.join, false))
                    .collect(),
            };
            let [a, b] = [nodes[0], other].map(|node| network.site(node));
            self.conclude(verdicts, findings, || {
                self.fault(Some(owner), &with_other(piece, nodes[0]), move |sheet| {
                    format!("{} {} is cut off from {}", sheet.under(owner), sheet.site(a), sheet.site(b))
                })
            });
        }
    }

    fn ways_out(self, wanted: &Wanted, findings: &mut Findings) {
        let (sure, owner) = (self.pieces.sure(), wanted.owner);
        let first_wanted = |piece: usize| sure.nodes(piece).iter().copied().find(|&it| wanted.is_wanted[it as usize]);
        let held: Vec<NodeId> = (0..sure.count()).filter_map(first_wanted).collect();
        for (index, &node) in held.iter().enumerate().filter(|_| held.len() > 1) {
            let (Some(piece), site) = (sure.piece(node), self.pieces.network.site(node)) else { continue };
            self.conclude(self.only_way_out(piece), findings, || {
                let nodes = [&[node], sure.nodes(piece), &[held[usize::from(index == 0)]]].concat();
                self.fault(Some(owner), &nodes, move |sheet| {
                    format!("{} the group at {} has one way out", sheet.under(owner), sheet.site(site))
                })
            });
        }
    }

    /// What must be there if a sure piece is to grow at all.
    pub(super) fn only_way_out(self, piece: usize) -> SmallVec<[Verdict; 2]> {
        let (sure, graph) = (self.pieces.sure(), &self.pieces.network.graph);
        let (mut first, mut is_one_join, mut is_one_node) = (None, true, true);
        for exit in sure.nodes(piece).iter().flat_map(|&node| graph.exits(node)) {
            if !self.pieces.is_way_out(*exit, piece) {
                continue;
            }
            let Some(first): Option<Exit> = first.or_else(|| first.replace(*exit)) else { continue };
            let is_same_room = sure.piece(exit.to).is_some() && sure.piece(exit.to) == sure.piece(first.to);
            is_one_join &= self.pieces.network.divides && is_same_room;
            is_one_node &= exit.to == first.to;
            if !is_one_join && !is_one_node {
                return SmallVec::new();
            }
        }
        match first {
            Some(first) if is_one_join => smallvec![self.node_is(first.to, true), self.join_is(first.join, true)],
            Some(first) => smallvec![self.node_is(first.to, true)],
            None => SmallVec::new(),
        }
    }

    /// An open node or join without which two wanted nodes would be apart, by a lowlink search.
    pub(super) fn bottlenecks(self, findings: &mut Findings) {
        struct Visit {
            node: NodeId,
            entry: Option<u32>,
            next_exit: usize,
            low: usize,
            wanted: Option<NodeId>,
        }
        let network = &*self.pieces.network;
        for wanted in self.wanted().iter().take(self.demands.connections.len()) {
            let Some(root) = network.graph.ids().find(|&node| wanted.is_wanted[node as usize]) else { continue };
            let (mut order, mut time_of, owner) = (vec![root], vec![usize::MAX; network.sites.len()], wanted.owner);
            let mut path = vec![Visit { node: root, entry: None, next_exit: 0, low: 0, wanted: None }];
            time_of[root as usize] = 0;
            while let Some(visit) = path.last_mut().filter(|_| !findings.are_enough()) {
                if let Some(&exit) = network.graph.exits(visit.node).get(visit.next_exit) {
                    visit.next_exit += 1;
                    if !self.pieces.is_passable(exit) || Some(exit.join) == visit.entry {
                    } else if time_of[exit.to as usize] == usize::MAX {
                        let (low, own) = (order.len(), Some(exit.to).filter(|&it| wanted.is_wanted[it as usize]));
                        time_of[exit.to as usize] = low;
                        order.push(exit.to);
                        path.push(Visit { node: exit.to, entry: Some(exit.join), next_exit: 0, low, wanted: own });
                    } else {
                        visit.low = visit.low.min(time_of[exit.to as usize]);
                    }
                    continue;
                }
                let (Some(done), Some(parent)) = (path.pop(), path.last_mut()) else { break };
                (parent.low, parent.wanted) = (parent.low.min(done.low), parent.wanted.or(done.wanted));
                let time = time_of[parent.node as usize];
                let Some(beyond) = done.wanted.filter(|_| done.low >= time) else { continue };
                let bridge = done.entry.filter(|_| done.low > time).map(|join| self.join_is(join, true));
                let [a, b, gap] = [beyond, root, parent.node].map(|node| network.site(node));
                self.conclude([self.node_is(parent.node, true)].into_iter().chain(bridge), findings, || {
                    let nodes = [&[beyond], &order[time_of[done.node as usize]..], &[root]].concat();
                    self.fault(Some(owner), &nodes, move |sheet| {
                        let [a, b, gap] = [a, b, gap].map(|site| sheet.site(site));
                        format!("{} every way from {a} to {b} passes {gap}", sheet.under(owner))
                    })
                });
            }
        }
    }
}
