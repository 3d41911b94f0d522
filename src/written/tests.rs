use super::*;
use crate::diagnostic::Problem;
use crate::source::{Line, Source, Window};

/// Reads the statements of a text, and passes over its other lines.
fn read(text: &str, loader: &Loader) -> (Registry, Vec<Problem>) {
    let lines: Vec<Line> =
        text.lines().zip(1..).map(|(text, number)| Line { number, text: text.into(), ..Line::default() }).collect();
    let (mut source, mut registry, mut problems, mut rest) =
        (Source::new("test".into()), Registry::default(), Vec::new(), &lines[..]);
    lines.iter().for_each(|line| source.push(line.number, &line.text));
    while let Some((first, below)) = rest.split_first() {
        rest = below;
        if starts_statement(first) {
            let (taken, mut window) = (extent(first, |index| below.get(index).cloned()), Window::of(first));
            below[..taken].iter().for_each(|line| window.push(line.clone()));
            problems.extend(registry.read(&window, &source, loader));
            rest = &below[taken..];
        }
    }
    let maps: Vec<String> = text.lines().filter_map(|line| line.strip_prefix("map ")).map(String::from).collect();
    problems.extend(registry.check(&maps, &source));
    (registry, problems)
}

#[test]
fn every_file_of_the_library_reads_without_a_problem() {
    for (name, _) in library() {
        let (mut registry, source) = (Registry::default(), Source::default());
        let line = Line { number: 1, text: format!("use {name}"), ..Line::default() };
        let problems = registry.read(&Window::of(&line), &source, &Loader::default());
        assert!(problems.is_empty() && registry.keywords().count() > 0, "{name}: {problems:?}");
    }
}
