//! Compiles 2D shaders before they are needed, one on each frame.
//!
//! The engine compiles a pipeline when a shader is first drawn with a kind of geometry into a kind of target, and the
//! frame waits. So each is drawn once into a small viewport of that kind.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::sync::OnceLock;

use godot::classes::{DisplayServer, Engine};
use godot::prelude::*;

use super::item::Item;
use super::material::Material;
use super::offscreen::Offscreen;
use super::server::server;
pub use super::shaders::ShaderChoice;
pub use super::viewport::TargetFormat;
use crate::runtime::{in_editor, run_until_done, scene_tree, shared};

/// The side of the viewport. On Compatibility a smaller one has no screen texture.
const SIDE: f32 = 48.0;
/// A node's settings are looked at this many frames after it enters the tree, and as often from then on.
const FRAMES_BETWEEN_LOOKS: u32 = 8;

/// A kind of geometry: its name, and a function that draws some and returns what has to outlast the frame.
#[derive(Clone, Copy)]
pub struct Geometry(pub &'static str, pub fn(&Item) -> Box<dyn Any>);

pub const RECTANGLE: Geometry = Geometry("rectangle", |item| {
    item.cover(&[Rect2::new(Vector2::ZERO, Vector2::splat(4.0))]);
    Box::new(())
});

#[derive(Default)]
struct Queue {
    waiting: VecDeque<(ShaderChoice, Geometry, TargetFormat)>,
    /// All that was ever asked for, with the geometry's name.
    asked: BTreeSet<(ShaderChoice, &'static str, TargetFormat)>,
    is_running: bool,
}

/// False where nothing is drawn, and in the editor, which has to be able to idle.
pub fn is_useful() -> bool {
    static IS_USEFUL: OnceLock<bool> = OnceLock::new();
    *IS_USEFUL.get_or_init(|| !in_editor() && DisplayServer::singleton().get_name() != "headless")
}

/// Has the shader compiled for this geometry and format on one of the next frames, unless it has been already.
pub fn ask(shader: impl Into<ShaderChoice>, geometry: Geometry, format: TargetFormat) {
    if !is_useful() {
        return;
    }
    let shader = shader.into();
    let queue = shared::<RefCell<Queue>>();
    let mut queue = queue.borrow_mut();
    let is_new = queue.asked.insert((shader.clone(), geometry.0, format));
    if !is_new {
        return;
    }
    queue.waiting.push_back((shader, geometry, format));
    if !queue.is_running {
        queue.is_running = true;
        let mut drawing = None;
        run_until_done(move || draw_next(&mut drawing));
    }
}

/// Whether drawing a rectangle with the shader would compile nothing.
pub fn is_warm(shader: &ShaderChoice, format: TargetFormat) -> bool {
    let queue = shared::<RefCell<Queue>>();
    let queue = queue.borrow();
    queue.asked.contains(&(shader.clone(), RECTANGLE.0, format))
        && queue.waiting.iter().all(|(other, ..)| other != shader)
}

/// A signal that comes once all that has been asked for is compiled, and `is_ready` is true.
pub fn finished(mut is_ready: impl FnMut() -> bool + 'static) -> Signal {
    let mut source = RefCounted::new_gd();
    source.add_user_signal("finished");
    let signal = Signal::from_object_signal(&source, "finished");
    run_until_done(move || {
        let is_done = is_ready() && !shared::<RefCell<Queue>>().borrow().is_running;
        if is_done {
            source.emit_signal("finished", &[]);
        }
        is_done
    });
    signal
}

/// What a `warm_up()` that is refused returns. It comes on the next frame, so awaiting it is no second error.
pub fn refused() -> Signal {
    scene_tree().map_or_else(Signal::invalid, |tree| Signal::from_object_signal(&tree, "process_frame"))
}

/// One shader's small drawing, which lasts until a frame has been drawn.
struct Sample {
    frame: i32,
    _geometry: Box<dyn Any>,
    _target: Offscreen,
    _material: Material,
}

/// Replaces the sample with the next one in the queue. Returns whether the queue is done.
fn draw_next(sample: &mut Option<Sample>) -> bool {
    let frame = Engine::singleton().get_frames_drawn();
    let awaits_frame = sample.as_ref().is_some_and(|sample| sample.frame == frame);
    if awaits_frame && server().is_render_loop_enabled() {
        return false;
    }
    let queue = shared::<RefCell<Queue>>();
    let Some((shader, geometry, format)) = queue.borrow_mut().waiting.pop_front() else {
        queue.borrow_mut().is_running = false;
        return true;
    };
    let target = Offscreen::without_texture(Vector2::splat(SIDE), Rid::Invalid, format);
    let mut material = Material::default();
    if shader != ShaderChoice::Engines {
        material.set_shader(shader);
        target.item.set_material(material.rid());
    }
    let drawn = geometry.1(&target.item);
    target.redraw();
    *sample = Some(Sample { frame, _geometry: drawn, _target: target, _material: material });
    false
}

/// Tells a node when to ask for the shaders that its settings need.
#[derive(Default)]
pub struct WarmUpTimer {
    ticks: u32,
}

impl WarmUpTimer {
    /// Call it on each tick.
    pub fn is_due(&mut self) -> bool {
        self.ticks = self.ticks.wrapping_add(1);
        self.ticks.is_multiple_of(FRAMES_BETWEEN_LOOKS) && is_useful()
    }

    /// Whether the node has only just come, so that the game is likely to be still loading.
    pub fn is_early(&self) -> bool {
        self.ticks <= 3 * FRAMES_BETWEEN_LOOKS
    }
}
