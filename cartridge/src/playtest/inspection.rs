//! The console's video memory as it was on one scanline, and pictures of it.
//!
//! The layouts are those of <https://www.nesdev.org/wiki/PPU_memory_map> and <https://www.nesdev.org/wiki/PPU_OAM>.

use super::shot::Shot;
use crate::console::Console;
use crate::{Game, GameError, PICTURE_HEIGHT};

/// Of the CPU, in an NTSC frame.
pub const FRAME_CYCLES: u32 = 29_780;
pub const SPRITES_PER_LINE: usize = 8;
const NAMETABLES: usize = 0x2000;
const ATTRIBUTES: usize = 0x3C0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inspection {
    /// The PPU's addresses $0000-$2FFF: both pattern tables and the four nametables.
    pub(crate) memory: Vec<u8>,
    pub(crate) oam: Vec<u8>,
    pub(crate) background_table: usize,
    pub(crate) sprite_table: usize,
    /// Four for the background, then four for sprites.
    pub palettes: [[u8; 4]; 8],
    pub sprite_height: usize,
    /// Until the game came to rest. `None` if it dropped the frame.
    pub busy_cycles: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OamEntry {
    pub x: u8,
    /// Its first scanline.
    pub y: usize,
    pub tile: u8,
    pub attributes: u8,
}

/// The console as it was before the frame on show, so that any line of that frame can be looked at again.
#[derive(Default)]
pub(crate) struct Lookback {
    is_wanted: bool,
    console: Option<Console>,
}

impl Lookback {
    pub fn keep(&mut self, console: &Console) {
        self.console = std::mem::take(&mut self.is_wanted).then(|| console.clone());
    }

    pub fn forget(&mut self) {
        self.console = None;
    }
}

impl Game {
    /// Of the frame on show if this was also called before it, and else of the next. The game does not move.
    #[doc(hidden)]
    pub fn inspect(&mut self, scanline: u16) -> Result<Option<Inspection>, GameError> {
        self.lookback.is_wanted = true;
        self.lookback.console.as_ref().unwrap_or(&self.console).clone().inspect(scanline)
    }
}

impl OamEntry {
    pub fn is_on_screen(self) -> bool {
        self.y < PICTURE_HEIGHT
    }

    /// Among the eight.
    pub fn palette(self) -> usize {
        4 + usize::from(self.attributes & 3)
    }
}

impl Inspection {
    pub fn sprites(&self) -> impl Iterator<Item = OamEntry> {
        let entries = self.oam.as_chunks().0.iter();
        entries.map(|&[y, tile, attributes, x]| OamEntry { x, y: usize::from(y) + 1, tile, attributes })
    }

    /// How many sprites want each scanline. The console draws [`SPRITES_PER_LINE`].
    pub fn sprites_per_line(&self) -> Vec<usize> {
        let count =
            |line| self.sprites().filter(|sprite| (sprite.y..sprite.y + self.sprite_height).contains(&line)).count();
        (0..PICTURE_HEIGHT).map(count).collect()
    }

    /// Both tables side by side, in one palette.
    pub fn pattern_tables(&self, palette: usize) -> Shot {
        Shot::from_fn(256, 128, |x, y| self.colour(palette, x / 128 * 0x1000 + (y / 8 * 16 + x % 128 / 8) * 16, x, y))
    }

    pub fn nametables(&self) -> Shot {
        Shot::from_fn(512, 480, |x, y| {
            let (table, column, row) = (NAMETABLES + (y / 240 * 2 + x / 256) * 0x400, x % 256 / 8, y % 240 / 8);
            let tile = usize::from(self.memory[table + row * 32 + column]);
            let palette =
                self.memory[table + ATTRIBUTES + row / 4 * 8 + column / 4] >> ((row & 2) * 2 + (column & 2)) & 3;
            self.colour(palette.into(), self.background_table + tile * 16, x, y)
        })
    }

    /// As it is drawn, flips included.
    pub fn sprite_picture(&self, sprite: OamEntry) -> Shot {
        let (tile, height) = (usize::from(sprite.tile), self.sprite_height);
        let start = if height == 8 { self.sprite_table + tile * 16 } else { (tile & 1) * 0x1000 + (tile & !1) * 16 };
        Shot::from_fn(8, height, |x, y| {
            let x = if sprite.attributes & 0x40 == 0 { x } else { 7 - x };
            let y = if sprite.attributes & 0x80 == 0 { y } else { height - 1 - y };
            self.colour(sprite.palette(), start + y / 8 * 16, x, y)
        })
    }

    fn colour(&self, palette: usize, tile_address: usize, x: usize, y: usize) -> u8 {
        let plane = |offset: usize| self.memory[tile_address + offset + y % 8] >> (7 - x % 8) & 1;
        match plane(0) | plane(8) << 1 {
            0 => self.palettes[0][0],
            pixel => self.palettes[palette][usize::from(pixel)],
        }
    }
}
