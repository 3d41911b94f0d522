//! The counts of components, shared by the threads, within a bound on memory.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::narrow::low_u16;
const SHARDS: usize = 256;
const MAX_BYTES_A_SHARD: usize = 1 << 20;
/// What an entry takes besides its key.
const BYTES_AN_ENTRY: usize = 128;

#[derive(Default)]
struct Shard {
    /// Each count, with the guesses that it took.
    counts: FxHashMap<Box<[u64]>, (BigUint, u64)>,
    bytes: usize,
}

pub struct Cache(Vec<Mutex<Shard>>);

impl Default for Cache {
    fn default() -> Self {
        Self((0..SHARDS).map(|_| Mutex::default()).collect())
    }
}

fn bytes_of(key: &[u64]) -> usize {
    size_of_val(key) + BYTES_AN_ENTRY
}

impl Cache {
    fn shard(&self, key: &[u64]) -> MutexGuard<'_, Shard> {
        // The table itself uses the lowest bits and the highest.
        let index = usize::from(low_u16(FxBuildHasher.hash_one(key) >> 16)) % SHARDS;
        self.0[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An empty key stands for a component too large to keep.
    pub(super) fn get(&self, key: &[u64]) -> Option<BigUint> {
        self.shard(key).counts.get(key).map(|known| known.0.clone())
    }

    pub(super) fn put(&self, key: Box<[u64]>, count: BigUint, guesses: u64) {
        if key.is_empty() {
            return;
        }
        let mut shard = self.shard(&key);
        if shard.bytes > MAX_BYTES_A_SHARD {
            shard.forget_cheaper_half();
        }
        shard.bytes += bytes_of(&key);
        shard.counts.insert(key, (count, guesses));
    }
}

impl Shard {
    fn forget_cheaper_half(&mut self) {
        let mut costs: Vec<u64> = self.counts.values().map(|known| known.1).collect();
        let median = *costs.select_nth_unstable(self.counts.len() / 2).1;
        self.counts.retain(|_, known| known.1 > median);
        // Old entries must give way in time, however much they once cost.
        self.counts.values_mut().for_each(|known| known.1 -= known.1 / 4);
        self.bytes = self.counts.keys().map(|key| bytes_of(key)).sum();
    }
}
