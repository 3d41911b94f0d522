//! A textbook search, a few events at a time.

use std::cell::RefCell;

use gridwit::{Backtracking, Limits, Method, Puzzle, SearchEvent};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::entries::{Entries, Key, key_of};
use crate::{Chosen, Reply};

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum SearchMethod {
    Plain,
    Forward,
    Fewest,
}

#[derive(Deserialize, TS)]
pub struct SearchWish {
    #[serde(flatten)]
    chosen: Chosen,
    method: SearchMethod,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum SearchStage {
    #[default]
    Searching,
    Solved,
    Exhausted,
}

/// The search as it stands.
#[derive(Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Still {
    entries: Entries,
    placements: u64,
    stage: SearchStage,
    /// Where the last event was, and whether no value fitted there.
    place: Option<Key>,
    is_dead_end: bool,
}

thread_local! {
    static SEARCH: RefCell<Option<(Backtracking<'static>, Still)>> = const { RefCell::new(None) };
}

pub fn begin(SearchWish { chosen, method }: SearchWish) -> Reply<Still> {
    // The page gives each search a worker of its own, and ends that afterwards.
    let puzzle: &'static Puzzle = Box::leak(Box::new(Puzzle::clone(&*chosen.puzzle()?)));
    let method = match method {
        SearchMethod::Plain => Method::Plain,
        SearchMethod::Forward => Method::Forward,
        SearchMethod::Fewest => Method::Fewest,
    };
    SEARCH.set(Some((puzzle.backtrack(method, Limits::default()), Still::default())));
    advance(0)
}

/// It goes no further than the first solution.
pub fn advance(events: u32) -> Reply<Still> {
    SEARCH.with_borrow_mut(|search| {
        let (search, still) = search.as_mut().ok_or("There is no search.")?;
        for _ in 0..events {
            if still.stage != SearchStage::Searching {
                break;
            }
            let event = search.next().transpose().map_err(|stopped| stopped.to_string())?;
            still.is_dead_end = matches!(event, Some(SearchEvent::DeadEnd(_)));
            still.place = match event {
                Some(SearchEvent::Placed(variable, value)) => {
                    key_of(&variable).inspect(|key| _ = still.entries.insert(key.clone(), value))
                }
                Some(SearchEvent::Retreated(variable, _)) => {
                    key_of(&variable).inspect(|key| _ = still.entries.remove(key))
                }
                Some(SearchEvent::DeadEnd(variable)) => key_of(&variable),
                last => {
                    still.stage = if last.is_some() { SearchStage::Solved } else { SearchStage::Exhausted };
                    None
                }
            };
        }
        still.placements = search.placements();
        Ok(still.clone())
    })
}
