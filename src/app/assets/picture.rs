//! A name for every picture, and where it is on the sheets that `scripts/bake` makes.

use bevy::prelude::*;

use crate::{grid::Dir, level::Theme};

/// A tile's side, in art pixels.
pub(in crate::app) const TILE_PIXELS: f32 = 16.0;

/// The columns of the items' sheet.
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

/// One cell of one sheet. Put it beside a `Sprite` or an `ImageNode`, and that will show it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Picture {
    Bomber {
        seat: u8,
        pose: Pose,
    },
    /// The head alone.
    Face {
        seat: u8,
        alive: bool,
    },
    /// A team's shape, in its colour.
    TeamBadge(u8),
    /// A seat's number, in white.
    SeatNumber(u8),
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
    Decal(Decal),
    /// Frames 0 to 3.
    Puff(u32),
    /// Plain, remote or pierce; beats 0 to 2.
    Bomb {
        kind: u32,
        beat: u32,
    },
    /// The ring round a bomb, in white; beats 0 to 2.
    BombRim(u32),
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
pub(in crate::app) enum Pose {
    /// Frame 0 stands; 1 and 2 stride. Left is right, flipped.
    Walk(Dir, u32),
    /// Frames 0 and 1.
    Cheer(u32),
    /// Frames 0 to 4.
    Die(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum TileArt {
    /// Variants 0 to 3.
    Floor(u32),
    Pillar,
    Border,
    Weight,
    Soft,
    /// Frames 0 to 3.
    Crumbling(u32),
}

/// Small things that lie on the ground or fly about. The white ones are for tinting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Decal {
    Shadow,
    Ledge,
    Square,
    Cursor,
    Spark,
    Crumb,
    /// Round a bomber's feet.
    Ring,
    /// Where a block is about to fall.
    Warning,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Icon {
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
}

/// Those that face a side face right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum TowerArt {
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

#[derive(Clone, Copy)]
pub(super) enum Sheet {
    Bombers,
    Faces,
    Badges,
    Monsters,
    Items,
    Tiles,
    Effects,
    Tower,
    Icons,
    Logo,
}

impl Picture {
    /// In art pixels.
    pub fn size(self) -> Vec2 {
        match self.cell().0 {
            Sheet::Bombers => vec2(16.0, 24.0),
            Sheet::Faces => vec2(16.0, 17.0),
            Sheet::Badges => Vec2::splat(10.0),
            Sheet::Icons => Vec2::splat(8.0),
            Sheet::Logo => vec2(272.0, 52.0),
            _ => Vec2::splat(TILE_PIXELS),
        }
    }

    /// Its sheet, and its index there: the row times the sheet's columns, plus the column.
    pub(super) fn cell(self) -> (Sheet, u32) {
        let from_zero = |number: u8| u32::from(number) - 1;
        match self {
            Self::Bomber { seat, pose } => (Sheet::Bombers, 16 * from_zero(seat) + pose.column()),
            Self::Face { seat, alive } => (Sheet::Faces, 16 * u32::from(!alive) + from_zero(seat)),
            Self::TeamBadge(team) => (Sheet::Badges, from_zero(team)),
            Self::SeatNumber(seat) => (Sheet::Badges, 16 + from_zero(seat)),
            Self::Monster { row, frame } => (Sheet::Monsters, 3 * row + frame),
            Self::Item { column, glint } => (Sheet::Items, 22 * u32::from(glint) + column),
            Self::Tile(theme, tile) => (Sheet::Tiles, 12 * theme as u32 + tile.column()),
            Self::Decal(decal) => (Sheet::Effects, decal as u32),
            Self::Puff(frame) => (Sheet::Effects, 8 + frame),
            Self::Bomb { kind, beat } => (Sheet::Effects, 12 + 3 * kind + beat),
            Self::BombRim(beat) => (Sheet::Effects, 21 + beat),
            Self::Flame { shape, age } => (Sheet::Effects, 12 * (2 + shape) + age),
            Self::Icon(icon) => (Sheet::Icons, icon as u32),
            Self::Tower(picture) => (Sheet::Tower, picture as u32),
            Self::Logo => (Sheet::Logo, 0),
        }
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

    /// Jumping for joy, at this step of the game.
    pub fn cheering(steps: u64) -> Self {
        Self::Cheer((steps / 14 % 2) as u32)
    }

    pub fn facing(self) -> Option<Dir> {
        if let Self::Walk(dir, _) = self { Some(dir) } else { None }
    }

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
