//! Jigsaw regions: boxes that have traded cells with their neighbours.

use std::collections::BTreeSet;

use super::Random;
use crate::model::{Layout, Var, Vars};

const MAX_RECTANGLES: usize = 1;

type Members = smallvec::SmallVec<[Var; 9]>;

/// Each cell's region, numbered in order of first appearance. `None` if they came out too plain.
pub fn jigsaw(boxes: &Layout, random: &mut Random) -> Option<Vec<u8>> {
    let mut regions: Vec<usize> = boxes.cells().filter_map(|cell| boxes.region(cell)).collect();
    let beside: Vec<Vars> = boxes.cells().map(|cell| boxes.neighbours(cell).collect()).collect();
    let touching = |regions: &[usize], cell: Var, region: usize| beside[cell].iter().filter(|&&it| regions[it] == region).count();
    let members = |regions: &[usize], region: usize| -> Members { (0..regions.len()).filter(|&it| regions[it] == region).collect() };
    // Whether the region of a cell is in one piece.
    let is_whole = |regions: &[usize], cell: Var| {
        let (mut met, mut next) = (Members::from_elem(cell, 1), 0);
        while let Some(&from) = met.get(next) {
            next += 1;
            for &other in beside[from].iter().filter(|&&other| regions[other] == regions[cell]) {
                if !met.contains(&other) {
                    met.push(other);
                }
            }
        }
        met.len() == boxes.rows
    };
    // A prime size starts from whole rows, which take longer to curl up.
    let is_prime = (2..boxes.rows).all(|side| !boxes.rows.is_multiple_of(side));
    for _ in 0..regions.len() * if is_prime { 40 } else { 16 } {
        let given = random.below(regions.len());
        let Some(neighbour) = random.pick(&beside[given]) else { continue };
        let (ours, theirs) = (regions[given], regions[neighbour]);
        let offered = || {
            members(&regions, theirs).into_iter().filter(|&cell| touching(&regions, cell, ours) > 0).collect::<Members>()
        };
        let Some(taken) = (ours != theirs).then(|| random.pick(&offered())).flatten() else { continue };
        let before = touching(&regions, given, ours) + touching(&regions, taken, theirs);
        regions.swap(given, taken);
        let after = touching(&regions, given, theirs) + touching(&regions, taken, ours);
        // Trades that lengthen the walls are mostly refused, so that regions stay plump.
        let is_welcome = (after..before).all(|_| random.percent(45));
        if !is_welcome || !is_whole(&regions, given) || !is_whole(&regions, taken) {
            regions.swap(given, taken);
        }
    }
    let is_rectangle = |cells: Members| {
        let lines =
            |line: fn(Var, usize) -> usize| cells.iter().map(|&it| line(it, boxes.rows)).collect::<BTreeSet<_>>();
        lines(|cell, size| cell / size).len() * lines(|cell, size| cell % size).len() == cells.len()
    };
    if (0..boxes.rows).filter(|&region| is_rectangle(members(&regions, region))).count() > MAX_RECTANGLES {
        return None;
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
