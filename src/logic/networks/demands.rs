//! Sorts the conditions on networks by what they ask of each.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Move;
use super::junctions::{self, Junction};
use super::paths::NumberedPath;
use super::pieces::Wiring;
use crate::engine::Board;
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::model::narrow::to_u32;
use crate::model::terms::{
    Fact, Formula, Group, Network, NetworkFact, NetworkId, Number, Part, Place, TRUE, Terms, Truth, WeightsId,
};
use crate::model::{Graph, Join, NodeId, SIDE_STEPS, Site, Sites};

/// So few cells are connected or not at a look, which is a matter for their clue.
const MAX_PATCH: usize = 24;
/// A clue with more is left to the moves of reach alone.
const MAX_WATCHED_PAIRINGS: usize = 16;

/// The least or the most that a group may total, and the clue that says so.
#[derive(Clone, Copy)]
pub struct Bound {
    pub amount: i64,
    pub owner: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub floor: Option<Bound>,
    pub ceiling: Option<Bound>,
}

impl Bounds {
    #[inline]
    pub fn meet(self, other: Self) -> Self {
        let tighter = |own: Option<Bound>, other: Option<Bound>, is_tighter: fn(&i64, &i64) -> bool| match (own, other)
        {
            (Some(own), Some(other)) if !is_tighter(&other.amount, &own.amount) => Some(own),
            _ => other.or(own),
        };
        Self {
            floor: tighter(self.floor, other.floor, i64::gt),
            ceiling: tighter(self.ceiling, other.ceiling, i64::lt),
        }
    }
}

/// What the group of each node must total by one set of weights, wherever that node is there.
#[derive(Clone)]
pub struct Tally {
    pub weights: WeightsId,
    pub is_size: bool,
    pub bounds: Vec<Bounds>,
    /// The highest floor and the lowest ceiling among them.
    pub tightest: Bounds,
}

/// The nodes whose truths hold are in one group.
#[derive(Clone)]
pub struct Connection {
    pub wanted: Arc<[Truth]>,
    pub owner: usize,
}

/// What one node's group may have.
#[derive(Clone)]
pub struct Pairings {
    /// One for each node.
    pub admissions: Vec<Admission>,
    pub owner: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    Always,
    OnlyWith(NodeId),
    Never,
}

/// All that is asked of one network. An index is that of a clue.
#[derive(Clone)]
pub struct Demands {
    pub id: Option<NetworkId>,
    pub network: Arc<Network>,
    pub wiring: Arc<Wiring>,
    pub connections: Vec<Connection>,
    pub one_loop: Option<usize>,
    pub no_loop: Option<usize>,
    pub tallies: Vec<Tally>,
    /// The nodes that must be in a rectangle.
    pub rectangles: FxHashSet<NodeId>,
    /// By the node whose group it is about.
    pub pairings: FxHashMap<NodeId, Pairings>,
    /// Its nodes are connected, and so are all the places that it leaves out.
    pub has_opposite: bool,
}

impl Demands {
    /// A condition on two nodes is noted for both, so a node may first be met in a clue that stands elsewhere.
    fn credit_pairings(&mut self, puzzle: &CheckedPuzzle) {
        for (&node, pairings) in &mut self.pairings {
            let (cell, rule) = (puzzle.layout.cell_on(self.network.site(node)), &puzzle.clues[pairings.owner].rule);
            let is_here = |clue: &Clue| cell.is_some_and(|cell| clue.cells.contains(&cell)) && clue.rule == *rule;
            pairings.owner = puzzle.clues.iter().position(is_here).unwrap_or(pairings.owner);
        }
    }

    pub(super) fn is_of_rectangles(&self) -> bool {
        self.rectangles.len() == self.network.sites.len()
    }

    /// False if a move is sure to find nothing here.
    pub(super) fn may_allow(&self, wanted: Move) -> bool {
        let (has_tallies, has_connections) = (!self.tallies.is_empty(), !self.connections.is_empty());
        match wanted {
            Move::Loops => self.one_loop.or(self.no_loop).is_some(),
            Move::Groups => self.network.divides || has_tallies || has_connections || self.one_loop.is_some(),
            Move::Reach | Move::Owners => self.tallies.iter().any(|tally| !tally.is_size),
            Move::Room => self.tallies.iter().any(|tally| tally.is_size),
            Move::Bottlenecks => has_connections,
        }
    }
}

#[derive(Clone, Default)]
pub struct Networks {
    pub(super) all: Vec<Demands>,
    /// Conditions with no moves of their own, each with its clue. A supposition may still break one.
    pub(super) others: Vec<(Truth, usize)>,
    pub(super) paths: Vec<NumberedPath>,
}

impl Networks {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.others.is_empty() && self.paths.is_empty()
    }

    /// False if a move is sure to find nothing.
    pub(super) fn may_allow(&self, wanted: Move) -> bool {
        self.all.iter().any(|it| it.may_allow(wanted)) || wanted == Move::Groups && !self.others.is_empty()
    }

    pub fn has_medium_moves(&self) -> bool {
        [Move::Room, Move::Bottlenecks, Move::Owners].into_iter().any(|wanted| self.may_allow(wanted))
    }

    pub fn has_paths(&self) -> bool {
        !self.paths.is_empty()
    }

    /// About what one look costs, in the units of a chain's work.
    pub fn work(&self) -> u64 {
        let of_network =
            |it: &Demands| (it.network.sites.len() + it.network.graph.joins.len()) * (3 + 2 * it.tallies.len());
        let of_paths: usize = self.paths.iter().map(NumberedPath::work).sum();
        (self.all.iter().map(of_network).sum::<usize>() + 12 * self.others.len() + of_paths) as u64
    }

    /// Keeps the conditions of a clue that are its own, and gives the others back.
    pub fn take(&mut self, conditions: &[Truth], owner: usize, puzzle: &CheckedPuzzle, board: &Board) -> Vec<Truth> {
        let Some(terms) = puzzle.terms.as_deref() else { return conditions.to_vec() };
        let (mut local, mut seen) = (conditions.to_vec(), FxHashSet::default());
        self.paths.extend(NumberedPath::take(&mut local, owner, terms, board));
        local.retain(|&condition| {
            if let Truth::Fact(id, true) = condition
                && let Fact::Connected(members) = terms.fact(id)
            {
                let is_small = members.len() <= MAX_PATCH.min(puzzle.layout.cell_count() / 2);
                if !is_small {
                    self.connect(members, owner, terms);
                }
                return is_small;
            } else if !terms.is_about_networks(condition) {
                return true;
            }
            if self.sort(condition, &[], owner, terms) {
                return false;
            }
            if self.pair(condition, owner, terms).is_none() || conditions.len() <= MAX_WATCHED_PAIRINGS {
                self.others.push((condition, owner));
                self.meet_networks(Part::Truth(condition), terms, &mut seen);
            }
            false
        });
        local
    }

    /// Gives the rules of the places where lines or walls meet, which are local.
    pub fn finish(&mut self, puzzle: &CheckedPuzzle) -> Vec<Junction> {
        self.all.iter_mut().for_each(|demands| demands.credit_pairings(puzzle));
        let mut junctions: Vec<Junction> = self.all.iter().flat_map(junctions::of_loop).collect();
        let Some(borders) = puzzle.fields().found(Sites::Borders) else { return junctions };
        let is_of_borders =
            |join: &Join<Truth>| matches!(join.holds, Truth::In(var, _) if borders.vars().contains(&(var as usize)));
        let has_rooms = |it: &Demands| it.network.divides && it.network.graph.joins.iter().any(is_of_borders);
        if !self.all.iter().any(has_rooms) {
            let layout = &puzzle.layout;
            let sites: Vec<Site> = layout.places().map(|place| layout.site_of(place)).collect();
            let join = |ends: [usize; 2]| {
                let border = borders.var_at(Some(Site::between(sites[ends[0]], sites[ends[1]])))?;
                Some(Join { ends: ends.map(to_u32), holds: Truth::In(to_u32(border), 0b01) })
            };
            let graph =
                Graph::new(vec![TRUE; sites.len()], layout.pairs(&SIDE_STEPS).into_iter().filter_map(join).collect());
            self.add(None, Arc::new(Network { sites, graph, divides: true }));
        }
        junctions.extend(junctions::of_walls(borders, &puzzle.layout));
        junctions
    }

    fn add(&mut self, id: Option<NetworkId>, network: Arc<Network>) -> &mut Demands {
        let (connections, one_loop, no_loop, tallies, rectangles, pairings, has_opposite) = Default::default();
        self.all.push(Demands {
            id,
            wiring: Arc::new(Wiring::new(Arc::clone(&network))),
            network,
            connections,
            one_loop,
            no_loop,
            tallies,
            rectangles,
            pairings,
            has_opposite,
        });
        let last = self.all.len() - 1;
        &mut self.all[last]
    }

    fn demands(&mut self, id: NetworkId, terms: &Terms) -> &mut Demands {
        match self.all.iter().position(|demands| demands.id == Some(id)) {
            Some(index) => &mut self.all[index],
            None => self.add(Some(id), Arc::clone(terms.network(id))),
        }
    }

    /// Lists each network under a term, so that its pieces are found.
    fn meet_networks(&mut self, part: Part, terms: &Terms, seen: &mut FxHashSet<Part>) {
        match part {
            Part::Network(id) => _ = self.demands(id, terms),
            Part::Weights(_) => {}
            _ if seen.insert(part) => terms.each_part_of(part, &mut |inner| self.meet_networks(inner, terms, seen)),
            _ => {}
        }
    }

    fn connect(&mut self, members: &[(Place, Truth)], owner: usize, terms: &Terms) {
        let sites: Vec<Site> =
            members.iter().map(|&((row, column), _)| Site::of_cell((row.into(), column.into()))).collect();
        let join = |(node, &site): (usize, &Site), (down, across): (i16, i16)| {
            let other = sites.binary_search(&site.moved(down, across)?).ok()?;
            Some(Join { ends: [node, other].map(to_u32), holds: TRUE })
        };
        let joins =
            sites.iter().enumerate().flat_map(|it| [(0, 2), (2, 0)].map(|step| join(it, step))).flatten().collect();
        let wanted: Arc<[Truth]> = members.iter().map(|&(_, truth)| truth).collect();
        let network = Network { graph: Graph::new(wanted.to_vec(), joins), sites, divides: false };
        let is_opposite = |other: &Demands| {
            let opposites = other.network.graph.nodes.iter().map(|&truth| terms.not(truth));
            other.id.is_none() && other.network.sites == network.sites && opposites.eq(wanted.iter().copied())
        };
        let has_opposite = self.all.iter().any(is_opposite);
        let demands = self.add(None, Arc::new(network));
        demands.has_opposite = has_opposite;
        demands.connections.push(Connection { wanted, owner });
    }

    /// The condition holds wherever all the `guards` do. False unless the moves then see to all of it.
    fn sort(&mut self, condition: Truth, guards: &[Truth], owner: usize, terms: &Terms) -> bool {
        let Truth::Fact(id, is_asserted) = condition else { return false };
        let bound = |amount: i64| Some(Bound { amount, owner });
        let (number, bounds) = match (terms.fact(id), is_asserted) {
            (Fact::All(parts), true) => {
                return parts.iter().filter(|&&part| !self.sort(part, guards, owner, terms)).count() == 0;
            }
            (Fact::All(parts), false) if guards.is_empty() => {
                let (wide, local): (Vec<Truth>, Vec<Truth>) =
                    parts.iter().partition(|&&it| terms.is_about_networks(it));
                return matches!(wide[..], [denied] if self.sort(terms.not(denied), &local, owner, terms));
            }
            (&Fact::Network(NetworkFact::Rectangle(group)), true) if is_own_guard(guards, group, terms) => {
                self.demands(group.network, terms).rectangles.insert(group.anchor);
                return false;
            }
            (Fact::Network(fact), true) if guards.is_empty() => return self.sort_fact(fact, owner, terms),
            (&Fact::Equals(number, total), true) => (number, Bounds { floor: bound(total), ceiling: bound(total) }),
            (&Fact::AtMost(number, most), true) => (number, Bounds { floor: None, ceiling: bound(most) }),
            (&Fact::AtMost(number, most), false) => (number, Bounds { floor: bound(most + 1), ceiling: None }),
            _ => return false,
        };
        // Where the anchor's own value picks its group, each case is a bound on a group that may not be there.
        let cases = match terms.formula(number) {
            Some(Formula::Pick(cases)) if guards.is_empty() => {
                cases.iter().map(|&(guard, it)| (vec![guard], it)).collect()
            }
            _ => vec![(guards.to_vec(), number)],
        };
        let is_whole = cases.len() == 1 && terms.formula(number).is_some_and(|it| matches!(it, Formula::Total(..)));
        let is_bounded = |(guards, number): (Vec<Truth>, Number)| self.bound(number, bounds, &guards, terms);
        let are_bounded = cases.into_iter().map(is_bounded).filter(|&it| !it).count() == 0;
        are_bounded && is_whole
    }

    /// Notes a condition that keeps two nodes apart, or lets a group have one node only with another.
    /// `None` unless it is one, and is about no join.
    fn pair(&mut self, condition: Truth, owner: usize, terms: &Terms) -> Option<()> {
        let together = |truth: Truth| match truth {
            Truth::Fact(id, true) => match *terms.fact(id) {
                Fact::Network(NetworkFact::Together(network, ends)) => Some((network, ends)),
                _ => None,
            },
            _ => None,
        };
        let denied = terms.not(condition);
        let parts = terms.conjuncts(&denied);
        let (id, ends) = parts.iter().find_map(|&part| together(part).or(together(terms.not(part))))?;
        let (network, mut is_noted) = (terms.network(id), false);
        for anchor in ends {
            // In a division, two neighbours are together exactly where their join holds.
            let joined_to = |truth: Truth| match together(truth).filter(|it| it.0 == id) {
                Some((_, [a, b])) => [(a, b), (b, a)].into_iter().find(|it| it.0 == anchor).map(|it| it.1),
                None => {
                    let mut exits = network.graph.exits(anchor).iter().filter(|_| network.divides);
                    exits.find(|&&exit| network.graph.holds(exit) == truth).map(|exit| exit.to)
                }
            };
            let with_partner =
                |(own, other): (Truth, Truth)| Some((joined_to(own)?, Some(joined_to(terms.not(other))?)));
            let found = match *parts {
                [only] => joined_to(only).map(|member| (member, None)),
                [a, b] => [(a, b), (b, a)].into_iter().find_map(with_partner),
                _ => None,
            };
            if let Some((member, partner)) = found {
                let pairings = self.demands(id, terms).pairings.entry(anchor);
                let new = || Pairings { admissions: vec![Admission::Always; network.sites.len()], owner };
                pairings.or_insert_with(new).admissions[member as usize] =
                    partner.map_or(Admission::Never, Admission::OnlyWith);
                is_noted = true;
            }
        }
        (is_noted && parts.iter().all(|part| matches!(part, Truth::Fact(..)))).then_some(())
    }

    fn sort_fact(&mut self, fact: &NetworkFact, owner: usize, terms: &Terms) -> bool {
        match *fact {
            NetworkFact::Joined(id, ref wanted) => {
                self.demands(id, terms).connections.push(Connection { wanted: Arc::clone(wanted), owner });
            }
            NetworkFact::Together(id, ends) => {
                let wanted = terms.network(id).graph.ids().map(|node| Truth::Fixed(ends.contains(&node))).collect();
                self.demands(id, terms).connections.push(Connection { wanted, owner });
            }
            NetworkFact::Loop(id) if junctions::are_plain(&terms.network(id).graph) => {
                self.demands(id, terms).one_loop = Some(owner);
            }
            NetworkFact::Acyclic(id) => self.demands(id, terms).no_loop = Some(owner),
            _ => return false,
        }
        true
    }

    fn bound(&mut self, number: Number, bounds: Bounds, guards: &[Truth], terms: &Terms) -> bool {
        let Some(&Formula::Total(group, weights)) = terms.formula(number) else { return false };
        if !is_own_guard(guards, group, terms) || terms.has_negative_weights(weights) {
            return false;
        }
        let tallies = &mut self.demands(group.network, terms).tallies;
        let index = tallies.iter().position(|tally| tally.weights == weights).unwrap_or_else(|| {
            let numbers = terms.weights(weights);
            let is_size = numbers.iter().all(|&number| number == Number::Fixed(1));
            tallies.push(Tally {
                weights,
                is_size,
                bounds: vec![Bounds::default(); numbers.len()],
                tightest: Bounds::default(),
            });
            tallies.len() - 1
        });
        let tally = &mut tallies[index];
        for known in [&mut tally.bounds[group.anchor as usize], &mut tally.tightest] {
            *known = known.meet(bounds);
        }
        // With no guard, it also asks something of an anchor that is not there.
        !guards.is_empty() || terms.has_members(group) == TRUE
    }
}

/// Whether the guards hold wherever the group has members.
fn is_own_guard(guards: &[Truth], group: Group, terms: &Terms) -> bool {
    guards.iter().all(|&guard| guard == TRUE || guard == terms.has_members(group))
}
