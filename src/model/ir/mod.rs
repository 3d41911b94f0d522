//! Constraints as plain data. A list of them says all that a puzzle asks.

mod automaton;
mod diagram;
mod graphs;
mod pairs;
mod plain;

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

pub use automaton::Automaton;
pub use diagram::{Diagram, PathListing};
pub use graphs::{Evaluated, Gauge, NodeWeight, Totals, Vertex};
pub use pairs::Pairs;

use crate::model::{ClauseList, Graph, Literal, Set, Target, Values, Var, Vars};

/// Past these, cells that must differ are told so by clauses, and not by the board of peers.
pub const MAX_GROUPED_VARS: usize = 1 << 16;

/// Where a constraint speaks of numbers, its variables have the main grid's values.
#[derive(Clone, Debug)]
pub enum Ir {
    /// Nothing meets it.
    Impossible,
    /// Each row, column and region of the layout holds every value once.
    Houses,
    Allow {
        vars: Vars,
        values: Set,
    },
    /// The two variables of each link are one of the pairs.
    Relation {
        links: SmallVec<[[Var; 2]; 1]>,
        pairs: Arc<Pairs>,
    },
    /// At least so many have one of the values.
    AtLeast {
        count: usize,
        values: Set,
        vars: Vars,
    },
    Distinct {
        vars: Vars,
    },
    /// They are distinct, and may have so few values between them that one has only one place. It goes with `Distinct`.
    Crowded {
        vars: Vars,
    },
    /// They are distinct, and hold one of the sets between them.
    OneOfSets {
        vars: Vars,
        sets: Vec<Set>,
    },
    /// A variable may come more than once.
    Balance {
        added: Vars,
        subtracted: Vars,
        difference: i64,
    },
    /// As `Balance`, with each value counting for its weight.
    Weighed {
        added: Vars,
        subtracted: Vars,
        weights: Arc<[i64]>,
        difference: i64,
    },
    EqualTotals {
        groups: Vec<Vec<Var>>,
    },
    /// The two hold the same values, as often.
    SameValues {
        some: Vars,
        others: Vars,
    },
    Cage {
        operation: Operation,
        vars: Vars,
        target: Target,
    },
    /// The inner ones lie strictly between the two ends.
    Between {
        line: Vars,
    },
    /// A whole house, and the total between its least and greatest values.
    Sandwich {
        line: Vars,
        total: i64,
    },
    /// A whole house, and how many exceed all before them.
    Skyline {
        line: Vars,
        seen: usize,
    },
    Clauses(ClauseList),
    Linear(Linear),
    /// So many have their second value, and no two in one slot or in two in a row. It goes with what says each.
    SpacedCount {
        vars: Vec<Var>,
        slot_size: usize,
        count: usize,
    },
    /// The lists, each counted as far as its first false literal, make the total. No variable comes twice.
    LeadingTotal {
        lists: Vec<Vec<Literal>>,
        total: usize,
    },
    /// The values, in order, follow a path through the diagram.
    Diagram {
        vars: Vec<Var>,
        diagram: Arc<Diagram>,
    },
    /// Whether the wanted places are joined, through passable ones.
    Connected {
        is_asserted: bool,
        places: Vec<Vertex>,
    },
    /// Those places are joined, and number at most so many. It goes with `Connected`.
    Reach {
        most: usize,
        places: Vec<Vertex>,
    },
    /// No joins close on themselves.
    Acyclic(Arc<Graph<Literal>>),
    /// A join holds wherever others lead from one of its ends to the other.
    Rooms(Arc<Graph<Literal>>),
    /// Each literal is true exactly where its node is the first of a group.
    Firsts {
        graph: Arc<Graph<Literal>>,
        firsts: Vec<Literal>,
    },
    Totals(Box<Totals>),
    Evaluated(Evaluated),
    /// The variables with true literals differ, and hold the needed values between them.
    DistinctAmong {
        members: Vec<(Literal, Var)>,
        needed: Set,
    },
    /// Each two neighbours are in one region where their literal is true. A region has this size, and no value twice.
    Regions {
        size: usize,
        borders: Vec<([Var; 2], Literal)>,
    },
    If {
        condition: Literal,
        then: Box<Ir>,
    },
}

/// What makes a cage's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Sum,
    Difference,
    Product,
    Quotient,
    /// Any of the four above.
    Hidden,
    Tower,
    BitwiseOr,
}

/// Each variable adds the weight of its value. The total lies within the bounds, or outside if it `is_denied`.
#[derive(Clone, Debug)]
pub struct Linear {
    /// No variable comes twice.
    pub terms: Vec<(Var, Levels)>,
    pub low: i64,
    pub high: i64,
    pub is_denied: bool,
}

/// Weights, ascending, each with the values that have it.
pub type Levels = SmallVec<[(i64, Set); 2]>;

pub fn levels_of(weights: impl IntoIterator<Item = i64>) -> Levels {
    let mut levels = Levels::new();
    for (index, weight) in weights.into_iter().enumerate() {
        match levels.binary_search_by_key(&weight, |level| level.0) {
            Ok(at) => levels[at].1 |= 1 << index,
            Err(at) => levels.insert(at, (weight, 1 << index)),
        }
    }
    levels
}

/// All the constraints of one clue.
pub type Irs = SmallVec<[Ir; 1]>;

impl Ir {
    #[inline]
    pub fn alone(self) -> Irs {
        smallvec![self]
    }

    pub fn total(cells: &[Var], total: i64) -> Self {
        Self::Cage { operation: Operation::Sum, vars: cells.into(), target: Target::Small(total) }
    }

    /// Holds each of the pairs to `test`.
    pub fn relate(vars: impl IntoIterator<Item = [Var; 2]>, values: &Values, test: impl Fn(i64, i64) -> bool) -> Self {
        let rows = values.iter().map(|&a| values.matching(|b| test(a, b))).collect();
        Self::Relation { links: vars.into_iter().collect(), pairs: Arc::new(Pairs::new(rows, values.len())) }
    }

    /// Holds each cell and the next to `test`.
    pub fn relate_steps(cells: &[Var], values: &Values, test: impl Fn(i64, i64) -> bool) -> Self {
        Self::relate(cells.windows(2).map(|pair| [pair[0], pair[1]]), values, test)
    }
}
