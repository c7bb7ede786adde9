//! The sample project, made ready to run, and the commands that show and time it.

use std::path::Path;
use std::thread;

use anyhow::{Result, anyhow};
use tempfile::TempDir;

use crate::addon::install::{OnConflict, install};
use crate::addon::library::{self, Profile};
use crate::files::{self, Files};
use crate::godot::{Godot, OLDEST_FOR_ADDON, RENDERERS, Screen, has_display};
use crate::tools::Tool;
use crate::workspace::{Workspace, run, scratch};
use crate::{addon, gallery};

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
    let copy = scratch()?;
    files::write(copy.path(), &sources(workspace)?)?;
    install_and_import(workspace, godot, addon, copy.path())?;
    Ok(copy)
}

fn install_and_import(workspace: &Workspace, godot: &Godot, addon: &Files, project: &Path) -> Result<()> {
    println!("Importing the sample");
    for note in install(addon, project, OnConflict::BackUp)?.notes {
        println!("{note}");
    }
    godot.import(project, workspace.log("import"))
}

pub fn demo(workspace: &Workspace, editor: bool) -> Result<()> {
    let (godot, addon) = prepare(workspace, Profile::Debug)?;
    let project = workspace.sample();
    install_and_import(workspace, &godot, &addon, &project)?;
    if !has_display() {
        println!("There is no display, so each demo is rendered to a picture");
        let pictures = workspace.target.join("demo");
        gallery::render(workspace, &godot, &project, &pictures, &["--stills"])?;
        println!("The pictures are in {}", pictures.display());
        return Ok(());
    }
    if godot.draws_in_software() {
        println!("This Godot draws in software. For your graphics card, set GODOT to one from godotengine.org.");
    }
    // The sample is silent, so a machine with no sound card need not complain.
    run(godot.command().args(["--audio-driver", "Dummy", "--path"]).arg(project).args(editor.then_some("--editor")))
}

pub fn bench(workspace: &Workspace, filter: Option<&str>, renderer: Option<&str>) -> Result<()> {
    let (godot, addon) = prepare(workspace, Profile::Release)?;
    let project = imported_copy(workspace, &godot, &addon)?;
    for renderer in RENDERERS.into_iter().filter(|&name| renderer.is_none_or(|chosen| chosen == name)) {
        println!("\nBenchmark on {renderer}");
        let run = godot.drawn(project.path(), workspace.log(&format!("bench {renderer}")), Screen::Desktop, renderer);
        let run = run.args(["-s", "bench/run.gd", "--"]).args(filter).without_time_limit();
        run.finish(|line| println!("{line}"))?.ensure_clean()?;
    }
    Ok(())
}
