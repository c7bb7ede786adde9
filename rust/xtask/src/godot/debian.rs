//! Unpacks Debian's Godot, its release template and Mesa's software drivers into the user's cache.

use std::env::consts;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::Godot;
use crate::files;
use crate::tools::{self, Tool};
use crate::workspace::{output, scratch};

/// The first release of Debian with Godot 4.
const SUITE: &str = "forky";
const PACKAGES: &str = "godot godot-template-release \
    mesa-vulkan-drivers libvulkan1 libgl1 libegl1 libgles2 libgl1-mesa-dri libglx-mesa0";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const EDITOR: &str = "usr/bin/godot";
const TEMPLATE: &str = "usr/bin/godot-template-release";
const LIBRARIES: &str = "usr/lib/x86_64-linux-gnu";

/// Debian's Godot, or `None` on anything but Debian for x86-64.
pub fn godot(tools: &[Tool]) -> Result<Option<Godot>> {
    if consts::ARCH != "x86_64" {
        return Ok(None);
    }
    let Some(mirror) = mirror() else { return Ok(None) };
    tools::require(&[tools, &[Tool::Patchelf]].concat())?;
    let root = tools::cached(&format!("godot-{SUITE}"), |root| {
        println!("Fetching Godot and Mesa from Debian {SUITE} into {}; this takes about a minute", root.display());
        unpack(&mirror, root)?;
        relocate(root)
    })?;

    let (template, libraries) = (Some(root.join(TEMPLATE)), Some(root.join(LIBRARIES)));
    let mut godot = Godot { template, libraries, ..Godot::at(root.join(EDITOR)) };
    godot.environment.extend([
        ("VK_DRIVER_FILES", root.join("usr/share/vulkan/icd.d").into()),
        ("VK_LOADER_DRIVERS_SELECT", "lvp*".into()),
        ("__EGL_VENDOR_LIBRARY_DIRS", root.join("usr/share/glvnd/egl_vendor.d").into()),
        ("LIBGL_DRIVERS_PATH", root.join(LIBRARIES).join("dri").into()),
        ("LIBGL_ALWAYS_SOFTWARE", "1".into()),
    ]);
    Ok(Some(godot))
}

/// The Debian archive that this machine installs from.
fn mirror() -> Option<String> {
    let sources =
        output(Command::new("apt-get").args(["indextargets", "--no-release-info", "--format", "$(REPO_URI)"]));
    sources.ok()?.lines().find(|address| address.ends_with("/debian/")).map(str::to_owned)
}

/// Downloads the packages and unpacks them into `root`. With an empty package state of its own, apt
/// downloads every dependency and needs no root.
fn unpack(mirror: &str, root: &Path) -> Result<()> {
    let state = scratch()?;
    let state = state.path();
    files::write_one(&state.join("sources.list"), format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n"))?;
    files::write_one(&state.join("status"), "")?;
    for folder in ["lists/partial", "archives/partial", "sources.list.d"] {
        fs::create_dir_all(state.join(folder))?;
    }
    let user = output(Command::new("id").arg("-un"))?;
    let apt = |arguments: &str| {
        let places = [
            ("Etc::SourceList", "sources.list"),
            ("Etc::SourceParts", "sources.list.d"),
            ("State::Lists", "lists"),
            ("State::status", "status"),
            ("Cache", ""),
        ];
        let options = places.map(|(option, name)| format!("-oDir::{option}={}", state.join(name).display()));
        let as_this_user = format!("-oAPT::Sandbox::User={}", user.trim());
        output(Command::new("apt-get").args(options).arg(as_this_user).args(arguments.split(' ')))
    };
    apt("update --error-on=any")?;
    apt(&format!("install --yes --download-only --no-install-recommends {PACKAGES}"))?;

    println!("Unpacking Godot and Mesa");
    for entry in fs::read_dir(state.join("archives"))? {
        let archive = entry?.path();
        if archive.extension().is_some_and(|extension| extension == "deb") {
            output(Command::new("dpkg-deb").arg("--extract").arg(archive).arg(root))?;
        }
    }
    Ok(())
}

/// Makes the programs use their own release's glibc. The loader is written into them, not put in front of them,
/// because the editor starts games by its own path and an export is a copy of the template.
fn relocate(root: &Path) -> Result<()> {
    let libraries = root.join(LIBRARIES);
    for program in [EDITOR, TEMPLATE] {
        use_libraries(&root.join(program), &libraries)?;
    }
    // These have search paths of their own, which would lead back to the host's libraries.
    for entry in fs::read_dir(&libraries)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_file() && (name.starts_with("libLLVM") || name.starts_with("libpulse")) {
            output(Command::new("patchelf").arg("--remove-rpath").arg(entry.path()))?;
        }
    }
    Ok(())
}

/// Has a program load its C library, and so Mesa's drivers, from these unpacked packages.
pub fn use_libraries(program: &Path, libraries: &Path) -> Result<()> {
    let search_path = format!("{0}:{0}/pulseaudio", libraries.display());
    output(Command::new("patchelf").arg("--set-interpreter").arg(libraries.join("ld-linux-x86-64.so.2")).arg(program))?;
    output(Command::new("patchelf").args(["--force-rpath", "--set-rpath", &search_path]).arg(program)).map(drop)
}
