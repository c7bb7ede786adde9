//! Plays a video's sound from the light's place. It all runs users' code.
//!
//! A VideoStreamPlayer can only play into a bus. So it gets a muted one of its own, from which the sound is taken and
//! handed to a positional player.

use godot::classes::{
    AudioEffectCapture, AudioServer, AudioStreamGenerator, AudioStreamGeneratorPlayback, ClassDb, VideoStreamPlayer,
};
use godot::prelude::*;

use crate::runtime::{Helper, WeakNode, run_until_done};

/// Sound is handed on once a frame, so this many seconds of it are kept ahead.
const LEAD: f32 = 0.06;
/// Up to this many seconds more may queue, since the mixer takes and gives sound in blocks.
const SLACK: f32 = 0.04;
const BUFFER_LENGTH: f32 = 0.25;
/// The audio server mixes this many frames at a time, for each pair of speakers in turn.
const BLOCK: usize = 512;
/// AudioServer's `PLAYBACK_TYPE_STREAM`. The web's default can't play generated sound.
const STREAMED: i32 = 1;

pub struct Speaker {
    /// An AudioStreamPlayer2D or 3D.
    node: Option<Helper<Node>>,
    video: WeakNode,
    bus: StringName,
    capture: Gd<AudioEffectCapture>,
    /// The frames that the speaker's queue holds when full, and those that the last tick captured.
    capacity: usize,
    last_captured: usize,
}

impl Speaker {
    pub fn new(light: &Gd<Node>, video: &Gd<VideoStreamPlayer>) -> Self {
        let class = if light.is_class("Node3D") { "AudioStreamPlayer3D" } else { "AudioStreamPlayer2D" };
        let mut node = ClassDb::singleton().instantiate(class).try_to::<Gd<Node>>().ok();
        let mut stream = AudioStreamGenerator::new_gd();
        stream.set_mix_rate(AudioServer::singleton().get_mix_rate());
        stream.set_buffer_length(BUFFER_LENGTH);
        let mut capture = AudioEffectCapture::new_gd();
        capture.set_buffer_length(BUFFER_LENGTH * 4.0);
        if let Some(node) = &mut node {
            node.set("stream", &stream.to_variant());
            node.set("playback_type", &STREAMED.to_variant());
        }
        let bus = StringName::from(&format!("Limelight video {}", capture.instance_id()));
        Self {
            node: node.map(Helper::new),
            video: WeakNode::new(Some(video)),
            bus,
            capture,
            capacity: 0,
            last_captured: 0,
        }
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        self.node.as_ref()?.get()
    }

    /// Call it on each tick.
    pub fn pass_on_sound(&mut self) {
        let bus = self.bus_index();
        let (Some(mut node), Some(mut video)) = (self.node(), self.video.get::<VideoStreamPlayer>()) else { return };
        if !node.is_inside_tree() {
            return;
        }
        if video.get_bus() != self.bus {
            node.set("bus", &video.get_bus().to_variant());
            video.set_bus(&self.bus);
        }
        let captured = self.take_captured(bus);
        if !video.is_inside_tree() || !video.can_process() {
            return;
        }
        let has_begun = node.call("has_stream_playback", &[]).booleanize();
        if !video.is_playing() {
            if has_begun {
                node.call("stop", &[]);
            }
            return;
        }
        if !has_begun {
            node.call("play", &[]);
        }
        let Ok(mut playback) = node.call("get_stream_playback", &[]).try_to::<Gd<AudioStreamGeneratorPlayback>>()
        else {
            return;
        };
        if !has_begun {
            self.capacity = playback.get_frames_available() as usize;
            playback.push_buffer(&vec![Vector2::ZERO; frames_in(LEAD)].into());
        }
        let queued = self.capacity.saturating_sub(playback.get_frames_available() as usize);
        playback.push_buffer(&self.newest_that_fits(&captured, queued).into());
    }

    /// After a long frame, the sound whose time has passed is left out. Queued, it would make all that follows late.
    fn newest_that_fits<'a>(&mut self, captured: &'a [Vector2], queued: usize) -> &'a [Vector2] {
        // A game whose every frame is long needs a longer queue.
        let usual_frame = captured.len().min(self.last_captured);
        self.last_captured = captured.len();
        let longest = (frames_in(LEAD).max(usual_frame) + frames_in(SLACK)).min(self.capacity);
        &captured[captured.len().saturating_sub(longest.saturating_sub(queued))..]
    }

    /// The sound that has been mixed for the first pair of speakers since the last call.
    fn take_captured(&mut self, bus: i32) -> Vec<Vector2> {
        let pairs = AudioServer::singleton().get_bus_channels(bus).max(1) as usize;
        let available = self.capture.get_frames_available() as usize;
        let whole_blocks = self.capture.get_buffer((available - available % (BLOCK * pairs)) as i32);
        whole_blocks.as_slice().chunks(BLOCK).step_by(pairs).flatten().copied().collect()
    }

    /// The index of our bus. A game that loads a bus layout takes the bus away, so it is made whenever it is missing.
    fn bus_index(&self) -> i32 {
        let mut server = AudioServer::singleton();
        if server.get_bus_index(&self.bus) < 0 {
            let index = server.get_bus_count();
            // On the web, `add_bus()` puts the new bus in the master's place, and muting it would silence the game.
            server.set_bus_count(index + 1);
            server.set_bus_name(index, &self.bus.to_string());
            server.set_bus_mute(index, true);
            server.add_bus_effect(index, &self.capture);
        }
        server.get_bus_index(&self.bus).max(0)
    }
}

fn frames_in(seconds: f32) -> usize {
    (seconds * AudioServer::singleton().get_mix_rate()) as usize
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some(mut video) = self.video.get::<VideoStreamPlayer>()
            && let Some(node) = self.node()
        {
            video.set("bus", &node.get("bus"));
        }
        // The video goes on mixing into the bus until it is next processed, so the bus stays for two more ticks.
        let bus = self.bus.clone();
        let mut ticks_left = 2;
        run_until_done(move || {
            if ticks_left > 0 {
                ticks_left -= 1;
                return false;
            }
            let index = AudioServer::singleton().get_bus_index(&bus);
            if index > 0 {
                AudioServer::singleton().remove_bus(index);
            }
            true
        });
    }
}
