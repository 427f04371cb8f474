//! All of gen/: the pipeline's files, and what this crate adds to them.

use cartwright_pipeline::{Content, GenFile};

/// The pipeline's files, with `game.nes` for our cartridge.
pub fn gen_files(content: &Content) -> Vec<GenFile> {
    let mut files = content.gen_files();
    if !content.project().is_own_game() {
        files.push(GenFile::new("game.nes", crate::rom(content)));
    }
    files
}
