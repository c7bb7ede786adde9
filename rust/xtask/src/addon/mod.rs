//! The addon's folder: what goes into it, and the two ways in which it reaches a project.

pub mod bindings;
pub mod install;
mod later_values;
pub mod library;
pub mod package;
pub mod platform;
pub mod record;
pub mod toolchain;

use anyhow::{Context, Result};
use limelight_core::shader_source::with_includes;

use crate::files::{self, Files};
use crate::workspace::Workspace;
use library::Libraries;

pub const FOLDER: &str = "addons/limelight";
pub const MANIFEST: &str = "limelight.gdextension";

/// Keeps an icon sharp on a dense screen and visible in a light theme. Godot fills in the rest.
const ICON_IMPORT: &str = r#"[remap]

importer="texture"
type="CompressedTexture2D"

[params]

editor/scale_with_editor_scale=true
editor/convert_colors_with_editor_theme=true
"#;

/// The addon's files, the same for the sample, a user's project and the zip.
pub fn stage(workspace: &Workspace, libraries: &Libraries) -> Result<Files> {
    let mut addon = files::read(&workspace.root.join(FOLDER))?;
    addon.extend(files::under("shaders", standing_alone(files::read(&workspace.root.join("shaders"))?)));
    addon.insert("LICENSE".into(), std::fs::read(workspace.root.join("LICENSE"))?);

    let icons: Vec<_> = addon.keys().filter(|path| path.ends_with(".svg")).cloned().collect();
    addon.extend(icons.iter().map(|icon| (format!("{icon}.import"), ICON_IMPORT.into())));

    let mut section = String::from("\n[libraries]\n\n");
    for (platform, library) in library::joined(libraries)? {
        let path = format!("bin/{}", platform.file_name());
        section += &format!("{} = \"{path}\"\n", platform.feature_tags());
        addon.insert(path, library);
    }
    addon.get_mut(MANIFEST).with_context(|| format!("{FOLDER}/{MANIFEST} is missing"))?.extend(section.bytes());

    record::add(&mut addon);
    Ok(addon)
}

/// The shaders with their includes written out, so that a user can copy one to anywhere.
fn standing_alone(shaders: Files) -> Files {
    let source = |file: &str| str::from_utf8(shaders.get(file)?).ok();
    let mut alone = shaders.clone();
    for (path, content) in &mut alone {
        if path.ends_with(".gdshader")
            && let Some(code) = source(path)
        {
            *content = with_includes(code, &source).into();
        }
    }
    alone
}

#[cfg(test)]
mod tests {
    use super::platform::Platform;
    use super::*;
    use crate::workspace::{VERSION, output};

    fn staged_text(path: &str) -> (Files, String) {
        let libraries = [(Platform::LINUX_ARM64, vec![1]), (Platform::WINDOWS_X86_64, vec![2])].into();
        let addon = stage(&Workspace::locate().unwrap(), &libraries).unwrap();
        let text = String::from_utf8(addon[path].clone()).unwrap();
        (addon, text)
    }

    #[test]
    fn the_manifest_names_exactly_the_libraries_and_icons_inside() {
        let (addon, manifest) = staged_text(MANIFEST);
        let mut named: Vec<_> = manifest.split('"').skip(1).step_by(2).filter(|value| value.contains('/')).collect();
        named.sort();
        let inside: Vec<_> = addon.keys().filter(|path| path.starts_with("bin/") || path.ends_with(".svg")).collect();
        assert_eq!(named, inside);
        assert!(manifest.contains(r#"linux.arm64.single = "bin/liblimelight.linux.arm64.so""#));
        assert!(manifest.contains(r#"windows.x86_64.single = "bin/limelight.windows.x86_64.dll""#));
    }

    #[test]
    fn the_sample_and_the_changelog_have_the_workspaces_version() {
        let read = |path| std::fs::read_to_string(Workspace::locate().unwrap().root.join(path)).unwrap();
        assert!(read("godot_project/project.godot").contains(&format!("config/version=\"{VERSION}\"")));
        assert!(read("docs/CHANGELOG.md").contains(&format!("\n## {VERSION}\n")));
    }

    #[test]
    fn the_notices_name_every_linked_crate() {
        let (_, notices) = staged_text("THIRD-PARTY-NOTICES.md");
        let tree = ["tree", "--package=limelight", "--edges=normal,no-proc-macro", "--prefix=none"];
        let tree = output(&mut Workspace::locate().unwrap().cargo(&tree)).unwrap();
        assert!(tree.contains("godot-core"));
        for name in tree.lines().filter_map(|line| line.split(' ').next()) {
            assert!(name.starts_with("limelight") || notices.contains(&format!("`{name}`")), "{name} has no notice");
        }
    }
}
