//! What a campaign leaves behind: a save at each new stage, and a score at the end.

use bevy::prelude::*;

use super::{GameEvent, Live, Session};
use crate::{
    app::{
        AppSystems, catalog,
        saved::{Save, Saves, Score},
    },
    sim::{EventKind, config::Difficulty},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, save_at_new_stage.in_set(AppSystems::Watch));
}

/// A new game replaces the save only once it has cleared a stage.
fn save_at_new_stage(
    mut events: MessageReader<GameEvent>,
    session: Res<Session>,
    mut saves: ResMut<Saves>,
) {
    let begins = events
        .read()
        .filter(|event| matches!(event.0.kind, EventKind::Begin { bonus: false, .. }))
        .count()
        > 0;
    if let Some(live) = session.live().filter(|live| begins && live.humans() > 0)
        && let Some(stage) = live.game.stage().filter(|stage| stage.cleared > 0)
        && let Some((progress, campaign)) = live.game.progress().zip(live.game.config().campaign())
    {
        let key = catalog::key(&live.setup.source);
        let reached = saves.0.get(&key).map_or(0, |save| save.reached).max(stage.number);
        saves.0.insert(
            key,
            Save { reached, progress, lives: stage.lives, difficulty: campaign.difficulty },
        );
    }
}

/// A human's campaign, if it has scored anything.
pub(super) fn score(live: &Live) -> Option<Score> {
    let (stage, campaign) = live.game.stage().zip(live.game.config().campaign())?;
    let points =
        live.game.bombers().fold(0u64, |sum, bomber| sum.saturating_add(bomber.tally.score));
    (live.humans() > 0 && points > campaign.progress.score).then(|| Score {
        points,
        stage: stage.number,
        campaign: live.setup.level.name.clone(),
        difficulty: difficulty_name(campaign.difficulty),
    })
}

fn difficulty_name(difficulty: Difficulty) -> String {
    match difficulty {
        Difficulty::Level(level) => format!("{level:?}"),
        Difficulty::Custom(_) => "Custom".into(),
    }
}
