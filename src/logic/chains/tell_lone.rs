//! The words for a chain among lone cells, which people tell as the marks that they would make, in order.

use super::link::{Chain, ChainLink, Inference};
use super::replay::Replay;
use crate::logic::clues::{breach, citation, merged};
use crate::logic::{Removals, Sheet};
use crate::model::{Set, Var, set};

/// Past this, the links go without their rules, and then without their empty edges. The step's data still has those.
const MAX_WORDS: usize = 35;

/// One or more links that follow for one reason.
struct Clause {
    marks: String,
    /// Without the edges that it leaves empty, which a person following a line does not cross out.
    drawn: String,
    reason: String,
}

/// `None` for a chain of any other sort.
pub fn chain(chain: &Chain, sheet: &mut Sheet) -> Option<String> {
    let [first, middle @ .., last] = &chain.links[..] else { return None };
    let is_plain = |link: &ChainLink| {
        matches!(link.inference, Inference::Clue(_) | Inference::Network(_) | Inference::NoCandidate(_))
            && link.removals.iter().all(|&(cell, _)| sheet.is_lone(cell))
    };
    let Inference::Supposed(cell, value) = first.inference else { return None };
    (chain.target.is_none() && sheet.is_lone(cell) && chain.links[1..].iter().all(is_plain)).then_some(())?;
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
            ending = Some(format!("leave nothing that fits {} ({reason})", sheet.cell(cell)));
            break;
        } else if !removals.is_empty() {
            let is_drawn =
                |&&(cell, lost): &&(Var, Set)| lost & 1 == 1 || !sheet.puzzle.field_of(cell).sites.is_found();
            let drawn: Removals = removals.iter().filter(is_drawn).copied().collect();
            clauses.push(Clause { marks: sheet.losses(&removals), drawn: sheet.losses(&drawn), reason });
        }
        run.iter().for_each(|link| replay.take(link));
    }
    let ending = ending.unwrap_or_else(|| match &last.inference {
        &Inference::Clue(unit) => breach(replay.sheet, unit),
        Inference::Network(finding) => finding.told(replay.sheet),
        _ => "leave a cell with no value".into(),
    });
    let told = |clause: fn(&Clause) -> String| match clauses
        .iter()
        .map(clause)
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join("; ")
    {
        marks if marks.is_empty() => format!("{start}; that would {ending}"),
        marks => format!("{start}; then {marks}; that would {ending}"),
    };
    let mut wordings =
        [told(|it| format!("{} ({})", it.marks, it.reason)), told(|it| without_verbs(&it.marks))].into_iter();
    Some(wordings.find(|it| it.split(' ').count() <= MAX_WORDS).unwrap_or_else(|| told(|it| without_verbs(&it.drawn))))
}

fn reason_of(link: &ChainLink, sheet: &Sheet) -> String {
    match &link.inference {
        &Inference::Clue(unit) => citation(sheet, unit),
        Inference::Network(finding) => finding.told(sheet),
        _ => String::new(),
    }
}

/// "r1c1 shaded, r1c2 unshaded".
fn without_verbs(marks: &str) -> String {
    marks.replace(" is ", " ").replace(" are ", " ").replace(", and ", ", ")
}
