//! The console's video memory as it was on one scanline, and pictures of it.
//!
//! The layouts are those of <https://www.nesdev.org/wiki/PPU_memory_map> and <https://www.nesdev.org/wiki/PPU_OAM>.

use super::shot::{DARK_GREY, Shot};
use crate::console::Console;
pub use crate::console::SPRITES_PER_LINE;
use crate::{Game, GameError, PICTURE_HEIGHT, PICTURE_WIDTH};

/// Of the CPU, in an NTSC frame.
pub const FRAME_CYCLES: u32 = 29_780;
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
    pub knows_load: bool,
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
    pub fn sprites(&self) -> impl DoubleEndedIterator<Item = OamEntry> {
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

    /// The address of a tile of the four nametables, its number, and its palette.
    pub fn name_at(&self, column: usize, row: usize) -> (usize, usize, usize) {
        let (table, column, row) = (NAMETABLES + (row / 30 * 2 + column / 32) * 0x400, column % 32, row % 30);
        let attributes = self.memory[table + ATTRIBUTES + row / 4 * 8 + column / 4];
        let address = table + row * 32 + column;
        (address, self.memory[address].into(), usize::from(attributes >> ((row & 2) * 2 + (column & 2)) & 3))
    }

    pub fn nametables(&self) -> Shot {
        Shot::from_fn(512, 480, |x, y| {
            let (_, tile, palette) = self.name_at(x / 8, y / 8);
            self.colour(palette, self.background_table + tile * 16, x, y)
        })
    }

    /// The screen with no background, and no limit to a line.
    pub fn sprites_alone(&self) -> Shot {
        let mut shot = Shot::from_fn(PICTURE_WIDTH, PICTURE_HEIGHT, |_, _| DARK_GREY);
        for sprite in self.sprites().rev() {
            for (x, y) in (0..self.sprite_height).flat_map(|y| (0..8).map(move |x| (x, y))) {
                let (pixel, column, line) = (self.sprite_pixel(sprite, x, y), usize::from(sprite.x) + x, sprite.y + y);
                if pixel != 0 && column < PICTURE_WIDTH && line < PICTURE_HEIGHT {
                    shot.pixels[line * PICTURE_WIDTH + column] = self.palettes[sprite.palette()][pixel];
                }
            }
        }
        shot
    }

    fn sprite_pixel(&self, sprite: OamEntry, x: usize, y: usize) -> usize {
        let (tile, height) = (usize::from(sprite.tile), self.sprite_height);
        let start = if height == 8 { self.sprite_table + tile * 16 } else { (tile & 1) * 0x1000 + (tile & !1) * 16 };
        let x = if sprite.attributes & 0x40 == 0 { x } else { 7 - x };
        let y = if sprite.attributes & 0x80 == 0 { y } else { height - 1 - y };
        self.pixel(start + y / 8 * 16, x, y)
    }

    fn pixel(&self, tile_address: usize, x: usize, y: usize) -> usize {
        let plane = |offset: usize| self.memory[tile_address + offset + y % 8] >> (7 - x % 8) & 1;
        usize::from(plane(0) | plane(8) << 1)
    }

    fn colour(&self, palette: usize, tile_address: usize, x: usize, y: usize) -> u8 {
        match self.pixel(tile_address, x, y) {
            0 => self.palettes[0][0],
            pixel => self.palettes[palette][pixel],
        }
    }
}
