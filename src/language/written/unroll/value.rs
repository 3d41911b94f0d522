//! What an expression is worth.

use std::rc::Rc;

use super::groups::Cluster;
use crate::model::terms::{NetworkId, Number, Patch, TRUE, Truth};
use crate::model::{Site, Sites, Var};

#[derive(Clone, Debug)]
pub enum Value {
    Truth(Truth),
    Amount(Amount),
    Cell(Cell),
    /// What `at` gives off the board. Its number does not exist, and it is no place.
    NoCell,
    List(List),
    /// The truths whose stretches `runs` measures.
    Runs(Rc<[Truth]>),
    Place(Landmark),
    /// An open list of the places of a group, or of something about each. It is spelt out only where it must be.
    Cluster(Rc<Cluster>),
    /// An open list of all the groups of a network.
    Groups(NetworkId),
    Shape(Patch),
    /// A clue's `?`, which its rule only equates with something.
    SomeNumber,
}

/// A place other than a cell.
#[derive(Clone, Copy, Debug)]
pub struct Landmark {
    pub site: Site,
    /// Whether it is a track, a fence or a corner; `Nowhere` for `outside`.
    pub sort: Sites,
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

#[derive(Clone, Debug)]
pub struct List {
    members: Rc<[Member]>,
    /// How many lists lie inside one another in it. Dropping one recurses so deep.
    pub depth: usize,
}

impl List {
    pub fn new(members: impl Into<Rc<[Member]>>) -> Self {
        let members = members.into();
        let depth_of = |member: &Member| if let Value::List(list) = &member.value { list.depth } else { 0 };
        Self { depth: 1 + members.iter().map(depth_of).max().unwrap_or(0), members }
    }

    /// Whether something else holds it too, such as a name, so that it may be met again.
    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.members) > 1
    }
}

impl FromIterator<Member> for List {
    fn from_iter<I: IntoIterator<Item = Member>>(members: I) -> Self {
        Self::new(Rc::from_iter(members))
    }
}

impl std::ops::Deref for List {
    type Target = [Member];

    #[inline]
    fn deref(&self) -> &[Member] {
        &self.members
    }
}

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

    #[inline]
    pub fn as_fixed(&self) -> Option<i64> {
        if let Self::Amount(Amount { number: Number::Fixed(number), exists: TRUE }) = *self {
            Some(number)
        } else {
            None
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Cluster(_) | Self::Groups(_))
    }

    pub fn description(&self) -> &'static str {
        match self {
            Self::Truth(_) => "a truth",
            Self::Amount(_) => "a number",
            Self::Cell(_) => "a cell",
            Self::NoCell => "a cell that does not exist",
            Self::List(_) | Self::Cluster(_) | Self::Groups(_) => "a list",
            Self::Place(Landmark { sort: Sites::Tracks, .. }) => "a track",
            Self::Place(Landmark { sort: Sites::Fences, .. }) => "a fence",
            Self::Place(Landmark { sort: Sites::Corners, .. }) => "a corner",
            Self::Place(_) => "`outside`",
            Self::Shape(_) => "a shape",
            Self::SomeNumber => "`?`",
            Self::Runs(_) => "`runs(…)`",
        }
    }
}
