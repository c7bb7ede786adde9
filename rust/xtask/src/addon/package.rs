//! The zip that users download.

use std::io::{Cursor, Write};

use anyhow::{Result, ensure};
use limelight_core::export::SAMPLE_FOLDERS;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::library::Libraries;
use super::platform::Platform;
use super::{FOLDER, record, stage};
use crate::files::{self, Files};
use crate::workspace::{VERSION, Workspace};

const GLIBC_LIMIT: u32 = 31;

pub fn package(workspace: &Workspace, libraries: &Libraries) -> Result<()> {
    let folder = workspace.target.join("package");
    for (platform, library) in libraries {
        let name = platform.file_name();
        println!("{name}: {}", check_release(*platform, library)?);
        files::write_one(&folder.join("bin").join(name), library)?;
    }
    let path = folder.join(format!("limelight-{VERSION}.zip"));
    files::write_one(&path, zip(workspace, &stage(workspace, libraries)?)?)?;
    println!("Wrote {}", path.display());
    Ok(())
}

/// The addon's folder, with the demos and examples inside it.
pub fn zip(workspace: &Workspace, addon: &Files) -> Result<Vec<u8>> {
    let mut samples = files::read_except(&workspace.sample(), &[".godot", "addons", ".DS_Store"])?;
    samples.retain(|path, _| SAMPLE_FOLDERS.iter().any(|folder| path.starts_with(folder)));
    // These differ between checkouts, and would replace the ones that the user's scenes refer to.
    samples.retain(|path, _| !record::is_sidecar(path));
    for content in samples.values_mut() {
        if let Ok(text) = str::from_utf8(content) {
            *content = text.replace("res://", &format!("res://{FOLDER}/")).into();
        }
    }
    let content = files::under(FOLDER, samples.into_iter().chain(addon.clone()).collect());

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in content {
        let mode = if path.contains("/bin/") { 0o755 } else { 0o644 };
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Refuses a library that is too large or too new, and otherwise describes it.
fn check_release(platform: Platform, library: &[u8]) -> Result<String> {
    let (name, size) = (platform.file_name(), format!("{:.2} MB", library.len() as f64 / 1e6));
    if let Some(limit) = size_limit(platform) {
        ensure!(library.len() < limit, "{name} is {size}, and must be under {} MB", limit as f64 / 1e6);
    }
    let Some(glibc) = newest_glibc(library) else { return Ok(size) };
    ensure!(glibc <= GLIBC_LIMIT, "{name} needs glibc 2.{glibc}, and must load on 2.{GLIBC_LIMIT}");
    Ok(format!("{size}, needs glibc 2.{glibc}"))
}

/// The most bytes that a library may have. Only platforms that every machine links alike have a limit.
fn size_limit(platform: Platform) -> Option<usize> {
    match platform.system {
        // Every player downloads it before the game starts.
        "web" if platform == Platform::WEB_NOTHREADS => Some(2_600_000),
        "web" | "linux" => Some(7_000_000),
        _ => None,
    }
}

/// The highest minor number among the symbol versions in an ELF file's string table.
fn newest_glibc(library: &[u8]) -> Option<u32> {
    let minor = |string| str::from_utf8(string).ok()?.strip_prefix("GLIBC_2.")?.split('.').next()?.parse().ok();
    library.split(|&byte| byte == 0).filter_map(minor).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINUX: Platform = Platform::LINUX_X86_64;

    #[test]
    fn a_library_for_a_newer_glibc_is_refused() {
        assert!(check_release(LINUX, b"\0GLIBC_2.2.5\0GLIBC_2.31\0GLIBC_2.4\0").unwrap().ends_with("glibc 2.31"));
        assert!(check_release(LINUX, b"\0GLIBC_2.34\0GLIBC_2.4\0").is_err());
    }

    #[test]
    fn a_library_past_its_size_limit_is_refused() {
        assert!(check_release(LINUX, &vec![1; 6_999_999]).is_ok());
        assert!(check_release(LINUX, &vec![1; 7_000_000]).is_err());
        assert!(check_release(Platform::WEB_NOTHREADS, &vec![1; 2_600_000]).is_err());
    }

    #[test]
    fn a_platform_of_unknown_size_has_no_limit() {
        for platform in Platform::named(&["android", "ios", "windows", "macos"].map(String::from)) {
            assert!(check_release(platform, &vec![1; 7_000_000]).is_ok());
        }
    }
}
