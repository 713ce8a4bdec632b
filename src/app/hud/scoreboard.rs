//! After a round: every bomber's wins, points and victims, best first and team-mates together.

use bevy::prelude::*;

use super::{card::wins, panels::round};
use crate::{
    app::{
        assets::{Icon, Picture, Pose, palette},
        session::Session,
        widgets::{cell, clip_to_width, depicts, picture, points_unit, row, sized, small},
    },
    level::level_of,
    sim::config::{Goal, Profile, Style},
};

const MOST_ROWS: usize = 8;

pub(super) fn spawn_scoreboard(parent: &mut ChildSpawnerCommands, session: &Session) {
    let mut seats: Vec<u8> = session.seats().collect();
    seats.sort_by_key(|&seat| {
        let wins = session.game().bomber(seat).map(|bomber| bomber.tally.wins);
        (std::cmp::Reverse((wins, session.side_points(seat))), session.team(seat))
    });
    let columns = seats.len().div_ceil(MOST_ROWS);
    let grid = Node {
        display: Display::Grid,
        grid_auto_flow: GridAutoFlow::Column,
        grid_template_rows: RepeatedGridTrack::auto(seats.len().div_ceil(columns) as u16),
        justify_items: JustifyItems::Start,
        column_gap: px(14),
        ..default()
    };
    parent.spawn(grid).with_children(|grid| {
        for seat in seats {
            let is_roomy = columns == 1;
            let mut line = grid.spawn(row(if is_roomy { 4.0 } else { 2.0 }));
            line.with_children(|line| spawn_line(line, session, seat, is_roomy));
        }
    });
}

fn spawn_line(line: &mut ChildSpawnerCommands, session: &Session, seat: u8, is_roomy: bool) {
    if session.has_teams() {
        line.spawn(picture(Picture::TeamBadge(session.team(seat))));
    }
    line.spawn(picture(session.face(seat, true)));
    let width = if is_roomy { 50.0 } else { 36.0 };
    let name = small(clip_to_width(&session.seat_name(seat), width as usize));
    line.spawn(cell(width, Justify::Left, (name, TextColor(session.seat_colour(seat)))));
    if !session.is_one_round() {
        line.spawn(wins(session, seat, if is_roomy { 5 } else { 2 }));
    }
    if let Some(goal) = session.goal().filter(|&goal| goal != Goal::Survival) {
        let points = session.game().points(seat);
        let (words, width) = match is_roomy {
            true => (format!("{points} {}", points_unit(goal, points)), 56.0),
            false => (format!(" {points}"), 20.0),
        };
        line.spawn(cell(width, Justify::Left, (small(words), TextColor(palette::GOLD))));
    }
    if is_roomy && session.seats().any(|seat| session.game().bot(seat).is_some()) {
        let bot = session.game().bot(seat).map(|bot| describe(&bot.profile()));
        line.spawn(cell(80.0, Justify::Left, small(bot.unwrap_or_default())));
    }
    let victims = victims(session, seat);
    let shown = if is_roomy { 5 } else { 2 };
    if victims.iter().any(|&(victim, _)| victim != seat) {
        line.spawn((small("got"), TextColor(palette::DIM)));
    }
    for &(victim, times) in victims.iter().take(shown) {
        line.spawn(row(0.0)).with_children(|pair| {
            match (victim == seat, is_roomy) {
                (true, true) => pair.spawn((small("own goal "), TextColor(palette::BAD))),
                (true, false) => pair.spawn(picture(Picture::Icon(Icon::Skull))),
                (false, _) => pair.spawn(picture(session.face(victim, true))),
            };
            if times > 1 {
                pair.spawn(small(format!("x{times}")));
            }
        });
    }
    if victims.len() > shown {
        line.spawn(small(format!("+{}", victims.len() - shown)));
    }
}

/// Such as `easy hunter`. A bot that adapts has by now taken its level for the next round.
fn describe(profile: &Profile) -> String {
    let now = if profile.adapts { "now " } else { "" };
    let style = if profile.style == Style::Plain { "bot" } else { profile.style.name() };
    format!("{now}{} {style}", level_of(profile).unwrap_or("custom"))
}

/// Whom the flames of `seat` have killed in this round and how often, the oftenest first and
/// its own goals last.
fn victims(session: &Session, seat: u8) -> Vec<(u8, usize)> {
    let round = round(session.game()) as u32;
    let own = session
        .chronicle()
        .kills
        .iter()
        .filter(|kill| kill.round == round && kill.by == Some(seat));
    let times = |victim| (victim, own.clone().filter(|kill| kill.victim == victim).count());
    let mut victims: Vec<_> = session.seats().map(times).filter(|&(_, times)| times > 0).collect();
    victims.sort_by_key(|&(victim, times)| (victim == seat, std::cmp::Reverse(times)));
    victims
}

/// A winner who jumps for joy, at `scale` times its size.
pub(in crate::app) fn cheering(character: u8, scale: f32) -> impl Bundle {
    let look = move |steps| Picture::Bomber { character, pose: Pose::cheering(steps) };
    let jumps = depicts(move |session: &Session| Some(look(session.beat())));
    let size = look(0).size() * scale;
    (look(0), jumps, ImageNode::default(), sized(size.x, size.y))
}
