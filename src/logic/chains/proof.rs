//! One chain or several cases, as the reason of a step.

use super::link::{Chain, Inference, ValueHome};
use super::replay::Replay;
use super::tell;
use crate::logic::reason::ShownLink;
use crate::logic::trim::add;
use crate::logic::{Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, set};

/// A longer proof is shown on all its premises, since it is slow to find out which it can spare.
const MAX_REWORKED_LINKS: usize = 24;

/// What the cases of a split range over.
#[derive(Clone, Copy)]
pub enum Over {
    Cell(Var),
    /// The places in a house for a value.
    Region(usize, usize),
    /// The combinations of a unit.
    Cage(usize),
}

pub struct Proof {
    /// `None` for one chain, which supposes the target and fails.
    pub over: Option<Over>,
    pub cases: Vec<Chain>,
    /// The candidate that it rules out.
    pub target: (Var, usize),
}

impl Proof {
    pub fn nodes(&self) -> usize {
        self.cases.iter().map(Chain::nodes).sum()
    }

    pub fn supposed(&self) -> impl Iterator<Item = (Var, usize)> {
        self.cases.iter().filter_map(|chain| chain.links[0].inference.placement())
    }

    /// The candidates that would be further cases.
    fn other_cases(&self, sheet: &Sheet) -> Vec<(Var, Set)> {
        match self.over {
            Some(Over::Cell(cell)) => vec![(cell, self.supposed().fold(!0, |rest, it| rest & !set::only(it.1)))],
            Some(Over::Region(house, value)) => {
                let others = sheet.board.house(house).iter().filter(|&&cell| self.supposed().all(|it| it.0 != cell));
                others.map(|&cell| (cell, set::only(value))).collect()
            }
            Some(Over::Cage(_)) | None => Vec::new(),
        }
    }
}

impl Reason for Proof {
    fn premises(&self, sheet: &Sheet) -> Removals {
        let mut needs = self.other_cases(sheet);
        for inference in self.cases.iter().flat_map(Chain::inferences) {
            inference.add_needs(sheet, &mut needs);
            if let Inference::Hidden(.., home @ ValueHome::Group(_))
            | Inference::NoPlace(_, home @ ValueHome::Group(_)) = inference
            {
                needs.extend(home.cells(sheet).iter().map(|&cell| (cell, !0)));
            }
        }
        needs.sort_unstable();
        needs.chunk_by(|a, b| a.0 == b.0).map(|own| (own[0].0, own.iter().fold(0, |all, it| all | it.1))).collect()
    }

    fn rework(&self, sheet: &mut Sheet) -> Option<Removals> {
        let holds = !matches!(self.over, Some(Over::Cage(_)))
            && self.cases.iter().map(|chain| chain.links.len()).sum::<usize>() <= MAX_REWORKED_LINKS
            && self.other_cases(sheet).iter().all(|&(cell, values)| sheet.store.get(cell) & values == 0)
            && self.cases.iter().all(|chain| Replay::new(sheet).holds(chain));
        holds.then(|| [(self.target.0, set::only(self.target.1))].into_iter().collect())
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let mut grounds = Grounds::default();
        if let Some(Over::Region(house, _)) = self.over {
            grounds.houses.push(house);
        }
        self.cases.iter().for_each(|chain| draw(chain, sheet, &mut grounds));
        grounds
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        tell::proof(self, sheet)
    }
}

fn draw(chain: &Chain, sheet: &Sheet, grounds: &mut Grounds) {
    let owner = |unit: usize| sheet.clues.units[unit].owner;
    for (index, link) in chain.links.iter().enumerate() {
        match &link.inference {
            &(Inference::Hidden(.., home) | Inference::NoPlace(_, home)) => match home {
                ValueHome::House(house) => grounds.houses.push(house),
                ValueHome::Group(group) => grounds.clues.push(sheet.groups.all[group].owner),
            },
            &(Inference::Clue(unit) | Inference::MustHave(unit, _)) => grounds.clues.push(owner(unit)),
            Inference::Combination(combination) => grounds.clues.push(owner(combination.unit)),
            &Inference::Sum(sum) => {
                grounds.houses.extend(&sheet.scratch.forcing.sums.equations[sum].houses);
                grounds.clues.extend(&sheet.scratch.forcing.sums.equations[sum].clues);
            }
            Inference::Pattern(pattern) => {
                grounds.houses.extend(&pattern.houses);
                grounds.candidates.extend(pattern.cells.iter().map(|&it| (it, pattern.values & sheet.store.get(it))));
            }
            &Inference::Patch(patch) => grounds.clues.extend(crate::logic::combinations::owners(sheet, patch)),
            Inference::Tally(tally) => grounds.clues.push(tally.owner),
            Inference::Network(finding) => grounds.clues.extend(finding.owner),
            Inference::Nested(inner) => draw(inner, sheet, grounds),
            &Inference::NoCandidate(cell) => grounds.candidates.push((cell, sheet.store.get(cell))),
            Inference::Supposed(..) | Inference::Naked(..) => {}
        }
        grounds.candidates.extend(link.inference.scope(sheet).into_iter().flatten().map(|&cell| (cell, 0)));
        grounds.candidates.extend(link.removals.iter().map(|&(cell, values)| (cell, values & sheet.store.get(cell))));
        link.inference.placement().into_iter().for_each(|candidate| add(&mut grounds.candidates, candidate));
        draw_arrows(chain, index, sheet, grounds);
    }
}

/// Draws the inferences of a link that hold between two candidates alone, whatever was supposed.
fn draw_arrows(chain: &Chain, index: usize, sheet: &Sheet, grounds: &mut Grounds) {
    let each = |sets: &[(Var, Set)]| -> Vec<(Var, usize)> {
        let marked =
            |&(cell, values): &(Var, Set)| set::members(values & sheet.store.get(cell)).map(move |it| (cell, it));
        sets.iter().flat_map(marked).collect()
    };
    let link = &chain.links[index];
    let source = match (link.inference.placement(), &link.inference) {
        (Some(to), Inference::Naked(..) | Inference::Hidden(..)) => {
            let mut needs = Vec::new();
            link.inference.add_needs(sheet, &mut needs);
            if let [from] = each(&needs)[..] {
                grounds.links.push(ShownLink { from, to, is_strong: true });
            }
            Some(to)
        }
        (None, &Inference::Clue(unit)) if sheet.clues.units[unit].cells.len() == 2 => {
            let mut placed = chain.links[..index].iter().filter_map(|it| it.inference.placement());
            placed.find(|it| sheet.clues.units[unit].cells.contains(&it.0))
        }
        (placement, _) => placement,
    };
    let Some(from) = source else { return };
    grounds.links.extend(each(&link.removals).into_iter().map(|to| ShownLink { from, to, is_strong: false }));
}
