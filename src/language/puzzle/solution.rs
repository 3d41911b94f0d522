//! A filled grid.

use std::fmt;
use std::sync::Arc;

use super::{CheckedPuzzle, Kind};
use crate::model::{Declarations, Fields, Layout, Set, Site, Values, Var, Variable, set};

/// A value for every cell, and for every layer and unknown that is not hidden.
///
/// Its `Display` is stable: a line for each row of the main grid, with one space between the numbers and `x` for a hole.
#[derive(Clone)]
pub struct Solution {
    values: Values,
    /// `None` for a square with as many values as rows, and no other variables.
    frame: Option<Arc<Frame>>,
    /// Each variable's index into its values. The hidden ones show one way to meet the rules.
    pub(crate) indices: Vec<u8>,
}

#[derive(PartialEq, Eq)]
struct Frame {
    layout: Layout,
    declared: Declarations,
    has_values: bool,
}

impl Solution {
    /// A solution of a square with as many values as rows.
    pub(crate) fn new(values: &Values, indices: Vec<u8>) -> Self {
        Self { values: values.clone(), frame: None, indices }
    }

    pub(crate) fn of(puzzle: &CheckedPuzzle, indices: Vec<u8>) -> Self {
        let frame = (puzzle.kind == Kind::Board || !puzzle.declared.is_empty()).then(|| {
            let (layout, declared) = (puzzle.layout.clone(), puzzle.declared.clone());
            Arc::new(Frame { layout, declared, has_values: puzzle.has_values })
        });
        Self { values: puzzle.values.clone(), frame, indices }
    }

    pub(crate) fn from_domains(puzzle: &CheckedPuzzle, domains: &[Set]) -> Self {
        Self::of(puzzle, domains[..puzzle.var_count()].iter().map(|&domain| set::lowest(domain) as u8).collect())
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.frame.as_ref().map_or(self.values.len(), |frame| frame.layout.rows)
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.frame.as_ref().map_or(self.values.len(), |frame| frame.layout.columns)
    }

    /// The value at a row and column counted from 0, or `None` at a hole, outside the grid, or if cells have no values.
    pub fn get(&self, row: usize, column: usize) -> Option<i64> {
        let has_values = self.frame.as_ref().is_none_or(|frame| frame.has_values);
        self.cell_at(row, column).filter(|_| has_values).map(|cell| self.value(cell))
    }

    /// The values, a row at a time. A hole is 0 here; [`get`](Self::get) tells it from a value.
    pub fn rows(&self) -> Vec<Vec<i64>> {
        let row = |row: usize| (0..self.columns()).map(|column| self.get(row, column).unwrap_or(0)).collect();
        (0..self.size()).map(row).collect()
    }

    /// As [`get`](Self::get), in the layer of this name.
    pub fn layer(&self, name: &str, row: usize, column: usize) -> Option<i64> {
        let site = self.cell_at(row, column).map(|_| Site::of_cell((row, column)))?;
        self.of_variable(&Variable { field: Some(name.into()), site: Some(site) }).filter(|_| !name.is_empty())
    }

    /// The value of the unknown of this name.
    pub fn unknown(&self, name: &str) -> Option<i64> {
        self.of_variable(&Variable { field: Some(name.into()), site: None })
    }

    /// What `find` has at a site. `word` is `tracks`, `fences` or `corners`; or `rooms`, which has 1 for a border.
    ///
    /// ```
    /// let solution = gridwit::parse("slitherlink 1\nsides 4 r1c1")?.solve(Default::default())?.unwrap();
    /// assert_eq!(solution.found("fences", gridwit::Site::at(0, 1)), Some(1));
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn found(&self, word: &str, site: Site) -> Option<i64> {
        self.of_variable(&Variable { field: Some(word.into()), site: Some(site) })
    }

    /// The value of a variable of any field that is not hidden.
    pub fn of_variable(&self, variable: &Variable) -> Option<i64> {
        match self.fields() {
            Some(fields) => fields.find(variable).map(|var| self.value(var)),
            None => variable
                .site?
                .cell()
                .filter(|_| variable.field.is_none())
                .and_then(|(row, column)| self.get(row, column)),
        }
    }

    fn fields(&self) -> Option<Fields<'_>> {
        let frame = self.frame.as_ref()?;
        Some(Fields { layout: &frame.layout, grid_values: &self.values, declared: &frame.declared })
    }

    fn cell_at(&self, row: usize, column: usize) -> Option<Var> {
        let place = (row < self.size() && column < self.columns()).then(|| row * self.columns() + column);
        place.filter(|&place| self.frame.as_ref().is_none_or(|frame| frame.layout.is_cell(place)))
    }

    fn answer(&self) -> &[u8] {
        &self.indices[..self.fields().map_or(self.indices.len(), Fields::answer_count)]
    }

    pub(crate) fn index(&self, var: Var) -> usize {
        match self.fields().filter(|fields| fields.pages().is_some()) {
            Some(fields) => fields.indexes_left(var, |it| self.domain(it)).pop().unwrap_or(0),
            None => self.indices[var].into(),
        }
    }

    /// The one candidate that the search left to a variable.
    pub(crate) fn domain(&self, var: Var) -> Set {
        set::only(self.indices[var].into())
    }

    #[inline]
    pub(crate) fn value(&self, var: Var) -> i64 {
        match self.fields() {
            Some(fields) => fields.of(var).values[self.index(var)],
            None => self.values[usize::from(self.indices[var])],
        }
    }

    /// The value of every variable. A hole has the least.
    pub(crate) fn grid(&self) -> Vec<i64> {
        (0..self.indices.len()).map(|var| self.value(var)).collect()
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.answer() == other.answer() && self.values == other.values && self.frame == other.frame
    }
}

impl Eq for Solution {}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.columns();
        (0..self.size() * columns).try_for_each(|place| {
            let separator = match place {
                0 => "",
                _ if place.is_multiple_of(columns) => "\n",
                _ => " ",
            };
            match self.get(place / columns, place % columns) {
                Some(value) => write!(formatter, "{separator}{value}"),
                None => write!(formatter, "{separator}x"),
            }
        })
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Solution({:?})", self.rows())
    }
}
