//! The third-party notices: every crate that is linked into the program, with the texts of its licences.

mod embedded;
mod licence;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{VERSION, cargo, files_under, read_text};

struct Crate {
    name: String,
    version: String,
    /// An SPDX expression.
    licence: String,
    authors: String,
    repository: String,
    folder: PathBuf,
}

/// Each different text once, with what it applies to.
#[derive(Default)]
struct Texts(Vec<(String, BTreeSet<String>)>);

/// Fails on a crate whose licence is missing, or is not one that we know we can ship under.
pub fn generate(target: &str) -> Result<String> {
    let crates = linked_crates(target)?;
    let (mut list, mut texts) = (String::new(), Texts::default());
    for linked in &crates {
        let label = format!("{} {}", linked.name, linked.version);
        let chosen = licence::choose(&linked.licence).with_context(|| {
            format!("{label} has no known licence (`{}`): see xtask/src/notices/licence.rs", linked.licence)
        })?;
        list += &format!("{label}: {}\n", linked.licence);
        let files = licence_files(&linked.folder)?;
        for path in &files {
            let label = if path.contains('/') { format!("{label} ({path})") } else { label.clone() };
            texts.add(&read_text(&linked.folder.join(path))?, label);
        }
        if files.iter().all(|path| path.contains('/')) {
            let authors = if linked.authors.is_empty() { "its authors" } else { &linked.authors };
            list += &format!("    Copyright {authors}\n");
            for id in chosen {
                texts.add(&licence::standard_text(id, &crates)?, label.clone());
            }
        }
        if !linked.repository.is_empty() {
            list += &format!("    Source: {}\n", linked.repository);
        }
    }
    let embedded = embedded::describe(&crates, &mut texts)?;
    let heading = |title: &str| format!("\n{0}\n{title}\n{0}\n\n", "=".repeat(100));
    let mut notices = format!("Cartwright {VERSION} for {target} holds the work of others, under these licences.\n");
    notices += &(heading("Fonts, C code and the standard library") + &embedded + &heading("Rust crates") + &list);
    for (text, labels) in &texts.0 {
        notices += &(heading(&Vec::from_iter(labels.iter().cloned()).join("\n")) + text + "\n");
    }
    Ok(notices)
}

impl Texts {
    /// Texts that differ only in their spacing are the same.
    fn add(&mut self, text: &str, label: String) {
        match self.0.iter_mut().find(|(other, _)| other.split_whitespace().eq(text.split_whitespace())) {
            Some((_, labels)) => drop(labels.insert(label)),
            None => self.0.push((text.trim_matches('\n').to_owned(), [label].into())),
        }
    }
}

/// `cargo tree` knows the features that are really on, and `cargo metadata` knows where the sources are.
fn linked_crates(target: &str) -> Result<Vec<Crate>> {
    let tree = "tree --locked --package cartwright --edges normal,no-proc-macro --prefix none --target";
    let tree = cargo(&Vec::from_iter(tree.split(' ').chain([target])))?;
    let metadata: Value =
        serde_json::from_str(&cargo(&["metadata", "--locked", "--format-version", "1", "--filter-platform", target])?)?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let packages: BTreeMap<_, _> = (metadata["packages"].as_array().into_iter().flatten())
        .map(|package| (format!("{} v{}", text(&package["name"]), text(&package["version"])), package))
        .collect();
    let names: BTreeSet<&str> = tree.lines().filter_map(|line| line.split(" (").next()).collect();
    let mut crates = Vec::new();
    for name in names {
        let package = packages.get(name).with_context(|| format!("cargo metadata lacks {name}"))?;
        if metadata["workspace_members"].as_array().is_some_and(|ours| ours.contains(&package["id"])) {
            continue;
        }
        crates.push(Crate {
            name: text(&package["name"]),
            version: text(&package["version"]),
            licence: (package["license"].as_str().or(licence::of_unlabelled(name)).unwrap_or_default()).to_owned(),
            authors: Vec::from_iter(package["authors"].as_array().into_iter().flatten().map(text)).join(", "),
            repository: text(&package["repository"]),
            folder: Path::new(&text(&package["manifest_path"])).with_file_name(""),
        });
    }
    Ok(crates)
}

/// Also those deep in the crate, which cover code and fonts that it took from elsewhere.
fn licence_files(folder: &Path) -> Result<Vec<String>> {
    let is_licence = |path: &String| {
        let path = path.to_lowercase();
        let name = path.rsplit('/').next().unwrap_or_default();
        let is_named = ["licen", "unlicen", "copying", "copyright", "notice"].iter().any(|word| name.starts_with(word));
        let is_unlinked = ["assets/", "benches/", "examples/", "tests/"].iter().any(|folder| path.starts_with(folder));
        (is_named && !is_unlinked && !name.ends_with(".rs")) || (path.starts_with("fonts/") && name.ends_with(".txt"))
    };
    Ok(files_under(folder)?.into_iter().filter(is_licence).collect())
}
