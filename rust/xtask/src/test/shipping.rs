//! Follows a user's steps outside the checkout, and measures what the game then draws.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use super::Suite;
use crate::addon::install::{OnConflict, install};
use crate::addon::platform::Platform;
use crate::addon::{self, FOLDER, MANIFEST, package, record};
use crate::files;
use crate::godot::run::Run;
use crate::godot::{Godot, Screen, log};
use crate::workspace::{output, scratch};

/// The time limit of a game, since one whose script doesn't compile would wait for ever.
const TIME_LIMIT: Duration = Duration::from_secs(300);
/// The user's game, which keeps this path in their project.
const GAME: &str = "tests/shipping";

pub fn run(suite: &Suite) -> Result<()> {
    suite.check("shipping/zip_and_moved_folder", || zip_and_moved_folder(suite));
    suite.check("shipping/upgrade", || upgrade(suite));
    suite.check("shipping/first_launch_of_the_editor", || first_launch(suite));
    suite.check("shipping/faulty_exports_say_why", || faulty_exports(suite));
    if cfg!(target_os = "linux") {
        suite.check("shipping/export_all_resources", || export(suite, "All resources", "forward_plus"));
        suite.check("shipping/export_selected_scenes", || export(suite, "Selected scenes", "gl_compatibility"));
        suite.check("shipping/export_filtered_folder", || export(suite, "Filtered folder", "gl_compatibility"));
    } else {
        suite.tally.skip("shipping/export", "the exported games are for Linux");
    }
    Ok(())
}

/// Unpacks the zip over an older copy, as in an upgrade, and then moves the folder.
fn zip_and_moved_folder(suite: &Suite) -> Result<()> {
    let project = Project::new(suite, "zip")?;
    install(&older_copy(suite), project.path(), OnConflict::Refuse)?;
    let mut zip = ZipArchive::new(Cursor::new(package::zip(suite.workspace, &suite.addon)?))?;
    zip.extract(project.path())?;
    project.list_and_import(FOLDER)?;
    project.play()?;
    ensure!(zip.file_names().all(|path| path.starts_with(FOLDER)), "the zip has files outside {FOLDER}");
    let demos = zip.file_names().filter(|path| path.ends_with(".tscn"));
    let run = suite.godot.headless(project.path(), project.log("demos"));
    ensure_passes(run.args(["-s", &format!("{GAME}/load.gd"), "--"]).args(demos))?;
    samples_are_exported_only_if_used(&project)?;

    // As a teammate gets it from version control, which leaves out .godot.
    fs::rename(project.path().join(FOLDER), project.path().join("moved effects"))?;
    fs::remove_dir_all(project.path().join(".godot"))?;
    project.list_and_import("moved effects")?;
    project.play()
}

fn samples_are_exported_only_if_used(project: &Project) -> Result<()> {
    project.add_presets()?;
    let packed = || {
        let pack = scratch()?;
        let run =
            project.suite.godot.headless(project.path(), project.log("pack")).args(["--export-pack", "All resources"]);
        run.args([pack.path().join("game.zip")]).finish(|_| ())?.ensure_clean()?;
        let zip = ZipArchive::new(fs::File::open(pack.path().join("game.zip"))?)?;
        // An imported file is stored under another folder.
        let has = |part| zip.file_names().any(|path| path.contains(part));
        anyhow::Ok(["game.tscn", "/examples/", "/demos/", "balloon.svg"].map(has))
    };
    ensure!(packed()? == [true, false, false, false], "an unused sample is exported");
    let example = format!("res://{FOLDER}/examples/old_film/old_film.tscn");
    for file in ["user.gd", "user.scn", "user.res"] {
        if file == "user.gd" {
            files::write_one(&project.path().join(file), format!("const FILM = \"{example}\"\n"))?;
        } else {
            let run = project.suite.godot.headless(project.path(), project.log("save"));
            let run = run.args(["-s", &format!("{GAME}/save_binary.gd"), "--", &format!("res://{file}"), &example]);
            run.finish(|_| ())?.ensure_clean()?;
        }
        ensure!(packed()? == [true, true, false, false], "of the samples, {file} needs the examples alone");
        fs::remove_file(project.path().join(file))?;
    }
    Ok(())
}

/// A made-up older addon, in which every file differs, and one is gone from today's.
fn older_copy(suite: &Suite) -> files::Files {
    let mut older = suite.addon.clone();
    for (_, content) in older.iter_mut().filter(|(path, _)| !record::is_sidecar(path)) {
        content.push(b'\n');
    }
    older.insert("shaders/retired.gdshader".into(), "shader_type canvas_item;\n".into());
    record::add(&mut older);
    older
}

fn upgrade(suite: &Suite) -> Result<()> {
    let project = Project::new(suite, "upgrade")?;
    install(&older_copy(suite), project.path(), OnConflict::Refuse)?;
    suite.godot.import(project.path(), project.log("import"))?;

    let users_files = || files::read_except(project.path(), &[".godot", "addons"]);
    let before = users_files()?;
    let installed = install(&suite.addon, project.path(), OnConflict::Refuse)?;
    ensure!(installed.notes.len() == 1, "only the retired shader deserves a note: {:?}", installed.notes);
    let present = files::read(&installed.folder)?;
    let stale =
        present.iter().find(|&(path, content)| !record::is_sidecar(path) && suite.addon.get(path) != Some(content));
    ensure!(stale.is_none(), "{:?} is left from the older copy", stale.map(|(path, _)| path));
    suite.godot.import(project.path(), project.log("import again"))?;
    ensure!(users_files()? == before, "the upgrade changed the user's files");
    project.play()
}

fn first_launch(suite: &Suite) -> Result<()> {
    let (project, caches) = (Project::new(suite, "first launch")?, scratch()?);
    install(&suite.addon, project.path(), OnConflict::Refuse)?;
    let run = suite.godot.headless(project.path(), project.log("editor")).with_caches_in(caches.path());
    run.args(["--import"]).finish(|_| ())?.ensure_clean()
}

fn export(suite: &Suite, preset: &str, renderer: &str) -> Result<()> {
    let (godot, template) = suite.godot.with_template()?;
    let project = Project::new(suite, preset)?;
    install(&suite.addon, project.path(), OnConflict::Refuse)?;
    fs::copy(template, project.path().join("template"))?;
    project.add_presets()?;

    // As a build server gets it from version control. The export imports it.
    fs::remove_dir_all(project.path().join(".godot"))?;
    let exported = scratch()?;
    let game = exported.path().join("game.x86_64");
    let run = godot.headless(project.path(), project.log("export")).args(["--export-release", preset]);
    // With any extension, Godot 4.6 crashes as it quits from such a first import, so only its log is judged.
    let complaints = log::complaints(&run.args([&game]).finish(|_| ())?.text);
    ensure!(complaints.is_empty(), "the export logged {complaints:?}");
    let log = project.log("game");
    drop(project);
    play(&godot.exported(game), exported.path(), log, renderer)
}

/// Exports packs with faulty presets. A pack needs no template, and goes through the same check as a game.
fn faulty_exports(suite: &Suite) -> Result<()> {
    let project = Project::new(suite, "faulty exports")?;
    let host = Platform::host()?;
    let libraries = [(host, suite.libraries[&host].clone()), (Platform::WEB_NOTHREADS, vec![0])].into();
    install(&addon::stage(suite.workspace, &libraries)?, project.path(), OnConflict::Refuse)?;
    project.add_presets()?;
    for (preset, causes) in [
        ("Web with faults", &["Extensions Support is off", "Thread Support is on", "excludes res://addons"][..]),
        ("macOS", &["no library for macos-"]),
        ("Android", &["--target android-arm64", "no library for android-arm32"]),
    ] {
        let run = suite.godot.headless(project.path(), project.log(preset)).args(["--export-pack", preset, "game.pck"]);
        let printed = run.finish(|_| ())?.text;
        let is_said = |cause: &&str| printed.lines().any(|line| line.contains("Limelight: ") && line.contains(cause));
        ensure!(causes.iter().all(is_said), "{preset} should have printed {causes:?}:\n{printed}");
    }
    Ok(())
}

/// Tests the last commit, so it also finds a file that was never added.
pub fn clone_and_install(suite: &Suite) -> Result<()> {
    let project = Project::new(suite, "clone")?;
    let clone = scratch()?;
    output(Command::new("git").args(["clone", "--no-local", "--depth=1"]).args([&suite.workspace.root, clone.path()]))?;

    // Starting from our build saves minutes. Cargo rebuilds the extension, and each crate that differs from ours.
    for folder in ["rust/core", "rust/xtask"] {
        let (ours, cloned) = (suite.workspace.root.join(folder), clone.path().join(folder));
        if files::read(&ours)? == files::read(&cloned)? {
            files::copy(&ours, &cloned)?;
        }
    }
    for folder in ["debug/.fingerprint", "debug/build", "debug/deps"] {
        files::copy(&suite.workspace.target.join(folder), &clone.path().join("target").join(folder))?;
    }
    let mut install = suite.workspace.cargo(&["xtask", "install", "--debug"]);
    output(install.arg(project.path()).current_dir(clone.path()).env("CARGO_TARGET_DIR", clone.path().join("target")))?;
    drop(clone);
    // With no import first: `install` leaves a project that runs as it is.
    project.play()
}

/// A user's project with one scene and no addon yet.
struct Project<'a> {
    suite: &'a Suite<'a>,
    name: &'a str,
    folder: TempDir,
}

impl<'a> Project<'a> {
    fn new(suite: &'a Suite, name: &'a str) -> Result<Self> {
        let folder = scratch()?;
        files::write(&folder.path().join(GAME), &files::read(&suite.workspace.sample().join(GAME))?)?;
        let settings = format!("config_version=5\n\n[application]\n\nrun/main_scene=\"res://{GAME}/game.tscn\"\n");
        files::write_one(&folder.path().join("project.godot"), settings)?;
        Ok(Self { suite, name, folder })
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn log(&self, step: &str) -> PathBuf {
        self.suite.workspace.log(&format!("shipping {} {step}", self.name.to_lowercase()))
    }

    fn add_presets(&self) -> Result<()> {
        Ok(fs::rename(self.path().join(GAME).join("export_presets.cfg"), self.path().join("export_presets.cfg"))?)
    }

    /// Lists the extension and imports the project, as docs/platforms.md advises for a build server.
    fn list_and_import(&self, addon: &str) -> Result<()> {
        files::write_one(&self.path().join(".godot/extension_list.cfg"), format!("res://{addon}/{MANIFEST}\n"))?;
        self.suite.godot.import(self.path(), self.log("editor"))
    }

    fn play(&self) -> Result<()> {
        play(&self.suite.godot, self.path(), self.log("game"), "gl_compatibility")
    }
}

fn play(godot: &Godot, folder: &Path, log: PathBuf, renderer: &str) -> Result<()> {
    ensure_passes(godot.drawn(folder, log, Screen::Private, renderer).args(["--resolution", "320x180"]))
}

/// Runs a script that reports as `tests/run.gd` does, and fails unless all of it passes.
pub fn ensure_passes(run: Run) -> Result<()> {
    let finished = run.with_time_limit(TIME_LIMIT).finish(|_| ())?;
    finished.ensure_clean()?;
    let results = log::results(&finished.text);
    ensure!(results.failures.is_empty(), "{}", results.failures.join("; "));
    ensure!(results.complete && results.passed > 0, "Godot quit before anything was checked:\n{}", finished.text);
    Ok(())
}
