//! Installs the programs that a task needs, or names the one command that does.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};

use crate::files;
use crate::workspace::output;

/// A program from the system's packages.
#[derive(Clone, Copy)]
pub enum Tool {
    Chromium,
    Git,
    Patchelf,
    Python,
    Wine,
    Xdotool,
    Xvfb,
}

/// A Python that runs. On Windows, `python3` and `python` may be stubs that only open the store.
fn python() -> Option<Command> {
    let works = |name: &&str| output(Command::new(name).args(["-c", "import ensurepip"])).is_ok();
    ["python3", "python", "py"].into_iter().find(works).map(Command::new)
}

pub fn is_root() -> bool {
    output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0")
}

impl Tool {
    fn package(self) -> &'static str {
        match self {
            Self::Chromium => "chromium",
            Self::Git => "git",
            Self::Patchelf => "patchelf",
            Self::Python => "python3-venv",
            Self::Wine => "wine wine64 libgl1 libgl1-mesa-dri libglx-mesa0",
            Self::Xdotool => "xdotool",
            Self::Xvfb => "xvfb",
        }
    }

    fn is_missing(self) -> bool {
        match self {
            Self::Python => python().is_none(),
            Self::Wine => which::which("wine").is_err(),
            Self::Xdotool | Self::Xvfb if !cfg!(target_os = "linux") => false,
            Self::Xvfb => which::which("Xvfb").is_err(),
            _ => which::which(self.package()).is_err(),
        }
    }
}

pub fn require(tools: &[Tool]) -> Result<()> {
    // Passes run side by side, and a second apt-get fails instead of waiting.
    static INSTALLING: Mutex<()> = Mutex::new(());
    let _turn = INSTALLING.lock().unwrap_or_else(PoisonError::into_inner);
    let missing: Vec<_> = tools.iter().filter(|tool| tool.is_missing()).map(|tool| tool.package()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    if which::which("apt-get").is_err() {
        bail!("install these (by their names in Debian), then run this again: {names}");
    }
    if !is_root() {
        bail!("some programs are missing. Install them, then run this again:\n\n    sudo apt-get install {names}");
    }
    println!("Installing {names}");
    output(Command::new("apt-get").arg("update"))?;
    let install = ["install", "--yes", "--no-install-recommends"];
    output(Command::new("apt-get").args(install).args(names.split(' ')).env("DEBIAN_FRONTEND", "noninteractive"))?;
    Ok(())
}

/// The folder with the programs of these Python packages, in an environment of their own.
pub fn python_programs(requirements: &[&str]) -> Result<PathBuf> {
    let programs = if cfg!(windows) { "Scripts" } else { "bin" };
    let environment = cached(&requirements.join("_").replace("==", "-"), |environment| {
        require(&[Tool::Python])?;
        println!("Installing {} into {}", requirements.join(" "), environment.display());
        output(python().context("Python 3 is not on PATH")?.args(["-m", "venv"]).arg(environment))?;
        output(Command::new(environment.join(programs).join("pip")).arg("install").args(requirements))?;
        Ok(())
    })?;
    Ok(environment.join(programs))
}

/// The folder of an environment of its own that has this package of conda-forge's.
pub fn conda_package(name: &str, version: &str, options: &[&str]) -> Result<PathBuf> {
    let folder = cached(&format!("{name}-{version}"), |folder| {
        let conda = ["micromamba", "mamba", "conda"].iter().find_map(|program| which::which(program).ok());
        let mut create = Command::new(conda.context("none of micromamba, mamba and conda is on PATH")?);
        println!("Installing {name} {version} into {}", folder.display());
        create.args(["create", "--yes", "--override-channels", "--channel=conda-forge", "--prefix"]);
        output(create.arg(folder.join("env")).args(options).arg(format!("{name}={version}"))).map(drop)
    })?;
    Ok(folder.join("env"))
}

/// A folder in the user's cache that `fill` has filled to the end, in this run or an earlier one.
pub fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let caches = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let caches = caches.or_else(|| Some(env::home_dir()?.join(".cache"))).context("set XDG_CACHE_HOME to a folder")?;
    let cache = caches.join("limelight");
    fs::create_dir_all(&cache).with_context(|| format!("cannot make {}", cache.display()))?;
    let lock = File::create(cache.join(format!("{name}.lock")))?;
    lock.lock()?;
    let folder = cache.join(name);
    let complete = folder.join("complete");
    if !complete.exists() {
        files::clear(&folder)?;
        fill(&folder)?;
        File::create(complete)?;
    }
    Ok(folder)
}
