//! The passes of `tests/run.gd`.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use tempfile::TempDir;

use super::{Pass, Suite};
use crate::files;
use crate::godot::{Screen, log};
use crate::workspace::scratch;

const EDITOR_AUTOLOAD: &str = "\n[autoload]\n\nEditorStart=\"*res://tests/support/editor_start.gd\"\n";
/// With a render thread, Godot 4.6 prints these at exit even for an empty project. The tests count objects themselves.
const THREADED_EXCUSES: &str = "
EXPECTED: This function (finalize) can only be called from the render thread.
EXPECTED: ObjectDB instances leaked at exit (run with --verbose for details).
";

pub fn run(suite: &Suite, pass: Pass) {
    let name = pass.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
    let filter = match (pass, suite.filter()) {
        (Pass::Threaded, "") => name.as_str(),
        (Pass::Threaded, filter) if !filter.contains(&name) => return,
        (_, filter) => filter,
    };
    println!("[{name}] Starting");
    let start = Instant::now();
    if let Err(error) = run_and_count(suite, pass, &name, filter) {
        suite.tally.fail(&format!("[{name}]"), &error);
    }
    println!("[{name}] Took {} s", start.elapsed().as_secs());
}

/// A copy of the imported sample that no other pass writes to.
pub fn project(suite: &Suite) -> Result<TempDir> {
    let project = scratch()?;
    files::write(project.path(), &suite.sample)?;
    Ok(project)
}

fn run_and_count(suite: &Suite, pass: Pass, name: &str, filter: &str) -> Result<()> {
    let project = project(suite)?;
    let log = suite.workspace.log(name);
    let drawn = |renderer, size| {
        suite.godot.drawn(project.path(), log.clone(), Screen::Private, renderer).args(["--resolution", size])
    };
    let script = ["-s", "tests/run.gd"];
    let run = match pass {
        Pass::Headless => suite.godot.headless(project.path(), log.clone()).args(script),
        Pass::Editor => {
            let settings = [&suite.sample["project.godot"], EDITOR_AUTOLOAD.as_bytes()].concat();
            files::write_one(&project.path().join("project.godot"), settings)?;
            drawn("gl_compatibility", "1600x900").args(["--editor"])
        }
        Pass::Threaded => drawn("forward_plus", "640x360").args(["--render-thread", "separate"]).args(script),
        _ => drawn(name, "640x360").args(script),
    };
    let options = &suite.options.engine_options;
    let run = if options.is_empty() { run } else { run.without_time_limit() };
    let docs = format!("--docs={}", suite.workspace.root.display());
    let run = run.args(["--", &docs]).args(options).args((!filter.is_empty()).then_some(filter));
    let mut finished = run.finish(|line| {
        if log::is_result(line) {
            println!("[{name}] {line}");
        }
    })?;

    let results = log::results(&finished.text);
    let count = results.passed + results.failures.len();
    suite.tally.add(results.passed, results.failures.iter().map(|failure| format!("[{name}] {failure}")));
    if pass == Pass::Threaded {
        finished.text += THREADED_EXCUSES;
    }
    finished.ensure_clean()?;
    ensure!(results.complete, "Godot quit before the tests ended; see {}", log.display());
    ensure!(count > 0 || !filter.is_empty(), "no test ran");
    Ok(())
}
