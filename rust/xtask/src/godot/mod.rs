//! Finds Godot, runs it, and reads what it printed.

mod debian;
pub mod log;
pub mod run;
mod screen;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools::{self, Tool};
use crate::workspace::output;
pub use screen::{Screen, has_display};

pub const RENDERERS: [&str; 3] = ["forward_plus", "mobile", "gl_compatibility"];

/// Major and minor.
pub type Version = (u32, u32);
pub const OLDEST_FOR_ADDON: Version = (4, 4);
/// The tests use `Logger`, and the sample's settings exempt them from typing by folder.
pub const OLDEST_FOR_TESTS: Version = (4, 6);

#[derive(Clone)]
pub struct Godot {
    program: PathBuf,
    environment: Vec<(&'static str, OsString)>,
    /// The release template for Linux, if one is known.
    template: Option<PathBuf>,
}

impl Godot {
    /// From `$GODOT`, else `PATH`, else Debian's packages. Takes the task's other tools, so that a user who may
    /// not install them is given one command for all.
    pub fn find(oldest: Version, tools: &[Tool]) -> Result<Self> {
        let (major, minor) = oldest;
        if let Some(program) = env::var_os("GODOT").filter(|program| !program.is_empty()) {
            let godot = Self::at(which::which(&program).with_context(|| format!("$GODOT is {program:?}"))?);
            ensure!(godot.version()? >= oldest, "$GODOT is {program:?}, which is older than Godot {major}.{minor}");
            return tools::require(tools).map(|()| godot);
        }
        let mut on_path = ["godot", "godot4"].iter().filter_map(|name| which::which(name).ok()).map(Self::at);
        if let Some(godot) = on_path.find(|godot| godot.version().is_ok_and(|version| version >= oldest)) {
            return tools::require(tools).map(|()| godot);
        }
        debian::godot(tools)?.with_context(|| {
            format!(
                "Godot {major}.{minor} or newer was not found. Get it from https://godotengine.org/download, \
                 then put it on PATH as `godot` or set GODOT to the program's path"
            )
        })
    }

    fn at(program: PathBuf) -> Self {
        let environment = vec![("GODOT_SILENCE_ROOT_WARNING", "1".into())];
        Self { program, environment, template: env::var_os("GODOT_TEMPLATE").map(PathBuf::from) }
    }

    fn version(&self) -> Result<Version> {
        let printed = output(self.command().arg("--version"))?;
        printed.lines().find_map(parse_version).with_context(|| format!("{} is not Godot", self.program.display()))
    }

    /// An editor and the release template that matches it.
    pub fn with_template(&self) -> Result<(Self, PathBuf)> {
        let godot = if self.template.is_some() { Some(self.clone()) } else { debian::godot(&[])? };
        godot
            .and_then(|godot| Some((godot.clone(), godot.template?)))
            .context("set GODOT_TEMPLATE to the Linux release export template of your Godot's version")
    }

    /// A game that this Godot exported, on the same drivers.
    pub fn exported(&self, program: PathBuf) -> Self {
        Self { program, ..self.clone() }
    }

    pub fn draws_in_software(&self) -> bool {
        self.environment.iter().any(|(name, _)| *name == debian::SOFTWARE_SWITCH)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.envs(self.environment.iter().cloned());
        command
    }
}

fn parse_version(line: &str) -> Option<Version> {
    let mut numbers = line.trim().split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_by_number() {
        assert_eq!(parse_version("4.4.stable.official.4c311cbee"), Some((4, 4)));
        assert!(parse_version("4.10.1.stable.mono").unwrap() > OLDEST_FOR_TESTS);
        assert_eq!(parse_version("usage: godot. See the manual."), None);
    }
}
