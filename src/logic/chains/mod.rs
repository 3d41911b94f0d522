//! "If this, then a contradiction": a few forced steps from one assumption, all of which are shown.

use smallvec::{SmallVec, smallvec};

use super::singles::places;
use super::tallies::{self, Tally};
use super::wording::all_of;
use super::{Deduction, Removals, Sheet, combinations};
use crate::model::{Set, Var, set};

/// The most steps that a chain shows, after its assumption.
const MAX_LINKS: usize = 10;
/// The most steps followed in search of one, needed or not.
const MAX_FOLLOWED: usize = 48;
const MAX_START_CANDIDATES: usize = 3;
/// A board has few houses, so other techniques seldom bring a cell down to three.
const MAX_START_CANDIDATES_ON_BOARD: usize = 9;
const MAX_LONG_LINKS: usize = 60;
const MAX_LONG_FOLLOWED: usize = 400;
/// A long chain is the shortest of so many.
const COMPARED_CHAINS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Short,
    Long,
    /// Long, with combinations and totals among its steps.
    Wide,
}

/// Cells that must hold some values.
#[derive(Clone, Copy)]
enum Home {
    House(usize),
    Group(usize),
}

#[derive(Clone)]
enum Link {
    Assumed(Var, Set),
    Naked(Var, Set),
    Hidden(Var, Set, Home),
    /// Units of one clue, and what they rule out.
    Clue(SmallVec<[usize; 2]>, Removals),
    /// A patch, and what no way to fill it has.
    Patch(usize, Removals),
    NoWay(usize),
    Tally(Box<Tally>),
    NoCandidate(Var),
    NoPlace(Set, Home),
    Unmet(usize),
}

pub fn short(sheet: &mut Sheet) -> Option<Deduction> {
    let most = if sheet.puzzle.layout.has_houses { MAX_START_CANDIDATES } else { MAX_START_CANDIDATES_ON_BOARD };
    let chain = starts(sheet, most).into_iter().find_map(|start| refute(sheet, start, Reach::Short))?;
    conclude(sheet, &chain)
}

/// Written rules have no subsets or fish of their own, so their chains may start anywhere, and use combinations.
pub fn long(sheet: &mut Sheet) -> Option<Deduction> {
    if !sheet.has_written_rules || sheet.is_broken {
        return None;
    }
    let mut starts = starts(sheet, Set::BITS as usize);
    // Those before the last start have just failed, and would most likely fail again.
    let fresh = starts.iter().position(|start| start.0 == sheet.last_start).unwrap_or(0);
    starts.rotate_left(fresh);
    // Combinations are slow to try, and harder to follow.
    [Reach::Long, Reach::Wide].into_iter().find_map(|reach| {
        let mut chains = Vec::new();
        for &start in &starts {
            chains.extend(refute(sheet, start, reach));
            if chains.len() == COMPARED_CHAINS || chains.last().is_some_and(|it| it.len() <= MAX_LINKS + 2) {
                sheet.last_start = start.0;
                break;
            }
        }
        conclude(sheet, chains.iter().min_by_key(|chain| chain.len())?)
    })
}

/// The candidates of the cells with at most `most`, those with the fewest first.
fn starts(sheet: &Sheet, most: usize) -> Vec<(Var, Set)> {
    let count = |cell: &Var| set::count(sheet.marks(*cell));
    let mut cells: Vec<Var> = (0..sheet.board.vars).filter(|cell| (2..=most).contains(&count(cell))).collect();
    cells.sort_by_key(count);
    cells.into_iter().flat_map(|cell| set::members(sheet.marks(cell)).map(move |it| (cell, set::only(it)))).collect()
}

/// The links from an assumption to a contradiction, if they are few enough.
fn refute(sheet: &mut Sheet, (cell, value): (Var, Set), reach: Reach) -> Option<Vec<Link>> {
    let (mark, mut links) = (sheet.store.mark(), Vec::with_capacity(MAX_FOLLOWED + 1));
    let chain = follow(sheet, Link::Assumed(cell, value), &mut links, reach).map(|()| needed_links(sheet, &links));
    sheet.store.undo(mark);
    chain.filter(|chain| chain.len() <= 2 + if reach != Reach::Short { MAX_LONG_LINKS } else { MAX_LINKS })
}

fn conclude(sheet: &Sheet, chain: &[Link]) -> Option<Deduction> {
    let &Link::Assumed(cell, value) = chain.first()? else { return None };
    sheet.ruling_out([(cell, value)], || {
        let mut quoted = Vec::new();
        chain.iter().map(|link| tell(sheet, link, &mut quoted)).collect::<Vec<_>>().join("; then ")
    })
}

/// Takes forced steps until one is a contradiction; `None` if none comes. Each is kept with its start on the trail.
fn follow(sheet: &mut Sheet, first: Link, links: &mut Vec<(Link, usize)>, reach: Reach) -> Option<()> {
    let is_long = reach != Reach::Short;
    let mut seen = sheet.store.trail().len();
    let mut seen_by_patches = seen;
    let mut placed: Vec<Var> = Vec::new();
    let mut link = first;
    loop {
        sheet.deadline.check().ok()?;
        let start = sheet.store.trail().len();
        let outcome = match &link {
            &(Link::Assumed(cell, value) | Link::Naked(cell, value) | Link::Hidden(cell, value, _)) => {
                placed.push(cell);
                let mut peers = sheet.board.peers(cell).iter();
                sheet
                    .store
                    .keep(cell, value)
                    .and_then(|()| peers.try_for_each(|&peer| sheet.store.remove(peer.into(), value)))
            }
            Link::Clue(_, removals) | Link::Patch(_, removals) => {
                removals.iter().try_for_each(|&(cell, values)| sheet.store.remove(cell, values))
            }
            Link::Tally(tally) if tally.removals.is_some() => {
                tally.removals.iter().flatten().try_for_each(|&(cell, values)| sheet.store.remove(cell, values))
            }
            Link::NoCandidate(_) | Link::NoPlace(..) | Link::Unmet(_) | Link::NoWay(_) | Link::Tally(_) => {
                links.push((link, start));
                return Some(());
            }
        };
        links.push((link, start));
        link = match (outcome, sheet.store.emptied) {
            (Err(_), Some(cell)) => Link::NoCandidate(cell),
            _ if links.len() >= if is_long { MAX_LONG_FOLLOWED } else { MAX_FOLLOWED } => return None,
            _ => loop {
                let Some(&change) = sheet.store.trail().get(seen) else {
                    let link = (reach == Reach::Wide).then(|| patch_consequence(sheet, &mut seen_by_patches))?;
                    break link.or_else(|| Some(Link::Tally(tallies::find(sheet)?.into())))?;
                };
                if is_long {
                    let units = sheet.clues.of_cell(change.var as Var).iter();
                    let work = units.fold(1, |work, &unit| work + sheet.clues.units[unit as usize].cost());
                    sheet.work_left = sheet.work_left.checked_sub(work)?;
                }
                match consequence(sheet, change.var as Var, change.before & !change.after, &placed) {
                    Some(link) => break link,
                    None => seen += 1,
                }
            },
        };
    }
}

/// A step from the ways to fill some patch that has changed since `seen` on the trail.
fn patch_consequence(sheet: &mut Sheet, seen: &mut usize) -> Option<Link> {
    loop {
        let cell = sheet.store.trail().get(*seen)?.var as Var;
        for position in 0..sheet.patches.of_cell(cell).len() {
            let patch = sheet.patches.of_cell(cell)[position];
            match combinations::narrow(sheet, patch) {
                Ok(removals) if removals.is_empty() => {}
                Ok(removals) => return Some(Link::Patch(patch, removals)),
                Err(_) => return Some(Link::NoWay(patch)),
            }
        }
        *seen += 1;
    }
}

impl Home {
    fn cells<'a>(self, sheet: &'a Sheet) -> &'a [Var] {
        match self {
            Self::House(index) => sheet.board.house(index),
            Self::Group(index) => &sheet.groups.all[index].cells,
        }
    }

    fn name(self, sheet: &Sheet) -> String {
        match self {
            Self::House(index) => sheet.house(index),
            Self::Group(index) => {
                sheet.group(&sheet.puzzle.clues[sheet.groups.all[index].owner].head_text(), self.cells(sheet))
            }
        }
    }
}

/// A step that has become possible now that `cell` has lost some values.
fn consequence(sheet: &mut Sheet, cell: Var, lost: Set, placed: &[Var]) -> Option<Link> {
    if set::is_single(sheet.store.get(cell)) && !sheet.board.peers(cell).is_empty() && !placed.contains(&cell) {
        return Some(Link::Naked(cell, sheet.store.get(cell)));
    }
    let houses = sheet.board.houses_of(cell).iter().map(|&it| (Home::House(it), lost));
    let groups = sheet.groups.of_cell(cell).iter().map(|&it| (Home::Group(it), lost & sheet.groups.all[it].needed));
    for (home, lost) in houses.chain(groups) {
        let house = home.cells(sheet);
        let (once, twice) = places(sheet.domains(), house);
        if lost & !once != 0 {
            return Some(Link::NoPlace(set::lowest_bit(lost & !once), home));
        }
        let is_last_place =
            |&&other: &&Var| sheet.store.get(other) & lost & !twice != 0 && !set::is_single(sheet.store.get(other));
        if let Some(&other) = house.iter().find(is_last_place) {
            return Some(Link::Hidden(other, set::lowest_bit(sheet.store.get(other) & lost & !twice), home));
        }
    }
    (0..sheet.clues.of_cell(cell).len()).find_map(|position| {
        sheet.deadline.check().ok()?;
        let unit = sheet.clues.of_cell(cell)[position] as usize;
        let outcome = sheet.clues.units[unit].consider(&mut sheet.store, false);
        match outcome {
            Ok((inside, _)) => (!inside.is_empty()).then(|| with_fellows(sheet, cell, position, inside)),
            // The failure may lie in a peer that the clue empties, which is more than this link could show.
            Err(_) => (!sheet.clues.units[unit].failed_outside).then_some(Link::Unmet(unit)),
        }
    })
}

/// A written rule may ask the same of a cell and each neighbour, which a person takes in at one go.
fn with_fellows(sheet: &mut Sheet, cell: Var, position: usize, mut removals: Removals) -> Link {
    let first = sheet.clues.of_cell(cell)[position] as usize;
    let owner = sheet.clues.units[first].owner;
    let mut units: SmallVec<_> = smallvec![first];
    let is_written = sheet.puzzle.clues[owner].definition.is_some();
    for position in (position + 1..sheet.clues.of_cell(cell).len()).filter(|_| is_written) {
        let index = sheet.clues.of_cell(cell)[position] as usize;
        let unit = &mut sheet.clues.units[index];
        if unit.owner == owner
            && unit.cells.len() == 2
            && let Ok((inside, _)) = unit.consider(&mut sheet.store, false)
            && inside.iter().any(|removal| !removals.contains(removal))
        {
            units.push(index);
            removals.extend(inside);
        }
    }
    Link::Clue(units, removals)
}

/// Whether a link may count on `cell` having lost some values.
fn rests_on(sheet: &Sheet, link: &Link, cell: Var, lost: Set) -> bool {
    match link {
        Link::Assumed(..) => false,
        &(Link::Naked(own, _) | Link::NoCandidate(own)) => cell == own,
        &(Link::Hidden(_, value, home) | Link::NoPlace(value, home)) => {
            lost & value != 0 && home.cells(sheet).contains(&cell)
        }
        Link::Clue(units, _) => units.iter().any(|&unit| sheet.clues.units[unit].cells.contains(&cell)),
        &Link::Unmet(unit) => sheet.clues.units[unit].cells.contains(&cell),
        Link::Tally(tally) => tally.cells.contains(&cell),
        &(Link::Patch(patch, _) | Link::NoWay(patch)) => sheet.patches.all[patch].cells.contains(&cell),
    }
}

/// The links that the last one rests on, itself included.
fn needed_links(sheet: &Sheet, links: &[(Link, usize)]) -> Vec<Link> {
    let mut needed = vec![links[links.len() - 1].0.clone()];
    for (index, pair) in links.windows(2).enumerate().rev() {
        let is_used = |cell: Var, lost: Set| needed.iter().any(|later| rests_on(sheet, later, cell, lost));
        let made = &sheet.store.trail()[pair[0].1..pair[1].1];
        if index == 0
            || matches!(pair[1].0, Link::NoCandidate(_))
            || made.iter().any(|it| is_used(it.var as Var, it.before & !it.after))
        {
            let mut link = pair[0].0.clone();
            if let Link::Clue(_, removals) | Link::Patch(_, removals) = &mut link
                && sheet.has_written_rules
            {
                removals.retain(|&mut (cell, lost)| is_used(cell, lost));
            }
            needed.push(link);
        }
    }
    needed.reverse();
    needed.dedup_by(|later, earlier| absorbs(sheet, earlier, later));
    needed
}

/// It is one step when a written clue rules the same one of many values out of cell after cell.
fn absorbs(sheet: &Sheet, earlier: &mut Link, later: &Link) -> bool {
    let (Link::Clue(units, removals), Link::Clue(more_units, more)) = (earlier, later) else { return false };
    let [owner, other] = [units[0], more_units[0]].map(|unit| sheet.clues.units[unit].owner);
    let shared = removals.iter().chain(more).fold(!0, |shared, it| shared & it.1);
    let is_alike = owner == other
        && sheet.puzzle.clues[owner].definition.is_some()
        && shared != 0
        && more.iter().all(|it| sheet.puzzle.values_of(it.0).len() > MAX_START_CANDIDATES_ON_BOARD);
    removals.extend(more.iter().copied().filter(|_| is_alike));
    is_alike
}

/// `quoted` keeps the written clues whose sentence the chain has given, since once is enough.
fn tell(sheet: &Sheet, link: &Link, quoted: &mut Vec<usize>) -> String {
    let mut cite = |owner: usize| match &sheet.puzzle.clues[owner] {
        it if it.definition.is_some() && !quoted.contains(&owner) => {
            quoted.push(owner);
            format!("{} ({})", sheet.clue(it), it.meaning(sheet.puzzle))
        }
        it => sheet.clue(it),
    };
    let mut filling = |patch: usize| {
        let clues = all_of(combinations::owners(sheet, patch).into_iter().map(&mut cite), "and");
        format!("{} under {clues}", combinations::name(sheet, patch))
    };
    let is = |cell: Var, value: Set| format!("{} is {}", sheet.cell(cell), sheet.values_in(cell, value, ""));
    let losses = |removals: &Removals| {
        let loss = |alike: &[(Var, Set)]| {
            let cells = sheet.cells(alike.iter().map(|it| it.0), "and");
            format!("{} in {cells}", sheet.values_in(alike[0].0, alike[0].1, "and"))
        };
        let runs = removals.chunk_by(|a, b| a.1 == b.1 && sheet.puzzle.values_of(a.0) == sheet.puzzle.values_of(b.0));
        runs.map(loss).collect::<Vec<_>>().join(", and ")
    };
    match *link {
        Link::Assumed(cell, value) => format!("suppose {}", is(cell, value)),
        Link::Naked(cell, value) => is(cell, value),
        Link::Hidden(cell, value, home) => format!("{} (its only place in {})", is(cell, value), home.name(sheet)),
        Link::Clue(ref units, ref removals) => {
            format!("{} rules out {}", cite(sheet.clues.units[units[0]].owner), losses(removals))
        }
        Link::Patch(patch, ref removals) => format!("filling {} rules out {}", filling(patch), losses(removals)),
        Link::Tally(ref tally) => {
            let outcome = tally.removals.as_ref().map_or("cannot be".into(), |it| format!("rules out {}", losses(it)));
            format!("by {}, {}, which {outcome}", cite(tally.owner), tally.told(sheet))
        }
        Link::NoWay(patch) => format!("there is no way to fill {}", filling(patch)),
        Link::NoCandidate(cell) => format!("{} has no candidate", sheet.cell(cell)),
        Link::NoPlace(value, home) => {
            format!("{} has no place for {}", home.name(sheet), sheet.values_in(home.cells(sheet)[0], value, ""))
        }
        Link::Unmet(unit) => format!("{} cannot be met", cite(sheet.clues.units[unit].owner)),
    }
}
