//! Presets on disk. Each failure is logged here.

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, Time};
use godot::global::{Error, error_string};
use godot::prelude::*;
use limelight_core::film::preset;
use limelight_core::text::decode;

/// The file's text. The outer error is for a file that can't be opened, and the inner says why one is too large.
pub fn read(path: &GString) -> Result<Result<String, String>, Error> {
    let mut file = open(path, ModeFlags::READ).map_err(|error| fault("read", path, error))?;
    let length = file.get_length();
    Ok(preset::check_size(length).map(|()| decode(file.get_buffer(length as i64).as_slice()).into_owned()))
}

/// Writes a draft beside the file, which takes the file's place only once it is known to be whole.
pub fn write(path: &GString, text: &str) -> Result<(), Error> {
    let target = behind_link(path);
    if FileAccess::file_exists(&target) {
        // Renaming would replace even a read-only file.
        open(&target, ModeFlags::READ_WRITE).map_err(|error| fault("write", path, error))?;
    }
    let draft = GString::from(&format!("{target}.{}.tmp", Time::singleton().get_ticks_usec()));
    open(&draft, ModeFlags::WRITE).map_err(|error| fault("write", path, error))?.store_string(text);
    // The engine reports no error that arises when a file is flushed or closed.
    if FileAccess::get_file_as_bytes(&draft).as_slice() != text.as_bytes() {
        DirAccess::remove_absolute(&draft);
        godot_error!("FilmStock: can't write \"{path}\", which is left as it was. Check that the disk has room.");
        return Err(Error::ERR_FILE_CANT_WRITE);
    }
    let existed = FileAccess::file_exists(&target);
    if DirAccess::rename_absolute(&draft, &target) == Error::OK {
        return Ok(());
    }
    // Windows removes the old file first, so the draft may be all that is left.
    if existed && !FileAccess::file_exists(&target) {
        godot_error!("FilmStock: can't write \"{path}\". The preset is in \"{draft}\": rename that file.");
        return Err(Error::ERR_FILE_CANT_WRITE);
    }
    DirAccess::remove_absolute(&draft);
    Err(fault("write", path, Error::ERR_FILE_CANT_WRITE))
}

fn open(path: &GString, mode: ModeFlags) -> Result<Gd<FileAccess>, Error> {
    FileAccess::open(path, mode).ok_or_else(FileAccess::get_open_error)
}

/// The file that `path` links to, or else `path` itself. Renaming would replace a symbolic link rather than its file.
fn behind_link(path: &GString) -> GString {
    let folder = path.get_base_dir();
    let Some(mut files) = DirAccess::open(&folder) else { return path.clone() };
    if !files.is_link(path) {
        return path.clone();
    }
    let linked = files.read_link(path);
    if linked.is_relative_path() { folder.path_join(&linked) } else { linked }
}

fn fault(verb: &str, path: &GString, error: Error) -> Error {
    let cause = error_string(error.ord().into());
    godot_error!("FilmStock: can't {verb} \"{path}\": {cause}. Check the path and its permissions.");
    error
}
