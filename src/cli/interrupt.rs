//! Ctrl-C, which ends a run between two lines of its output.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};
use std::time::Duration;

use indicatif::ProgressBar;
use signal_hook::consts::SIGINT;
use signal_hook::flag::register_conditional_default;
use signal_hook::low_level::emulate_default_handler;

/// Lets Ctrl-C end the run on the spot, even if the parent process ignores it.
pub fn stop_at_once() {
    // Without the handler, only such a parent's children go on.
    let _ = register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true)));
}

/// From now on, Ctrl-C clears the bar and waits for a write to end. This takes a thread, which a short run is spared.
pub fn stop_tidily(progress: Option<&ProgressBar>) {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let bar = progress.cloned();
        // Without the handler Ctrl-C still ends the run, only less tidily.
        let _ = ctrlc::set_handler(move || stop_between_lines(bar.as_ref()));
    });
}

/// A shell ends its loop only if the signal itself killed the command; an exit code will not do.
fn die_by_interrupt() {
    // This fails only for an unknown signal.
    let _ = emulate_default_handler(SIGINT);
}

/// Every write is whole lines, so holding the lock on standard output is enough.
fn stop_between_lines(progress: Option<&ProgressBar>) {
    // A reader that has stopped reading would keep the lock for ever.
    std::thread::spawn(|| {
        std::thread::sleep(Duration::from_secs(1));
        die_by_interrupt();
    });
    progress.into_iter().for_each(ProgressBar::finish_and_clear);
    let _stdout = io::stdout().lock();
    die_by_interrupt();
}
