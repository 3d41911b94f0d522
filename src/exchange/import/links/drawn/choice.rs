//! Which of the named meanings each group gets. A small group may obey several by chance.

use super::clues::Clue;
use super::group::{Form, Group, Way};
use super::meanings::{Named, family};
use super::trial::Trial;
use crate::exchange::import::links::editors::Sheet;

/// A meaning that the stored solution obeys on a whole group.
#[derive(Clone)]
pub struct Fit<'a> {
    pub group: &'a Group,
    pub named: &'a Named,
    pub way: &'a Way,
    pub clues: Vec<Clue>,
}

impl Fit<'_> {
    fn shares_group(&self, other: &Self) -> bool {
        std::ptr::eq(self.group, other.group)
    }

    fn shares_meaning(&self, other: &Self) -> bool {
        self.named.head == other.named.head
    }

    fn is_namesake(&self) -> bool {
        self.group.colour.is_some_and(|colour| self.named.head.starts_with(colour.name()))
    }

    /// Whether the text gives the meaning to the group's colour.
    fn has_colour(&self) -> bool {
        self.named.suits(self.group.colour)
    }
}

pub fn fits<'a>(groups: &'a [Group], named: &'a [Named], sheet: &Sheet, trial: &mut Trial) -> Vec<Fit<'a>> {
    let fits: Vec<Fit> = groups.iter().flat_map(|group| obeyed(group, named, sheet, trial)).collect();
    // The text gives the meaning to another colour, and the group or the meaning has a better match.
    let fits = without(&fits, |fit| {
        let is_rival = |other: &Fit| other.has_colour() && (other.shares_group(fit) || other.shares_meaning(fit));
        !fit.named.colours.is_empty() && !fit.has_colour() && fits.iter().any(is_rival)
    });
    // A white dot between 1 and 2 is no black dot.
    let fits = without(&fits, |fit| {
        !fit.is_namesake()
            && !fit.has_colour()
            && fits.iter().any(|other| other.shares_group(fit) && other.is_namesake())
    });
    // Another group can mean nothing else, and this one can.
    let is_sole = |fit: &Fit| fits.iter().filter(|other| other.shares_group(fit)).count() == 1;
    let sole: Vec<&Fit> = fits.iter().filter(|fit| is_sole(fit)).collect();
    let is_claimed = |fit: &Fit| sole.iter().any(|other| other.shares_meaning(fit) && !other.shares_group(fit));
    without(&fits, |fit| {
        let is_rival = |other: &Fit| other.shares_group(fit) && !is_claimed(other);
        !matches!(fit.way.form, Form::Cage | Form::CageTotals) && is_claimed(fit) && fits.iter().any(is_rival)
    })
}

fn without<'a>(fits: &[Fit<'a>], is_dropped: impl Fn(&Fit) -> bool) -> Vec<Fit<'a>> {
    fits.iter().filter(|fit| !is_dropped(fit)).cloned().collect()
}

/// The first meaning of each family that holds, with those for the group's colour tried first.
fn obeyed<'a>(group: &'a Group, named: &'a [Named], sheet: &Sheet, trial: &mut Trial) -> Vec<Fit<'a>> {
    let mut named: Vec<&Named> = named.iter().collect();
    named.sort_by_key(|named| !named.suits(group.colour));
    let mut fits: Vec<Fit> = Vec::new();
    for named in named {
        for way in group.ways.iter().filter(|way| way.form == named.form) {
            let is_kin = |head: &str| family(head) == family(&named.head);
            let is_stated = way.form == Form::Grid && sheet.lines().iter().any(|line| is_kin(line));
            if is_stated || fits.iter().any(|fit| is_kin(&fit.named.head)) || trial.is_spent() {
                break;
            }
            let clues: Vec<_> = way.sites.iter().map(|site| Clue::new(&named.head, site)).collect();
            if trial.obeys(sheet, &clues, way.form == Form::Grid) {
                fits.push(Fit { group, named, way, clues });
            }
        }
    }
    fits
}
