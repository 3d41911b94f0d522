//! The files that `use` names: the open ones, and those that only the host can reach.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::buffer::Buffer;
use crate::formats::Setup;
use crate::written::Loader;

const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'?');

/// How a host lets a [`Server`](super::Server) reach files.
pub trait Files: Send + Sync {
    /// The text of a file that is not open.
    fn read(&self, uri: &str) -> io::Result<String>;

    /// A URI at which an editor can open this file of the standard library.
    fn show(&self, _name: &str, _text: &str) -> Option<String> {
        None
    }
}

#[derive(Clone, Default)]
pub struct Workspace {
    files: Option<Arc<dyn Files>>,
    /// The open files of rules, by their decoded URIs, since editors differ in what they escape.
    open: BTreeMap<String, Buffer>,
}

fn decoded(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().into()
}

/// The URI of a path from the folder of `base`.
pub fn beside(base: &str, path: &str) -> String {
    let path = utf8_percent_encode(&path.replace('\\', "/"), ESCAPED).to_string();
    let mut parts: Vec<&str> = base.split('/').collect();
    // The first three are the scheme, nothing, and the host.
    parts.truncate(if path.starts_with('/') { 3 } else { parts.len() - 1 });
    for part in path.split('/').filter(|part| !["", "."].contains(part)) {
        if part == ".." { parts.truncate(parts.len().saturating_sub(1).max(3)) } else { parts.push(part) }
    }
    parts.join("/")
}

impl Workspace {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self { files: Some(files), open: BTreeMap::new() }
    }

    pub fn set(&mut self, uri: &str, buffer: Option<&Buffer>) {
        match buffer.filter(|_| uri.ends_with(".rules")) {
            Some(buffer) => self.open.insert(decoded(uri), buffer.clone()),
            None => self.open.remove(&decoded(uri)),
        };
    }

    pub fn read(&self, uri: &str) -> io::Result<Buffer> {
        match (self.open.get(&decoded(uri)), &self.files) {
            (Some(buffer), _) => Ok(buffer.clone()),
            (None, Some(files)) => files.read(uri).map(Buffer::new),
            (None, None) => Err(io::Error::other("only the standard library can be used here")),
        }
    }

    pub fn show(&self, name: &str, text: &str) -> Option<String> {
        self.files.as_ref()?.show(&format!("{name}.rules"), text)
    }

    /// Files go by their URIs, so that reports can point into them.
    pub fn setup(&self, uri: &str) -> Setup {
        let workspace = self.clone();
        let open = move |user: &str, path: &str| {
            let uri = beside(user, path);
            workspace.read(&uri).map(|buffer| (uri, buffer.text().into()))
        };
        Setup { name: uri.into(), format: None, loader: Loader::new(open) }
    }
}
