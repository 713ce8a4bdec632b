//! The high scores.

use bevy::prelude::*;

use super::Screen;
use crate::app::{
    saved::{Score, Scores},
    ui::{Ui, clip, column, palette, row, small, text},
};

pub(super) fn plugin(app: &mut App) {
    Screen::Scores.runs(app, scores);
}

fn scores(mut ui: Ui, scores: Res<Scores>) {
    let line = |(score, rank): (&Score, u32)| {
        let points = text(format!("{rank:>2} {:>11}", score.points.min(99_999_999_999)))
            .colour(if rank == 1 { palette::GOLD } else { palette::TEXT });
        let details = format!(
            "Stage {}, {}, {}",
            score.stage,
            clip(&score.difficulty, 8),
            clip(&score.campaign, 22)
        );
        row([points, small(details).left().width(180.0)]).gap(10.0).height(13.0)
    };
    let table = match scores.0.is_empty() {
        true => small("No scores yet. Play the campaign to set one.").pad(10.0, 10.0),
        false => column(scores.0.iter().zip(1..=10).map(line)),
    };
    let mut menu = ui.menu(120.0);
    ui.back_row(&mut menu);
    ui.menu_page("High scores", [table], menu, 1);
}
