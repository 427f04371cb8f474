//! What the window remembers between runs. It belongs to the user, not to a project.

use std::path::{Path, PathBuf};

use crate::game::Bindings;

const KEY: &str = "preferences";
const MOST_RECENT: usize = 8;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The newest first.
    pub recent: Vec<PathBuf>,
    pub is_game_folded: bool,
    /// Display pixels to a game pixel; `None` follows the window's size.
    pub game_zoom: Option<u32>,
    pub is_television: bool,
    pub bindings: Bindings,
    pub is_muted: bool,
    pub is_polling: bool,
    /// How the 64 colours look, if a .pal was loaded.
    pub console_colours: Option<Vec<[u8; 3]>>,
}

impl Preferences {
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage.and_then(|storage| eframe::get_value(storage, KEY)).unwrap_or_default()
    }

    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, KEY, self);
    }

    pub fn note_opened(&mut self, root: &Path) {
        self.recent.retain(|other| other != root);
        self.recent.insert(0, root.to_owned());
        self.recent.truncate(MOST_RECENT);
    }
}
