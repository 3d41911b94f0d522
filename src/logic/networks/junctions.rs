//! Where lines meet, none stops short; and a loop does not branch.

use super::demands::Demands;
use crate::engine::{Conflict, Constraint, Pruned, Store};
use crate::logic::Sheet;
use crate::model::terms::{FALSE, Truth};
use crate::model::{Field, Graph, Layout, Literal, Set, Site, Var, Vars};

const MAX_ARMS: usize = 8;

type Arms = smallvec::SmallVec<[Literal; 4]>;

#[derive(Clone)]
pub struct Junction {
    site: Site,
    /// Each is true where a line comes in.
    arms: Arms,
    vars: Vars,
    /// The clue of a loop. Walls have none, and may branch.
    pub owner: Option<usize>,
}

/// Whether each join is a variable of its own, and no node has many.
pub fn are_plain(graph: &Graph<Truth>) -> bool {
    let is_plain = |node| {
        let mut vars: Vec<u32> = Vec::new();
        let is_new = |truth: Truth| match truth {
            Truth::In(var, _) if !vars.contains(&var) => {
                vars.push(var);
                true
            }
            _ => truth == FALSE,
        };
        graph.exits(node).len() <= MAX_ARMS && graph.exits(node).iter().map(|&exit| graph.holds(exit)).all(is_new)
    };
    graph.ids().all(is_plain)
}

pub fn of_loop(demands: &Demands) -> Vec<Junction> {
    let (network, graph) = (&demands.network, &demands.network.graph);
    let arm = |truth: Truth| {
        if let Truth::In(var, values) = truth { Some(Literal { var: var as Var, values }) } else { None }
    };
    let junction = |node| {
        let arms = graph.exits(node).iter().filter_map(|&exit| arm(graph.holds(exit))).collect();
        Junction::new(network.site(node), arms, demands.one_loop)
    };
    graph.ids().filter(|_| demands.one_loop.is_some()).map(junction).filter(|it| !it.arms.is_empty()).collect()
}

pub fn of_walls(borders: Field, layout: &Layout) -> Vec<Junction> {
    let wall = |site: Site| borders.var_at(Some(site)).map(|var| Literal { var, values: 0b10 });
    let junction = |site: Site| Junction::new(site, site.beside(1).filter_map(wall).collect(), None);
    let corners = layout.cells().filter_map(|cell| layout.site_of(cell).moved(1, 1));
    corners.map(junction).filter(|junction| junction.arms.len() == 4).collect()
}

impl Constraint for Junction {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn is_idle(&self, domains: &[Set]) -> bool {
        self.open_arms_must_be(domains) == Ok(None)
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let Some(rest_are_lines) = self.open_arms_must_be(store.domains())? else { return Ok(()) };
        for &arm in &self.arms {
            if !arm.is_true(store.domains()) && !arm.is_false(store.domains()) {
                store.keep(arm.var, if rest_are_lines { arm.values } else { !arm.values })?;
            }
        }
        Ok(())
    }

    fn is_exact_alone(&self) -> bool {
        true
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}

impl Junction {
    fn new(site: Site, arms: Arms, owner: Option<usize>) -> Self {
        Self { site, vars: arms.iter().map(|arm| arm.var).collect(), arms, owner }
    }

    /// Lines, or not; `None` if they may go either way.
    #[inline]
    fn open_arms_must_be(&self, domains: &[Set]) -> Result<Option<bool>, Conflict> {
        let (mut sure, mut possible) = (0, 0);
        for arm in &self.arms {
            let domain = domains[arm.var];
            (sure, possible) =
                (sure + u32::from(domain & !arm.values == 0), possible + u32::from(domain & arm.values != 0));
        }
        match (sure, possible) {
            (1, 1) => Err(Conflict),
            (3.., _) if self.owner.is_some() => Err(Conflict),
            (2, 3..) if self.owner.is_some() => Ok(Some(false)),
            (0, 1) => Ok(Some(false)),
            (1, 2) => Ok(Some(true)),
            _ => Ok(None),
        }
    }

    fn lines(&self, domains: &[Set]) -> Vars {
        self.arms.iter().filter(|arm| arm.is_true(domains)).map(|arm| arm.var).collect()
    }

    pub fn holds(&self, domains: &[Set]) -> bool {
        let count = self.lines(domains).len();
        count != 1 && (count <= 2 || self.owner.is_none())
    }

    fn noun(&self) -> &'static str {
        if self.owner.is_some() { "line" } else { "wall" }
    }

    pub fn argument(&self, sheet: &Sheet) -> String {
        match self.lines(sheet.domains())[..] {
            [] => format!("a {} to {} would have no way on", self.noun(), sheet.site(self.site)),
            [only] => format!("the {} at {} must go on, and has one way left", self.noun(), sheet.cell(only)),
            _ => format!("the loop never branches, and already runs through {}", sheet.site(self.site)),
        }
    }

    pub fn citation(&self, domains: &[Set]) -> &'static str {
        ["no dead end", "it must go on", "no branch"][self.lines(domains).len().min(2)]
    }

    /// It follows "would".
    pub fn objection(&self, sheet: &Sheet) -> String {
        match self.lines(sheet.domains())[..] {
            [only] => format!("leave the {} at {} no way on", self.noun(), sheet.cell(only)),
            _ => format!("make the loop branch at {}", sheet.site(self.site)),
        }
    }
}
