//! The library's ways in: one puzzle from a string, or any number from a stream.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component::CurDir, Path, PathBuf};
use std::str::FromStr;

use super::puzzle::Puzzle;
use crate::engine::kernel::{Answer, Kernel};
use crate::engine::{Limits, Stopped};
use crate::exchange::import::{Format, Item, PlainLines, Stream};
use crate::language::written::Loader;
use crate::solve::Verdict;
use crate::solve::kernel::kernel_answers;
use crate::text::Text;
use crate::text::bounds::MAX_PUZZLE_BYTES;
use crate::text::diagnostic::{Code, Malformed, Problem};

/// Reads the one puzzle in `text`, in any form that gridwit knows. For a file of several, use [`Reader`].
///
/// ```
/// use miette::Diagnostic;
///
/// let malformed = gridwit::parse("kenkan 4").unwrap_err();
/// let error = &malformed.diagnostics()[0];
/// assert_eq!(error.help().unwrap().to_string(), "did you mean `kenken`?");
/// assert_eq!(error.places()[0].line(), 1);
/// ```
pub fn parse(text: &str) -> Result<Puzzle, Malformed> {
    parse_named("puzzle", text)
}

/// As [`parse`], with reports that name the file.
pub fn parse_named(name: &str, text: &str) -> Result<Puzzle, Malformed> {
    let mut reader = Reader::new(name, text.as_bytes());
    let first = reader.next().unwrap_or_else(|| Err(Malformed::new(1, Vec::new())))?;
    let Some(second) = reader.next().transpose()? else { return Ok(first) };
    let problem = Problem::new(Code::SeveralPuzzles, "expected one puzzle, but there are more")
        .at(second.checked.origin.start, "a second puzzle starts here")
        .help("read a text of several puzzles with `gridwit::Reader`");
    Err(Malformed::new(second.line(), vec![problem.locate(&second.checked.origin.source)]))
}

impl FromStr for Puzzle {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        parse(text)
    }
}

/// The puzzles of a stream of any length, one at a time. A malformed one does not stop the rest.
///
/// ```
/// let text = "latin 3\n\nsudoku 0\n\nkenken 1\n1 r1c1";
/// let sizes: Vec<_> = gridwit::Reader::new("three.puzzle", text.as_bytes()).map(|it| it.ok().map(|it| it.size())).collect();
/// assert_eq!(sizes, [Some(3), None, Some(1)]);
/// ```
pub struct Reader<R> {
    pub(crate) stream: Stream<R>,
    /// A run of one-line puzzles, and how many of them are handed out.
    plain: Option<(PlainLines, usize)>,
    limits: Limits,
}

impl<R: Read> Reader<R> {
    /// `name` is what reports call the input. It need not be buffered.
    pub fn new(name: &str, input: R) -> Self {
        Self { stream: Stream::new(name, input), plain: None, limits: Limits::default() }
    }

    /// Supplies the files that `use "mine.rules"` names. Without this, only the standard library can be used.
    ///
    /// `open` gets the name of the file that says `use` and the path as written, and gives a name and a text.
    ///
    /// ```
    /// let open = |_: &str, path: &str| Ok((path.to_owned(), "rule up(a: cell, b: cell): a < b".to_owned()));
    /// let text = "latin 2\nuse \"mine.rules\"\nup r1c1 r1c2";
    /// assert!(gridwit::Reader::new("two.puzzle", text.as_bytes()).with_rules(open).all(|puzzle| puzzle.is_ok()));
    /// ```
    pub fn with_rules(self, open: impl Fn(&str, &str) -> io::Result<(String, String)> + Send + Sync + 'static) -> Self {
        self.loading(Loader::new(open))
    }

    pub(crate) fn loading(self, loader: Loader) -> Self {
        Self { stream: self.stream.loading(loader), ..self }
    }

    /// Lets `use "mine.rules"` open a file, from the folder of the input's name.
    pub fn with_rule_files(self) -> Self {
        self.with_rules(open_rules)
    }

    /// Bounds the search that checks a link against the solution that it stores. A link whose check is cut short is
    /// refused. With no timeout, the search gets about a million guesses. A [`Run`](crate::Run) uses its own limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Reads this format alone, if one is given.
    pub fn only(self, format: Option<&'static Format>) -> Self {
        Self { stream: self.stream.only(format), ..self }
    }

    /// Says that the writer may be waiting for an answer, so that a puzzle on one line is given without a look past it.
    pub fn interactive(self, is_interactive: bool) -> Self {
        Self { stream: self.stream.interactive(is_interactive), ..self }
    }
}

/// Opens a file that `use` names, from the folder of the file that names it.
pub(crate) fn open_rules(user: &str, path: &str) -> io::Result<(String, String)> {
    let path: PathBuf = Path::new(user).with_file_name(path).components().filter(|it| *it != CurDir).collect();
    // A pipe or a device could keep the run waiting.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let text = Text::read(File::open(&path)?.take(4 * MAX_PUZZLE_BYTES as u64))?;
    Ok((path.to_string_lossy().into(), text.edited(&[])))
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, Malformed>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((lines, taken)) = self.plain.as_mut().filter(|(lines, taken)| *taken < lines.len()) {
                *taken += 1;
                return Some(Ok(Puzzle::new(lines.puzzle(*taken - 1))));
            }
            match self.stream.next()? {
                Item::Puzzle(mut puzzle) => {
                    return Some(puzzle.verify(self.limits, &mut self.limits.budget()).map(|()| Puzzle::new(*puzzle)));
                }
                Item::Malformed(malformed) => return Some(Err(malformed)),
                Item::Plain(lines) => self.plain = Some((lines, 0)),
                // Only an interactive stream hands out a puzzle before the text that follows it.
                Item::Notice(_) => {}
            }
        }
    }
}

/// [`Puzzle::check`] for many puzzles, with the plain 9x9 Sudokus among them solved side by side in SIMD lanes.
///
/// It runs on the calling thread. The limits apply to each puzzle. A few thousand at a time is enough for full speed.
///
/// ```
/// use gridwit::{Limits, Verdict};
///
/// let puzzles = [gridwit::parse("sudoku 9")?, gridwit::parse("kenken 1\n2 r1c1")?];
/// let verdicts = gridwit::check_batch(&puzzles, Limits::default());
/// assert!(matches!(verdicts[..], [Ok(Verdict::Multiple(..)), Ok(Verdict::None)]));
/// # Ok::<(), miette::Report>(())
/// ```
pub fn check_batch(puzzles: &[Puzzle], limits: Limits) -> Vec<Result<Verdict, Stopped>> {
    let answers = kernel_answers(puzzles.iter().map(|puzzle| &puzzle.checked), Kernel::new(2, limits));
    let verdict = |(puzzle, answer): (&Puzzle, Option<Answer>)| {
        answer.map_or_else(|| puzzle.check(limits), |it| Ok(it.verdict(&puzzle.checked)))
    };
    puzzles.iter().zip(answers).map(verdict).collect()
}
