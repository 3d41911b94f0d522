//! The parts of an answer, for a program in which a person fills them in.

use super::Puzzle;
use crate::draw::scene::has_free_middles;
use crate::draw::words::{blank_of, shown};
use crate::language::puzzle::{Answered, CheckedPuzzle, Clue, Given, Kind};
use crate::language::written::meaning_of;
use crate::model::terms::Truth;
use crate::model::{Field, FieldId, Sites, Var, Variable, set};

/// Where a [`Field`](ShownField) has its variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placing {
    /// In the cells: the main grid, or a layer.
    Cells,
    /// On lines from centre to centre.
    Tracks,
    /// On the sides of cells.
    Fences,
    /// Between two cells, where rooms may part.
    Borders,
    /// On the corners of cells.
    Corners,
    /// It is one unknown.
    Nowhere,
}

/// One part of a puzzle's answer: the main grid, a layer, an unknown, or what a `find` asks for.
#[derive(Clone, Copy, Debug)]
pub struct ShownField<'a> {
    puzzle: &'a CheckedPuzzle,
    id: FieldId,
}

impl<'a> ShownField<'a> {
    fn field(&self) -> Field<'a> {
        self.puzzle.fields().get(self.id)
    }

    /// As [`Variable::field`] gives it.
    pub fn name(&self) -> Option<&'a str> {
        self.field().declaration.map(|declaration| &*declaration.name)
    }

    /// Where its variables are.
    pub fn placing(&self) -> Placing {
        match self.field().sites {
            Sites::Cells | Sites::Pages(_) => Placing::Cells,
            Sites::Tracks => Placing::Tracks,
            Sites::Fences => Placing::Fences,
            Sites::Borders => Placing::Borders,
            Sites::Corners => Placing::Corners,
            Sites::Nowhere => Placing::Nowhere,
        }
    }

    /// Its variables, but for those at holes.
    pub fn variables(&self) -> impl Iterator<Item = Variable> + use<'a> {
        let (field, fields) = (self.field(), self.puzzle.fields());
        field.vars().filter(move |&var| !field.is_hole(var)).map(move |var| fields.variable(var))
    }

    /// Its values, ascending.
    pub fn values(&self) -> &'a [i64] {
        self.field().values
    }

    /// How pictures show each value.
    pub fn symbols(&self) -> Vec<String> {
        let field = self.field();
        let symbol = |index| if field.is_grid() { shown(self.puzzle, index) } else { field.values[index].to_string() };
        (0..field.values.len()).map(symbol).collect()
    }

    /// What steps call each value, such as "a star".
    pub fn words(&self) -> Vec<String> {
        (0..self.values().len()).map(|index| self.puzzle.word_of(self.field().first, index)).collect()
    }

    /// The value for which a solved picture shows nothing.
    pub fn blank(&self) -> Option<i64> {
        blank_of(self.puzzle, self.field()).map(|index| self.values()[index])
    }

    /// Whether its values are written in, as digits are, and not shaded or drawn.
    pub fn is_written(&self) -> bool {
        self.field().is_grid() && !has_free_middles(self.puzzle)
    }
}

impl Puzzle {
    /// The parts of its answer, from the main grid if its cells have values.
    ///
    /// ```
    /// let puzzle = gridwit::parse("yajilin 5")?;
    /// assert_eq!(puzzle.fields().map(|field| field.name()).collect::<Vec<_>>(), [None, Some("tracks")]);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn fields(&self) -> impl Iterator<Item = ShownField<'_>> {
        let (puzzle, grid) = (&self.checked, self.checked.has_values.then_some(FieldId::GRID));
        let ids = grid.into_iter().chain(puzzle.fields().shown_besides_grid().map(|field| field.id));
        ids.map(move |id| ShownField { puzzle, id })
    }

    /// The cells that are no business of a solver's: the givens, and those whose value a clue shows, as a stone does.
    pub fn printed_values(&self) -> Vec<((usize, usize), i64)> {
        let puzzle = &self.checked;
        let shown = puzzle.clues.iter().filter(|_| puzzle.has_values).filter_map(|clue| value_shown_by(clue, puzzle));
        let mut values = self.givens();
        values.extend(shown.map(|(cell, value)| (puzzle.layout.position(cell), value)));
        values
    }

    /// A person's entries, for [`mark`](Self::mark), [`hint`](Self::hint) and [`picture_of`](Self::picture_of).
    ///
    /// Any variable or value that the puzzle does not have is left out.
    ///
    /// ```
    /// let puzzle = gridwit::parse("slitherlink 1\nsides 4 r1c1")?;
    /// let attempt = puzzle.attempt(puzzle.fields().flat_map(|field| field.variables()).map(|fence| (fence, 1)));
    /// assert_eq!(puzzle.mark(&attempt, Default::default())?.standing(), gridwit::Standing::Correct);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn attempt(&self, entries: impl IntoIterator<Item = (Variable, i64)>) -> Self {
        let (puzzle, span) = (&self.checked, Default::default());
        let (layout, values) = (puzzle.layout.clone(), puzzle.values.clone());
        let mut attempt = CheckedPuzzle { layout, values, ..CheckedPuzzle::blank(Kind::Board, 1) };
        for (variable, value) in entries {
            let Some(var) = puzzle.fields().find(&variable).filter(|&var| !puzzle.is_idle(var)) else { continue };
            match puzzle.values_of(var).index_of(value) {
                Some(value) if puzzle.is_on_grid(var) => attempt.givens.push(Given { cell: var, value, span }),
                Some(_) => {
                    attempt.origin.answered.push(Answered { variable, values: vec![value], is_undrawn: false, span });
                }
                None => {}
            }
        }
        Self::new(attempt)
    }
}

/// A clue may settle its cell and not show it, as the 1 of a room of one cell does.
fn value_shown_by(clue: &Clue, puzzle: &CheckedPuzzle) -> Option<(Var, i64)> {
    let (&[cell], None) = (&clue.cells[..], clue.which_corner) else { return None };
    let (terms, truth) = meaning_of(clue, puzzle).filter(|_| puzzle.fields().pages().is_none())?;
    let index = terms.conjuncts(&truth).iter().find_map(|condition| match *condition {
        Truth::In(var, values) if var as Var == cell && set::is_single(values) => Some(set::lowest(values)),
        _ => None,
    })?;
    let value = puzzle.values[index];
    let is_shown = match has_free_middles(puzzle) {
        true => clue.numbers.is_empty() || blank_of(puzzle, puzzle.field_of(cell)) == Some(index),
        false => clue.numbers[..] == [value],
    };
    (is_shown && (clue.rule.drawing().is_some() || clue.token().is_some())).then_some((cell, value))
}
