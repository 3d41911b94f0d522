//! New puzzles, blank grids, and the clues that a draft lacks.

use gridwit::{Generator, Grade, Limits, Ungenerated, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::editing::{Changed, in_place, with_lines};
use crate::entries::key_of_cell;
use crate::notes::{Note, first_error};
use crate::questions::unlimited;
use crate::words::{cells_named_in, sentence};
use crate::{Chosen, Reply, report_progress};

#[derive(Deserialize, TS)]
pub struct Wishes {
    kind: String,
    size: usize,
    grade: Difficulty,
    count: usize,
    seed: u64,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Difficulty {
    Beginner,
    Easy,
    Medium,
    Hard,
    Expert,
}

/// The puzzles as one text.
pub fn generate(Wishes { kind, size, grade, count, seed }: Wishes) -> Reply<String> {
    let generator = Generator::of_kind(&kind).size(size).seed(seed);
    let generator = match grade {
        Difficulty::Beginner => generator.for_beginners(),
        Difficulty::Easy => generator.grade(Grade::Easy),
        Difficulty::Medium => generator.grade(Grade::Medium),
        Difficulty::Hard => generator.grade(Grade::Hard),
        Difficulty::Expert => generator.grade(Grade::Expert),
    };
    let mut texts = Vec::new();
    for puzzle in generator.puzzles(count, Limits::default()) {
        texts.push(
            puzzle
                .map_err(|failure| sentence(&failure.to_string().replace(", difficulty or option", " or grade")))?
                .to_string(),
        );
        report_progress(&format!("{} of {count}", texts.len()));
    }
    Ok(texts.join("\n"))
}

#[derive(Deserialize, TS)]
pub struct Blank {
    kind: String,
    size: usize,
}

pub fn blank(Blank { kind, size }: Blank) -> Reply<String> {
    let grid = format!("grid\n{}", format!(" {}\n", " .".repeat(size.min(64))).repeat(size.min(64)));
    let text = match kind.as_str() {
        "futoshiki" => format!("latin {size}\ntitle \"Futoshiki\"\n{grid}"),
        "sudoku" => format!("sudoku {size}\n{grid}"),
        _ => format!("{kind} {size}\n"),
    };
    gridwit::parse(&text).map(|_| text).map_err(|malformed| first_error(&malformed))
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Lack {
    #[serde(flatten)]
    chosen: Chosen,
    seed: u64,
    /// One clue is wanted, and not all that it takes.
    is_for_one: bool,
}

#[derive(Serialize, TS)]
pub struct Supplement {
    #[serde(flatten)]
    changed: Changed,
    note: Note,
}

pub fn supplement(Lack { chosen, seed, is_for_one }: Lack) -> Reply<Supplement> {
    let draft = chosen.puzzle()?;
    let verdict = unlimited(|limits| draft.check(limits))?;
    let diagnosis = (is_for_one && matches!(verdict, Verdict::Multiple(..))).then(|| draft.diagnose(Limits::default()));
    let suggestion = diagnosis.and_then(|it| it.ok()?.suggested_clue().map(String::from));
    let completion = || {
        let generator = Generator::completing(&draft).adding_own_rules().seed(seed);
        let lines = generator.additions(1, Limits::default()).next().unwrap_or(Err(Ungenerated::Stopped));
        lines.map_err(|failure| sentence(&failure.to_string()))
    };
    let all = suggestion.map_or_else(completion, Ok)?;
    // A part of a completion may have no solution, where a rule reads the clues.
    let keeps_a_solution = |line: &&str| {
        let solution = |longer: Chosen| unlimited(|limits| longer.draft().map_or(Ok(None), |it| it.solve(limits)));
        !matches!(verdict, Verdict::Multiple(..))
            || in_place(&chosen, |chosen| with_lines(chosen, &[line]))
                .and_then(|it| solution(chosen.with_text(it.text)))
                .is_ok_and(|it| it.is_some())
    };
    let lines: Vec<&str> = match is_for_one && !all.is_empty() {
        true => vec![all.lines().find(keeps_a_solution).ok_or("No clue was found that fits by itself. Try Complete.")?],
        false => all.lines().collect(),
    };
    let message = match lines[..] {
        [] => return Err("It has one solution already.".into()),
        [line] => format!("Added `{line}`."),
        _ => format!("Added {} clues.", lines.len()),
    };
    let places = cells_named_in(&lines.join(" ")).into_iter().map(key_of_cell).collect();
    let changed = in_place(&chosen, |chosen| with_lines(chosen, &lines))?;
    Ok(Supplement { changed, note: Note { message, places, ..Note::default() } })
}
