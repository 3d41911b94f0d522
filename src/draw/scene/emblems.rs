//! The shapes that fill a cell, whether a clue or a value puts them there.

use crate::draw::colours::{BLACK, Colour};
use crate::draw::places::{ACROSS, BACK, DOWN, Offset, SIDES, UP};
use crate::model::{Layout, Var};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emblem {
    WhiteDisc,
    BlackDisc,
    WhiteSquare,
    BlackSquare,
    Triangle,
    /// Half of the cell, with its right angle in the corner that this step leads to.
    Wedge(Offset),
    /// From corner to corner.
    Slash {
        is_rising: bool,
    },
    Tree,
    /// The end of a ship, which is round on the side that this step leads to.
    Prow(Offset),
}

/// Those that `symbols` can ask for.
const OF_VALUES: [Emblem; 9] = [
    Emblem::WhiteDisc,
    Emblem::BlackDisc,
    Emblem::Triangle,
    Emblem::Wedge(Offset::new(-1, -1)),
    Emblem::Wedge(Offset::new(-1, 1)),
    Emblem::Wedge(Offset::new(1, -1)),
    Emblem::Wedge(Offset::new(1, 1)),
    Emblem::Slash { is_rising: false },
    Emblem::Slash { is_rising: true },
];

impl Emblem {
    pub const SHIP_PARTS: [Self; 6] =
        [Self::BlackDisc, Self::BlackSquare, Self::Prow(UP), Self::Prow(BACK), Self::Prow(ACROSS), Self::Prow(DOWN)];

    /// In text, every colour but black is white.
    pub fn disc(fill: Colour) -> Self {
        if fill == BLACK { Self::BlackDisc } else { Self::WhiteDisc }
    }

    pub fn of_symbol(symbol: &str) -> Option<Self> {
        OF_VALUES.into_iter().find(|emblem| emblem.symbol() == symbol)
    }

    /// What stands for it in text.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::WhiteDisc => "○",
            Self::BlackDisc => "●",
            Self::WhiteSquare => "□",
            Self::BlackSquare => "■",
            Self::Triangle | Self::Prow(UP) => "▲",
            Self::Prow(BACK) => "◀",
            Self::Prow(ACROSS) => "▶",
            Self::Prow(_) => "▼",
            Self::Wedge(Offset { down: -1, right: -1 }) => "◤",
            Self::Wedge(Offset { down: -1, .. }) => "◥",
            Self::Wedge(Offset { right: -1, .. }) => "◣",
            Self::Wedge(_) => "◢",
            Self::Slash { is_rising: false } => "╲",
            Self::Slash { is_rising: true } => "╱",
            Self::Tree => "♣",
        }
    }

    /// The part of a ship that a filled cell is.
    pub fn of_ship(cell: Var, layout: &Layout, is_filled: impl Fn(Var) -> bool) -> Self {
        let mut onwards = SIDES.into_iter().filter(|step| step.beyond(cell, layout).is_some_and(&is_filled));
        match (onwards.next(), onwards.next()) {
            (None, _) => Self::BlackDisc,
            (Some(step), None) => Self::Prow(Offset::new(-step.down, -step.right)),
            _ => Self::BlackSquare,
        }
    }

    /// The parts of a ship that lies across, from the left.
    pub fn ship(length: usize) -> impl Iterator<Item = Self> {
        (1..=length).map(move |part| match part {
            _ if length == 1 => Self::BlackDisc,
            1 => Self::Prow(BACK),
            _ if part == length => Self::Prow(ACROSS),
            _ => Self::BlackSquare,
        })
    }
}
