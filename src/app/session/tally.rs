//! What the players have done in a stage, and keeping the best of it.

use bevy::prelude::*;

use super::{GameEvent, Interlude, Session};
use crate::{
    app::{
        catalog,
        saved::{Record, Records},
        state::AppSystems,
    },
    game::Game,
    sim::{EventKind, config::Id},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_records.in_set(AppSystems::Watch));
}

/// How many of something, and the points that they gave.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::app) struct Haul {
    pub count: u32,
    pub points: u64,
}

impl Haul {
    pub fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.points = self.points.saturating_add(other.points);
    }
}

/// One attempt at a stage. A death begins another.
#[derive(Clone, Debug, Default)]
pub(in crate::app) struct StageTally {
    pub stage: u32,
    pub is_bonus: bool,
    /// By kind, in the order of their first kill.
    pub kills: Vec<(Id, Haul)>,
    pub items: Haul,
    pub last_item: Option<Id>,
    pub points: u64,
    pub frames: u32,
    /// Whether the stage's secret was found, in this attempt or an earlier one.
    pub found_secret: bool,
    /// The stage's record as it stood before this.
    pub to_beat: Record,
    score_before: u64,
}

impl StageTally {
    pub(super) fn note(&mut self, event: &EventKind, game: &Game) {
        let is_ours = |seat: Option<u8>| seat.is_none() || seat != game.rival().map(|it| it.seat);
        match *event {
            EventKind::Begin { stage: Some(stage), bonus, .. } => {
                let found_secret =
                    self.found_secret && (self.stage, self.is_bonus) == (stage, bonus);
                *self = Self {
                    stage,
                    is_bonus: bonus,
                    found_secret,
                    score_before: game.score(),
                    ..default()
                };
            }
            EventKind::EnemyDied { ref kind, points, by, .. } if is_ours(by) => {
                let haul = Haul { count: 1, points };
                match self.kills.iter_mut().find(|(other, _)| other == kind) {
                    Some((_, so_far)) => so_far.add(haul),
                    None => self.kills.push((kind.clone(), haul)),
                }
            }
            EventKind::Picked { seat, points, ref kind, .. } if is_ours(Some(seat)) => {
                self.items.add(Haul { count: 1, points });
                self.last_item = Some(kind.clone());
            }
            EventKind::Secret { .. } => self.found_secret = true,
            EventKind::StageClear { .. } => {
                self.points = game.score().saturating_sub(self.score_before)
            }
            _ => {}
        }
    }

    fn as_record(&self) -> Record {
        match self.is_bonus {
            true => Record { bonus_score: Some(self.points), ..default() },
            false => Record { score: Some(self.points), frames: Some(self.frames), ..default() },
        }
    }
}

/// Puts each cleared stage and each secret on record, if a person is playing.
fn keep_records(
    mut events: MessageReader<GameEvent>,
    mut session: ResMut<Session>,
    mut records: ResMut<Records>,
) {
    for GameEvent(event) in events.read() {
        let is_secret = matches!(event.kind, EventKind::Secret { .. });
        if !is_secret && !matches!(event.kind, EventKind::StageClear { .. }) {
            continue;
        }
        let Some(live) = session.live_mut().filter(|live| live.counts()) else { continue };
        let campaign = catalog::key(&live.setup.source);
        if is_secret {
            records.add(&campaign, live.tally.stage, Record { secret: true, ..default() });
        } else if let Some(Interlude::Tally(tally)) =
            live.interludes.waiting.iter_mut().rfind(|it| matches!(it, Interlude::Tally(_)))
        {
            tally.to_beat = records.of(&campaign, tally.stage);
            records.add(&campaign, tally.stage, tally.as_record());
        }
    }
}
