//! The archive formats. No owner and no time of the build goes into them, so equal files give equal bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use tar::{EntryType, Header};
use zip::write::SimpleFileOptions;

/// By path, with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

/// 2026-01-01. Some tools take 0 for a fault.
const TIME: u64 = 1_767_225_600;

/// `program` is the path of the file that may be run, if any.
pub fn tar_gz(files: &Files, program: Option<&str>) -> Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    let mut append = |path: &str, kind, mode, bytes: &[u8]| {
        let mut header = Header::new_gnu();
        header.set_entry_type(kind);
        header.set_mode(mode);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(TIME);
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, path, bytes)
    };
    // dpkg makes no folder that is not listed.
    let folders: BTreeSet<&str> =
        files.keys().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..=end])).collect();
    for folder in folders {
        append(folder, EntryType::Directory, 0o755, &[])?;
    }
    for (path, bytes) in files {
        append(path, EntryType::Regular, if program == Some(path) { 0o755 } else { 0o644 }, bytes)?;
    }
    Ok(tar.into_inner()?.finish()?)
}

pub fn zip(files: &Files) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default().last_modified_time(zip::DateTime::default()))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The outer format of a .deb.
pub fn ar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut ar = b"!<arch>\n".to_vec();
    for (name, bytes) in members {
        ar.extend(format!("{name:<16}{TIME:<12}0     0     100644  {:<10}`\n", bytes.len()).bytes());
        ar.extend_from_slice(bytes);
        ar.resize(ar.len().next_multiple_of(2), b'\n');
    }
    ar
}
