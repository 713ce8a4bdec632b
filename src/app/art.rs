//! Where each picture is on the sheets, and the colours that go with them.

use bevy::prelude::*;

use super::assets::Art;
use crate::{
    grid::Dir,
    level::Theme,
    sim::config::{Config, Id},
};

/// A tile's side, in art pixels.
pub(super) const TILE_PIXELS: f32 = 16.0;

const ITEMS: [&str; 22] = [
    "bomb",
    "fire",
    "full-fire",
    "speed",
    "wallpass",
    "remote",
    "bombpass",
    "flamepass",
    "invincible",
    "kick",
    "punch",
    "pierce",
    "skull",
    "life",
    "exit",
    "badge",
    "goddess",
    "cola",
    "console",
    "portrait",
    "mascot",
    "exit-open",
];
const MONSTERS: [&str; 8] = ["ballom", "onil", "dahl", "minvo", "doria", "ovape", "pass", "pontan"];
const SEAT_COLOURS: [u32; 9] =
    [0xe8ecf5, 0xff5f66, 0x62a0ff, 0xffd83f, 0x7ddb5f, 0xbd86f5, 0xff9fc4, 0xff9a45, 0x55d6de];

/// One picture of one sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Frame {
    Bomber {
        seat: u8,
        pose: Pose,
    },
    /// The head alone.
    Face {
        seat: u8,
        alive: bool,
    },
    /// Frames 0 and 1 walk; 2 is struck.
    Monster {
        row: u32,
        frame: u32,
    },
    Item {
        column: u32,
        glint: bool,
    },
    Tile(Theme, TileArt),
    Mark(Mark),
    /// Frames 0 to 3.
    Puff(u32),
    /// Plain, remote or pierce; beats 0 to 2.
    Bomb {
        kind: u32,
        beat: u32,
    },
    /// Centre, arm or tip, pointing right; ages 0 to 4.
    Flame {
        shape: u32,
        age: u32,
    },
    Icon(Icon),
    Tower(TowerArt),
    Logo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pose {
    /// Frame 0 stands; 1 and 2 stride. Left is right, flipped.
    Walk(Dir, u32),
    /// Frames 0 and 1.
    Cheer(u32),
    /// Frames 0 to 4.
    Die(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TileArt {
    /// Variants 0 to 3.
    Floor(u32),
    Pillar,
    Border,
    Weight,
    Soft,
    /// Frames 0 to 3.
    Crumbling(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Shadow,
    Ledge,
    Square,
    Cursor,
    Spark,
    Crumb,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Icon {
    Bomb,
    Fire,
    Speed,
    Kick,
    Punch,
    Remote,
    Pierce,
    Wallpass,
    Bombpass,
    Flamepass,
    Skull,
    Heart,
    Star,
    NoStar,
    Clock,
    Monster,
    Left,
    Right,
    Up,
    Down,
}

/// Those that face a side face right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TowerArt {
    WarriorDown,
    WarriorUp,
    WarriorRight,
    Sludge,
    ThickSludge,
    Archer,
    Wizard,
    Captive,
    Ropes,
    Stairs,
    Arrow,
    Bolt,
    Slash,
}

impl Frame {
    pub fn size(self) -> Vec2 {
        match self {
            Self::Bomber { .. } => vec2(16.0, 24.0),
            Self::Face { .. } => vec2(16.0, 17.0),
            Self::Icon(_) => Vec2::splat(8.0),
            Self::Logo => vec2(272.0, 52.0),
            _ => Vec2::splat(TILE_PIXELS),
        }
    }

    pub fn locate(self, art: &Art) -> (Handle<Image>, Rect) {
        let (sheet, column, row) = match self {
            Self::Bomber { seat, pose } => (&art.bombers, pose.column(), u32::from(seat) - 1),
            Self::Face { seat, alive } => {
                (&art.bombers, if alive { 0 } else { Pose::Die(1).column() }, u32::from(seat) - 1)
            }
            Self::Monster { row, frame } => (&art.monsters, frame, row),
            Self::Item { column, glint } => (&art.items, column, glint.into()),
            Self::Tile(theme, tile) => (&art.tiles, tile.column(), theme as u32),
            Self::Mark(mark) => (&art.effects, mark as u32, 0),
            Self::Puff(frame) => (&art.effects, 6 + frame, 0),
            Self::Bomb { kind, beat } => (&art.effects, 3 * kind + beat, 1),
            Self::Flame { shape, age } => (&art.effects, age, 2 + shape),
            Self::Icon(icon) => (&art.icons, icon as u32, 0),
            Self::Tower(picture) => (&art.tower, picture as u32, 0),
            Self::Logo => (&art.logo, 0, 0),
        };
        let pitch = if matches!(self, Self::Face { .. }) { vec2(16.0, 24.0) } else { self.size() };
        let corner = vec2(column as f32, row as f32) * pitch;
        (sheet.clone(), Rect::from_corners(corner, corner + self.size()))
    }

    /// The picture of a shipped item.
    pub fn item(name: &str, glint: bool) -> Option<Self> {
        ITEMS
            .iter()
            .position(|&item| item == name)
            .map(|column| Self::Item { column: column as u32, glint })
    }
}

impl Pose {
    pub const STANDING: Self = Self::Walk(Dir::Down, 0);

    fn column(self) -> u32 {
        match self {
            Self::Walk(Dir::Down, frame) => frame,
            Self::Walk(Dir::Up, frame) => 3 + frame,
            Self::Walk(_, frame) => 6 + frame,
            Self::Cheer(frame) => 9 + frame,
            Self::Die(frame) => 11 + frame,
        }
    }
}

impl TileArt {
    fn column(self) -> u32 {
        match self {
            Self::Floor(variant) => variant,
            Self::Pillar => 4,
            Self::Border => 5,
            Self::Weight => 6,
            Self::Soft => 7,
            Self::Crumbling(frame) => 8 + frame,
        }
    }
}

/// An item's picture and tint: the sprite it borrows, else that of its id, else of its effect.
pub(super) fn item_look(config: &Config, id: &Id, glint: bool) -> (Frame, Color) {
    let kind = config.item_kinds.iter().find(|kind| kind.id == *id);
    let name = kind.and_then(|kind| kind.sprite.as_ref()).unwrap_or(id);
    let by_effect = || Frame::item(serde_json::to_value(kind?.effect).ok()?.as_str()?, glint);
    let frame =
        Frame::item(name.as_str(), glint).or_else(by_effect).or(Frame::item("badge", glint));
    (frame.unwrap_or(Frame::Mark(Mark::Spark)), tint(kind.and_then(|kind| kind.tint.as_deref())))
}

pub(super) fn monster_look(config: &Config, id: &Id, frame: u32) -> (Frame, Color) {
    let kind = config.monster_kinds.iter().find(|kind| kind.id == *id);
    let name = kind.and_then(|kind| kind.sprite.as_ref()).unwrap_or(id);
    let row = MONSTERS.iter().position(|&monster| monster == name.as_str()).unwrap_or(0) as u32;
    (Frame::Monster { row, frame }, tint(kind.and_then(|kind| kind.tint.as_deref())))
}

fn tint(code: Option<&str>) -> Color {
    code.and_then(|code| Srgba::hex(code).ok()).map_or(Color::WHITE, Color::from)
}

pub(super) const fn rgb(code: u32) -> Color {
    Color::srgb_u8((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

pub(super) fn seat_colour(seat: u8) -> Color {
    rgb(SEAT_COLOURS[usize::from(seat - 1) % SEAT_COLOURS.len()])
}

/// A theme's floor, soft block and hard block, for previews and debris.
pub(super) fn theme_colours(theme: Theme) -> [Color; 3] {
    match theme {
        Theme::Meadow => [0x459c48, 0xe39a5a, 0x565a78],
        Theme::Ruins => [0xc9a06c, 0xd9692c, 0x565a78],
        Theme::Frost => [0x9ac5e6, 0xfffdf5, 0x2b4a9c],
        Theme::Factory => [0x434661, 0x63c24f, 0x8b93af],
        Theme::Volcano => [0x46293a, 0xb8512a, 0x8b93af],
    }
    .map(rgb)
}
