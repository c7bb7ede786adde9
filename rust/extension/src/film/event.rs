//! Draws a splice, a slip, a cue mark or a burn over the picture.

use limelight_core::film::FilmFrame;

use super::masked_pass::MaskedPass;
use super::state::FilmState;
use super::uniforms::set_picture;
use crate::render::Pass;

pub fn draw_event(pass: &mut MaskedPass, frame: &FilmFrame, state: &FilmState) {
    let Some(event) = &state.event else { return pass.hide() };
    let Pass { item, material } = pass.show(state);
    item.cover(&[state.picture_rect()]);
    set_picture(material, frame, state);
    material.set("event", event.event as i32);
    material.set("event_place", event.place);
    material.set("event_opacity", event.opacity);
    material.set("event_variation", event.variation);
    material.set("burn_spread", event.spread);
    material.set("roll", event.roll);
}
