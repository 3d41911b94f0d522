//! Finds the files that `use` names, and keeps them for the puzzles to come.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{fmt, io};

use rustc_hash::FxHashMap;

use super::Registry;
use crate::text::bounds::{MAX_LINE_BYTES, MAX_PUZZLE_BYTES, MAX_USED_FILES};
use crate::text::{Line, Source};

include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The name and the text of each kind in the standard library.
pub fn library() -> &'static [(&'static str, &'static str)] {
    KINDS
}

/// The same for all that `use` can name: also the parts that kinds share, which are no headers.
pub fn library_files() -> impl Iterator<Item = &'static (&'static str, &'static str)> + Clone {
    KINDS.iter().chain(PARTS)
}

/// The file of the library that the words at the start of a line name, as in `Star Battle 8x8`.
pub fn kind_named_by(line: &str) -> Option<&'static str> {
    let words = line.split_whitespace().take_while(|word| word.starts_with(|it: char| it.is_ascii_alphabetic()));
    let spelling =
        words.flat_map(str::bytes).filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    KINDS.iter().map(|&(name, _)| name).find(|name| name.bytes().filter(|&byte| byte != b'-').eq(spelling.clone()))
}

pub struct File {
    pub source: Source,
    pub lines: Vec<Line>,
    /// What it defines when it is read alone; `None` if that fails.
    pub alone: OnceLock<Option<Registry>>,
}

impl File {
    fn new(name: &str, text: &str) -> Arc<Self> {
        let texts = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let lines: Vec<Line> =
            texts.zip(1..).map(|(text, number)| Line { number, text: text.into(), ..Line::default() }).collect();
        let mut source = Source::new(name.into());
        lines.iter().for_each(|line| source.push(line.number, &line.text));
        Arc::new(Self { source, lines, alone: OnceLock::new() })
    }
}

pub fn library_file(name: &str) -> Option<Arc<File>> {
    static FILES: OnceLock<Vec<OnceLock<Arc<File>>>> = OnceLock::new();
    let (index, (_, text)) = library_files().enumerate().find(|(_, (known, _))| *known == name)?;
    let files = FILES.get_or_init(|| vec![OnceLock::new(); library_files().count()]);
    Some(files[index].get_or_init(|| File::new(&format!("<library>/{name}.rules"), text)).clone())
}

type Opener = dyn Fn(&str, &str) -> io::Result<(String, String)> + Send + Sync;

/// By default it opens no file, and `use` has only the standard library.
#[derive(Clone, Default)]
pub struct Loader(Option<Arc<Supply>>);

struct Supply {
    open: Box<Opener>,
    /// By the file that says `use`, and the path.
    opened: Mutex<FxHashMap<(String, String), Arc<File>>>,
}

impl Loader {
    /// `open` takes the name of the file that says `use` and the path, and gives the name and text of that file.
    pub fn new(open: impl Fn(&str, &str) -> io::Result<(String, String)> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(Supply { open: Box::new(open), opened: Mutex::default() })))
    }

    pub(super) fn open(&self, user: &str, path: &str) -> Result<Arc<File>, String> {
        let supply = self.0.as_ref().ok_or("only the standard library can be used here")?;
        let (key, lock) = ((user.into(), path.into()), || supply.opened.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(file) = lock().get(&key) {
            return Ok(file.clone());
        }
        let (name, text) = (supply.open)(user, path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => "there is no such file".into(),
            _ => error.to_string(),
        })?;
        if text.len() > MAX_PUZZLE_BYTES || text.split(['\n', '\r']).any(|line| line.len() > MAX_LINE_BYTES) {
            return Err("it passes the limit on the size of a puzzle or of a line".into());
        }
        let mut opened = lock();
        let known = opened.values().find(|file| *file.source.name == name).cloned();
        if opened.len() > 4 * MAX_USED_FILES {
            opened.clear();
        }
        Ok(opened.entry(key).or_insert(known.unwrap_or_else(|| File::new(&name, &text))).clone())
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Loader").finish_non_exhaustive()
    }
}
