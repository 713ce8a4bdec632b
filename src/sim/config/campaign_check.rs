//! A campaign's validation, into frames and indices.

use std::sync::Arc;

use super::{
    CampaignConfig, ChainScore, Checker, Config, Density, Effect, Id, Legend, MapSpec, Multipliers,
    Progress, SeatSpec, Secret, ShowdownSpec, Stage, check::MAX_MONSTERS, difficulty::scaled,
    legend_check::check_regrow, map::MapReader,
};
use crate::{
    grid::{Chance, MAX_CELLS, Starts, classic_rows},
    sim::campaign::quirks::Quirks,
};

pub(crate) const MOST_STAGES: usize = 999;

#[derive(Debug)]
pub(crate) struct CampaignSpec {
    pub stages: Vec<StageSpec>,
    /// The map of bonus stages that have none of their own.
    pub bonus_map: Option<Arc<MapSpec>>,
    /// That of the stages with none of their own.
    pub clock: Option<u32>,
    pub lives: u32,
    pub extra_lives: u32,
    pub bonus_clock: u32,
    pub bonus_population: u32,
    pub timeout: Option<(u16, u32)>,
    pub release: u32,
    pub monster_cap: u32,
    pub release_kind: u16,
    pub exit: u16,
    pub loops: bool,
    pub enemy_distance: u32,
    pub quirks: Quirks,
    pub intro: u32,
    pub clear: u32,
    pub ending: u32,
    /// The most that a chain multiplies a kill's points by.
    pub chain_cap: u64,
    pub chain_score: ChainScore,
    pub progress: Progress,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DensitySpec {
    Nes,
    Share(Chance),
}

#[derive(Debug)]
pub(crate) struct StageSpec {
    /// `None` only in a config that failed validation.
    pub map: Option<Arc<MapSpec>>,
    pub monsters: Vec<(u16, u32)>,
    pub power_up: Option<u16>,
    /// The feat and its prize's item kind.
    pub secret: Option<(Secret, u16)>,
    pub bonus: Option<u16>,
    pub bonus_map: Option<MapSpec>,
    pub extra_lives: Option<u32>,
    pub label: Option<String>,
    pub bonus_label: Option<String>,
    pub density: DensitySpec,
    pub clock: Option<u32>,
    /// One entry per item.
    pub items: Vec<u16>,
    pub needs_exit: bool,
    pub rival: Option<ShowdownSpec>,
}

impl CampaignConfig {
    pub(super) fn check(
        &self,
        config: &Config,
        seats: &[SeatSpec],
        c: &mut Checker,
    ) -> CampaignSpec {
        let spread = seats.iter().map(|seat| seat.start).max().filter(|_| self.spread_starts);
        let reader = MapReader {
            legend: self.legend.check(&Legend::default(), config, c),
            regrow: check_regrow(self.regrow, c),
            starts: spread.unwrap_or(1),
        };
        let scale = c.within("difficulty", |c| self.difficulty.multipliers().check(c));
        let map = self.check_map(&reader, c).map(Arc::new);
        if !(1..=MOST_STAGES).contains(&self.stages.len()) {
            let count = self.stages.len();
            c.fail("stages", format!("a campaign has 1 to {MOST_STAGES} stages, not {count}"));
        } else {
            c.whole("progress.stage", self.progress.stage, 1, self.stages.len() as u32);
        }
        for (index, id) in self.progress.items.iter().enumerate() {
            c.item(&format!("progress.items[{index}]"), id, config);
        }
        let usual = (self.density.check(c), check_clock(self.time, &scale, c));
        if let Some(rival) = &self.rival {
            c.within("rival", |c| rival.check(c));
        }
        c.paragraphs("opening", self.opening.as_deref());
        c.paragraphs("ending", self.ending.as_deref());
        let check_stage = |(index, stage): (usize, &Stage)| {
            let mut spec = c.within(&format!("stages[{index}]"), |c| {
                stage.check(config, &scale, usual, &self.reader_for(stage, &reader, config, c), c)
            });
            spec.map = spec.map.or_else(|| map.clone());
            spec.bonus = spec.bonus.filter(|_| self.bonus_stages);
            spec
        };
        let stages = self.stages.iter().enumerate().take(MOST_STAGES).map(check_stage).collect();
        if config.item_kinds.iter().any(|kind| kind.id == self.exit && kind.effect != Effect::Exit)
        {
            c.fail("exit", format!("`{}` must be an item whose effect is `exit`", self.exit));
        }
        let count = |c: &mut Checker, field, count| c.whole(field, count, 0, MAX_MONSTERS);
        CampaignSpec {
            stages,
            bonus_map: map,
            clock: usual.1,
            lives: c.whole("lives", self.lives, 1, 999),
            extra_lives: check_extra_lives(self.extra_lives, c)
                .unwrap_or(self.extra_life_per_stage.into()),
            bonus_clock: c.duration("bonus_time", self.bonus_time, 3600.0),
            bonus_population: count(c, "bonus_population", self.bonus_population),
            timeout: self.timeout.as_ref().map(|flood| {
                let kind = c.monster("timeout.kind", &flood.kind, config);
                (kind, scaled(count(c, "timeout.count", flood.count), scale.flood))
            }),
            release: scaled(count(c, "release", self.release), scale.flood),
            monster_cap: scaled(
                count(c, "monster_cap", self.monster_cap),
                if self.scale_monster_cap { scale.flood } else { 1.0 },
            ),
            release_kind: c.monster("release_kind", &self.release_kind, config),
            exit: c.item("exit", &self.exit, config),
            loops: self.loops,
            enemy_distance: c.whole("enemy_distance", self.enemy_distance, 0, 256),
            quirks: Quirks::check(self, c),
            intro: c.pause("intro_seconds", self.intro_seconds, 30.0),
            clear: c.pause("clear_seconds", self.clear_seconds, 30.0),
            ending: c.pause("ending_seconds", self.ending_seconds, 120.0),
            chain_cap: self
                .chain_cap
                .map_or(u64::MAX, |cap| c.whole("chain_cap", cap, 1, 1_000_000).into()),
            chain_score: self.chain_score,
            progress: self.progress.clone(),
        }
    }

    fn reader_for(
        &self,
        stage: &Stage,
        own: &MapReader,
        config: &Config,
        c: &mut Checker,
    ) -> MapReader {
        let legend = match stage.legend == Legend::default() {
            true => own.legend.clone(),
            false => stage.legend.check(&self.legend, config, c),
        };
        MapReader {
            legend,
            regrow: check_regrow(stage.regrow, c).or(own.regrow),
            starts: own.starts,
        }
    }

    fn check_map(&self, reader: &MapReader, c: &mut Checker) -> Option<MapSpec> {
        if let Some(rows) = &self.map {
            return reader.read("map", rows, c);
        }
        let (cols, rows) =
            (c.whole("cols", self.cols, 5, 1000), c.whole("rows", self.rows, 5, 1000));
        if usize::from(cols) * usize::from(rows) > MAX_CELLS {
            c.fail("cols", format!("{cols}x{rows} is over the limit of 16,384 cells (128x128)"));
            return None;
        }
        reader.read("map", &classic_rows(cols, rows, true, &Starts::TopLeft), c)
    }
}

impl Stage {
    fn check(
        &self,
        config: &Config,
        scale: &Multipliers,
        (density, clock): (DensitySpec, Option<u32>),
        reader: &MapReader,
        c: &mut Checker,
    ) -> StageSpec {
        let is_exit =
            |id: &Id| config.item_kinds.iter().any(|k| k.id == *id && k.effect == Effect::Exit);
        if self.power_up.as_ref().is_some_and(is_exit) {
            c.fail("power_up", "the exit is not a power-up");
        }
        if self.rival.is_some() && config.campaign().is_some_and(|it| it.rival.is_none()) {
            c.fail("rival", "the campaign has no `rival` to meet here").help =
                Some("add rival: (name: \"Bandit\") at the top".into());
        }
        c.line("world", self.world.as_deref());
        c.paragraphs("story", self.story.as_deref());
        StageSpec {
            map: self.map.as_ref().and_then(|rows| reader.read("map", rows, c)).map(Arc::new),
            monsters: populate(&c.monsters(&self.monsters, config), config, scale),
            power_up: self.power_up.as_ref().map(|id| c.item("power_up", id, config)),
            secret: self.secret.map(|secret| (secret, c.item("secret", &secret.prize(), config))),
            bonus: self.bonus.as_ref().map(|kind| c.monster("bonus", kind, config)),
            bonus_map: self.bonus_map.as_ref().and_then(|rows| reader.read("bonus_map", rows, c)),
            extra_lives: check_extra_lives(self.extra_lives, c),
            label: self.label.clone(),
            bonus_label: self.bonus_label.clone(),
            density: self.density.map_or(density, |own| own.check(c)),
            clock: self.time.map_or(clock, |own| check_clock(own, scale, c)),
            items: c.items(&self.items, config),
            needs_exit: self.needs_exit.unwrap_or(true),
            rival: self.rival.as_ref().map(|rival| c.within("rival", |c| rival.check(config, c))),
        }
    }
}

/// Scales a stage's monsters by the difficulty, which never adds or takes away a boss.
fn populate(counts: &[(u16, u32)], config: &Config, scale: &Multipliers) -> Vec<(u16, u32)> {
    let is_boss = |kind: u16| config.monster_kinds.get(usize::from(kind)).is_some_and(|it| it.boss);
    let (mut kept, others): (Vec<_>, Vec<_>) = counts.iter().partition(|&&(kind, _)| is_boss(kind));
    kept.retain(|&(_, count)| count > 0);
    kept.extend(scale.populate(&others));
    // The `e` marks go to the kinds in the order listed.
    kept.sort_by_cached_key(|&(kind, _)| counts.iter().position(|&(listed, _)| listed == kind));
    kept
}

impl Density {
    fn check(self, c: &mut Checker) -> DensitySpec {
        match self {
            Self::Nes => DensitySpec::Nes,
            Self::Share(share) => DensitySpec::Share(c.chance("density", share)),
        }
    }
}

fn check_clock(seconds: f64, scale: &Multipliers, c: &mut Checker) -> Option<u32> {
    Some(scaled(c.pause("time", seconds, 3600.0), scale.clock)).filter(|&frames| frames > 0)
}

fn check_extra_lives(lives: Option<u32>, c: &mut Checker) -> Option<u32> {
    lives.map(|lives| c.whole("extra_lives", lives, 0, 99))
}
