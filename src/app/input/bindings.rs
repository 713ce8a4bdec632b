//! Which key or button does what, and what to call them.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::Action;

pub(in crate::app) const LAYOUTS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyNames>().add_systems(PreUpdate, learn_key_names);
}

/// In the order of [`Action::ALL`]. Keys go by position, so the defaults suit any national layout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::app) struct Bindings {
    pub keys: [[KeyCode; 6]; LAYOUTS],
    /// For every pad. The left stick always steers too.
    pub pad: [GamepadButton; 6],
}

impl Default for Bindings {
    fn default() -> Self {
        use {GamepadButton::*, KeyCode::*};
        Self {
            keys: [
                [KeyW, KeyA, KeyS, KeyD, Space, KeyE],
                [ArrowUp, ArrowLeft, ArrowDown, ArrowRight, Enter, ShiftRight],
                [KeyI, KeyJ, KeyK, KeyL, KeyU, KeyO],
                [Numpad8, Numpad4, Numpad5, Numpad6, Numpad0, NumpadAdd],
            ],
            pad: [DPadUp, DPadLeft, DPadDown, DPadRight, South, East],
        }
    }
}

impl Bindings {
    /// Keys that the game keeps for itself.
    pub const RESERVED: [KeyCode; 4] = [KeyCode::Escape, KeyCode::F2, KeyCode::F3, KeyCode::F11];

    /// Binds `key`. If it was in use, the two swap, and the layout and action that lost it are returned.
    pub fn bind_key(
        &mut self,
        layout: usize,
        action: Action,
        key: KeyCode,
    ) -> Option<(usize, Action)> {
        let slot = bind(self.keys.as_flattened_mut(), layout * 6 + action as usize, key)?;
        Some((slot / 6, Action::ALL[slot % 6]))
    }

    /// Binds a pad's button, swapping in the same way.
    pub fn bind_button(&mut self, action: Action, button: GamepadButton) -> Option<Action> {
        bind(&mut self.pad, action as usize, button).map(|slot| Action::ALL[slot])
    }

    /// `theirs`, with what was rebound between `base` and `ours`. No key ends up bound twice.
    pub fn merge(base: &Self, ours: &Self, mut theirs: Self) -> Self {
        rebind(base.keys.as_flattened(), ours.keys.as_flattened(), theirs.keys.as_flattened_mut());
        rebind(&base.pad, &ours.pad, &mut theirs.pad);
        theirs
    }
}

fn rebind<T: PartialEq + Copy>(base: &[T], ours: &[T], slots: &mut [T]) {
    for slot in (0..slots.len()).filter(|&slot| ours[slot] != base[slot]) {
        bind(slots, slot, ours[slot]);
    }
}

fn bind<T: PartialEq + Copy>(slots: &mut [T], slot: usize, input: T) -> Option<usize> {
    let other = slots.iter().position(|&bound| bound == input).filter(|&other| other != slot);
    let old = std::mem::replace(&mut slots[slot], input);
    other.inspect(|&other| slots[other] = old)
}

/// The letters that keys have been seen to type, so that an AZERTY player reads ZQSD.
#[derive(Resource, Default)]
pub(in crate::app) struct KeyNames(HashMap<KeyCode, String>);

impl KeyNames {
    pub fn name(&self, key: KeyCode) -> String {
        self.0.get(&key).cloned().unwrap_or_else(|| {
            let name = format!("{key:?}")
                .replace("Numpad", "Num ")
                .replace("Add", "+")
                .replace("Control", "Ctrl");
            let name = ["Key", "Digit", "Arrow"]
                .iter()
                .find_map(|prefix| name.strip_prefix(prefix))
                .unwrap_or(&name);
            let sided = |side: &str| {
                Some(format!(
                    "{} {}",
                    &side[..1],
                    name.strip_suffix(side).filter(|key| !key.is_empty())?
                ))
            };
            sided("Left").or(sided("Right")).unwrap_or(name.into())
        })
    }

    /// A layout's four directions in a word: `WASD`, `Arrows`.
    pub fn steering(&self, keys: &[KeyCode; 6]) -> String {
        let names: Vec<String> = keys[..4].iter().map(|&key| self.name(key)).collect();
        match names.concat().as_str() {
            "UpLeftDownRight" => "Arrows".into(),
            "Num 8Num 4Num 5Num 6" => "Numpad".into(),
            letters if letters.chars().count() == 4 => letters.into(),
            _ => names.join(" "),
        }
    }
}

pub(in crate::app) fn button_name(button: GamepadButton) -> String {
    match button {
        GamepadButton::South => "A".into(),
        GamepadButton::East => "B".into(),
        GamepadButton::West => "X".into(),
        GamepadButton::North => "Y".into(),
        other => format!("{other:?}")
            .replace("DPad", "D-pad ")
            .replace("LeftTrigger", "L")
            .replace("RightTrigger", "R"),
    }
}

fn learn_key_names(mut keys: MessageReader<KeyboardInput>, mut names: ResMut<KeyNames>) {
    for key in keys.read() {
        if let Key::Character(typed) = &key.logical_key
            && typed.chars().all(|ch| ch.is_ascii_alphabetic())
        {
            names.0.insert(key.key_code, typed.to_uppercase());
        }
    }
}
