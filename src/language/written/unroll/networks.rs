//! The functions of joins, groups and shapes.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Unroller;
use super::fault::{Outcome, Slip};
use super::value::{Amount, List, Value};
use crate::language::written::Function;
use crate::model::terms::{FALSE, Group, Network, NetworkFact, NetworkId, Number, Patch, TRUE, Truth};
use crate::model::{Graph, Join, SIDE_STEPS, Site, Sites, Var};
use crate::text::diagnostic::Code;

/// The networks that are made, by what they are made of.
#[derive(Default)]
pub struct KnownNetworks {
    rooms: Option<NetworkId>,
    /// By the first variable of a field, and one of its two values or else none.
    of_values: FxHashMap<(Var, Option<usize>), NetworkId>,
    /// By the address of a list of joins. Holding the list keeps that from being used again.
    of_joins: FxHashMap<usize, (List, NetworkId)>,
}

impl Unroller<'_> {
    pub(super) fn on_networks(&mut self, function: Function, arguments: &[Value]) -> Outcome<Value> {
        let fact = match (function, arguments) {
            (Function::Loop, [joins]) => NetworkFact::Loop(self.network_of_joins(joins, &[])?),
            (Function::Acyclic, [joins]) => NetworkFact::Acyclic(self.network_of_joins(joins, &[])?),
            (Function::Connected, [places, joins]) => {
                let members = self.sites_in(places)?;
                let sites: Vec<Site> = members.iter().map(|&(site, _)| site).collect();
                let id = self.network_of_joins(joins, &sites)?;
                let is_wanted = |site: &Site| sites.binary_search(site).map_or(FALSE, |index| members[index].1);
                NetworkFact::Joined(id, self.terms.network(id).sites.iter().map(is_wanted).collect())
            }
            (Function::Connected, [places]) => return self.connected(places).map(Value::Truth),
            (Function::Group, [place, joins]) => {
                let site = self.site(place)?;
                let network = self.network_of_joins(joins, &[site])?;
                return Ok(self.cluster_at(&[(TRUE, network)], site));
            }
            (Function::Group, [cell]) => return self.group_of_like_cells(cell),
            (Function::Groups, [cells]) => {
                let members = self.cells_in(cells)?;
                return Ok(Value::Groups(self.network_of_cells(&members, |_, _, _| TRUE)));
            }
            (Function::Rooms, []) => return self.rooms().map(Value::Groups),
            (Function::Room, [cell]) => {
                let (site, network) = (self.puzzle.layout.site_of(self.cell(cell)?.place), self.rooms()?);
                return Ok(self.cluster_at(&[(TRUE, network)], site));
            }
            (Function::Rectangle, [cells]) => return self.is_rectangle(cells).map(Value::Truth),
            (Function::Height, [cells]) => return self.extent_of(cells, |site| site.down / 2),
            (Function::Width, [cells]) => return self.extent_of(cells, |site| site.across / 2),
            (Function::Shape, [cells]) => {
                return Ok(Value::Shape(match self.groups_of_cells(cells).as_deref() {
                    Some(&[(TRUE, group)]) => Patch::Group(group),
                    _ => Patch::Listed(self.cells_in(cells)?.into()),
                }));
            }
            _ => {
                let message = format!("`{}` does not take these arguments", function.name());
                return Err(Slip::new(Code::WrongType, message, "in this call", "check how many it takes"));
            }
        };
        Ok(Value::Truth(self.terms.about_network(fact)))
    }

    /// The places that may be in a list, ascending and each once.
    fn sites_in(&mut self, list: &Value) -> Outcome<Vec<(Site, Truth)>> {
        let list = self.list(list)?;
        let mut members =
            list.iter().map(|it| Ok((self.site(&it.value)?, it.is_present))).collect::<Outcome<Vec<_>>>()?;
        members.retain(|&(_, truth)| truth != FALSE);
        members.sort_unstable();
        members.dedup_by(|(site, later), (same, earlier)| {
            *earlier = if site == same { self.terms.or(*earlier, *later) } else { *earlier };
            site == same
        });
        Ok(members)
    }

    fn cells_in(&mut self, list: &Value) -> Outcome<Vec<(Site, Truth)>> {
        let members = self.sites_in(list)?;
        let stranger = members.iter().find(|(site, _)| site.cell().is_none());
        stranger.map_or(Ok(()), |&(site, _)| Err(Slip::wrong_type("a cell", &self.place_at(site))))?;
        Ok(members)
    }

    /// `members` are cells, and perhaps `outside` last. Two that are side by side are joined where `join` says.
    fn network_of_cells(
        &mut self,
        members: &[(Site, Truth)],
        mut join: impl FnMut(&mut Self, Var, Var) -> Truth,
    ) -> NetworkId {
        let (layout, mut joins) = (&self.puzzle.layout, Vec::new());
        let (sites, nodes): (Vec<Site>, Vec<Truth>) = members.iter().copied().unzip();
        let node_at = |site: Site| sites.binary_search(&site).ok().map(|node| node as u32);
        for (node, cell) in (0..).zip(&sites).filter_map(|(node, &site)| Some((node, layout.cell_on(site)?))) {
            for other in SIDE_STEPS.into_iter().filter_map(|step| layout.step(cell, step)) {
                if let Some(to) = node_at(layout.site_of(other)) {
                    joins.push(Join { ends: [node, to], holds: join(self, cell, other) });
                }
            }
            if let Some(outside) = node_at(Site::OUTSIDE).filter(|_| layout.neighbours(cell).count() < 4) {
                joins.push(Join { ends: [node, outside], holds: TRUE });
            }
        }
        let divides = node_at(Site::OUTSIDE).is_none();
        self.terms.store_network(Network { sites, graph: Graph::new(nodes, joins), divides })
    }

    fn every_cell(&self, is_there: impl Fn(Var) -> Truth) -> Vec<(Site, Truth)> {
        self.puzzle.layout.cells().map(|cell| (self.puzzle.layout.site_of(cell), is_there(cell))).collect()
    }

    fn rooms(&mut self) -> Outcome<NetworkId> {
        let (borders, layout) = (self.found(Sites::Borders)?, &self.puzzle.layout);
        let is_open = |this: &mut Self, a: Var, b: Var| {
            let border = borders.var_at(Some(Site::between(layout.site_of(a), layout.site_of(b))));
            border.map_or(FALSE, |var| this.has_value(var, 0))
        };
        let rooms = self.networks.rooms.unwrap_or_else(|| self.network_of_cells(&self.every_cell(|_| TRUE), is_open));
        Ok(*self.networks.rooms.insert(rooms))
    }

    /// Of two values, each has a network of its own, which is also that of `groups` on the cells that have it.
    fn group_of_like_cells(&mut self, value: &Value) -> Outcome<Value> {
        let cell = self.cell(value)?;
        self.amount(value)?;
        let (first, var) = (cell.var - cell.place, cell.var as u32);
        let values = if self.terms.values(var).len() == 2 { vec![Some(0), Some(1)] } else { vec![None] };
        let mut cases = Vec::new();
        for value in values {
            let has_value = |this: &Self, place: Var| value.map_or(TRUE, |it| this.has_value(first + place, it));
            let are_equal = |this: &mut Self, a: Var, b: Var| {
                let [a, b] = [a, b].map(|place| this.number_of(first + place));
                if value.is_some() { TRUE } else { this.terms.equal(a, b) }
            };
            let known = self.networks.of_values.get(&(first, value)).copied();
            let network =
                known.unwrap_or_else(|| self.network_of_cells(&self.every_cell(|it| has_value(self, it)), are_equal));
            self.networks.of_values.insert((first, value), network);
            cases.push((has_value(self, cell.place), network));
        }
        Ok(self.cluster_at(&cases, self.puzzle.layout.site_of(cell.place)))
    }

    /// Its nodes are the ends of the joins, and some more places.
    fn network_of_joins(&mut self, joins: &Value, more: &[Site]) -> Outcome<NetworkId> {
        let address = if let Value::List(list) = joins { list.is_shared().then(|| list.as_ptr().addr()) } else { None };
        let known = address.and_then(|address| self.networks.of_joins.get(&address)).map(|&(_, id)| id);
        if let Some(id) = known.filter(|&id| more.iter().all(|&site| self.terms.network(id).node_at(site).is_some())) {
            return Ok(id);
        }
        let list = self.list(joins)?;
        let (mut listed, mut index_of) = (Vec::<([Site; 2], Truth)>::new(), FxHashMap::<_, usize>::default());
        for member in list.iter() {
            let (ends, holds) = self.join_of(&member.value)?;
            let holds = self.terms.and(member.is_present, holds);
            // One edge is one join, however often it is listed.
            let index = if matches!(member.value, Value::Place(_)) {
                *index_of.entry(ends).or_insert(listed.len())
            } else {
                listed.len()
            };
            match listed.get_mut(index) {
                Some((_, earlier)) => *earlier = self.terms.or(*earlier, holds),
                None => listed.push((ends, holds)),
            }
        }
        let mut sites: Vec<Site> =
            listed.iter().flat_map(|&(ends, _)| ends).collect::<FxHashSet<_>>().into_iter().collect();
        let own_count = sites.len();
        sites.extend(more);
        sites.sort_unstable();
        sites.dedup();
        let node_at = |site: Site| sites.partition_point(|&it| it < site) as u32;
        let joins = listed.into_iter().map(|(ends, holds)| Join { ends: ends.map(node_at), holds }).collect();
        let (graph, is_own) = (Graph::new(vec![TRUE; sites.len()], joins), sites.len() == own_count);
        let id = self.terms.store_network(Network { sites, graph, divides: false });
        if let Some(address) = address.filter(|_| is_own) {
            self.networks.of_joins.insert(address, (list, id));
        }
        Ok(id)
    }

    fn join_of(&mut self, join: &Value) -> Outcome<([Site; 2], Truth)> {
        let wrong = || Slip::wrong_type("a track, a fence or a list of two places", join);
        match join {
            &Value::Place(edge) => {
                let ends = self.ends(edge).ok_or_else(wrong)?;
                let value = self.value_at(edge)?;
                let is_absent = self.terms.equal(value, Number::Fixed(0));
                Ok((ends, self.terms.not(is_absent)))
            }
            Value::List(_) => match &self.closed(join)?[..] {
                [a, b] => Ok(([self.site(&a.value)?, self.site(&b.value)?], TRUE)),
                _ => Err(wrong()),
            },
            _ => Err(wrong()),
        }
    }

    fn connected(&mut self, places: &Value) -> Outcome<Truth> {
        let members = self.sites_in(places)?;
        match members.iter().find(|(site, _)| site.cell().is_none()) {
            None => {
                let members: Vec<_> =
                    members.iter().map(|&(site, truth)| ((site.down / 2, site.across / 2), truth)).collect();
                Ok(self.terms.connected(&members))
            }
            Some(&(Site::OUTSIDE, _)) => {
                let network = self.network_of_cells(&members, |_, _, _| TRUE);
                Ok(self.terms.about_network(NetworkFact::Joined(network, members.iter().map(|&(_, it)| it).collect())))
            }
            Some(&(site, _)) => Err(Slip::wrong_type("a cell or `outside`", &self.place_at(site))),
        }
    }

    /// The cases of a group of cells that are joined side by side.
    fn groups_of_cells(&self, value: &Value) -> Option<Vec<(Truth, Group)>> {
        let Value::Cluster(cluster) = value else { return None };
        let cases = cluster.bare_cases()?;
        cases.iter().all(|(_, group)| self.terms.network(group.network).divides).then(|| cases.to_vec())
    }

    fn is_rectangle(&mut self, cells: &Value) -> Outcome<Truth> {
        let mut truths = Vec::new();
        if let Some(cases) = self.groups_of_cells(cells) {
            for (is_case, group) in cases {
                let is_rectangle = self.terms.about_network(NetworkFact::Rectangle(group));
                truths.push(self.terms.and(is_case, is_rectangle));
            }
            return Ok(self.terms.any(&truths));
        }
        let members = self.cells_in(cells)?;
        let network = self.network_of_cells(&members, |_, _, _| TRUE);
        truths.push(self.terms.any(&members.iter().map(|&(_, truth)| truth).collect::<Vec<_>>()));
        truths.push(self.connected(cells)?);
        for node in Arc::clone(self.terms.network(network)).graph.ids() {
            let is_dented = self.terms.is_dented(network, node);
            truths.push(self.terms.not(is_dented));
            self.check_limits()?;
        }
        Ok(self.terms.all(&truths))
    }

    /// How many rows, or columns, lie from the first that has one of the cells to the last.
    fn extent_of(&mut self, cells: &Value, line_of: fn(Site) -> u16) -> Outcome<Value> {
        let mut members = self.cells_in(cells)?;
        members.sort_by_key(|&(site, _)| line_of(site));
        let mut lines = Vec::new();
        for line in members.chunk_by(|(a, _), (b, _)| line_of(*a) == line_of(*b)) {
            let has_any = self.terms.any(&line.iter().map(|&(_, truth)| truth).collect::<Vec<_>>());
            lines.push((has_any, Number::Fixed(line_of(line[0].0).into())));
        }
        let exists = self.terms.any(&lines.iter().map(|&(truth, _)| truth).collect::<Vec<_>>());
        let (last, first) = (self.extreme(&lines, true), self.extreme(&lines, false));
        Ok(Value::Amount(Amount { number: self.terms.sum(&[(last, 1), (first, -1), (Number::Fixed(1), 1)]), exists }))
    }

    pub(super) fn same_shape(&mut self, a: &Value, b: &Value) -> Outcome<Truth> {
        match (a, b) {
            (Value::Shape(a), Value::Shape(b)) => {
                Ok(self.terms.about_network(NetworkFact::SameShape([a.clone(), b.clone()])))
            }
            (Value::Shape(_), other) | (other, _) => Err(Slip::wrong_type("a shape", other)),
        }
    }

    pub(super) fn distinct_shapes(&mut self, shapes: &List) -> Outcome<Truth> {
        self.charge(shapes.len() * shapes.len())?;
        let mut repeats = Vec::new();
        for (index, a) in shapes.iter().enumerate() {
            for b in &shapes[..index] {
                let is_same = self.same_shape(&a.value, &b.value)?;
                repeats.push(self.terms.all(&[a.is_present, b.is_present, is_same]));
            }
        }
        let has_repeat = self.terms.any(&repeats);
        Ok(self.terms.not(has_repeat))
    }
}
