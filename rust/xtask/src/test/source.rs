//! The checks that read the source: formatting, lints, types and Rust's unit tests.

use std::process::Command;

use anyhow::{Result, ensure};

use super::tally::Tally;
use super::{Options, Suite, engine, shipping};
use crate::addon::platform::Platform;
use crate::addon::{bindings, library};
use crate::tools;
use crate::workspace::{Workspace, output};

const GDTOOLKIT: &[&str] = &["gdtoolkit==4.5.0"];

/// These need no library, so they use the core that its build leaves idle.
pub fn run_early(workspace: &Workspace, options: &Options, tally: &Tally) {
    if options.includes("source/rustfmt") {
        tally.check("source/rustfmt", || output(&mut workspace.cargo(&["fmt", "--all", "--check"])).map(drop));
    }
    if options.includes("source/gdlint") {
        tally.check("source/gdlint", || gdlint(workspace));
    }
}

pub fn run(suite: &Suite) -> Result<()> {
    suite.check("source/gdscript_types", || load_scripts(suite));
    suite.check("source/clippy", || {
        let mut clippy = suite.workspace.cargo(&["clippy", "--quiet", "--workspace", "--all-targets"]);
        bindings::use_pruned(suite.workspace, &mut clippy, "threads")?;
        output(clippy.args(["--", "--deny", "warnings"])).map(drop)
    });
    if let Err(error) = unit_tests(suite) {
        suite.tally.fail("unit tests", &error);
    }
    // Here, because it copies the build folder, to which the checks above write.
    suite.check("source/clone_and_install", || shipping::clone_and_install(suite));
    Ok(())
}

/// The platforms that only the workflow can link.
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

/// The project's settings make an untyped declaration an error, which shows when a script is loaded.
fn load_scripts(suite: &Suite) -> Result<()> {
    let project = engine::project(suite)?;
    let scripts = suite.sample.keys().filter(|path| path.ends_with(".gd") && !path.starts_with("tests/"));
    let run = suite.godot.headless(project.path(), suite.workspace.log("gdscript_types"));
    shipping::ensure_passes(run.args(["-s", "tests/shipping/load.gd", "--"]).args(scripts))
}

/// The extension has none: its tests run in the engine.
fn unit_tests(suite: &Suite) -> Result<()> {
    println!("Running the unit tests");
    let arguments = ["test", "--workspace", "--exclude=limelight", "--no-fail-fast", "--", suite.filter()];
    let run = suite.workspace.cargo(&arguments).output()?;
    let printed = String::from_utf8_lossy(&run.stdout);
    let ended = |result| printed.lines().filter_map(move |line| line.strip_prefix("test ")?.strip_suffix(result));
    let passed = ended(" ... ok").inspect(|name| println!("[unit] PASS {name}")).count();
    let failure = |name| {
        let report = printed.split(&format!("---- {name} stdout ----\n")).nth(1).unwrap_or_default();
        format!("[unit] {name}: {}", report.trim_start().split("\n\n").next().unwrap_or_default())
    };
    let failures: Vec<_> = ended(" ... FAILED").map(failure).collect();
    let explained = !failures.is_empty();
    suite.tally.add(passed, failures);
    ensure!(run.status.success() || explained, "{}", String::from_utf8_lossy(&run.stderr));
    ensure!(passed > 0 || !suite.filter().is_empty(), "no test ran");
    Ok(())
}
