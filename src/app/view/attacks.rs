//! Monsters' shots, and a mark on each tile that a move is aimed at.

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, Spot, shadow, sprite};
use crate::{
    app::{
        assets::{Picture, palette},
        session::Session,
        state::ShowsGame,
    },
    grid::Cell,
    sim::{self, FPS},
};

const DEADLY: Color = palette::rgb(0xff2a3c);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (copy_shots, copy_marks).in_set(Draw::Copy))
        .add_systems(Update, (animate_shots, darken_marks).in_set(Draw::Animate));
}

#[derive(Component, PartialEq, Deref)]
struct Shot(sim::Shot);

#[derive(Component, PartialEq)]
struct AimedAt {
    cell: Cell,
    is_deadly: bool,
    frames_left: u32,
    is_occupied: bool,
}

/// Gives each shot an entity.
fn copy_shots(session: Res<Session>, mut shots: Counterparts<Shot>) {
    shots.update(session.game().shots().iter().map(|&shot| (shot.id, Shot(shot))), |_| {
        let look = (sprite(Picture::Shot(0)), Spot::default(), children![shadow()]);
        (Name::new("Shot"), DespawnOnExit(ShowsGame), look)
    });
}

/// Pictures and places each shot.
fn animate_shots(
    session: Res<Session>,
    fixed: Res<Time<Fixed>>,
    mut shots: Query<(&Shot, &mut Picture, &mut Spot)>,
) {
    for (shot, mut picture, mut spot) in &mut shots {
        picture.set_if_neq(Picture::Shot((session.game().steps() / 6 % 2) as u32));
        *spot = Spot::new(session.place(shot.id, shot.pos, &fixed), Depth::Air).lifted(2.0);
    }
}

/// Gives an entity to each tile that is aimed at.
fn copy_marks(session: Res<Session>, mut marks: Counterparts<AimedAt>) {
    let mut menaces = session.game().menaces();
    // Of several on one tile the last is kept, which must be the worst.
    menaces.sort_by_key(|menace| (menace.is_deadly(), std::cmp::Reverse(menace.starts)));
    let copies = menaces.iter().map(|menace| AimedAt {
        cell: menace.cell,
        is_deadly: menace.is_deadly(),
        frames_left: menace.starts,
        is_occupied: session.game().bombers().any(|it| it.alive() && it.cell() == menace.cell),
    });
    marks.update(copies.map(|mark| (session.tile_id(mark.cell), mark)), |_| {
        let look = (sprite(Picture::Hazard), Spot::default());
        (Name::new("Aimed at"), DespawnOnExit(ShowsGame), look)
    });
}

/// Makes a mark stronger as its strike nears. Whoever stands on it must not hide it.
fn darken_marks(mut marks: Query<(&AimedAt, &mut Sprite, &mut Spot)>) {
    for (mark, mut sprite, mut spot) in &mut marks {
        spot.set_if_neq(Spot::on(
            mark.cell,
            if mark.is_occupied { Depth::Air } else { Depth::Shadow },
        ));
        let colour = if mark.is_deadly { DEADLY } else { palette::GOLD };
        sprite.color =
            colour.with_alpha(0.9 - 0.4 * (mark.frames_left as f32 / FPS as f32).min(1.0));
    }
}
