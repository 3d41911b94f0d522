//! A caller's wishes, checked and turned into a series of different puzzles.

mod series;
mod wishes;

use std::fmt;

use super::puzzle::Puzzle;
use crate::engine::Limits;
use crate::language::puzzle::Kind;
use crate::language::syntax::GIVEN;
use crate::logic::Grade;
use crate::logic::generate::{Symmetry, Variety};
use crate::solve::setting::{kinds_rules, own_rules};
use series::{Made, Order, Series};

/// What the puzzles are of.
#[derive(Clone, Debug)]
enum Topic {
    Variety(Variety),
    /// A kind of the library, or the path of a file of rules.
    Kind(String),
    Draft(Box<Puzzle>),
}

/// Makes new puzzles, each with one solution and the grade asked for.
///
/// ```
/// use gridwit::{Generator, Grade, Limits, Variety};
///
/// let generator = Generator::new(Variety::Kenken).size(4).grade(Grade::Easy).seed(7);
/// let puzzles = generator.puzzles(3, Limits::default()).collect::<Result<Vec<_>, _>>()?;
/// assert!(puzzles.len() == 3 && puzzles[0].count(Limits::default()) == Ok(1));
/// # Ok::<(), miette::Report>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    topic: Topic,
    size: Option<usize>,
    columns: Option<usize>,
    added: Vec<String>,
    grade: Option<Grade>,
    seed: Option<u64>,
    operators: Option<String>,
    symmetry: Option<Symmetry>,
    is_for_beginners: bool,
    max_singles: Option<usize>,
    needs: Option<String>,
}

/// Why a [`Generator`] gave no puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ungenerated {
    /// The limits cut it short.
    Stopped,
    /// The wishes do not go together, or no more such puzzles were found.
    Impossible(String),
    /// The draft has no solution.
    NoSolution,
    /// The rules that may be added to the draft leave it several solutions. The text says where they differ.
    Unsettled(String),
}

impl fmt::Display for Ungenerated {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Stopped => "stopped by the time limit",
            Self::NoSolution => "the draft has no solution",
            Self::Impossible(reason) | Self::Unsettled(reason) => reason,
        })
    }
}

impl std::error::Error for Ungenerated {}

impl miette::Diagnostic for Ungenerated {}

impl Generator {
    /// With the defaults of `gridwit generate`.
    pub fn new(variety: Variety) -> Self {
        Self::of(Topic::Variety(variety))
    }

    /// For any name that `gridwit generate` takes: a [`Variety`], a kind of the library, or the path of a `.rules` file.
    ///
    /// ```
    /// let generator = gridwit::Generator::of_kind("slitherlink").size(4).columns(5).seed(1);
    /// let puzzle = generator.puzzles(1, Default::default()).next().unwrap()?;
    /// assert_eq!(puzzle.count(Default::default()), Ok(1));
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn of_kind(name: &str) -> Self {
        Variety::named(name).map_or_else(|| Self::of(Topic::Kind(name.into())), Self::new)
    }

    /// Adds clues to a draft until it has one solution. With no [`grade`](Self::grade), each of them is needed.
    ///
    /// ```
    /// let generator = gridwit::Generator::completing(&gridwit::parse("sudoku 4")?).adding("thermo").adding("given");
    /// let lines = generator.additions(1, Default::default()).next().unwrap()?;
    /// assert_eq!(gridwit::parse(&format!("sudoku 4\n{lines}"))?.count(Default::default()), Ok(1));
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn completing(draft: &Puzzle) -> Self {
        Self::of(Topic::Draft(Box::new(draft.clone())))
    }

    fn of(topic: Topic) -> Self {
        let (size, columns, added, grade, seed, operators, symmetry, is_for_beginners, max_singles, needs) =
            Default::default();
        Self { topic, size, columns, added, grade, seed, operators, symmetry, is_for_beginners, max_singles, needs }
    }

    /// For a draft: one more keyword or cage operator whose clues may be added. The default is `given`, or the
    /// clues of the draft's kind.
    pub fn adding(mut self, keyword: &str) -> Self {
        self.added.push(keyword.into());
        self
    }

    /// For a draft: what is added by default, and each rule that it has a clue of or defines.
    pub fn adding_own_rules(mut self) -> Self {
        if let Topic::Draft(draft) = &self.topic {
            let own = own_rules(&draft.checked).into_iter().chain(kinds_rules(&draft.checked));
            self.added.extend(own.map(|rule| rule.keyword().into()));
            let cages = ["+", "-", "*", "/"].into_iter().filter(|_| draft.kind() == Kind::KenKen);
            self.added.extend(cages.map(String::from));
            self.added.extend(wishes::takes_givens(&draft.checked).then(|| GIVEN.into()));
        }
        self
    }

    /// The number of rows.
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The number of columns, for a kind that need not be square.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// From easy to expert.
    pub fn grade(self, grade: Grade) -> Self {
        Self { grade: Some(grade), ..self }
    }

    /// Within a release, the same seed gives the same puzzles.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// For KenKen: some of `+-*/`, and `?` to hide them.
    pub fn operators(self, operators: &str) -> Self {
        Self { operators: Some(operators.into()), ..self }
    }

    /// That of the givens, the holes, and the clues on one cell, edge or corner. It is refused if there are none that
    /// may stand anywhere.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// For KenKen and killers: the most one-cell cages.
    pub fn max_singles(self, max_singles: usize) -> Self {
        Self { max_singles: Some(max_singles), ..self }
    }

    /// A technique that the steps must show, such as `x-wing`.
    pub fn needs(self, technique: &str) -> Self {
        Self { needs: Some(technique.into()), ..self }
    }

    /// Easy, with plenty of givens or small cages, and only the simplest steps.
    pub fn for_beginners(self) -> Self {
        Self { is_for_beginners: true, ..self }
    }

    /// So many different puzzles. The series ends after an error. The limits apply to each puzzle.
    pub fn puzzles(&self, count: usize, limits: Limits) -> impl Iterator<Item = Result<Puzzle, Ungenerated>> + use<> {
        self.series(count, limits).map(|made| made.map(|it| it.puzzle))
    }

    /// The same puzzles, as the lines that each adds to its draft. With no draft, each is the whole text.
    pub fn additions(&self, count: usize, limits: Limits) -> impl Iterator<Item = Result<String, Ungenerated>> + use<> {
        self.series(count, limits).map(|made| made.map(|it| it.lines.unwrap_or_else(|| it.puzzle.to_string())))
    }

    /// For a draft with [no solution](Ungenerated::NoSolution): the part to [diagnose](Puzzle::diagnose). It lacks the
    /// rules whose meaning the added clues would change.
    pub fn firm_part(&self) -> Option<Puzzle> {
        let Ok(Order::Commission(commission)) = wishes::order(self) else { return None };
        commission.recipe.firm_part().map(Puzzle::new)
    }

    fn series(&self, count: usize, limits: Limits) -> impl Iterator<Item = Result<Made, Ungenerated>> + use<> {
        let mut series = Some(wishes::order(self).map(|order| Series::new(order, count, limits)));
        std::iter::from_fn(move || {
            let next = match series.as_mut()? {
                Ok(series) => series.next()?,
                Err(reason) => Err(Ungenerated::Impossible(std::mem::take(reason))),
            };
            series.take_if(|_| next.is_err());
            Some(next)
        })
    }
}
