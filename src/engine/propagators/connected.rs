//! The wanted places are joined through passable ones.
//!
//! A place that cannot reach a wanted one is not wanted, and one whose loss would part two wanted ones is passable.
//! Those are the cut vertices of a lowlink search.

use std::sync::Arc;

use super::places::{Contractions, Places};
use crate::engine::{Conflict, Constraint, Cost, Explanation, Pruned, Store};
use crate::model::ir::Vertex;
use crate::model::narrow::to_u32;
use crate::model::{Literal, Set, Var};

/// What does not change in a search.
struct Statement {
    is_asserted: bool,
    places: Places,
    /// The literals of the scope, and their variables.
    literals: Vec<Literal>,
    vars: Vec<Var>,
    has_repeats: bool,
}

/// A place on the path of the search.
#[derive(Clone, Copy)]
struct Visit {
    place: u32,
    sides_left: [u32; 2],
    /// The earliest time that its subtree touches.
    low: u32,
    holds_wanted: bool,
}

#[derive(Clone)]
pub struct Connected {
    statement: Arc<Statement>,
    contractions: Contractions,
    walk: Walk,
}

/// Room for a way through the places.
#[derive(Clone, Default)]
struct Walk {
    /// For each place, when the search found it, or the piece that a flood gave it.
    marks: Vec<u32>,
    path: Vec<Visit>,
    cuts: Vec<u32>,
    cut_off: Vec<u32>,
    frontier: Vec<u32>,
}

const UNSEEN: u32 = 0;
/// It is later than any time, so it never lowers one.
const BLOCKED: u32 = u32::MAX;
const NEAR: u32 = 1;
const BEYOND: u32 = 2;

impl Connected {
    pub fn new(is_asserted: bool, vertices: Vec<Vertex>) -> Self {
        let places = Places::new(&vertices);
        let literals: Vec<Literal> = (0..vertices.len()).flat_map(|place| places.literals(place)).collect();
        let vars: Vec<Var> = literals.iter().map(|literal| literal.var).collect();
        let mut sorted = vars.clone();
        sorted.sort_unstable();
        let has_repeats = sorted.windows(2).any(|pair| pair[0] == pair[1]);
        let statement = Arc::new(Statement { is_asserted, places, literals, vars, has_repeats });
        Self { statement, contractions: Contractions::new(), walk: Walk::default() }
    }
}

impl Walk {
    /// Visits all that `root` can reach, and lists the cut places that are not yet passable.
    fn search(&mut self, places: &Places, root: usize, domains: &[Set]) {
        let Self { marks, path, cuts, .. } = self;
        marks.clear();
        marks.extend(places.passable.iter().map(|it| if it.is_false(domains) { BLOCKED } else { UNSEEN }));
        cuts.clear();
        path.reserve(marks.len());
        let (marks, mut time) = (&mut marks[..], 1);
        let mut visit =
            Visit { place: to_u32(root), sides_left: places.range_of_sides(root), low: time, holds_wanted: true };
        marks[root] = time;
        'visiting: loop {
            let [first, end] = visit.sides_left;
            for (&side, next) in places.sides[first as usize..end as usize].iter().zip(first + 1..) {
                let mark = &mut marks[side as usize];
                if *mark == UNSEEN {
                    path.push(Visit { sides_left: [next, end], ..visit });
                    time += 1;
                    *mark = time;
                    let holds_wanted = places.wanted[side as usize].is_true(domains);
                    visit = Visit {
                        place: side,
                        sides_left: places.range_of_sides(side as usize),
                        low: time,
                        holds_wanted,
                    };
                    continue 'visiting;
                }
                visit.low = visit.low.min(*mark);
            }
            let Some(parent) = path.pop() else { return };
            let parts_wanted = visit.holds_wanted & (visit.low >= marks[parent.place as usize]);
            if parts_wanted && !places.passable[parent.place as usize].is_true(domains) {
                cuts.push(parent.place);
            }
            visit = Visit {
                low: parent.low.min(visit.low),
                holds_wanted: parent.holds_wanted | visit.holds_wanted,
                ..parent
            };
        }
    }

    /// Gives `piece` to all that `start` can reach through places that `admits`, which also sees those that it refuses.
    fn flood(&mut self, places: &Places, start: usize, piece: u32, mut admits: impl FnMut(Literal, &mut u32) -> bool) {
        self.marks[start] = piece;
        self.frontier.push(to_u32(start));
        while let Some(place) = self.frontier.pop() {
            for &side in places.sides(place as usize) {
                let mark = &mut self.marks[side as usize];
                if *mark != piece && admits(places.passable[side as usize], mark) {
                    *mark = piece;
                    self.frontier.push(side);
                }
            }
        }
    }

    fn cheapest_wanted(&self, wanted: &[Literal], why: &Explanation) -> Option<usize> {
        let places = (0..wanted.len()).filter(|&it| self.marks[it] == UNSEEN && wanted[it].is_true(why.domains));
        places.min_by_key(|&it| if wanted[it].is_fixed() { 0 } else { why.price(wanted[it].var) })
    }
}

impl Constraint for Connected {
    fn scope(&self) -> &[Var] {
        &self.statement.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let (domains, &Statement { is_asserted, ref places, ref literals, .. }) = (store.domains(), &*self.statement);
        if !is_asserted && literals.iter().any(|it| !it.is_true(domains) && !it.is_false(domains)) {
            return Ok(());
        }
        let places @ Places { passable, wanted, .. } = self.contractions.smallest(places, domains);
        let root = wanted.iter().position(|literal| literal.is_true(domains));
        let Some(root) = root else { return if is_asserted { Ok(()) } else { Err(Conflict) } };
        self.walk.search(places, root, domains);
        let Walk { marks, cuts, cut_off, .. } = &mut self.walk;
        cut_off.clear();
        for (place, (&mark, literal)) in (0..).zip(marks.iter().zip(wanted)) {
            if (mark == UNSEEN || mark == BLOCKED) && !literal.is_false(domains) {
                cut_off.push(place);
            }
        }
        let is_parted = cut_off.iter().any(|&place| wanted[place as usize].is_true(domains));
        if !is_asserted {
            return if is_parted { Ok(()) } else { Err(Conflict) };
        } else if is_parted {
            return Err(Conflict);
        }
        cut_off.iter().map(|&place| wanted[place as usize]).try_for_each(|it| store.remove(it.var, it.values))?;
        // In this order, what follows owes nothing to which contraction was at hand.
        cuts.sort_unstable();
        cuts.iter().map(|&cut| passable[cut as usize]).try_for_each(|it| store.keep(it.var, it.values))
    }

    /// Two wanted places, and the impassable ones that stand between them.
    fn explain(&mut self, why: &mut Explanation) -> bool {
        let (domains, walk, Statement { is_asserted, places, .. }) = (why.domains, &mut self.walk, &*self.statement);
        walk.marks.clear();
        walk.marks.resize(places.wanted.len(), UNSEEN);
        let Some(first) = walk.cheapest_wanted(&places.wanted, why).filter(|_| *is_asserted) else { return false };
        walk.flood(places, first, NEAR, |literal, mark| {
            *mark = BLOCKED;
            !literal.is_false(domains)
        });
        let Some(second) = walk.cheapest_wanted(&places.wanted, why) else { return false };
        why.literals.extend([first, second].map(|place| places.wanted[place]));
        walk.flood(places, second, BEYOND, |literal, mark| {
            if *mark == BLOCKED {
                why.literals.push(!literal);
                *mark = NEAR;
            }
            *mark == UNSEEN
        });
        true
    }

    fn watched(&self, position: usize) -> Option<[Set; 2]> {
        let values = self.statement.literals[position].values;
        Some([values, !values])
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        !self.statement.has_repeats
    }
}
