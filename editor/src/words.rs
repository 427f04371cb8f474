//! Phrases that the terminal and the window share.

use cartwright_pipeline::Diagnostic;

pub const ID_RULE: &str = "A name is a small letter, then small letters, digits and _.";

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "2 errors, 1 warning".
pub fn problem_count<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.into_iter().partition(|diagnostic| diagnostic.is_error());
    match (errors.len(), warnings.len()) {
        (0, 0) => "No problems".to_owned(),
        (errors, 0) => count(errors, "error"),
        (0, warnings) => count(warnings, "warning"),
        (errors, warnings) => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
    }
}

/// A message in the window's language. In English its first letter is a capital, unless it starts with a file's name.
pub fn sentence(message: &str) -> String {
    if let Some(translated) = crate::language::translation(message) {
        return translated;
    }
    let starts_with_word =
        message.split(' ').next().is_some_and(|word| word.chars().all(|letter| letter.is_ascii_lowercase()));
    let mut sentence = message.to_owned();
    if let Some(first) = sentence.get_mut(..1).filter(|_| starts_with_word) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// Reads a size such as `16x24`.
pub fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|&side| side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| format!("`{text}` is not a size: write the width and the height, like 16x24"))
}
