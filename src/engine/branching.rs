//! Chooses the next guess: where the fewest candidates meet the most failures.

use crate::model::{Board, Set, Var, set};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Whatever looks quickest.
    Any,
    /// The first open variable and its least value, so that solutions come lowest first.
    Reading,
}

pub struct Brancher {
    pub order: Order,
    pub weights: Vec<f32>,

    /// What a failure adds. It grows, so that recent failures count for more.
    increment: f32,
    pub growth: f32,
    /// The value that each variable last had, which a restart tries again.
    preferred: Vec<Set>,
    pub k: [f32; 8],
    pub last: Option<Var>,
    pub vw: Vec<f32>,
}

pub fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

impl Brancher {
    pub fn new(vars: usize) -> Self {
        Self {
            order: Order::Any,
            weights: vec![1.0; vars],
            increment: 1.0,
            growth: knob("BG", 1.0) as f32,
            last: None,
            vw: vec![0.0; 64],
            k: [
                knob("DEC", 1.0),
                knob("SCO", 1.0),
                knob("NORM", 0.0),
                knob("STICK", 0.0),
                knob("TWO", 1.0),
                knob("VAL", 0.0),
                knob("POW", 1.0),
                knob("DEEP", 0.0),
            ]
            .map(|x| x as f32),
            preferred: vec![0; vars],
        }
    }

    #[inline]
    pub fn blame(&mut self, var: Var) {
        self.weights[var] += self.increment;
    }

    pub fn blame_by(&mut self, var: Var, w: f32) {
        self.weights[var] += self.increment * w;
    }
    pub fn blame_value(&mut self, v: Set) {
        self.vw[set::lowest(v)] += self.increment;
    }
    /// Ends the blame for one failure.
    pub fn age(&mut self) {
        const CEILING: f32 = 1e20;
        self.increment *= self.growth;
        if self.increment > CEILING {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / CEILING).max(1.0 / CEILING));
            self.increment /= CEILING;
            self.vw.iter_mut().for_each(|w| *w /= CEILING);
        }
    }

    pub fn remember(&mut self, domains: &[Set]) {
        for (preferred, &domain) in self.preferred.iter_mut().zip(domains) {
            *preferred = if set::is_single(domain) { domain } else { *preferred };
        }
    }

    pub fn prefer(&mut self, values: impl Iterator<Item = Set>) {
        self.preferred.iter_mut().zip(values).for_each(|(preferred, value)| *preferred = value);
    }

    /// A variable and the one value to try in it; `None` once every variable is fixed.
    pub fn choose(&self, board: &Board, domains: &[Set]) -> Option<(Var, Set)> {
        if self.order == Order::Reading {
            let var = domains.iter().position(|&domain| !set::is_single(domain))?;
            return Some((var, set::lowest_bit(domains[var])));
        }
        let (mut var, mut score) = (0, 0.0);
        let hot = if self.k[5] > 0.0 {
            set::only((0..board.size).max_by(|&a, &b| self.vw[a].total_cmp(&self.vw[b])).unwrap())
        } else {
            0
        };
        for (candidate, (&domain, &weight)) in domains.iter().zip(&self.weights).enumerate() {
            let mut urgency = weight * SHARE[set::count(domain)];
            if self.k[6] > 1.0 {
                urgency *= SHARE[set::count(domain)] * 2.0;
            }
            if domain & hot != 0 {
                urgency *= 1.0 + self.k[5];
            }
            if Some(candidate) == self.last {
                urgency *= 1.0 + self.k[3];
            }
            if urgency > score {
                (var, score) = (candidate, urgency);
            }
        }
        if score == 0.0 {
            return None;
        }
        let domain = domains[var];
        if self.k[4] > 0.0
            && set::count(domain) > 2
            && let Some(place) = self.two_places(board, domains, var, score / self.k[4])
        {
            return Some(place);
        }
        let preferred = if domain & hot != 0 { hot } else { self.preferred[var] & domain };
        Some((var, set::lowest_bit(if preferred == 0 { domain } else { preferred })))
    }

    /// A value with two places in a house of `var`, if that choice is more urgent than `score`.
    fn two_places(&self, board: &Board, domains: &[Set], var: Var, mut score: f32) -> Option<(Var, Set)> {
        let mut best = None;
        for &index in board.houses_of(var) {
            let house = board.house(index);
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for &member in house {
                thrice |= twice & domains[member];
                twice |= once & domains[member];
                once |= domains[member];
            }
            let paired = twice & !thrice & domains[var];
            for &other in house.iter().filter(|&&other| other != var && domains[other] & paired != 0) {
                let urgency = (self.weights[var] + self.weights[other]) / 2.0 * SHARE[2];
                if urgency > score {
                    (best, score) = (Some((var, set::lowest_bit(domains[other] & paired))), urgency);
                }
            }
        }
        best
    }
}

/// One over a number of candidates, and 0 for a fixed variable.
static SHARE: [f32; 65] = {
    let (mut shares, mut count) = ([0.0; 65], 2);
    while count <= 64 {
        shares[count] = 1.0 / count as f32;
        count += 1;
    }
    shares
};
