//! The box of what one node draws. A texture or a mesh may be a script that frees any node when asked for its size, so the
//! node is asked first.

use godot::classes::base_material_3d::{BillboardMode, Flags};
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    AnimatedSprite2D, AnimatedSprite3D, BaseMaterial3D, CanvasItem, Control, CpuParticles3D, GeometryInstance3D,
    GpuParticles3D, Label3D, Line2D, Mesh, MeshInstance2D, MeshInstance3D, Polygon2D, Skeleton3D, Sprite2D, Sprite3D,
    SpriteBase3D, SpriteFrames, Texture2D, ThemeDb, TileMapLayer, label_3d, sprite_base_3d,
};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;
use limelight_core::focus::{Billboard, Facing};

use super::margins::Margins;
use super::picture::{ShownPicture, SpriteLayout};
use crate::render::Cutout;

/// A node that draws something whose size can be told. Finding a node's class is the slow part of measuring it.
pub enum Drawer {
    Sprite(Gd<Sprite2D>),
    Animated(Gd<AnimatedSprite2D>),
    Polygon(Gd<Polygon2D>),
    Line(Gd<Line2D>),
    Control(Gd<Control>),
    FlatMesh(Gd<MeshInstance2D>),
    Tiles(Gd<TileMapLayer>),
    /// With what its skeleton does to it.
    Mesh(Gd<MeshInstance3D>, Option<Transform3D>),
    Card(Gd<SpriteBase3D>),
    /// A Label3D that is a billboard.
    Text(Gd<Label3D>),
    Geometry(Gd<GeometryInstance3D>),
}

impl Drawer {
    /// It runs none of users' code, and nor does `solid`.
    pub fn flat(item: Gd<CanvasItem>) -> Option<Self> {
        match_class! { item,
            sprite @ Sprite2D => Some(Self::Sprite(sprite)),
            sprite @ AnimatedSprite2D => Some(Self::Animated(sprite)),
            polygon @ Polygon2D => Some(Self::Polygon(polygon)),
            line @ Line2D => Some(Self::Line(line)),
            control @ Control => Some(Self::Control(control)),
            instance @ MeshInstance2D => Some(Self::FlatMesh(instance)),
            layer @ TileMapLayer => Some(Self::Tiles(layer)),
            _ => None,
        }
    }

    pub fn solid(node: Gd<Node3D>) -> Option<(Self, Billboard)> {
        match_class! { node.try_cast::<GeometryInstance3D>().ok()?,
            instance @ MeshInstance3D => {
                let (billboard, skinning) = (mesh_billboard(&instance), skinning(&instance));
                Some((Self::Mesh(instance, skinning), billboard.unwrap_or_default()))
            },
            sprite @ SpriteBase3D => {
                let has_fixed_size = sprite.get_draw_flag(sprite_base_3d::DrawFlags::FIXED_SIZE);
                let facing = facing(sprite.get_billboard_mode());
                Some((Self::Card(sprite), Billboard { facing, keeps_scale: true, has_fixed_size }))
            },
            label @ Label3D => {
                let has_fixed_size = label.get_draw_flag(label_3d::DrawFlags::FIXED_SIZE);
                let facing = facing(label.get_billboard_mode());
                let drawer = if facing == Facing::Own { Self::Geometry(label.upcast()) } else { Self::Text(label) };
                Some((drawer, Billboard { facing, keeps_scale: true, has_fixed_size }))
            },
            // Their boxes are for culling, and far larger than what shows.
            _ @ GpuParticles3D => None,
            _ @ CpuParticles3D => None,
            geometry => Some((Self::Geometry(geometry), Billboard::default())),
        }
    }

    /// With `margins`, a sprite's transparent margin is left out. The engine's own box of a billboard holds it however it
    /// turns, so that is worked out anew.
    pub fn bounds(&self, margins: Option<&Margins>) -> Option<Aabb> {
        match self {
            Self::Sprite(sprite) => drawn_rect(&ShownPicture::of_sprite(sprite)?, margins).map(flat_box),
            Self::Animated(sprite) => {
                let flips = [sprite.is_flipped_h(), sprite.is_flipped_v()];
                let layout = SpriteLayout { offset: sprite.get_offset(), is_centered: sprite.is_centered(), flips };
                let texture =
                    frame(&sprite.get_sprite_frames()?, &sprite.get_animation(), sprite.get_frame(), margins)?;
                drawn_rect(&ShownPicture::of_whole(texture, layout), margins).map(flat_box)
            }
            Self::Polygon(polygon) => {
                let rect = around(polygon.get_polygon().as_slice())?;
                Some(flat_box(Rect2::new(rect.position + polygon.get_offset(), rect.size)))
            }
            Self::Line(line) => Some(flat_box(around(line.get_points().as_slice())?.grow(line.get_width() / 2.0))),
            Self::Control(control) => Some(flat_box(Rect2::new(Vector2::ZERO, control.get_size()))),
            Self::FlatMesh(instance) => instance.get_mesh().as_ref().map(mesh_bounds),
            Self::Tiles(layer) => tiles_rect(layer).map(flat_box),
            Self::Mesh(instance, skinning) => {
                let bounds = mesh_bounds(&instance.get_mesh()?);
                Some(skinning.map_or(bounds, |skinning| skinning * bounds))
            }
            Self::Card(sprite) => sprite_3d_bounds(sprite.clone(), margins),
            Self::Text(label) => text_bounds(label),
            Self::Geometry(geometry) => Some(geometry.get_aabb()),
        }
    }
}

/// The rectangle in which the picture draws anything. `None` if it draws nothing.
fn drawn_rect(picture: &ShownPicture, margins: Option<&Margins>) -> Option<Rect2> {
    let cutout = Cutout::of(&picture.texture)?;
    let repeats = !Rect2::new(Vector2::ZERO, cutout.size).grow(0.01).encloses(picture.source);
    if repeats {
        return Some(picture.place);
    }
    let in_sheet = Rect2::new(picture.source.position + cutout.origin, picture.source.size);
    let mut part = in_sheet.abs().intersect(cutout.part)?;
    if let Some(margins) = margins {
        part = margins.trim(&cutout, part);
    }
    Some(picture.to_node() * Rect2::new(part.position - cutout.origin, part.size))
}

/// Reading a texture's pixels waits for the GPU. So where each frame is a file of its own, the first stands for all.
fn frame(
    frames: &Gd<SpriteFrames>,
    animation: &StringName,
    index: i32,
    margins: Option<&Margins>,
) -> Option<Gd<Texture2D>> {
    if !frames.has_animation(animation) {
        return None;
    }
    let texture = frames.get_frame_texture(animation, index)?;
    if margins.is_some() && !texture.is_class("AtlasTexture") {
        frames.get_frame_texture(animation, 0)
    } else {
        Some(texture)
    }
}

fn sprite_3d_bounds(sprite: Gd<SpriteBase3D>, margins: Option<&Margins>) -> Option<Aabb> {
    let flips = [sprite.is_flipped_h(), !sprite.is_flipped_v()];
    let layout = SpriteLayout { offset: sprite.get_offset(), is_centered: sprite.is_centered(), flips };
    let plane = match sprite.get_axis() {
        Vector3Axis::X => Basis::from_cols(Vector3::FORWARD, Vector3::UP, Vector3::RIGHT),
        Vector3Axis::Y => Basis::from_cols(Vector3::RIGHT, Vector3::FORWARD, Vector3::UP),
        Vector3Axis::Z => Basis::IDENTITY,
    };
    let to_node = Transform3D::new(plane * sprite.get_pixel_size(), Vector3::ZERO);
    let picture = match_class! { sprite,
        still @ Sprite3D => ShownPicture::of_sprite_3d(&still, layout)?,
        animated @ AnimatedSprite3D => {
            let texture = frame(&animated.get_sprite_frames()?, &animated.get_animation(), animated.get_frame(), margins)?;
            ShownPicture::of_whole(texture, layout)
        },
        _ => return None,
    };
    Some(to_node * flat_box(drawn_rect(&picture, margins)?))
}

/// The rectangle around the cells that are used. A grid that is not square may reach farthest in its second row or column.
fn tiles_rect(layer: &Gd<TileMapLayer>) -> Option<Rect2> {
    let (cell_size, used) = (layer.get_tile_set()?.get_tile_size().to_vector2(), layer.get_used_rect());
    if !layer.is_enabled() || !used.has_area() {
        return None;
    }
    let (first, last) = (used.position, used.end() - Vector2i::ONE);
    let mut middles = Vec::new();
    for x in [first.x, last.x.min(first.x + 1), last.x] {
        for y in [first.y, last.y.min(first.y + 1), last.y] {
            middles.push(layer.map_to_local(Vector2i::new(x, y)));
        }
    }
    let inner = around(&middles)?;
    Some(Rect2::new(inner.position - cell_size / 2.0, inner.size + cell_size))
}

fn text_bounds(label: &Gd<Label3D>) -> Option<Aabb> {
    let themes = ThemeDb::singleton();
    let font = label.get_font().or_else(|| themes.get_project_theme()?.get_default_font());
    let font = font.or_else(|| themes.get_fallback_font())?;
    let mut text = label.atr(&label.get_text());
    if label.is_uppercase() {
        text = text.to_upper();
    }
    let width = if label.get_autowrap_mode() == AutowrapMode::OFF { -1.0 } else { label.get_width() };
    let size = font.get_multiline_string_size_ex(&text).width(width).font_size(label.get_font_size()).done();
    let left = match label.get_horizontal_alignment() {
        HorizontalAlignment::LEFT => 0.0,
        HorizontalAlignment::RIGHT => -size.x,
        _ => -size.x / 2.0,
    };
    let bottom = match label.get_vertical_alignment() {
        VerticalAlignment::TOP => -size.y,
        VerticalAlignment::BOTTOM => 0.0,
        _ => -size.y / 2.0,
    };
    let corner = Vector2::new(left, bottom) + label.get_offset();
    (!text.is_empty()).then(|| flat_box(Rect2::new(corner * label.get_pixel_size(), size * label.get_pixel_size())))
}

/// `None` unless its first surface has a standard material.
fn mesh_billboard(instance: &Gd<MeshInstance3D>) -> Option<Billboard> {
    // A scripted mesh would be asked for its material.
    let is_scripted = instance.get_mesh()?.get_script().is_some();
    if is_scripted || instance.get_surface_override_material_count() == 0 {
        return None;
    }
    let material = instance.get_active_material(0)?.try_cast::<BaseMaterial3D>().ok()?;
    Some(Billboard {
        facing: facing(material.get_billboard_mode()),
        keeps_scale: material.get_flag(Flags::BILLBOARD_KEEP_SCALE),
        has_fixed_size: material.get_flag(Flags::FIXED_SIZE),
    })
}

/// What a skeleton at rest does to its mesh. An imported character's is often a scale of 100, or a quarter turn.
fn skinning(instance: &Gd<MeshInstance3D>) -> Option<Transform3D> {
    let skin = instance.get_skin().filter(|skin| skin.get_bind_count() > 0)?;
    let skeleton = instance.get_node_or_null(&instance.get_skeleton_path())?.try_cast::<Skeleton3D>().ok()?;
    let name = skin.get_bind_name(0);
    let bone = if name.is_empty() { skin.get_bind_bone(0) } else { skeleton.find_bone(&GString::from(&name)) };
    (0..skeleton.get_bone_count()).contains(&bone).then(|| skeleton.get_bone_global_rest(bone) * skin.get_bind_pose(0))
}

fn facing(mode: BillboardMode) -> Facing {
    match mode {
        BillboardMode::ENABLED | BillboardMode::PARTICLES => Facing::Camera,
        BillboardMode::FIXED_Y => Facing::Upright,
        _ => Facing::Own,
    }
}

fn mesh_bounds(mesh: &Gd<Mesh>) -> Aabb {
    mesh.get_aabb()
}

fn around(points: &[Vector2]) -> Option<Rect2> {
    let near = points.iter().copied().reduce(Vector2::coord_min)?;
    let far = points.iter().copied().reduce(Vector2::coord_max)?;
    Some(Rect2::from_position_end(near, far))
}

fn flat_box(Rect2 { position, size }: Rect2) -> Aabb {
    Aabb::new(Vector3::new(position.x, position.y, 0.0), Vector3::new(size.x, size.y, 0.0))
}
