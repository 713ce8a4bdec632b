//! Carrying a move out.

use bevy_ecs::prelude::*;

use super::{
    Acting, Aloft, Cue, Shielded, Step,
    aim::{can_stand, mouthful},
    volley,
};
use crate::{
    grid::{Cell, Dir, Tile},
    sim::{
        EventKind, FPS, Pos, TILE, Walker,
        actors::{Life, Roster},
        config::{Attack, MoveSpec, Rules, Weakness},
        event::Events,
        field::{Bomb, LiveField, Motion, NewBomb, TileIndex},
        mechanics::{
            shots::{Shot, Shots},
            wounds::{Blow, Blows},
        },
        monster::{Monster, Monsters},
    },
};

/// No summons or split brings the living beyond this.
const CROWD: u32 = 24;

/// The frames that a monster's bomb is in the air.
const LOB: u32 = FPS * 2 / 3;

/// The moves that strike in this frame, oldest monster first.
#[derive(Resource, Default)]
pub(super) struct Strikes(Vec<Strike>);

struct Strike {
    entity: Entity,
    monster: Monster,
    spec: MoveSpec,
    from: Cell,
    dir: Dir,
    cells: Vec<Cell>,
}

/// Takes each monster that is acting on to its move's next step.
pub(super) fn act(
    (rules, index, roster): (Res<Rules>, Res<TileIndex>, Res<Roster>),
    mut monsters: Query<(Entity, &Monster, &Life, &mut Walker, &mut Acting)>,
    mut strikes: ResMut<Strikes>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    let now = index.now;
    strikes.0.clear();
    let mut by_age = monsters.iter_many_mut(&roster.monsters);
    while let Some((entity, &monster, life, mut walker, mut acting)) = by_age.fetch_next() {
        let Some(spec) = acting.spec(&monster, &rules).filter(|_| life.alive()) else {
            commands.entity(entity).remove::<(Acting, Aloft)>();
            continue;
        };
        let (from, is_due) = (walker.cell(), now >= acting.until);
        if acting.step == Step::Warning && is_due {
            events.emit_at(from, EventKind::Attacked { monster: monster.id, attack: spec.attack });
            let frames = match spec.attack {
                Attack::Charge => {
                    (acting.cells.len() as u32 * TILE as u32).div_ceil(spec.speed as u32)
                }
                Attack::Leap => spec.frames,
                _ => 0,
            };
            acting.enter(Step::Striking, now, frames);
            strikes.0.push(Strike {
                entity,
                monster,
                spec,
                from,
                dir: walker.facing,
                cells: acting.cells.clone(),
            });
        }
        if acting.step == Step::Striking {
            let is_over = match (spec.attack, acting.cells.last()) {
                (Attack::Charge, Some(&end)) => !charge(&mut walker, spec.speed, end, &index),
                (Attack::Leap, Some(&to)) if now >= acting.until => {
                    // A bomb there is landed on. Only a block sends it back.
                    walker.pos =
                        Pos::centre(if index.tiles.tile(to) == Tile::Floor { to } else { from });
                    commands.entity(entity).remove::<Aloft>();
                    true
                }
                _ => now >= acting.until,
            };
            if is_over {
                walker.moving = false;
                acting.enter(Step::Dazed, now, spec.daze);
                // A daze may be its only weak moment, so no older shield may cover that.
                if spec.daze > 0 {
                    commands.entity(entity).remove::<Shielded>();
                }
            }
        }
        if acting.step == Step::Dazed && now >= acting.until {
            let due = now + rules.monsters[usize::from(monster.kind)].fight.rest;
            commands.entity(entity).remove::<Acting>().insert(Cue { next: acting.index + 1, due });
        }
    }
}

/// One frame of a charge. False once it has stopped, which is always on a centre.
fn charge(walker: &mut Walker, speed: i32, end: Cell, index: &TileIndex) -> bool {
    let (dir, mut budget) = (walker.facing, speed);
    walker.moving = true;
    while budget > 0 {
        let to_centre = match walker.pos.lean() {
            Some((lean, gone)) if lean == dir => TILE - gone,
            Some((_, gone)) => gone,
            None if walker.cell() == end || !can_stand(index, walker.cell().step(dir)) => {
                return false;
            }
            None => TILE,
        };
        walker.pos = walker.pos.moved(dir, to_centre.min(budget));
        budget -= to_centre;
    }
    true
}

/// Does what this frame's strikes do to shots, bombs and the monster itself.
pub(super) fn work_on_the_field(
    rules: Res<Rules>,
    strikes: Res<Strikes>,
    (mut shots, mut blows): (ResMut<Shots>, ResMut<Blows>),
    mut field: LiveField,
    mut commands: Commands,
) {
    let now = field.now();
    for &Strike { entity, monster, spec, from, dir, ref cells } in &strikes.0 {
        let species = &rules.monsters[usize::from(monster.kind)];
        match spec.attack {
            Attack::Leap => _ = commands.entity(entity).insert(Aloft),
            Attack::Shield => {
                _ = commands.entity(entity).insert(Shielded { until: now + spec.frames })
            }
            Attack::Shoot => {
                for dir in volley(dir, spec.count) {
                    let id = field.index_mut().new_id();
                    shots.0.push(Shot {
                        id,
                        monster: monster.id,
                        pos: Pos::centre(from),
                        dir,
                        speed: spec.speed,
                    });
                }
            }
            Attack::LayBombs => {
                for &to in cells {
                    let motion =
                        Motion::Flying { dir, from, since: now, lands: now + LOB, bounces: 0 };
                    // Bombs have moved in this frame already, so its fuse misses one wait.
                    let fuse = Some(rules.field.fuse + 1);
                    let new = NewBomb { fuse, ..NewBomb::new(to, spec.range) };
                    let bomb = field.place_in_the_air(new, |bomb| Bomb { motion, ..bomb });
                    field.emit(from, EventKind::Lobbed { bomb, to });
                }
            }
            Attack::EatBombs => {
                let meal: Vec<Bomb> = mouthful(from, &spec, species)
                    .filter_map(|cell| field.bomb_at(cell).copied())
                    .collect();
                for bomb in &meal {
                    field.remove_bomb(bomb.id);
                    field.emit(bomb.cell, EventKind::Swallowed { bomb: bomb.id });
                }
                if let Some(bomb) =
                    meal.first().filter(|_| species.fight.weakness == Weakness::Swallowing)
                {
                    blows.0.push((entity, Blow { by: bomb.owner, group: bomb.id }));
                }
            }
            Attack::Charge | Attack::Summon | Attack::Split => {}
        }
    }
}

/// Brings the monsters that are summoned or split off. They are safe from the blast that is burning.
pub(super) fn bring_monsters(strikes: Res<Strikes>, mut monsters: Monsters) {
    for strike in
        strikes.0.iter().filter(|it| matches!(it.spec.attack, Attack::Summon | Attack::Split))
    {
        let splits = strike.spec.attack == Attack::Split;
        // The one that splits leaves its own place, however full the stage is.
        let room = CROWD.saturating_sub(monsters.count_living()) + u32::from(splits);
        let is_open = |&&cell: &&Cell| monsters.index().tiles.tile(cell) == Tile::Floor;
        let cells: Vec<Cell> =
            strike.cells.iter().filter(is_open).take(room as usize).copied().collect();
        if splits && !cells.is_empty() {
            monsters.remove(strike.entity);
        }
        for cell in cells {
            monsters.spawn(strike.spec.monster, cell, monsters.index().rules.flame);
        }
    }
}
