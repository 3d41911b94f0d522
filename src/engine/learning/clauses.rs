//! Clauses, given and learnt. The first two literals of each are watched.

use std::ops::Range;

use crate::engine::{Change, Store};
use crate::model::narrow::to_u32;
use crate::model::{ClauseList, Literal, Set, Var, set};

const FIRST_CAPACITY: usize = 2000;
const CAPACITY_STEP: usize = 300;
/// A learnt clause that spans no more levels than this is kept for good.
const MAX_PRECIOUS_LEVELS: u32 = 2;
/// Marks a watch whose blocker is all the rest of its clause.
const BINARY: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Header {
    start: u32,
    end: u32,
    /// How many levels it spanned when it was learnt; 0 if it is given.
    levels: u32,
    was_useful: bool,
}

impl Header {
    fn new(literals: Range<usize>, levels: u32) -> Self {
        Self { start: to_u32(literals.start), end: to_u32(literals.end), levels, was_useful: true }
    }
}

#[derive(Clone, Copy)]
struct Watch {
    values: Set,
    /// Another literal of the clause. While that is true, the clause needs no look.
    blocker_values: Set,
    blocker_var: u32,
    clause: u32,
}

#[derive(Clone)]
pub struct Clauses {
    literals: Vec<Literal>,
    headers: Vec<Header>,
    /// For each variable, its first candidates and its first list of watches.
    lists_of: Vec<(Set, usize)>,
    /// A variable has a list for literals of any shape. Then for each value it has one for "it is this", and if it has
    /// more than two, one for "it is not this". So a change seldom looks at a literal that it has not made false.
    watches: Vec<Vec<Watch>>,
    learnt: usize,
    capacity: usize,
}

impl Clauses {
    /// Each given clause has two literals or more, and none that is false.
    pub fn new(domains: &[Set], given: ClauseList) -> Self {
        let mut lists = 0;
        let place = |&domain: &Set| {
            let first = lists;
            lists += 1 + (set::highest(domain) + 1) * if set::count(domain) > 2 { 2 } else { 1 };
            (domain, first)
        };
        let lists_of = domains.iter().map(place).collect();
        let mut headers = Vec::with_capacity(2 * given.len());
        headers.extend(given.ranges().map(|literals| Header::new(literals, 0)));
        let (literals, watches) = (given.into_literals(), vec![Vec::new(); lists]);
        let mut clauses = Self { literals, headers, lists_of, watches, learnt: 0, capacity: FIRST_CAPACITY };
        (0..to_u32(clauses.headers.len())).for_each(|clause| clauses.watch(clause));
        clauses
    }

    #[inline]
    fn list_of(&self, Literal { var, values }: Literal) -> usize {
        let (domain, first) = self.lists_of[var];
        match (domain & values, domain & !values) {
            (0, _) | (_, 0) => first,
            (only, _) if set::is_single(only) => first + 1 + set::lowest(only),
            (_, only) if set::is_single(only) => first + 2 + set::highest(domain) + set::lowest(only),
            _ => first,
        }
    }

    /// Takes two literals or more.
    pub fn add(&mut self, literals: &[Literal], levels: u32) -> u32 {
        let (clause, start) = (to_u32(self.headers.len()), self.literals.len());
        self.literals.extend_from_slice(literals);
        self.headers.push(Header::new(start..self.literals.len(), levels));
        self.learnt += usize::from(levels > MAX_PRECIOUS_LEVELS);
        self.watch(clause);
        clause
    }

    #[inline]
    fn watch(&mut self, clause: u32) {
        let literals = self.get(clause);
        let marked = if literals.len() == 2 { clause | BINARY } else { clause };
        for (own, other) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            let watch = Watch {
                values: own.values,
                blocker_values: other.values,
                blocker_var: to_u32(other.var),
                clause: marked,
            };
            let list = self.list_of(own);
            self.watches[list].push(watch);
        }
    }

    #[inline]
    pub fn get(&self, clause: u32) -> &[Literal] {
        let header = self.headers[clause as usize];
        &self.literals[header.start as usize..header.end as usize]
    }

    #[inline]
    pub fn mark_useful(&mut self, clause: u32) {
        self.headers[clause as usize].was_useful = true;
    }

    /// Acts on a change, and tells `record` the clause behind each change that it makes. An error is a false clause.
    #[inline]
    pub fn notice(
        &mut self,
        change: Change,
        store: &mut Store,
        mut record: impl FnMut(u32, &Store),
    ) -> Result<(), u32> {
        let (var, (domain, first)) = (change.var as Var, self.lists_of[change.var as Var]);
        let mut visit = |list: usize, store: &mut Store| match self.watches[list].is_empty() {
            true => Ok(()),
            false => self.visit(list, var, store, &mut record),
        };
        for gone in set::members(change.before & !change.after) {
            visit(first + 1 + gone, store)?;
        }
        let is_wide = !set::is_single(domain & (domain - 1));
        if is_wide && set::is_single(change.after) {
            visit(first + 2 + set::highest(domain) + set::lowest(change.after), store)?;
        }
        // A later change to this variable will see to the mixed list.
        if is_wide && store.get(var) == change.after { visit(first, store) } else { Ok(()) }
    }

    fn visit(
        &mut self,
        list: usize,
        var: Var,
        store: &mut Store,
        record: &mut impl FnMut(u32, &Store),
    ) -> Result<(), u32> {
        let (domain, mut position) = (store.get(var), 0);
        let mut watches = std::mem::take(&mut self.watches[list]);
        let outcome = loop {
            let domains = store.domains();
            let needs_look =
                |it: &Watch| it.values & domain == 0 && domains[it.blocker_var as Var] & !it.blocker_values != 0;
            let Some(skipped) = watches[position..].iter().position(needs_look) else { break Ok(()) };
            position += skipped;
            let watch = &mut watches[position];
            let clause = watch.clause & !BINARY;
            if watch.clause & BINARY == 0 {
                let header = self.headers[clause as usize];
                let literals = &mut self.literals[header.start as usize..header.end as usize];
                if literals[0].var == var {
                    literals.swap(0, 1);
                }
                (watch.blocker_var, watch.blocker_values) = (to_u32(literals[0].var), literals[0].values);
                if literals[0].is_true(domains) {
                    position += 1;
                    continue;
                } else if let Some(open) = literals[2..].iter().position(|literal| !literal.is_false(domains)) {
                    literals.swap(1, open + 2);
                    let watched = literals[1];
                    let other = self.list_of(watched);
                    self.watches[other].push(Watch { values: watched.values, ..*watch });
                    watches.swap_remove(position);
                    continue;
                }
            }
            if store.keep(watch.blocker_var as Var, watch.blocker_values).is_err() {
                break Err(clause);
            }
            record(clause, store);
            position += 1;
        };
        self.watches[list] = watches;
        outcome
    }

    pub fn is_crowded(&self) -> bool {
        self.learnt > self.capacity
    }

    /// Forgets the worse half of what is learnt. No guess may stand, for this renumbers the clauses.
    pub fn thin_out(&mut self, domains: &[Set]) {
        let rank = |header: &Header| header.levels + if header.was_useful { 0 } else { 8 };
        let (literals, headers) = (std::mem::take(&mut self.literals), std::mem::take(&mut self.headers));
        let mut learnt: Vec<usize> =
            (0..headers.len()).rev().filter(|&it| headers[it].levels > MAX_PRECIOUS_LEVELS).collect();
        learnt.sort_by_key(|&clause| rank(&headers[clause]));
        let mut is_kept = vec![true; headers.len()];
        learnt[learnt.len() / 2..].iter().for_each(|&clause| is_kept[clause] = false);
        self.watches.iter_mut().for_each(Vec::clear);
        (self.learnt, self.capacity) = (0, self.capacity + CAPACITY_STEP);
        for (header, _) in headers.iter().zip(is_kept).filter(|it| it.1) {
            let clause = &literals[header.start as usize..header.end as usize];
            if !clause.iter().any(|literal| literal.is_true(domains)) {
                self.add(clause, header.levels);
            }
        }
        self.headers.iter_mut().for_each(|header| header.was_useful = false);
    }
}
