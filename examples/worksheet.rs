//! Generates six puzzles, and prints a booklet: `cargo run --example worksheet > sheet.pdf`.

use std::io::Write;

use gridwit::{Generator, Grade, Limits, Printout, Variety};
use miette::IntoDiagnostic;

fn main() -> miette::Result<()> {
    let generator = Generator::new(Variety::Kenken).size(5).grade(Grade::Easy);
    let puzzles = generator.puzzles(6, Limits::default()).collect::<Result<Vec<_>, _>>()?;
    let (pdf, remarks) = Printout::default().title("Friday's puzzles").pdf(&puzzles);
    remarks.iter().for_each(|remark| eprintln!("{remark}"));
    std::io::stdout().write_all(&pdf.unwrap_or_default()).into_diagnostic()
}
