//! Throw: Bomb, pressed on a bomb, lifts it. It is carried until the button is let go.

use bevy_ecs::prelude::*;

use super::{Attempt, Fate, Mechanic, Tell};
use crate::sim::{
    EventKind, Transit, Walker,
    actors::{Life, Roster, Streams},
    bomber::{Control, Modifiers, Powers, SparePresses},
    config::{Effect, Loadout, Rulebook},
    field::{Bomb, Course, LiveField, Motion},
    frame::{FramePlan, FrameSet},
    scope::Scope,
};

pub(super) struct Throw;

impl Mechanic for Throw {
    fn is_in(&self, scope: &Scope) -> bool {
        scope.has_power(Effect::Throw, |start| start.throw)
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::Press, lift_bombs);
        frame.add(FrameSet::Stand, carry_bombs.run_if(any_bomb_is_carried));
    }

    fn grant(&self, effect: Effect, loadout: &mut Loadout) -> bool {
        if effect == Effect::Throw {
            (loadout.throw, loadout.line) = (true, false);
        }
        effect == Effect::Throw
    }

    fn move_bomb(&self, bomb: &mut Bomb, _: &Course, _: Tell) -> Option<Fate> {
        bomb.carrier()?;
        bomb.hold_fuse();
        Some(Fate::Waits)
    }

    /// A tap lifts and throws in one frame, the way that is held in it.
    fn imagine_second_press(&self, attempt: &Attempt) -> Option<Vec<Bomb>> {
        let &Attempt { bomber, mut bomb, dir, board, .. } = attempt;
        (bomber.loadout.throw && !bomb.is_sunk()).then(|| {
            board.rules.punch.launch(&mut bomb, dir, board.now, &board.tiles);
            vec![bomb]
        })
    }
}

/// Gives each bomber with the item the bomb on which it has pressed Bomb, unless its hands are full.
fn lift_bombs(
    roster: Res<Roster>,
    presses: Res<SparePresses>,
    bombers: Query<(&Powers, &Walker)>,
    mut streams: ResMut<Streams>,
    mut field: LiveField,
) {
    let lifter = |&seat: &u8| {
        let (powers, walker) = bombers.get(roster.seat(seat)?).ok()?;
        let can_lift = powers.loadout.throw && field.bombs().all(|b| b.carrier() != Some(seat));
        can_lift.then(|| (seat, walker.cell()))
    };
    let mut lifters: Vec<_> = presses.on_bombs.iter().filter_map(lifter).collect();
    // The first to reach for a bomb gets it, and no seat may always be first.
    streams.luck.shuffle(&mut lifters);
    for (seat, cell) in lifters {
        if let Some(&bomb) = field.bomb_at(cell).filter(|bomb| !bomb.is_sunk()) {
            field.lift(cell, Bomb { motion: Motion::Carried { by: seat }, ..bomb });
            field.emit(cell, EventKind::Lifted { bomb: bomb.id, by: seat });
        }
    }
}

fn any_bomb_is_carried(bombs: Query<&Bomb>) -> bool {
    bombs.iter().any(|bomb| bomb.carrier().is_some())
}

/// Keeps each carried bomb with its carrier, until that throws it or cannot hold it any longer.
/// Through a warp or a jump it is held whatever the button does.
fn carry_bombs(
    roster: Res<Roster>,
    bombers: Query<(&Control, &Modifiers, &Walker, &Life), Without<Transit>>,
    mut field: LiveField,
) {
    let carried = field.bombs().filter_map(|&bomb| Some((bomb, bomb.carrier()?)));
    for (mut bomb, seat) in carried.collect::<Vec<_>>() {
        let carrier = roster.seat(seat).and_then(|entity| bombers.get(entity).ok());
        let Some((control, modifiers, walker, life)) = carrier else { continue };
        let (cell, dir, now) = (walker.cell(), walker.facing, field.now());
        bomb.cell = cell;
        if !life.alive() || modifiers.cannot_act {
            // It comes straight down, and bounces on if it cannot land there.
            bomb.motion =
                Motion::Flying { dir, from: cell, since: now, lands: now + 1, bounces: 0 };
        } else if !control.used.bomb_held {
            let wrapped = field.rules().punch.launch(&mut bomb, dir, now, field.tiles());
            field.emit(cell, EventKind::Thrown { bomb: bomb.id, by: seat, dir });
            if wrapped {
                field.emit(bomb.cell, EventKind::Wrapped { bomb: bomb.id, dir });
            }
        }
        field.change_bomb(bomb.id, |carried| *carried = bomb);
    }
}

impl Bomb {
    /// The seat that carries it.
    pub fn carrier(&self) -> Option<u8> {
        if let Motion::Carried { by } = self.motion { Some(by) } else { None }
    }
}
