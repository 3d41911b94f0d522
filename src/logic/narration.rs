//! Puts the moves that are shown into words, as the sheet stands at each.

use super::clues::merged;
use super::reason::Rating;
use super::techniques::{CLUE, NAKED_SINGLE};
use super::trim::{Candidate, Shown};
use super::walk::Move;
use super::{Deduction, Grounds, Reason, Removals, Sheet, Step};
use crate::model::{Set, Var, set};

/// Under a written rule, what a step takes at a glance becomes a step of its own past this length.
const MAX_WORDS: usize = 44;

/// A step in the making.
#[derive(Default)]
pub struct Telling {
    pub technique: &'static str,
    pub rating: Rating,
    pub grounds: Grounds,
    pub removed: Removals,
    pub settled: Vec<Candidate>,
    pub text: String,
}

/// One argument of a step.
struct Part {
    told: Telling,
    /// Its conclusion, in case it has to stand alone.
    losses: String,
}

impl Telling {
    fn take_in(&mut self, other: Self) {
        let Grounds { candidates, houses, clues, links } = other.grounds;
        self.grounds.candidates.extend(candidates);
        self.grounds.houses.extend(houses);
        self.grounds.clues.extend(clues);
        self.grounds.links.extend(links);
        self.removed.extend(other.removed);
        self.settled.extend(other.settled);
        // Two arguments under one rule name it once.
        let opening = other.text.split_inclusive(": ").next().filter(|it| it.ends_with(": ") && self.text.contains(it));
        let text = &other.text[opening.map_or(0, str::len)..];
        self.text += if self.text.is_empty() || text.is_empty() { "" } else { "; " };
        self.text += text;
    }
}

fn words(text: &str) -> usize {
    text.split_whitespace().count()
}

impl Sheet<'_> {
    /// Takes each step on this sheet, which is as it was before them.
    pub(super) fn narrate(&mut self, shown: &[Shown]) -> Vec<Step> {
        let mut tellings: Vec<Telling> = Vec::new();
        for step in shown {
            let is_sequel = step.made.deduction.reason.as_ref().is_some_and(|reason| reason.is_sequel(self));
            for telling in self.take_step(step) {
                match tellings.last_mut().filter(|_| is_sequel) {
                    Some(last) => last.take_in(Telling { text: String::new(), grounds: Grounds::default(), ..telling }),
                    None => tellings.push(telling),
                }
            }
        }
        tellings.into_iter().map(|telling| self.step(telling)).collect()
    }

    fn take_step(&mut self, step: &Shown) -> Vec<Telling> {
        let mut arguments: Vec<(&Move, &dyn Reason, Removals)> = Vec::new();
        for (made, removals) in step.glances.iter().map(|(made, it)| (*made, it)).chain([(step.made, &step.removals)]) {
            let Some(reason) = made.deduction.reason.as_deref() else { continue };
            let earlier = arguments.iter().position(|it| reason.topic().is_some() && it.1.topic() == reason.topic());
            let earlier = earlier.map(|index| arguments.remove(index).2).unwrap_or_default();
            arguments.push((made, reason, merged(earlier.into_iter().chain(removals.iter().copied()))));
        }
        let Some((_, reason, removals)) = arguments.pop() else { return Vec::new() };
        let glances: Vec<Part> =
            arguments.into_iter().filter_map(|(made, reason, removals)| self.glance(made, reason, &removals)).collect();
        let has_premises = glances.iter().any(|glance| !glance.told.text.is_empty());
        let Some((last, opens_with_value)) = self.conclusion(step, reason, &removals) else { return Vec::new() };
        let mut whole = Telling { technique: last.technique, rating: last.rating, ..Telling::default() };
        let (mut tellings, mut length) = (Vec::new(), words(&last.text) + 1);
        // The last glances stay with the conclusion, as far as there is room.
        let fits = |glance: &&Part| {
            length += words(&glance.told.text);
            length <= MAX_WORDS || !self.has_written_rules
        };
        let apart = glances.len() - glances.iter().rev().take_while(fits).count();
        for (index, Part { mut told, losses }) in glances.into_iter().enumerate() {
            if index < apart && !told.text.is_empty() {
                told.text += &format!(", so {losses}");
                tellings.push(told);
            } else {
                whole.take_in(told);
            }
        }
        let link = if opens_with_value && has_premises && !whole.text.is_empty() { "so " } else { "" };
        whole.take_in(Telling { text: format!("{link}{}", last.text), ..last });
        tellings.push(whole);
        tellings
    }

    fn argue(&mut self, made: &Move, reason: &dyn Reason, removals: &Removals) -> Telling {
        let (grounds, text) = (reason.grounds(self), reason.tell(self, removals));
        let (technique, rating) = (made.technique.name, made.rating());
        Telling { technique, rating, grounds, removed: removals.clone(), settled: Vec::new(), text }
    }

    fn glance(&mut self, made: &Move, reason: &dyn Reason, removals: &[(Var, Set)]) -> Option<Part> {
        let removals = Some(self.still_marked(removals)).filter(|removals| !removals.is_empty())?;
        let told = match reason.goes_without_saying(self) {
            true => Telling { technique: CLUE, removed: removals.clone(), ..Telling::default() },
            false => self.argue(made, reason, &removals),
        };
        let losses = if self.has_written_rules { self.losses(&removals) } else { String::new() };
        self.apply(&Deduction::bare(None, removals));
        Some(Part { told, losses })
    }

    /// The step's own argument with what follows, and whether it opens with the value. `None` if nothing is left to say.
    fn conclusion(&mut self, step: &Shown, reason: &dyn Reason, removals: &[(Var, Set)]) -> Option<(Telling, bool)> {
        let (removals, is_single) = (self.still_marked(removals), step.made.deduction.placement.is_some());
        let placement = step.placement.filter(|&(cell, _)| !self.is_placed(cell));
        if placement.is_none() && removals.is_empty() {
            return None;
        }
        let mut told = self.argue(step.made, reason, &removals);
        let is_settled =
            |&&(cell, lost): &&(Var, Set)| self.is_lone(cell) && set::is_single(self.store.get(cell) & !lost);
        let settled =
            removals.iter().filter(is_settled).map(|&(cell, lost)| (cell, set::lowest(self.store.get(cell) & !lost)));
        told.settled = placement.into_iter().chain(settled.filter(|&it| Some(it) != placement)).collect();
        let placed = placement.filter(|&(cell, _)| !self.is_lone(cell) || removals.iter().all(|it| it.0 != cell));
        let others: Removals = removals.iter().copied().filter(|it| placed.is_none_or(|own| own.0 != it.0)).collect();
        let placed = placed.map(|(cell, value)| format!("{} is {}", self.cell(cell), self.puzzle.word_of(cell, value)));
        let argument = std::mem::take(&mut told.text);
        let outcome = reason.outcome(self, &removals).filter(|_| placed.is_none());
        told.text = match placed {
            Some(placed) if is_single => format!("{placed}, {argument}"),
            // An earlier step may have taken the same from the clue at a glance.
            Some(placed) if removals.is_empty() => {
                told.technique = NAKED_SINGLE;
                format!("{placed}, its only candidate left")
            }
            Some(placed) if others.is_empty() => format!("{argument}, so {placed}"),
            Some(placed) => format!("{argument}, so {placed}, and {}", self.losses(&others)),
            None => format!("{argument}, so {}", outcome.unwrap_or_else(|| self.losses(&removals))),
        };
        let opens_with_value = removals.is_empty();
        self.apply(&Deduction::bare(None, removals));
        told.settled.iter().for_each(|&(cell, value)| self.place(cell, value));
        Some((told, opens_with_value))
    }

    fn still_marked(&self, removals: &[(Var, Set)]) -> Removals {
        removals.iter().map(|&(var, values)| (var, values & self.marks(var))).filter(|it| it.1 != 0).collect()
    }
}
