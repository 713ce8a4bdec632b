//! Every bomber's wins and kills, with team-mates together.

use bevy::prelude::*;

use super::card::wins;
use crate::{
    app::{
        assets::{Picture, Pose, palette},
        session::Session,
        widgets::{cell, clip, depicts, picture, row, sized, small},
    },
    sim::BomberView,
};

pub(in crate::app) fn scoreboard(session: &Session) -> impl Bundle + use<> {
    let mut bombers: Vec<BomberView> = session.game().bombers().collect();
    bombers.sort_by_key(|bomber| bomber.team);
    let columns = bombers.len().div_ceil(if bombers.len() > 12 { 6 } else { 4 });
    let most_stars = if columns > 2 { 3 } else { 5 };
    let line = |bomber: &BomberView| {
        let (seat, kills) = (bomber.seat, bomber.tally.kills);
        let badge = session.has_teams().then(|| picture(Picture::TeamBadge(bomber.team)));
        let name = small(clip(&session.seat_name(seat), 6));
        let kills = small(format!("{kills} kill{}", if kills == 1 { "" } else { "s" }));
        let cells = Children::spawn((
            SpawnIter(badge.into_iter()),
            Spawn(picture(Picture::Face { seat, alive: true })),
            Spawn(cell(28.0, Justify::Left, (name, TextColor(palette::seat_colour(seat))))),
            Spawn(wins(session, seat, most_stars)),
            Spawn(cell(30.0, Justify::Left, kills)),
        ));
        (row(if columns > 2 { 2.0 } else { 4.0 }), cells)
    };
    let grid = Node {
        display: Display::Grid,
        grid_auto_flow: GridAutoFlow::Column,
        grid_template_rows: RepeatedGridTrack::auto(bombers.len().div_ceil(columns) as u16),
        column_gap: px(6),
        ..default()
    };
    (grid, Children::spawn(SpawnIter(bombers.iter().map(line).collect::<Vec<_>>().into_iter())))
}

/// A winner who jumps for joy, at `scale` times its size.
pub(in crate::app) fn cheering(seat: u8, scale: f32) -> impl Bundle {
    let look = move |steps| Picture::Bomber { seat, pose: Pose::cheering(steps) };
    let jumps = depicts(move |session: &Session| Some(look(session.game().steps())));
    let size = look(0).size() * scale;
    (look(0), jumps, ImageNode::default(), sized(size.x, size.y))
}
