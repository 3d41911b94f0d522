//! Any bytes must give reports that render, or puzzles that read back and compile.

#![no_main]

use std::time::Duration;

use gridwit::{Diagnostic, Limits, Reader};

fn render(diagnostics: &[Diagnostic]) {
    let reporter = miette::GraphicalReportHandler::new_themed(miette::GraphicalTheme::unicode_nocolor());
    for diagnostic in diagnostics.iter().take(3) {
        let mut report = String::new();
        reporter.render_report(&mut report, diagnostic).expect("a report renders");
        assert!(!report.contains('\u{1b}'));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = Limits::default().timeout(Duration::from_millis(2));
    for result in Reader::new("fuzz", bytes).take(8) {
        match result {
            Err(malformed) => {
                assert!(!malformed.diagnostics().is_empty());
                render(malformed.diagnostics());
            }
            Ok(puzzle) => {
                let text = puzzle.to_string();
                assert_eq!(gridwit::parse(&text).expect("the canonical form reads back").to_string(), text);
                render(puzzle.warnings());
                if puzzle.size() <= 16 {
                    puzzle.diagnose(limits).iter().for_each(|diagnosis| render(diagnosis.diagnostics()));
                    let _ = puzzle.explain(limits);
                }
            }
        }
    }
});
