//! Bombers, with their mount, their team's badge, and the signs of what has befallen them.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    Counterparts, Depth, Draw, Spot, point, shadow,
    spot::{JUST_IN_FRONT, OnTheGround},
    sprite, tinted_sprite,
};
use crate::{
    app::{
        assets::{Decal, Icon, MountArt, Picture, Pose, TILE_PIXELS, palette},
        saved::Settings,
        session::{Session, bomber_position},
        state::ShowsGame,
    },
    game::Game,
    grid::Dir,
    sim::{BomberView, Cause, FPS, Phase, TILE, TransitKind, config::Mount},
};

/// The frame of dying on which each picture starts. After the last, the bomber has gone.
const DYING: [u32; 6] = [0, 14, 30, 38, 46, 54];
const SICKLY: Color = Color::linear_rgb(0.35, 0.1, 0.7);
/// The frames that a fall down a hole takes.
const FALLING: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, copy_bombers.in_set(Draw::Copy))
        .add_systems(Update, (animate_bombers, animate_signs).in_set(Draw::Animate));
}

#[derive(Component, PartialEq, Deref)]
pub(super) struct Bomber(BomberView);

/// A child of a bomber that shows only at times.
#[derive(Component, Clone, Copy)]
enum Sign {
    TeamBadge,
    TeamRing,
    Skull,
    Stars,
    Mount,
    /// Which of the three that circle an invincible bomber.
    Spark(u32),
}

/// Gives each bomber an entity until its death is over.
fn copy_bombers(session: Res<Session>, mut bombers: Counterparts<Bomber>) {
    let visible = session.game().bombers().filter(|bomber| bomber.dead_for < Some(DYING[5]));
    bombers.update(visible.map(|bomber| (bomber.id, Bomber(bomber))), |bomber| {
        let spark =
            |nth| (Sign::Spark(nth), tinted_sprite(Picture::Decal(Decal::Spark), palette::GOLD));
        (
            Name::new(format!("Bomber {}", bomber.seat)),
            DespawnOnExit(ShowsGame),
            sprite(Picture::Bomber {
                character: session.character(bomber.seat),
                pose: Pose::STANDING,
            }),
            Spot::default(),
            children![
                shadow(),
                (Sign::TeamRing, sprite(Picture::Decal(Decal::Ring)), OnTheGround),
                (Sign::TeamBadge, sprite(Picture::TeamBadge(bomber.team))),
                (Sign::Skull, sprite(Picture::Icon(Icon::Skull))),
                (Sign::Stars, sprite(Picture::Stars(0))),
                (Sign::Mount, sprite(Picture::Target)),
                spark(0),
                spark(1),
                spark(2),
            ],
        )
    });
}

/// Where the sprite of a bomber at `at` goes. It is taller than a tile, and hops when it cheers.
pub(in crate::app) fn stand(at: Vec2, pose: Pose) -> Spot {
    Spot::new(at, Depth::Actor).lifted(if pose == Pose::Cheer(1) { 8.0 } else { 5.0 })
}

/// Gives a bomber's sprite a pose.
pub(in crate::app) fn dress_bomber(
    character: u8,
    pose: Pose,
    picture: &mut Mut<Picture>,
    sprite: &mut Sprite,
) {
    picture.set_if_neq(Picture::Bomber { character, pose });
    sprite.flip_x = pose.facing() == Some(Dir::Left);
}

fn has_fallen(bomber: &BomberView) -> bool {
    bomber.death.is_some_and(|death| death.cause == Cause::Fell)
}

/// Frame 0 stands, and 1 and 2 stride. It goes by distance, so that faster bombers step faster.
fn stride(bomber: &BomberView) -> u32 {
    let paces = (bomber.pos().x + bomber.pos().y) / (TILE * 3 / 8);
    if bomber.walker.moving { [1, 0, 2, 0][paces.rem_euclid(4) as usize] } else { 0 }
}

/// Where a bomber's sprite goes: on the ground or a mount, in a jump or a warp, or down a hole.
pub(super) fn bomber_spot(bomber: &BomberView, session: &Session, fixed: &Time<Fixed>) -> Spot {
    let now = session.game().field().now();
    let at = session.place(bomber.id, bomber_position(bomber, now), fixed);
    let mut spot = stand(at, pose(bomber, session.game()));
    if bomber.mount.is_some() {
        spot.lift += MountArt::RIDER_LIFT;
    }
    if let Some(transit) = bomber.transit {
        let arc = (transit.progress(now) * PI).sin();
        if transit.kind == TransitKind::Warp {
            spot.shrunk = 0.95 * arc;
        } else {
            let height = 8.0 + 6.0 * transit.from.distance(transit.to).min(4) as f32;
            // Near the map's top edge it stays low, or it would go behind the panels.
            let headroom = (at.y * TILE_PIXELS - spot.lift).max(4.0);
            spot.lift += arc * height.min(headroom);
            spot = Spot { at: session.wrapped(at), depth: Depth::Air, ..spot };
        }
    }
    if let Some(frames) = bomber.dead_for.filter(|_| has_fallen(bomber)) {
        let fallen = (frames as f32 / FALLING).min(1.0);
        spot.at = at.lerp(point(bomber.cell()), (3.0 * fallen).min(1.0));
        spot.lift *= 1.0 - fallen;
        spot.shrunk = fallen;
    }
    spot
}

fn pose(bomber: &BomberView, game: &Game) -> Pose {
    if has_fallen(bomber) {
        return Pose::Die(0);
    }
    if let Some(frames) = bomber.dead_for {
        return Pose::Die(DYING[1..].iter().filter(|&&start| frames >= start).count() as u32);
    }
    let has_won = match game.phase() {
        Phase::RoundOver | Phase::MatchOver => {
            let winner = game.rounds().last().copied().flatten();
            winner.and_then(|seat| game.config().team_of(seat)) == Some(bomber.team)
        }
        phase => matches!(phase, Phase::Clear | Phase::Ending | Phase::Complete),
    };
    if has_won {
        return Pose::cheering(game.steps());
    }
    // A rider's legs are still.
    let stride = if bomber.mount.is_some() { 0 } else { stride(bomber) };
    match bomber.carrying {
        _ if bomber.stunned > 0 => Pose::Stunned(bomber.stunned / 8 % 2),
        Some(_) => Pose::Carry(bomber.walker.facing, stride),
        None => Pose::Walk(bomber.walker.facing, stride),
    }
}

/// Poses, places and tints each bomber.
fn animate_bombers(
    session: Res<Session>,
    settings: Res<Settings>,
    fixed: Res<Time<Fixed>>,
    mut bombers: Query<(&Bomber, &mut Picture, &mut Sprite, &mut Spot)>,
) {
    let beat = session.game().steps() as f32;
    let pulse = if settings.flashing { (beat / 5.0).sin() * 0.5 + 0.5 } else { 0.7 };
    for (bomber, mut picture, mut sprite, mut spot) in &mut bombers {
        let pose = pose(bomber, session.game());
        dress_bomber(session.character(bomber.seat), pose, &mut picture, &mut sprite);
        *spot = bomber_spot(bomber, &session, &fixed);
        sprite.color = Color::WHITE;
        for (applies, tint) in
            [(bomber.sickness.is_some(), SICKLY), (bomber.invincible > 0, palette::SHINING)]
        {
            if applies && bomber.alive() {
                sprite.color.mix_assign(tint, pulse);
            }
        }
    }
}

/// Shows the signs that apply to each bomber, and moves them about it.
fn animate_signs(
    session: Res<Session>,
    bombers: Query<&Bomber>,
    mut signs: Query<(&Sign, &ChildOf, &mut Visibility, &mut Transform, &mut Picture, &mut Sprite)>,
) {
    const IN_FRONT: f32 = 10.0;
    let (beat, has_teams) = (session.game().steps() as f32 / 9.0, session.has_teams());
    for (&sign, child_of, mut visibility, mut transform, mut picture, mut sprite) in &mut signs {
        let Ok(bomber) = bombers.get(child_of.parent()) else { continue };
        let applies = match sign {
            Sign::TeamBadge | Sign::TeamRing => has_teams,
            Sign::Stars => bomber.stunned > 0,
            Sign::Mount => bomber.mount.is_some(),
            Sign::Skull => bomber.sickness.is_some(),
            // The sparks thin out as it wears off.
            Sign::Spark(nth) => bomber.invincible > nth * FPS,
        };
        let is_shown = applies && bomber.alive();
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
        let offset = match sign {
            _ if !is_shown => continue,
            Sign::TeamRing => {
                sprite.color = palette::team_colour(bomber.team);
                continue;
            }
            Sign::Mount => {
                let creature = match bomber.mount {
                    Some(Mount::Hopper) => MountArt::Hopper,
                    Some(Mount::Shover) => MountArt::Shover,
                    _ => MountArt::Dasher,
                };
                let facing = bomber.walker.facing;
                picture.set_if_neq(Picture::Mount {
                    creature,
                    facing,
                    frame: stride(bomber).min(1),
                });
                sprite.flip_x = facing == Dir::Left;
                transform.translation = vec3(0.0, -4.0 - MountArt::RIDER_LIFT, JUST_IN_FRONT);
                continue;
            }
            Sign::Stars => {
                picture.set_if_neq(Picture::Stars(bomber.stunned / 5 % 4));
                vec2(0.0, 10.0)
            }
            Sign::TeamBadge => {
                picture.set_if_neq(Picture::TeamBadge(bomber.team));
                vec2(7.0, 11.0)
            }
            Sign::Skull => vec2(if has_teams { -4.0 } else { 0.0 }, 16.0 + beat.sin().round()),
            Sign::Spark(nth) => {
                (Vec2::from_angle(beat + nth as f32 * 2.1) * 10.0).round() - Vec2::Y
            }
        };
        transform.translation = offset.extend(IN_FRONT);
    }
}
