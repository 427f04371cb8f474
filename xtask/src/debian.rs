//! The .deb, and what it depends on.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};

use crate::archive::{self, Files};
use crate::{VERSION, template};

pub const PROGRAM: &str = "usr/bin/cartwright";

/// The package of each library that the program may name. Most are loaded at run time, where Debian's tools miss them.
/// With no package here, it is part of libc6, or the program does without it.
const LIBRARIES: &[(&str, Option<&str>)] = &[
    ("ld-linux-x86-64", None),
    ("ld-linux-aarch64", None),
    ("libc", None),
    ("libdl", None),
    ("libm", None),
    ("libpthread", None),
    ("libjack", None),
    ("libpulse", None),
    ("libasound", Some("libasound2t64 | libasound2")),
    ("libdbus-1", Some("libdbus-1-3")),
    ("libEGL", Some("libegl1")),
    ("libfontconfig", Some("libfontconfig1")),
    ("libgcc_s", Some("libgcc-s1")),
    ("libGL", Some("libgl1")),
    ("libwayland-client", Some("libwayland-client0")),
    ("libwayland-egl", Some("libwayland-egl1")),
    ("libX11", Some("libx11-6")),
    ("libX11-xcb", Some("libx11-xcb1")),
    ("libxcb", Some("libxcb1")),
    ("libXcursor", Some("libxcursor1")),
    ("libXi", Some("libxi6")),
    ("libxkbcommon", Some("libxkbcommon0")),
    ("libxkbcommon-x11", Some("libxkbcommon-x11-0")),
    ("libXrender", Some("libxrender1")),
];

/// Its file name and its bytes.
pub fn package(processor: &str, files: &Files) -> Result<(String, Vec<u8>)> {
    let architecture = match processor {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        _ => bail!("Debian's name for {processor} is not known: add it to xtask/src/debian.rs"),
    };
    let kilobytes: usize = files.values().map(|bytes| bytes.len().div_ceil(1024)).sum();
    let control = (template("control")?.replace("{architecture}", architecture))
        .replace("{kilobytes}", &kilobytes.to_string())
        .replace("{depends}", &depends(&files[PROGRAM])?);
    let deb = archive::ar(&[
        ("debian-binary", b"2.0\n"),
        ("control.tar.gz", &archive::tar_gz(&Files::from([("control".into(), control.into())]), None)?),
        ("data.tar.gz", &archive::tar_gz(files, Some(PROGRAM))?),
    ]);
    Ok((format!("cartwright_{VERSION}_{architecture}.deb"), deb))
}

/// Reads the names of libraries, and of glibc's versions, out of the program.
fn depends(program: &[u8]) -> Result<String> {
    let text = String::from_utf8_lossy(program);
    let number_after = |at: usize| text[at..].split(|next: char| !next.is_ascii_digit()).next()?.parse::<u32>().ok();
    let versions = text.match_indices("GLIBC_2.").filter_map(|(at, found)| number_after(at + found.len()));
    let glibc = versions.max().context("the program is not linked to glibc")?;
    let mut packages = BTreeSet::new();
    for (at, _) in text.match_indices(".so.").filter(|(at, found)| number_after(at + found.len()).is_some()) {
        let Some((_, package)) = LIBRARIES.iter().find(|(name, _)| text[..at].ends_with(name)) else {
            let name = text[..at].rsplit("lib").next().unwrap_or_default();
            bail!("the program loads lib{name:.40}.so: give its package in xtask/src/debian.rs");
        };
        packages.extend(*package);
    }
    Ok(packages.into_iter().fold(format!("libc6 (>= 2.{glibc})"), |all, package| format!("{all}, {package}")))
}
