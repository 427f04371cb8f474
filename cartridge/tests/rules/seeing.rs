//! Light, darkness and the remembered map.

use super::*;

const TWO_ROOMS: &str = "\
-----   -----
|.<.|   |..)|
|...+###+.1.|
|.$.|   |...|
-----   -----
@obj ) dagger
@mon 1 jackal
";

fn two_rooms(directives: &str) -> Fixture {
    let mut fixture = arena(&format!("{TWO_ROOMS}{directives}"));
    fixture.set(MONSTERS, &table("jackal", "wakes=0"));
    fixture
}

#[test]
fn a_lit_room_shows_whole_from_its_doorway_and_not_before() {
    let fixture = two_rooms("");
    let mut game = game_at(&fixture, 4, 2);
    assert!(shows(&fixture, &game, "corridor", 5, 2) && shows(&fixture, &game, "rock", 6, 2));
    act(&mut game, Buttons::RIGHT, 3);
    assert!(shows(&fixture, &game, "door", 8, 2));
    assert!(shows(&fixture, &game, "rock", 8, 1), "from a corridor, walls do not show");
    assert_eq!([fixture.find(&game, "dagger"), fixture.find(&game, "jackal")], [[], []]);
    act(&mut game, Buttons::RIGHT, 1);
    assert!(shows(&fixture, &game, "dagger", 11, 1) && shows(&fixture, &game, "jackal", 10, 2));
}

#[test]
fn what_is_out_of_sight_is_dim_and_has_no_monsters() {
    let fixture = two_rooms("");
    let mut game = game_at(&fixture, 4, 2);
    act(&mut game, Buttons::RIGHT, 4);
    for (name, x, y) in [("gold", 2, 3), ("floor", 1, 1), ("stairs_up", 2, 1), ("door", 4, 2), ("corridor", 6, 2)] {
        assert!(shows_dimly(&fixture, &game, name, x, y), "{name}");
    }
    assert!(shows(&fixture, &game, "corridor", 7, 2));
    act(&mut game, Buttons::LEFT, 4);
    assert!(shows(&fixture, &game, "gold", 2, 3) && shows_dimly(&fixture, &game, "dagger", 11, 1));
    assert!(shows_dimly(&fixture, &game, "floor", 10, 2) && fixture.find(&game, "jackal").is_empty());
}

#[test]
fn a_dark_room_shows_only_neighbours_and_its_bare_floor_goes_blank_again() {
    let fixture = arena(&format!("{ROOM}@room 1 dark\n@obj 3,1 dagger\n@mon 9,2 jackal\n"));
    let mut game = fixture.game();
    assert!(shows(&fixture, &game, "floor", 3, 3) && shows(&fixture, &game, "rock", 4, 2));
    act(&mut game, Buttons::RIGHT, 4);
    assert!(shows(&fixture, &game, "rock", 3, 3) && shows_dimly(&fixture, &game, "dagger", 3, 1));
    assert_eq!(fixture.find(&game, "jackal"), []);
    act(&mut game, Buttons::RIGHT, 1);
    assert_eq!(fixture.find(&game, "jackal"), []);
    act(&mut game, Buttons::RIGHT | Buttons::UP, 1);
    assert_eq!(fixture.find(&game, "jackal").len(), 1);
}

#[test]
fn the_map_drawn_bit_by_bit_is_the_map_drawn_afresh() {
    let symbol_at = |x: usize, y: usize| ['}', '$', '.', '.', '.', '.', '.'][(x * 7 + y * 3 + x * y) % 41 % 7];
    let grid = great_hall(|x, y| if x < 26 || symbol_at(x, y) != '$' { symbol_at(x, y) } else { '.' });
    let fixture = arena(&(grid + "@room 1 dark\n"));
    let mut game = game_at(&fixture, 16, 13);
    let mut next_byte = noise(3);
    let directions = [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT];
    for _ in 0..12 {
        for _ in 0..5 {
            let [one, other, frames] = [4, 4, 60].map(|limit| usize::from(next_byte()) % limit);
            hold(&mut game, directions[one] | directions[other], frames);
        }
        act(&mut game, Buttons::NONE, 1);
        let drawn = lines(&game, MAP_LINES);
        let saved = game.save_state().unwrap();
        game.load_state(&saved).unwrap();
        assert_same_picture(&drawn, &lines(&game, MAP_LINES));
    }
}

#[test]
fn an_edit_of_the_floor_keeps_what_has_been_seen() {
    let mut fixture = two_rooms("");
    let mut game = game_at(&fixture, 4, 2);
    act(&mut game, Buttons::RIGHT, 4);
    game.reload(fixture.replace(FLOOR, "|...+", "|$..+").content()).unwrap();
    assert!(shows_dimly(&fixture, &game, "gold", 1, 2) && shows_dimly(&fixture, &game, "corridor", 5, 2));
}
