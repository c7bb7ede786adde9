//! Renders the pictures that the docs show.

mod encode;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::addon::library::Profile;
use crate::files::{self, Files};
use crate::godot::{Godot, Screen};
use crate::sample;
use crate::workspace::Workspace;
use encode::Picture;

const SIZE_LIMIT: usize = 5_000_000;

/// Renews the pictures. With `rendered`, it only encodes what an earlier run of `gallery/run.gd` left there.
pub fn gallery(workspace: &Workspace, filter: Option<&str>, rendered: Option<PathBuf>) -> Result<()> {
    let folder = rendered.clone().unwrap_or(workspace.target.join("gallery"));
    if rendered.is_none() {
        let (godot, addon) = sample::prepare(workspace, Profile::Debug)?;
        let project = sample::imported_copy(workspace, &godot, &addon)?;
        render(workspace, &godot, project.path(), &folder, filter.as_slice())?;
    }

    let images = workspace.root.join("docs/images");
    let encoded = encode_all(&folder)?;
    let mut all = if images.exists() { files::read(&images)? } else { Files::new() };
    all.extend(encoded.clone());
    let size: usize = all.values().map(Vec::len).sum();
    ensure!(size <= SIZE_LIMIT, "nothing was written: docs/images would hold {size} bytes, over its {SIZE_LIMIT}");
    files::write(&images, &encoded)?;
    println!("{} holds {} kB", images.display(), size / 1000);
    Ok(())
}

/// Fills `folder` with NAME.png for each still and NAME/0000.png onward for each animation.
pub fn render(workspace: &Workspace, godot: &Godot, project: &Path, folder: &Path, options: &[&str]) -> Result<()> {
    files::clear(folder)?;
    let run = godot.drawn(project, workspace.log("gallery"), Screen::Desktop, "forward_plus").without_time_limit();
    let run = run.args(["--fixed-fps", "30", "-s", "gallery/run.gd", "--", &format!("--out={}", folder.display())]);
    run.args(options).finish(|line| println!("{line}"))?.ensure_clean()?;
    ensure!(!sorted_entries(folder)?.is_empty(), "gallery/run.gd rendered nothing");
    Ok(())
}

fn encode_all(folder: &Path) -> Result<Files> {
    let mut encoded = Files::new();
    for path in sorted_entries(folder)? {
        let (extension, content) = if path.is_dir() {
            let frames: Result<Vec<_>> = sorted_entries(&path)?.iter().map(|frame| Picture::read(frame)).collect();
            ("gif", encode::gif(&frames?).with_context(|| format!("cannot animate {}", path.display()))?)
        } else {
            ("jpg", encode::jpeg(&Picture::read(&path)?)?)
        };
        let name = files::relative(&path.with_extension(extension), folder)?;
        println!("{name}: {} kB", content.len() / 1000);
        encoded.insert(name, content);
    }
    Ok(encoded)
}

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
