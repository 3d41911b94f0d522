//! To be written.

use serde_json::Value;

use super::translation::{Refusal, Translation};

/// `None` if the JSON is not this program's. It is asked of bare JSON too, so it must not claim other programs'.
pub fn from_json(_json: &Value) -> Option<Result<Translation, Refusal>> {
    None
}
