//! From one edit to a patched ROM: the edit, parsing, every check, the build, and the ROM's bytes.

use std::hint::black_box;
use std::time::Instant;

use cartwright_pipeline::contract::Terrain;
use cartwright_pipeline::edit::{self, Edits};
use cartwright_pipeline::sound::Lane;
use cartwright_pipeline::{Builder, Project, maps, sound, sprites, text};

use crate::grown::{self, Size};
use crate::report;

type Edit = fn(&Project, usize) -> Edits;

const PRG_BYTES: usize = 512 << 10;
const EDITS: [(&str, Edit); 4] = [
    ("a pixel", |project, count| {
        let sprite = project.art.sprite("jackal").unwrap();
        let mut picture = sprite.still().clone();
        picture.set(count % 16, 3, (picture.get(count % 16, 3) + 1) % 4);
        sprites::edit::set_picture(&project.art, sprite, 0, 0, &picture)
    }),
    ("a character", |project, count| {
        let typed = "The quick brown fox jumps over the lazy dog";
        text::edit::set_cells(project, &[("dd_r_info", "en", typed[..=count % typed.len()].trim_end())])
    }),
    ("a map cell", |project, count| {
        let floor = &project.floors[0];
        maps::edit::paint_terrain(
            project,
            floor,
            &floor.plan.rooms[1].cells[..1],
            [Terrain::Pool, Terrain::Floor][count % 2],
        )
    }),
    ("a sound frame", |project, count| {
        let effect = &project.sound.effects[0];
        let mut draft = sound::Draft::of(effect);
        draft.voices.values_mut().next().unwrap().get_mut(&Lane::Volume).unwrap()[2] = (count % 15) as u16;
        sound::edit::set_effect(project, effect, &draft)
    }),
];

pub fn run() {
    // Ten times fits no ROM, so there the way ends at the checks.
    for Size { name, sources } in grown::fitting().into_iter().chain([grown::times(10)]) {
        let cold = |_| {
            let start = Instant::now();
            black_box(Builder::default().build(&Project::parse(&sources)));
            start.elapsed()
        };
        report(&format!("building from nothing (the baseline), {name}"), (0..9).map(cold).collect());
        for (what, edits) in EDITS {
            let (mut project, mut builder) = (Project::parse(&sources), Builder::default());
            builder.build(&project);
            // The running console's, which is patched where it lies.
            let mut prg = vec![0; PRG_BYTES];
            let warm = |count| {
                let (start, mut sources) = (Instant::now(), project.sources().clone());
                edit::apply(&mut sources, &edits(&project, count).unwrap());
                project = project.reparse(&sources);
                if let Some(content) = builder.build(&project).content {
                    cartwright_cartridge::write_content(black_box(&mut prg), &content);
                }
                start.elapsed()
            };
            report(&format!("from {what} to a patched ROM, {name}"), (0..300).map(warm).collect());
        }
    }
}
