//! A condition on a few lone variables, as the rows of its truth table. That is exact, and quick to make and to apply.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::engine::{Pruned, Store};
use crate::model::ir::Pairs;
use crate::model::terms::{Terms, Truth};
use crate::model::{Set, Var, Vars, set};

type RowSet = u128;

const MAX_ROWS: usize = RowSet::BITS as usize;
const MAX_REMEMBERED_TABLES: usize = 500;
const MAX_PACKED_BITS: usize = 14;
const KNOWN: u16 = 1 << 15;

struct TruthTable {
    allowed: RowSet,
    /// For each variable and each of its values, the rows that have it.
    rows_with: Vec<SmallVec<[RowSet; 3]>>,
    /// The bits that each variable takes in a packing of all their domains.
    width: u32,
    /// For each packing that has been met, that of the candidates in some allowed row, with `KNOWN` set.
    /// It is empty if they would be too many.
    outcomes: Vec<Cell<u16>>,
    pairs: OnceCell<Arc<Pairs>>,
}

// Each is made once for its shape.
thread_local!(static TABLES: RefCell<FxHashMap<Vec<i64>, Rc<TruthTable>>> = RefCell::default());

impl TruthTable {
    fn new(widths: &[usize], allows: impl Fn(&[usize]) -> bool) -> Self {
        let mut rows_with: Vec<SmallVec<_>> = widths.iter().map(|&width| SmallVec::from_elem(0, width)).collect();
        let (mut allowed, mut indexes) = (0, vec![0; widths.len()]);
        for row in 0..widths.iter().product() {
            let mut rest = row;
            for ((index, rows), width) in indexes.iter_mut().zip(&mut rows_with).zip(widths) {
                (*index, rest) = (rest % width, rest / width);
                rows[*index] |= 1 << row;
            }
            allowed |= RowSet::from(allows(&indexes)) << row;
        }
        let width = widths.iter().copied().max().unwrap_or(0);
        let packings = if width * widths.len() <= MAX_PACKED_BITS { 1 << (width * widths.len()) } else { 0 };
        Self { allowed, rows_with, width: width as u32, outcomes: vec![Cell::new(0); packings], pairs: OnceCell::new() }
    }
}

pub struct Rows {
    vars: Vars,
    table: Rc<TruthTable>,
}

fn are_few(widths: &[usize]) -> bool {
    widths.iter().try_fold(1, |count, width| Some(count * width).filter(|&count| count <= MAX_ROWS)).is_some()
}

impl Rows {
    /// `None` if the table would be large. Each variable has so many values, and `allows` gets the index of one for
    /// each. The `shape` tells this table from any other.
    pub fn new(vars: &Vars, widths: &[usize], shape: &[i64], allows: impl Fn(&[usize]) -> bool) -> Option<Self> {
        are_few(widths).then_some(())?;
        let table = TABLES.with_borrow_mut(|tables| {
            tables.get(shape).cloned().unwrap_or_else(|| {
                if tables.len() >= MAX_REMEMBERED_TABLES {
                    tables.clear();
                }
                Rc::clone(tables.entry(shape.to_vec()).or_insert(Rc::new(TruthTable::new(widths, allows))))
            })
        });
        Some(Self { vars: Vars::from_slice(vars), table })
    }

    /// `vars` are all those under the conditions.
    pub fn of_conditions(conditions: &[Truth], vars: &Vars, terms: &Terms) -> Option<Self> {
        let values = || vars.iter().map(|&var| terms.values(var as u32));
        let (mut widths, mut shape) = (SmallVec::<[usize; 8]>::new(), Vec::with_capacity(64));
        values().for_each(|values| widths.push(values.len()));
        are_few(&widths).then(|| shape.push(vars.len() as i64))?;
        for values in values() {
            shape.push(values.len() as i64);
            values.iter().for_each(|&value| shape.push(value));
        }
        conditions.iter().try_for_each(|&condition| terms.spell(condition, vars, &mut shape))?;
        Self::new(vars, &widths, &shape, |indexes| {
            let mut evaluator =
                terms.evaluator(|var| vars.iter().position(|&it| it == var as Var).map_or(0, |at| indexes[at]));
            conditions.iter().all(|&condition| evaluator.truth(condition))
        })
    }

    /// The same table of two variables in another form, which is made once for all that have this shape.
    pub fn shared_pairs(&self, make: impl FnOnce() -> Arc<Pairs>) -> Arc<Pairs> {
        Arc::clone(self.table.pairs.get_or_init(make))
    }

    pub fn asks_nothing(&self) -> bool {
        self.table.rows_with.iter().flatten().all(|rows| rows & !self.table.allowed == 0)
    }

    /// The values of each variable in the allowed rows that some domains leave.
    fn supported(&self, domains: &[Set]) -> impl DoubleEndedIterator<Item = Set> + use<'_> {
        let mut alive = self.table.allowed;
        for (&var, rows) in self.vars.iter().zip(&self.table.rows_with) {
            alive &= set::members(domains[var]).fold(0, |all, value| all | rows[value]);
        }
        self.table.rows_with.iter().map(move |rows| set::positions(rows.iter(), |rows| rows & alive != 0))
    }

    #[inline]
    fn packed(&self, domains: impl DoubleEndedIterator<Item = Set>) -> Set {
        domains.rev().fold(0, |packed: Set, domain| packed.wrapping_shl(self.table.width) | domain)
    }

    /// The domains packed, the first lowest, and what is left of them. `None` if they do not fit.
    #[inline]
    fn outcome(&self, domains: &[Set]) -> Option<[Set; 2]> {
        let packed = self.packed(self.vars.iter().map(|&var| domains[var]));
        let entry = set::entry(&self.table.outcomes, packed)?;
        if entry.get() == 0 {
            self.work_out(entry, domains);
        }
        Some([packed, (entry.get() & !KNOWN).into()])
    }

    #[cold]
    fn work_out(&self, entry: &Cell<u16>, domains: &[Set]) {
        entry.set(KNOWN | self.packed(self.supported(domains)) as u16);
    }

    /// True only if to `propagate` would do nothing.
    #[inline]
    pub fn is_idle(&self, domains: &[Set]) -> bool {
        self.outcome(domains).is_some_and(|[packed, left]| packed == left)
    }

    pub fn propagate(&self, store: &mut Store) -> Pruned {
        let Some([_, mut left]) = self.outcome(store.domains()) else {
            return self
                .vars
                .iter()
                .zip(self.supported(store.domains()))
                .try_for_each(|(&var, it)| store.keep(var, it));
        };
        let own_bits = set::first(self.table.width as usize);
        for &var in &self.vars {
            store.keep(var, left & own_bits)?;
            left = left.wrapping_shr(self.table.width);
        }
        Ok(())
    }
}
