//! Seeded random work in every workspace, mixed with undoing, saving, crashing and other programs' saves.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::Path;

use cartwright_cartridge::gen_files;
use cartwright_cartridge::playtest::random_edit;
use cartwright_pipeline::random::Random;
use cartwright_pipeline::{Builder, Project, Sources, disk};

use super::{Documents, Side};

fn write_all(root: &Path, old: &Sources, new: &Sources) {
    let paths = super::differing_paths(old, new);
    disk::write_files(root, paths.into_iter().map(|path| (path, new.get(path).map(|file| file.text().as_bytes()))))
        .unwrap();
}

/// A copy of the frozen project, and a folder for the journal.
fn folders() -> (tempfile::TempDir, tempfile::TempDir, Sources) {
    let sources = disk::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("editor/tests/format-1")).unwrap();
    let [root, data] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    write_all(root.path(), &Sources::default(), &sources);
    (root, data, sources)
}

fn edit(documents: &mut Documents, random: &mut Random) {
    if let Some(sources) = random_edit::edited(documents.project(), random) {
        documents.change("Edit", "", &sources);
        documents.end_gesture();
    }
}

fn save(documents: &mut Documents, random: &mut Random) {
    while documents.save().is_err() {
        assert!(documents.conflict().is_some(), "only a clash may stop a save here");
        documents.resolve([Side::Mine, Side::Theirs][random.below(2)]).unwrap();
    }
    assert!(disk::read(documents.root()).unwrap() == *documents.project().sources());
}

#[test]
fn undoing_everything_restores_the_bytes_and_a_warm_build_equals_a_cold_one() {
    let (mut steps, mut good_builds) = (0, 0);
    for seed in 0..std::env::var("CARTWRIGHT_SEEDS").map_or(8, |count| count.parse().unwrap()) {
        let ((root, data, original), mut random) = (folders(), Random::new(seed));
        let (mut documents, mut builder) = (Documents::open(root.path(), data.path()).unwrap(), Builder::default());
        for step in 0..25 {
            match random.below(10) {
                0 => drop(documents.undo()),
                1 => drop(documents.redo()),
                2 => save(&mut documents, &mut random),
                3 | 4 => {
                    let on_disk = disk::read(root.path()).unwrap();
                    let theirs = random_edit::edited(&Project::parse(&on_disk), &mut random).unwrap_or(on_disk.clone());
                    write_all(root.path(), &on_disk, &theirs);
                    // The other half is first seen by a save.
                    if random.below(2) == 0 {
                        documents.take_in_parsed(Project::parse(&theirs).into());
                    }
                }
                _ => edit(&mut documents, &mut random),
            }
            let warm = builder.build(documents.project());
            let cold = Builder::default().build(&Project::parse(documents.project().sources()));
            let [warm_files, cold_files] = [&warm, &cold].map(|build| build.content.as_deref().map(gen_files));
            assert!(warm.diagnostics == cold.diagnostics && warm_files == cold_files, "seed {seed}, step {step}");
            good_builds += usize::from(warm_files.is_some());
        }
        save(&mut documents, &mut random);
        let last = documents.project().sources().clone();
        while documents.undo_label().is_some() {
            documents.undo();
            steps += 1;
        }
        assert!(*documents.project().sources() == original, "seed {seed}");
        while documents.redo_label().is_some() && *documents.project().sources() != last {
            documents.redo();
        }
        assert!(*documents.project().sources() == last, "seed {seed}");
    }
    assert!(steps > 50 && good_builds > 50, "{steps} steps, {good_builds} good builds");
}

#[test]
fn a_save_killed_after_any_of_its_files_loses_no_edit() {
    for seed in 0..6 {
        let ((root, data, original), mut random) = (folders(), Random::new(seed));
        let mut documents = Documents::open(root.path(), data.path()).unwrap();
        (0..12).for_each(|_| edit(&mut documents, &mut random));
        let (edited, mut half_saved) = (documents.project().sources().clone(), original.clone());
        for file in edited.files().filter(|_| random.below(2) == 0) {
            half_saved.insert(file.clone());
        }
        drop(documents);
        write_all(root.path(), &original, &half_saved);

        let mut next = Documents::open(root.path(), data.path()).unwrap();
        assert_eq!(next.recoverable_paths(), super::differing_paths(&half_saved, &edited));
        assert_eq!(next.recover(), Ok(Vec::new()));
        assert!(*next.project().sources() == edited, "seed {seed}");
        next.save().unwrap();
        drop(next);
        assert_eq!(Documents::open(root.path(), data.path()).unwrap().recoverable_paths(), [""; 0]);
    }
}

fn replace(documents: &mut Documents, old: &str, new: &str) {
    let mut sources = documents.project().sources().clone();
    sources.set("loc/text.csv", sources.get("loc/text.csv").unwrap().text().replacen(old, new, 1));
    documents.change("Edit", "", &sources);
}

#[test]
fn recovered_edits_merge_with_later_saves_or_are_copied_beside_the_file() {
    for (theirs, copies) in [("The den.", 0), ("The hall.", 1)] {
        let (root, data, _) = folders();
        let mut documents = Documents::open(root.path(), data.path()).unwrap();
        replace(&mut documents, "The hall.", "Mine.");
        drop(documents);
        let path = root.path().join("loc/text.csv");
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(theirs, "Theirs.")).unwrap();
        let mut next = Documents::open(root.path(), data.path()).unwrap();
        let written = next.recover().unwrap();
        next.save().unwrap();
        let all: String = written
            .iter()
            .map(|copy| root.path().join(copy))
            .chain([path])
            .map(|it| fs::read_to_string(it).unwrap())
            .collect();
        assert!(written.len() == copies && all.contains("Mine.") && all.contains("Theirs."), "{all}");
    }
}

#[test]
fn two_windows_keep_their_own_edits_and_lose_none_when_they_save_at_once() {
    let (root, data, _) = folders();
    let open = || Documents::open(root.path(), data.path()).unwrap();
    let mut first = open();
    replace(&mut first, "The hall.", "The hall. ");
    first.keep_journal();
    first.journal.flush();
    assert_eq!(open().recoverable_paths(), [""; 0]);
    first.discard_edits();
    std::thread::scope(|scope| {
        for (mut documents, text) in [(open(), "The hall."), (open(), "The den.")] {
            scope.spawn(move || {
                for _ in 0..25 {
                    replace(&mut documents, text, &format!("{text}#"));
                    documents.save().unwrap();
                }
            });
        }
    });
    assert_eq!(fs::read_to_string(root.path().join("loc/text.csv")).unwrap().matches('#').count(), 50);
}
