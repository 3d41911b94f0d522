//! All the networks on the sheet's domains, and what their terms come to so far.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use smallvec::SmallVec;

use super::demands::{Bounds, Demands};
use super::pieces::Pieces;
use super::{Finding, Findings, Outcome};
use crate::logic::clues::{Partial, merged};
use crate::logic::{Removals, Sheet};
use crate::model::narrow::to_i64;
use crate::model::terms::{Group, NetworkFact, NetworkId, Number, Patch, Terms, Truth, WeightsId};
use crate::model::{NodeId, Set, Var, set};

/// The least and the most that some nodes weigh, and what their group must.
#[derive(Clone, Copy, Default)]
pub struct Load {
    pub least: i64,
    pub most: i64,
    pub bounds: Bounds,
}

impl Load {
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most, bounds: self.bounds.meet(other.bounds) }
    }

    /// The clue whose ceiling no group with these nodes can keep to.
    #[inline]
    pub fn broken_ceiling(self) -> Option<usize> {
        let least = self.bounds.floor.map_or(self.least, |floor| floor.amount.max(self.least));
        self.bounds.ceiling.filter(|ceiling| least > ceiling.amount).map(|ceiling| ceiling.owner)
    }
}

/// The least and the most that a node weighs.
#[derive(Clone, Copy)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

/// By one set of weights.
pub struct Loads {
    pub of_node: Vec<Span>,
    pub of_sure: Vec<Load>,
    /// The most that each possible piece weighs.
    most: OnceCell<Vec<i64>>,
    /// The least and the most that the group of each node may total.
    totals: OnceCell<Vec<(i64, i64)>>,
}

struct KnownLoads {
    /// The index of the network, and its id among the terms if it has one.
    index: usize,
    id: Option<NetworkId>,
    weights: WeightsId,
    loads: Rc<Loads>,
}

pub struct Outlook<'a> {
    pub(super) sheet: &'a Sheet<'a>,
    pub(super) terms: &'a Terms,
    pieces: Vec<OnceCell<Pieces>>,
    loads: RefCell<SmallVec<[KnownLoads; 2]>>,
}

/// One network of an outlook.
#[derive(Clone, Copy)]
pub struct Standing<'a> {
    pub outlook: &'a Outlook<'a>,
    pub demands: &'a Demands,
    pub pieces: &'a Pieces,
    index: usize,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(sheet: &'a Sheet<'a>) -> Option<Self> {
        let pieces = sheet.networks.all.iter().map(|_| OnceCell::new()).collect();
        Some(Self { sheet, terms: sheet.puzzle.terms.as_deref()?, pieces, loads: RefCell::default() })
    }

    pub(super) fn partial(&self) -> Partial<'_> {
        Partial { sheet: self.sheet, terms: self.terms, domains: self.sheet.domains(), outlook: Some(self) }
    }

    pub(super) fn of(&self, index: usize) -> Standing<'_> {
        let demands = &self.sheet.networks.all[index];
        let plain = Partial { outlook: None, ..self.partial() };
        let pieces = self.pieces[index].get_or_init(|| Pieces::new(&demands.wiring, &plain));
        Standing { outlook: self, demands, pieces, index }
    }

    fn of_id(&self, id: NetworkId) -> Option<Standing<'_>> {
        Some(self.of(self.sheet.networks.all.iter().position(|demands| demands.id == Some(id))?))
    }

    /// The least and the most that a group may total.
    pub fn total(&self, group: Group, weights: WeightsId) -> Option<(i64, i64)> {
        let is_wanted = |known: &&KnownLoads| (known.id, known.weights) == (Some(group.network), weights);
        if let Some(totals) = self.loads.borrow().iter().find(is_wanted).and_then(|known| known.loads.totals.get()) {
            return Some(totals[group.anchor as usize]);
        }
        let standing = self.of_id(group.network).filter(|_| !self.terms.has_negative_weights(weights))?;
        let loads = standing.loads(weights);
        let total = |node: NodeId| {
            let most = standing.most(&loads, node);
            let Some(piece) = standing.pieces.sure().piece(node) else { return (0, most) };
            let Load { least, bounds, .. } = loads.of_sure[piece];
            let least = bounds.floor.map_or(least, |floor| floor.amount.max(least));
            (least, bounds.ceiling.map_or(most, |ceiling| ceiling.amount.min(most)).max(least))
        };
        let totals = loads.totals.get_or_init(|| standing.pieces.network.graph.ids().map(total).collect());
        Some(totals[group.anchor as usize])
    }

    /// `None` if it may go either way.
    pub fn fact(&self, id: u32, fact: &NetworkFact) -> Option<bool> {
        match *fact {
            NetworkFact::Together(network, [a, b]) => {
                let pieces = self.of_id(network)?.pieces;
                let (sure, possible) = (pieces.sure(), pieces.possible());
                let is_sure = sure.piece(a).is_some() && sure.piece(a) == sure.piece(b);
                (is_sure || possible.piece(a).is_none() || possible.piece(a) != possible.piece(b)).then_some(is_sure)
            }
            NetworkFact::Rectangle(group) => self.of_id(group.network)?.is_rectangle(group.anchor),
            _ => {
                let domains = self.sheet.domains();
                self.is_settled(fact)
                    .then(|| self.terms.evaluator(|var| set::lowest(domains[var as Var])).truth(Truth::Fact(id, true)))
            }
        }
    }

    /// Whether all that a fact reads is known.
    fn is_settled(&self, fact: &NetworkFact) -> bool {
        let is_closed = |group: Group| {
            self.of_id(group.network).is_some_and(|Standing { pieces, .. }| match pieces.sure().piece(group.anchor) {
                Some(piece) => pieces.ways_out(piece).next().is_none(),
                None => pieces.node(group.anchor).is_some(),
            })
        };
        match *fact {
            NetworkFact::IsFirst(group) => is_closed(group),
            NetworkFact::SameShape(ref patches) => patches.iter().all(|patch| match *patch {
                Patch::Listed(ref cells) => cells.iter().all(|&(_, truth)| self.partial().truth(truth).is_some()),
                Patch::Group(group) => is_closed(group),
            }),
            _ => self.sheet.domains().iter().all(|&values| set::is_single(values)),
        }
    }

    /// The conditions with no moves of their own: one that is already false, or that has only one way left to hold.
    pub(super) fn others(&self, findings: &mut Findings) {
        let (partial, terms) = (self.partial(), self.terms);
        for &(condition, owner) in &self.sheet.networks.others {
            let denied = terms.not(condition);
            let parts = terms.conjuncts(&denied);
            // The parts on one variable come first. With none of them open it could only show a fault, which a grade does not need.
            let (plain, others) = parts.split_at(parts.partition_point(|part| matches!(part, Truth::In(..))));
            let mut open = None;
            if !plain.iter().all(|&part| partial.truth(part).unwrap_or_else(|| open.replace(part).is_none()))
                || (open.is_none() && findings.untold.is_some())
                || others.iter().any(|&part| partial.truth(part) != Some(true))
            {
                continue;
            }
            let removals: Removals = match open {
                Some(Truth::In(var, values)) => [(var as Var, values & partial.domains[var as Var])][..].into(),
                _ => Removals::new(),
            };
            let is_fault = removals.is_empty();
            if let Some(untold) = findings.untold.as_mut().filter(|_| !is_fault) {
                untold.extend(removals);
                continue;
            }
            findings.add(Finding {
                removals,
                reads: terms.vars_under(&[condition]),
                owner: Some(owner),
                sites: Vec::new(),
                words: Box::new(move |sheet| match is_fault {
                    true => format!("break {}", sheet.name_of(owner)),
                    false => format!("{} the groups as they stand leave no choice", sheet.under(owner)),
                }),
                outcome: Outcome::Listed,
            });
            if findings.are_enough() {
                return;
            }
        }
    }
}

/// That a truth must hold, or must not.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub truth: Truth,
    pub holds: bool,
}

impl Standing<'_> {
    pub fn loads(self, weights: WeightsId) -> Rc<Loads> {
        let is_wanted = |known: &&KnownLoads| (known.index, known.weights) == (self.index, weights);
        if let Some(known) = self.outlook.loads.borrow().iter().find(is_wanted) {
            return Rc::clone(&known.loads);
        }
        let (partial, tally) = (self.outlook.partial(), self.demands.tallies.iter().find(|it| it.weights == weights));
        let (sure, numbers) = (self.pieces.sure(), self.outlook.terms.weights(weights));
        let (mut of_sure, mut spans) = (vec![Load::default(); sure.count()], Vec::with_capacity(numbers.len()));
        for (node, &number) in (0..).zip(numbers.iter()) {
            let (least, most) = match number {
                Number::Fixed(weight) => (weight, weight),
                _ => {
                    let ((low, high), (least, most)) = (partial.terms.bounds(number), partial.range(number));
                    (to_i64(least.max(low.into())), to_i64(most.min(high.into())))
                }
            };
            spans.push(Span { least, most });
            let Some(load) = sure.piece(node).map(|piece| &mut of_sure[piece]) else { continue };
            (load.least, load.most) = (load.least + least, load.most + most);
            if let Some(own) =
                tally.map(|it| &it.bounds[node as usize]).filter(|it| it.floor.is_some() || it.ceiling.is_some())
            {
                load.bounds = load.bounds.meet(*own);
            }
        }
        let loads = Rc::new(Loads { of_sure, of_node: spans, most: OnceCell::new(), totals: OnceCell::new() });
        self.outlook.loads.borrow_mut().push(KnownLoads {
            index: self.index,
            id: self.demands.id,
            weights,
            loads: Rc::clone(&loads),
        });
        loads
    }

    /// The most that all that a node can still reach weighs.
    pub fn most(self, loads: &Loads, node: NodeId) -> i64 {
        let possible = self.pieces.possible();
        let most = loads.most.get_or_init(|| {
            let (mut most, spans) = (vec![0; possible.count()], (0..).zip(&loads.of_node));
            spans.for_each(|(node, span)| possible.piece(node).into_iter().for_each(|piece| most[piece] += span.most));
            most
        });
        possible.piece(node).map_or(0, |piece| most[piece])
    }

    pub fn node_is(self, node: NodeId, holds: bool) -> Verdict {
        Verdict { truth: self.pieces.network.graph.node(node), holds }
    }

    pub fn join_is(self, join: u32, holds: bool) -> Verdict {
        Verdict { truth: self.pieces.network.graph.joins[join as usize].holds, holds }
    }

    /// Adds what some verdicts take from the candidates. One about several variables gives only what must hold of each.
    fn add_removals(self, verdicts: impl IntoIterator<Item = Verdict>, all: &mut Vec<(Var, Set)>) {
        let (terms, domains) = (self.outlook.terms, self.outlook.sheet.domains());
        verdicts.into_iter().for_each(|Verdict { truth, holds }| {
            let wanted = if holds { truth } else { terms.not(truth) };
            for &part in terms.conjuncts(&wanted) {
                if let Truth::In(var, values) = part
                    && domains[var as Var] & !values != 0
                {
                    all.push((var as Var, domains[var as Var] & !values));
                }
            }
        });
    }

    /// The variables of some nodes, of their joins, and of the nodes that those lead to.
    pub fn reads(self, nodes: impl IntoIterator<Item = NodeId>) -> Vec<Var> {
        let (graph, var_count) = (&self.pieces.network.graph, self.outlook.sheet.domains().len());
        let mut words = smallvec::SmallVec::<[Set; 8]>::from_elem(0, var_count.div_ceil(64));
        let is_read = &mut words[..];
        let mut read = |truth: Truth| match truth {
            Truth::In(var, _) => is_read[var as Var / 64] |= 1 << (var % 64),
            Truth::Fact(..) => {
                self.outlook.terms.vars_under(&[truth]).iter().for_each(|var| is_read[var / 64] |= 1 << (var % 64))
            }
            Truth::Fixed(_) => {}
        };
        for node in nodes {
            read(graph.node(node));
            for &exit in graph.exits(node) {
                read(graph.holds(exit));
                read(graph.node(exit.to));
            }
        }
        let mut vars = Vec::with_capacity(64);
        words
            .iter()
            .enumerate()
            .for_each(|(word, &bits)| set::members(bits).for_each(|bit| vars.push(64 * word + bit)));
        vars
    }

    /// A fault about some nodes, which is what it reads. The first is the one that its words name.
    pub fn fault(
        self,
        owner: Option<usize>,
        nodes: &[NodeId],
        words: impl Fn(&Sheet) -> String + Send + Sync + 'static,
    ) -> Finding {
        let sites = nodes.iter().map(|&node| self.pieces.network.site(node)).collect();
        Finding {
            removals: Removals::new(),
            reads: self.reads(nodes.iter().copied()),
            owner,
            sites,
            words: Box::new(words),
            outcome: Outcome::Listed,
        }
    }

    /// Adds what follows from some verdicts, if anything does.
    pub fn conclude(
        self,
        verdicts: impl IntoIterator<Item = Verdict>,
        findings: &mut Findings,
        argument: impl FnOnce() -> Finding,
    ) {
        if let Some(untold) = &mut findings.untold {
            return self.add_removals(verdicts, untold);
        }
        let mut removals = Vec::new();
        self.add_removals(verdicts, &mut removals);
        if !removals.is_empty() && !findings.are_enough() {
            findings.add(Finding { removals: merged(removals), ..argument() });
        }
    }
}
