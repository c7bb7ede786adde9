//! What a tour holds of the game for as long as it runs.

use std::rc::Rc;

use godot::classes::{CanvasLayer, Viewport, Window};
use godot::prelude::*;
use limelight_core::focus::tour::{Access, StepView};

use crate::focus::fade::{Freeze, current_scene, is_covered};
use crate::focus::input::{Claim, InputRequest, LimelightShield, Shut, outermost};
use crate::focus::tour::guide::{DialogFilter, Guide};
use crate::focus::tour::mouse::MouseLoan;
use crate::runtime::{Helper, UserCalls};

pub struct Run {
    pub guide: Rc<Guide>,
    claim: Claim,
    /// The embedded dialog that the target is in, and the claim on its input.
    dialog_claim: Option<(InstanceId, Claim)>,
    /// Keeps the pointer from the Controls that the shade dims.
    shield: Option<Helper<CanvasLayer>>,
    pub mouse: Rc<MouseLoan>,
    freeze: Option<Freeze>,
}

impl Run {
    pub fn new(tour: &Gd<Node>) -> Self {
        Self {
            guide: Rc::new(Guide::new(tour)),
            claim: Claim::default(),
            dialog_claim: None,
            shield: None,
            mouse: Rc::default(),
            freeze: None,
        }
    }

    pub fn let_game_go(&mut self) {
        self.guide.end_step();
        self.claim.set(None);
        self.dialog_claim = None;
        self.freeze = None;
    }

    pub fn freeze_scene(&mut self, is_frozen: bool) {
        let wanted = if is_frozen { Some(current_scene().map(|scene| scene.instance_id())) } else { None };
        if self.freeze.as_ref().map(Freeze::scene) != wanted {
            self.freeze = wanted.map(Freeze::new);
        }
    }

    pub fn claim_input(
        &mut self,
        view: StepView,
        viewport: &Gd<Viewport>,
        dialog: Option<Gd<Window>>,
        calls: &mut UserCalls,
    ) {
        let has_keys = view.access == Access::Nothing || (self.guide.is_in_card() && !view.is_away);
        let shut = Shut { viewport: outermost(viewport.clone()).instance_id(), covers_dialogs: true };
        self.claim.set(Some(InputRequest {
            viewport: viewport.instance_id(),
            shut: if has_keys { Some(shut) } else { None },
            filter: Some(self.guide.clone()),
        }));
        // Under a wipe the mouse waits, since the game may be leaving for a scene that shows it.
        let (mouse, must_wait) = (Rc::downgrade(&self.mouse), is_covered(viewport));
        calls.add(move || match mouse.upgrade() {
            Some(mouse) if has_keys => mouse.show(),
            Some(mouse) if !must_wait => mouse.give_back(),
            _ => {}
        });

        let dialog = if view.access == Access::Target { dialog } else { None };
        if self.dialog_claim.as_ref().map(|(id, _)| *id) != dialog.as_ref().map(Gd::instance_id) {
            self.dialog_claim = dialog.map(|mut dialog| {
                dialog.call_deferred("grab_focus", &[]);
                let (mut claim, filter) = (Claim::default(), Rc::new(DialogFilter(self.guide.clone())));
                claim.set(Some(InputRequest { viewport: dialog.instance_id(), shut: None, filter: Some(filter) }));
                (dialog.instance_id(), claim)
            });
        }
    }

    /// It is on the shade's own layer, so what is drawn above the shade gets the pointer first.
    pub fn place_shield(&mut self, layer: i32, tour: &Gd<Node>, calls: &mut UserCalls) {
        if let Some(mut shield) = self.shield.as_ref().and_then(Helper::get) {
            if shield.get_layer() != layer {
                shield.set_layer(layer);
            }
            return;
        }
        let guide = Rc::downgrade(&self.guide);
        let (shield, _) = LimelightShield::on_layer(layer, move |point| {
            let rules = guide.upgrade().and_then(|guide| guide.rules());
            rules.is_some_and(|rules| rules.viewport().is_some_and(|viewport| rules.shields(point, &viewport)))
        });
        calls.attach(&shield.clone().upcast(), tour);
        self.shield = Some(Helper::new(shield));
    }
}
