//! The requests about a document.

use std::ops::Range;

use serde::Serialize;
use serde_json::Value;

use super::buffer::BytePosition;
use super::client::Client;
use super::document::{MAX_LENSES, OpenDocument};
use super::files::{UsedFiles, Workspace};
use super::jobs::Errand;
use super::protocol::received::{ActionParams, PositionParams, RangeParams, decode};
use super::protocol::rpc::{ErrorCode, encode};
use super::protocol::sent::{CodeLens, EditorCommand, InlayHint, PictureResult, SemanticTokens};
use super::protocol::{Position, TextEdit, TextRange};
use super::{completion, hover, names, outline, reports, tokens};
use crate::api::picture::Picture;
use crate::draw::scene::Filling;
use crate::text::Text;

/// A longer text is coloured only by the ranges that the client asks for.
const MAX_COLOURED_LINES: usize = 20_000;

/// What a request asks of its document.
pub enum Query {
    Hover(Position),
    Completion(Position),
    Definition(Position),
    Picture(Position),
    Formatting,
    Outline,
    Actions(ActionParams),
    Lenses,
    InlayHints(TextRange),
    AllTokens,
    TokensIn(TextRange),
}

/// A request about one position, with all that answering it needs.
pub struct CursorRequest<'a> {
    pub document: &'a mut OpenDocument,
    pub cursor: BytePosition,
    pub workspace: &'a Workspace,
    pub client: Client,
}

/// When a request's result is to be had.
pub enum Handling {
    Now(Value),
    /// Ask again when a job has finished.
    Later,
    /// It may take a while.
    By(Errand),
}

impl Handling {
    pub fn now(result: impl Serialize) -> Self {
        Self::Now(encode(result))
    }
}

impl Query {
    pub fn decode(method: &str, params: &Value) -> Result<Self, ErrorCode> {
        let position = || decode(params).map(|PositionParams { position }| position);
        let range = || decode(params).map(|RangeParams { range }| range);
        let query = match method {
            "textDocument/hover" => position().map(Self::Hover),
            "textDocument/completion" => position().map(Self::Completion),
            "textDocument/definition" => position().map(Self::Definition),
            "gridwit/picture" => position().map(Self::Picture),
            "textDocument/formatting" => Some(Self::Formatting),
            "textDocument/documentSymbol" => Some(Self::Outline),
            "textDocument/codeAction" => decode(params).map(Self::Actions),
            "textDocument/codeLens" => Some(Self::Lenses),
            "textDocument/inlayHint" => range().map(Self::InlayHints),
            "textDocument/semanticTokens/full" => Some(Self::AllTokens),
            "textDocument/semanticTokens/range" => range().map(Self::TokensIn),
            _ => return Err(ErrorCode::MethodNotFound),
        };
        query.ok_or(ErrorCode::InvalidParams)
    }

    pub fn handle(&self, document: &mut OpenDocument, workspace: &Workspace, client: Client) -> Handling {
        let at = |document, position| CursorRequest::new(document, position, workspace, client);
        match *self {
            Self::Hover(position) => hover::hover(at(document, position)),
            Self::Completion(position) => Handling::now(completion::completions(&at(document, position))),
            Self::Definition(position) => Handling::now(names::definition(&at(document, position))),
            Self::Picture(position) => picture(document, position.line),
            Self::Formatting => formatting(document, workspace),
            Self::Outline => outline::outline(document, client),
            Self::Actions(ref params) => reports::actions(document, params, client),
            Self::Lenses => lenses(document, client),
            Self::InlayHints(range) => inlay_hints(document, range, client),
            Self::AllTokens => semantic_tokens(document, 0..document.buffer.line_count()),
            Self::TokensIn(range) => semantic_tokens(document, document.buffer.lines_touched_by(range)),
        }
    }
}

impl<'a> CursorRequest<'a> {
    fn new(document: &'a mut OpenDocument, position: Position, workspace: &'a Workspace, client: Client) -> Self {
        Self { cursor: document.buffer.in_bytes(position), document, workspace, client }
    }
}

fn semantic_tokens(document: &OpenDocument, lines: Range<usize>) -> Handling {
    if lines.len() > MAX_COLOURED_LINES {
        return Handling::Now(Value::Null);
    }
    Handling::now(SemanticTokens { data: tokens::encoded(&document.buffer, lines) })
}

/// The puzzle at a line, or null if it is malformed.
fn picture(document: &mut OpenDocument, line: usize) -> Handling {
    const TIME_TO_DRAW: std::time::Duration = std::time::Duration::from_millis(500);
    let index = document.entry_at(line);
    let puzzle = index.and_then(|index| document.entries()[index].puzzle.clone());
    if document.reading.is_none() || (puzzle.is_none() && index.is_some_and(|it| document.want(it..it + 1))) {
        return Handling::Later;
    }
    let Some(puzzle) = puzzle else { return Handling::Now(Value::Null) };
    Handling::By(Box::new(move |limits| {
        let picture = Picture::of(&puzzle, Filling::Blank, limits.timeout(TIME_TO_DRAW)).ok();
        encode(picture.as_ref().map(|it| PictureResult { svg: it.svg(), rules: it.rules() }))
    }))
}

fn formatting(document: &OpenDocument, workspace: &Workspace) -> Handling {
    let (buffer, setup) = (document.buffer.clone(), workspace.setup(&document.uri, &UsedFiles::default()));
    Handling::By(Box::new(move |_| {
        let tidied = Text::read(buffer.text().as_bytes())
            .ok()
            .and_then(|it| crate::exchange::rewrite::tidied(&it, &setup).ok()?);
        let range = buffer.range(buffer.reported(1, 1), buffer.end_of(buffer.line_count() - 1));
        let changed = tidied.filter(|text| text != buffer.text().trim_start_matches('\u{feff}'));
        encode(changed.map(|new_text| TextEdit { range, new_text }).as_slice())
    }))
}

/// What `show` makes of the line and the verdict of some entries. A client that cannot be told to ask again waits.
fn verdicts<T: Serialize>(
    document: &mut OpenDocument,
    indices: Range<usize>,
    refreshes: bool,
    show: impl Fn(&OpenDocument, usize, &str) -> T,
) -> Handling {
    if document.reading.is_none() || (document.want(indices.clone()) && !refreshes) {
        return Handling::Later;
    }
    let verdict = |index: usize| document.judgement(index).map_or("checking…", |judgement| &judgement.verdict);
    let sound = indices.filter(|&index| document.entries()[index].is_sound);
    let shown: Vec<T> = sound.map(|index| show(document, document.entries()[index].line, verdict(index))).collect();
    Handling::now(shown)
}

fn lenses(document: &mut OpenDocument, client: Client) -> Handling {
    let indices = 0..document.entries().len().min(MAX_LENSES);
    verdicts(document, indices, client.refreshes_lenses, |document, line, verdict| CodeLens {
        range: document.buffer.range_of_lines(line, line),
        command: EditorCommand { title: verdict.into(), command: "", arguments: Vec::new() },
    })
}

fn inlay_hints(document: &mut OpenDocument, range: TextRange, client: Client) -> Handling {
    let lines = document.buffer.lines_touched_by(range);
    let [start, end] =
        [lines.start, lines.end].map(|line| document.entries().partition_point(|entry| entry.line < line));
    let start = start.max(if client.prefers_lenses { MAX_LENSES } else { 0 });
    let indices = start..end.min(start + MAX_LENSES);
    verdicts(document, indices, client.refreshes_hints, |document, line, verdict| InlayHint {
        position: document.buffer.position(document.buffer.end_of(line)),
        label: verdict.into(),
        padding_left: true,
    })
}
