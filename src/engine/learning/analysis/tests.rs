//! Holds each reason to its claim: its literals are true, and a fresh copy of its cause, given only those, fails or
//! makes the same deduction. A search asks for few of its reasons, so these tests ask for them all.

use std::sync::Arc;

use super::*;
use crate::engine::propagators::{
    Bounds, Conditional, Connected, Cycles, DistinctAmong, Firsts, GroupTotals, Judge, Paths, Reach, Regions, Relation,
    SpacedCount, TightGroup,
};
use crate::engine::{Board, Budget, Conflict, Constraint, Model, Store};
use crate::language::puzzle::CheckedPuzzle;
use crate::model::ir::{Diagram, Evaluated, Gauge, Linear, NodeWeight, Pairs, Totals, Vertex, levels_of};
use crate::model::random::Random;
use crate::model::terms::{Terms, Truth};
use crate::model::{Division, Graph, Join, Layout, SIDE_STEPS, Values};
use crate::solve::compile::{Effort, compile};
use crate::testing;

/// How many reasons of each kind were checked.
#[derive(Debug, Default)]
struct Checked {
    conflicts: usize,
    clauses: usize,
    peers: usize,
    houses: usize,
    /// Changes that a constraint explained itself.
    explained: usize,
    /// Changes that were blamed on a constraint's whole scope.
    blamed: usize,
}

/// The model's starting domains, narrowed by `literals` alone.
fn domains_under(model: &Model, literals: &[Literal]) -> Vec<Set> {
    let mut domains = model.domains.clone();
    literals.iter().for_each(|literal| domains[literal.var] &= literal.values);
    domains
}

/// What a constraint that has never run leaves of some domains.
fn propagate_afresh(model: &Model, index: u32, domains: Vec<Set>) -> Result<Vec<Set>, Conflict> {
    let (mut constraint, mut store) =
        (model.constraints[index as usize].clone(), Store::new(domains, model.memos.clone()));
    loop {
        let changes = store.trail().len();
        constraint.propagate(&mut store)?;
        if store.trail().len() == changes {
            return Ok(store.domains().to_vec());
        }
    }
}

/// Whether `cause`, with no help, fails on some domains.
fn fails(model: &Model, deducer: &Deducer, cause: Cause, domains: Vec<Set>) -> bool {
    match cause {
        Cause::Guess => false,
        Cause::Clause(clause) => deducer.keeper.clauses.get(clause).iter().all(|literal| literal.is_false(&domains)),
        Cause::Peer(var) => {
            let (value, peers) = (domains[var as Var], model.board.peers(var as Var));
            set::is_single(value) && peers.iter().any(|&peer| domains[Var::from(peer)] == value)
        }
        Cause::House(house) => {
            let held = model.board.house(house as usize).iter().fold(0, |held, &var| held | domains[var]);
            held != model.board.all_values()
        }
        Cause::Constraint(index, _) => propagate_afresh(model, index, domains).is_err(),
    }
}

fn assert_true(reason: &[Literal], deducer: &Deducer, subject: &str) {
    let domains = deducer.store.domains();
    assert!(reason.iter().all(|literal| literal.is_true(domains)), "{reason:?} is untrue of {domains:?} in {subject}");
}

fn check_conflict(model: &Model, deducer: &mut Deducer, subject: &str) {
    let mut analysis = Analysis::new(0);
    analysis.explain_conflict(deducer);
    let (reason, cause) = (&analysis.reason, deducer.culprit);
    assert_true(reason, deducer, subject);
    assert!(
        fails(model, deducer, cause, domains_under(model, reason)),
        "{reason:?} does not break {cause:?} in {subject}"
    );
}

/// `change` has just been undone.
fn check_change(
    model: &Model,
    deducer: &mut Deducer,
    change: Change,
    cause: Cause,
    subject: &str,
    checked: &mut Checked,
) {
    let (mut analysis, var) = (Analysis::new(0), change.var as Var);
    let left = analysis.explain_change(deducer, change, cause);
    let reason = &analysis.reason;
    assert_true(reason, deducer, subject);
    // A reason may account for more values than this change removed, and the analysis counts on that.
    let ruled_out = change.before & !change.after | !left;
    let mut domains = domains_under(model, reason);
    let follows = match cause {
        Cause::Constraint(index, _) if left == !0 => {
            !propagate_afresh(model, index, domains).is_ok_and(|domains| domains[var] & ruled_out != 0)
        }
        _ => {
            domains[var] &= ruled_out;
            fails(model, deducer, cause, domains)
        }
    };
    assert!(follows, "{reason:?} does not make {cause:?} take {ruled_out:b} for {change:?} in {subject}");
    match cause {
        Cause::Guess => {}
        Cause::Clause(_) => checked.clauses += 1,
        Cause::Peer(_) => checked.peers += 1,
        Cause::House(_) => checked.houses += 1,
        Cause::Constraint(..) if left == !0 => checked.blamed += 1,
        Cause::Constraint(..) => checked.explained += 1,
    }
}

/// One value of an open variable, or all but one.
fn random_guess(domains: &[Set], random: &mut Random) -> Option<Literal> {
    let open: Vec<Var> = (0..domains.len()).filter(|&var| !set::is_single(domains[var])).collect();
    let var = random.pick(&open)?;
    let values = set::only(random.pick(&set::members(domains[var]).collect::<Vec<_>>())?);
    Some(Literal { var, values: if random.percent(70) { values } else { !values } })
}

/// Guesses as far as a conflict or a solution, and checks every reason on the way back; `dives` times.
fn check_reasons(model: &Model, dives: usize, subject: &str, random: &mut Random, checked: &mut Checked) {
    let budget = &mut Budget::new(None);
    let Some(mut deducer) = Deducer::learning(model.clone()) else { return };
    if deducer.propagate(budget).is_err() {
        return;
    }
    let settled = deducer.store.trail().len();
    for _ in 0..dives {
        while let Some(guess) = random_guess(deducer.store.domains(), random) {
            deducer.guess(guess);
            if deducer.propagate(budget).is_err() {
                check_conflict(model, &mut deducer, subject);
                checked.conflicts += 1;
                break;
            }
        }
        while deducer.store.trail().len() > settled {
            let (change, note) = deducer.undo_last().unwrap();
            if !matches!(note.cause, Cause::Guess) {
                check_change(model, &mut deducer, change, note.cause, subject, checked);
            }
        }
        deducer.return_to(0);
    }
}

const VALUES: usize = 4;
/// The first variables are the cells of a 3x4 grid.
const CELLS: usize = 12;
const VARS: usize = 30;

fn grid() -> Layout {
    Layout { rows: 3, has_houses: false, ..Layout::square(4, Division::None) }
}

/// Some values, but not all.
fn some_values(random: &mut Random) -> Set {
    1 + random.below((1 << VALUES) - 2) as Set
}

/// They are drawn from few enough variables that two are often about the same one.
fn literal(random: &mut Random) -> Literal {
    Literal { var: random.below(VARS), values: some_values(random) }
}

fn different_vars(count: usize, random: &mut Random) -> Vec<Var> {
    random.shuffled(0..CELLS)[..count].to_vec()
}

fn seldom_fixed(random: &mut Random) -> Literal {
    if random.percent(5) { Literal::TRUE } else { literal(random) }
}

fn places(random: &mut Random) -> Vec<Vertex> {
    let grid = grid();
    grid.cells().map(|cell| Vertex::member(seldom_fixed(random), grid.neighbours(cell).map(to_u32).collect())).collect()
}

/// The grid's cells, where the solution decides the joins between them, or the cells themselves, or both.
fn graph(has_open_nodes: bool, random: &mut Random) -> Arc<Graph<Literal>> {
    let has_open_joins = !has_open_nodes || random.percent(50);
    let mut part = |is_open: bool| if is_open { seldom_fixed(random) } else { Literal::TRUE };
    let nodes = (0..CELLS).map(|_| part(has_open_nodes)).collect();
    let pairs = grid().pairs(&SIDE_STEPS).into_iter();
    Arc::new(Graph::new(
        nodes,
        pairs.map(|ends| Join { ends: ends.map(to_u32), holds: part(has_open_joins) }).collect(),
    ))
}

fn bounds(random: &mut Random) -> Box<dyn Constraint> {
    let vars = different_vars(2 + random.below(4), random);
    let terms = vars.into_iter().map(|var| (var, levels_of((0..VALUES).map(|_| random.below(6) as i64 - 2)))).collect();
    let low = random.below(8) as i64 - 2;
    let (low, high) = random.pick(&[(low, low), (low, low + 2), (low, i64::MAX), (i64::MIN, low)]).unwrap();
    Box::new(Bounds::new(Linear { terms, low, high, is_denied: random.percent(25) }))
}

fn connected(random: &mut Random) -> Box<dyn Constraint> {
    let mut places = places(random);
    if random.percent(50) {
        for place in &mut places {
            place.is_wanted.values &= some_values(random);
        }
    }
    Box::new(Connected::new(random.percent(85), places))
}

fn cycles(random: &mut Random) -> Box<dyn Constraint> {
    let graph = graph(false, random);
    Box::new(if random.percent(50) { Cycles::none(graph) } else { Cycles::all_closed(graph) })
}

fn firsts(random: &mut Random) -> Box<dyn Constraint> {
    Box::new(Firsts::new(graph(random.percent(50), random), (0..CELLS).map(|_| literal(random)).collect()))
}

fn group_totals(random: &mut Random) -> Box<dyn Constraint> {
    let weight = |random: &mut Random| match random.percent(70) {
        true => NodeWeight::Fixed(1),
        false => NodeWeight::Varying(random.below(VARS), (0..VALUES).map(|_| random.below(3) as i64).collect()),
    };
    let gauge = |random: &mut Random| {
        let low = random.below(5) as i64;
        match random.percent(70) {
            true => Gauge::Bounds { condition: seldom_fixed(random), low, high: low + random.below(3) as i64 },
            false => Gauge::Counter { var: random.below(VARS), cap: VALUES as i64 - 1 },
        }
    };
    let (graph, weights) = (graph(random.percent(50), random), (0..CELLS).map(|_| weight(random)).collect());
    let gauges = (0..3).map(|_| (to_u32(random.below(CELLS)), gauge(random))).collect();
    Box::new(GroupTotals::new(Totals { graph, weights, gauges }))
}

fn judge(random: &mut Random) -> Box<dyn Constraint> {
    let mut terms = Terms::new(vec![(VARS, Values::one_to(VALUES))]);
    let tests = different_vars(3, random).into_iter().map(|var| terms.within(to_u32(var), some_values(random)));
    let tests: Vec<Truth> = tests.collect();
    let cases = vec![(literal(random), terms.any(&tests))];
    Box::new(Judge::new(Evaluated { terms: Arc::new(terms), cases }))
}

fn distinct_among(random: &mut Random) -> Box<dyn Constraint> {
    let members = different_vars(6, random).into_iter().map(|var| (literal(random), var)).collect();
    Box::new(DistinctAmong::new(members, if random.percent(50) { some_values(random) } else { 0 }))
}

fn paths(random: &mut Random) -> Box<dyn Constraint> {
    const STATES: usize = 3;
    loop {
        let vars: Vec<Var> = (0..2 + random.below(4)).map(|_| random.below(CELLS)).collect();
        let next = |_, _, _| Some(Some(random.below(STATES + 1)).filter(|&state| state < STATES));
        let diagram = Diagram::unfold(0, &vec![VALUES; vars.len()], next, |state| state == 0).unwrap();
        if diagram.size() > 0 {
            return Box::new(Paths::new(vars, Arc::new(diagram)));
        }
    }
}

fn reach(random: &mut Random) -> Box<dyn Constraint> {
    Box::new(Reach::new(3 + random.below(4), places(random)))
}

fn regions(random: &mut Random) -> Box<dyn Constraint> {
    let pairs = grid().pairs(&SIDE_STEPS).into_iter().zip(CELLS..);
    let pairs = pairs.map(|(cells, var)| (cells, Literal { var, values: some_values(random) })).collect();
    Box::new(Regions::new(2 + random.below(3), pairs))
}

fn relation(random: &mut Random) -> Box<dyn Constraint> {
    let (vars, rows) = (different_vars(2, random), (0..VALUES).map(|_| some_values(random)).collect());
    Box::new(Relation { vars: [vars[0], vars[1]], pairs: Arc::new(Pairs::new(rows, VALUES)) })
}

fn spaced_count(random: &mut Random) -> Box<dyn Constraint> {
    let (slots, slot_size) = random.pick(&[(5, 1), (3, 1), (2, 2)]).unwrap();
    Box::new(SpacedCount {
        vars: different_vars(slots * slot_size, random),
        slot_size,
        count: 1 + random.below(slots.div_ceil(2)),
    })
}

fn tight_group(random: &mut Random) -> Box<dyn Constraint> {
    Box::new(TightGroup(different_vars(3 + random.below(2), random).into()))
}

fn conditional(random: &mut Random) -> Box<dyn Constraint> {
    let (_, inner) = random.pick(&EXPLAINERS).unwrap();
    Box::new(Conditional::new(literal(random), inner(random)))
}

type Maker = fn(&mut Random) -> Box<dyn Constraint>;

/// The propagators that explain themselves, each under the name of its file.
const EXPLAINERS: [(&str, Maker); 14] = [
    ("bounds", bounds),
    ("conditional", conditional),
    ("connected", connected),
    ("cycles", cycles),
    ("distinct_among", distinct_among),
    ("firsts", firsts),
    ("group_totals", group_totals),
    ("judge", judge),
    ("paths", paths),
    ("reach", reach),
    ("regions", regions),
    ("relation", relation),
    ("spaced_count", spaced_count),
    ("tight_group", tight_group),
];

#[test]
fn every_propagator_that_explains_itself_is_checked() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/propagators")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let explainers = paths.filter(|path| std::fs::read_to_string(path).is_ok_and(|code| code.contains("fn explain(")));
    let mut names: Vec<String> = explainers.map(|path| path.file_stem().unwrap().to_string_lossy().into()).collect();
    names.sort();
    assert_eq!(names, EXPLAINERS.map(|(name, _)| name));
}

#[test]
fn a_propagators_own_reasons_are_true_and_enough() {
    let (random, board) = (&mut Random::new(31, 0), Arc::new(Board::new(VALUES, VARS, [])));
    for (name, make) in EXPLAINERS {
        let mut checked = Checked::default();
        for round in 0..400 {
            // One alone seldom fails, since it has ruled out the guesses that would break it.
            let constraints: Vec<_> = (0..1 + round % 6).map(|_| make(random)).collect();
            let model = Model {
                board: Arc::clone(&board),
                domains: vec![board.all_values(); VARS],
                answer_count: VARS,
                learns: true,
                is_final: true,
                clauses: Default::default(),
                essential: constraints.len(),
                constraints,
                memos: Vec::new(),
            };
            check_reasons(&model, 6, &format!("{name}, round {round}"), random, &mut checked);
        }
        // The judge prunes nothing.
        assert!((checked.explained > 300 || name == "judge") && checked.conflicts > 10, "{name}: {checked:?}");
    }
}

fn check_puzzle(puzzle: &CheckedPuzzle, dives: usize, random: &mut Random, checked: &mut Checked) {
    for effort in [Effort::Quick, Effort::Thorough] {
        if let Ok(model) = compile(puzzle, effort, Deadline::after(None)) {
            check_reasons(&model, dives, &puzzle.to_string(), random, checked);
        }
    }
}

#[test]
fn the_reasons_in_random_puzzles_are_true_and_enough() {
    let (random, mut checked) = (&mut Random::new(32, 0), Checked::default());
    for _ in 0..400 {
        check_puzzle(&testing::puzzle(random), 3, random, &mut checked);
    }
    assert!(checked.conflicts > 50 && checked.peers.min(checked.houses).min(checked.blamed) > 100, "{checked:?}");
}

#[test]
fn the_reasons_in_the_gallery_are_true_and_enough() {
    let (random, mut checked) = (&mut Random::new(33, 0), Checked::default());
    let folders =
        ["kenken", "killer", "kinds", "rules"].map(|name| format!("{}/puzzles/{name}", env!("CARGO_MANIFEST_DIR")));
    let files = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    // A few of the files show mistakes.
    for mut puzzle in paths.iter().flat_map(|path| testing::parse(&std::fs::read_to_string(path).unwrap())) {
        puzzle.givens.truncate(puzzle.givens.len() / 3);
        check_puzzle(&puzzle, 4, random, &mut checked);
    }
    assert!(
        checked.conflicts > 100 && checked.clauses.min(checked.explained).min(checked.blamed) > 1000,
        "{checked:?}"
    );
}

#[test]
fn what_a_propagator_does_owes_nothing_to_its_earlier_turns() {
    let (random, mut prunings) = (&mut Random::new(34, 0), 0);
    let turn = |constraint: &mut Box<dyn Constraint>, store: &mut Store| {
        let start = store.trail().len();
        let outcome = constraint.propagate(store);
        outcome.map(|()| store.trail()[start..].iter().map(|it| (it.var, it.after)).collect::<Vec<_>>())
    };
    for make in [connected, group_totals] {
        for round in 0..1500 {
            let unused = make(random);
            let (mut used, mut marks) = (unused.clone(), Vec::new());
            let mut store = Store::new(vec![set::first(VALUES); VARS], Vec::new());
            for _ in 0..60 {
                marks.push(store.mark());
                _ = store.keep(random.below(VARS), set::only(random.below(VALUES)));
                let before_the_turn = store.mark();
                let expected = turn(&mut unused.clone(), &mut store.clone());
                assert_eq!(turn(&mut used, &mut store), expected, "round {round}");
                prunings += usize::from(expected.as_ref().is_ok_and(|changes| !changes.is_empty()));
                if expected.is_err() || random.percent(10) {
                    let kept = marks.len().saturating_sub(1 + random.below(4));
                    store.undo(marks.split_off(kept)[0]);
                } else if random.percent(20) {
                    store.undo(before_the_turn);
                }
            }
        }
    }
    assert!(prunings > 5000, "{prunings}");
}
