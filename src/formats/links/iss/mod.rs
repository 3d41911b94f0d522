//! To be written.

use super::translation::{Refusal, Translation};

/// `text` is percent-decoded, and has no white space or comments.
pub fn translate(_text: &str) -> Result<Translation, Refusal> {
    Err(super::translation::unsupported("to be written"))
}
