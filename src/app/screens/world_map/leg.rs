//! A line of the map: a world's stages as stops along a path.

use bevy::prelude::*;

use super::{Journey, journey::Leg};
use crate::app::{
    assets::{Icon, Picture, item_look, palette},
    widgets::{cell, clip, item_name, paragraph, picture, row, secret_hint, sized, small, tinted},
};

/// On the stop of this stage.
#[derive(Component)]
pub(super) struct Stop(pub u32);

/// The world's name, and then its stops, with the stage `here` framed.
pub(in crate::app::screens) fn spawn_leg(
    parent: &mut ChildSpawnerCommands,
    journey: &Journey,
    leg: &Leg,
    here: u32,
) {
    let [ground, ..] = palette::theme_colours(journey.theme(*leg.stages.start()));
    let is_reached = *leg.stages.start() <= journey.reached;
    let line = Node {
        height: px(24),
        padding: UiRect::horizontal(px(5)),
        justify_content: JustifyContent::Start,
        ..row(0.0)
    };
    let backing = ground.mix(&palette::INK, if is_reached { 0.55 } else { 0.88 });
    parent.spawn((line, BackgroundColor(backing))).with_children(|line| {
        let colour = if is_reached { palette::TEXT } else { palette::DIM };
        line.spawn(cell(88.0, Justify::Left, (small(clip(&leg.title, 34)), TextColor(colour))));
        for stage in leg.stages.clone() {
            if stage > *leg.stages.start() {
                let colour = if stage <= journey.reached { palette::GOLD } else { palette::EDGE };
                line.spawn((sized(14.0, 2.0), BackgroundColor(colour)));
            }
            spawn_stop(line, journey, stage, stage == here);
        }
    });
}

/// A tile of the stage's theme with its number, and in its corners a star if it is cleared, a skull
/// for a boss, and a gem for a secret found.
fn spawn_stop(line: &mut ChildSpawnerCommands, journey: &Journey, stage: u32, is_here: bool) {
    let is_reached = stage <= journey.reached;
    let tile = journey.ground(stage);
    let shade =
        if is_reached { Color::srgb(0.75, 0.75, 0.75) } else { Color::srgb(0.3, 0.3, 0.35) };
    let frame = match is_here {
        true => Outline::new(px(2), px(0), palette::TEXT),
        false => Outline::new(px(1), px(0), palette::INK),
    };
    let corner = |left: i32, top: i32, icon| {
        let place = Node {
            position_type: PositionType::Absolute,
            left: px(left),
            top: px(top),
            ..default()
        };
        (place, Pickable::IGNORE, children![picture(Picture::Icon(icon))])
    };
    let mut stop = line.spawn((Stop(stage), tinted((tile, shade)), frame));
    stop.insert(Pickable::default()).with_children(|stop| {
        let colour = if is_reached { palette::TEXT } else { palette::DIM };
        stop.spawn((small(stage.to_string()), TextColor(colour)));
        if journey.is_cleared(stage) {
            stop.spawn(corner(12, -3, Icon::Star));
        }
        if journey.has_boss(stage) {
            stop.spawn(corner(-4, -3, Icon::Skull));
        }
        if journey.record(stage).secret {
            stop.spawn(corner(12, 11, Icon::Flamepass));
        }
    });
}

/// The stage's secret if it has one: its prize once found, and until then a hint.
pub(in crate::app::screens) fn spawn_secret(
    parent: &mut ChildSpawnerCommands,
    journey: &Journey,
    stage: u32,
) {
    let Some(secret) = journey.stage(stage).secret else { return };
    if journey.record(stage).secret {
        let words = format!("Secret found: {}", item_name(&journey.config, &secret.prize()));
        let prize = tinted(item_look(&journey.config, &secret.prize(), false));
        parent.spawn((row(3.0), children![prize, (small(words), TextColor(palette::GOOD))]));
    } else {
        let words =
            format!("A secret is still hidden here. Hint: {}.", secret_hint(secret).to_lowercase());
        parent.spawn((small(words), paragraph(272.0, Justify::Center)));
    }
}
