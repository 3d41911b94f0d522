//! The links of puzz.link and pzv.jp: `KIND/[v:VARIANT/][FLAGS/]COLUMNS/ROWS/BODY`.
//!
//! A kind's `url` line gives its names and the fields of its body.

pub mod codecs;
pub mod fields;
pub mod pieces;
pub mod sums;

use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::translation::{Refusal, Translation, damaged, unsupported};
use crate::exchange::import::game_id::split_digits;
use crate::exchange::import::transcript::{Transcript, bounded_sides};
use crate::language::puzzle::Kind;
use crate::language::syntax::grammar::number;
use crate::language::syntax::{Draft, Sides};
use crate::language::written::{Codec, Coverage, FieldContent, UrlField, UrlForm, library_url};
use crate::text::quoted;
use codecs::{Body, BodyFault};

/// What a link's puzzle is read as.
pub struct LinkedKind {
    pub header: &'static str,
    /// The lines below the header that bring its rules.
    pub statements: String,
    pub form: Arc<UrlForm>,
}

impl LinkedKind {
    /// A plain Sudoku has a header of its own, and so no file to hold its `url` line.
    pub fn sudoku() -> Self {
        let header = Kind::Sudoku.keyword();
        let content = FieldContent::Entries { codec: Codec::Numbers, tokens: Vec::new(), coverage: Coverage::Givens };
        let form = UrlForm { names: vec![header.into()], fields: vec![UrlField { content, is_optional: false }] };
        Self { header, statements: String::new(), form: Arc::new(form) }
    }

    fn named(name: &str) -> Option<Self> {
        if name == Kind::Sudoku.keyword() {
            return Some(Self::sudoku());
        }
        library_url(name).map(|(header, form)| Self { header, statements: String::new(), form })
    }

    /// The user's own kind, if the lines so far are only statements that bring a `url`.
    pub fn stated_in(draft: &Draft) -> Option<Self> {
        let has_puzzle = draft.header.is_some() || draft.size.is_some() || draft.blocks().next().is_some();
        if has_puzzle || draft.has_clues() || draft.number_map.is_some() || draft.is_sealed || draft.has_errors() {
            return None;
        }
        let registry = draft.registry.as_ref()?;
        let form = registry.url()?.value.clone();
        let header = if registry.latin_need().is_some() { Kind::Latin } else { Kind::Board }.keyword();
        let statements: Vec<&str> = registry.statements().iter().map(|&span| draft.source.text(span)).collect();
        Some(Self { header, statements: statements.join("\n"), form })
    }
}

/// `query` is all that follows the `?`. Its kind is the library's, unless the user has given their `own`.
pub fn translate(query: &str, own: Option<&LinkedKind>) -> Result<Translation, Refusal> {
    transcribe(query, own).map(Transcript::finish)
}

pub fn transcribe(query: &str, own: Option<&LinkedKind>) -> Result<Transcript, Refusal> {
    let query = query.split(|it: char| !it.is_ascii_alphanumeric() && !".-+=@%/:_&".contains(it)).next().unwrap_or("");
    // Other parameters may stand on either side of the puzzle.
    let path = query.split('&').map(|part| part.trim_end_matches('=')).find(|part| !is_parameter(part)).unwrap_or("");
    let path = percent_decode_str(path).decode_utf8_lossy();
    let mut rest = &*path;
    let name = next_part(&mut rest);
    let name = ["_edit", "_play"].iter().find_map(|mode| name.strip_suffix(mode)).unwrap_or(name);
    let from_library = if own.is_none() { LinkedKind::named(name) } else { None };
    let is_named = |kind: &&LinkedKind| kind.form.names.iter().any(|it| it.split('/').next() == Some(name));
    let Some(kind) = own.or(from_library.as_ref()).filter(is_named) else {
        let owner = if own.is_some() { "the `url` above does not name" } else { "gridwit has no rules for" };
        let help =
            "write its rules and a `url` line in a file, and put `use \"mine.rules\"` on the line above the link";
        return Err(unsupported(format!("{owner} puzz.link's kind {}", quoted(name))).help(help));
    };
    if rest.starts_with("v:") {
        let message =
            format!("this link is marked {} as a variant, whose rules it does not hold", quoted(next_part(&mut rest)));
        return Err(
            unsupported(message).help("delete that part, `gridwit convert` the link, and add the variant's rules")
        );
    }
    let flags = if rest.starts_with(char::is_alphabetic) { next_part(&mut rest) } else { "" };
    let flagged = if flags.is_empty() { name.into() } else { format!("{name}/{flags}") };
    if !kind.form.names.contains(&flagged) {
        let flags = if flags.is_empty() { "no flag".into() } else { format!("the flag {}", quoted(flags)) };
        let help = "a flag changes the rules, or how the link is packed";
        return Err(unsupported(format!("gridwit cannot read {} with {flags}", quoted(name))).help(help));
    }
    let mut transcript = Transcript::new(kind.header, read_sides(&mut rest, kind)?);
    transcript.line(&kind.statements);
    let mut body = Body { rest };
    fields::read(&kind.form, &mut body, &mut transcript).map_err(refusal)?;
    // Posts leave punctuation at the end of a link.
    if body.rest.starts_with(|it: char| it.is_ascii_alphanumeric()) {
        let problem = unsupported(format!("this link goes on after the last field of {}", quoted(name)));
        return Err(problem.help("it may be damaged, or hold more than gridwit reads, such as given borders"));
    }
    Ok(transcript)
}

fn is_parameter(part: &str) -> bool {
    part.split('/').next().is_some_and(|start| start.contains('='))
}

fn next_part<'a>(rest: &mut &'a str) -> &'a str {
    let part;
    (part, *rest) = rest.split_once('/').unwrap_or((rest, ""));
    part
}

fn read_sides(rest: &mut &str, kind: &LinkedKind) -> Result<Sides, Refusal> {
    let mut side = || match split_digits(next_part(rest)) {
        (digits, "") if !digits.is_empty() => Ok(number(digits)),
        _ => Err(damaged("this link does not give its columns and rows")),
    };
    let (columns, rows) = (side()?, side()?);
    let sides = bounded_sides(rows, columns)?;
    // At other sizes, puzz.link's boxes are not those of a `sudoku`.
    let has_usual_boxes = sides.rows == 6 || sides.rows.isqrt().pow(2) == sides.rows;
    if kind.header == Kind::Sudoku.keyword() && !has_usual_boxes {
        return Err(unsupported(format!("puzz.link has no boxes for a Sudoku of {rows} rows")));
    }
    Ok(sides)
}

fn refusal(fault: BodyFault) -> Refusal {
    match fault {
        BodyFault::CutShort => damaged("this link is cut short"),
        BodyFault::Stray(character) => {
            damaged(format!("this link has a stray {} in it", quoted(&character.to_string())))
        }
        BodyFault::Unsaid(what) => unsupported(format!("this link holds {what}")),
    }
}
