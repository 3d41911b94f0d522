//! Diagnostics and quick fixes, in the protocol's terms.

use miette::{Diagnostic as _, Severity};

use super::buffer::Buffer;
use super::client::{Client, FixRoute};
use super::document::OpenDocument;
use super::jobs::MAX_DIAGNOSTICS;
use super::protocol::received::ActionParams;
use super::protocol::rpc::{Outgoing, encode};
use super::protocol::sent::{
    CodeAction, DiagnosticSeverity, EditorCommand, EditorDiagnostic, FileLocation, PublishedDiagnostics,
    RelatedInformation, WorkspaceEdit,
};
use super::protocol::{FixArgument, Position, TextEdit, TextRange};
use super::requests::Handling;
use super::uri::{is_rules, is_uri};
use crate::api::generator::Generator;
use crate::api::puzzle::Puzzle;
use crate::engine::Limits;
use crate::language::syntax::addition;
use crate::solve::analysis::Repair;
use crate::text::diagnostic::{Code, Diagnostic, Label};
use crate::text::{Edit, quoted};

pub const QUICK_FIX: &str = "quickfix";
pub const FIX_COMMAND: &str = "gridwit.applyFix";

struct FixableDiagnostic<'a> {
    shown: EditorDiagnostic,
    /// The edits of each quick fix.
    fixes: Vec<&'a [Edit]>,
}

pub fn published(document: &OpenDocument, client: Client) -> Outgoing {
    let diagnostics = reports(document, client).map(|report| report.shown).collect();
    let params = PublishedDiagnostics { uri: document.uri.clone(), diagnostics, version: document.version };
    Outgoing::Notification { method: "textDocument/publishDiagnostics", params: encode(params) }
}

/// The quick fixes of the diagnostics that touch some lines.
pub fn actions(document: &OpenDocument, params: &ActionParams, client: Client) -> Handling {
    if document.reading.is_none() {
        return Handling::Later;
    }
    let kinds = params.context.as_ref().and_then(|context| context.only.as_ref());
    let is_wanted = kinds.is_none_or(|kinds| kinds.iter().any(|kind| kind == QUICK_FIX || kind.is_empty()));
    let near = reports(document, client).filter(|it| is_wanted && it.shown.range.shares_a_line_with(params.range));
    let (mut offers, mut ambiguity) = (Vec::new(), None);
    for FixableDiagnostic { shown, fixes } in near {
        for edits in fixes {
            let (title, diagnostic) = (title(&document.buffer, edits), shown.clone());
            offers.push(Offer {
                title,
                diagnostic,
                edits: edits.iter().map(|it| text_edit(&document.buffer, it)).collect(),
            });
        }
        ambiguity = ambiguity.or(Some(shown).filter(|it| it.code.as_deref() == Some(Code::SeveralSolutions.name())));
    }
    let (uri, version) = (document.uri.clone(), document.version);
    let is_asked_for = params.context.as_ref().is_some_and(|context| context.trigger_kind == Some(1));
    let Some((draft, mut offer)) = ambiguity.filter(|_| is_asked_for).and_then(|it| completion(document, it)) else {
        return Handling::Now(encoded(offers, &uri, version, client));
    };
    Handling::By(Box::new(move |limits| {
        if let Some(lines) = completing_lines(draft, limits) {
            let line_end = offer.edits[0].new_text.clone();
            offer.edits[0].new_text = lines.lines().map(|line| format!("{line_end}{line}")).collect();
            offers.push(offer);
        }
        encoded(offers, &uri, version, client)
    }))
}

struct Offer {
    title: String,
    diagnostic: EditorDiagnostic,
    edits: Vec<TextEdit>,
}

fn encoded(offers: Vec<Offer>, uri: &str, version: Option<i64>, client: Client) -> serde_json::Value {
    let literal = |Offer { title, diagnostic, edits }| CodeAction {
        title,
        kind: QUICK_FIX,
        diagnostics: vec![diagnostic],
        edit: WorkspaceEdit::of_one_file(uri.into(), edits),
    };
    let command = |Offer { title, edits, .. }| EditorCommand {
        title,
        command: FIX_COMMAND,
        arguments: vec![FixArgument { uri: uri.into(), version, edits }],
    };
    match client.fixes {
        FixRoute::Literals => encode(offers.into_iter().map(literal).collect::<Vec<_>>()),
        FixRoute::Commands => encode(offers.into_iter().map(command).collect::<Vec<_>>()),
        FixRoute::Unsupported => encode([(); 0]),
    }
}

/// The draft that has several solutions, and an offer that so far adds only a line end to it.
fn completion(document: &OpenDocument, diagnostic: EditorDiagnostic) -> Option<(Puzzle, Offer)> {
    let draft = document.entries()[document.entry_at(diagnostic.range.start.line)?].puzzle.as_deref()?;
    let edits = vec![text_edit(&document.buffer, &addition(draft, "")?.locate(&draft.origin.source))];
    Some((
        Puzzle::new(draft.clone()),
        Offer { title: "Complete the draft with its own rules".into(), diagnostic, edits },
    ))
}

fn completing_lines(draft: Puzzle, limits: Limits) -> Option<String> {
    const TIME_TO_COMPLETE: std::time::Duration = std::time::Duration::from_secs(3);
    Generator::completing(&draft).adding_own_rules().additions(1, limits.timeout(TIME_TO_COMPLETE)).next()?.ok()
}

fn reports(document: &OpenDocument, client: Client) -> impl Iterator<Item = FixableDiagnostic<'_>> {
    let of_text =
        document.reading.iter().flat_map(|reading| &reading.diagnostics).map(move |it| report(document, it, client));
    let of_search = document.judgements.values().flatten().flat_map(move |judgement| {
        // Each repair stands on its own clue, with its own fix.
        let others = judgement.diagnostics.iter().filter(|it| !it.is(Code::Repair) || judgement.repairs.is_empty());
        let by_clue = judgement.repairs.chunk_by(|a, b| (a.line(), a.column()) == (b.line(), b.column()));
        others
            .map(move |it| report(document, it, client))
            .chain(by_clue.map(|repairs| blame(&document.buffer, repairs)))
    });
    of_text.chain(of_search).take(MAX_DIAGNOSTICS)
}

fn range_of(buffer: &Buffer, label: &Label) -> TextRange {
    buffer.range(buffer.reported(label.line(), label.column()), buffer.reported(label.end_line(), label.end_column()))
}

fn report<'a>(document: &OpenDocument, diagnostic: &'a Diagnostic, client: Client) -> FixableDiagnostic<'a> {
    let (buffer, places) = (&document.buffer, diagnostic.places());
    let main = places.iter().position(|label| label.file().is_none());
    let related = |label: &Label| {
        let line = |line: usize| Position { line: line - 1, character: 0 };
        let (uri, range) = match label.file() {
            None => (&document.uri[..], range_of(buffer, label)),
            Some(uri) if is_uri(uri) && is_rules(uri) => {
                (uri, TextRange { start: line(label.line()), end: line(label.end_line() + 1) })
            }
            Some(_) => return None,
        };
        Some(RelatedInformation { location: FileLocation { uri: uri.into(), range }, message: label.text().into() })
    };
    let others = places.iter().enumerate().filter(|&(index, _)| Some(index) != main).map(|(_, label)| label);
    let in_words = |label: &Label| {
        let file = label.file().and_then(|file| file.rsplit('/').next());
        format!("line {}{}: {}", label.line(), file.map(|it| format!(" of {it}")).unwrap_or_default(), label.text())
    };
    let main = main.map(|index| &places[index]);
    let mut notes: Vec<String> = main.map(|label| label.text().to_owned()).into_iter().collect();
    if !client.shows_related_places {
        notes.extend(others.clone().filter(|label| related(label).is_some()).map(in_words));
    }
    notes.extend(diagnostic.help().map(|help| format!("help: {help}")));
    let notes = notes.into_iter().filter(|note| !note.is_empty());
    let severity = match diagnostic.severity() {
        Some(Severity::Warning) if !diagnostic.is(Code::SeveralSolutions) => DiagnosticSeverity::WARNING,
        Some(Severity::Warning | Severity::Advice) => DiagnosticSeverity::INFORMATION,
        _ => DiagnosticSeverity::ERROR,
    };
    let shown = EditorDiagnostic {
        range: main.map_or_else(|| buffer.range_of_lines(0, 0), |label| range_of(buffer, label)),
        severity,
        source: "gridwit",
        message: notes.fold(diagnostic.to_string(), |message, note| format!("{message}\n{note}")),
        code: diagnostic.code().map(|code| code.to_string()),
        related_information: client.shows_related_places.then(|| others.filter_map(related).collect()),
    };
    let fixes = if diagnostic.edits().is_empty() { Vec::new() } else { vec![diagnostic.edits()] };
    FixableDiagnostic { shown, fixes }
}

/// The repairs of one clue.
fn blame<'a>(buffer: &Buffer, repairs: &'a [Repair]) -> FixableDiagnostic<'a> {
    let first = &repairs[0];
    let at = |column: usize| buffer.reported(first.line(), column);
    let outcome = |repair: &Repair| if repair.is_unique() { "one solution" } else { "a solution" };
    let ways: Vec<String> =
        repairs.iter().map(|it| format!("{} for {}", title(buffer, it.edits()), outcome(it))).collect();
    let shown = EditorDiagnostic {
        range: buffer.range(at(first.column()), at(first.column() + first.clue().chars().count())),
        severity: DiagnosticSeverity::ERROR,
        source: "gridwit",
        message: format!("no solution: this may be the mistake\n{}", ways.join("\n")),
        code: Some(Code::Repair.name().into()),
        related_information: None,
    };
    FixableDiagnostic { shown, fixes: repairs.iter().map(Repair::edits).filter(|edits| !edits.is_empty()).collect() }
}

fn title(buffer: &Buffer, edits: &[Edit]) -> String {
    let Some(edit) = edits.first() else { return "Change this clue".into() };
    let (start, end) =
        (buffer.reported(edit.line(), edit.column()), buffer.reported(edit.end_line(), edit.end_column()));
    let line = &buffer.line(start.line)[start.byte..];
    let old =
        if start.line == end.line { line.get(..end.byte.saturating_sub(start.byte)).unwrap_or(line) } else { line };
    let more = if edits.len() > 1 { " and more" } else { "" };
    match (old.trim(), edit.text().trim().replace('\n', "; ").as_str()) {
        ("", new) => format!("Add {}{more}", quoted(new)),
        (old, "") => format!("Remove {}{more}", quoted(old)),
        (old, new) => format!("Change {} to {}{more}", quoted(old), quoted(new)),
    }
}

fn text_edit(buffer: &Buffer, edit: &Edit) -> TextEdit {
    let (start, end) =
        (buffer.reported(edit.line(), edit.column()), buffer.reported(edit.end_line(), edit.end_column()));
    let line_end = if buffer.lines(0..1).ends_with("\r\n") { "\r\n" } else { "\n" };
    TextEdit { range: buffer.range(start, end), new_text: edit.text().replace('\n', line_end) }
}
