//! Where a hidden layer's values are only labels, every renaming of a solution is the same answer. One is enough.

use std::sync::Arc;

use super::Lowering;
use crate::ir::Automaton;
use crate::terms::{Swap, Truth};

impl Lowering<'_> {
    /// Has labels first appear in ascending order. `clues` must be all that the model holds.
    pub fn break_symmetry(&mut self, clues: &[Truth]) {
        let puzzle = self.puzzle;
        for layer in puzzle.declared.iter().filter(|it| it.declaration.is_hidden && it.declaration.is_layer) {
            let (count, vars) = (layer.declaration.values.len(), layer.vars.start as u32..layer.vars.end as u32);
            let whole = self.terms.all(clues);
            // A swap and a rotation make every renaming between them.
            let swap: Vec<usize> =
                (0..count).map(|label| if label < 2 { (label + 1) % count.min(2) } else { label }).collect();
            let rotation: Vec<usize> = (0..count).map(|label| (label + 1) % count).collect();
            if [swap, rotation].iter().all(|new| self.terms.rebuilt(whole, Swap::Rename(vars.clone(), new)) == whole) {
                let labels: Arc<[i64]> = (0..count as i64).collect();
                let inputs: Vec<_> = puzzle
                    .layout
                    .cells()
                    .map(|cell| self.terms.lookup(vars.start + cell as u32, labels.clone()))
                    .collect();
                let is_in_order = self.terms.accepts(&Arc::new(Automaton::of_first_comers(count)), &inputs);
                self.require(is_in_order, &[]);
            }
        }
    }
}
