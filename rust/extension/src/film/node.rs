//! The film's public face.

use godot::builtin::Side;
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::notify::ControlNotification;
use godot::classes::{CanvasItem, Control, IControl, Shader};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use limelight_core::film::Screening;

use super::print::{Print, Showing};
use super::{FilmStock, neighbours, reduced_motion};
use crate::node::{
    Checks, Choice, InspectorWatch, Lifecycle, class_enum, editor_shows_scene, in_editor, lifecycle, register_enum,
};
use crate::render::{Screen, can_read_screen, canvas_to_pixels, draws_on_demand, is_linear, pixel_size};

class_enum! {
    pub enum Blend {
        /// Reads the screen, and so can show every part of a stock.
        Full = BLEND_FULL "Full",
        /// A cheaper overlay that can only darken and tint. It keeps a transparent viewport transparent.
        Multiply = BLEND_MULTIPLY "Multiply",
    }
}

pub fn register_enums() {
    register_enum::<FilmGrainRect, Blend>();
}

/// Makes what is behind it look like projected film: grain, flicker, scratches, dust and more.
///
/// It fills its parent and lets input through. For a whole game, put it in a CanvasLayer. The
/// picture depends only on `stock`, `seed` and `film_time`.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct FilmGrainRect {
    /// The look. Setting null brings back the default, a subtle 8 mm.
    #[export]
    #[var(set)]
    stock: Option<Gd<FilmStock>>,
    /// Fades the whole effect, as `modulate.a` does too. At 0 nothing is drawn.
    #[export(range = (0.0, 1.0, 0.001))]
    intensity: f32,
    /// How the film meets the picture.
    #[export]
    #[var(set)]
    blend: Choice<Blend>,
    /// Holds the effect's own changes of brightness within the general flash threshold of WCAG 2.3.1, for any stock.
    #[export]
    limit_flashes: bool,

    /// Whether `film_time` advances. It also stops while the node is paused.
    #[export_group(name = "Playback")]
    #[export]
    playing: bool,
    /// The place in the film. Set it to seek, or animate it.
    #[export(range = (0.0, 60.0, 0.001, or_greater, or_less, suffix = "s"))]
    #[var(set)]
    film_time: f64,
    /// Chooses the reel: each seed has its own grain and damage.
    #[export]
    seed: i64,
    /// Runs the film in the editor. When off, the editor shows the frame at `film_time` and can idle.
    #[export]
    editor_preview: bool,

    /// A `canvas_item` shader that replaces `film_full.gdshader` or `film_multiply.gdshader`, and gets their uniforms.
    #[export_group(name = "Shader")]
    #[export]
    shader_override: Option<Gd<Shader>>,

    default_stock: InstanceId,
    time_source: TimeSource,
    /// The editor's own clock, so that previewing changes no property.
    preview_time: f64,
    entered_unsized: bool,
    print: Option<Print>,
    checks: Checks,
    watch: InspectorWatch,
    base: Base<Control>,
}

#[derive(Clone, Copy, PartialEq)]
enum TimeSource {
    /// Set and not drawn yet: a seek shows exactly the time that was asked for.
    Seek,
    DrawnSeek,
    Playback,
}

#[godot_api]
impl IControl for FilmGrainRect {
    fn init(base: Base<Control>) -> Self {
        let mut control = base.to_init_gd();
        // The "Anchors" mode. A Control that is saved in the "Position" mode loses its anchors on loading.
        control.set("layout_mode", &1.to_variant());
        control.set_anchors_preset(LayoutPreset::FULL_RECT);
        control.set_mouse_filter(MouseFilter::IGNORE);
        let stock = FilmStock::new_gd();
        Self {
            default_stock: stock.instance_id(),
            stock: Some(stock),
            intensity: 1.0,
            blend: Blend::Full.into(),
            limit_flashes: true,
            playing: true,
            film_time: 0.0,
            seed: 0,
            editor_preview: true,
            shader_override: None,
            time_source: TimeSource::DrawnSeek,
            preview_time: 0.0,
            entered_unsized: false,
            print: None,
            checks: Checks::of_node("FilmGrainRect", &base),
            watch: InspectorWatch::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: ControlNotification) {
        match lifecycle(self, what.into()) {
            Some(Lifecycle::Start) => {
                let sides = [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM];
                self.entered_unsized = sides.into_iter().all(|side| self.base().get_offset(side) == 0.0);
            }
            Some(Lifecycle::Stop) => self.print = None,
            None => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let unsaved = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::STORAGE.ord());
        if property.property_name == "stock" && self.has_default_stock() {
            // Godot learns defaults from a node outside the tree, and warns if one is an object.
            property.usage = if self.base().is_inside_tree() { unsaved } else { PropertyUsageFlags::NONE };
        } else if property.property_name == "film_time" && self.time_source == TimeSource::Playback {
            property.usage = unsaved;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

#[godot_api]
impl FilmGrainRect {
    /// Turns flicker, exposure drift and gate weave off in every FilmGrainRect: the switch to offer players.
    #[func]
    fn set_reduced_motion(enabled: bool) {
        reduced_motion::set(enabled);
    }

    /// See `set_reduced_motion()`. It starts as the project setting `limelight/film/reduced_motion`.
    #[func]
    fn is_reduced_motion() -> bool {
        reduced_motion::is_on()
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let control = self.base();
        let Some(viewport) = control.get_viewport() else { return PackedStringArray::new() };
        let warnings = [
            (
                !self.picture_area().0.has_area(),
                "The film has no area. Give it or its parent a size, or put it in a CanvasLayer.",
            ),
            (
                !self.multiplies() && Screen::of(viewport).is_transparent(),
                "The full blend makes this transparent viewport opaque. Set Blend to Multiply.",
            ),
            (
                control.get_mouse_filter() == MouseFilter::STOP,
                "The film stops the mouse from reaching what is under it. Set Mouse > Filter to Ignore.",
            ),
            (control.get_material().is_some(), "Material has no effect on the film. Use Shader Override."),
            (
                Checks::is_unusable_override(&self.shader_override),
                "Shader Override is ignored. Start it with `shader_type canvas_item;`.",
            ),
        ];
        warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| GString::from(text)).collect()
    }

    #[func]
    fn set_stock(&mut self, stock: Option<Gd<FilmStock>>) {
        self.stock = stock.or_else(|| {
            let default = FilmStock::new_gd();
            self.default_stock = default.instance_id();
            Some(default)
        });
    }

    #[func]
    fn set_blend(&mut self, blend: Choice<Blend>) {
        if std::mem::replace(&mut self.blend, blend) != blend && in_editor() {
            self.base_mut().call_deferred("notify_property_list_changed", &[]);
        }
    }

    #[func]
    fn set_film_time(&mut self, seconds: f64) {
        if !seconds.is_finite() {
            return self.checks.warn_once("film_time", || format!("film_time {seconds} is refused. Set a number."));
        }
        (self.film_time, self.preview_time, self.time_source) = (seconds, 0.0, TimeSource::Seek);
    }

    #[func]
    fn _limelight_tick(&mut self) {
        if !self.base().is_inside_tree() {
            return;
        }
        let running = self.playing && self.base().can_process();
        let delta = self.base().get_process_delta_time();
        if in_editor() {
            let live = running && self.editor_preview && editor_shows_scene();
            self.preview_time = if live { self.preview_time + delta } else { 0.0 };
            self.tend_editor();
        } else if self.time_source == TimeSource::Seek {
            self.time_source = TimeSource::DrawnSeek;
        } else if running {
            self.film_time += delta;
            self.time_source = TimeSource::Playback;
        }
        if draws_on_demand() {
            self.draw();
        }
    }

    #[func]
    fn _limelight_pre_draw(&mut self) {
        if self.time_source == TimeSource::Seek {
            self.time_source = TimeSource::DrawnSeek;
        }
        self.draw();
    }
}

impl FilmGrainRect {
    pub fn multiplies(&self) -> bool {
        self.checks.variant("blend", self.blend) == Blend::Multiply
    }

    fn has_default_stock(&self) -> bool {
        self.stock.as_ref().is_none_or(|stock| stock.instance_id() == self.default_stock && stock.bind().is_untouched())
    }

    fn tend_editor(&mut self) {
        // The Create Node dialog shrinks every new Control to this, whatever its anchors.
        if std::mem::take(&mut self.entered_unsized)
            && self.base().get_size() == Vector2::splat(40.0)
            && self.base().get_offset(Side::RIGHT) != 0.0
        {
            self.base_mut().set_anchors_and_offsets_preset(LayoutPreset::FULL_RECT);
        }
        let warnings = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
        let node = self.to_gd().upcast();
        self.watch.update(node, Vec::new(), warnings);
    }

    fn draw(&mut self) {
        match self.showing() {
            Some(showing) => {
                let canvas_item = self.base().get_canvas_item();
                self.print.get_or_insert_with(|| Print::new(canvas_item, &showing)).draw(&showing, &self.checks);
            }
            None => self.print.iter_mut().for_each(Print::hide),
        }
    }

    /// `None` when there is nothing to draw.
    fn showing(&self) -> Option<Showing> {
        let control = self.base();
        let intensity = self.checks.intensity(self.intensity * self.opacity());
        let viewport = control.get_viewport().filter(|_| intensity > 0.0 && control.is_visible_in_tree())?;
        let (area, transform) = self.picture_area();
        let to_pixels = canvas_to_pixels(&viewport) * control.get_global_transform_with_canvas() * transform;
        if !(area.has_area() && area.is_finite() && to_pixels.is_finite()) {
            return None;
        }
        let resource = self.stock.as_ref()?.bind();
        let stock = resource.values();
        let target_size = pixel_size(&viewport);
        Some(Showing {
            frame: stock.frame_at(self.film_time + self.preview_time),
            stock,
            damage_mask: resource.mask_source(),
            screening: Screening {
                seed: self.seed,
                aspect: area.size.aspect().clamp(0.01, 100.0),
                pixel_height: (to_pixels.b.length() * area.size.y).round(),
                intensity,
                limit_flashes: self.limit_flashes,
                steady: reduced_motion::is_on(),
            },
            multiply: self.multiplies() || !can_read_screen(target_size),
            shader_override: self.checks.shader_override(&self.shader_override),
            size: area.size,
            transform,
            target_size,
            linear: is_linear(&viewport),
            copy_after: !self.multiplies() && neighbours::may_read_screen(self.to_gd().upcast()),
        })
    }

    /// The picture, and the transform from it to this node. A Node2D has no rectangle to fill, so
    /// under one the film fills the screen.
    fn picture_area(&self) -> (Rect2, Transform2D) {
        let control = self.base();
        let own = Rect2::new(Vector2::ZERO, control.get_size());
        let under_node_2d = control.get_parent().is_some_and(|parent| parent.try_cast::<Node2D>().is_ok());
        let to_screen = control.get_global_transform_with_canvas();
        match control.get_viewport() {
            Some(viewport) if under_node_2d && !own.has_area() && to_screen.determinant() != 0.0 => {
                let screen = Screen::of(viewport);
                let size = screen.to_pixels.affine_inverse().basis_xform(screen.size);
                (Rect2::new(Vector2::ZERO, size), to_screen.affine_inverse())
            }
            _ => (own, Transform2D::IDENTITY),
        }
    }

    /// The alpha that this node inherits and adds.
    fn opacity(&self) -> f32 {
        let parent_item =
            |item: &Gd<CanvasItem>| item.get_parent().filter(|_| !item.is_set_as_top_level())?.try_cast().ok();
        let lineage = std::iter::successors(Some(self.to_gd().upcast::<CanvasItem>()), parent_item);
        lineage.map(|item| item.get_modulate().a).product::<f32>() * self.base().get_self_modulate().a
    }
}
