//! What a puzzle was opened from, and what of that was not read, so that sharing it loses nothing unsaid.

use gridwit::{Diagnostic, Malformed, Puzzle};
use miette::Diagnostic as _;
use serde::Serialize;
use ts_rs::TS;

use crate::words::sentence;
use crate::{Chosen, Reply};

type Read = Result<Puzzle, Malformed>;

const CODES_OF_LOSS: [&str; 2] = ["gridwit::left_out", "gridwit::not_carried"];
/// Of a line with more addresses, the rest are not tried.
const MAX_ADDRESSES: usize = 8;

#[derive(Serialize, TS)]
pub struct Origin {
    /// The link of another program that the puzzle was opened from.
    address: Option<String>,
    /// A sentence for each thing that was not read.
    losses: Vec<String>,
}

pub fn origin(chosen: Chosen) -> Reply<Origin> {
    let read = chosen.all().take(chosen.index.saturating_add(1)).last().ok_or("There is no puzzle.")?;
    let is_loss = |it: &&Diagnostic| it.code().is_some_and(|code| CODES_OF_LOSS.contains(&code.to_string().as_str()));
    let losses: Vec<String> = diagnostics(&read).iter().filter(is_loss).map(|it| sentence(&it.to_string())).collect();
    Ok(Origin { address: address(&chosen.text, &read), losses })
}

fn diagnostics(read: &Read) -> &[Diagnostic] {
    read.as_ref().map_or_else(Malformed::diagnostics, Puzzle::warnings)
}

/// The address on the puzzle's first line that, read alone, gives the same puzzle. It may wrap.
fn address(text: &str, read: &Read) -> Option<String> {
    let mut lines = text.lines().skip(read.as_ref().map_or_else(Malformed::line, Puzzle::line).saturating_sub(1));
    let first = lines.next()?;
    let unquoted = lines.map(|line| line.trim_start_matches(['>', ' ', '\t']));
    let below: String = unquoted
        .take_while(|line| !line.is_empty() && !line.contains("://"))
        .flat_map(|it| it.split(is_end).next())
        .collect();
    let starts = first.split(is_end).filter_map(as_address).take(MAX_ADDRESSES);
    let mut addresses = starts.flat_map(|start| [start.clone(), start + &below]);
    let wanted = gist(read);
    addresses.find(|address| gist(&gridwit::parse(address)) == wanted)
}

fn is_end(character: char) -> bool {
    character.is_whitespace() || "\"'`<>()[],;|“”".contains(character)
}

/// A word that starts with a host's name is an address too.
fn as_address(word: &str) -> Option<String> {
    if let Some(start) = word.find("https://").or_else(|| word.find("http://")) {
        return Some(word[start..].into());
    }
    let (host, _) = word.split_once('/')?;
    [".com", ".app", ".io", ".link", ".jp"].iter().any(|end| host.ends_with(end)).then(|| format!("https://{word}"))
}

/// What was read, but for the notes that the lines around a link can add.
fn gist(read: &Read) -> Vec<String> {
    let is_note = |line: &&str| ["title ", "author ", "source ", "#"].iter().any(|word| line.starts_with(word));
    match read {
        Ok(puzzle) => puzzle.to_string().lines().filter(|line| !is_note(line)).map(String::from).collect(),
        Err(malformed) => malformed.diagnostics().iter().map(ToString::to_string).collect(),
    }
}
