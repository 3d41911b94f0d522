//! `generate`.

use super::args::{GenerateArgs, SharedArgs};
use super::terminal::Terminal;
use gridwit::{Exit, Form, Format, Generator, Limits, Listener, Question, Ungenerated};

/// Gives the number of puzzles made.
pub fn run(args: &GenerateArgs, shared: &SharedArgs, terminal: &Terminal) -> u64 {
    let (format, mut made) = (shared.format.unwrap_or(Format::Plain), 0);
    if format == Format::Line && !args.kind.eq_ignore_ascii_case("sudoku") {
        terminal.say("only a `sudoku` fits on one line", Exit::BadInput);
        return 0;
    }
    terminal.show_progress(Some(args.count.get() as u64));
    for puzzle in generator(args).puzzles(args.count.get(), shared.limits()) {
        let text = match puzzle {
            Err(failure) => {
                report(&failure, terminal);
                break;
            }
            Ok(puzzle) if format == Format::Json => {
                format!("{}\n", puzzle.ask(&Question::convert(Form::Canonical), Limits::default())[0])
            }
            Ok(puzzle) => match (format == Format::Line).then(|| puzzle.convert(Form::Line, Limits::default())) {
                Some(Ok(line)) => format!("{}\n", line.text()),
                _ => format!("{}{puzzle}", if made == 0 { "" } else { "\n" }),
            },
        };
        made += 1;
        terminal.print(text.as_bytes());
        terminal.progress(made, made);
    }
    made
}

pub fn report(failure: &Ungenerated, terminal: &Terminal) {
    let exit = match failure {
        Ungenerated::Stopped => Exit::Stopped,
        Ungenerated::NoSolution => Exit::NoSolution,
        Ungenerated::Unsettled(_) => Exit::Several,
        _ => Exit::BadInput,
    };
    terminal.say(&failure.to_string(), exit);
}

fn generator(args: &GenerateArgs) -> Generator {
    let mut generator = Generator::of_kind(&args.kind);
    if let Some((rows, columns)) = args.size {
        generator = generator.size(rows).columns(columns);
    }
    if let Some(difficulty) = args.difficulty {
        generator = generator.grade(difficulty);
    }
    if let Some(seed) = args.seed {
        generator = generator.seed(seed);
    }
    if let Some(operators) = &args.operators {
        generator = generator.operators(operators);
    }
    if let Some(symmetry) = args.symmetry {
        generator = generator.symmetry(symmetry);
    }
    if let Some(max_singles) = args.max_singles {
        generator = generator.max_singles(max_singles);
    }
    if let Some(needs) = &args.needs {
        generator = generator.needs(needs);
    }
    if args.beginner { generator.for_beginners() } else { generator }
}
