//! Some lists of literals, each counted as far as its first false one, make a total.

use smallvec::SmallVec;

use crate::engine::{Conflict, Constraint, Pruned, Store};
use crate::model::{Literal, Set, Var, set};

#[derive(Clone)]
pub struct LeadingTotal {
    lists: Vec<Vec<Literal>>,
    vars: Vec<Var>,
    total: usize,
}

impl LeadingTotal {
    /// No variable comes twice. The total and the length of each list are less than `set::MAX_VALUES`.
    pub fn new(lists: Vec<Vec<Literal>>, total: usize) -> Self {
        Self { vars: lists.iter().flatten().map(|literal| literal.var).collect(), lists, total }
    }
}

/// What a list can count for.
fn counts_of(list: &[Literal], domains: &[Set]) -> Set {
    let mut counts = 0;
    for (count, literal) in list.iter().enumerate() {
        counts |= Set::from(!literal.is_true(domains)) << count;
        if literal.is_false(domains) {
            return counts;
        }
    }
    counts | set::only(list.len())
}

impl Constraint for LeadingTotal {
    fn scope(&self) -> &[Var] {
        &self.vars
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        // For each list: its counts, and the totals that those before it can make.
        let (mut stages, mut totals) = (SmallVec::<[[Set; 2]; 4]>::new(), 1);
        for list in &self.lists {
            let counts = counts_of(list, store.domains());
            stages.push([counts, totals]);
            totals = set::members(counts).fold(0, |all, count| all | totals << count);
        }
        let mut wanted = totals & set::only(self.total);
        if wanted == 0 {
            return Err(Conflict);
        }
        for (list, &[counts, before]) in self.lists.iter().zip(&stages).rev() {
            if set::is_single(counts) {
                wanted >>= set::lowest(counts);
                continue;
            }
            let (mut fitting, mut wanted_before) = (0, 0);
            for count in set::members(counts) {
                let starts = wanted >> count & before;
                (fitting, wanted_before) = (fitting | Set::from(starts != 0) << count, wanted_before | starts);
            }
            if fitting != counts {
                let (sure, rest) = list.split_at(set::lowest(fitting));
                sure.iter().try_for_each(|literal| store.keep(literal.var, literal.values))?;
                if let Some(last) = rest.first().filter(|_| set::is_single(fitting)) {
                    store.remove(last.var, last.values)?;
                }
            }
            wanted = wanted_before;
        }
        Ok(())
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn is_exact_alone(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::Random;

    const VARS: usize = 6;
    const VALUES: usize = 3;

    /// The values of each variable in some way to make the total.
    fn supported(lists: &[Vec<Literal>], total: usize, domains: &[Set]) -> Vec<Set> {
        let mut supported = vec![0; VARS];
        for code in 0..VALUES.pow(VARS as u32) {
            let way: Vec<Set> = (0..VARS).map(|var| set::only(code / VALUES.pow(var as u32) % VALUES)).collect();
            let count = |list: &Vec<Literal>| list.iter().take_while(|literal| literal.is_true(&way)).count();
            if (0..VARS).all(|var| way[var] & domains[var] != 0) && lists.iter().map(count).sum::<usize>() == total {
                (0..VARS).for_each(|var| supported[var] |= way[var]);
            }
        }
        supported
    }

    #[test]
    fn it_leaves_just_the_values_that_some_way_has() {
        let (random, mut narrowed) = (&mut Random::new(26, 0), 0);
        for _ in 0..400 {
            let mut lists = vec![Vec::new(); 3];
            for var in random.shuffled(0..VARS) {
                lists[random.below(3)].push(Literal { var, values: 1 + random.below(6) as Set });
            }
            let domains: Vec<Set> = (0..VARS).map(|_| random.pick(&[7, 7, 7, 7, 6, 5, 3, 4, 2, 1]).unwrap()).collect();
            let (total, mut store) = (random.below(VARS + 1), Store::new(domains.clone(), Vec::new()));
            let expected = Some(supported(&lists, total, &domains)).filter(|left| left[0] != 0);
            let outcome = LeadingTotal::new(lists.clone(), total).propagate(&mut store);
            assert_eq!(outcome.ok().map(|()| store.domains()), expected.as_deref(), "{lists:?} {total} {domains:?}");
            narrowed += usize::from(expected.is_some_and(|left| left != domains));
        }
        assert!(narrowed > 50, "{narrowed}");
    }
}
