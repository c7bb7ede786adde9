//! Opens `tests/support/web_page.html` in headless Chromium, and reads its console as a log of Godot's.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::godot::run::Run;
use crate::tools::{self, Tool};

const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];
const OPTIONS: &str = "--headless --enable-logging=stderr --use-angle=swiftshader --enable-unsafe-swiftshader \
    --disable-gpu-watchdog --disable-hang-monitor --disable-frame-rate-limit --window-size=1280,900 --no-first-run \
    --disable-quic --disable-background-networking --disable-component-update --disable-sync \
    --disable-dev-shm-usage --remote-debugging-port=0";
/// The page puts this before each line of Godot's, and prints the other alone once Godot has stopped.
const FROM_GODOT: &str = "godot> ";
const STOPPED: &str = "The page has stopped";
/// The browser's advice on speed, which it gives for tests that read pixels back.
const HARMLESS: [&str; 1] = ["GPU stall due to ReadPixels"];

/// Finds the browser in `$CHROMIUM`, else on `PATH`, else in the system's packages.
pub fn find() -> Result<PathBuf> {
    if let Some(program) = env::var_os("CHROMIUM").filter(|program| !program.is_empty()) {
        return which::which(&program).with_context(|| format!("$CHROMIUM is {program:?}"));
    }
    let on_path = || NAMES.iter().find_map(|name| which::which(name).ok());
    if on_path().is_none() {
        tools::require(&[Tool::Chromium]).context("set CHROMIUM to the path of Chromium or Chrome")?;
    }
    on_path().context("Chromium is not on PATH")
}

/// Opens a page in the browser. `profile` is an empty folder.
pub fn open(program: &Path, profile: &Path, address: &str, log: PathBuf) -> Run {
    let mut command = Command::new(program);
    command.args(OPTIONS.split(' ')).arg(format!("--user-data-dir={}", profile.display()));
    // These would hide its own SwiftShader from it.
    command.env_remove("VK_DRIVER_FILES").env_remove("VK_LOADER_DRIVERS_SELECT");
    // Chromium won't start as root with its sandbox, as in a container.
    if tools::is_root() {
        command.arg("--no-sandbox");
    }
    command.arg(address);
    Run::new(command, log).translated(console_line).until(STOPPED)
}

/// Turns a line of the console into one of a log. Whatever Godot didn't print is an error, since WebGL's faults reach
/// only the console.
fn console_line(line: &str) -> Option<String> {
    let (_, quoted) = line.split_once(":CONSOLE")?.1.split_once("] \"")?;
    let message = quoted.rsplit_once("\", source: ").map_or(quoted, |(message, _)| message);
    match message.strip_prefix(FROM_GODOT) {
        Some(printed) => Some(printed.into()),
        None if message == STOPPED => Some(message.into()),
        None if HARMLESS.iter().any(|advice| message.contains(advice)) => None,
        None => Some(format!("ERROR: in the browser: {message}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::godot::log;

    #[test]
    fn godots_lines_pass_through_and_the_browsers_own_are_errors() {
        let console = |text| console_line(&format!("[1:1:0/0:INFO:CONSOLE:9] \"{text}\", source: http://a/ (9)"));
        assert_eq!(console("godot> PASS \"a\" (1 ms)").unwrap(), "PASS \"a\" (1 ms)");
        for fault in ["[.WebGL-0x1] GL_INVALID_OPERATION: Feedback loop formed", "Uncaught TypeError: x is null"] {
            assert_eq!(log::complaints(&console(fault).unwrap()).len(), 1);
        }
        assert_eq!(console_line("[1:1:0/0:ERROR:dbus/bus.cc:408] Failed to connect to the bus"), None);
    }
}
