//! Properties hold whatever they are given. They are checked where they are read, and each fault
//! is reported once.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use godot::classes::{Shader, shader};
use godot::prelude::*;

use super::class_enum::{Choice, ClassEnum};

pub struct Checks {
    class: &'static str,
    node: Option<InstanceId>,
    /// The topics that have been reported. A resource may be read on several threads at once.
    reported: Mutex<Vec<&'static str>>,
}

impl Checks {
    /// The checks of a resource, or of anything else that has no place in a scene.
    pub fn new(class: &'static str) -> Self {
        Self { class, node: None, reported: Mutex::default() }
    }

    pub fn of_node<T: Inherits<Node>>(class: &'static str, base: &Base<T>) -> Self {
        Self { node: Some(base.to_init_gd().instance_id()), ..Self::new(class) }
    }

    /// A copy that has reported nothing yet. It is for messages that may come after the node has gone.
    pub fn signer(&self) -> Self {
        Self { node: self.node, ..Self::new(self.class) }
    }

    /// The message after its sender, as in `FilmGrainRect: "/root/Level/Film": ...`.
    pub fn signed(&self, message: &str) -> String {
        match self.node_name() {
            Some(name) => format!("{}: \"{name}\": {message}", self.class),
            None => format!("{}: {message}", self.class),
        }
    }

    fn node_name(&self) -> Option<String> {
        let node = Gd::<Node>::try_from_instance_id(self.node?).ok()?;
        let name = if node.is_inside_tree() { node.get_path().to_string() } else { node.get_name().to_string() };
        (!name.is_empty()).then_some(name)
    }

    pub fn warn_once(&self, topic: &'static str, message: impl FnOnce() -> String) {
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        if reported.contains(&topic) {
            return;
        }
        reported.push(topic);
        drop(reported);
        godot_warn!("{}", self.signed(&message()));
    }

    pub fn number(&self, name: &'static str, value: f32, range: RangeInclusive<f32>) -> f32 {
        if range.contains(&value) {
            return value;
        }
        let (min, max) = range.into_inner();
        let number = if value.is_nan() { 0.0 } else { value };
        let used = number.clamp(min, max);
        self.warn_once(name, || format!("{name} is {value:?}, so {used} is used. Set it from {min} to {max}."));
        used
    }

    /// Checks the length of a fade. An endless one would leave the game covered, so it counts as none.
    pub fn duration(&self, name: &'static str, seconds: f32) -> f32 {
        if (0.0..=3600.0).contains(&seconds) {
            return seconds;
        }
        self.warn_once(name, || format!("{name} is {seconds:?}, so 0 is used. Set it from 0 to 3600."));
        0.0
    }

    /// Clamps an intensity to 0 and 1. That is not reported, since an easing may overshoot.
    pub fn intensity(&self, value: f32) -> f32 {
        self.number("intensity", value.clamp(0.0, 1.0), 0.0..=1.0)
    }

    pub fn color(&self, name: &'static str, value: Color) -> Color {
        let [r, g, b] = [value.r, value.g, value.b].map(|part| self.number(name, part, 0.0..=1000.0));
        Color::from_rgba(r, g, b, self.number(name, value.a, 0.0..=1.0))
    }

    /// The variant that an enum property names; the first if it names none.
    pub fn variant<E: ClassEnum>(&self, name: &'static str, value: Choice<E>) -> E {
        self.choice(name, value.number(), E::VARIANTS)
    }

    /// Like `variant`, for an enum of the engine's.
    pub fn choice<T: Copy>(&self, name: &'static str, value: i32, options: &[T]) -> T {
        if let Some(&option) = usize::try_from(value).ok().and_then(|index| options.get(index)) {
            return option;
        }
        self.warn_once(name, || format!("{name} is {value}, so 0 is used. Set it to one of the class's constants."));
        options[0]
    }

    pub fn is_unusable_override(shader: &Option<Gd<Shader>>) -> bool {
        // The typed getter would panic on a mode that a later engine has added.
        shader.clone().is_some_and(|mut shader| shader.call("get_mode", &[]) != shader::Mode::CANVAS_ITEM.to_variant())
    }

    pub fn shader_override(&self, shader: &Option<Gd<Shader>>) -> Option<Gd<Shader>> {
        if !Self::is_unusable_override(shader) {
            return shader.clone();
        }
        self.warn_once("shader_override", || {
            "shader_override is ignored. Start it with `shader_type canvas_item;`.".into()
        });
        None
    }
}
