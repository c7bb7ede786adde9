//! Builds, shows, tests, installs and packages Limelight. Run it as `cargo xtask`.

mod addon;
mod bench;
mod demo;
mod files;
mod gallery;
mod godot;
mod sample;
mod test;
mod tools;
mod web;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use addon::install::{self, OnConflict};
use addon::library::{self, Profile};
use addon::platform::Platform;
use workspace::{VERSION, Workspace};

/// Godot comes from $GODOT, then PATH, then, on Debian, from Debian's packages.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Opens the sample, or with no display renders each demo to a picture
    Demo {
        /// Opens the sample in the editor
        #[arg(long)]
        editor: bool,
        /// Exports the sample for the web, and serves it on this machine
        #[arg(long, conflicts_with = "editor")]
        web: bool,
        /// Writes the website into this folder, and serves nothing
        #[arg(long, value_name = "FOLDER", requires = "web")]
        out: Option<PathBuf>,
        /// Takes the libraries in this folder, and builds only what it lacks
        #[arg(long, value_name = "FOLDER", requires = "web")]
        libraries: Option<PathBuf>,
    },
    /// Draws one scene of the sample into target/picture.png
    Picture {
        /// Its path in godot_project, such as demos/film/film.tscn
        scene: String,
        #[arg(long, value_parser = godot::RENDERERS, default_value = "gl_compatibility")]
        renderer: String,
        /// How long the scene plays first
        #[arg(long, default_value_t = 1.0)]
        seconds: f32,
    },
    /// Runs the linters and the unit, engine, editor and shipping tests
    Test(test::Options),
    /// Puts the addon into a Godot project, or upgrades it there
    Install {
        /// The folder that holds project.godot
        project: PathBuf,
        /// Installs the debug library, which builds sooner
        #[arg(long, conflicts_with = "target")]
        debug: bool,
        /// Installs libraries for these platforms too, built as for the zip
        #[arg(long, value_delimiter = ',', value_parser = Platform::names())]
        target: Vec<String>,
        /// Replaces files that you edited, and keeps yours as .bak files
        #[arg(long)]
        force: bool,
    },
    /// Writes target/package/limelight-VERSION.zip
    Package {
        /// The platforms to build; by default this machine's
        #[arg(long, value_delimiter = ',', value_parser = Platform::names())]
        target: Vec<String>,
        /// Packs the libraries in this folder and builds none
        #[arg(long, value_name = "FOLDER", conflicts_with = "target")]
        libraries: Option<PathBuf>,
    },
    /// Times the release library against the baselines, on each renderer
    Bench {
        /// Runs only the benchmarks whose name contains this
        filter: Option<String>,
        /// Runs on this renderer only
        #[arg(long, value_parser = godot::RENDERERS)]
        renderer: Option<String>,
    },
    /// Renders the pictures in docs/images
    Gallery {
        /// Renews only the pictures whose name contains this
        #[arg(conflicts_with = "rendered")]
        filter: Option<String>,
        /// Encodes the frames in this folder, such as target/gallery, and renders none
        #[arg(long, value_name = "FOLDER")]
        rendered: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    match perform(Task::parse()) {
        Ok(code) => code,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: Task) -> Result<ExitCode> {
    let workspace = &Workspace::locate()?;
    match task {
        Task::Demo { editor, web: false, .. } => demo::open(workspace, editor)?,
        Task::Demo { out, libraries, .. } => {
            let libraries = libraries.as_deref().map(library::from_folder).transpose()?;
            web::demo(workspace, libraries, out.as_deref())?;
        }
        Task::Picture { scene, renderer, seconds } => demo::picture(workspace, &scene, &renderer, seconds)?,
        Task::Test(options) => return Ok(test::test(workspace, &options)),
        Task::Install { project, debug, mut target, force } => {
            install::ensure_project(&project)?;
            let libraries = if target.is_empty() {
                library::for_host(workspace, if debug { Profile::Debug } else { Profile::Release })?
            } else {
                target.push(Platform::host()?.name());
                library::for_release(workspace, &Platform::named(&target))?
            };
            let on_conflict = if force { OnConflict::BackUp } else { OnConflict::Refuse };
            let installed = install::install(&addon::stage(workspace, &libraries)?, &project, on_conflict)?;
            for note in &installed.notes {
                println!("{note}");
            }
            println!("Limelight {VERSION} is in {}. There is no plugin to enable.", installed.folder.display());
        }
        Task::Package { target, libraries } => {
            let libraries = match libraries {
                Some(folder) => library::from_folder(&folder)?,
                None if target.is_empty() => library::for_release(workspace, &[Platform::host()?])?,
                None => library::for_release(workspace, &Platform::named(&target))?,
            };
            addon::package::package(workspace, &libraries)?;
        }
        Task::Bench { filter, renderer } => bench::bench(workspace, filter.as_deref(), renderer.as_deref())?,
        Task::Gallery { filter, rendered } => gallery::gallery(workspace, filter.as_deref(), rendered)?,
    }
    Ok(ExitCode::SUCCESS)
}
