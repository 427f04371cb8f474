//! Takes in what other programs saved, without losing either their work or ours.

use std::sync::Arc;

use cartwright_pipeline::{Project, SourceFile, Sources, disk};

use super::history::Step;
use super::{Documents, differing_paths, merge};

/// A file that changed on disk in the same lines as our unsaved edits.
#[derive(Clone)]
pub struct Conflict {
    pub path: String,
    pub theirs: Arc<SourceFile>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Mine,
    Theirs,
}

const RELOAD_LABEL: &str = "Reload from disk";

impl Documents {
    /// Like [`Self::take_in`]. If no edit is unsaved, `seen` becomes the project, and is not parsed or built again.
    pub fn take_in_parsed(&mut self, seen: Arc<Project>) -> Vec<String> {
        if self.saved != *self.project.sources() {
            return self.take_in(seen.sources().clone());
        }
        self.end_gesture();
        self.conflicts.clear();
        let taken: Vec<String> = differing_paths(&self.saved, seen.sources()).into_iter().map(str::to_owned).collect();
        if let Some(first) = taken.first() {
            self.history.push(Step::between(RELOAD_LABEL.to_owned(), &self.saved, seen.sources(), first));
            (self.saved, self.project) = (seen.sources().clone(), seen);
        }
        taken
    }

    /// Reloads clean files and merges edited ones, as one undo step. Returns the paths that it took in.
    pub fn take_in(&mut self, on_disk: Sources) -> Vec<String> {
        self.end_gesture();
        self.conflicts.clear();
        let (mut current, mut saved) = (self.project.sources().clone(), on_disk.clone());
        let mut taken = Vec::new();
        for path in differing_paths(&self.saved, &on_disk) {
            let (base, ours, theirs) = (self.saved.get(path), self.project.sources().get(path), on_disk.get(path));
            match (ours, theirs) {
                _ if ours == theirs => continue,
                (_, None) if ours == base => current.remove(path),
                // An edited file that was deleted stays, unsaved.
                (_, None) => continue,
                (Some(ours), Some(theirs)) if Some(ours) != base => {
                    let base_text = base.filter(|_| theirs.is_intact()).map(|base| base.text());
                    let Some(merged) = base_text.and_then(|base| merge::merge(base, ours.text(), theirs.text())) else {
                        self.conflicts.push(Conflict { path: path.to_owned(), theirs: theirs.clone() });
                        // Until the user chooses, a later change is still compared with the old base.
                        match base {
                            Some(base) => saved.insert(base.clone()),
                            None => saved.remove(path),
                        }
                        continue;
                    };
                    current.set(path, merged);
                }
                (_, Some(theirs)) => current.insert(theirs.clone()),
            }
            taken.push(path.to_owned());
        }
        // Equal files become one allocation, which later comparisons see at a glance.
        for file in current.files() {
            if saved.get(file.path()) == Some(file) {
                saved.insert(file.clone());
            }
        }
        self.saved = saved;
        if let Some(first) = taken.first() {
            self.change(RELOAD_LABEL, first, &current);
            self.end_gesture();
        }
        taken
    }

    pub fn conflict(&self) -> Option<&Conflict> {
        self.conflicts.first()
    }

    /// Settles the first conflict. The other version is first copied beside the file, and that copy's path returned.
    pub fn resolve(&mut self, keep: Side) -> Result<String, String> {
        let Some(Conflict { path, theirs }) = self.conflicts.first().cloned() else { return Ok(String::new()) };
        let mut current = self.project.sources().clone();
        let (suffix, bytes) = match keep {
            Side::Mine => {
                ("theirs", crate::exchange::read(&self.root.join(&path)).unwrap_or_else(|_| theirs.text().into()))
            }
            Side::Theirs => ("mine", current.get(&path).map(|ours| ours.text().into()).unwrap_or_default()),
        };
        let copy = self.copy_beside(&path, suffix, &bytes)?;
        self.conflicts.remove(0);
        self.saved.insert(theirs.clone());
        if keep == Side::Theirs {
            current.insert(theirs);
            self.change(RELOAD_LABEL, &path, &current);
            self.end_gesture();
        }
        Ok(copy)
    }

    pub(super) fn copy_beside(&self, path: &str, suffix: &str, bytes: &[u8]) -> Result<String, String> {
        let mut names = (1..).map(|number| format!("{path}.{suffix}-{number}"));
        let copy = names.find(|name| self.root.join(name).symlink_metadata().is_err()).unwrap_or_default();
        disk::write_files(&self.root, [(copy.as_str(), Some(bytes))]).map_err(|error| error.to_string())?;
        Ok(copy)
    }
}
