//! Solves the puzzle in a file, or says why it cannot: `cargo run --example solve puzzles/kenken/course.puzzle`.

use gridwit::{Limits, Verdict};
use miette::IntoDiagnostic;

fn main() -> miette::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("puzzles/kenken/course.puzzle".into());
    let puzzle = gridwit::parse_named(&path, &std::fs::read_to_string(&path).into_diagnostic()?)?;
    let diagnosis = puzzle.diagnose(Limits::default())?;
    if let Verdict::Unique(solution) = diagnosis.verdict() {
        println!("{solution}");
    }
    diagnosis.diagnostics().iter().for_each(|reason| eprintln!("{}", reason.report(80, false)));
    Ok(())
}
