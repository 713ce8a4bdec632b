//! The notices, at the foot of the window.

use bevy::prelude::*;

use super::{Layer, TRANSPORT_HEIGHT, bottom_bar, clip, column, small};
use crate::app::{assets::palette, notices::Notices, state::AppSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(AppSystems::Describe));
}

/// The box that the notices are in, with the lines that it was spawned for.
#[derive(Component, PartialEq)]
struct NoticeBoard(Vec<(String, Color)>);

/// Replaces the board when the notices are no longer those on it.
fn show(
    notices: Res<Notices>,
    board: Option<Single<(Entity, &NoticeBoard)>>,
    mut commands: Commands,
) {
    let lines: Vec<_> = notices.lines().map(|(words, colour)| (clip(words, 300), colour)).collect();
    match board.as_deref() {
        Some((_, board)) if board.0 == lines => return,
        Some(&(entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    if lines.is_empty() {
        return;
    }
    let line = |(words, colour): (String, Color)| {
        (small(words), TextColor(colour), Node { max_width: px(360), ..default() })
    };
    // A game may be going on behind it, so it can be seen through.
    let plate = Node { padding: UiRect::axes(px(5), px(2)), ..column(0.0) };
    let texts = Children::spawn(SpawnIter(lines.clone().into_iter().map(line)));
    commands.spawn((
        Name::new("Notices"),
        NoticeBoard(lines),
        Layer::Notices,
        // Clear of the bar that the editor and the playbacks have there.
        Node { padding: UiRect::bottom(px(TRANSPORT_HEIGHT + 2.0)), ..bottom_bar() },
        Pickable::IGNORE,
        children![(plate, BackgroundColor(palette::VEIL), Pickable::IGNORE, texts)],
    ));
}
