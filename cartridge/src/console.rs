//! The emulated console. No other file names the emulator.

use tetanes_core::apu::Channel;
use tetanes_core::bus::Bus;
use tetanes_core::control_deck::{Config, ControlDeck};
use tetanes_core::debug::{Access, Breakpoint};
use tetanes_core::input::{JoypadBtn, Player};
use tetanes_core::memory::{PAGE_SIZE, RamState, Src};
use tetanes_core::video::{Frame, Video};

use crate::playtest::inspection::Inspection;
use crate::symbols::{AT_REST, SOUND_UPDATE, SOUND_UPDATED};
use crate::{Buttons, GameError, RegisterWrite, Trace};

/// Pixels in a row of the picture.
pub const PICTURE_WIDTH: usize = 256;
/// Rows of the picture.
pub const PICTURE_HEIGHT: usize = 240;
pub const SPRITES_PER_LINE: usize = 8;
/// No command or change of scene takes nearly so long.
pub(crate) const PATIENCE_FRAMES: u32 = 120;
/// Whose saved states [`Console::restore`] can read. Cargo.toml pins the same version.
pub(crate) const EMULATOR: &str = "tetanes-core 0.17.0";

const DEFAULT_SAMPLE_RATE: f32 = 48_000.0;
const PPU_REGISTERS: (u16, u16) = (0x2000, 0x2007);
const APU_REGISTERS: (u16, u16) = (0x4000, 0x4015);
const APU_FRAME_COUNTER: (u16, u16) = (0x4017, 0x4017);

#[derive(Clone)]
pub(crate) struct Console {
    deck: Box<ControlDeck>,
    sample_rate: f32,
    buttons: Buttons,
    /// The byte by which the game says that its frame's work is done.
    at_rest: Option<u16>,
    trace: Option<Trace>,
}

impl Console {
    /// A console just switched on, with zeroes in its RAM.
    pub fn new(rom: &[u8]) -> Result<Self, GameError> {
        Ok(Self {
            deck: load(rom, DEFAULT_SAMPLE_RATE)?,
            sample_rate: DEFAULT_SAMPLE_RATE,
            buttons: Buttons::NONE,
            at_rest: Some(AT_REST),
            trace: None,
        })
    }

    /// For a ROM that is not ours. It notes which instructions run.
    pub fn of_own(rom: &[u8], at_rest: Option<u16>) -> Result<Self, GameError> {
        let mut console = Self { at_rest, ..Self::new(rom)? };
        console.deck.attach_code_map(None);
        Ok(console)
    }

    /// Whether a byte of PRG-ROM is part of an instruction that has run.
    pub fn has_run(&self, offset: usize) -> bool {
        let (Some(map), memory) = (self.deck.code_map(), &self.deck.bus().memory) else { return false };
        // The emulator's memory starts with one empty page, and PRG-ROM follows.
        let length = |start: usize| instruction_bytes(memory.region_peek(Src::PrgRom, start));
        (offset.saturating_sub(2)..=offset)
            .any(|start| map.is_code(PAGE_SIZE + start) && start + length(start) > offset)
    }

    /// An empty `chr` leaves CHR-RAM as it is.
    pub fn replace_rom(&mut self, prg: &[u8], chr: &[u8]) {
        for (region, bytes) in [(Src::PrgRom, prg), (Src::Chr, chr)] {
            self.deck.bus_mut().memory.region_mut(region).iter_mut().zip(bytes).for_each(|(old, &new)| *old = new);
        }
    }

    /// Switches off and on with a new ROM. Battery RAM is kept.
    pub fn restart(&mut self, rom: &[u8]) -> Result<(), GameError> {
        let mut deck = load(rom, self.sample_rate)?;
        deck.set_sram(self.deck.sram());
        if let Some(map) = self.deck.detach_code_map() {
            deck.attach_code_map(Some(map));
        }
        (self.deck, self.buttons) = (deck, Buttons::NONE);
        self.watch_registers();
        Ok(())
    }

    /// Fills every RAM in the console and the cartridge.
    pub fn fill_ram(&mut self, mut next_byte: impl FnMut() -> u8) {
        let bus = self.deck.bus_mut();
        bus.wram_mut().fill_with(&mut next_byte);
        bus.ppu.oamdata.fill_with(&mut next_byte);
        bus.memory.ram_mut().fill_with(&mut next_byte);
    }

    /// Runs to the end of the next picture.
    pub fn run_frame(&mut self) -> Result<(), GameError> {
        self.deck.clear_audio_samples();
        match &mut self.trace {
            Some(trace) => trace_frame(&mut self.deck, self.at_rest, trace, |_| {}),
            None => self.deck.clock_frame().map(drop).map_err(failure),
        }
    }

    pub fn frame_number(&self) -> u32 {
        self.deck.frame_number()
    }

    /// Copies the last frame's colour numbers.
    pub fn read_picture(&self, picture: &mut [u8]) {
        for (colour, pixel) in picture.iter_mut().zip(self.deck.frame_buffer_raw()) {
            *colour = (pixel & 0x3F) as u8;
        }
    }

    /// The last frame's sound.
    pub fn samples(&self) -> &[f32] {
        self.deck.audio_samples()
    }

    pub fn sample_rate(&self) -> f32 {
        self.sample_rate
    }

    pub fn set_sample_rate(&mut self, hertz: f32) {
        if hertz.is_finite() {
            self.sample_rate = hertz.clamp(8_000.0, 192_000.0);
            self.deck.set_sample_rate(self.sample_rate);
        }
    }

    /// Runs whole frames until something is so, and says whether it came to be within [`PATIENCE_FRAMES`].
    pub fn run_until(&mut self, is_so: impl Fn(&Self) -> bool) -> Result<bool, GameError> {
        for _ in 0..PATIENCE_FRAMES {
            if is_so(self) {
                return Ok(true);
            }
            self.run_frame()?;
        }
        Ok(false)
    }

    /// Leaves tone channels out of the mix. The cartridge cannot tell.
    pub fn set_muted(&mut self, muted: [bool; 4]) {
        let channels = [Channel::Pulse1, Channel::Pulse2, Channel::Triangle, Channel::Noise];
        for (channel, is_muted) in channels.into_iter().zip(muted) {
            self.deck.set_apu_channel_enabled(channel, !is_muted);
        }
    }

    /// Records the writes to the APU from now on, which is much quicker than a trace.
    pub fn watch_apu(&mut self) {
        self.watch(&[APU_REGISTERS, APU_FRAME_COUNTER]);
    }

    /// The writes since the last call, up to 256, as register and value.
    pub fn take_writes(&mut self) -> Vec<(u16, u8)> {
        self.deck.drain_access_log().iter().map(|hit| (hit.addr, hit.value)).collect()
    }

    pub fn buttons(&self) -> Buttons {
        self.buttons
    }

    pub fn set_buttons(&mut self, buttons: Buttons) {
        self.buttons = buttons;
        let joypad = self.deck.joypad_mut(Player::One);
        for (ours, theirs) in [
            (Buttons::A, JoypadBtn::A),
            (Buttons::B, JoypadBtn::B),
            (Buttons::SELECT, JoypadBtn::Select),
            (Buttons::START, JoypadBtn::Start),
            (Buttons::UP, JoypadBtn::Up),
            (Buttons::DOWN, JoypadBtn::Down),
            (Buttons::LEFT, JoypadBtn::Left),
            (Buttons::RIGHT, JoypadBtn::Right),
        ] {
            joypad.set_button(theirs, buttons.contains(ours));
        }
    }

    pub fn program_counter(&self) -> u16 {
        self.deck.bus().cpu.pc
    }

    /// Runs a frame, and gives the video memory as the beam reached a line of it.
    pub fn inspect(mut self, scanline: u16) -> Result<Option<Inspection>, GameError> {
        let (mut trace, mut found) = (Trace::default(), None);
        trace_frame(&mut self.deck, self.at_rest, &mut trace, |bus| {
            if found.is_none() && bus.ppu.scanline == scanline {
                found = Some(inspection(bus));
            }
        })?;
        Ok(found.map(|found| Inspection {
            knows_load: self.at_rest.is_some(),
            busy_cycles: trace.busy_cycles.pop().flatten(),
            ..found
        }))
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.deck.bus().peek(address)
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address + 1)])
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.deck.bus_mut().poke(address, value);
    }

    pub fn prg_mut(&mut self) -> &mut [u8] {
        self.deck.bus_mut().memory.region_mut(Src::PrgRom)
    }

    /// Everything but the ROM and the picture.
    pub fn save(&self) -> Result<Vec<u8>, GameError> {
        let mut bytes = vec![0; self.deck.serialized_state_len().map_err(failure)?];
        self.deck.serialize_state_into(&mut bytes).map_err(failure)?;
        Ok(bytes)
    }

    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), GameError> {
        self.deck.deserialize_state(bytes).map_err(failure)?;
        self.deck.set_sample_rate(self.sample_rate);
        Ok(())
    }

    /// Starts or stops tracing, and returns the trace so far.
    pub fn replace_trace(&mut self, trace: Option<Trace>) -> Option<Trace> {
        let old = std::mem::replace(&mut self.trace, trace);
        self.watch_registers();
        old
    }

    fn watch_registers(&mut self) {
        self.watch(if self.trace.is_some() { &[PPU_REGISTERS, APU_REGISTERS] } else { &[] });
    }

    fn watch(&mut self, ranges: &[(u16, u16)]) {
        self.deck.set_breakpoints(ranges.iter().map(|&(start, end)| Breakpoint {
            start,
            end,
            offset: None,
            access: Access::WRITE,
            breaks: false,
            condition: None,
        }));
    }
}

/// A picture as a television decodes it from the composite signal: red, green, blue and alpha.
pub fn television(picture: &[u8]) -> Vec<u8> {
    let mut pixels = Box::new([0; PICTURE_WIDTH * PICTURE_HEIGHT]);
    pixels.iter_mut().zip(picture).for_each(|(pixel, &colour)| *pixel = colour.into());
    let mut frame = Frame::new();
    Video::apply_ntsc_filter(&pixels, 0, frame.as_array_mut());
    frame.as_slice().to_vec()
}

fn inspection(bus: &Bus) -> Inspection {
    const PALETTES: u16 = 0x3F00;
    let colour = |index: usize| bus.ppu_bus_peek(PALETTES + index as u16) & 0x3F;
    Inspection {
        memory: (0..0x3000).map(|address| bus.ppu_bus_peek(address)).collect(),
        oam: bus.ppu.oamdata.to_vec(),
        background_table: bus.ppu.ctrl_bg_select.into(),
        sprite_table: bus.ppu.ctrl_spr_select.into(),
        palettes: std::array::from_fn(|palette| std::array::from_fn(|index| colour(4 * palette + index))),
        sprite_height: bus.ppu.ctrl_spr_height.into(),
        knows_load: false,
        busy_cycles: None,
    }
}

/// By the columns of <https://www.nesdev.org/wiki/CPU_unofficial_opcodes>.
fn instruction_bytes(opcode: u8) -> usize {
    match (opcode, opcode & 0x1F) {
        (0x20, _) | (_, 0x0C..=0x0F | 0x19 | 0x1B..=0x1F) => 3,
        (..0x80, 0x00 | 0x02) | (_, 0x08 | 0x0A | 0x12 | 0x18 | 0x1A) => 1,
        _ => 2,
    }
}

fn load(mut rom: &[u8], sample_rate: f32) -> Result<Box<ControlDeck>, GameError> {
    let config = Config::default()
        .with_sram_dir(None)
        .with_ram_state(RamState::AllZeros)
        .with_concurrent_dpad(true)
        .with_emulate_ppu_warmup(true);
    let mut deck = Box::new(ControlDeck::with_config(config));
    deck.load_rom("game", &mut rom).map_err(failure)?;
    deck.set_sample_rate(sample_rate);
    // The emulator refuses a state from a ROM with another checksum, but ours are meant to outlive their content.
    deck.bus_mut().memory.set_rom_crc32(0);
    Ok(deck)
}

/// Runs a frame one instruction at a time, to see where the PPU is at each write.
fn trace_frame(
    deck: &mut ControlDeck,
    at_rest: Option<u16>,
    trace: &mut Trace,
    mut watch: impl FnMut(&Bus),
) -> Result<(), GameError> {
    let (number, frame) = (deck.frame_number(), trace.busy_cycles.len());
    let (mut woke_at, mut busy_cycles) = (None, None);
    let (mut sound_began_at, mut sound_cycles) = (0, 0);
    while deck.frame_number() == number {
        deck.clock_instr().map_err(failure)?;
        let hits = deck.drain_access_log();
        let bus = deck.bus();
        watch(bus);
        trace.writes.extend(hits.iter().map(|hit| RegisterWrite {
            frame,
            scanline: bus.ppu.scanline,
            dot: bus.ppu.cycle,
            is_rendering: bus.ppu.mask_rendering_enabled,
            address: hit.addr,
            value: hit.value,
        }));
        match bus.cpu.pc {
            SOUND_UPDATE => sound_began_at = bus.cpu.cycle,
            // A frame without sound comes here too.
            SOUND_UPDATED if sound_began_at != 0 => sound_cycles = bus.cpu.cycle.wrapping_sub(sound_began_at),
            _ => {}
        }
        match (at_rest.is_some_and(|address| bus.peek(address) != 0), woke_at) {
            (false, None) => woke_at = Some(bus.cpu.cycle),
            (true, Some(start)) if busy_cycles.is_none() => busy_cycles = Some(bus.cpu.cycle.wrapping_sub(start)),
            _ => {}
        }
    }
    trace.busy_cycles.push(busy_cycles);
    trace.sound_cycles.push(sound_cycles);
    Ok(())
}

fn failure(error: impl std::fmt::Display) -> GameError {
    GameError::Emulator(error.to_string())
}
