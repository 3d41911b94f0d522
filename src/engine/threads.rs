//! Sharing work between threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

/// Runs `work` on each of `count` threads, of which the caller's is one.
pub fn on_threads(count: usize, work: impl Fn() + Sync) {
    if count <= 1 {
        return work();
    }
    std::thread::scope(|scope| {
        for _ in 1..count {
            // The threads that did start take the work of any that could not.
            let _ = std::thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}

/// Does `work` on each item, in no set order. Callers that are at it together divide `threads` between them.
pub fn share<T: Send>(threads: usize, items: &mut [T], work: impl Fn(&mut T) + Sync) {
    static CALLERS: AtomicUsize = AtomicUsize::new(0);
    let callers = CALLERS.fetch_add(1, Ordering::Relaxed) + 1;
    let (count, queue) = (threads.div_ceil(callers).min(items.len()), Mutex::new(items.iter_mut()));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(count, || std::iter::from_fn(next).for_each(&work));
    CALLERS.fetch_sub(1, Ordering::Relaxed);
}
