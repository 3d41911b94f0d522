//! A clue on distinct cells that does not care for their order, as a choice among sets of values.

use super::Lowering;
use crate::language::written::group_of;
use crate::model::ir::Ir;
use crate::model::narrow::to_u32;
use crate::model::terms::{MAX_SHAPE_SIZE, Swap, Truth};
use crate::model::{Set, Var, set};

const MAX_VALUES: usize = 10;
/// Fewer conditions on several cells do as well by themselves.
const MIN_WIDE_CONDITIONS: usize = 3;

impl Lowering<'_> {
    /// False, with nothing posted, if the conditions are not of that kind.
    pub fn post_as_sets(&mut self, conditions: &[Truth], cells: &[Var]) -> bool {
        let (puzzle, values) = (self.puzzle, self.puzzle.values.len());
        let is_wide = |&&it: &&Truth| self.terms.truth_extent(it).scope.vars().is_none_or(|vars| vars.len() > 2);
        let may_suit = values <= MAX_VALUES
            && (3..=values).contains(&cells.len())
            && conditions.iter().filter(is_wide).count() >= MIN_WIDE_CONDITIONS
            && self.board.all_differ(cells);
        if !may_suit {
            return false;
        }
        let (groups, others): (Vec<Truth>, Vec<Truth>) = conditions
            .iter()
            .partition(|&&it| group_of(&self.terms, it, puzzle).is_some_and(|it| self.board.all_differ(&it)));
        let whole = self.terms.all(&others);
        let is_own = self.terms.truth_extent(whole).size <= 8 * MAX_SHAPE_SIZE
            && !self.terms.is_about_networks(whole)
            && self.terms.vars_under(&[whole]).iter().all(|var| cells.contains(var));
        let mut exchanges = cells.windows(2).map(|pair| Swap::Exchange(to_u32(pair[0]), to_u32(pair[1])));
        if !is_own || !exchanges.all(|swap| self.terms.rebuilt(whole, swap) == whole) {
            return false;
        }
        let is_met = |&chosen: &Set| {
            let indices: Vec<usize> = set::members(chosen).collect();
            let index_of = |var: u32| cells.iter().position(|&cell| cell == var as Var).map_or(0, |at| indices[at]);
            self.terms.evaluator(index_of).truth(whole)
        };
        let sets = (0..=set::first(values)).filter(|&it| set::count(it) == cells.len()).filter(is_met).collect();
        self.output.push(Ir::OneOfSets { vars: cells.into(), sets });
        groups.into_iter().for_each(|group| self.post(group, cells));
        true
    }
}
