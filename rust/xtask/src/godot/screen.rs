//! Where a Godot run draws.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy)]
pub enum Screen {
    /// On Linux, one that nobody sees and no stray pointer crosses. Elsewhere, the desktop.
    Private,
    /// The desktop, with its graphics card, if there is one.
    Desktop,
}

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// An X server that stops when the value goes.
pub struct Xvfb(Child);

impl Screen {
    /// Makes `godot` draw here, for as long as the result is kept.
    pub(super) fn attach(self, godot: &mut Command) -> Result<Option<Xvfb>> {
        if !cfg!(target_os = "linux") || matches!(self, Self::Desktop) && has_display() {
            return Ok(None);
        }
        // The server picks a free number, and prints it once it is ready.
        let arguments = ["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"];
        let server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Xvfb(server.context("cannot start Xvfb")?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().context("Xvfb has no output")?).read_line(&mut number)?;
        ensure!(!number.is_empty(), "`Xvfb {}` stopped at once; run it to see why", arguments.join(" "));
        godot.env("DISPLAY", format!(":{}", number.trim())).env_remove("WAYLAND_DISPLAY");
        Ok(Some(server))
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
