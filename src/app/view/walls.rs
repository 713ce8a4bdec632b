//! Blocks that do not stay put: gates, tiles that will close, and soft blocks that regrow or slide.

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, Spot, sprite};
use crate::{
    app::{
        assets::{FloorArt, Picture, TileArt, palette},
        session::Session,
        state::ShowsGame,
    },
    grid::Tile,
    sim::{Pos, field::WallChange},
};

/// The frames for which each picture of a sinking gate shows.
const SINKING: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (copy_changes, copy_sliding_blocks).in_set(Draw::Copy))
        .add_systems(Update, (animate_changes, slide_blocks).in_set(Draw::Animate));
}

#[derive(Component, PartialEq, Deref)]
struct ComingChange(WallChange);

#[derive(Component, PartialEq)]
struct SlidingBlock {
    id: u32,
    pos: Pos,
}

/// Gives an entity to each gate and each tile that will close, and to a block about to regrow.
fn copy_changes(session: Res<Session>, mut changes: Counterparts<ComingChange>) {
    let field = session.game().field();
    let visible = field.walls().coming().iter().filter(|change| match change.becomes {
        Tile::Floor => true,
        Tile::Hard => field.tiles()[change.cell] != Tile::Hard,
        Tile::Soft => change.left(field.now()) < WallChange::WARNING,
    });
    // One tile can have a change of each kind ahead of it.
    let id = |change: &WallChange| session.tile_id(change.cell) * 3 + change.becomes as u32;
    changes.update(visible.map(|change| (id(change), ComingChange(*change))), |_| {
        (
            Name::new("Changing wall"),
            DespawnOnExit(ShowsGame),
            sprite(Picture::Target),
            Spot::default(),
        )
    });
}

/// Makes a gate glow and sink in its last second, and a soft block grow.
fn animate_changes(
    session: Res<Session>,
    mut changes: Query<(&ComingChange, &mut Picture, &mut Sprite, &mut Spot)>,
) {
    for (change, mut picture, mut sprite, mut spot) in &mut changes {
        let left = change.left(session.game().field().now());
        let (art, depth) = match change.becomes {
            Tile::Floor => (FloorArt::Gate(3 - (left / SINKING).min(3)), Depth::Block),
            Tile::Hard => (FloorArt::Closing, Depth::Shadow),
            Tile::Soft => {
                (FloorArt::Regrowing(2 - (left * 3 / WallChange::WARNING).min(2)), Depth::Item)
            }
        };
        picture.set_if_neq(Picture::Floor(session.theme(), art));
        let is_opening = change.becomes == Tile::Floor && left < WallChange::WARNING;
        sprite.color = if is_opening { palette::SHINING } else { Color::WHITE };
        spot.set_if_neq(Spot::on(change.cell, depth));
    }
}

/// Gives an entity to each soft block that is between two tiles.
fn copy_sliding_blocks(session: Res<Session>, mut blocks: Counterparts<SlidingBlock>) {
    let sliding = session.sliding_blocks().into_iter();
    blocks.update(sliding.map(|(id, _, pos)| (id, SlidingBlock { id, pos })), |_| {
        let look = (sprite(Picture::Tile(session.theme(), TileArt::Soft)), Spot::default());
        (Name::new("Sliding block"), DespawnOnExit(ShowsGame), look)
    });
}

fn slide_blocks(
    session: Res<Session>,
    fixed: Res<Time<Fixed>>,
    mut blocks: Query<(&SlidingBlock, &mut Spot)>,
) {
    for (block, mut spot) in &mut blocks {
        *spot = Spot::new(session.place(block.id, block.pos, &fixed), Depth::Block);
    }
}
