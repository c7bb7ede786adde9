//! Where things are, and how to call the programs that work on them.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
}

impl Workspace {
    pub fn locate() -> Result<Self> {
        let metadata = output(cargo().args(["metadata", "--no-deps", "--format-version=1"]))?;
        let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
        let path = |key: &str| metadata[key].as_str().map(PathBuf::from).context("cargo metadata names no folders");
        Ok(Self { root: path("workspace_root")?, target: path("target_directory")? })
    }

    pub fn cargo(&self, arguments: &[&str]) -> Command {
        let mut command = cargo();
        command.current_dir(&self.root).args(arguments);
        command
    }

    pub fn sample(&self) -> PathBuf {
        self.root.join("godot_project")
    }

    /// The file that keeps the output of the latest Godot run of this name.
    pub fn log(&self, name: &str) -> PathBuf {
        self.target.join("logs").join(format!("{}.log", name.replace(['/', ' '], "_")))
    }
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// A folder outside the checkout that goes when the value does.
pub fn scratch() -> Result<TempDir> {
    TempDir::with_prefix("limelight-").context("cannot make a temporary folder")
}

/// Runs a program that prints to the terminal.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {}", describe(command)))?;
    ensure!(status.success(), "{} failed ({status})", describe(command));
    Ok(())
}

/// Runs a program quietly and returns its standard output. If it fails, the error holds all that it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let result =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot start {}", describe(command)))?;
    let [printed, complaints] = [&result.stdout, &result.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(result.status.success(), "{} failed ({})\n{printed}{complaints}", describe(command), result.status);
    Ok(printed.into_owned())
}

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    format!("`{}`", words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "))
}
