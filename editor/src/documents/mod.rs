//! A project's files as they are being edited. The text is the document, and the models are parsed from it.

mod history;
mod journal;
#[cfg(test)]
mod laws;
mod merge;
mod outside;
mod recovery;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use cartwright_pipeline::disk::{self, DiskError};
use cartwright_pipeline::edit::{self, Edit, Refusal};
use cartwright_pipeline::place::Place;
use cartwright_pipeline::{Project, Sources};
use history::{History, Step};
use journal::{Journal, Leftover};
pub use outside::{Conflict, Side};

pub struct Documents {
    root: PathBuf,
    /// The files as last seen on disk.
    saved: Sources,
    project: Arc<Project>,
    history: History,
    gesture: Option<Gesture>,
    /// Outside changes that clash with unsaved edits, until the user chooses.
    conflicts: Vec<Conflict>,
    journal: Journal,
    leftovers: Vec<Leftover>,
    saved_at: Option<Instant>,
}

/// Edits that will become one undo step.
struct Gesture {
    label: String,
    before: Sources,
    /// The file that undoing should bring into view.
    lead_path: String,
}

impl Documents {
    pub fn open(root: &Path, data_folder: &Path) -> Result<Self, DiskError> {
        let (saved, journal) = (disk::read(root)?, Journal::open(data_folder, root));
        disk::refuse_newer_format(&saved)?;
        disk::sweep(root, &saved);
        let mut documents = Self {
            root: root.to_owned(),
            project: Arc::new(Project::parse(&saved)),
            saved,
            history: History::default(),
            gesture: None,
            conflicts: Vec::new(),
            leftovers: journal.leftovers(),
            journal,
            saved_at: None,
        };
        if documents.recoverable_paths().is_empty() {
            documents.discard_leftovers();
        }
        Ok(documents)
    }

    /// Call it often: what it has not seen does not survive a kill.
    pub fn keep_journal(&mut self) {
        self.journal.note(&self.saved, self.project.sources());
    }

    pub fn take_journal_fault(&self) -> Option<String> {
        self.journal.take_fault().map(|fault| format!("Unsaved edits would not survive a crash: {fault}"))
    }

    /// Without this, closing leaves them to be offered at the next start.
    pub fn discard_edits(&mut self) {
        self.set_sources(&self.saved.clone());
        self.keep_journal();
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// With the unsaved edits. It is a new allocation after every change.
    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    pub fn saved(&self) -> &Sources {
        &self.saved
    }

    pub fn unsaved_paths(&self) -> Vec<&str> {
        differing_paths(&self.saved, self.project.sources())
    }

    /// Makes edits at once, as part of the open gesture, or else of a new one with this label.
    pub fn apply(&mut self, label: &str, edits: &[Edit]) -> Result<(), Refusal> {
        let Some(first) = edits.first() else { return Ok(()) };
        self.change(label, &first.path, &edited(self.project.sources(), edits)?);
        Ok(())
    }

    /// Like [`Self::apply`], for a change that adds, removes or replaces whole files.
    pub fn change(&mut self, label: &str, lead_path: &str, sources: &Sources) {
        let before = self.project.sources();
        self.gesture.get_or_insert_with(|| Gesture {
            label: label.to_owned(),
            before: before.clone(),
            lead_path: lead_path.to_owned(),
        });
        self.set_sources(sources);
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Makes the open gesture an undo step, unless it changed nothing.
    pub fn end_gesture(&mut self) {
        if let Some(Gesture { label, before, lead_path }) = self.gesture.take() {
            self.history.push(Step::between(label, &before, self.project.sources(), &lead_path));
        }
    }

    pub fn cancel_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.set_sources(&gesture.before);
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.gesture.as_ref().map(|gesture| gesture.label.as_str()).or(self.history.undo_label())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo_label().filter(|_| self.gesture.is_none())
    }

    /// Returns the place that changed.
    pub fn undo(&mut self) -> Option<Place> {
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> Option<Place> {
        self.travel(History::redo)
    }

    fn travel(&mut self, step: fn(&mut History, &mut Sources) -> Option<(String, usize)>) -> Option<Place> {
        self.end_gesture();
        let mut sources = self.project.sources().clone();
        let (path, offset) = step(&mut self.history, &mut sources)?;
        self.set_sources(&sources);
        self.project.place(&path, offset)
    }

    /// Writes every unsaved file, after taking in whatever changed on disk. Returns how many it wrote.
    pub fn save(&mut self) -> Result<usize, String> {
        let outcome = self.write_unsaved();
        self.saved_at = Some(Instant::now());
        outcome
    }

    /// Whether a look at the disk that is reported now may have been taken before our own last save.
    pub fn has_just_saved(&self) -> bool {
        self.saved_at.is_some_and(|time| time.elapsed() < Duration::from_secs(10))
    }

    fn write_unsaved(&mut self) -> Result<usize, String> {
        self.end_gesture();
        let not_saved = |error: DiskError| format!("Not saved, and your edits are kept: {error}");
        // From the look at the disk to the last write, so that another Cartwright's save cannot fall between.
        let _lock = disk::lock(&self.root).map_err(not_saved)?;
        // With no project file the folder is gone, and everything is written anew.
        match disk::read(&self.root) {
            Ok(on_disk) => {
                disk::refuse_newer_format(&on_disk).map_err(not_saved)?;
                self.take_in(on_disk);
            }
            Err(DiskError::NoProject(_)) => {
                self.saved = self
                    .saved
                    .files()
                    .filter(|file| self.root.join(file.path()).exists())
                    .map(|file| (file.path(), file.text()))
                    .collect()
            }
            Err(error) => return Err(not_saved(error)),
        }
        if let Some(conflict) = self.conflicts.first() {
            return Err(format!("Not saved: {} was also changed by another program", conflict.path));
        }
        // A kill between two files must not lose the second.
        self.keep_journal();
        self.journal.flush();
        let current = self.project.sources();
        let paths = self.unsaved_paths();
        if let Some(file) = paths.iter().filter_map(|path| current.get(path)).find(|file| !file.is_intact()) {
            return Err(format!(
                "Not saved: this version of {} could not be read whole. Redo to leave it",
                file.path()
            ));
        }
        let files = paths.iter().map(|&path| (path, current.get(path).map(|file| file.text().as_bytes())));
        disk::write_files(&self.root, files).map_err(not_saved)?;
        let count = paths.len();
        self.saved = current.clone();
        Ok(count)
    }

    fn set_sources(&mut self, sources: &Sources) {
        if sources != self.project.sources() {
            self.project = Arc::new(self.project.reparse(sources));
        }
    }
}

/// This runs in a panic too.
impl Drop for Documents {
    fn drop(&mut self) {
        self.keep_journal();
        self.journal.flush();
    }
}

/// The sources after some edits, unless writing one of their files back would lose part of it.
pub fn edited(sources: &Sources, edits: &[Edit]) -> Result<Sources, Refusal> {
    if let Some(file) = edits.iter().filter_map(|edit| sources.get(&edit.path)).find(|file| !file.is_intact()) {
        return Err(Refusal(format!("{} could not be read whole, so it cannot be edited here", file.path())));
    }
    let mut sources = sources.clone();
    edit::apply(&mut sources, edits);
    Ok(sources)
}

fn differing_paths<'a>(one: &'a Sources, other: &'a Sources) -> Vec<&'a str> {
    let paths: BTreeSet<&str> = one.files().chain(other.files()).map(|file| file.path()).collect();
    paths.into_iter().filter(|path| one.get(path) != other.get(path)).collect()
}
