//! Which key or button does what.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::any_length;

/// How many players one keyboard takes.
pub(in crate::app) const LAYOUTS: usize = 5;

/// An action is an index into up, left, down, right, bomb and action.
///
/// Keys go by position, so the defaults suit any national layout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::app) struct Bindings {
    #[serde(deserialize_with = "four_or_five_sets")]
    pub keys: [[KeyCode; 6]; LAYOUTS],
    /// For every pad that has none of its own. The left stick always steers too.
    pub pad: [GamepadButton; 6],
    /// By the name of the pad, with a number for a second of its kind.
    pub own_pads: BTreeMap<String, [GamepadButton; 6]>,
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
                [KeyT, KeyF, KeyG, KeyH, KeyB, KeyN],
            ],
            pad: [DPadUp, DPadLeft, DPadDown, DPadRight, South, East],
            own_pads: BTreeMap::new(),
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
        action: usize,
        key: KeyCode,
    ) -> Option<(usize, usize)> {
        let slot = bind(self.keys.as_flattened_mut(), layout * 6 + action, key)?;
        Some((slot / 6, slot % 6))
    }

    /// The buttons of the pad of this name, or those that pads share.
    pub fn buttons(&self, pad: Option<&str>) -> [GamepadButton; 6] {
        *pad.and_then(|name| self.own_pads.get(name)).unwrap_or(&self.pad)
    }

    /// Binds a button of one pad or of all, swapping in the same way.
    pub fn bind_button(
        &mut self,
        pad: Option<&str>,
        action: usize,
        button: GamepadButton,
    ) -> Option<usize> {
        let buttons = match pad {
            Some(name) => self.own_pads.entry(name.into()).or_insert(self.pad),
            None => &mut self.pad,
        };
        bind(buttons, action, button)
    }

    /// `theirs`, with what was rebound between `base` and `ours`. No key ends up bound twice.
    pub fn merge(base: &Self, ours: &Self, mut theirs: Self) -> Self {
        rebind(base.keys.as_flattened(), ours.keys.as_flattened(), theirs.keys.as_flattened_mut());
        rebind(&base.pad, &ours.pad, &mut theirs.pad);
        theirs.own_pads.retain(|name, _| {
            ours.own_pads.contains_key(name) || !base.own_pads.contains_key(name)
        });
        let changed =
            ours.own_pads.iter().filter(|&(name, own)| base.own_pads.get(name) != Some(own));
        theirs.own_pads.extend(changed.map(|(name, own)| (name.clone(), *own)));
        theirs
    }
}

/// The first release stored four sets. The fifth then takes keys that those leave free.
fn four_or_five_sets<'de, D: Deserializer<'de>>(
    file: D,
) -> Result<[[KeyCode; 6]; LAYOUTS], D::Error> {
    use KeyCode::*;
    // Enough, even if all 24 stored keys were among them and the usual six.
    const SPARE: [KeyCode; 24] = [
        KeyZ, KeyX, KeyC, KeyN, KeyM, KeyY, KeyR, KeyQ, KeyP, Comma, Period, Slash, Semicolon,
        Quote, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
    ];
    let mut sets: Vec<[KeyCode; 6]> = any_length::deserialize(file)?;
    if sets.len() == LAYOUTS - 1 {
        let is_free = |key: &KeyCode| !sets.as_flattened().contains(key);
        let mut spare = SPARE.into_iter().filter(is_free);
        let usual = Bindings::default().keys[LAYOUTS - 1];
        let fifth = usual.map(|key| if is_free(&key) { key } else { spare.next().unwrap_or(key) });
        sets.push(fifth);
    }
    sets.try_into()
        .map_err(|sets: Vec<_>| D::Error::invalid_length(sets.len(), &"five sets of keys"))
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
