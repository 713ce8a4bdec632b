//! Monsters' moves. A monster rests while it walks, stops on a tile to announce its next move,
//! strikes, and may then stand dazed.

mod aim;
mod strike;
mod threats;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::threats::Menace;
pub(crate) use self::threats::menaces;
use super::Mechanic;
use crate::{
    grid::{Cell, Dir},
    sim::{
        EventKind, Pos, Transit, Walker,
        actors::{Life, Roster, Streams},
        config::{Attack, Fight, MoveSpec, Rulebook, Rules},
        event::Events,
        field::TileIndex,
        frame::{FramePlan, FrameSet},
        monster::Monster,
        registry::{Carrier, Registrations},
    },
};

/// How far a monster is through a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Step {
    /// It shows what is coming.
    Warning,
    /// It charges or leaps. The other attacks take no time.
    Striking,
    /// It stands helpless.
    Dazed,
}

/// A monster's move, as anyone watching sees it. Times are on the field's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deed {
    /// What it does.
    pub attack: Attack,
    /// How far it has come.
    pub step: Step,
    /// The frame on which this step began.
    pub since: u32,
    /// The frame on which it ends. A charge ends sooner if it is stopped.
    pub until: u32,
    /// Where a charge or a leap ends.
    pub to: Option<Cell>,
}

/// Which move comes next, and from which frame of the field.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Cue {
    next: usize,
    due: u32,
}

/// Where a monster is in its round of moves, as one who has watched it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    /// The move that it is making, or else will make next.
    pub spec: MoveSpec,
    /// The one after that.
    pub following: MoveSpec,
    /// Frames until it has rested.
    pub rest: u32,
}

impl Turn {
    pub fn of(fight: &Fight, cue: Option<&Cue>, acting: Option<&Acting>, now: u32) -> Option<Self> {
        let index = acting.map(|acting| acting.index).or(cue.map(|cue| cue.next)).unwrap_or(0);
        let nth = |index: usize| Some(fight.moves[index.checked_rem(fight.moves.len())?]);
        let rest = cue.map_or(fight.rest, |cue| cue.due.saturating_sub(now));
        Some(Self { spec: nth(index)?, following: nth(index + 1)?, rest })
    }
}

/// On a monster that is in the middle of a move, and so does not walk.
#[derive(Component, Clone, Serialize, Deserialize)]
pub(crate) struct Acting {
    /// An index into its moves.
    index: usize,
    pub step: Step,
    since: u32,
    until: u32,
    /// A charge's lane, or the tiles on which something will come down.
    cells: Vec<Cell>,
}

/// On a monster in a leap. It neither hurts nor can be hurt.
#[derive(Component, Serialize, Deserialize)]
pub(crate) struct Aloft;

#[derive(Component, Serialize, Deserialize)]
pub(crate) struct Shielded {
    pub until: u32,
}

impl Acting {
    fn spec(&self, monster: &Monster, rules: &Rulebook) -> Option<MoveSpec> {
        rules.monsters[usize::from(monster.kind)].fight.moves.get(self.index).copied()
    }

    pub fn deed(&self, monster: &Monster, rules: &Rulebook) -> Option<Deed> {
        let (attack, Self { step, since, until, .. }) = (self.spec(monster, rules)?.attack, self);
        let to =
            self.cells.last().copied().filter(|_| matches!(attack, Attack::Charge | Attack::Leap));
        Some(Deed { attack, step: *step, since: *since, until: *until, to })
    }

    fn enter(&mut self, step: Step, now: u32, frames: u32) {
        (self.step, self.since, self.until) = (step, now, now + frames);
    }
}

/// The ways of `count` shots: ahead, behind, and then to the sides.
fn volley(ahead: Dir, count: u8) -> impl Iterator<Item = Dir> {
    let sides = Dir::ALL.into_iter().filter(move |dir| dir.axis() != ahead.axis());
    // Three are a fan, with none behind.
    let behind = (count != 3).then_some(ahead.opposite());
    [ahead].into_iter().chain(behind).chain(sides).take(count.into())
}

pub(super) struct Attacks;

impl Mechanic for Attacks {
    fn register(&self, state: &mut Registrations) {
        state.component::<Cue>("cue", Carrier::Monsters);
        state.component::<Acting>("acting", Carrier::Monsters);
        state.component::<Aloft>("aloft", Carrier::Monsters);
        state.component::<Shielded>("shielded", Carrier::Monsters);
        state.scratch::<strike::Strikes>();
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.has_fighters() {
            frame.add(
                FrameSet::Field,
                (strike::act, strike::work_on_the_field, strike::bring_monsters, announce),
            );
        }
    }
}

type Resting<'a> =
    (Entity, &'a Monster, &'a Life, &'a mut Walker, Option<&'a Cue>, Option<&'a Shielded>);
type OnFoot = (Without<Monster>, Without<Transit>);

/// Has each monster that is rested, on a centre, and has something to aim at begin its next move.
fn announce(
    (rules, index, roster): (Res<Rules>, Res<TileIndex>, Res<Roster>),
    bombers: Query<(&Walker, &Life), OnFoot>,
    mut monsters: Query<Resting, Without<Acting>>,
    mut streams: ResMut<Streams>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    let now = index.now;
    let mut by_age = monsters.iter_many_mut(&roster.monsters);
    while let Some((entity, monster, life, mut walker, cue, shield)) = by_age.fetch_next() {
        let species = &rules.monsters[usize::from(monster.kind)];
        let (moves, cell) = (&species.fight.moves, walker.cell());
        if moves.is_empty() || !life.alive() {
            continue;
        }
        let Some(&Cue { next, due }) = cue else {
            commands.entity(entity).insert(Cue { next: 0, due: now + species.fight.rest });
            continue;
        };
        // A walk passes over a centre without stopping, so within a stride is near enough.
        let is_between_tiles = walker.pos.lean().is_some_and(|(_, gone)| gone > species.speed);
        if now < due || (is_between_tiles && !species.fight.is_rooted) {
            continue;
        }
        let living = bombers.iter_many(&roster.bombers).filter(|(_, life)| life.alive());
        let prey = living.map(|(walker, _)| walker.cell()).min_by_key(|prey| prey.distance(cell));
        let (next, spec) = (next % moves.len(), moves[next % moves.len()]);
        // Shields that overlapped would leave no moment to hurt it.
        if spec.attack == Attack::Shield && shield.is_some_and(|shield| now < shield.until) {
            continue;
        }
        let Some(prey) = prey.filter(|prey| prey.distance(cell) <= spec.within) else { continue };
        let Some((dir, cells)) =
            aim::aim(&spec, species, cell, prey, &index, &mut streams.monsters)
        else {
            continue;
        };
        (walker.pos, walker.facing, walker.moving) = (Pos::centre(cell), dir, false);
        let acting = Acting {
            index: next,
            step: Step::Warning,
            since: now,
            until: now + spec.warning,
            cells,
        };
        commands.entity(entity).insert(acting);
        events.emit_at(cell, EventKind::Announced { monster: monster.id, attack: spec.attack });
    }
}
