//! Monsters: walking, winding up, leaping, shielded, struck, and going up in smoke.

use std::f32::consts::PI;

use bevy::{prelude::*, sprite::Anchor};

use super::{
    Counterparts, Depth, Draw, Spot,
    spot::{JUST_IN_FRONT, OnTheGround},
    sprite,
};
use crate::{
    app::{
        assets::{Decal, MonsterPose, Picture, TILE_PIXELS, monster_look},
        saved::Settings,
        session::{Session, monster_position},
        state::ShowsGame,
    },
    grid::Dir,
    sim::{
        Deed, Pos, Step,
        config::{Attack, Id, Weakness},
    },
};

// In frames.
/// For how long a monster looks struck, and then for how long a dead one's smoke lasts.
const STRUCK: u32 = 24;
/// Most attacks take no time, so their picture shows for this long on either side of the strike.
const SWING: u32 = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, copy_monsters.in_set(Draw::Copy))
        .add_systems(Update, (animate_monsters, animate_signs).in_set(Draw::Animate));
}

#[derive(Component, PartialEq)]
struct Monster {
    id: u32,
    kind: Id,
    pos: Pos,
    facing: Dir,
    speed: i32,
    /// In tiles.
    size: f32,
    dead_for: Option<u32>,
    hurt_for: Option<u32>,
    deed: Option<Deed>,
    is_immune: bool,
    is_shielded: bool,
}

/// A child of a monster that shows only at times.
#[derive(Component, Clone, Copy)]
enum Sign {
    Alert,
    Shield,
    Stars,
}

/// Gives each monster an entity until its smoke has cleared.
fn copy_monsters(session: Res<Session>, mut monsters: Counterparts<Monster>) {
    let visible = session.game().monsters().filter(|monster| monster.dead_for < Some(2 * STRUCK));
    let copies = visible.map(|monster| Monster {
        id: monster.id,
        kind: monster.species.id().clone(),
        pos: monster_position(&monster, session.game().field().now()),
        facing: monster.walker.facing,
        speed: monster.species.speed(),
        size: monster.species.size().into(),
        dead_for: monster.dead_for,
        hurt_for: monster.hurt_for,
        deed: monster.deed.filter(|_| monster.dead_for.is_none()),
        is_immune: monster.immune > 0,
        is_shielded: monster.shield > 0
            || (monster.is_guarded && monster.species.weakness() == Weakness::Alone),
    });
    monsters.update(copies.map(|monster| (monster.id, monster)), |monster| {
        let sign = |sign: Sign| (sign, sprite(Picture::Alert), Visibility::Hidden);
        (
            Name::new("Monster"),
            DespawnOnExit(ShowsGame),
            sprite(Picture::Puff(0)),
            Spot::default(),
            children![
                shadow(monster.size),
                sign(Sign::Alert),
                sign(Sign::Shield),
                sign(Sign::Stars)
            ],
        )
    });
}

/// A shadow as wide as a body of `size` tiles, under its feet.
fn shadow(size: f32) -> impl Bundle {
    (
        Name::new("Shadow"),
        Picture::Decal(Decal::Shadow),
        Sprite::sized(Vec2::splat(size * TILE_PIXELS)),
        Anchor(vec2(0.0, (size - 1.0) / size * 0.4)),
        OnTheGround,
    )
}

impl Monster {
    fn pose(&self, session: &Session, flashes: bool) -> MonsterPose {
        let now = session.game().field().now();
        let is_flashing = |frames: u32| frames < STRUCK && (!flashes || frames % 8 < 5);
        if self.dead_for.is_some() || self.hurt_for.is_some_and(is_flashing) {
            return MonsterPose::Struck;
        }
        match self.deed {
            Some(Deed { step: Step::Warning, until, .. }) if now + SWING < until => {
                MonsterPose::WindingUp
            }
            Some(Deed { step: Step::Dazed, since, to, .. })
                if to.is_some() || now >= since + SWING =>
            {
                MonsterPose::Dazed
            }
            Some(_) => MonsterPose::Attacking,
            None => {
                // Each keeps its own time, and the faster waddle faster.
                let clock = session.game().steps() + u64::from(self.id) * 5;
                let beat = clock * self.speed.clamp(120, 240) as u64 / 2200;
                [MonsterPose::Standing, MonsterPose::Striding][(beat % 2) as usize]
            }
        }
    }

    /// From 0 to 1, while it is in the air.
    fn leap(&self, now: u32) -> Option<f32> {
        let deed = self.deed.filter(|it| it.attack == Attack::Leap && it.step == Step::Striking)?;
        Some(now.saturating_sub(deed.since) as f32 / (deed.until - deed.since).max(1) as f32)
    }
}

/// Pictures and places each monster.
fn animate_monsters(
    (session, settings): (Res<Session>, Res<Settings>),
    fixed: Res<Time<Fixed>>,
    mut monsters: Query<(&Monster, &mut Picture, &mut Sprite, &mut Spot)>,
) {
    let game = session.game();
    for (monster, mut picture, mut sprite, mut spot) in &mut monsters {
        let pose = monster.pose(&session, settings.flashing);
        let (look, tint) =
            match (monster_look(game.config(), &monster.kind, pose), monster.dead_for) {
                (_, Some(frames @ STRUCK..)) => {
                    (Picture::Puff((frames - STRUCK) / 6), Color::WHITE)
                }
                ((look, _), _) if pose == MonsterPose::Struck => (look, Color::WHITE),
                (look, _) => look,
            };
        picture.set_if_neq(look);
        sprite.custom_size = Some(look.size() * monster.size / look.tiles_across());
        // One that is safe after a hit is as deadly as ever, so it must not look like a ghost.
        let faded = if monster.hurt_for.is_some() { 0.8 } else { 0.6 };
        sprite.color = tint.with_alpha(if monster.is_immune { faded } else { 1.0 });
        if matches!(monster.facing, Dir::Left | Dir::Right) && look.faces_right() {
            sprite.flip_x = monster.facing == Dir::Left;
        }
        *spot = Spot::new(session.place(monster.id, monster.pos, &fixed), Depth::Actor).lifted(1.0);
        if let Some(flown) = monster.leap(game.field().now()) {
            // Near the map's top edge it stays low, or it would go behind the panels.
            let height = (spot.at.y * TILE_PIXELS).clamp(8.0, 28.0);
            *spot = Spot { depth: Depth::Air, ..spot.lifted(1.0 + height * (flown * PI).sin()) };
        } else if pose == MonsterPose::WindingUp {
            spot.at.x += if game.steps() % 6 < 3 { 0.5 } else { -0.5 } / TILE_PIXELS;
        }
    }
}

/// Shows the signs that apply to each monster.
fn animate_signs(
    session: Res<Session>,
    monsters: Query<(&Monster, &Picture), Without<Sign>>,
    mut signs: Query<(&Sign, &ChildOf, &mut Visibility, &mut Transform, &mut Picture)>,
) {
    const ABOVE_ACTORS: f32 = 10.0;
    let beat = (session.game().steps() / 8) as u32;
    for (&sign, child_of, mut visibility, mut transform, mut picture) in &mut signs {
        let Ok((monster, body)) = monsters.get(child_of.parent()) else { continue };
        let step = monster.deed.map(|deed| deed.step);
        let applies = match sign {
            Sign::Alert => step == Some(Step::Warning),
            Sign::Shield => monster.is_shielded && monster.dead_for.is_none(),
            // A boss's own picture has its stars.
            Sign::Stars => step == Some(Step::Dazed) && !matches!(body, Picture::Boss { .. }),
        };
        visibility.set_if_neq(if applies { Visibility::Inherited } else { Visibility::Hidden });
        if !applies {
            continue;
        }
        let head = monster.size * TILE_PIXELS / 2.0;
        let (look, place) = match sign {
            Sign::Alert => (Picture::Alert, Transform::from_xyz(0.0, head + 7.0, ABOVE_ACTORS)),
            Sign::Stars => (Picture::Stars(beat % 4), Transform::from_xyz(0.0, head, ABOVE_ACTORS)),
            Sign::Shield => {
                let scale = Vec2::splat(monster.size + 0.5).extend(1.0);
                let place = Transform::from_xyz(0.0, 0.0, JUST_IN_FRONT).with_scale(scale);
                (Picture::Shield(beat % 2), place)
            }
        };
        picture.set_if_neq(look);
        transform.set_if_neq(place);
    }
}
