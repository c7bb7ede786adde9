//! `cargo xtask test`: every check of the project, counted into one closing line.

mod engine;
mod shipping;
mod source;
mod tally;
mod web;
mod windows;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;

use crate::addon::library::Libraries;
use crate::addon::{self, library};
use crate::files::{self, Files};
use crate::godot::{Godot, OLDEST_FOR_ADDON, OLDEST_FOR_TYPE_CHECK};
use crate::sample;
use crate::tools::Tool;
use crate::workspace::Workspace;
use tally::Tally;

/// How many passes run side by side. Each keeps more than one core busy only part of the time.
const PASSES_AT_ONCE: usize = 2;
const QUICK_PASSES: [Pass; 3] = [Pass::GlCompatibility, Pass::Headless, Pass::Source];

#[derive(clap::Args)]
pub struct Options {
    /// Runs only the tests whose name contains this
    filter: Option<String>,
    /// Runs only these passes. `web`, `windows` and `phones` run only when named
    #[arg(long, value_delimiter = ',')]
    pass: Vec<Pass>,
    /// Runs the unit tests and the faster engine tests, headless and on one renderer, in under two minutes
    #[arg(long, conflicts_with = "pass")]
    quick: bool,
    /// Tests the libraries in this folder, such as target/package/bin, in place of a debug build
    #[arg(long, value_name = "FOLDER")]
    libraries: Option<PathBuf>,
    /// Options for the engine tests, such as --operations=100000. They lift the time limits
    #[arg(last = true)]
    engine_options: Vec<String>,
}

impl Options {
    fn filter(&self) -> &str {
        self.filter.as_deref().unwrap_or_default()
    }

    fn includes(&self, name: &str) -> bool {
        name.contains(self.filter())
    }

    fn passes(&self) -> Vec<Pass> {
        if self.quick {
            return QUICK_PASSES.into();
        }
        if self.pass.is_empty() {
            return Pass::value_variants().iter().copied().filter(|pass| !pass.is_foreign()).collect();
        }
        self.pass.clone()
    }
}

/// The parts of the suite. The slow ones come first, so that none is left to run alone at the end.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Pass {
    Source,
    ForwardPlus,
    Mobile,
    GlCompatibility,
    Shipping,
    Editor,
    Headless,
    PhysicalUnits,
    Threaded,
    Web,
    Windows,
    Phones,
}

impl Pass {
    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Whether the pass is for another platform. Such a pass imports a sample of its own if it needs one.
    fn is_foreign(self) -> bool {
        matches!(self, Self::Web | Self::Windows | Self::Phones)
    }

    fn needs_a_screen(self) -> bool {
        !matches!(self, Self::Source | Self::Headless | Self::Web | Self::Phones)
    }

    fn run(self, suite: &Suite) {
        let name = format!("[{}]", self.name());
        let start = Instant::now();
        println!("{name} Starting");
        let outcome = match self {
            Self::Source => source::run(suite),
            Self::Shipping => shipping::run(suite),
            Self::PhysicalUnits => engine::run_with_physical_units(suite),
            Self::Threaded => engine::run_with_render_thread(suite),
            Self::Web => web::run(suite),
            Self::Windows => windows::run(suite),
            Self::Phones => source::type_check_phones(suite),
            _ => engine::run(suite, self),
        };
        if let Err(error) = outcome {
            suite.tally.fail(&name, &error);
        }
        println!("{name} Took {} s", start.elapsed().as_secs());
    }
}

/// What the passes share.
struct Suite<'a> {
    workspace: &'a Workspace,
    options: &'a Options,
    tally: &'a Tally,
    godot: Godot,
    /// The engine that runs the tests that need no editor: `$GODOT_RUNTIME` if it is set, and else `godot`.
    runtime: Godot,
    libraries: Libraries,
    addon: Files,
    /// The imported sample, of which each pass takes a copy.
    sample: Files,
}

impl Suite<'_> {
    fn filter(&self) -> &str {
        self.options.filter()
    }

    /// Runs and counts one named check, if the filter lets it through.
    fn check(&self, name: &str, check: impl FnOnce() -> Result<()>) {
        if self.options.includes(name) {
            self.tally.check(name, check);
        }
    }
}

pub fn test(workspace: &Workspace, options: &Options) -> ExitCode {
    let tally = Tally::default();
    if let Err(error) = run_passes(workspace, options, &tally) {
        tally.fail("set-up", &error);
    }
    if tally.close() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run_passes(workspace: &Workspace, options: &Options, tally: &Tally) -> Result<()> {
    let passes = options.passes();
    let mut tools = vec![Tool::Git, Tool::Python];
    if passes.iter().any(|pass| pass.needs_a_screen()) {
        tools.extend([Tool::Xvfb, Tool::Xdotool]);
    }
    let set_up = || {
        if !passes.contains(&Pass::Source) {
            return Godot::find(OLDEST_FOR_ADDON, &tools);
        }
        let godot = Godot::find(OLDEST_FOR_TYPE_CHECK, &tools)?;
        source::run_early(workspace, options, tally);
        Ok(godot)
    };
    let build = || match &options.libraries {
        Some(folder) => library::from_folder(folder),
        None => library::for_host(workspace, library::Profile::Debug),
    };
    let (godot, libraries) = sample::side_by_side(set_up, build)?;
    let addon = addon::stage(workspace, &libraries)?;
    let (runtime, sample) = if passes.iter().all(|pass| pass.is_foreign()) {
        (godot.clone(), Files::new())
    } else {
        let (runtime, project) = sample::imported_for_runtime(workspace, &godot, &addon)?;
        (runtime, files::read(project.path())?)
    };
    let suite = Suite { workspace, options, tally, godot, runtime, libraries, addon, sample };

    let queue = Mutex::new(passes.iter().copied());
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..PASSES_AT_ONCE {
            scope.spawn(|| {
                while let Some(pass) = next() {
                    pass.run(&suite);
                }
            });
        }
    });
    Ok(())
}
