//! Draws a `Drawing` on a canvas of its own. The engine copies the screen anew for each canvas, so the overlay and other
//! screen readers never erase each other.

use godot::classes::Viewport;
use godot::prelude::*;
use limelight_core::focus::cover::Patch;

use super::drawing::{Drawing, EffectShaders, PassPlan};
use crate::render::{Canvas, CopiedPart, Item, LastValue, LoneCopy, NOWHERE, Pass, Screen, ShaderChoice, vector2};

pub struct OverlayRenderer {
    main: PassRenderer,
    backing: Option<PassRenderer>,
    canvas: Canvas,
}

impl OverlayRenderer {
    pub fn new(viewport: &Gd<Viewport>) -> Self {
        let canvas = Canvas::new(viewport.get_viewport_rid());
        Self { main: PassRenderer::new(&canvas, PassRenderer::INDICES), backing: None, canvas }
    }

    pub fn canvas(&self) -> Rid {
        self.canvas.rid()
    }

    pub fn hide(&mut self) {
        self.main.hide();
        self.hide_backing();
    }

    /// `order` is the place among canvases of the same layer.
    pub fn place(&mut self, screen: &Screen, layer: i32, order: i32) {
        self.canvas.stack(layer, order);
        self.canvas.use_pixels(screen.to_pixels);
    }

    pub fn draw(&mut self, drawing: Drawing, shaders: EffectShaders) {
        let (Some(plan), Some(program)) = (drawing.backing, shaders.backing) else {
            self.main.draw(drawing.main, shaders.main, drawing.alpha_copy);
            return self.hide_backing();
        };
        let second_copy = drawing.alpha_copy.filter(|_| drawing.main.copies_screen);
        self.main.draw(drawing.main, shaders.main, second_copy);
        let backing = self.backing.get_or_insert_with(|| PassRenderer::new(&self.canvas, 0));
        backing.draw(plan, program.into(), drawing.alpha_copy);
    }

    fn hide_backing(&mut self) {
        if let Some(backing) = &mut self.backing {
            backing.hide();
        }
    }
}

struct PassRenderer {
    /// While it shows, the engine makes no copy of its own over `alpha_copy`.
    copy_blocker: Item,
    alpha_copy: LoneCopy,
    pass: Pass,
    patches: LastValue<Vec<Patch>>,
    copies_screen: LastValue<bool>,
}

impl PassRenderer {
    /// The number of draw indices that it takes.
    const INDICES: i32 = 3;

    fn new(canvas: &Canvas, first_index: i32) -> Self {
        let mut renderer = Self {
            copy_blocker: Item::screen_copy(canvas.rid(), first_index, NOWHERE),
            alpha_copy: LoneCopy::new(canvas.rid(), first_index + 1),
            pass: Pass::new(canvas.rid(), first_index + 2),
            patches: LastValue::default(),
            copies_screen: LastValue::default(),
        };
        renderer.hide();
        renderer
    }

    fn hide(&mut self) {
        self.copy_blocker.show(false);
        self.alpha_copy.item.show(false);
        self.pass.item.show(false);
    }

    fn draw(&mut self, plan: PassPlan, shader: ShaderChoice, alpha_copy: Option<CopiedPart>) {
        self.copy_blocker.show(alpha_copy.is_some());
        match alpha_copy {
            Some(part) => self.alpha_copy.take(part),
            None => self.alpha_copy.item.show(false),
        }
        self.pass.item.show(true);
        self.pass.material.set_shader(shader);
        self.pass.material.set_all(plan.uniforms);
        let copies_screen = plan.copies_screen && alpha_copy.is_none();
        if self.copies_screen.changes_to(&copies_screen) {
            let whole_screen = Rect2::default();
            self.pass.item.set_screen_copy(if copies_screen { Some(whole_screen) } else { None });
        }
        if self.patches.changes_to(&plan.patches) {
            let rect = |&[near, far]: &Patch| Rect2::from_position_end(vector2(near), vector2(far));
            self.pass.item.cover(&plan.patches.iter().map(rect).collect::<Vec<_>>());
        }
    }
}
