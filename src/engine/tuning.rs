//! The settings of the plain search that depend on the size of the board.

use crate::model::Board;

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
