//! About how many solutions there are, where they are too many to count.

use std::f64::consts::LN_10;
use std::fmt;
use std::time::Duration;

use super::Stopped;
use super::count::{Count, Counting};
use crate::engine::{Budget, Sampler, ln_of_sum, share};
use crate::language::puzzle::CheckedPuzzle;
use crate::model::narrow::{to_index, whole};
use crate::solve::compile::{Effort, NoModel, compile};

/// Independent samplers, whose spread gives the interval.
const STREAMS: u64 = 16;
/// Student's t for 95% and 15 degrees of freedom.
const T_95: f64 = 2.131;
/// Effort is counted and not timed, so that a figure repeats. These take about half a second of one core.
const WORK_A_SECOND: f64 = 3.5e8;
const GUESSES_A_SECOND: f64 = 1.0e5;
const FIRST_EXACT_GUESSES: u64 = 20_000;
/// An interval this narrow ends the work.
const CLOSE_ENOUGH: f64 = 0.002;
const ROUNDS: u32 = 5;

/// A number of solutions, with an interval that holds the true one about 95 times in 100.
///
/// `Display` gives "about 6.67e21 (95% interval 6.61e21 to 6.73e21)", or "exactly 288".
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The natural logarithms of the figure, and of the low and high ends.
    logarithms: [f64; 3],
    exact: Option<Count>,
}

impl Estimate {
    /// The figure. Past about 1e308 it is infinite, and only `Display` can tell it.
    pub fn value(&self) -> f64 {
        self.number(0)
    }

    /// The low and high ends of the interval.
    pub fn interval(&self) -> (f64, f64) {
        (self.number(1), self.number(2))
    }

    /// The number of solutions, where there proved to be few enough to count.
    pub fn exact(&self) -> Option<&Count> {
        self.exact.as_ref()
    }

    fn number(&self, index: usize) -> f64 {
        self.numerals()[index].parse().unwrap_or(f64::INFINITY)
    }

    /// The figure and the two ends as JSON numbers, with the digits that the interval warrants.
    pub(crate) fn numerals(&self) -> [String; 3] {
        let [_, low, high] = self.logarithms;
        let digits = to_index(whole((2.0 - (high - low).log10()).clamp(2.0, 6.0)));
        let roundings: [fn(f64) -> f64; 3] = [f64::round, f64::floor, f64::ceil];
        std::array::from_fn(|index| match &self.exact {
            Some(count) => count.to_string(),
            None => numeral(self.logarithms[index], digits, roundings[index]),
        })
    }

    fn exactly(count: Count) -> Self {
        Self { logarithms: [0.0; 3], exact: Some(count) }
    }

    /// From the logarithms of each stream's mean. `None` if no stream has found a solution.
    fn of_streams(means: &[f64], at_least: f64) -> Option<Self> {
        let count = means.len() as f64;
        let mean =
            Some(means.iter().copied().fold(f64::NEG_INFINITY, ln_of_sum) - count.ln()).filter(|it| it.is_finite())?;
        let variance = |items: Vec<f64>| {
            let mean = items.iter().sum::<f64>() / count;
            (mean, items.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0))
        };
        let margin = T_95 * (variance(means.iter().map(|it| (it - mean).exp()).collect()).1 / count).sqrt();
        // Where the streams differ by orders of magnitude, the truth tends to lie above them all. Cox's bound for a
        // log-normal mean allows for that.
        let (centre, spread) = variance(means.to_vec());
        let cox = centre + spread / 2.0 + T_95 * (spread / count + spread * spread / (2.0 * (count - 1.0))).sqrt();
        let logarithms = [mean, mean - margin, (mean + margin).max(cox)].map(|it| it.max(at_least));
        Some(Self { logarithms, exact: None })
    }
}

fn numeral(logarithm: f64, digits: usize, round: fn(f64) -> f64) -> String {
    let exponent = (logarithm / LN_10).floor();
    if exponent < 6.0 {
        return round(logarithm.exp()).to_string();
    }
    let scale = (1..digits).map(|_| 10.0).product::<f64>();
    let mantissa = round((logarithm - exponent * LN_10).exp() * scale) / scale;
    let (mantissa, exponent) = if mantissa >= 10.0 { (1.0, exponent + 1.0) } else { (mantissa, exponent) };
    format!("{mantissa:.*}e{exponent}", digits - 1)
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [figure, low, high] = self.numerals();
        match self.exact {
            Some(_) => write!(formatter, "exactly {figure}"),
            None => write!(formatter, "about {figure} (95% interval {low} to {high})"),
        }
    }
}

/// Works for about a second, or for up to `time`. It is stopped if solutions are too rare to sample, yet slow to count.
pub fn estimate(puzzle: &CheckedPuzzle, time: Option<Duration>, budget: &mut Budget) -> Result<Estimate, Stopped> {
    let seconds = time.map_or(1.0, |time| time.as_secs_f64());
    let guesses = whole(seconds * GUESSES_A_SECOND);
    let count = |guesses: u64, budget: &mut Budget| {
        // Threads that share a cache finish in a number of guesses that varies, and the kernel's are cheaper.
        let (threads, uses_kernels) = (budget.threads, budget.uses_kernels);
        (budget.threads, budget.uses_kernels) = (1, false);
        let mut counting = Counting { limit: None, progress: &mut |_| {}, found: 0.into() };
        let outcome = budget.lend(guesses, |budget| counting.run(puzzle, budget));
        (budget.threads, budget.uses_kernels) = (threads, uses_kernels);
        match outcome {
            Ok(()) => Ok(Estimate::exactly(counting.found)),
            Err(Stopped) => Err(counting.found),
        }
    };
    let scaled = |guesses: u64| guesses.saturating_mul(81) / puzzle.var_count().max(81) as u64;
    let found = match count(scaled(FIRST_EXACT_GUESSES.min(guesses / 4)), budget) {
        Ok(exact) => return Ok(exact),
        Err(found) => found.to_u64().unwrap_or(u64::MAX).max(1),
    };
    let sampler = match compile(puzzle, Effort::Counting, budget.deadline) {
        Ok(model) => Sampler::new(model, budget),
        Err(NoModel::Impossible) => return Ok(Estimate::exactly(0.into())),
        Err(NoModel::Stopped) => return Err(Stopped),
    };
    let sampled = sampler.and_then(|it| sample(&it, seconds * WORK_A_SECOND, (found as f64).ln(), budget));
    sampled.map_or_else(|| count(scaled(guesses), budget).map_err(|_| Stopped), Ok)
}

pub(super) fn sample(first: &Sampler, work: f64, at_least: f64, budget: &mut Budget) -> Option<Estimate> {
    let own = Budget::of_guesses(u64::MAX, budget.deadline);
    let mut streams: Vec<(Sampler, Budget)> = (0..STREAMS).map(|stream| (first.with_stream(stream), own)).collect();
    let mut estimate = None;
    // A small first round suits any allowance, and keeps the streams level if the deadline comes.
    let rounds = ROUNDS + whole(work / WORK_A_SECOND).max(1).ilog2();
    for halvings in (0..rounds.min(60)).rev() {
        let work = whole(work / STREAMS as f64) >> halvings;
        share(budget.threads, &mut streams, |(sampler, own)| sampler.run(work, own));
        if budget.is_late() {
            break;
        }
        let means: Vec<f64> = streams.iter().map(|(it, _)| it.total - (it.descents.max(1) as f64).ln()).collect();
        estimate = Estimate::of_streams(&means, at_least);
        if halvings + ROUNDS <= rounds
            && estimate.as_ref().is_some_and(|it| it.logarithms[2] - it.logarithms[1] < CLOSE_ENOUGH)
        {
            break;
        }
    }
    budget.guesses += streams.iter().map(|it| it.1.guesses).sum::<u64>();
    estimate
}
