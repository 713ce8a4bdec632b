//! Which key or button does what.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// How many players one keyboard takes.
pub(in crate::app) const LAYOUTS: usize = 4;

/// An action is an index into up, left, down, right, bomb and action.
///
/// Keys go by position, so the defaults suit any national layout.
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
        action: usize,
        key: KeyCode,
    ) -> Option<(usize, usize)> {
        let slot = bind(self.keys.as_flattened_mut(), layout * 6 + action, key)?;
        Some((slot / 6, slot % 6))
    }

    /// Binds a pad's button, swapping in the same way.
    pub fn bind_button(&mut self, action: usize, button: GamepadButton) -> Option<usize> {
        bind(&mut self.pad, action, button)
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
