//! `complete`.

use std::io::Read;
use std::path::Path;

use super::args::{CompleteArgs, SharedArgs};
use super::terminal::Terminal;
use super::{generate, inputs};
use gridwit::{Diagnostic, Exit, Form, Format, Generator, Limits, Listener, Puzzle, Question, Reader, Ungenerated};

/// Reading stops here, far past the limit of one puzzle.
const MAX_BYTES: u64 = 64 << 20;

/// Gives the number of puzzles made.
pub fn run(args: &CompleteArgs, shared: &SharedArgs, terminal: &Terminal) -> u64 {
    let (path, mut bytes) = (args.draft.as_deref().unwrap_or(Path::new("-")), Vec::new());
    let name = inputs::name_of(path);
    if let Err(error) = inputs::open(path).take(MAX_BYTES).read_to_end(&mut bytes) {
        terminal
            .fail(&[Diagnostic::unreadable(&format!("cannot read {name}: {error}"), "check the name of the draft")]);
        return 0;
    }
    let read = |bytes: &[u8]| Reader::new(&name, bytes).with_rule_files().take(2).collect::<Result<Vec<Puzzle>, _>>();
    match Reader::new(&name, &bytes[..]).only(shared.from).with_rule_files().take(2).collect::<Result<Vec<Puzzle>, _>>()
    {
        Err(malformed) => terminal.fail(malformed.diagnostics()),
        Ok(_) if shared.format == Some(Format::Line) => {
            terminal.say("a completed draft does not fit on one line", Exit::BadInput)
        }
        Ok(drafts) if drafts.len() == 1 => {
            let (own_text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
            return complete(
                &drafts[0],
                (!is_damaged).then_some(&own_text),
                |text| read(text.as_bytes()).ok(),
                args,
                shared,
                terminal,
            );
        }
        Ok(_) => terminal.say("`complete` takes a file of one draft", Exit::BadInput),
    }
    0
}

fn complete(
    draft: &Puzzle,
    own_text: Option<&str>,
    read: impl Fn(&str) -> Option<Vec<Puzzle>>,
    args: &CompleteArgs,
    shared: &SharedArgs,
    terminal: &Terminal,
) -> u64 {
    let mut made = 0;
    terminal.show_progress(Some(args.count.get() as u64));
    let generator = generator(draft, args);
    for lines in generator.additions(args.count.get(), shared.limits()) {
        let lines = match lines {
            Ok(lines) => lines,
            Err(failure) => {
                let broken = generator.firm_part().filter(|_| failure == Ungenerated::NoSolution);
                let diagnosis = broken.and_then(|part| part.diagnose(shared.limits()).ok());
                diagnosis.iter().flat_map(|it| it.diagnostics()).for_each(|diagnostic| terminal.show(diagnostic));
                generate::report(&failure, terminal);
                break;
            }
        };
        // A link or a spreadsheet cannot take further lines, so it is rewritten in the language.
        let canonical = format!("{draft}{lines}");
        let kept = own_text.map(|text| appended(text, &lines)).filter(|text| read(text) == read(&canonical));
        let text = kept.unwrap_or(canonical);
        let printed = if shared.format == Some(Format::Json) {
            let mut outcome = draft.ask(&Question::convert(Form::Canonical), Limits::default()).remove(0);
            (outcome.puzzle, outcome.diagnostics) = (Some(text), Vec::new());
            format!("{outcome}\n")
        } else {
            format!("{}{text}", if made == 0 { "" } else { "\n" })
        };
        made += 1;
        terminal.print(printed.as_bytes());
        terminal.progress(made, made);
    }
    made
}

/// With the text's own line ends.
fn appended(text: &str, lines: &str) -> String {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    format!("{text}{}{}", if text.ends_with('\n') { "" } else { line_end }, lines.replace('\n', line_end))
}

fn generator(draft: &Puzzle, args: &CompleteArgs) -> Generator {
    let mut generator = args.add.iter().fold(Generator::completing(draft), |it, keyword| it.adding(keyword.trim()));
    if let Some(difficulty) = args.difficulty {
        generator = generator.grade(difficulty);
    }
    if let Some(symmetry) = args.symmetry {
        generator = generator.symmetry(symmetry);
    }
    if let Some(seed) = args.seed { generator.seed(seed) } else { generator }
}
