//! What an expression is worth.

use std::rc::Rc;

use crate::model::Var;
use crate::terms::{Number, TRUE, Truth};

#[derive(Clone, Debug)]
pub enum Value {
    Truth(Truth),
    Amount(Amount),
    Cell(Cell),
    List(List),
    /// The truths whose stretches `runs` measures.
    Runs(Rc<[Truth]>),
}

/// A number, and whether it exists.
#[derive(Clone, Copy, Debug)]
pub struct Amount {
    pub number: Number,
    pub exists: Truth,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub place: Var,
    pub var: Var,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub is_present: Truth,
    pub value: Value,
}

pub type List = Rc<[Member]>;

impl From<Number> for Amount {
    fn from(number: Number) -> Self {
        Self { number, exists: TRUE }
    }
}

impl From<Value> for Member {
    fn from(value: Value) -> Self {
        Self { is_present: TRUE, value }
    }
}

impl Value {
    pub fn fixed(value: i64) -> Self {
        Self::Amount(Number::Fixed(value).into())
    }

    pub fn cell(place: Var) -> Self {
        Self::Cell(Cell { place, var: place })
    }

    pub fn list(values: impl IntoIterator<Item = Self>) -> Self {
        Self::List(values.into_iter().map(Member::from).collect())
    }

    pub fn cells(places: impl IntoIterator<Item = Var>) -> Self {
        Self::list(places.into_iter().map(Self::cell))
    }

    pub fn description(&self) -> &'static str {
        match self {
            Self::Truth(_) => "a truth",
            Self::Amount(_) => "a number",
            Self::Cell(_) => "a cell",
            Self::List(_) => "a list",
            Self::Runs(_) => "`runs(…)`",
        }
    }
}
