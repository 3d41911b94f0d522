//! To be written.

use serde_json::Value;

use super::translation::{Refusal, Translation};

/// `None` if the JSON is not this program's. It is asked of bare JSON too, so it must not claim other programs'.
pub fn from_json(_json: &Value) -> Option<Result<Translation, Refusal>> {
    None
}

/// Whether an id, with the rest of its line, is a puzzle and not the name of one on a server.
pub fn holds_its_puzzle(id: &str) -> bool {
    id.len() > 30 && ["fpuz", "scl", "ctc", "scf"].iter().any(|prefix| id.starts_with(prefix))
}

/// `id` is percent-decoded and starts with its prefix; other text may follow it. See `address::{expand, parse_json}`.
pub fn translate(_id: &str) -> Result<Translation, Refusal> {
    Err(super::translation::unsupported("to be written"))
}
