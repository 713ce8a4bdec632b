//! Advice for a joystick that SDL's database lacks. Its stick works, but Bevy drops its buttons.

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::{Action, ReadInput};
use crate::app::notices::Notices;

pub(in crate::app) const UNKNOWN_PAD_ADVICE: &str = "If a pad's buttons do nothing, put its SDL \
    mapping in the variable SDL_GAMECONTROLLERCONFIG and start again. docs/playing.md says how.";

/// Nobody steers this often without trying a button.
const SUSPICIOUS_LEANS: u32 = 12;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Gamepad, LeansWithoutButton>()
        .add_systems(PreUpdate, watch_for_buttons.in_set(ReadInput));
}

/// How often a pad's stick has been leant. It goes with the pad's first button, or with the advice.
#[derive(Component, Default)]
struct LeansWithoutButton(u32);

/// Tells the player what to do about a pad whose stick is heard, and never a button.
fn watch_for_buttons(
    mut pads: Query<(Entity, &Gamepad, &ActionState<Action>, &mut LeansWithoutButton)>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for (entity, pad, actions, mut leans) in &mut pads {
        // Such a joystick's hat may still arrive, as a d-pad.
        use GamepadButton::*;
        let is_button = |button: &_| ![DPadUp, DPadLeft, DPadDown, DPadRight].contains(button);
        leans.0 += actions.get_just_pressed().len() as u32;
        if pad.get_just_pressed().any(is_button) {
            commands.entity(entity).remove::<LeansWithoutButton>();
        } else if leans.0 >= SUSPICIOUS_LEANS {
            notices.warn(UNKNOWN_PAD_ADVICE);
            commands.entity(entity).remove::<LeansWithoutButton>();
        }
    }
}
