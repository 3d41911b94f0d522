//! Whether what was read of a link is the puzzle that the link means.

use crate::engine::{Budget, Limits, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Imported, Solution};
use crate::language::syntax::in_quotes;
use crate::model::Var;
use crate::solve::{Solver, Verdict};
use crate::text::diagnostic::{Code, Diagnostic, Malformed, Problem, listed};

/// Reading has no limit of its own, so with no timeout a link gets so many times the guesses of an explanation.
const ALLOWANCES_TO_VERIFY: u64 = 5;
const HOW_TO_WRITE: &str = "`gridwit convert` writes the link as a file, with an `unread` line for each doubt; \
    replace each such line with its rule, or delete it";

/// How a link's stored solution stands to what was read.
enum Comparison {
    /// It stores none, or only a part that breaks nothing.
    Nothing,
    Confirmed(Solution),
    OneOfSeveral,
    Broken,
    CutShort,
}

impl CheckedPuzzle {
    /// Starts the comment above the clues that are guessed from a group of a link's drawings. All such clues come last.
    pub(crate) const GUESS_COMMENT: &str = "# gridwit took ";

    /// A link's text, as far as the link states it.
    pub(crate) fn without_guesses(text: &str) -> &str {
        text.find(&format!("\n{}", Self::GUESS_COMMENT)).map_or(text, |end| &text[..=end])
    }

    /// The warning that says what was taken for what.
    fn guesses(&self) -> Option<Diagnostic> {
        let statements = self.origin.statements.iter().map(|&span| self.origin.source.text(span));
        let guesses: Vec<&str> = statements.filter_map(|text| text.strip_prefix(Self::GUESS_COMMENT)).collect();
        let help = "the rules text names each meaning, and with them the solution that the link stores is the only one; \
            `gridwit convert` shows the clues";
        let message = format!("gridwit took {}", listed(&guesses, "and"));
        (!guesses.is_empty()).then(|| self.locate(Problem::new(Code::NotCarried, message).help(help)))
    }

    /// Refuses a link that leaves out what may be a rule, or stores a solution, unless that is its only one.
    pub(crate) fn verify(&mut self, limits: Limits, budget: &mut Budget) -> Result<(), Malformed> {
        let Some(mut imported) = self.origin.imported.take() else { return Ok(()) };
        let guesses = limits.timeout.map_or(ALLOWANCES_TO_VERIFY * super::allowance(self), |_| u64::MAX);
        match budget.lend(guesses, |budget| compare(self, &imported, budget)).unwrap_or(Comparison::CutShort) {
            Comparison::Nothing if imported.left_out.is_none() => {}
            Comparison::Confirmed(only) => {
                imported.only = Some(only);
                let warning = imported.left_out.as_ref().map(|left_out| {
                    let problem = Problem::new(Code::NotCarried, format!("this link is read without {left_out}"));
                    self.locate(problem.help("the rest has one solution, and it is the one that the link stores"))
                });
                let guesses = self.guesses();
                self.origin.warnings.extend(guesses.into_iter().chain(warning));
            }
            comparison => return Err(refusal(self, &imported, &comparison)),
        }
        self.origin.imported = Some(imported);
        Ok(())
    }

    /// The only solution of a link, where `verify` has found it.
    pub(crate) fn verified_solution(&self) -> Option<&Solution> {
        self.origin.imported.as_ref()?.only.as_ref()
    }

    /// Whether it is a link whose rules may be in its text, or in a post beside it. If it has several solutions, none
    /// of them may stand as the answer.
    pub(crate) fn may_have_worded_rules(&self) -> bool {
        self.origin.imported.as_ref().is_some_and(|imported| !imported.states_every_rule || self.rules().is_some())
    }

    /// Why such a link gets no answer.
    pub(crate) fn refusal_to_choose(&self) -> Malformed {
        let message = "this link has several solutions, so a rule that was given only in words may be left out";
        let help = "`gridwit convert` shows its rules text and each rule that was read; add the rest to that file";
        let error = self.locate(Problem::new(Code::LeftOut, message).help(help));
        Malformed::new(self.line(), [self.warnings(), &[error]].concat()).converting_to(self.to_string())
    }

    /// The warning on a link that has `count` solutions or more, beside the `reasons` that are given for that.
    pub(crate) fn doubt_of_link(&self, count: usize, reasons: &[Diagnostic]) -> Option<Diagnostic> {
        self.origin.imported.as_ref().filter(|imported| !imported.states_every_rule)?;
        let is_slip = || reasons.iter().any(|it| it.is(Code::Repair) || it.is(Code::WrongTotal));
        let message = match (count, self.rules()) {
            (0, Some(_)) if !is_slip() => {
                "gridwit cannot read this link's rules text, which may change what its clues mean"
            }
            (0, None) if !is_slip() => "this link has no rules text, so its clues may be meant in another sense",
            (0 | 1, _) => return None,
            (_, Some(_)) => "a rule that this link gives only in words is the likely cause of several solutions",
            // Setters often post the rules beside the link.
            (_, None) => "this link has several solutions and no rules text, so it may lack a rule that came with it",
        };
        let help = "`gridwit convert` shows its rules text and each rule that was read; add the rest to that file";
        Some(self.locate(Problem::new(Code::NotCarried, message).help(help)))
    }

    /// Whether it is a link that a short search shows to have several solutions, so that one alone may mislead.
    pub(crate) fn is_open_link(&self, budget: &mut Budget) -> bool {
        let mut verdict = || budget.lend(super::allowance(self), |budget| Solver::new(self).verdict(budget));
        self.origin.imported.as_ref().is_some_and(|imported| !imported.states_every_rule && imported.only.is_none())
            && matches!(verdict(), Ok(Verdict::Multiple(..)))
    }

    fn locate(&self, problem: Problem) -> Diagnostic {
        problem.locate(&self.origin.source)
    }
}

fn stored<'a>(puzzle: &'a CheckedPuzzle, imported: &'a Imported) -> impl Iterator<Item = (Var, i64)> + 'a {
    puzzle.layout.cells().filter_map(|cell| Some((cell, (*imported.solution.get(cell)?)?)))
}

fn is_whole(puzzle: &CheckedPuzzle, imported: &Imported) -> bool {
    stored(puzzle, imported).count() == puzzle.layout.cells().count()
}

fn compare(puzzle: &CheckedPuzzle, imported: &Imported, budget: &mut Budget) -> Result<Comparison, Stopped> {
    let claims: Vec<_> = stored(puzzle, imported).map(|(cell, number)| (cell, puzzle.values.set_of(number))).collect();
    if claims.is_empty() {
        return Ok(Comparison::Nothing);
    } else if claims.iter().any(|&(_, values)| values == 0) {
        return Ok(Comparison::Broken);
    }
    let mut solver = Solver::new(puzzle);
    solver.start_over(claims);
    if !solver.advance(budget)? {
        return Ok(Comparison::Broken);
    } else if !is_whole(puzzle, imported) {
        return Ok(Comparison::Nothing);
    }
    // The stored grid is a solution, so an only one is that one.
    Ok(match Solver::new(puzzle).verdict(budget)? {
        Verdict::Unique(only) => Comparison::Confirmed(only),
        _ => Comparison::OneOfSeveral,
    })
}

fn refusal(puzzle: &CheckedPuzzle, imported: &Imported, comparison: &Comparison) -> Malformed {
    let cause = match comparison {
        Comparison::OneOfSeveral => "the solution that it stores is only one of several",
        Comparison::Broken => "the solution that it stores does not fit what was read",
        Comparison::CutShort => "the solution that it stores was not proved the only one; `--timeout 600` tries longer",
        Comparison::Nothing | Comparison::Confirmed(_) => "it stores no whole solution to check the rest against",
    };
    let left_out = match (&imported.left_out, comparison) {
        (Some(left_out), _) => Some(format!("this link holds what may be a rule, and cannot be read: {left_out}")),
        (None, Comparison::Broken) => None,
        (None, _) if !imported.unread.is_empty() => {
            Some("this link holds rules only as drawings or words, and gridwit's guesses at them are not proved".into())
        }
        (None, _) => Some("this link may have a rule that none of its clues states".into()),
    };
    let left_out =
        left_out.map(|message| Problem::new(Code::LeftOut, message).help(format!("{cause}\n{HOW_TO_WRITE}")));
    let breach = matches!(comparison, Comparison::Broken).then(|| breach(puzzle, imported));
    let doubt = in_quotes(
        &breach.as_ref().map_or_else(|| format!("a doubt about the link: {cause}"), |it| it.message().into()),
    );
    let errors = left_out.into_iter().chain(breach).map(|problem| puzzle.locate(problem));
    let diagnostics = puzzle.warnings().iter().cloned().chain(errors).collect();
    let doubt = if imported.left_out.is_none() { format!("unread {doubt}\n") } else { String::new() };
    let text = [CheckedPuzzle::without_guesses(&puzzle.to_string()), &imported.unread, &doubt].concat();
    Malformed::new(puzzle.line(), diagnostics).converting_to(text)
}

/// The first value, given or clue that the stored solution goes against.
fn breach(puzzle: &CheckedPuzzle, imported: &Imported) -> Problem {
    let problem = |what: &str| Problem::new(Code::StoredSolution, format!("the solution that this link stores {what}"));
    let givens = puzzle.given_grid();
    let misfits = |&(cell, number): &(Var, i64)| {
        puzzle.values.index_of(number).is_none_or(|value| givens[cell].is_some_and(|given| given != value))
    };
    let broken_clue = || {
        let grid: Vec<i64> = imported.solution.iter().map(|it| it.unwrap_or(puzzle.values.least())).collect();
        let can_judge = is_whole(puzzle, imported) && puzzle.declared.is_empty();
        puzzle.clues.iter().filter(|_| can_judge).find(|clue| !clue.holds(puzzle, &grid))
    };
    let problem = match stored(puzzle, imported).find(misfits) {
        Some((cell, number)) => problem(&format!("has {number} in {}, where it cannot be", puzzle.cell_name(cell))),
        None => match broken_clue() {
            Some(clue) => problem(&format!("breaks {}", clue.description())).at(clue.span, "not met"),
            None => problem("is no solution of what was read"),
        },
    };
    problem.help(format!("a clue may be mistyped, or the solution may date from before the last edit\n{HOW_TO_WRITE}"))
}
