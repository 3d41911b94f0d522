//! At least so many of some two-way choices are taken: one in a slot at most, and none in two slots in a row.

use smallvec::SmallVec;

use crate::engine::{Conflict, Constraint, Explanation, Pruned, Store};
use crate::model::{Literal, Set, Var, set};

const TAKEN: Set = 0b10;

/// It adds only what the spacing means for the count. Other constraints state both.
#[derive(Clone)]
pub struct SpacedCount {
    /// Slot after slot. There are no more slots than a set has members.
    pub vars: Vec<Var>,
    pub slot_size: usize,
    pub count: usize,
}

/// Every other one of each run of positions, from its first. No choice that keeps the spacing has more.
fn packed_low(mut open: Set) -> Set {
    let mut packed = 0;
    while open != 0 {
        let first = set::lowest_bit(open);
        (packed, open) = (packed | first, open & !(first | first << 1));
    }
    packed
}

/// What is known of the slots.
#[derive(Clone, Copy)]
struct Slots {
    open: Set,
    taken: Set,
}

impl Slots {
    fn usable(self) -> Set {
        self.open & !(self.taken << 1 | self.taken >> 1)
    }

    fn room(self) -> usize {
        set::count(packed_low(self.usable()))
    }
}

impl SpacedCount {
    fn slot(&self, position: usize) -> &[Var] {
        &self.vars[position * self.slot_size..][..self.slot_size]
    }

    fn slots(&self, domains: &[Set]) -> Slots {
        let mut slots = Slots { open: 0, taken: 0 };
        for (position, slot) in self.vars.chunks(self.slot_size).enumerate() {
            for &var in slot {
                slots.open |= Set::from(domains[var] & TAKEN != 0) << position;
                slots.taken |= Set::from(domains[var] == TAKEN) << position;
            }
        }
        slots
    }
}

impl Constraint for SpacedCount {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let slots = self.slots(store.domains());
        if slots.room() != self.count {
            return if slots.room() < self.count { Err(Conflict) } else { Ok(()) };
        }
        // A run that packs alike from both its ends has only that way.
        let usable = slots.usable();
        let forced = packed_low(usable) & packed_low(usable.reverse_bits()).reverse_bits() & !slots.taken;
        for position in set::members(forced) {
            let mut takers = self.slot(position).iter().filter(|&&var| store.get(var) & TAKEN != 0);
            if let (Some(&only), None) = (takers.next(), takers.next()) {
                store.keep(only, TAKEN)?;
            }
        }
        for position in set::members(usable & forced << 1 & forced >> 1) {
            self.slot(position).iter().try_for_each(|&var| store.remove(var, TAKEN))?;
        }
        Ok(())
    }

    fn explain(&mut self, why: &mut Explanation) -> bool {
        let mut slots = self.slots(why.domains);
        if slots.room() >= self.count {
            return false;
        }
        let known = set::first(self.vars.len() / self.slot_size) & !slots.open | slots.taken;
        let mut known: SmallVec<[usize; 32]> = set::members(known).collect();
        known.sort_unstable_by_key(|&at| std::cmp::Reverse(self.slot(at).iter().map(|&var| why.price(var)).max()));
        for position in known {
            let (bit, slot) = (set::only(position), self.slot(position));
            let without = Slots { open: slots.open | bit, taken: slots.taken & !bit };
            if without.room() < self.count {
                slots = without;
            } else if let Some(&var) = slot.iter().find(|&&var| why.domains[var] == TAKEN) {
                why.literals.push(Literal { var, values: TAKEN });
            } else {
                why.literals.extend(slot.iter().map(|&var| Literal { var, values: !TAKEN }));
            }
        }
        true
    }
}
