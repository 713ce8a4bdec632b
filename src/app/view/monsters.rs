//! Monsters: walking, struck, and going up in smoke.

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, Spot, shadow, sprite};
use crate::{
    app::{
        assets::{Picture, monster_look},
        session::Session,
        state::ShowsGame,
    },
    sim::{Pos, config::Id},
};

/// Frames for which a dead monster looks struck, and then for which its smoke lasts.
const STRUCK: u32 = 24;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, copy_monsters.in_set(Draw::Copy))
        .add_systems(Update, animate_monsters.in_set(Draw::Animate));
}

#[derive(Component, PartialEq)]
struct Monster {
    id: u32,
    kind: Id,
    pos: Pos,
    speed: i32,
    dead_for: Option<u32>,
    is_immune: bool,
}

/// Gives each monster an entity until its smoke has cleared.
fn copy_monsters(session: Res<Session>, mut monsters: Counterparts<Monster>) {
    let visible = session.game().monsters().filter(|monster| monster.dead_for < Some(2 * STRUCK));
    let copies = visible.map(|monster| Monster {
        id: monster.id,
        kind: monster.species.id().clone(),
        pos: monster.walker.pos,
        speed: monster.species.speed(),
        dead_for: monster.dead_for,
        is_immune: monster.immune > 0,
    });
    monsters.update(copies.map(|monster| (monster.id, monster)), |_| {
        let look = (sprite(Picture::Puff(0)), Spot::default(), children![shadow()]);
        (Name::new("Monster"), DespawnOnExit(ShowsGame), look)
    });
}

/// Pictures and places each monster.
fn animate_monsters(
    session: Res<Session>,
    fixed: Res<Time<Fixed>>,
    mut monsters: Query<(&Monster, &mut Picture, &mut Sprite, &mut Spot)>,
) {
    let game = session.game();
    for (monster, mut picture, mut sprite, mut spot) in &mut monsters {
        // Each keeps its own time, and the faster waddle faster.
        let clock = game.steps() + u64::from(monster.id) * 5;
        let beat = clock * monster.speed.clamp(120, 240) as u64 / 2200;
        let look = |frame| monster_look(game.config(), &monster.kind, frame);
        let (new_picture, tint) = match monster.dead_for {
            None => look((beat % 2) as u32),
            Some(..STRUCK) => (look(2).0, Color::WHITE),
            Some(frames) => (Picture::Puff((frames - STRUCK) / 6), Color::WHITE),
        };
        picture.set_if_neq(new_picture);
        sprite.color = tint.with_alpha(if monster.is_immune { 0.6 } else { 1.0 });
        *spot = Spot::new(session.place(monster.id, monster.pos, &fixed), Depth::Actor).lifted(1.0);
    }
}
