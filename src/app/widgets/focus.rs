//! Which row of a menu has the focus, and pressing it with keys, a pad or the mouse.
//!
//! The focus is Bevy's `InputFocus`, and it moves along Bevy's `DirectionalNavigationMap`.

use bevy::{
    input_focus::{
        FocusCause, InputFocus,
        directional_navigation::{DirectionalNavigation, DirectionalNavigationMap},
    },
    math::CompassOctant,
    picking::hover::Hovered,
    platform::collections::HashMap,
    prelude::*,
    ui::InteractionDisabled,
    ui_widgets::{Activate, ActivateOnPress, Button},
};

use super::menu::{Step, Stepper};
use crate::{
    app::{
        input::MenuInput,
        state::{AppSystems, Cue, Place, Trail},
    },
    grid::Dir,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DirectionalNavigationMap>().init_resource::<LastRows>().add_systems(
        Update,
        (link_rows, follow_the_mouse, move_focus, remember_row, press_row)
            .chain()
            .in_set(AppSystems::Menus)
            .run_if(any_with_component::<Menu>),
    );
}

/// A set of rows, which are its children. One menu is on show at a time.
#[derive(Component)]
pub(in crate::app) struct Menu {
    /// How many rows stand side by side, as the keys of a keypad do.
    pub across: usize,
}

/// Something in a menu that can have the focus. Observe `Activate` to know when it is pressed.
#[derive(Component, Default)]
#[require(Button, ActivateOnPress, Hovered)]
pub(in crate::app) struct Row;

/// Marks the row that Escape and a pad's B press, wherever the focus is.
#[derive(Component)]
pub(in crate::app) struct Escapes;

/// The row that last had the focus in each place.
#[derive(Resource, Default)]
struct LastRows(HashMap<Place, usize>);

/// Tells the navigation map of a menu whose rows have changed, and finds the focus a row.
fn link_rows(
    menu: Single<(Ref<Menu>, &Children), Changed<Children>>,
    trail: Res<Trail>,
    last_rows: Res<LastRows>,
    mut map: ResMut<DirectionalNavigationMap>,
    mut focus: ResMut<InputFocus>,
) {
    let (menu, rows) = menu.into_inner();
    map.clear();
    if menu.across > 1 {
        map.add_looping_edges(rows, CompassOctant::East);
    }
    for first in 0..menu.across {
        let column: Vec<Entity> = rows.iter().skip(first).step_by(menu.across).collect();
        map.add_looping_edges(&column, CompassOctant::South);
    }
    if focus.get().is_none_or(|focused| !rows.contains(&focused)) {
        let is_resumed = trail.has_come_back() || !menu.is_added();
        let last = last_rows.0.get(&trail.place()).filter(|_| is_resumed);
        if let Some(&row) = rows.get(*last.unwrap_or(&0)).or(rows.last()) {
            focus.set(row, FocusCause::Navigated);
        }
    }
}

/// Gives the focus to the row under the mouse. One that only rests there leaves it alone.
fn follow_the_mouse(
    input: Res<MenuInput>,
    rows: Query<(Entity, &Hovered), With<Row>>,
    mut focus: ResMut<InputFocus>,
    mut cues: MessageWriter<Cue>,
) {
    let pointed = rows.iter().find(|(_, hovered)| input.mouse_is_used && hovered.get());
    if let Some((row, _)) = pointed.filter(|&(row, _)| focus.get() != Some(row)) {
        focus.set(row, FocusCause::Navigated);
        cues.write(Cue("move"));
    }
}

/// Moves the focus with the directions and the wheel. On a stepper, left and right step it.
fn move_focus(
    input: Res<MenuInput>,
    steppers: Query<(), With<Stepper>>,
    mut navigation: DirectionalNavigation,
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let wheel = [Some(Dir::Up), None, Some(Dir::Down)][(input.wheel.signum() + 1) as usize];
    let Some(dir) = input.dir.or(wheel) else { return };
    let stepper = navigation.focus.get().filter(|&row| steppers.contains(row));
    let octant = match (dir, stepper) {
        (Dir::Left | Dir::Right, Some(entity)) => {
            return commands.trigger(Step { entity, by: dir.delta().0 });
        }
        (Dir::Left, None) => CompassOctant::West,
        (Dir::Right, None) => CompassOctant::East,
        (Dir::Up, _) => CompassOctant::North,
        (Dir::Down, _) => CompassOctant::South,
    };
    if navigation.navigate(octant).is_ok() {
        cues.write(Cue("move"));
    }
}

/// Notes the focused row, for when the player comes back here.
fn remember_row(
    menu: Single<&Children, With<Menu>>,
    focus: Res<InputFocus>,
    trail: Res<Trail>,
    mut last_rows: ResMut<LastRows>,
) {
    if let Some(index) = menu.iter().position(|row| Some(row) == focus.get()) {
        last_rows.0.insert(trail.place(), index);
    }
}

type Pressable = (With<Row>, Without<InteractionDisabled>);

/// Presses the focused row on Confirm, and the one that escapes on Back.
fn press_row(
    input: Res<MenuInput>,
    focus: Res<InputFocus>,
    rows: Query<(Entity, Has<Escapes>), Pressable>,
    mut commands: Commands,
) {
    let is_pressed = |&(row, escapes): &(Entity, bool)| match input.back {
        true => escapes,
        false => input.confirm && focus.get() == Some(row),
    };
    if let Some((entity, _)) = rows.iter().find(is_pressed) {
        commands.trigger(Activate { entity });
    }
}
