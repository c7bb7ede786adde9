//! A film in the inspector, over the view of the scene's 3D camera or over a sample picture.

use godot::classes::control::LayoutPreset;
use godot::classes::texture_rect::{ExpandMode, StretchMode};
use godot::classes::{
    Camera3D, EditorInterface, ISubViewportContainer, Image, ImageTexture, SubViewport, SubViewportContainer,
    TextureRect,
};
use godot::prelude::*;

use crate::film::FilmGrainRect;
use crate::runtime::TreeSearch;

const HEIGHT: f32 = 170.0;
const NODES_TO_SEARCH: usize = 4096;
const FILM_PROPERTIES: [&str; 6] = ["stock", "intensity", "blend", "limit_flashes", "seed", "editor_preview"];
const CAMERA_PROPERTIES: [&str; 8] =
    ["global_transform", "projection", "fov", "size", "near", "far", "cull_mask", "environment"];

/// A node of the preview that follows one of the edited scene.
struct NodeCopy {
    original: InstanceId,
    copy: Gd<Node>,
    properties: &'static [&'static str],
}

impl NodeCopy {
    fn update(&mut self) {
        let Ok(original) = Gd::<Node>::try_from_instance_id(self.original) else { return };
        if !original.is_inside_tree() {
            return;
        }
        for &property in self.properties {
            let value = original.get(property);
            if self.copy.get(property) != value {
                self.copy.set(property, &value);
            }
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = SubViewportContainer)]
pub struct LimelightFilmPreview {
    copies: Vec<NodeCopy>,
    base: Base<SubViewportContainer>,
}

#[godot_api]
impl ISubViewportContainer for LimelightFilmPreview {
    fn process(&mut self, _delta: f64) {
        for copy in &mut self.copies {
            copy.update();
        }
    }
}

impl LimelightFilmPreview {
    /// Makes the preview of a FilmGrainRect or of a FilmStock.
    pub fn of(edited: &Gd<Object>) -> Gd<Self> {
        let mut copies = Vec::new();
        let mut viewport = SubViewport::new_alloc();
        if let Some(original) = scene_camera() {
            let camera = Camera3D::new_alloc().upcast::<Node>();
            viewport.set_world_3d(original.get_world_3d().as_ref());
            viewport.add_child(&camera);
            copies.push(NodeCopy { original: original.instance_id(), copy: camera, properties: &CAMERA_PROPERTIES });
        } else {
            viewport.set_disable_3d(true);
            viewport.add_child(&sample_picture());
        }

        let mut film = FilmGrainRect::new_alloc().upcast::<Node>();
        viewport.add_child(&film);
        if edited.is_class("FilmStock") {
            film.set("stock", &edited.to_variant());
        } else {
            copies.push(NodeCopy { original: edited.instance_id(), copy: film, properties: &FILM_PROPERTIES });
        }

        let mut preview = Gd::from_init_fn(|base| Self { copies, base });
        preview.set_stretch(true);
        preview.set_custom_minimum_size(Vector2::new(0.0, HEIGHT * EditorInterface::singleton().get_editor_scale()));
        preview.add_child(&viewport);
        preview
    }
}

/// The edited scene's first camera, leaving out those in viewports of their own.
fn scene_camera() -> Option<Gd<Camera3D>> {
    let scene = EditorInterface::singleton().get_edited_scene_root()?;
    let mut camera = None;
    TreeSearch::under(&scene).advance(NODES_TO_SEARCH, |node| {
        if camera.is_none() {
            camera = node.clone().try_cast().ok();
        }
        !node.is_class("Viewport")
    });
    camera
}

fn sample_picture() -> Gd<TextureRect> {
    let (mut picture, mut image) = (TextureRect::new_alloc(), Image::new_gd());
    image.load_svg_from_string(include_str!("film_preview.svg"));
    picture.set_texture(ImageTexture::create_from_image(&image).as_ref());
    picture.set_expand_mode(ExpandMode::IGNORE_SIZE);
    picture.set_stretch_mode(StretchMode::KEEP_ASPECT_COVERED);
    picture.set_anchors_preset(LayoutPreset::FULL_RECT);
    picture
}
