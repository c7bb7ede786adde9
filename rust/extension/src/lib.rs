//! Limelight's Godot classes. Each node reads its properties once a frame, hands them to
//! `limelight-core`, and passes what changed to the rendering server.

#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "the editor's parts are left out"))]

#[cfg(not(target_family = "wasm"))]
mod editor;
mod film;
mod focus;
mod node;
mod projector;
mod render;

#[allow(unsafe_code, reason = "gdext's entry point is an unsafe trait")]
mod entry {
    use godot::prelude::*;

    struct Limelight;

    #[gdextension]
    unsafe impl ExtensionLibrary for Limelight {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::film::register_enums();
                crate::focus::register_enums();
                crate::projector::register_enums();
            }
        }
    }
}
