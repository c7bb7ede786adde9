//! `cargo xtask bench`.

use anyhow::Result;

use crate::addon::library::Profile;
use crate::godot::{RENDERERS, Screen};
use crate::sample;
use crate::workspace::Workspace;

pub fn bench(workspace: &Workspace, filter: Option<&str>, renderer: Option<&str>) -> Result<()> {
    let (godot, addon) = sample::prepare(workspace, Profile::Release)?;
    let (godot, project) = sample::imported_for_runtime(workspace, &godot, &addon)?;
    for renderer in RENDERERS.into_iter().filter(|&name| renderer.is_none_or(|chosen| chosen == name)) {
        println!("\nBenchmark on {renderer}");
        let run = godot.drawn(project.path(), workspace.log(&format!("bench {renderer}")), Screen::Desktop, renderer);
        let run = run.args(["-s", "bench/run.gd", "--"]).args(filter).without_time_limit();
        run.finish(|line| println!("{line}"))?.ensure_clean()?;
    }
    Ok(())
}
