//! The goal `crown`: it scores for its wearer, slows them, and falls where they die.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Mechanic, points::Points};
use crate::{
    grid::{Cell, Stream, Tile, distances},
    sim::{
        EventKind, TILE, Transit, Walker,
        actors::{Life, Roster, Streams},
        battle,
        bomber::{Bomber, Modifiers, Powers, deaths},
        config::{Goal, MapSpec, Rulebook, Rules},
        event::Events,
        field::{Field, TileIndex},
        floor::Mover,
        frame::{FramePlan, FrameSet},
        registry::Registrations,
    },
};

/// Where the crown is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Crown {
    /// On this tile. Flames do not harm it.
    Lying(Cell),
    /// On the head of this seat.
    Worn(u8),
}

/// `None` in the other goals.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TheCrown(pub Option<Crown>);

pub(super) struct Crowns;

impl Mechanic for Crowns {
    fn register(&self, state: &mut Registrations) {
        state.resource::<TheCrown>("crown");
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.goal() == Some(Goal::Crown) {
            frame.add(FrameSet::AfterDeaths, fall);
            frame.add(FrameSet::AfterItems, (pick_up, wear));
        }
    }

    fn lay_out_round(&self, world: &mut World, map: &MapSpec, layout: &mut Stream) {
        if world.resource::<Rules>().goal() != Some(Goal::Crown) {
            return;
        }
        let cell = near_the_middle(world.resource(), map.starts(), layout);
        // Everyone must see it from the start.
        Field::of(&mut *world).set_tile(cell, Tile::Floor);
        world.insert_resource(TheCrown(Some(Crown::Lying(cell))));
    }
}

/// The tile nearest the middle that a bomber can walk or dig to.
fn near_the_middle(index: &TileIndex, starts: &[Cell], layout: &mut Stream) -> Cell {
    let tiles = &index.tiles;
    let is_open = |cell| tiles[cell] != Tile::Hard && index.floors.admits(cell, Mover::Careful);
    let mut cells = distances(tiles, starts, is_open).cells_where(Option::is_some);
    cells.retain(|&cell| index.floors.admits(cell, Mover::Item));
    layout.shuffle(&mut cells);
    // In half tiles, as the middle may lie between two.
    let off_centre = |cell: &Cell| {
        (2 * cell.x + 1 - tiles.width()).abs() + (2 * cell.y + 1 - tiles.height()).abs()
    };
    cells
        .into_iter()
        .min_by_key(|cell| (starts.contains(cell), off_centre(cell)))
        .unwrap_or(starts[0])
}

/// Drops the crown where its wearer has died, and moves it off a tile that cannot hold it.
fn fall(
    roster: Res<Roster>,
    index: Res<TileIndex>,
    walkers: Query<&Walker>,
    mut crown: ResMut<TheCrown>,
    mut events: ResMut<Events>,
) {
    let can_hold =
        |cell| index.tiles.tile(cell) == Tile::Floor && index.floors.admits(cell, Mover::Item);
    let nearest = |from: Cell| {
        let others = || index.tiles.cells().filter(|&cell| can_hold(cell));
        let moved = || others().min_by_key(|cell| cell.distance(from)).unwrap_or(from);
        if can_hold(from) { from } else { moved() }
    };
    match crown.0 {
        Some(Crown::Worn(seat)) if deaths(&events).iter().any(|&(dead, _)| dead == seat) => {
            let Some(Ok(walker)) = roster.seat(seat).map(|wearer| walkers.get(wearer)) else {
                return;
            };
            let cell = nearest(walker.cell());
            crown.0 = Some(Crown::Lying(cell));
            events.emit_at(cell, EventKind::Uncrowned { seat });
        }
        Some(Crown::Lying(cell)) => crown.0 = Some(Crown::Lying(nearest(cell))),
        _ => {}
    }
}

/// Gives the crown to a bomber on its tile.
fn pick_up(
    roster: Res<Roster>,
    bombers: Query<(&Bomber, &Walker, &Life), Without<Transit>>,
    mut crown: ResMut<TheCrown>,
    mut streams: ResMut<Streams>,
    mut events: ResMut<Events>,
) {
    let Some(Crown::Lying(cell)) = crown.0 else { return };
    let here = bombers.iter_many(&roster.bombers);
    let here = here.filter(|(_, walker, life)| life.alive() && walker.cell() == cell);
    let seats: Vec<u8> = here.map(|(bomber, ..)| bomber.seat).collect();
    if let Some(seat) = streams.luck.pick(&seats) {
        crown.0 = Some(Crown::Worn(seat));
        events.emit_at(cell, EventKind::Crowned { seat });
    }
}

/// Scores this frame for the wearer, and slows them in the next.
fn wear(
    rules: Res<Rules>,
    roster: Res<Roster>,
    crown: Res<TheCrown>,
    mut bombers: Query<(&Powers, &mut Modifiers)>,
    mut points: ResMut<Points>,
) {
    let Some(Crown::Worn(seat)) = crown.0 else { return };
    let Some(Ok((powers, mut modifiers))) = roster.seat(seat).map(|wearer| bombers.get_mut(wearer))
    else {
        return;
    };
    points.add(seat, 1);
    let share = battle::spec(&rules).goal_rules.crown_speed;
    modifiers.speed = Some((modifiers.speed(&powers.loadout, &rules.bomber) * share / TILE).max(1));
}
