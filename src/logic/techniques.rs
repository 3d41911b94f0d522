//! The techniques, in the order that a person tries them.

use self::Terrain::{Networks, Peers, WrittenRules};
use super::Grade::{self, Diabolical, Easy, Expert, Hard, Medium};
use super::networks::{self, Move};
use super::patterns::alternating::{ChainKind, chain, continuous_loop};
use super::patterns::turbots::{self, TurbotShape};
use super::patterns::{almost_locked, uniqueness, wings};
use super::reason::Rating;
use super::{Deduction, Sheet, chains, clues, combinations, fish, groups, houses, singles, sums, tallies};

pub const NAKED_SINGLE: &str = "naked single";
pub const CLUE: &str = "clue";
pub const CHAIN: &str = "chain";
pub const SUPPOSITION: &str = "supposition";
const HIDDEN_SINGLE: &str = "hidden single";
const AIC: &str = "alternating chain";

/// One name may have several rows, where some of its steps are harder than others.
pub struct Technique {
    pub name: &'static str,
    pub grade: Grade,
    /// The least that a step of it rates.
    pub rating: Rating,
    /// It works on a clue, whose step may as well write in the value that it leaves.
    pub is_of_a_clue: bool,
    /// It finds most of what the other expert rows do.
    pub is_staple: bool,
    pub(super) terrain: Terrain,
    pub(super) find: fn(&mut Sheet) -> Option<Deduction>,
}

/// Without it, a technique is not tried. Only the easy and medium rows state theirs, since those are tried so often.
#[derive(Clone, Copy)]
pub enum Terrain {
    Any,
    /// Variables that must differ.
    Peers,
    Networks,
    WrittenRules,
}

/// A bit for each row of `TECHNIQUES`.
pub type TechniqueSet = u128;

const _: () = assert!(TECHNIQUES.len() < TechniqueSet::BITS as usize);

const fn row(name: &'static str, grade: Grade, rating: Rating, find: fn(&mut Sheet) -> Option<Deduction>) -> Technique {
    Technique { name, grade, rating, is_of_a_clue: false, is_staple: false, terrain: Terrain::Any, find }
}

const fn clue_row(
    name: &'static str,
    grade: Grade,
    rating: Rating,
    find: fn(&mut Sheet) -> Option<Deduction>,
) -> Technique {
    Technique { is_of_a_clue: true, ..row(name, grade, rating, find) }
}

const fn staple(row: Technique) -> Technique {
    Technique { is_staple: true, ..row }
}

impl Technique {
    const fn on(self, terrain: Terrain) -> Self {
        Self { terrain, ..self }
    }
}

/// How many rows, from the first, write a value in.
pub const SINGLES: usize = 4;

/// The first row of naked singles, or of hidden ones.
pub fn single(is_naked: bool) -> &'static Technique {
    &TECHNIQUES[usize::from(!is_naked)]
}

/// Sorted by grade.
pub static TECHNIQUES: &[Technique] = &[
    row(NAKED_SINGLE, Easy, 10, singles::plain_to_see),
    row(HIDDEN_SINGLE, Easy, 12, singles::hidden_single).on(Peers),
    row(NAKED_SINGLE, Easy, 10, singles::naked_single),
    row(HIDDEN_SINGLE, Easy, 15, groups::hidden_single).on(Peers),
    clue_row("high and low", Easy, 15, |sheet| clues::spread(sheet, clues::Split::Height)).on(Peers),
    clue_row("parity", Easy, 15, |sheet| clues::spread(sheet, clues::Split::Parity)).on(Peers),
    clue_row(CLUE, Easy, 15, |sheet| clues::by_itself(sheet, Easy)),
    clue_row("loop", Easy, 16, |sheet| networks::find(sheet, Move::Loops)).on(Networks),
    clue_row("group", Easy, 16, |sheet| networks::find(sheet, Move::Groups)).on(Networks),
    clue_row("reach", Easy, 16, |sheet| networks::find(sheet, Move::Reach)).on(Networks),
    clue_row("shared cells", Easy, 18, clues::overlapping_counts).on(WrittenRules),
    clue_row("spacing", Easy, 18, clues::spacing).on(WrittenRules),
    clue_row(SUPPOSITION, Easy, 20, |sheet| chains::supposition(sheet, chains::AT_SIGHT)),
    row("locked candidates", Medium, 17, houses::direct_pointing).on(Peers),
    row("hidden pair", Medium, 20, |sheet| houses::direct_hidden_subset(sheet, 2)).on(Peers),
    clue_row("innies and outies", Medium, 25, sums::one_cell).on(Peers),
    row("locked candidates", Medium, 26, houses::pointing).on(Peers),
    row("locked candidates", Medium, 28, houses::claiming).on(Peers),
    clue_row(CLUE, Medium, 27, |sheet| clues::by_itself(sheet, Medium)),
    row("must-have value", Medium, 28, |sheet| clues::must_have(sheet, Medium)).on(Peers),
    row("naked pair", Medium, 30, |sheet| houses::naked_subset(sheet, 2)).on(Peers),
    row("hidden pair", Medium, 34, |sheet| houses::hidden_subset(sheet, 2)).on(Peers),
    clue_row("group", Medium, 26, |sheet| networks::find(sheet, Move::Room)).on(Networks),
    clue_row("group", Medium, 28, |sheet| networks::find(sheet, Move::Bottlenecks)).on(Networks),
    clue_row("reach", Medium, 30, |sheet| networks::find(sheet, Move::Owners)).on(Networks),
    clue_row(SUPPOSITION, Medium, 34, |sheet| chains::supposition(sheet, 4)),
    row("hidden triple", Hard, 25, |sheet| houses::direct_hidden_subset(sheet, 3)),
    row("X-wing", Hard, 32, |sheet| fish::fish(sheet, 2)),
    clue_row("innies and outies", Hard, 32, sums::two_cells),
    clue_row("cage splitting", Hard, 32, sums::split_cage),
    clue_row("innies and outies", Hard, 34, sums::one_against_one),
    clue_row("innies and outies", Hard, 35, sums::several_cells),
    row("naked triple", Hard, 36, |sheet| houses::naked_subset(sheet, 3)),
    clue_row("confined value", Hard, 36, clues::confined_value),
    clue_row("high and low", Hard, 37, |sheet| clues::crowding(sheet, clues::Split::Height)),
    clue_row("parity", Hard, 37, |sheet| clues::crowding(sheet, clues::Split::Parity)),
    clue_row("two classes", Hard, 37, |sheet| clues::crowding(sheet, clues::Split::Other)),
    clue_row(CLUE, Hard, 38, |sheet| clues::by_itself(sheet, Hard)),
    row("must-have value", Hard, 38, |sheet| clues::must_have(sheet, Hard)),
    row("swordfish", Hard, 38, |sheet| fish::fish(sheet, 3)),
    row("hidden triple", Hard, 40, |sheet| houses::hidden_subset(sheet, 3)),
    row("naked pair", Hard, 40, |sheet| chain(sheet, ChainKind::RemotePair, 4)),
    row("remote pair", Hard, 40, |sheet| chain(sheet, ChainKind::RemotePair, 8)),
    row("skyscraper", Hard, 40, |sheet| turbots::find(sheet, TurbotShape::Skyscraper)),
    row("two-string kite", Hard, 41, |sheet| turbots::find(sheet, TurbotShape::Kite)),
    row("turbot fish", Hard, 42, |sheet| turbots::find(sheet, TurbotShape::Turbot)),
    row("XY-wing", Hard, 42, |sheet| wings::wing(sheet, 2)),
    row("empty rectangle", Hard, 43, |sheet| turbots::find(sheet, TurbotShape::EmptyRectangle)),
    row("finned X-wing", Hard, 43, |sheet| fish::finned(sheet, 2, false)),
    row("sashimi X-wing", Hard, 43, |sheet| fish::finned(sheet, 2, true)),
    row("turbot fish", Hard, 43, |sheet| turbots::find(sheet, TurbotShape::Grouped)),
    row("XYZ-wing", Hard, 44, |sheet| wings::wing(sheet, 3)),
    clue_row("combinations", Hard, 44, combinations::combinations),
    clue_row("totals", Hard, 44, tallies::totals),
    clue_row(SUPPOSITION, Hard, 44, |sheet| chains::supposition(sheet, 7)),
    clue_row(SUPPOSITION, Hard, 44, chains::supposition_on_a_board),
    clue_row("house product", Expert, 45, sums::house_product),
    clue_row("innies and outies", Expert, 45, sums::innies_against_outies),
    row("unique rectangle", Expert, 45, uniqueness::rectangle),
    row("unique loop", Expert, 46, uniqueness::unique_loop),
    clue_row("house parity", Expert, 48, sums::house_parity),
    row("naked quad", Expert, 50, |sheet| houses::naked_subset(sheet, 4)),
    row("jellyfish", Expert, 52, |sheet| fish::fish(sheet, 4)),
    row("hidden quad", Expert, 54, |sheet| houses::hidden_subset(sheet, 4)),
    row("remote pair", Expert, 54, |sheet| chain(sheet, ChainKind::RemotePair, 12)),
    row("simple colouring", Expert, 54, |sheet| chain(sheet, ChainKind::Colouring, 6)),
    row("X-chain", Expert, 54, |sheet| chain(sheet, ChainKind::X, 6)),
    row("WXYZ-wing", Expert, 55, |sheet| almost_locked::wing(sheet, 4)),
    row("BUG", Expert, 56, uniqueness::bug),
    row("X-chain", Expert, 57, |sheet| chain(sheet, ChainKind::GroupedX, 6)),
    row("simple colouring", Expert, 58, |sheet| chain(sheet, ChainKind::Colouring, 8)),
    row("X-chain", Expert, 58, |sheet| chain(sheet, ChainKind::X, 8)),
    row("X-chain", Expert, 61, |sheet| chain(sheet, ChainKind::GroupedX, 8)),
    row("VWXYZ-wing", Expert, 63, |sheet| almost_locked::wing(sheet, 5)),
    row("XY-chain", Expert, 65, |sheet| continuous_loop(sheet, ChainKind::Xy, 8)),
    clue_row(CLUE, Expert, 60, |sheet| clues::by_itself(sheet, Expert)),
    staple(row(CHAIN, Expert, chains::SHORT, chains::shortest)),
    row("UVWXYZ-wing", Expert, 66, |sheet| almost_locked::wing(sheet, 6)),
    row("XY-chain", Expert, 67, |sheet| continuous_loop(sheet, ChainKind::Xy, 18)),
    row("X-chain", Expert, 69, |sheet| chain(sheet, ChainKind::X, 24)),
    row(AIC, Expert, 70, |sheet| chain(sheet, ChainKind::Mixed, 4)),
    row(AIC, Expert, 70, |sheet| continuous_loop(sheet, ChainKind::Mixed, 6)),
    row("W-wing", Expert, 71, wings::w_wing),
    row(AIC, Expert, 71, |sheet| chain(sheet, ChainKind::Mixed, 6)),
    row(AIC, Expert, 71, |sheet| continuous_loop(sheet, ChainKind::Mixed, 8)),
    row("XY-chain", Expert, 72, |sheet| chain(sheet, ChainKind::Xy, 8)),
    row(AIC, Expert, 72, |sheet| chain(sheet, ChainKind::Mixed, 8)),
    row(AIC, Expert, 72, |sheet| continuous_loop(sheet, ChainKind::Mixed, 10)),
    row("XY-chain", Expert, 73, |sheet| chain(sheet, ChainKind::Xy, 12)),
    staple(row(AIC, Expert, 73, |sheet| chain(sheet, ChainKind::Mixed, 24))),
    staple(row(CHAIN, Expert, 73, chains::short)),
    row("ALS-XZ", Expert, 75, |sheet| almost_locked::xz(sheet, 5)),
    row("finned swordfish", Expert, 76, |sheet| fish::finned(sheet, 3, false)),
    row("sashimi swordfish", Expert, 76, |sheet| fish::finned(sheet, 3, true)),
    row("finned jellyfish", Expert, 77, |sheet| fish::finned(sheet, 4, false).or_else(|| fish::finned(sheet, 4, true))),
    row(CHAIN, Expert, 74, chains::stretched),
    row("Nishio", Diabolical, chains::NISHIO, chains::nishio),
    row("hidden rectangle", Diabolical, chains::SPLIT, uniqueness::hidden_rectangle),
    row("ALS-XZ", Diabolical, chains::SPLIT, |sheet| almost_locked::xz(sheet, 8)),
    row(AIC, Diabolical, chains::SPLIT, |sheet| chain(sheet, ChainKind::Grouped, 12)),
    row("ALS-XY-wing", Diabolical, chains::SPLIT, |sheet| almost_locked::xy_wing(sheet, 8)),
    row("cell forcing chain", Diabolical, chains::SPLIT, |sheet| chains::split(sheet, chains::Cases::Cell)),
    row("region forcing chain", Diabolical, chains::SPLIT, |sheet| chains::split(sheet, chains::Cases::Region)),
    row("cage forcing chain", Diabolical, chains::SPLIT, |sheet| chains::split(sheet, chains::Cases::Cage)),
    row("long chain", Diabolical, chains::DYNAMIC, chains::long),
    row("long chain", Diabolical, chains::WIDE, chains::wide),
    row("cell forcing chain", Diabolical, chains::WIDE, |sheet| chains::wide_split(sheet, chains::Cases::Cell)),
    row("region forcing chain", Diabolical, chains::WIDE, |sheet| chains::wide_split(sheet, chains::Cases::Region)),
    row("cage forcing chain", Diabolical, chains::WIDE, |sheet| chains::wide_split(sheet, chains::Cases::Cage)),
    row("nested chain", Diabolical, chains::NESTED, chains::nested),
];
