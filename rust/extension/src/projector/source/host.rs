//! Keeps the nodes that a light's sources need: the viewport of its scene, and the player and speaker of its video.
//!
//! Scenes and streams run users' code, which may call the light or free it. So the host is shared with whoever is
//! updating it, and none of its cells stays borrowed while such code runs.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::classes::{SubViewport, Texture2D, VideoStreamPlayer, ViewportTexture};
use godot::prelude::*;
use limelight_core::projector::Doze;

use super::hosted_scene::{self, HostedScene};
use super::settings::{SourceSettings, VideoSettings};
use super::speaker::Speaker;
use super::{preview, video};
use crate::film::TextureReader;
use crate::property::Checks;
use crate::render::LastValue;
use crate::runtime::{Helper, clock, discard_copied_helpers, in_editor, is_in_tree};

/// The light's methods that call `enter` and `update`.
const ON_ENTERED: &str = "_limelight_entered";
const ON_CHANGED: &str = "_limelight_sources_changed";

pub struct SourceHost {
    pub checks: Checks,
    pub doze: Cell<Doze>,
    pub stock_textures: TextureReader,
    /// See `Reading::time`.
    time: Cell<f64>,
    scene: RefCell<Option<HostedScene>>,
    scene_is_outdated: Cell<bool>,
    preview_has_started: Cell<bool>,
    /// The size and the filter that the scene's viewport was last given.
    scene_settings: RefCell<LastValue<(Vector2i, bool)>>,
    player: RefCell<Option<Helper<VideoStreamPlayer>>>,
    video_settings: RefCell<LastValue<VideoSettings>>,
    video_was_set: Cell<bool>,
    speaker: RefCell<Option<Speaker>>,
    is_updating: Cell<bool>,
    /// A node can't be given children while those that it has are entering the tree.
    children_are_entering: Cell<bool>,
    had_source: Cell<bool>,
    /// A ViewportTexture whose viewport is gone. It logs an error whenever it is measured.
    dead_texture: Cell<Option<InstanceId>>,
    refresh_is_wanted: Cell<bool>,
}

impl SourceHost {
    pub fn new(checks: Checks) -> Rc<Self> {
        Rc::new(Self {
            checks,
            doze: Cell::default(),
            stock_textures: TextureReader::default(),
            time: Cell::default(),
            scene: RefCell::default(),
            scene_is_outdated: Cell::default(),
            preview_has_started: Cell::default(),
            scene_settings: RefCell::default(),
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

    /// Call it with every notification of the light.
    pub fn notify(&self, notification: i32, light: impl FnOnce() -> Gd<Node>) {
        match NodeNotification::from(notification) {
            // The signal follows at once, and finds the light no longer borrowed.
            NodeNotification::ENTER_TREE => {
                self.doze.take();
                let mut light = light();
                let entered = light.callable(ON_ENTERED);
                if !light.is_connected("tree_entered", &entered) {
                    light.connect("tree_entered", &entered);
                }
            }
            NodeNotification::POST_ENTER_TREE => self.children_are_entering.set(false),
            NodeNotification::EXIT_TREE => {
                self.children_are_entering.set(false);
                self.stock_textures.forget();
            }
            NodeNotification::TRANSLATION_CHANGED => self.refresh(),
            _ => {}
        }
    }

    pub fn time(&self) -> f64 {
        self.time.get()
    }

    /// Call it on each tick on which the light runs.
    pub fn advance_time(&self) {
        self.time.update(|time| time + clock().delta);
    }

    /// Has `update` called before the next frame. A setter can't call that itself, since it runs users' code.
    pub fn update_soon(&self, mut light: Gd<Node>) {
        // A scene that swaps itself in `_ready` waits for the next tick, or the queue would never empty.
        if light.is_inside_tree() && !self.is_updating.get() {
            light.call_deferred(ON_CHANGED, &[]);
        }
    }

    pub fn reload_content(&self) {
        self.scene_is_outdated.set(true);
    }

    /// Setting the same video again plays it again, if it has ended.
    pub fn note_video_set(&self) {
        self.video_was_set.set(true);
    }

    /// Whether `content_size` may be this. A refusal is reported.
    pub fn accepts_size(&self, size: Vector2i) -> bool {
        if hosted_scene::SIDES.contains(&size.x) && hosted_scene::SIDES.contains(&size.y) {
            return true;
        }
        let (min, max) = hosted_scene::SIDES.into_inner();
        self.checks.warn_once("content_size", || {
            format!("content_size {size} is refused. Keep each side from {min} to {max}.")
        });
        false
    }

    pub fn note_source(&self) {
        self.had_source.set(true);
    }

    /// A light whose source is gone stays dark, while one that never had any shows an empty frame.
    pub fn had_source(&self) -> bool {
        self.had_source.get()
    }

    pub fn refresh(&self) {
        self.doze.update(Doze::woken);
        self.refresh_is_wanted.set(true);
        self.dead_texture.set(None);
    }

    /// Whether `refresh` has been called since this was last asked.
    pub fn take_refresh(&self) -> bool {
        self.refresh_is_wanted.take()
    }

    /// A source texture's size. Runs users' code.
    pub fn measure(&self, texture: &Gd<Texture2D>) -> Vector2 {
        if self.dead_texture.get() == Some(texture.instance_id()) {
            return Vector2::ZERO;
        }
        let size = texture.get_size();
        if size.x == 0.0 && texture.clone().try_cast::<ViewportTexture>().is_ok() {
            self.dead_texture.set(Some(texture.instance_id()));
        }
        size
    }

    pub fn has_helpers(&self) -> bool {
        self.scene.borrow().is_some() || self.player.borrow().is_some()
    }

    pub fn content_viewport(&self) -> Option<Gd<SubViewport>> {
        self.scene.borrow().as_ref()?.viewport()
    }

    pub fn content_root(&self) -> Option<Gd<Node>> {
        self.content_viewport()?.get_children().front()
    }

    pub fn player(&self) -> Option<Gd<VideoStreamPlayer>> {
        self.player.borrow().as_ref()?.get()
    }

    pub fn speaker(&self) -> Option<Gd<Node>> {
        self.speaker.borrow().as_ref()?.node()
    }

    /// Call it when the light has entered the tree, and its children have not yet. Runs users' code.
    pub fn enter(&self, light: &Gd<Node>, settings: &SourceSettings) {
        discard_copied_helpers(light);
        if light.is_instance_valid() {
            self.update(light, settings);
        }
        self.children_are_entering.set(is_in_tree(light));
    }

    /// Makes the hosted scene and the video's player match the settings. Runs users' code.
    pub fn update(&self, light: &Gd<Node>, settings: &SourceSettings) {
        if self.is_updating.get() {
            return;
        }
        self.is_updating.set(true);
        self.update_scene(light, settings);
        if light.is_instance_valid() {
            self.update_video(light, settings);
        }
        self.is_updating.set(false);
    }

    fn update_scene(&self, light: &Gd<Node>, settings: &SourceSettings) {
        let is_outdated = self.scene_is_outdated.take();
        let Some(scene) = settings.scene.get() else {
            self.scene.take();
            return;
        };
        let was_edited = in_editor() && self.scene.borrow().as_ref().is_some_and(|hosted| hosted.is_older_than(scene));
        if is_outdated || was_edited {
            self.scene.take();
        }
        if self.scene.borrow().is_none() {
            if let Some(fault) = HostedScene::fault(light, scene) {
                return self.checks.warn_once("content_scene", || fault.into());
            }
            self.scene.replace(Some(HostedScene::new(scene, settings.content_size)));
            self.scene_settings.take();
            if let Some(viewport) = self.content_viewport() {
                HostedScene::fill(viewport, scene);
            }
            self.preview_has_started.set(false);
        }
        let (size, is_nearest) = (settings.content_size, settings.options.is_nearest);
        let has_changed = self.scene_settings.borrow_mut().changes_to(&(size, is_nearest));
        if has_changed && let Some(viewport) = self.content_viewport() {
            HostedScene::configure(viewport, size, is_nearest);
        }
        self.attach(self.content_viewport(), light);
        if in_editor() {
            self.preview_scene(settings.is_live);
        }
    }

    fn preview_scene(&self, is_live: bool) {
        let Some(viewport) = self.content_viewport().filter(is_in_tree) else { return };
        if !self.preview_has_started.replace(true) {
            preview::start(&viewport);
        }
        if viewport.is_instance_valid() {
            preview::run(viewport, is_live);
        }
    }

    fn update_video(&self, light: &Gd<Node>, settings: &SourceSettings) {
        if self.player().is_none() {
            if settings.video.stream.is_none() {
                return;
            }
            self.player.replace(Some(Helper::new(video::new_player())));
            self.video_settings.take();
        }
        let mut wanted = settings.video.clone();
        if settings.hides_video() {
            // A video that is not projected is not heard either.
            wanted.stream.replace(None);
        }
        let has_changed = self.video_settings.borrow_mut().changes_to(&wanted);
        if has_changed && let Some(player) = self.player() {
            video::configure(player, &wanted);
        }
        self.attach(self.player(), light);
        let was_set = self.video_was_set.take();
        if let Some(player) = self.player() {
            if in_editor() {
                video::preview(player, settings.is_live);
            } else if was_set && wanted.autoplay {
                video::play_unless_playing(player);
            }
        }
        if wanted.is_positional && wanted.stream.is_some() && !in_editor() && light.is_instance_valid() {
            self.update_speaker(light);
        } else {
            self.speaker.take();
        }
    }

    fn update_speaker(&self, light: &Gd<Node>) {
        let speaker = self.speaker.take();
        let Some(player) = self.player() else { return };
        let mut speaker = speaker.unwrap_or_else(|| Speaker::new(light, &player));
        self.attach(speaker.node(), light);
        speaker.pass_on_sound();
        self.speaker.replace(Some(speaker));
    }

    /// Makes the helper a child of the light, unless it is one already or has to wait.
    fn attach<T: Inherits<Node>>(&self, helper: Option<Gd<T>>, light: &Gd<Node>) {
        if let Some(helper) = helper.map(Gd::upcast::<Node>)
            && helper.get_parent().is_none()
            && light.is_instance_valid()
            && !self.children_are_entering.get()
        {
            Helper::attach(&helper, light);
        }
    }
}
