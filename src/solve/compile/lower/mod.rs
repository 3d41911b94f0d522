//! Turns the terms of written rules into IR.
//!
//! A shape that has a constraint of its own gets it, and a small scope becomes a diagram. The rest becomes clauses,
//! with helper variables for the parts that need a name.

mod comparisons;
mod equal_totals;
mod networks;
mod numbers;
mod paged;
mod ranks;
mod sequences;
mod sizes;
mod subtotals;
mod symmetry;
mod tables;
mod tallies;
mod totals;
mod two_colours;
mod unordered;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Effort;
use crate::engine::{Board, Deadline, Stopped};
use crate::language::puzzle::CheckedPuzzle;
use crate::language::written::{group_of, is_like_a_cell, total_of};
use crate::model::ir::Ir;
use crate::model::narrow::to_u32;
use crate::model::terms::{Fact, NetworkFact, Number, Terms, Truth};
use crate::model::{Clause, ClauseList, Literal, Set, Values, Var, set};

/// A larger truth gets a helper before it is posted under a condition, so that shared parts are spelled out once.
const MAX_INLINE_SIZE: u32 = 200;
/// So many equations in one disjunction are worth a helper for each total.
const MIN_NAMED_TOTALS: usize = 3;
const MAX_INLINE_EXCUSES: usize = 4;

pub struct Lowering<'a> {
    puzzle: &'a CheckedPuzzle,
    board: Arc<Board>,
    effort: Effort,
    deadline: Deadline,
    terms: Terms,
    bit: Values,
    /// Each fact's helper, and whether its being 0, and its being 1, bind the fact yet.
    helpers: FxHashMap<u32, (u32, [bool; 2])>,
    plain_numbers: FxHashMap<Number, Number>,
    totals: FxHashMap<Number, totals::NamedTotal>,
    /// The variables of each long choice that has been met, and the helpers of those that came again.
    choices_met: FxHashSet<Vec<Var>>,
    choices: FxHashMap<Clause, Literal>,
    restated: FxHashMap<u32, Option<Truth>>,
    /// The work left for diagrams of more than a few variables.
    diagram_work: usize,
    /// The number of members of each connected group that has a known one.
    sizes: FxHashMap<u32, usize>,
    /// For a set of cells, how many hold each value.
    tallies: FxHashMap<Vec<u32>, Vec<Number>>,
    shapes_paid: FxHashSet<Vec<i64>>,
    survey: networks::Survey,
    networks: networks::NetworkHelpers,
    paged: Option<paged::PagedCells>,
    /// What is left to the puzzle's variables, so that clauses can leave out the rest. It is empty if conditions are posted apart.
    left: Vec<Set>,
    /// A greater effort would have given a different model.
    pub has_held_back: bool,
    output: Vec<Ir>,
    clauses: ClauseList,
}

impl<'a> Lowering<'a> {
    pub fn new(
        puzzle: &'a CheckedPuzzle,
        terms: &Terms,
        board: Arc<Board>,
        effort: Effort,
        deadline: Deadline,
    ) -> Self {
        let (helpers, plain_numbers, totals, restated, sizes, tallies, shapes_paid, output) = Default::default();
        Self {
            puzzle,
            board,
            effort,
            deadline,
            terms: terms.with_headroom(),
            bit: Values::new(vec![0, 1]),
            helpers,
            plain_numbers,
            totals,
            choices_met: Default::default(),
            choices: Default::default(),
            restated,
            diagram_work: tables::WORK_FOR_A_MODEL,
            sizes,
            tallies,
            shapes_paid,
            survey: Default::default(),
            networks: Default::default(),
            paged: None,
            left: Vec::new(),
            has_held_back: false,
            output,
            clauses: ClauseList::default(),
        }
    }

    /// What has been posted. The clauses go first, for those of one literal may settle much of the rest.
    pub fn take_output(&mut self) -> Vec<Ir> {
        if !self.clauses.is_empty() {
            self.output.insert(0, Ir::Clauses(std::mem::take(&mut self.clauses)));
        }
        std::mem::take(&mut self.output)
    }

    /// Counts on these domains, and on each fixed value being gone from its peers.
    pub fn take_as_given(&mut self, domains: &[Set]) {
        self.left = domains.to_vec();
        for (var, &value) in domains.iter().enumerate().filter(|&(_, &domain)| set::is_single(domain)) {
            self.board.peers(var).iter().for_each(|&peer| self.left[usize::from(peer)] &= !value);
        }
    }

    /// The starting sets of the helper variables from `first` on.
    pub fn helper_domains(&self, first: Var) -> impl Iterator<Item = Set> {
        (first..self.terms.var_count()).map(|var| self.terms.all_values(to_u32(var)))
    }

    /// Fails if a term outgrew even the compiler's headroom, for then the output means nothing.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.terms.excess.is_some() { Err(Stopped) } else { self.deadline.check() }
    }

    /// Numbers its helpers from `first` on.
    pub fn skip_vars_before(&mut self, first: Var) {
        (self.terms.var_count()..first).for_each(|_| _ = self.terms.new_var(self.bit.clone()));
    }

    /// What follows shares no helper with what came before.
    pub fn forget_helpers(&mut self) {
        self.helpers.clear();
        self.plain_numbers.clear();
        self.restated.clear();
        self.tallies.clear();
        self.totals.clear();
        self.choices_met.clear();
        self.choices.clear();
        self.networks = Default::default();
    }

    /// Posts one condition of a clue, whose cells suggest an order for its variables.
    pub fn post(&mut self, condition: Truth, cells: &[Var]) {
        if let Some(vars) = self.group_on_board(condition).filter(|_| self.paged.is_none()) {
            if (3..self.board.size).contains(&vars.len()) {
                self.output.push(Ir::Crowded { vars });
            }
            return;
        }
        let condition = self.in_its_settled_case(condition);
        if !(self.post_by_values(condition) || self.post_as_run(condition) || self.post_as_diagram(condition, cells)) {
            self.require(condition, &[]);
        }
    }

    /// Posts conditions as one constraint if it can, so that they prune as a whole.
    pub fn post_together(&mut self, conditions: &[Truth], cells: &[Var]) {
        if let Some(irs) = self.as_leading_total(conditions) {
            return self.output.extend(irs);
        } else if conditions.len() > 1 && conditions.iter().any(|condition| matches!(condition, Truth::Fact(..))) {
            let whole = self.terms.all(conditions);
            if self.post_as_any_diagram(whole, cells) {
                return;
            }
        }
        // Several clauses on lone cells prune as much as a diagram, but are not known to.
        if let [only] = *conditions
            && self.is_a_choice_among_facts(only)
            && self.post_as_any_diagram(only, cells)
        {
            return;
        }
        conditions.iter().for_each(|&condition| self.post(condition, cells));
    }

    /// `None` unless the last of the conditions is such a total, and any others are about one variable each.
    fn as_leading_total(&self, conditions: &[Truth]) -> Option<Vec<Ir>> {
        let (&last, others) = conditions.split_last()?;
        let (lists, total) = self.terms.as_ladders(last)?;
        let total = usize::try_from(total).ok().filter(|&total| total < set::MAX_VALUES)?;
        let allow = |&condition: &Truth| match condition {
            Truth::In(var, values) => Some(Ir::Allow { vars: [var as Var][..].into(), values }),
            _ => None,
        };
        others.iter().map(allow).chain([Some(Ir::LeadingTotal { lists, total })]).collect()
    }

    fn is_a_choice_among_facts(&self, truth: Truth) -> bool {
        let denied = self.terms.not(truth);
        let parts = self.terms.conjuncts(&denied);
        parts.len() > 1
            && parts.iter().any(|part| matches!(part, Truth::Fact(..)))
            && self
                .terms
                .vars_under(&[truth])
                .iter()
                .all(|&var| self.board.peers(var).is_empty() && self.terms.values(to_u32(var)).len() == 2)
    }

    /// The truth holds, unless one of the excuses does.
    fn require(&mut self, truth: Truth, excuses: &[Literal]) {
        match truth {
            Truth::Fixed(true) => {}
            Truth::Fixed(false) => self.clause(excuses, []),
            Truth::Fact(id, is_asserted) if excuses.is_empty() || self.suits_inline(truth, excuses) => {
                self.spell_out(id, is_asserted, excuses)
            }
            _ => {
                let literal = self.literal(truth);
                self.clause(excuses, [literal]);
            }
        }
    }

    fn suits_inline(&self, truth: Truth, excuses: &[Literal]) -> bool {
        let is_small = self.terms.truth_extent(truth).size <= MAX_INLINE_SIZE;
        excuses.len() <= MAX_INLINE_EXCUSES
            && (is_small || matches!(truth, Truth::Fact(id, _) if self.compares_totals(id)))
    }

    fn compares_totals(&self, id: u32) -> bool {
        let (&Fact::Equals(number, _) | &Fact::AtMost(number, _)) = self.terms.fact(id) else { return false };
        self.terms.multiples(number).iter().any(|&(part, _)| self.as_total(part).is_some())
    }

    fn spell_out(&mut self, id: u32, is_asserted: bool, excuses: &[Literal]) {
        let truth = Truth::Fact(id, is_asserted);
        match (self.terms.fact(id).clone(), self.pair_of(truth)) {
            (Fact::All(parts), _) if !is_asserted && parts.iter().all(|part| matches!(part, Truth::In(..))) => {
                self.require_any(&parts, excuses);
            }
            (_, Some(vars)) if !(excuses.is_empty() && total_of(&self.terms, truth, self.puzzle).is_some()) => {
                self.relate(truth, vars, excuses);
            }
            _ if self.deadline.has_passed() => {}
            (Fact::All(parts), _) if is_asserted => parts.iter().for_each(|&part| self.require(part, excuses)),
            (Fact::All(parts), _) => self.require_any(&parts, excuses),
            (Fact::Distinct(_), _) if excuses.is_empty() && self.group_on_board(truth).is_some() => {
                self.output.extend(self.group_on_board(truth).map(|vars| Ir::Crowded { vars }));
            }
            (Fact::DistinctAmong(members), _) if is_asserted && excuses.is_empty() && self.post_among(id, &members) => {
            }
            (Fact::Network(NetworkFact::Loop(network)), _)
                if is_asserted && excuses.is_empty() && self.post_planar_loop(network) => {}
            (fact, _) => match self.restate(id) {
                Some(same) => self.require(if is_asserted { same } else { self.terms.not(same) }, excuses),
                None if excuses.len() > 1 => {
                    let literal = self.literal(truth);
                    self.clause(excuses, [literal]);
                }
                None => {
                    let ir = match fact {
                        Fact::Accepts(automaton, state, inputs) => {
                            self.automaton(automaton, state, &inputs, is_asserted)
                        }
                        Fact::Connected(members) => {
                            let (places, size) = (self.places(&members), self.sizes.get(&id).filter(|_| is_asserted));
                            self.output.extend(size.map(|&size| Ir::Reach { most: size, places: places.clone() }));
                            Ir::Connected { is_asserted, places }
                        }
                        Fact::Network(fact) => return self.post_network_fact(&fact, truth, excuses),
                        _ => return self.comparison(id, is_asserted, excuses),
                    };
                    self.emit(ir, excuses);
                }
            },
        }
    }

    /// The variables, if the truth says that they differ and the board sees to that. The board knows only of what a
    /// clue says outright, not of what its conditions come to once they are restated.
    fn group_on_board(&self, truth: Truth) -> Option<crate::model::Vars> {
        group_of(&self.terms, truth, self.puzzle).filter(|group| self.board.all_differ(group))
    }

    /// With at most one excuse.
    fn emit(&mut self, ir: Ir, excuses: &[Literal]) {
        match (ir, excuses.first()) {
            (Ir::Impossible, _) => self.clause(excuses, []),
            (ir, Some(&excuse)) => self.output.push(Ir::If { condition: !excuse, then: Box::new(ir) }),
            (ir, None) => self.output.push(ir),
        }
    }

    /// One of `denied` is false, unless one of the excuses holds.
    fn require_any(&mut self, denied: &[Truth], excuses: &[Literal]) {
        let (mut literals, mut facts) = (SmallVec::<[Literal; 8]>::from_slice(excuses), SmallVec::<[Truth; 8]>::new());
        let is_long = denied.iter().filter(|part| matches!(part, Truth::Fact(_, false))).count() >= MIN_NAMED_TOTALS;
        for &part in denied {
            let truth = self.terms.not(part);
            match is_long.then(|| self.with_named_total(truth)).flatten().unwrap_or(truth) {
                truth @ Truth::Fact(..) => facts.push(truth),
                truth => literals.push(self.literal(truth)),
            }
        }
        if let [only] = facts[..] {
            return self.require(only, &literals);
        } else if let Some(pivot) = self.pivot_of(&facts) {
            return self.relate_any(pivot, &facts, &literals);
        }
        literals.extend(facts.into_iter().map(|fact| self.literal(fact)));
        self.clause(&literals, []);
    }

    /// A literal that can be true only where the truth is.
    fn literal(&mut self, truth: Truth) -> Literal {
        match truth {
            Truth::Fixed(holds) => {
                if holds {
                    Literal::TRUE
                } else {
                    !Literal::TRUE
                }
            }
            Truth::In(var, values) => Literal { var: var as Var, values },
            Truth::Fact(id, is_asserted) => {
                if matches!(self.terms.fact(id), Fact::Network(NetworkFact::Together(..) | NetworkFact::IsFirst(_)))
                    && let Some(same) = self.restate(id)
                {
                    return self.literal(if is_asserted { same } else { self.terms.not(same) });
                }
                let (var, binds) =
                    self.helpers.entry(id).or_insert_with(|| (self.terms.new_var(self.bit.clone()), [false; 2]));
                let literal = Literal { var: *var as Var, values: 1 << usize::from(is_asserted) };
                if !std::mem::replace(&mut binds[usize::from(is_asserted)], true) {
                    self.spell_out(id, is_asserted, &[!literal]);
                }
                literal
            }
        }
    }

    fn new_bit(&mut self) -> Literal {
        Literal { var: self.terms.new_var(self.bit.clone()) as Var, values: 0b10 }
    }

    /// A literal that is true exactly where the truth is.
    fn exact_literal(&mut self, truth: Truth) -> Literal {
        self.literal(self.terms.not(truth));
        self.literal(truth)
    }

    fn clause(&mut self, some: &[Literal], more: impl IntoIterator<Item = Literal>) {
        let mut clause = SmallVec::<[Literal; 16]>::new();
        for literal in some.iter().copied().chain(more) {
            let left = self.left.get(literal.var).copied().unwrap_or(!0);
            if left & !literal.values == 0 {
                return;
            } else if left & literal.values != 0 {
                clause.push(literal);
            }
        }
        clause.sort_unstable();
        clause.dedup_by(|later, earlier| {
            earlier.values |= if later.var == earlier.var { later.values } else { 0 };
            later.var == earlier.var
        });
        if let [only] = clause[..]
            && let Some(left) = self.left.get_mut(only.var)
        {
            *left &= only.values;
        }
        self.clauses.push(clause.iter().copied());
    }
}
