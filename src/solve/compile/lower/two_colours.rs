//! What follows where some cells are connected, and so are all the rest. Two paths on a plane cannot cross.

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::model::rim_of;
use crate::model::terms::{Fact, Place, Truth};

impl Lowering<'_> {
    /// `conditions` must all hold.
    pub fn part_two_colours(&mut self, conditions: &[Truth]) {
        let members_of = |condition: &Truth| match *condition {
            Truth::Fact(id, true) => match self.terms.fact(id) {
                Fact::Connected(members) => Some(members.clone()),
                _ => None,
            },
            _ => None,
        };
        let groups: Vec<_> = conditions.iter().filter_map(members_of).take(MAX_GROUPS).collect();
        for (index, group) in groups.iter().enumerate() {
            let opposite: Vec<_> = group.iter().map(|&(place, truth)| (place, self.terms.not(truth))).collect();
            if groups[..index].iter().any(|earlier| earlier[..] == opposite[..]) {
                self.forbid_crossings(group);
            }
        }
    }

    /// The colours cross in a 2x2 chequerboard, and where they change more than twice round the rim.
    fn forbid_crossings(&mut self, members: &[(Place, Truth)]) {
        let colours: FxHashMap<Place, _> =
            members.iter().map(|&(place, truth)| (place, self.exact_literal(truth))).collect();
        for &((row, column), _) in members {
            let block =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, across)| colours.get(&(row + down, column + across)));
            if let [Some(&a), Some(&b), Some(&c), Some(&d)] = block {
                self.clause(&[a, !b, !c, d], []);
                self.clause(&[!a, b, c, !d], []);
            }
        }
        let truth_at = |place: Place| Some(members[members.binary_search_by_key(&place, |&(own, _)| own).ok()?].1);
        let rim = rim_of(members.iter().map(|&(place, _)| place));
        let Some(rim) = rim.and_then(|rim| rim.into_iter().map(truth_at).collect::<Option<Vec<_>>>()) else { return };
        let change = |index: usize| {
            let (here, next) = (rim[index], rim[(index + 1) % rim.len()]);
            let ends = self.terms.and(here, self.terms.not(next));
            (self.terms.indicator(ends), 1)
        };
        let changes: Vec<_> = (0..rim.len()).map(change).collect();
        let ends_once = self.terms.compare(&changes, 1, false);
        self.require(ends_once, &[]);
    }
}

/// Each is compared with all those before it.
const MAX_GROUPS: usize = 16;
