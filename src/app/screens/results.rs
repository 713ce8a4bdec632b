//! The winner's screen, and game over.

use bevy::prelude::*;

use super::{Screen, password::grouped};
use crate::{
    app::{
        art::{Frame, Pose, seat_colour},
        hud::{scoreboard, side_name},
        saved::Scores,
        session::Sessions,
        ui::{El, Ui, big, column, palette, panel, picture, row, small, text},
    },
    game::Game,
    sim::{FPS, Phase},
};

/// Frames for which presses are ignored, as someone is usually still hammering the bomb button.
const DEAF: u64 = FPS as u64 / 2;

pub(super) fn plugin(app: &mut App) {
    Screen::Results.runs(app, results);
}

fn results(mut ui: Ui, mut sessions: Sessions) {
    let Some(live) = sessions.current.live() else { return };
    let (game, is_battle) = (&live.game, live.game.stage().is_none());
    ui.nav.confirm &= game.phase_age() > DEAF;
    let mut menu = ui.menu(176.0);
    let (summary, again) = match game.winner() {
        Some(seat) => (victory(game, seat), menu.button("Rematch").then(|| live.setup.clone())),
        None => {
            let lost_on = game.stage().filter(|_| game.phase() == Phase::GameOver);
            let stage = lost_on.map_or(1, |stage| stage.number);
            let again = menu.button(&format!("Play stage {stage}")).then(|| live.play_again());
            (game_over(game, sessions.scores()), again)
        }
    };
    if again.is_some_and(|setup| sessions.play(setup)) {
        ui.route.jump(Screen::Playing);
    }
    if !is_battle {
        ui.link(&mut menu, "High scores", Screen::Scores);
    } else if menu.button("Lobby") {
        ui.route.jump(Screen::Lobby);
    }
    if menu.button("Title") || ui.nav.back {
        ui.route.jump(Screen::Title);
    }
    let menu = ui.finish(menu, 3);
    ui.page(panel(column([summary, menu]).gap(6.0)));
}

fn victory(game: &Game, seat: u8) -> El {
    let team = game.bomber(seat).map(|bomber| bomber.team);
    let pose = Pose::Cheer((game.steps() / 14 % 2) as u32);
    let winners = game.bombers().filter(|bomber| Some(bomber.team) == team);
    let cheering = winners
        .map(|bomber| picture(Frame::Bomber { seat: bomber.seat, pose }).size(vec2(32.0, 48.0)));
    let name =
        big(format!("{} WINS!", side_name(game, seat).to_uppercase())).colour(seat_colour(seat));
    column([name, row(cheering), scoreboard(game)]).gap(4.0)
}

fn game_over(game: &Game, scores: &Scores) -> El {
    let points = game.bombers().fold(0u64, |sum, bomber| sum.saturating_add(bomber.tally.score));
    let lost = game.phase() == Phase::GameOver;
    let rank = scores.0.iter().position(|score| score.points == points);
    let mut lines = vec![
        if lost { big("GAME OVER").colour(palette::BAD) } else { big("ALL CLEAR!") },
        text(format!("{points} points")),
    ];
    lines.extend(rank.map(|rank| {
        small(format!("Number {} in the high scores", rank + 1)).colour(palette::GOOD)
    }));
    if let Some(password) = game.password().filter(|_| lost) {
        lines.push(
            column([small("Password"), text(grouped(&password.to_string())).colour(palette::GOLD)])
                .gap(3.0),
        );
    }
    column(lines).gap(7.0).pad(0.0, 4.0)
}
