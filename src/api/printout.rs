//! Puzzles as an SVG sheet or a PDF booklet, with their grades and answers.

use std::fmt;
use std::time::Duration;

use super::puzzle::Puzzle;
use crate::api::ask::Exit;
use crate::draw::booklet::Booklet;
use crate::draw::bulk::{Bulk, MAX_SHAPES, MAX_TEXT_BYTES, MAX_WORDING_BYTES, is_too_wordy};
use crate::draw::card::Card;
use crate::draw::pdf::{self, Lacking};
use crate::draw::picture::illustrate;
use crate::draw::scene::{Filling, Scene};
use crate::draw::words::noted_rules;
use crate::engine::{Limits, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Clue, Solution};
use crate::logic::{Grade, Walkthrough};
use crate::solve::{Verdict, check, lowest};

/// A page should not wait long for one word, unless a timeout says so.
const GRADING_TIME: Duration = Duration::from_secs(10);

/// The size of a PDF's pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
}

/// What a [`Printout`] shows less well than the file does. Its `Display` is a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    text: String,
    exit: Exit,
}

impl Remark {
    /// [`Exit::Success`] unless a puzzle or its answer is left out.
    pub fn exit(&self) -> Exit {
        self.exit
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// Draws puzzles as `gridwit render` does.
///
/// ```
/// let puzzles = [gridwit::parse("kenken 1\n1 r1c1")?];
/// let (pdf, remarks) = gridwit::Printout::default().title("Homework").pdf(&puzzles);
/// assert!(pdf.unwrap().starts_with(b"%PDF") && remarks.is_empty());
/// # Ok::<(), miette::Report>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Printout {
    title: Option<String>,
    paper: Paper,
    per_page: Option<usize>,
    is_solved: bool,
    omits_answers: bool,
    limits: Limits,
}

struct PrintedAnswer {
    solution: Solution,
    is_only: bool,
}

impl Printout {
    /// A heading for the whole.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// For a PDF. The default is A4.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// For a PDF, from 1 to 12. The default is as many as stay legible.
    pub fn per_page(self, per_page: usize) -> Self {
        Self { per_page: Some(per_page.clamp(1, 12)), ..self }
    }

    /// For solving, grading and drawing each puzzle.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether each grid is filled with its solution.
    pub fn solved(self, is_solved: bool) -> Self {
        Self { is_solved, ..self }
    }

    /// Whether a PDF has the answers at the back, as it does by default.
    pub fn answers(self, has_answers: bool) -> Self {
        Self { omits_answers: !has_answers, ..self }
    }

    /// One sheet; `None` if no puzzle could be drawn.
    pub fn svg(&self, puzzles: &[Puzzle]) -> (Option<String>, Vec<Remark>) {
        let mut remarks = Vec::new();
        (self.booklet(puzzles, false, &mut remarks).map(|booklet| booklet.sheet()), remarks)
    }

    /// Pages; `None` if no puzzle could be drawn, or if the font lacks some of the text. The first remark then says which.
    pub fn pdf(&self, puzzles: &[Puzzle]) -> (Option<Vec<u8>>, Vec<Remark>) {
        let (mut remarks, title) = (Vec::new(), self.title.as_deref());
        let paper = if self.paper == Paper::Letter { pdf::LETTER } else { pdf::A4 };
        let pages = self.booklet(puzzles, true, &mut remarks).map(|booklet| booklet.pages(paper, self.per_page));
        let refuse = |Lacking { character }| {
            let text = format!(
                "a PDF cannot show `{character}` (U+{:04X}), since its font has only Latin, Greek, Cyrillic and common \
                 signs; change that text, or draw an SVG",
                u32::from(character)
            );
            remarks.insert(0, Remark { text, exit: Exit::BadInput });
        };
        (pages.and_then(|pages| pdf::document(&pages, title, paper).map_err(refuse).ok()), remarks)
    }

    fn booklet(&self, puzzles: &[Puzzle], is_pdf: bool, remarks: &mut Vec<Remark>) -> Option<Booklet> {
        let (mut fronts, mut backs): (Vec<Card>, Vec<Card>) = (Vec::new(), Vec::new());
        let has_answers = is_pdf && !self.omits_answers && !self.is_solved;
        let mut bulk = Bulk::default();
        for (index, puzzle) in puzzles.iter().map(|puzzle| &puzzle.checked).enumerate() {
            let line = puzzle.line();
            let mut remark =
                |text: &str, exit: Exit| remarks.push(Remark { text: text.replace("{}", &line.to_string()), exit });
            if is_too_wordy(puzzle) {
                let text = format!(
                    "the puzzle at line {{}} passes the limit of {} MiB for the sentences, labels and symbols of its \
                     clues and cells, so it is left out; shorten them",
                    MAX_WORDING_BYTES >> 20
                );
                remark(&text, Exit::BadInput);
                continue;
            }
            let answer = (self.is_solved || has_answers).then(|| self.answer(puzzle, &mut remark)).flatten();
            // A search that used up its time should still leave the bare puzzle drawn.
            let deadline = self.limits.deadline();
            let solution = answer.as_ref().map(|answer| &answer.solution);
            let pictures = Scene::for_page(puzzle, deadline).and_then(|scene| {
                let front = illustrate(
                    &scene,
                    solution.filter(|_| self.is_solved).map_or(Filling::Blank, Filling::Solved),
                    deadline,
                )?;
                let back = solution.filter(|_| has_answers).map(|it| illustrate(&scene, Filling::Solved(it), deadline));
                Ok((front, back.transpose()?))
            });
            let Ok((front, back)) = pictures else {
                remark("drawing the puzzle at line {} was stopped by the time limit, so it is left out", Exit::Stopped);
                continue;
            };
            let number = (puzzles.len() > 1).then_some(index + 1);
            let mut card = Card::of(puzzle, number, front);
            if is_pdf || puzzles.len() > 1 {
                let ungraded = "the puzzle at line {} is printed with no grade; a longer `--timeout` may give one";
                card.classify(
                    puzzle,
                    self.grade(puzzle).map_err(|Stopped| remark(ungraded, Exit::Success)).ok().flatten(),
                );
            }
            let lacks_sentence = |clue: &Clue| clue.rule.definition().is_some_and(|it| it.sentence.is_none());
            if noted_rules(puzzle).is_none() && puzzle.clues.iter().any(lacks_sentence) {
                let text = "the puzzle at line {} has a rule with no sentence, so its condition is read out; \
                            give it a sentence, or the puzzle a `rules` note";
                remark(text, Exit::Success);
            }
            let is_only = answer.is_some_and(|answer| answer.is_only);
            let back = back.map(|picture| Card::answer(puzzle, number, picture, is_only));
            back.iter().chain([&card]).for_each(|card| bulk.add(card.bulk()));
            if !bulk.fits_a_sheet() {
                let text = format!(
                    "by line {{}}, these puzzles pass the limit of {MAX_SHAPES} marks or {} MiB of text on one sheet; \
                     render them in parts",
                    MAX_TEXT_BYTES >> 20
                );
                remark(&text, Exit::BadInput);
                return None;
            }
            fronts.push(card);
            backs.extend(back);
        }
        (!fronts.is_empty()).then(|| Booklet::new(self.title.as_deref(), fronts, backs))
    }

    /// Only a puzzle with one solution has a grade.
    fn grade(&self, puzzle: &CheckedPuzzle) -> Result<Option<Grade>, Stopped> {
        let limits = self.limits.timeout(self.limits.timeout.unwrap_or(GRADING_TIME));
        let deadline = limits.deadline();
        let Verdict::Unique(_) = check(puzzle, limits)? else { return Ok(None) };
        Walkthrough::grade_of(puzzle, deadline).map(Some)
    }

    fn answer(&self, puzzle: &CheckedPuzzle, remark: &mut impl FnMut(&str, Exit)) -> Option<PrintedAnswer> {
        let verdict = check(puzzle, self.limits);
        if matches!(verdict, Ok(Verdict::Multiple(..))) && puzzle.may_have_worded_rules() {
            let text = "the link at line {} has several solutions and may lack a rule that it gives only in words, \
                        so it is drawn without an answer";
            remark(text, Exit::BadInput);
            return None;
        }
        let found = verdict.and_then(|verdict| match verdict {
            Verdict::None => Ok(None),
            Verdict::Unique(solution) => Ok(Some(PrintedAnswer { solution, is_only: true })),
            Verdict::Multiple(..) => {
                // An answer at the back says so itself.
                if self.is_solved {
                    remark("the puzzle at line {} has several solutions; the lowest is drawn", Exit::Success);
                }
                Ok(lowest(puzzle, &mut self.limits.budget())?
                    .map(|solution| PrintedAnswer { solution, is_only: false }))
            }
        });
        let (exit, reason) = match found {
            Ok(Some(answer)) => return Some(answer),
            Ok(None) => (Exit::NoSolution, "has no solution"),
            Err(Stopped) => (Exit::Stopped, "was stopped by the time limit"),
        };
        remark(&format!("the puzzle at line {{}} {reason}, so it is drawn without an answer"), exit);
        None
    }
}
