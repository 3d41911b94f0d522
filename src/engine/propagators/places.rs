//! The graph that `Connected` searches, and smaller ones that stand in for it while their premises hold.

use std::sync::Arc;

use crate::model::ir::Vertex;
use crate::model::narrow::to_u32;
use crate::model::{Literal, Set};

/// The turns between two tries to contract, at first and at most.
const MIN_WAIT: u32 = 4;
const MAX_WAIT: u32 = 256;
const GONE: u32 = u32::MAX;

pub struct Places {
    pub passable: Vec<Literal>,
    pub wanted: Vec<Literal>,
    /// The sides of all places end to end, and where each place's start.
    pub sides: Vec<u32>,
    starts: Vec<u32>,
}

impl Places {
    pub fn new(vertices: &[Vertex]) -> Self {
        let (mut sides, mut starts) = (Vec::with_capacity(4 * vertices.len()), vec![0]);
        for vertex in vertices {
            sides.extend_from_slice(&vertex.sides);
            starts.push(to_u32(sides.len()));
        }
        let (passable, wanted) = vertices.iter().map(|vertex| (vertex.is_passable, vertex.is_wanted)).unzip();
        Self { passable, wanted, sides, starts }
    }

    #[inline]
    pub fn sides(&self, place: usize) -> &[u32] {
        &self.sides[self.starts[place] as usize..self.starts[place + 1] as usize]
    }

    /// Where its sides start and end among `sides`.
    #[inline]
    pub fn range_of_sides(&self, place: usize) -> [u32; 2] {
        [self.starts[place], self.starts[place + 1]]
    }

    /// Its one or two literals, less any that is fixed.
    pub fn literals(&self, place: usize) -> impl Iterator<Item = Literal> {
        let (passable, wanted) = (self.passable[place], self.wanted[place]);
        [passable, if wanted == passable { Literal::TRUE } else { wanted }].into_iter().filter(|it| !it.is_fixed())
    }

    /// Whether it is passable, if all about it is settled.
    #[inline]
    fn settled(&self, place: usize, domains: &[Set]) -> Option<bool> {
        let (passable, wanted) = (self.passable[place], self.wanted[place]);
        match passable.is_true(domains) {
            true => (wanted.is_true(domains) || wanted.is_false(domains)).then_some(true),
            false => (passable.is_false(domains) && wanted.is_false(domains)).then_some(false),
        }
    }

    /// Leaves out the settled places that are impassable, and makes one of each piece of the others. The open places
    /// keep their order. `None` if too few are newly settled.
    fn contracted(&self, domains: &[Set]) -> Option<Contraction> {
        let count = self.passable.len();
        let settled: Vec<Option<bool>> = (0..count).map(|place| self.settled(place, domains)).collect();
        let premises = (0..count).filter(|&place| settled[place].is_some()).flat_map(|place| self.literals(place));
        let premises: Vec<Literal> = premises.map(|it| if it.is_true(domains) { it } else { !it }).collect();
        if 4 * premises.len() <= count {
            return None;
        }

        let mut smaller = Self::new(&[]);
        let (mut index_of, mut members, mut ends) = (vec![GONE; count], Vec::with_capacity(count), Vec::new());
        for first in (0..count).filter(|&place| settled[place] != Some(false)) {
            if index_of[first] != GONE {
                continue;
            }
            let (index, mut next) = (to_u32(ends.len()), members.len());
            let (mut passable, mut wanted) = (self.passable[first], self.wanted[first]);
            index_of[first] = index;
            members.push(first);
            if settled[first].is_some() {
                (passable, wanted) = (Literal::TRUE, Literal::FALSE);
                while let Some(&member) = members.get(next) {
                    next += 1;
                    if self.wanted[member].is_true(domains) {
                        wanted = Literal::TRUE;
                    }
                    for side in self.sides(member).iter().map(|&side| side as usize) {
                        if settled[side] == Some(true) && index_of[side] == GONE {
                            index_of[side] = index;
                            members.push(side);
                        }
                    }
                }
            }
            smaller.passable.push(passable);
            smaller.wanted.push(wanted);
            ends.push(members.len());
        }

        let mut start = 0;
        for (index, end) in (0..).zip(ends) {
            for &member in &members[start..end] {
                let sides = self.sides(member).iter().map(|&side| index_of[side as usize]);
                smaller.sides.extend(sides.filter(|&side| side != GONE && side != index));
            }
            smaller.starts.push(to_u32(smaller.sides.len()));
            start = end;
        }
        Some(Contraction { places: smaller, premises })
    }
}

struct Contraction {
    places: Places,
    premises: Vec<Literal>,
}

/// Contractions of some places, each of the one before.
#[derive(Clone)]
pub struct Contractions {
    stack: Vec<Arc<Contraction>>,
    /// The turns since the last try. The `wait` grows while contractions are undone too soon to pay.
    turns: u32,
    wait: u32,
}

impl Contractions {
    pub fn new() -> Self {
        Self { stack: Vec::new(), turns: 0, wait: MIN_WAIT }
    }

    /// Places that are cut off and cut apart just as `whole` is, on these domains.
    pub fn smallest<'a>(&'a mut self, whole: &'a Places, domains: &[Set]) -> &'a Places {
        let holds = |contraction: &Arc<Contraction>| contraction.premises.iter().all(|it| it.is_true(domains));
        self.turns += 1;
        if let Some(broken) = self.stack.iter().position(|it| !holds(it)) {
            self.stack.truncate(broken);
            let has_paid = self.turns > MIN_WAIT;
            self.wait = if has_paid { MIN_WAIT.max(self.wait / 2) } else { MAX_WAIT.min(2 * self.wait) };
        }
        if self.turns > self.wait {
            self.turns = 0;
            let next = self.stack.last().map_or(whole, |last| &last.places).contracted(domains);
            self.stack.extend(next.map(Arc::new));
        }
        self.stack.last().map_or(whole, |last| &last.places)
    }
}
