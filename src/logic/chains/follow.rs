//! Follows a supposition breadth-first, noting the cause of every candidate that goes.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::link::{Inference, ValueHome};
use super::quiet::Footprint;
use crate::engine::{Store, TrailMark};
use crate::logic::Sheet;
use crate::logic::clues::Unit;
use crate::logic::networks::{self, Finding};
use crate::logic::singles::places;
use crate::model::{Set, Var, set};

pub const NO_LINK: u32 = u32::MAX;

/// What a link may be. Each reach takes in those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum ChainReach {
    /// The last place for the supposed value.
    OneValue,
    /// A single that one loss is enough for.
    Static,
    /// Any single, and what a clue allows.
    Dynamic,
    /// Must-have values, patterns, innies and outies, combinations and totals.
    Wide,
    /// A contradiction chain.
    Nested,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Contradiction,
    Settled,
    CutShort,
}

#[derive(Clone, Copy)]
enum FollowUp {
    Naked(Var),
    Hidden(Var, usize, ValueHome),
    Clue(usize),
}

/// It fails with the contradiction.
pub type Followed = Result<(), Inference>;

#[derive(Clone, Copy)]
pub struct Moment {
    mark: TrailMark,
    pub links: usize,
}

pub struct Follower<'s, 'a> {
    pub sheet: &'s mut Sheet<'a>,
    /// The domains before any supposition.
    pub base: Vec<Set>,
    /// For each house and value, the positions where it can go.
    places: Vec<Set>,
    base_places: Vec<Set>,
    /// For each variable and each of its houses: where the house starts in `places`, and the variable's position.
    /// It is empty where there are no houses.
    seats: Vec<SmallVec<[(u32, u32); 4]>>,
    /// How many entries each variable has in a table of candidates.
    pub stride: usize,
    /// For each candidate that is gone, the link that ruled it out.
    pub causes: Vec<u32>,
    pub placed_by: Vec<u32>,
    /// Each with how many links lie between it and the supposition.
    pub links: Vec<(Inference, u8)>,
    depth: u8,
    queue: VecDeque<(FollowUp, u8)>,
    is_queued: Vec<bool>,
    reach: ChainReach,
    /// In units of about ten nanoseconds.
    pub work: u64,
    most_work: u64,
    pub uses_networks: bool,
    /// It gathers the cells of each clue that is woken.
    pub footprint: Footprint,
    /// Where only a light chain will do: the most half clauses before its contradiction, and for each variable the
    /// fewest that lead to its last change. What follows from a heavier change is not looked at.
    burdens: Option<(u8, Vec<u8>)>,
    has_left_out: bool,
}

/// The lists of a follower that is done, kept for the sake of their memory.
#[derive(Default)]
pub struct SpareLists {
    base: Vec<Set>,
    causes: Vec<u32>,
    placed_by: Vec<u32>,
    links: Vec<(Inference, u8)>,
    queue: VecDeque<(FollowUp, u8)>,
    is_queued: Vec<bool>,
}

fn refilled<T: Copy>(mut list: Vec<T>, value: T, length: usize) -> Vec<T> {
    list.clear();
    list.resize(length, value);
    list
}

/// About how much work it is to apply a unit.
pub fn work_of(unit: &Unit, store: &Store) -> u64 {
    let candidates: usize = unit.cells.iter().map(|&cell| set::count(store.get(cell))).sum();
    // These have the most combinations that are still all tried.
    let per_candidate = if (5..=6).contains(&unit.cells.len()) { candidates / 3 } else { unit.cells.len().min(8) / 2 };
    8 * unit.cost() + (candidates * per_candidate.max(1)) as u64
}

impl<'s, 'a> Follower<'s, 'a> {
    pub fn new(sheet: &'s mut Sheet<'a>, most_work: u64) -> Self {
        let SpareLists { mut base, causes, placed_by, links, queue, is_queued } =
            std::mem::take(&mut sheet.scratch.forcing.spare_lists);
        sheet.domains().clone_into(&mut base);
        let board = &sheet.board;
        let (mut places, mut seats) = (vec![0; board.house_count() * board.size], Vec::new());
        for (index, house) in board.houses().enumerate() {
            seats.resize(board.vars, SmallVec::new());
            for (position, &cell) in house.iter().enumerate() {
                seats[cell].push(((index * board.size) as u32, position as u32));
                set::members(base[cell]).for_each(|value| places[index * board.size + value] |= set::only(position));
            }
        }
        let stride = set::highest(base.iter().fold(0, |all, domain| all | domain)) + 1;
        Self {
            base_places: places.clone(),
            causes: refilled(causes, NO_LINK, board.vars * stride),
            placed_by: refilled(placed_by, NO_LINK, board.vars),
            is_queued: refilled(is_queued, false, sheet.clues.units.len()),
            work: (board.vars * stride) as u64,
            links,
            depth: 0,
            queue,
            reach: ChainReach::Dynamic,
            base,
            places,
            seats,
            stride,
            most_work,
            burdens: None,
            has_left_out: false,
            uses_networks: !sheet.networks.is_empty(),
            footprint: Footprint::default(),
            sheet,
        }
    }

    /// Gives the work that it has done.
    pub fn finish(self) -> u64 {
        let Self { sheet, base, causes, placed_by, mut links, queue, is_queued, work, .. } = self;
        links.clear();
        sheet.scratch.forcing.spare_lists = SpareLists { base, causes, placed_by, links, queue, is_queued };
        work
    }

    /// Among lone cells, it follows only what a chain of this weight could rest on.
    pub fn keep_within_weight(&mut self, most_weight: u8) {
        self.burdens = Some((2 * most_weight - 1, vec![0; self.base.len()]));
    }

    pub fn is_spent(&self) -> bool {
        self.work > self.most_work || self.sheet.deadline.has_passed()
    }

    pub fn places(&self, house: usize, value: usize) -> Set {
        self.places[house * self.sheet.board.size + value]
    }

    pub fn now(&self) -> Moment {
        Moment { mark: self.sheet.store.mark(), links: self.links.len() }
    }

    pub fn return_to(&mut self, moment: Moment) {
        let changes = &self.sheet.store.trail()[moment.mark.changes..];
        if let Some((_, burdens)) = &mut self.burdens {
            changes.iter().for_each(|change| burdens[change.var as Var] = 0);
        }
        if moment.links == 0 && self.places.len() < 32 * changes.len() {
            self.places.copy_from_slice(&self.base_places);
        } else if !self.seats.is_empty() {
            for change in changes {
                for &(start, position) in self.seats.get(change.var as usize).into_iter().flatten() {
                    let lost = set::members(change.before & !change.after);
                    lost.for_each(|value| self.places[start as usize + value] |= 1 << position);
                }
            }
        }
        for (cell, _) in self.links.drain(moment.links..).filter_map(|link| link.0.placement()) {
            self.placed_by[cell] = NO_LINK;
        }
        self.sheet.store.undo(moment.mark);
    }

    /// Takes up to `most` forced steps. A contradiction is left as the last link.
    pub fn follow(&mut self, supposition: Inference, reach: ChainReach, most: usize) -> End {
        let (last, outer) = (self.links.len() + most, (self.reach, self.depth));
        (self.reach, self.depth, self.has_left_out) = (reach, 0, false);
        let mut survey = (reach >= ChainReach::Wide).then(|| self.survey());
        let mut outcome = match &supposition {
            Inference::Combination(combination) => self.rule_out(supposition.clone(), &combination.removals),
            _ => self.place(supposition),
        };
        let end = loop {
            if let Err(contradiction) = outcome {
                self.links.push((contradiction, self.depth));
                break End::Contradiction;
            } else if self.links.len() >= last || self.work > self.most_work {
                break End::CutShort;
            }
            outcome = if let Some((task, depth)) = self.queue.pop_front() {
                self.depth = depth.saturating_add(1);
                self.run(task)
            } else {
                self.depth = self.depth.saturating_add(1);
                match self.by_networks().or_else(|| self.look_wider(survey.as_mut()?, reach)) {
                    Some(outcome) => outcome,
                    None if self.has_left_out => break End::CutShort,
                    None => break End::Settled,
                }
            };
        };
        for (task, _) in self.queue.drain(..) {
            if let FollowUp::Clue(unit) = task {
                self.is_queued[unit] = false;
            }
        }
        (self.reach, self.depth) = outer;
        end
    }

    /// They cost a look at the whole board, so they wait until nothing else follows.
    fn by_networks(&mut self) -> Option<Followed> {
        if self.reach < ChainReach::Dynamic || !self.uses_networks {
            return None;
        }
        self.work += self.sheet.networks.work();
        let mut findings = networks::within_chains(self.sheet);
        if let Some(fault) = findings.iter().position(|finding| finding.removals.is_empty()) {
            return Some(Err(Inference::Network(findings.swap_remove(fault).into())));
        }
        let take = |finding: Finding| {
            let removals = finding.removals.clone();
            let is_news = removals.iter().any(|&(cell, values)| self.sheet.store.get(cell) & values != 0);
            if is_news { self.rule_out(Inference::Network(finding.into()), &removals) } else { Ok(()) }
        };
        (!findings.is_empty()).then(|| findings.into_iter().try_for_each(take))
    }

    fn run(&mut self, task: FollowUp) -> Followed {
        match task {
            FollowUp::Naked(cell) | FollowUp::Hidden(cell, ..) if self.placed_by[cell] != NO_LINK => Ok(()),
            FollowUp::Naked(cell) => self.place(Inference::Naked(cell, set::lowest(self.sheet.store.get(cell)))),
            FollowUp::Hidden(cell, value, home) => self.place(Inference::Hidden(cell, value, home)),
            FollowUp::Clue(unit) => {
                let outcome = self.apply_clue(unit);
                self.is_queued[unit] = false;
                outcome
            }
        }
    }

    fn apply_clue(&mut self, index: usize) -> Followed {
        if self.sheet.deadline.has_passed() {
            return Ok(());
        }
        let unit = &mut self.sheet.clues.units[index];
        if self.sheet.is_all_lone && unit.keeps_to_itself() {
            return self.apply_lone_clue(index);
        }
        self.work += work_of(unit, &self.sheet.store);
        let (inside, mut outside) = match unit.consider(&mut self.sheet.store, false) {
            Ok(found) => found,
            // The failure lies in a peer that the clue empties, which is more than one link could show.
            Err(_) if unit.failed_outside => return Ok(()),
            Err(_) => return Err(Inference::Clue(index)),
        };
        if self.reach < ChainReach::Wide {
            outside.clear();
        }
        for value in set::members(outside.iter().fold(0, |all, it| all | it.1)) {
            self.links.push((Inference::MustHave(index, value), self.depth));
            outside.iter().try_for_each(|&(cell, lost)| self.remove(cell, lost & set::only(value)))?;
        }
        if inside.is_empty() { Ok(()) } else { self.rule_out(Inference::Clue(index), &inside) }
    }

    /// The same where nothing follows but by other clues. It is most of the work on such a board.
    #[inline]
    fn apply_lone_clue(&mut self, index: usize) -> Followed {
        let Sheet { clues, store, .. } = &mut *self.sheet;
        let (unit, start, link) = (&mut clues.units[index], store.mark(), self.links.len() as u32);
        self.work += 16 + 4 * unit.cells.len() as u64;
        if unit.enforce(store).is_err() {
            store.undo(start);
            return Err(Inference::Clue(index));
        }
        let (changes, unit_cells) = (&store.trail()[start.changes..], &unit.cells);
        for change in changes {
            let cell = change.var as Var;
            set::members(change.before & !change.after)
                .for_each(|value| self.causes[cell * self.stride + value] = link);
        }
        if !changes.is_empty() {
            self.links.push((Inference::Clue(index), self.depth));
        }
        // Links between two cells may be told in one clause.
        let is_free = unit_cells.len() == 2;
        let burden = self.burdens.as_ref().filter(|_| !changes.is_empty());
        let burden = burden.and_then(|(_, burdens)| unit_cells.iter().map(|&cell| burdens[cell]).max());
        for at in start.changes..store.trail().len() {
            let change = self.sheet.store.trail()[at];
            if let Some((before, (most, burdens))) = burden.zip(self.burdens.as_mut()) {
                let only_fills = change.before & !change.after == 1;
                let own = before + if is_free { 0 } else { 1 + u8::from(only_fills) };
                burdens[change.var as Var] = own.min(*most + 1);
                if own > *most {
                    self.has_left_out = true;
                    continue;
                }
            }
            self.wake_clues(change.var as Var);
        }
        Ok(())
    }

    /// One that has nothing to say yet is woken again by the next change to its cells.
    #[inline]
    fn wake_clues(&mut self, cell: Var) {
        let Sheet { clues, store, is_all_lone, .. } = &*self.sheet;
        for index in clues.of_cell(cell).iter().map(|&index| index as usize) {
            if self.is_queued[index] {
                continue;
            }
            let unit = &clues.units[index];
            self.footprint = self.footprint.with(unit.footprint);
            if *is_all_lone && unit.is_idle(store.domains()) {
                self.work += 8;
            } else {
                self.is_queued[index] = true;
                self.queue.push_back((FollowUp::Clue(index), self.depth));
            }
        }
    }

    pub fn rule_out(&mut self, inference: Inference, removals: &[(Var, Set)]) -> Followed {
        self.links.push((inference, self.depth));
        removals.iter().try_for_each(|&(cell, values)| self.remove(cell, values))
    }

    fn place(&mut self, inference: Inference) -> Followed {
        let Some((cell, value)) = inference.placement() else { return Ok(()) };
        self.placed_by[cell] = self.links.len() as u32;
        self.links.push((inference, self.depth));
        if self.sheet.is_all_lone && self.reach >= ChainReach::Dynamic {
            let lost = self.sheet.store.get(cell) & !set::only(value);
            set::members(lost).for_each(|value| self.causes[cell * self.stride + value] = self.placed_by[cell]);
            self.sheet.store.remove(cell, lost).map_err(|_| Inference::NoCandidate(cell))?;
            self.work += 6;
            self.wake_clues(cell);
            return Ok(());
        } else if self.reach != ChainReach::OneValue {
            self.remove(cell, !set::only(value))?;
        }
        let count = self.sheet.board.peers(cell).len();
        self.work += 4 + count as u64 / 8;
        for start in (0..count).step_by(Set::BITS as usize) {
            let (peers, domains) = (&self.sheet.board.peers(cell)[start..], self.sheet.store.domains());
            let holders =
                set::positions(peers.iter().take(Set::BITS as usize), |&it| domains[usize::from(it)] >> value & 1 == 1);
            for position in set::members(holders) {
                self.remove(self.sheet.board.peers(cell)[start + position].into(), set::only(value))?;
            }
        }
        Ok(())
    }

    /// Takes candidates from a cell because of the last link, and queues what may follow.
    #[inline]
    fn remove(&mut self, cell: Var, values: Set) -> Followed {
        let before = self.sheet.store.get(cell);
        let (lost, left) = (before & values, before & !values);
        if lost == 0 {
            return Ok(());
        }
        let (link, size) = (self.links.len() as u32 - 1, self.sheet.board.size);
        set::members(lost).for_each(|value| self.causes[cell * self.stride + value] = link);
        self.sheet.store.remove(cell, lost).map_err(|_| Inference::NoCandidate(cell))?;
        let is_static = self.reach == ChainReach::Static;
        if set::is_single(left)
            && self.reach != ChainReach::OneValue
            && self.placed_by[cell] == NO_LINK
            && (!is_static || set::count(self.base[cell]) == 2)
            && !self.sheet.board.peers(cell).is_empty()
        {
            match self.links[link as usize].0 {
                // It is told as part of the clue's link.
                Inference::Clue(_) => self.queue.push_front((FollowUp::Naked(cell), self.depth.saturating_sub(1))),
                _ => self.queue.push_back((FollowUp::Naked(cell), self.depth)),
            }
        }
        for value in set::members(lost) {
            self.work += 2;
            for &(start, position) in self.seats.get(cell).into_iter().flatten() {
                let index = start as usize + value;
                self.places[index] &= !(1 << position);
                if set::is_single(self.places[index]) {
                    let house = start as usize / size;
                    if self.places[index] == 0 {
                        return Err(Inference::NoPlace(value, ValueHome::House(house)));
                    }
                    let last = self.sheet.board.house(house)[set::lowest(self.places[index])];
                    if self.placed_by[last] == NO_LINK && (!is_static || set::count(self.base_places[index]) == 2) {
                        self.queue.push_back((FollowUp::Hidden(last, value, ValueHome::House(house)), self.depth));
                    }
                }
            }
        }
        if self.reach >= ChainReach::Dynamic && !self.sheet.puzzle.clues.is_empty() {
            self.wake(cell, lost)
        } else {
            Ok(())
        }
    }

    fn wake(&mut self, cell: Var, lost: Set) -> Followed {
        self.wake_clues(cell);
        for &index in self.sheet.groups.of_cell(cell) {
            let (group, domains) = (&self.sheet.groups.all[index], self.sheet.domains());
            self.work += 1 + group.cells.len() as u64 / 8;
            let (_, twice) = places(domains, &group.cells);
            for value in set::members(lost & group.needed & !twice) {
                match group.cells.iter().find(|&&other| domains[other] & set::only(value) != 0) {
                    Some(&last) => {
                        self.queue.push_back((FollowUp::Hidden(last, value, ValueHome::Group(index)), self.depth))
                    }
                    None => return Err(Inference::NoPlace(value, ValueHome::Group(index))),
                }
            }
        }
        Ok(())
    }
}
