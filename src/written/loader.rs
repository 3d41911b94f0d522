//! Finds the files that `use` names.

use std::io;

include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The name and the text of each file in the standard library.
pub fn library() -> &'static [(&'static str, &'static str)] {
    LIBRARY
}

#[derive(Clone, Debug, Default)]
pub struct Loader {}

impl Loader {
    /// `open` takes the name of the file that says `use` and the path, and gives the name and text of that file.
    pub fn new(_open: impl Fn(&str, &str) -> io::Result<(String, String)> + Send + Sync + 'static) -> Self {
        Self {}
    }
}
