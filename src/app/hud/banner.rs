//! The words across the field between bouts of play, and the scoreboard.

use bevy::prelude::*;

use super::bar::{round, wins};
use crate::{
    app::{
        art::{Frame, Pose, seat_colour},
        input::Nav,
        session::{GameEvent, Session},
        ui::{Canvas, El, Layer, big, clip, column, palette, panel, picture, row, small, text},
    },
    game::Game,
    sim::{EventKind, FPS, Phase, ReleaseSource},
};

/// How long a shout stays, and how long the last blast is left in view before the scoreboard.
const MOMENT: u64 = FPS as u64;

pub(super) fn show(
    session: Res<Session>,
    nav: Res<Nav>,
    mut events: MessageReader<GameEvent>,
    mut shout: Local<Option<(&'static str, u64)>>,
    mut canvas: ResMut<Canvas>,
) {
    let game = session.game();
    for GameEvent(event) in events.read() {
        *shout = match event.kind {
            EventKind::Begin { .. } => None,
            EventKind::Go => Some(("GO!", game.steps().saturating_sub(MOMENT / 2))),
            EventKind::Hurry => Some(("HURRY!", game.steps())),
            EventKind::Released { from: ReleaseSource::Timeout, .. } => {
                Some(("TIME UP!", game.steps()))
            }
            _ => *shout,
        };
    }
    let strip = |lines: Vec<El>| {
        column(lines)
            .gap(5.0)
            .pad(0.0, 8.0)
            .fill(palette::VEIL)
            .with(|node| node.width = percent(100))
    };
    let banner = match game.phase() {
        Phase::Intro => Some(strip(introduction(game))),
        Phase::Playing => shout
            .filter(|&(_, since)| (since..since + MOMENT).contains(&game.steps()))
            .map(|(words, _)| big(words)),
        Phase::Clear => Some(strip(vec![big(if game.stage().is_some_and(|stage| stage.bonus) {
            "TIME UP!"
        } else {
            "STAGE CLEAR!"
        })])),
        Phase::Ending => Some(strip(vec![
            big("THE LAST DOOR"),
            row(game.bombers().map(|b| {
                picture(Frame::Bomber {
                    seat: b.seat,
                    pose: Pose::Cheer((game.steps() / 14 % 2) as u32),
                })
                .size(vec2(32.0, 48.0))
            })),
            text("Daylight, at last."),
            small("Every stage is behind you. Thank you for playing."),
        ])),
        Phase::RoundOver if game.phase_age() > MOMENT * 3 / 4 => {
            let verdict = match game.rounds().last() {
                Some(&Some(seat)) => text(format!("{} takes the round", side_name(game, seat)))
                    .colour(seat_colour(seat)),
                _ => text("A draw"),
            };
            Some(panel(column([verdict, scoreboard(game)]).gap(6.0)))
        }
        _ => None,
    };
    let waiting =
        session.live().filter(|live| live.may_fast_forward() && live.humans() > 0).map(|live| {
            let words = if live.fast_forward {
                "Fast-forwarding..."
            } else if nav.on_pad {
                "A: fast-forward"
            } else {
                "Bomb key: fast-forward"
            };
            column([small(words).pad(4.0, 1.0).fill(palette::INK)]).pad(0.0, 2.0).bar(true)
        });
    canvas.show(Layer::Banner, column(banner.into_iter().chain(waiting)).full());
}

fn introduction(game: &Game) -> Vec<El> {
    let Some((stage, campaign)) = game.stage().zip(game.config().campaign()) else {
        return vec![big(format!("ROUND {}", round(game)))];
    };
    if stage.bonus {
        return vec![big("BONUS STAGE"), small("Nothing can hurt you. Blast all you can!")];
    }
    let label = campaign.stages[stage.number as usize - 1].label.as_deref();
    [big(format!("STAGE {}", stage.number))]
        .into_iter()
        .chain(label.map(|label| text(clip(label, 46))))
        .collect()
}

/// `P2`, or `Team 1` where seats share one.
pub(in crate::app) fn side_name(game: &Game, seat: u8) -> String {
    let team = game.bomber(seat).map(|bomber| bomber.team);
    match game.bombers().filter(|bomber| Some(bomber.team) == team).count() {
        1 => format!("P{seat}"),
        _ => format!("Team {}", team.unwrap_or(seat)),
    }
}

pub(in crate::app) fn scoreboard(game: &Game) -> El {
    let line = |bomber: crate::sim::BomberView| {
        let kills = bomber.tally.kills;
        let cells = [
            picture(Frame::Face { seat: bomber.seat, alive: true }),
            small(side_name(game, bomber.seat)).colour(seat_colour(bomber.seat)).width(28.0).left(),
            row(wins(&bomber, game, 5)).left().width(42.0),
            small(format!("{kills} kill{}", if kills == 1 { "" } else { "s" })).width(34.0).left(),
        ];
        row(cells).gap(4.0)
    };
    let lines: Vec<El> = game.bombers().map(line).collect();
    let per_column = if lines.len() > 4 { lines.len().div_ceil(2) } else { 4 };
    row(lines.chunks(per_column).map(|lines| column(lines.to_vec()))).top().gap(10.0)
}
