//! Who has just killed whom, along the top of the arena.

use bevy::prelude::*;

use crate::{
    app::{
        assets::{Icon, Picture, palette},
        session::{Kill, Session},
        state::AppSystems,
        view::Layout,
        widgets::{Layer, clip, picture, row, small, top_bar},
        window::WindowSize,
    },
    sim::{Cause, FPS, Phase},
};

/// The frames for which a kill is shown.
const NEWS: u64 = 7 * FPS as u64 / 2;
const MOST_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, respawn_feed.in_set(AppSystems::Describe));
}

/// The root, with the kills that it was spawned for.
#[derive(Component)]
struct Feed(Vec<Kill>);

/// It goes by the chronicle and not by events, so that a replay can seek.
fn news(session: &Session) -> Vec<Kill> {
    let (game, kills) = (session.game(), &session.chronicle().kills);
    let past = &kills[..kills.partition_point(|kill| kill.step <= game.steps())];
    let is_fresh = |kill: &&Kill| game.steps() < kill.step + NEWS && game.phase() != Phase::Intro;
    let newest: Vec<Kill> = past.iter().rev().take(MOST_SHOWN).filter(is_fresh).copied().collect();
    newest.into_iter().rev().collect()
}

fn respawn_feed(
    (session, layout, window): (Res<Session>, Res<Layout>, Res<WindowSize>),
    feed: Option<Single<(Entity, &Feed)>>,
    mut commands: Commands,
) {
    let kills = if layout.panels.is_some() { news(&session) } else { Vec::new() };
    match feed.as_deref() {
        Some((_, feed)) if feed.0 == kills && !layout.is_changed() => return,
        Some(&(entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    if kills.is_empty() {
        return;
    }
    let top = px((layout.room.min.y / window.scale).round() + 1.0);
    let node = Node { top, flex_direction: FlexDirection::Row, column_gap: px(3), ..top_bar() };
    let root = (Name::new("Kills"), Feed(kills.clone()), Layer::Popups, node, Pickable::IGNORE);
    commands.spawn(root).with_children(|feed| {
        for kill in &kills {
            let plate = Node { padding: UiRect::axes(px(3), px(1)), ..row(2.0) };
            feed.spawn((plate, BackgroundColor(palette::VEIL)))
                .with_children(|plate| tell(plate, kill, &session));
        }
    });
}

fn tell(plate: &mut ChildSpawnerCommands, kill: &Kill, session: &Session) {
    let name =
        |seat| (small(clip(&session.seat_name(seat), 8)), TextColor(session.seat_colour(seat)));
    if let Some(killer) = kill.by.filter(|&killer| killer != kill.victim) {
        plate.spawn(name(killer));
        plate.spawn(picture(Picture::Icon(Icon::Fire)));
        plate.spawn(name(kill.victim));
        return;
    }
    plate.spawn(name(kill.victim));
    plate.spawn(small(match kill.cause {
        Cause::Flame if kill.by.is_some() => "own goal",
        Cause::Flame => "blown up",
        Cause::Monster => "eaten",
        Cause::Crushed => "crushed",
        Cause::Fell => "fell",
    }));
}
