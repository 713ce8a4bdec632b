//! A campaign's ending under fireworks, and the credits that roll after it.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{go_on_hint, story::spawn_prose};
use crate::{
    app::{
        assets::{MonsterPose, Picture, TileArt, monster_look, palette},
        hud::cheering,
        saved::Settings,
        screens::{credits::credit_lines, world_map::Journey},
        session::Session,
        widgets::{
            big, bottom_bar, clip, column, fitted, full_window, monster_name, panel, picture, row,
            sized, small, text,
        },
        window::WindowSize,
    },
    sim::FPS,
};

/// In art pixels.
const SCENE: Vec2 = vec2(320.0, 96.0);
const NIGHT: Color = palette::rgb(0x141a3c);
const FIREWORKS: u8 = 5;
const SPARKS: u8 = 14;

/// The most monsters that take a bow.
const MOST_IN_CAST: usize = 40;

/// Which spark of which firework.
#[derive(Component)]
pub(super) struct Spark(u8, u8);

#[derive(Component)]
pub(super) struct Roll;

pub(super) fn spawn_ending(
    root: &mut ChildSpawnerCommands,
    session: &Session,
    settings: &Settings,
    words: &str,
) {
    let scene = Node {
        justify_content: JustifyContent::End,
        overflow: Overflow::clip(),
        ..sized(SCENE.x, SCENE.y)
    };
    root.spawn(panel()).with_children(|panel| {
        panel.spawn((scene, BackgroundColor(NIGHT))).with_children(|scene| {
            for firework in (0..FIREWORKS).filter(|_| settings.flashing) {
                let colour = BackgroundColor(palette::character_colour(firework + 2));
                let dot = Node { width: px(2), height: px(2), ..full_window() };
                (0..SPARKS)
                    .for_each(|nth| _ = scene.spawn((Spark(firework, nth), dot.clone(), colour)));
            }
            scene.spawn(Node { align_items: AlignItems::End, ..row(2.0) }).with_children(|crowd| {
                let seats: Vec<u8> = session.seats().take(8).collect();
                for (nth, &seat) in seats.iter().enumerate() {
                    crowd.spawn(cheering(session.character(seat), 2.0));
                    if nth == (seats.len() - 1) / 2 {
                        crowd.spawn(picture(Picture::Trophy { glint: false }));
                    }
                }
            });
            let ground = picture_row(Picture::Tile(session.theme(), TileArt::Border));
            scene.spawn(ground);
        });
        spawn_prose(panel, words);
        panel.spawn(go_on_hint());
    });
}

fn picture_row(tile: Picture) -> impl Bundle {
    let count = (SCENE.x / tile.size().x) as usize;
    (row(0.0), Children::spawn(SpawnIter((0..count).map(move |_| picture(tile)))))
}

/// Bursts each firework, lets it droop and fade, and bursts it again elsewhere.
pub(super) fn launch_fireworks(
    session: Res<Session>,
    mut sparks: Query<(&Spark, &mut Node, &mut BackgroundColor)>,
) {
    for (&Spark(firework, nth), mut node, mut colour) in &mut sparks {
        let clock =
            (session.beat() % 100_000) as f32 / (1.6 * FPS as f32) + f32::from(firework) * 0.37;
        // Irrational strides spread them evenly, with no need of dice.
        let burst = clock.floor() + f32::from(firework) * 7.0;
        let centre = vec2((burst * 0.618).fract(), 0.2 + 0.25 * (burst * 0.414).fract()) * SCENE;
        let life = clock.fract();
        let way = Vec2::from_angle(f32::from(nth) * TAU / f32::from(SPARKS));
        let at = (centre + way * 22.0 * life.sqrt() + Vec2::Y * 12.0 * life * life).round();
        (node.left, node.top) = (px(at.x), px(at.y));
        colour.0.set_alpha(1.0 - life * life);
    }
}

pub(super) fn spawn_credits(root: &mut ChildSpawnerCommands, session: &Session, journey: &Journey) {
    let heading = |words| (small(words), TextColor(palette::GOLD));
    root.spawn((full_window(), BackgroundColor(palette::INK)));
    let roll = Node { height: Val::Auto, top: percent(100), row_gap: px(14), ..full_window() };
    root.spawn((Roll, roll)).with_children(|roll| {
        roll.spawn((text(clip(&journey.name, 46).to_uppercase()), TextColor(palette::GOLD)));
        if !journey.author.is_empty() {
            roll.spawn(small(format!("By {}", clip(&journey.author, 60))));
        }
        roll.spawn(heading("Starring"));
        roll.spawn(cast_list()).with_children(|cast| {
            for seat in session.seats() {
                let name = small(clip(&session.seat_name(seat), 16));
                cast.spawn((part(), children![cheering(session.character(seat), 2.0), name]));
            }
        });
        roll.spawn(heading("With"));
        roll.spawn(cast_list()).with_children(|cast| {
            for kind in journey.cast().into_iter().take(MOST_IN_CAST) {
                let look = monster_look(&journey.config, &kind, MonsterPose::Standing);
                let side = if matches!(look.0, Picture::Boss { .. }) { 48.0 } else { 32.0 };
                let name = small(clip(&monster_name(&journey.config, &kind), 18));
                cast.spawn((part(), children![fitted(look, side), name]));
            }
            if let Some(rival) = &journey.campaign().rival {
                let name = small(clip(&rival.name, 18));
                cast.spawn((part(), children![cheering(rival.character, 2.0), name]));
            }
        });
        credit_lines().for_each(|line| _ = roll.spawn(line));
        roll.spawn(big("THE END"));
        roll.spawn(text("Thank you for playing"));
    });
    root.spawn((bottom_bar(), BackgroundColor(palette::INK), children![go_on_hint()]));
}

fn cast_list() -> Node {
    Node {
        width: px(360),
        flex_wrap: FlexWrap::Wrap,
        align_items: AlignItems::End,
        row_gap: px(8),
        ..row(0.0)
    }
}

fn part() -> Node {
    Node { width: px(90), ..column(2.0) }
}

/// Moves the credits up until their last words are in the middle, where they rest.
pub(super) fn roll_credits(
    (session, window): (Res<Session>, Res<WindowSize>),
    roll: Single<(&mut Node, &ComputedNode), With<Roll>>,
) {
    const REST: u32 = 3 * FPS;
    let (mut node, measured) = roll.into_inner();
    let Some(live) = session.live() else { return };
    let Some(length) = live.interlude().and_then(|page| page.length(true)) else { return };
    let done = (live.interludes.age as f32 / length.saturating_sub(REST) as f32).min(1.0);
    let (start, height) = (window.page().y * 0.8, measured.size().y / window.scale);
    let end = window.page().y / 2.0 + 20.0 - height;
    // On whole pixels of the window, so that the letters keep their shapes.
    node.top = px((start.lerp(end, done) * window.scale).round() / window.scale);
}
