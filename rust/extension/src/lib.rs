//! Limelight's Godot classes. Each node reads its properties once a frame, hands them to
//! `limelight-core`, and passes what changed to the rendering server.

#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "the editor's parts are left out"))]

#[cfg(not(target_family = "wasm"))]
mod editor;
#[allow(unsafe_code, reason = "the engine calls this through its C interface")]
mod entry;
mod film;
mod focus;
mod projector;
mod property;
mod render;
mod runtime;
