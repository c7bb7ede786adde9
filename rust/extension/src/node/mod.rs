//! What the focus classes still use in place of `runtime` and `property`.

mod deferred_task;
mod held;
mod hooks;
mod unscaled_clock;

pub use deferred_task::run_on;
pub use held::Held;
pub use hooks::lifecycle;
pub use unscaled_clock::UnscaledClock;

pub(crate) use crate::property::class_enum;
pub use crate::property::*;
pub use crate::runtime::*;
