//! Literals and clauses: the form in which the engine keeps what it learns.

use std::ops::Range;

use smallvec::SmallVec;

use super::narrow::to_u32;
use super::{Set, Var};

/// The claim that a variable has one of some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub var: Var,
    pub values: Set,
}

impl Literal {
    pub const TRUE: Self = Self { var: 0, values: !0 };
    pub const FALSE: Self = Self { var: 0, values: 0 };

    #[inline]
    pub fn is_true(self, domains: &[Set]) -> bool {
        domains[self.var] & !self.values == 0
    }

    #[inline]
    pub fn is_false(self, domains: &[Set]) -> bool {
        domains[self.var] & self.values == 0
    }

    /// Whether it is the same whatever the variables are.
    pub fn is_fixed(self) -> bool {
        self.values == 0 || self.values == !0
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { values: !self.values, ..self }
    }
}

/// One of the literals is true. No variable comes twice.
pub type Clause = SmallVec<[Literal; 4]>;

/// Clauses end to end. A model may have a great many, and this one list goes all the way to its search.
#[derive(Clone, Debug, Default)]
pub struct ClauseList {
    literals: Vec<Literal>,
    ends: Vec<u32>,
}

impl ClauseList {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn push(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.literals.extend(clause);
        self.ends.push(to_u32(self.literals.len()));
    }

    pub fn append(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
        } else {
            other.iter().for_each(|clause| self.push(clause.iter().copied()));
        }
    }

    #[inline]
    fn start_of(&self, clause: usize) -> usize {
        clause.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    /// Where each clause lies among the literals.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.ends.iter().enumerate().map(|(clause, &end)| self.start_of(clause)..end as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        self.ranges().map(|range| &self.literals[range])
    }

    pub fn into_literals(self) -> Vec<Literal> {
        self.literals
    }

    /// From the clause `first` on, drops those that are true, and the literals that are false. A clause that is then
    /// down to one literal, or to `Literal::FALSE`, goes to `take_unit`, which may narrow the domains for the rest.
    #[inline]
    pub fn simplify(&mut self, first: usize, domains: &mut [Set], mut take_unit: impl FnMut(Literal, &mut [Set])) {
        let mut start = self.start_of(first);
        let (mut kept_clauses, mut kept_literals) = (first, start);
        for clause in first..self.ends.len() {
            let (mut is_true, mut next) = (false, kept_literals);
            for index in start..self.ends[clause] as usize {
                let literal = self.literals[index];
                is_true |= literal.is_true(domains);
                self.literals[next] = literal;
                next += usize::from(!literal.is_false(domains));
            }
            start = self.ends[clause] as usize;
            match self.literals[kept_literals..next] {
                _ if is_true => {}
                [] => take_unit(Literal::FALSE, domains),
                [only] => take_unit(only, domains),
                _ => {
                    self.ends[kept_clauses] = to_u32(next);
                    (kept_clauses, kept_literals) = (kept_clauses + 1, next);
                }
            }
        }
        self.ends.truncate(kept_clauses);
        self.literals.truncate(kept_literals);
    }
}
