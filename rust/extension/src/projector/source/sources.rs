//! Chooses the source to project, and reads it.

use std::rc::Rc;

use godot::classes::SubViewport;
use godot::prelude::*;
use limelight_core::projector::framed;

use super::content_check;
use super::host::SourceHost;
use super::hosted_scene::HostedScene;
use super::reading::{PictureSource, Reading};
use super::settings::SourceSettings;
use super::treated_picture::COPY;
use crate::film::{FilmGrainRect, FilmOverlay, StockReading};
use crate::render::warm_up::{self, RECTANGLE};
use crate::render::{ShaderChoice, TargetFormat, vec2, vector2};

/// A light's sources, as they were set when this was made. It works while the light is not borrowed, so that it can run
/// users' code.
pub struct Sources {
    light: Gd<Node>,
    host: Rc<SourceHost>,
    settings: SourceSettings,
}

impl Sources {
    pub fn new(light: Gd<Node>, host: &Rc<SourceHost>, settings: SourceSettings) -> Self {
        Self { light, host: host.clone(), settings }
    }

    /// Runs users' code.
    pub fn enter(&self) {
        self.host.enter(&self.light, &self.settings);
    }

    /// Runs users' code.
    pub fn update(&self) {
        self.host.update(&self.light, &self.settings);
    }

    /// `None` if there is no picture now. Runs users' code.
    pub fn read(&self) -> Option<Reading> {
        let source = self.choose()?;
        if !source.is_empty_frame() {
            self.host.note_source();
        }
        let own_size = match &source {
            PictureSource::Viewport(viewport) => viewport.get_size().to_vector2(),
            PictureSource::Texture(texture) => self.host.measure(texture),
            PictureSource::EmptyFrame(size) => *size,
        };
        if own_size.x < 1.0 || own_size.y < 1.0 {
            return None;
        }
        let size = match self.settings.options.fixed_frame {
            Some(frame) => vector2(framed(vec2(own_size), frame.aspect, frame.is_filled)),
            None => own_size,
        };
        let SourceHost { stock_textures, checks, .. } = &*self.host;
        let film = self.settings.film_stock.get().map(|stock| StockReading::of(stock, stock_textures, checks));
        if film.is_none() {
            stock_textures.forget();
        }
        Some(Reading {
            source_size: if source.is_empty_frame() { size } else { own_size },
            source,
            size,
            film,
            time: self.host.time(),
            is_nearest: self.settings.options.is_nearest,
        })
    }

    /// Has the shaders compiled that copy and age the picture, and the light's own `shader`, which draws it last. See
    /// `FilmOverlay::warm_up` for `with_variant`.
    pub fn warm_up(&self, shader: ShaderChoice, with_variant: bool) {
        let SourceSettings { film_stock, options, .. } = &self.settings;
        warm_up::ask(ShaderChoice::Engines, RECTANGLE, TargetFormat::OFFSCREEN);
        warm_up::ask(shader, RECTANGLE, TargetFormat::OFFSCREEN);
        if film_stock.is_some() || options.fixed_frame.is_some() {
            warm_up::ask(COPY, RECTANGLE, TargetFormat::OFFSCREEN);
        }
        if let Some(stock) = film_stock.get() {
            FilmOverlay::warm_up(stock, options.is_nearest, with_variant);
        }
    }

    pub fn warnings(&self) -> PackedStringArray {
        let settings = &self.settings;
        let source = self.choose();
        let mut warnings = PackedStringArray::new();
        if let Some(fault) = settings.scene.get().and_then(|scene| HostedScene::fault(&self.light, scene)) {
            warnings.push(fault);
        }
        if let Some(PictureSource::Viewport(viewport)) = &source
            && let Some(fault) = content_check::fault(viewport)
        {
            warnings.push(fault);
        }
        if self.first_child::<FilmGrainRect>().is_some() {
            warnings.push(
                "A FilmGrainRect under the light covers the whole screen. To age the picture, set Film Stock instead.",
            );
        }
        // A scene or a video has no picture until the light has entered the tree, which is no fault.
        let is_hosted = !settings.has_viewport() && (settings.scene.is_some() || settings.video.stream.is_some());
        if !is_hosted && source.as_ref().is_none_or(PictureSource::is_empty_frame) {
            warnings.push(
                "There is nothing to project. Add a SubViewport child, or set Source Viewport, Content Scene, Source \
                 Texture or Source Video.",
            );
        }
        let are_set = [
            settings.has_viewport(),
            settings.scene.is_some(),
            settings.texture.is_some(),
            settings.video.stream.is_some(),
        ];
        if are_set.into_iter().filter(|&is_set| is_set).count() > 1 {
            warnings.push(
                "Only the first of Source Viewport, Content Scene, Source Texture and Source Video is projected. Clear \
                 the others.",
            );
        }
        warnings
    }

    /// `None` if the source has been freed or is out of the tree.
    fn choose(&self) -> Option<PictureSource> {
        let settings = &self.settings;
        let if_in_tree =
            |viewport: Gd<SubViewport>| viewport.is_inside_tree().then_some(PictureSource::Viewport(viewport));
        if let Some(viewport) = settings.viewport.get() {
            if_in_tree(viewport)
        } else if settings.scene.is_some() {
            if_in_tree(self.host.content_viewport()?)
        } else if let Some(texture) = settings.texture.get() {
            Some(PictureSource::Texture(texture.clone()))
        } else if settings.video.stream.is_some() {
            Some(PictureSource::Texture(self.host.player()?.get_video_texture()?))
        } else if let Some(child) = self.first_child() {
            if_in_tree(child)
        } else if let Some(texture) = &settings.options.last_resort {
            Some(PictureSource::Texture(texture.clone()))
        } else if self.host.had_source() {
            None
        } else {
            Some(PictureSource::EmptyFrame(settings.content_size.to_vector2()))
        }
    }

    fn first_child<T: Inherits<Node>>(&self) -> Option<Gd<T>> {
        self.light.get_children().iter_shared().find_map(|child| child.try_cast().ok())
    }
}
