//! Finds Godot, runs it, and reads what it printed.

mod debian;
pub mod log;
pub mod run;
mod screen;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::tools::{self, Tool};
use crate::workspace::{Workspace, output};
pub use screen::{Screen, has_display};

pub const RENDERERS: [&str; 3] = ["forward_plus", "mobile", "gl_compatibility"];

const IN_MAC_APP: &str = "Contents/MacOS/Godot";

/// An engine's major and minor version.
pub type Version = (u32, u32);
pub const OLDEST_FOR_ADDON: Version = (4, 4);
/// The first version in which the sample's settings can exempt the tests' folder from typing.
pub const OLDEST_FOR_TYPE_CHECK: Version = (4, 6);

#[derive(Clone)]
pub struct Godot {
    program: PathBuf,
    /// The program that starts Godot, such as Wine.
    starter: Option<&'static str>,
    environment: Vec<(&'static str, OsString)>,
    /// The release template for Linux, if one is known.
    template: Option<PathBuf>,
    /// Where the software drivers are, if it was unpacked with its own.
    libraries: Option<PathBuf>,
}

impl Godot {
    /// Finds Godot in `$GODOT`, else on `PATH`, else in Debian's packages. Takes the task's other tools, so that a user who may
    /// not install them is given one command for all.
    pub fn find(oldest: Version, tools: &[Tool]) -> Result<Self> {
        let (major, minor) = oldest;
        if let Some(program) = env::var_os("GODOT").filter(|program| !program.is_empty()) {
            // On a Mac, the program is inside the folder that looks like one.
            let found = which::which(&program).or_else(|_| which::which(Path::new(&program).join(IN_MAC_APP)));
            let godot = Self::at(std::path::absolute(found.with_context(|| format!("$GODOT is {program:?}"))?)?);
            ensure!(godot.version()? >= oldest, "$GODOT is {program:?}, which is older than Godot {major}.{minor}");
            tools::require(tools)?;
            return Ok(godot);
        }
        let names = ["godot", "godot4", &format!("/Applications/Godot.app/{IN_MAC_APP}")];
        for program in names.iter().filter_map(|name| which::which(name).ok()) {
            let godot = Self::at(program);
            if godot.version().is_ok_and(|version| version >= oldest) {
                tools::require(tools)?;
                return Ok(godot);
            }
        }
        debian::godot(tools)?.with_context(|| {
            format!(
                "Godot {major}.{minor} or newer was not found. Get it from https://godotengine.org/download, \
                 then put it on PATH as `godot` or set GODOT to the program's path"
            )
        })
    }

    pub fn at(program: PathBuf) -> Self {
        // Under RUST_BACKTRACE alone, a debug library would record a backtrace for every borrow.
        let backtraces = env::var_os("RUST_LIB_BACKTRACE").unwrap_or("0".into());
        let environment = vec![("GODOT_SILENCE_ROOT_WARNING", "1".into()), ("RUST_LIB_BACKTRACE", backtraces)];
        let template = env::var_os("GODOT_TEMPLATE").map(PathBuf::from);
        Self { program, starter: None, environment, template, libraries: None }
    }

    pub fn started_by(mut self, starter: &'static str, environment: Vec<(&'static str, OsString)>) -> Self {
        self.environment.extend(environment);
        Self { starter: Some(starter), ..self }
    }

    /// The same Godot, with Mesa's software drivers set up for tests.
    pub fn for_tests_on(&self, renderer: &str) -> Self {
        let mut godot = self.clone();
        // The drivers take longer to optimise a shader than a test draws with it.
        godot.environment.push(("GALLIVM_PERF", "nopt".into()));
        if renderer == "gl_compatibility" {
            // With threads, the OpenGL driver now and then hands over a picture that it has not finished.
            godot.environment.push(("LP_NUM_THREADS", "0".into()));
        }
        godot
    }

    pub fn version(&self) -> Result<Version> {
        self.version_line().map(|line| parse_version(&line).unwrap_or_default())
    }

    /// The name of the folder of its export templates, such as `4.6.3.stable`.
    pub fn release_name(&self) -> Result<String> {
        self.version_line().map(|line| release_name(&line))
    }

    fn version_line(&self) -> Result<String> {
        let printed = output(self.command().arg("--version"))?;
        let line = printed.lines().find(|line| parse_version(line).is_some());
        line.map(str::to_owned).with_context(|| format!("{} is not Godot", self.program.display()))
    }

    /// An editor and the release template that matches it.
    pub fn with_template(&self) -> Result<(Self, PathBuf)> {
        let how_to_get = "set GODOT_TEMPLATE to the Linux release export template of your Godot's version";
        let godot = if self.template.is_some() { self.clone() } else { debian::godot(&[])?.context(how_to_get)? };
        let template = godot.template.clone().context(how_to_get)?;
        Ok((godot, template))
    }

    /// A game that this Godot exported, on the same drivers.
    pub fn exported(&self, program: PathBuf) -> Self {
        Self { program, ..self.clone() }
    }

    /// The engine that `$GODOT_RUNTIME` names, on the same drivers. It runs projects that this Godot has imported.
    pub fn runtime(&self, workspace: &Workspace) -> Result<Option<Self>> {
        let Some(program) = program_in("GODOT_RUNTIME")? else { return Ok(None) };
        let Some(libraries) = &self.libraries else { return Ok(Some(self.exported(program))) };
        let copy = workspace.target.join("runtime").join(program.file_name().unwrap_or_default());
        files::copy_one(&program, &copy)?;
        debian::use_libraries(&copy, libraries)?;
        Ok(Some(self.exported(copy)))
    }

    pub fn draws_in_software(&self) -> bool {
        self.libraries.is_some()
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if let Some(starter) = self.starter {
            command = Command::new(starter);
            command.arg(&self.program);
        }
        command.envs(self.environment.iter().cloned());
        command
    }
}

/// The file that an environment variable names, if it is set.
pub fn program_in(variable: &str) -> Result<Option<PathBuf>> {
    let Some(path) = env::var_os(variable).filter(|path| !path.is_empty()) else { return Ok(None) };
    ensure!(Path::new(&path).is_file(), "${variable} is {path:?}, which is not a file");
    Ok(Some(std::path::absolute(path)?))
}

fn parse_version(line: &str) -> Option<Version> {
    let mut numbers = line.trim().split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

fn release_name(version_line: &str) -> String {
    let parts: Vec<_> = version_line.trim().split('.').collect();
    let numbers = parts.iter().take_while(|part| part.parse::<u32>().is_ok()).count();
    let length = numbers + 1 + usize::from(parts.contains(&"mono"));
    parts[..length.min(parts.len())].join(".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_by_number() {
        assert_eq!(parse_version("4.4.stable.official.4c311cbee"), Some((4, 4)));
        assert!(parse_version("4.10.1.stable.mono").unwrap() > OLDEST_FOR_TYPE_CHECK);
        assert_eq!(release_name("4.4.stable.official.4c311cbee"), "4.4.stable");
        assert_eq!(release_name("4.6.3.stable.mono.official.1"), "4.6.3.stable.mono");
        assert_eq!(parse_version("usage: godot. See the manual."), None);
    }
}
