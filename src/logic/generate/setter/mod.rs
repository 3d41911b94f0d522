//! Sets a puzzle for any rule. It picks a frame and a solution, adds every clue that holds, changes things where the
//! solutions still differ, and then takes away the clues that are not needed.

mod catalogue;
mod changes;
mod digging;
mod frame;
mod judging;
mod maps;
mod partition;
mod pattern;
mod pool;
mod recipe;
mod rooms;
mod sketch;

pub use recipe::Recipe;
pub use sketch::{Addition, Content};

use self::changes::Part;
use self::judging::Outlook;
use self::sketch::{Frame, LazySampler, Sketch, assembled, with_additions};
use super::Symmetry;
use super::sieve::{Sieve, Stock};
use crate::engine::{Budget, Deadline, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Clue, Solution};
use crate::language::written::{Keeping, Subject, Variation, fill_in_numbers, meaning_of};
use crate::logic::{Grade, Purpose, Walkthrough};
use crate::model::random::Random;
use crate::model::terms::TRUE;
use crate::model::{Site, Var};
use crate::solve::analysis::differing;
use crate::solve::{Solver, Verdict};

/// The work that one puzzle may take, whatever the clock says: the sketches judged or solved, times their cells.
const MAX_WORK: usize = 1_200_000;
/// What each grade gets at first, where either of two will do.
const WORK_FOR_A_BRIEF_TRY: usize = MAX_WORK / 10;
/// On a large board one dig could take all of that, and any dig may miss its grade.
const MIN_DIGS: usize = 6;
/// A draft whose solutions so many trials fail to tell apart is given up.
const MAX_TRIALS_OF_A_LOOSE_DRAFT: usize = 600;
/// After so many changes that gain nothing, it starts afresh. That costs a draft little, having no frame to find.
const PATIENCE: usize = 200;
const PATIENCE_WITH_A_DRAFT: usize = 10;
const CHANGES_FOR_A_TRIAL: usize = 8;
const MAX_GUESSES_FOR_A_SOLUTION: u64 = 3000;

#[derive(Clone)]
pub struct Commission {
    pub recipe: Recipe,
    /// With none, any puzzle with one solution will do.
    pub grade: Option<Grade>,
    /// It takes the place of the first in `settle_grade`, if that is hard to come by.
    pub grade_in_reserve: Option<Grade>,
    pub symmetry: Symmetry,
    pub seed: u64,
    /// Givens may be added to a draft that its recipe does not settle.
    pub has_givens_in_reserve: bool,
}

pub enum Unset {
    Stopped,
    /// The draft has none.
    NoSolution,
    /// No frame had a solution that its clues fit.
    NoFit,
    /// The symmetry wants a clue here, and none fits.
    NoImage(Site),
    /// With every clue that fits, solutions still differ in these variables.
    Ambiguous(Vec<Var>),
    NotOfThatGrade,
    /// What was made did not read back, for this reason.
    Malformed(String),
}

pub struct SetPuzzle {
    pub puzzle: CheckedPuzzle,
    pub additions: Vec<Addition>,
}

/// Reads a puzzle with these additions from its text, so that it meets every check that a file does.
pub type Reread<'a> = &'a dyn Fn(&CheckedPuzzle, &[Addition]) -> Result<CheckedPuzzle, String>;

/// What comes of judging a sketch.
enum Trial {
    /// It was as good as it had to be. There is no puzzle if it then came out at another grade.
    Over(Option<Box<SetPuzzle>>),
    Short(Outlook),
}

struct Setter<'a> {
    commission: &'a Commission,
    reread: Reread<'a>,
    /// Why a puzzle did not read back.
    fault: Option<String>,
    recipe: &'a Recipe,
    /// That of a draft which has just one. Clues may make it easier, and must not make it another puzzle.
    own_solution: Option<Solution>,
    random: Random,
    deadline: Deadline,
    trials: usize,
    most_trials: usize,
    /// How many frames were made with no check, and still gave a sketch.
    lucky_frames: usize,
    changes: Vec<changes::Record>,
    /// The sketch with several solutions on which logic got furthest, with the marks that it left.
    closest: Option<(usize, Sketch)>,
    has_met_a_unique_one: bool,
    /// Where every solution so far has lacked a clue that the symmetry wants.
    lasting_gaps: Option<Vec<Site>>,
}

impl Commission {
    /// Chooses one grade for the whole series. Call it before the first puzzle.
    pub fn settle_grade(&mut self, reread: Reread, deadline: Deadline) -> Result<(), Stopped> {
        let Some(reserve) = self.grade_in_reserve.take() else { return Ok(()) };
        let comes_soon = |commission: &Self| commission.by_recipe(0, WORK_FOR_A_BRIEF_TRY, reread, deadline).is_ok();
        if !comes_soon(self) && comes_soon(&Self { grade: Some(reserve), ..self.clone() }) {
            self.grade = Some(reserve);
        }
        deadline.check()
    }

    /// The puzzle at `index` in this seed's series.
    pub fn puzzle(&self, index: u64, reread: Reread, deadline: Deadline) -> Result<SetPuzzle, Unset> {
        match self.by_recipe(index, MAX_WORK, reread, deadline) {
            Err(Unset::NoFit | Unset::Ambiguous(_)) if self.has_givens_in_reserve && self.recipe.lacks_givens() => {
                let mut recipe = self.recipe.clone();
                recipe.variations.push(Variation::of(Subject::Givens));
                Self { recipe, ..*self }.by_recipe(index, MAX_WORK, reread, deadline)
            }
            outcome => outcome,
        }
    }

    fn by_recipe(&self, index: u64, work: usize, reread: Reread, deadline: Deadline) -> Result<SetPuzzle, Unset> {
        let (recipe, own_solution) = self.survey_draft(deadline)?;
        let outcome = Setter {
            commission: self,
            reread,
            fault: None,
            recipe: &recipe,
            own_solution,
            random: Random::new(self.seed, index),
            deadline,
            trials: 0,
            lucky_frames: 0,
            most_trials: work / recipe.outline.places().len().max(25),
            changes: changes::of(&recipe),
            closest: None,
            lasting_gaps: None,
            has_met_a_unique_one: false,
        }
        .run();
        // Logic that was cut short may have misjudged the grade.
        deadline.check().map_or(Err(Unset::Stopped), |()| outcome)
    }

    /// The recipe as the draft needs it, and the draft's solution if it has just one.
    fn survey_draft(&self, deadline: Deadline) -> Result<(Recipe, Option<Solution>), Unset> {
        let (mut recipe, mut budget) = (self.recipe.clone(), Budget::of_guesses(u64::MAX, deadline));
        let Some(draft) = self.recipe.draft() else { return Ok((recipe, None)) };
        match Solver::new(draft).verdict(&mut budget).map_err(|_| Unset::Stopped)? {
            // With no island there is no bridge, and that is nobody's puzzle.
            Verdict::Unique(_) if recipe.is_blank_by_default() => recipe.sets_self_readers_aside = true,
            Verdict::Unique(solution) => return Ok((recipe, Some(solution))),
            Verdict::Multiple(..) => {}
            Verdict::None
                if recipe.firm_part().is_some_and(|it| Solver::new(&it).advance(&mut budget) == Ok(false)) =>
            {
                return Err(Unset::NoSolution);
            }
            Verdict::None => recipe.sets_self_readers_aside = true,
        }
        // The kind's taste in solutions is followed only as far as the draft allows.
        let stand_in = recipe.stand_in(&Frame::new(draft.clone(), Vec::new()));
        let mut brief = Budget::of_guesses(MAX_GUESSES_FOR_A_SOLUTION, deadline);
        if recipe.conditions().count() > 0 && stand_in.is_none_or(|it| Solver::new(&it).advance(&mut brief) != Ok(true))
        {
            recipe.variations.retain(|variation| variation.condition.is_none());
        }
        Ok((recipe, None))
    }
}

impl Setter<'_> {
    fn run(&mut self) -> Result<SetPuzzle, Unset> {
        let mut attempt = 0;
        if let Some((draft, solution)) = self.recipe.draft().zip(self.own_solution.as_ref())
            && self.commission.symmetry == Symmetry::None
            && self
                .commission
                .grade
                .is_none_or(|grade| Walkthrough::check_grade(draft, solution, grade, self.deadline).is_ok())
        {
            let puzzle = (self.reread)(draft, &[]).map_err(Unset::Malformed)?;
            return Ok(SetPuzzle { puzzle, additions: Vec::new() });
        }
        while self.may_go_on() {
            attempt += 1;
            if let Some(puzzle) = self.first_sketch(attempt).and_then(|sketch| self.climb(sketch)) {
                return Ok(puzzle);
            }
        }
        Err(self.failure())
    }

    /// Keeps each change that is no worse, until it has a puzzle or gains nothing for long.
    fn climb(&mut self, mut sketch: Sketch) -> Option<SetPuzzle> {
        let (mut idle, mut changes) = (0, 0);
        let mut outlook = match self.judge(&sketch, None)? {
            Trial::Over(set) => return set.map(|it| *it),
            Trial::Short(outlook) => outlook,
        };
        let patience = if self.recipe.draft.is_some() { PATIENCE_WITH_A_DRAFT } else { PATIENCE };
        while idle < patience && self.may_go_on() {
            match outlook {
                Outlook::Ambiguous { marks, .. }
                    if self.closest.as_ref().is_some_and(|(fewest, _)| *fewest <= marks) => {}
                Outlook::Ambiguous { marks, .. } => self.closest = Some((marks, sketch.clone())),
                _ => self.has_met_a_unique_one = true,
            }
            // A change that fails at once costs little, and counts for little.
            changes += 1;
            if changes % CHANGES_FOR_A_TRIAL == 0 {
                (idle, self.trials) = (idle + 1, self.trials + 1);
            }
            let change = self.choose_change()?;
            let changed = self.change(change, &sketch, outlook.trouble(), idle);
            let Some(changed) = changed else { continue };
            let next = match self.judge(&changed, Some(&outlook)) {
                None => continue,
                Some(Trial::Over(set)) => return set.map(|it| *it),
                Some(Trial::Short(next)) => next,
            };
            idle += 1;
            if next.is_as_good_as(&outlook) {
                if !outlook.is_as_good_as(&next) {
                    (idle, self.changes[change].gains) = (0, self.changes[change].gains + 1);
                }
                (sketch, outlook) = (changed, next);
            }
        }
        None
    }

    /// `None` if its own solution breaks it, or a clue that must stay asks nothing.
    fn judge(&mut self, sketch: &Sketch, to_beat: Option<&Outlook>) -> Option<Trial> {
        let (base, additions) = (&sketch.frame.base, &sketch.additions);
        let whole = match self.recipe.catalogue() {
            Some(_) => {
                let mut whole = with_additions(base, additions);
                fill_in_numbers(&mut whole);
                whole
            }
            None => sketch
                .renumbered()
                .or_else(|| assembled(base, additions))
                .filter(|it| it.is_solved_by(&sketch.solution))?,
        };
        let asks_nothing = |clue: &Clue| meaning_of(clue, &whole).is_some_and(|(_, truth)| truth == TRUE);
        let added = additions.iter().filter(|it| it.clue().is_some()).zip(&whole.clues[base.clues.len()..]);
        let mut due = added.filter(|(it, _)| self.recipe.variations[it.source].keeping != Keeping::IfNeeded);
        (!due.any(|(_, clue)| asks_nothing(clue))).then_some(())?;
        let (stock, wanted) = (Stock::new(whole, self.batches(sketch)), self.commission.grade);
        let mut sieve = Sieve::new(&stock, &sketch.solution, wanted, Purpose::Grading, self.deadline);
        let all: Vec<usize> = (0..stock.batches().len()).collect();
        let outlook = self.outlook_with(&all, &stock, &mut sieve, to_beat)?;
        let is_right = |grade: Grade| !all.is_empty() || wanted.is_none_or(|wanted| wanted == grade);
        if !matches!(outlook, Outlook::Finished { grade, .. } if is_right(grade)) {
            return Some(Trial::Short(outlook));
        }
        let set = self.finish(sketch, &stock, &mut sieve, &outlook);
        self.trials += sieve.trials.min(self.most_trials / MIN_DIGS);
        self.has_met_a_unique_one = true;
        Some(Trial::Over(set.map(Box::new)))
    }

    fn failure(&mut self) -> Unset {
        if let Some(fault) = self.fault.take() {
            return Unset::Malformed(fault);
        }
        let closest = self.closest.take().filter(|(_, sketch)| !sketch.additions.is_empty());
        let closest = closest.and_then(|(_, sketch)| assembled(&sketch.frame.base, &sketch.additions));
        match closest {
            _ if self.has_met_a_unique_one => Unset::NotOfThatGrade,
            Some(puzzle) => Unset::Ambiguous(differing(&puzzle, &mut self.budget(MAX_GUESSES_FOR_A_SOLUTION))),
            None => self.lasting_gap().map_or(Unset::NoFit, Unset::NoImage),
        }
    }

    fn lasting_gap(&self) -> Option<Site> {
        self.lasting_gaps.iter().flatten().min().copied()
    }

    fn may_go_on(&self) -> bool {
        let is_loose = self.recipe.draft.is_some() && !self.has_met_a_unique_one;
        let most = if is_loose { MAX_TRIALS_OF_A_LOOSE_DRAFT } else { self.most_trials };
        let is_hopeless = self.fault.is_some() || self.lasting_gap().is_some() && self.own_solution.is_some();
        self.trials < most && !is_hopeless && !self.deadline.has_passed()
    }

    fn budget(&mut self, guesses: u64) -> Budget {
        self.trials += 1;
        Budget::of_guesses(guesses, self.deadline)
    }

    fn first_sketch(&mut self, attempt: usize) -> Option<Sketch> {
        self.trials += 1;
        let is_careful = self.needs_care(attempt);
        let mut frame = self.new_frame(is_careful)?;
        let solution = self.draw_solution(&frame, None).ok()??;
        // This is a guess at how the rules read a map, so every other attempt does without.
        if !attempt.is_multiple_of(2) {
            self.repeat_numbers(&mut frame.base, &solution);
        }
        let additions = self.pool(&frame, &solution, &[])?;
        self.lucky_frames += usize::from(!is_careful);
        Some(Sketch { frame, solution, additions })
    }

    /// A solution at random, or one that is so only in a part.
    fn draw_solution(&mut self, frame: &Frame, part: Option<Part>) -> Result<Option<Solution>, Stopped> {
        if self.own_solution.is_some() {
            return Ok(self.own_solution.clone());
        }
        let Some(sampler) = self.recipe.sampler(frame) else { return Ok(None) };
        // A draft is all that there is, so its solution is worth any wait.
        let guesses = if self.recipe.draft.is_some() { u64::MAX } else { MAX_GUESSES_FOR_A_SOLUTION };
        let (base, mut budget) = (&frame.base, self.budget(guesses));
        let draw = |random: &mut Random, budget: &mut Budget| {
            let kept = part.map(|part| part.kept(base)).unwrap_or_default();
            sampler.draw(kept, &self.recipe.leaning(base), random, budget)
        };
        let Some(variation) = self.recipe.variations.iter().rfind(|it| matches!(it.subject, Subject::Rooms(_))) else {
            return draw(&mut self.random, &mut budget);
        };
        // A draft's clues need rooms that suit them, which only a search finds.
        let found = if self.recipe.draft.is_some() { draw(&mut self.random, &mut budget)? } else { None };
        let Some(walls) = self.draw_walls(variation, base, found.as_ref().or(part.map(|it| it.solution)), part) else {
            return Ok(found);
        };
        Ok(sampler.draw(walls, &self.recipe.leaning(base), &mut self.random, &mut budget)?.or(found))
    }
}
