//! A condition on a few lone variables, as the rows of its truth table. That is exact, and quick to make and to apply.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::engine::{Conflict, Constraint, Pruned, Store};
use crate::model::terms::{Terms, Truth};
use crate::model::{Var, Vars, set};

type RowSet = u128;

const MAX_ROWS: usize = RowSet::BITS as usize;

struct TruthTable {
    allowed: RowSet,
    /// For each variable and each of its values, the rows that have it.
    rows_with: Vec<SmallVec<[RowSet; 3]>>,
}

#[derive(Clone)]
pub struct Rows {
    vars: Vars,
    table: Arc<TruthTable>,
}

/// Each is made once for its shape.
#[derive(Default)]
pub struct TruthTables {
    by_shape: FxHashMap<Vec<i64>, Arc<TruthTable>>,
    shape: Vec<i64>,
}

impl TruthTables {
    /// `None` if the table would be large. `vars` are all those under the conditions.
    pub fn rows_of(&mut self, conditions: &[Truth], vars: &Vars, terms: &Terms) -> Option<Rows> {
        let values = || vars.iter().map(|&var| terms.values(var as u32));
        let count = values().try_fold(1, |count, it| Some(count * it.len()).filter(|&count| count <= MAX_ROWS))?;
        self.shape.clear();
        values().for_each(|values| self.shape.extend([values.len() as i64].iter().chain(values.iter())));
        conditions.iter().try_for_each(|&condition| terms.spell(condition, vars, &mut self.shape))?;
        if let Some(table) = self.by_shape.get(&self.shape) {
            return Some(Rows { vars: vars.clone(), table: Arc::clone(table) });
        }
        let mut table =
            TruthTable { allowed: 0, rows_with: values().map(|it| SmallVec::from_elem(0, it.len())).collect() };
        let mut indexes = SmallVec::<[usize; 8]>::from_elem(0, vars.len());
        for row in 0..count {
            let index_of = |var: u32| vars.iter().position(|&it| it == var as Var).map_or(0, |at| indexes[at]);
            let mut evaluator = terms.evaluator(index_of);
            table.allowed |= RowSet::from(conditions.iter().all(|&condition| evaluator.truth(condition))) << row;
            table.rows_with.iter_mut().zip(&indexes).for_each(|(rows, &index)| rows[index] |= 1 << row);
            for (index, rows) in indexes.iter_mut().zip(&table.rows_with) {
                *index = (*index + 1) % rows.len();
                if *index > 0 {
                    break;
                }
            }
        }
        let table = self.by_shape.entry(self.shape.clone()).or_insert(Arc::new(table));
        Some(Rows { vars: vars.clone(), table: Arc::clone(table) })
    }
}

impl Rows {
    pub fn asks_nothing(&self) -> bool {
        self.table.rows_with.iter().flatten().all(|rows| rows & !self.table.allowed == 0)
    }
}

impl Constraint for Rows {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let (each, mut alive) = (|| self.vars.iter().zip(&self.table.rows_with), self.table.allowed);
        for (&var, rows) in each() {
            alive &= match (store.get(var), &rows[..]) {
                (0b11, [_, _]) => continue,
                (domain, rows) => set::members(domain).fold(0, |all, value| all | rows[value]),
            };
        }
        if alive == 0 {
            return Err(Conflict);
        }
        for (&var, rows) in each() {
            if !set::is_single(store.get(var)) {
                store.keep(var, set::positions(rows.iter(), |rows| rows & alive != 0))?;
            }
        }
        Ok(())
    }

    fn is_exact_alone(&self) -> bool {
        true
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
