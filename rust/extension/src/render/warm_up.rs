//! Compiles 2D shaders before they are needed, one on each frame.
//!
//! The engine compiles a pipeline when a shader is first drawn with a kind of geometry into a kind of target, and the
//! frame waits. So each is drawn once into a small viewport of that kind.

use std::any::Any;
use std::collections::{BTreeSet, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::rendering_server::ViewportMsaa;
use godot::classes::{DisplayServer, Engine, Shader, ShaderMaterial, Viewport};
use godot::prelude::*;

use super::{Item, Offscreen, Program, has_hdr_2d, server};
use crate::node::{in_editor, run_until_done};

/// On Compatibility a smaller viewport has no screen texture.
const SIDE: f32 = 48.0;
/// A node's settings are looked at this many frames after it enters the tree, and as often from then on.
const FRAMES_BETWEEN_LOOKS: u32 = 8;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShaderChoice {
    Engines,
    /// With the options of its variant.
    Ours(Program, Vec<&'static str>),
    Users(InstanceId),
}

impl From<&'static str> for ShaderChoice {
    fn from(file: &'static str) -> Self {
        Self::Ours(Program(file), Vec::new())
    }
}

/// A kind of geometry: its name, and a function that draws some and returns what has to outlast the frame.
#[derive(Clone, Copy)]
pub struct Geometry(pub &'static str, pub fn(&Item) -> Box<dyn Any>);

pub const RECTANGLE: Geometry = Geometry("rectangle", |item| {
    item.cover(&[Rect2::new(Vector2::ZERO, Vector2::splat(4.0))]);
    Box::new(())
});

/// What a pipeline depends on in a viewport.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TargetFormat {
    is_transparent: bool,
    is_hdr: bool,
    msaa: i32,
}

impl TargetFormat {
    pub const OFFSCREEN: Self = Self { is_transparent: true, is_hdr: false, msaa: 0 };

    pub fn of(viewport: &Gd<Viewport>) -> Self {
        Self {
            is_transparent: viewport.has_transparent_background(),
            is_hdr: has_hdr_2d(viewport),
            msaa: viewport.get_msaa_2d().ord(),
        }
    }
}

struct Queue {
    waiting: VecDeque<(ShaderChoice, Geometry, TargetFormat)>,
    asked: BTreeSet<(ShaderChoice, &'static str, TargetFormat)>,
    is_running: bool,
}

fn queue() -> MutexGuard<'static, Queue> {
    static QUEUE: Mutex<Queue> =
        Mutex::new(Queue { waiting: VecDeque::new(), asked: BTreeSet::new(), is_running: false });
    QUEUE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// False where nothing is drawn, and in the editor, which has to be able to idle.
pub fn is_useful() -> bool {
    static IS_USEFUL: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    *IS_USEFUL.get_or_init(|| !in_editor() && DisplayServer::singleton().get_name() != "headless")
}

pub fn ask(shader: impl Into<ShaderChoice>, geometry: Geometry, format: TargetFormat) {
    let (mut own, shader) = (queue(), shader.into());
    if !is_useful() || !own.asked.insert((shader.clone(), geometry.0, format)) {
        return;
    }
    own.waiting.push_back((shader, geometry, format));
    if !std::mem::replace(&mut own.is_running, true) {
        let mut drawing: Option<(u64, Box<dyn Any>)> = None;
        run_until_done(move || {
            let frame = Engine::singleton().get_frames_drawn() as u64;
            if drawing.as_ref().is_some_and(|(asked_in, _)| *asked_in == frame) && server().is_render_loop_enabled() {
                return false;
            }
            let next = queue().waiting.pop_front();
            drawing = next.map(|(shader, geometry, format)| (frame, draw(shader, geometry, format)));
            queue().is_running = drawing.is_some();
            drawing.is_none()
        });
    }
}

/// Whether drawing a rectangle with it would compile nothing.
pub fn is_warm(shader: &ShaderChoice, format: TargetFormat) -> bool {
    let queue = queue();
    queue.asked.contains(&(shader.clone(), RECTANGLE.0, format))
        && queue.waiting.iter().all(|(other, ..)| other != shader)
}

/// A signal that comes once all that has been asked for is compiled, and `is_ready` is true.
pub fn finished(mut is_ready: impl FnMut() -> bool + 'static) -> Signal {
    let mut source = RefCounted::new_gd();
    source.add_user_signal("finished");
    let signal = Signal::from_object_signal(&source, "finished");
    run_until_done(move || (is_ready() && !queue().is_running).then(|| source.emit_signal("finished", &[])).is_some());
    signal
}

fn draw(shader: ShaderChoice, geometry: Geometry, format: TargetFormat) -> Box<dyn Any> {
    let target = Offscreen::without_texture(Vector2::splat(SIDE), Rid::Invalid);
    let mut material = ShaderMaterial::new_gd();
    server().viewport_set_transparent_background(target.viewport(), format.is_transparent);
    server().viewport_set_use_hdr_2d(target.viewport(), format.is_hdr);
    if format.msaa > 0 {
        server().viewport_set_msaa_2d(target.viewport(), ViewportMsaa::from_ord(format.msaa));
    }
    let shader = match shader {
        ShaderChoice::Engines => None,
        ShaderChoice::Ours(program, options) => Some(program.variant(&options)),
        ShaderChoice::Users(id) => Gd::<Shader>::try_from_instance_id(id).ok(),
    };
    if let Some(shader) = shader {
        material.set_shader(&shader);
        target.item.set_material(material.get_rid());
    }
    let drawn = geometry.1(&target.item);
    target.redraw();
    Box::new((drawn, target, material))
}

/// Tells a node when to ask for what its settings need.
#[derive(Default)]
pub struct Reminder(u32);

impl Reminder {
    /// Call on each tick.
    pub fn is_due(&mut self) -> bool {
        self.0 = self.0.wrapping_add(1);
        self.0.is_multiple_of(FRAMES_BETWEEN_LOOKS) && is_useful()
    }

    /// Whether the node has only just come, so that a game is likely to be still loading.
    pub fn is_early(&self) -> bool {
        self.0 <= 3 * FRAMES_BETWEEN_LOOKS
    }
}
