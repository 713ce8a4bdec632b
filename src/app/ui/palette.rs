//! The interface's colours, from the art's palette.

use bevy::color::Color;

use crate::app::art::rgb;

pub const INK: Color = rgb(0x1a1423);
pub const PANEL: Color = rgb(0x262038);
pub const EDGE: Color = rgb(0x565a78);
pub const FOCUS: Color = rgb(0x2b4a9c);
pub const TEXT: Color = rgb(0xfffdf5);
pub const SOFT: Color = rgb(0xc7cfe0);
pub const DIM: Color = rgb(0x8b93af);
pub const GOLD: Color = rgb(0xffd83f);
pub const GOOD: Color = rgb(0xb0e563);
pub const BAD: Color = rgb(0xff6b6b);
/// Dims the field behind a page.
pub const VEIL: Color = Color::srgba(0.06, 0.04, 0.1, 0.86);
