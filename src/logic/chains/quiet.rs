//! The candidates whose suppositions led to no proof, kept until something that they looked at changes.

use crate::model::{Set, Var, set};

/// Some variables, and on a large board those next to them in order.
#[derive(Clone, Copy, Default)]
pub struct Footprint([u64; 4]);

impl Footprint {
    const BITS: usize = 256;

    pub fn of(vars: impl IntoIterator<Item = Var>, var_count: usize) -> Self {
        let (mut words, shift) = ([0; 4], var_count.div_ceil(Self::BITS).next_power_of_two().ilog2());
        vars.into_iter().map(|var| var >> shift).for_each(|bit| words[bit / 64] |= 1 << (bit % 64));
        Self(words)
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |shared, (own, other)| shared | own & other) != 0
    }
}

#[derive(Clone, Copy)]
pub struct Trace {
    /// What the supposition looked at.
    pub footprint: Footprint,
    /// The most links that it was allowed.
    pub most_followed: usize,
}

#[derive(Default)]
pub struct QuietCandidates {
    /// Those on which the traces hold.
    domains: Vec<Set>,
    /// For each variable, the values that have a trace.
    traced: Vec<Set>,
    /// `stride` for each variable.
    traces: Vec<Trace>,
    stride: usize,
}

impl QuietCandidates {
    /// Forgets each trace that looked at a variable whose candidates are not as they were.
    pub fn catch_up(&mut self, domains: &[Set], stride: usize) {
        if stride > self.stride {
            let blank = Trace { footprint: Footprint::default(), most_followed: 0 };
            let (traced, traces) = (vec![0; domains.len()], vec![blank; domains.len() * stride]);
            return *self = Self { domains: domains.to_vec(), traced, traces, stride };
        }
        if domains == self.domains {
            return;
        }
        let changed = (0..).zip(domains.iter().zip(&self.domains)).filter(|(_, (now, then))| now != then);
        let changed = Footprint::of(changed.map(|(var, _)| var), domains.len());
        for (var, traced) in self.traced.iter_mut().enumerate().filter(|(_, traced)| **traced != 0) {
            // Nobody asks about a settled variable, and to open it again is a change.
            for value in set::members(std::mem::take(traced)).take_while(|_| !set::is_single(domains[var])) {
                *traced |= Set::from(!self.traces[var * self.stride + value].footprint.meets(changed)) << value;
            }
        }
        self.domains.copy_from_slice(domains);
    }

    /// Takes some variables to have changed.
    pub fn forget(&mut self, vars: impl Iterator<Item = Var>) {
        vars.for_each(|var| self.domains[var] = 0);
    }

    #[inline]
    pub fn has(&self, var: Var, value: usize, most_followed: usize) -> bool {
        self.traced[var] >> value & 1 == 1 && self.traces[var * self.stride + value].most_followed >= most_followed
    }

    #[inline]
    pub fn note(&mut self, var: Var, value: usize, trace: Trace) {
        self.traced[var] |= 1 << value;
        self.traces[var * self.stride + value] = trace;
    }
}
