//! Any sequence of the words of written rules must give errors, or a puzzle that reads back and solves.
//!
//! Each byte picks a word, so that most inputs get past the grammar's first step. The text is also a used file.

#![no_main]

use std::time::Duration;

use gridwit::{Limits, Reader};

const WORDS: &str = "\nrequire|\nlet a =|\nlet f(a, b) =|\nrule g(n: number, a: line):|\n   |\ng 2 r1c1..r1c3|\nuse \"a.rules\"|\
    \nlayer s 0..1|\nhidden unknown n -1..2|\nmap m\n1 . 2\n. . .\n. 3 .\n|let b =|draw line|\"{n}\"|#|\"|“|(|)|[|]|,|:|..|+|-|*|/|^|\
    =|!=|<|>=|==|≤|if|then|else|implies|or|and|not|in|is|div|mod|for|for a in|for b, c in|a|b|c|n|m|f(|g(|s(|m(|0|1|2|3|\
    99999999999999999|r1c1|r2c3|r9c9|true|cells|rows|regions|values|sum(|product(|min(|count(|all(|any(|distinct(|\
    count_distinct(|connected(|abs(|leading(|runs(|len(|reverse(|flat(|zip(|steps(|pairs(|windows(|without(|blocks(|\
    row(|at(|region_of(|around(|ray(|rect(|passes(|segments(|matches(|\"1*2.\"|clues(g)|renban(|whisper(|anti_king";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let words: Vec<&str> = WORDS.split('|').collect();
    let body = bytes.iter().map(|&byte| words[usize::from(byte) % words.len()]).collect::<Vec<_>>().join(" ");
    let text = format!("board 3x3\nvalues 1..3\nrequire {body}");
    let read = |text: &str| {
        let body = body.clone();
        Reader::new("fuzz", text.as_bytes()).with_rules(move |_, path| Ok((path.into(), body.clone()))).next()
    };
    match read(&text).expect("there is a header") {
        Err(malformed) => {
            let reporter = miette::GraphicalReportHandler::new_themed(miette::GraphicalTheme::unicode_nocolor());
            for diagnostic in malformed.diagnostics().iter().take(3) {
                reporter.render_report(&mut String::new(), diagnostic).expect("a report renders");
            }
        }
        Ok(puzzle) => {
            assert!(matches!(read(&puzzle.to_string()), Some(Ok(_))), "the canonical form reads back");
            let _ = puzzle.diagnose(Limits::default().timeout(Duration::from_millis(2)));
        }
    }
});
