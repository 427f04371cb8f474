//! Brings back the edits that an earlier window left unsaved.

use super::journal::{Leftover, Unsaved};
use super::{Documents, merge};

impl Documents {
    /// The files that it would change. A save that was killed may have written some of them already.
    pub fn recoverable_paths(&self) -> Vec<&str> {
        let files = self.leftovers.iter().flat_map(|leftover| &leftover.files);
        let mut paths: Vec<&str> = files
            .filter(|file| self.text(&file.path) != file.edited.as_deref())
            .map(|file| file.path.as_str())
            .collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// As one undo step. Where a file has since changed in the same lines, the edited version is copied beside it
    /// instead. Returns the paths of those copies.
    pub fn recover(&mut self) -> Result<Vec<String>, String> {
        self.end_gesture();
        let (leftovers, mut copies) = (std::mem::take(&mut self.leftovers), Vec::new());
        let outcome = leftovers.iter().flat_map(|leftover| &leftover.files).try_for_each(|file| {
            copies.extend(self.recover_file(file)?);
            Ok(())
        });
        self.end_gesture();
        self.keep_journal();
        self.journal.flush();
        // The old copy goes only once there is a new one.
        match outcome.and_then(|()| self.journal.take_fault().map_or(Ok(()), Err)) {
            Ok(()) => leftovers.into_iter().for_each(Leftover::discard),
            Err(fault) => return Err(fault),
        }
        Ok(copies)
    }

    fn recover_file(&mut self, Unsaved { path, saved, edited }: &Unsaved) -> Result<Option<String>, String> {
        let (mut sources, now) = (self.project.sources().clone(), self.text(path));
        let is_intact = sources.get(path).is_none_or(|file| file.is_intact());
        let merged = |edited| merge::merge(saved.as_deref()?, edited, now?).filter(|_| is_intact);
        match edited.as_deref() {
            edited if edited == now => return Ok(None),
            None if now == saved.as_deref() => sources.remove(path),
            // It was to be deleted, and someone has worked on it since.
            None => return Ok(None),
            Some(edited) if now.is_none() || now == saved.as_deref() => sources.set(path, edited),
            Some(edited) => match merged(edited) {
                Some(text) => sources.set(path, text),
                None => return self.copy_beside(path, "mine", edited.as_bytes()).map(Some),
            },
        }
        self.change("Restore unsaved edits", path, &sources);
        Ok(None)
    }

    pub fn discard_leftovers(&mut self) {
        self.leftovers.drain(..).for_each(Leftover::discard);
    }

    /// They will be offered again at the next start.
    pub fn postpone_leftovers(&mut self) {
        self.leftovers.clear();
    }

    fn text(&self, path: &str) -> Option<&str> {
        self.project.sources().get(path).map(|file| file.text())
    }
}
