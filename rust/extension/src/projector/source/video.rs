//! The hidden player of `source_video`.

use godot::classes::{VideoStream, VideoStreamPlayer};
use godot::prelude::*;

use crate::node::in_editor;

#[derive(Clone, PartialEq)]
pub struct VideoSettings {
    pub stream: Option<Gd<VideoStream>>,
    pub looping: bool,
    pub autoplay: bool,
    pub is_positional: bool,
}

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
    player.set_loop(settings.looping);
    player.set_autoplay(settings.autoplay);
    if player.get_stream() != settings.stream {
        player.set("stream", &settings.stream.to_variant());
        // The player starts by itself only when it enters the tree.
        if settings.autoplay && player.is_instance_valid() && player.is_inside_tree() {
            player.play();
        }
    }
}

pub fn play_unless_playing(mut player: Gd<VideoStreamPlayer>) {
    if player.is_inside_tree() && player.get_stream().is_some() && !player.is_playing() {
        player.play();
    }
}

/// The editor ignores autoplay, and shows the video whenever it previews.
pub fn preview(mut player: Gd<VideoStreamPlayer>, live: bool) {
    if player.is_inside_tree() && player.get_stream().is_some() {
        player.set_paused(!live);
    }
    if live {
        play_unless_playing(player);
    }
}
