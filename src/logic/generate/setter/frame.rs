//! Chooses what comes before a solution: holes, regions, maps and scattered clues.

use super::partition::{self, Region};
use super::pattern::Pattern;
use super::{Addition, Content, Frame, Setter};
use crate::language::puzzle::{CheckedPuzzle, Clue, Map, SOME_NUMBER};
use crate::language::written::{RoomShape, Sort, Subject, Variation, Workings};
use crate::logic::generate::symmetry::{Axes, Symmetry};
use crate::model::{Layout, Var};
use crate::solve::Solver;
use crate::solve::setting::{Occupancy, Place, natural_places};

/// While fewer than one attempt in so many gets a sketch from a frame at random, every other frame is checked as it is
/// built. That is far slower, but seldom fails.
const ATTEMPTS_FOR_A_LUCKY_FRAME: usize = 12;
/// A symmetry may bring so many more clues with the last one that is wanted.
const MAX_IMAGES: usize = 3;
const MAX_SETBACKS: usize = 60;
const MAX_GUESSES_FOR_A_CHECK: u64 = 300;

impl Setter<'_> {
    pub(super) fn needs_care(&self, attempt: usize) -> bool {
        attempt >= ATTEMPTS_FOR_A_LUCKY_FRAME * (1 + self.lucky_frames) && attempt.is_multiple_of(2)
    }

    pub(super) fn new_frame(&mut self, is_careful: bool) -> Option<Frame> {
        let recipe = self.recipe;
        if let Some(catalogue) = recipe.catalogue() {
            return Some(Frame::new(catalogue.base.clone(), Vec::new()));
        }
        let mut layout = recipe.outline.clone();
        for variation in &recipe.variations {
            match variation.subject {
                Subject::Holes => self.make_holes(variation, &mut layout)?,
                Subject::Regions | Subject::Rectangles => self.divide(variation, &mut layout, is_careful)?,
                _ => {}
            }
        }
        let mut frame = Frame::new(recipe.draft().cloned().or_else(|| recipe.base(layout))?, Vec::new());
        for (source, variation) in recipe.variations.iter().enumerate() {
            match (&variation.subject, &variation.scattered) {
                (Subject::Map(name), _) => {
                    let numbers = self.first_map(variation, &frame.base)?;
                    frame.base.maps.push(Map { name: name.clone(), numbers });
                }
                (Subject::Clues(_), Some(count)) => {
                    let count = usize::try_from(Workings::new(&frame.base, None).numbers(count)?[0]).ok()?;
                    let present = frame.base.clues.iter().filter(|it| Some(&it.rule) == variation.rule()).count();
                    let more = count.saturating_sub(present).max(count / 4).min(frame.base.layout.places().len());
                    self.scatter(source, more, &mut frame, is_careful)?;
                }
                _ => {}
            }
        }
        Some(frame)
    }

    /// The numbers after `with` or `scattered`, on a board that may have no values yet.
    pub(super) fn counts(&self, variation: &Variation, layout: &Layout) -> Option<Vec<usize>> {
        let board =
            CheckedPuzzle { layout: layout.clone(), ..CheckedPuzzle::blank(crate::language::puzzle::Kind::Board, 1) };
        let numbers = Workings::new(&board, None).numbers(variation.scattered.as_ref().or(variation.with.as_ref())?)?;
        numbers.into_iter().map(|number| Some(usize::try_from(number).ok()?.min(layout.places().len()))).collect()
    }

    fn make_holes(&mut self, variation: &Variation, layout: &mut Layout) -> Option<()> {
        layout.holes.resize(layout.places().len(), false);
        if let Some(places) = &variation.on {
            let base = self.recipe.base(layout.clone())?;
            Workings::new(&base, None).places(places)?.iter().flatten().for_each(|&cell| layout.holes[cell] = true);
        }
        let mut wanted = if variation.scattered.is_some() { self.counts(variation, layout)?[0] } else { 0 };
        let symmetry = Some(self.commission.symmetry).filter(|&it| it != Symmetry::None).unwrap_or(Symmetry::Rotate);
        let axes = Axes::of(layout, symmetry);
        for cell in self.random.shuffled(layout.cells()) {
            if wanted > 0 && layout.is_cell(cell) {
                let orbit = axes.orbit_of_cell(cell, layout);
                orbit.iter().for_each(|&it| layout.holes[it] = true);
                match self.may_meet_conditions(layout) {
                    true => wanted = wanted.saturating_sub(orbit.len()),
                    false => orbit.iter().for_each(|&it| layout.holes[it] = false),
                }
            }
        }
        if !layout.holes.contains(&true) {
            layout.holes.clear();
        }
        Some(())
    }

    fn may_meet_conditions(&self, layout: &Layout) -> bool {
        let Some(base) = self.recipe.base(layout.clone()).filter(|_| layout.cell_count() > 0) else { return false };
        let mut workings = Workings::new(&base, None);
        self.recipe.conditions().all(|condition| workings.is_possible(condition))
    }

    pub(super) fn has_solution(&mut self, frame: &Frame) -> bool {
        let mut budget = self.budget(MAX_GUESSES_FOR_A_CHECK);
        self.recipe.stand_in(frame).is_some_and(|it| Solver::new(&it).advance(&mut budget) == Ok(true))
    }

    pub(super) fn add_region(
        &mut self,
        variation: &Variation,
        regions: &mut Vec<Region>,
        sizes: &[usize],
        layout: &Layout,
    ) -> bool {
        let add = match variation.subject {
            Subject::Rectangles | Subject::Rooms(RoomShape::Rectangular) => partition::add_rectangle,
            Subject::Rooms(RoomShape::Symmetric) => partition::add_symmetric_patch,
            _ => partition::add_patch,
        };
        add(regions, sizes, layout, &mut self.random)
    }

    fn divide(&mut self, variation: &Variation, layout: &mut Layout, is_careful: bool) -> Option<()> {
        let (counts, mut regions, mut setbacks) = (self.counts(variation, layout)?, Vec::new(), 0);
        counts.iter().all(|&count| count > 0).then_some(())?;
        if variation.scattered.is_some() {
            regions = partition::grown(counts[0], layout, &mut self.random);
        }
        while self.add_region(variation, &mut regions, &counts, layout) {
            let division = partition::division_of(&regions, layout);
            let so_far = Layout { division, ..layout.clone() };
            let holes = layout.places().map(|place| so_far.region(place).is_none()).collect();
            let frame = is_careful.then(|| self.recipe.base(Layout { holes, ..so_far })).flatten();
            if frame.is_some_and(|base| !self.has_solution(&Frame::new(base, Vec::new()))) {
                setbacks = Some(setbacks + 1).filter(|&count| count < MAX_SETBACKS && !self.deadline.has_passed())?;
                regions.truncate(regions.len().saturating_sub(1 + self.random.below(1 + setbacks % 4)));
            }
        }
        layout.division = partition::division_of(&regions, layout);
        Some(())
    }

    /// A clue with `?` for each number at each place that a variation has.
    pub(super) fn blank_clues(&self, source: usize, base: &CheckedPuzzle) -> Option<Vec<Addition>> {
        let variation = &self.recipe.variations[source];
        let (rule, places) = (variation.rule()?, &variation.on);
        let stated = places.as_ref().map(|places| Workings::new(base, None).places(places));
        let places = match stated {
            Some(places) => places?.iter().map(|cells| Place::of(cells)).collect(),
            None => natural_places(rule, base)?,
        };
        let (numbers, way_count) =
            (vec![SOME_NUMBER; *rule.numbers().start()], rule.definition()?.count_of_sort(Sort::Way));
        let clue = |place: Place| Clue {
            which_corner: place.which_corner,
            ways: std::iter::repeat_n(0, way_count).collect(),
            ..Clue::new(rule.clone(), &numbers, &place.cells)
        };
        let taken = Occupancy::of(&base.clues, &base.layout);
        let fits = |place: &Place| {
            rule.cells().contains(&place.cells.len()) && taken.has_room_for(&place.bare_clue(rule), &base.layout)
        };
        let fitting = places.into_iter().filter(fits);
        Some(fitting.map(|place| Addition { source, content: Content::Clue(clue(place)) }).collect())
    }

    fn scatter(&mut self, source: usize, count: usize, frame: &mut Frame, is_careful: bool) -> Option<()> {
        let (blanks, total) = (self.blank_clues(source, &frame.base)?, frame.scattered.len() + count);
        let first = self.random.shuffled(blanks.iter().filter(|blank| !is_careful || blank.cells().len() == 1));
        let pattern = self.pattern(&frame.base);
        for blank in pattern.iter().flat_map(|it| it.images_of_the_draft(&blanks)) {
            place(blank, &blanks, pattern.as_ref(), &mut frame.scattered);
        }
        for blank in first {
            if is_careful || frame.scattered.len() < total {
                place(blank, &blanks, pattern.as_ref(), &mut frame.scattered);
            }
        }
        // A board that is full of clues mostly has a solution, and keeps one as they are thinned out.
        (!is_careful || self.has_solution(frame)).then_some(())?;
        let mut setbacks = 0;
        while is_careful && frame.scattered.len() > total && setbacks < MAX_SETBACKS && !self.deadline.has_passed() {
            let thinned = self.merged(frame, &blanks)?;
            setbacks += 1;
            if self.has_solution(&thinned) {
                (*frame, setbacks) = (thinned, 0);
            }
        }
        // One that would not thin out mostly has a trivial solution.
        (self.recipe.draft.is_some() || frame.scattered.len() <= 2 * total + MAX_IMAGES).then_some(())
    }

    /// A clue and its nearest other give way to one between them, or the two on either side of a clue go.
    fn merged(&mut self, frame: &Frame, blanks: &[Addition]) -> Option<Frame> {
        let layout = &frame.base.layout;
        let middle = |addition: &Addition| {
            let ends = [addition.cells()[0], addition.cells()[addition.cells().len() - 1]];
            let [first, last] = ends.map(|cell| layout.position(cell));
            [first.0 + last.0, first.1 + last.1].map(|it| it as isize)
        };
        // The least clues are taken first, since they have least round them.
        let mut scattered = self.random.shuffled(frame.scattered.iter().cloned());
        let first = scattered.swap_remove(scattered.iter().take(3).position(|it| it.cells().len() == 1).unwrap_or(0));
        let [y, x] = middle(&first);
        scattered.sort_by_cached_key(|it| {
            (middle(it)[0] - y).abs() + (middle(it)[1] - x).abs() + self.random.below(3) as isize
        });
        let [other_y, other_x] = middle(scattered.first()?);
        let opposite = scattered.iter().position(|it| middle(it) == [2 * other_y - y, 2 * other_x - x]);
        let between = blanks.iter().find(|it| middle(it).map(|it| 2 * it) == [y + other_y, x + other_x]);
        match (opposite, between) {
            (Some(index), _) if self.random.percent(70) => _ = scattered.remove(index),
            (_, Some(blank)) if has_room_for(blank, &scattered[1..]) => scattered[0] = blank.clone(),
            _ => {}
        }
        if let Some(pattern) = self.pattern(&frame.base) {
            pattern.drop_strays(&mut scattered);
        }
        Some(Frame::new(frame.base.clone(), scattered))
    }

    /// So many of the clues nearest to a cell go, and so many of the `blanks` come in near it.
    pub(super) fn rescattered(
        &mut self,
        frame: &Frame,
        blanks: &[Addition],
        focus: Var,
        [gone, back]: [usize; 2],
    ) -> Frame {
        let (layout, mut scattered, pattern) = (&frame.base.layout, frame.scattered.clone(), self.pattern(&frame.base));
        let mut remoteness = |addition: &Addition| {
            let total: usize =
                addition.cells().iter().map(|&it| layout.distance(it, focus)).map(|(down, across)| down + across).sum();
            4 * total / addition.cells().len() + self.random.below(7)
        };
        scattered.sort_by_cached_key(&mut remoteness);
        scattered.drain(..gone.min(scattered.len()));
        if let Some(pattern) = &pattern {
            pattern.drop_strays(&mut scattered);
        }
        let (mut nearest, mut wanted): (Vec<&Addition>, _) = (blanks.iter().collect(), back);
        nearest.sort_by_cached_key(|blank| remoteness(blank));
        for blank in nearest {
            if wanted > 0 && place(blank, blanks, pattern.as_ref(), &mut scattered) {
                wanted -= 1;
            }
        }
        Frame::new(frame.base.clone(), scattered)
    }
}

/// Adds one of the `blanks`, with its images. False if there is no room for them all.
fn place(blank: &Addition, blanks: &[Addition], pattern: Option<&Pattern>, scattered: &mut Vec<Addition>) -> bool {
    let orbit = pattern.map_or_else(|| Some(vec![blank]), |pattern| pattern.with_images(blank, blanks));
    let Some(orbit) = orbit.filter(|orbit| orbit.iter().all(|it| has_room_for(it, scattered))) else { return false };
    scattered.extend(orbit.into_iter().cloned());
    true
}

fn has_room_for(addition: &Addition, others: &[Addition]) -> bool {
    others.iter().flat_map(Addition::cells).all(|cell| !addition.cells().contains(cell))
}
