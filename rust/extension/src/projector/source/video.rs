//! The hidden player of `source_video`.

use godot::classes::VideoStreamPlayer;
use godot::prelude::*;

use super::settings::VideoSettings;
use crate::runtime::{in_editor, is_in_tree};

pub fn new_player() -> Gd<VideoStreamPlayer> {
    let mut player = VideoStreamPlayer::new_alloc();
    player.hide();
    if in_editor() {
        player.set_volume(0.0);
    }
    player
}

/// Runs a scripted stream's code.
pub fn configure(mut player: Gd<VideoStreamPlayer>, settings: &VideoSettings) {
    player.set_loop(settings.loops);
    player.set_autoplay(settings.autoplay);
    if player.get_stream().as_ref() != settings.stream.get() {
        player.set("stream", &settings.stream.get().cloned().to_variant());
        // The player starts by itself only when it enters the tree.
        if settings.autoplay && is_in_tree(&player) {
            player.play();
        }
    }
}

pub fn play_unless_playing(mut player: Gd<VideoStreamPlayer>) {
    if player.is_inside_tree() && player.get_stream().is_some() && !player.is_playing() {
        player.play();
    }
}

/// Plays or pauses the video in the editor, which ignores autoplay and shows the video whenever it previews.
pub fn preview(mut player: Gd<VideoStreamPlayer>, is_live: bool) {
    if player.is_inside_tree() && player.get_stream().is_some() {
        player.set_paused(!is_live);
    }
    if is_live {
        play_unless_playing(player);
    }
}
