use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::convert::print_puzzle;
use crate::cli::args::{Difficulty, Format, Generate, Shared};
use crate::cli::output::Output;
use crate::cli::sink::Sink;
use crate::cli::status::Exit;
use crate::diagnostic::{listed, plural};
use crate::engine::{Deadline, on_threads};
use crate::generate::{Request, Symmetry, Variety};
use crate::logic::{Grade, Practice};
use crate::puzzle::Puzzle;
use crate::rules::{Rule, cages};
use crate::source::quoted;
use crate::syntax::line_form;

/// After this many repeats in a row, a small grid is taken to have no more puzzles.
const MAX_REPEATS: usize = 300;
const PUZZLES_A_THREAD: usize = 32;

pub fn run(args: &Generate, shared: &Shared, sink: &Sink) {
    let mut output = Output::new(sink, shared);
    output.format = shared.format.unwrap_or(Format::Plain);
    sink.show_progress(Some(args.count.get() as u64));
    let outcome =
        request(args, output.format).and_then(|request| write_series(&request, args.count.get(), shared, &mut output));
    if let Err((exit, message)) = &outcome {
        sink.remark(&format!("gridwit: {message}"));
        output.exit(*exit);
    }
    output.complete();
}

fn request(args: &Generate, format: Format) -> Result<Request, (Exit, String)> {
    let (variety, refuse) = (args.kind, |message: &str| Err((Exit::BadInput, message.into())));
    let size = args.size.unwrap_or(variety.usual_size());
    let has_givens = matches!(variety, Variety::Sudoku | Variety::Jigsaw);
    if !variety.sizes().contains(&size) {
        return refuse(&format!("this kind comes in sizes {}", listed(variety.sizes(), "and")));
    } else if args.operators.is_some() && variety != Variety::Kenken {
        return refuse("`--operators` is for `kenken`");
    } else if args.symmetry.is_some() && !has_givens {
        return refuse("`--symmetry` is for `sudoku` and `jigsaw`");
    } else if args.max_singles.is_some() && !variety.is_caged() {
        return refuse("`--max-singles` is for `kenken` and `killer`");
    } else if format == Format::Line && variety != Variety::Sudoku {
        return refuse("only a `sudoku` fits on one line");
    }
    let mut operators = vec![&cages::SUM, &cages::DIFFERENCE, &cages::PRODUCT, &cages::QUOTIENT];
    let is_offered = |rule: &&Rule| operators.contains(rule) || **rule == cages::HIDDEN;
    let mut chosen = Vec::new();
    for symbol in args.operators.iter().flat_map(|text| text.chars()).filter(|symbol| !", ".contains(*symbol)) {
        match cages::by_operator(symbol.encode_utf8(&mut [0; 4])).filter(is_offered) {
            Some(rule) => chosen.push(rule),
            None => return refuse("`--operators` takes some of `+-*/`, and `?` to hide them"),
        }
    }
    if operators.iter().any(|rule| chosen.contains(rule)) {
        operators.retain(|rule| chosen.contains(rule));
    }
    let practice = args.needs.as_deref().map(|name| practice(name, has_givens)).transpose();
    let practice = practice.map_err(|message| (Exit::BadInput, message))?;
    let grade = grade(args, size, practice).map_err(|message| (Exit::BadInput, message))?;
    let symmetry = args.symmetry.unwrap_or(if has_givens { Symmetry::Rotate } else { Symmetry::None });
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    Ok(Request {
        variety,
        size,
        grade,
        symmetry,
        operators,
        hides_operators: chosen.contains(&&cages::HIDDEN),
        is_for_beginners: args.beginner,
        max_singles: args.max_singles,
        practice,
        seed,
    })
}

fn practice(name: &str, has_only_givens: bool) -> Result<Practice, String> {
    match Practice::named(name) {
        Some(practice) if has_only_givens && practice.is_of_a_clue() => {
            Err(format!("`{}` works on cages or other clues, and this kind has none", practice.name))
        }
        Some(practice) => Ok(practice),
        None => {
            let names: Vec<&str> = Practice::all().map(|practice| practice.name).collect();
            Err(format!("{} is no technique; `--needs` takes one of: {}", quoted(name), names.join(", ")))
        }
    }
}

fn grade(args: &Generate, size: usize, practice: Option<Practice>) -> Result<Grade, String> {
    let grade = match (args.difficulty, practice) {
        (Some(Difficulty::Easy), _) => Grade::Easy,
        (Some(Difficulty::Medium), _) => Grade::Medium,
        (Some(Difficulty::Hard), _) => Grade::Hard,
        (Some(Difficulty::Expert), _) => Grade::Expert,
        (None, _) if args.beginner => Grade::Easy,
        (None, Some(practice)) => practice.grade(),
        (None, None) if size >= 6 => Grade::Medium,
        (None, None) => Grade::Easy,
    };
    match practice {
        _ if args.beginner && grade > Grade::Easy => Err(format!("`--beginner` makes easy puzzles, not {grade} ones")),
        Some(practice) if practice.grade() > grade => {
            Err(format!("a puzzle that needs `{}` is at least {}, not {grade}", practice.name, practice.grade()))
        }
        _ => Ok(grade),
    }
}

fn write_series(request: &Request, count: usize, shared: &Shared, output: &mut Output) -> Result<(), (Exit, String)> {
    let (mut seen, hasher) = (HashSet::new(), RandomState::new());
    let (mut next_index, mut repeats) = (0, 0);
    while seen.len() < count {
        let round = (count - seen.len()).min(shared.thread_count() * PUZZLES_A_THREAD);
        for made in make_round(request, next_index, round, shared) {
            let puzzle = made.map_err(|exit| (exit, failure(request, exit)))?;
            let text =
                line_form(&puzzle).ok().filter(|_| output.format == Format::Line).unwrap_or_else(|| puzzle.to_string());
            repeats = if seen.insert(hasher.hash_one(&text)) { 0 } else { repeats + 1 };
            if repeats == 0 {
                print_puzzle(&puzzle, &text, output.format != Format::Line, output);
                output.page.tally.puzzles += 1;
                output.page.tally.progress += 1;
                output.share(true);
            } else if repeats == MAX_REPEATS {
                return Err((
                    Exit::BadInput,
                    format!("found only {} of this kind; try a larger size", plural(seen.len(), "different puzzle")),
                ));
            }
        }
        next_index += round as u64;
    }
    Ok(())
}

/// The puzzles from index `first` on, in order, up to and including the first failure.
fn make_round(
    request: &Request,
    first: u64,
    count: usize,
    shared: &Shared,
) -> impl Iterator<Item = Result<Puzzle, Exit>> {
    let slots: Vec<OnceLock<Result<Puzzle, Exit>>> = (0..count).map(|_| OnceLock::new()).collect();
    let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    on_threads(shared.thread_count().min(count), || {
        while !has_failed.load(Ordering::Relaxed) {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(slot) = slots.get(index) else { return };
            let deadline = Deadline::after(shared.timeout);
            let made = request.puzzle(first + index as u64, deadline);
            has_failed.fetch_or(made.is_none(), Ordering::Relaxed);
            slot.get_or_init(|| made.ok_or_else(|| if deadline.has_passed() { Exit::Stopped } else { Exit::BadInput }));
        }
    });
    slots.into_iter().map_while(OnceLock::into_inner)
}

fn failure(request: &Request, exit: Exit) -> String {
    let Request { grade, size, practice, .. } = request;
    let needing = practice.map(|practice| format!(" that needs `{}`", practice.name)).unwrap_or_default();
    match exit {
        Exit::Stopped => "stopped by the time limit".into(),
        _ => format!(
            "found no {grade} {size}x{size} puzzle of this kind{needing}; there may be none, so try another size, difficulty or option"
        ),
    }
}
