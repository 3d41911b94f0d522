//! The commands and flags. Their names are a promise: add to them, change none.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, FromArgMatches, Parser, Subcommand, ValueEnum};

use gridwit::{Form, Format, Grade, InputFormat, Limits, Method, Paper, Question, Symmetry, Trace};

const GRADES: [(&str, Grade); 4] =
    [("easy", Grade::Easy), ("medium", Grade::Medium), ("hard", Grade::Hard), ("expert", Grade::Expert)];
const FORMATS: [(&str, Format); 4] =
    [("pretty", Format::Pretty), ("plain", Format::Plain), ("line", Format::Line), ("json", Format::Json)];

const EXAMPLES: &str = "\
Examples:
  gridwit                               ask for a file name, as the courses do
  gridwit sunday.puzzle                 solve it
  gridwit check killer.puzzle           one solution? if not, say why
  gridwit solve < million.txt > out     one Sudoku a line, on all cores
  gridwit hint sudoku.txt               the next step, not the answer
  gridwit generate kenken --size 6 --count 12 | gridwit render -o sheet.pdf

Exit codes: 0 solved, 1 no solution, 2 bad input or usage, 3 several solutions (check), 4 out of time";

/// Solves KenKen, Sudoku and their variants, and says why a puzzle is broken
#[derive(Parser)]
#[command(name = "gridwit", version, max_term_width = 80, after_help = EXAMPLES)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
    #[command(flatten)]
    pub shared: SharedArgs,
}

impl CommandLine {
    /// The arguments of this process. For help or a mistake, it prints that and exits.
    pub fn of_process() -> Self {
        let words: Vec<OsString> = std::env::args_os().collect();
        Self::parse_sparingly(&words).unwrap_or_else(|| Self::parse_from(words))
    }

    /// Parses with only the commands that `words` name, since setting up the rest costs more than a small puzzle.
    /// `None` wherever clap has something to say, which may mention any of them.
    fn parse_sparingly(words: &[OsString]) -> Option<Self> {
        let is_named = |name: &str| words.iter().skip(1).any(|word| word == name);
        if is_named("help") {
            return None;
        }
        let mut grammar = SharedArgs::augment_args(SolveArgs::augment_args(clap::Command::new("gridwit")));
        if words.iter().skip(1).filter_map(|word| word.to_str()).any(Command::has_subcommand) {
            let all = Command::augment_subcommands(clap::Command::new("gridwit"));
            grammar = grammar.subcommands(all.get_subcommands().filter(|it| is_named(it.get_name())).cloned());
        }
        Self::from_arg_matches_mut(&mut grammar.try_get_matches_from(words).ok()?).ok()
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print a solution of each puzzle
    #[command(
        after_help = "Examples:\n  gridwit solve sunday.puzzle\n  gridwit solve --limit 10 --format line open.puzzle\n  gridwit solve --search forward --watch sudoku.txt"
    )]
    Solve(SolveArgs),
    /// Say whether each puzzle has no solution, one or several, and why
    #[command(
        after_help = "Examples:\n  gridwit check --redundant killer.puzzle\n  gridwit check sunday.puzzle --answer mine.txt"
    )]
    Check(CheckArgs),
    /// Count the solutions of each puzzle
    #[command(
        after_help = "Examples:\n  echo 'sudoku 6' | gridwit count\n  echo 'sudoku 9' | gridwit count --estimate"
    )]
    Count(CountArgs),
    /// Show the values that each cell has in some solution
    Candidates(FileArgs),
    /// Show the shortest way to one value
    #[command(after_help = "Example:\n  gridwit hint sunday.puzzle --progress mine.txt")]
    Hint(HintArgs),
    /// Show every step of a solution by logic
    Explain(FileArgs),
    /// Say how hard each puzzle is, and which techniques it needs
    Grade(FileArgs),
    /// Make new puzzles, each with one solution
    #[command(
        after_help = "Examples:\n  gridwit generate sudoku --difficulty hard --count 10 --seed 7\n  gridwit generate kenken --size 5 --operators '+-'\n  gridwit generate masyu --size 7x9"
    )]
    Generate(GenerateArgs),
    /// Add clues to a draft until it has one solution
    #[command(after_help = "Example:\n  echo 'sudoku 6' | gridwit complete --add thermo,given --difficulty medium")]
    Complete(CompleteArgs),
    /// Draw puzzles as SVG, or as PDF pages with the answers at the back
    #[command(
        after_help = "Examples:\n  gridwit render killer.puzzle -o killer.svg\n  gridwit render book.puzzle -o book.pdf --paper letter"
    )]
    Render(RenderArgs),
    /// Rewrite puzzles in canonical form, in another, or as links
    #[command(
        after_help = "Examples:\n  gridwit convert --to line grid.csv\n  gridwit convert --to sudokupad sunday.puzzle"
    )]
    Convert(ConvertArgs),
    /// Tidy files in the puzzle language, in place
    #[command(after_help = "Examples:\n  gridwit fmt sunday.puzzle\n  gridwit fmt --check *.puzzle")]
    Fmt(FmtArgs),
    /// List the keywords and kinds of puzzle, or explain one
    #[command(after_help = "Examples:\n  gridwit rules\n  gridwit rules thermo")]
    Rules {
        /// A keyword, a cage operator, a statement or a kind
        name: Option<String>,
    },
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp {
        /// Some clients pass this; it is the only way
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print completions for a shell
    #[command(after_help = "Example:\n  gridwit completions bash > ~/.local/share/bash-completion/completions/gridwit")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct FileArgs {
    /// Puzzle files; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub input: FileArgs,
    /// Print every solution
    #[arg(long)]
    pub all: bool,
    /// Print up to N solutions
    #[arg(long, value_name = "N")]
    pub limit: Option<NonZeroU64>,
    /// Take solutions in reading order, as textbook backtracking does
    #[arg(long)]
    pub lowest: bool,
    /// Print a solution at random; the same seed gives the same one
    #[arg(long, value_name = "N", conflicts_with_all = ["all", "limit", "lowest", "search", "trace", "watch"])]
    pub seed: Option<u64>,
    /// Backtrack as a textbook does, and count the placements
    #[arg(long, value_enum, value_name = "METHOD", conflicts_with = "lowest")]
    pub search: Option<Method>,
    /// Print each placement, dead end and retreat [default search: plain]
    #[arg(long, conflicts_with = "lowest")]
    pub trace: bool,
    /// Play the search on the grid, in a terminal [default search: plain]
    #[arg(long, conflicts_with_all = ["lowest", "trace"])]
    pub watch: bool,
    /// The events a second of --watch [default: 20]
    #[arg(long, value_name = "N", requires = "watch")]
    pub speed: Option<NonZeroU32>,
}

impl SolveArgs {
    pub fn is_empty(&self) -> bool {
        !self.all
            && !self.lowest
            && self.seed.is_none()
            && self.limit.is_none()
            && self.method().is_none()
            && self.input.files.is_empty()
    }

    fn method(&self) -> Option<Method> {
        self.search.or((self.trace || self.watch).then_some(Method::Plain))
    }

    pub fn question(&self) -> Question {
        const USUAL_SPEED: NonZeroU32 = NonZeroU32::new(20).unwrap();
        let most = self.limit.map_or(if self.all { u64::MAX } else { 1 }, u64::from);
        match self.method() {
            Some(method) if self.watch => {
                Question::search(method, most, Trace::Watched(self.speed.unwrap_or(USUAL_SPEED)))
            }
            Some(method) => Question::search(method, most, if self.trace { Trace::Lines } else { Trace::Off }),
            None if self.lowest => Question::lowest(most),
            None => self.seed.map_or_else(|| Question::solve(most), Question::random),
        }
    }
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub input: FileArgs,
    /// Look for repairs or missing givens [default with the pretty and plain formats]
    #[arg(long, overrides_with = "no_why")]
    pub why: bool,
    /// Give the verdict alone
    #[arg(long)]
    pub no_why: bool,
    /// List the clues that can go
    #[arg(long)]
    pub redundant: bool,
    /// Check a filled or half-filled grid, without showing the solution
    #[arg(long, value_name = "FILE", conflicts_with = "redundant")]
    pub answer: Option<PathBuf>,
    /// First mend each file where the fix leaves no doubt
    #[arg(long, conflicts_with = "answer")]
    pub fix: bool,
}

#[derive(Args)]
pub struct FmtArgs {
    #[command(flatten)]
    pub input: FileArgs,
    /// Change nothing; name the untidy files, and exit with 1 if there are any
    #[arg(long)]
    pub check: bool,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub input: FileArgs,
    /// Stop counting at N
    #[arg(long, value_name = "N")]
    pub limit: Option<NonZeroU64>,
    /// Give a figure and a 95% interval in about a second, or better ones with --timeout
    #[arg(long, conflicts_with = "limit")]
    pub estimate: bool,
}

#[derive(Args)]
pub struct HintArgs {
    #[command(flatten)]
    pub input: FileArgs,
    /// A grid of the values found so far
    #[arg(long, value_name = "FILE")]
    pub progress: Option<PathBuf>,
    /// Name only where to look, and the technique
    #[arg(long)]
    pub nudge: bool,
}

#[derive(Args)]
pub struct GenerateArgs {
    /// kenken, sudoku, killer, jigsaw, futoshiki, any kind that `gridwit rules` lists, or a `.rules` file
    pub kind: String,
    /// The rows, or the rows and columns as in 7x9 [default: 9 for a Sudoku, 6 for a Latin square, else mostly 7]
    #[arg(long, value_name = "N", value_parser = size)]
    pub size: Option<(usize, usize)>,
    /// The grade [default: medium, or easy below 6x6]
    #[arg(long, value_parser = one_of(GRADES))]
    pub difficulty: Option<Grade>,
    /// How many different puzzles
    #[arg(long, value_name = "N", default_value = "1")]
    pub count: NonZeroUsize,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// For kenken: some of `+-*/`, and `?` to hide them [default: all four]
    #[arg(long, allow_hyphen_values = true)]
    pub operators: Option<String>,
    /// The symmetry of the givens, small clues and holes [default: rotate for sudoku and jigsaw, else none]
    #[arg(long, value_enum)]
    pub symmetry: Option<Symmetry>,
    /// Easy, with plenty of givens or small cages, and only the simplest steps
    #[arg(long)]
    pub beginner: bool,
    /// For kenken and killer: the most one-cell cages
    #[arg(long, value_name = "N")]
    pub max_singles: Option<usize>,
    /// A technique to practise, such as `x-wing`; its grade is the default difficulty
    #[arg(long, value_name = "TECHNIQUE")]
    pub needs: Option<String>,
}

#[derive(Args)]
pub struct CompleteArgs {
    /// A file of one puzzle; none, or `-`, is standard input
    pub draft: Option<PathBuf>,
    /// The keywords whose clues may be added, with commas between [default: given]
    #[arg(long, value_name = "RULES", value_delimiter = ',', allow_hyphen_values = true)]
    pub add: Vec<String>,
    /// The grade [default: whatever the fewest clues make it]
    #[arg(long, value_parser = one_of(GRADES))]
    pub difficulty: Option<Grade>,
    /// The symmetry of the givens and small clues [default: none]
    #[arg(long, value_enum)]
    pub symmetry: Option<Symmetry>,
    /// How many different puzzles
    #[arg(long, value_name = "N", default_value = "1")]
    pub count: NonZeroUsize,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub input: FileArgs,
    /// The `.svg` or `.pdf` file to write [default: SVG on standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Fill each grid with its solution
    #[arg(long)]
    pub solution: bool,
    /// Leave the answers out of a PDF
    #[arg(long)]
    pub no_answers: bool,
    /// The size of a PDF's pages
    #[arg(long, value_enum, default_value_t = Paper::A4)]
    pub paper: Paper,
    /// A heading for the whole sheet or booklet
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Puzzles on each page of a PDF, 1 to 12 [default: as many as stay legible]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    pub per_page: Option<u8>,
}

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    pub input: FileArgs,
    /// The form to write
    #[arg(long, value_enum, default_value_t = Form::Canonical)]
    pub to: Form,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Shared options")]
pub struct SharedArgs {
    /// How to print results [default: pretty on a terminal, else plain, or line for one-line input]
    #[arg(long, global = true, value_parser = one_of(FORMATS))]
    pub format: Option<Format>,
    /// Read only this format [default: whatever each puzzle is in]
    #[arg(long, global = true, value_name = "FORMAT", value_parser = input_format())]
    pub from: Option<&'static InputFormat>,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Time limit for each puzzle; fractions are allowed
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// `generic` keeps plain Sudoku and KenKen off their kernels
    #[arg(long, global = true, value_enum, default_value_t = EngineChoice::Auto)]
    pub engine: EngineChoice,
    /// Print the puzzles, guesses and time to standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(long, global = true, value_enum, value_name = "WHEN", default_value_t = ColourChoice::Auto)]
    pub color: ColourChoice,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EngineChoice {
    Auto,
    Generic,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ColourChoice {
    Auto,
    Always,
    Never,
}

impl ColourChoice {
    pub fn applies_to(self, stream: &impl std::io::IsTerminal) -> bool {
        let is_declined = || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        self == Self::Always || (self == Self::Auto && stream.is_terminal() && !is_declined())
    }
}

impl SharedArgs {
    pub fn limits(&self) -> Limits {
        let limits = Limits::default().threads(self.thread_count());
        self.timeout.map_or(limits, |timeout| limits.timeout(timeout))
    }

    fn thread_count(&self) -> usize {
        // Each thread holds buffers, and many more threads than cores only wait for each other.
        const MAX_THREADS: usize = 128;
        const MAX_ON_FEW_CORES: usize = 64;
        // Counting the cores reads several files.
        let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        match self.threads.map(usize::from) {
            None => cores(),
            Some(threads @ ..=MAX_ON_FEW_CORES) => threads,
            Some(threads) => threads.min(cores().max(MAX_ON_FEW_CORES)),
        }
    }
}

fn one_of<T: Copy + Send + Sync + 'static>(choices: [(&'static str, T); 4]) -> impl TypedValueParser<Value = T> {
    let find = move |name: String| {
        choices.into_iter().find(|&(word, _)| word == name).map(|(_, choice)| choice).ok_or("no such choice")
    };
    PossibleValuesParser::new(choices.map(|(word, _)| word)).try_map(find)
}

fn input_format() -> impl TypedValueParser<Value = &'static InputFormat> {
    let formats = || InputFormat::all().iter().copied();
    let names = formats().map(|format| PossibleValue::new(format.name()).help(format.summary()));
    PossibleValuesParser::new(names).try_map(move |name| formats().find(|it| it.name() == name).ok_or("no such format"))
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    rows.parse().ok().zip(columns.parse().ok()).ok_or("expected a number of rows, or rows and columns as in 7x9")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    Ok(Duration::try_from_secs_f64(seconds.ok_or("expected seconds above 0, such as 2.5")?).unwrap_or(Duration::MAX))
}
