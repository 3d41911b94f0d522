//! The settings of a search: when it takes more trouble, and what depends on the size of the board.

use super::Search;
use crate::engine::Board;

pub struct Tuning {
    /// The search left is taken as this root of the number of assignments left.
    pub degree: usize,
    /// How far the estimate of a guess's impact moves towards each observation.
    pub learning_rate: f32,
    /// The calls that an implied constraint earns by pruning.
    pub credit_for_pruning: i32,
}

impl Tuning {
    /// On a large board a guess changes more, costs more and comes up less often.
    pub fn of(board: &Board) -> Self {
        match board.is_large() {
            false => Self { degree: 10, learning_rate: 0.1, credit_for_pruning: 3 },
            true => Self { degree: 25, learning_rate: 0.3, credit_for_pruning: 30 },
        }
    }
}

/// The guesses after which a search goes on to its next stage. No answer depends on them.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// The quick model gets enough to fill an open grid, and about as many more as the thorough one costs to set up.
    pub quick_for_each_variable: u64,
    pub quick: u64,
    /// A search that learns loses all that it has learnt with its model, and long diagrams take time to make.
    pub quick_for_learning: u64,
    /// For a thorough model that is not the last.
    pub thorough: u64,
    /// The stubborn model is far the quicker or far the slower, so it gets only a try.
    pub stubborn: u64,
    /// A search that finds solutions more often than this is not split.
    pub for_each_solution: u64,
    pub plain: Splitting,
    /// Pieces that learn cannot share their lessons.
    pub learning: Splitting,
}

#[derive(Clone, Copy, Debug)]
pub struct Splitting {
    /// So many guesses without a solution prove a search hard.
    pub first: u64,
    /// There are one or two pieces for each so many guesses made so far. It is above 0.
    pub for_each_piece: u64,
}

impl Thresholds {
    pub const USUAL: Self = Self {
        quick_for_each_variable: 1,
        quick: 60,
        quick_for_learning: 2000,
        thorough: 60_000,
        stubborn: 50_000,
        for_each_solution: 50,
        plain: Splitting { first: 5000, for_each_piece: 4000 },
        learning: Splitting { first: 100_000, for_each_piece: 100_000 },
    };

    pub fn splitting(&self, search: &Search) -> Splitting {
        if search.learns() { self.learning } else { self.plain }
    }
}
