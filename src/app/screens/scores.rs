//! The high scores.

use bevy::{prelude::*, ui_widgets::observe};

use crate::app::{
    assets::palette,
    saved::{LONGEST_NAME, LastScore, Score, Scores, TOP_SCORES},
    state::{Route, Screen},
    widgets::{
        Named, Spelling, back_row, cell, clip, column, link, menu, naming_page, page, row, small,
        text, titled,
    },
};
use crate::level::text::printable;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Scores), spawn_scores)
        .add_systems(OnEnter(Screen::SignScore), spawn_signing);
}

fn spawn_scores(scores: Res<Scores>, last: Res<LastScore>, mut commands: Commands) {
    let lines: Vec<_> = scores.0.iter().zip(1..=TOP_SCORES).map(line).collect();
    let none = lines.is_empty().then(|| {
        let words = small("No scores yet. Play the campaign to set one.");
        (words, Node { margin: UiRect::all(px(10)), ..default() })
    });
    let table =
        (column(0.0), Children::spawn((SpawnIter(lines.into_iter()), SpawnIter(none.into_iter()))));
    let sign = last
        .0
        .as_ref()
        .filter(|last| scores.0.contains(last))
        .map(|_| link("Sign your score", Screen::SignScore));
    let rows = Children::spawn((Spawn(back_row()), SpawnIter(sign.into_iter())));
    commands.spawn((
        page("High scores"),
        DespawnOnExit(Screen::Scores),
        children![titled("High scores", children![table, (menu(144.0), rows)])],
    ));
}

fn line((score, rank): (&Score, usize)) -> impl Bundle + use<> {
    let points = text(format!("{rank:>2} {:>11}", score.points.min(99_999_999_999)));
    let colour = if rank == 1 { palette::GOLD } else { palette::TEXT };
    let details = format!(
        "Stage {}, {}, {}",
        score.stage,
        clip(&score.difficulty, 8),
        clip(&score.campaign, 18)
    );
    (
        Node { height: px(13), ..row(8.0) },
        children![
            (points, TextColor(colour)),
            cell(
                80.0,
                Justify::Left,
                (text(clip(&printable(&score.name), LONGEST_NAME)), TextColor(colour))
            ),
            cell(166.0, Justify::Left, small(details))
        ],
    )
}

fn spawn_signing(mut commands: Commands) {
    commands.insert_resource(Spelling::of_at_most(LONGEST_NAME));
    commands.spawn((naming_page("Your name"), DespawnOnExit(Screen::SignScore), observe(sign)));
}

/// Names the last score, and shows it in the table.
fn sign(
    named: On<Named>,
    mut last: ResMut<LastScore>,
    mut scores: ResMut<Scores>,
    mut route: Route,
) {
    if let Some(listed) = scores.0.iter_mut().find(|score| Some(&**score) == last.0.as_ref()) {
        listed.name.clone_from(&named.name);
        last.0 = Some(listed.clone());
    }
    route.back();
    if !route.is_at(Screen::Scores) {
        route.open(Screen::Scores);
    }
}
