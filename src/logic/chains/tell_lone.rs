//! The words for a chain among lone cells, which people tell as the marks that they would make, in order.

use super::link::{Chain, ChainLink, Inference};
use super::replay::Replay;
use crate::logic::clues::{breach, citation, merged};
use crate::logic::{Removals, Sheet, combinations};
use crate::model::{Set, Var, set};

/// Past this, the links go without their rules, and then without their empty edges. The step's data still has those.
const MAX_WORDS: usize = 35;
const MAX_WORDS_OF_A_SHORT_REASON: usize = 4;

/// One or more links that follow for one reason.
struct Clause {
    marks: String,
    /// Without the edges that it leaves empty, which a person following a line does not cross out.
    drawn: String,
    reason: String,
    /// Its reason is a chain, which is always told.
    is_nested: bool,
}

/// `None` for a chain of any other sort.
pub fn chain(chain: &Chain, sheet: &mut Sheet) -> Option<String> {
    let (first, rest) = chain.links.split_first()?;
    let is_plain = |link: &ChainLink| {
        let is_of_a_house =
            matches!(link.inference, Inference::Sum(_) | Inference::Pattern(_) | Inference::NoPlace(..));
        !is_of_a_house && link.inference.placement().is_none() && link.removals.iter().all(|it| sheet.is_lone(it.0))
    };
    let Inference::Supposed(cell, value) = first.inference else { return None };
    (sheet.is_lone(cell) && rest.iter().all(is_plain)).then_some(())?;
    let (middle, last) = match rest.split_last() {
        Some((last, middle)) if chain.target.is_none() => (middle, Some(last)),
        _ => (rest, None),
    };
    let start = format!("suppose {}", sheet.states(&[(cell, set::only(value))]));
    let (mut replay, mut clauses, mut ending) = (Replay::new(sheet), Vec::new(), None);
    replay.take(first);
    let mut links = middle.iter().peekable();
    while let Some(link) = links.next() {
        let reason = reason_of(link, replay.sheet);
        let mut run = vec![link];
        while let Some(next) = links.next_if(|next| next.continues(run[run.len() - 1], replay.sheet)) {
            run.push(next);
        }
        let sheet = &*replay.sheet;
        let removals: Removals = merged(run.iter().flat_map(|link| link.removals.iter().copied()));
        if let Some(&(cell, _)) = removals.iter().find(|&&(cell, lost)| sheet.store.get(cell) & !lost == 0) {
            ending = Some(format!("leave nothing that fits {}, by {reason}", sheet.cell(cell)));
            break;
        } else if !removals.is_empty() {
            let is_drawn =
                |&&(cell, lost): &&(Var, Set)| lost & 1 == 1 || !sheet.puzzle.field_of(cell).sites.is_found();
            let drawn: Removals = removals.iter().filter(is_drawn).copied().collect();
            let is_nested = matches!(link.inference, Inference::Nested(_));
            clauses.push(Clause { marks: sheet.losses(&removals), drawn: sheet.losses(&drawn), reason, is_nested });
        }
        run.iter().for_each(|link| replay.take(link));
    }
    let ending = ending.or_else(|| Some(fault_of(last?, replay.sheet))).map(|it| format!("that would {it}"));
    let told = |clause: fn(&Clause) -> String| {
        let told =
            |it: &Clause| if it.is_nested { format!("{}, or else [{}]", it.marks, it.reason) } else { clause(it) };
        let marks: Vec<String> = clauses.iter().map(told).filter(|it| !it.is_empty()).collect();
        let marks = (!marks.is_empty()).then(|| format!("then {}", marks.join("; ")));
        [Some(start.clone()), marks, ending.clone()].into_iter().flatten().collect::<Vec<_>>().join("; ")
    };
    let wordings = [
        told(|it| format!("{} ({})", it.marks, it.reason)),
        told(|it| {
            if it.reason.split(' ').count() <= MAX_WORDS_OF_A_SHORT_REASON {
                format!("{} ({})", it.marks, it.reason)
            } else {
                it.marks.clone()
            }
        }),
        told(|it| it.marks.clone()),
        told(|it| without_verbs(&it.marks)),
    ];
    Some(
        wordings
            .into_iter()
            .find(|it| it.split(' ').count() <= MAX_WORDS)
            .unwrap_or_else(|| told(|it| without_verbs(&it.drawn))),
    )
}

fn reason_of(link: &ChainLink, sheet: &mut Sheet) -> String {
    let name = |owner: usize| sheet.clue(&sheet.puzzle.clues[owner]);
    match &link.inference {
        &Inference::Clue(unit) => citation(sheet, unit),
        Inference::Network(finding) => finding.owner.map_or_else(|| finding.told(sheet), name),
        Inference::Tally(_) => "the totals".into(),
        &Inference::Patch(patch) => format!("the ways to fill {}", combinations::name(sheet, patch)),
        Inference::Nested(inner) => chain(inner, sheet).unwrap_or_default(),
        _ => "its clue".into(),
    }
}

/// It follows "would".
fn fault_of(link: &ChainLink, sheet: &Sheet) -> String {
    match &link.inference {
        &Inference::Clue(unit) => breach(sheet, unit),
        Inference::Network(finding) => finding.told(sheet),
        Inference::Tally(tally) => format!("break {}, by its totals", sheet.clue(&sheet.puzzle.clues[tally.owner])),
        &Inference::Patch(patch) => format!("leave no way to fill {}", combinations::name(sheet, patch)),
        _ => "leave a cell with no value".into(),
    }
}

/// "r1c1 shaded, r1c2 unshaded".
fn without_verbs(marks: &str) -> String {
    // A bare number would run into its cell's name.
    let has_number = marks.split(' ').any(|word| word.starts_with(|it: char| it.is_ascii_digit()));
    if has_number { marks.into() } else { marks.replace(" is ", " ").replace(" are ", " ").replace(", and ", ", ") }
}
