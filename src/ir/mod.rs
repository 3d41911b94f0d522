//! Constraints as plain data.

/// A deterministic automaton that starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    pub symbols: usize,
    /// For each state, the next one on each symbol.
    pub next: Vec<u32>,
    pub accepts: Vec<bool>,
}
