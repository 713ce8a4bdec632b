//! A campaign's opening, and the story before a stage.

use bevy::prelude::*;

use super::go_on_hint;
use crate::app::{
    assets::{Picture, Pose, palette},
    screens::world_map::{Journey, spawn_leg},
    session::Session,
    widgets::{clip, fitted, panel, paragraph, prose, row, small, text},
};

const WIDTH: f32 = 320.0;

/// The longest words that fit the page in the larger font.
const SHORT: usize = 260;

/// The most monsters that are pictured over a story.
const MOST_MONSTERS: usize = 6;

/// Words to be read at leisure, as large as there is room for.
pub(super) fn spawn_prose(parent: &mut ChildSpawnerCommands, words: &str) {
    if words.chars().count() <= SHORT {
        parent.spawn((prose(words), paragraph(WIDTH, Justify::Center)));
    } else {
        parent.spawn((small(words), TextColor(palette::TEXT), paragraph(WIDTH, Justify::Center)));
    }
}

pub(super) fn spawn_opening(
    root: &mut ChildSpawnerCommands,
    session: &Session,
    journey: &Journey,
    words: &str,
) {
    root.spawn(panel()).with_children(|panel| {
        panel.spawn((text(clip(&journey.name, 38).to_uppercase()), TextColor(palette::GOLD)));
        panel.spawn(row(2.0)).with_children(|heroes| {
            for character in session.seats().take(8).map(|seat| session.character(seat)) {
                let hero = Picture::Bomber { character, pose: Pose::STANDING };
                heroes.spawn(fitted((hero, Color::WHITE), 48.0));
            }
        });
        spawn_prose(panel, words);
        panel.spawn(go_on_hint());
    });
}

pub(super) fn spawn_story(
    root: &mut ChildSpawnerCommands,
    journey: &Journey,
    stage: u32,
    words: &str,
) {
    root.spawn(panel()).with_children(|panel| {
        panel.spawn((text(clip(&journey.stage_title(stage), 38)), TextColor(palette::GOLD)));
        panel.spawn(row(6.0)).with_children(|enemies| {
            for look in journey.enemies(stage).take(MOST_MONSTERS) {
                let side = if matches!(look.0, Picture::Monster { .. } | Picture::OwnMonster(..)) {
                    32.0
                } else {
                    48.0
                };
                enemies.spawn(fitted(look, side));
            }
        });
        spawn_prose(panel, words);
        spawn_leg(panel, journey, journey.leg_of(stage), stage);
        panel.spawn(go_on_hint());
    });
}
