//! The checks that read the source: formatting, lints, types and Rust's unit tests.

use std::process::Command;

use anyhow::{Result, ensure};

use super::tally::Tally;
use super::{Options, Suite, engine, shipping};
use crate::addon::platform::Platform;
use crate::addon::{bindings, library};
use crate::workspace::{Workspace, output};
use crate::{files, tools};

const GDTOOLKIT: &[&str] = &["gdtoolkit==4.5.0"];

/// Runs the checks that need no library. They use the core that its build leaves idle.
pub fn run_early(workspace: &Workspace, options: &Options, tally: &Tally) {
    if options.includes("source/rustfmt") {
        tally.check("source/rustfmt", || output(&mut workspace.cargo(&["fmt", "--all", "--check"])).map(drop));
    }
    if options.includes("source/gdlint") {
        tally.check("source/gdlint", || gdlint(workspace));
    }
    if options.includes("source/thread_locals") {
        tally.check("source/thread_locals", || ensure_one_thread_local(workspace));
    }
}

pub fn run(suite: &Suite) -> Result<()> {
    if let Err(error) = unit_tests(suite) {
        suite.tally.fail("unit tests", &error);
    }
    if suite.options.quick {
        return Ok(());
    }
    suite.check("source/gdscript_types", || load_scripts(suite));
    suite.check("source/clippy", || {
        let mut clippy = suite.workspace.cargo(&["clippy", "--quiet", "--workspace", "--all-targets"]);
        bindings::use_pruned(suite.workspace, &mut clippy, "threads")?;
        output(clippy.args(["--", "--deny", "warnings"])).map(drop)
    });
    // This comes last, because it copies the build folder, to which the checks above write.
    suite.check("source/clone_and_install", || shipping::clone_and_install(suite));
    Ok(())
}

/// Type-checks the platforms that only the workflow can link.
pub fn type_check_phones(suite: &Suite) -> Result<()> {
    for platform in Platform::named(&["android".into(), "ios".into()]) {
        suite.check(&format!("phones/{}", platform.name()), || library::type_check(suite.workspace, platform));
    }
    Ok(())
}

fn gdlint(workspace: &Workspace) -> Result<()> {
    let mut gdlint = Command::new(tools::python_programs(GDTOOLKIT)?.join("gdlint"));
    output(gdlint.current_dir(&workspace.root).arg("godot_project")).map(drop)
}

/// A thread-local with a destructor keeps the library loaded, which prevents a hot reload. No engine test can show that
/// on Linux, where gdext works around it.
fn ensure_one_thread_local(workspace: &Workspace) -> Result<()> {
    for (path, source) in files::read(&workspace.root.join("rust/extension/src"))? {
        let has_one = String::from_utf8_lossy(&source).contains("thread_local!");
        ensure!(!has_one || path == "runtime/shared.rs", "{path} has a thread-local; use `runtime::shared`");
    }
    Ok(())
}

/// Loads each script. The project's settings make an untyped declaration an error, which shows only then.
fn load_scripts(suite: &Suite) -> Result<()> {
    let project = engine::project(suite)?;
    let scripts = suite.sample.keys().filter(|path| path.ends_with(".gd") && !path.starts_with("tests/"));
    let run = suite.godot.headless(project.path(), suite.workspace.log("gdscript_types"));
    shipping::ensure_passes(run.args(["-s", "tests/shipping/load.gd", "--"]).args(scripts))
}

/// Runs the unit tests of the core and of this tool. The extension has none: its tests run in the engine.
fn unit_tests(suite: &Suite) -> Result<()> {
    println!("Running the unit tests");
    let arguments = ["test", "--workspace", "--exclude=limelight", "--no-fail-fast", "--", suite.filter()];
    let run = suite.workspace.cargo(&arguments).output()?;
    let printed = String::from_utf8_lossy(&run.stdout);
    let mut passed = 0;
    let mut failures = Vec::new();
    for result in printed.lines().filter_map(|line| line.strip_prefix("test ")) {
        if let Some(name) = result.strip_suffix(" ... ok") {
            println!("[unit] PASS {name}");
            passed += 1;
        } else if let Some(name) = result.strip_suffix(" ... FAILED") {
            failures.push(format!("[unit] {name}: {}", failure_report(&printed, name)));
        }
    }
    let explained = !failures.is_empty();
    suite.tally.add(passed, failures);
    ensure!(run.status.success() || explained, "{}", String::from_utf8_lossy(&run.stderr));
    ensure!(passed > 0 || !suite.filter().is_empty(), "no test ran");
    Ok(())
}

/// The first paragraph of what a failed unit test printed.
fn failure_report<'a>(printed: &'a str, name: &str) -> &'a str {
    let Some((_, report)) = printed.split_once(&format!("---- {name} stdout ----\n")) else { return "" };
    report.trim_start().split("\n\n").next().unwrap_or_default()
}
