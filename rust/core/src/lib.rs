//! Everything that Limelight can decide without an engine: plain values in, plain values out.

pub mod blur;
pub mod export;
pub mod film;
pub mod focus;
pub mod projector;
pub mod shader_source;
pub mod text;

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
