//! Checks that a caller's wishes go together.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::series::Order;
use super::{Generator, Topic};
use crate::api::reader::open_rules;
use crate::language::puzzle::CheckedPuzzle;
use crate::language::rules::{Operator, Rule, cages};
use crate::language::syntax::{GIVEN, in_quotes, nearest};
use crate::language::written::{Keyword, Loader, Registry, Subject, kind_named_by, library};
use crate::logic::generate::setter::{Commission, Recipe};
use crate::logic::generate::{Request, Symmetry, Variety};
use crate::logic::{Grade, Practice};
use crate::model::set;
use crate::solve::setting::{kinds_rules, stated_subjects};
use crate::text::diagnostic::listed;
use crate::text::{Span, quoted};

/// The rows and the columns that a kind of the library may have.
const SIDES: std::ops::RangeInclusive<usize> = 3..=30;
const USUAL_SIDE: usize = 7;
const MAX_CELLS_OF_A_DRAFT: usize = 900;

pub fn order(args: &Generator) -> Result<Order, String> {
    let (recipe, grade) = match &args.topic {
        Topic::Variety(_) | Topic::Kind(_) if !args.added.is_empty() => return Err("`--add` is for a draft".into()),
        &Topic::Variety(variety) => return request(args, variety).map(Order::Variety),
        _ if args.operators.is_some()
            || args.max_singles.is_some()
            || args.needs.is_some()
            || args.is_for_beginners =>
        {
            return Err(
                "`--operators`, `--max-singles`, `--needs` and `--beginner` are for Sudoku and Latin squares".into()
            );
        }
        Topic::Kind(name) => {
            let recipe = recipe_of_kind(args, name)?;
            let side = recipe.outline().rows.min(recipe.outline().columns);
            (recipe, Some(grade(args, side, None)?))
        }
        Topic::Draft(draft) => {
            let (draft, wanted) = (&draft.checked, args.grade.map(|_| grade(args, 0, None)).transpose()?);
            (recipe_of_draft(args, draft)?, wanted)
        }
    };
    let symmetry = symmetry(args, &recipe)?;
    Ok(Order::Commission(Box::new(Commission {
        recipe,
        grade,
        // A kind whose steps are nearly all suppositions, such as Numberlink, has hardly any easy puzzle.
        grade_in_reserve: (args.grade.is_none() && grade == Some(Grade::Easy)).then_some(Grade::Medium),
        symmetry,
        seed: seed(args),
        has_givens_in_reserve: args.added.is_empty(),
    })))
}

fn seed(args: &Generator) -> u64 {
    args.seed.unwrap_or_else(|| RandomState::new().hash_one(0))
}

fn symmetry(args: &Generator, recipe: &Recipe) -> Result<Symmetry, String> {
    match args.symmetry.unwrap_or(Symmetry::None) {
        Symmetry::None => Ok(Symmetry::None),
        symmetry if symmetry.needs_a_square() && recipe.outline().rows != recipe.outline().columns => {
            Err("that symmetry needs a square".into())
        }
        symmetry => recipe.obstacle_to_symmetry().map_or(Ok(symmetry), Err),
    }
}

fn recipe_of_kind(args: &Generator, name: &str) -> Result<Recipe, String> {
    let target = match kind_named_by(name).filter(|_| !name.contains(['.', '/'])) {
        _ if name.ends_with(".rules") => in_quotes(name),
        Some(kind) => kind.into(),
        None => {
            let kinds = Variety::NAMES.iter().map(|it| it.0).chain(library().iter().map(|it| it.0));
            let advice = match nearest(name, kinds)[..] {
                [guess] => format!("did you mean `{guess}`?"),
                _ => "`gridwit rules` lists them".into(),
            };
            return Err(format!("{} is no kind of puzzle, and no `.rules` file; {advice}", quoted(name)));
        }
    };
    let mut registry = Registry::default();
    let problems = registry.imply_use(&target, Span::default(), &Loader::new(open_rules));
    if let Some(problem) = problems.iter().find(|problem| problem.is_error()) {
        return Err(format!("{}: {}; a puzzle that says `use {target}` shows where", quoted(name), problem.message()));
    }
    let registry = Arc::new(registry);
    let of_size = |rows: usize, columns: usize| Recipe::of_kind(Arc::clone(&registry), rows, columns);
    if !args.size.iter().chain(&args.columns).all(|side| SIDES.contains(side)) {
        return Err(format!("a new puzzle has {} to {} rows, and as many columns", SIDES.start(), SIDES.end()));
    }
    if args.size.is_none()
        && let Some(recipe) =
            (USUAL_SIDE..=*SIDES.end()).find_map(|rows| of_size(rows, args.columns.unwrap_or(rows)).ok())
    {
        return Ok(recipe);
    }
    let rows = args.size.unwrap_or(USUAL_SIDE);
    let columns = args.columns.unwrap_or(rows);
    of_size(rows, columns).map_err(|reason| {
        let sizes = sizes_near(rows, columns).into_iter().filter(|&(rows, columns)| of_size(rows, columns).is_ok());
        let sizes: Vec<String> = sizes.take(2).map(|(rows, columns)| format!("`--size {rows}x{columns}`")).collect();
        let advice = if sizes.is_empty() { String::new() } else { format!("; try {}", listed(sizes, "or")) };
        format!("cannot make a {rows}x{columns} {}: {reason}{advice}", quoted(name))
    })
}

/// The squares, and for an oblong the sizes that keep one of its sides. The nearest come first.
fn sizes_near(rows: usize, columns: usize) -> Vec<(usize, usize)> {
    let mut sizes: Vec<_> = SIDES.map(|side| (side, side)).collect();
    if rows != columns {
        sizes.extend(SIDES.flat_map(|side| [(side, columns), (rows, side)]).filter(|(rows, columns)| rows != columns));
    }
    sizes.sort_by_key(|&(other_rows, other_columns)| other_rows.abs_diff(rows) + other_columns.abs_diff(columns));
    sizes
}

pub fn takes_givens(draft: &CheckedPuzzle) -> bool {
    draft.has_values && (kinds_rules(draft).is_empty() || stated_subjects(draft).contains(&Subject::Givens))
}

fn recipe_of_draft(args: &Generator, draft: &CheckedPuzzle) -> Result<Recipe, String> {
    if args.size.or(args.columns).is_some() {
        return Err("a draft has its own size".into());
    } else if draft.layout.places().len() > MAX_CELLS_OF_A_DRAFT {
        return Err(format!("a draft to complete has a limit of {MAX_CELLS_OF_A_DRAFT} cells"));
    } else if args.grade.is_some() && draft.fields().pages().is_some() {
        return Err(format!("grades have a limit of {} values", set::MAX_VALUES));
    }
    let registry = draft.origin.registry.clone().unwrap_or_default();
    let subject = |word: &String| {
        let cage =
            || cages::by_operator(if ["cage", "="].contains(&word.as_str()) { "+" } else { word }).map(Rule::Cage);
        match registry.rule(word).map(Rule::Written).or_else(|| Rule::named(word)).or_else(cage) {
            Some(rule) if *rule.cells().end() > 0 => Ok(Subject::Clues(rule)),
            Some(_) => Err(format!("{} is a rule on the whole grid: write it in the draft", quoted(word))),
            None if word.eq_ignore_ascii_case(GIVEN) && draft.has_values => Ok(Subject::Givens),
            None if word.eq_ignore_ascii_case(GIVEN) => Err("the cells of this draft have no values to give".into()),
            None => {
                let known = registry.keywords().chain(Keyword::all().map(|it| it.name)).chain([GIVEN]);
                let advice = match nearest(word, known)[..] {
                    [guess] => format!("did you mean `{guess}`?"),
                    _ => "`gridwit rules` lists them".into(),
                };
                Err(format!("{} is no keyword; {advice}", quoted(word)))
            }
        }
    };
    let mut subjects = Vec::new();
    for subject in args.added.iter().map(subject) {
        subjects.extend(Some(subject?).filter(|it| !subjects.contains(it)));
    }
    if subjects.is_empty() {
        subjects.extend(kinds_rules(draft).into_iter().map(Subject::Clues));
        subjects.extend(takes_givens(draft).then_some(Subject::Givens));
    }
    match subjects.is_empty() {
        true => Err("the cells of this draft have no values to give: name a rule after `--add`".into()),
        false => Ok(Recipe::of_draft(draft, subjects)),
    }
}

fn request(args: &Generator, variety: Variety) -> Result<Request, String> {
    let refuse = |message: &str| Err(message.into());
    let size = args.size.unwrap_or(variety.usual_size());
    let has_givens = matches!(variety, Variety::Sudoku | Variety::Jigsaw);
    if !variety.sizes().contains(&size) || args.columns.is_some_and(|columns| columns != size) {
        return refuse(&format!("this kind comes in sizes {}", listed(variety.sizes(), "and")));
    } else if args.operators.is_some() && variety != Variety::Kenken {
        return refuse("`--operators` is for `kenken`");
    } else if args.symmetry.is_some() && !has_givens {
        return refuse("`--symmetry` is for puzzles with a pattern of givens");
    } else if args.max_singles.is_some() && !variety.is_caged() {
        return refuse("`--max-singles` is for `kenken` and `killer`");
    }
    let mut operators = vec![&cages::SUM, &cages::DIFFERENCE, &cages::PRODUCT, &cages::QUOTIENT];
    let is_offered = |rule: &&Operator| operators.contains(rule) || **rule == cages::HIDDEN;
    let mut chosen = Vec::new();
    for symbol in args.operators.iter().flat_map(|text| text.chars()).filter(|symbol| !", ".contains(*symbol)) {
        match cages::by_operator(symbol.encode_utf8(&mut [0; 4])).filter(is_offered) {
            Some(rule) => chosen.push(rule),
            None => return refuse("`--operators` takes some of `+-*/`, and `?` to hide them"),
        }
    }
    if operators.iter().any(|rule| chosen.contains(rule)) {
        operators.retain(|rule| chosen.contains(rule));
    }
    let practice = args.needs.as_deref().map(|name| practice(name, has_givens)).transpose()?;
    let grade = grade(args, size, practice)?;
    let symmetry = args.symmetry.unwrap_or(if has_givens { Symmetry::Rotate } else { Symmetry::None });
    Ok(Request {
        variety,
        size,
        grade,
        symmetry,
        operators,
        hides_operators: chosen.contains(&&cages::HIDDEN),
        is_for_beginners: args.is_for_beginners,
        max_singles: args.max_singles,
        practice,
        seed: seed(args),
    })
}

fn practice(name: &str, has_only_givens: bool) -> Result<Practice, String> {
    match Practice::named(name) {
        Some(practice) if has_only_givens && practice.is_of_a_clue() => {
            Err(format!("`{}` works on cages or other clues, and this kind has none", practice.name))
        }
        Some(practice) => Ok(practice),
        None => {
            let names: Vec<&str> = Practice::all().map(|practice| practice.name).collect();
            Err(format!("{} is no technique; `--needs` takes one of: {}", quoted(name), names.join(", ")))
        }
    }
}

fn grade(args: &Generator, size: usize, practice: Option<Practice>) -> Result<Grade, String> {
    let grade = match (args.grade, practice) {
        (Some(Grade::Diabolical), _) => return Err("the hardest grade that can be asked for is expert".into()),
        (Some(grade), _) => grade,
        (None, _) if args.is_for_beginners => Grade::Easy,
        (None, Some(practice)) => practice.grade(),
        (None, None) if size >= 6 => Grade::Medium,
        (None, None) => Grade::Easy,
    };
    match practice {
        _ if args.is_for_beginners && grade > Grade::Easy => {
            Err(format!("`--beginner` makes easy puzzles, not {grade} ones"))
        }
        Some(practice) if practice.grade() > grade => {
            Err(format!("a puzzle that needs `{}` is at least {}, not {grade}", practice.name, practice.grade()))
        }
        _ => Ok(grade),
    }
}
