//! The JSON objects. Their keys are a promise: add to them, change none.

use miette::{Diagnostic as _, Severity};
use serde_json::{Map, Value, json};

use super::status::Status;
use crate::diagnostic::{Diagnostic, Label, Malformed};
use crate::model::Var;
use crate::puzzle::{Declared, Puzzle, Solution};
use crate::source::Edit;

pub type Object = Map<String, Value>;

pub fn object(value: Value) -> Object {
    if let Value::Object(object) = value { object } else { Object::new() }
}

/// The name of a row and column counted from 0.
pub fn cell(&(row, column): &(usize, usize)) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

pub fn cell_value((position, value): &((usize, usize), i64)) -> Value {
    json!({"cell": cell(position), "value": value})
}

pub fn result<'a>(puzzle: &'a Puzzle, status: Status, solutions: &[Solution], more: &'a [Diagnostic]) -> Object {
    let main_grid = |solution: &Solution| grid(puzzle, |cell| puzzle.values[solution.index(cell)].into());
    let declared = |are_layers: bool| {
        solutions.iter().map(|solution| by_name(puzzle, are_layers, |var| solution.value(var).into())).collect()
    };
    // `json!` would take every number through a serializer, which is much slower.
    let entries: [(&str, Value); 10] = [
        ("file", (*puzzle.origin.source.in_file(puzzle.origin.start).0.name).into()),
        ("line", puzzle.line().into()),
        ("title", puzzle.title().into()),
        ("size", puzzle.size().into()),
        ("columns", puzzle.columns().into()),
        ("status", status.word().into()),
        ("solutions", solutions.iter().map(main_grid).collect()),
        ("layers", declared(true)),
        ("unknowns", declared(false)),
        ("diagnostics", puzzle.warnings().iter().chain(more).map(diagnostic).collect()),
    ];
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

/// Rows of what `entry` gives for each cell, with `null` for a hole.
pub fn grid(puzzle: &Puzzle, entry: impl Fn(Var) -> Value) -> Value {
    let layout = &puzzle.layout;
    let row = |row: usize| (0..layout.columns).map(|it| layout.cell_at(row, it).map_or(Value::Null, &entry)).collect();
    Value::Array((0..layout.rows).map(row).collect())
}

/// The layers of the answer, or else its unknowns, with what `entry` gives for each variable.
pub fn by_name(puzzle: &Puzzle, are_layers: bool, entry: impl Fn(Var) -> Value) -> Value {
    let named = |Declared { declaration, vars }: &Declared| {
        let value = if are_layers { grid(puzzle, |cell| entry(vars.start + cell)) } else { entry(vars.start) };
        (declaration.name.to_lowercase(), value)
    };
    puzzle.shown_declared().filter(|it| it.declaration.is_layer == are_layers).map(named).collect()
}

pub fn refusal(file: &str, malformed: &Malformed) -> Object {
    object(json!({
        "file": file,
        "line": malformed.line(),
        "title": null,
        "size": null,
    "columns": null,
        "status": Status::Error.word(),
        "solutions": [],
    "layers": [],
    "unknowns": [],
        "diagnostics": malformed.diagnostics().iter().map(diagnostic).collect::<Vec<_>>(),
    }))
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let label = |it: &Label| {
        let mut label = object(
            json!({"line": it.line(), "column": it.column(), "text": it.text(), "end_line": it.end_line(), "end_column": it.end_column()}),
        );
        label.extend(it.file().map(|file| ("file".into(), file.into())));
        label
    };
    json!({
        "severity": match diagnostic.severity() {
            Some(Severity::Warning) => "warning",
            Some(Severity::Advice) => "advice",
            _ => "error",
        },
        "code": diagnostic.code().map(|code| code.to_string()),
        "message": diagnostic.to_string(),
        "help": diagnostic.help().map(|help| help.to_string()),
        "labels": diagnostic.places().iter().map(label).collect::<Vec<_>>(),
        "file": diagnostic.file(),
        "edits": edits(diagnostic.edits()),
    })
}

pub fn edits(edits: &[Edit]) -> Value {
    let edit = |it: &Edit| json!({"line": it.line(), "column": it.column(), "end_line": it.end_line(), "end_column": it.end_column(), "text": it.text()});
    edits.iter().map(edit).collect()
}

/// One line of JSON. It also escapes the control characters that JSON allows but a terminal obeys.
pub fn line(object: Object) -> String {
    let text = Value::Object(object).to_string();
    let is_safe = |character: char| crate::source::visible(character) == character;
    if text.chars().all(is_safe) {
        return text;
    }
    text.chars().map(|it| if is_safe(it) { it.into() } else { format!("\\u{:04x}", u32::from(it)) }).collect()
}
