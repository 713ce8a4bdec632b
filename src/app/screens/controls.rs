//! Rebinding keys and buttons.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use crate::app::{
    assets::palette,
    input::{
        Action, Device, Hotkeys, KeyNames, MenuInput, PadName, UNKNOWN_PAD_ADVICE, button_name,
    },
    saved::{Bindings, LAYOUTS, Settings},
    state::{AppSystems, Screen},
    widgets::{
        back_row, button, choice, clip, entry, menu, page, paragraph, show_values, small, text,
        titled,
    },
};
use crate::level::text::printable;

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
    device: Owner,
    /// The action that the next press will be bound to, and the seconds left to press.
    waiting: Option<(Action, f32)>,
    /// What became of the last press.
    outcome: String,
}

/// Whose bindings are on show.
#[derive(Clone, PartialEq)]
enum Owner {
    Keys(usize),
    AllPads,
    /// With its number, and the name that its bindings are stored under.
    Pad(usize, String),
}

impl Default for Owner {
    fn default() -> Self {
        Self::Keys(0)
    }
}

impl Owner {
    fn pad(&self) -> Option<&str> {
        if let Self::Pad(_, name) = self { Some(name) } else { None }
    }
}

/// The text that names an action's key or button.
#[derive(Component)]
struct Bound(Action);

#[derive(Component)]
struct Outcome;

fn spawn_controls(pads: Query<(&Device, &PadName), With<Gamepad>>, mut commands: Commands) {
    commands.insert_resource(Rebinding::default());
    let own_pads = pads.iter().sort::<&Device>().filter_map(|(device, name)| match *device {
        Device::Pad(number) => Some(Owner::Pad(number, name.0.clone())),
        Device::Keys(_) => None,
    });
    let device = choice(
        "Device",
        |it: &mut Rebinding| &mut it.device,
        (0..LAYOUTS).map(Owner::Keys).chain([Owner::AllPads]).chain(own_pads).collect::<Vec<_>>(),
        |owner| match owner {
            Owner::Keys(layout) => format!("Keys {}", layout + 1),
            Owner::AllPads => "Pads".into(),
            Owner::Pad(number, _) => format!("Pad {number}"),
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
        text.set_if_neq(Text(match &rebinding.device {
            _ if rebinding.waiting.is_some_and(|(waiting, _)| waiting == action) => {
                "press...".into()
            }
            Owner::Keys(layout) => names.name(settings.bindings.keys[*layout][action as usize]),
            pads => button_name(settings.bindings.buttons(pads.pad())[action as usize]),
        }));
    }
    let (words, colour) = match rebinding.outcome.as_str() {
        "" => (advice(&rebinding.device), palette::SOFT),
        outcome => (outcome.into(), palette::GOLD),
    };
    let (mut text, mut text_colour) = outcome.into_inner();
    text.set_if_neq(Text::new(words));
    text_colour.set_if_neq(TextColor(colour));
}

fn advice(owner: &Owner) -> String {
    let whose = match owner {
        Owner::Keys(_) => "Pads come after the five sets of keys.".into(),
        Owner::AllPads => "These are for each pad that has none of its own.".into(),
        Owner::Pad(_, name) => format!("These are for {} alone.", clip(&printable(name), 30)),
    };
    format!("Choose an action, then press its new key or button.\n{whose}")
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
    let owner = rebinding.device.clone();
    let is_for_pads = !matches!(owner, Owner::Keys(_));
    rebinding.waiting = None;
    rebinding.outcome = match (key, button) {
        _ if cancelled => String::new(),
        (Some(key), _)
            if Bindings::RESERVED.contains(&key) || matches!(key, KeyCode::Unidentified(_)) =>
        {
            format!("{} cannot be bound.", names.name(key))
        }
        (Some(key), _) if let Owner::Keys(layout) = owner => {
            bind_key(&mut settings.bindings, layout, action, key, &names)
        }
        (_, Some(button)) if is_for_pads => {
            bind_button(&mut settings.bindings, owner.pad(), action, button)
        }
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

fn bind_button(
    bindings: &mut Bindings,
    pad: Option<&str>,
    action: Action,
    button: GamepadButton,
) -> String {
    let Some(lost) = bindings.bind_button(pad, action as usize, button) else {
        return String::new();
    };
    format!("That was {}, which is now {}.", LABELS[lost], button_name(bindings.buttons(pad)[lost]))
}
