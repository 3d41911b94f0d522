//! Makes the JSON objects from the library's own types.

use miette::{Diagnostic as _, Severity};

use super::{
    Area, CellValue, Diagnostic, Edges, Edit, FieldSite, FieldValue, Finding, Grid, Label, Link, Named, Nudge, Outcome,
    Repair, Status, Step,
};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::logic;
use crate::model::{Field, FieldId, Sites, Var, Variable};
use crate::solve::analysis;
use crate::text::{self, diagnostic};

/// The name of a row and column counted from 0.
fn cell(&(row, column): &(usize, usize)) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

pub fn cells(positions: &[(usize, usize)]) -> Vec<String> {
    positions.iter().map(cell).collect()
}

pub fn all<'a, T, U: From<&'a T>>(items: &'a [T]) -> Vec<U> {
    items.iter().map(U::from).collect()
}

pub fn grid<T>(puzzle: &CheckedPuzzle, entry: impl Fn(Var) -> T) -> Grid<T> {
    let layout = &puzzle.layout;
    let row = |row: usize| (0..layout.columns).map(|column| layout.cell_at(row, column).map(&entry)).collect();
    (0..layout.rows).map(row).collect()
}

/// One for each lattice of a field's sites.
pub fn grids<T>(puzzle: &CheckedPuzzle, field: Field, entry: impl Fn(Var) -> T) -> Vec<Grid<T>> {
    let mut vars = field.vars().map(|var| (!puzzle.is_idle(var)).then(|| entry(var)));
    let lattices = field.sites.lattices(&puzzle.layout).into_iter();
    lattices.map(|lattice| (0..lattice.rows).map(|_| vars.by_ref().take(lattice.columns).collect()).collect()).collect()
}

pub fn edges<T>(puzzle: &CheckedPuzzle, field: Field, entry: impl Fn(Var) -> T) -> Edges<T> {
    let mut grids = grids(puzzle, field, entry).into_iter();
    Edges { across: grids.next().unwrap_or_default(), down: grids.next().unwrap_or_default() }
}

/// The layers of the answer, or its unknowns, with what `entry` gives for the first variable of each.
pub fn by_name<T>(puzzle: &CheckedPuzzle, sites: Sites, entry: impl Fn(Var) -> T) -> Named<T> {
    let chosen = puzzle.fields().shown_besides_grid().filter(|field| field.sites == sites);
    Named(chosen.map(|field| (field.name().to_lowercase(), entry(field.first))).collect())
}

/// `None` in the main grid, which has keys of its own.
fn field_site(variable: &Variable) -> Option<FieldSite> {
    Some(FieldSite { field: variable.field()?.to_lowercase(), site: variable.site().map(|site| site.to_string()) })
}

fn field_value((variable, value): &(Variable, i64)) -> Option<FieldValue> {
    field_site(variable).map(|FieldSite { field, site }| FieldValue { field, site, value: *value })
}

/// Those that are not in the main grid, if any.
pub fn sites_in_fields(variables: &[Variable]) -> Option<Vec<FieldSite>> {
    Some(variables.iter().filter_map(field_site).collect::<Vec<_>>()).filter(|sites| !sites.is_empty())
}

pub fn values_in_fields(values: &[(Variable, i64)]) -> Option<Vec<FieldValue>> {
    Some(values.iter().filter_map(field_value).collect::<Vec<_>>()).filter(|values| !values.is_empty())
}

/// One line of JSON. It also escapes the control characters that JSON allows but a terminal obeys.
pub fn line(object: &impl serde::Serialize) -> String {
    // Only a map with keys that are no strings can fail.
    let text = serde_json::to_string(object).unwrap_or_default();
    let is_safe = |character: char| crate::text::visible(character) == character;
    if text.chars().all(is_safe) {
        return text;
    }
    text.chars().map(|it| if is_safe(it) { it.into() } else { format!("\\u{:04x}", u32::from(it)) }).collect()
}

impl Outcome {
    /// With the puzzle's warnings, and then `more`.
    pub(crate) fn about(puzzle: &CheckedPuzzle, more: &[diagnostic::Diagnostic]) -> Self {
        Self {
            file: (*puzzle.origin.source.in_file(puzzle.origin.start).0.name).into(),
            line: puzzle.line(),
            title: puzzle.title().map(String::from),
            size: Some(puzzle.size()),
            columns: Some(puzzle.columns()),
            diagnostics: puzzle.warnings().iter().chain(more).map(Diagnostic::from).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn refusal(file: &str, malformed: &diagnostic::Malformed) -> Self {
        let (finding, diagnostics) =
            (Finding { status: Status::Error, ..Finding::default() }, all(malformed.diagnostics()));
        Self { file: file.into(), line: malformed.line(), finding: Some(finding), diagnostics, ..Self::default() }
    }
}

impl Finding {
    pub(crate) fn new(puzzle: &CheckedPuzzle, status: Status, solutions: &[Solution]) -> Self {
        let layers = |it: &Solution| by_name(puzzle, Sites::Cells, |first| grid(puzzle, |cell| it.value(first + cell)));
        let found = |sites: Sites| puzzle.shown_findings().find(|field| field.sites == sites);
        let each_grid =
            |field: Field| solutions.iter().flat_map(|it| grids(puzzle, field, |var| it.value(var))).collect();
        let each_edge = |field: Field| solutions.iter().map(|it| edges(puzzle, field, |var| it.value(var))).collect();
        let rooms = |borders: Field, solution: &Solution| {
            let rooms = borders.rooms(|var| solution.value(var) == 1);
            grid(puzzle, |cell| rooms[cell])
        };
        Self {
            status,
            solutions: each_grid(puzzle.fields().get(FieldId::GRID)),
            tracks: found(Sites::Tracks).map(each_edge),
            fences: found(Sites::Fences).map(each_edge),
            rooms: found(Sites::Borders).map(|borders| solutions.iter().map(|it| rooms(borders, it)).collect()),
            corners: found(Sites::Corners).map(each_grid),
            layers: solutions.iter().map(layers).collect(),
            unknowns: solutions.iter().map(|it| by_name(puzzle, Sites::Nowhere, |var| it.value(var))).collect(),
        }
    }
}

impl Nudge {
    /// `None` for a hint without a step.
    pub fn of(hint: &logic::Hint) -> Option<Self> {
        let (step, (text, positions)) = hint.steps().first().zip(hint.nudge())?;
        let (technique, houses, clues) = (step.technique().into(), all(step.houses()), all(step.clues()));
        Some(Self { technique, text: text.into(), cells: cells(positions), houses, clues })
    }
}

impl From<&diagnostic::Diagnostic> for Diagnostic {
    fn from(diagnostic: &diagnostic::Diagnostic) -> Self {
        let severity = match diagnostic.severity() {
            Some(Severity::Warning) => "warning",
            Some(Severity::Advice) => "advice",
            _ => "error",
        };
        Self {
            severity: severity.into(),
            code: diagnostic.code().map(|code| code.to_string()).unwrap_or_default(),
            message: diagnostic.to_string(),
            help: diagnostic.help().map(|help| help.to_string()),
            labels: all(diagnostic.places()),
            file: diagnostic.file().map(String::from),
            edits: all(diagnostic.edits()),
        }
    }
}

impl From<&diagnostic::Label> for Label {
    fn from(it: &diagnostic::Label) -> Self {
        let (text, file) = (it.text().into(), it.file().map(String::from));
        Self { line: it.line(), column: it.column(), text, end_line: it.end_line(), end_column: it.end_column(), file }
    }
}

impl From<&text::Edit> for Edit {
    fn from(it: &text::Edit) -> Self {
        let text = it.text().into();
        Self { line: it.line(), column: it.column(), end_line: it.end_line(), end_column: it.end_column(), text }
    }
}

impl From<&analysis::Repair> for Repair {
    fn from(it: &analysis::Repair) -> Self {
        let (clue, replacement) = (it.clue().into(), it.replacement().into());
        Self { line: it.line(), column: it.column(), clue, replacement, unique: it.is_unique(), edits: all(it.edits()) }
    }
}

impl From<&((usize, usize), i64)> for CellValue {
    fn from((position, value): &((usize, usize), i64)) -> Self {
        Self { cell: cell(position), value: *value }
    }
}

impl From<&logic::Area> for Area {
    fn from(area: &logic::Area) -> Self {
        Self { name: area.name().into(), cells: cells(area.cells()), line: area.line() }
    }
}

impl From<&logic::Step> for Step {
    fn from(step: &logic::Step) -> Self {
        let others = step.settled().get(1..).unwrap_or_default();
        let grid_value = |(variable, value): &(Variable, i64)| {
            variable.field().is_none().then(|| CellValue { cell: variable.to_string(), value: *value })
        };
        Self {
            technique: step.technique().into(),
            text: step.to_string(),
            placed: step.placement().as_ref().map(CellValue::from),
            removed: all(step.removals()),
            placed_in_field: step.placed().and_then(field_value),
            also_placed: Some(others.iter().filter_map(grid_value).collect::<Vec<_>>()).filter(|it| !it.is_empty()),
            also_placed_in_fields: values_in_fields(others),
            removed_in_fields: values_in_fields(step.removed()),
            candidates_in_fields: values_in_fields(step.grounds()),
            rating: step.rating(),
            cells: cells(step.cells()),
            candidates: all(step.candidates()),
            houses: all(step.houses()),
            clues: all(step.clues()),
            links: step
                .links()
                .iter()
                .map(|(a, b, strong)| Link { from: a.into(), to: b.into(), strong: *strong })
                .collect(),
        }
    }
}
