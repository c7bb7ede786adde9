//! The render layers beyond a game's 20. `projector_views.gdshaderinc` tells cameras apart by them.

pub const GAME: u32 = (1 << 20) - 1;
/// There is one of these for each light that has lit views. The editor's layers come next.
pub const LIT: [u32; 4] = [1 << 20, 1 << 21, 1 << 22, 1 << 23];
pub const ANY_LIT: u32 = 0xF << 20;
/// Every depth probe sees this layer.
pub const PROBE: u32 = 1 << 28;
/// Only the lens views that hold colours see this layer.
pub const LENS_COLORS: u32 = 1 << 29;
/// Every lit view sees this layer.
pub const LIT_STAND_INS: u32 = 1 << 30;
/// Every lens view sees this layer.
pub const LENS: u32 = 1 << 31;
