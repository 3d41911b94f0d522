//! Every call that gives JSON, with its input and its output.

use std::collections::BTreeMap;

use gridwit::json;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::drawing::{self, Drawn, Selection};
use crate::editing::Changed;
use crate::entries::{Entries, Key};
use crate::making::{self, Blank, Lack, Supplement, Wishes};
use crate::notes::Note;
use crate::opening::{self, Opening};
use crate::origin::{self, Origin};
use crate::playing::{self, Hint, Marks, Progress, Sitting};
use crate::printing::{self, Census, LinkWish, SharedLink};
use crate::questions::{self, Estimate};
use crate::repairs::{self, Reasons};
use crate::view::{self, Pointed, Pointer, View, Viewing};
use crate::watching::{self, SearchWish, Still};
use crate::{Chosen, Reply};

#[derive(Deserialize, TS)]
#[serde(tag = "name", content = "input", rename_all = "lowercase")]
pub enum Call {
    Open(String),
    View(Viewing),
    Picture(Sitting),
    Point(Pointer),
    Blank(Blank),
    Enter(Drawn),
    Erase(Selection),
    Verdict(Chosen),
    Reasons(Chosen),
    Estimate(Chosen),
    Count(Chosen),
    Candidates(Chosen),
    Redundancy(Chosen),
    Grade(Chosen),
    Solution(Chosen),
    Mark(Progress),
    Hint(Progress),
    Origin(Chosen),
    Link(LinkWish),
    Svg(Chosen),
    Census(String),
    Solved(Progress),
    Watch(SearchWish),
    Advance(u32),
    Supplement(Lack),
    Generate(Wishes),
}

/// What the `Call` of the same name gives.
#[derive(Serialize, TS)]
#[serde(tag = "name", content = "output", rename_all = "lowercase")]
pub enum Output {
    Open(Opening),
    View(Box<View>),
    Picture(String),
    Point(Pointed),
    Blank(String),
    Enter(Changed),
    Erase(Changed),
    Verdict(json::Status),
    Reasons(Reasons),
    Estimate(Option<Estimate>),
    Count(String),
    Candidates(BTreeMap<Key, Vec<i64>>),
    Redundancy(Note),
    Grade(Box<json::Outcome>),
    Solution(Entries),
    Mark(Marks),
    Hint(Hint),
    Origin(Origin),
    Link(SharedLink),
    Svg(String),
    Census(Census),
    Solved(bool),
    Watch(Still),
    Advance(Still),
    Supplement(Supplement),
    Generate(String),
}

impl Call {
    pub fn answer(self) -> Reply<Output> {
        Ok(match self {
            Self::Open(input) => Output::Open(opening::opening(input)),
            Self::Picture(input) => Output::Picture(playing::picture(input)?),
            Self::View(input) => Output::View(Box::new(view::view(input)?)),
            Self::Point(input) => Output::Point(view::point(input)?),
            Self::Blank(input) => Output::Blank(making::blank(input)?),
            Self::Enter(input) => Output::Enter(drawing::enter(input)?),
            Self::Erase(input) => Output::Erase(drawing::erase(&input.chosen, &input.cells, input.corner)?),
            Self::Verdict(input) => Output::Verdict(questions::verdict(input)?),
            Self::Reasons(input) => Output::Reasons(repairs::reasons(input)?),
            Self::Estimate(input) => Output::Estimate(questions::estimate(input)?),
            Self::Count(input) => Output::Count(questions::count(input)?),
            Self::Candidates(input) => Output::Candidates(questions::candidates(input)?),
            Self::Redundancy(input) => Output::Redundancy(questions::redundancy(input)?),
            Self::Grade(input) => Output::Grade(Box::new(questions::grade(input)?)),
            Self::Solution(input) => Output::Solution(playing::solution(input)?),
            Self::Mark(input) => Output::Mark(playing::mark(input)?),
            Self::Hint(input) => Output::Hint(playing::hint(input)?),
            Self::Origin(input) => Output::Origin(origin::origin(input)?),
            Self::Link(input) => Output::Link(printing::link(input)?),
            Self::Svg(input) => Output::Svg(printing::svg(input)?),
            Self::Census(input) => Output::Census(printing::census(&input)),
            Self::Solved(input) => Output::Solved(playing::is_solved(&input)?),
            Self::Watch(input) => Output::Watch(watching::begin(input)?),
            Self::Advance(input) => Output::Advance(watching::advance(input)?),
            Self::Supplement(input) => Output::Supplement(making::supplement(input)?),
            Self::Generate(input) => Output::Generate(making::generate(input)?),
        })
    }
}
