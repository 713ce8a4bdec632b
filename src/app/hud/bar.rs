//! The bar across the top: the clock, and each bomber's wins and powers.

use bevy::prelude::*;

use super::HEIGHT;
use crate::{
    app::{
        art::{Frame, Icon, seat_colour},
        session::Session,
        ui::{Canvas, El, Layer, clock, column, palette, picture, row, small, stat, text},
    },
    game::{Game, StageView},
    sim::{BomberView, FPS},
};

pub(super) fn show(session: Res<Session>, mut canvas: ResMut<Canvas>) {
    let game = session.game();
    let count = game.config().seats.len();
    let mut cards: Vec<El> = game
        .bombers()
        .map(|bomber| card(&bomber, game, count > if game.stage().is_some() { 2 } else { 4 }))
        .collect();
    match game.stage() {
        Some(stage) => cards.push(campaign_status(game, stage, count > 5)),
        None => cards.insert(
            count.div_ceil(2),
            column([time(game), small(format!("Round {}", round(game))).colour(palette::DIM)])
                .gap(2.0),
        ),
    }
    let content = row(cards).spread().width(394.0).height(HEIGHT - 1.0);
    let rule = row([]).fill(palette::EDGE).height(1.0).with(|node| node.width = percent(100));
    canvas.show(Layer::Hud, column([content, rule]).fill(palette::PANEL).bar(false));
}

pub(super) fn round(game: &Game) -> usize {
    let scored =
        matches!(game.phase(), crate::sim::Phase::RoundOver | crate::sim::Phase::MatchOver);
    game.rounds().len() + usize::from(!scored)
}

fn time(game: &Game) -> El {
    let hurried = game.time_left().is_some_and(|left| left <= 20 * FPS)
        || game.coming_blocks().next().is_some();
    text(game.time_left().map_or("-:--".into(), |left| clock(left.into()))).colour(if hurried {
        palette::BAD
    } else {
        palette::TEXT
    })
}

/// A star for each win that the match takes, or a count where they would not fit.
pub(super) fn wins(bomber: &BomberView, game: &Game, most_stars: u32) -> Option<El> {
    let needed = game.config().battle()?.wins;
    let star =
        |nth| picture(Frame::Icon(if nth < bomber.tally.wins { Icon::Star } else { Icon::NoStar }));
    Some(if needed <= most_stars {
        row((0..needed).map(star))
    } else {
        stat(Icon::Star, bomber.tally.wins)
    })
}

fn card(bomber: &BomberView, game: &Game, narrow: bool) -> El {
    let loadout = bomber.loadout;
    let powers = [
        (bomber.sickness.is_some(), Icon::Skull),
        (bomber.spare_lives > 0, Icon::Heart),
        (loadout.remote, Icon::Remote),
        (loadout.kick, Icon::Kick),
        (loadout.punch, Icon::Punch),
        (loadout.pierce, Icon::Pierce),
        (loadout.wallpass, Icon::Wallpass),
        (loadout.bombpass, Icon::Bombpass),
        (loadout.flamepass, Icon::Flamepass),
    ];
    let powers =
        powers.into_iter().filter(|&(held, _)| held).map(|(_, icon)| picture(Frame::Icon(icon)));
    let powers = row(powers.take(if narrow { 4 } else { 8 })).height(8.0);
    let face = picture(Frame::Face { seat: bomber.seat, alive: bomber.alive() });
    let stats = [
        (Icon::Bomb, loadout.bombs),
        (Icon::Fire, loadout.range),
        (Icon::Speed, loadout.speed + 1),
    ]
    .map(|(icon, n)| stat(icon, n));
    if narrow {
        let [bombs, range, _] = stats;
        let top = row([face].into_iter().chain(wins(bomber, game, 1)))
            .height(14.0)
            .with(|node| node.align_items = AlignItems::End);
        return column([top, row([bombs, range]).gap(1.0), powers])
            .width(if game.stage().is_some() { 33.0 } else { 38.0 });
    }
    let name = small(format!("P{}", bomber.seat)).colour(seat_colour(bomber.seat));
    let headline = wins(bomber, game, 7)
        .unwrap_or_else(|| text(bomber.tally.score.min(9_999_999_999).to_string()));
    let details = column([headline, row(stats).gap(4.0), powers]).left().gap(1.0);
    row([column([face, name]), details]).left().gap(3.0).width(if game.stage().is_some() {
        100.0
    } else {
        84.0
    })
}

fn campaign_status(game: &Game, stage: StageView, narrow: bool) -> El {
    let monsters = game.monsters().filter(|monster| monster.dead_for.is_none()).count();
    let title = if stage.bonus { "Bonus".into() } else { format!("Stage {}", stage.number) };
    if narrow {
        return column([
            small(title),
            time(game),
            row([stat(Icon::Heart, stage.lives), stat(Icon::Monster, monsters)]).gap(4.0),
        ])
        .gap(1.0);
    }
    let figure = |icon, value: El| row([picture(Frame::Icon(icon)), value]).gap(3.0);
    let figures = [
        figure(Icon::Monster, text(monsters.to_string())),
        figure(Icon::Heart, text(stage.lives.to_string())),
        figure(Icon::Clock, time(game)),
    ];
    let exit = stage.door_open.then(|| small("The exit is open!").colour(palette::GOOD));
    let heading = row(exit.into_iter().chain([text(title.to_uppercase()).colour(palette::GOLD)]))
        .gap(8.0)
        .height(9.0);
    column([heading, row(figures).gap(10.0)])
        .gap(4.0)
        .with(|node| node.align_items = AlignItems::End)
}
