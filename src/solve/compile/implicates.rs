//! A constraint on a few two-way choices, as its prime implicates. They prune just as much, and cost less to watch.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Builder, Effort};
use crate::model::ir::{Diagram, Ir, Linear};
use crate::model::{Literal, Var, set};

/// A truth table fits in a word.
const MAX_CHOICES: usize = 6;
const MAX_CLAUSES: usize = 24;
/// For each choice, the rows of a table in which it is true.
const ROWS_WITH: [u64; MAX_CHOICES] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

type Choices = SmallVec<[Literal; MAX_CHOICES]>;

/// Some choices, as bits, and which of them are true. No allowed row has that.
#[derive(Clone, Copy)]
pub struct Nogood {
    chosen: usize,
    are_true: usize,
}

/// The prime nogoods of each table that has been met, by its number of choices and its allowed rows.
pub type KnownTables = FxHashMap<(usize, u64), Rc<[Nogood]>>;

fn prime_nogoods(choices: usize, allowed: u64) -> Rc<[Nogood]> {
    let is_nogood = |chosen: usize, are_true: usize| {
        let rows_of = |choice: usize| if are_true >> choice & 1 == 1 { ROWS_WITH[choice] } else { !ROWS_WITH[choice] };
        set::members(chosen as u64).fold(allowed, |rows, choice| rows & rows_of(choice)) == 0
    };
    let mut nogoods = Vec::new();
    for chosen in 0..1 << choices {
        for are_true in (0..=chosen).filter(|&it| it & !chosen == 0 && is_nogood(chosen, it)) {
            if set::members(chosen as u64).all(|choice| !is_nogood(chosen & !(1 << choice), are_true)) {
                nogoods.push(Nogood { chosen, are_true });
            }
        }
    }
    nogoods.into()
}

impl Builder<'_> {
    /// False, with nothing posted, unless the constraint comes to a few clauses.
    pub(super) fn post_as_clauses(&mut self, ir: &Ir, condition: Literal) -> bool {
        let table = match ir {
            _ if !self.learns || self.is_alternative || self.effort == Effort::Counting => None,
            Ir::Linear(linear) => self.table_of_sum(linear),
            Ir::Diagram { vars, diagram } => self.table_of_diagram(vars, diagram),
            _ => None,
        };
        let is_new = |choices: &Choices, index: usize| choices[..index].iter().all(|it| it.var != choices[index].var);
        let is_plain = |choices: &Choices| {
            (0..choices.len())
                .all(|it| is_new(choices, it) && (condition.is_fixed() || choices[it].var != condition.var))
        };
        let Some((choices, allowed)) = table.filter(|(choices, _)| is_plain(choices)) else { return false };
        let known = self.tables.entry((choices.len(), allowed));
        let nogoods = Rc::clone(known.or_insert_with(|| prime_nogoods(choices.len(), allowed)));
        if nogoods.len() > MAX_CLAUSES {
            return false;
        }
        for &Nogood { chosen, are_true } in nogoods.iter() {
            let denied = |index: usize| if are_true >> index & 1 == 1 { !choices[index] } else { choices[index] };
            self.clause(set::members(chosen as u64).map(denied).chain(Some(!condition).filter(|it| !it.is_fixed())));
        }
        true
    }

    fn table_of_sum(&self, linear: &Linear) -> Option<(Choices, u64)> {
        let (mut choices, mut steps, mut least) = (Choices::new(), SmallVec::<[i64; MAX_CHOICES]>::new(), 0);
        for &(var, ref levels) in &linear.terms {
            let mut left = levels.iter().filter(|&&(_, values)| values & self.domains[var] != 0);
            let &(light, _) = left.next()?;
            least += light;
            if let Some(&(heavy, values)) = left.next() {
                (left.next().is_none() && choices.len() < MAX_CHOICES).then_some(())?;
                choices.push(Literal { var, values });
                steps.push(heavy - light);
            }
        }
        let total = |row: u64| least + set::members(row).map(|choice| steps[choice]).sum::<i64>();
        let is_allowed = |row: u64| (linear.low..=linear.high).contains(&total(row)) != linear.is_denied;
        let allowed = set::positions(0..1 << choices.len(), is_allowed);
        Some((choices, allowed))
    }

    fn table_of_diagram(&self, vars: &[Var], diagram: &Diagram) -> Option<(Choices, u64)> {
        let is_small = vars.len() <= 2 * MAX_CHOICES && vars.iter().all(|&var| set::count(self.domains[var]) <= 2);
        let open = vars.iter().filter(|&&var| !set::is_single(self.domains[var]));
        (is_small && diagram.size() > 0 && open.clone().count() <= MAX_CHOICES).then_some(())?;
        let choices: Choices = open.map(|&var| Literal { var, values: set::lowest_bit(self.domains[var]) }).collect();
        // The rows that lead to each node.
        let mut rows_at = SmallVec::<[u64; 32]>::from_elem(0, diagram.nodes);
        rows_at[diagram.nodes - 1] = set::first(1 << choices.len());
        for (layer, &var) in vars.iter().enumerate() {
            let domain = self.domains[var];
            let lower_rows = choices.iter().position(|it| it.var == var).map_or(!0, |choice| ROWS_WITH[choice]);
            for edge in diagram.layer(layer) {
                let lower = if edge.values & set::lowest_bit(domain) != 0 { lower_rows } else { 0 };
                let higher = if edge.values & domain & (domain.wrapping_sub(1)) != 0 { !lower_rows } else { 0 };
                rows_at[edge.to as usize] |= rows_at[edge.from as usize] & (lower | higher);
            }
        }
        Some((choices, rows_at[0]))
    }
}
