//! Lets `load()` and the editor read `.cube` files. They need no import, so they work from `user://` too.

use std::cell::RefCell;

use godot::classes::file_access::ModeFlags;
use godot::classes::{ClassDb, FileAccess, IResourceFormatLoader, ResourceLoader};
use godot::prelude::*;
use limelight_core::film::cube::{self, Cube, LARGEST_FILE};

use super::cube_texture::{broken_texture, texture_of_cube};
use crate::runtime::shared;

/// The class of what is loaded.
const CLASS: &str = "ImageTexture3D";
/// A file is read this many bytes at a time.
const PIECE: u64 = 64 << 10;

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
        match read(&path) {
            Ok(cube) => texture_of_cube(cube).to_variant(),
            Err(cause) => {
                godot_error!("FilmStock: \"{path}\" is refused: {cause}");
                broken_texture().to_variant()
            }
        }
    }
}

fn read(path: &GString) -> Result<Cube, String> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or("it can't be opened. Check that it may be read.")?;
    let length = file.get_length();
    if length > LARGEST_FILE {
        return Err(format!("it is larger than {} MiB. Export the LUT with a smaller size.", LARGEST_FILE >> 20));
    }
    let starts = (0..length).step_by(PIECE as usize);
    cube::read(starts.map(|start| file.get_buffer(PIECE.min(length - start) as i64).to_vec()))
}

/// Whether it is a `.cube` file. One that another addon imports is left to that addon.
fn is_ours(path: &GString) -> bool {
    path.get_extension().to_lower() == "cube" && !FileAccess::file_exists(&format!("{path}.import"))
}
