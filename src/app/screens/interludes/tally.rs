//! The tally after a stage or a bonus stage.

use bevy::prelude::*;

use super::go_on_hint;
use crate::app::{
    assets::{MonsterPose, Picture, item_look, monster_look, palette},
    screens::world_map::{Journey, spawn_leg, spawn_secret},
    session::{Haul, StageTally},
    widgets::{
        cell, clip, column, fitted, monster_name, panel, row, sized, small, stopwatch, text,
    },
};

/// The kinds of enemy that get a line each. The last line takes the rest too.
const MOST_KINDS: usize = 4;

pub(super) fn spawn_tally(root: &mut ChildSpawnerCommands, journey: &Journey, tally: &StageTally) {
    let title = match tally.is_bonus {
        true => "BONUS STAGE OVER".into(),
        false => format!("STAGE {} CLEAR!", tally.stage),
    };
    root.spawn(panel()).with_children(|panel| {
        panel.spawn((text(title), TextColor(palette::GOLD)));
        panel.spawn(column(0.0)).with_children(|lines| spawn_hauls(lines, journey, tally));
        panel.spawn(column(2.0)).with_children(|lines| spawn_bests(lines, tally));
        if !tally.is_bonus {
            spawn_secret(panel, journey, tally.stage);
        }
        let next = (tally.stage + 1).min(journey.stages());
        spawn_leg(panel, journey, journey.leg_of(next), next);
        panel.spawn(go_on_hint());
    });
}

fn spawn_hauls(lines: &mut ChildSpawnerCommands, journey: &Journey, tally: &StageTally) {
    let config = &journey.config;
    let rival = journey.rival_in(tally.stage).filter(|_| !tally.is_bonus);
    if let Some(rival) = rival {
        let face = (Picture::Face { character: rival.character, alive: false }, Color::WHITE);
        lines.spawn(haul_line(face, rival.name.clone(), Haul { count: 1, points: 0 }));
    }
    let room = MOST_KINDS - usize::from(rival.is_some());
    for (nth, (kind, haul)) in tally.kills.iter().enumerate().take(room) {
        let (mut name, mut haul) = (monster_name(config, kind), *haul);
        if nth + 1 == room && tally.kills.len() > room {
            name = "Others".into();
            tally.kills[room..].iter().for_each(|&(_, more)| haul.add(more));
        }
        lines.spawn(haul_line(monster_look(config, kind, MonsterPose::Standing), name, haul));
    }
    if let Some(kind) = &tally.last_item {
        lines.spawn(haul_line(item_look(config, kind, false), "Items".into(), tally.items));
    }
}

fn haul_line(look: (Picture, Color), name: String, haul: Haul) -> impl Bundle {
    (
        Node { height: px(17), ..row(4.0) },
        children![
            (sized(16.0, 16.0), children![fitted(look, look.0.size().max_element().min(17.0))]),
            cell(168.0, Justify::Left, (text(clip(&name, 21)), TextColor(palette::SOFT))),
            cell(32.0, Justify::Right, text(format!("x{}", haul.count.min(999)))),
            cell(72.0, Justify::Right, text(haul.points.min(999_999_999).to_string())),
        ],
    )
}

fn spawn_bests(lines: &mut ChildSpawnerCommands, tally: &StageTally) {
    let record = tally.to_beat;
    let best = if tally.is_bonus { record.bonus_score } else { record.score };
    let best = best.map(|best| (best.to_string(), tally.points > best));
    lines.spawn(best_line("Score", tally.points.min(999_999_999).to_string(), best));
    if !tally.is_bonus {
        let best = record.frames.map(|best| (stopwatch(best), tally.frames < best));
        lines.spawn(best_line("Time", stopwatch(tally.frames), best));
    }
}

/// `best` is the figure to beat, and whether this one has.
fn best_line(name: &'static str, figure: String, best: Option<(String, bool)>) -> impl Bundle {
    let (remark, colour) = match best {
        Some((best, true)) => (format!("New best! It was {best}"), palette::GOOD),
        Some((best, false)) => (format!("Best {best}"), palette::DIM),
        None => Default::default(),
    };
    (
        row(4.0),
        children![
            cell(48.0, Justify::Left, text(name)),
            cell(172.0, Justify::Right, (small(remark), TextColor(colour))),
            cell(72.0, Justify::Right, (text(figure), TextColor(palette::GOLD))),
        ],
    )
}
