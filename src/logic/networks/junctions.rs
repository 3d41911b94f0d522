//! Where lines meet, none stops short; and a loop does not branch.

use smallvec::SmallVec;

use super::demands::Demands;
use crate::language::puzzle::CheckedPuzzle;
use crate::logic::Sheet;
use crate::logic::clues::Rows;
use crate::model::terms::{FALSE, Truth};
use crate::model::{Clause, Field, Graph, Layout, Literal, Set, Site, Var, Vars};

const MAX_ARMS: usize = 8;

#[derive(Clone)]
pub struct Junction {
    site: Site,
    /// Each is true where a line comes in.
    arms: Vec<Literal>,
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
        Junction { site: network.site(node), arms, owner: demands.one_loop }
    };
    graph.ids().filter(|_| demands.one_loop.is_some()).map(junction).filter(|it| !it.arms.is_empty()).collect()
}

pub fn of_walls(borders: Field, layout: &Layout) -> Vec<Junction> {
    let wall = |site: Site| borders.var_at(Some(site)).map(|var| Literal { var, values: 0b10 });
    let junction = |site: Site| Junction { site, arms: site.beside(1).filter_map(wall).collect(), owner: None };
    let corners = layout.cells().filter_map(|cell| layout.site_of(cell).moved(1, 1));
    corners.map(junction).filter(|junction| junction.arms.len() == 4).collect()
}

impl Junction {
    pub fn vars(&self) -> Vars {
        self.arms.iter().map(|arm| arm.var).collect()
    }

    /// `None` if it has many arms. `vars` are its own.
    pub fn rows(&self, vars: &Vars, puzzle: &CheckedPuzzle) -> Option<Rows> {
        let (mut widths, mut shape) = (SmallVec::<[usize; MAX_ARMS]>::new(), SmallVec::<[i64; 9]>::new());
        // No condition's shape starts with a number below 0.
        shape.push(-1 - i64::from(self.owner.is_some()));
        for arm in &self.arms {
            let width = puzzle.values_of(arm.var).len();
            widths.push(width);
            shape.push(arm.values.cast_signed());
            shape.push(width as i64);
        }
        Rows::new(vars, &widths, &shape, |indexes| {
            self.allows(self.arms.iter().zip(indexes).filter(|&(arm, index)| arm.values >> index & 1 == 1).count())
        })
    }

    pub fn clauses(&self) -> Vec<Clause> {
        let arms = &self.arms;
        let goes_on = |&lone: &Literal| arms.iter().map(|&arm| if arm == lone { !arm } else { arm }).collect();
        let mut clauses: Vec<Clause> = arms.iter().map(goes_on).collect();
        for third in (0..arms.len()).filter(|_| self.owner.is_some()) {
            for second in 0..third {
                clauses.extend((0..second).map(|first| [first, second, third].iter().map(|&it| !arms[it]).collect()));
            }
        }
        clauses
    }

    fn lines(&self, domains: &[Set]) -> Vars {
        self.arms.iter().filter(|arm| arm.is_true(domains)).map(|arm| arm.var).collect()
    }

    pub fn holds(&self, domains: &[Set]) -> bool {
        self.allows(self.lines(domains).len())
    }

    fn allows(&self, lines: usize) -> bool {
        lines != 1 && (lines <= 2 || self.owner.is_none())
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
