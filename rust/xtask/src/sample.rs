//! The sample project, made ready to run.

use std::path::Path;
use std::thread;

use anyhow::{Result, anyhow};
use tempfile::TempDir;

use crate::addon;
use crate::addon::install::{OnConflict, install};
use crate::addon::library::{self, Profile};
use crate::files::{self, Files};
use crate::godot::{Godot, OLDEST_FOR_ADDON, OLDEST_FOR_TYPE_CHECK, has_display};
use crate::tools::Tool;
use crate::workspace::{Workspace, scratch};

/// Settings for an engine that may have been built without WebP and physics.
pub const FOR_TRIMMED_ENGINES: &str = r#"
[physics]
2d/physics_engine="Dummy"
3d/physics_engine="Dummy"
[rendering]
textures/lossless_compression/force_png=true
"#;
const WITHOUT_TYPE_CHECK: &str = "\n[debug]\ngdscript/warnings/untyped_declaration=0\n";

/// Runs `set_up` while `build` runs, since one waits for the network and the other for the processor.
pub fn side_by_side<A: Send, B>(
    set_up: impl FnOnce() -> Result<A> + Send,
    build: impl FnOnce() -> Result<B>,
) -> Result<(A, B)> {
    thread::scope(|scope| {
        // Said at once, so that the user can act on it during the build.
        let set_up = scope.spawn(|| set_up().inspect_err(|error| eprintln!("error: {error:#}")));
        let built = build();
        Ok((set_up.join().map_err(|_| anyhow!("the set-up panicked"))??, built?))
    })
}

/// Godot and the staged addon, for a command that draws on the desktop if there is one.
pub fn prepare(workspace: &Workspace, profile: Profile) -> Result<(Godot, Files)> {
    let tools: &[Tool] = if has_display() { &[] } else { &[Tool::Xvfb] };
    side_by_side(
        || Godot::find(OLDEST_FOR_ADDON, tools),
        || addon::stage(workspace, &library::for_host(workspace, profile)?),
    )
}

/// The sample's own files, without what staging and importing add.
pub fn sources(workspace: &Workspace) -> Result<Files> {
    files::read_except(&workspace.sample(), &[".godot", "addons"])
}

/// An imported copy, so that a run neither changes the checkout nor depends on an earlier one.
pub fn imported_copy(workspace: &Workspace, godot: &Godot, addon: &Files) -> Result<TempDir> {
    imported_copy_with(workspace, godot, addon, "")
}

/// With `settings` added to its project.godot.
pub fn imported_copy_with(workspace: &Workspace, godot: &Godot, addon: &Files, settings: &str) -> Result<TempDir> {
    let typing = if godot.version()? < OLDEST_FOR_TYPE_CHECK { WITHOUT_TYPE_CHECK } else { "" };
    let mut sources = sources(workspace)?;
    sources.entry("project.godot".into()).or_default().extend([settings, typing].concat().bytes());
    let copy = scratch()?;
    files::write(copy.path(), &sources)?;
    install_and_import(workspace, godot, addon, copy.path())?;
    Ok(copy)
}

/// The engine that runs the sample, and a copy of the sample that is imported for it.
pub fn imported_for_runtime(workspace: &Workspace, godot: &Godot, addon: &Files) -> Result<(Godot, TempDir)> {
    let Some(runtime) = godot.runtime(workspace)? else {
        return Ok((godot.clone(), imported_copy(workspace, godot, addon)?));
    };
    println!("Running in Godot {}", runtime.release_name()?);
    let settings = [FOR_TRIMMED_ENGINES, WITHOUT_TYPE_CHECK].concat();
    Ok((runtime, imported_copy_with(workspace, godot, addon, &settings)?))
}

pub fn install_and_import(workspace: &Workspace, godot: &Godot, addon: &Files, project: &Path) -> Result<()> {
    println!("Importing the sample");
    for note in install(addon, project, OnConflict::BackUp)?.notes {
        println!("{note}");
    }
    godot.import(project, workspace.log("import"))
}
