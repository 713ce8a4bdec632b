//! The high scores.

use bevy::prelude::*;

use crate::app::{
    assets::palette,
    saved::{Score, Scores, TOP_SCORES},
    state::Screen,
    widgets::{back_row, cell, clip, column, menu, page, row, small, text, titled},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Scores), spawn_scores);
}

fn spawn_scores(scores: Res<Scores>, mut commands: Commands) {
    let lines: Vec<_> = scores.0.iter().zip(1..=TOP_SCORES).map(line).collect();
    let none = lines.is_empty().then(|| {
        let words = small("No scores yet. Play the campaign to set one.");
        (words, Node { margin: UiRect::all(px(10)), ..default() })
    });
    let table =
        (column(0.0), Children::spawn((SpawnIter(lines.into_iter()), SpawnIter(none.into_iter()))));
    commands.spawn((
        page("High scores"),
        DespawnOnExit(Screen::Scores),
        children![titled("High scores", children![table, (menu(120.0), children![back_row()])])],
    ));
}

fn line((score, rank): (&Score, usize)) -> impl Bundle + use<> {
    let points = text(format!("{rank:>2} {:>11}", score.points.min(99_999_999_999)));
    let colour = if rank == 1 { palette::GOLD } else { palette::TEXT };
    let details = format!(
        "Stage {}, {}, {}",
        score.stage,
        clip(&score.difficulty, 8),
        clip(&score.campaign, 22)
    );
    (
        Node { height: px(13), ..row(10.0) },
        children![(points, TextColor(colour)), cell(180.0, Justify::Left, small(details))],
    )
}
