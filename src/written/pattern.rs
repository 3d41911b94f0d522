//! The regular expressions of `matches`, as automata over the ten digits.

use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind, nfa::thompson};

use crate::ir::Automaton;

const MAX_BYTES: usize = 1 << 20;

/// The automaton that accepts what the whole pattern matches, or why there is none.
pub fn automaton_of(pattern: &str) -> Result<Automaton, String> {
    let config = dense::Config::new().match_kind(MatchKind::All).start_kind(StartKind::Anchored);
    let built = dense::Builder::new()
        .configure(config.dfa_size_limit(Some(MAX_BYTES)).determinize_size_limit(Some(MAX_BYTES)))
        .syntax(syntax::Config::new().unicode(false).utf8(false))
        .thompson(thompson::Config::new().nfa_size_limit(Some(MAX_BYTES)).utf8(false))
        .build(pattern);
    let dfa = built.map_err(|error| {
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        let reason = causes.last().map(ToString::to_string).unwrap_or_default();
        reason.lines().last().unwrap_or("").trim_start_matches("error: ").to_owned()
    })?;
    let first = dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).map_err(|error| error.to_string())?;
    let (mut states, mut numbers) = (vec![first], rustc_hash::FxHashMap::from_iter([(first, 0)]));
    let mut automaton = Automaton { symbols: 10, next: Vec::new(), accepts: Vec::new() };
    while let Some(&state) = states.get(automaton.accepts.len()) {
        automaton.accepts.push(dfa.is_match_state(dfa.next_eoi_state(state)));
        automaton.next.extend((b'0'..=b'9').map(|digit| dfa.next_state(state, digit)).map(|next| {
            if dfa.is_dead_state(next) {
                return Automaton::DEAD;
            }
            *numbers.entry(next).or_insert_with(|| {
                states.push(next);
                states.len() as u32 - 1
            })
        }));
    }
    Ok(automaton)
}
