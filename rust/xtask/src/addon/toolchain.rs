//! Points Cargo at what other platforms need: Zig, Emscripten, Android's NDK and Rust's standard library.

use std::env::{self, consts};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools;
use crate::workspace::output;

const ZIG: &[&str] = &["cargo-zigbuild==0.24.1", "ziglang==0.15.2"];
const EMSCRIPTEN: &str = "4.0.9";
/// The version of Binaryen to use. The one that conda-forge's Emscripten brings is too old for Rust's output.
const BINARYEN: &str = "121";
/// Android 7, the oldest that Godot runs on.
const ANDROID_API: u32 = 24;
const RUST_SOURCES: &str = "lib/rustlib/src/rust/library";

pub fn cargo_with_zig() -> Result<Command> {
    let programs = tools::python_programs(ZIG)?;
    let mut command = Command::new(programs.join("cargo-zigbuild"));
    command.env("PATH", env::join_paths([programs].into_iter().chain(search_path()))?);
    Ok(command)
}

pub fn zig() -> Result<Command> {
    let mut command = Command::new(tools::python_programs(ZIG)?.join("python"));
    command.args(["-m", "ziglang"]);
    Ok(command)
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

/// Makes a build use the Emscripten on `PATH`, or else one from conda-forge.
pub fn use_emscripten(cargo: &mut Command) -> Result<()> {
    if let Ok(emcc) = which::which("emcc") {
        println!("Using {}", output(Command::new(emcc).arg("--version"))?.lines().next().unwrap_or_default());
        return Ok(());
    }
    let script = if cfg!(windows) { r"emsdk\emsdk" } else { "emsdk/emsdk" };
    let activate = if cfg!(windows) { r"emsdk\emsdk_env.bat" } else { "source emsdk/emsdk_env.sh" };
    let by_hand = format!(
        "the web library needs Emscripten. Install it, then run this again in the same terminal:\n\n    \
         git clone https://github.com/emscripten-core/emsdk\n    {script} install {EMSCRIPTEN}\n    \
         {script} activate {EMSCRIPTEN}\n    {activate}\n\nIt could not be set up from conda-forge"
    );
    let programs = tools::conda_package("emscripten", EMSCRIPTEN, &[]).context(by_hand.clone())?.join("bin");
    cargo.env("EM_BINARYEN_ROOT", tools::conda_package("binaryen", BINARYEN, &[]).context(by_hand)?);
    cargo.env("EMSDK_PYTHON", programs.join("python"));
    // Last, so that its compilers don't replace this machine's in build scripts.
    cargo.env("PATH", env::join_paths(search_path().into_iter().chain([programs]))?);
    println!("Using Emscripten {EMSCRIPTEN}");
    Ok(())
}

pub fn use_android_linker(cargo: &mut Command, triple: &str) -> Result<()> {
    let variable = format!("CARGO_TARGET_{}_LINKER", triple.to_uppercase().replace('-', "_"));
    if env::var_os(&variable).is_none() {
        let ndk = env::var_os("ANDROID_NDK_HOME")
            .context("an Android library needs the NDK. Install it with Android Studio, and set ANDROID_NDK_HOME")?;
        let host = consts::OS.replace("macos", "darwin");
        let ending = if cfg!(windows) { ".cmd" } else { "" };
        let linker = format!("toolchains/llvm/prebuilt/{host}-x86_64/bin/{triple}{ANDROID_API}-clang{ending}");
        cargo.env(variable, Path::new(&ndk).join(linker));
    }
    Ok(())
}

/// Gets a target's standard library from rustup, or else has Cargo build it from its source.
pub fn ensure_standard_library(cargo: &mut Command, triple: &str) -> Result<()> {
    if in_toolchain(&format!("lib/rustlib/{triple}"), ["target", "add", triple])? {
        return Ok(());
    }
    build_standard_library(cargo, "std,panic_unwind")
}

/// Has Cargo build the standard library. It calls this unstable, but a stable Rust does it when told to.
pub fn build_standard_library(cargo: &mut Command, crates: &str) -> Result<()> {
    cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_STD", crates);
    if !in_toolchain(RUST_SOURCES, ["component", "add", "rust-src"])? {
        let version = output(Command::new("rustc").arg("--version"))?;
        let sources = tools::conda_package("rust-src", version.split(' ').nth(1).unwrap_or_default(), &["--no-deps"]);
        let sources = sources.context("this library needs Rust's sources: run `rustup component add rust-src`")?;
        cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", sources.join(RUST_SOURCES));
    }
    Ok(())
}

/// Whether Rust's folder has `path`, after asking rustup for it if need be.
fn in_toolchain(path: &str, rustup_arguments: [&str; 3]) -> Result<bool> {
    let root = output(Command::new("rustc").args(["--print", "sysroot"]))?;
    Ok(Path::new(root.trim()).join(path).exists() || output(Command::new("rustup").args(rustup_arguments)).is_ok())
}

#[cfg(test)]
mod tests {
    use super::EMSCRIPTEN;

    #[test]
    fn the_workflow_and_the_manual_name_this_emscripten() {
        assert!(include_str!("../../../../.github/workflows/build.yml").contains(&format!("version: {EMSCRIPTEN}")));
        assert!(include_str!("../../../../docs/platforms.md").contains(&format!("linked by Emscripten {EMSCRIPTEN}")));
    }
}
