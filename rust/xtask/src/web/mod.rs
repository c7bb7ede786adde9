//! The sample in a browser: exported, served on this machine, and opened in Chromium.

pub mod browser;
mod server;

use std::env::{self, consts};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::addon::library::{self, Libraries, Profile};
use crate::addon::platform::Platform;
use crate::files::{self, Files};
use crate::godot::{Godot, OLDEST_FOR_ADDON, program_in};
use crate::workspace::Workspace;
use crate::{addon, sample};
pub use server::Server;

/// Godot's export template for the web, with extensions.
pub struct Template(PathBuf);

impl Template {
    pub const HOW_TO_GET: &str = "there is no export template for the web. Install the templates with \
        Editor > Manage Export Templates, or set GODOT_WEB_TEMPLATE to a zip that supports extensions";

    /// Finds the template in `$GODOT_WEB_TEMPLATE`, or else where Godot installs its templates.
    pub fn find(godot: &Godot, profile: Profile) -> Result<Option<Self>> {
        if let Some(path) = program_in("GODOT_WEB_TEMPLATE")? {
            return Ok(Some(Self(path)));
        }
        let kind = if matches!(profile, Profile::Debug) { "debug" } else { "release" };
        let file = format!("export_templates/{}/web_dlink_nothreads_{kind}.zip", godot.release_name()?);
        Ok(godot_data_folder().map(|folder| folder.join(file)).filter(|path| path.is_file()).map(Self))
    }

    /// A template has threads if it has Godot's name for one that does.
    pub fn platform(&self) -> Platform {
        let has_threads = ["web_dlink_debug.zip", "web_dlink_release.zip"].iter().any(|name| self.0.ends_with(name));
        if has_threads { Platform::WEB_THREADS } else { Platform::WEB_NOTHREADS }
    }

    fn preset(&self, page: &Page) -> String {
        let path = self.0.display().to_string().replace('\\', "/");
        let Page { shell, include, exclude } = page;
        let threads = self.platform() == Platform::WEB_THREADS;
        // The tests' window has the size that they ask for, and the sample's fills the browser's.
        let resize_policy = if shell.is_empty() { 2 } else { 0 };
        format!(
            r#"[preset.0]
name="Web"
platform="Web"
runnable=true
export_filter="all_resources"
include_filter="{include}"
exclude_filter="{exclude}"
script_export_mode=0

[preset.0.options]
custom_template/debug={path:?}
custom_template/release={path:?}
variant/extensions_support=true
variant/thread_support={threads}
vram_texture_compression/for_desktop=false
html/canvas_resize_policy={resize_policy}
html/custom_html_shell="{shell}"
"#
        )
    }
}

fn godot_data_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(match consts::OS {
        "windows" => variable("APPDATA")?.join("Godot"),
        "macos" => env::home_dir()?.join("Library/Application Support/Godot"),
        _ => variable("XDG_DATA_HOME").or_else(|| Some(env::home_dir()?.join(".local/share")))?.join("godot"),
    })
}

/// What sets one export apart from another, as in a preset.
pub struct Page {
    pub shell: &'static str,
    pub include: &'static str,
    pub exclude: &'static str,
}

/// The files of a website that runs `project`.
pub fn export(workspace: &Workspace, godot: &Godot, project: &Path, template: &Template, page: &Page) -> Result<Files> {
    println!("Exporting for the web");
    files::write_one(&project.join("export_presets.cfg"), template.preset(page))?;
    let site = crate::workspace::scratch()?;
    let run = godot.headless(project, workspace.log("web export")).args(["--export-release", "Web"]);
    run.args([site.path().join("index.html")]).finish(|_| ())?.ensure_clean()?;
    files::read(site.path())
}

/// Serves the sample until it is interrupted, or writes the site into `out`.
pub fn demo(workspace: &Workspace, libraries: Option<Libraries>, out: Option<&Path>) -> Result<()> {
    let godot = Godot::find(OLDEST_FOR_ADDON, &[])?;
    let template = Template::find(&godot, Profile::Release)?.context(Template::HOW_TO_GET)?;
    let mut libraries = libraries.map_or_else(|| library::for_host(workspace, Profile::Debug), Ok)?;
    library::add_missing(workspace, &mut libraries, template.platform())?;
    let addon = addon::stage(workspace, &libraries)?;
    let project = sample::imported_copy_with(workspace, &godot, &addon, sample::FOR_TRIMMED_ENGINES)?;
    let page = Page { shell: "", include: "", exclude: "tests/*, bench/*, gallery/*" };
    let site = export(workspace, &godot, project.path(), &template, &page)?;
    drop(project);
    if let Some(out) = out {
        files::write(out, &site)?;
        println!("The site is in {}", out.display());
        return Ok(());
    }
    let server = Server::start(site)?;
    println!("The sample is at {} until you press Ctrl+C", server.address());
    server.wait();
    Ok(())
}
