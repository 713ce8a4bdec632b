//! Bombs, each with its owner's colour and number.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, Spot, shadow, sprite};
use crate::{
    app::{
        assets::{Picture, palette},
        saved::Settings,
        session::{Session, bomb_position},
        state::ShowsGame,
    },
    sim::{
        FPS,
        field::{Bomb, Motion},
    },
};

/// With fewer frames of fuse left, a bomb throbs faster and glows.
const URGENT: u32 = 2 * FPS / 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, copy_bombs.in_set(Draw::Copy))
        .add_systems(Update, (animate_bombs, mark_owners).chain().in_set(Draw::Animate));
}

/// A child of a bomb that tells whose it is.
#[derive(Component)]
enum OwnerMark {
    Rim,
    Number,
}

/// Gives each bomb an entity.
fn copy_bombs(session: Res<Session>, mut bombs: Counterparts<Bomb>) {
    let field = session.game().field();
    bombs.update(field.bombs().map(|&bomb| (bomb.id, bomb)), |_| {
        // Less than the depth between two actors that are a pixel apart.
        let above = |y: f32| Transform::from_xyz(0.0, y, 0.000015);
        (
            Name::new("Bomb"),
            DespawnOnExit(ShowsGame),
            sprite(Picture::Bomb { kind: 0, beat: 0 }),
            Spot::default(),
            children![
                shadow(),
                (OwnerMark::Rim, sprite(Picture::BombRim(0)), above(0.0)),
                (OwnerMark::Number, sprite(Picture::SeatNumber(1)), above(-2.0)),
            ],
        )
    });
}

/// Makes each bomb throb, and puts it on the ground or in the air.
fn animate_bombs(
    session: Res<Session>,
    settings: Res<Settings>,
    fixed: Res<Time<Fixed>>,
    mut bombs: Query<(&Bomb, &mut Picture, &mut Sprite, &mut Spot)>,
) {
    let now = session.game().field().now();
    for (bomb, mut picture, mut sprite, mut spot) in &mut bombs {
        let left = bomb.due.map(|due| due.saturating_sub(now));
        let is_urgent = left.is_some_and(|left| left < URGENT);
        let pulse = left.unwrap_or(now) / if is_urgent { 4 } else { 10 };
        let kind = if bomb.remote { 1 } else { 2 * u32::from(bomb.pierce) };
        picture.set_if_neq(Picture::Bomb { kind, beat: [2, 1, 0, 1][pulse as usize % 4] });
        let is_hot = is_urgent && (!settings.flashing || pulse.is_multiple_of(2));
        sprite.color = if is_hot { palette::HOT } else { Color::WHITE };

        let at = session.place(bomb.id, bomb_position(bomb, now), &fixed);
        *spot = match bomb.motion {
            Motion::Flying { since, lands, bounces, .. } => {
                let flown = now.saturating_sub(since) as f32 / (lands + 1 - since) as f32;
                let height = if bounces == 0 { 22.0 } else { 9.0 };
                let wrapped = (at + 0.5).rem_euclid(session.map_size()) - 0.5;
                Spot::new(wrapped, Depth::Air).lifted((flown.min(1.0) * PI).sin() * height)
            }
            _ => Spot::bomb(at),
        };
    }
}

/// Rings each bomb in the colour of its owner's side, and writes the seat on it.
fn mark_owners(
    session: Res<Session>,
    bombs: Query<(&Bomb, &Picture), Without<OwnerMark>>,
    mut marks: Query<(&OwnerMark, &ChildOf, &mut Picture, &mut Sprite, &mut Visibility)>,
) {
    let has_company = session.game().config().seats.len() > 1;
    for (mark, child_of, mut picture, mut sprite, mut visibility) in &mut marks {
        let Ok((bomb, &Picture::Bomb { beat, .. })) = bombs.get(child_of.parent()) else {
            continue;
        };
        let owner = bomb.owner.filter(|_| has_company);
        visibility.set_if_neq(owner.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        match (mark, owner) {
            (OwnerMark::Rim, Some(seat)) => {
                picture.set_if_neq(Picture::BombRim(beat));
                sprite.color = session.side_colour(seat);
            }
            (OwnerMark::Number, Some(seat)) => _ = picture.set_if_neq(Picture::SeatNumber(seat)),
            (_, None) => {}
        }
    }
}
