//! Keeps, of the moves that were made, only what the values that they place rest on.

use super::history::History;
use super::techniques::NAKED_SINGLE;
use super::walk::Move;
use super::{Reason, Removals, Sheet};
use crate::model::{Set, Var, set};

/// A variable and the index of a value.
pub type Candidate = (Var, usize);
/// The index of a move, and a candidate that it rules out or wants ruled out.
type Caused = (usize, Candidate);

/// A move as it is shown.
pub struct Shown<'a> {
    pub made: &'a Move,
    pub removals: Removals,
    /// The move's own, or the naked single that it leaves.
    pub placement: Option<Candidate>,
    /// What it takes from clues at a glance.
    pub glances: Vec<(&'a Move, Removals)>,
}

pub fn each(removals: &[(Var, Set)]) -> impl Iterator<Item = Candidate> {
    removals.iter().flat_map(|&(var, values)| set::members(values).map(move |value| (var, value)))
}

pub fn add(removals: &mut Removals, (var, value): Candidate) {
    match removals.iter_mut().find(|known| known.0 == var) {
        Some(known) => known.1 |= set::only(value),
        None => removals.push((var, set::only(value))),
    }
}

fn has(removals: &[(Var, Set)], (var, value): Candidate) -> bool {
    removals.iter().any(|it| it.0 == var && it.1 & set::only(value) != 0)
}

/// What later moves want of one move.
#[derive(Clone, Default)]
struct Wanted {
    removals: Removals,
    /// The moves that take some of those at a glance, with which.
    users: Vec<Caused>,
}

struct Trimmer<'a, 'b, 'c> {
    history: &'a History,
    sheet: &'b mut Sheet<'c>,
    wanted: Vec<Wanted>,
    /// The main grid's values are in sight once written; a layer's may belong to moves that are left out.
    sees_placements: bool,
}

/// A placement that could follow some of the moves.
pub struct Route {
    pub last: Move,
    pub move_count: usize,
}

/// The moves that a `way` rests on, and its own; or with no way, all that any placement rests on. `sheet` is as it was
/// before the moves. `None` once more than `most_steps` are needed.
pub fn trim<'a>(
    moves: &'a [Move],
    way: Option<&'a Route>,
    most_steps: usize,
    history: &'a History,
    sheet: &mut Sheet,
) -> Option<Vec<Shown<'a>>> {
    let last = way.map(|way| (&way.last, way.move_count));
    let moves = &moves[..last.map_or(moves.len(), |last| last.1)];
    let wanted = vec![Wanted::default(); moves.len() + 1];
    let mut trimmer = Trimmer { history, sheet, wanted, sees_placements: last.is_none() };
    let is_stuck_from = moves.iter().rposition(|it| it.deduction.placement.is_some()).map_or(0, |index| index + 1);
    let mut glances: Vec<Vec<(&Move, Removals)>> = vec![Vec::new(); moves.len() + 1];
    let mut shown: Vec<(usize, Shown)> = Vec::new();
    let all = moves.iter().chain(last.map(|last| last.0)).enumerate().collect::<Vec<_>>();
    for (index, made) in all.into_iter().rev() {
        let Some(reason) = made.deduction.reason.as_deref() else { continue };
        let Wanted { mut removals, users } = std::mem::take(&mut trimmer.wanted[index]);
        if last.is_none() && index >= is_stuck_from {
            removals.clone_from(&made.deduction.removals);
        } else if !removals.is_empty() && reason.is_at_a_glance(trimmer.sheet) {
            let (seen, _) = trimmer.premises(reason, index);
            let plain = trimmer.rework(reason, &seen, &[]).unwrap_or_default();
            for (user, candidate) in users.into_iter().filter(|it| has(&plain, it.1)) {
                if glances[user].last().is_none_or(|last| !std::ptr::eq(last.0, made)) {
                    glances[user].push((made, Removals::new()));
                }
                glances[user].last_mut().into_iter().for_each(|last| add(&mut last.1, candidate));
            }
            removals
                .iter_mut()
                .for_each(|it| it.1 &= !plain.iter().find(|gone| gone.0 == it.0).map_or(0, |gone| gone.1));
            removals.retain(|it| it.1 != 0);
        }
        // Lone cells are settled together, and a person would not stop at the one that is needed.
        let is_whole = !reason.is_at_a_glance(trimmer.sheet)
            && made.deduction.removals.iter().all(|&(cell, _)| trimmer.sheet.is_lone(cell));
        if is_whole && !removals.is_empty() {
            removals.clone_from(&made.deduction.removals);
        }
        let is_goal = made.deduction.placement.is_some() && (last.is_none() || index == moves.len());
        if is_goal || !removals.is_empty() {
            let removals = trimmer.support(made, reason, index, removals);
            shown.push((index, Shown { made, removals, placement: made.deduction.placement, glances: Vec::new() }));
        }
        if shown.len() > most_steps {
            return None;
        }
    }
    let shown = shown.into_iter().rev().map(|(index, shown)| Shown {
        glances: std::mem::take(&mut glances[index]).into_iter().rev().collect(),
        ..shown
    });
    Some(joined(shown, trimmer.sheet))
}

impl Trimmer<'_, '_, '_> {
    /// The premises of the move at `index` that the written values show, and the others with their causes.
    fn premises(&self, reason: &dyn Reason, index: usize) -> (Vec<Candidate>, Vec<Caused>) {
        let mut premises = reason.premises(self.sheet);
        premises.iter_mut().for_each(|it| it.1 &= self.sheet.store.get(it.0));
        let (mut seen, mut caused) = (Vec::new(), Vec::new());
        for candidate in each(&premises) {
            match (self.history.cleared(candidate, index), self.history.ruled_out(candidate, index)) {
                (Some(_), _) if self.sees_placements => seen.push(candidate),
                (_, Some(cause)) | (Some(cause), _) => caused.push((cause, candidate)),
                (None, None) => {}
            }
        }
        caused.sort_unstable();
        caused.dedup();
        (seen, caused)
    }

    /// What `reason` rules out once some candidates are gone.
    fn rework(&mut self, reason: &dyn Reason, seen: &[Candidate], caused: &[Caused]) -> Option<Removals> {
        let mark = self.sheet.store.mark();
        let mut gone = seen.iter().chain(caused.iter().map(|it| &it.1));
        let outcome = gone.try_for_each(|&(var, value)| self.sheet.store.remove(var, set::only(value)));
        let removals = outcome.ok().and_then(|()| reason.rework(self.sheet));
        self.sheet.store.undo(mark);
        removals
    }

    /// Asks earlier moves for the premises that `removals` need, and gives what the move is shown to rule out.
    fn support(&mut self, made: &Move, reason: &dyn Reason, index: usize, mut removals: Removals) -> Removals {
        let (seen, mut caused) = self.premises(reason, index);
        let gives = |all: &Removals, removals: &Removals| each(removals).all(|candidate| has(all, candidate));
        match self.rework(reason, &seen, &caused).filter(|all| gives(all, &removals)) {
            None => removals.clone_from(&made.deduction.removals),
            Some(mut all) => {
                // A later move is likelier to rest on many others, and one that is shown anyway costs nothing more.
                let mut causes: Vec<usize> = caused.iter().rev().map(|it| it.0).collect();
                causes.dedup();
                causes.sort_by_key(|&cause| !self.wanted[cause].removals.is_empty());
                for cause in causes {
                    let rest: Vec<_> = caused.iter().copied().filter(|it| it.0 != cause).collect();
                    let fewer =
                        (!self.sheet.deadline.has_passed()).then(|| self.rework(reason, &seen, &rest)).flatten();
                    if let Some(fewer) = fewer.filter(|fewer| gives(fewer, &removals)) {
                        (caused, all) = (rest, fewer);
                    }
                }
                each(&all).filter(|&it| self.take_over(it, index)).for_each(|it| add(&mut removals, it));
            }
        }
        for (cause, candidate) in caused {
            add(&mut self.wanted[cause].removals, candidate);
            self.wanted[cause].users.push((index, candidate));
        }
        removals
    }

    /// Spares an earlier move a candidate that the one at `index` rules out too; false if none was to show it.
    fn take_over(&mut self, candidate: Candidate, index: usize) -> bool {
        let Some(wanted) = self.history.ruled_out(candidate, index).map(|cause| &mut self.wanted[cause]) else {
            return false;
        };
        let was_wanted = has(&wanted.removals, candidate);
        wanted.removals.iter_mut().filter(|it| it.0 == candidate.0).for_each(|it| it.1 &= !set::only(candidate.1));
        wanted.removals.retain(|it| it.1 != 0);
        wanted.users.retain(|it| it.1 != candidate);
        was_wanted
    }
}

/// A clue's step that leaves a cell one candidate also writes it in.
fn joined<'a>(shown: impl Iterator<Item = Shown<'a>>, sheet: &Sheet) -> Vec<Shown<'a>> {
    let mut steps: Vec<Shown> = Vec::new();
    for mut step in shown {
        let naked = step.placement.filter(|_| step.made.technique.name == NAKED_SINGLE).map(|it| it.0);
        let narrows = |removals: &Removals| removals.iter().any(|it| Some(it.0) == naked);
        let is_of_a_clue =
            |last: &&mut Shown| last.placement.is_none() && last.made.technique.is_of_a_clue && narrows(&last.removals);
        let is_told = |made: &Move| made.deduction.reason.as_ref().is_some_and(|it| !it.goes_without_saying(sheet));
        if let Some(last) = steps.last_mut().filter(is_of_a_clue) {
            last.placement = step.placement;
            last.glances.append(&mut step.glances);
            continue;
        } else if let Some((made, removals)) = step.glances.pop_if(|glance| narrows(&glance.1) && is_told(glance.0)) {
            (step.made, step.removals) = (made, removals);
        }
        steps.push(step);
    }
    steps
}
