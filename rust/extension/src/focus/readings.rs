//! What has to be asked of the user's textures and meshes. A script may answer, and call back or free
//! the controller meanwhile, so the node lends its `Readings` out and is not borrowed while they are taken.

use godot::classes::Texture2D;
use godot::prelude::*;

use super::effects::{Gradient, Mask};
use super::textures::{Sprite, Watched};
use super::tracking::Outlines;

/// The textures that the effect uses, and the targets whose drawn bounds count.
#[derive(Default)]
pub struct Wanted {
    pub mask: Option<Gd<Texture2D>>,
    pub gradient: Option<Gd<Texture2D>>,
    pub marker: Option<Gd<Texture2D>>,
    pub arrow: Option<Gd<Texture2D>>,
    pub outlined: Vec<InstanceId>,
}

#[derive(Default)]
pub struct Readings {
    pub mask: Option<Watched<Mask>>,
    pub gradient: Option<Watched<Gradient>>,
    pub marker: Option<Watched<Sprite>>,
    pub arrow: Option<Watched<Sprite>>,
    pub outlines: Outlines,
}

impl Readings {
    /// Textures are read only for a picture that is drawn.
    pub fn are_current(&self, wanted: &Wanted, with_textures: bool) -> bool {
        let textures_are_current = || {
            Watched::is_current(&self.mask, wanted.mask.as_ref())
                && Watched::is_current(&self.gradient, wanted.gradient.as_ref())
                && Watched::is_current(&self.marker, wanted.marker.as_ref())
                && Watched::is_current(&self.arrow, wanted.arrow.as_ref())
        };
        wanted.outlined.is_empty() && self.outlines.is_empty() && (!with_textures || textures_are_current())
    }

    pub fn take(&mut self, wanted: Wanted, with_textures: bool) {
        self.outlines = Outlines::measure(&wanted.outlined);
        if with_textures {
            Watched::read_pixels(&mut self.mask, wanted.mask, Mask::trace);
            Watched::read_pixels(&mut self.gradient, wanted.gradient, Gradient::from_image);
            Watched::read_sprite(&mut self.marker, wanted.marker);
            Watched::read_sprite(&mut self.arrow, wanted.arrow);
        }
    }
}
