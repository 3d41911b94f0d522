//! A puzzle's grid alone, for a program that draws over it.

use crate::draw::bulk::is_too_wordy;
use crate::draw::picture::figure::Figure;
use crate::draw::picture::{Illustration, dark, illustrate};
use crate::draw::scene::{Filling, Scene, has_free_middles};
use crate::draw::svg;
use crate::engine::{Limits, Stopped};
use crate::language::puzzle::CheckedPuzzle;

/// A grid with its givens and clues, and no heading.
#[derive(Clone, Debug)]
pub struct Picture {
    svg: String,
    figure: Figure,
    has_free_middles: bool,
    rules: Vec<String>,
}

impl Picture {
    /// The ground that [`dark_svg`](Self::dark_svg) is meant for, as `0xRRGGBB`.
    pub const DARK_GROUND: u32 = dark::GROUND;

    pub(crate) fn of(puzzle: &CheckedPuzzle, filling: Filling, limits: Limits) -> Result<Self, Stopped> {
        if is_too_wordy(puzzle) {
            return Err(Stopped);
        }
        let deadline = limits.deadline();
        let Illustration { figure, rules, .. } = illustrate(&Scene::for_page(puzzle, deadline)?, filling, deadline)?;
        Ok(Self { svg: svg::alone(&figure), figure, has_free_middles: has_free_middles(puzzle), rules })
    }

    /// It has no ground of its own, and is meant for a white one.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The same for a dark ground. Shading stays darker than that, and a white circle stays white.
    pub fn dark_svg(&self) -> String {
        svg::alone(&dark::darkened(&self.figure, self.has_free_middles))
    }

    /// Its left, top, width and height, in cells from the top left corner of the grid.
    pub fn frame(&self) -> [f32; 4] {
        let Figure { corner, size, .. } = self.figure;
        [corner.x, corner.y, size.width, size.height]
    }

    /// The rules in words, and a legend of any marks that they do not explain.
    pub fn rules(&self) -> &[String] {
        &self.rules
    }
}
