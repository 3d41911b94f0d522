//! Cuts cells into regions at random.

use crate::model::random::Random;
use crate::model::{Division, Layout, Var};

/// How much longer a rectangle may be one way than the other.
const MAX_STRETCH: usize = 3;

pub type Region = Vec<Var>;

pub fn division_of(regions: &[Region], layout: &Layout) -> Division {
    let mut order: Vec<&Region> = regions.iter().collect();
    order.sort_by_key(|region| region.iter().min());
    let mut labels = vec![None; layout.places().len()];
    for (label, region) in (0..).zip(order) {
        region.iter().for_each(|&cell| labels[cell] = Some(label));
    }
    Division::Regions(labels)
}

pub fn regions_of(layout: &Layout) -> Vec<Region> {
    layout.grouped_by(|cell| layout.region(cell))
}

fn free_cells(regions: &[Region], layout: &Layout) -> Vec<bool> {
    let mut is_free: Vec<bool> = layout.places().map(|place| layout.is_cell(place)).collect();
    regions.iter().flatten().for_each(|&cell| is_free[cell] = false);
    is_free
}

/// Adds a region at the first cell that has none, with one of the `sizes` if there is room. False if there is no such cell.
pub fn add_patch(regions: &mut Vec<Region>, sizes: &[usize], layout: &Layout, random: &mut Random) -> bool {
    let mut is_free = free_cells(regions, layout);
    let (Some(start), Some(size)) = (is_free.iter().position(|&it| it), random.pick(sizes)) else { return false };
    let (mut patch, mut next) = (Region::new(), Some(start));
    while let Some(cell) = next.filter(|_| patch.len() < size) {
        is_free[cell] = false;
        patch.push(cell);
        let rim: Vec<Var> = patch.iter().flat_map(|&cell| layout.neighbours(cell)).filter(|&it| is_free[it]).collect();
        // A cell that is nearly shut in would be stranded.
        let weight = |&cell: &Var| [16, 6, 2, 1, 1][layout.neighbours(cell).filter(|&it| is_free[it]).count()];
        next = random.weighted(rim.iter().map(weight)).map(|index| rim[index]);
    }
    let touches =
        |region: &&mut Region| patch.iter().flat_map(|&cell| layout.neighbours(cell)).any(|it| region.contains(&it));
    match regions.iter_mut().filter(touches).min_by_key(|region| region.len()) {
        Some(host) if sizes.iter().all(|&size| patch.len() < size) => host.extend(patch),
        _ => regions.push(patch),
    }
    true
}

/// As `add_patch`, for a rectangle.
pub fn add_rectangle(regions: &mut Vec<Region>, sizes: &[usize], layout: &Layout, random: &mut Random) -> bool {
    let is_free = free_cells(regions, layout);
    let Some(start) = is_free.iter().position(|&it| it) else { return false };
    let (top, left) = layout.position(start);
    // How far the free cells reach to the right in every row down to each.
    let width_at =
        |row: usize| (left..).take_while(|&it| layout.cell_at(row, it).is_some_and(|it| is_free[it])).count();
    let narrow =
        |least: &mut usize, row: usize| Some(width_at(row).min(*least)).filter(|&it| it > 0).inspect(|it| *least = *it);
    let tallest = sizes.iter().max().map_or(0, |size| size.isqrt() + MAX_STRETCH);
    let mut shapes = Vec::with_capacity(2 * sizes.len());
    for (height, widest) in (1..=tallest).zip((top..).scan(usize::MAX, narrow)) {
        let widths = sizes.iter().filter(|&size| size % height == 0).map(|size| size / height);
        shapes.extend(widths.filter(|&it| it <= widest && it.abs_diff(height) <= MAX_STRETCH).map(|it| (height, it)));
    }
    let (height, width) = random.pick(&shapes).unwrap_or((1, 1));
    regions.push((0..height * width).map(|at| start + at / width * layout.columns + at % width).collect());
    true
}

/// As `add_patch`, anywhere, for one that a half turn leaves as it was. Of a few, it takes the one that strands least.
pub fn add_symmetric_patch(regions: &mut Vec<Region>, sizes: &[usize], layout: &Layout, random: &mut Random) -> bool {
    const TRIES: usize = 8;
    let is_free = free_cells(regions, layout);
    let free: Vec<Var> = layout.cells().filter(|&cell| is_free[cell]).collect();
    let Some(size) = random.pick(sizes).filter(|_| !free.is_empty()) else { return false };
    let worth = |patch: &Region| {
        let is_left = |cell: &Var| is_free[*cell] && !patch.contains(cell);
        let rim = patch.iter().flat_map(|&cell| layout.neighbours(cell)).filter(is_left);
        let stranded = rim.filter(|&cell| !layout.neighbours(cell).any(|it| is_left(&it))).count();
        patch.len().min(size) as isize - 2 * stranded as isize
    };
    let patches = (0..TRIES).filter_map(|_| symmetric_patch(random.pick(&free)?, size, &is_free, layout, random));
    regions.push(patches.max_by_key(worth).unwrap_or_else(|| vec![free[0]]));
    true
}

/// Its middle is in a cell, or on a side or a corner of it. `None` if that is not free.
fn symmetric_patch(start: Var, size: usize, is_free: &[bool], layout: &Layout, random: &mut Random) -> Option<Region> {
    let (row, column) = layout.position(start);
    let (down, across) = ((2 * row + random.below(3)).checked_sub(1)?, (2 * column + random.below(3)).checked_sub(1)?);
    let free_at = |row: usize, column: usize| layout.cell_at(row, column).filter(|&cell| is_free[cell]);
    let image = |cell: Var| {
        let (row, column) = layout.position(cell);
        free_at(down.checked_sub(row)?, across.checked_sub(column)?)
    };
    let middle =
        (down / 2..=down.div_ceil(2)).flat_map(|row| (across / 2..=across.div_ceil(2)).map(move |it| (row, it)));
    let mut patch: Region = middle.map(|(row, column)| free_at(row, column)).collect::<Option<_>>()?;
    while patch.len() < size {
        let rim =
            patch.iter().flat_map(|&cell| layout.neighbours(cell)).filter(|it| is_free[*it] && !patch.contains(it));
        let pairs: Vec<[Var; 2]> = rim.filter_map(|cell| Some([cell, image(cell)?])).collect();
        let Some(pair) = random.pick(&pairs) else { break };
        patch.extend(pair);
    }
    Some(patch)
}

/// So many regions, which grow from cells at random and at different speeds.
pub fn grown(count: usize, layout: &Layout, random: &mut Random) -> Vec<Region> {
    let mut regions: Vec<Region> = random.shuffled(layout.cells()).into_iter().take(count).map(|it| vec![it]).collect();
    let (mut is_free, mut speeds): (_, Vec<usize>) =
        (free_cells(&regions, layout), regions.iter().map(|_| 2 + random.below(4)).collect());
    while let Some(index) = random.weighted(speeds.iter().copied()) {
        let rim: Vec<Var> =
            regions[index].iter().flat_map(|&cell| layout.neighbours(cell)).filter(|&it| is_free[it]).collect();
        match random.pick(&rim) {
            Some(cell) => {
                is_free[cell] = false;
                regions[index].push(cell);
            }
            None => speeds[index] = 0,
        }
    }
    regions
}
