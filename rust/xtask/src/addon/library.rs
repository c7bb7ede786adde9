//! Builds the native library, for this machine or for release on any platform.

use std::collections::BTreeMap;
use std::env::{self, consts};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::workspace::{Workspace, run};
use crate::{files, tools};

const ZIG: &[&str] = &["cargo-zigbuild==0.24.1", "ziglang==0.15.2"];
/// The oldest that Godot's own Linux builds start on.
const LINKED_GLIBC: &str = "2.28";

pub type Libraries = BTreeMap<Platform, Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Platform {
    #[value(name = "linux-x86_64")]
    LinuxX86_64,
    LinuxArm64,
    #[value(name = "windows-x86_64")]
    WindowsX86_64,
    #[value(name = "macos-x86_64")]
    MacosX86_64,
    MacosArm64,
    AndroidArm64,
}

impl Platform {
    pub fn host() -> Result<Self> {
        let processor = consts::ARCH.replace("aarch64", "arm64");
        Self::from_str(&format!("{}-{processor}", consts::OS), false)
            .ok()
            .with_context(|| format!("Limelight has no build for {} on {processor}", consts::OS))
    }

    /// Godot's feature tags for the system and the processor, and Rust's name for both.
    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::LinuxX86_64 => ("linux", "x86_64", "x86_64-unknown-linux-gnu"),
            Self::LinuxArm64 => ("linux", "arm64", "aarch64-unknown-linux-gnu"),
            Self::WindowsX86_64 if cfg!(windows) => ("windows", "x86_64", "x86_64-pc-windows-msvc"),
            Self::WindowsX86_64 => ("windows", "x86_64", "x86_64-pc-windows-gnullvm"),
            Self::MacosX86_64 => ("macos", "x86_64", "x86_64-apple-darwin"),
            Self::MacosArm64 => ("macos", "arm64", "aarch64-apple-darwin"),
            Self::AndroidArm64 => ("android", "arm64", "aarch64-linux-android"),
        }
    }

    pub fn feature_tags(self) -> String {
        let (system, processor, _) = self.names();
        format!("{system}.{processor}")
    }

    /// The library's name in the addon. An export puts libraries side by side, so no two may share one.
    pub fn file_name(self) -> String {
        self.library_named(&format!("limelight.{}", self.feature_tags()))
    }

    fn library_named(self, name: &str) -> String {
        match self.names().0 {
            "windows" => format!("{name}.dll"),
            "macos" => format!("lib{name}.dylib"),
            _ => format!("lib{name}.so"),
        }
    }

    fn read_built(self, folder: &Path) -> Result<Vec<u8>> {
        let path = folder.join(self.library_named("limelight"));
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }
}

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

/// A library for this machine, made with nothing but Rust.
pub fn for_host(workspace: &Workspace, profile: Profile) -> Result<Libraries> {
    let (profile, folder) = match profile {
        Profile::Debug => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    let host = Platform::host()?;
    println!("Building the {folder} library; the first build takes a few minutes");
    run(&mut workspace.cargo(&["build", "--package=limelight", "--profile", profile]))?;
    Ok([(host, host.read_built(&workspace.target.join(folder))?)].into())
}

/// Libraries that also load on old systems.
pub fn for_release(workspace: &Workspace, platforms: &[Platform]) -> Result<Libraries> {
    let build = |platform: Platform| {
        let (_, _, triple) = platform.names();
        println!("Building {}; the first build takes several minutes", platform.file_name());
        run(&mut release_command(workspace, platform)?)?;
        Ok((platform, platform.read_built(&workspace.target.join(triple).join("release"))?))
    };
    platforms.iter().copied().map(build).collect()
}

fn release_command(workspace: &Workspace, platform: Platform) -> Result<Command> {
    let (system, _, triple) = platform.names();
    let mut command = match system {
        "linux" => linked_by_zig(workspace, &format!("{triple}.{LINKED_GLIBC}"))?,
        _ if system == consts::OS || system == "android" => {
            workspace.cargo(&["build", "--release", "--package=limelight", "--target", triple])
        }
        _ => linked_by_zig(workspace, triple)?,
    };
    command.env("MACOSX_DEPLOYMENT_TARGET", "11.0");
    // Players don't all have the Visual C++ runtime.
    command.env("CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS", "-Ctarget-feature=+crt-static");
    // Newer Android devices have pages of 16 kB.
    command.env("CARGO_TARGET_AARCH64_LINUX_ANDROID_RUSTFLAGS", "-Clink-arg=-Wl,-z,max-page-size=16384");
    Ok(command)
}

fn linked_by_zig(workspace: &Workspace, target: &str) -> Result<Command> {
    let programs = tools::python_programs(ZIG)?;
    let mut command = Command::new(programs.join("cargo-zigbuild"));
    let path = env::var_os("PATH").unwrap_or_default();
    command.env("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?);
    command.current_dir(&workspace.root).args(["rustc", "--release", "--package=limelight", "--target", target]);
    if target.contains("windows") {
        // Zig doesn't get rustc's list of exports, and without one it exports even the C runtime's `atexit`.
        let exports = workspace.target.join("exports.def");
        files::write_one(&exports, "EXPORTS\ngdext_rust_init\n")?;
        command.arg("--").arg(format!("-Clink-arg={}", exports.display()));
    } else if target.contains("darwin") {
        // Zig leaves no room in the header for a signature, and names the library by its path on this machine.
        command.args([
            "--",
            "-Clink-arg=-Wl,-headerpad,0x1000",
            "-Clink-arg=-Wl,-install_name,@rpath/liblimelight.dylib",
        ]);
    }
    Ok(command)
}

/// Libraries that `package` built earlier, perhaps on other machines.
pub fn from_folder(folder: &Path) -> Result<Libraries> {
    let mut libraries = Libraries::new();
    for &platform in Platform::value_variants() {
        let path = folder.join(platform.file_name());
        if path.exists() {
            libraries.insert(platform, fs::read(path)?);
        }
    }
    let example = Platform::LinuxX86_64.file_name();
    ensure!(!libraries.is_empty(), "{} holds no library with a name such as {example}", folder.display());
    Ok(libraries)
}
