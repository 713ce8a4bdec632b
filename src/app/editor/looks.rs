//! What a brush looks like, on the map and in the toolbar.

use bevy::prelude::*;

use super::{Draft, brushes::Brush};
use crate::{
    app::{
        assets::{
            Decal, FloorArt, MonsterPose, Picture, Pose, TileArt, floor_look, item_look,
            monster_look, palette,
        },
        widgets::{fitted, turned},
    },
    grid::Tile,
    sim::{
        Floor,
        config::{BlockKind, Id},
    },
};

/// How much of its size a thing under a block is drawn at, so that the block shows round it.
const HIDDEN: f32 = 0.625;

/// One tile: what the ground shows, and what is on top of that.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TileLook {
    pub tile: Tile,
    pub floor: Floor,
    pub mark: Option<MarkLook>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct MarkLook {
    pub picture: Picture,
    pub colour: Color,
    pub scale: f32,
}

impl TileLook {
    /// That of a character with no meaning.
    pub const UNKNOWN: Self = Self {
        tile: Tile::Floor,
        floor: Floor::Plain,
        mark: Some(MarkLook {
            picture: Picture::Decal(Decal::Square),
            colour: palette::BAD,
            scale: 1.0,
        }),
    };

    pub fn of(brush: &Brush, draft: &Draft) -> Self {
        let tile = match brush.meaning.block {
            Some(BlockKind::Hard) if brush.meaning.opens.is_none() => Tile::Hard,
            Some(BlockKind::Soft) => Tile::Soft,
            _ => Tile::Floor,
        };
        let is_hidden = brush.meaning.block.is_some() && brush.meaning.regrow.is_none();
        let mark = match thing(brush, draft) {
            Some(look) => Some((look, if is_hidden { HIDDEN } else { 1.0 })),
            None => marking(brush, draft).map(|look| (look, 1.0)),
        };
        let mark = mark.map(|((picture, colour), scale)| MarkLook { picture, colour, scale });
        Self { tile, floor: brush.floor, mark }
    }
}

/// The bomber, item, monster or bomb that a brush places.
fn thing(brush: &Brush, draft: &Draft) -> Option<(Picture, Color)> {
    let (meaning, config) = (&brush.meaning, draft.config());
    let stage = || config.campaign()?.stages.get(draft.board().stage()?);
    let item = match brush.character {
        'D' => Some(config.campaign().map_or("exit".into(), |campaign| campaign.exit.clone())),
        'P' => Some(stage().and_then(|stage| stage.power_up.clone()).unwrap_or(Id::from("fire"))),
        _ => meaning.item.clone(),
    };
    if let Some(&seat @ 1..=16) = meaning.start.first() {
        Some((Picture::Bomber { character: seat, pose: Pose::STANDING }, Color::WHITE))
    } else if let Some(item) = item {
        Some(item_look(config, &item, false))
    } else if let Some(monster) = &meaning.monster {
        Some(monster_look(config, monster, MonsterPose::Standing))
    } else {
        meaning.bomb.map(|_| (Picture::Bomb { kind: 0, beat: 0 }, Color::WHITE))
    }
}

/// A sign for what would not show otherwise.
fn marking(brush: &Brush, draft: &Draft) -> Option<(Picture, Color)> {
    let (meaning, theme, faint) = (&brush.meaning, draft.theme(), Color::WHITE.with_alpha(0.5));
    let floor_art = |art| Some((Picture::Floor(theme, art), Color::WHITE));
    match brush.character {
        'e' => Some((Picture::Monster { row: 0, frame: 0 }, palette::INK.with_alpha(0.6))),
        'x' => Some((Picture::Decal(Decal::Spark), Color::WHITE)),
        _ if meaning.opens.is_some() => floor_art(FloorArt::Gate(0)),
        _ if meaning.closes.is_some() => floor_art(FloorArt::Closing),
        _ if meaning.regrow.is_some() => floor_art(FloorArt::Regrowing(1)),
        _ if meaning.block == Some(BlockKind::Maybe) => {
            Some((Picture::Tile(theme, TileArt::Soft), faint))
        }
        _ => None,
    }
}

/// The `children` of a node 16 pixels square: the brush's ground, and its mark over that.
pub(super) fn icon(brush: &Brush, draft: &Draft) -> impl Bundle + use<> {
    let (look, theme) = (TileLook::of(brush, draft), draft.theme());
    let art = floor_look(look.floor).filter(|_| look.tile == Tile::Floor);
    let ground = match look.tile {
        Tile::Hard => TileArt::Pillar,
        Tile::Soft => TileArt::Soft,
        _ => TileArt::Floor(0),
    };
    let layer = |look, side: f32, dir| {
        let over = Node { position_type: PositionType::Absolute, ..default() };
        (over, Pickable::IGNORE, children![(fitted(look, side), turned(dir))])
    };
    let mut layers = vec![layer((Picture::Tile(theme, ground), Color::WHITE), 16.0, None)];
    layers
        .extend(art.map(|(art, dir)| layer((Picture::Floor(theme, art), Color::WHITE), 16.0, dir)));
    if let Floor::Warp { link, .. } = look.floor {
        layers.push(layer((Picture::Swirl(0), palette::link_colour(link.into())), 16.0, None));
    }
    layers.extend(look.mark.map(|mark| match mark.picture {
        Picture::Bomber { character, .. } => {
            layer((Picture::Face { character, alive: true }, mark.colour), 17.0, None)
        }
        picture => layer((picture, mark.colour), 16.0 * mark.scale, None),
    }));
    Children::spawn(SpawnIter(layers.into_iter()))
}
