//! Rebinding keys and buttons.

use bevy::prelude::*;

use super::Screen;
use crate::app::{
    input::{Action, Bindings, Hotkeys, KeyNames, LAYOUTS, Nav, button_name},
    saved::Settings,
    ui::{Ui, palette, small},
};

/// How long it waits for a press, so that a pad is never stuck waiting for a key.
const PATIENCE: f32 = 5.0;

const LABELS: [&str; 6] = ["Up", "Left", "Down", "Right", "Bomb", "Action"];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Controls), |mut commands: Commands| {
        commands.insert_resource(Rebinding::default())
    });
    Screen::Controls.runs(app, (capture, controls).chain());
}

#[derive(Resource, Default)]
struct Rebinding {
    /// A keyboard layout; [`LAYOUTS`] stands for the pads.
    device: usize,
    /// The action that the next press will be bound to, and the seconds left to press.
    waiting: Option<(Action, f32)>,
    /// What became of the last press.
    outcome: String,
}

fn capture(
    (keys, time, names): (Res<ButtonInput<KeyCode>>, Res<Time>, Res<KeyNames>),
    pads: Query<&Gamepad>,
    mut state: ResMut<Rebinding>,
    mut settings: ResMut<Settings>,
    (mut nav, mut hotkeys): (ResMut<Nav>, ResMut<Hotkeys>),
) {
    let Some((action, left)) = state.waiting.take() else { return };
    hotkeys.forget();
    let key = keys.get_just_pressed().next().copied();
    let button = pads.iter().find_map(|pad| pad.get_just_pressed().next().copied());
    let cancelled =
        std::mem::replace(&mut *nav, Nav { on_pad: button.is_some(), ..default() }).pause;
    state.outcome = match (key, button) {
        _ if cancelled => String::new(),
        (Some(key), _)
            if Bindings::RESERVED.contains(&key) || matches!(key, KeyCode::Unidentified(_)) =>
        {
            format!("{} cannot be bound.", names.name(key))
        }
        (Some(key), _) if state.device < LAYOUTS => settings
            .bindings
            .bind_key(state.device, action, key)
            .map_or(String::new(), |(layout, lost)| {
                let swapped = names.name(settings.bindings.keys[layout][lost as usize]);
                format!(
                    "That was {} on Keys {}, which is now {swapped}.",
                    LABELS[lost as usize],
                    layout + 1
                )
            }),
        (_, Some(button)) if state.device == LAYOUTS => {
            settings.bindings.bind_button(action, button).map_or(String::new(), |lost| {
                format!(
                    "That was {}, which is now {}.",
                    LABELS[lost as usize],
                    button_name(settings.bindings.pad[lost as usize])
                )
            })
        }
        _ => {
            state.waiting = Some((action, left - time.delta_secs()))
                .filter(|&(_, left)| left > 0.0 && key.is_none() && button.is_none());
            String::new()
        }
    };
}

fn controls(
    mut ui: Ui,
    mut state: ResMut<Rebinding>,
    mut settings: ResMut<Settings>,
    names: Res<KeyNames>,
) {
    let mut menu = ui.menu(232.0);
    let device_name = |&device: &usize| {
        if device == LAYOUTS { "Pads".into() } else { format!("Keys {}", device + 1) }
    };
    menu.pick("Device", &mut state.device, &Vec::from_iter(0..=LAYOUTS), device_name);
    for (action, label) in Action::ALL.into_iter().zip(LABELS) {
        let bound = match settings.bindings.keys.get(state.device) {
            _ if state.waiting.is_some_and(|(waiting, _)| waiting == action) => "press...".into(),
            Some(keys) => names.name(keys[action as usize]),
            None => button_name(settings.bindings.pad[action as usize]),
        };
        if menu.entry(label, &bound) {
            state.waiting = Some((action, PATIENCE));
        }
    }
    if menu.button("Reset all") {
        settings.bindings = default();
    }
    ui.back_row(&mut menu);
    let line = match state.outcome.is_empty() {
        true => small("Choose an action, then press its new key or button."),
        false => small(&state.outcome).colour(palette::GOLD),
    };
    ui.menu_page("Controls", [line], menu, 10);
}
