//! Plays a hosted scene in the editor, where the engine ignores autoplay. It all runs users' code.

use godot::classes::node::ProcessMode;
use godot::classes::{AnimationPlayer, SubViewport};
use godot::prelude::*;

const SPRITES: [&str; 2] = ["AnimatedSprite2D", "AnimatedSprite3D"];
const SPEAKERS: [&str; 3] = ["AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D"];
const SILENT_DECIBELS: f32 = -200.0;

/// Starts what a game would start, without its sound.
pub fn start(viewport: &Gd<SubViewport>) {
    let nodes: Vec<_> = viewport.find_children_ex("*").owned(false).done().iter_shared().collect();
    for mut node in nodes {
        if !node.is_instance_valid() {
            continue;
        }
        if let Ok(player) = node.clone().try_cast() {
            play(player);
        } else if SPRITES.into_iter().any(|class| node.is_class(class)) {
            let animation = node.get("autoplay");
            let frames = node.get("sprite_frames").try_to::<Gd<Object>>();
            if frames.is_ok_and(|mut frames| frames.call("has_animation", vslice![animation]).booleanize()) {
                node.call("play", &[animation]);
            }
        } else if SPEAKERS.into_iter().any(|class| node.is_class(class)) {
            node.set("volume_db", &SILENT_DECIBELS.to_variant());
        }
    }
}

/// Holds the scene still unless it `is_live`, so that the editor can idle.
pub fn run(mut viewport: Gd<SubViewport>, is_live: bool) {
    viewport.set_process_mode(if is_live { ProcessMode::INHERIT } else { ProcessMode::DISABLED });
}

fn play(mut player: Gd<AnimationPlayer>) {
    let name = player.get("autoplay").to_string();
    if name.is_empty() || !player.has_animation(&name) {
        return;
    }
    copy_animated_resources(&player);
    player.play_ex().name(&name).done();
}

/// A scene's resources are shared with its tab in the editor, which would save whatever an animation had left in them.
fn copy_animated_resources(player: &Gd<AnimationPlayer>) {
    let Some(root) = player.get_node_or_null(&player.get_root_node()) else { return };
    for name in player.get_animation_list().as_slice() {
        let Some(animation) = player.get_animation(&StringName::from(name)) else { continue };
        for track in 0..animation.get_track_count() {
            let path = animation.track_get_path(track);
            let Some(node) = root.get_node_or_null(&path) else { continue };
            let mut owner = node.upcast::<Object>();
            for index in 0..path.get_subname_count().saturating_sub(1) {
                let property = path.get_subname(index);
                let Ok(resource) = owner.get(&property).try_to::<Gd<Resource>>() else { break };
                let copy = resource.duplicate_resource();
                owner.set(&property, &copy.to_variant());
                owner = copy.upcast();
            }
        }
    }
}
