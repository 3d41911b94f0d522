//! The shared constraints that rules are built from. They know values, but no grid and no text.

mod all_different;
mod any_of;
mod at_least;
mod combinations;
mod few_sets;
mod overlaps;
mod predicate;
mod relation;
mod same_values;
mod sum;
mod table;
mod weighted_sum;

pub use all_different::AllDifferent;
pub use any_of::{Alternative, AnyOf};
pub use at_least::AtLeast;
pub use combinations::{OneOfSets, SetsBySum};
pub use few_sets::{FewSets, SetFamily};
pub use overlaps::overlaps;
pub use predicate::Predicate;
pub use relation::{Pairs, Relation};
pub use same_values::SameValues;
pub use sum::Sum;
pub use table::{Tabulation, tabulate};
pub use weighted_sum::WeightedSum;
