//! The JSON objects. Their keys are a promise: add to them, change none.

use miette::{Diagnostic as _, Severity};
use serde_json::{Map, Value, json};

use super::status::Status;
use crate::diagnostic::{Diagnostic, Label, Malformed};
use crate::puzzle::{Puzzle, Solution};
use crate::source::Edit;

pub type Object = Map<String, Value>;

fn object(value: Value) -> Object {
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
    let mut object = object(json!({
        "file": &*puzzle.origin.source.name,
        "line": puzzle.line(),
        "title": puzzle.title(),
        "size": puzzle.size(),
        "status": status.word(),
        "solutions": null,
        "diagnostics": puzzle.warnings().iter().chain(more).map(diagnostic).collect::<Vec<_>>(),
    }));
    // `json!` would take every number through a serializer, which is much slower.
    object["solutions"] = solutions.iter().map(Solution::rows).collect();
    object
}

pub fn refusal(file: &str, malformed: &Malformed) -> Object {
    object(json!({
        "file": file,
        "line": malformed.line(),
        "title": null,
        "size": null,
        "status": Status::Error.word(),
        "solutions": [],
        "diagnostics": malformed.diagnostics().iter().map(diagnostic).collect::<Vec<_>>(),
    }))
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let label = |it: &Label| json!({"line": it.line(), "column": it.column(), "text": it.text(), "end_line": it.end_line(), "end_column": it.end_column()});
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
