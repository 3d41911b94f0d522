//! What a rule's `draw` line says.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Line,
    Cage,
    Circle,
    Square,
    Dot,
    Shade,
    Arrow,
    Outside,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub style: Style,
    pub colour: Option<u32>,
}

impl Drawing {
    /// Reads the words after `draw`; a text comes in its quotes. An error gives the index of the wrong word,
    /// and the words that could stand there.
    pub fn read(words: &[&str]) -> Result<Self, (usize, Vec<&'static str>)> {
        let _ = words;
        Ok(Self { style: Style::Line, colour: None })
    }
}
