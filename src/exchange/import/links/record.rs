//! From a link's place in a file, and its translation, to a puzzle.

use super::translation::{Refusal, Translation};
use crate::exchange::import::Stream;
use crate::language::puzzle::{CheckedPuzzle, Imported};
use crate::language::syntax::{self, Draft, TranslatedLink};
use crate::text::Span;
use crate::text::diagnostic::{Code, Malformed, Problem};

/// Makes `draft` that of the link at `span`.
pub fn attach(translation: Result<Translation, Refusal>, span: Span, draft: &mut Draft) {
    attach_as("this link", translation, span, draft);
}

/// The same for a record that a refusal calls `label`.
pub fn attach_as(label: &str, translation: Result<Translation, Refusal>, span: Span, draft: &mut Draft) {
    (draft.start, draft.foreign.is_record, draft.is_sealed) = (span, true, true);
    match translation {
        Ok(translation) => draft.foreign.link = Some(Box::new(translated(translation))),
        Err(refusal) => draft.abandon(refusal.at(span, label)),
    }
}

fn translated(translation: Translation) -> TranslatedLink {
    let text = translation.to_string();
    let Translation { warnings, unread, solution, states_every_rule, .. } = translation;
    let (left_out, unread) = (unread.summary(), unread.to_string());
    TranslatedLink { text, warnings, imported: Imported { solution, left_out, unread, states_every_rule, only: None } }
}

/// Reads the translation of the link in `record`. Reports show its lines below the link's own.
///
/// Whoever hands the puzzle to a user must first put it to [`Puzzle::verify`], which may take a search.
pub fn assemble(link: TranslatedLink, mut record: Draft) -> Result<CheckedPuzzle, Malformed> {
    let TranslatedLink { text, warnings, mut imported } = link;
    // Only the user's own statements above a link may open files.
    let stream = match &record.registry {
        Some(registry) => Stream::new(&record.source.name, text.as_bytes()).loading(registry.loader()),
        None => Stream::new("", text.as_bytes()),
    };
    let Ok([mut draft]) = <[Draft; 1]>::try_from(stream.drafts()) else {
        record.abandon(
            Problem::new(Code::BadLink, "this link does not come to one puzzle").at(record.start, "this link"),
        );
        return syntax::assemble(record);
    };
    let warnings = warnings.into_iter().map(|warning| warning.at(record.start, "in this link"));
    draft.problems.extend(record.problems.into_iter().chain(warnings).map(|problem| problem.inside(&record.source)));
    for (note, above) in draft.notes.iter_mut().zip(record.notes) {
        *note = above.or(note.take());
    }
    // Above a link that follows other fields, it would be the names of the columns.
    draft.surroundings.caption =
        record.surroundings.caption.filter(|it| it.contains(char::is_alphanumeric) && record.start.start == 0);
    draft.source.translate(record.source, record.start);
    let converted = || CheckedPuzzle::without_guesses(&text).to_owned() + &imported.unread;
    let mut puzzle = syntax::assemble(draft).map_err(|malformed| malformed.converting_to(converted()))?;
    // As statements, these comments stay above their clues when the puzzle is written.
    let guesses = (1..).zip(text.lines()).filter(|(_, line)| line.starts_with(CheckedPuzzle::GUESS_COMMENT));
    if !imported.states_every_rule {
        puzzle.origin.statements.extend(guesses.map(|(number, line)| Span::new(number, 0, line.len())));
    }
    if imported.solution.len() != puzzle.layout.places().len() {
        if imported.solution.iter().any(Option::is_some) {
            let misfit = "a stored solution with more or fewer cells than the grid";
            imported.left_out.get_or_insert(misfit.into());
            imported.unread += &format!("unread \"{misfit}\"\n");
        }
        imported.solution.clear();
    }
    puzzle.origin.imported = Some(Box::new(imported));
    Ok(puzzle)
}
