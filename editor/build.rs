//! Embeds the Test Maze's sources, for `cartwright new`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const ROOTS: [&str; 6] = ["cartwright.toml", "art", "loc", "maps", "music", "scenes"];

fn main() -> io::Result<()> {
    let variable = |name: &str| env::var_os(name).map(PathBuf::from).ok_or_else(|| io::Error::other(name));
    let package = variable("CARGO_MANIFEST_DIR")?;
    let mut paths = Vec::new();
    for root in ROOTS {
        println!("cargo::rerun-if-changed={root}");
        collect(&package, root, &mut paths)?;
    }
    paths.sort();
    // No absolute path is written, so that the checkout can be moved with its target folder.
    let entry = |path| format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), '/', {path:?}))),\n");
    let entries: String = paths.iter().map(entry).collect();
    fs::write(variable("OUT_DIR")?.join("test_maze.rs"), format!("&[{entries}]"))
}

fn collect(package: &Path, path: &str, found: &mut Vec<String>) -> io::Result<()> {
    if package.join(path).is_file() {
        found.push(path.to_owned());
        return Ok(());
    }
    for entry in fs::read_dir(package.join(path))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with(['.', '~']) && !name.ends_with('~') {
            collect(package, &format!("{path}/{name}"), found)?;
        }
    }
    Ok(())
}
