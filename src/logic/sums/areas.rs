//! The sets of whole houses that people add up.

use std::cell::RefCell;

use crate::logic::Sheet;
use crate::logic::wording::all_of;
use crate::model::Layout;
use crate::solve::leftovers::{HouseSet, joined_regions, runs};

/// On a larger grid, only a few houses are taken together.
const MAX_SIZE_FOR_ALL: usize = 12;
const FEW_HOUSES: usize = 2;
const MAX_REGIONS: usize = 4;

struct Joined {
    layout: Layout,
    most: usize,
    areas: Vec<HouseSet>,
}

// Each trial of a new killer has the same boxes.
thread_local!(static LAST_JOINED: RefCell<Option<Joined>> = const { RefCell::new(None) });

/// Each house alone, runs of rows or of columns, and regions that join up; at most `most` houses in each.
pub fn all(sheet: &Sheet, most: usize) -> Vec<HouseSet> {
    let (board, layout, size) = (&sheet.board, &sheet.puzzle.layout, sheet.board.size);
    let most = if size > MAX_SIZE_FOR_ALL { most.min(FEW_HOUSES) } else { most.min(size) };
    let is_on_grid = |&house: &usize| board.house(house).iter().all(|&it| sheet.puzzle.is_on_grid(it));
    let mut areas: Vec<HouseSet> = (2 * size..board.house_count()).filter(is_on_grid).map(HouseSet::only).collect();
    areas.extend((1..=most).flat_map(|length| runs(size, length)));
    // A board may leave out a region that is also a row, and then numbers its houses otherwise than the layout.
    let is_house = |region: usize| board.house(2 * size + region).iter().all(|&it| layout.region(it) == Some(region));
    if board.house_count() >= 3 * size && (0..size).all(is_house) {
        LAST_JOINED.with_borrow_mut(|last| {
            let most = most.min(MAX_REGIONS);
            last.take_if(|known| (&known.layout, known.most) != (layout, most));
            areas.extend(
                &last
                    .get_or_insert_with(|| Joined { layout: layout.clone(), most, areas: joined_regions(layout, most) })
                    .areas,
            );
        });
    }
    areas
}

pub fn name(sheet: &Sheet, area: HouseSet) -> String {
    let names: Vec<String> = area.houses().map(|house| sheet.house(house)).collect();
    match &names[..] {
        [first, _, .., last] if area.lowest() < 2 * sheet.board.size => format!("{first} to {last}"),
        _ => all_of(names, "and"),
    }
}
