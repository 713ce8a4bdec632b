//! Bombs, each with its owner's colour and number.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    Counterparts, Depth, Draw, Spot,
    bombers::bomber_spot,
    shadow,
    spot::{JUST_IN_FRONT, OnTheGround},
    sprite,
};
use crate::{
    app::{
        assets::{Decal, Picture, palette},
        saved::Settings,
        session::{Session, bomb_position},
        state::ShowsGame,
    },
    grid::Cell,
    sim::{
        FPS,
        field::{Bomb, Motion},
    },
};

/// With fewer frames of fuse left, a bomb throbs faster and glows.
const URGENT: u32 = 2 * FPS / 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (copy_bombs, copy_targets).in_set(Draw::Copy)).add_systems(
        Update,
        (animate_bombs, mark_owners, place_targets).chain().in_set(Draw::Animate),
    );
}

/// Where a lobbed bomb will come down.
#[derive(Component, PartialEq)]
struct Target(Cell);

/// A child of a bomb. The ring, the rim and the number tell whose it is.
#[derive(Component)]
enum Part {
    Shadow,
    TeamRing,
    Rim,
    Number,
}

/// Gives an entity to each bomb that is not inside a mortar.
fn copy_bombs(session: Res<Session>, mut bombs: Counterparts<Bomb>) {
    let field = session.game().field();
    let visible = field.bombs().filter(|bomb| !matches!(bomb.motion, Motion::Loaded { .. }));
    bombs.update(visible.map(|&bomb| (bomb.id, bomb)), |_| {
        let above = |y: f32| Transform::from_xyz(0.0, y, JUST_IN_FRONT);
        (
            Name::new("Bomb"),
            DespawnOnExit(ShowsGame),
            sprite(Picture::Bomb { kind: 0, beat: 0 }),
            Spot::default(),
            children![
                (Part::Shadow, shadow()),
                (Part::TeamRing, sprite(Picture::Decal(Decal::Ring)), OnTheGround),
                (Part::Rim, sprite(Picture::BombRim(0)), above(0.0)),
                (Part::Number, sprite(Picture::SeatNumber(1)), above(-2.0)),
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
        picture.set_if_neq(match bomb.motion {
            Motion::Sunk if left.is_some() => Picture::TrippedMine,
            Motion::Sunk => Picture::SunkMine,
            _ => Picture::Bomb { kind: kind(bomb), beat: [2, 1, 0, 1][pulse as usize % 4] },
        });
        sprite.color = match is_urgent && (!settings.flashing || pulse.is_multiple_of(2)) {
            true => palette::HOT,
            false if bomb.remote && bomb.is_arming(now) => palette::DIM,
            false => Color::WHITE,
        };
        *spot = bomb_spot(bomb, &session, &fixed);
    }
}

/// Its row of pictures: for a bomb of several kinds, the one that matters most to others.
fn kind(bomb: &Bomb) -> u32 {
    let kinds =
        [(bomb.mine, 5), (bomb.remote, 1), (bomb.power, 4), (bomb.pierce, 2), (bomb.rubber, 3)];
    kinds.into_iter().find_map(|(is, kind)| is.then_some(kind)).unwrap_or(0)
}

fn bomb_spot(bomb: &Bomb, session: &Session, fixed: &Time<Fixed>) -> Spot {
    let now = session.game().field().now();
    let at = session.place(bomb.id, bomb_position(bomb, now), fixed);
    let arc = |since: u32, lands: u32, height: f32| {
        let flown = now.saturating_sub(since) as f32 / (lands + 1 - since) as f32;
        Spot::new(session.wrapped(at), Depth::Air).lifted((flown.min(1.0) * PI).sin() * height)
    };
    match bomb.motion {
        Motion::Flying { since, lands, bounces: 0, .. } => arc(since, lands, 22.0),
        Motion::Flying { since, lands, .. } => arc(since, lands, 9.0),
        Motion::Lobbed { since, lands, .. } => arc(since, lands, 56.0),
        Motion::Carried { by, .. } => {
            let carrier = session.game().bomber(by).map(|it| bomber_spot(&it, session, fixed));
            let carrier = carrier.unwrap_or_default();
            Spot { forward: -0.05, ..carrier.lifted(carrier.lift + 12.0) }
        }
        Motion::Sunk => Spot::new(at, Depth::Item),
        _ => Spot::bomb(at),
    }
}

/// Gives an entity to each tile that a mortar has lobbed a bomb at.
fn copy_targets(session: Res<Session>, mut targets: Counterparts<Target>) {
    let field = session.game().field();
    let lobbed = field.bombs().filter(|bomb| matches!(bomb.motion, Motion::Lobbed { .. }));
    targets.update(lobbed.map(|bomb| (bomb.id, Target(bomb.cell))), |_| {
        (Name::new("Target"), DespawnOnExit(ShowsGame), sprite(Picture::Target), Spot::default())
    });
}

fn place_targets(mut targets: Query<(&Target, &mut Spot), Changed<Target>>) {
    for (target, mut spot) in &mut targets {
        *spot = Spot::on(target.0, Depth::Marking);
    }
}

/// Rings each bomb in its owner's colour, and writes the seat on it.
fn mark_owners(
    session: Res<Session>,
    bombs: Query<(&Bomb, &Picture), Without<Part>>,
    mut marks: Query<(&Part, &ChildOf, &mut Picture, &mut Sprite, &mut Visibility)>,
) {
    let has_company = session.seats().count() > 1 || session.game().rival().is_some();
    for (mark, child_of, mut picture, mut sprite, mut visibility) in &mut marks {
        let Ok((bomb, &look)) = bombs.get(child_of.parent()) else { continue };
        let is_shown = match (mark, look, bomb.owner.filter(|_| has_company)) {
            (Part::Shadow, Picture::Bomb { .. }, _) => true,
            (Part::TeamRing, Picture::Bomb { .. }, Some(seat)) => {
                sprite.color = session.side_colour(seat);
                session.has_teams()
            }
            (Part::Rim, Picture::Bomb { beat, .. }, Some(seat)) => {
                picture.set_if_neq(if bomb.mine {
                    Picture::MineRim(beat)
                } else {
                    Picture::BombRim(beat)
                });
                sprite.color = session.seat_colour(seat);
                true
            }
            (Part::Number, Picture::Bomb { .. }, Some(seat)) => {
                picture.set_if_neq(Picture::SeatNumber(seat));
                true
            }
            // Nothing gives a sunk mine away but its mark.
            _ => false,
        };
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}
