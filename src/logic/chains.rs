//! "If this, then a contradiction": a few forced steps from one assumption, all of which are shown.

use smallvec::{SmallVec, smallvec};

use super::houses::places;
use super::{Deduction, Removals, Sheet};
use crate::model::{Set, Var, set};

/// The most steps that a chain shows, after its assumption.
const MAX_LINKS: usize = 10;
/// The most steps followed in search of one, needed or not. A `Set` holds them.
const MAX_FOLLOWED: usize = 48;
const MAX_START_CANDIDATES: usize = 3;
/// A board has few houses, so other techniques seldom bring a cell down to three.
const MAX_START_CANDIDATES_ON_BOARD: usize = 9;

#[derive(Clone)]
enum Link {
    Assumed(Var, Set),
    Naked(Var, Set),
    Hidden(Var, Set, usize),
    /// Units of one clue, and what they rule out.
    Clue(SmallVec<[usize; 2]>, Removals),
    NoCandidate(Var),
    NoPlace(Set, usize),
    Unmet(usize),
}

pub fn contradiction(sheet: &mut Sheet) -> Option<Deduction> {
    let mut links = Vec::with_capacity(MAX_FOLLOWED + 1);
    let most = if sheet.puzzle.layout.has_houses { MAX_START_CANDIDATES } else { MAX_START_CANDIDATES_ON_BOARD };
    for count in 2..=most {
        for cell in 0..sheet.board.vars {
            let marks = sheet.marks(cell);
            for value in set::members(if set::count(marks) == count { marks } else { 0 }).map(set::only) {
                let mark = sheet.store.mark();
                links.clear();
                let needed =
                    follow(sheet, Link::Assumed(cell, value), &mut links).map(|()| needed_links(sheet, &links));
                sheet.store.undo(mark);
                if let Some(needed) = needed.filter(|&needed| set::count(needed) <= MAX_LINKS + 2) {
                    return sheet.ruling_out([(cell, value)], || {
                        let told: Vec<String> =
                            set::members(needed).map(|index| tell(sheet, &links[index].0)).collect();
                        let (last, steps) = (&told[told.len() - 1], &told[1..told.len() - 1]);
                        format!(
                            "{}{}; then {last}",
                            told[0],
                            steps.iter().map(|step| format!("; then {step}")).collect::<String>()
                        )
                    });
                }
            }
        }
    }
    None
}

/// Takes forced steps until one is a contradiction; `None` if none comes. Each is kept with its start on the trail.
fn follow(sheet: &mut Sheet, first: Link, links: &mut Vec<(Link, usize)>) -> Option<()> {
    let mut seen = sheet.store.trail().len();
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
            Link::Clue(_, removals) => removals.iter().try_for_each(|&(cell, values)| sheet.store.remove(cell, values)),
            Link::NoCandidate(_) | Link::NoPlace(..) | Link::Unmet(_) => {
                links.push((link, start));
                return Some(());
            }
        };
        links.push((link, start));
        link = match (outcome, sheet.store.emptied) {
            (Err(_), Some(cell)) => Link::NoCandidate(cell),
            _ if links.len() >= MAX_FOLLOWED => return None,
            _ => loop {
                let change = *sheet.store.trail().get(seen)?;
                match consequence(sheet, change.var as Var, change.before & !change.after, &placed) {
                    Some(link) => break link,
                    None => seen += 1,
                }
            },
        };
    }
}

/// A step that has become possible now that `cell` has lost some values.
fn consequence(sheet: &mut Sheet, cell: Var, lost: Set, placed: &[Var]) -> Option<Link> {
    if set::is_single(sheet.store.get(cell)) && !sheet.board.peers(cell).is_empty() && !placed.contains(&cell) {
        return Some(Link::Naked(cell, sheet.store.get(cell)));
    }
    for &index in sheet.board.houses_of(cell) {
        let house = sheet.board.house(index);
        let (once, twice) = places(sheet.domains(), house);
        if lost & !once != 0 {
            return Some(Link::NoPlace(set::lowest_bit(lost & !once), index));
        }
        let is_last_place =
            |&&other: &&Var| sheet.store.get(other) & lost & !twice != 0 && !set::is_single(sheet.store.get(other));
        if let Some(&other) = house.iter().find(is_last_place) {
            return Some(Link::Hidden(other, set::lowest_bit(sheet.store.get(other) & lost & !twice), index));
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

/// The links that the last one rests on, itself included.
fn needed_links(sheet: &Sheet, links: &[(Link, usize)]) -> Set {
    let mut needed = set::only(links.len() - 1) | 1;
    for (index, (link, _)) in links.iter().enumerate().rev() {
        if needed & set::only(index) == 0 {
            continue;
        }
        let rests_on = |cell: Var, lost: Set| match link {
            Link::Assumed(..) => false,
            &(Link::Naked(own, _) | Link::NoCandidate(own)) => cell == own,
            &(Link::Hidden(_, value, house) | Link::NoPlace(value, house)) => {
                lost & value != 0 && sheet.board.house(house).contains(&cell)
            }
            Link::Clue(units, _) => units.iter().any(|&unit| sheet.clues.units[unit].cells.contains(&cell)),
            &Link::Unmet(unit) => sheet.clues.units[unit].cells.contains(&cell),
        };
        let made = |pair: &[(Link, usize)]| &sheet.store.trail()[pair[0].1..pair[1].1];
        needed |= set::positions(links[..=index].windows(2), |pair| {
            made(pair).iter().any(|it| rests_on(it.var as Var, it.before & !it.after))
        });
        if let Link::NoCandidate(_) = link {
            needed |= set::only(index - 1);
        }
    }
    needed
}

fn tell(sheet: &Sheet, link: &Link) -> String {
    let clue = |unit: usize| sheet.clue(&sheet.puzzle.clues[sheet.clues.units[unit].owner]);
    let is = |cell: Var, value: Set| format!("{} is {}", sheet.cell(cell), sheet.values_in(cell, value, ""));
    match *link {
        Link::Assumed(cell, value) => format!("suppose {}", is(cell, value)),
        Link::Naked(cell, value) => is(cell, value),
        Link::Hidden(cell, value, house) => format!("{} (its only place in {})", is(cell, value), sheet.house(house)),
        Link::Clue(ref units, ref removals) => {
            let loss = |alike: &[(Var, Set)]| {
                format!(
                    "{} in {}",
                    sheet.values_in(alike[0].0, alike[0].1, "and"),
                    sheet.cells(alike.iter().map(|it| it.0), "and")
                )
            };
            format!(
                "{} rules out {}",
                clue(units[0]),
                removals
                    .chunk_by(|a, b| a.1 == b.1 && sheet.puzzle.values_of(a.0) == sheet.puzzle.values_of(b.0))
                    .map(loss)
                    .collect::<Vec<_>>()
                    .join(", and ")
            )
        }
        Link::NoCandidate(cell) => format!("{} has no candidate", sheet.cell(cell)),
        Link::NoPlace(value, house) => format!(
            "{} has no place for {}",
            sheet.house(house),
            sheet.values_in(sheet.board.house(house)[0], value, "")
        ),
        Link::Unmet(unit) => match &sheet.puzzle.clues[sheet.clues.units[unit].owner] {
            it if it.definition.is_some() => format!("{} ({}) cannot be met", clue(unit), it.meaning(sheet.puzzle)),
            _ => format!("{} cannot be met", clue(unit)),
        },
    }
}
