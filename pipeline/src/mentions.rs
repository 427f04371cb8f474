//! Where the sources of a team's own game spell out the symbols of gen/.

use std::collections::HashMap;
use std::sync::Arc;

use crate::ca65::symbol;
use crate::edit::{Edit, Edits, Refusal};
use crate::names::Kind;
use crate::source::{SourceFile, Sources, Span};

const ASSEMBLY_ENDINGS: [&str; 5] = [".s", ".asm", ".inc", ".s65", ".a65"];
const C_ENDINGS: [&str; 2] = [".c", ".h"];
/// What stands before an id in a symbol. Anything after it starts with `_` and a small letter.
const PREFIXES: [(&str, Kind); 6] = [
    ("TXT", Kind::Text),
    ("SPR", Kind::Sprite),
    ("TILE", Kind::Sprite),
    ("FRAMES", Kind::Sprite),
    ("PAL", Kind::Palette),
    ("SFX", Kind::Effect),
];

#[derive(Debug, Default)]
pub(crate) struct Mentions {
    files: Vec<Arc<SourceFile>>,
    /// By the id as the sources have it, such as `hit.2`.
    found: HashMap<(Kind, String), Vec<Mention>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub file: Arc<SourceFile>,
    /// Of the id alone.
    pub span: Span,
}

pub(crate) fn is_code(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    ASSEMBLY_ENDINGS.iter().chain(&C_ENDINGS).any(|ending| path.ends_with(ending))
}

/// An id as it stands in a symbol.
pub(crate) fn spelling(id: &str) -> String {
    symbol("", id)[1..].to_owned()
}

impl Mentions {
    pub fn read(sources: &Sources, old: Option<&Arc<Self>>) -> Arc<Self> {
        let files: Vec<_> = sources.files().filter(|file| is_code(file.path())).cloned().collect();
        if let Some(old) = old.filter(|old| old.files == files) {
            return old.clone();
        }
        let mut found: HashMap<_, Vec<_>> = HashMap::new();
        for file in &files {
            for (start, word) in words(file) {
                if let Some((kind, offset, length)) = id_in(word) {
                    let id = word[offset..][..length].replace("_v", ".").to_ascii_lowercase();
                    found
                        .entry((kind, id))
                        .or_default()
                        .push(Mention { file: file.clone(), span: Span::at(start + offset, length) });
                }
            }
        }
        Arc::new(Self { files, found })
    }

    pub fn of(&self, kind: Kind, id: &str) -> &[Mention] {
        self.found.get(&(kind, id.to_owned())).map_or(&[], Vec::as_slice)
    }

    /// In the order of their files and places.
    pub fn all(&self, kind: Kind) -> Vec<(&str, &Mention)> {
        let own = self.found.iter().filter(|((other, _), _)| *other == kind);
        let mut all: Vec<_> =
            own.flat_map(|((_, id), mentions)| mentions.iter().map(move |it| (id.as_str(), it))).collect();
        all.sort_by_key(|(_, mention)| (mention.file.path(), mention.span));
        all
    }

    pub fn rename(&self, kind: Kind, old: &str, new: &str) -> Edits {
        self.of(kind, old).iter().map(|mention| mention.rewrite(new)).collect()
    }
}

impl Mention {
    pub fn describe(&self) -> String {
        format!("{}, line {}", self.file.path(), self.file.position(self.span.start).0)
    }

    pub fn rewrite(&self, id: &str) -> Result<Edit, Refusal> {
        if !self.file.is_intact() {
            return Err(Refusal(format!(
                "{} names it and is not UTF-8: save that file as UTF-8 first",
                self.file.path()
            )));
        }
        Ok(Edit::replace(&self.file, self.span, spelling(id)))
    }
}

/// Each identifier outside line comments and strings, with its offset.
fn words(file: &SourceFile) -> impl Iterator<Item = (usize, &str)> {
    let is_c = C_ENDINGS.iter().any(|ending| file.path().to_ascii_lowercase().ends_with(ending));
    let (text, comment) = (file.text(), if is_c { "//" } else { ";" });
    let is_letter = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            let line_end = || rest.find('\n').unwrap_or(rest.len());
            at += match first {
                _ if is_letter(first) => rest.find(|character| !is_letter(character)).unwrap_or(rest.len()),
                _ if rest.starts_with(comment) => line_end(),
                '"' => rest[1..].find(['"', '\n']).map_or(rest.len(), |end| end + 2),
                '\'' if rest.as_bytes().get(2) == Some(&b'\'') => 3,
                _ => first.len_utf8(),
            };
            if is_letter(first) {
                return Some((start, &text[start..at]));
            }
        }
    })
}

/// The kind, offset and length of the id in a symbol such as `TILE_HERO_left` or `TXT_HIT_v2`.
fn id_in(word: &str) -> Option<(Kind, usize, usize)> {
    let (prefix, rest) = word.split_once('_')?;
    let &(_, kind) = PREFIXES.iter().find(|(known, _)| *known == prefix)?;
    let suffix = rest.find(|letter: char| letter.is_ascii_lowercase()).filter(|_| kind != Kind::Text);
    let length = suffix.map_or(Some(rest.len()), |suffix| Some(rest[..suffix].strip_suffix('_')?.len()))?;
    Some((kind, prefix.len() + 1, length))
}
