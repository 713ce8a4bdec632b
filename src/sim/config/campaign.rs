//! A campaign and its stages.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    BombRules, BomberRules, Checker, Config, Counts, Difficulty, DifficultyLevel, Effect, Id,
    Legend, MapSpec, Multipliers, Rival, SeatSpec, Showdown, ShowdownSpec, check::MAX_MONSTERS,
    difficulty::scaled, legend_check::check_regrow, map::MapReader,
};
use crate::{
    grid::{Chance, MAX_CELLS, Starts, classic_rows},
    sim::campaign::quirks::Quirks,
};

pub(crate) const MOST_STAGES: usize = 999;

/// A run of stages. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CampaignConfig {
    /// The stages, in order.
    pub stages: Vec<Stage>,
    /// The map of stages without their own. Default: a classic one of `cols` by `rows`.
    pub map: Option<Vec<String>>,
    /// Width of the generated map.
    pub cols: u16,
    /// Height of the generated map.
    pub rows: u16,
    /// How many `?` cells are soft.
    pub density: Density,
    /// A stage's clock; 0 for none.
    pub time: f64,
    /// Lives at the start, the one being played included.
    pub lives: u32,
    /// Whether clearing a stage adds a life.
    pub extra_life_per_stage: bool,
    /// How many lives it adds instead, where the stage does not say.
    #[serde(default)]
    pub extra_lives: Option<u32>,
    /// Whether bonus stages are played.
    pub bonus_stages: bool,
    /// A bonus stage's length.
    pub bonus_time: f64,
    /// How long a flame lasts in a bonus stage. Default: as in any other.
    #[serde(default)]
    pub bonus_flame_seconds: Option<f64>,
    /// Monsters kept on a bonus stage's board.
    pub bonus_population: u32,
    /// What replaces the monsters when the clock runs out, if anything.
    pub timeout: Option<Flood>,
    /// Monsters released by bombing the exit or the power-up.
    pub release: u32,
    /// A release never brings the living beyond this.
    pub monster_cap: u32,
    /// Whether difficulty scales `monster_cap`, as it does `release`.
    #[serde(default)]
    pub scale_monster_cap: bool,
    /// The kind released where the power-up names none.
    pub release_kind: Id,
    /// The exit's item kind.
    pub exit: Id,
    /// Whether stage 1 follows the ending.
    #[serde(rename = "loop")]
    pub loops: bool,
    /// Monsters start at least this many tiles from every start.
    pub enemy_distance: u32,
    /// In place of that, a stage's monsters start in this column, counted from 0, or beyond.
    #[serde(default)]
    pub enemy_column: Option<u32>,
    /// Whether the blocks over the exit and the power-up turn back every monster.
    #[serde(default)]
    pub guard_hidden: bool,
    /// Whether what is left of an invincibility lasts into the next stage.
    #[serde(default)]
    pub carry_invincibility: bool,
    /// Whether a seat whose start a map lacks gets a tile of its own near start 1, or shares that.
    #[serde(default)]
    pub spread_starts: bool,
    /// The banner before a stage.
    pub intro_seconds: f64,
    /// The pause after a stage.
    pub clear_seconds: f64,
    /// The ending's length.
    pub ending_seconds: f64,
    /// How several kills by one blast group score.
    pub chain_score: ChainScore,
    /// The most that a chain multiplies a kill's points by, if there is a limit.
    #[serde(default)]
    pub chain_cap: Option<u32>,
    /// Scales monsters and the clock.
    pub difficulty: Difficulty,
    /// Where play begins, for passwords and saves.
    pub progress: Progress,
    /// What the characters of its maps mean.
    #[serde(default)]
    pub legend: Legend,
    /// How long after burning a soft block comes back, if it does.
    #[serde(default)]
    pub regrow: Option<f64>,
    /// A text that is shown before stage 1.
    #[serde(default)]
    pub opening: Option<String>,
    /// A text that is shown after the last stage.
    #[serde(default)]
    pub ending: Option<String>,
    /// The bomber who is an enemy in the stages that have a `rival`.
    #[serde(default)]
    pub rival: Option<Rival>,
}

/// One stage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stage {
    /// Shown on its banner.
    pub label: Option<String>,
    /// Its monsters, before difficulty.
    pub monsters: Counts,
    /// The item hidden in it.
    pub power_up: Option<Id>,
    /// Its secret.
    pub secret: Option<Secret>,
    /// The monster kind of the bonus stage that follows it.
    pub bonus: Option<Id>,
    /// Its own map.
    pub map: Option<Vec<String>>,
    /// The lives that clearing it adds. Default: the campaign's.
    pub extra_lives: Option<u32>,
    /// The map of its bonus stage. Default: the campaign's, without soft blocks.
    pub bonus_map: Option<Vec<String>>,
    /// Shown on its bonus stage's banner.
    pub bonus_label: Option<String>,
    /// Further characters for its own maps, over those of the campaign's legend.
    pub legend: Legend,
    /// How long after burning a soft block of its own maps comes back. Default: the campaign's.
    pub regrow: Option<f64>,
    /// The name of the world that begins with it.
    pub world: Option<String>,
    /// A text that is shown before it.
    pub story: Option<String>,
    /// Its tiles. Default: those of the stage before in its world, or else the campaign's.
    pub theme: Option<Id>,
    /// Its track: a theme's, or `boss`. Default: its theme's, or `boss` while one lives.
    pub music: Option<Id>,
    /// Its clock; 0 for none. Default: the campaign's.
    pub time: Option<f64>,
    /// How many of its `?` cells are soft. Default: the campaign's.
    pub density: Option<Density>,
    /// Items hidden in it, besides its power-up.
    pub items: Counts,
    /// Whether it has an exit to find. If not, it is cleared once its enemies are dead. Default: yes.
    pub needs_exit: Option<bool>,
    /// Brings the campaign's rival in.
    pub rival: Option<Showdown>,
    /// How its bombs behave. Default: as in the whole game.
    pub bombs: Option<BombRules>,
    /// How its bombers behave. Default: as in the whole game.
    pub rules: Option<BomberRules>,
}

/// How far a player has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Progress {
    /// The stage to play, from 1.
    pub stage: u32,
    /// The lead's score.
    pub score: u64,
    /// The items that every bomber has picked up.
    pub items: Vec<Id>,
    /// Whether blocks that hide something are marked, as a password can ask.
    pub mark_hidden: bool,
}

/// How many `?` cells are soft.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "expected a number from 0 to 1, or nes")]
#[non_exhaustive]
pub enum Density {
    /// Exactly 52 + 2 x stage soft blocks.
    #[serde(rename = "nes")]
    Nes,
    /// Each with this chance.
    #[serde(untagged)]
    Share(f64),
}

/// The monsters that a time-out brings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Flood {
    /// Their kind.
    pub kind: Id,
    /// How many.
    pub count: u32,
}

/// How several kills by one blast group score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ChainScore {
    /// Times 1, 2, 4 and so on.
    Double,
    /// Each scores its own points.
    None,
    /// Each earlier kill within 60 frames of the first, by any blast, lifts a prize one rung.
    Ladder,
}

/// A feat that makes a prize appear. The prize is the item kind of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Secret {
    /// Stand on the exit before killing anything.
    Badge,
    /// With all monsters dead, visit the four corners without leaving the outer lane.
    Goddess,
    /// Stand on the exit while monsters live, then walk 992 frames without letting go.
    Cola,
    /// Explode 248 bombs by fuse or chain.
    Console,
    /// Kill every monster without breaking a soft block.
    Portrait,
    /// Break every soft block and bomb the exit three times, killing nothing.
    Mascot,
}

impl Secret {
    /// The id of its prize.
    pub(crate) fn prize(self) -> Id {
        format!("{self:?}").into()
    }
}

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

impl Default for Progress {
    fn default() -> Self {
        Self { stage: 1, score: 0, items: Vec::new(), mark_hidden: false }
    }
}

impl Default for CampaignConfig {
    fn default() -> Self {
        Self {
            stages: Vec::new(),
            map: None,
            cols: 31,
            rows: 13,
            density: Density::Share(0.3),
            time: 200.0,
            lives: 3,
            extra_life_per_stage: true,
            extra_lives: None,
            bonus_stages: true,
            bonus_time: 30.0,
            bonus_flame_seconds: None,
            bonus_population: 10,
            timeout: Some(Flood { kind: "pontan".into(), count: 10 }),
            release: 10,
            monster_cap: 10,
            scale_monster_cap: false,
            release_kind: "pontan".into(),
            exit: "exit".into(),
            loops: true,
            enemy_distance: 5,
            enemy_column: None,
            guard_hidden: false,
            carry_invincibility: false,
            spread_starts: true,
            intro_seconds: 2.0,
            clear_seconds: 2.0,
            ending_seconds: 8.0,
            chain_score: ChainScore::Double,
            chain_cap: Some(1024),
            difficulty: Difficulty::Level(DifficultyLevel::Arcade),
            progress: Progress::default(),
            legend: Legend::default(),
            regrow: None,
            opening: None,
            ending: None,
            rival: None,
        }
    }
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
