//! The credits.

use bevy::prelude::*;

use crate::app::{
    assets::palette,
    state::Screen,
    widgets::{back_row, column, menu, page, paragraph, small, titled},
};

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
    app.add_systems(OnEnter(Screen::Credits), spawn_credits);
}

pub(super) fn credit_lines() -> impl Iterator<Item = impl Bundle> {
    CREDITS.into_iter().map(|(heading, words)| {
        (
            column(0.0),
            children![
                (small(heading), TextColor(palette::GOLD)),
                (small(words), paragraph(260.0, Justify::Center)),
            ],
        )
    })
}

fn spawn_credits(mut commands: Commands) {
    let body =
        Children::spawn((SpawnIter(credit_lines()), Spawn((menu(120.0), children![back_row()]))));
    commands.spawn((
        page("Credits"),
        DespawnOnExit(Screen::Credits),
        children![titled("Credits", body)],
    ));
}
