//! Finds which of a puzzle's spare givens and clues are needed, by halving them as Junker's QuickXplain does.

use std::rc::Rc;

use crate::engine::{Budget, Deadline};
use crate::language::puzzle::{CheckedPuzzle, Given, SOME_NUMBER, Solution};
use crate::language::written::{unroll, unroll_anew};
use crate::logic::withholding::Bookmark;
use crate::logic::{Grade, Purpose, Sheet};
use crate::model::random::Random;
use crate::model::{Set, Var, set};
use crate::solve::analysis::readers;
use crate::solve::{Solver, Verdict};

/// What a puzzle may be able to do without, by its index there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spare {
    Given(usize),
    Clue(usize),
    /// The numbers of a clue, which stays with a `?` for each.
    Numbers(usize),
}

/// Spares that stay or go together.
pub type Batch = smallvec::SmallVec<[Spare; 2]>;

/// Such batches come last, so that clues do the work.
pub fn is_of_givens(batch: &Batch) -> bool {
    matches!(batch[0], Spare::Given(_))
}

/// How often a puzzle that came out too easy has some of its batches exchanged.
pub const MAX_EXCHANGES: usize = 12;

/// Logic only finishes what a short search can.
pub fn most_guesses(grade: Option<Grade>) -> u64 {
    if grade.is_some() { 600 } else { 200_000 }
}

/// A puzzle with all that it could have.
pub struct Stock {
    pub whole: CheckedPuzzle,
    batches: Vec<Batch>,
    /// The same without its spare givens. After its clues comes a copy with `?` of each that may lose its numbers.
    /// There is none if to take a clue away would change what others mean.
    ungiven: Option<CheckedPuzzle>,
    /// For each clue, the index of that copy.
    blanks: Vec<Option<usize>>,
}

impl Stock {
    pub fn new(whole: CheckedPuzzle, batches: Vec<Batch>) -> Self {
        let (mut ungiven, mut blanks) = (whole.clone(), vec![None; whole.clues.len()]);
        let (mut is_spare, mut is_plain) = (vec![false; whole.givens.len()], true);
        let mut has_readers = None;
        for &spare in batches.iter().flatten() {
            match spare {
                Spare::Given(index) => is_spare[index] = true,
                Spare::Clue(_) => is_plain &= !*has_readers.get_or_insert_with(|| readers::has_any(&whole)),
                Spare::Numbers(index) => {
                    let (mut blank, at) = (whole.clues[index].clone(), ungiven.clues.len());
                    blank.numbers.fill(SOME_NUMBER);
                    ungiven.clues.push(blank);
                    blanks[index] = Some(at);
                    is_plain &= !readers::is_reader(&whole.clues[index]) && unroll_anew(&mut ungiven, at);
                }
            }
        }
        ungiven.givens =
            whole.givens.iter().zip(is_spare).filter(|(_, is_spare)| !is_spare).map(|(it, _)| *it).collect();
        Self { whole, batches, ungiven: is_plain.then_some(ungiven), blanks }
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// The puzzle with only these of its batches; `None` if a clue then has a fault.
    pub fn with_only(&self, kept: &[usize]) -> Option<CheckedPuzzle> {
        let mut is_kept = vec![false; self.batches.len()];
        kept.iter().for_each(|&batch| is_kept[batch] = true);
        let mut puzzle = self.whole.clone();
        let mut givens: Vec<Option<Given>> = puzzle.givens.drain(..).map(Some).collect();
        let mut clues: Vec<_> = puzzle.clues.drain(..).map(Some).collect();
        for &spare in self.batches.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept).flat_map(|(batch, _)| batch) {
            match (spare, &self.ungiven) {
                (Spare::Given(index), _) => givens[index] = None,
                (Spare::Clue(index), _) => clues[index] = None,
                (Spare::Numbers(index), Some(ungiven)) => {
                    clues[index] = Some(ungiven.clues[self.blanks[index]?].clone());
                    puzzle.terms.clone_from(&ungiven.terms);
                }
                (Spare::Numbers(index), None) => clues[index].as_mut()?.numbers.fill(SOME_NUMBER),
            }
        }
        puzzle.givens.extend(givens.into_iter().flatten());
        puzzle.clues.extend(clues.into_iter().flatten());
        (self.ungiven.is_some() || unroll(&mut puzzle).is_empty()).then_some(puzzle)
    }

    /// The puzzle with no spare, if all are givens.
    fn without_spares_if_givens(&self) -> Option<&CheckedPuzzle> {
        self.ungiven.as_ref().filter(|_| self.batches.iter().flatten().all(|spare| matches!(spare, Spare::Given(_))))
    }

    /// The variables whose values in the solution show that a batch holds. Where other clues may read it, that is all.
    fn vars_of(&self, batch: &Batch, solution: &Solution) -> Vec<Var> {
        let vars_of = |&spare: &Spare| match spare {
            _ if self.ungiven.is_none() => (0..self.whole.answer_count()).collect(),
            Spare::Given(index) => vec![self.whole.givens[index].cell],
            Spare::Clue(index) | Spare::Numbers(index) => self.whole.clues[index].witnesses(&self.whole, solution),
        };
        batch.iter().flat_map(vars_of).collect()
    }

    /// One with no spare in play, if each can be brought in on it.
    fn sheet(&self, solution: &Solution, purpose: Purpose, deadline: Deadline) -> Option<Sheet<'_>> {
        // A person's techniques may count on the one solution that only the whole has.
        let ungiven = self.ungiven.as_ref().filter(|_| !purpose.is_for_a_person())?;
        let mut is_withheld = vec![false; ungiven.clues.len()];
        for &spare in self.batches.iter().flatten() {
            if let Spare::Clue(index) | Spare::Numbers(index) = spare {
                is_withheld[index] = Sheet::can_withhold(&ungiven.clues[index], ungiven).then_some(true)?;
            }
        }
        Sheet::withholding(ungiven, &is_withheld, solution, purpose, deadline).ok()
    }
}

/// A batch is known by its index.
pub struct Sieve<'a> {
    stock: &'a Stock,
    solution: &'a Solution,
    /// With none, one solution is enough.
    grade: Option<Grade>,
    purpose: Purpose,
    /// It leaves out the moves above the easy grade that are slow to run out, and so may keep more than is needed.
    is_hasty: bool,
    deadline: Deadline,
    /// Without it, each trial needs a sheet of its own.
    sheet: Option<Sheet<'a>>,
    start: Option<Bookmark>,
    /// One serves every trial, if they differ only in their givens. It is made when it is first wanted.
    solver: Option<Solver<'a>>,
    in_play: Vec<usize>,
    /// Those of each batch, once they are wanted.
    vars: Rc<[Vec<Var>]>,
    /// How many sets of batches it has tried.
    pub trials: usize,
}

impl<'a> Sieve<'a> {
    pub fn new(
        stock: &'a Stock,
        solution: &'a Solution,
        grade: Option<Grade>,
        purpose: Purpose,
        deadline: Deadline,
    ) -> Self {
        let sheet = stock.sheet(solution, purpose, deadline);
        let start = sheet.as_ref().map(Sheet::bookmark);
        let (is_hasty, solver, in_play, vars, trials) = Default::default();
        Self { stock, solution, grade, purpose, is_hasty, solver, deadline, sheet, start, in_play, vars, trials }
    }

    /// Its sheet, if it has one, with just these batches and no move made.
    pub fn sheet_with(&mut self, batches: &[usize]) -> Option<&mut Sheet<'a>> {
        self.sheet.iter_mut().zip(&self.start).for_each(|(sheet, start)| sheet.return_to(start));
        self.in_play.clear();
        self.bring_in(batches);
        self.sheet.as_mut()
    }

    /// Sets whether it leaves out the medium suppositions. It does so only where groups give other medium moves.
    pub fn hasten(&mut self, is_wanted: bool) {
        self.is_hasty = is_wanted && self.sheet.as_ref().is_some_and(Sheet::has_medium_moves_on_groups);
    }

    /// Whether a batch has a clue that settles something on a grid with no other.
    pub fn gives_a_start(&mut self, batch: usize) -> bool {
        let gives = |sheet: &mut Sheet, spare: &Spare| matches!(*spare, Spare::Clue(clue) | Spare::Numbers(clue) if sheet.would_settle(clue));
        self.sheet.as_mut().is_some_and(|sheet| self.stock.batches[batch].iter().any(|spare| gives(sheet, spare)))
    }

    /// Those that are needed of some batches that together are enough. The first are likeliest to stay.
    /// `None` if time is up.
    pub fn needed(&mut self, batches: &[usize]) -> Option<Vec<usize>> {
        if self.vars.is_empty() {
            self.vars = self.stock.batches.iter().map(|batch| self.stock.vars_of(batch, self.solution)).collect();
        }
        self.sheet_with(&[]);
        let kept = self.sift(batches.to_vec(), false)?;
        // Where clues read one another, one that goes can make another needless.
        let may_free_others = self.stock.ungiven.is_none() && self.grade.is_none() && kept.len() < batches.len();
        if may_free_others { self.needed(&kept) } else { Some(kept) }
    }

    /// Where clues read one another, a puzzle may lose one and have just one other solution. Such batches go too,
    /// except the last, since a blank board is nobody's puzzle.
    pub fn needed_for_any_solution(&self, mut kept: Vec<usize>) -> Vec<usize> {
        // Where none does, the known solution outlasts any loss, and `needed` has said all.
        if self.stock.ungiven.is_some() {
            return kept;
        }
        let is_unique = |puzzle: CheckedPuzzle| {
            matches!(solver_near(self.solution, &puzzle).verdict(&mut self.budget()), Ok(Verdict::Unique(_)))
        };
        let mut tried_in_vain = 0;
        while kept.len() > tried_in_vain.max(1) && !self.deadline.has_passed() {
            let batch = kept.remove(0);
            if self.stock.with_only(&kept).is_some_and(is_unique) {
                tried_in_vain = 0;
            } else {
                kept.push(batch);
                tried_in_vain += 1;
            }
        }
        kept
    }

    /// Those that are needed once some others have come back, in place of some that were `kept`. `None` if there are no others.
    pub fn exchanged(&mut self, kept: &[usize], random: &mut Random) -> Option<Vec<usize>> {
        let batches = &self.stock.batches;
        let mut fuller = random.shuffled((0..batches.len()).filter(|batch| !kept.contains(batch)));
        fuller.truncate(2 + kept.len() / 6);
        (!fuller.is_empty()).then_some(())?;
        fuller.extend(random.shuffled(kept.iter().copied()));
        fuller.sort_by_key(|&batch| is_of_givens(&batches[batch]));
        self.needed(&fuller)
    }

    /// Of the batches that are not `kept` and have open variables, that with fewest: it is nearest to settling one.
    /// Call it after `needed`.
    pub fn likeliest_to_help(&self, kept: &[usize], domains: &[Set]) -> Option<usize> {
        let open_count = |batch: usize| self.vars[batch].iter().filter(|&&var| !set::is_single(domains[var])).count();
        let gone = (0..self.vars.len()).filter(|batch| !kept.contains(batch));
        gone.filter(|&batch| open_count(batch) > 0).min_by_key(|&batch| open_count(batch))
    }

    /// As `needed`, where what is in play is there too. That `is_too_little` may be known.
    fn sift(&mut self, mut batches: Vec<usize>, is_too_little: bool) -> Option<Vec<usize>> {
        self.deadline.check().ok()?;
        // On a sheet that keeps its progress, the slower moves are worth trying only for the last batch.
        let is_thorough = batches.len() == 1 || self.sheet.is_none();
        let has_more_moves = self.grade.is_some() && !self.is_hasty && is_thorough && self.sheet.is_some();
        if (!is_too_little || has_more_moves) && self.can_do_without(&batches, is_thorough) {
            return Some(Vec::new());
        }
        let count = batches.len();
        if let Some(sheet) = &self.sheet {
            batches.retain(|&batch| !are_settled(&self.vars[batch], sheet));
        }
        if batches.len() <= 1 {
            return if count == batches.len() { Some(batches) } else { self.sift(batches, true) };
        }
        let late = batches.split_off(batches.len() / 2);
        let (bookmark, count) = (self.sheet.as_ref().map(Sheet::bookmark), self.in_play.len());
        self.bring_in(&batches);
        let late = self.sift(late, false)?;
        self.sheet.iter_mut().zip(&bookmark).for_each(|(sheet, bookmark)| sheet.return_to(bookmark));
        self.in_play.truncate(count);
        self.bring_in(&late);
        Some([self.sift(batches, late.is_empty())?, late].concat())
    }

    fn bring_in(&mut self, batches: &[usize]) {
        self.in_play.extend(batches);
        let (Some(sheet), stock) = (&mut self.sheet, self.stock) else { return };
        for &spare in batches.iter().flat_map(|&batch| &stock.batches[batch]) {
            match spare {
                Spare::Given(index) => sheet.place(stock.whole.givens[index].cell, stock.whole.givens[index].value),
                Spare::Clue(index) | Spare::Numbers(index) => sheet.reveal(index),
            }
        }
    }

    /// With these batches too, what is in play would be enough. Once their variables are settled they have no more to
    /// say, and the rest is known to follow. Unless it `is_thorough`, only the quicker moves are tried.
    fn can_do_without(&mut self, batches: &[usize], is_thorough: bool) -> bool {
        self.trials += 1;
        if let Some(mut sheet) = self.sheet.take() {
            let is_enough = self.is_enough_on(&mut sheet, batches, is_thorough);
            self.sheet = Some(sheet);
            return is_enough;
        }
        let Some(puzzle) = self.puzzle_in_play() else { return false };
        match Sheet::new(&puzzle, self.purpose, self.deadline) {
            Ok(mut sheet) => self.is_enough_on(&mut sheet, batches, is_thorough),
            // With too many values there are no steps, and only a search can judge it.
            Err(_) => matches!(Solver::new(&puzzle).verdict(&mut self.budget()), Ok(Verdict::Unique(_))),
        }
    }

    fn is_enough_on(&mut self, sheet: &mut Sheet, batches: &[usize], is_thorough: bool) -> bool {
        let vars = Rc::clone(&self.vars);
        let is_done = |sheet: &Sheet| sheet.is_full() || batches.iter().all(|&it| are_settled(&vars[it], sheet));
        match self.grade {
            None => sheet.work_loosely(Grade::Easy, is_done) || self.is_unique(sheet, batches),
            _ if self.is_hasty => sheet.work_directly(is_done),
            _ if !is_thorough => sheet.work_cursorily(is_done),
            Some(Grade::Easy) => sheet.work_loosely(Grade::Easy, is_done),
            // A search for another solution costs less than to try the techniques in vain, unless it must be compiled first.
            Some(grade) => {
                let is_search_quick = self.stock.without_spares_if_givens().is_some();
                sheet.work_loosely(if is_search_quick { Grade::Easy } else { Grade::Medium }, is_done)
                    || (is_search_quick || grade > Grade::Medium)
                        && self.is_unique(sheet, batches)
                        && sheet.work_loosely(grade, is_done)
            }
        }
    }

    /// Whether what is in play has one solution, as it has with the `batches` too. The sheet has worked on it.
    fn is_unique(&mut self, sheet: &Sheet, batches: &[usize]) -> bool {
        let (stock, solution, mut budget) = (self.stock, self.solution, self.budget());
        let known = || sheet.domains()[..stock.whole.answer_count()].iter().copied().enumerate();
        let Some(ungiven) = stock.without_spares_if_givens() else {
            let has_one_solution = |puzzle: &CheckedPuzzle| {
                let mut solver = solver_near(solution, puzzle);
                solver.start_over(known());
                matches!(solver.verdict(&mut self.budget()), Ok(Verdict::Unique(_)))
            };
            // The sieve's own sheet is of a puzzle that has the withheld clues too.
            let is_own_sheet = self.start.is_some();
            return if is_own_sheet {
                self.puzzle_in_play().as_ref().is_some_and(has_one_solution)
            } else {
                has_one_solution(sheet.puzzle)
            };
        };
        let solver = self.solver.get_or_insert_with(|| solver_near(solution, ungiven));
        let mut open =
            batches.iter().flat_map(|&it| &self.vars[it]).filter(|&&it| !set::is_single(sheet.domains()[it]));
        !open.clone().any(|&cell| sheet.may_swap_values(cell, solution))
            && open.all(|&cell| {
                solver.start_over(known().chain([(cell, !solution.domain(cell))]));
                solver.advance(&mut budget) == Ok(false)
            })
    }

    /// `None` if a clue then has a fault, or is false.
    fn puzzle_in_play(&self) -> Option<CheckedPuzzle> {
        self.stock.with_only(&self.in_play).filter(|it| self.stock.ungiven.is_some() || it.is_solved_by(self.solution))
    }

    fn budget(&self) -> Budget {
        Budget::of_guesses(most_guesses(self.grade), self.deadline)
    }
}

/// Another solution is likeliest to lie near the known one.
fn solver_near<'a>(solution: &Solution, puzzle: &'a CheckedPuzzle) -> Solver<'a> {
    let mut solver = Solver::new(puzzle);
    solver.prefer((0..puzzle.var_count()).map(|var| solution.domain(var)));
    solver
}

fn are_settled(vars: &[Var], sheet: &Sheet) -> bool {
    vars.iter().all(|&var| set::is_single(sheet.domains()[var]))
}
