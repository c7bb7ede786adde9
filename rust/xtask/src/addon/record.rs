//! The checksums that ship inside the addon, by which an upgrade tells our files from the user's edits.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::files::Files;

/// The file of checksums. Godot neither shows nor exports a file whose name starts with a dot.
pub const FILE: &str = ".checksums";

/// The endings of the files that Godot writes beside others. Their content is never ours or the user's.
pub const SIDECARS: [&str; 2] = [".uid", ".import"];

pub fn is_sidecar(path: &str) -> bool {
    SIDECARS.iter().any(|ending| path.ends_with(ending))
}

/// A file's checksum, which stays the same when git changes its line endings.
pub fn checksum(content: &[u8]) -> String {
    let digest = match str::from_utf8(content) {
        Ok(text) => Sha256::digest(text.replace("\r\n", "\n")),
        Err(_) => Sha256::digest(content),
    };
    format!("{digest:x}")
}

pub fn add(addon: &mut Files) {
    let ours = addon.iter().filter(|(path, _)| !is_sidecar(path) && *path != FILE);
    let lines: String = ours.map(|(path, content)| format!("{}  {path}\n", checksum(content))).collect();
    addon.insert(FILE.into(), lines.into());
}

/// The recorded checksums by path. There are none if the record is missing.
pub fn read(addon: &Files) -> BTreeMap<&str, &str> {
    let text = addon.get(FILE).and_then(|content| str::from_utf8(content).ok()).unwrap_or_default();
    text.lines().filter_map(|line| line.split_once("  ")).map(|(checksum, path)| (path, checksum)).collect()
}
