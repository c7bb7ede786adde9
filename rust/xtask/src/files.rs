//! A folder's content, held in memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// Contents by relative path, with forward slashes on every system.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn read(folder: &Path) -> Result<Files> {
    read_except(folder, &[".DS_Store"])
}

/// Leaves out the files and folders with these names.
pub fn read_except(folder: &Path, names: &[&str]) -> Result<Files> {
    let mut files = Files::new();
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| names.iter().all(|&name| entry.file_name() != name)) {
        let entry = entry?;
        if entry.path().is_file() {
            let content = fs::read(entry.path()).with_context(|| format!("cannot read {}", entry.path().display()))?;
            files.insert(relative(entry.path(), folder)?, content);
        }
    }
    Ok(files)
}

pub fn relative(path: &Path, folder: &Path) -> Result<String> {
    Ok(path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

pub fn under(folder: &str, files: Files) -> Files {
    files.into_iter().map(|(path, content)| (format!("{folder}/{path}"), content)).collect()
}

pub fn write(folder: &Path, files: &Files) -> Result<()> {
    for (path, content) in files {
        write_one(&folder.join(path), content)?;
    }
    Ok(())
}

/// Replaces the file rather than writing into it, which would crash an editor that has the library loaded.
pub fn write_one(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    replace(path, content.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let draft = path.with_added_extension("part");
    fs::write(&draft, content)?;
    if fs::rename(&draft, path).is_err() {
        replace_loaded(&draft, path)?;
    }
    Ok(())
}

/// Moves the file at `path` aside first. Windows can't replace a library that a running game has loaded, but can rename it.
fn replace_loaded(draft: &Path, path: &Path) -> io::Result<()> {
    // Godot ignores a name that starts with a dot.
    let aside = path.with_file_name(format!(".{}.old", path.file_name().unwrap_or_default().display()));
    if !path.is_file() {
        return fs::rename(draft, path);
    }
    fs::rename(path, &aside)?;
    fs::rename(draft, path)?;
    let _ = fs::remove_file(aside);
    Ok(())
}

/// Copies a folder. It keeps the times of change, by which Cargo tells what it has built.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            fs::File::options().write(true).open(copy)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}

/// Copies a file with its permissions.
pub fn copy_one(from: &Path, to: &Path) -> Result<()> {
    write_one(to, fs::read(from).with_context(|| format!("cannot read {}", from.display()))?)?;
    Ok(fs::set_permissions(to, fs::metadata(from)?.permissions())?)
}

/// Makes sure that nothing of an earlier run is left in the folder.
pub fn clear(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(fs::create_dir_all(folder)?)
}
