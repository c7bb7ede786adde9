//! Lets `load()` and the editor read `.cube` files. They need no import, so they work from `user://` too.

use std::sync::{Mutex, PoisonError};

use godot::classes::image::Format;
use godot::classes::{
    ClassDb, FileAccess, IResourceFormatLoader, Image, ImageTexture3D, ResourceFormatLoader, ResourceLoader, Texture,
};
use godot::prelude::*;
use limelight_core::film::cube::Cube;
use limelight_core::film::{lut, preset};

const CLASS: &str = "ImageTexture3D";
const BROKEN: &str = "_limelight_broken";

/// Only the engine's list of loaders holds it, so that it is freed before the library goes.
static LOADER: Mutex<Option<InstanceId>> = Mutex::new(None);

pub fn add_cube_loader() {
    let loader = LimelightCubeLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    *LOADER.lock().unwrap_or_else(PoisonError::into_inner) = Some(loader.instance_id());
}

pub fn remove_cube_loader() {
    let id = LOADER.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let Some(loader) = id.and_then(|id| Gd::<ResourceFormatLoader>::try_from_instance_id(id).ok()) {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

/// Whether it stands for a file that could not be read, which has been reported.
pub fn is_broken(lut: &Gd<Texture>) -> bool {
    lut.has_meta(BROKEN)
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatLoader)]
struct LimelightCubeLoader;

#[godot_api]
impl IResourceFormatLoader for LimelightCubeLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [GString::from("cube")].into()
    }

    fn recognize_path(&self, path: GString, class: StringName) -> bool {
        is_ours(&path) && (class.is_empty() || self.handles_type(class))
    }

    fn handles_type(&self, class: StringName) -> bool {
        ClassDb::singleton().is_parent_class(CLASS, &class)
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if is_ours(&path) { CLASS.into() } else { GString::new() }
    }

    /// A broken file gives an empty texture, so that a scene that uses it still opens.
    fn load(&self, path: GString, _original_path: GString, _use_sub_threads: bool, _cache_mode: i32) -> Variant {
        if !FileAccess::file_exists(&path) {
            return godot::global::Error::ERR_FILE_NOT_FOUND.to_variant();
        }
        let cube = preset::decode(FileAccess::get_file_as_bytes(&path).as_slice()).and_then(|text| Cube::read(&text));
        let texture = cube.map(|cube| lut::bake(&cube)).map(|(side, bytes)| texture_of(&bytes, side));
        let texture = texture.unwrap_or_else(|cause| {
            godot_error!("FilmStock: \"{path}\" is refused: {cause}");
            let mut empty = ImageTexture3D::new_gd();
            empty.set_meta(BROKEN, &true.to_variant());
            empty
        });
        texture.to_variant()
    }
}

/// A file that another addon imports is that addon's.
fn is_ours(path: &GString) -> bool {
    path.get_extension().to_lower() == "cube" && !FileAccess::file_exists(&format!("{path}.import"))
}

/// From RGBA8 bytes in which red changes fastest.
pub fn texture_of(bytes: &[u8], side: usize) -> Gd<ImageTexture3D> {
    let (mut texture, size) = (ImageTexture3D::new_gd(), side as i32);
    let slices = bytes
        .chunks(side * side * 4)
        .filter_map(|slice| Image::create_from_data(size, size, false, Format::RGBA8, &slice.into()));
    texture.create(Format::RGBA8, size, size, size, false, &slices.collect());
    texture
}
