//! Finds the pattern that a finished English sentence was made from, and fills its Japanese.
//!
//! Of the ways to read a sentence, the one that leaves the fewest English words wins, and then the most specific.

use std::collections::HashMap;

use super::catalogue::{Catalogue, Entry};

/// Anything longer stays English.
pub const LONGEST_BYTES: usize = 2000;
/// Phrases looked up and ways tried to fill a hole, for one sentence.
const MOST_STEPS: usize = 1500;
const DEEPEST: usize = 24;
/// A pattern with fewer letters, such as `{} in {}`, also fits sentences that it was not made for.
const VAGUE_LETTERS: usize = 6;

#[derive(Clone)]
pub struct Translation {
    pub text: String,
    pub words_left: usize,
}

pub fn translate(catalogue: &Catalogue, english: &str) -> Option<Translation> {
    Matcher { catalogue, known: HashMap::new(), steps: 0 }.phrase(english, 0)
}

struct Matcher<'a> {
    catalogue: &'a Catalogue,
    known: HashMap<&'a str, Option<Translation>>,
    steps: usize,
}

impl<'a> Matcher<'a> {
    /// Keeps the spaces around it.
    fn phrase(&mut self, spaced: &'a str, depth: usize) -> Option<Translation> {
        let english = spaced.trim();
        if !self.known.contains_key(english) {
            let found = self.plain(english).or_else(|| self.by_pattern(english, depth));
            self.known.insert(english, found);
        }
        let found = self.known.get(english)?.as_ref()?;
        let (before, after) = spaced.split_once(english)?;
        Some(Translation { text: format!("{before}{}{after}", found.text), ..*found })
    }

    /// The first letter may have been made a capital, or a small one, and a command's label a dialog's title.
    fn plain(&self, english: &str) -> Option<Translation> {
        let other_case = || {
            let (first, rest) = english.split_at_checked(1)?;
            [first.to_lowercase(), first.to_uppercase()]
                .iter()
                .find_map(|it| self.catalogue.exact(&format!("{it}{rest}")))
        };
        let as_title = || Some(self.catalogue.exact(&format!("{english}…"))?.trim_end_matches('…'));
        let text = self.catalogue.exact(english).or_else(other_case).or_else(as_title)?.to_owned();
        Some(Translation { text, words_left: 0 })
    }

    fn by_pattern(&mut self, english: &'a str, depth: usize) -> Option<Translation> {
        let all_words = word_count(english, true);
        let is_one_quotation = english.starts_with('`') && english[1..].find('`') == english.len().checked_sub(2);
        if depth > DEEPEST || is_one_quotation || !english.contains(|letter: char| letter.is_ascii_alphabetic()) {
            return None;
        }
        self.steps += 1;
        let mut best: Option<Translation> = None;
        for entry in &self.catalogue.patterns {
            let words = &entry.english.words;
            let rest = strip_opening(english, &words[0]).filter(|rest| rest.ends_with(&words[words.len() - 1]));
            let Some(rest) = rest.filter(|rest| words[1..].iter().all(|words| rest.contains(words))) else { continue };
            let mut found = None;
            self.fill(entry, rest, &mut Vec::new(), depth, &mut found);
            let is_sound = |found: &Translation| match entry.english.letter_count() {
                0 => found.words_left < all_words,
                1..VAGUE_LETTERS => found.words_left <= 1 || found.words_left * 2 <= all_words,
                _ => true,
            };
            keep_better(&mut best, found.filter(is_sound));
            if self.is_done(&best) {
                break;
            }
        }
        best
    }

    /// Tries each end for the next hole, which starts `rest`.
    fn fill(
        &mut self,
        entry: &Entry,
        rest: &'a str,
        filled: &mut Vec<&'a str>,
        depth: usize,
        best: &mut Option<Translation>,
    ) {
        let after = &entry.english.words[filled.len() + 1];
        if filled.len() + 1 == entry.english.holes.len() {
            if let Some(last) = rest.strip_suffix(after) {
                let found = self.render(entry, &[filled.as_slice(), &[last]].concat(), depth);
                keep_better(best, found);
            }
            return;
        }
        for (end, _) in rest.match_indices(after) {
            self.steps += 1;
            if self.is_done(best) {
                return;
            }
            filled.push(&rest[..end]);
            self.fill(entry, &rest[end + after.len()..], filled, depth, best);
            filled.pop();
        }
    }

    fn render(&mut self, entry: &Entry, filled: &[&'a str], depth: usize) -> Option<Translation> {
        let Entry { english, japanese } = entry;
        let mut whole = Translation { text: japanese.words[0].clone(), words_left: 0 };
        for (hole, after) in japanese.holes.iter().zip(&japanese.words[1..]) {
            let place = english.holes.iter().position(|other| other.name == hole.name)?;
            let (text, is_quoted) = (filled[place], english.words[place].ends_with(['`', '“']));
            let may_recur = hole.is_phrase && self.steps < MOST_STEPS;
            match may_recur.then(|| self.phrase(text, depth + 1)).flatten() {
                Some(found) => {
                    whole.text += found.text.trim_matches(' ');
                    whole.words_left += found.words_left;
                }
                None => {
                    whole.text += text;
                    // A hole that ends inside a quotation, or spans two, has cut the user's text.
                    let is_cut = if is_quoted { text.contains(['`', '”']) } else { is_cut(text) };
                    whole.words_left +=
                        3 * usize::from(is_cut) + if is_quoted { 0 } else { word_count(text, hole.is_phrase) };
                }
            }
            whole.text += after;
        }
        Some(whole)
    }

    fn is_done(&self, best: &Option<Translation>) -> bool {
        self.steps >= MOST_STEPS || best.as_ref().is_some_and(|best| best.words_left == 0)
    }
}

fn keep_better(best: &mut Option<Translation>, other: Option<Translation>) {
    if let Some(other) = other.filter(|other| best.as_ref().is_none_or(|best| other.words_left < best.words_left)) {
        *best = Some(other);
    }
}

/// In either case of the first letter.
fn strip_opening<'a>(text: &'a str, opening: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(opening.len())?;
    (start.eq_ignore_ascii_case(opening) && start.get(1..) == opening.get(1..)).then_some(rest)
}

fn is_cut(text: &str) -> bool {
    // The boulder's symbol is itself a backtick.
    text.replace("```", "").matches('`').count() % 2 == 1
}

/// The plain words outside quotations. A lone one counts only in a phrase: elsewhere it is an id.
fn word_count(text: &str, is_phrase: bool) -> usize {
    let is_word = |token: &&str| {
        let word = token.trim_matches(['(', ')', '.', ':', ';', '…']);
        word.len() > 1
            && word.bytes().all(|letter| letter.is_ascii_alphabetic())
            && word.bytes().any(|letter| letter.is_ascii_lowercase())
    };
    let unquoted = text.replace("```", "_").split('`').step_by(2).collect::<Vec<_>>().join("_");
    let in_item = |item: &str| {
        let is_prose = is_phrase || item.split_whitespace().nth(1).is_some() || item.trim() == "the";
        if is_prose { item.split_whitespace().filter(is_word).count() } else { 0 }
    };
    unquoted.split(',').map(in_item).sum()
}
