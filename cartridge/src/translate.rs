//! Rewrites the ids in the cartridge's RAM from one build's numbering to another's, by name.

use cartwright_pipeline::{Content, Kind};

use crate::console::Console;
use crate::ledger::Numbering;
use crate::symbols::*;

pub(crate) const NO_ID: u16 = 0xFFFF;

/// An array of ids in RAM.
struct Held {
    kind: Kind,
    low: u16,
    /// Where the high bytes are, if the ids are words.
    high: Option<u16>,
    count: Count,
}

enum Count {
    Fixed(u16),
    /// The address of the count.
    At(u16),
    /// One id, which cannot be missing: a deleted one gives way to its neighbour.
    Needed,
}

const fn bytes(kind: Kind, low: u16, count: Count) -> Held {
    Held { kind, low, high: None, count }
}

const fn word(kind: Kind, low: u16) -> Held {
    Held { kind, low, high: Some(low + 1), count: Count::Fixed(1) }
}

const HELD: [Held; 19] = [
    bytes(Kind::Floor, FLOOR_INDEX, Count::Needed),
    bytes(Kind::Language, LANGUAGE, Count::Needed),
    bytes(Kind::Class, HERO_CLASS, Count::Needed),
    word(Kind::Sprite, GUEST_SPRITE),
    word(Kind::Text, PLACE_TEXT),
    word(Kind::Text, MESSAGE_TEXT),
    word(Kind::Text, MESSAGE_NAMES),
    word(Kind::Text, MESSAGE_NAMES + 2),
    word(Kind::Text, MESSAGE_NAMES + 4),
    word(Kind::Text, OLDER_MESSAGE),
    word(Kind::Text, OLDER_MESSAGE + 2),
    word(Kind::Text, OLDER_MESSAGE + 4),
    word(Kind::Text, OLDER_MESSAGE + 6),
    bytes(Kind::Effect, SOUND_REQUESTS, Count::Fixed(SOUND_IDS)),
    bytes(Kind::Item, OBJECT_ITEM, Count::At(OBJECT_COUNT)),
    bytes(Kind::Monster, MONSTER_KIND, Count::At(MONSTER_COUNT)),
    bytes(Kind::Trap, TRAP_KIND, Count::At(TRAP_COUNT)),
    Held { kind: Kind::Text, low: ROOM_TEXT_LOW, high: Some(ROOM_TEXT_HIGH), count: Count::At(ROOM_COUNT) },
    Held {
        kind: Kind::Text,
        low: ENGRAVING_TEXT_LOW,
        high: Some(ENGRAVING_TEXT_HIGH),
        count: Count::At(ENGRAVING_COUNT),
    },
];

/// Translates every id that a cartridge at rest holds. What `new` lacks becomes `NO_ID`, and vanishes.
pub(crate) fn translate(console: &mut Console, old: &impl Numbering, new: &Content) {
    // On the title no floor is unpacked, and the lists hold whatever battery RAM did.
    let is_playing = console.peek(SCENE) != 0;
    for held in &HELD {
        let (old_names, new_names) = (old.names(held.kind), new.names(held.kind));
        if std::ptr::eq(old_names, new_names) {
            continue;
        }
        let count = match held.count {
            Count::Fixed(count) => count,
            Count::At(address) if is_playing => console.peek(address).into(),
            Count::At(_) => 0,
            Count::Needed => 1,
        };
        for index in 0..count {
            let high = held.high.map_or(0, |high| console.peek(high + index));
            let old_id = usize::from(u16::from_le_bytes([console.peek(held.low + index), high]));
            let new_id = match (old_names.name(old_id).and_then(|name| new_names.id(name)), &held.count) {
                (Some(id), _) => id as u16,
                (None, Count::Needed) => old_id.min(new_names.len().saturating_sub(1)) as u16,
                (None, _) => NO_ID,
            };
            let [low, high] = new_id.to_le_bytes();
            console.poke(held.low + index, low);
            if let Some(address) = held.high {
                console.poke(address + index, high);
            }
        }
    }
}
