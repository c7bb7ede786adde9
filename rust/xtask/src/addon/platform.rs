//! The platforms that a library is built for, and their names in Godot and in Rust.

use std::env::consts;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Platform {
    /// Godot's feature tag for the system.
    pub system: &'static str,
    /// Godot's feature tag for the processor; on the web, for threads.
    pub variant: &'static str,
    pub triple: &'static str,
}

const fn platform(system: &'static str, variant: &'static str, triple: &'static str) -> Platform {
    Platform { system, variant, triple }
}

impl Platform {
    pub const LINUX_X86_64: Self = platform("linux", "x86_64", "x86_64-unknown-linux-gnu");
    pub const LINUX_ARM64: Self = platform("linux", "arm64", "aarch64-unknown-linux-gnu");
    pub const WINDOWS_X86_64: Self = platform(
        "windows",
        "x86_64",
        if cfg!(windows) { "x86_64-pc-windows-msvc" } else { "x86_64-pc-windows-gnullvm" },
    );
    pub const MACOS_X86_64: Self = platform("macos", "x86_64", "x86_64-apple-darwin");
    pub const MACOS_ARM64: Self = platform("macos", "arm64", "aarch64-apple-darwin");
    /// This one is not built, but joined from the two above.
    pub const MACOS_UNIVERSAL: Self = platform("macos", "universal", "");
    pub const WEB_NOTHREADS: Self = platform("web", "nothreads", "wasm32-unknown-emscripten");
    pub const WEB_THREADS: Self = platform("web", "threads", "wasm32-unknown-emscripten");

    pub const BUILT: [Self; 10] = [
        Self::LINUX_X86_64,
        Self::LINUX_ARM64,
        Self::WINDOWS_X86_64,
        Self::MACOS_X86_64,
        Self::MACOS_ARM64,
        Self::WEB_NOTHREADS,
        Self::WEB_THREADS,
        platform("android", "arm64", "aarch64-linux-android"),
        platform("android", "x86_64", "x86_64-linux-android"),
        platform("ios", "arm64", "aarch64-apple-ios"),
    ];

    pub fn host() -> Result<Self> {
        let processor = consts::ARCH.replace("aarch64", "arm64");
        let host = Self::BUILT.into_iter().find(|built| built.system == consts::OS && built.variant == processor);
        host.with_context(|| format!("Limelight has no build for {} on {processor}", consts::OS))
    }

    /// What `--target` takes: a system, for all its libraries, or one of them.
    pub fn names() -> PossibleValuesParser {
        let mut names: Vec<_> = Self::BUILT.iter().flat_map(|built| [built.system.into(), built.name()]).collect();
        names.sort();
        names.dedup();
        PossibleValuesParser::new(names)
    }

    pub fn named(names: &[String]) -> Vec<Self> {
        let is_named = |built: &Self| names.iter().any(|name| name == built.system || *name == built.name());
        Self::BUILT.into_iter().filter(is_named).collect()
    }

    pub fn name(self) -> String {
        format!("{}-{}", self.system, self.variant)
    }

    /// The key in the manifest. `single` keeps an engine with double precision from loading the library.
    pub fn feature_tags(self) -> String {
        match (self.system, self.variant) {
            // A running Mac has only its own processor's tag.
            (system, "universal") => format!("{system}.single"),
            ("web", threads) => format!("web.{threads}.wasm32.single"),
            (system, processor) => format!("{system}.{processor}.single"),
        }
    }

    /// The library's name in the addon. An export puts libraries side by side, so no two may share one.
    pub fn file_name(self) -> String {
        self.library_named(&format!("limelight.{}.{}", self.system, self.variant))
    }

    pub fn library_named(self, name: &str) -> String {
        match self.system {
            "windows" => format!("{name}.dll"),
            "macos" | "ios" => format!("lib{name}.dylib"),
            "web" => format!("{name}.wasm"),
            _ => format!("lib{name}.so"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_names_all_its_libraries_and_none_comes_twice() {
        let names = ["web", "web-threads", "macos-arm64"].map(String::from);
        assert_eq!(Platform::named(&names), [Platform::MACOS_ARM64, Platform::WEB_NOTHREADS, Platform::WEB_THREADS]);
    }
}
