//! Fixtures, and the few steps that every test takes.

use std::path::{Path, PathBuf};

use cartwright_pipeline::edit::{self, Edits};
use cartwright_pipeline::{Build, Builder, Project, Sources, disk};

pub use crate::fixture::{small_game, sources};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub fn test_maze() -> Sources {
    disk::read(&repository()).unwrap()
}

pub fn build(sources: &Sources) -> Build {
    Builder::default().build(&Project::parse(sources))
}

pub fn errors(build: &Build) -> Vec<String> {
    let errors = build.diagnostics.iter().filter(|problem| problem.is_error());
    errors.map(|problem| format!("{} {}", problem.location(), problem.message)).collect()
}

/// The banks of sources that must build.
#[track_caller]
pub fn banks(sources: &Sources) -> Vec<(u8, Vec<u8>)> {
    let build = build(sources);
    assert_eq!(errors(&build), [""; 0]);
    build.content.unwrap().banks().map(|(number, bytes)| (number, bytes.to_vec())).collect()
}

pub fn text<'a>(sources: &'a Sources, path: &str) -> &'a str {
    sources.get(path).unwrap().text()
}

/// The sources with the first `old` in one file replaced.
#[track_caller]
pub fn replaced(sources: &Sources, path: &str, old: &str, new: &str) -> Sources {
    assert!(text(sources, path).contains(old), "{path} has no {old}");
    let mut changed = sources.clone();
    changed.set(path, text(sources, path).replacen(old, new, 1));
    changed
}

#[track_caller]
pub fn edited(project: &Project, edits: Edits) -> Project {
    let mut sources = project.sources().clone();
    edit::apply(&mut sources, &edits.unwrap());
    project.reparse(&sources)
}

/// The lines of a file that went and those that came, from the first difference to the last.
pub fn changed_lines<'a>(old: &'a Project, new: &'a Project, path: &str) -> (Vec<&'a str>, Vec<&'a str>) {
    let lines = |project: &'a Project| text(project.sources(), path).split_inclusive('\n').collect::<Vec<_>>();
    let (old, new) = (lines(old), lines(new));
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    (old[start..old.len() - end].to_vec(), new[start..new.len() - end].to_vec())
}

pub fn on_disk(sources: &Sources) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in sources.files() {
        write(folder.path(), file.path(), file.text());
    }
    folder
}

pub fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    std::fs::write(root.join(path), bytes).unwrap();
}

/// A file of other people's, which is not in the repository.
pub fn sample_path(path: &str) -> PathBuf {
    let folder = std::env::var_os("CARTWRIGHT_SAMPLES").expect("set CARTWRIGHT_SAMPLES to the folder of the samples");
    Path::new(&folder).join(path)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0x2A03);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
