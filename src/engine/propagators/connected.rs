//! The wanted places are joined through passable ones.
//!
//! A place that cannot reach a wanted one is not wanted, and one whose loss would part two wanted ones is passable.
//! Those are the cut vertices of a lowlink search.

use std::sync::Arc;

use crate::engine::{Conflict, Constraint, Cost, Explanation, Pruned, Store};
use crate::model::ir::Vertex;
use crate::model::narrow::to_u32;
use crate::model::{Literal, Set, Var};

/// What does not change in a search.
struct Places {
    passable: Vec<Literal>,
    wanted: Vec<Literal>,
    /// The sides of all places end to end, and where each place's start.
    sides: Vec<u32>,
    starts: Vec<u32>,
    /// The literals of the scope, and their variables.
    literals: Vec<Literal>,
    vars: Vec<Var>,
    has_repeats: bool,
}

impl Places {
    #[inline]
    fn sides(&self, place: usize) -> &[u32] {
        &self.sides[self.starts[place] as usize..self.starts[place + 1] as usize]
    }
}

/// A place on the path of the search.
#[derive(Clone, Copy)]
struct Visit {
    place: u32,
    next_side: u32,
    /// The earliest time that its subtree touches.
    low: u32,
    holds_wanted: bool,
}

#[derive(Clone)]
pub struct Connected {
    is_asserted: bool,
    places: Arc<Places>,
    /// Room for when the search found each place, or for the piece that it is in.
    marks: Vec<u32>,
    path: Vec<Visit>,
    cuts: Vec<u32>,
    frontier: Vec<u32>,
}

const UNSEEN: u32 = 0;
/// It is later than any time, so it never lowers one.
const BLOCKED: u32 = u32::MAX;
const NEAR: u32 = 1;
const BEYOND: u32 = 2;

impl Connected {
    pub fn new(is_asserted: bool, vertices: Vec<Vertex>) -> Self {
        let own =
            |place: &Vertex| [Some(place.is_passable), Some(place.is_wanted).filter(|&it| it != place.is_passable)];
        let literals: Vec<Literal> = vertices.iter().flat_map(own).flatten().filter(|it| !it.is_fixed()).collect();
        let vars: Vec<Var> = literals.iter().map(|literal| literal.var).collect();
        let mut sorted = vars.clone();
        sorted.sort_unstable();
        let (mut sides, mut starts) = (Vec::with_capacity(4 * vertices.len()), vec![0]);
        for vertex in &vertices {
            sides.extend_from_slice(&vertex.sides);
            starts.push(to_u32(sides.len()));
        }
        let places = Places {
            passable: vertices.iter().map(|it| it.is_passable).collect(),
            wanted: vertices.iter().map(|it| it.is_wanted).collect(),
            has_repeats: sorted.windows(2).any(|pair| pair[0] == pair[1]),
            sides,
            starts,
            literals,
            vars,
        };
        let (path, cuts, frontier) = Default::default();
        Self { is_asserted, places: Arc::new(places), marks: vec![UNSEEN; vertices.len()], path, cuts, frontier }
    }

    fn mark_blocked(&mut self, domains: &[Set]) {
        for (mark, literal) in self.marks.iter_mut().zip(&self.places.passable) {
            *mark = if literal.is_false(domains) { BLOCKED } else { UNSEEN };
        }
    }

    /// Visits all that `root` can reach, and lists the cut places.
    fn search(&mut self, root: usize, domains: &[Set]) {
        self.mark_blocked(domains);
        let Self { places, marks, path, cuts, .. } = self;
        cuts.clear();
        let mut time = 1;
        let mut visit = Visit { place: to_u32(root), next_side: places.starts[root], low: time, holds_wanted: true };
        marks[root] = time;
        loop {
            let end = places.starts[visit.place as usize + 1];
            let mut unseen = None;
            while visit.next_side < end && unseen.is_none() {
                let side = places.sides[visit.next_side as usize] as usize;
                visit.next_side += 1;
                match marks[side] {
                    UNSEEN => unseen = Some(side),
                    seen => visit.low = visit.low.min(seen),
                }
            }
            if let Some(side) = unseen {
                path.push(visit);
                time += 1;
                marks[side] = time;
                let holds_wanted = places.wanted[side].is_true(domains);
                visit = Visit { place: to_u32(side), next_side: places.starts[side], low: time, holds_wanted };
                continue;
            }
            let Some(parent) = path.pop() else { return };
            if visit.holds_wanted && visit.low >= marks[parent.place as usize] {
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
    fn flood(&mut self, start: usize, piece: u32, mut admits: impl FnMut(Literal, &mut u32) -> bool) {
        self.marks[start] = piece;
        self.frontier.push(to_u32(start));
        while let Some(place) = self.frontier.pop() {
            for &side in self.places.sides(place as usize) {
                let mark = &mut self.marks[side as usize];
                if *mark != piece && admits(self.places.passable[side as usize], mark) {
                    *mark = piece;
                    self.frontier.push(side);
                }
            }
        }
    }

    fn cheapest_wanted(&self, why: &Explanation) -> Option<usize> {
        let wanted = &self.places.wanted;
        let places = (0..wanted.len()).filter(|&it| self.marks[it] == UNSEEN && wanted[it].is_true(why.domains));
        places.min_by_key(|&it| if wanted[it].is_fixed() { 0 } else { why.price(wanted[it].var) })
    }
}

impl Constraint for Connected {
    fn scope(&self) -> &[Var] {
        &self.places.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let domains = store.domains();
        if !self.is_asserted && self.places.literals.iter().any(|it| !it.is_true(domains) && !it.is_false(domains)) {
            return Ok(());
        }
        let root = self.places.wanted.iter().position(|literal| literal.is_true(domains));
        let Some(root) = root else { return if self.is_asserted { Ok(()) } else { Err(Conflict) } };
        self.search(root, domains);
        let Places { passable, wanted, .. } = &*self.places;
        let is_cut_off = |place: usize| self.marks[place] == UNSEEN || self.marks[place] == BLOCKED;
        if !self.is_asserted {
            let is_parted = (0..wanted.len()).any(|place| is_cut_off(place) && wanted[place].is_true(domains));
            return if is_parted { Ok(()) } else { Err(Conflict) };
        }
        self.frontier
            .extend((0..wanted.len()).filter(|&it| is_cut_off(it) & !wanted[it].is_false(domains)).map(to_u32));
        let cut_off = self.frontier.drain(..);
        if cut_off.as_slice().iter().any(|&place| wanted[place as usize].is_true(domains)) {
            return Err(Conflict);
        }
        cut_off
            .map(|place| wanted[place as usize])
            .try_for_each(|literal| store.remove(literal.var, literal.values))?;
        self.cuts.iter().map(|&cut| passable[cut as usize]).try_for_each(|it| store.keep(it.var, it.values))
    }

    /// Two wanted places, and the impassable ones that stand between them.
    fn explain(&mut self, why: &mut Explanation) -> bool {
        let domains = why.domains;
        self.marks.fill(UNSEEN);
        let Some(first) = self.cheapest_wanted(why).filter(|_| self.is_asserted) else { return false };
        self.flood(first, NEAR, |literal, mark| {
            *mark = BLOCKED;
            !literal.is_false(domains)
        });
        let Some(second) = self.cheapest_wanted(why) else { return false };
        why.literals.extend([first, second].map(|place| self.places.wanted[place]));
        self.flood(second, BEYOND, |literal, mark| {
            if *mark == BLOCKED {
                why.literals.push(!literal);
                *mark = NEAR;
            }
            *mark == UNSEEN
        });
        true
    }

    fn watched(&self, position: usize) -> Option<[Set; 2]> {
        Some([self.places.literals[position].values, !self.places.literals[position].values])
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        !self.places.has_repeats
    }
}
