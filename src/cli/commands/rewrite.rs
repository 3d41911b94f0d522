//! `fmt` and `check --fix`, which change files in place.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::cli::args::{Fmt, Shared};
use crate::cli::inputs::{file_size, is_stdin, loader, name_of, open, or_stdin};
use crate::cli::replace::replace;
use crate::cli::sink::Sink;
use crate::cli::status::Exit;
use crate::formats::unreadable;
use crate::rewrite::{Untidy, fixed, tidied};
use crate::solve::Limits;
use crate::source::{Text, printable};

struct File {
    text: Text,
    /// It is written back with a byte-order mark, which spreadsheets need to know UTF-8.
    is_marked: bool,
}

impl File {
    fn read(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        open(path)?.read_to_end(&mut bytes)?;
        let is_marked = !str::from_utf8(&bytes).is_ok_and(|text| !text.starts_with('\u{feff}'));
        Ok(Self { text: Text::read(&bytes[..])?, is_marked })
    }

    /// False, after a message, if the file could not be replaced.
    fn write(&self, path: &Path, text: &str, sink: &Sink) -> bool {
        let mark = if self.is_marked { "\u{feff}" } else { "" };
        let outcome = replace(path, format!("{mark}{text}").as_bytes());
        if let Err(error) = &outcome {
            sink.remark(&format!("gridwit: cannot write `{}`: {error}", printable(&name_of(path))));
            sink.fail(&[]);
        }
        outcome.is_ok()
    }
}

pub fn tidy(args: &Fmt, sink: &Sink) {
    for path in &or_stdin(&args.input.files) {
        let name = name_of(path);
        let Ok(file) = File::read(path).map_err(|error| sink.fail(unreadable(&name, &error).diagnostics())) else {
            continue;
        };
        let before = file.text.edited(&[]);
        let after = match tidied(&name, &file.text, &loader()) {
            Ok(after) => after,
            Err(Untidy::Foreign) => {
                sink.remark(&format!("gridwit: `{}` is not in the language, so it stays as it is", printable(&name)));
                before.clone()
            }
            Err(Untidy::Malformed(puzzles)) => {
                puzzles.iter().for_each(|malformed| sink.fail(malformed.diagnostics()));
                continue;
            }
        };
        if args.check && after != before {
            sink.print(format!("{}\n", printable(&name)).as_bytes());
            sink.exit(Exit::NoSolution);
        } else if !args.check && is_stdin(path) {
            sink.print(after.as_bytes());
        } else if after != before {
            file.write(path, &after, sink);
        }
    }
}

/// Mends the files; false if there is no use in checking them afterwards.
pub fn fix(paths: &[PathBuf], shared: &Shared, sink: &Sink) -> bool {
    if or_stdin(paths)
        .iter()
        .any(|path| is_stdin(path) || (path.exists() && !path.is_dir() && file_size(path).is_none()))
    {
        sink.remark("gridwit: `--fix` changes files in place, so it cannot take standard input or a pipe");
        sink.fail(&[]);
        return false;
    }
    let limits = shared.timeout.map_or(Limits::default(), |timeout| Limits::default().timeout(timeout));
    // The check that follows reports a file that cannot be read.
    for (path, file) in paths.iter().filter_map(|path| Some((path, File::read(path).ok()?))) {
        let name = name_of(path);
        let (text, fixes) = fixed(&name, file.text.clone(), shared.from, limits, &loader());
        if !fixes.is_empty() && file.write(path, &text.edited(&[]), sink) {
            for fix in fixes {
                sink.remark(&printable(&format!("fixed {name}:{}: {}", fix.line, fix.reason)));
                let lines = fix.before.iter().map(|line| ('-', line)).chain(fix.after.iter().map(|line| ('+', line)));
                lines.for_each(|(sign, line)| sink.remark(&printable(&format!("  {sign} {line}"))));
            }
        }
    }
    true
}
