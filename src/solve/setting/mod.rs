//! What a setter needs of the solver: a solution at random, and clues that hold in it.

mod fitting;
mod places;
mod sampling;
mod strokes;

pub use fitting::{Fitter, is_label};
pub use places::{Occupancy, Place, Siting, kinds_rules, natural_places, own_rules, stated_subjects, varied_rules};
pub use sampling::{Sampler, random_solution};
pub use strokes::{Stroke, drawn_clues};
