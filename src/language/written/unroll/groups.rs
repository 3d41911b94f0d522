//! Groups as open lists. A count or a sum over one is a single term, whose weights all the groups of its network share.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Unroller;
use super::fault::Outcome;
use super::value::{Amount, List, Member, Value};
use crate::language::written::Function;
use crate::language::written::tree::{Expression, Form, LoopClause, Name};
use crate::model::terms::{FALSE, Group, NetworkFact, NetworkId, Number, TRUE, Truth, WeightsId};
use crate::model::{NodeId, Site};

#[derive(Debug)]
pub struct Cluster {
    /// The group is the one whose truth holds. Their networks have the same places.
    cases: Vec<(Truth, Group)>,
    spread: Rc<Spread>,
    /// Its members are the places themselves.
    is_bare: bool,
    spelt_out: OnceCell<List>,
}

/// What each node adds to a list, if it is in the group. The nodes ascend.
#[derive(Debug)]
pub struct Spread {
    members: Vec<(NodeId, Member)>,
    weights: RefCell<FxHashMap<Weighing, WeightsId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Weighing {
    Presence,
    Amount,
    /// 1 for a number that does not exist.
    Absence,
    /// 1 for a truth that is so.
    Truth(bool),
}

/// By the network, and by the address of a loop's body with the numbers that it takes from outside.
pub type Spreads = FxHashMap<(NetworkId, usize, OuterNumbers), Rc<Spread>>;
/// Some processors are very slow to compare two empty `Vec`s, whose pointers dangle.
type OuterNumbers = SmallVec<[i64; 2]>;

impl Cluster {
    pub fn bare_cases(&self) -> Option<&[(Truth, Group)]> {
        self.is_bare.then_some(&self.cases)
    }
}

impl Unroller<'_> {
    /// The group of a place that each of the networks has.
    pub(super) fn cluster_at(&mut self, cases: &[(Truth, NetworkId)], site: Site) -> Value {
        let id = cases[0].1;
        let network = Arc::clone(self.terms.network(id));
        let anchor = network.node_at(site).unwrap_or(0);
        let spread = self.spreads.get(&(id, 0, OuterNumbers::new())).cloned().unwrap_or_else(|| {
            let members = network.graph.ids().map(|node| (node, self.place_at(network.site(node)).into())).collect();
            let spread = Rc::new(Spread { members, weights: RefCell::default() });
            Rc::clone(self.spreads.entry((id, 0, OuterNumbers::new())).or_insert(spread))
        });
        let cases = cases.iter().map(|&(truth, network)| (truth, Group { network, anchor })).collect();
        Value::Cluster(Rc::new(Cluster { cases, spread, is_bare: true, spelt_out: OnceCell::new() }))
    }

    /// Each group is there at its first node; or, if it `may_repeat`, at each of its nodes.
    pub(super) fn each_group(&mut self, id: NetworkId, may_repeat: bool) -> Outcome<List> {
        let network = Arc::clone(self.terms.network(id));
        self.charge(network.sites.len())?;
        let mut is_met = vec![false; network.sites.len()];
        let member = |anchor: NodeId| {
            let group = Group { network: id, anchor };
            // Where no variable has a say, one search serves each group.
            let is_first = !std::mem::replace(&mut is_met[anchor as usize], true);
            if let Some(members) = is_first.then(|| self.terms.settled_members(group)).flatten() {
                members.iter().for_each(|&node| is_met[node as usize] = true);
            }
            is_first.then_some(())?;
            let is_present = if may_repeat {
                self.terms.has_members(group)
            } else {
                self.terms.about_network(NetworkFact::IsFirst(group))
            };
            Some(Member { is_present, value: self.cluster_at(&[(TRUE, id)], network.site(anchor)) })
        };
        Ok(network.graph.ids().filter_map(member).collect())
    }

    fn has_node(&mut self, cluster: &Cluster, node: NodeId) -> Truth {
        if let [(TRUE, group)] = cluster.cases[..] {
            return self.terms.together(group.network, [group.anchor, node]);
        }
        let case = |&(is_case, group): &(Truth, Group)| {
            let is_together = self.terms.together(group.network, [group.anchor, node]);
            self.terms.and(is_case, is_together)
        };
        let cases: Vec<Truth> = cluster.cases.iter().map(case).collect();
        self.terms.any(&cases)
    }

    /// `None` unless its members are the places of its group.
    pub(super) fn has_site(&mut self, cluster: &Cluster, site: Site) -> Option<Truth> {
        let node = self.terms.network(cluster.bare_cases()?[0].1.network).node_at(site);
        Some(node.map_or(FALSE, |node| self.has_node(cluster, node)))
    }

    /// Those of its group, ascending, if no variable has a say in them.
    fn settled_nodes(&self, cluster: &Cluster) -> Option<Rc<[NodeId]>> {
        self.terms.settled_members(cluster.cases.iter().find(|&&(is_case, _)| is_case == TRUE)?.1)
    }

    pub(super) fn spelt_out(&mut self, cluster: &Cluster) -> Outcome<List> {
        self.charge(cluster.spread.members.len())?;
        Ok(cluster.spelt_out.get_or_init(|| self.members_of(cluster)).clone())
    }

    fn members_of(&mut self, cluster: &Cluster) -> List {
        if let Some(nodes) = self.settled_nodes(cluster) {
            let (all, mut members) = (&cluster.spread.members, Vec::with_capacity(nodes.len()));
            for &node in nodes.iter() {
                let own = all[all.partition_point(|(other, _)| *other < node)..]
                    .iter()
                    .take_while(|(other, _)| *other == node);
                members.extend(own.map(|(_, member)| member.clone()));
            }
            return List::new(members);
        }
        let member = |(node, member): &(NodeId, Member)| {
            let is_in_group = self.has_node(cluster, *node);
            Member { is_present: self.terms.and(is_in_group, member.is_present), value: member.value.clone() }
        };
        cluster.spread.members.iter().map(member).filter(|member| member.is_present != FALSE).collect()
    }

    /// A loop whose first `for` is over a group, unless what it gives rests on more than its place and fixed numbers.
    pub(super) fn loop_over_cluster(
        &mut self,
        body: &Expression,
        clauses: &[LoopClause],
        cluster: &Cluster,
    ) -> Outcome<Option<Value>> {
        let [LoopClause::For(slots, _), rest @ ..] = clauses else { return Ok(None) };
        let Some(numbers) = self.outer_numbers(body, clauses).filter(|_| cluster.is_bare) else { return Ok(None) };
        let key = (cluster.cases[0].1.network, std::ptr::from_ref(body).addr(), numbers);
        if !self.spreads.contains_key(&key) {
            let (mut members, mut own) = (Vec::new(), Vec::new());
            for (node, place) in &cluster.spread.members {
                self.bind(slots, &place.value)?;
                self.run_loop(body, rest, TRUE, false, &mut own)?;
                members.extend(own.drain(..).map(|member| (*node, member)));
            }
            self.spreads.insert(key.clone(), Rc::new(Spread { members, weights: RefCell::default() }));
        }
        let spread = Rc::clone(&self.spreads[&key]);
        Ok(Some(Value::Cluster(Rc::new(Cluster {
            cases: cluster.cases.clone(),
            spread,
            is_bare: false,
            spelt_out: OnceCell::new(),
        }))))
    }

    /// The values of the outer names that a loop uses after its first `for`, if all are fixed numbers.
    fn outer_numbers(&self, body: &Expression, clauses: &[LoopClause]) -> Option<OuterNumbers> {
        let slots_of = |clauses: &[LoopClause]| -> Vec<usize> {
            clauses
                .iter()
                .flat_map(|it| if let LoopClause::For(slots, _) = it { &slots[..] } else { &[] })
                .copied()
                .collect()
        };
        let (mut inner, mut numbers) = (slots_of(clauses), OuterNumbers::new());
        let mut pending: Vec<&Expression> = clauses[1..].iter().map(LoopClause::expression).chain([body]).collect();
        while let Some(expression) = pending.pop() {
            match &expression.form {
                Form::Loop(_, clauses) => inner.extend(slots_of(clauses)),
                Form::Name(Name::LocalFunction(_)) | Form::Call(Name::LocalFunction(_), _) => return None,
                Form::Name(Name::Local(slot)) | Form::Call(Name::Local(slot), _) if !inner.contains(slot) => {
                    let Value::Amount(Amount { number: Number::Fixed(number), exists: TRUE }) =
                        self.slots[self.frame + slot]
                    else {
                        return None;
                    };
                    numbers.push(number);
                }
                _ => {}
            }
            pending.extend(expression.parts());
        }
        Some(numbers)
    }

    /// `None` for a function that needs the list spelt out.
    pub(super) fn fold_cluster(&mut self, function: Function, cluster: &Cluster) -> Outcome<Option<Value>> {
        let weighing = match function {
            Function::Len => Weighing::Presence,
            Function::Sum => Weighing::Amount,
            Function::Count | Function::Any => Weighing::Truth(true),
            Function::All => Weighing::Truth(false),
            _ => return Ok(None),
        };
        let number = self.total(cluster, weighing)?;
        Ok(Some(match function {
            Function::All => Value::Truth(self.terms.at_most(number, 0, Number::Fixed(0))),
            Function::Any => Value::Truth(self.terms.at_most(Number::Fixed(1), 0, number)),
            Function::Sum => {
                let absent = self.total(cluster, Weighing::Absence)?;
                Value::Amount(Amount { number, exists: self.terms.at_most(absent, 0, Number::Fixed(0)) })
            }
            _ => Value::Amount(number.into()),
        }))
    }

    fn total(&mut self, cluster: &Cluster, weighing: Weighing) -> Outcome<Number> {
        let known = cluster.spread.weights.borrow().get(&weighing).copied();
        let weights = known.map_or_else(|| self.weigh(cluster, weighing), Ok)?;
        cluster.spread.weights.borrow_mut().insert(weighing, weights);
        let cases: Vec<_> =
            cluster.cases.iter().map(|&(is_case, group)| (is_case, self.terms.total(group, weights))).collect();
        Ok(self.terms.pick(&cases))
    }

    fn weigh(&mut self, cluster: &Cluster, weighing: Weighing) -> Outcome<WeightsId> {
        let mut weights = vec![Number::Fixed(0); self.terms.network(cluster.cases[0].1.network).sites.len()];
        for (node, Member { is_present, value }) in &cluster.spread.members {
            self.charge(1)?;
            let (counts, amount) = match weighing {
                Weighing::Presence => (TRUE, Number::Fixed(1)),
                Weighing::Amount => (TRUE, self.amount(value)?.number),
                Weighing::Absence => (self.amount(value).map(|it| self.terms.not(it.exists))?, Number::Fixed(1)),
                Weighing::Truth(true) => (self.truth(value)?, Number::Fixed(1)),
                Weighing::Truth(false) => (self.terms.not(self.truth(value)?), Number::Fixed(1)),
            };
            let counts = self.terms.and(*is_present, counts);
            let own = self.terms.pick(&[(counts, amount)]);
            weights[*node as usize] = self.terms.sum(&[(weights[*node as usize], 1), (own, 1)]);
        }
        Ok(self.terms.store_weights(weights.into()))
    }
}
