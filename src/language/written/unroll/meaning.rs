//! What each clue of a puzzle comes to: plain IR if it can, and else terms for the compiler to lower.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::templates::{Bill, plain_ir};
use super::{Fault, Unroller, openings};
use crate::language::puzzle::{CheckedPuzzle, Clue, SOME_NUMBER, Solution};
use crate::language::rules::Rule;
use crate::model::ir::{Ir, Irs};
use crate::model::terms::{FALSE, Number, Swap, Terms, Truth};
use crate::model::{Set, Var, Vars, set};

#[derive(Debug)]
pub struct Unrolled {
    meaning: Meaning,
    /// See `Clue::equated`.
    equated: Option<Number>,
    /// What the clue had then. A copy of it may have been changed since.
    rule: Rule,
    numbers: SmallVec<[i64; 1]>,
    ways: SmallVec<[u8; 2]>,
    cells: Vars,
}

#[derive(Debug)]
enum Meaning {
    Plain(Irs),
    /// In the terms of its puzzle.
    Terms(Truth),
}

impl Unrolled {
    fn of(clue: &Clue, meaning: Meaning, equated: Option<Number>) -> Arc<Self> {
        Arc::new(Self {
            meaning,
            equated,
            rule: clue.rule.clone(),
            numbers: SmallVec::from_slice(&clue.numbers),
            ways: SmallVec::from_slice(&clue.ways),
            cells: Vars::from_slice(&clue.cells),
        })
    }
}

/// Gives each written clue its meaning. The puzzle must be complete, and its definitions free of mistakes.
pub fn unroll(puzzle: &mut CheckedPuzzle) -> Vec<Fault> {
    if let Some(known) = openings::as_expected(puzzle) {
        puzzle.terms = known.terms;
        puzzle.clues.iter_mut().zip(known.clues).for_each(|(clue, known)| clue.unrolled = known.unrolled);
        return Vec::new();
    }
    let ((mut unroller, first_truths), mut faults) = (openings::opened(puzzle), Vec::<Fault>::new());
    let (mut unrolled, mut has_terms) = (Vec::with_capacity(puzzle.clues.len()), false);
    let (mut bill, mut for_whole_grid) = (Bill::default(), FxHashMap::<_, Arc<Unrolled>>::default());
    for (index, clue) in puzzle.clues.iter().enumerate() {
        let Some(definition) = clue.rule.definition() else { continue };
        // The limit on named cells bounds the cost of other repeats.
        let key = clue.cells.is_empty().then_some((Arc::as_ptr(definition), &clue.numbers, &clue.ways));
        if let Some(same) = key.and_then(|key| for_whole_grid.get(&key)) {
            unrolled.push((index, Arc::clone(same)));
            continue;
        }
        let meaning = match (plain_ir(clue, puzzle, &mut bill), bill.unused_terms.take()) {
            (Some(irs), _) => Ok(Meaning::Plain(irs)),
            (None, Some((terms, truth))) if !has_terms => {
                unroller = Unroller::new(puzzle, terms);
                Ok(Meaning::Terms(truth))
            }
            (None, _) if index < first_truths.len() => Ok(Meaning::Terms(first_truths[index])),
            (None, _) => {
                unroller.clue(clue, definition).map(Meaning::Terms).inspect(|_| openings::note(clue, &unroller))
            }
        };
        let equated = unroller.equated.take().filter(|&number| {
            let (least, greatest) = unroller.terms.bounds(number);
            clue.numbers[..] == [SOME_NUMBER] && least >= 0 && greatest <= unroller.greatest_open_number()
        });
        match meaning {
            Ok(meaning) => {
                has_terms |= matches!(meaning, Meaning::Terms(_));
                let own = Unrolled::of(clue, meaning, equated);
                for_whole_grid.extend(key.map(|key| (key, Arc::clone(&own))));
                unrolled.push((index, own));
            }
            Err(slip) => {
                let (is_final, fault) = (slip.is_limit(), slip.of_clue(index, clue));
                // A mistake in a rule is one mistake, however many clues show it.
                if faults.iter().all(|other| !other.repeats(&fault)) {
                    faults.push(fault);
                }
                if is_final {
                    break;
                }
            }
        }
    }
    puzzle.terms = has_terms.then_some(unroller.terms).map(Arc::new);
    unrolled.into_iter().for_each(|(index, unrolled)| puzzle.clues[index].unrolled = Some(unrolled));
    faults
}

/// Works out one clue again after a change to it; false if it now has a fault.
pub fn unroll_anew(puzzle: &mut CheckedPuzzle, index: usize) -> bool {
    let Some(definition) = puzzle.clues[index].rule.definition().cloned() else { return true };
    if let Some(irs) = plain_ir(&puzzle.clues[index], puzzle, &mut Bill::default()) {
        puzzle.clues[index].unrolled = Some(Unrolled::of(&puzzle.clues[index], Meaning::Plain(irs), None));
        return true;
    }
    let mut terms = puzzle.terms.take().map_or_else(|| puzzle.blank_terms(), Arc::unwrap_or_clone);
    terms.renew_allowances();
    let mut unroller = Unroller::new(puzzle, terms);
    let truth = unroller.clue(&puzzle.clues[index], &definition).ok();
    unroller.terms.excess = None;
    puzzle.terms = Some(Arc::new(unroller.terms));
    puzzle.clues[index].unrolled =
        Some(Unrolled::of(&puzzle.clues[index], Meaning::Terms(truth.unwrap_or(FALSE)), None));
    truth.is_some()
}

/// Brings up to date each clue that was worked out in the puzzle's terms with an `equated` number of `?`, and has got
/// its number since. That is far quicker than to work it out again.
pub fn fill_in_numbers(puzzle: &mut CheckedPuzzle) {
    let Some(terms) = &mut puzzle.terms else { return };
    for clue in &mut puzzle.clues {
        if let Some(&Unrolled { meaning: Meaning::Terms(rest), equated: Some(equated), .. }) = clue.unrolled.as_deref()
            && let [number] = clue.numbers[..]
            && number != SOME_NUMBER
        {
            let terms = Arc::make_mut(terms);
            let equation = terms.equal(equated, Number::Fixed(number));
            clue.unrolled = Some(Unrolled::of(clue, Meaning::Terms(terms.and(rest, equation)), None));
        }
    }
}

/// A written clue as terms, even if it is plain, among a copy of the puzzle's. It need not be one of the puzzle's.
pub fn as_terms(clue: &Clue, puzzle: &CheckedPuzzle) -> Option<(Terms, Truth)> {
    let mut terms = puzzle.terms.as_deref().cloned().unwrap_or_else(|| puzzle.blank_terms());
    terms.renew_allowances();
    let mut unroller = Unroller::new(puzzle, terms);
    let truth = unroller.clue(clue, clue.rule.definition()?).ok()?;
    Some((unroller.terms.with_headroom(), truth))
}

/// Whether a clue meets the `needs` of its rule.
pub fn fits(clue: &Clue, puzzle: &CheckedPuzzle) -> bool {
    misfit(clue, puzzle).is_none()
}

/// The fault of a clue that does not meet the `needs` of its rule.
pub fn misfit(clue: &Clue, puzzle: &CheckedPuzzle) -> Option<Fault> {
    let definition = clue.rule.definition().filter(|it| !it.needs.is_empty())?;
    if plain_ir(clue, puzzle, &mut Bill::default()).is_some() {
        return None;
    }
    Some(Unroller::new(puzzle, puzzle.blank_terms()).clue(clue, definition).err()?.of_clue(0, clue))
}

pub struct Blame {
    pub vars: Vec<Var>,
    /// What is wrong with them, where the rule alone does not show it.
    pub fault: Option<&'static str>,
}

/// The variables to blame in each condition of the clue that the fixed ones among `domains` already break.
pub fn broken_scopes(clue: &Clue, puzzle: &CheckedPuzzle, domains: &[Set]) -> Vec<Blame> {
    let Some((terms, truth)) = meaning_of(clue, puzzle) else { return Vec::new() };
    let mut evaluator =
        terms.evaluator(|var| domains.get(var as Var).map_or(0, |&it| set::lowest(it) % set::MAX_VALUES));
    let blame = |broken: Truth| {
        let culprits = evaluator.culprits(broken);
        let blamed = if culprits.truths.is_empty() { &[broken][..] } else { &culprits.truths };
        Blame {
            vars: blamed.iter().flat_map(|&it| variables_under(it, terms, puzzle)).collect(),
            fault: culprits.fault,
        }
    };
    terms
        .with_headroom()
        .false_among(terms.conjuncts(&truth), Swap::FixSingles(domains))
        .into_iter()
        .map(blame)
        .collect()
}

/// In order of appearance, with a cell in the place of its pages.
pub(super) fn variables_under(truth: Truth, terms: &Terms, puzzle: &CheckedPuzzle) -> Vec<Var> {
    let mut vars: Vec<Var> = terms.vars_under(&[truth]).into_iter().map(|var| puzzle.fields().unpaged(var)).collect();
    vars.dedup();
    vars
}

/// The terms of a clue; `None` if it is plain, is not worked out, or has changed since.
pub fn meaning_of<'a>(clue: &Clue, puzzle: &'a CheckedPuzzle) -> Option<(&'a Terms, Truth)> {
    let &Meaning::Terms(truth) = clue.current_meaning()? else { return None };
    Some((puzzle.terms.as_deref()?, truth))
}

impl Clue {
    fn current_meaning(&self) -> Option<&Meaning> {
        let unrolled = self.unrolled.as_ref()?;
        let is_current = unrolled.rule == self.rule
            && unrolled.numbers.iter().eq(&self.numbers)
            && unrolled.ways.iter().eq(&self.ways)
            && unrolled.cells.iter().eq(&self.cells);
        is_current.then_some(&unrolled.meaning)
    }

    /// What its one number is equated with in its puzzle's terms, if that is a `?` which can be whatever this is.
    pub fn equated(&self) -> Option<Number> {
        self.current_meaning().and(self.unrolled.as_ref()?.equated)
    }

    /// Whether it, or the clue that it is a changed copy of, came to terms and not to plain IR.
    pub fn has_terms(&self) -> bool {
        self.unrolled.as_ref().is_some_and(|unrolled| matches!(unrolled.meaning, Meaning::Terms(_)))
    }

    /// Whether a solver may be taken to know its rule, and a step shows all that it asks.
    pub fn is_familiar(&self) -> bool {
        !self.has_terms() && !self.rule.is_own()
    }

    /// Its constraints, unless it has terms. Those that keep cells distinct come last.
    #[inline]
    pub fn plain_ir(&self, puzzle: &CheckedPuzzle) -> Option<Cow<'_, Irs>> {
        match (&self.rule, self.current_meaning()) {
            (Rule::Cage(operator), _) => Some(Cow::Owned(operator.ir(self, puzzle))),
            (_, Some(Meaning::Plain(irs))) => Some(Cow::Borrowed(irs)),
            _ if self.has_terms() => None,
            _ => plain_ir(self, puzzle, &mut Bill::default()).map(Cow::Owned),
        }
    }

    /// Whether it holds, given the value of every variable. It need not be one of the puzzle's.
    pub fn holds(&self, puzzle: &CheckedPuzzle, grid: &[i64]) -> bool {
        let is_met = |ir: &Ir| !matches!(ir, Ir::Distinct { .. }) || ir.holds(&puzzle.values, grid);
        self.holds_but_for_repeats(puzzle, grid) && self.plain_ir(puzzle).is_none_or(|irs| irs.iter().all(is_met))
    }

    /// As `holds`, for a caller that knows which cells must differ.
    pub fn holds_but_for_repeats(&self, puzzle: &CheckedPuzzle, grid: &[i64]) -> bool {
        self.holds_on_some(puzzle, [grid])
    }

    /// The same on any of several grids. A changed clue is worked out only once.
    pub fn holds_on_some<'a>(&self, puzzle: &CheckedPuzzle, grids: impl IntoIterator<Item = &'a [i64]>) -> bool {
        let mut grids = grids.into_iter();
        let judge = |terms: &Terms, truth: Truth, grid: &[i64]| {
            terms.evaluator(|var| terms.values(var).index_of(grid[var as Var]).unwrap_or(0)).truth(truth)
        };
        let definition = match &self.rule {
            Rule::Cage(operator) => return grids.any(|grid| (operator.makes)(&self.values(grid), &self.target)),
            Rule::Written(definition) => definition,
        };
        if let Some(irs) = self.plain_ir(puzzle) {
            let is_met = |ir: &Ir, grid| matches!(ir, Ir::Distinct { .. }) || ir.holds(&puzzle.values, grid);
            return grids.any(|grid| irs.iter().all(|ir| is_met(ir, grid)));
        } else if let Some((terms, truth)) = meaning_of(self, puzzle) {
            return grids.any(|grid| judge(terms, truth, grid));
        }
        let mut unroller = Unroller::new(puzzle, puzzle.blank_terms());
        unroller.clue(self, definition).is_ok_and(|truth| grids.any(|grid| judge(&unroller.terms, truth, grid)))
    }
}

impl CheckedPuzzle {
    /// Whether each of its clues holds there.
    pub(crate) fn is_solved_by(&self, solution: &Solution) -> bool {
        let grid = solution.grid();
        let index_of = |var: u32| solution.indices[var as Var].into();
        // The clues share what it finds of their networks.
        let mut evaluator = self.terms.as_deref().map(|terms| terms.evaluator(index_of));
        self.clues.iter().all(|clue| match meaning_of(clue, self).zip(evaluator.as_mut()) {
            Some(((_, truth), evaluator)) => evaluator.truth(truth),
            None => clue.holds(self, &grid),
        })
    }
}
