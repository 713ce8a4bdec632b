//! Keyboards and pads, through `leafwing-input-manager`.
//!
//! Each keyboard layout and each pad is a device: an entity with its own input maps.

mod devices;
mod menu;
mod names;
mod seats;
mod unknown_pads;

use bevy::prelude::*;
use leafwing_input_manager::{
    buttonlike::ButtonValue,
    plugin::InputManagerSystem,
    prelude::*,
    user_input::{gamepad::SpecificGamepadButton, updating::CentralInputStore},
};

pub(super) use self::{
    devices::{Device, Latch, PadName},
    menu::{Hotkeys, MenuInput},
    names::{KeyNames, button_name, device_name},
    seats::Seating,
    unknown_pads::UNKNOWN_PAD_ADVICE,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        InputManagerPlugin::<Action>::default(),
        InputManagerPlugin::<MenuAction>::default(),
        InputManagerPlugin::<Hotkey>::default(),
    ));
    app.configure_sets(
        PreUpdate,
        ReadInput.after(InputManagerSystem::Update).after(bevy::ui::UiSystems::Focus),
    )
    .configure_sets(PreUpdate, InputManagerSystem::Tick.before(InputManagerSystem::Unify))
    .add_systems(
        PreUpdate,
        (keep_taps, part_taps::<Action>, part_taps::<MenuAction>, part_taps::<Hotkey>)
            .after(InputManagerSystem::Unify)
            .before(InputManagerSystem::Update),
    )
    .add_plugins((
        names::plugin,
        devices::plugin,
        menu::plugin,
        seats::plugin,
        unknown_pads::plugin,
    ));
}

/// Turns this frame's action states into latches and menu input.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct ReadInput;

/// What a player does in a game. All can be rebound.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Up,
    Left,
    Down,
    Right,
    Bomb,
    Use,
}

impl Action {
    /// The first four are in the order of [`Dir::ALL`](crate::grid::Dir::ALL).
    pub const ALL: [Self; 6] =
        [Self::Up, Self::Left, Self::Down, Self::Right, Self::Bomb, Self::Use];
}

/// What anyone does in a menu. These are fixed, so that no rebinding can lock a player out.
#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum MenuAction {
    Up,
    Left,
    Down,
    Right,
    Confirm,
    Back,
    Pause,
}

#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Hotkey {
    FrameTimes,
    BotOverlay,
    Fullscreen,
    NextBrush,
    PreviousBrush,
    NextBrushSet,
    NextTool,
    PreviousTool,
    Pencil,
    Line,
    Box,
    Frame,
    Fill,
    Pick,
    Select,
    SelectAll,
    Copy,
    Cut,
    Paste,
    /// The selected tiles.
    Erase,
    /// A field, to its default.
    Reset,
    Mirror,
    Zoom,
    /// Of a campaign.
    NextMap,
    PreviousMap,
    Fields,
    Balance,
    Undo,
    Redo,
    Save,
    SaveAs,
    Test,
    /// A replay, for good.
    Keep,
    /// Marks or unmarks an arena.
    Favourite,
    PreviousPage,
    NextPage,
    /// Online. With its place in the list of them.
    Emote(usize),
}

/// Counts a tap as a press. leafwing sees only the state at the end of a frame, and so loses a press and release within one.
fn keep_taps(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<(Entity, &Gamepad)>,
    mut store: ResMut<CentralInputStore>,
) {
    let pressed = ButtonValue::from_pressed(true);
    keys.get_just_pressed().for_each(|&key| store.update_buttonlike(key, pressed));
    for (entity, pad) in &pads {
        for &button in pad.get_just_pressed() {
            store.update_buttonlike(SpecificGamepadButton::new(entity, button), pressed);
        }
    }
}

/// For the same reason, taps in two frames running would count as one long press.
fn part_taps<A: Actionlike>(
    keys: Res<ButtonInput<KeyCode>>,
    mut readers: Query<(&InputMap<A>, &mut ActionState<A>, Option<&Gamepad>)>,
) {
    for (map, mut state, pad) in &mut readers {
        for (action, input) in map.buttonlike_bindings() {
            let input = input.as_reflect();
            let key = input.downcast_ref().is_some_and(|&key| keys.just_pressed(key));
            let button = input
                .downcast_ref()
                .zip(pad)
                .is_some_and(|(&button, pad)| pad.just_pressed(button));
            if key || button {
                state.release(action);
            }
        }
    }
}
