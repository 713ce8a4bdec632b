//! Every bomber's wins and kills.

use bevy::prelude::*;

use super::side_name;
use crate::{
    app::{
        assets::{Icon, Picture, palette::seat_colour},
        widgets::{cell, column, picture, row, small, stat},
    },
    game::Game,
    sim::BomberView,
};

pub(in crate::app) fn side_colour(_: &Game, seat: u8) -> Color {
    seat_colour(seat)
}

pub(in crate::app) fn scoreboard(game: &Game) -> impl Bundle + use<> {
    let line = |bomber: BomberView| {
        let name = (small(side_name(game, bomber.seat)), TextColor(side_colour(game, bomber.seat)));
        let cells = children![
            picture(Picture::Face { seat: bomber.seat, alive: true }),
            cell(28.0, Justify::Left, name),
            stat(Icon::Star, bomber.tally.wins.to_string()),
            stat(Icon::Skull, bomber.tally.kills.to_string()),
        ];
        (row(4.0), cells)
    };
    let node = Node { max_height: px(85), flex_wrap: FlexWrap::Wrap, ..column(0.0) };
    (node, Children::spawn(SpawnIter(game.bombers().map(line).collect::<Vec<_>>().into_iter())))
}
