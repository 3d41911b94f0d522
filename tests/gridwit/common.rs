//! Runs the real binary.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub const KENKEN: &str = include_str!("../../puzzles/kenken/course.puzzle");
pub const SUDOKU: &str = include_str!("../../puzzles/sudoku/course.puzzle");

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwit"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), input.as_ref())
}

pub fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A refusal may come before all of the input is read.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// The course's Sudoku on one line.
pub fn sudoku_line() -> String {
    SUDOKU.split_whitespace().collect()
}

/// Each puzzle in canonical form without its title, or the codes of its errors.
pub fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |result: Result<gridwit::Puzzle, gridwit::Malformed>| match result {
        Ok(puzzle) => {
            puzzle.to_string().lines().filter(|line| !line.starts_with("title")).collect::<Vec<_>>().join("\n")
        }
        Err(malformed) => malformed
            .diagnostics()
            .iter()
            .map(|it| miette::Diagnostic::code(it).unwrap().to_string().replace("gridwit::", ""))
            .collect::<Vec<_>>()
            .join(" "),
    };
    gridwit::Reader::new("test", text.as_ref()).map(describe).collect()
}

/// The codes of the warnings about each puzzle that can be read.
pub fn warnings(text: &str) -> Vec<String> {
    let puzzles = gridwit::Reader::new("test", text.as_bytes()).flatten();
    let code = |it: &gridwit::Diagnostic| miette::Diagnostic::code(it).unwrap().to_string().replace("gridwit::", "");
    puzzles.map(|puzzle| puzzle.warnings().iter().map(code).collect::<Vec<_>>().join(" ")).collect()
}

/// `text` after some edits in their JSON form.
pub fn edited(text: &str, edits: &Value) -> String {
    let offset = |edit: &Value, side: &str| {
        let [line, column] = ["line", "column"].map(|key| edit[format!("{side}{key}")].as_u64().unwrap() as usize - 1);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start + text[start..].chars().take(column).map(char::len_utf8).sum::<usize>()
    };
    let mut edits: Vec<&Value> = edits.as_array().unwrap().iter().collect();
    edits.sort_by_key(|edit| std::cmp::Reverse(offset(edit, "")));
    edits.iter().fold(text.into(), |mut text, edit| {
        text.replace_range(offset(edit, "")..offset(edit, "end_"), edit["text"].as_str().unwrap());
        text
    })
}

/// Damages `text` in some seeded ways. Each result must be an error, or a puzzle whose canonical form reads back.
pub fn reads_back_after_damage(text: &str, times: usize) {
    const STRAYS: &[char] = &['0', '1', '9', 'a', 'g', 'z', 'B', '.', ',', '/', '-', '_', ':', '\\', ' ', '\n', 'é'];
    let mut random = fastrand::Rng::with_seed(text.len() as u64);
    for _ in 0..times {
        let mut characters: Vec<char> = text.chars().collect();
        // The start of a link only says whose it is.
        let at = random.usize(text.find(['?', '#']).unwrap_or(0)..characters.len());
        let stray = STRAYS[random.usize(..STRAYS.len())];
        match random.u8(..4) {
            0 => characters.truncate(at),
            1 => drop(characters.remove(at)),
            2 => characters.insert(at, stray),
            _ => characters[at] = stray,
        }
        let damaged: String = characters.into_iter().collect();
        for puzzle in gridwit::Reader::new("test", damaged.as_bytes()).flatten() {
            assert!(gridwit::parse(&puzzle.to_string()).is_ok(), "{damaged}");
        }
    }
}

/// How many solutions it lists.
pub fn count_of(puzzle: &gridwit::Puzzle) -> usize {
    puzzle.solutions(gridwit::Limits::default()).map(Result::unwrap).count()
}

pub fn count(text: &str) -> usize {
    count_of(&gridwit::parse(text).unwrap_or_else(|it| panic!("{text}\n{:?}", it.diagnostics()[0])))
}
