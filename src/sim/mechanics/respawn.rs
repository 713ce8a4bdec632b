//! Coming back to life in the middle of a round.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{Mechanic, disease::Sickness};
use crate::{
    grid::{Cell, Tile},
    sim::{
        Death, EventKind, Walker,
        actors::{Life, Roster},
        battle::{self, BattleState},
        bomber::{Arrived, Bomber, Modifiers, Powers},
        config::{Goal, Rulebook, Rules},
        field::LiveField,
        floor::Mover,
        frame::{FramePlan, FrameSet},
    },
};

/// The bombers and the field, for a system that brings some of the dead back.
#[derive(SystemParam)]
pub(super) struct Reviver<'w, 's> {
    pub rules: Res<'w, Rules>,
    pub roster: Res<'w, Roster>,
    pub actors: Query<'w, 's, (&'static mut Walker, &'static mut Life)>,
    pub field: LiveField<'w, 's>,
    pub commands: Commands<'w, 's>,
}

impl Reviver<'_, '_> {
    /// Puts `seat` on `cell` as a round would start it, but safe for a while.
    pub fn revive(&mut self, seat: u8, cell: Cell) {
        let Some(entity) = self.roster.seat(seat) else { return };
        let Ok((mut walker, mut life)) = self.actors.get_mut(entity) else { return };
        *walker = Walker::at(cell);
        *life = Life::default();
        let invincible = battle::spec(&self.rules).goal_rules.safe;
        let powers = Powers { invincible, ..Powers::in_battle(&self.rules, seat) };
        let mut bomber = self.commands.entity(entity);
        bomber.remove::<(Death, Sickness, Arrived)>().insert((powers, Modifiers::default()));
        // A mine from its last life would leave it with no bomb to lay.
        for id in self.field.bomb_ids(|bomb| bomb.owner == Some(seat) && bomb.due.is_none()) {
            self.field.light_fuse(id);
        }
        self.field.emit(cell, EventKind::Respawned { seat });
    }

    /// The start that is farthest from opponents, monsters, bombs and flames. A tie goes to its own.
    fn safest_start(&self, seat: u8, starts: &[Cell]) -> Option<Cell> {
        let (field, team) = (&self.field, self.rules.team(seat));
        let seats = self.roster.bombers.iter().zip(&self.rules.seats);
        let opponents = seats.filter(|(_, spec)| Some(spec.team) != team).map(|(entity, _)| entity);
        let living = self.actors.iter_many(opponents.chain(&self.roster.monsters));
        let dangers: Vec<Cell> = living
            .filter(|(_, life)| life.alive())
            .map(|(walker, _)| walker.cell())
            .chain(field.bombs().map(|bomb| bomb.cell))
            .chain(field.flames().map(|flame| flame.cell))
            .collect();
        let can_stand = |&cell: &Cell| {
            field.tiles().tile(cell) == Tile::Floor && field.floors().admits(cell, Mover::Careful)
        };
        let mut places: Vec<Cell> = starts.iter().copied().filter(can_stand).collect();
        // Walls may have closed on them all.
        if places.is_empty() {
            places = field.free_cells();
        }
        let own = starts.get(usize::from(self.rules.seats[usize::from(seat) - 1].start) - 1);
        let gap = |cell: Cell| dangers.iter().map(|danger| danger.distance(cell)).min();
        places.into_iter().max_by_key(|&cell| (gap(cell), Some(&cell) == own))
    }
}

pub(super) struct Respawning;

impl Mechanic for Respawning {
    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.goal().is_some_and(Goal::is_for_points) {
            frame.add(FrameSet::Arena, respawn.run_if(anyone_is_dead));
        }
    }
}

fn anyone_is_dead(dead: Query<(), (With<Bomber>, With<Death>)>) -> bool {
    !dead.is_empty()
}

/// Brings back those who have been dead for long enough.
fn respawn(state: Res<BattleState>, mut reviver: Reviver) {
    let rules = reviver.rules.clone();
    let battle = battle::spec(&rules);
    for seat in 1..=rules.seats.len() as u8 {
        let life = reviver.roster.seat(seat).and_then(|entity| reviver.actors.get(entity).ok());
        let dead_for = life.and_then(|(_, life)| life.dead_for(reviver.field.now()));
        if dead_for >= Some(battle.goal_rules.respawn)
            && let Some(cell) = reviver.safest_start(seat, battle.arenas[state.arena].map.starts())
        {
            reviver.revive(seat, cell);
        }
    }
}
