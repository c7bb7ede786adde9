//! A LUT's image that was imported with lossy compression, which moves its colours by up to 50 levels.

use godot::classes::{CompressedTexture2D, ConfigFile, FileAccess, Image, ProjectSettings, Texture2D};
use godot::prelude::*;

/// The values of the importer's `compress/mode` that lose colours: Lossy, VRAM Compressed and Basis Universal.
const LOSSY_MODES: [i32; 3] = [1, 2, 4];
/// How the imported files of VRAM-compressed images end.
const VRAM_ENDINGS: [&str; 4] = [".s3tc.ctex", ".bptc.ctex", ".etc2.ctex", ".astc.ctex"];

/// `image` is the texture's own. An exported game has no import settings, and some drivers give the image uncompressed,
/// so there are three ways to tell.
pub fn is_lossy(texture: &Gd<Texture2D>, image: &Gd<Image>) -> bool {
    if image.is_compressed() {
        return true;
    }
    let Ok(imported) = texture.clone().try_cast::<CompressedTexture2D>() else { return false };
    let path = imported.get_load_path();
    VRAM_ENDINGS.iter().any(|&ending| path.ends_with(ending))
        || import_mode(&texture.get_path()).is_some_and(|mode| LOSSY_MODES.contains(&mode))
}

fn import_mode(source: &GString) -> Option<i32> {
    let mut settings = ConfigFile::new_gd();
    settings.load(&format!("{source}.import"));
    settings.get_value_ex("params", "compress/mode").default(&0.to_variant()).done().try_to().ok()
}

/// The image that the texture was imported from. An exported game doesn't have it.
pub fn source_image(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let path = texture.get_path();
    if !texture.is_class("CompressedTexture2D") || path.get_extension() == "ctex" || !FileAccess::file_exists(&path) {
        return None;
    }
    // With a `res://` path the engine adds a warning of its own.
    Image::load_from_file(&ProjectSettings::singleton().globalize_path(&path))
}
