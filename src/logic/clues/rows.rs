//! A condition on a few lone variables, as the rows of its truth table. That is exact, and quick to make and to apply.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::engine::{Constraint, Pruned, Store};
use crate::model::terms::{Terms, Truth};
use crate::model::{Set, Var, Vars, set};

type RowSet = u128;

const MAX_REMEMBERED_TABLES: usize = 500;
const MAX_ROWS: usize = RowSet::BITS as usize;

struct TruthTable {
    allowed: RowSet,
    /// For each variable and each of its values, the rows that have it.
    rows_with: Vec<SmallVec<[RowSet; 3]>>,
    /// The bits that each variable takes in a packing of all their domains.
    width: u32,
    /// For each packing that has been met, that of the candidates in some allowed row, with `KNOWN` set.
    /// It is empty if they would be too many.
    outcomes: Vec<AtomicU16>,
}

const MAX_PACKED_BITS: usize = 12;
const KNOWN: u16 = 1 << 15;

#[derive(Clone)]
pub struct Rows {
    vars: Vars,
    table: Arc<TruthTable>,
}

/// Each is made once for its shape.
#[derive(Default)]
struct TruthTables {
    by_shape: FxHashMap<Vec<i64>, Arc<TruthTable>>,
    shape: Vec<i64>,
}

thread_local!(static TABLES: RefCell<TruthTables> = RefCell::default());

impl TruthTables {
    fn rows_of(&mut self, conditions: &[Truth], vars: &Vars, terms: &Terms) -> Option<Rows> {
        let values = || vars.iter().map(|&var| terms.values(var as u32));
        let count = values().try_fold(1, |count, it| Some(count * it.len()).filter(|&count| count <= MAX_ROWS))?;
        self.shape.clear();
        values().for_each(|values| self.shape.extend([values.len() as i64].iter().chain(values.iter())));
        conditions.iter().try_for_each(|&condition| terms.spell(condition, vars, &mut self.shape))?;
        if let Some(table) = self.by_shape.get(&self.shape) {
            return Some(Rows { vars: vars.clone(), table: Arc::clone(table) });
        }
        if self.by_shape.len() >= MAX_REMEMBERED_TABLES {
            self.by_shape.clear();
        }
        let width = values().map(|it| it.len()).max()?;
        let packings = if width * vars.len() <= MAX_PACKED_BITS { 1 << (width * vars.len()) } else { 0 };
        let mut table = TruthTable {
            allowed: 0,
            rows_with: values().map(|it| SmallVec::from_elem(0, it.len())).collect(),
            width: width as u32,
            outcomes: std::iter::repeat_with(AtomicU16::default).take(packings).collect(),
        };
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
    /// `None` if the table would be large. `vars` are all those under the conditions.
    pub fn of(conditions: &[Truth], vars: &Vars, terms: &Terms) -> Option<Self> {
        TABLES.with_borrow_mut(|tables| tables.rows_of(conditions, vars, terms))
    }

    /// The allowed rows that some domains leave.
    fn alive(&self, domains: &[Set]) -> RowSet {
        let rows_of =
            |(&var, rows): (&Var, &SmallVec<[RowSet; 3]>)| set::members(domains[var]).fold(0, |all, it| all | rows[it]);
        self.vars.iter().zip(&self.table.rows_with).map(rows_of).fold(self.table.allowed, |alive, rows| alive & rows)
    }

    /// The values of each variable in some rows.
    fn values_in(&self, alive: RowSet) -> impl DoubleEndedIterator<Item = Set> {
        self.table.rows_with.iter().map(move |rows| set::positions(rows.iter(), |rows| rows & alive != 0))
    }

    /// The domains packed, the first lowest, and what is left of them. `None` if they do not fit.
    #[inline]
    fn outcome(&self, domains: &[Set]) -> Option<[Set; 2]> {
        let pack = |packed: Set, domain: Set| packed.wrapping_shl(self.table.width) | domain;
        let packed = self.vars.iter().rev().map(|&var| domains[var]).fold(0, pack);
        let entry = set::entry(&self.table.outcomes, packed)?;
        let mut left = entry.load(Ordering::Relaxed);
        if left == 0 {
            left = KNOWN | self.values_in(self.alive(domains)).rev().fold(0, pack) as u16;
            entry.store(left, Ordering::Relaxed);
        }
        Some([packed, (left & !KNOWN).into()])
    }

    pub fn asks_nothing(&self) -> bool {
        self.table.rows_with.iter().flatten().all(|rows| rows & !self.table.allowed == 0)
    }
}

impl Constraint for Rows {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn is_idle(&self, domains: &[Set]) -> bool {
        self.outcome(domains).is_some_and(|[packed, left]| packed == left)
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let Some([packed, mut left]) = self.outcome(store.domains()) else {
            let supported = self.values_in(self.alive(store.domains()));
            return self.vars.iter().zip(supported).try_for_each(|(&var, values)| store.keep(var, values));
        };
        if left == packed {
            return Ok(());
        }
        for &var in &self.vars {
            store.keep(var, left & set::first(self.table.width as usize))?;
            left >>= self.table.width;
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
