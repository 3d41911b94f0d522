//! Conditions as tables of pairs and as decision diagrams, each made once for its shape.
//!
//! A diagram comes of fixing the variables in order and merging what is left where that is the same term.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Lowering;
use crate::model::ir::{Diagram, Ir, Pairs};
use crate::model::narrow::to_u32;
use crate::model::terms::{FALSE, Fact, Formula, MAX_SHAPE_SIZE, Number, Swap, TRUE, Terms, Truth};
use crate::model::{Clause, Literal, Var, set};
use crate::solve::compile::Effort;

pub const WORK_FOR_A_MODEL: usize = 3_000_000;
const WORK_FOR_A_DIAGRAM: usize = 400_000;
const MAX_SMALL_ASSIGNMENTS: usize = 7000;
const MAX_DIAGRAM_VARS: usize = 16;
const MAX_DIAGRAM_EDGES: usize = 3000;
const MIN_SHARED_CHOICE: usize = 5;
const MAX_REMEMBERED_WORDS: usize = 1 << 20;

#[derive(Default)]
struct Shapes {
    pairs: FxHashMap<Vec<i64>, Arc<Pairs>>,
    /// Each with the work that it took. That is charged again, so that a model does not depend on those before it.
    diagrams: FxHashMap<Vec<i64>, (Option<Arc<Diagram>>, usize)>,
    words: usize,
    key: Vec<i64>,
}

thread_local!(static SHAPES: RefCell<Shapes> = RefCell::default());

impl Shapes {
    fn clear_key(&mut self) {
        if self.words > MAX_REMEMBERED_WORDS {
            *self = Self::default();
        }
        self.key.clear();
    }

    /// `parts` are those of a total that the truth compares, in the order to take them.
    fn set_key(&mut self, terms: &Terms, truth: Truth, parts: Option<&[(Number, i64)]>, vars: &[Var]) {
        self.clear_key();
        for values in vars.iter().map(|&var| terms.values(to_u32(var))) {
            self.key.extend([values.len() as i64, values.least(), values.is_consecutive().into()]);
            self.key.extend(values.iter().filter(|_| !values.is_consecutive()));
        }
        match parts {
            Some(parts) => terms.spell_comparison(truth, parts, vars, &mut self.key),
            None => _ = terms.spell(truth, vars, &mut self.key),
        }
    }
}

/// A diagram that is no term's, made once for its `shape`.
pub fn remembered_diagram(
    shape: impl Iterator<Item = i64>,
    make: impl FnOnce() -> Option<Arc<Diagram>>,
) -> Option<Arc<Diagram>> {
    SHAPES.with_borrow_mut(|shapes| {
        shapes.clear_key();
        // A term's shape starts with a number of values.
        shapes.key.extend([-1].into_iter().chain(shape));
        if let Some((known, _)) = shapes.diagrams.get(&shapes.key) {
            return known.clone();
        }
        let diagram = make()?;
        shapes.words += shapes.key.len() + 2 * diagram.size();
        shapes.diagrams.insert(shapes.key.clone(), (Some(Arc::clone(&diagram)), 0));
        Some(diagram)
    })
}

impl Lowering<'_> {
    /// The variables of a truth that rests on just two.
    pub(super) fn pair_of(&self, truth: Truth) -> Option<[Var; 2]> {
        let extent = self.terms.truth_extent(truth);
        let &[a, b] = extent.scope.vars().filter(|_| extent.size <= MAX_SHAPE_SIZE)? else { return None };
        Some([a as Var, b as Var])
    }

    fn pairs(&mut self, truth: Truth, vars: [Var; 2]) -> Arc<Pairs> {
        SHAPES.with_borrow_mut(|shapes| {
            shapes.set_key(&self.terms, truth, None, &vars);
            if let Some(pairs) = shapes.pairs.get(&shapes.key) {
                return Arc::clone(pairs);
            }
            let [rows, columns] = vars.map(|var| self.terms.values(to_u32(var)).len());
            let holds =
                |a: usize, b: usize| self.terms.evaluator(|var| if var as Var == vars[0] { a } else { b }).truth(truth);
            let pairs =
                Arc::new(Pairs::new((0..rows).map(|a| set::positions(0..columns, |b| holds(a, b))).collect(), columns));
            shapes.words += shapes.key.len() + 3 * (rows + columns);
            shapes.pairs.insert(shapes.key.clone(), Arc::clone(&pairs));
            pairs
        })
    }

    fn must_differ(&self, [a, b]: [Var; 2]) -> bool {
        a.max(b) < self.board.vars && self.board.differ(a, b)
    }

    pub(super) fn relate(&mut self, truth: Truth, vars @ [a, b]: [Var; 2], excuses: &[Literal]) {
        let (pairs, differ) = (self.pairs(truth, vars), self.must_differ(vars));
        let is_idle = |block: &[u64; 2]| differ && set::is_single(block[0] | block[1]);
        if pairs.blocks().iter().all(is_idle) {
        } else if differ && pairs.allowed[0].iter().enumerate().all(|(value, row)| row & !set::only(value) == 0) {
            self.clause(excuses, []);
        } else if excuses.is_empty() {
            self.output.push(Ir::Relation { links: [vars].into(), pairs });
        } else {
            for block in pairs.blocks().iter().filter(|block| !is_idle(block)) {
                self.clause(excuses, [Literal { var: a, values: !block[0] }, Literal { var: b, values: !block[1] }]);
            }
        }
    }

    /// The variable that some truths share, if each rests on it and one other.
    pub(super) fn pivot_of(&self, facts: &[Truth]) -> Option<Var> {
        let is_shared = |var: &Var| facts.iter().all(|&fact| self.pair_of(fact).is_some_and(|vars| vars.contains(var)));
        self.pair_of(*facts.first()?)?.into_iter().find(is_shared)
    }

    /// One of the facts holds: a clause for each value of their pivot.
    pub(super) fn relate_any(&mut self, pivot: Var, facts: &[Truth], excuses: &[Literal]) {
        let mut tables = SmallVec::<[(Var, Arc<Pairs>, bool); 8]>::new();
        for &fact in facts {
            let other = self.pair_of(fact).into_iter().flatten().find(|&var| var != pivot).unwrap_or(pivot);
            tables.push((other, self.pairs(fact, [pivot, other]), self.must_differ([pivot, other])));
        }
        let is_shared = tables.len() >= MIN_SHARED_CHOICE
            && !self.choices_met.insert(tables.iter().map(|&(var, ..)| var).collect());
        let left = self.left.get(pivot).copied().unwrap_or(!0);
        for value in set::members(left & self.terms.all_values(to_u32(pivot))) {
            if is_shared {
                let any = tables.iter().map(|(var, pairs, _)| Literal { var: *var, values: pairs.allowed[0][value] });
                let holds = self.one_of(any.collect());
                self.clause(excuses, [holds, Literal { var: pivot, values: !set::only(value) }]);
                continue;
            }
            let partners = tables.iter().map(|(var, pairs, differs)| Literal {
                var: *var,
                values: pairs.allowed[0][value] & !(u64::from(*differs) << value),
            });
            self.clause(excuses, partners.chain([Literal { var: pivot, values: !set::only(value) }]));
        }
    }

    /// A helper that is true only where one of the literals is. What is learnt of it then serves every use.
    fn one_of(&mut self, literals: Clause) -> Literal {
        if let Some(&known) = self.choices.get(&literals) {
            return known;
        }
        let holds = self.new_bit();
        self.clause(&literals, [!holds]);
        *self.choices.entry(literals).or_insert(holds)
    }

    /// Whether the constraints that a truth is spelled out as prune about as much as a diagram would.
    fn is_direct(&self, truth: Truth) -> bool {
        let Truth::Fact(id, is_asserted) = truth else { return true };
        match self.terms.fact(id) {
            _ if self.pair_of(truth).is_some() => true,
            Fact::All(parts) if is_asserted => parts.iter().all(|&part| self.is_direct(part)),
            Fact::All(parts) => {
                let facts: SmallVec<[Truth; 8]> =
                    parts.iter().filter(|it| matches!(it, Truth::Fact(..))).map(|&it| self.terms.not(it)).collect();
                (facts.len() <= 1 && facts.iter().all(|&fact| self.is_direct(fact))) || self.pivot_of(&facts).is_some()
            }
            &Fact::Equals(number, _) => {
                let multiples = self.terms.multiples(number);
                let is_unit = |it: &(Number, i64)| it.1.abs() == 1 || !matches!(it.0, Number::Var(_));
                multiples.iter().all(|it| self.is_plain(it.0) && (multiples.len() > 3 || !is_asserted || is_unit(it)))
            }
            &Fact::AtMost(number, _) => match self.terms.formula(number) {
                Some(Formula::Greatest(numbers)) => numbers.iter().all(|&it| self.is_plain(it)),
                _ => self.terms.multiples(number).iter().all(|it| self.is_plain(it.0)),
            },
            Fact::Distinct(numbers) => numbers.iter().all(|&it| self.is_plain(it)),
            Fact::Accepts(..) | Fact::Connected(_) | Fact::DistinctAmong(_) | Fact::Network(_) => true,
        }
    }

    /// False, with nothing posted, if a diagram is not needed or would be too large.
    pub(super) fn post_as_diagram(&mut self, truth: Truth, cells: &[Var]) -> bool {
        self.terms.truth_extent(truth).size <= MAX_SHAPE_SIZE
            && !self.is_direct(truth)
            && self.post_as_any_diagram(truth, cells)
    }

    /// The same, even where no diagram is needed.
    pub(super) fn post_as_any_diagram(&mut self, truth: Truth, cells: &[Var]) -> bool {
        if self.terms.truth_extent(truth).size > MAX_SHAPE_SIZE {
            return false;
        }
        let parts = (self.effort == Effort::Exact).then(|| self.terms.parts_in_order(truth)).flatten();
        let mut vars = match &parts {
            Some(parts) => self.terms.vars_of_numbers(parts.iter().map(|&(part, _)| part)),
            None => self.terms.vars_under(&[truth]),
        };
        if self.terms.truth_extent(truth).scope.vars().is_none() && vars.iter().any(|&var| self.puzzle.is_label(var)) {
            return false;
        }
        let widths =
            |terms: &Terms, vars: &[Var]| vars.iter().map(|&var| terms.values(to_u32(var)).len()).collect::<Vec<_>>();
        let is_small = widths(&self.terms, &vars).into_iter().fold(1, usize::saturating_mul) <= MAX_SMALL_ASSIGNMENTS;
        if !is_small && (vars.len() > MAX_DIAGRAM_VARS || self.effort == Effort::Quick) {
            self.has_held_back |= vars.len() <= MAX_DIAGRAM_VARS;
            return false;
        } else if self.diagram_work == 0 || self.check().is_err() {
            return false;
        }
        vars.sort_by_key(|var| cells.iter().position(|cell| cell == var));
        let (diagram, work) = SHAPES.with_borrow_mut(|shapes| {
            shapes.set_key(&self.terms, truth, parts.as_deref(), &vars);
            if let Some(known) = shapes.diagrams.get(&shapes.key) {
                return known.clone();
            }
            let (start, widths, terms) = (truth, widths(&self.terms, &vars), &mut self.terms);
            let outer_work = std::mem::take(&mut terms.work);
            let next = |layer: usize, left: Truth, value: usize| {
                let left = terms.rebuilt(left, Swap::Fix(to_u32(vars[layer]), value));
                terms.work += 1;
                (terms.work <= WORK_FOR_A_DIAGRAM).then_some(Some(left).filter(|&left| left != FALSE))
            };
            let diagram =
                Diagram::unfold(start, &widths, next, |left| left == TRUE).filter(|it| it.size() <= MAX_DIAGRAM_EDGES);
            shapes.words += shapes.key.len() + diagram.as_ref().map_or(0, |diagram| 2 * diagram.size());
            shapes
                .diagrams
                .entry(shapes.key.clone())
                .or_insert((diagram.map(Arc::new), std::mem::replace(&mut terms.work, outer_work)))
                .clone()
        });
        let is_new = self.shapes_paid.insert(SHAPES.with_borrow(|shapes| shapes.key.clone()));
        self.diagram_work = self
            .diagram_work
            .saturating_sub(if is_new { work } else { 0 } + diagram.as_ref().map_or(0, |it| it.size() / 4));
        diagram.map(|diagram| self.output.push(Ir::Diagram { vars, diagram })).is_some()
    }
}
