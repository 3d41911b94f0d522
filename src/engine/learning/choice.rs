//! Chooses the variable that has been in the most recent conflicts for its number of candidates.

use super::ranking::{Rank, Ranking};
use crate::engine::{Change, Model, Order};
use crate::model::narrow::to_u32;
use crate::model::{Literal, Set, Var, set};

const GROWTH: f32 = 1.05;
/// Until there are conflicts to go by, a variable of many short clauses goes first.
const HEAD_START: f32 = 0.02;
const MAX_ACTIVITY: f32 = 1e20;

/// How many variables of each sort had been seen to be fixed.
#[derive(Clone, Copy, Default)]
struct Seen {
    wide: usize,
    pairs: usize,
    /// Of all variables, in their order.
    leading: usize,
}

/// It chooses among the puzzle's variables, and the helpers that have been in a conflict.
#[derive(Clone)]
pub struct Chooser {
    order: Order,
    answer_count: usize,
    activity: Vec<f32>,
    bump: f32,
    is_listed: Vec<bool>,
    /// It starts with more than two candidates, so that its score changes with their number.
    is_wide: Vec<bool>,
    /// Those seen to be fixed come first.
    wide: Vec<u32>,
    /// The others, until they are seen to be fixed, and from then on.
    open_pairs: Ranking,
    fixed_pairs: Vec<u32>,
    /// One for each level.
    seen: Vec<Seen>,
    /// The value that each variable last had.
    last_values: Vec<Set>,
    values_before_detour: Option<Vec<Set>>,
    /// The values that each variable tries first.
    pub preferred: Vec<Set>,
}

impl Chooser {
    pub fn new(model: &Model, order: Order) -> Self {
        let (domains, answer_count) = (&model.domains, model.answer_count);
        let mut activity = vec![1.0; domains.len()];
        for clause in model.clauses.iter() {
            let weight = HEAD_START / f32::from(1u16 << clause.len().min(8));
            clause.iter().for_each(|literal| activity[literal.var] += weight);
        }
        let mut chooser = Self {
            order,
            answer_count,
            activity,
            bump: 1.0,
            is_listed: vec![false; domains.len()],
            is_wide: domains.iter().map(|&domain| set::count(domain) > 2).collect(),
            wide: Vec::new(),
            open_pairs: Ranking::new(domains.len()),
            fixed_pairs: Vec::new(),
            seen: Vec::new(),
            last_values: vec![0; domains.len()],
            values_before_detour: None,
            preferred: Vec::new(),
        };
        (0..model.board.vars).filter(|&var| !set::is_single(domains[var])).for_each(|var| chooser.list(var));
        chooser
    }

    /// Until there are conflicts to go by, it takes these variables first, and in this order.
    pub fn put_first(&mut self, vars: &[Var]) {
        self.activity.fill(1.0);
        self.bump = 1.0;
        for (rank, &var) in vars.iter().rev().enumerate() {
            self.activity[var] = 2.0 + rank as f32 / vars.len() as f32;
        }
        self.open_pairs.take_all().into_iter().for_each(|var| self.rank_pair(var));
    }

    fn list(&mut self, var: Var) {
        self.is_listed[var] = true;
        if self.is_wide[var] { self.wide.push(to_u32(var)) } else { self.rank_pair(var) }
    }

    #[inline]
    fn rank_pair(&mut self, var: Var) {
        self.open_pairs.raise(Rank::new(self.activity[var] / 2.0, var));
    }

    #[inline]
    pub fn blame(&mut self, var: Var) {
        self.activity[var] += self.bump;
        if !self.is_listed[var] {
            self.list(var);
        } else if self.open_pairs.has(var) {
            self.rank_pair(var);
        }
    }

    /// Makes the conflicts so far count for less than the next.
    pub fn fade(&mut self) {
        self.bump *= GROWTH;
        if self.bump > MAX_ACTIVITY {
            // The floor keeps clear of subnormal numbers, which are slow.
            self.activity.iter_mut().for_each(|activity| *activity = (*activity / MAX_ACTIVITY).max(1e-25));
            self.bump /= MAX_ACTIVITY;
            self.open_pairs.take_all().into_iter().for_each(|var| self.rank_pair(var));
        }
    }

    pub fn remember(&mut self, changes: &[Change]) {
        changes.iter().for_each(|change| self.last_values[change.var as Var] = change.after);
    }

    /// Until `end_detour`, each variable starts from its highest value, or its lowest. A preferred value still comes first.
    pub fn start_detour(&mut self, domains: &[Set], is_from_highest: bool) {
        // Of several values, `choose` takes the lowest.
        let first_choice = |&domain: &Set| if is_from_highest { set::only(set::highest(domain)) } else { domain };
        let fresh_values = domains.iter().map(first_choice).collect();
        self.values_before_detour = Some(std::mem::replace(&mut self.last_values, fresh_values));
    }

    /// The values from before may have been close to a solution, so they come back.
    pub fn end_detour(&mut self) {
        if let Some(values) = self.values_before_detour.take() {
            self.last_values = values;
        }
    }

    pub fn return_to(&mut self, level: usize) {
        self.seen.truncate(level + 1);
        while self.fixed_pairs.len() > self.seen.last().map_or(0, |seen| seen.pairs)
            && let Some(var) = self.fixed_pairs.pop()
        {
            self.rank_pair(var as Var);
        }
    }

    pub fn open_answer(&self, domains: &[Set]) -> Option<Var> {
        let mut open = (0..self.answer_count).filter(|&var| !set::is_single(domains[var]));
        if self.order == Order::Reading { open.next() } else { open.max_by_key(|&var| self.activity[var].to_bits()) }
    }

    /// Half the values of the variable of the answer that is most active for its number of candidates.
    pub fn halving(&self, domains: &[Set]) -> Option<Literal> {
        let open = (0..self.answer_count).filter(|&var| !set::is_single(domains[var]));
        let var = open.max_by_key(|&var| (self.activity[var] / set::count(domains[var]) as f32).to_bits())?;
        Some(Literal { var, values: set::members(domains[var]).step_by(2).map(set::only).sum() })
    }

    /// `None` once every variable is fixed.
    pub fn choose(&mut self, domains: &[Set], level: usize) -> Option<Literal> {
        if let Some(var) = (self.order == Order::Reading).then(|| self.open_answer(domains)).flatten() {
            return Some(Literal { var, values: set::lowest_bit(domains[var]) });
        }
        let earlier = self.seen.last().copied().unwrap_or_default();
        self.seen.resize(level + 1, earlier);
        let seen = &mut self.seen[level];
        while let Some(var) = self.open_pairs.first().map(Rank::var).filter(|&var| set::is_single(domains[var])) {
            self.open_pairs.drop_first();
            self.fixed_pairs.push(to_u32(var));
        }
        seen.pairs = self.fixed_pairs.len();
        let (mut best, unseen) = (self.open_pairs.first().unwrap_or_default(), seen.wide..self.wide.len());
        for position in unseen {
            let var = self.wide[position] as Var;
            if set::is_single(domains[var]) {
                self.wide.swap(position, seen.wide);
                seen.wide += 1;
            } else {
                best = best.max(Rank::new(self.activity[var] / set::count(domains[var]) as f32, var));
            }
        }
        let var = if best == Rank::default() {
            seen.leading += domains[seen.leading..].iter().position(|&domain| !set::is_single(domain))?;
            seen.leading
        } else {
            best.var()
        };
        let liked = [self.preferred.get(var).copied().unwrap_or(0), self.last_values[var], !0];
        let values = liked.into_iter().map(|values| values & domains[var]).find(|&values| values != 0)?;
        Some(Literal { var, values: set::lowest_bit(values) })
    }
}
