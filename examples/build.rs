//! Builds a puzzle in code, and asks for a hint: `cargo run --example build`.

use gridwit::{Builder, Kind, Limits};

fn main() -> miette::Result<()> {
    let puzzle = Builder::new(Kind::KenKen, 3)
        .cage(3, "+", &[(0, 0), (0, 1)])
        .cage(3, "*", &[(0, 2), (1, 2)])
        .cage(6, "*", &[(1, 0), (2, 0)])
        .cage(6, "+", &[(1, 1), (2, 1), (2, 2)])
        .build()?;
    println!("{puzzle}");
    puzzle.hint(None, Limits::default())?.steps().iter().for_each(|step| println!("[{}] {step}", step.technique()));
    Ok(())
}
