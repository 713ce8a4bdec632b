//! RON files in, validated configs out; and the presets, which are such files.

mod adaptive;
pub(crate) mod catalog;
#[cfg(any(feature = "gui", feature = "online"))]
mod characters;
pub(crate) mod cup;
mod de;
mod document;
mod echoes;
pub(crate) mod import;
pub(crate) mod limits;
mod load;
mod locate;
mod looks;
mod misplaced;
#[cfg(feature = "gui")]
pub(crate) mod outline;
pub(crate) mod pack;
#[cfg(feature = "gui")]
pub(crate) mod patch;
mod presets;
mod report;
mod stages;
mod syntax;
pub(crate) mod text;
mod tree;
mod warnings;

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

#[cfg(any(feature = "gui", feature = "online"))]
pub(crate) use self::characters::deal_characters;
#[cfg(feature = "gui")]
pub(crate) use self::presets::level_of;
pub use self::{
    adaptive::adapt_bots,
    presets::{
        arena, battle, campaign, profile, shipped_arenas, shipped_campaign, shipped_campaigns,
    },
    report::{Diagnostic, Report},
};
pub(crate) use self::{
    document::Document,
    limits::shown_name,
    looks::Styling,
    presets::{
        BATTLE_BOT_LEVELS, BOT_LEVELS, no_such_profile, shipped_cups, shipped_document,
        shipped_list, shipped_towers,
    },
};
use crate::sim::config::{BattleConfig, Config, ConfigError, Goal, Problem, Profile};

/// The newest version of the arena, campaign and profile formats that this build reads.
pub const FORMAT_VERSION: u32 = 1;

/// The pictures that a monster may have, in the order of their sheets' rows.
pub(crate) const MONSTER_SPRITES: [&str; 20] = [
    "ballom",
    "onil",
    "dahl",
    "minvo",
    "doria",
    "ovape",
    "pass",
    "pontan",
    "snail",
    "piglet",
    "crab",
    "puffer",
    "hare",
    "slush",
    "flake",
    "nibbler",
    "tinker",
    "salamander",
    "shaman",
    "ember",
];
pub(crate) const BOSS_SPRITES: [&str; 5] = ["boar", "kraken", "snowking", "muncher", "dragon"];

/// The columns of the items' sheet.
pub(crate) const ITEM_SPRITES: [&str; 28] = [
    "bomb",
    "fire",
    "full-fire",
    "speed",
    "wallpass",
    "remote",
    "bombpass",
    "flamepass",
    "invincible",
    "kick",
    "punch",
    "pierce",
    "skull",
    "life",
    "exit",
    "badge",
    "goddess",
    "cola",
    "console",
    "portrait",
    "mascot",
    "exit-open",
    "throw",
    "line",
    "rubber",
    "power",
    "mine",
    "mount",
];

/// An arena or a campaign, loaded and valid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// What menus call it, in at most 60 characters. Default: the file's name.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// A line about it.
    pub description: String,
    /// Its tiles. A campaign with none changes theme as it goes.
    pub theme: Option<Theme>,
    /// The game, with one human and, in an arena, `normal` bots in the rest of its usual seats.
    pub config: Config,
    /// What loads but has no effect, cannot fit, or will play badly.
    pub warnings: Report,
    pub(crate) styling: Styling,
    /// The warnings of texts that were cut, which no flag changes.
    overlong: Vec<Problem>,
    document: Arc<Document>,
}

/// A set of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Theme {
    #[default]
    Meadow,
    Ruins,
    Frost,
    Factory,
    Volcano,
    Harbour,
    Arcade,
}

impl Theme {
    /// Those that a campaign with no theme cycles through.
    #[cfg(feature = "gui")]
    pub(crate) const ALL: [Self; 5] =
        [Self::Meadow, Self::Ruins, Self::Frost, Self::Factory, Self::Volcano];

    /// As files write it.
    pub(crate) fn name(self) -> &'static str {
        ["meadow", "ruins", "frost", "factory", "volcano", "harbour", "arcade"][self as usize]
    }

    /// Every theme, for whatever offers a choice of them.
    pub(crate) const CHOICES: &[Self] = &[
        Self::Meadow,
        Self::Ruins,
        Self::Frost,
        Self::Factory,
        Self::Volcano,
        Self::Harbour,
        Self::Arcade,
    ];
}

impl Level {
    /// Loads an arena or a campaign from a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Report> {
        load::level(Document::read(path.as_ref())?)
    }

    /// Loads one from text. `name` stands for the file in messages. If it is the path of a level
    /// in a pack, the text may name that pack's pictures and music.
    pub fn parse(name: &str, text: &str) -> Result<Self, Report> {
        let pack = pack::Pack::around(name.as_ref())?.map(|(pack, _)| pack);
        load::level(Document { pack, ..Document::parse(name, text)? })
    }

    /// One that has come from another machine, and so has no file.
    #[cfg(feature = "gui")]
    pub(crate) fn received(name: &str, styling: Styling, config: Config) -> Self {
        let document = Arc::new(Document::parse(name, "()").expect("this is RON"));
        let (author, description, theme, overlong) = Default::default();
        let (name, warnings) = (shown_name(name), document.report(Vec::new()));
        Self { name, author, description, theme, config, warnings, styling, overlong, document }
    }

    /// Has `battle`, which was made from this level, played for `goal`.
    ///
    /// A file that names no goal has asked for its sudden death, and its target, in any.
    pub(crate) fn set_goal(&self, battle: &mut BattleConfig, goal: Goal) {
        let (sudden_death, target) = (battle.sudden_death, battle.target);
        battle.set_goal(goal);
        if !self.document.has("goal") {
            battle.target = target;
            if self.document.has("sudden_death") {
                battle.sudden_death = sudden_death;
            }
        }
    }

    /// Places the problems of a config made from this level in the level's file.
    pub(crate) fn explain(&self, error: &ConfigError) -> Report {
        self.document.report(self.document.locate(&error.problems))
    }

    /// The warnings for a valid config made from this level by setting the `flagged` fields:
    /// the file's that still hold, and those that the change brings.
    pub(crate) fn warnings_under(
        &self,
        config: &Config,
        flagged: &[String],
    ) -> (Report, Vec<Problem>) {
        warnings::under_flags(self, config, flagged)
    }

    /// The file's text.
    #[cfg(feature = "gui")]
    pub(crate) fn source(&self) -> &str {
        &self.document.text
    }
}

/// Loads a bot profile from a file. Fields that it leaves out are those of `normal`.
pub fn load_profile(path: impl AsRef<Path>) -> Result<Profile, Report> {
    load::profile(&Document::read(path.as_ref())?, profile("normal").as_ref())
}

/// Checks a file of any kind: a level, or else a bot profile.
pub(crate) fn check(document: Document) -> Result<Option<Level>, Report> {
    if load::is_profile(&document) {
        return load::profile(&document, profile("normal").as_ref()).map(|_| None);
    }
    load::level(document).map(Some)
}
