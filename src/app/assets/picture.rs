//! A name for every picture, and where it is on the sheets that `scripts/bake` makes.

use std::hash::Hasher;

use bevy::prelude::*;

use crate::{
    grid::Dir,
    level::{ITEM_SPRITES, Theme},
};

/// A tile's side, in art pixels.
pub(in crate::app) const TILE_PIXELS: f32 = 16.0;

/// One cell of one sheet. Put it beside a `Sprite` or an `ImageNode`, and that will show it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Picture {
    /// Characters count from 1.
    Bomber {
        character: u8,
        pose: Pose,
    },
    /// The head alone.
    Face {
        character: u8,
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
    Boss {
        row: u32,
        pose: MonsterPose,
    },
    /// Frames 0 and 1.
    Shot(u32),
    /// Over a monster that is about to strike.
    Alert,
    /// In white, on a tile that is about to be struck.
    Hazard,
    /// Frames 0 and 1.
    Shield(u32),
    Item {
        column: u32,
        glint: bool,
    },
    Tile(Theme, TileArt),
    /// Over the theme's plain ground, which shows through some.
    Floor(Theme, FloorArt),
    /// Over [`FloorArt::Warp`], in white, to be tinted by link; frames 0 to 3.
    Swirl(u32),
    /// Over the swirl: a shape for each link, counted from 0. They come round again after eight.
    LinkSign(u32),
    /// Frame 0 stands and 1 strides. Left is right, flipped. Its bottom edge is where a bomber's
    /// would be. The rider stands, raised by [`MountArt::RIDER_LIFT`], and is always behind it.
    Mount {
        creature: MountArt,
        facing: Dir,
        frame: u32,
    },
    Decal(Decal),
    /// Frames 0 to 3.
    Puff(u32),
    /// Plain, remote, pierce, rubber, power or mine, from 0; beats 0 to 2.
    Bomb {
        kind: u32,
        beat: u32,
    },
    /// The ring round a bomb, in white; beats 0 to 2.
    BombRim(u32),
    /// The same for a mine, which is not round.
    MineRim(u32),
    /// The faint mark that a mine leaves.
    SunkMine,
    /// A mine that has been stepped on.
    TrippedMine,
    /// Where a lobbed bomb will land.
    Target,
    /// Round a stunned head, 15 pixels above the bomber's tile; frames 0 to 3.
    Stars(u32),
    /// Centre, arm or tip, pointing right; ages 0 to 4.
    Flame {
        shape: u32,
        age: u32,
    },
    Icon(Icon),
    Tower(TowerArt),
    Logo,
    Prop(Prop),
    Trophy {
        glint: bool,
    },
    /// A monster that only a pack can have a picture of. Without one, it is the first of ours.
    OwnMonster(OwnName, MonsterPose),
    /// The same for an item, which is otherwise ours of this column.
    OwnItem {
        name: OwnName,
        column: u32,
        glint: bool,
    },
    /// The same for a tile, whichever tiles the game on show has.
    OwnTile(OwnName, Theme, TileArt),
}

/// The name of a pack's file, as a number, so that a [`Picture`] can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::app) struct OwnName(u64);

impl OwnName {
    pub fn of(name: &str) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(name.as_bytes());
        Self(hasher.finish())
    }
}

/// What the goals, the carts and the podium need.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Prop {
    /// A cart goes in front of its rider, 4 pixels lower.
    CartDown,
    CartUp,
    CartRight,
    Crown,
    GlintingCrown,
    /// In white, for tinting.
    Splat,
    Medal,
    Gravestone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Pose {
    /// Frame 0 stands; 1 and 2 stride. Left is right, flipped.
    Walk(Dir, u32),
    /// Frames 0 and 1.
    Cheer(u32),
    /// Frames 0 to 4.
    Die(u32),
    /// As `Walk`, with the arms up. The bomb goes behind, 17 pixels above the bomber's tile.
    Carry(Dir, u32),
    /// Frames 0 and 1.
    Stunned(u32),
}

/// The columns of the bosses' sheet. Other monsters have the first three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum MonsterPose {
    Standing,
    Striding,
    Struck,
    WindingUp,
    Attacking,
    Dazed,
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

/// Floors that act, and blocks that come and go. Those that point, point right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum FloorArt {
    /// Frames 0 to 3. Each moves it on by an eighth of a tile.
    Belt(u32),
    /// Frames 0 and 1.
    Arrow(u32),
    /// Frame 0 is plain, and 1 glints.
    Ice(u32),
    /// Frames 0 to 3. It needs a [`Picture::Swirl`] on top.
    Warp(u32),
    /// At rest, pressed or stretched, from 0.
    Trampoline(u32),
    Hole,
    /// Frames 0 and 1.
    Void(u32),
    /// Void with land above it; frames 0 and 1.
    Bank(u32),
    /// At rest, loaded or firing, from 0.
    Mortar(u32),
    /// A hard block that will open. Frame 0 is shut; 1 to 3 sink.
    Gate(u32),
    /// The mark on a tile that will close.
    Closing,
    /// A soft block coming back; frames 0 to 2.
    Regrowing(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum MountArt {
    /// A fox.
    Dasher,
    /// A frog.
    Hopper,
    /// A ram.
    Shover,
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
    Throw,
    Line,
    Rubber,
    Power,
    Mine,
    Mount,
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

#[derive(Clone, Copy, Debug)]
pub(super) enum Sheet {
    Bombers,
    Faces,
    Badges,
    Monsters,
    Bosses,
    Attacks,
    Items,
    Tiles,
    Floors,
    Mounts,
    Effects,
    Tower,
    Icons,
    Logo,
    Props,
    Trophy,
}

impl Picture {
    /// In art pixels.
    pub fn size(self) -> Vec2 {
        match self.cell().0 {
            Sheet::Bombers => vec2(16.0, 24.0),
            Sheet::Faces => vec2(16.0, 17.0),
            Sheet::Bosses => Vec2::splat(48.0),
            Sheet::Mounts => vec2(24.0, 16.0),
            Sheet::Badges => Vec2::splat(10.0),
            Sheet::Icons => Vec2::splat(8.0),
            Sheet::Props => Vec2::splat(24.0),
            Sheet::Trophy => vec2(40.0, 48.0),
            Sheet::Logo => vec2(272.0, 52.0),
            _ => Vec2::splat(TILE_PIXELS),
        }
    }

    /// How many tiles across the monster is that this was drawn for.
    pub fn tiles_across(self) -> f32 {
        match self {
            Self::Boss { row, .. } => [2.0, 3.0, 2.0, 3.0, 2.0][row as usize],
            _ => 1.0,
        }
    }

    /// Whether it is the one monster that is drawn from the side: the snail.
    pub fn faces_right(self) -> bool {
        matches!(self, Self::Monster { row: 8, .. })
    }

    /// Its sheet, and its index there: the row times the sheet's columns, plus the column.
    pub(super) fn cell(self) -> (Sheet, u32) {
        let from_zero = |number: u8| u32::from(number) - 1;
        match self {
            Self::Bomber { character, pose } => {
                (Sheet::Bombers, 27 * from_zero(character) + pose.column())
            }
            Self::Face { character, alive } => {
                (Sheet::Faces, 16 * u32::from(!alive) + from_zero(character))
            }
            Self::TeamBadge(team) => (Sheet::Badges, from_zero(team)),
            Self::SeatNumber(seat) => (Sheet::Badges, 16 + from_zero(seat)),
            Self::Monster { row, frame } => (Sheet::Monsters, 3 * row + frame),
            Self::Boss { row, pose } => (Sheet::Bosses, 6 * row + pose as u32),
            Self::Shot(frame) => (Sheet::Attacks, frame),
            Self::Alert => (Sheet::Attacks, 2),
            Self::Hazard => (Sheet::Attacks, 3),
            Self::Shield(frame) => (Sheet::Attacks, 4 + frame),
            Self::Item { column, glint } => (Sheet::Items, 28 * u32::from(glint) + column),
            Self::Tile(theme, tile) => (Sheet::Tiles, 12 * theme as u32 + tile.column()),
            Self::Floor(theme, floor) => (Sheet::Floors, 31 * theme as u32 + floor.column()),
            Self::Swirl(frame) => (Sheet::Effects, 76 + frame),
            Self::LinkSign(link) => (Sheet::Effects, 84 + link % 8),
            Self::Mount { creature, facing, frame } => {
                (Sheet::Mounts, 6 * creature as u32 + 2 * side_shown(facing) + frame)
            }
            Self::Decal(decal) => (Sheet::Effects, decal as u32),
            Self::Puff(frame) => (Sheet::Effects, 8 + frame),
            Self::Bomb { kind: kind @ 0..=2, beat } => (Sheet::Effects, 12 + 3 * kind + beat),
            Self::Bomb { kind, beat } => (Sheet::Effects, 60 + 3 * (kind - 3) + beat),
            Self::BombRim(beat) => (Sheet::Effects, 21 + beat),
            Self::MineRim(beat) => (Sheet::Effects, 69 + beat),
            Self::SunkMine => (Sheet::Effects, 80),
            Self::TrippedMine => (Sheet::Effects, 81),
            Self::Target => (Sheet::Effects, 82),
            Self::Stars(frame) => (Sheet::Effects, 72 + frame),
            Self::Flame { shape, age } => (Sheet::Effects, 12 * (2 + shape) + age),
            Self::Icon(icon) => (Sheet::Icons, icon as u32),
            Self::Tower(picture) => (Sheet::Tower, picture as u32),
            Self::Logo => (Sheet::Logo, 0),
            Self::Prop(prop) => (Sheet::Props, prop as u32),
            Self::Trophy { glint } => (Sheet::Trophy, glint.into()),
            Self::OwnMonster(_, pose) => Self::Monster { row: 0, frame: pose.frame() }.cell(),
            Self::OwnItem { column, glint, .. } => Self::Item { column, glint }.cell(),
            Self::OwnTile(_, theme, tile) => Self::Tile(theme, tile).cell(),
        }
    }

    /// The picture of a shipped item.
    pub fn item(name: &str, glint: bool) -> Option<Self> {
        ITEM_SPRITES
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
        if let Self::Walk(dir, _) | Self::Carry(dir, _) = self { Some(dir) } else { None }
    }

    fn column(self) -> u32 {
        match self {
            Self::Walk(facing, frame) => 3 * side_shown(facing) + frame,
            Self::Cheer(frame) => 9 + frame,
            Self::Die(frame) => 11 + frame,
            Self::Carry(facing, frame) => 16 + 3 * side_shown(facing) + frame,
            Self::Stunned(frame) => 25 + frame,
        }
    }
}

impl MonsterPose {
    /// Its column on the sheet of the monsters that are no bosses.
    pub(super) fn frame(self) -> u32 {
        match self {
            Self::Standing | Self::Attacking | Self::Dazed => 0,
            Self::Striding | Self::WindingUp => 1,
            Self::Struck => 2,
        }
    }
}

impl TileArt {
    pub(super) fn column(self) -> u32 {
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

impl FloorArt {
    pub(super) fn column(self) -> u32 {
        match self {
            Self::Belt(frame) => frame,
            Self::Arrow(frame) => 4 + frame,
            Self::Ice(frame) => 6 + frame,
            Self::Warp(frame) => 8 + frame,
            Self::Trampoline(frame) => 12 + frame,
            Self::Hole => 15,
            Self::Void(frame) => 16 + frame,
            Self::Bank(frame) => 18 + frame,
            Self::Mortar(frame) => 20 + frame,
            Self::Gate(frame) => 23 + frame,
            Self::Closing => 27,
            Self::Regrowing(frame) => 28 + frame,
        }
    }
}

impl MountArt {
    /// How far above the ground a rider is drawn, in art pixels.
    pub const RIDER_LIFT: f32 = 8.0;
}

/// The sheets show an actor from the front, from behind and from the side, in that order.
fn side_shown(facing: Dir) -> u32 {
    match facing {
        Dir::Down => 0,
        Dir::Up => 1,
        _ => 2,
    }
}
