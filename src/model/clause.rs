//! Literals and clauses: the form in which the engine keeps what it learns.

use smallvec::SmallVec;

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
