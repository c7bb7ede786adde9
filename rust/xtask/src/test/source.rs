//! The checks that read the source: formatting, lints, types and Rust's unit tests.

use std::process::Command;

use anyhow::{Result, ensure};

use super::{Suite, engine, shipping};
use crate::tools;
use crate::workspace::output;

const GDTOOLKIT: &[&str] = &["gdtoolkit==4.5.0"];

pub fn run(suite: &Suite) -> Result<()> {
    let cargo = |arguments: &str| output(suite.workspace.cargo(&[]).args(arguments.split(' '))).map(drop);
    suite.check("source/rustfmt", || cargo("fmt --all --check"));
    suite.check("source/gdlint", || gdlint(suite));
    suite.check("source/gdscript_types", || load_scripts(suite));
    suite.check("source/clippy", || cargo("clippy --quiet --workspace --all-targets -- --deny warnings"));
    if let Err(error) = unit_tests(suite) {
        suite.tally.fail("unit tests", &error);
    }
    // Here, because it copies the build folder, to which the checks above write.
    suite.check("source/clone_and_install", || shipping::clone_and_install(suite));
    Ok(())
}

fn gdlint(suite: &Suite) -> Result<()> {
    let mut gdlint = Command::new(tools::python_programs(GDTOOLKIT)?.join("gdlint"));
    output(gdlint.current_dir(&suite.workspace.root).arg("godot_project")).map(drop)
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
