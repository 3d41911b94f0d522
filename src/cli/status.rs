//! What became of a puzzle, and the exit code that it asks for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Solved,
    Unique,
    Multiple,
    None,
    Stopped,
    Error,
    /// A hint is given, though a short search did not settle the puzzle.
    Unchecked,
}

/// Over several puzzles, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success,
    Several,
    NoSolution,
    Stopped,
    BadInput,
}

impl Status {
    pub fn word(self) -> &'static str {
        ["solved", "unique", "multiple", "none", "stopped", "error", "unchecked"][self as usize]
    }

    /// What `plain` and `pretty` print in place of a grid.
    pub fn phrase(self) -> &'static str {
        if self == Self::None { "no solution" } else { self.word() }
    }

    /// Several solutions are a failure only to `check`, which says so itself.
    pub fn exit(self) -> Exit {
        match self {
            Self::Solved | Self::Unique | Self::Multiple | Self::Unchecked => Exit::Success,
            Self::None => Exit::NoSolution,
            Self::Stopped => Exit::Stopped,
            Self::Error => Exit::BadInput,
        }
    }
}

impl Exit {
    pub fn code(self) -> u8 {
        [0, 3, 1, 4, 2][self as usize]
    }
}
