//! A campaign as the map shows it: its stages, and how far and how well they have been played.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use indexmap::IndexSet;

use crate::{
    app::{
        assets::{MonsterPose, OwnName, Picture, Pose, TileArt, monster_look},
        catalog,
        saved::{Record, Records, Saves},
        session::{Live, stage_theme, stage_tiles, worlds},
    },
    level::{Level, Styling, Theme, catalog::Source},
    sim::config::{CampaignConfig, Config, Id, Rival, Stage},
};

/// The most stages on a line of the map.
const LEG_LENGTH: usize = 8;

#[derive(Resource)]
pub(in crate::app::screens) struct Journey {
    pub name: String,
    pub author: String,
    pub config: Config,
    /// The furthest stage that has been begun.
    pub reached: u32,
    /// The same, by the save alone.
    saved: u32,
    pub legs: Vec<Leg>,
    /// By stage.
    records: Vec<Record>,
    monsters: Vec<IndexSet<Id>>,
    theme: Option<Theme>,
    pub styling: Styling,
}

/// A line of the map: a world, or a part of a long one.
pub(in crate::app::screens) struct Leg {
    pub title: String,
    pub stages: RangeInclusive<u32>,
}

impl Journey {
    /// `None` if the level is no campaign.
    pub fn new(source: &Source, level: &Level, saves: &Saves, records: &Records) -> Option<Self> {
        let (key, campaign) = (catalog::key(source), level.config.campaign()?);
        let stages = campaign.stages.len() as u32;
        let saved = saves.0.get(&key).map_or(1, |save| save.reached).clamp(1, stages);
        let mut legs = Vec::new();
        for world in worlds(campaign) {
            for first in world.stages.clone().step_by(LEG_LENGTH) {
                let last = (first + LEG_LENGTH as u32 - 1).min(*world.stages.end());
                legs.push(Leg { title: world.title(), stages: first..=last });
            }
        }
        Some(Self {
            name: level.name.clone(),
            author: level.author.clone(),
            config: level.config.clone(),
            reached: saved,
            saved,
            legs,
            records: (1..=stages).map(|stage| records.of(&key, stage)).collect(),
            monsters: campaign.stages.iter().map(|stage| monsters_of(stage, campaign)).collect(),
            theme: level.theme,
            styling: level.styling.clone(),
        })
    }

    /// Of a campaign that is being played. A password may have taken it beyond its save.
    pub fn of_run(live: &Live, saves: &Saves, records: &Records) -> Self {
        let mut journey = Self::new(&live.setup.source, &live.setup.level, saves, records)
            .expect("only a campaign has a map");
        let here = live.checkpoint.as_ref().map_or(1, |checkpoint| checkpoint.progress.stage);
        journey.reached = journey.reached.max(here);
        journey
    }

    pub fn campaign(&self) -> &CampaignConfig {
        self.config.campaign().expect("it was made from a campaign")
    }

    pub fn stages(&self) -> u32 {
        self.records.len() as u32
    }

    pub fn stage(&self, number: u32) -> &Stage {
        &self.campaign().stages[number as usize - 1]
    }

    pub fn record(&self, stage: u32) -> Record {
        self.records[stage as usize - 1]
    }

    pub fn theme(&self, stage: u32) -> Theme {
        stage_theme(self.campaign(), stage, self.theme)
    }

    /// A tile of the stage's ground.
    pub fn ground(&self, stage: u32) -> Picture {
        let (theme, usual) = (self.theme(stage), self.styling.tiles.as_ref());
        let name = stage_tiles(self.campaign(), stage, usual).map_or(theme.name(), Id::as_str);
        Picture::OwnTile(OwnName::of(name), theme, TileArt::Floor(0))
    }

    /// A save can be older than the records, so a stage behind it counts too.
    pub fn is_cleared(&self, stage: u32) -> bool {
        stage < self.saved || self.record(stage).score.is_some()
    }

    pub fn leg_index(&self, stage: u32) -> usize {
        self.legs.partition_point(|leg| *leg.stages.end() < stage)
    }

    pub fn leg_of(&self, stage: u32) -> &Leg {
        &self.legs[self.leg_index(stage)]
    }

    pub fn stage_title(&self, stage: u32) -> String {
        match &self.stage(stage).label {
            Some(label) => format!("Stage {stage}: {label}"),
            None => format!("Stage {stage}"),
        }
    }

    fn monsters(&self, stage: u32) -> impl Iterator<Item = &Id> {
        self.monsters[stage as usize - 1].iter()
    }

    pub fn has_boss(&self, stage: u32) -> bool {
        let is_boss = |id: &Id| self.config.monster_kinds.iter().any(|it| it.id == *id && it.boss);
        self.monsters(stage).any(is_boss)
    }

    pub fn rival_in(&self, stage: u32) -> Option<&Rival> {
        self.campaign().rival.as_ref().filter(|_| self.stage(stage).rival.is_some())
    }

    /// The pictures of a stage's rival and monsters.
    pub fn enemies(&self, stage: u32) -> impl Iterator<Item = (Picture, Color)> {
        let rival = self.rival_in(stage);
        let rival =
            rival.map(|it| Picture::Bomber { character: it.character, pose: Pose::STANDING });
        let look = |kind| monster_look(&self.config, kind, MonsterPose::Standing);
        rival.map(|rival| (rival, Color::WHITE)).into_iter().chain(self.monsters(stage).map(look))
    }

    /// Every kind of monster that a stage starts with, in the order of their first appearance.
    pub fn cast(&self) -> IndexSet<Id> {
        (1..=self.stages()).flat_map(|stage| self.monsters(stage)).cloned().collect()
    }
}

/// The kinds that a stage's map places, and then those that it lists.
fn monsters_of(stage: &Stage, campaign: &CampaignConfig) -> IndexSet<Id> {
    let legend = campaign.legend.under(&stage.legend);
    let rows = || stage.map.as_ref().or(campaign.map.as_ref()).into_iter().flatten();
    let placed = legend.iter().filter_map(|(character, meaning)| {
        meaning.monster.as_ref().filter(|_| rows().any(|row| row.contains(character)))
    });
    let listed = stage.monsters.iter().filter(|&(_, count)| count > 0).map(|(kind, _)| kind);
    placed.chain(listed).cloned().collect()
}
