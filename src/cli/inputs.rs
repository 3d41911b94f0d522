//! The files of a run, read in turn and cut into jobs.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component::CurDir, Path, PathBuf};
use std::sync::Arc;

use crate::bounds::MAX_PUZZLE_BYTES;
use crate::formats::{Format, Item, Stream, is_link, unreadable};
use crate::source::Text;
use crate::written::Loader;

pub struct Job {
    pub number: u64,
    pub file: Arc<str>,
    pub items: Vec<Item>,
    pub bytes: u64,
}

type Input = Box<dyn Read + Send>;

pub struct Inputs<'a> {
    paths: std::slice::Iter<'a, PathBuf>,
    current: Option<(Arc<str>, Stream<Input>)>,
    format: Option<&'static Format>,
    jobs: u64,
    bytes_before: u64,
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The text of an argument that is a puzzle itself, and names no file.
fn as_link(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| is_link(text) && !path.exists())
}

pub fn name_of(path: &Path) -> Arc<str> {
    match as_link(path) {
        Some(_) => "<argument>".into(),
        None if is_stdin(path) => "<stdin>".into(),
        None => path.to_string_lossy().into(),
    }
}

pub fn open(path: &Path) -> io::Result<Input> {
    Ok(match as_link(path) {
        Some(link) => Box::new(io::Cursor::new(link.to_owned())),
        None if is_stdin(path) => Box::new(io::stdin()),
        None => Box::new(File::open(path)?),
    })
}

pub fn loader() -> Loader {
    Loader::new(open_rules)
}

/// Opens a file that `use` names, from the folder of the file that names it.
pub fn open_rules(user: &str, path: &str) -> io::Result<(String, String)> {
    let path: PathBuf = Path::new(user).with_file_name(path).components().filter(|it| *it != CurDir).collect();
    // A pipe or a device could keep the run waiting.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let text = Text::read(File::open(&path)?.take(4 * MAX_PUZZLE_BYTES as u64))?;
    Ok((name_of(&path).to_string(), text.edited(&[])))
}

/// The size of a regular file. Anything else may have a program or a person at its other end.
pub fn file_size(path: &Path) -> Option<u64> {
    if let Some(link) = as_link(path) {
        return Some(link.len() as u64);
    }
    let metadata = if is_stdin(path) { Path::new("/dev/stdin") } else { path }.metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}

pub fn or_stdin(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() { vec!["-".into()] } else { paths.to_vec() }
}

impl<'a> Inputs<'a> {
    pub fn new(paths: &'a [PathBuf], format: Option<&'static Format>) -> Self {
        Self { paths: paths.iter(), current: None, format, jobs: 0, bytes_before: 0 }
    }

    /// About `puzzles` puzzles, or `plain_lines` of one line, but never more than come without waiting.
    pub fn next_job(&mut self, puzzles: usize, plain_lines: usize) -> Option<Job> {
        const MAX_JOB_BYTES: u64 = 512 << 10;
        loop {
            let Some((file, stream)) = &mut self.current else {
                let path = self.paths.next()?;
                let name = name_of(path);
                match open(path) {
                    Ok(input) => {
                        let stream = Stream::new(&name, input).only(self.format).loading(loader());
                        let stream = stream.interactive(file_size(path).is_none());
                        (self.current, self.bytes_before) = (Some((name, stream)), 0);
                    }
                    Err(error) => return Some(self.job(vec![Item::Malformed(unreadable(&name, &error))], name, 0)),
                }
                continue;
            };
            stream.plain_lines_at_once = plain_lines;
            let Some(first) = stream.next() else {
                self.current = None;
                continue;
            };
            let mut items = vec![first];
            while items.len() < puzzles
                && !matches!(items.last(), Some(Item::Plain(lines)) if lines.len() >= 64.min(plain_lines))
                && stream.bytes_read() - self.bytes_before < MAX_JOB_BYTES
                && let Some(item) = stream.next_without_waiting()
            {
                items.push(item);
            }
            let bytes = stream.bytes_read() - std::mem::replace(&mut self.bytes_before, stream.bytes_read());
            let file = Arc::clone(file);
            return Some(self.job(items, file, bytes));
        }
    }

    fn job(&mut self, items: Vec<Item>, file: Arc<str>, bytes: u64) -> Job {
        self.jobs += 1;
        Job { number: self.jobs - 1, file, items, bytes }
    }
}
