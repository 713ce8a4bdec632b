//! A campaign's save: when a run writes it, and when the player is asked first.

use bevy::prelude::*;

use super::{Live, Session};
use crate::{
    app::{
        catalog,
        saved::{Save, Saves},
        state::AppSystems,
    },
    game::Game,
    sim::{
        EventKind,
        config::{Config, Progress},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, save_at_checkpoint.in_set(AppSystems::Watch));
}

/// The start of a stage, from which a run can be taken up.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) struct Checkpoint {
    pub progress: Progress,
    pub lives: u32,
}

impl Checkpoint {
    pub(super) fn of(config: &Config) -> Option<Self> {
        let campaign = config.campaign()?;
        Some(Self { progress: campaign.progress.clone(), lives: campaign.lives })
    }

    /// The checkpoint that `event` brings, if any. A stage is earned once it is cleared, so the
    /// next one's comes before the fanfare and any bonus stage.
    pub(super) fn after(event: &EventKind, game: &Game) -> Option<Self> {
        let stages = game.config().campaign()?.stages.len() as u32;
        let stage = match *event {
            EventKind::Begin { stage, bonus: false, .. } => stage?,
            EventKind::StageClear { stage, .. } if stage < stages => stage + 1,
            _ => return None,
        };
        Some(Self { progress: Progress { stage, ..game.progress()? }, lives: game.stage()?.lives })
    }

    /// Makes `config` start here, as far as it can: its file may have lost stages or items.
    pub(super) fn apply(&self, config: &mut Config) {
        let mut progress = self.progress.clone();
        progress.items.retain(|id| config.item_kinds.iter().any(|kind| kind.id == *id));
        if let Some(campaign) = config.campaign_mut() {
            progress.stage = progress.stage.min(campaign.stages.len() as u32);
            (campaign.progress, campaign.lives) = (progress, self.lives);
        }
    }
}

/// Where a run stands with its campaign's save.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::app) enum Claim {
    /// It has met no save.
    #[default]
    None,
    /// It may replace this save: its own, or one that the player gave up.
    Replaces(Progress),
    /// The save is better than the run. The game waits for the player's answer.
    Asks(Progress),
    /// The player keeps the better save, so the run saves only once it has passed that.
    Yields,
}

impl Live {
    /// Saves the checkpoint, unless a better save is in the way. A run that has cleared no stage
    /// saves nothing, but its player is asked at once.
    pub(super) fn offer_checkpoint(&mut self, saves: &mut Saves) {
        let Some(Checkpoint { progress, lives }) = self.checkpoint.clone() else { return };
        let Some(campaign) = self.game.config().campaign().filter(|_| self.counts()) else {
            return;
        };
        let has_cleared = self.game.stage().is_some_and(|stage| stage.cleared > 0);
        let key = catalog::key(&self.setup.source);
        let mut reached = progress.stage;
        if let Some(old) = saves.0.get_mut(&key) {
            reached = reached.max(old.reached);
            if has_cleared {
                old.reached = reached;
            }
            if old.beats(&progress) && self.claim != Claim::Replaces(old.progress.clone()) {
                if self.claim != Claim::Yields {
                    self.claim = Claim::Asks(old.progress.clone());
                }
                return;
            }
            self.claim = Claim::Replaces(old.progress.clone());
        }
        if has_cleared {
            self.claim = Claim::Replaces(progress.clone());
            saves.0.insert(key, Save { reached, progress, lives, difficulty: campaign.difficulty });
        }
    }

    /// The player's answer to [`Claim::Asks`].
    pub fn answer(&mut self, replace: bool, saves: &mut Saves) {
        if let Claim::Asks(save) = &self.claim {
            self.claim = if replace { Claim::Replaces(save.clone()) } else { Claim::Yields };
            self.offer_checkpoint(saves);
        }
    }
}

fn save_at_checkpoint(mut session: ResMut<Session>, mut saves: ResMut<Saves>) {
    if let Some(live) = session.live_mut()
        && std::mem::take(&mut live.has_new_checkpoint)
    {
        live.offer_checkpoint(&mut saves);
    }
}
