//! A rules text as sentences of words, and the cues that find a meaning in it.
//!
//! A cue is parts joined by `&`, which one sentence must all have. A part is phrases joined by `|`, of which it must
//! have one, or none after a `!`. A word of four letters or more also matches its longer forms, and `#` is a number.

use super::colour;

/// The rest is a story.
const MAX_CHARACTERS: usize = 10_000;
const NUMBERS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub struct Wording(pub Vec<Sentence>);

pub struct Sentence(Vec<String>);

impl Wording {
    pub fn new(text: &str) -> Self {
        let text = text.chars().take(MAX_CHARACTERS).collect::<String>().to_lowercase();
        let text = text.replace("\\n", "\n").replace("i.e.", "ie").replace("e.g.", "eg").replace("n't", " not");
        let word = |word: &str| NUMBERS.iter().position(|&it| it == word).map_or(word.into(), |it| it.to_string());
        let words = |text: &str| {
            Sentence(text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(word).collect())
        };
        Self(text.split(['.', '\n', '!']).map(words).filter(|it| !it.0.is_empty()).collect())
    }
}

impl Sentence {
    /// `None` if it does not have the cue, and otherwise each number that a `#` stands for.
    pub fn find(&self, cue: &str) -> Option<Vec<i64>> {
        let mut numbers = Vec::new();
        for part in cue.split('&').map(str::trim) {
            let mut is_found = false;
            for phrase in part.trim_start_matches('!').split('|') {
                let phrase: Vec<&str> = phrase.split(' ').collect();
                let is_here = |words: &&[String]| words.iter().zip(&phrase).all(|(word, wanted)| is_form(word, wanted));
                for words in self.0.windows(phrase.len()).filter(is_here) {
                    is_found = true;
                    let blanks = words.iter().zip(&phrase).filter(|(_, wanted)| **wanted == "#");
                    numbers.extend(blanks.filter_map(|(word, _)| word.parse::<i64>().ok()));
                }
            }
            if is_found == part.starts_with('!') {
                return None;
            }
        }
        Some(numbers)
    }

    pub fn colours(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().filter_map(|word| colour::word(word))
    }
}

fn is_form(word: &str, wanted: &str) -> bool {
    match wanted {
        "#" => word.parse::<u8>().is_ok(),
        _ => word.strip_prefix(wanted).is_some_and(|rest| wanted.len() > 3 || rest.is_empty() || rest == "s"),
    }
}
