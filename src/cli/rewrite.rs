//! `fmt` and `check --fix`, which change files in place.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::args::{Fmt, Shared};
use super::inputs::{file_size, is_stdin, name_of, open, or_stdin};
use super::replace::replace;
use super::terminal::Terminal;
use crate::{Exit, Listener, Reader, printable};

/// An input that keeps what is read from it.
struct Recorded<'a> {
    input: super::inputs::Input,
    bytes: &'a mut Vec<u8>,
}

impl Read for Recorded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&count| self.bytes.extend_from_slice(&buffer[..count]))
    }
}

fn reader<'a>(path: &Path, bytes: &'a mut Vec<u8>) -> Reader<Recorded<'a>> {
    Reader::new(&name_of(path), Recorded { input: open(path), bytes }).with_rule_files()
}

/// False, after a message, if the file could not be replaced.
fn write(path: &Path, old: &[u8], text: &str, terminal: &Terminal) -> bool {
    // Spreadsheets need a byte-order mark to know UTF-8.
    let mark = if str::from_utf8(old).is_ok_and(|text| !text.starts_with('\u{feff}')) { "" } else { "\u{feff}" };
    let outcome = replace(path, format!("{mark}{text}").as_bytes());
    outcome.map_err(|error| terminal.say(&format!("cannot write `{}`: {error}", name_of(path)), Exit::BadInput)).is_ok()
}

pub fn tidy(args: &Fmt, terminal: &Terminal) {
    for path in &or_stdin(&args.input.files) {
        let (name, mut bytes) = (name_of(path), Vec::new());
        let tidied = reader(path, &mut bytes).tidied();
        let (before, after) = match (Reader::new(&name, &bytes[..]).text(), tidied) {
            (Ok(before), Ok(Some(after))) => (before, after),
            (Ok(before), Ok(None)) => {
                terminal.say(&format!("`{name}` is not in the language, so it stays as it is"), Exit::Success);
                (before.clone(), before)
            }
            (_, failure) => {
                failure.err().iter().flatten().for_each(|malformed| terminal.fail(malformed.diagnostics()));
                continue;
            }
        };
        if args.check && after != before {
            terminal.print(format!("{}\n", printable(&name)).as_bytes());
            terminal.exit(Exit::NoSolution);
        } else if !args.check && is_stdin(path) {
            terminal.print(after.as_bytes());
        } else if after != before {
            write(path, &bytes, &after, terminal);
        }
    }
}

/// Mends the files; false if there is no use in checking them afterwards.
pub fn fix(paths: &[PathBuf], shared: &Shared, terminal: &Terminal) -> bool {
    let is_pipe = |path: &PathBuf| is_stdin(path) || (path.exists() && !path.is_dir() && file_size(path).is_none());
    if or_stdin(paths).iter().any(is_pipe) {
        terminal.say("`--fix` changes files in place, so it cannot take standard input or a pipe", Exit::BadInput);
        return false;
    }
    for path in paths {
        let mut bytes = Vec::new();
        // The check that follows reports a file that cannot be read.
        let Ok((text, fixes)) = reader(path, &mut bytes).only(shared.from).fixed(shared.limits()) else { continue };
        if !fixes.is_empty() && write(path, &bytes, &text, terminal) {
            for fix in fixes {
                terminal.remark(&format!("fixed {}:{}: {}", name_of(path), fix.line(), fix.reason()));
                let lines =
                    fix.before().iter().map(|line| ('-', line)).chain(fix.after().iter().map(|line| ('+', line)));
                lines.for_each(|(sign, line)| terminal.remark(&format!("  {sign} {line}")));
            }
        }
    }
    true
}
