//! Joining and leaving the lobby, in such a way that a crowd cannot start the match by mistake.

use std::{collections::HashMap, sync::Arc, time::Duration};

use bevy::{input_focus::InputFocus, prelude::*, ui_widgets::Activate};
use leafwing_input_manager::prelude::ActionState;

use crate::{
    app::{
        input::{Action, Device, MenuInput},
        notices::Notices,
        state::{AppSystems, Cue, LobbyPage},
    },
    level::cup::Cup,
    net::Player,
    sim::config::SEAT_LIMIT,
};

/// A second press of Bomb within this time of a join is taken for a part of it.
const DOUBLE_PRESS: Duration = Duration::from_millis(700);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lobby>().add_systems(
        Update,
        (join_and_leave, guard_start)
            .chain()
            .in_set(AppSystems::Screen)
            .run_if(in_state(LobbyPage::Main)),
    );
}

#[derive(Resource, Default)]
pub(in crate::app) struct Lobby {
    /// By seat.
    pub joined: Vec<Device>,
    last_join: Option<Duration>,
    /// The arena whose own bombers and teams the player has changed.
    pub overruled: Option<String>,
    /// What the person at each device has chosen. It outlasts their leaving the lobby.
    pub picks: HashMap<Device, Player>,
    /// The cup that Start begins, in place of one match.
    pub cup: Option<Arc<Cup>>,
}

impl Lobby {
    /// Seats the device that opens the lobby. A party that has been here before keeps its seats.
    pub fn open_for(&mut self, opener: Device, now: Duration) {
        if self.joined.len() < 2 {
            self.joined = vec![opener];
        }
        self.hold_start(now);
    }

    /// Gives the first seat to the device that opens or joins a room.
    pub fn lead_with(&mut self, device: Device) {
        self.joined.retain(|&other| other != device);
        self.joined.insert(0, device);
    }

    /// Seats a device, if there is room. A name that another has taken meanwhile is dropped.
    pub(super) fn join(&mut self, device: Device, now: Duration) -> bool {
        if self.joined.len() >= SEAT_LIMIT {
            return false;
        }
        let worn: Vec<_> = self.people().map(|(_, pick)| pick.name).collect();
        self.picks
            .entry(device)
            .or_default()
            .name
            .take_if(|name| worn.contains(&Some(name.clone())));
        self.joined.push(device);
        self.hold_start(now);
        true
    }

    /// Keeps a second press, straight after this one, from starting the match.
    pub(super) fn hold_start(&mut self, now: Duration) {
        self.last_join = Some(now);
    }

    /// By seat.
    pub(super) fn people(&self) -> impl Iterator<Item = (Device, Player)> {
        self.joined
            .iter()
            .map(|device| (*device, self.picks.get(device).cloned().unwrap_or_default()))
    }
}

#[derive(Component)]
pub(super) struct StartRow;

/// Bomb joins and Action leaves. Such a press does nothing to the menu.
fn join_and_leave(
    devices: Query<(&Device, &ActionState<Action>, Has<Gamepad>)>,
    time: Res<Time<Real>>,
    mut lobby: ResMut<Lobby>,
    mut input: ResMut<MenuInput>,
    mut cues: MessageWriter<Cue>,
) {
    for (device, actions, plugged_in) in devices.iter().sort::<&Device>() {
        let has_joined = lobby.joined.contains(device);
        let is_gone = matches!(device, Device::Pad(_)) && !plugged_in;
        if has_joined && (is_gone || actions.just_pressed(&Action::Use)) {
            lobby.joined.retain(|other| other != device);
            cues.write(Cue("back"));
        } else if !has_joined
            && !is_gone
            && actions.just_pressed(&Action::Bomb)
            && lobby.join(*device, time.elapsed())
        {
            cues.write(Cue("pick"));
        } else {
            continue;
        }
        input.forget();
    }
}

/// Of the buttons that join, only seat 1's starts the match, and not just after a join. A pad's
/// Start always does.
fn guard_start(
    start: Single<Entity, With<StartRow>>,
    devices: Query<(&Device, &ActionState<Action>)>,
    (focus, time): (Res<InputFocus>, Res<Time<Real>>),
    lobby: Res<Lobby>,
    mut input: ResMut<MenuInput>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if input.pause && !input.back {
        return commands.trigger(Activate { entity: *start });
    }
    let presser = devices.iter().find(|(_, actions)| actions.just_pressed(&Action::Bomb));
    let Some((device, _)) = presser.filter(|_| input.confirm && focus.get() == Some(*start)) else {
        return;
    };
    if lobby.last_join.is_some_and(|joined| time.elapsed() < joined + DOUBLE_PRESS) {
        input.confirm = false;
    } else if lobby.joined.first() != Some(device) {
        input.confirm = false;
        notices.tell("P1 starts the match, once everyone is in.");
    }
}
