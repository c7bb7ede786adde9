//! The engine back end.

mod light;

pub use light::EngineLight;
