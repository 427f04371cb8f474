//! An edit changes what it must, and leaves every other byte.

use cartwright_pipeline::contract::Terrain;
use cartwright_pipeline::maps::{self, Cell};
use cartwright_pipeline::place::Place;
use cartwright_pipeline::sound::{self, Channel, Lane};
use cartwright_pipeline::{Project, sprites, text};

use crate::support::*;

fn with_crlf() -> Project {
    Project::parse(&small_game().files().map(|file| (file.path(), file.text().replace('\n', "\r\n"))).collect())
}

fn paint(project: &Project, animation: usize, frame: usize, x: usize, y: usize) -> Project {
    let jackal = project.art.sprite("jackal").unwrap();
    let mut picture = jackal.animations[animation].frames[frame].picture.clone();
    picture.set(x, y, 3);
    let after = edited(project, sprites::edit::set_picture(&project.art, jackal, animation, frame, &picture));
    assert_eq!(after.art.sprite("jackal").unwrap().animations[animation].frames[frame].picture, picture);
    after
}

#[test]
fn one_pixel_changes_one_line_even_through_a_mirror() {
    let before = with_crlf();
    for after in [paint(&before, 0, 0, 15, 0), paint(&before, 1, 0, 0, 0)] {
        assert_eq!(
            changed_lines(&before, &after, sprites::PATH).1,
            ["              \"..11...........3\", // ears\r\n"]
        );
        let offset = text(after.sources(), sprites::PATH).find("3\", // ears").unwrap();
        let place = Place::Sprite { id: "jackal".to_owned(), animation: 0, frame: 0, pixel: Some((15, 0)) };
        assert_eq!(after.place(sprites::PATH, offset), Some(place));
    }
}

#[test]
fn a_derived_frame_becomes_rows_in_the_layout_of_the_file() {
    let before = with_crlf();
    let after = paint(&before, 0, 1, 0, 0);
    let (gone, new) = changed_lines(&before, &after, sprites::PATH);
    assert_eq!((gone.len(), new.len(), new[1]), (1, 18, "              \"31221...........\",\r\n"));
}

#[test]
fn one_colour_changes_one_string() {
    let before = with_crlf();
    let after = edited(&before, sprites::edit::set_colour(&before.art, "monster", 2, 0x1A));
    let expected = "    \"monster\": [\"0F\", \"0F\", \"1A\", \"30\"] // red\r\n";
    assert_eq!(changed_lines(&before, &after, sprites::PATH).1, [expected]);
}

#[test]
fn one_cell_changes_one_record_and_reads_back() {
    let before = with_crlf();
    for (typed, written) in [("A room.", "A room."), ("\"Hi\", you", "\"\"\"Hi\"\", you\""), ("", "")] {
        let after = edited(&before, text::edit::set_cells(&before, &[("hall", "en", typed)]));
        assert_eq!(changed_lines(&before, &after, text::TEXT_PATH).1, [format!("hall,広間だ。,{written},,\r\n")]);
        assert_eq!(after.text_row("hall").unwrap().cell("en").value, typed);
    }
}

#[test]
fn a_new_column_takes_the_delimiter_of_the_file() {
    let before = Project::parse(&sources("--- loc/text.csv\nKey;JA\nyes;はい\nno"));
    let after = edited(&before, text::edit::set_cells(&before, &[("no", "en", "No; never")]));
    assert_eq!(text(after.sources(), text::TEXT_PATH), "Key;JA;en\nyes;はい\nno;;\"No; never\"\n");
}

#[test]
fn one_map_cell_changes_one_row_and_new_rows_go_above_the_directives() {
    let before = with_crlf();
    let paint =
        |x, y, terrain| maps::edit::paint_terrain(&before, &before.floors[0], &[Cell::new(x, y).unwrap()], terrain);
    let new_lines = |edits| changed_lines(&before, &edited(&before, edits), "maps/b01.txt").1.concat();
    assert_eq!(new_lines(paint(2, 2, Terrain::Pool)), " |}..$.|   |.^..>|\r\n");
    assert_eq!(new_lines(paint(3, 5, Terrain::Corridor)), "\r\n   #\r\n");
    assert_eq!(paint(2, 2, Terrain::Floor), Ok(Vec::new()));
}

#[test]
fn a_row_keeps_any_amount_of_padding() {
    let padding = " ".repeat(70_000);
    let before = Project::parse(&sources(&format!("--- maps/b01.txt\n ..{padding}")));
    let after =
        edited(&before, maps::edit::paint_terrain(&before, &before.floors[0], &[Cell::default()], Terrain::Corridor));
    assert!(text(after.sources(), "maps/b01.txt") == format!("#..{padding}\n"));
}

#[test]
fn one_value_of_a_sound_leaves_the_other_frames_and_the_comments() {
    let before = with_crlf();
    let set = |lane, frame: usize, value| {
        let step = before.sound.effect("step").unwrap();
        let mut draft = sound::Draft::of(step);
        draft.voices.get_mut(&Channel::Pulse1).unwrap().get_mut(&lane).unwrap()[frame] = value;
        let after = edited(&before, sound::edit::set_effect(&before, step, &draft));
        changed_lines(&before, &after, sound::PATH).1.concat().replace("        ", "")
    };
    assert_eq!(set(Lane::Volume, 0, 9), "\"volume\": [9, /* fades */ 8],\r\n");
    assert_eq!(set(Lane::Volume, 1, 9), "\"volume\": [12, /* fades */ 9, 8],\r\n");
    assert_eq!(set(Lane::Volume, 3, 1), "\"volume\": [12, /* fades */ 8, 8, 1, 8],\r\n");
    assert_eq!(set(Lane::Duty, 0, 1), "\"duty\":   [1, 2] // square\r\n");
    assert_eq!(set(Lane::Sweep, 0, 1), "\"duty\":   2, // square\r\n\"sweep\":  [1, 8]\r\n");
}
