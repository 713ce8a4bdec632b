//! What to call keys, buttons and devices.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};

use super::Device;
use crate::app::saved::Bindings;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyNames>().add_systems(PreUpdate, learn_key_names);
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

pub(in crate::app) fn device_name(device: Device, bindings: &Bindings, names: &KeyNames) -> String {
    match device {
        Device::Keys(layout) => names.steering(&bindings.keys[layout]),
        Device::Pad(number) => format!("Pad {number}"),
    }
}

/// Notes the letter that each pressed key types.
fn learn_key_names(mut keys: MessageReader<KeyboardInput>, mut names: ResMut<KeyNames>) {
    for key in keys.read() {
        if let Key::Character(typed) = &key.logical_key
            && typed.chars().all(|ch| ch.is_ascii_alphabetic())
        {
            names.0.insert(key.key_code, typed.to_uppercase());
        }
    }
}
