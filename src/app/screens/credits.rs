//! The credits.

use bevy::prelude::*;

use super::Screen;
use crate::app::ui::{Ui, column, palette, small};

const CREDITS: [(&str, &str); 6] = [
    ("Code, art and music", "Written for Blastgrid, under the MIT or Apache 2.0 licence"),
    ("Engine", "Bevy, with bevy_asset_loader and leafwing-input-manager"),
    (
        "Fonts",
        "Press Start 2P and Tiny5, by their project authors, under the SIL Open Font License",
    ),
    (
        "The fifty stages",
        "Figures from the 1985 NES game, by way of the disassembly at emu-russia/bomberman-nes",
    ),
    ("The tower", "The rules and floor layouts of Ruby Warrior, by Ryan Bates"),
    ("Version", env!("CARGO_PKG_VERSION")),
];

pub(super) fn plugin(app: &mut App) {
    Screen::Credits.runs(app, credits);
}

fn credits(mut ui: Ui) {
    let mut menu = ui.menu(120.0);
    ui.back_row(&mut menu);
    let lines = CREDITS.map(|(heading, words)| {
        column([small(heading).colour(palette::GOLD), small(words).width(260.0)])
    });
    ui.menu_page("Credits", lines, menu, 1);
}
