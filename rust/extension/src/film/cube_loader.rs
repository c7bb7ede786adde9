//! Lets `load()` and the editor read `.cube` files. They need no import, so they work from `user://` too.

use std::cell::RefCell;

use godot::classes::image::Format;
use godot::classes::{ClassDb, FileAccess, IResourceFormatLoader, Image, ImageTexture3D, ResourceLoader, Texture};
use godot::prelude::*;
use limelight_core::film::cube::Cube;
use limelight_core::film::lut;
use limelight_core::text::decode;

use crate::runtime::shared;

/// The class of what is loaded.
const CLASS: &str = "ImageTexture3D";
/// The metadata that marks the empty texture of a broken file.
const BROKEN: &str = "_limelight_broken";

type AddedLoader = RefCell<Option<Gd<LimelightCubeLoader>>>;

pub fn add_cube_loader() {
    let loader = LimelightCubeLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    shared::<AddedLoader>().replace(Some(loader));
}

pub fn remove_cube_loader() {
    if let Some(loader) = shared::<AddedLoader>().take() {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

/// Whether the texture stands for a file that could not be read, which has been reported.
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
        let bytes = FileAccess::get_file_as_bytes(&path);
        match Cube::read(&decode(bytes.as_slice())) {
            Ok(cube) => {
                let (side, texels) = lut::bake(&cube);
                texture_of(&texels, side).to_variant()
            }
            Err(cause) => {
                godot_error!("FilmStock: \"{path}\" is refused: {cause}");
                let mut empty = ImageTexture3D::new_gd();
                empty.set_meta(BROKEN, &true.to_variant());
                empty.to_variant()
            }
        }
    }
}

/// Whether it is a `.cube` file. One that another addon imports is left to that addon.
fn is_ours(path: &GString) -> bool {
    path.get_extension().to_lower() == "cube" && !FileAccess::file_exists(&format!("{path}.import"))
}

/// A cube of this side, from RGBA8 bytes in which red changes fastest.
pub fn texture_of(bytes: &[u8], side: usize) -> Gd<ImageTexture3D> {
    let mut texture = ImageTexture3D::new_gd();
    let size = side as i32;
    let slices = bytes
        .chunks(side * side * 4)
        .filter_map(|slice| Image::create_from_data(size, size, false, Format::RGBA8, &slice.into()));
    texture.create(Format::RGBA8, size, size, size, false, &slices.collect());
    texture
}
