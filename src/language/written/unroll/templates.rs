//! The plain IR of a clue, worked out once for all the clues that differ only in where they lie.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxHashSet, FxHasher};

use super::plain::recognise;
use super::{Reliance, Unroller};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::written::{Definition, Purpose};
use crate::model::ir::Irs;
use crate::model::terms::{Terms, Truth};
use crate::model::{Layout, Values, Var, Vars};
use crate::text::bounds::MAX_UNROLL_WORK;

/// A clue that takes more to work out is left as terms.
const MAX_WORK: usize = 2_000_000;
/// The cells of a longer clue would take too long to compare.
const MAX_CELLS: usize = 256;
/// The work that the remembered templates took, as a measure of their memory.
const MAX_REMEMBERED_WORK: usize = 4_000_000;
const WORK_FOR_A_TEMPLATE: usize = 100;

struct Template {
    hash: u64,
    /// Holding the definition keeps its address from being used again.
    rule: Arc<Definition>,
    numbers: Vec<i64>,
    values: Values,
    /// The clue's cells on `layout`; with none, the position where each cell first comes.
    cells: Vars,
    layout: Option<Layout>,
    /// Over `cells`. `None` if the clue is not plain.
    irs: Option<Irs>,
    work: usize,
}

#[derive(Default)]
struct Templates {
    table: HashTable<Template>,
    work: usize,
}

/// The work on one puzzle. Each template is charged once, whether or not an earlier puzzle has made it.
#[derive(Default)]
pub struct Bill {
    pub work: usize,
    paid: FxHashSet<u64>,
    /// What the last clue came to, if it was tried, and is on the whole grid but not plain.
    pub unused_terms: Option<(Terms, Truth)>,
}

impl Bill {
    fn add(&mut self, hash: u64, work: usize) {
        const NEGLIGIBLE: usize = 400;
        if work > NEGLIGIBLE && self.paid.insert(hash) {
            self.work += work;
        }
    }
}

thread_local!(static TEMPLATES: RefCell<Templates> = RefCell::default());

/// The IR of a written clue, if it says one familiar thing about a Latin square.
///
/// A board's search learns, and does better with what the compiler makes of terms.
pub fn plain_ir(clue: &Clue, puzzle: &CheckedPuzzle, bill: &mut Bill) -> Option<Irs> {
    let rule = clue.rule.definition().filter(|rule| rule.purpose == Purpose::Rule)?;
    if !puzzle.layout.has_houses || clue.cells.len() > MAX_CELLS || bill.work > MAX_UNROLL_WORK {
        return None;
    }
    let position = |cell: Var| clue.cells.iter().position(|&other| other == cell).unwrap_or(0);
    let positions: Vars = clue.cells.iter().map(|&cell| position(cell)).collect();
    let hash_with = |cells: &Vars| {
        let mut hasher = FxHasher::default();
        (Arc::as_ptr(rule), &clue.numbers, cells, puzzle.values.len()).hash(&mut hasher);
        hasher.finish()
    };
    let instance = |template: &Template, bill: &mut Bill| {
        bill.add(template.hash, template.work);
        let mut irs = template.irs.clone()?;
        if template.layout.is_none() {
            irs.iter_mut().for_each(|ir| ir.rename(|position| clue.cells[position]));
        }
        Some(irs)
    };
    let known = TEMPLATES.with_borrow(|templates| {
        let find = |cells: &Vars, layout: Option<&Layout>| {
            templates.table.find(hash_with(cells), |it| {
                Arc::ptr_eq(&it.rule, rule)
                    && it.numbers[..] == clue.numbers[..]
                    && (&it.cells, it.layout.as_ref(), &it.values) == (cells, layout, &puzzle.values)
            })
        };
        find(&positions, None).or_else(|| find(&clue.cells, Some(&puzzle.layout))).map(|it| instance(it, bill))
    });
    if let Some(irs) = known {
        return irs;
    }
    let Trial { mut irs, reliance, terms, truth } = Trial::of(clue, rule, puzzle);
    let cost = terms.work;
    bill.unused_terms = truth.filter(|_| irs.is_none() && clue.cells.is_empty()).map(|truth| (terms, truth));
    let (cells, layout) = match reliance {
        Reliance::Nothing => {
            irs.iter_mut().flatten().for_each(|ir| ir.rename(position));
            (positions.clone(), None)
        }
        Reliance::Outline | Reliance::Layout => (clue.cells.clone(), Some(puzzle.layout.clone())),
        Reliance::OtherClues => {
            bill.work += cost;
            return irs;
        }
    };
    let (rule, numbers, values) = (Arc::clone(rule), clue.numbers.to_vec(), puzzle.values.clone());
    let template = Template { hash: hash_with(&cells), rule, numbers, values, cells, layout, irs, work: cost };
    let irs = instance(&template, bill);
    TEMPLATES.with_borrow_mut(|templates| {
        if templates.work > MAX_REMEMBERED_WORK {
            *templates = Templates::default();
        }
        templates.work +=
            template.work + WORK_FOR_A_TEMPLATE + template.layout.as_ref().map_or(0, |it| it.places().len() / 8);
        templates.table.insert_unique(template.hash, template, |template| template.hash);
    });
    irs
}

/// A clue worked out by itself, so that what it comes to owes nothing to the clues before it.
struct Trial {
    irs: Option<Irs>,
    reliance: Reliance,
    terms: Terms,
    /// `None` unless the terms say all that the clue does.
    truth: Option<Truth>,
}

impl Trial {
    fn of(clue: &Clue, rule: &Arc<Definition>, puzzle: &CheckedPuzzle) -> Self {
        let start = MAX_UNROLL_WORK - MAX_WORK;
        let mut unroller = Unroller { propagated: Some(Vec::new()), ..Unroller::new(puzzle, puzzle.blank_terms()) };
        unroller.terms.work = start;
        let truth = unroller.clue(clue, rule).ok();
        let propagated = unroller.propagated.unwrap_or_default();
        let has_stand_ins = !propagated.is_empty();
        let irs = truth.and_then(|truth| recognise(&unroller.terms, truth, propagated, clue, puzzle));
        unroller.terms.work -= start;
        Self { irs, reliance: unroller.reliance, terms: unroller.terms, truth: truth.filter(|_| !has_stand_ins) }
    }
}
