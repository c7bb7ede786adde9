//! Builds the native library, for this machine or for release on any platform.

use std::collections::BTreeMap;
use std::env::{self, consts};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::platform::Platform;
use super::{bindings, toolchain};
use crate::files;
use crate::workspace::{Workspace, output, run};

/// The oldest glibc that Godot's own Linux builds start on.
const LINKED_GLIBC: &str = "2.28";
const WEB_FLAGS: &[&str] = &[
    "-Cpanic=abort",
    "-Clink-arg=-sSIDE_MODULE=2",
    "-Zdefault-visibility=hidden",
    "-Zlink-native-libraries=no",
    "-Zlocation-detail=none",
];
const WEB_THREAD_FLAGS: &[&str] = &["-Clink-arg=-pthread", "-Ctarget-feature=+atomics,+bulk-memory"];

pub type Libraries = BTreeMap<Platform, Vec<u8>>;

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
    let mut command = workspace.cargo(&["rustc", "--package=limelight", "--profile", profile]);
    bindings::use_pruned(workspace, &mut command, "threads")?;
    command.arg("--");
    if profile == "release" {
        command.args(stripping(host));
    }
    run(&mut command)?;
    Ok([(host, read_built(host, &workspace.target.join(folder))?)].into())
}

/// Libraries that also load on old systems.
pub fn for_release(workspace: &Workspace, platforms: &[Platform]) -> Result<Libraries> {
    // All commands are made first, so that a missing tool shows before the first long build.
    let mut commands = Vec::new();
    for &platform in platforms {
        commands.push((platform, release_command(workspace, platform)?));
    }
    let mut libraries = Libraries::new();
    for (platform, mut command) in commands {
        println!("Building {}; the first build takes several minutes", platform.file_name());
        run(&mut command)?;
        let folder = workspace.target.join(platform.triple).join(profile_of(platform));
        libraries.insert(platform, read_built(platform, &folder)?);
    }
    Ok(libraries)
}

/// Checks that the library compiles for a platform. It needs neither the platform's linker nor its SDK.
pub fn type_check(workspace: &Workspace, platform: Platform) -> Result<()> {
    let mut command = workspace.cargo(&["check", "--quiet", "--package=limelight", "--target", platform.triple]);
    bindings::use_pruned(workspace, &mut command, "threads")?;
    toolchain::ensure_standard_library(&mut command, platform.triple)?;
    output(&mut command).map(drop)
}

pub fn add_missing(workspace: &Workspace, libraries: &mut Libraries, platform: Platform) -> Result<()> {
    if !libraries.contains_key(&platform) {
        libraries.extend(for_release(workspace, &[platform])?);
    }
    Ok(())
}

/// The arguments for rustc that strip a library. Cargo.toml says why Apple's libraries are left to the linker.
fn stripping(platform: Platform) -> &'static [&'static str] {
    match platform.system {
        "macos" | "ios" => &["-Clink-arg=-Wl,-S", "-Clink-arg=-Wl,-x"],
        _ => &["-Cstrip=symbols"],
    }
}

fn profile_of(platform: Platform) -> &'static str {
    if platform.system == "web" { "web" } else { "release" }
}

fn read_built(platform: Platform, folder: &Path) -> Result<Vec<u8>> {
    let path = folder.join(platform.library_named("limelight"));
    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn release_command(workspace: &Workspace, platform: Platform) -> Result<Command> {
    let Platform { system, triple, .. } = platform;
    ensure!(system != "ios" || consts::OS == "macos", "the iOS library needs Xcode: build it on a Mac");
    let by_zig = system == "linux" || (system != consts::OS && matches!(system, "windows" | "macos"));
    let mut command = if by_zig { toolchain::cargo_with_zig()? } else { workspace.cargo(&[]) };
    let target = if system == "linux" { format!("{triple}.{LINKED_GLIBC}") } else { triple.into() };
    command.current_dir(&workspace.root).args([
        "rustc",
        "--package=limelight",
        "--profile",
        profile_of(platform),
        "--target",
        &target,
    ]);
    let threads = if platform == Platform::WEB_NOTHREADS { "web-nothreads" } else { "threads" };
    bindings::use_pruned(workspace, &mut command, threads)?;
    if system == "web" {
        return for_the_web(command, platform == Platform::WEB_THREADS);
    }
    if system == "android" {
        toolchain::use_android_linker(&mut command, triple)?;
    }
    toolchain::ensure_standard_library(&mut command, triple)?;
    command.env("MACOSX_DEPLOYMENT_TARGET", "11.0").env("IPHONEOS_DEPLOYMENT_TARGET", "14.0");
    if system == "windows" && !by_zig {
        // Players don't all have the Visual C++ runtime. In Cargo's own variable, RUSTFLAGS would displace this.
        command.env("RUSTFLAGS", env::var("RUSTFLAGS").unwrap_or_default() + " -Ctarget-feature=+crt-static");
    }
    let link_arguments = match system {
        "windows" if by_zig => {
            // Zig doesn't get rustc's list of exports, and without one it exports even the C runtime's `atexit`.
            let exports = workspace.target.join("exports.def");
            if !exports.exists() {
                files::write_one(&exports, "EXPORTS\ngdext_rust_init\n")?;
            }
            vec![exports.display().to_string()]
        }
        // Room in the header for a signature, and a name that is not the library's path on this machine.
        "macos" | "ios" => vec!["-Wl,-headerpad,0x1000".into(), "-Wl,-install_name,@rpath/liblimelight.dylib".into()],
        // Newer devices have pages of 16 kB.
        "android" => vec!["-Wl,-z,max-page-size=16384".into()],
        _ => Vec::new(),
    };
    command
        .arg("--")
        .args(stripping(platform))
        .args(link_arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    Ok(command)
}

fn for_the_web(mut command: Command, threads: bool) -> Result<Command> {
    toolchain::use_emscripten(&mut command)?;
    // The standard library that rustup offers unwinds by exceptions, which Godot's templates don't support.
    toolchain::build_standard_library(&mut command, "std,panic_abort")?;
    command.env("CARGO_UNSTABLE_BUILD_STD_FEATURES", "optimize_for_size");
    // This variable outranks all other sources of flags. A user's are meant for native code, so they are left out.
    let flags = [WEB_FLAGS, if threads { WEB_THREAD_FLAGS } else { &[] }].concat();
    command.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    command.arg("--").args(stripping(Platform::WEB_THREADS));
    if threads {
        // Binaryen's optimizer takes many minutes over gdext's full table of methods.
        command.arg("-Clink-arg=-O1");
    }
    Ok(command)
}

/// Libraries that `package` built earlier, perhaps on other machines.
pub fn from_folder(folder: &Path) -> Result<Libraries> {
    let mut libraries = Libraries::new();
    for platform in Platform::BUILT {
        let path = folder.join(platform.file_name());
        if path.exists() {
            libraries.insert(platform, fs::read(path)?);
        }
    }
    let example = Platform::LINUX_X86_64.file_name();
    ensure!(!libraries.is_empty(), "{} holds no library with a name such as {example}", folder.display());
    Ok(libraries)
}

/// The same libraries, with the two for macOS joined into one, since Godot exports for both processors by default.
pub fn joined(libraries: &Libraries) -> Result<Libraries> {
    let mut libraries = libraries.clone();
    let halves = [Platform::MACOS_X86_64, Platform::MACOS_ARM64];
    if halves.iter().all(|half| libraries.contains_key(half)) {
        let (mut writer, mut universal) = (fat_macho::FatWriter::new(), Vec::new());
        for half in halves.iter().filter_map(|half| libraries.remove(half)) {
            writer.add(half).context("a macOS library is damaged; build it again")?;
        }
        writer.write_to(&mut universal)?;
        libraries.insert(Platform::MACOS_UNIVERSAL, universal);
    }
    Ok(libraries)
}
