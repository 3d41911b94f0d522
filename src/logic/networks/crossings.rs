//! Two colours that are each connected cannot cross: not in a 2x2, and not round the rim.

use super::Findings;
use super::outlook::Standing;
use crate::logic::Sheet;
use crate::model::{NodeId, Site, rim_of};

impl Standing<'_> {
    pub(super) fn crossings(self, findings: &mut Findings) {
        let Some(owner) = self.demands.connections.first().filter(|_| self.demands.has_opposite).map(|it| it.owner)
        else {
            return;
        };
        let network = &*self.pieces.network;
        for &site in &network.sites {
            let round =
                [(0, 0), (0, 2), (2, 2), (2, 0)].map(|(down, across)| network.node_at(site.moved(down, across)?));
            if let [Some(a), Some(b), Some(c), Some(d)] = round {
                self.keep_uncrossed(&[a, b, c, d], "in a 2x2", owner, findings);
            }
        }
        let cells = network.sites.iter().filter_map(|site| site.cell());
        let rim = rim_of(cells)
            .and_then(|rim| rim.into_iter().map(|it| network.node_at(Site::of_cell(it))).collect::<Option<Vec<_>>>());
        rim.iter().for_each(|rim| self.keep_uncrossed(rim, "round the rim", owner, findings));
    }

    /// Each colour has one stretch of a ring at most.
    fn keep_uncrossed(self, ring: &[NodeId], place: &'static str, owner: usize, findings: &mut Findings) {
        let known: Vec<(usize, bool)> =
            (0..ring.len()).filter_map(|at| Some((at, self.pieces.node(ring[at])?))).collect();
        let spans = || known.iter().zip(known.iter().cycle().skip(1));
        match spans().filter(|(from, to)| from.1 != to.1).count() {
            0 => {}
            2 => {
                for (&(from, colour), &(to, _)) in spans().filter(|(from, to)| from.1 == to.1) {
                    let between =
                        (from + 1..to + if to < from { ring.len() } else { 0 }).map(|at| ring[at % ring.len()]);
                    let ends = [from, to].map(|at| self.pieces.network.site(ring[at]));
                    self.conclude(between.map(|node| self.node_is(node, colour)), findings, || {
                        self.fault(Some(owner), ring, move |sheet| {
                            let [a, b] = ends.map(|site| sheet.site(site));
                            format!("{} they cannot cross {place}, where {a} and {b} are alike", sheet.under(owner))
                        })
                    });
                }
            }
            _ => {
                findings.add(self.fault(Some(owner), ring, move |_: &Sheet| format!("make the colours cross {place}")))
            }
        }
    }
}
