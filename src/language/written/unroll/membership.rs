//! `is in`. A long list that has a name is gone through once, however many cells are sought in it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Unroller;
use super::fault::Outcome;
use super::value::{List, Member, Value};
use crate::model::Site;
use crate::model::terms::{FALSE, Truth};

const MIN_INDEXED_MEMBERS: usize = 10;
/// More than the largest board has in all of its maps.
const MAX_INDEXED_MEMBERS: usize = 1 << 19;

#[derive(Default)]
pub struct Indexes {
    by_address: FxHashMap<usize, Index>,
    members: usize,
}

struct Index {
    /// Holding the list keeps its address from being used again.
    _list: List,
    presences: FxHashMap<Site, Truth>,
}

fn is_somewhere(member: &&Member) -> bool {
    !matches!(member.value, Value::NoCell)
}

impl Unroller<'_> {
    pub(super) fn is_in(&mut self, place: Site, list: &Value) -> Outcome<Truth> {
        if let Value::Cluster(cluster) = list
            && let Some(truth) = self.has_site(cluster, place)
        {
            return Ok(truth);
        } else if let Value::List(long) = list
            && long.len() >= MIN_INDEXED_MEMBERS
            && long.is_shared()
        {
            let address = long.as_ptr().addr();
            if !self.indexes.by_address.contains_key(&address) {
                self.add_index(long, address)?;
            }
            return Ok(self.indexes.by_address[&address].presences.get(&place).copied().unwrap_or(FALSE));
        }
        let mut presences = SmallVec::<[Truth; 4]>::new();
        for member in self.list(list)?.iter().filter(is_somewhere) {
            presences.extend((self.site(&member.value)? == place).then_some(member.is_present));
        }
        Ok(self.terms.any(&presences))
    }

    fn add_index(&mut self, list: &List, address: usize) -> Outcome<()> {
        self.charge(list.len())?;
        let mut cases = FxHashMap::<Site, SmallVec<[Truth; 1]>>::default();
        for member in list.iter().filter(is_somewhere) {
            cases.entry(self.site(&member.value)?).or_default().push(member.is_present);
        }
        let mut presence = |cases: &[Truth]| if let [only] = *cases { only } else { self.terms.any(cases) };
        let presences = cases.iter().map(|(&place, cases)| (place, presence(cases))).collect();
        if self.indexes.members + list.len() > MAX_INDEXED_MEMBERS {
            self.indexes = Indexes::default();
        }
        self.indexes.members += list.len();
        self.indexes.by_address.insert(address, Index { _list: list.clone(), presences });
        Ok(())
    }
}
