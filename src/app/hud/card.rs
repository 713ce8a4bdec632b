//! One player's card: face, team, name, wins or score, and powers.

use bevy::prelude::*;

use crate::{
    app::{
        assets::{Icon, Picture, palette},
        session::Session,
        view::CardSize,
        widgets::{clip_to_width, column, depicts, picture, row, shows, sized, small, text},
    },
    sim::{BomberView, config::Goal},
};

pub(super) fn spawn_card(
    parent: &mut ChildSpawnerCommands,
    session: &Session,
    seat: u8,
    size: CardSize,
) {
    let mut card = parent.spawn((
        Name::new(format!("Card {seat}")),
        sized(size.size().x, size.size().y),
        BackgroundColor(palette::PANEL),
    ));
    let name = |width| {
        (
            small(clip_to_width(&session.seat_name(seat), width)),
            TextColor(session.seat_colour(seat)),
        )
    };
    let from_left = |node: Node| Node { align_items: AlignItems::Start, width: px(50), ..node };
    match size {
        CardSize::Tall => {
            card.insert(Outline::new(px(1), px(-1), session.side_colour(seat))).insert(children![
                (
                    Node { height: px(21), ..row(2.0) },
                    children![
                        face(session, seat),
                        (
                            Node { width: px(44), ..from_left(column(0.0)) },
                            children![name(44), standing(session, seat, 5)],
                        ),
                    ],
                ),
                figures(seat, 3, 4.0),
                powers(seat, 7),
            ])
        }
        CardSize::Scoring => {
            let score = (text(""), about(seat, |it| it.tally.score.min(9_999_999_999).to_string()));
            let details = children![score, figures(seat, 3, 4.0), powers(seat, 9)];
            card.insert(children![(
                row(3.0),
                children![
                    (column(0.0), children![face(session, seat), name(19)]),
                    (Node { width: px(82), ..from_left(column(1.0)) }, details),
                ],
            )])
        }
        CardSize::Wide => {
            let heading = (row(3.0), children![name(26), standing(session, seat, 3)]);
            let details = children![heading, figures(seat, 3, 2.0), powers(seat, 6)];
            card.insert(children![(
                row(2.0),
                children![face(session, seat), (from_left(column(0.0)), details)],
            )])
        }
        CardSize::Narrow => {
            let beside = (column(0.0), children![name(21), standing(session, seat, 1)]);
            card.insert(children![
                (row(2.0), children![face(session, seat), beside]),
                figures(seat, 2, 1.0),
                powers(seat, 4),
            ])
        }
        CardSize::Tiny => {
            let heart = picture_of(seat, Picture::Icon(Icon::Heart), |bomber| {
                (bomber.spare_lives > 0).then_some(Picture::Icon(Icon::Heart))
            });
            let corner = Node {
                position_type: PositionType::Absolute,
                top: px(0),
                right: px(0),
                ..default()
            };
            card.insert(children![
                marked_face(session, seat, true),
                (
                    Node { margin: UiRect::top(px(1)), ..row(0.0) },
                    children![standing(session, seat, 1)]
                ),
                (corner, children![heart]),
            ])
        }
    };
}

/// Makes a text show something about the bomber in `seat`.
fn about(seat: u8, words: impl Fn(BomberView) -> String + Send + Sync + 'static) -> impl Bundle {
    shows(move |session: &Session| session.game().bomber(seat).map(&words).unwrap_or_default())
}

/// A picture that shows something about the bomber in `seat`, or is left out.
fn picture_of(
    seat: u8,
    like: Picture,
    look: impl Fn(BomberView) -> Option<Picture> + Send + Sync + 'static,
) -> impl Bundle {
    (picture(like), depicts(move |session: &Session| look(session.game().bomber(seat)?)))
}

/// With its team's badge on one corner and, if its name does not say, its bombs' number on the other.
pub(super) fn face(session: &Session, seat: u8) -> impl Bundle + use<> {
    marked_face(session, seat, session.seat_name(seat) != format!("P{seat}"))
}

fn marked_face(session: &Session, seat: u8, has_number: bool) -> impl Bundle + use<> {
    let character = session.character(seat);
    let look = move |bomber: BomberView| Some(Picture::Face { character, alive: bomber.alive() });
    let corner =
        Node { position_type: PositionType::Absolute, left: px(-2), bottom: px(-3), ..default() };
    let number =
        (Node { left: px(9), ..corner.clone() }, children![picture(Picture::SeatNumber(seat))]);
    let number = has_number.then_some(number);
    let badge = (corner, children![picture(Picture::TeamBadge(session.team(seat)))]);
    let badge = session.has_teams().then_some(badge);
    (
        picture_of(seat, session.face(seat, true), look),
        Children::spawn((SpawnIter(badge.into_iter()), SpawnIter(number.into_iter()))),
    )
}

/// Wins and a goal's points in a battle, and the score in a campaign. Where there is room for only
/// one of them, the points matter more.
fn standing(session: &Session, seat: u8, most_stars: u32) -> impl Bundle + use<> {
    let has_points = session.goal().is_some_and(|goal| goal != Goal::Survival);
    let is_roomy = most_stars >= 5;
    let stars = match has_points {
        true => (is_roomy && !session.is_one_round()).then(|| wins(session, seat, 1)),
        false => Some(wins(session, seat, most_stars)),
    };
    let score = (small(""), TextColor(palette::TEXT), about(seat, |it| it.tally.score.to_string()));
    let score = (session.goal().is_none() && most_stars > 1).then_some(score);
    let points = || {
        (
            TextColor(palette::GOLD),
            shows(move |session: &Session| session.side_points(seat).to_string()),
        )
    };
    let large_points = (has_points && is_roomy).then(|| (text(""), points()));
    let small_points = (has_points && !is_roomy).then(|| (small(""), points()));
    (
        row(if has_points { 5.0 } else { 0.0 }),
        Children::spawn((
            SpawnIter(large_points.into_iter()),
            SpawnIter(small_points.into_iter()),
            SpawnIter(stars.into_iter()),
            SpawnIter(score.into_iter()),
        )),
    )
}

/// A star for each win that the match takes, or a count where they would not fit.
pub(super) fn wins(session: &Session, seat: u8, most_stars: u32) -> impl Bundle + use<> {
    let needed = session.game().config().battle().map_or(0, |battle| battle.wins);
    let fits = needed <= most_stars;
    let stars = (0..if fits { needed } else { 1 }).map(move |nth| {
        picture_of(seat, Picture::Icon(Icon::Star), move |bomber| {
            Some(Picture::Icon(if nth < bomber.tally.wins { Icon::Star } else { Icon::NoStar }))
        })
    });
    let count = (!fits).then(|| (small(""), about(seat, |bomber| bomber.tally.wins.to_string())));
    (
        Node { height: px(8), ..row(0.0) },
        Children::spawn((SpawnIter(stars), SpawnIter(count.into_iter()))),
    )
}

/// The first `count` of bombs, range and speed.
fn figures(seat: u8, count: usize, gap: f32) -> impl Bundle {
    let figure = move |(nth, icon): (usize, Icon)| {
        let value = about(seat, move |BomberView { loadout, .. }| {
            [loadout.bombs, loadout.range, loadout.speed.saturating_add(1)][nth].to_string()
        });
        let value = (small(""), TextColor(palette::TEXT), value);
        (row(1.0), children![picture(Picture::Icon(icon)), value])
    };
    let figures = [Icon::Bomb, Icon::Fire, Icon::Speed].into_iter().enumerate().take(count);
    (Node { height: px(8), ..row(gap) }, Children::spawn(SpawnIter(figures.map(figure))))
}

/// Room for `count` icons of what the bomber has.
fn powers(seat: u8, count: usize) -> impl Bundle {
    let slot = move |nth| {
        picture_of(seat, Picture::Icon(Icon::Kick), move |bomber| {
            held_powers(&bomber).nth(nth).map(Picture::Icon)
        })
    };
    (Node { height: px(8), ..row(0.0) }, Children::spawn(SpawnIter((0..count).map(slot))))
}

/// From those that matter most to the other players.
fn held_powers(bomber: &BomberView) -> impl Iterator<Item = Icon> + use<> {
    let loadout = bomber.loadout;
    let all = [
        (bomber.sickness.is_some(), Icon::Skull),
        (bomber.spare_lives > 0, Icon::Heart),
        (bomber.spare_lives > 1, Icon::Heart),
        (bomber.spare_lives > 2, Icon::Heart),
        (loadout.remote, Icon::Remote),
        (loadout.mine, Icon::Mine),
        (loadout.throw, Icon::Throw),
        (loadout.line, Icon::Line),
        (loadout.power, Icon::Power),
        (loadout.kick, Icon::Kick),
        (loadout.punch, Icon::Punch),
        (loadout.pierce, Icon::Pierce),
        (loadout.rubber, Icon::Rubber),
        (loadout.wallpass, Icon::Wallpass),
        (loadout.bombpass, Icon::Bombpass),
        (loadout.flamepass, Icon::Flamepass),
        (loadout.mount, Icon::Mount),
    ];
    all.into_iter().filter_map(|(is_held, icon)| is_held.then_some(icon))
}
