//! Puts the addon into a project, or upgrades the copy that is there, without losing the user's work.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::{FOLDER, MANIFEST, record};
use crate::files::{self, Files};

/// What to do when a file that the user edited has also changed in Limelight.
#[derive(Clone, Copy, PartialEq)]
pub enum OnConflict {
    Refuse,
    BackUp,
}

pub struct Installed {
    pub folder: PathBuf,
    /// What the user should know of, a line each.
    pub notes: Vec<String>,
}

pub fn ensure_project(project: &Path) -> Result<()> {
    let hint = "give the folder of a Godot project";
    ensure!(project.join("project.godot").is_file(), "{} has no project.godot: {hint}", project.display());
    Ok(())
}

pub fn install(addon: &Files, project: &Path, on_conflict: OnConflict) -> Result<Installed> {
    ensure_project(project)?;
    let folder = existing_copy(project).unwrap_or_else(|| project.join(FOLDER));
    let present = if folder.exists() { files::read(&folder)? } else { Files::new() };
    let Plan { write, remove, conflicts, mut notes } = Plan::new(addon, &present);
    ensure!(
        conflicts.is_empty() || on_conflict == OnConflict::BackUp,
        "nothing was changed, because this version would overwrite your edits in {}:\n  {}\n\
         Move those files elsewhere, or add --force to keep them as .bak files.",
        folder.display(),
        conflicts.join("\n  ")
    );

    for path in conflicts {
        let mut backup = format!("{path}.bak");
        while present.contains_key(&backup) {
            backup += ".bak";
        }
        files::write_one(&folder.join(&backup), &present[path])?;
        notes.push(format!("Replaced {path}; your edited copy is now {backup}"));
    }
    for path in remove {
        fs::remove_file(folder.join(&path)).with_context(|| format!("cannot remove {path}"))?;
    }
    // The record goes last, so that after a failure the old files are still known as ours.
    for path in write.into_iter().chain([record::FILE]) {
        files::write_one(&folder.join(path), &addon[path])?;
    }
    register(project, &folder)?;
    Ok(Installed { folder, notes })
}

#[derive(Default)]
struct Plan<'a> {
    write: Vec<&'a str>,
    remove: Vec<String>,
    conflicts: Vec<&'a str>,
    notes: Vec<String>,
}

impl<'a> Plan<'a> {
    fn new(addon: &'a Files, present: &Files) -> Self {
        let (old, new) = (record::read(present), record::read(addon));
        let mut plan = Self::default();
        plan.write.extend(addon.keys().map(String::as_str).filter(|&path| !present.contains_key(path)));
        plan.write.retain(|&path| path != record::FILE);
        for (path, content) in present {
            let found = record::checksum(content);
            let was = old.get(path.as_str()).copied();
            let untouched = was == Some(&found);
            match new.get_key_value(path.as_str()) {
                Some((_, &ours)) if ours == found => {}
                Some((&path, _)) if untouched => plan.write.push(path),
                Some((_, &ours)) if was == Some(ours) => plan.notes.push(format!("Kept your edited {path}")),
                Some((&path, _)) => {
                    plan.conflicts.push(path);
                    plan.write.push(path);
                }
                None if untouched => {
                    let sidecars = record::SIDECARS.map(|ending| format!("{path}{ending}"));
                    plan.remove.extend(sidecars.into_iter().filter(|sidecar| present.contains_key(sidecar)));
                    plan.remove.push(path.clone());
                    plan.notes.push(format!("Removed {path}, which this copy doesn't have"));
                }
                None if was.is_some() => plan.notes.push(format!("Kept your edited {path}, which is no longer used")),
                None => {}
            }
        }
        plan
    }
}

/// The folder of the addon in a project. The user may have moved it, and a second copy would register every class twice.
fn existing_copy(project: &Path) -> Option<PathBuf> {
    let godot_scans = |entry: &DirEntry| {
        !entry.file_name().to_string_lossy().starts_with('.')
            && [".gdignore", "project.godot"].iter().all(|marker| !entry.path().join(marker).exists())
    };
    let entries = WalkDir::new(project).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let manifest = entries.filter_entry(godot_scans).flatten().find(|entry| entry.file_name() == MANIFEST)?;
    manifest.path().parent().map(Path::to_owned)
}

/// Adds the addon to the project's list of extensions. Without that entry, which the editor would write later, a game
/// doesn't load the extension and `--import` crashes at exit.
fn register(project: &Path, folder: &Path) -> Result<()> {
    let settings = fs::read(project.join("project.godot"))?;
    let visible = String::from_utf8_lossy(&settings).contains("config/use_hidden_project_data_directory=false");
    let list = project.join(if visible { "godot" } else { ".godot" }).join("extension_list.cfg");
    let listed = fs::read_to_string(&list).unwrap_or_default();
    let ours = format!("res://{}", files::relative(&folder.join(MANIFEST), project)?);
    let mut lines: Vec<&str> = listed.lines().filter(|line| !line.ends_with(&format!("/{MANIFEST}"))).collect();
    lines.push(&ours);
    files::write_one(&list, lines.join("\n") + "\n")
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn addon(shaders: &[(&str, &str)]) -> Files {
        let mut addon: Files = shaders.iter().map(|&(path, text)| (path.into(), text.into())).collect();
        addon.insert(MANIFEST.into(), "manifest".into());
        addon.insert("icon.svg.import".into(), "seed".into());
        record::add(&mut addon);
        addon
    }

    /// A project that has version one, and then these edits in the addon's folder.
    fn project_with(edits: &[(&str, &str)]) -> TempDir {
        let project = TempDir::new().unwrap();
        fs::write(project.path().join("project.godot"), "").unwrap();
        install(&addon(&[("a", "one\n"), ("b", "one\n")]), project.path(), OnConflict::Refuse).unwrap();
        for (path, text) in edits {
            fs::write(project.path().join(FOLDER).join(path), text).unwrap();
        }
        project
    }

    fn text(project: &TempDir, path: &str) -> Option<String> {
        fs::read_to_string(project.path().join(FOLDER).join(path)).ok()
    }

    #[test]
    fn a_folder_with_no_project_is_refused_and_left_empty() {
        let folder = TempDir::new().unwrap();
        let error = install(&addon(&[]), folder.path(), OnConflict::BackUp).err().unwrap();
        assert!(error.to_string().contains("no project.godot"));
        assert!(files::read(folder.path()).unwrap().is_empty());
    }

    #[test]
    fn an_upgrade_replaces_and_removes_only_our_files() {
        let project = project_with(&[("mine", "x"), ("a.uid", "1"), ("b.uid", "2"), ("icon.svg.import", "godot's")]);
        install(&addon(&[("a", "two\n")]), project.path(), OnConflict::Refuse).unwrap();
        let after = ["a", "a.uid", "b", "b.uid", "mine", "icon.svg.import"].map(|path| text(&project, path));
        let expected = [Some("two\n"), Some("1"), None, None, Some("x"), Some("godot's")];
        assert_eq!(after.each_ref().map(Option::as_deref), expected);
    }

    #[test]
    fn a_conflict_is_named_and_changes_nothing() {
        let project = project_with(&[("b", "edited")]);
        let before = files::read(project.path()).unwrap();
        let error = install(&addon(&[("a", "two"), ("b", "two")]), project.path(), OnConflict::Refuse).err().unwrap();
        assert!(error.to_string().contains("\n  b\n"));
        assert_eq!(files::read(project.path()).unwrap(), before);
    }

    #[test]
    fn force_keeps_the_edit_and_earlier_backups() {
        let project = project_with(&[("a", "edited"), ("a.bak", "earlier")]);
        let installed = install(&addon(&[("a", "two")]), project.path(), OnConflict::BackUp).unwrap();
        assert_eq!(["a", "a.bak", "a.bak.bak"].map(|path| text(&project, path).unwrap()), ["two", "earlier", "edited"]);
        assert!(installed.notes.iter().any(|note| note.contains("a.bak.bak")));
    }

    #[test]
    fn edits_stay_where_this_version_brings_nothing_new() {
        let project = project_with(&[("a", "edited"), ("b", "edited")]);
        let installed = install(&addon(&[("a", "one\n")]), project.path(), OnConflict::Refuse).unwrap();
        assert_eq!(["a", "b"].map(|path| text(&project, path).unwrap()), ["edited", "edited"]);
        assert_eq!(installed.notes.len(), 2);
    }

    #[test]
    fn changed_line_endings_are_no_edit() {
        let project = project_with(&[("a", "one\r\n")]);
        install(&addon(&[("a", "two")]), project.path(), OnConflict::Refuse).unwrap();
        assert_eq!(text(&project, "a").unwrap(), "two");
    }

    #[test]
    fn without_a_record_a_differing_file_counts_as_edited() {
        let project = project_with(&[(record::FILE, "")]);
        assert!(install(&addon(&[("a", "two")]), project.path(), OnConflict::Refuse).is_err());
    }

    #[test]
    fn a_moved_copy_is_upgraded_in_place_and_listed_beside_other_extensions() {
        let project = project_with(&[]);
        let list = project.path().join(".godot/extension_list.cfg");
        fs::write(&list, fs::read_to_string(&list).unwrap() + "res://other.gdextension").unwrap();
        fs::rename(project.path().join(FOLDER), project.path().join("moved")).unwrap();
        install(&addon(&[("a", "two")]), project.path(), OnConflict::Refuse).unwrap();
        assert_eq!(fs::read_to_string(project.path().join("moved/a")).unwrap(), "two");
        assert_eq!(text(&project, "a"), None);
        assert_eq!(fs::read_to_string(list).unwrap(), "res://other.gdextension\nres://moved/limelight.gdextension\n");
    }
}
