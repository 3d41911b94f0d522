//! Links, pictures and booklets.

use gridwit::{Form, Limits, Paper, Printout, Puzzle, Reader, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::notes::first_error;
use crate::words::sentence;
use crate::{Chosen, Reply, report_progress, report_warning};

#[derive(Deserialize, TS)]
pub struct LinkWish {
    #[serde(flatten)]
    chosen: Chosen,
    site: Website,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Website {
    Fpuzzles,
    Sudokupad,
    Puzzlink,
}

#[derive(Serialize, TS)]
pub struct SharedLink {
    address: String,
    warnings: Vec<String>,
}

pub fn link(LinkWish { chosen, site }: LinkWish) -> Reply<SharedLink> {
    let form = match site {
        Website::Fpuzzles => Form::Fpuzzles,
        Website::Sudokupad => Form::Sudokupad,
        Website::Puzzlink => Form::Puzzlink,
    };
    let link = chosen.puzzle()?.convert(form, Limits::default()).map_err(|misfit| sentence(&misfit.to_string()))?;
    let warnings: Vec<String> = link.warnings().iter().map(|it| sentence(&it.to_string())).collect();
    Ok(SharedLink { address: link.text().into(), warnings })
}

pub fn svg(chosen: Chosen) -> Reply<String> {
    let (svg, _) = Printout::default().svg(std::slice::from_ref(&*chosen.puzzle()?));
    svg.ok_or("The puzzle could not be drawn.".into())
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Pages {
    text: String,
    /// Without one, all the puzzles.
    index: Option<usize>,
    title: String,
    is_letter: bool,
    has_answers: bool,
}

pub fn pdf(Pages { text, index, title, is_letter, has_answers }: Pages) -> Reply<Vec<u8>> {
    let puzzles: Vec<Puzzle> = match index {
        Some(index) => vec![Puzzle::clone(&*Chosen { text, index }.puzzle()?)],
        None => Reader::new("set", text.as_bytes()).collect::<Result<_, _>>().map_err(|it| first_error(&it))?,
    };
    let printout = Printout::default().answers(has_answers).paper(if is_letter { Paper::Letter } else { Paper::A4 });
    let printout = if title.is_empty() { printout } else { printout.title(&title) };
    let (bytes, remarks) = printout.pdf(&puzzles);
    let remark = remarks.first().map(|remark| sentence(&remark.to_string()));
    let Some(bytes) = bytes else { return Err(remark.unwrap_or("The puzzles could not be drawn.".into())) };
    if let Some(remark) = remark {
        report_warning(&remark);
    }
    Ok(bytes)
}

/// What a set would print. Its puzzles count from 1.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Census {
    count: usize,
    unreadable: Vec<usize>,
    not_unique: Vec<usize>,
}

pub fn census(text: &str) -> Census {
    let mut census = Census::default();
    for read in Reader::new("set", text.as_bytes()) {
        census.count += 1;
        match read.map(|puzzle| puzzle.check(Limits::default())) {
            Ok(Ok(Verdict::Unique(_))) => {}
            Ok(_) => census.not_unique.push(census.count),
            Err(_) => census.unreadable.push(census.count),
        }
        report_progress(&census.count.to_string());
    }
    census
}
