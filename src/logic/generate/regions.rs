//! Jigsaw regions: boxes that have traded cells with their neighbours.

use super::Random;
use crate::model::set::wide_members;
use crate::model::{Layout, Var, Vars, set};

const MAX_RECTANGLES: usize = 1;

/// A bit for each cell. No jigsaw has more.
type Cells = u128;

/// Each cell's region, numbered in order of first appearance. `None` if they came out too plain.
pub fn jigsaw(boxes: &Layout, random: &mut Random) -> Option<Vec<u8>> {
    let mut regions: Vec<usize> = boxes.cells().filter_map(|cell| boxes.region(cell)).collect();
    let beside: Vec<Vars> = boxes.cells().map(|cell| boxes.neighbours(cell).collect()).collect();
    let around: Vec<Cells> = beside.iter().map(|cells| cells.iter().map(|cell| 1 << cell).sum()).collect();
    let mut members: Vec<Cells> = vec![0; boxes.rows];
    regions.iter().enumerate().for_each(|(cell, &region)| members[region] |= 1 << cell);
    let is_whole = |cells: Cells| {
        let (mut waiting, mut unmet) = (cells & cells.wrapping_neg(), cells & (cells - 1));
        while let Some(cell) = wide_members(waiting).next() {
            (waiting, unmet) = (waiting & (waiting - 1) | unmet & around[cell], unmet & !around[cell]);
        }
        unmet == 0
    };
    // A prime size starts from whole rows, which take longer to curl up.
    let is_prime = (2..boxes.rows).all(|side| !boxes.rows.is_multiple_of(side));
    let (least_tries, mut tries) = (regions.len() * if is_prime { 40 } else { 16 }, 0);
    let is_rectangle = |&&cells: &&Cells| {
        let positions = wide_members(cells).map(|cell| boxes.position(cell));
        let (rows, columns) =
            positions.fold((0, 0), |lines, (row, column)| (lines.0 | 1 << row, lines.1 | 1 << column));
        set::count(rows) * set::count(columns) == boxes.rows
    };
    // It is looked at after each round of as many tries as there are cells.
    while tries < least_tries
        || tries % regions.len() != 0
        || members.iter().filter(is_rectangle).count() > MAX_RECTANGLES
    {
        tries = Some(tries + 1).filter(|&tries| tries < 2 * least_tries)?;
        let given = random.below(regions.len());
        let Some(neighbour) = random.pick(&beside[given]) else { continue };
        let (ours, theirs) = (regions[given], regions[neighbour]);
        if ours == theirs {
            continue;
        }
        let offered = wide_members(members[ours]).fold(0, |rim, cell| rim | around[cell]) & members[theirs];
        let Some(taken) = wide_members(offered).nth(random.below(offered.count_ones() as usize)) else { continue };
        let [new_ours, new_theirs] = [ours, theirs].map(|region| members[region] ^ (1 << given | 1 << taken));
        let touching = |cell: Var, cells: Cells| (around[cell] & cells).count_ones();
        let before = touching(given, members[ours]) + touching(taken, members[theirs]);
        let after = touching(given, new_theirs) + touching(taken, new_ours);
        // Trades that lengthen the walls are mostly refused, so that regions stay plump.
        if (after..before).all(|_| random.percent(45)) && is_whole(new_ours) && is_whole(new_theirs) {
            regions.swap(given, taken);
            (members[ours], members[theirs]) = (new_ours, new_theirs);
        }
    }
    let mut order: Vec<usize> = Vec::new();
    let mut number = |region: usize| {
        order.iter().position(|&known| known == region).unwrap_or_else(|| {
            order.push(region);
            order.len() - 1
        })
    };
    Some(regions.into_iter().map(|region| number(region) as u8).collect())
}
