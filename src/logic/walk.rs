//! Takes the easiest step there is, again and again.

use super::reason::Rating;
use super::techniques::{SINGLES, SUPPOSITION, TECHNIQUES, Technique, TechniqueSet};
use super::{Deduction, Grade, Purpose, Sheet};
use crate::model::set;

/// A deduction that was made.
pub struct Move {
    pub technique: &'static Technique,
    pub deduction: Deduction,
}

impl Move {
    pub fn rating(&self) -> Rating {
        self.technique.rating.max(self.deduction.rating)
    }
}

/// How a technique has done on a sheet.
#[derive(Clone, Copy, Default)]
pub struct Record {
    tries: usize,
    finds: usize,
}

impl Record {
    fn is_promising(self) -> bool {
        8 * (self.finds + 1) > self.tries
    }
}

impl Sheet<'_> {
    /// The first deduction among the rows of `TECHNIQUES` that `is_allowed`, with its row.
    pub(super) fn find(&mut self, is_allowed: impl Fn(usize, &Technique) -> bool) -> Option<(usize, Deduction)> {
        if self.is_broken || self.is_full() {
            return None;
        }
        let deadline = self.deadline;
        let rows = set::wide_members(self.techniques).filter(|&row| is_allowed(row, &TECHNIQUES[row]));
        rows.take_while(|_| !deadline.has_passed()).find_map(|row| Some((row, (TECHNIQUES[row].find)(self)?)))
    }

    fn advance(&mut self, ceiling: Grade) -> Option<Move> {
        let purpose = self.purpose;
        self.make_move(|technique| technique.grade <= ceiling && purpose.allows(technique))
    }

    fn make_move(&mut self, is_allowed: impl Fn(&Technique) -> bool) -> Option<Move> {
        let (row, deduction) = self.find(|_, technique| is_allowed(technique))?;
        self.apply(&deduction);
        self.uses[row] += 1;
        Some(Move { technique: &TECHNIQUES[row], deduction })
    }

    /// Works on, with no technique above `ceiling`, until `is_done`; false if it gets stuck or time is up first.
    pub fn work_until(&mut self, ceiling: Grade, mut is_done: impl FnMut(&Self) -> bool) -> bool {
        while !is_done(self) {
            let has_written = !self.is_for_a_person() && self.write_singles();
            if !has_written && self.advance(ceiling).is_none() {
                return false;
            }
        }
        true
    }

    /// Gets a person's sheet as far as `work_until` would, by the same suppositions and harder moves. Among lone
    /// cells, the other easy moves end in the same place in any order, so they are made with no care for their telling.
    pub(super) fn skim(&mut self, ceiling: Grade) {
        let is_all_lone = self.is_all_lone;
        let is_plain =
            |technique: &Technique| is_all_lone && technique.grade == Grade::Easy && technique.name != SUPPOSITION;
        loop {
            let purpose = std::mem::replace(&mut self.purpose, Purpose::Grading);
            while is_all_lone && (self.write_singles() || self.make_move(is_plain).is_some()) {}
            self.purpose = purpose;
            if self.make_move(|technique| technique.grade <= ceiling && !is_plain(technique)).is_none() {
                return;
            }
        }
    }

    /// As `work_until`, with the moves up to the medium grade that are quick to run out.
    pub fn work_directly(&mut self, is_done: impl Fn(&Self) -> bool) -> bool {
        const MOST: Rating = 30;
        let is_direct = |technique: &Technique| technique.grade <= Grade::Medium && technique.rating <= MOST;
        while !is_done(self) && (self.write_singles() || self.make_move(is_direct).is_some()) {}
        is_done(self)
    }

    /// As `work_until`, where only how far it gets matters. Techniques that seldom find anything here come last.
    pub fn work_loosely(&mut self, ceiling: Grade, is_done: impl Fn(&Self) -> bool) -> bool {
        let count = TECHNIQUES.partition_point(|technique| technique.grade <= ceiling);
        // `write_singles` stands in for the first row.
        let rows = self.techniques & ((1 << count) - 1) & !1;
        self.scratch.records.resize(TECHNIQUES.len(), Record::default());
        while !is_done(self) {
            if self.write_singles() {
                continue;
            }
            let is_promising = |sheet: &Self, row: usize| row < SINGLES || sheet.scratch.records[row].is_promising();
            let mut put_off: TechniqueSet = 0;
            let has_moved = set::wide_members(rows).any(|row| {
                let is_now = is_promising(self, row);
                put_off |= TechniqueSet::from(!is_now) << row;
                is_now && self.try_row(row)
            });
            if !has_moved && !set::wide_members(put_off).any(|row| self.try_row(row)) {
                return false;
            }
        }
        true
    }

    fn try_row(&mut self, row: usize) -> bool {
        if self.is_broken || self.is_full() || !self.purpose.allows(&TECHNIQUES[row]) || self.deadline.has_passed() {
            return false;
        }
        let found = (TECHNIQUES[row].find)(self);
        let record = &mut self.scratch.records[row];
        (record.tries, record.finds) = (record.tries + 1, record.finds + usize::from(found.is_some()));
        found.inspect(|deduction| self.apply(deduction)).is_some()
    }

    /// Writes in each cell that has one candidate, as the first row would with more ado. False if there is none.
    fn write_singles(&mut self) -> bool {
        let before = self.uses[0];
        while let Some(cell) = self.singles.pop_front().filter(|_| !self.is_broken) {
            self.uses[0] += usize::from(!self.is_placed(cell));
            self.place(cell, set::lowest(self.store.get(cell)));
        }
        self.uses[0] > before
    }

    /// Every move, as far as the techniques go.
    pub(super) fn walk(&mut self) -> Vec<Move> {
        std::iter::from_fn(|| self.advance(Grade::Diabolical)).collect()
    }

    pub fn techniques_used(&self) -> impl Iterator<Item = &'static Technique> {
        TECHNIQUES.iter().zip(&self.uses).filter(|&(_, &count)| count > 0).map(|(technique, _)| technique)
    }

    pub fn hardest_grade(&self) -> Grade {
        self.techniques_used().last().map_or(Grade::Easy, |technique| technique.grade)
    }

    /// Until it has, what it can finish owes nothing to the order of the moves.
    pub fn has_supposed(&self) -> bool {
        self.techniques_used().any(|technique| technique.name == SUPPOSITION)
    }

    /// It grows with each move that is more than a single, and far more with a hard one.
    pub fn effort(&self) -> usize {
        const OF_A_SINGLE: Rating = 14;
        let weight = |technique: &Technique| usize::from(technique.rating.saturating_sub(OF_A_SINGLE)).pow(3);
        TECHNIQUES.iter().zip(&self.uses).skip(SINGLES).map(|(technique, &count)| weight(technique) * count).sum()
    }

    pub fn grade(&self) -> Grade {
        if self.is_solved() { self.hardest_grade() } else { Grade::Diabolical }
    }
}
