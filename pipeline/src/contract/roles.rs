//! The things that the cartridge asks for by purpose. Each role is filled by the sprite, palette,
//! text or cue of the same name; one that is missing is left out of the game.

/// The map's own cells. They come first among the art roles.
pub(crate) const CELLS: [&str; 13] = [
    "rock",
    "floor",
    "corridor",
    "wall_top",
    "wall_front",
    "wall_top_cracked",
    "wall_front_cracked",
    "door",
    "stairs_up",
    "stairs_down",
    "pool",
    "engraving",
    "gold",
];

/// The rest of the screen's art, with the size in pixels that each must have.
pub(crate) const FURNITURE: [(&str, Option<(usize, usize)>); 12] = [
    ("silhouette", Some((16, 16))),
    ("logo", None),
    ("window_frame", Some((24, 24))),
    ("bar", Some((8, 8))),
    ("icon_floor", Some((8, 8))),
    ("icon_hp", Some((8, 8))),
    ("icon_hunger", Some((8, 8))),
    ("icon_level", Some((8, 8))),
    ("icon_strength", Some((8, 8))),
    ("icon_armor", Some((8, 8))),
    ("icon_gold", Some((8, 8))),
    ("button_a", Some((8, 8))),
];

/// Sprites that the game keeps a name for, numbered after the others. They may be absent, and never count as unused.
pub(crate) const RESERVED_ART: [&str; 5] = ["corpse", "hit_mark", "pointer", "missile_arrow", "missile_ray"];

pub(crate) const PALETTES: [&str; 3] = ["window", "text_red", "text_yellow"];

/// How many of the texts, and of the cues, a game is warned for lacking. It plays on in silence without the rest.
pub(crate) const EXPECTED_TEXTS: usize = 6;
pub(crate) const EXPECTED_CUES: usize = 4;

pub(crate) const TEXTS: [&str; 37] = [
    "ui_press_start",
    "ui_language",
    "ui_manual",
    "msg_found_door",
    "msg_found_passage",
    "msg_no_way_out",
    "msg_hit",
    "msg_miss",
    "msg_kill",
    "msg_monster_hits",
    "msg_monster_misses",
    "msg_monster_kills",
    "msg_pet_dies",
    "msg_monster_flees",
    "msg_monster_angry",
    "msg_monster_in_way",
    "msg_level_up",
    "msg_hungry",
    "msg_weak",
    "msg_faint",
    "msg_come_to",
    "msg_overloaded",
    "msg_too_narrow",
    "msg_pool",
    "msg_boulder_stuck",
    "msg_boulder_squeeze",
    "msg_boulder_fills_pit",
    "msg_boulder_fills_pool",
    "msg_boulder_vanishes",
    "msg_found_trap",
    "msg_trap_dodged",
    "msg_trap_misses",
    "msg_trap_rock",
    "msg_poisoned",
    "msg_held",
    "msg_freed",
    "dd_elbereth",
];

/// The events that the cartridge sounds.
pub const CUES: [&str; 15] = [
    "step",
    "stairs",
    "menu",
    "discover",
    SCENE_CUES[0],
    SCENE_CUES[1],
    "hit",
    "miss",
    "kill",
    "hurt",
    "dodge",
    "dodged",
    "level",
    "teleport",
    "buzz",
];
/// The music of the title, and that of play. A game need have neither.
pub const SCENE_CUES: [&str; 2] = ["title", "dungeon"];

/// Every art role, in the order of their numbers.
pub fn art() -> impl Iterator<Item = &'static str> {
    CELLS.into_iter().chain(FURNITURE.map(|(name, _)| name))
}
