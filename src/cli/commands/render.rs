use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::args::{Paper, Render, Shared};
use crate::cli::inputs::{is_stdin, name_of, open, open_rules, or_stdin};
use crate::cli::output::Output;
use crate::cli::replace::replace;
use crate::cli::sink::Sink;
use crate::cli::status::Exit;
use crate::engine::{Budget, Deadline};
use crate::formats::unreadable;
use crate::logic::{Grade, Sheet};
use crate::puzzle::{Clue, Puzzle, Solution};
use crate::read::Reader;
use crate::render::booklet::Booklet;
use crate::render::card::Card;
use crate::render::pdf;
use crate::render::picture::draw;
use crate::rules::words::noted_rules;
use crate::solve::{Solver, Stopped, Verdict, lowest};

/// A sheet is built in memory: this is some 1,200 puzzles of 9x9.
const MAX_CELLS: usize = 100_000;
/// A page should not wait long for one word, unless `--timeout` says so.
const GRADING_TIME: Duration = Duration::from_secs(10);

pub fn run(args: &Render, shared: &Shared, sink: &Sink) {
    let mut output = Output::new(sink, shared);
    if let Err(message) = render(args, shared, sink, &mut output) {
        output.share(true);
        sink.remark(&format!("gridwit: {}", crate::source::printable(&message)));
        output.exit(Exit::BadInput);
    }
    output.complete();
}

fn render(args: &Render, shared: &Shared, sink: &Sink, output: &mut Output) -> Result<(), String> {
    let paths = or_stdin(&args.input.files);
    let target = args.output.as_deref().filter(|path| !is_stdin(path));
    let is_pdf = match target.and_then(Path::extension).map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
        _ if target.is_some_and(|target| paths.iter().any(|path| is_same_file(path, target))) => {
            return Err("the output would overwrite an input; give it another name".into());
        }
        Some("pdf") => true,
        Some("svg") | None => false,
        Some(_) => return Err("the output's name must end in `.svg` or `.pdf`".into()),
    };
    let puzzles = read_all(&paths, output)?;
    sink.show_progress(None);
    let (mut fronts, mut backs): (Vec<Card>, Vec<Card>) = (Vec::new(), Vec::new());
    let is_booklet = is_pdf || puzzles.len() > 1;
    for (index, puzzle) in puzzles.iter().enumerate() {
        let has_answer = is_pdf && !args.no_answers && !args.solution;
        let solution = if args.solution || has_answer { solved(puzzle, shared, sink, output) } else { None };
        // A search that used up its time should still leave the bare puzzle drawn.
        let deadline = Deadline::after(shared.timeout);
        let front = draw(puzzle, solution.as_ref().filter(|_| args.solution), deadline);
        let back = solution.filter(|_| has_answer).map(|it| draw(puzzle, Some(&it), deadline));
        let (Ok(front), Ok(back)) = (front, back.transpose()) else {
            let line = puzzle.line();
            sink.remark(&format!(
                "gridwit: drawing the puzzle at line {line} was stopped by the time limit, so it is left out"
            ));
            output.exit(Exit::Stopped);
            continue;
        };
        let number = (puzzles.len() > 1).then_some(index + 1);
        let mut card = Card::of(puzzle, number, front);
        if is_booklet {
            card.classify(puzzle, grade(puzzle, shared, sink));
        }
        remark_on(puzzle, &card, is_pdf, sink);
        fronts.push(card);
        backs.extend(back.map(|picture| Card::answer(puzzle, number, picture)));
        output.page.tally.puzzles += 1;
    }
    if fronts.is_empty() {
        return Ok(());
    }
    let booklet = Booklet::new(args.title.as_deref(), fronts, backs);
    let bytes = if is_pdf {
        if args.title.as_deref().is_some_and(|title| !pdf::can_show(title)) {
            sink.remark("gridwit: the PDF fonts lack some characters of `--title`; SVG shows them");
        }
        let paper = if args.paper == Paper::Letter { pdf::LETTER } else { pdf::A4 };
        pdf::document(&booklet.pages(paper, args.per_page.map(usize::from)), args.title.as_deref(), paper)
    } else {
        booklet.sheet().into_bytes()
    };
    match target {
        Some(path) => replace(path, &bytes).map_err(|error| format!("cannot write `{}`: {error}", path.display()))?,
        None => output.page.text = bytes,
    }
    Ok(())
}

/// Says what the page will show less well than the file does.
fn remark_on(puzzle: &Puzzle, card: &Card, is_pdf: bool, sink: &Sink) {
    let line = puzzle.line();
    if is_pdf && !card.texts().all(pdf::can_show) {
        sink.remark(&format!(
            "gridwit: the PDF fonts lack some characters of the title or text at line {line}; SVG shows them"
        ));
    }
    let lacks_sentence = |clue: &Clue| clue.definition.as_ref().is_some_and(|it| it.sentence.is_none());
    if noted_rules(puzzle).is_none() && puzzle.clues.iter().any(lacks_sentence) {
        sink.remark(&format!(
            "gridwit: the puzzle at line {line} has a rule with no sentence, so its condition is read out; \
             give it a sentence, or the puzzle a `rules` note"
        ));
    }
}

/// Only a puzzle with one solution has a grade.
fn grade(puzzle: &Puzzle, shared: &Shared, sink: &Sink) -> Option<Grade> {
    let budget = &mut Budget::new(shared.timeout.or(Some(GRADING_TIME)));
    let graded = Solver::new(puzzle).verdict(budget).and_then(|verdict| {
        let Verdict::Unique(_) = verdict else { return Ok(None) };
        let mut sheet = Sheet::new(puzzle, false, budget.deadline)?;
        sheet.work_until(Grade::Diabolical, Sheet::is_full);
        budget.deadline.check()?;
        Ok(Some(sheet.grade()))
    });
    graded.unwrap_or_else(|Stopped| {
        let line = puzzle.line();
        sink.remark(&format!(
            "gridwit: the puzzle at line {line} is printed with no grade; a longer `--timeout` may give one"
        ));
        None
    })
}

/// The well-formed puzzles. The others are reported, and left out of the sheet.
fn read_all(paths: &[PathBuf], output: &mut Output) -> Result<Vec<Puzzle>, String> {
    let (mut puzzles, mut cells) = (Vec::new(), 0);
    for path in paths {
        let name = name_of(path);
        let (reader, failure) = open(path).map_or_else(
            |it| (None, Some(unreadable(&name, &it))),
            |it| (Some(Reader::new(&name, it).with_rules(open_rules)), None),
        );
        for result in reader.into_iter().flatten().chain(failure.map(Err)) {
            match result {
                Ok(puzzle) => {
                    output.report(puzzle.warnings());
                    cells += puzzle.layout.places().len();
                    puzzles.push(puzzle);
                }
                Err(malformed) => {
                    output.report(malformed.diagnostics());
                    output.exit(Exit::BadInput);
                }
            }
            output.share(true);
            if cells > MAX_CELLS {
                return Err(format!(
                    "these puzzles pass the limit of {MAX_CELLS} cells on one sheet; render them in parts"
                ));
            }
        }
    }
    if puzzles.is_empty() { Err("there is nothing to draw".into()) } else { Ok(puzzles) }
}

fn solved(puzzle: &Puzzle, shared: &Shared, sink: &Sink, output: &mut Output) -> Option<Solution> {
    let budget = &mut Budget::new(shared.timeout);
    let found = Solver::new(puzzle).verdict(budget).and_then(|verdict| match verdict {
        Verdict::None => Ok(None),
        Verdict::Unique(only) => Ok(Some(only)),
        Verdict::Multiple(..) => {
            sink.remark(&format!(
                "gridwit: the puzzle at line {} has several solutions; the lowest is drawn",
                puzzle.line()
            ));
            lowest(puzzle, budget)
        }
    });
    let (exit, reason) = match found {
        Ok(Some(solution)) => return Some(solution),
        Ok(None) => (Exit::NoSolution, "has no solution"),
        Err(Stopped) => (Exit::Stopped, "was stopped by the time limit"),
    };
    sink.remark(&format!("gridwit: the puzzle at line {} {reason}, so it is drawn without an answer", puzzle.line()));
    output.exit(exit);
    None
}

/// Sees through links, and through a standard input that is redirected from the file.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = if is_stdin(input) {
        same_file::Handle::stdin()
    } else if input.is_file() {
        same_file::Handle::from_path(input)
    } else {
        return false;
    };
    output.is_file()
        && input.is_ok_and(|input| same_file::Handle::from_path(output).is_ok_and(|output| input == output))
}
