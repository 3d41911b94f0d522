//! How the clues of a rule are stated, for a program that places them.

use std::ops::RangeInclusive;

use super::Puzzle;
use crate::language::puzzle::Clue;
use crate::language::rules::Rule;
use crate::language::written::Workings;
use crate::solve::analysis::readers;
use crate::solve::setting::{Siting, own_rules, varied_rules};

/// What the clues of one keyword take, and where they stand.
#[derive(Clone, Debug, PartialEq)]
pub struct ClueForm {
    pub(super) rule: Rule,
}

impl ClueForm {
    /// The keyword, or a cage's operator.
    pub fn keyword(&self) -> &str {
        self.rule.keyword()
    }

    /// Whether every puzzle knows it, and not only a file or a kind.
    pub fn is_keyword(&self) -> bool {
        self.rule.definition().is_none_or(|it| it.is_in_keywords())
    }

    /// How many numbers follow the keyword.
    pub fn numbers(&self) -> RangeInclusive<usize> {
        self.rule.numbers()
    }

    /// How many cells a clue has.
    pub fn cells(&self) -> RangeInclusive<usize> {
        self.rule.cells()
    }

    /// Where a clue stands, going by the rule's parameters and its mark.
    pub fn siting(&self) -> Siting {
        Siting::of(&self.rule)
    }

    /// An example of what stands for a clue in a `marks` block, with `2` for each number and `>` for each way.
    pub fn token(&self) -> Option<String> {
        Some(self.rule.definition()?.token.as_ref()?.example())
    }
}

impl Puzzle {
    /// The form of a keyword that this puzzle knows.
    pub fn clue_form(&self, keyword: &str) -> Option<ClueForm> {
        let own = self.checked.origin.registry.as_ref().and_then(|registry| registry.rule(keyword));
        own.map(Rule::Written).or_else(|| Rule::named(keyword)).map(|rule| ClueForm { rule })
    }

    /// Those of its kind, and of each other rule with cells that it defines or has a clue of. Cages are left out.
    ///
    /// ```
    /// let forms = gridwit::parse("masyu 5")?.clue_forms();
    /// assert_eq!(forms.iter().filter_map(|form| form.token()).collect::<Vec<_>>(), ["o", "*"]);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn clue_forms(&self) -> Vec<ClueForm> {
        let mut forms: Vec<ClueForm> = Vec::new();
        for rule in varied_rules(&self.checked).into_iter().chain(self.token_rules()).chain(own_rules(&self.checked)) {
            if !rule.is_cage() && forms.iter().all(|form| form.rule != rule) {
                forms.push(ClueForm { rule });
            }
        }
        forms
    }

    /// The cells of each clue of that form which a puzzle of this kind could have, if a `vary … on` line lists them
    /// whatever the solution.
    ///
    /// ```
    /// let puzzle = gridwit::parse("nonogram 1x2")?;
    /// assert_eq!(puzzle.usual_places(&puzzle.clue_forms()[0]).unwrap()[0], [(0, 0), (0, 1)]);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn usual_places(&self, form: &ClueForm) -> Option<Vec<Vec<(usize, usize)>>> {
        let variations = self.checked.origin.registry.as_ref()?.variations();
        let listed = variations.iter().rfind(|it| it.rule() == Some(&form.rule))?.on.as_ref()?;
        let places = Workings::new(&self.checked, None).places(listed)?;
        Some(
            places.iter().map(|cells| cells.iter().map(|&cell| self.checked.layout.position(cell)).collect()).collect(),
        )
    }

    /// Whether a rule looks at which clues there are, so that a puzzle with no solution may only lack some.
    ///
    /// ```
    /// assert!(gridwit::parse("nurikabe 5")?.reads_its_clues() && !gridwit::parse("masyu 5")?.reads_its_clues());
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn reads_its_clues(&self) -> bool {
        readers::has_any(&self.checked)
    }

    /// What a token of a `marks` block stands for, as the part of a clue before its cells.
    ///
    /// ```
    /// assert_eq!(gridwit::parse("yajilin 5")?.head_of_token("2>").unwrap(), "points 2 right");
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn head_of_token(&self, token: &str) -> Option<String> {
        let [(rule, reading)] = &self.checked.origin.registry.as_ref()?.readings_of(token)[..] else { return None };
        let clue = Clue::new(Rule::Written(rule.clone()), &reading.numbers, &[]);
        Some(Clue { ways: reading.ways[..].into(), ..clue }.head_text())
    }

    fn token_rules(&self) -> impl Iterator<Item = Rule> {
        let rules = self.checked.origin.registry.iter().flat_map(|registry| registry.token_rules());
        rules.map(|(rule, _)| Rule::Written(rule.clone()))
    }
}
