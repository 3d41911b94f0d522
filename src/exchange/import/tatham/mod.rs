//! The game IDs and save files of Simon Tatham's games. Each is translated to the language, and read as that.
//!
//! The IDs of Solo and Keen have formats of their own, in which a repair can be made in place.

mod games;
mod parameters;
mod save_file;

use percent_encoding::percent_decode_str;

use super::game_id::{SEED, TATHAM_HELP, only_word};
use super::transcript::{Transcript, bounded_sides};
use super::{Format, Input, Translation, keen, links, solo};
use crate::text::diagnostic::{Code, Problem, listed};
use crate::text::{Line, quoted};
use games::{GAMES, Game, other_writers};
use parameters::GameParameters;

/// What the address of each game's page has before its name.
pub const SITE: &str = "sgtatham/puzzles/js/";
const SIGNATURE: &str = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection";
/// The games whose IDs are formats of their own.
static READ_IN_PLACE: [&Format; 2] = [&keen::KEEN, &solo::SOLO];

pub static TATHAM: Format = Format {
    name: "tatham",
    summary: "save files and game IDs of Simon Tatham's games",
    looks_like,
    is_mine: |line, _| looks_like(line),
    read,
};

fn looks_like(line: &Line) -> bool {
    save_file::starts(line) || (line.text.contains(':') && only_word(line).is_some_and(is_id))
}

/// Whether a word is an ID after its game's name and a colon, or a bare one that some game here could have written.
fn is_id(word: &str) -> bool {
    match named(word) {
        Some((name, _)) => !READ_IN_PLACE.iter().any(|format| format.name == name),
        None => GameId::of(word).is_some_and(|id| !id.writers().is_empty()),
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.name).chain(READ_IN_PLACE.iter().map(|format| format.name))
}

pub fn is_game(name: &str) -> bool {
    names().any(|known| known == name)
}

/// The game's name and the ID after it, in a word such as `towers:4:…`.
pub fn named(word: &str) -> Option<(&str, &str)> {
    let (name, id) = word.split_once(':')?;
    let name = GAMES.iter().find(|game| game.title.eq_ignore_ascii_case(name)).map_or(name, |game| game.name);
    (is_game(name) && id.starts_with(|it: char| it.is_ascii_digit()) && id.contains([':', '#'])).then_some((name, id))
}

fn read(line: &Line, input: &mut Input) {
    input.memory.last_record = Some(line.number);
    if save_file::starts(line) {
        return save_file::read(line, input);
    }
    let word = only_word(line).unwrap_or_default();
    let translation = match named(word) {
        Some((name, id)) => translate_named(name, id),
        None => GameId::of(word).ok_or_else(|| bad_id(SEED)).and_then(|id| id.translate_bare()),
    };
    links::attach_as("this game ID", translation, line.span_of(word), input.drafter.begin_record(line));
}

/// `page` is the end of a link, as in `towers.html#4:…`.
pub fn translate_link(page: &str) -> Result<Translation, Problem> {
    let (name, id) = page.split_once(".html#").unwrap_or((page, ""));
    translate_named(name, percent_decode_str(id).decode_utf8_lossy().trim_end_matches(['.', ';', '!', '?']))
}

fn translate_named(name: &str, id: &str) -> Result<Translation, Problem> {
    let message = if id.contains('#') { SEED } else { "this has a game's parameters, but no puzzle" };
    GameId::of(id).ok_or_else(|| bad_id(message))?.translate(name)
}

fn bad_id(message: impl Into<String>) -> Problem {
    Problem::new(Code::BadGameId, message).help(TATHAM_HELP)
}

#[derive(Clone, Copy)]
struct GameId<'a> {
    parameters: &'a str,
    description: &'a str,
}

impl<'a> GameId<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let (parameters, description) = text.split_once(':')?;
        Some(Self { parameters, description })
    }

    /// `name` is that of the game's page, or its title.
    fn translate(self, name: &str) -> Result<Translation, Problem> {
        if let Some(format) = READ_IN_PLACE.iter().find(|format| format.name.eq_ignore_ascii_case(name)) {
            let text = format!("{}:{}:{}", format.name, self.parameters, self.description);
            let is_id = (format.looks_like)(&Line { text: text.clone(), ..Line::default() });
            return if is_id { Ok(Translation::of_whole_text(&text)) } else { Err(self.misfit(name)) };
        }
        let Some(game) = GAMES.iter().find(|game| game.name == name || game.title == name) else {
            let message = format!("gridwit has no rules for Simon Tatham's game {}", quoted(name));
            let help = format!("it reads {}", names().collect::<Vec<_>>().join(", "));
            return Err(Problem::new(Code::UnsupportedLink, message).help(help));
        };
        self.transcribe(game).map(Transcript::finish)
    }

    fn misfit(self, title: &str) -> Problem {
        bad_id(format!("this does not describe a game of {title} with the parameters {}", quoted(self.parameters)))
    }

    fn transcribe(self, game: &Game) -> Result<Transcript, Problem> {
        let parameters = GameParameters::of(self.parameters).ok_or_else(|| self.misfit(game.title))?;
        // Each `t` but the first is another tiling than squares.
        let is_unsaid =
            |&&(letter, value): &&(char, &str)| !game.options.contains(letter) || (letter == 't' && value != "0");
        if let Some((letter, value)) = parameters.options.iter().find(is_unsaid) {
            let message = format!("gridwit cannot read {} with the parameter `{letter}{value}`", game.title);
            let help = "it reads only grids of squares, and the rules that it has words for";
            return Err(Problem::new(Code::UnsupportedLink, message).help(help));
        } else if game.is_square && parameters.height.is_some() {
            return Err(self.misfit(game.title));
        }
        let sides = bounded_sides(parameters.height.unwrap_or(parameters.width), parameters.width)?;
        let mut transcript = Transcript::new(game.header, sides);
        (game.read)(self.description, &parameters, &mut transcript).ok_or_else(|| self.misfit(game.title))?;
        Ok(transcript)
    }

    /// The games that write their parameters so, and whose description this can be.
    fn writers(self) -> Vec<&'static Game> {
        let Some(parameters) = GameParameters::of(self.parameters) else { return Vec::new() };
        // A time of day such as `1:30` is no ID.
        let is_writer = |game: &&Game| {
            parameters.width > 1
                && game.is_square == parameters.height.is_none()
                && game.constant_option.is_none_or(|letter| parameters.option(letter).is_some())
                && self.transcribe(game).is_ok()
        };
        GAMES.iter().filter(is_writer).collect()
    }

    fn translate_bare(self) -> Result<Translation, Problem> {
        let writers = self.writers();
        let first = writers.first().ok_or_else(|| bad_id("this is the ID of no game that gridwit knows"))?;
        let transcript = self.transcribe(first)?;
        let mut titles: Vec<&str> = writers.iter().map(|game| game.title).collect();
        if GameParameters::of(self.parameters).is_some_and(|it| it.options.is_empty() && it.height.is_some()) {
            titles.extend(other_writers(self.description, transcript.cell_count()));
        }
        if titles.len() == 1 {
            return Ok(transcript.finish());
        }
        let message = format!("this ID could be from {}", listed(titles, "or"));
        let prefixes = listed(writers.iter().map(|game| format!("`{}:`", game.name)), "or");
        let help = format!("say which game it is from: put {prefixes} before it, or give its link or its save file");
        Err(Problem::new(Code::Ambiguous, message).help(help))
    }
}
