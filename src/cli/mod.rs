//! The command line: arguments, files and the terminal. It uses only the library's public API.

mod args;
mod complete;
mod dialogue;
mod generate;
mod inputs;
mod interrupt;
mod lsp;
mod render;
mod replace;
mod rewrite;
mod terminal;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use args::{Command, CommandLine, EngineChoice, SharedArgs};
use clap::CommandFactory;
use inputs::{file_size, is_stdin, or_stdin};
use terminal::Terminal;

use gridwit::{Attempt, Exit, Format, Listener, Question, Run, Summary, glossary};

/// Runs the `gridwit` command. This is not part of the library's API.
pub fn run() -> ExitCode {
    let CommandLine { command, solve, mut shared } = CommandLine::of_process();
    let terminal = Terminal::new(&shared);
    if command.is_some() && !solve.is_empty() {
        CommandLine::command()
            .error(clap::error::ErrorKind::ArgumentConflict, "put the command before its files and options")
            .exit();
    }
    let mut puzzles = 0;
    let asked = match command.unwrap_or(Command::Solve(solve)) {
        _ if std::env::args_os().len() <= 1 => {
            shared.format = Some(Format::Plain);
            dialogue::choose_file(&terminal).map(|path| (Question::course(), vec![path]))
        }
        Command::Lsp { .. } => return lsp::serve(),
        command => {
            // There is one grid on the screen.
            if matches!(&command, Command::Solve(solve) if solve.watch) {
                shared.threads = Some(NonZeroUsize::MIN);
            }
            carry_out(command, &shared, &terminal, &mut puzzles)
        }
    };
    let summary = asked.map(|(question, paths)| answer(&question, &paths, &shared, &terminal));
    terminal.finish(summary.unwrap_or_default(), puzzles, shared.stats)
}

/// Gives any question that is still to be put to some files. Other commands add to `puzzles`.
fn carry_out(
    command: Command,
    shared: &SharedArgs,
    terminal: &Terminal,
    puzzles: &mut u64,
) -> Option<(Question, Vec<PathBuf>)> {
    let load = |path: Option<&Path>| {
        let attempt = path.map(|path| Attempt::read(&inputs::name_of(path), inputs::open(path))).transpose();
        attempt.map_err(|malformed| terminal.fail(malformed.diagnostics())).ok()
    };
    match command {
        Command::Solve(solve) if solve.watch && !io::stderr().is_terminal() => {
            terminal.say("--watch needs a terminal; --trace prints the same events as lines", Exit::BadInput);
        }
        Command::Solve(solve) => return Some((solve.question(), solve.input.files)),
        Command::Check(check) => {
            if check.fix && !rewrite::fix(&check.input.files, shared, terminal) {
                return None;
            }
            let why = (check.why || check.no_why).then_some(check.why);
            let question = match load(check.answer.as_deref())? {
                Some(attempt) => Question::mark(attempt),
                None if check.redundant => Question::redundancy(why),
                None => Question::check(why),
            };
            return Some((question, check.input.files));
        }
        Command::Count(count) if count.estimate => return Some((Question::estimate(), count.input.files)),
        Command::Count(count) => return Some((Question::count(count.limit.map(u64::from)), count.input.files)),
        Command::Candidates(input) => return Some((Question::candidates(), input.files)),
        Command::Hint(hint) => {
            let ask = if hint.nudge { Question::nudge } else { Question::hint };
            return Some((ask(load(hint.progress.as_deref())?), hint.input.files));
        }
        Command::Explain(input) => return Some((Question::explain(), input.files)),
        Command::Grade(input) => return Some((Question::grade(), input.files)),
        Command::Convert(convert) => return Some((Question::convert(convert.to), convert.input.files)),
        Command::Generate(args) => *puzzles += generate::run(&args, shared, terminal),
        Command::Complete(args) => *puzzles += complete::run(&args, shared, terminal),
        Command::Render(args) => *puzzles += render::run(&args, shared, terminal),
        Command::Fmt(args) => rewrite::tidy(&args, terminal),
        Command::Rules { name } => match glossary(name.as_deref(), shared.format.unwrap_or(Format::Plain)) {
            Ok(text) => terminal.print(text.as_bytes()),
            Err(unknown) => terminal.fail(&[unknown]),
        },
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut CommandLine::command(), "gridwit", &mut script);
            terminal.print(&script);
        }
        Command::Lsp { .. } => {}
    }
    None
}

fn answer(question: &Question, paths: &[PathBuf], shared: &SharedArgs, terminal: &Terminal) -> Summary {
    let paths = or_stdin(paths);
    if paths.iter().any(|path| is_stdin(path)) && io::stdin().is_terminal() {
        terminal.remark("Reading puzzles from the keyboard; end with Ctrl-D.");
    } else {
        terminal.show_progress(paths.iter().map(|path| file_size(path)).sum());
    }
    let mut run = Run::default().limits(shared.limits()).colour(shared.color.applies_to(&io::stdout()));
    let format = shared.format.or_else(|| io::stdout().is_terminal().then_some(Format::Pretty));
    let readers = paths.iter().map(|path| inputs::reader(path, shared.from).interactive(file_size(path).is_none()));
    if let Some(format) = format {
        run = run.format(format);
    }
    run.kernel(shared.engine == EngineChoice::Auto).answer(question, readers, terminal)
}
