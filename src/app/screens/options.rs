//! The options.

use bevy::{prelude::*, ui_widgets::observe};

use crate::app::{
    saved::Settings,
    state::Screen,
    widgets::{
        Step, back_row, choice, link, menu, page, show_values, shows, small, stepper, text, titled,
        toggle,
    },
};

const ALSO: &str = "Screen shake includes the freeze and the zoom on a kill.\n\
    Flashing includes fades, confetti and fireworks.";

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(show_values::<Settings>).add_systems(OnEnter(Screen::Options), spawn_options);
}

fn spawn_options(mut commands: Commands) {
    let rows = children![
        volume("Music", |settings| &mut settings.music),
        volume("Effects", |settings| &mut settings.effects),
        toggle::<Settings>("Fullscreen", |settings| &mut settings.fullscreen),
        toggle::<Settings>("Vsync", |settings| &mut settings.vsync),
        toggle::<Settings>("Screen shake", |settings| &mut settings.shake),
        toggle::<Settings>("Flashing", |settings| &mut settings.flashing),
        toggle::<Settings>("Kill replays", |settings| &mut settings.kill_replays),
        toggle::<Settings>("Rumble", |settings| &mut settings.rumble),
        choice(
            "Game speed",
            |settings: &mut Settings| &mut settings.speed,
            [50, 75, 100, 125, 150],
            |speed| format!("{speed}%"),
        ),
        link("Controls...", Screen::Controls),
        back_row(),
    ];
    commands.spawn((
        page("Options"),
        DespawnOnExit(Screen::Options),
        children![titled("Options", children![(menu(216.0), rows), small(ALSO)])],
    ));
}

/// A volume stops at its ends: a step past silence must not be the loudest.
fn volume(label: &'static str, field: fn(&mut Settings) -> &mut u32) -> impl Bundle {
    let value = shows(move |settings: &Settings| field(&mut settings.clone()).to_string());
    let step = move |step: On<Step>, mut settings: ResMut<Settings>| {
        let volume = field(&mut settings);
        *volume = volume.saturating_add_signed(step.by).min(10);
    };
    (stepper(text(label), (text(""), value)), observe(step))
}
