//! Finds and reads the files of a team's own game, which are watched and searched but never built here.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use globset::GlobBuilder;
use ignore::WalkBuilder;

use crate::build::fingerprint;
use crate::settings::OwnGame;
use crate::source::{ReadFault, SourceFile};

/// So that a project at the top of a large tree is still read quickly.
const MOST_ENTRIES: usize = 20_000;
/// A larger file is followed by its size and time.
const MOST_BYTES: u64 = 4 << 20;

/// Sources that Git does not ignore, and whatever `watch` names. Links are not followed, since they may lead outside.
pub(super) fn list(root: &Path, game: &OwnGame) -> BTreeSet<String> {
    let is_source =
        |path: &String| crate::mentions::is_code(path) || path.ends_with(".cfg") || path.ends_with("akefile");
    let mut paths: BTreeSet<String> = walk(root, "", true).filter(is_source).collect();
    for pattern in &game.watch {
        let Ok(glob) = GlobBuilder::new(pattern).literal_separator(true).build() else { continue };
        let (glob, plain_parts) =
            (glob.compile_matcher(), pattern.split('/').take_while(|part| !part.contains(['*', '?', '[', '{'])));
        let start = plain_parts.collect::<Vec<_>>().join("/");
        paths.extend(walk(root, &start, false).filter(|path| start == *pattern || glob.is_match(path)));
    }
    let is_output = |path: &String| *path == game.rom.value || game.labels.as_ref().is_some_and(|it| it.value == *path);
    paths.retain(|path| !is_output(path));
    // With no command, the ROM itself is what changes.
    paths.extend(walk(root, game.rom.as_str(), false).filter(|_| game.build.value.is_empty()));
    paths
}

fn walk(root: &Path, start: &str, obeys_git: bool) -> impl Iterator<Item = String> {
    let (start, output) = (root.join(start), root.join("gen"));
    let mut walk = WalkBuilder::new(&start);
    walk.standard_filters(false).hidden(true).git_ignore(obeys_git).require_git(false).sort_by_file_name(Ord::cmp);
    walk.filter_entry(move |entry| entry.path() != output);
    let is_inside = super::is_inside(root, &start) && !start.starts_with(root.join("gen"));
    let entries = walk.build().take(if is_inside { MOST_ENTRIES } else { 0 }).flatten();
    entries.filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file())).filter_map(move |entry| {
        let parts = entry.path().strip_prefix(root).ok()?.iter().map(|part| part.to_str());
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    })
}

/// An assembler takes bytes, so no encoding is converted. What is not UTF-8 can be searched, but not edited.
pub(super) fn read(root: &Path, path: &str) -> Option<SourceFile> {
    let metadata = fs::metadata(root.join(path)).ok()?;
    let opaque = |text: String| SourceFile::unreadable(path, text, ReadFault::Encoding(0));
    if metadata.len() > MOST_BYTES {
        return Some(opaque(format!("{} {:?}", metadata.len(), metadata.modified().ok())));
    }
    Some(match String::from_utf8(fs::read(root.join(path)).ok()?) {
        Ok(text) => SourceFile::new(path, text),
        // Two different bytes may look alike as text, and the change must still be seen.
        Err(error) => {
            opaque(format!("{}\n; {}", String::from_utf8_lossy(error.as_bytes()), fingerprint(error.as_bytes())))
        }
    })
}
