//! The end of a match or a cup: who won, the podium, and everyone's standing.

use bevy::prelude::*;

use crate::{
    app::{
        assets::{Picture, Pose, Prop, palette},
        hud::cheering,
        saved::Settings,
        session::{Evening, Live, Session},
        widgets::{
            big, capital, cell, clip, clip_to_width, column, depicts, full_window, picture,
            points_unit, row, sized, small, text,
        },
    },
    sim::config::Goal,
};

pub(super) const PODIUM: Vec2 = vec2(168.0, 118.0);
const STEP_WIDTH: f32 = 54.0;
const CONFETTI: u8 = 28;

/// Each seat's place: in the cup once that is over, and else in the match.
fn places(live: &Live) -> Vec<usize> {
    live.cup_places().filter(|_| live.ends_a_cup()).unwrap_or_else(|| live.places())
}

fn seats_in(place: usize, places: &[usize]) -> Vec<u8> {
    (1..).zip(places).filter(|&(_, &own)| own == place).map(|(seat, _)| seat).collect()
}

fn is_lost(live: &Live) -> bool {
    live.game.winner().is_none() && !live.ends_a_cup()
}

pub(super) fn spawn_heading(panel: &mut ChildSpawnerCommands, session: &Session, live: &Live) {
    let winners = seats_in(1, &places(live));
    let (seat, is_holdout) = (winners[0], session.goal() == Some(Goal::Holdout));
    let is_one_side = winners.len() == 1
        || (session.has_teams()
            && winners.iter().all(|&it| session.team(it) == session.team(seat)));
    let (words, colour) = match (is_lost(live), is_holdout && !live.ends_a_cup(), is_one_side) {
        (true, ..) => ("OVERRUN!".into(), palette::BAD),
        (_, true, _) => ("YOU HELD OUT!".into(), palette::GOOD),
        (.., true) if live.ends_a_cup() => (
            format!("{} WINS THE CUP!", clip(&session.side_name(seat), 10).to_uppercase()),
            session.side_colour(seat),
        ),
        (.., true) => (
            format!("{} WINS!", clip(&session.side_name(seat), 14).to_uppercase()),
            session.side_colour(seat),
        ),
        _ => ("THE CUP IS SHARED!".into(), palette::GOLD),
    };
    panel.spawn(column(2.0)).with_children(|heading| {
        heading.spawn(row(6.0)).with_children(|line| {
            if session.has_teams() && is_one_side {
                line.spawn((
                    Picture::TeamBadge(session.team(seat)),
                    ImageNode::default(),
                    sized(20.0, 20.0),
                ));
            }
            line.spawn((big(words), TextColor(colour)));
        });
        if let Some(wave) = live.game.waves().filter(|_| is_lost(live)) {
            heading.spawn(small(format!("You lasted until wave {wave}")));
        }
        if let Some(cup) = live.setup.cup.as_ref().map(|run| &run.standing) {
            let (name, length) = (clip(&cup.name, 24), cup.matches.len());
            heading.spawn(small(match cup.matches.get(cup.index + 1) {
                None => format!("{name}: the final standings"),
                Some((arena, goal, _)) => {
                    let (played, arena, goal) = (cup.index + 1, clip(arena, 20), goal.name());
                    format!("{name}: match {played} of {length}. Next: {goal} on {arena}")
                }
            }));
        }
    });
}

/// Three steps, with the winners in the middle under the trophy. A lost holdout has graves instead.
pub(super) fn spawn_podium(
    parent: &mut ChildSpawnerCommands,
    session: &Session,
    live: &Live,
    settings: &Settings,
) {
    let stage = Node {
        width: px(PODIUM.x),
        height: px(PODIUM.y),
        overflow: Overflow::clip(),
        align_items: AlignItems::End,
        ..row(0.0)
    };
    parent.spawn((stage, BackgroundColor(palette::INK))).with_children(|stage| {
        if is_lost(live) {
            let graves = Node { flex_wrap: FlexWrap::Wrap, ..row(0.0) };
            let scale = if session.seats().count() > 3 { 1.0 } else { 2.0 };
            let grave = move |_| {
                (
                    Picture::Prop(Prop::Gravestone),
                    ImageNode::default(),
                    sized(24.0 * scale, 24.0 * scale),
                )
            };
            let graves = Node { width: px(PODIUM.x), align_self: AlignSelf::Center, ..graves };
            stage.spawn((graves, Children::spawn(SpawnIter(session.seats().map(grave)))));
            return;
        }
        // The trophy and the confetti wait for the cup's end.
        let is_mid_cup = live.setup.cup.is_some() && !live.ends_a_cup();
        if settings.flashing && !is_mid_cup {
            for nth in 0..CONFETTI {
                let node = Node { width: px(2), height: px(2), ..full_window() };
                stage.spawn((
                    Confetto(nth),
                    node,
                    BackgroundColor(palette::character_colour(nth % 9 + 1)),
                ));
            }
        }
        let places = places(live);
        for (place, height) in [(2, 16.0), (1, 22.0), (3, 11.0)] {
            let seats = seats_in(place, &places);
            stage.spawn(Node { width: px(STEP_WIDTH), ..column(0.0) }).with_children(|step| {
                if place == 1 && is_mid_cup {
                    step.spawn(picture(Picture::Prop(Prop::Medal)));
                } else if place == 1 {
                    let flashes = settings.flashing;
                    let glints = move |it: &Session| {
                        Some(Picture::Trophy { glint: flashes && it.beat() % 60 < 12 })
                    };
                    step.spawn((picture(Picture::Trophy { glint: false }), depicts(glints)));
                }
                step.spawn(row(0.0))
                    .with_children(|crowd| spawn_crowd(crowd, session, &seats, place));
                let (colour, edge) = if place == 1 {
                    (palette::GOLD, palette::TEXT)
                } else {
                    (palette::EDGE, palette::DIM)
                };
                let block = Node { border: UiRect::top(px(1)), ..sized(STEP_WIDTH, height) };
                step.spawn((
                    block,
                    BackgroundColor(colour),
                    BorderColor::all(edge),
                    children![text(place.to_string())],
                ));
            });
        }
    });
}

/// Those who share a step stand shoulder to shoulder, and overlap if they must.
fn spawn_crowd(crowd: &mut ChildSpawnerCommands, session: &Session, seats: &[u8], place: usize) {
    let scale = if seats.len() <= 2 { 2.0 } else { 1.0 };
    let width = (STEP_WIDTH / seats.len().max(1) as f32).floor().min(16.0 * scale);
    for &seat in seats {
        let character = session.character(seat);
        let mut room = crowd.spawn(sized(width, 24.0 * scale));
        let look = Picture::Bomber { character, pose: Pose::STANDING };
        match place {
            1 => room.with_child(cheering(character, scale)),
            _ => room.with_child((look, ImageNode::default(), sized(16.0 * scale, 24.0 * scale))),
        };
    }
}

/// Which scrap of paper it is.
#[derive(Component)]
pub(super) struct Confetto(u8);

pub(super) fn drop_confetti(time: Res<Time>, mut confetti: Query<(&Confetto, &mut Node)>) {
    for (&Confetto(nth), mut node) in &mut confetti {
        // Irrational strides spread them evenly, with no need of dice.
        let (across, pace) = ((f32::from(nth) * 0.618).fract(), (f32::from(nth) * 0.414).fract());
        let fallen = pace * 5.0 + time.elapsed_secs_wrapped() * (0.25 + 0.2 * pace);
        node.left = px((across * PODIUM.x + 4.0 * (fallen * 14.0).sin()).round());
        node.top = px((fallen.fract() * PODIUM.y).round());
    }
}

/// A line for each bomber, best first: in the cup, if there is one.
pub(super) fn spawn_table(
    parent: &mut ChildSpawnerCommands,
    session: &Session,
    live: &Live,
    evening: &Evening,
) {
    let places = live.cup_places().unwrap_or_else(|| live.places());
    let mut seats: Vec<u8> = session.seats().collect();
    seats.sort_by_key(|&seat| places[usize::from(seat) - 1]);
    let cup = live.cup_points().zip(live.cup_gains());
    let is_holdout = session.goal() == Some(Goal::Holdout);
    // Of a single round, its points say more than who won it.
    let scored = session.goal().filter(|goal| goal.is_for_points() && session.is_one_round());
    let middle = match scored {
        Some(Goal::Deathmatch) => "Points".into(),
        Some(goal) => capital(&points_unit(goal, 2)),
        None => "Rounds".into(),
    };
    let figures = |seat: u8| {
        let tally = live.game.bomber(seat).map(|bomber| bomber.tally).unwrap_or_default();
        let kills = if is_holdout {
            tally.kills as usize
        } else {
            live.chronicle.kills_by(seat, &live.game).count()
        };
        let index = usize::from(seat) - 1;
        match &cup {
            Some((points, gains)) => {
                let first = scored.map_or(kills as i32, |_| live.game.points(seat));
                [first.to_string(), format!("+{}", gains[index]), points[index].to_string()]
            }
            None => {
                let tonight = evening.wins(&session.seat_name(seat), session.is_human(seat));
                let middle = scored.map_or(tally.wins as i32, |_| live.game.points(seat));
                [kills.to_string(), middle.to_string(), tonight.to_string()]
            }
        }
    };
    let headings = match cup {
        Some(_) => [if scored.is_some() { &middle } else { "Kills" }, "Match", "Cup"],
        None => ["Kills", &middle, "Tonight"],
    };
    // With many, two tables stand side by side, and leave the first figure out.
    let tables = seats.len().div_ceil(12);
    let first_figure = usize::from(tables > 1);
    let has_faces = seats.len() <= 6;
    let (name_width, figure_width) = match (tables > 1, session.has_teams()) {
        (true, true) => (28.0, 30.0),
        (true, false) => (38.0, 30.0),
        (false, _) => (54.0, 36.0),
    };
    let top = Node { height: px(PODIUM.y), align_items: AlignItems::Start, ..row(8.0) };
    parent.spawn(Node { width: px(204), ..top }).with_children(|both| {
        for seats in seats.chunks(seats.len().div_ceil(tables)) {
            both.spawn(Node { align_items: AlignItems::End, ..column(0.0) }).with_children(
                |table| {
                    table.spawn(row(0.0)).with_children(|line| {
                        for heading in &headings[first_figure..] {
                            line.spawn(cell(
                                figure_width,
                                Justify::Right,
                                (small(*heading), TextColor(palette::DIM)),
                            ));
                        }
                    });
                    for &seat in seats {
                        table
                            .spawn(Node { height: px(if has_faces { 18 } else { 9 }), ..row(0.0) })
                            .with_children(|line| {
                                if session.has_teams() {
                                    line.spawn(picture(Picture::TeamBadge(session.team(seat))));
                                }
                                if has_faces {
                                    line.spawn((
                                        sized(20.0, 17.0),
                                        children![picture(session.face(seat, true))],
                                    ));
                                }
                                let name = small(clip_to_width(
                                    &session.seat_name(seat),
                                    name_width as usize,
                                ));
                                line.spawn(cell(
                                    name_width,
                                    Justify::Left,
                                    (name, TextColor(session.seat_colour(seat))),
                                ));
                                for (nth, figure) in
                                    figures(seat).into_iter().enumerate().skip(first_figure)
                                {
                                    let colour =
                                        if nth == 2 { palette::GOLD } else { palette::TEXT };
                                    line.spawn(cell(
                                        figure_width,
                                        Justify::Right,
                                        (small(figure), TextColor(colour)),
                                    ));
                                }
                            });
                    }
                },
            );
        }
    });
}
