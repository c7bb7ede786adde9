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

#[derive(GodotClass)]
#[class(tool, init, internal, base = SubViewportContainer)]
pub struct LimelightFilmPreview {
    /// Each is an original, our copy of it, and what is copied.
    copies: Vec<(InstanceId, Gd<Node>, &'static [&'static str])>,
    base: Base<SubViewportContainer>,
}

#[godot_api]
impl ISubViewportContainer for LimelightFilmPreview {
    fn process(&mut self, _delta: f64) {
        for (original, copy, properties) in &mut self.copies {
            let Some(original) = Gd::<Node>::try_from_instance_id(*original).ok().filter(|it| it.is_inside_tree())
            else {
                continue;
            };
            for &property in *properties {
                if copy.get(property) != original.get(property) {
                    copy.set(property, &original.get(property));
                }
            }
        }
    }
}

impl LimelightFilmPreview {
    /// Of a FilmGrainRect, or of a FilmStock.
    pub fn of(edited: &Gd<Object>) -> Gd<Self> {
        let (mut this, mut viewport, mut film) =
            (Self::new_alloc(), SubViewport::new_alloc(), FilmGrainRect::new_alloc().upcast::<Node>());
        this.set_stretch(true);
        this.set_custom_minimum_size(Vector2::new(0.0, HEIGHT * EditorInterface::singleton().get_editor_scale()));
        this.add_child(&viewport);
        if let Some(original) = scene_camera() {
            let camera = Camera3D::new_alloc();
            viewport.set_world_3d(original.get_world_3d().as_ref());
            viewport.add_child(&camera);
            this.bind_mut().copies.push((original.instance_id(), camera.upcast(), &CAMERA_PROPERTIES));
        } else {
            viewport.set_disable_3d(true);
            viewport.add_child(&sample_picture());
        }
        viewport.add_child(&film);
        if edited.is_class("FilmStock") {
            film.set("stock", &edited.to_variant());
        } else {
            this.bind_mut().copies.push((edited.instance_id(), film, &FILM_PROPERTIES));
        }
        this
    }
}

/// The first one in the scene's own world.
fn scene_camera() -> Option<Gd<Camera3D>> {
    let (scene, mut camera) = (EditorInterface::singleton().get_edited_scene_root()?, None);
    TreeSearch::under(&scene).advance(NODES_TO_SEARCH, |node| {
        camera = camera.take().or_else(|| node.clone().try_cast().ok());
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
