//! Keeps the nodes that a light's sources need, and chooses the source to project.
//!
//! Scenes, streams and textures run users' code, which may call the light or free it. So a light
//! hands out a [`Sources`], which works while the light is not borrowed.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::classes::{SubViewport, VideoStreamPlayer, ViewportTexture};
use godot::prelude::*;

use super::content::{self, Content};
use super::content_check;
use super::kinds::{Reading, Source, SourceSettings};
use super::speaker::Speaker;
use super::video::{self, VideoSettings};
use crate::film::{FilmGrainRect, StockReading};
use crate::node::{Checks, Helper, discard_copied_helpers, in_editor};
use crate::render::{LastValue, vec2, vector2};
use limelight_core::projector::framed;

/// The light's methods that call [`Sources::enter`] and [`Sources::update`].
const ON_ENTERED: &str = "_limelight_entered";
const ON_CHANGED: &str = "_limelight_sources_changed";

/// No cell stays borrowed while users' code runs.
pub struct Host {
    checks: Checks,
    content: RefCell<Option<Content>>,
    content_is_outdated: Cell<bool>,
    content_settings: RefCell<LastValue<(Vector2i, bool)>>,
    player: RefCell<Option<Helper<VideoStreamPlayer>>>,
    video_settings: RefCell<LastValue<VideoSettings>>,
    video_was_set: Cell<bool>,
    speaker: RefCell<Option<Speaker>>,
    is_updating: Cell<bool>,
    /// A node can't be given children while those that it has are entering the tree.
    children_are_entering: Cell<bool>,
    /// A light whose source is gone stays dark; one that never had any shows an empty frame.
    had_source: Cell<bool>,
    /// A ViewportTexture whose viewport is gone logs an error whenever it is measured.
    dead_texture: Cell<Option<InstanceId>>,
    refresh_is_wanted: Cell<bool>,
}

impl Host {
    pub fn new(checks: Checks) -> Rc<Self> {
        Rc::new(Self {
            checks,
            content: RefCell::default(),
            content_is_outdated: Cell::default(),
            content_settings: RefCell::default(),
            player: RefCell::default(),
            video_settings: RefCell::default(),
            video_was_set: Cell::default(),
            speaker: RefCell::default(),
            is_updating: Cell::default(),
            children_are_entering: Cell::default(),
            had_source: Cell::default(),
            dead_texture: Cell::default(),
            refresh_is_wanted: Cell::default(),
        })
    }

    /// Call with every notification of the light.
    pub fn notify(&self, notification: i32, light: impl FnOnce() -> Gd<Node>) {
        match NodeNotification::from(notification) {
            // The signal follows at once, and finds the light no longer borrowed.
            NodeNotification::ENTER_TREE => {
                let mut light = light();
                let entered = light.callable(ON_ENTERED);
                if !light.is_connected("tree_entered", &entered) {
                    light.connect("tree_entered", &entered);
                }
            }
            NodeNotification::POST_ENTER_TREE | NodeNotification::EXIT_TREE => self.children_are_entering.set(false),
            NodeNotification::TRANSLATION_CHANGED => self.refresh(),
            _ => {}
        }
    }

    /// Call from a setter, which can't run users' code. The change takes effect before the next frame.
    pub fn changed(&self, mut light: Gd<Node>) {
        // A scene that swaps itself in `_ready` waits for the next tick, or the queue would never empty.
        if light.is_inside_tree() && !self.is_updating.get() {
            light.call_deferred(ON_CHANGED, &[]);
        }
    }

    pub fn reload_content(&self) {
        self.content_is_outdated.set(true);
    }

    /// Setting the same video again plays it again, if it has ended.
    pub fn note_video_set(&self) {
        self.video_was_set.set(true);
    }

    pub fn accepts_size(&self, size: Vector2i) -> bool {
        let accepted = content::SIDES.contains(&size.x) && content::SIDES.contains(&size.y);
        if !accepted {
            let (min, max) = content::SIDES.into_inner();
            self.checks.warn_once("content_size", || {
                format!("content_size {size} is refused. Keep each side from {min} to {max}.")
            });
        }
        accepted
    }

    pub fn note_source(&self) {
        self.had_source.set(true);
    }

    pub fn refresh(&self) {
        self.refresh_is_wanted.set(true);
        self.dead_texture.set(None);
    }

    pub fn take_refresh(&self) -> bool {
        self.refresh_is_wanted.take()
    }

    fn content_viewport(&self) -> Option<Gd<SubViewport>> {
        self.content.borrow().as_ref()?.viewport()
    }

    fn player(&self) -> Option<Gd<VideoStreamPlayer>> {
        self.player.borrow().as_ref()?.get()
    }
}

/// A light's sources, as they were set when this was made.
pub struct Sources {
    light: Gd<Node>,
    host: Rc<Host>,
    settings: SourceSettings,
}

impl Sources {
    pub fn new(light: Gd<Node>, host: &Rc<Host>, settings: SourceSettings) -> Self {
        Self { light, host: host.clone(), settings }
    }

    /// Runs users' code.
    pub fn enter(&self) {
        discard_copied_helpers(&self.light);
        if self.light.is_instance_valid() {
            self.update();
        }
        self.host.children_are_entering.set(self.light.is_instance_valid() && self.light.is_inside_tree());
    }

    /// Makes the hosted scene and the video's player match the settings. Runs users' code.
    pub fn update(&self) {
        if self.host.is_updating.replace(true) {
            return;
        }
        self.update_content();
        if self.light.is_instance_valid() {
            self.update_video();
        }
        self.host.is_updating.set(false);
    }

    /// Runs users' code.
    pub fn content(&self) -> Option<Gd<Node>> {
        self.update();
        self.host.content_viewport()?.get_children().front()
    }

    /// Runs users' code.
    pub fn video_player(&self) -> Option<Gd<VideoStreamPlayer>> {
        self.update();
        self.host.player().filter(|_| self.settings.video.stream.is_some())
    }

    /// Runs users' code.
    pub fn video_speaker(&self) -> Option<Gd<Node>> {
        self.update();
        self.host.speaker.borrow().as_ref()?.node()
    }

    /// Runs users' code.
    pub fn read(&self) -> Option<Reading> {
        let source = self.choose()?;
        if !source.is_empty_frame() {
            self.host.note_source();
        }
        let size = match &source {
            Source::Viewport(viewport) => viewport.get_size().to_vector2(),
            Source::EmptyFrame(size) => *size,
            Source::Texture(_) if self.host.dead_texture.get() == source.id() => return None,
            Source::Texture(texture) => {
                let size = texture.get_size();
                if size.x == 0.0 && texture.clone().try_cast::<ViewportTexture>().is_ok() {
                    self.host.dead_texture.set(source.id());
                }
                size
            }
        };
        let SourceSettings { frame, ref film_stock, time, nearest, .. } = self.settings;
        (size.x >= 1.0 && size.y >= 1.0).then(|| {
            let frame_size = frame.map_or(size, |(aspect, fills)| vector2(framed(vec2(size), aspect, fills)));
            let source_size = if source.is_empty_frame() { frame_size } else { size };
            let film = film_stock.as_ref().map(|stock| StockReading::of(stock, &self.host.checks));
            Reading { source, source_size, size: frame_size, film, time, nearest }
        })
    }

    pub fn warnings(&self) -> Vec<String> {
        let settings = &self.settings;
        let fault = settings.scene.as_ref().and_then(|scene| Content::fault(&self.light, scene));
        let set = settings.are_set();
        let is_hosted = !set[0] && (set[1] || set[3]);
        let is_empty = !is_hosted && self.choose().as_ref().is_none_or(Source::is_empty_frame);
        let viewport = match self.choose() {
            Some(Source::Viewport(viewport)) => Some(viewport),
            _ => None,
        };
        let warnings = [
            fault,
            viewport.and_then(|viewport| content_check::fault(&viewport)),
            self.light.get_children().iter_shared().any(|child| child.try_cast::<FilmGrainRect>().is_ok()).then_some(
                "A FilmGrainRect under the light covers the whole screen. To age the picture, set Film Stock instead.",
            ),
            is_empty.then_some(
                "There is nothing to project. Add a SubViewport child, or set Source Viewport, Content Scene, Source Texture or Source Video.",
            ),
            (set.into_iter().filter(|&set| set).count() > 1).then_some(
                "Only the first of Source Viewport, Content Scene, Source Texture and Source Video is projected. Clear the others.",
            ),
        ];
        warnings.into_iter().flatten().map(String::from).collect()
    }

    /// `None` when the source has been freed or is out of the tree.
    fn choose(&self) -> Option<Source> {
        let settings = &self.settings;
        let child = || self.light.get_children().iter_shared().find_map(|child| child.try_cast::<SubViewport>().ok());
        let viewport = if let Some(viewport) = settings.viewport.get() {
            viewport
        } else if settings.scene.is_some() {
            self.host.content_viewport()?
        } else if let Some(texture) = &settings.texture {
            return Some(Source::Texture(texture.clone()));
        } else if settings.video.stream.is_some() {
            return self.host.player()?.get_video_texture().map(Source::Texture);
        } else if let Some(child) = child() {
            child
        } else if let Some(texture) = &settings.last_resort {
            return Some(Source::Texture(texture.clone()));
        } else {
            return (!self.host.had_source.get()).then(|| Source::EmptyFrame(settings.content_size.to_vector2()));
        };
        viewport.is_inside_tree().then_some(Source::Viewport(viewport))
    }

    fn update_content(&self) {
        let (host, settings) = (&self.host, &self.settings);
        let is_outdated = host.content_is_outdated.take();
        let old = host.content.borrow_mut().take_if(|content| {
            is_outdated || settings.scene.as_ref().is_none_or(|scene| in_editor() && content.is_older_than(scene))
        });
        drop(old);
        let Some(scene) = &settings.scene else { return };
        if host.content.borrow().is_none() {
            if let Some(fault) = Content::fault(&self.light, scene) {
                return host.checks.warn_once("content_scene", || fault.into());
            }
            host.content.replace(Some(Content::new(scene, settings.content_size)));
            host.content_settings.take();
            host.content_viewport().into_iter().for_each(|viewport| Content::fill(viewport, scene));
        }
        let changed = host.content_settings.borrow_mut().changes_to(&(settings.content_size, settings.nearest));
        if let Some(viewport) = host.content_viewport().filter(|_| changed) {
            Content::configure(viewport, settings.content_size, settings.nearest);
        }
        self.attach(host.content_viewport());
    }

    fn update_video(&self) {
        let (host, settings) = (&self.host, &self.settings);
        if host.player().is_none() {
            if settings.video.stream.is_none() {
                return;
            }
            host.player.replace(Some(Helper::new(video::new_player())));
            host.video_settings.take();
        }
        // A video that is not projected is not heard either.
        let is_projected = !settings.are_set()[..3].contains(&true);
        let wanted =
            VideoSettings { stream: settings.video.stream.clone().filter(|_| is_projected), ..settings.video.clone() };
        let mut last = host.video_settings.take();
        if let Some(player) = host.player().filter(|_| last.changes_to(&wanted)) {
            video::configure(player, &wanted);
        }
        host.video_settings.replace(last);
        self.attach(host.player());
        let was_set = host.video_was_set.take();
        match host.player() {
            Some(player) if in_editor() => video::preview(player, settings.live),
            Some(player) if was_set && wanted.autoplay => video::play_unless_playing(player),
            _ => {}
        }
        self.update_speaker(wanted.is_positional && wanted.stream.is_some() && !in_editor());
    }

    fn update_speaker(&self, is_wanted: bool) {
        let old = self.host.speaker.take();
        let Some(player) = self.host.player().filter(|_| is_wanted && self.light.is_instance_valid()) else { return };
        let mut speaker = old.unwrap_or_else(|| Speaker::new(&self.light, &player));
        self.attach(speaker.node());
        speaker.pass_on_sound();
        self.host.speaker.replace(Some(speaker));
    }

    fn attach<T: Inherits<Node>>(&self, helper: Option<Gd<T>>) {
        if let Some(helper) = helper.map(Gd::upcast::<Node>)
            && helper.get_parent().is_none()
            && self.light.is_instance_valid()
            && !self.host.children_are_entering.get()
        {
            Helper::attach(&helper, &self.light);
        }
    }
}
