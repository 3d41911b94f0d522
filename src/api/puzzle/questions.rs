//! What can be asked of a puzzle. The layers below give each answer.

use std::fmt;

use super::Puzzle;
use crate::api::ask::Question;
use crate::api::json::Outcome;
use crate::api::picture::Picture;
use crate::draw::scene::Filling;
use crate::engine::{Budget, Limits, Stopped};
use crate::exchange::export::{Converted, Form, convert};
use crate::exchange::import::read_grid;
use crate::language::puzzle::Solution;
use crate::logic::{Hint, Walkthrough};
use crate::solve::analysis::{Candidates, Diagnosis, Entries, Marking, Redundancy, candidates, diagnose};
use crate::solve::{Count, Counting, Estimate, Solver, Verdict, check, estimate, lowest};
use crate::text::diagnostic::{Diagnostic, Malformed};

/// The solutions of a puzzle, each found when it is asked for. It ends after a [`Stopped`].
pub struct Solutions<'a> {
    solver: Option<Solver<'a>>,
    budget: Budget,
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.solver.as_mut()?.next(&mut self.budget).transpose();
        self.solver.take_if(|_| !matches!(next, Some(Ok(_))));
        next
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solutions").finish_non_exhaustive()
    }
}

impl Puzzle {
    /// One solution, or `None` if there is none. Which of several may change between releases.
    pub fn solve(&self, limits: Limits) -> Result<Option<Solution>, Stopped> {
        crate::solve::any_solution(&self.checked, &mut limits.budget())
    }

    /// The first solution in reading order. It never changes, so it is the one to snapshot.
    ///
    /// ```
    /// let puzzle = gridwit::parse("latin 3")?;
    /// let lowest = puzzle.lowest(gridwit::Limits::default())?.unwrap();
    /// assert_eq!(lowest.to_string(), "1 2 3\n2 3 1\n3 1 2");
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn lowest(&self, limits: Limits) -> Result<Option<Solution>, Stopped> {
        lowest(&self.checked, &mut limits.budget())
    }

    /// One solution at random. Within a release, the same seed gives the same one.
    pub fn random_solution(&self, seed: u64, limits: Limits) -> Result<Option<Solution>, Stopped> {
        crate::solve::setting::random_solution(&self.checked, seed, &mut limits.budget())
    }

    /// Whether there is no solution, one, or several.
    pub fn check(&self, limits: Limits) -> Result<Verdict, Stopped> {
        check(&self.checked, limits)
    }

    /// Every solution, in no set order. The time limit runs from this call.
    ///
    /// ```
    /// let puzzle = gridwit::parse("sudoku 9")?;
    /// assert_eq!(puzzle.solutions(gridwit::Limits::default()).take(3).count(), 3);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn solutions(&self, limits: Limits) -> Solutions<'_> {
        Solutions { budget: limits.budget(), solver: Some(Solver::new(&self.checked)) }
    }

    /// The exact number of solutions. More than a `u64` holds is [`Stopped`]; see [`count_all`](Self::count_all).
    ///
    /// ```
    /// use gridwit::Limits;
    /// assert_eq!(gridwit::parse("sudoku 4")?.count(Limits::default()), Ok(288));
    ///
    /// let brief = Limits::default().timeout(std::time::Duration::from_millis(10));
    /// assert!(gridwit::parse("sudoku 9")?.count(brief).is_err());
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn count(&self, limits: Limits) -> Result<u64, Stopped> {
        self.count_all(limits)?.to_u64().ok_or(Stopped)
    }

    /// The exact number of solutions, however large.
    ///
    /// ```
    /// let count = gridwit::parse("latin 6")?.count_all(gridwit::Limits::default())?;
    /// assert_eq!(count.to_string(), "812851200");
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn count_all(&self, limits: Limits) -> Result<Count, Stopped> {
        let mut counting = Counting { limit: None, progress: &mut |_| {}, found: 0.into() };
        counting.run(&self.checked, &mut limits.budget()).map(|()| counting.found)
    }

    /// About how many solutions there are. It takes about a second; a longer timeout gives a narrower interval.
    ///
    /// The same puzzle and timeout give the same figures, unless the machine is so slow that time runs out.
    pub fn estimate(&self, limits: Limits) -> Result<Estimate, Stopped> {
        estimate(&self.checked, limits.timeout, &mut limits.budget())
    }

    /// As [`check`](Self::check), and says why there is no solution or more than one.
    ///
    /// ```
    /// let puzzle = gridwit::parse("kenken 2\n3+ r1c1 r1c2\n1 r2c1\n3 r2c2")?;
    /// let diagnosis = puzzle.diagnose(gridwit::Limits::default())?;
    /// let repair = &diagnosis.repairs()[0];
    /// assert_eq!((repair.line(), repair.replacement()), (4, "2 r2c2"));
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn diagnose(&self, limits: Limits) -> Result<Diagnosis, Stopped> {
        diagnose(&self.checked, limits)
    }

    /// The values that each cell has in some solution, or `None` if there is no solution.
    ///
    /// ```
    /// let puzzle = gridwit::parse("latin 3\ngreater r1c1 r1c2")?;
    /// assert_eq!(puzzle.candidates(gridwit::Limits::default())?.unwrap().get(0, 0), [2, 3]);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn candidates(&self, limits: Limits) -> Result<Option<Candidates>, Stopped> {
        candidates(&self.checked, &mut limits.budget())
    }

    /// The clues that can go, or `None` unless the puzzle has exactly one solution.
    pub fn redundancy(&self, limits: Limits) -> Result<Option<Redundancy>, Stopped> {
        let mut budget = limits.budget();
        let Verdict::Unique(solution) = Solver::new(&self.checked).verdict(&mut budget)? else { return Ok(None) };
        Ok(Some(Redundancy::find(&self.checked, &solution, &mut budget)))
    }

    /// Reads a grid of this puzzle's size and values, in any form, for [`mark`](Self::mark).
    pub fn read_grid(&self, name: &str, input: impl std::io::Read) -> Result<Self, Malformed> {
        read_grid(&self.checked, name, input).map(Self::new)
    }

    /// Checks the givens and pencil marks of `attempt` as an answer to this puzzle.
    ///
    /// ```
    /// let puzzle = gridwit::parse("latin 2\ngreater r1c1 r1c2")?;
    /// let attempt = puzzle.read_grid("mine", "1 2\n. .".as_bytes())?;
    /// assert_eq!(puzzle.mark(&attempt, gridwit::Limits::default())?.standing(), gridwit::Standing::Wrong);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn mark(&self, attempt: &Self, limits: Limits) -> Result<Marking, Stopped> {
        Marking::new(&self.checked, &attempt.checked, &mut limits.budget())
    }

    /// The value that is cheapest for a person who has got as far as `progress`, from [`read_grid`](Self::read_grid).
    ///
    /// ```
    /// let puzzle = gridwit::parse("latin 2")?;
    /// let progress = puzzle.read_grid("mine", "1 2\n2 .".as_bytes())?;
    /// let hint = puzzle.hint(Some(&progress), gridwit::Limits::default())?;
    /// assert_eq!(hint.steps()[0].placement(), Some(((1, 1), 1)));
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn hint(&self, progress: Option<&Self>, limits: Limits) -> Result<Hint, Stopped> {
        Hint::new(&self.checked, progress.map(|grid| &grid.checked), &mut limits.budget())
    }

    /// Solves by human techniques alone.
    ///
    /// ```
    /// let puzzle = gridwit::parse("latin 2\ngreater r1c1 r1c2")?;
    /// let walkthrough = puzzle.explain(gridwit::Limits::default())?;
    /// assert_eq!(walkthrough.grade(), gridwit::Grade::Easy);
    /// assert_eq!(walkthrough.steps().iter().filter_map(gridwit::Step::placement).count(), 4);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn explain(&self, limits: Limits) -> Result<Walkthrough, Stopped> {
        Walkthrough::new(&self.checked, true, limits.budget().deadline)
    }

    /// The puzzle in another form, or why it does not fit. A link holds the solution, if one is proved within `limits`.
    ///
    /// ```
    /// let link = gridwit::parse("sudoku 4")?.convert(gridwit::Form::Sudokupad, Default::default())?;
    /// assert!(link.text().starts_with("https://sudokupad.app/"));
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn convert(&self, form: Form, limits: Limits) -> Result<Converted, Diagnostic> {
        convert(&self.checked, form, &mut limits.budget())
    }

    /// The grid alone. For a sheet or a booklet, see [`Printout`](crate::Printout).
    pub fn picture(&self, limits: Limits) -> Result<Picture, Stopped> {
        Picture::of(&self.checked, Filling::Blank, limits)
    }

    /// The same, with what an [`attempt`](Self::attempt) has filled in. A [blank](crate::Field::blank) is drawn as a cross.
    pub fn picture_of(&self, attempt: &Self, limits: Limits) -> Result<Picture, Stopped> {
        let (puzzle, attempt) = (&self.checked, &attempt.checked);
        let mut indexes = vec![None; puzzle.var_count()];
        if (&attempt.values, attempt.size(), attempt.columns()) == (&puzzle.values, puzzle.size(), puzzle.columns()) {
            let entries = Entries::of_attempt(attempt, puzzle, false);
            entries.written.iter().for_each(|entry| indexes[entry.cell] = Some(entry.value));
        }
        Picture::of(puzzle, Filling::Begun(&indexes), limits)
    }

    /// What the command prints with `--format json`: one object, or one for each solution that is listed.
    pub fn ask(&self, question: &Question, limits: Limits) -> Vec<Outcome> {
        question.outcomes(&self.checked, limits)
    }
}
