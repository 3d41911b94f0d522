//! The requests about a document.

use serde_json::{Value, json};

use super::buffer::{Place, number};
use super::document::{Document, MAX_LENSES};
use super::files::Workspace;
use super::{Client, completion, hover, names, reports, tokens};
use crate::source::Text;

const MAX_SYMBOLS: usize = 5000;
/// A longer text is coloured only by the ranges that the client asks for.
const MAX_COLOURED_LINES: usize = 20_000;

pub struct Request<'a> {
    pub document: &'a mut Document,
    pub params: &'a Value,
    pub workspace: &'a Workspace,
    pub client: Client,
}

pub enum Response {
    Now(Value),
    /// Ask again when a job has finished.
    Later,
}

use Response::{Later, Now};

impl Request<'_> {
    pub fn place(&self) -> Place {
        self.document.buffer.place(&self.params["position"])
    }

    fn lines(&self) -> std::ops::Range<usize> {
        let [start, end] = ["start", "end"].map(|key| number(&self.params["range"][key]["line"]));
        start.unwrap_or(0)..end.map_or(usize::MAX, |end| end.saturating_add(1)).min(self.document.buffer.line_count())
    }
}

pub fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": 2},
        "hoverProvider": true,
        "completionProvider": {},
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "codeLensProvider": {"resolveProvider": false},
        "inlayHintProvider": true,
        "semanticTokensProvider": {"legend": {"tokenTypes": tokens::LEGEND, "tokenModifiers": []}, "full": true, "range": true},
    })
}

pub fn handler(method: &str) -> Option<fn(Request) -> Response> {
    if method == "gridwit/picture" {
        return Some(picture);
    }
    Some(match method.strip_prefix("textDocument/")? {
        "hover" => hover::hover,
        "completion" => |request| Now(completion::completions(&request)),
        "definition" => |request| Now(names::definition(&request).into()),
        "formatting" => formatting,
        "documentSymbol" => outline,
        "codeAction" => |request| Now(reports::actions(request.document, &request.params["range"])),
        "codeLens" => lenses,
        "inlayHint" => inlay_hints,
        "semanticTokens/full" | "semanticTokens/range" => |request| {
            let lines = Some(request.lines()).filter(|lines| lines.len() <= MAX_COLOURED_LINES);
            Now(lines.map(|lines| json!({"data": tokens::encoded(&request.document.buffer, lines)})).into())
        },
        _ => return None,
    })
}

/// The puzzle at a position, or null if it is malformed.
fn picture(request: Request) -> Response {
    const TIME_TO_DRAW: std::time::Duration = std::time::Duration::from_millis(500);
    let index = request.document.entry_at(request.place().0);
    let puzzle = index.and_then(|index| request.document.entries()[index].puzzle.clone());
    if request.document.reading.is_none()
        || (puzzle.is_none() && index.is_some_and(|it| request.document.want(it..it + 1)))
    {
        return Later;
    }
    let picture = puzzle.and_then(|it| it.picture(crate::Limits::default().timeout(TIME_TO_DRAW)).ok());
    Now(picture.map(|it| json!({"svg": it.svg(), "rules": it.rules()})).into())
}

fn formatting(Request { document, workspace, .. }: Request) -> Response {
    let (buffer, setup) = (&document.buffer, workspace.setup(&document.uri));
    let tidied = Text::read(buffer.text().as_bytes()).ok().and_then(|it| crate::rewrite::tidied(&it, &setup).ok()?);
    let range = buffer.range(buffer.reported(1, 1), buffer.end_of(buffer.line_count() - 1));
    let changed = tidied.filter(|text| text != buffer.text().trim_start_matches('\u{feff}'));
    Now(changed.into_iter().map(|text| json!({"range": range, "newText": text})).collect())
}

fn outline(Request { document, .. }: Request) -> Response {
    const STRUCT: u8 = 23;
    const FUNCTION: u8 = 12;
    if document.reading.is_none() {
        return Later;
    }
    let buffer = &document.buffer;
    let defined = |lines: std::ops::Range<usize>| -> Vec<Value> {
        let symbol = |it: names::Defined| {
            let (range, name) =
                (buffer.range((it.line, 0), buffer.end_of(it.line)), buffer.range_in(it.line, &it.bytes));
            json!({"name": it.name, "detail": it.statement, "kind": FUNCTION, "range": range, "selectionRange": name})
        };
        names::defined_in(buffer, lines).filter(|it| !it.is_local).map(symbol).collect()
    };
    if document.uri.ends_with(".rules") {
        return Now(defined(0..buffer.line_count()).into());
    }
    let symbol = |(index, entry): (usize, &super::jobs::Entry)| {
        let lines = entry.line..document.lines_of(index).end;
        let last = lines.clone().rfind(|&line| !buffer.line(line).trim().is_empty()).unwrap_or(entry.line);
        let [range, head] = [last, entry.line].map(|end| buffer.range((entry.line, 0), buffer.end_of(end)));
        json!({"name": entry.name, "kind": STRUCT, "range": range, "selectionRange": head, "children": defined(lines)})
    };
    Now(document.entries().iter().enumerate().take(MAX_SYMBOLS).map(symbol).collect())
}

/// What `show` makes of the line and the verdict of some entries. A client that cannot be told to ask again waits.
fn verdicts(
    document: &mut Document,
    indices: std::ops::Range<usize>,
    refreshes: bool,
    show: impl Fn(&Document, usize, &str) -> Value,
) -> Response {
    if (document.want(indices.clone()) || document.reading.is_none()) && !refreshes {
        return Later;
    }
    let verdict = |index: usize| document.judgement(index).map_or("checking…", |judgement| &judgement.verdict);
    let sound = indices.filter(|&index| document.entries()[index].is_sound);
    Now(sound.map(|index| show(document, document.entries()[index].line, verdict(index))).collect())
}

fn lenses(Request { document, client, .. }: Request) -> Response {
    verdicts(
        document,
        0..document.entries().len().min(MAX_LENSES),
        client.refreshes[0],
        |document, line, verdict| json!({"range": document.buffer.range((line, 0), document.buffer.end_of(line)), "command": {"title": verdict, "command": ""}}),
    )
}

fn inlay_hints(request: Request) -> Response {
    let (lines, Request { document, client, .. }) = (request.lines(), request);
    let [start, end] =
        [lines.start, lines.end].map(|line| document.entries().partition_point(|entry| entry.line < line));
    let start = start.max(if client.prefers_lenses { MAX_LENSES } else { 0 });
    verdicts(
        document,
        start..end.min(start + MAX_LENSES),
        client.refreshes[1],
        |document, line, verdict| json!({"position": document.buffer.position(document.buffer.end_of(line)), "label": verdict, "paddingLeft": true}),
    )
}
