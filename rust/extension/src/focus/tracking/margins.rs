//! The transparent margins of sprites. A sheet's pixels are read once, and each of its frames is searched once.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::image::Format;
use godot::classes::{Image, Texture2D};
use godot::prelude::*;

use crate::render::{Cutout, readable_image};
use crate::runtime::ChangeWatch;

/// A larger sheet would take too long to read, and a larger frame too long to search. These are numbers of texels.
const LARGEST_SHEET: f32 = 2048.0 * 2048.0;
const LARGEST_FRAME: f32 = 512.0 * 512.0;
/// A region that scrolls has no end of frames.
const MOST_FRAMES: usize = 1024;
const STILL_CLASSES: [&str; 3] = ["CompressedTexture2D", "PortableCompressedTexture2D", "ImageTexture"];

#[derive(Default)]
pub struct Margins(RefCell<HashMap<InstanceId, ReadSheet>>);

struct ReadSheet {
    image: Option<Gd<Image>>,
    /// A sheet that has changed may do so on every frame, so it is not read again.
    changed: ChangeWatch,
    used_parts: HashMap<Rect2i, Rect2i>,
}

impl Margins {
    /// The rectangle around what is not transparent in a part of the sheet. It is all of the part if that can't be told.
    pub fn trim(&self, cutout: &Cutout, part: Rect2) -> Rect2 {
        if part.area() > LARGEST_FRAME || cutout.sheet_size.x * cutout.sheet_size.y > LARGEST_SHEET {
            return part;
        }
        let mut sheets = self.0.borrow_mut();
        if !sheets.contains_key(&cutout.sheet.instance_id()) {
            sheets.retain(|id, _| id.lookup_validity());
        }
        let sheet = sheets.entry(cutout.sheet.instance_id()).or_insert_with(|| ReadSheet::of(&cutout.sheet));
        // A texture can be given another size than its pixels have.
        let is_true_to_size =
            sheet.image.as_ref().is_some_and(|image| image.get_size().to_vector2() == cutout.sheet_size);
        if !is_true_to_size || sheet.changed.is_raised() || sheet.used_parts.len() > MOST_FRAMES {
            sheet.image = None;
        }
        sheet.used_part(part.to_rect2i()).map_or(part, Rect2i::to_rect2)
    }
}

impl ReadSheet {
    fn of(texture: &Gd<Texture2D>) -> Self {
        let changed = ChangeWatch::default();
        let mut image = None;
        if STILL_CLASSES.iter().any(|&class| texture.is_class(class)) {
            changed.listen(texture.clone().upcast(), "changed");
            image = readable_image(texture);
        }
        if let Some(image) = &mut image {
            image.convert(Format::LA8);
        }
        Self { image, changed, used_parts: HashMap::new() }
    }

    fn used_part(&mut self, part: Rect2i) -> Option<Rect2i> {
        let image = self.image.as_ref().filter(|_| part.has_area())?;
        let used = self.used_parts.entry(part).or_insert_with(|| {
            image.get_region(part).map_or(Rect2i::new(Vector2i::ZERO, part.size), |frame| frame.get_used_rect())
        });
        Some(Rect2i::new(part.position + used.position, used.size))
    }
}
