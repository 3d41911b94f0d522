//! Plain data: the grid, values and variables, the terms that rules come to, and the IR.

mod clause;
mod field;
mod graph;
pub mod ir;
mod layout;
pub mod narrow;
mod pages;
mod polyomino;
pub mod random;
pub mod set;
mod site;
mod target;
pub mod terms;
mod values;

pub use clause::{Clause, ClauseList, Literal};
pub use field::{Declaration, Declarations, Field, FieldId, Fields, Sites, Variable};
pub use graph::{Exit, Graph, Join, NodeId};
pub use layout::{Division, Layout, SIDE_STEPS};
pub use pages::{ELSEWHERE, Pages};
pub use polyomino::Polyomino;
pub use set::Set;
pub use site::{Site, rim_of};
pub use target::Target;
pub use values::{Symbols, Values};

/// A variable. In a grid it is a cell's position in reading order.
pub type Var = usize;
pub type Vars = smallvec::SmallVec<[Var; 6]>;
