//! The engine tests with the Windows library, under Wine on any other system.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::{Suite, engine};
use crate::addon::platform::Platform;
use crate::addon::toolchain;
use crate::godot::{Godot, Screen, program_in};
use crate::tools::{self, Tool};
use crate::workspace::output;

const HOW_TO_GET: &str = "set GODOT_WINDOWS to a Godot for Windows that prints to its console, of the same version";
const QUIET: [(&str, &str); 2] = [("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml=")];
/// With threads, the software renderer of Mesa 22.3 can read a picture back before it has finished drawing it.
const DRAW_IN_ORDER: (&str, &str) = ("LP_NUM_THREADS", "0");
/// Rust's standard library imports this function from a DLL that Wine 8 lacks.
const RANDOM_BYTES: &str = "
unsigned char __stdcall SystemFunction036(void *buffer, unsigned long length);
__declspec(dllexport) int __stdcall ProcessPrng(void *buffer, unsigned long long length) {
    return SystemFunction036(buffer, (unsigned long)length);
}
";

pub fn run(suite: &Suite) -> Result<()> {
    let Some(program) = program_in("GODOT_WINDOWS")? else {
        suite.tally.skip("[windows]", HOW_TO_GET);
        return Ok(());
    };
    let mut godot = Godot::at(program);
    let prefix = if cfg!(windows) { None } else { Some(wine_prefix()?) };
    if let Some(prefix) = &prefix {
        let mut environment = vec![("WINEPREFIX", prefix.into())];
        for (name, value) in QUIET.into_iter().chain([DRAW_IN_ORDER]) {
            environment.push((name, value.into()));
        }
        godot = godot.started_by("wine", environment);
    }
    let project = engine::project_for(suite, Platform::WINDOWS_X86_64, "")?;
    let log = |name| suite.workspace.log(name);
    let runs = [
        ("windows headless", godot.headless(project.path(), log("windows headless"))),
        ("windows", godot.drawn(project.path(), log("windows"), Screen::Private, "gl_compatibility")),
    ];
    for (name, run) in runs {
        if let Some(prefix) = &prefix {
            // Wine's server stays for a while, and keeps the screen that it started with, or the lack of one.
            output(Command::new("wineserver").arg("--wait").env("WINEPREFIX", prefix))?;
        }
        let run = run.args(["--resolution", engine::WINDOW, "--path", ".", "-s", "tests/run.gd", "--"]);
        let run = run.args([engine::COPIED_DOCS, engine::EMULATED_TEST_LIMIT]).args(engine::arguments(suite));
        engine::count(suite, name, run.with_time_limit(engine::EMULATED_TIME_LIMIT), "")?;
    }
    Ok(())
}

fn wine_prefix() -> Result<PathBuf> {
    tools::require(&[Tool::Wine])?;
    tools::cached("wine", |prefix| {
        println!("Setting up Wine in {}", prefix.display());
        output(Command::new("wine").args(["wineboot", "--init"]).env("WINEPREFIX", prefix).envs(QUIET))?;
        let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let source = prefix.join("random_bytes.c");
            crate::files::write_one(&source, RANDOM_BYTES)?;
            let compile = ["cc", "-target", "x86_64-windows-gnu", "-shared", "-ladvapi32", "-o"];
            output(toolchain::zig()?.args(compile).arg(library).arg(source))?;
        }
        Ok(())
    })
}
