//! What bombers do with their intents: lay, act and walk.

use bevy_ecs::prelude::*;

use super::{Arrived, Bomber, Control, Modifiers, Powers};
use crate::{
    grid::{Cell, Dir},
    sim::{
        Gait, Walker,
        actors::{Life, Roster, Streams},
        config::Rules,
        field::{LiveField, TileIndex},
        mechanics::{MECHANICS, Press},
    },
};

/// The bombs that were walked into in this frame, in scan order of the way walked and then by seat.
#[derive(Resource, Default)]
pub(crate) struct Bumps(pub Vec<Bump>);

pub(crate) struct Bump {
    pub bomb: Cell,
    pub dir: Dir,
    pub seat: u8,
}

/// The seats whose presses in this frame have come to nothing so far, for later mechanics to use.
#[derive(Resource, Default)]
pub(crate) struct SparePresses {
    /// Bomb, pressed on a bomb that was there already.
    pub on_bombs: Vec<u8>,
    /// Action, with no bomb to punch, stop or fire.
    pub actions: Vec<u8>,
}

/// Starts the frame. It runs in every phase, so that a press during a banner is spent there.
pub(crate) fn take_intents(
    mut bombers: Query<(&mut Control, &mut Walker)>,
    mut bumps: ResMut<Bumps>,
) {
    for (mut control, mut walker) in &mut bombers {
        *control = Control { used: control.next, next: control.next.held() };
        walker.moving = false;
    }
    bumps.0.clear();
}

fn wants_to_lay(control: &Control, modifiers: &Modifiers, rules: &Rules) -> bool {
    control.used.bomb || modifiers.must_lay || (control.used.bomb_held && rules.bomber.hold_to_lay)
}

pub(crate) fn any_button_pressed(
    rules: Res<Rules>,
    bombers: Query<(&Control, &Modifiers)>,
) -> bool {
    let presses = |(control, modifiers): (&Control, &Modifiers)| {
        control.used.action || wants_to_lay(control, modifiers, &rules)
    };
    bombers.iter().any(presses)
}

pub(crate) fn any_bomb_bumped(bumps: Res<Bumps>) -> bool {
    !bumps.0.is_empty()
}

/// Lays a bomb for each bomber who presses the button and has one to spare.
pub(crate) fn lay_bombs(
    rules: Res<Rules>,
    roster: Res<Roster>,
    bombers: Query<(&Bomber, &Control, &Powers, &Modifiers, &Walker, &Life)>,
    mut streams: ResMut<Streams>,
    mut spare: ResMut<SparePresses>,
    mut field: LiveField,
) {
    let mut bombs = Vec::new();
    spare.on_bombs.clear();
    for (bomber, control, powers, modifiers, walker, life) in bombers.iter_many(&roster.bombers) {
        if !life.alive() || modifiers.cannot_act || !wants_to_lay(control, modifiers, &rules) {
            continue;
        }
        if control.used.bomb && field.bomb_at(walker.cell()).is_some() {
            spare.on_bombs.push(bomber.seat);
        }
        let layer = powers.loadout.layer(bomber.seat, field.bombs(), rules.bomber.max_range);
        let is_barred = field.rules().items_bar_bombs && field.item_at(walker.cell()).is_some();
        if modifiers.spare_bombs(&layer) > 0 && !is_barred {
            bombs.push(modifiers.bomb(&layer, walker.cell()));
        }
    }
    // The first to ask for a tile gets it, and no seat may always be first.
    streams.luck.shuffle(&mut bombs);
    for bomb in bombs {
        field.place(bomb);
    }
}

/// Offers each press of the action button to the mechanics in turn, until one uses it.
pub(crate) fn use_actions(
    rules: Res<Rules>,
    roster: Res<Roster>,
    bombers: Query<(&Bomber, &Control, &Powers, &Modifiers, &Walker, &Life)>,
    mut streams: ResMut<Streams>,
    mut spare: ResMut<SparePresses>,
    mut field: LiveField,
) {
    let mut presses = Vec::new();
    for (bomber, control, powers, modifiers, &walker, life) in bombers.iter_many(&roster.bombers) {
        if control.used.action && life.alive() && !modifiers.cannot_act {
            presses.push(Press {
                seat: bomber.seat,
                walker,
                loadout: powers.loadout,
                rules: &rules,
            });
        }
    }
    if rules.bomber.fair_actions {
        streams.luck.shuffle(&mut presses);
    }
    spare.actions.clear();
    for press in presses {
        if !MECHANICS.iter().any(|mechanic| mechanic.act(&press, &mut field)) {
            spare.actions.push(press.seat);
        }
    }
}

/// Walks each living bomber the way it holds, and notes the bombs that it walks into.
pub(crate) fn walk(
    rules: Res<Rules>,
    index: Res<TileIndex>,
    mut bumps: ResMut<Bumps>,
    mut bombers: Query<(&Bomber, &Control, &Powers, &Modifiers, &Life, &mut Walker)>,
    arrivals: Query<(&Bomber, &Arrived)>,
) {
    for (bomber, control, powers, modifiers, life, mut walker) in &mut bombers {
        if !life.alive() || modifiers.cannot_act {
            continue;
        }
        let meant = |dir: Dir| if modifiers.reversed { dir.opposite() } else { dir };
        let (held, older, speed) = match modifiers.rush {
            Some((dir, speed)) => (Some(dir), None, speed),
            None => (
                control.used.dir.map(meant),
                control.used.older.map(meant),
                modifiers.speed(&powers.loadout, &rules.bomber),
            ),
        };
        let gait =
            Gait { speed, corner_reach: rules.bomber.corner_reach, kick: powers.loadout.kick };
        let passage = |from, dir| index.passage_ahead(from, dir, powers.loadout.passes());
        let halts = |cell| {
            let has_let_go =
                |(who, arrived): (&Bomber, &Arrived)| who == bomber && arrived.0 == cell;
            index.bare_floor(cell).catches() && !arrivals.iter().any(has_let_go)
        };
        if let Some(bomb) = walker.walk_by_steps(held, older, gait, passage, halts) {
            bumps.0.push(Bump { bomb, dir: walker.facing, seat: bomber.seat });
        }
    }
    bumps.0.sort_by_key(|bump| (bump.dir as u8, bump.seat));
}
