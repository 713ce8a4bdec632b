//! Monsters that take several hits, fill several tiles, or can be hurt in one way only.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Mechanic,
    attacks::{Acting, Aloft, Cue, Shielded, Step},
    shots::Shots,
};
use crate::{
    grid::Cell,
    sim::{
        EventKind, Pos, TILE, Walker,
        actors::{Life, Roster},
        config::{Fight, Rulebook, Rules, Species, Weakness},
        event::Events,
        field::{Flame, TileIndex},
        frame::{FramePlan, FrameSet},
        monster::Monster,
        registry::{Carrier, Registrations},
    },
};

/// The hits that a monster has taken, and the field's frame of the last.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Wounds {
    pub taken: u8,
    pub last: u32,
}

/// What hurts a monster: a flame, or a bomb that it has swallowed.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub by: Option<u8>,
    pub group: u32,
}

/// This frame's blows. Those that are left once the wounds are dealt are fatal.
#[derive(Resource, Default)]
pub(crate) struct Blows(pub Vec<(Entity, Blow)>);

impl Blows {
    pub fn on(&self, monster: Entity) -> Option<Blow> {
        self.0.iter().find(|&&(struck, _)| struck == monster).map(|&(_, blow)| blow)
    }
}

/// The tiles whose centre is under a body, or on its edge.
pub(crate) fn body(pos: Pos, fight: &Fight) -> impl Iterator<Item = Cell> + use<> {
    let (Cell { x, y }, radius) = (pos.cell(), i32::from(fight.size / 2));
    let reach = fight.overhang() + TILE / 2 + 1;
    let square = (y - radius..=y + radius)
        .flat_map(move |y| (x - radius..=x + radius).map(move |x| Cell::new(x, y)));
    square.filter(move |&cell| pos.within(Pos::centre(cell), reach))
}

/// Whether a living `other` protects a monster that is weak only when alone. Two such monsters do
/// not protect each other, or neither could ever be hurt.
pub(crate) fn is_company(species: &Species, other: &Species) -> bool {
    other.id != species.id && other.fight.weakness != Weakness::Alone
}

/// Whether its weakness keeps every flame off for now.
pub(crate) fn is_guarded(
    fight: &Fight,
    acting: Option<&Acting>,
    has_company: impl Fn() -> bool,
) -> bool {
    match fight.weakness {
        Weakness::Always | Weakness::StrayBombs => false,
        Weakness::Dazed => acting.is_none_or(|acting| acting.step != Step::Dazed),
        Weakness::Alone => has_company(),
        Weakness::Swallowing => true,
    }
}

pub(super) struct Wounding;

impl Mechanic for Wounding {
    fn register(&self, state: &mut Registrations) {
        state.component::<Wounds>("wounds", Carrier::Monsters);
        state.scratch::<Blows>();
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.has_fighters() {
            frame.add(FrameSet::Field, (catch_flames, deal_wounds));
            frame.add(FrameSet::Harm, (rout_followers, forget_blows));
        }
    }
}

type Target<'a> =
    (Entity, &'a Monster, &'a Walker, &'a Life, Option<&'a Acting>, Option<&'a Shielded>);

/// Notes the flames that hurt a fighter, and tells of new ones that glance off.
fn catch_flames(
    (rules, index, roster): (Res<Rules>, Res<TileIndex>, Res<Roster>),
    flames: Query<&Flame>,
    monsters: Query<Target, Without<Aloft>>,
    everyone: Query<(&Monster, &Life)>,
    mut blows: ResMut<Blows>,
    mut events: ResMut<Events>,
) {
    let species = |monster: &Monster| &rules.monsters[usize::from(monster.kind)];
    for (entity, monster, walker, life, acting, shield) in monsters.iter_many(&roster.monsters) {
        let fight = &species(monster).fight;
        if fight.is_plain() || !life.alive() || index.now < monster.immune_until {
            continue;
        }
        let touching =
            || body(walker.pos, fight).flat_map(|cell| flames.iter_many(index.flames_at(cell)));
        let has_company = || {
            everyone
                .iter()
                .any(|(other, life)| life.alive() && is_company(species(monster), species(other)))
        };
        let hurts = |flame: &&Flame| {
            (fight.weakness != Weakness::StrayBombs || flame.owner.is_none())
                && shield.is_none_or(|shield| shield.until <= index.now)
                && !is_guarded(fight, acting, has_company)
        };
        if let Some(flame) = touching().find(hurts) {
            blows.0.push((entity, Blow { by: flame.owner, group: flame.group }));
        } else if touching().any(|flame| flame.lit == index.now) {
            events.emit_at(walker.cell(), EventKind::Deflected { monster: monster.id });
        }
    }
}

/// Takes a hit point for each blow that is not the last, and begins the next phase when it is due.
fn deal_wounds(
    (rules, index): (Res<Rules>, Res<TileIndex>),
    mut monsters: Query<(&mut Monster, &Walker, Option<&Wounds>)>,
    mut blows: ResMut<Blows>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    blows.0.retain(|&(entity, blow)| {
        let Ok((mut monster, walker, wounds)) = monsters.get_mut(entity) else { return false };
        let fight = &rules.monsters[usize::from(monster.kind)].fight;
        let taken = wounds.map_or(0, |wounds| wounds.taken).saturating_add(1);
        let left = fight.hit_points.saturating_sub(taken);
        if left == 0 {
            return true;
        }
        commands.entity(entity).insert(Wounds { taken, last: index.now });
        // One blast is one hit, however long it burns.
        monster.immune_until = index.now + fight.safety.max(index.rules.flame);
        events
            .emit_at(walker.cell(), EventKind::Wounded { monster: monster.id, by: blow.by, left });
        if let Some((_, kind)) = fight.next_phase.filter(|&(at, _)| left <= at) {
            monster.kind = kind;
            commands.entity(entity).remove::<(Cue, Acting, Aloft)>();
            events.emit_at(
                walker.cell(),
                EventKind::Enraged { monster: monster.id, phase: fight.phase + 1 },
            );
        }
        false
    });
}

/// When the last boss falls, the other monsters go with it, for no points, and so do all shots.
fn rout_followers(
    (rules, index, roster): (Res<Rules>, Res<TileIndex>, Res<Roster>),
    mut monsters: Query<(&Monster, &Walker, &mut Life)>,
    mut shots: ResMut<Shots>,
    mut events: ResMut<Events>,
) {
    let species = |monster: &Monster| &rules.monsters[usize::from(monster.kind)];
    let bosses = || monsters.iter().filter(|(monster, ..)| species(monster).fight.is_boss);
    let one_has_fallen = bosses().any(|(.., life)| life.died == Some(index.now));
    if !one_has_fallen || bosses().any(|(.., life)| life.alive()) {
        return;
    }
    shots.0.clear();
    let mut by_age = monsters.iter_many_mut(&roster.monsters);
    while let Some((monster, walker, mut life)) = by_age.fetch_next() {
        if life.alive() {
            life.died = Some(index.now);
            let kind = species(monster).id.clone();
            events.emit_at(
                walker.cell(),
                EventKind::EnemyDied {
                    monster: monster.id,
                    kind,
                    by: None,
                    group: None,
                    points: 0,
                },
            );
        }
    }
}

/// Drops the fatal blows, once they have killed.
fn forget_blows(mut blows: ResMut<Blows>) {
    blows.0.clear();
}
