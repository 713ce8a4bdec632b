//! A warning on each tile that is about to be crushed, and the block that falls on it.

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, Spot, sprite};
use crate::{
    app::{
        assets::{Decal, Picture, TileArt},
        session::Session,
        state::ShowsGame,
    },
    grid::{Cell, Tile},
    sim::FPS,
};

/// How many frames before a block lands its warning shows, and the block itself.
const WARNING: u32 = FPS;
const FALL: u32 = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, copy_coming_blocks.in_set(Draw::Copy))
        .add_systems(Update, (darken_warnings, drop_blocks).in_set(Draw::Animate));
}

#[derive(Component, PartialEq)]
struct ComingBlock {
    cell: Cell,
    frames_left: u32,
}

/// The child of a warning that falls on it.
#[derive(Component)]
struct Weight;

/// Gives an entity to each block that is to be warned of.
fn copy_coming_blocks(session: Res<Session>, mut blocks: Counterparts<ComingBlock>) {
    let game = session.game();
    // The first blocks are warned of from the alarm on, however long they then take.
    let first = game.sudden_death_blocks().next().map_or(0, |(_, frames)| frames);
    let horizon = WARNING + game.frames_to_sudden_death().unwrap_or_default();
    let coming = game
        .sudden_death_blocks()
        .take_while(|&(_, frames)| session.is_hurrying() && (frames < horizon || frames == first));
    let field = game.field();
    let closing = field.walls().coming().iter().filter(|change| change.becomes == Tile::Hard);
    let closing = closing.map(|change| (change.cell, change.left(field.now())));
    let coming = coming.chain(closing.take_while(|&(_, frames)| frames < WARNING));
    let copy = |(cell, frames_left)| (session.tile_id(cell), ComingBlock { cell, frames_left });
    blocks.update(coming.map(copy), |block| {
        (
            Name::new("Coming block"),
            DespawnOnExit(ShowsGame),
            sprite(Picture::Decal(Decal::Warning)),
            Spot::on(block.cell, Depth::Marking),
            children![(Weight, sprite(Picture::Tile(session.theme(), TileArt::Weight)))],
        )
    });
}

/// Makes a warning stronger as its block nears.
fn darken_warnings(mut warnings: Query<(&ComingBlock, &mut Sprite)>) {
    for (block, mut sprite) in &mut warnings {
        sprite.color.set_alpha(0.95 - 0.5 * (block.frames_left as f32 / WARNING as f32).min(1.0));
    }
}

/// Shows each block for the last moment of its fall.
fn drop_blocks(
    blocks: Query<&ComingBlock>,
    mut weights: Query<(&ChildOf, &mut Transform, &mut Visibility), With<Weight>>,
) {
    const ABOVE_ACTORS: f32 = 20.0;
    for (child_of, mut transform, mut visibility) in &mut weights {
        let frames = blocks.get(child_of.parent()).map_or(FALL, |block| block.frames_left);
        *visibility = if frames < FALL { Visibility::Inherited } else { Visibility::Hidden };
        transform.translation = vec3(0.0, frames as f32 * 5.0, ABOVE_ACTORS);
    }
}
