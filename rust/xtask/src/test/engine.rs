//! The passes of `tests/run.gd`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::{Pass, Suite};
use crate::addon::platform::Platform;
use crate::addon::{self, library};
use crate::godot::run::Run;
use crate::godot::{RENDERERS, Screen, log};
use crate::workspace::scratch;
use crate::{files, sample};

pub const WINDOW: &str = "640x360";
/// The time limit of a whole pass in a browser or under Wine, on a software renderer.
pub const EMULATED_TIME_LIMIT: Duration = Duration::from_secs(3600);
/// The time limit of each test there, as an argument for `tests/run.gd`.
pub const EMULATED_TEST_LIMIT: &str = "--time-limit=600";
/// Where `project_for` puts the pages whose code the tests run.
pub const COPIED_DOCS: &str = "--docs=res://manual";

/// The quick run leaves out the tests whose names hold one of these.
const SLOW_TESTS: &[&str] = &[
    "demos/",
    "docs/",
    "play/",
    "robustness/",
    "projector/atlas",
    "projector/direct",
    "projector/refresh",
    "focus/silence",
    "focus/tour_hand",
    "_freeze/",
    "in Arabic",
];

const EDITOR_AUTOLOAD: &str = "\n[autoload]\n\nEditorStart=\"*res://tests/support/editor_start.gd\"\n";
const PHYSICAL_UNITS: &str = "[rendering]\n\nlights_and_shadows/use_physical_light_units=true\n";
/// With a render thread, Godot 4.6 fails to shut its rendering device down and leaks two objects, even in an empty project.
/// `--verbose` names each leak, so any other is still a fault.
const THREADED_EXCUSES: &str = "
EXPECTED: This function (finalize) can only be called from the render thread.
EXPECTED: ObjectDB instances leaked at exit (run with --verbose for details).
EXPECTED: Leaked instance: Object
EXPECTED: Leaked instance: Object
";

pub fn run(suite: &Suite, pass: Pass) -> Result<()> {
    let name = pass.name();
    let project = project(suite)?;
    let log = suite.workspace.log(&name);
    let script = ["-s", "tests/run.gd"];
    let run = match pass {
        Pass::Headless => suite.runtime.headless(project.path(), log.clone()).args(script),
        Pass::Editor => {
            let settings = [&suite.sample["project.godot"], EDITOR_AUTOLOAD.as_bytes()].concat();
            // Without this import, the editor would read each copied file again, and draw its whole window for each step of progress.
            suite.godot.import(project.path(), suite.workspace.log("editor_import"))?;
            files::write_one(&project.path().join("project.godot"), settings)?;
            let run = suite.godot.drawn(project.path(), log.clone(), Screen::Private, "gl_compatibility");
            run.args(["--resolution", "1600x900", "--editor"])
        }
        _ => test_window(suite, project.path(), log.clone(), &name).args(script),
    };
    let run =
        run.args(["--", &format!("--docs={}", suite.workspace.root.display()), &format!("--log={}", log.display())]);
    count(suite, &name, run.args(arguments(suite)), "")
}

/// Runs the tests that ask for it with a separate render thread. Compatibility gets only those that name it: there
/// Godot 4.6 can crash when it draws new glyphs on that thread, even in an empty project.
pub fn run_with_render_thread(suite: &Suite) -> Result<()> {
    let project = project(suite)?;
    for (renderer, only, excuses) in [
        ("forward_plus", "--only=threaded", THREADED_EXCUSES),
        ("gl_compatibility", "--only=threaded_on_compatibility", ""),
    ] {
        let name = format!("threaded_{renderer}");
        let log = suite.workspace.log(&name);
        let run = test_window(suite, project.path(), log.clone(), renderer);
        let run = run.args(["--render-thread", "separate", "--verbose", "-s", "tests/run.gd", "--", only]);
        let run = run.args([format!("--log={}", log.display())]);
        count(suite, &name, run.args(arguments(suite)), excuses)?;
    }
    Ok(())
}

/// Runs the tests of physical light units. They need a pass of their own, since the engine reads that setting only as it
/// starts.
pub fn run_with_physical_units(suite: &Suite) -> Result<()> {
    let project = project(suite)?;
    files::write_one(&project.path().join("override.cfg"), PHYSICAL_UNITS)?;
    for renderer in RENDERERS {
        let name = format!("physical_units_{renderer}");
        let log = suite.workspace.log(&name);
        let run = test_window(suite, project.path(), log.clone(), renderer);
        let run = run.args(["-s", "tests/run.gd", "--", &format!("--log={}", log.display())]);
        count(suite, &name, run.args(arguments(suite)), "")?;
    }
    Ok(())
}

fn test_window(suite: &Suite, project: &Path, log: PathBuf, renderer: &str) -> Run {
    let godot = suite.runtime.for_tests_on(renderer);
    godot.drawn(project, log, Screen::Private, renderer).args(["--resolution", WINDOW])
}

/// A copy of the imported sample that no other pass writes to.
pub fn project(suite: &Suite) -> Result<TempDir> {
    let project = scratch()?;
    files::write(project.path(), &suite.sample)?;
    Ok(project)
}

/// An imported sample for another platform, whose engine can't read the checkout.
pub fn project_for(suite: &Suite, platform: Platform, settings: &str) -> Result<TempDir> {
    let mut libraries = suite.libraries.clone();
    library::add_missing(suite.workspace, &mut libraries, platform)?;
    let addon = addon::stage(suite.workspace, &libraries)?;
    let settings = [sample::FOR_TRIMMED_ENGINES, settings].concat();
    let project = sample::imported_copy_with(suite.workspace, &suite.godot, &addon, &settings)?;
    let mut pages = files::read_except(&suite.workspace.root, &["target", ".git", "godot_project", "rust", "images"])?;
    pages.retain(|path, _| path.ends_with(".md"));
    files::write(&project.path().join("manual"), &pages)?;
    Ok(project)
}

/// The user's filter and options, for `tests/run.gd`.
pub fn arguments(suite: &Suite) -> Vec<String> {
    let options = suite.options;
    let mut arguments = Vec::new();
    if options.quick {
        arguments.push(format!("--except={}", SLOW_TESTS.join(",")));
    }
    if !options.engine_options.is_empty() {
        arguments.push("--time-limit=0".into());
        arguments.extend(options.engine_options.iter().cloned());
    }
    arguments.extend(options.filter.clone());
    arguments
}

/// Adds the results of a run of `tests/run.gd` to the tally.
pub fn count(suite: &Suite, name: &str, run: Run, excuses: &str) -> Result<()> {
    let run = if suite.options.engine_options.is_empty() { run } else { run.without_time_limit() };
    let mut finished = run.finish(|line| {
        if log::is_result(line) {
            println!("[{name}] {line}");
        }
    })?;
    let results = log::results(&finished.text);
    suite.tally.add(results.passed, results.failures.iter().map(|failure| format!("[{name}] {failure}")));
    suite.tally.add_skipped(results.skipped);
    finished.text += excuses;
    finished.ensure_clean()?;
    ensure!(results.complete, "Godot quit before the tests ended; see {}", finished.log.display());
    ensure!(results.passed + results.failures.len() > 0 || !suite.filter().is_empty(), "no test ran");
    Ok(())
}
