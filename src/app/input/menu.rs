//! This frame's menu input and hotkeys, from all devices together.

use bevy::{
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    },
    prelude::*,
    window::WindowResized,
};
use leafwing_input_manager::prelude::*;

use super::{Device, Hotkey, MenuAction, ReadInput};
use crate::grid::Dir;

/// Seconds before a held direction repeats, and between repeats.
const REPEAT_DELAY: f32 = 0.35;
const REPEAT_EVERY: f32 = 0.08;

/// A trackpad scrolls by pixels, and this many count as one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 50.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MenuInput>().init_resource::<Hotkeys>().add_systems(
        PreUpdate,
        (read_buttons, notice_the_mouse, read_wheel, read_typing).chain().in_set(ReadInput),
    );
}

#[derive(Resource, Clone, Debug, Default)]
pub(in crate::app) struct MenuInput {
    /// A press, or a repeat of a held direction.
    pub dir: Option<Dir>,
    /// Whether that may come from W, A, S or D.
    pub letter_is_down: bool,
    pub confirm: bool,
    pub confirm_held: bool,
    pub back: bool,
    pub pause: bool,
    /// Whether the mouse was moved or clicked, and is not just resting where it was left.
    pub mouse_is_used: bool,
    /// Notches that the wheel was turned, toward the player.
    pub wheel: i32,
    /// Characters typed; a backspace is `'\u{8}'`.
    pub typed: String,
    /// Whether the last press came from a pad, for the hints.
    pub on_pad: bool,
}

impl MenuInput {
    /// The direction, for a page on which letters are typed and do not steer.
    pub fn arrow(&self) -> Option<Dir> {
        self.dir.filter(|_| !self.letter_is_down)
    }

    /// Drops this frame's input, when it has been used for something else.
    pub fn forget(&mut self) {
        *self = Self { on_pad: self.on_pad, ..default() };
    }
}

#[derive(Resource, Default)]
pub(in crate::app) struct Hotkeys(Vec<Hotkey>);

impl Hotkeys {
    /// Drops this frame's, when their keys mean something else.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    pub fn pressed(&self, hotkey: Hotkey) -> bool {
        self.0.contains(&hotkey)
    }

    pub fn all(&self) -> impl Iterator<Item = Hotkey> {
        self.0.iter().copied()
    }
}

type Reader<'a> = (&'a ActionState<MenuAction>, &'a ActionState<Hotkey>, Has<Device>, Has<Gamepad>);

/// Starts this frame's input from every device's menu keys, and repeats a held direction.
fn read_buttons(
    readers: Query<Reader>,
    time: Res<Time<Real>>,
    mut repeat: Local<Option<(Dir, f32)>>,
    mut input: ResMut<MenuInput>,
    mut hotkeys: ResMut<Hotkeys>,
) {
    use MenuAction::*;
    input.forget();
    hotkeys.0.clear();
    let (now, mut still_held) = (time.elapsed_secs(), false);
    for (menu, keys, _, is_pad) in
        readers.iter().filter(|&(.., is_device, plugged_in)| plugged_in || !is_device)
    {
        for (dir, action) in Dir::ALL.into_iter().zip([Up, Left, Down, Right]) {
            if menu.just_pressed(&action) {
                (input.dir, *repeat) = (Some(dir), Some((dir, now + REPEAT_DELAY)));
            }
            still_held |= menu.pressed(&action) && repeat.is_some_and(|(held, _)| held == dir);
        }
        input.confirm |= menu.just_pressed(&Confirm);
        input.confirm_held |= menu.pressed(&Confirm);
        input.back |= menu.just_pressed(&Back);
        input.pause |= menu.just_pressed(&Pause);
        hotkeys.0.extend(keys.get_just_pressed());
        if !menu.get_just_pressed().is_empty() {
            input.on_pad = is_pad;
        }
    }
    *repeat = repeat.filter(|_| still_held);
    if let Some((dir, due)) = &mut *repeat
        && now >= *due
    {
        (input.dir, *due) = (Some(*dir), now + REPEAT_EVERY);
    }
}

/// A window that opens or moves under a resting mouse is told of a move too, which does not count.
fn notice_the_mouse(
    buttons: Res<ButtonInput<MouseButton>>,
    mut moves: MessageReader<CursorMoved>,
    mut shifts: MessageReader<WindowMoved>,
    mut resizes: MessageReader<WindowResized>,
    mut input: ResMut<MenuInput>,
) {
    let has_moved = moves.read().filter_map(|moved| moved.delta).sum::<Vec2>() != Vec2::ZERO;
    let window_has_moved = shifts.read().count() + resizes.read().count() > 0;
    input.mouse_is_used =
        buttons.just_pressed(MouseButton::Left) || (has_moved && !window_has_moved);
}

/// Adds a trackpad's many small movements up to whole notches.
fn read_wheel(
    scroll: Res<AccumulatedMouseScroll>,
    mut turned: Local<f32>,
    mut input: ResMut<MenuInput>,
) {
    *turned -= match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / PIXELS_A_NOTCH,
    };
    input.wheel = turned.trunc() as i32;
    *turned = turned.fract();
}

/// The letters that go with Ctrl, and the keys that have them on a layout with no Latin letters.
const SHORTCUTS: [(char, KeyCode, Hotkey); 16] = [
    ('z', KeyCode::KeyZ, Hotkey::Undo),
    ('y', KeyCode::KeyY, Hotkey::Redo),
    ('s', KeyCode::KeyS, Hotkey::Save),
    ('p', KeyCode::KeyP, Hotkey::Pencil),
    ('l', KeyCode::KeyL, Hotkey::Line),
    ('r', KeyCode::KeyR, Hotkey::Box),
    ('o', KeyCode::KeyO, Hotkey::Frame),
    ('f', KeyCode::KeyF, Hotkey::Fill),
    ('i', KeyCode::KeyI, Hotkey::Pick),
    ('e', KeyCode::KeyE, Hotkey::Select),
    ('a', KeyCode::KeyA, Hotkey::SelectAll),
    ('c', KeyCode::KeyC, Hotkey::Copy),
    ('x', KeyCode::KeyX, Hotkey::Cut),
    ('v', KeyCode::KeyV, Hotkey::Paste),
    ('m', KeyCode::KeyM, Hotkey::Mirror),
    ('g', KeyCode::KeyG, Hotkey::Zoom),
];

fn shortcut(typed: &str, key: KeyCode, shift: bool) -> Option<Hotkey> {
    let is_pressed = |&(letter, position, _): &(char, KeyCode, Hotkey)| match typed.is_ascii() {
        true => typed.to_lowercase().starts_with(letter),
        false => key == position,
    };
    Some(match SHORTCUTS.into_iter().find(is_pressed)? {
        (.., Hotkey::Undo) if shift => Hotkey::Redo,
        (.., Hotkey::Save) if shift => Hotkey::SaveAs,
        (.., hotkey) => hotkey,
    })
}

/// Reads typing and Ctrl shortcuts, which go by the letter on the key and not by its position.
fn read_typing(
    mut events: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut input: ResMut<MenuInput>,
    mut hotkeys: ResMut<Hotkeys>,
) {
    use KeyCode::*;
    let down =
        |any: &[KeyCode]| any.iter().any(|&key| keys.pressed(key) || keys.just_released(key));
    let (control, shift) =
        (down(&[ControlLeft, ControlRight, SuperLeft, SuperRight]), down(&[ShiftLeft, ShiftRight]));
    input.letter_is_down = down(&[KeyW, KeyA, KeyS, KeyD]);
    if control {
        // The key of a shortcut may steer, or be a hotkey, by its position.
        input.dir = None;
        hotkeys.forget();
    }
    for event in events.read().filter(|event| event.state.is_pressed()) {
        match &event.logical_key {
            Key::Character(letter) if control => {
                hotkeys.0.extend(shortcut(letter, event.key_code, shift));
            }
            _ if event.key_code == Tab && (control || shift) => {
                hotkeys.0 =
                    vec![if control { Hotkey::NextBrushSet } else { Hotkey::PreviousBrush }];
            }
            Key::Character(letters) => input.typed.push_str(letters),
            Key::Space => input.typed.push(' '),
            Key::Backspace => input.typed.push('\u{8}'),
            _ => {}
        }
    }
}
