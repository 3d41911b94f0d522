//! The variables that a term rests on.

use rustc_hash::FxHashSet;

use super::{Number, Part, Terms, Truth};
use crate::model::Var;

const MAX_LISTED: usize = 4;

/// A few variables in order of appearance, or the fact that there are more.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    vars: [u32; MAX_LISTED],
    count: u8,
}

impl Scope {
    #[inline]
    pub fn of(var: u32) -> Self {
        Self { vars: [var; MAX_LISTED], count: 1 }
    }

    /// `None` if they are many.
    #[inline]
    pub fn vars(&self) -> Option<&[u32]> {
        self.vars.get(..self.count.into())
    }

    #[inline]
    pub fn add(&mut self, other: Self) {
        let Some(vars) = other.vars() else { return *self = other };
        for &var in vars {
            let Some(known) = self.vars() else { return };
            if known.iter().all(|&it| it != var) {
                self.vars.get_mut(usize::from(self.count)).into_iter().for_each(|slot| *slot = var);
                self.count += 1;
            }
        }
    }
}

impl Terms {
    /// All the variables under some truths, in order of appearance.
    pub fn vars_under(&self, truths: &[Truth]) -> Vec<Var> {
        self.vars_of_parts(truths.iter().map(|&truth| Part::Truth(truth)))
    }

    pub fn vars_of_numbers(&self, numbers: impl Iterator<Item = Number> + Clone) -> Vec<Var> {
        self.vars_of_parts(numbers.map(Part::Number))
    }

    fn vars_of_parts(&self, parts: impl Iterator<Item = Part> + Clone) -> Vec<Var> {
        /// Smaller terms are quicker to go through than to remember the parts of.
        const MAX_SIZE: u32 = 120;
        let mut vars = Vec::with_capacity(16);
        match parts.clone().try_fold(MAX_SIZE, |room, part| room.checked_sub(self.part_extent(part).size)) {
            Some(_) => parts.for_each(|part| self.gather_few(part, &mut vars)),
            None => {
                let mut seen = FxHashSet::default();
                parts.for_each(|part| self.gather(part, &mut vars, &mut seen));
            }
        }
        vars
    }

    fn gather_few(&self, part: Part, vars: &mut Vec<Var>) {
        let scope = self.part_extent(part).scope;
        let Some(few) = scope.vars() else { return self.each_part_of(part, &mut |inner| self.gather_few(inner, vars)) };
        for var in few.iter().map(|&var| var as Var) {
            if !vars.contains(&var) {
                vars.push(var);
            }
        }
    }

    fn gather(&self, part: Part, vars: &mut Vec<Var>, seen: &mut FxHashSet<Part>) {
        if let Some(few) = self.part_extent(part).scope.vars() {
            vars.extend(few.iter().filter(|&&var| seen.insert(Part::Number(Number::Var(var)))).map(|&var| var as Var));
        } else if seen.insert(part) {
            self.each_part_of(part, &mut |inner| self.gather(inner, vars, seen));
        }
    }

    /// Whether a truth rests on a network or a shape.
    pub fn is_about_networks(&self, truth: Truth) -> bool {
        let is_direct =
            |part: &Truth| matches!(*part, Truth::Fact(id, _) if matches!(self.fact(id), super::Fact::Network(_)));
        self.truth_extent(truth).size > super::MAX_SHAPE_SIZE
            && (self.conjuncts(&self.not(truth)).iter().any(is_direct)
                || self.has_network_under(Part::Truth(truth), &mut FxHashSet::default()))
    }

    fn has_network_under(&self, part: Part, seen: &mut FxHashSet<Part>) -> bool {
        let mut is_found = match part {
            _ if self.part_extent(part).size <= super::MAX_SHAPE_SIZE || !seen.insert(part) => return false,
            Part::Network(_) => return true,
            Part::Truth(Truth::Fact(id, _)) => matches!(self.fact(id), super::Fact::Network(_)),
            _ => false,
        };
        self.each_part_of(part, &mut |inner| is_found = is_found || self.has_network_under(inner, seen));
        is_found
    }
}
