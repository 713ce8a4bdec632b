//! The device entities, their input maps, and the presses they hold for the next game frame.

use bevy::prelude::*;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use super::{Action, Hotkey, MenuAction, ReadInput};
use crate::{
    app::{
        saved::{LAYOUTS, Settings},
        state::{Play, Screen},
    },
    grid::Dir,
    sim::Intent,
};

/// How far a stick must lean to count.
const DEAD_ZONE: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    for layout in 0..LAYOUTS {
        app.world_mut().spawn(Device::Keys(layout));
    }
    app.world_mut().spawn((keyboard_menu_map(), keyboard_hotkeys()));
    app.add_systems(
        PreUpdate,
        (
            (adopt_pads, map_actions)
                .chain()
                .after(bevy::input::InputSystems)
                .before(InputManagerSystem::Update),
            latch.in_set(ReadInput),
        ),
    );
    // The press that confirms a menu must never lay a bomb.
    app.add_systems(
        StateTransition,
        forget_presses
            .after(bevy::state::state::StateTransitionSystems::EnterSchedules)
            .run_if(state_changed::<Screen>.or_eager(state_changed::<Play>)),
    );
}

/// A pad's entity outlives its unplugging, and is the same when it returns.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[require(Latch)]
pub(in crate::app) enum Device {
    /// A keyboard layout, from 0.
    Keys(usize),
    /// A pad, numbered from 1 in the order they were first seen.
    Pad(usize),
}

/// What a pad's own bindings are stored under: its name, and a number if it is not the first of it.
#[derive(Component, Clone)]
pub(in crate::app) struct PadName(pub String);

/// What a device has asked for since the game last took its intent.
#[derive(Component, Default)]
pub(in crate::app) struct Latch {
    /// The newest last.
    held: Vec<Dir>,
    tapped: Option<Dir>,
    bomb: bool,
    action: bool,
    bomb_held: bool,
    action_held: bool,
}

impl Latch {
    pub fn take(&mut self) -> Intent {
        let mut held = self.held.iter().rev().copied();
        let dir = held.next().or(self.tapped.take());
        self.tapped = None;
        Intent {
            dir,
            older: held.next(),
            bomb: std::mem::take(&mut self.bomb),
            action: std::mem::take(&mut self.action),
            bomb_held: self.bomb_held,
            action_held: self.action_held,
        }
    }
}

fn stick() -> [GamepadControlDirection; 4] {
    use GamepadControlDirection as Lean;
    [Lean::LEFT_UP, Lean::LEFT_LEFT, Lean::LEFT_DOWN, Lean::LEFT_RIGHT]
        .map(|lean| lean.threshold(DEAD_ZONE))
}

fn keyboard_menu_map() -> InputMap<MenuAction> {
    use {KeyCode::*, MenuAction::*};
    InputMap::default()
        .with_one_to_many(Up, [ArrowUp, KeyW])
        .with_one_to_many(Left, [ArrowLeft, KeyA])
        .with_one_to_many(Down, [ArrowDown, KeyS])
        .with_one_to_many(Right, [ArrowRight, KeyD])
        .with_one_to_many(Confirm, [Enter, Space, NumpadEnter])
        .with(Back, Escape)
        .with(MenuAction::Pause, Escape)
}

fn keyboard_hotkeys() -> InputMap<Hotkey> {
    use KeyCode::*;
    InputMap::new([
        (Hotkey::FrameTimes, F2),
        (Hotkey::BotOverlay, F3),
        (Hotkey::Fullscreen, F11),
        (Hotkey::NextBrush, Tab),
        (Hotkey::Erase, Delete),
        (Hotkey::Erase, Backspace),
        (Hotkey::Reset, Delete),
        (Hotkey::Reset, Backspace),
        (Hotkey::NextMap, PageDown),
        (Hotkey::PreviousMap, PageUp),
        (Hotkey::Fields, F4),
        (Hotkey::Test, F5),
        (Hotkey::Balance, F6),
        (Hotkey::Keep, KeyK),
        (Hotkey::Favourite, Tab),
        (Hotkey::PreviousPage, PageUp),
        (Hotkey::NextPage, PageDown),
    ])
    .with_multiple((0..).map(Hotkey::Emote).zip([Digit1, Digit2, Digit3, Digit4]))
}

type NewPad = (With<Gamepad>, Without<Device>);

/// A map with no pad named reads the first pad, so each pad gets maps of its own.
fn adopt_pads(new: Query<(Entity, &Name), NewPad>, known: Query<&PadName>, mut commands: Commands) {
    use {GamepadButton::*, MenuAction::*};
    let mut names: Vec<String> = known.iter().map(|name| name.0.clone()).collect();
    for ((pad, kind), number) in new.iter().zip(names.len() + 1..) {
        let numbered = (2..).map(|nth| format!("{kind} {nth}"));
        let mut choices = [kind.to_string()].into_iter().chain(numbered);
        let name = choices.find(|name| !names.contains(name)).unwrap_or_default();
        names.push(name.clone());
        let buttons = [
            (Up, DPadUp),
            (Left, DPadLeft),
            (Down, DPadDown),
            (Right, DPadRight),
            (Confirm, South),
            (Back, East),
            (Pause, Start),
        ];
        let menu =
            InputMap::new(buttons).with_multiple([Up, Left, Down, Right].into_iter().zip(stick()));
        let hotkeys = InputMap::new([
            (Hotkey::NextBrush, East),
            (Hotkey::NextBrushSet, Select),
            (Hotkey::Test, West),
            (Hotkey::Mirror, North),
            (Hotkey::Reset, North),
            (Hotkey::PreviousTool, LeftTrigger2),
            (Hotkey::NextTool, RightTrigger2),
            (Hotkey::Keep, North),
            (Hotkey::Favourite, North),
            (Hotkey::PreviousPage, LeftTrigger),
            (Hotkey::NextPage, RightTrigger),
            (Hotkey::Undo, LeftTrigger),
            (Hotkey::Redo, RightTrigger),
        ]);
        let shoulders = [LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2];
        let hotkeys = hotkeys.with_multiple((0..).map(Hotkey::Emote).zip(shoulders));
        commands.entity(pad).insert((
            Device::Pad(number),
            PadName(name),
            menu.with_gamepad(pad),
            hotkeys.with_gamepad(pad),
        ));
    }
}

/// Gives each device the map of its bindings, and a new one when those change.
fn map_actions(
    settings: Res<Settings>,
    mut devices: Query<(Entity, &Device, Option<&mut InputMap<Action>>)>,
    names: Query<&PadName>,
    mut commands: Commands,
) {
    for (entity, device, map) in
        devices.iter_mut().filter(|(.., map)| map.is_none() || settings.is_changed())
    {
        let pad = names.get(entity).ok().map(|name| name.0.as_str());
        let wanted = match *device {
            Device::Keys(layout) => {
                InputMap::new(Action::ALL.into_iter().zip(settings.bindings.keys[layout]))
            }
            Device::Pad(_) => {
                InputMap::new(Action::ALL.into_iter().zip(settings.bindings.buttons(pad)))
                    .with_multiple(Action::ALL.into_iter().zip(stick()))
                    .with_gamepad(entity)
            }
        };
        match map {
            Some(mut map) => *map = wanted,
            None => _ = commands.entity(entity).insert(wanted),
        }
    }
}

/// Keeps what each device has asked for until the game's next frame takes it.
fn latch(mut devices: Query<(&Device, Has<Gamepad>, &ActionState<Action>, &mut Latch)>) {
    for (device, plugged_in, actions, mut latch) in &mut devices {
        if matches!(device, Device::Pad(_)) && !plugged_in {
            *latch = Latch::default();
            continue;
        }
        for (dir, action) in Dir::ALL.into_iter().zip(Action::ALL) {
            if !actions.pressed(&action) {
                latch.held.retain(|&held| held != dir);
            } else if !latch.held.contains(&dir) {
                latch.held.push(dir);
                latch.tapped = Some(dir);
            }
        }
        latch.bomb |= actions.just_pressed(&Action::Bomb);
        latch.action |= actions.just_pressed(&Action::Use);
        latch.bomb_held = actions.pressed(&Action::Bomb);
        latch.action_held = actions.pressed(&Action::Use);
    }
}

/// Empties the latches of their presses.
fn forget_presses(mut latches: Query<&mut Latch>) {
    for mut latch in &mut latches {
        latch.take();
    }
}
