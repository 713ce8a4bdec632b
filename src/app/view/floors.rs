//! Floors that act: belts run, warps swirl, trampolines spring and mortars fire.

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, Ground, Spot, sprite, tinted_sprite};
use crate::{
    app::{
        assets::{FloorArt, Picture, floor_look, palette},
        session::Session,
        state::{AppSystems, ShowsGame},
    },
    game::Game,
    grid::{Cell, Dir},
    level::Theme,
    sim::{FPS, Floor, TILE, TransitKind, field::Motion},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (copy_floors.run_if(resource_changed::<Ground>), dress_floors, animate_floors);
    app.add_systems(Update, systems.chain().after(Draw::Copy).in_set(AppSystems::Describe));
}

#[derive(Component, PartialEq)]
struct FloorTile {
    cell: Cell,
    floor: Floor,
    theme: Theme,
    /// Whether the tile above it has the same floor.
    continues: bool,
}

/// The child of a warp that turns.
#[derive(Component)]
struct Swirl;

/// Gives an entity to each floor that is not plain.
fn copy_floors(ground: Res<Ground>, mut tiles: Counterparts<FloorTile>) {
    let special = (0..).zip(ground.floors.iter()).filter(|(_, (_, floor))| **floor != Floor::Plain);
    let copies = special.map(|(index, (cell, &floor))| {
        let continues = ground.floors.get(cell.step(Dir::Up)).is_none_or(|&above| above == floor);
        (index, FloorTile { cell, floor, theme: ground.theme, continues })
    });
    tiles
        .update(copies, |_| (Name::new("Special floor"), sprite(Picture::Target), Spot::default()));
}

/// Places a tile that is new or has changed, and gives a warp its link's colour and sign.
fn dress_floors(
    mut tiles: Query<(Entity, &FloorTile, &mut Spot), Changed<FloorTile>>,
    mut commands: Commands,
) {
    for (entity, tile, mut spot) in &mut tiles {
        let pointing = floor_look(tile.floor).and_then(|(_, dir)| dir);
        *spot = Spot { pointing, ..Spot::on(tile.cell, Depth::Floor) };
        commands.entity(entity).despawn_children();
        if let Floor::Warp { link, .. } = tile.floor {
            let swirl = tinted_sprite(Picture::Swirl(0), palette::link_colour(link.into()));
            commands.entity(entity).insert(children![
                (Swirl, swirl, Transform::from_xyz(0.0, 0.0, 1.0)),
                (sprite(Picture::LinkSign(link.into())), Transform::from_xyz(0.0, 0.0, 2.0)),
            ]);
        }
    }
}

/// Gives each floor its picture for this moment. With no game on show they only idle.
fn animate_floors(
    session: Res<Session>,
    shows_game: Option<Res<State<ShowsGame>>>,
    time: Res<Time>,
    mut tiles: Query<(&FloorTile, &mut Picture)>,
    mut swirls: Query<&mut Picture, (With<Swirl>, Without<FloorTile>)>,
) {
    let game = shows_game.map(|_| session.game());
    let clock = game.map_or((time.elapsed_secs_wrapped() * FPS as f32) as u64, Game::steps);
    let beat = |frames: u64, pictures: u64| (clock / frames % pictures) as u32;
    for (tile, mut picture) in &mut tiles {
        let Cell { x, y } = tile.cell;
        let art = match tile.floor {
            Floor::Belt { speed, .. } => FloorArt::Belt(
                (clock * u64::from(speed.unsigned_abs()) * 8 / TILE as u64 % 4) as u32,
            ),
            Floor::Arrow { .. } => FloorArt::Arrow(beat(24, 2)),
            // A glint sweeps across the rink.
            Floor::Ice => FloorArt::Ice(u32::from((x + y) as u32 % 24 == beat(8, 24))),
            Floor::Warp { .. } => FloorArt::Warp(beat(8, 4)),
            Floor::Trampoline { .. } => {
                FloorArt::Trampoline(game.map_or(0, |it| spring(it, tile.cell)))
            }
            Floor::Void if tile.continues => FloorArt::Void(beat(40, 2)),
            Floor::Void => FloorArt::Bank(beat(40, 2)),
            Floor::Mortar { .. } => FloorArt::Mortar(game.map_or(0, |it| charge(it, tile.cell))),
            Floor::Hole | Floor::Plain => FloorArt::Hole,
        };
        picture.set_if_neq(Picture::Floor(tile.theme, art));
    }
    swirls.iter_mut().for_each(|mut swirl| _ = swirl.set_if_neq(Picture::Swirl(beat(6, 4))));
}

/// A trampoline's picture: pressed and then stretched, just after someone has left it.
fn spring(game: &Game, cell: Cell) -> u32 {
    let mut jumps = game.bombers().filter_map(|bomber| bomber.transit);
    let jump = jumps.find(|jump| jump.kind == TransitKind::Jump && jump.from == cell);
    match jump.map(|jump| game.field().now().saturating_sub(jump.since)) {
        Some(..5) => 1,
        Some(..14) => 2,
        _ => 0,
    }
}

/// A mortar's picture: loaded, or firing just after a lob.
fn charge(game: &Game, cell: Cell) -> u32 {
    let field = game.field();
    let pictures = field.bombs().map(|bomb| match bomb.motion {
        Motion::Lobbed { from, since, .. } if from == cell && field.now() < since + 12 => 2,
        Motion::Loaded { .. } if bomb.cell == cell => 1,
        _ => 0,
    });
    pictures.max().unwrap_or(0)
}
