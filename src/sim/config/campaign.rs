//! A campaign and its stages.

use serde::{Deserialize, Serialize};

use super::{
    BombRules, BomberRules, Counts, Difficulty, DifficultyLevel, Id, Legend, Rival, Showdown,
};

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
    /// The tiles of its pack that replace those, up to a stage with a `theme`, `tiles` or `world`.
    pub tiles: Option<Id>,
    /// Its track: a shipped one, or its pack's. Default: its theme's, or `boss` while one lives.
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
