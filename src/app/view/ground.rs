//! The map on show, of a game or of anything else, and its blocks.

use bevy::prelude::*;

use super::{Depth, Draw, Spot, sprite};
use crate::{
    app::{
        assets::{Decal, Picture, TileArt},
        session::Session,
        state::AppSystems,
    },
    grid::{Cell, Dir, Grid, Tile},
    level::Theme,
    sim::Floor,
};

pub(super) fn plugin(app: &mut App) {
    let lay = lay_ground.after(Draw::Copy).run_if(resource_changed::<Ground>);
    app.insert_resource(Ground::new(Theme::default(), &Grid::new(1, 1, Tile::Floor)))
        .add_systems(Update, copy_ground.in_set(Draw::Copy))
        .add_systems(Update, lay.in_set(AppSystems::Describe));
}

/// The map on show. Whatever is on show sets it, and the entities follow.
#[derive(Resource, Clone, PartialEq)]
pub(in crate::app) struct Ground {
    pub theme: Theme,
    pub plots: Grid<Plot>,
    pub floors: Grid<Floor>,
}

/// What is drawn on one tile of the floor.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) enum Plot {
    Bare,
    /// By the block above it.
    Shaded,
    Block(TileArt),
}

impl Ground {
    pub fn new(theme: Theme, tiles: &Grid<Tile>) -> Self {
        let mut plots = tiles.like(Plot::Bare);
        for (cell, tile) in tiles.iter() {
            let is_on_edge = || cell.neighbours().iter().any(|&side| !tiles.contains(side));
            plots[cell] = match tile {
                Tile::Floor if tiles.tile(cell.step(Dir::Up)) == Tile::Floor => Plot::Bare,
                Tile::Floor => Plot::Shaded,
                Tile::Soft => Plot::Block(TileArt::Soft),
                Tile::Hard if is_on_edge() => Plot::Block(TileArt::Border),
                Tile::Hard => Plot::Block(TileArt::Pillar),
            };
        }
        Self { theme, plots, floors: tiles.like(Floor::Plain) }
    }

    /// In tiles.
    pub fn size(&self) -> Vec2 {
        vec2(self.plots.width() as f32, self.plots.height() as f32)
    }

    pub fn set_block(&mut self, cell: Cell, block: TileArt) {
        self.plots[cell] = Plot::Block(block);
    }
}

/// Reads the ground off the game, with its burning and its fallen blocks.
fn copy_ground(session: Res<Session>, mut shown: ResMut<Ground>) {
    let (game, field) = (session.game(), session.game().field());
    let mut ground = Ground::new(session.theme(), field.tiles());
    for block in field.burning_blocks() {
        let left = block.burns_until.unwrap_or_default().saturating_sub(field.now());
        let frame = 3 - (left * 4 / (field.rules().burn + 1)).min(3);
        ground.set_block(block.cell, TileArt::Crumbling(frame));
    }
    for (cell, &tile) in field.tiles().iter() {
        ground.floors[cell] = field.floors().at(cell);
        if tile == Tile::Hard && game.has_fallen(cell) {
            ground.set_block(cell, TileArt::Weight);
        }
    }
    // Gates and sliding blocks have entities of their own, in `walls.rs`.
    let gates = field.walls().coming().iter().filter(|change| change.becomes == Tile::Floor);
    let sliding = session.sliding_blocks().into_iter().map(|(_, cell, _)| cell);
    for cell in gates.map(|gate| gate.cell).chain(sliding) {
        ground.plots[cell] = Plot::Bare;
    }
    shown.set_if_neq(ground);
}

#[derive(Component)]
struct GroundPiece;

/// The ground that has been spawned, and each plot's entity.
struct Laid {
    ground: Ground,
    entities: Grid<Option<Entity>>,
}

/// Respawns the plots that have changed, or everything for another map.
fn lay_ground(
    ground: Res<Ground>,
    pieces: Query<Entity, With<GroundPiece>>,
    mut laid: Local<Option<Laid>>,
    mut commands: Commands,
) {
    laid.take_if(|laid| (laid.ground.theme, laid.ground.size()) != (ground.theme, ground.size()));
    let laid = laid.get_or_insert_with(|| {
        pieces.iter().for_each(|piece| commands.entity(piece).despawn());
        let bare = Ground { plots: ground.plots.like(Plot::Bare), ..ground.clone() };
        Laid { ground: bare, entities: ground.plots.like(None) }
    });
    for (cell, &plot) in ground.plots.iter() {
        if std::mem::replace(&mut laid.ground.plots[cell], plot) == plot {
            continue;
        }
        if let Some(old) = laid.entities[cell].take() {
            commands.entity(old).despawn();
        }
        let (name, picture, depth) = match plot {
            Plot::Bare => continue,
            Plot::Shaded => ("Shade", Picture::Decal(Decal::Ledge), Depth::Shadow),
            Plot::Block(block) => ("Block", Picture::Tile(ground.theme, block), Depth::Block),
        };
        let piece = (Name::new(name), GroundPiece, sprite(picture), Spot::on(cell, depth));
        laid.entities[cell] = Some(commands.spawn(piece).id());
    }
}
