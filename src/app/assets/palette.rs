//! The colours of the interface, the characters, the teams and the themes, from the art's palette.

use bevy::color::Color;

use crate::level::Theme;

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
/// The tint of what is about to explode, or has just been hit.
pub const HOT: Color = Color::linear_rgb(5.0, 0.7, 0.5);
/// The tint of what cannot be hurt, or is about to open.
pub const SHINING: Color = Color::linear_rgb(2.6, 2.2, 0.9);
pub const DISEASE: Color = rgb(0xbd86f5);

const CHARACTERS: [u32; 16] = [
    0xe8ecf5, 0xff5f66, 0x62a0ff, 0xffd83f, 0x7ddb5f, 0xbd86f5, 0xff9fc4, 0xff9a45, 0x55d6de,
    0xc9935c, 0xc8f078, 0x9aa2bd, 0xffd2a6, 0xa9d3ee, 0xe866a8, 0x45b070,
];
const TEAMS: [u32; 8] =
    [0xffd83f, 0x62a0ff, 0xfffdf5, 0xff5f66, 0x7ddb5f, 0xe866a8, 0x55d6de, 0xc9935c];
const LINKS: [u32; 7] = [0x6fe0f0, 0xffd83f, 0xff8fb8, 0xb0e563, 0xbd86f5, 0xff9a45, 0xfffdf5];

pub const fn rgb(code: u32) -> Color {
    Color::srgb_u8((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

/// The colour of a character, counted from 1. A seat that has chosen none has that of its number.
pub fn character_colour(character: u8) -> Color {
    rgb(CHARACTERS[usize::from(character - 1) % CHARACTERS.len()])
}

/// The colour of a team's badge. From team 9 on, the shapes come round again in other colours.
pub fn team_colour(team: u8) -> Color {
    let index = usize::from(team - 1);
    rgb(TEAMS[(index + index / 8 * 3) % TEAMS.len()])
}

/// The tint of a warp's swirl, for a link counted from 0. With the eight signs, 56 links differ.
pub fn link_colour(link: u32) -> Color {
    rgb(LINKS[link as usize % LINKS.len()])
}

/// A theme's floor, soft block and hard block, for previews and debris.
pub fn theme_colours(theme: Theme) -> [Color; 3] {
    match theme {
        Theme::Meadow => [0x459c48, 0xffd2a6, 0x565a78],
        Theme::Ruins => [0xc9a06c, 0xb8512a, 0x565a78],
        Theme::Frost => [0x9ac5e6, 0xffd2a6, 0x2b4a9c],
        Theme::Factory => [0x5e6382, 0x7ddb5f, 0x262038],
        Theme::Volcano => [0x7b5756, 0xe3b27a, 0x33304a],
        Theme::Harbour => [0xa08468, 0xfff3a8, 0x565a78],
        Theme::Arcade => [0x54408a, 0xff8fb8, 0x6fe0f0],
    }
    .map(rgb)
}
