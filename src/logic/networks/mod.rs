//! The moves of loops, groups and rooms. They are worked out from the terms, and know no kind.

mod crossings;
mod demands;
mod junctions;
mod links;
mod outlook;
mod paths;
mod pieces;
mod reach;
mod rectangles;
mod totals;

use demands::Demands;
pub use demands::Networks;
pub use junctions::Junction;
pub use outlook::Outlook;

use super::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Site, Sites, Var};

/// A chain takes no more of them at one look.
const MAX_FINDINGS: usize = 12;

/// What to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// A loop that would close too soon, or at all.
    Loops,
    /// A group that is full, is cut off, or has one way out.
    Groups,
    /// A place that nothing can reach, or a rectangle with few ways to lie.
    Reach,
    /// A place that a group needs, to reach its size.
    Room,
    /// A place that all ways between two parts go through.
    Bottlenecks,
    /// A place that only one clue can reach.
    Owners,
}

type Words = Box<dyn Fn(&Sheet) -> String + Send + Sync>;

/// Something that follows on some domains.
pub struct Finding {
    /// There are none if it is a fault.
    pub removals: Removals,
    /// The variables that it rests on.
    pub reads: Vec<Var>,
    /// The index of its clue. Nothing states that walls make rooms.
    pub owner: Option<usize>,
    /// The places that its words are about.
    sites: Vec<Site>,
    /// An argument; for a fault, words that follow "would".
    words: Words,
    outcome: Outcome,
}

/// How a finding's conclusion is told.
#[derive(Clone, Copy)]
enum Outcome {
    Listed,
    NoOtherLine,
    /// A room takes in the rectangle between two cells, and perhaps is no more than that.
    Room {
        corners: [Site; 2],
        is_whole: bool,
    },
}

impl Finding {
    pub fn told(&self, sheet: &Sheet) -> String {
        (self.words)(sheet)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.owner, self.sites.first()) == (other.owner, other.sites.first())
    }
}

/// What has been found at one look.
pub struct Findings {
    all: Vec<Finding>,
    most: usize,
    /// Where no argument is wanted, what the conclusions rule out. Then only faults and a few others are findings.
    untold: Option<Vec<(Var, Set)>>,
}

impl Findings {
    fn is_empty(&self) -> bool {
        self.all.is_empty() && self.untold.as_ref().is_none_or(Vec::is_empty)
    }

    /// Whether to look no further.
    fn are_enough(&self) -> bool {
        self.all.len() >= self.most || self.all.last().is_some_and(|finding| finding.removals.is_empty())
    }

    fn add(&mut self, finding: Finding) {
        if !self.are_enough() {
            self.all.push(finding);
        }
    }
}

fn told(sheet: &Sheet, moves: &[Move], most: usize) -> Vec<Finding> {
    let mut findings = Findings { all: Vec::new(), most, untold: None };
    look(sheet, moves, &mut findings);
    findings.all
}

fn look(sheet: &Sheet, moves: &[Move], findings: &mut Findings) {
    let Some(outlook) = moves.iter().any(|&it| sheet.networks.may_allow(it)).then(|| Outlook::new(sheet)).flatten()
    else {
        return;
    };
    for &wanted in moves {
        for index in (0..sheet.networks.all.len()).filter(|&index| sheet.networks.all[index].may_allow(wanted)) {
            if findings.are_enough() {
                return;
            }
            let standing = outlook.of(index);
            match wanted {
                Move::Loops => standing.loops(findings),
                Move::Groups => {
                    standing.divisions(findings);
                    standing.totals(findings);
                    standing.connections(findings);
                    standing.crossings(findings);
                }
                Move::Reach | Move::Owners => standing.reach(wanted == Move::Owners, findings),
                Move::Room => standing.needed_places(findings),
                Move::Bottlenecks => standing.bottlenecks(findings),
            }
        }
    }
    let has_plenty = findings.are_enough() || findings.untold.is_some() && !findings.is_empty();
    if moves.contains(&Move::Groups) && !has_plenty {
        outlook.others(findings);
    }
}

/// What a chain may take as its next links.
pub fn within_chains(sheet: &Sheet) -> Vec<Finding> {
    let mut findings = told(sheet, &[Move::Loops, Move::Groups], MAX_FINDINGS);
    if findings.is_empty() {
        findings = told(sheet, &[Move::Room, Move::Reach], MAX_FINDINGS);
    }
    findings.extend(sheet.networks.paths.iter().filter_map(|path| path.finding(sheet.domains())));
    findings
}

pub fn find(sheet: &mut Sheet, wanted: Move) -> Option<Deduction> {
    if sheet.networks.is_empty() {
        return None;
    } else if wanted == Move::Reach
        && let Some(deduction) = paths::deduction(sheet)
    {
        return Some(deduction);
    } else if !sheet.is_for_a_person() {
        // Both are easy moves, and the ways of rectangles show most of what their sizes do.
        let is_reach_better = wanted == Move::Groups && sheet.networks.all.iter().any(Demands::is_of_rectangles);
        return is_reach_better
            .then(|| all_at_once(sheet, Move::Reach))
            .flatten()
            .or_else(|| all_at_once(sheet, wanted));
    }
    let finding = told(sheet, &[wanted], 1).pop()?;
    sheet.is_broken |= finding.removals.is_empty();
    let absent = finding.reads.iter().map(|&var| (var, !sheet.store.get(var))).collect();
    sheet.ruling_out(finding.removals.clone(), || FromNetwork { finding, absent })
}

fn all_at_once(sheet: &mut Sheet, wanted: Move) -> Option<Deduction> {
    let mut findings = Findings { all: Vec::new(), most: usize::MAX, untold: Some(Vec::new()) };
    look(sheet, &[wanted], &mut findings);
    sheet.is_broken |= findings.all.iter().any(|finding| finding.removals.is_empty());
    let removals: Removals = findings.all.into_iter().flat_map(|it| it.removals).chain(findings.untold?).collect();
    (!removals.is_empty() && !sheet.is_broken).then(|| Deduction::bare(None, removals))
}

struct FromNetwork {
    finding: Finding,
    absent: Removals,
}

impl Reason for FromNetwork {
    fn premises(&self, _: &Sheet) -> Removals {
        self.absent.clone()
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let cells = self.finding.sites.iter().filter_map(|&site| sheet.puzzle.layout.cells_round(site).last().copied());
        let (candidates, clues) = (cells.map(|cell| (cell, 0)).collect(), self.finding.owner.into_iter().collect());
        Grounds { candidates, clues, ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        self.finding.told(sheet)
    }

    fn outcome(&self, sheet: &Sheet, removals: &[(Var, Set)]) -> Option<String> {
        let (corners, is_whole) = match self.finding.outcome {
            Outcome::Listed => return None,
            Outcome::NoOtherLine => return Some("there is no other line".into()),
            Outcome::Room { corners, is_whole } => (corners.map(|site| sheet.site(site)), is_whole),
        };
        let is_border = |&(var, _): &(Var, Set)| sheet.puzzle.field_of(var).sites == Sites::Borders;
        let walls: Removals = removals.iter().copied().filter(|&(_, lost)| lost == 0b01).collect();
        let (is_of_rooms, span) = (removals.iter().all(is_border), corners.join(".."));
        match walls.len() {
            _ if !is_of_rooms => None,
            _ if is_whole => Some(format!("its room is {span}")),
            0 => Some(format!("its room takes in {span}")),
            count if count == removals.len() => None,
            _ => Some(format!("its room takes in {span}, and {}", sheet.losses(&walls))),
        }
    }
}

impl Sheet<'_> {
    /// A cell, a corner by its cell, or the outside.
    fn site(&self, site: Site) -> String {
        match self.puzzle.layout.cell_on(site) {
            Some(cell) => self.puzzle.cell_name(cell),
            None if site == Site::OUTSIDE => "the outside".into(),
            None if site.is_edge() => site.to_string(),
            None => self.puzzle.corner_name(site),
        }
    }

    /// The rule of a clue, and a colon.
    fn under(&self, owner: usize) -> String {
        format!("{}:", self.rule_of(&self.puzzle.clues[owner]))
    }

    fn name_of(&self, owner: usize) -> String {
        self.clue(&self.puzzle.clues[owner])
    }
}
