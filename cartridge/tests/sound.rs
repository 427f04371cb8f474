//! The effect driver, heard through its writes to the APU.

use std::collections::BTreeSet;

use cartwright_cartridge::{Buttons, Game};
use serde_json::{Value, json};

use crate::fixture::*;
use crate::play::search_for;

/// An effect on pulse 1, known by its period.
pub fn tone(priority: u8, period: u8, frames: usize) -> Value {
    json!({ "priority": priority, "pulse1": { "pitch": [period], "volume": vec![9; frames], "duty": [2] } })
}

pub fn with_effects(effects: Value) -> Fixture {
    let mut fixture = Fixture::new();
    fixture.sound["effects"] = effects;
    fixture
}

/// The APU writes of some frames in which effects are asked for, as (frame, register, value).
pub fn listen(game: &mut Game, requests: &[(usize, &str)], frames: usize) -> Vec<(usize, u16, u8)> {
    let mut heard = Vec::new();
    for frame in 0..frames {
        for (_, effect) in requests.iter().filter(|&&(at, _)| at == frame) {
            game.play_sound(effect).unwrap();
        }
        game.start_trace();
        wait(game, 1);
        let writes = game.take_trace().writes.into_iter().filter(|write| (0x4000..0x4010).contains(&write.address));
        heard.extend(writes.map(|write| (frame, write.address, write.value)));
    }
    heard
}

/// When each tone began, and its period.
fn starts(requests: &[(usize, &str)]) -> Vec<(usize, u8)> {
    let effects =
        json!({ "low": tone(1, 101, 20), "mid": tone(5, 105, 20), "too": tone(5, 106, 20), "top": tone(9, 109, 20) });
    let heard = listen(&mut with_effects(effects).game(), requests, 50);
    heard.into_iter().filter(|&(_, register, _)| register == 0x4002).map(|(frame, _, period)| (frame, period)).collect()
}

#[test]
fn an_effect_writes_its_lanes_and_then_falls_silent() {
    let effect = json!({ "pulse2": { "pitch": [300, 300, 310], "volume": [12, 7, 7], "duty": [2] } });
    let heard = listen(&mut with_effects(json!({ "blip": effect })).game(), &[(0, "blip")], 8);
    let expected = [
        (0, 0x4004, 0xBC),
        (0, 0x4005, 0x08),
        (0, 0x4006, 44),
        (0, 0x4007, 0x01),
        (1, 0x4004, 0xB7),
        (2, 0x4006, 54),
        (3, 0x4004, 0x30),
    ];
    assert_eq!(heard, expected);
}

#[test]
fn an_effect_is_heard_for_five_frames_before_another_cuts_in() {
    assert_eq!(starts(&[(0, "mid"), (2, "top")]), [(0, 105), (5, 109)]);
    assert_eq!(starts(&[(0, "mid"), (7, "too")]), [(0, 105), (7, 106)]);
}

#[test]
fn a_lower_priority_waits_for_the_end() {
    assert_eq!(starts(&[(0, "mid"), (7, "low")]), [(0, 105), (20, 101)]);
}

#[test]
fn only_one_effect_waits() {
    assert_eq!(starts(&[(0, "top"), (1, "mid"), (2, "low")]), [(0, 109), (20, 105)]);
    assert_eq!(starts(&[(0, "top"), (1, "mid"), (2, "too")]), [(0, 109), (20, 106)]);
}

#[test]
fn an_effect_does_not_restart_within_six_frames() {
    assert_eq!(starts(&[(0, "mid"), (5, "mid")]), [(0, 105)]);
    assert_eq!(starts(&[(0, "mid"), (6, "mid")]), [(0, 105), (6, 105)]);
}

#[test]
fn an_effect_that_is_cut_off_gives_its_channels_back() {
    let hum = json!({ "triangle": { "pitch": vec![200; 30] }, "noise": { "pitch": [3], "volume": [5] } });
    let mut game = with_effects(json!({ "hum": hum, "top": tone(9, 109, 2) })).game();
    let heard = listen(&mut game, &[(0, "hum"), (6, "top")], 12);
    let others: Vec<_> = heard.into_iter().filter(|&(frame, register, _)| frame > 0 && register >= 0x4004).collect();
    assert_eq!(others, [(6, 0x4008, 0x80), (6, 0x400C, 0x30)]);
}

#[test]
fn jitter_varies_the_period_within_its_bound() {
    let mut effect = tone(5, 100, 2);
    effect["jitter"] = json!(5);
    let requests: Vec<_> = (0..40).map(|index| (6 * index, "hit")).collect();
    let heard = listen(&mut with_effects(json!({ "hit": effect })).game(), &requests, 240);
    let periods: BTreeSet<u8> = heard.iter().filter(|write| write.1 == 0x4002).map(|write| write.2).collect();
    assert_eq!(periods, (100..=105).collect());
}

#[test]
fn the_game_sounds_its_cues() {
    let effects = json!({ "a": tone(1, 101, 2), "b": tone(1, 102, 2), "c": tone(1, 103, 2), "d": tone(1, 104, 2) });
    let mut fixture = with_effects(effects);
    fixture.sound["cues"] = json!({ "menu": "a", "step": "b", "discover": "c", "stairs": "d" });
    let mut game = Game::power_on(fixture.content()).unwrap();
    game.start_trace();
    press(&mut game, Buttons::START, 2);
    press(&mut game, Buttons::RIGHT, 1);
    game.go_to_cell(10, 4).unwrap();
    search_for(&mut game, "msg_found_door");
    game.go_to_cell(8, 4).unwrap();
    press(&mut game, Buttons::A, 1);
    let writes = game.take_trace().writes;
    let periods: Vec<u8> = writes.iter().filter(|write| write.address == 0x4002).map(|write| write.value).collect();
    assert_eq!(periods, [101, 101, 102, 103, 104]);
}

#[test]
fn an_effect_plays_on_through_a_reload_unless_it_was_changed() {
    let slide = |first: u8| json!({ "pulse1": { "pitch": (first..first + 6).collect::<Vec<_>>(), "volume": [9] } });
    let mut game = with_effects(json!({ "slide": slide(100) })).game();
    listen(&mut game, &[(0, "slide")], 2);
    let mut fixture = with_effects(json!({ "first": tone(1, 50, 9), "slide": slide(100) }));
    fixture.sprite("floor").version += 1;
    game.reload(fixture.content()).unwrap();
    assert_eq!(listen(&mut game, &[], 1), [(0, 0x4002, 102)]);

    game.reload(with_effects(json!({ "slide": slide(200) })).content()).unwrap();
    assert_eq!(listen(&mut game, &[], 2), [(0, 0x4000, 0x30)]);
    assert!(listen(&mut game, &[(0, "slide")], 1).contains(&(0, 0x4002, 200)));
}

#[test]
fn samples_come_at_the_rate_asked_for_and_only_from_frames_played() {
    let mut game = with_effects(json!({ "long": tone(1, 200, 40) })).game();
    game.set_sample_rate(44_100.0);
    wait(&mut game, 30);
    game.take_samples();
    game.play_sound("long").unwrap();
    game.go_to_floor(2).unwrap();
    wait(&mut game, 30);
    let samples = game.take_samples();
    assert!(samples.len().abs_diff(22_014) < 20, "{} samples", samples.len());
    assert!(samples.iter().any(|sample| sample.abs() > 0.02));
}
