//! Draws a splice, a slip, a cue mark or a burn over the picture.

use limelight_core::film::FilmFrame;

use super::state::FilmState;
use super::uniforms::set_picture;
use crate::render::LazyPass;

pub fn draw_event(pass: &mut LazyPass, frame: &FilmFrame, state: &FilmState) {
    let Some(event) = &state.event else { return pass.hide() };
    let material = &mut pass.cover(&[state.picture_rect()]).material;
    set_picture(material, frame, state);
    material.set("event", event.event as i32);
    material.set("event_place", event.place);
    material.set("event_opacity", event.opacity);
    material.set("event_variation", event.variation);
    material.set("burn_spread", event.spread);
    material.set("roll", event.roll);
}
