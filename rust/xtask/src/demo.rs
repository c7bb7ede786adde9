//! `cargo xtask demo` on the desktop, and `cargo xtask picture`.

use anyhow::Result;

use crate::addon::library::Profile;
use crate::godot::{Screen, has_display};
use crate::workspace::{Workspace, run};
use crate::{gallery, sample};

pub fn open(workspace: &Workspace, editor: bool) -> Result<()> {
    let (godot, addon) = sample::prepare(workspace, Profile::Debug)?;
    let project = workspace.sample();
    sample::install_and_import(workspace, &godot, &addon, &project)?;
    if !has_display() {
        println!("There is no display, so each demo is rendered to a picture");
        let pictures = workspace.target.join("demo");
        gallery::render(workspace, &godot, &project, &pictures, &["--stills"])?;
        println!("The pictures are in {}", pictures.display());
        return Ok(());
    }
    if godot.draws_in_software() {
        println!("This Godot draws in software. For your graphics card, set GODOT to one from godotengine.org.");
    }
    // The sample is silent, so a machine with no sound card need not complain.
    let mut command = godot.command();
    command.args(["--audio-driver", "Dummy", "--path"]).arg(project);
    if editor {
        command.arg("--editor");
    }
    run(&mut command)
}

pub fn picture(workspace: &Workspace, scene: &str, renderer: &str, seconds: f32) -> Result<()> {
    let (godot, addon) = sample::prepare(workspace, Profile::Debug)?;
    let (project, file) = (workspace.sample(), workspace.target.join("picture.png"));
    sample::install_and_import(workspace, &godot, &addon, &project)?;
    let run = godot.drawn(&project, workspace.log("picture"), Screen::Desktop, renderer);
    let run = run.args(["--fixed-fps", "30", "-s", "gallery/picture.gd", "--", scene, &seconds.to_string()]);
    run.args([&file]).finish(|_| ())?.ensure_clean()?;
    println!("Wrote {}", file.display());
    Ok(())
}
