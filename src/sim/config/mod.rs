//! A game as plain data, in seconds and tiles, and its validation into frames and units.

mod battle;
mod bombers;
mod bombs;
mod campaign;
mod campaign_check;
mod check;
mod difficulty;
mod fight;
mod goals;
mod id;
mod items;
mod legend;
mod legend_check;
mod map;
mod monsters;
mod profile;
mod rival;
mod synonyms;

use std::{ops::Deref, sync::Arc};

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

pub use self::{
    battle::BattleConfig,
    bombers::{BomberRules, Harm, Loadout},
    bombs::{BombRules, FieldRules},
    campaign::{CampaignConfig, ChainScore, Density, Flood, Progress, Secret, Stage},
    check::{ConfigError, Problem},
    difficulty::{Difficulty, DifficultyLevel, Multipliers},
    fight::{Attack, MonsterPhase, Move, Weakness},
    goals::{Goal, GoalRules, Hearts, Revenge},
    id::{Counts, Id},
    items::{Effect, ItemKind, ItemTraits},
    legend::{BlockKind, FloorKind, Legend, Meaning},
    monsters::{Brain, MonsterKind, Species},
    profile::{Profile, Skill, Style},
    rival::{Rival, Showdown},
};
pub(crate) use self::{
    battle::BattleSpec,
    bombers::BomberSpec,
    campaign_check::{CampaignSpec, DensitySpec, MOST_STAGES, StageSpec},
    check::{Checker, suggestion},
    fight::{Fight, MoveSpec},
    goals::{GoalSpec, MOST_HEARTS},
    items::ItemSpec,
    legend_check::{Contents, FloorOrder, LegendSpec},
    map::MapSpec,
    rival::ShowdownSpec,
};
pub use super::mechanics::{
    collision::Collision,
    disease::Disease,
    mount::Mount,
    remote::RemoteMode,
    sudden_death::{Pattern, SuddenDeath},
};
pub use super::monster::Routine;

/// The most bombers in one game. It may rise, so give no list this length.
pub const SEAT_LIMIT: usize = 16;

/// The most starts that a map's digits can mark. It stays 9: see [`SEAT_LIMIT`] for seats.
pub const MAX_SEATS: usize = 9;

/// The most characters in a seat's name.
pub(crate) const NAME_LIMIT: usize = 32;

/// How many characters there are to look like.
pub(crate) const CHARACTERS: u8 = 16;

/// Everything that defines a game. Start from a preset in [`crate::level`] and replace any field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// Seeds every random stream.
    pub seed: u64,
    /// How bombs behave.
    pub bombs: BombRules,
    /// How bombers behave.
    pub rules: BomberRules,
    /// Who plays. Seats count from 1.
    pub seats: Vec<Seat>,
    /// The items that the mode may name.
    pub item_kinds: Vec<ItemKind>,
    /// The monsters that the mode may name.
    pub monster_kinds: Vec<MonsterKind>,
    /// A campaign or a match.
    pub mode: Mode,
}

/// What is played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mode {
    /// Stages of monsters, with everyone on one side.
    Campaign(Box<CampaignConfig>),
    /// Rounds, each won by its [`Goal`].
    Battle(Box<BattleConfig>),
}

/// One bomber's place in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Seat {
    /// Who gives its intents.
    pub driver: Driver,
    /// Its team in a battle, 1 to [`SEAT_LIMIT`]. Default: by the match's `teams`, or its own.
    pub team: Option<u8>,
    /// Its start on the map. Default: its own number.
    pub start: Option<u8>,
    /// Its player's name, of 1 to 32 characters. A replay keeps it.
    #[serde(default)]
    pub name: Option<String>,
    /// Which of the 16 characters it looks like, from 1. Default: that of its own number.
    #[serde(default)]
    pub character: Option<u8>,
    /// The hits that it survives in each life of a battle. Default: by the match's `hearts`.
    #[serde(default)]
    pub hearts: Option<u8>,
    /// Whether it is the campaign's rival. A game adds that seat itself.
    #[serde(default)]
    pub rival: bool,
}

/// Who plays a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Driver {
    /// Whoever calls [`Game::control`](crate::game::Game::control).
    Human,
    /// A bot with this profile.
    Bot(Profile),
}

impl Seat {
    /// A seat whose intents come from outside the game.
    pub fn human() -> Self {
        Self {
            driver: Driver::Human,
            team: None,
            start: None,
            name: None,
            character: None,
            hearts: None,
            rival: false,
        }
    }

    /// A seat played by a bot.
    pub fn bot(profile: Profile) -> Self {
        Self { driver: Driver::Bot(profile), ..Self::human() }
    }

    /// Whether its intents come from outside the game.
    pub fn is_human(&self) -> bool {
        self.driver == Driver::Human
    }
}

impl Config {
    /// Lists everything wrong with this config, each problem under its field's name.
    pub fn validate(&self) -> Result<(), ConfigError> {
        self.compile().map(drop)
    }

    /// The match, if this is a battle.
    pub fn battle(&self) -> Option<&BattleConfig> {
        if let Mode::Battle(battle) = &self.mode { Some(battle) } else { None }
    }

    /// The match, to change it.
    pub fn battle_mut(&mut self) -> Option<&mut BattleConfig> {
        if let Mode::Battle(battle) = &mut self.mode { Some(battle) } else { None }
    }

    /// The campaign, if this is one.
    pub fn campaign(&self) -> Option<&CampaignConfig> {
        if let Mode::Campaign(campaign) = &self.mode { Some(campaign) } else { None }
    }

    /// The campaign, to change it.
    pub fn campaign_mut(&mut self) -> Option<&mut CampaignConfig> {
        if let Mode::Campaign(campaign) = &mut self.mode { Some(campaign) } else { None }
    }

    /// Puts odd seats on team 1 and even seats on team 2.
    pub fn pair_teams(&mut self) {
        for (seat, team) in self.seats.iter_mut().zip([1, 2].into_iter().cycle()) {
            seat.team = Some(team);
        }
    }

    /// The team of `seat`, counted from 1: the seat's own choice, or else the match's.
    pub fn team_of(&self, seat: u8) -> Option<u8> {
        let &Seat { team: chosen, rival, .. } =
            self.seats.get(usize::from(seat).checked_sub(1)?)?;
        let sides = self.battle().filter(|battle| battle.goal != Goal::Holdout);
        Some(
            sides.map_or(1 + u8::from(rival), |battle| {
                chosen.unwrap_or_else(|| battle.team_of(seat))
            }),
        )
    }

    pub(crate) fn compile(&self) -> Result<Rules, ConfigError> {
        let mut c = Checker::default();
        let field = c.within("bombs", |c| self.bombs.check(c));
        let bomber = c.within("rules", |c| self.rules.check(c));
        let scale = self.campaign().map(|campaign| campaign.difficulty.multipliers());
        let mut monsters =
            c.kinds("monster_kinds", &self.monster_kinds, MonsterKind::id, |kind, c| {
                kind.check(&scale.unwrap_or_default(), c)
            });
        fight::add_fights(&mut monsters, self, &scale.unwrap_or_default(), &mut c);
        let items =
            c.kinds("item_kinds", &self.item_kinds, ItemKind::id, |kind, c| kind.check(self, c));
        let seats = self.check_seats(&mut c);
        let mode = match &self.mode {
            Mode::Campaign(campaign) => ModeSpec::Campaign(campaign.check(self, &seats, &mut c)),
            Mode::Battle(battle) => ModeSpec::Battle(battle.check(self, &seats, &mut c)),
        };
        let has_fighters = monsters.iter().any(|species| !species.fight.is_plain());
        let mut book = Rulebook {
            field,
            bomber,
            seats,
            items: items.into(),
            monsters: monsters.into(),
            has_fighters,
            mode: Arc::new(mode),
            of_stages: Vec::new(),
        };
        book.of_stages = self.stage_rules(&book, &mut c);
        c.finish(Rules(Arc::new(book)))
    }

    /// The rules of each stage that has its own.
    fn stage_rules(&self, usual: &Rulebook, c: &mut Checker) -> Vec<Option<Rules>> {
        let stages = self.campaign().into_iter().flat_map(|campaign| &campaign.stages);
        let own = |(index, stage): (usize, &Stage)| {
            (stage.bombs.is_some() || stage.rules.is_some()).then(|| {
                let (bombs, rules) = (stage.bombs.as_ref(), stage.rules.as_ref());
                c.within_copy(&format!("stages[{index}]"), |c| {
                    let field = c.within("bombs", |c| bombs.map_or(usual.field, |it| it.check(c)));
                    let bomber =
                        c.within("rules", |c| rules.map_or(usual.bomber.clone(), |it| it.check(c)));
                    let items = bombs.map_or(usual.items.clone(), |bombs| {
                        let kinds = self.item_kinds.iter().zip(usual.items.iter());
                        kinds.map(|(kind, spec)| kind.under(spec, bombs)).collect()
                    });
                    Rules(Arc::new(Rulebook { field, bomber, items, ..usual.clone() }))
                })
            })
        };
        stages.enumerate().take(MOST_STAGES).map(own).collect()
    }

    fn check_seats(&self, c: &mut Checker) -> Vec<SeatSpec> {
        let fewest = self.battle().map_or(1, |battle| battle.goal.fewest_bombers());
        let rivals = self.seats.iter().filter(|seat| seat.rival).count();
        let players = self.seats.len() - rivals;
        if (rivals > 0 || self.awaits_its_rival()) && players >= SEAT_LIMIT {
            let most = SEAT_LIMIT - 1;
            c.fail("seats", format!("the rival leaves seats for {most} bombers, not {players}"));
        } else if !(fewest..=SEAT_LIMIT).contains(&self.seats.len()) {
            let count = self.seats.len();
            c.fail(
                "seats",
                format!("this mode takes {fewest} to {SEAT_LIMIT} bombers, not {count}"),
            );
        }
        let is_last = self.seats.len() > 1 && self.seats.last().is_some_and(|seat| seat.rival);
        if rivals > usize::from(is_last && self.campaign().is_some()) {
            c.fail("seats", "only a campaign has a rival, in its last seat and not its first");
        }
        let last = SEAT_LIMIT as u8;
        let check = |(seat, number): (&Seat, u8)| {
            c.within(&format!("seats[{}]", number - 1), |c| {
                if seat.name.as_deref().is_some_and(|name| !is_a_name(name)) {
                    c.fail("name", format!("a name is 1 to {NAME_LIMIT} characters on one line"));
                }
                c.whole("character", seat.character.unwrap_or(1), 1, CHARACTERS);
                SeatSpec {
                    is_rival: seat.rival,
                    team: c.whole("team", self.team_of(number).unwrap_or(number), 1, last),
                    hearts: match seat.hearts {
                        Some(hearts) => c.whole("hearts", hearts, 0, MOST_HEARTS),
                        None => self.battle().map_or(0, |battle| battle.hearts.of(number)),
                    },
                    start: c.whole("start", seat.start.unwrap_or(number), 1, last),
                    skill: match &seat.driver {
                        Driver::Human => None,
                        Driver::Bot(profile) => Some(c.within("bot", |c| profile.check(c))),
                    },
                }
            })
        };
        self.seats.iter().zip(1..=last).map(check).collect()
    }
}

pub(crate) fn is_a_name(name: &str) -> bool {
    (1..=NAME_LIMIT).contains(&name.chars().count()) && !name.chars().any(char::is_control)
}

/// A game's rules, but for those of a stage's own.
#[derive(Resource)]
pub(crate) struct GameRules(pub Rules);

/// The validated config that systems read. Cloning it copies a pointer.
#[derive(Resource, Clone, Debug)]
pub(crate) struct Rules(Arc<Rulebook>);

impl Rules {
    pub fn is_the_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Rules {
    type Target = Rulebook;

    fn deref(&self) -> &Rulebook {
        &self.0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub field: FieldRules,
    pub bomber: BomberSpec,
    pub seats: Vec<SeatSpec>,
    pub items: Arc<[ItemSpec]>,
    /// The config's kinds, and after them their later phases.
    pub monsters: Arc<[Species]>,
    has_fighters: bool,
    pub mode: Arc<ModeSpec>,
    /// By stage. Those rules have none of their own in turn.
    pub of_stages: Vec<Option<Rules>>,
}

#[derive(Debug)]
pub(crate) enum ModeSpec {
    Campaign(CampaignSpec),
    Battle(BattleSpec),
}

#[derive(Clone, Debug)]
pub(crate) struct SeatSpec {
    pub team: u8,
    pub start: u8,
    pub hearts: u8,
    pub is_rival: bool,
    pub skill: Option<Skill>,
}

impl Rulebook {
    pub fn item(&self, id: &Id) -> Option<&ItemSpec> {
        self.item_index(id).map(|index| &self.items[index])
    }

    pub fn item_index(&self, id: &Id) -> Option<usize> {
        self.items.iter().position(|kind| kind.traits.kind == *id)
    }

    pub fn campaign(&self) -> Option<&CampaignSpec> {
        if let ModeSpec::Campaign(campaign) = &*self.mode { Some(campaign) } else { None }
    }

    pub fn battle(&self) -> Option<&BattleSpec> {
        if let ModeSpec::Battle(battle) = &*self.mode { Some(battle) } else { None }
    }

    /// The frames for which a stage's or a round's banner is up.
    pub fn intro(&self) -> u32 {
        match &*self.mode {
            ModeSpec::Campaign(campaign) => campaign.intro,
            ModeSpec::Battle(battle) => battle.intro,
        }
    }

    pub fn goal(&self) -> Option<Goal> {
        self.battle().map(|battle| battle.goal)
    }

    /// Whether any monster does more than walk, and die of one flame.
    pub fn has_fighters(&self) -> bool {
        self.has_fighters
    }

    /// The rival's seat.
    pub fn rival(&self) -> Option<u8> {
        self.seats.last().filter(|seat| seat.is_rival).map(|_| self.seats.len() as u8)
    }

    /// These rules, and those of each stage that has its own.
    pub fn every_variant(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.of_stages.iter().flatten().map(|rules| &**rules))
    }

    /// Every map that may be played.
    pub fn maps(&self) -> impl Iterator<Item = &MapSpec> {
        let arenas = self.battle().into_iter().flat_map(|battle| &battle.arenas);
        let stages = self.campaign().into_iter().flat_map(|campaign| &campaign.stages);
        let of_stages = stages.flat_map(|stage| [stage.map.as_deref(), stage.bonus_map.as_ref()]);
        let shared = self.campaign().and_then(|campaign| campaign.bonus_map.as_deref());
        arenas.map(|arena| &arena.map).chain(of_stages.flatten()).chain(shared)
    }

    pub fn team(&self, seat: u8) -> Option<u8> {
        self.seats.get(usize::from(seat).wrapping_sub(1)).map(|spec| spec.team)
    }

    /// Whether a flame from `owner`'s bomb harms the bomber in `seat`.
    pub fn harms(&self, owner: Option<u8>, seat: u8) -> bool {
        self.bomber.harm.applies(owner, seat, |seat| self.team(seat))
    }
}
