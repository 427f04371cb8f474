//! The host's side of the live link that another game can include. docs/modules.md has the contract.

use cartwright_pipeline::{Content, Kind};

use super::labels::Labels;
use crate::GameError;
use crate::console::Console;
use crate::mailbox::{Command, PATIENCE_FRAMES};

/// Each bit of a reload's argument, with what sets it.
const RELOAD_BITS: [&[Kind]; 4] = [
    &[Kind::Sprite, Kind::Palette],
    &[Kind::Text, Kind::Language],
    &[Kind::Floor, Kind::Monster, Kind::Item, Kind::Trap, Kind::Class],
    &[Kind::Effect, Kind::Song],
];

/// The addresses of its variables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub at_rest: u16,
    command: u16,
    arguments: u16,
    language: Option<u16>,
}

impl Link {
    pub const RELOAD_ALL: u8 = 0x0F;
    /// For data that is the game's own, and may be anything but our sound.
    const RELOAD_SILENTLY: u8 = 0x07;

    pub fn find(labels: &Labels) -> Option<Self> {
        Some(Self {
            at_rest: labels.address("cartwright_at_rest")?,
            command: labels.address("cartwright_command")?,
            arguments: labels.address("cartwright_arguments")?,
            language: labels.address("cartwright_language"),
        })
    }

    pub fn reload_flags(old: &Content, new: &Content) -> u8 {
        let differs = |&kind: &Kind| {
            let count = old.names(kind).len().max(new.names(kind).len());
            (0..count).any(|id| old.fingerprint(kind, id) != new.fingerprint(kind, id))
        };
        match (0..).zip(RELOAD_BITS).map(|(bit, kinds)| u8::from(kinds.iter().any(differs)) << bit).sum() {
            0 => Self::RELOAD_SILENTLY,
            flags => flags,
        }
    }

    pub fn is_at_rest(self, console: &Console) -> bool {
        console.peek(self.at_rest) == 1 && console.peek(self.command) == 0
    }

    pub fn language(self, console: &Console) -> Option<u8> {
        self.language.map(|address| console.peek(address))
    }

    /// The game must be at rest. It is again afterwards, and the picture shows the result.
    pub fn send(self, console: &mut Console, command: &Command) -> Result<(), GameError> {
        let (code, arguments) = encode(command).ok_or(GameError::NotInOwnGame)?;
        self.post(console, code, arguments)
    }

    pub fn play_song(self, console: &mut Console, song: u8) -> Result<(), GameError> {
        self.post(console, 5, vec![song])
    }

    fn post(self, console: &mut Console, code: u8, arguments: Vec<u8>) -> Result<(), GameError> {
        for (offset, value) in (0..).zip(arguments) {
            console.poke(self.arguments.wrapping_add(offset), value);
        }
        console.poke(self.command, code);
        self.come_to_rest(console)
    }

    pub fn come_to_rest(self, console: &mut Console) -> Result<(), GameError> {
        for _ in 0..PATIENCE_FRAMES {
            if self.is_at_rest(console) {
                return Ok(());
            }
            console.run_frame()?;
        }
        Err(GameError::LinkIsSilent)
    }
}

fn encode(command: &Command) -> Option<(u8, Vec<u8>)> {
    Some(match *command {
        Command::Reload { flags, .. } => (1, vec![flags]),
        Command::ShowSprite(guest) => (2, guest.link_arguments()),
        Command::Say { text, .. } => (3, text.to_le_bytes().to_vec()),
        Command::Sound(effect) => (4, vec![effect]),
        Command::Language(language) => (6, vec![language]),
        Command::GoToFloor(floor) => (7, vec![floor]),
        Command::GoToCell { x, y } => (8, vec![x, y]),
        _ => return None,
    })
}
