//! Groups that are rectangles of known sizes: the ways in which each can lie, and what those agree on.

use smallvec::SmallVec;

use super::outlook::{Standing, Verdict};
use super::reach::{Claims, Source};
use super::{Finding, Findings, Outcome};
use crate::logic::Sheet;
use crate::logic::wording::all_of;
use crate::model::{NodeId, Site};

/// The nodes of one, ascending.
type Rectangle = SmallVec<[NodeId; 12]>;

impl Standing<'_> {
    /// The nodes from one corner to the other, unless a wall, a gap or a node that it `shuns` lies among them.
    fn block(
        self,
        (top, left): (usize, usize),
        height: usize,
        width: usize,
        shuns: impl Fn(NodeId) -> bool,
    ) -> Option<Rectangle> {
        let (network, mut nodes) = (&*self.pieces.network, Rectangle::new());
        let step = |from: NodeId, to: Site| {
            let exit = network.graph.exits(from).iter().find(|exit| network.site(exit.to) == to)?;
            self.pieces.is_passable(*exit).then_some(exit.to)
        };
        for row in top..top + height {
            for column in left..left + width {
                let site = Site::of_cell((row, column));
                let [beside, above] = [(column > left, 1), (row > top, width)]
                    .map(|(is_there, back)| is_there.then(|| nodes[nodes.len() - back]));
                let node = match (beside, above) {
                    (Some(beside), Some(above)) => step(beside, site).and(step(above, site))?,
                    (Some(from), None) | (None, Some(from)) => step(from, site)?,
                    (None, None) => network.node_at(site).filter(|&it| self.pieces.node(it) != Some(false))?,
                };
                nodes.push(Some(node).filter(|&node| !shuns(node))?);
            }
        }
        Some(nodes)
    }

    /// The first cell, the height and the width of the least rectangle round some nodes.
    fn hull(self, nodes: &[NodeId]) -> Option<((usize, usize), usize, usize)> {
        let cells = nodes.iter().filter_map(|&node| self.pieces.network.site(node).cell());
        let (rows, columns) = (cells.clone().map(|it| it.0), cells.map(|it| it.1));
        let (top, left) = (rows.clone().min()?, columns.clone().min()?);
        Some(((top, left), rows.max()? + 1 - top, columns.max()? + 1 - left))
    }

    /// `None` if it may go either way.
    pub(super) fn is_rectangle(self, node: NodeId) -> Option<bool> {
        let Some(piece) = self.pieces.sure().piece(node) else { return self.pieces.node(node) };
        let (corner, height, width) = self.hull(self.pieces.sure().nodes(piece))?;
        let is_possible = self.block(corner, height, width, |_| false).is_some();
        (!is_possible || self.pieces.ways_out(piece).next().is_none()).then_some(is_possible)
    }

    fn ways_to_lie(self, source: &Source, is_source: &[bool]) -> Vec<Rectangle> {
        let (sure, layout) = (self.pieces.sure(), &self.outlook.sheet.puzzle.layout);
        let Some(((top, left), least_height, least_width)) =
            sure.piece(source.node).and_then(|it| self.hull(sure.nodes(it)))
        else {
            return Vec::new();
        };
        let is_rival = |node: NodeId| node != source.node && is_source[node as usize];
        // It cuts no sure piece.
        let is_whole = |nodes: &Rectangle| {
            let is_within = |node: NodeId| {
                let piece = sure.piece(node).map_or(&[][..], |piece| sure.nodes(piece));
                piece.len() <= 1 || piece.iter().all(|it| nodes.contains(it))
            };
            nodes.iter().all(|&it| is_within(it))
        };
        let (area, mut ways) = (source.sizes[0], Vec::new());
        for height in
            (least_height..=area.min(layout.rows)).filter(|&it| area.is_multiple_of(it) && area / it >= least_width)
        {
            let width = area / height;
            for row in (top + least_height).saturating_sub(height)..=top {
                let columns = (left + least_width).saturating_sub(width)..=left;
                let columns = columns.filter(|column| column + width <= layout.columns && row + height <= layout.rows);
                ways.extend(
                    columns.filter_map(|column| self.block((row, column), height, width, is_rival)).filter(is_whole),
                );
            }
        }
        ways
    }

    /// What holds in each of some ways.
    fn agreed(self, ways: &[&Rectangle]) -> Vec<Verdict> {
        let (graph, mut verdicts) = (&self.pieces.network.graph, Vec::with_capacity(2 * ways[0].len()));
        let has = |way: &Rectangle, node: NodeId| way.binary_search(&node).is_ok();
        for &node in ways[0].iter() {
            for exit in graph.exits(node).iter().filter(|exit| self.pieces.join(exit.join).is_none()) {
                let (is_inside, others) = (has(ways[0], exit.to), &ways[1..]);
                let agrees = |way: &&Rectangle| match [has(way, node), has(way, exit.to)] {
                    [true, true] => is_inside,
                    [false, false] => false,
                    _ => !is_inside,
                };
                if others.iter().all(agrees) {
                    verdicts.push(self.join_is(exit.join, is_inside));
                }
            }
        }
        verdicts
    }

    /// Concludes what holds in each of the ways that are left to a source.
    fn settle_room(
        self,
        source: &Source,
        ways: &[&Rectangle],
        findings: &mut Findings,
        words: impl Fn(&Sheet) -> String + Send + Sync + 'static,
    ) {
        self.conclude(self.agreed(ways), findings, || {
            let site = |&node: &NodeId| self.pieces.network.site(node);
            let shared = ways[0].iter().filter(|node| ways.iter().all(|way| way.contains(node)));
            let corners = [shared.clone().min(), shared.max()].map(|node| site(node.unwrap_or(&source.node)));
            Finding {
                sites: ways.iter().copied().flatten().map(site).collect(),
                outcome: Outcome::Room { corners, is_whole: ways.len() == 1 },
                ..self.all_over(Some(source.owner), source.node, words)
            }
        });
    }

    /// Drops the ways of one source that would leave another no way, or a node with nothing to cover it.
    fn make_way(
        self,
        index: usize,
        sources: &[Source],
        all: &[Vec<Rectangle>],
        claims: &Claims,
        findings: &mut Findings,
    ) {
        #[derive(Clone, Copy, PartialEq)]
        enum Victim {
            Clue(usize),
            Place(Site),
        }
        const MAX_VICTIMS: usize = 3;
        if all[index].len() < 2 || findings.are_enough() {
            return;
        }
        let are_apart = |a: &Rectangle, b: &Rectangle| !a.iter().any(|node| b.binary_search(node).is_ok());
        let victim_of = |way: &Rectangle| {
            let mut rivals = way.iter().flat_map(|&node| &claims[node as usize]).filter(|&&other| other != index);
            let shut_in = rivals.find(|&&other| !all[other].iter().any(|it| are_apart(it, way)));
            let is_covered = |node: NodeId| {
                let mut others = claims[node as usize].iter().filter(|&&other| other != index).flat_map(|&it| &all[it]);
                way.contains(&node) || others.any(|other| other.contains(&node) && are_apart(other, way))
            };
            let bare = || all[index].iter().flatten().find(|&&node| !is_covered(node));
            shut_in
                .map(|&it| Victim::Clue(sources[it].owner))
                .or_else(|| Some(Victim::Place(self.pieces.network.site(*bare()?))))
        };
        let (mut kept, mut victims) = (Vec::new(), Vec::new());
        for way in &all[index] {
            match victim_of(way) {
                Some(victim) if victims.contains(&victim) => {}
                Some(victim) if victims.len() < MAX_VICTIMS => victims.push(victim),
                _ => kept.push(way),
            }
        }
        let (own, is_any_left) = (sources[index].owner, !kept.is_empty() && !victims.is_empty());
        let words = move |sheet: &Sheet| {
            let harm = |victim: &Victim| match *victim {
                Victim::Clue(owner) => format!("{} no room", sheet.name_of(owner)),
                Victim::Place(site) => format!("{} uncovered", sheet.site(site)),
            };
            format!("some rectangles for {} would leave {}", sheet.name_of(own), all_of(victims.iter().map(harm), "or"))
        };
        if is_any_left {
            self.settle_room(&sources[index], &kept, findings, words);
        }
    }

    /// False, with nothing found, unless every node is there and every source has one size.
    pub(super) fn rectangles(
        self,
        sources: &[Source],
        owner: usize,
        goes_further: bool,
        findings: &mut Findings,
    ) -> bool {
        let network = &*self.pieces.network;
        if sources.iter().any(|it| it.sizes[0] != it.sizes[1])
            || network.graph.ids().any(|it| self.pieces.node(it).is_none())
        {
            return false;
        }
        let (mut is_source, mut all) = (vec![false; network.sites.len()], Vec::new());
        sources.iter().for_each(|source| is_source[source.node as usize] = true);
        for source in sources {
            let (ways, own) = (self.ways_to_lie(source, &is_source), source.owner);
            if ways.is_empty() {
                let words = move |sheet: &Sheet| format!("leave {} no rectangle", sheet.name_of(own));
                findings.add(self.all_over(Some(own), source.node, words));
                return true;
            }
            let count = ways.len();
            self.settle_room(source, &ways.iter().collect::<Vec<_>>(), findings, move |sheet| match count {
                1 => format!("{} its rectangle fits only one way", sheet.under(own)),
                _ => format!("{} its rectangle fits in {count} ways", sheet.under(own)),
            });
            if findings.are_enough() {
                return true;
            }
            all.push(ways);
        }
        let mut claims: Claims = vec![SmallVec::new(); is_source.len()];
        for (index, node) in
            all.iter().enumerate().flat_map(|(index, ways)| ways.iter().flatten().map(move |&it| (index, it)))
        {
            if claims[node as usize].last() != Some(&index) {
                claims[node as usize].push(index);
            }
        }
        for node in network.graph.ids().filter(|_| goes_further) {
            let [only] = claims[node as usize][..] else { continue };
            let (ways, own, site) =
                (all[only].iter().filter(|way| way.contains(&node)), sources[only].owner, network.site(node));
            self.settle_room(&sources[only], &ways.collect::<Vec<_>>(), findings, move |sheet| {
                format!("only the rectangle of {} can cover {}", sheet.name_of(own), sheet.site(site))
            });
        }
        for index in (0..sources.len()).filter(|_| goes_further) {
            self.make_way(index, sources, &all, &claims, findings);
        }
        if goes_further || claims.iter().any(SmallVec::is_empty) {
            self.settle_claims(&claims, sources, owner, findings);
        }
        true
    }
}
