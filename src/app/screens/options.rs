//! The options.

use bevy::prelude::*;

use super::Screen;
use crate::app::{saved::Settings, ui::Ui};

pub(super) fn plugin(app: &mut App) {
    Screen::Options.runs(app, options);
}

fn options(mut ui: Ui, mut saved: ResMut<Settings>) {
    let (mut menu, mut settings) = (ui.menu(216.0), saved.clone());
    // Volumes stop at their ends: a step past silence must not be the loudest.
    for (label, volume) in [("Music", &mut settings.music), ("Effects", &mut settings.effects)] {
        *volume = volume.saturating_add_signed(menu.stepper(label, &volume.to_string())).min(10);
    }
    menu.toggle("Fullscreen", &mut settings.fullscreen);
    menu.toggle("Vsync", &mut settings.vsync);
    menu.toggle("Screen shake", &mut settings.shake);
    menu.toggle("Flashing", &mut settings.flashing);
    menu.pick("Game speed", &mut settings.speed, &[50, 75, 100, 125, 150], |speed| {
        format!("{speed}%")
    });
    ui.link(&mut menu, "Controls...", Screen::Controls);
    ui.back_row(&mut menu);
    ui.menu_page("Options", [], menu, 10);
    saved.set_if_neq(settings);
}
