//! The command line: arguments, files, threads and exit codes.

mod args;
mod commands;
mod dialogue;
mod glossary;
mod inputs;
mod json;
mod output;
mod pipeline;
mod replace;
mod reply;
mod report;
mod sink;
mod status;
mod wrap;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Command, CommandLine};
use commands::{
    candidates::Candidates,
    check::{Attempt, Check},
    steps::Steps,
};
use pipeline::run_task;
use sink::Sink;

/// Runs the `gridwit` command. This is not part of the library's API.
pub fn run() -> ExitCode {
    let CommandLine { command, solve, shared } = CommandLine::parse();
    let sink = Sink::new(&shared);
    let has_solve_options = solve.all || solve.lowest || solve.limit.is_some() || !solve.input.files.is_empty();
    if command.is_some() && has_solve_options {
        CommandLine::command()
            .error(clap::error::ErrorKind::ArgumentConflict, "put the command before its files and options")
            .exit();
    }
    match command.unwrap_or(Command::Solve(solve)) {
        _ if std::env::args_os().len() <= 1 => dialogue::run(&shared, &sink),
        Command::Solve(solve) => run_task(&solve, &solve.input.files, &shared, &sink),
        Command::Check(check) => {
            let is_ready = !check.fix || commands::rewrite::fix(&check.input.files, &shared, &sink);
            if let Some(task) = Check::new(&check, &sink).filter(|_| is_ready) {
                run_task(&task, &check.input.files, &shared, &sink);
            }
        }
        Command::Count(count) => {
            run_task(&commands::count::Count { args: &count, shared: &shared }, &count.input.files, &shared, &sink);
        }
        Command::Candidates(input) => run_task(&Candidates, &input.files, &shared, &sink),
        Command::Hint(hint) => {
            let attempt = hint.progress.as_deref().map(|path| Attempt::load(path, &sink));
            if !matches!(attempt, Some(None)) {
                let task = commands::hint::Hint { progress: attempt.flatten(), is_nudge: hint.nudge };
                run_task(&task, &hint.input.files, &shared, &sink);
            }
        }
        Command::Explain(input) => run_task(&Steps::Explain, &input.files, &shared, &sink),
        Command::Grade(input) => run_task(&Steps::Grade, &input.files, &shared, &sink),
        Command::Generate(generate) => commands::generate::run(&generate, &shared, &sink),
        Command::Render(render) => commands::render::run(&render, &shared, &sink),
        Command::Convert(convert) => run_task(&convert, &convert.input.files, &shared, &sink),
        Command::Fmt(args) => commands::rewrite::tidy(&args, &sink),
        Command::Rules { name } => commands::rules::run(name.as_deref(), &shared, &sink),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut CommandLine::command(), "gridwit", &mut script);
            sink.print(&script);
        }
    }
    sink.finish(shared.stats)
}
