//! Rebinding keys and buttons.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use crate::app::{
    assets::palette,
    input::{Action, Hotkeys, KeyNames, MenuInput, UNKNOWN_PAD_ADVICE, button_name},
    saved::{Bindings, LAYOUTS, Settings},
    state::{AppSystems, Screen},
    widgets::{
        back_row, button, choice, entry, menu, page, paragraph, show_values, small, text, titled,
    },
};

/// How many seconds it waits for a press, so that a pad is never stuck waiting for a key.
const PATIENCE: f32 = 5.0;

const LABELS: [&str; 6] = ["Up", "Left", "Down", "Right", "Bomb", "Action"];
const WIDTH: f32 = 232.0;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Rebinding>.or_eager(resource_changed::<Settings>);
    app.init_resource::<Rebinding>()
        .add_plugins(show_values::<Rebinding>)
        .add_systems(OnEnter(Screen::Controls), spawn_controls)
        .add_systems(
            Update,
            (
                capture.in_set(AppSystems::Screen),
                show_bindings.in_set(AppSystems::Describe).run_if(is_stale),
            )
                .run_if(in_state(Screen::Controls)),
        );
}

#[derive(Resource, Clone, Default)]
struct Rebinding {
    /// A keyboard layout; [`LAYOUTS`] stands for the pads.
    device: usize,
    /// The action that the next press will be bound to, and the seconds left to press.
    waiting: Option<(Action, f32)>,
    /// What became of the last press.
    outcome: String,
}

/// The text that names an action's key or button.
#[derive(Component)]
struct Bound(Action);

#[derive(Component)]
struct Outcome;

fn spawn_controls(mut commands: Commands) {
    commands.insert_resource(Rebinding::default());
    let device = choice(
        "Device",
        |it: &mut Rebinding| &mut it.device,
        0..=LAYOUTS,
        |&device| {
            if device == LAYOUTS { "Pads".into() } else { format!("Keys {}", device + 1) }
        },
    );
    let actions = Action::ALL.into_iter().zip(LABELS).map(|(action, label)| {
        let wait = move |_: On<Activate>, mut rebinding: ResMut<Rebinding>| {
            rebinding.waiting = Some((action, PATIENCE));
        };
        (entry(text(label), (text(""), Bound(action))), observe(wait))
    });
    let reset = |_: On<Activate>, mut settings: ResMut<Settings>| settings.bindings = default();
    let rows = Children::spawn((
        Spawn(device),
        SpawnIter(actions),
        Spawn((button("Reset all"), observe(reset))),
        Spawn(back_row()),
    ));
    let outcome = (small(""), Outcome, paragraph(WIDTH, Justify::Center));
    commands.spawn((
        page("Controls"),
        DespawnOnExit(Screen::Controls),
        children![titled("Controls", children![outcome, (menu(WIDTH), rows)])],
    ));
}

/// Names each action's key or button on the chosen device, and says what the last press did.
fn show_bindings(
    rebinding: Res<Rebinding>,
    settings: Res<Settings>,
    names: Res<KeyNames>,
    mut values: Query<(&Bound, &mut Text), Without<Outcome>>,
    outcome: Single<(&mut Text, &mut TextColor), With<Outcome>>,
) {
    for (&Bound(action), mut text) in &mut values {
        text.set_if_neq(Text(match settings.bindings.keys.get(rebinding.device) {
            _ if rebinding.waiting.is_some_and(|(waiting, _)| waiting == action) => {
                "press...".into()
            }
            Some(keys) => names.name(keys[action as usize]),
            None => button_name(settings.bindings.pad[action as usize]),
        }));
    }
    let (words, colour) = match rebinding.outcome.as_str() {
        "" => ("Choose an action, then press its new key or button.", palette::SOFT),
        outcome => (outcome, palette::GOLD),
    };
    let (mut text, mut text_colour) = outcome.into_inner();
    text.set_if_neq(Text::new(words));
    text_colour.set_if_neq(TextColor(colour));
}

/// While an action waits for its key, takes the next press, and keeps it from the menu.
fn capture(
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    time: Res<Time>,
    names: Res<KeyNames>,
    mut rebinding: ResMut<Rebinding>,
    mut settings: ResMut<Settings>,
    mut input: ResMut<MenuInput>,
    mut hotkeys: ResMut<Hotkeys>,
) {
    let Some((action, seconds_left)) = rebinding.waiting else { return };
    let key = keys.get_just_pressed().next().copied();
    let button = pads.iter().find_map(|pad| pad.get_just_pressed().next().copied());
    let cancelled = input.pause;
    input.forget();
    hotkeys.forget();
    let is_for_pads = rebinding.device == LAYOUTS;
    rebinding.waiting = None;
    rebinding.outcome = match (key, button) {
        _ if cancelled => String::new(),
        (Some(key), _)
            if Bindings::RESERVED.contains(&key) || matches!(key, KeyCode::Unidentified(_)) =>
        {
            format!("{} cannot be bound.", names.name(key))
        }
        (Some(key), _) if !is_for_pads => {
            bind_key(&mut settings.bindings, rebinding.device, action, key, &names)
        }
        (_, Some(button)) if is_for_pads => bind_button(&mut settings.bindings, action, button),
        (None, None) if seconds_left > 0.0 => {
            rebinding.waiting = Some((action, seconds_left - time.delta_secs()));
            String::new()
        }
        (None, None) if is_for_pads => format!("No button came. {UNKNOWN_PAD_ADVICE}"),
        _ => String::new(),
    };
}

/// Binds a key, and says so if another action has had to swap with this one.
fn bind_key(
    bindings: &mut Bindings,
    layout: usize,
    action: Action,
    key: KeyCode,
    names: &KeyNames,
) -> String {
    let Some((layout, lost)) = bindings.bind_key(layout, action as usize, key) else {
        return String::new();
    };
    let swapped = names.name(bindings.keys[layout][lost]);
    format!("That was {} on Keys {}, which is now {swapped}.", LABELS[lost], layout + 1)
}

fn bind_button(bindings: &mut Bindings, action: Action, button: GamepadButton) -> String {
    let Some(lost) = bindings.bind_button(action as usize, button) else { return String::new() };
    format!("That was {}, which is now {}.", LABELS[lost], button_name(bindings.pad[lost]))
}
