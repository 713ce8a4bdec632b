//! The options of `campaign` and `battle`, laid over a level's config.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum, builder::PossibleValue};

use super::{Failure, tell};
use crate::{
    level::{
        self, BATTLE_BOT_LEVELS, Document, Level,
        catalog::{Kind, Source},
        cup::Cup,
        text::printable,
    },
    sim::{
        Password,
        config::{
            Config, ConfigError, Density, Difficulty, DifficultyLevel, Goal, Hearts, Id, ItemKind,
            Problem, Profile, Revenge, SEAT_LIMIT, Seat, SuddenDeath,
        },
    },
    store,
};

#[derive(Subcommand, Clone, Debug)]
pub(super) enum Play {
    /// Play the campaign, or one from a file
    Campaign(CampaignArgs),
    /// Play a battle
    Battle(BattleArgs),
}

#[derive(Args, Clone, Debug)]
pub(super) struct Shared {
    /// Human players [default: 1 in the window, 0 in sim]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=SEAT_LIMIT as i64))]
    pub humans: Option<u8>,
    /// gentle, easy, normal, arcade, master, adaptive or a profile's RON file. A level may have a
    /// style, as in easy:hunter, normal:hoarder or arcade:trickster. A list gives one to each bot
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', default_value = "normal")]
    bots: Vec<String>,
    /// Seconds in a stage or round; 0 for no clock
    #[arg(long, value_name = "S")]
    time: Option<f64>,
    /// Seeds everything random [default: fresh in the window, the preset's in sim]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Save a replay here
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args, Clone, Debug)]
#[command(allow_negative_numbers = true)]
pub(super) struct CampaignArgs {
    /// A campaign's name or file
    #[arg(value_name = "FILE.ron", default_value = "nes")]
    file: PathBuf,
    /// The stage to start on
    #[arg(long, value_name = "N")]
    stage: Option<u32>,
    /// A 20-letter password of the 1985 game
    #[arg(long, value_name = "CODE")]
    password: Option<Password>,
    /// Start as if N of an item had been picked up
    #[arg(long, value_name = "ID=N", value_parser = carried)]
    carry: Vec<(Id, u32)>,
    /// Lives at the start
    #[arg(long, value_name = "N")]
    lives: Option<u32>,
    /// Scales the monsters and the clock
    #[arg(long, ignore_case = true)]
    difficulty: Option<DifficultyArg>,
    /// Bots to add to the player's side
    #[arg(long, value_name = "N", default_value_t = 0)]
    coop: u8,
    /// The share of open tiles that are soft blocks, or `nes`
    #[arg(long, value_name = "D|nes", value_parser = density)]
    density: Option<Density>,
    /// Leave the bonus stages out
    #[arg(long)]
    no_bonus: bool,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Args, Clone, Debug)]
#[command(allow_negative_numbers = true)]
pub(super) struct BattleArgs {
    /// An arena's name or file
    #[arg(long, value_name = "NAME|FILE.ron", default_value = "classic")]
    arena: PathBuf,
    /// Bombers, humans included [default: the arena's `players`, or 4, or its starts if fewer]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    /// How a round is won [default: the arena's, or survival]
    #[arg(long, ignore_case = true)]
    goal: Option<Goal>,
    /// The kills in deathmatch, or the seconds with the crown, that win a round at once
    #[arg(long, value_name = "N")]
    target: Option<u32>,
    /// Whether the dead ride carts and lob bombs, in survival; with `super` a kill revives them
    #[arg(long, ignore_case = true)]
    revenge: Option<Revenge>,
    /// Hits that each bomber survives; a list gives them by seat
    #[arg(long, value_name = "N", value_delimiter = ',')]
    hearts: Vec<u8>,
    /// Round wins that take the match
    #[arg(long, value_name = "N")]
    pub wins: Option<u32>,
    /// Seconds left when the pressure blocks start, or `off`
    #[arg(long, value_name = "S|off", value_parser = sudden_death)]
    sudden_death: Option<SuddenDeathArg>,
    /// `pairs` sets odd seats against even seats [default: the arena's `teams`, or ffa]
    #[arg(long, ignore_case = true)]
    teams: Option<Teams>,
    /// The share of `?` tiles that are soft blocks
    #[arg(long, value_name = "D")]
    density: Option<f64>,
    /// Hide N of an item each round; 0 removes it
    #[arg(long, value_name = "ID=N", value_parser = count)]
    item: Vec<(Id, u32)>,
    /// Add N of a monster to each round
    #[arg(long, value_name = "ID=N", value_parser = count)]
    monster: Vec<(Id, u32)>,
    /// Everyone starts with kick
    #[arg(long)]
    start_kick: bool,
    /// Everyone starts with the remote
    #[arg(long)]
    start_remote: bool,
    /// Team-mates' flames kill
    #[arg(long)]
    team_harm: bool,
    /// Seconds from a flame reaching a bomb to its blast
    #[arg(long, value_name = "S")]
    chain_delay: Option<f64>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum DifficultyArg {
    Easy,
    Normal,
    Arcade,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
enum Teams {
    Ffa,
    Pairs,
}

impl ValueEnum for Goal {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

impl ValueEnum for Revenge {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

#[derive(Clone, Copy, Debug)]
enum SuddenDeathArg {
    Off,
    At(f64),
}

fn density(text: &str) -> Result<Density, &'static str> {
    let nes = text.eq_ignore_ascii_case("nes").then_some(Density::Nes);
    nes.or(text.parse().ok().map(Density::Share)).ok_or("expected a number from 0 to 1, or `nes`")
}

fn sudden_death(text: &str) -> Result<SuddenDeathArg, &'static str> {
    let off = text.eq_ignore_ascii_case("off").then_some(SuddenDeathArg::Off);
    off.or(text.parse().ok().map(SuddenDeathArg::At)).ok_or("expected seconds, or `off`")
}

fn count(text: &str) -> Result<(Id, u32), &'static str> {
    let parsed =
        text.split_once('=').and_then(|(id, count)| Some((id.into(), count.trim().parse().ok()?)));
    parsed.ok_or("expected an id and a whole number, like bomb=3")
}

fn carried(text: &str) -> Result<(Id, u32), &'static str> {
    Some(count(text)?).filter(|&(_, count)| count <= 99).ok_or("the most of one item is 99")
}

/// A level with the command line laid over it.
pub(super) struct Chosen {
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window reloads files"))]
    pub source: Source,
    pub level: Level,
    pub config: Config,
}

impl Play {
    pub fn shared(&self) -> &Shared {
        match self {
            Self::Campaign(args) => &args.shared,
            Self::Battle(args) => &args.shared,
        }
    }

    /// Loads the level, applies the options, and prints the warnings of the two together.
    pub fn choose(&self, default_humans: u8) -> Result<Chosen, Failure> {
        self.choose_after(default_humans, |_| {})
    }

    /// The same, but `prepare` changes the level's config before the options do.
    pub fn choose_after(
        &self,
        default_humans: u8,
        prepare: impl FnOnce(&mut Config),
    ) -> Result<Chosen, Failure> {
        let (kind, name) = match self {
            Self::Campaign(args) => (Kind::Campaign, &args.file),
            Self::Battle(args) => (Kind::Arena, &args.arena),
        };
        let source = Source::find(kind, name, store::data_folder().as_deref())?;
        let mut level = source.load(kind)?;
        prepare(&mut level.config);
        let config = self.configure(&level, default_humans)?;
        if let Self::Campaign(args) = self {
            args.check_carried(&config)?;
        }
        config.validate().map_err(|error| match error.problems[0].field.as_str() {
            "map" if matches!(source, Source::File(_)) => Failure::File(level.explain(&error)),
            _ => Failure::Usage(by_flag(&error)),
        })?;
        let flagged = self.flagged();
        let (in_file, by_flags) = level.warnings_under(&config, &flagged);
        if !in_file.diagnostics().is_empty() {
            tell(&in_file);
        }
        for problem in by_flags {
            tell(format_args!("warning: {}", printable(&under_flag(problem).to_string())));
        }
        Ok(Chosen { source, level, config })
    }

    /// The fields, as a file names them, that these options set.
    fn flagged(&self) -> Vec<String> {
        let mut fields = Vec::new();
        let mut note = |field: &str, given: bool| fields.extend(given.then(|| field.to_owned()));
        note("time", self.shared().time.is_some());
        match self {
            Self::Campaign(args) => note("density", args.density.is_some()),
            Self::Battle(args) => {
                note("density", args.density.is_some());
                note("target", args.target.is_some());
                note("revenge", args.revenge.is_some());
                note("sudden_death.at", matches!(args.sudden_death, Some(SuddenDeathArg::At(_))));
                args.item.iter().for_each(|(id, _)| note(&format!("items.{id}"), true));
                args.monster.iter().for_each(|(id, _)| note(&format!("monsters.{id}"), true));
            }
        }
        fields
    }

    /// The level's config under these options, not yet validated.
    pub fn configure(&self, level: &Level, default_humans: u8) -> Result<Config, Failure> {
        let (mut config, shared) = (level.config.clone(), self.shared());
        let humans = usize::from(shared.humans.unwrap_or(default_humans));
        let players = match self {
            Self::Campaign(args) => humans.max(1) + usize::from(args.coop),
            Self::Battle(args) => args.players.map_or(config.seats.len().max(humans), usize::from),
        };
        config.seats = shared.seats(humans, players)?;
        config.seed = shared.seed.unwrap_or(config.seed);
        match self {
            Self::Campaign(args) => args.apply(&mut config),
            Self::Battle(args) => args.apply(level, &mut config),
        }
        Ok(config)
    }
}

impl Shared {
    fn seats(&self, humans: usize, players: usize) -> Result<Vec<Seat>, Failure> {
        let Some(bots) = players.checked_sub(humans) else {
            return Err(Failure::Usage(format!(
                "{humans} humans do not fit in --players {players}"
            )));
        };
        if self.bots.len() > bots.max(1) {
            return Err(Failure::Usage(format!(
                "--bots lists {} levels for {bots} bots",
                self.bots.len()
            )));
        }
        let profiles: Vec<Profile> =
            self.bots.iter().map(|name| profile(name)).collect::<Result<_, _>>()?;
        let bots = profiles.into_iter().map(Seat::bot).cycle();
        Ok(std::iter::repeat_n(Seat::human(), humans).chain(bots).take(players).collect())
    }
}

fn profile(name: &str) -> Result<Profile, Failure> {
    match level::profile(name.trim()) {
        Some(profile) => Ok(profile),
        None if name.to_lowercase().contains(".ron:") => Err(Failure::Usage(format!(
            "--bots: `{name}`: a profile's style goes in its file, as in `style: hunter`"
        ))),
        None if is_program(name) => Err(Failure::Usage(format!(
            "--bots takes {} or a profile's RON file, not `{name}`; programs play in the bot \
             arena: blastgrid arena {} builtin:easy",
            BATTLE_BOT_LEVELS.join(", "),
            shlex::try_quote(name).unwrap_or_default()
        ))),
        None if name.contains(['.', '/']) || Path::new(name).is_file() => {
            Ok(level::load_profile(name)?)
        }
        None => {
            let (missing, help) = level::no_such_profile(name);
            Err(Failure::Usage(format!("--bots: there is no {missing} ({help})")))
        }
    }
}

/// Whether `name` is rather an entrant of `arena` than a profile, however broken.
fn is_program(name: &str) -> bool {
    let path = Path::new(name);
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let names_file = name.contains(['.', '/']) || path.is_file();
    name.starts_with("builtin:")
        || (names_file && ending != "ron" && ending != "txt" && Document::read(path).is_err())
}

impl CampaignArgs {
    fn check_carried(&self, config: &Config) -> Result<(), Failure> {
        let is_carried = |kind: &&ItemKind| self.carry.iter().any(|(id, _)| *id == kind.id);
        match config.item_kinds.iter().filter(is_carried).find(|kind| !kind.effect.lasts()) {
            Some(ItemKind { id, .. }) => {
                Err(Failure::Usage(format!("--carry: `{id}` is not an item that lasts")))
            }
            None => Ok(()),
        }
    }

    fn apply(&self, config: &mut Config) {
        let Some(campaign) = config.campaign_mut() else { return };
        if let Some(password) = &self.password {
            campaign.progress = password.progress();
        }
        campaign.progress.stage = self.stage.unwrap_or(campaign.progress.stage);
        for (id, count) in &self.carry {
            campaign.progress.items.extend(std::iter::repeat_n(id.clone(), *count as usize));
        }
        for stage in &mut campaign.stages {
            stage.time = stage.time.filter(|_| self.shared.time.is_none());
            stage.density = stage.density.filter(|_| self.density.is_none());
        }
        campaign.lives = self.lives.unwrap_or(campaign.lives);
        campaign.density = self.density.unwrap_or(campaign.density);
        campaign.time = self.shared.time.unwrap_or(campaign.time);
        campaign.bonus_stages &= !self.no_bonus;
        campaign.difficulty = self.difficulty.map_or(campaign.difficulty, |level| {
            Difficulty::Level(match level {
                DifficultyArg::Easy => DifficultyLevel::Easy,
                DifficultyArg::Normal => DifficultyLevel::Normal,
                DifficultyArg::Arcade => DifficultyLevel::Arcade,
            })
        });
    }
}

impl BattleArgs {
    /// The same bombers play every match, so by default they are as few as any arena is for.
    pub fn for_cup(self, cup: &Cup) -> Self {
        let usual = cup.arenas.iter().map(|(_, level)| level.config.seats.len() as u8).min();
        Self { players: self.players.or(usual.max(self.shared.humans)), ..self }
    }

    fn apply(&self, level: &Level, config: &mut Config) {
        if self.teams == Some(Teams::Pairs) {
            config.pair_teams();
        }
        config.rules.start.kick |= self.start_kick;
        config.rules.start.remote |= self.start_remote;
        config.rules.team_harm |= self.team_harm;
        config.bombs.chain_delay = self.chain_delay.unwrap_or(config.bombs.chain_delay);
        let Some(battle) = config.battle_mut() else { return };
        if self.teams.is_some() {
            battle.teams.clear();
        }
        level.set_goal(battle, self.goal.unwrap_or(battle.goal));
        battle.target = self.target.or(battle.target);
        battle.revenge = self.revenge.unwrap_or(battle.revenge);
        match self.hearts[..] {
            [] => {}
            [hearts] => battle.hearts = Hearts::Everyone(hearts),
            _ => battle.hearts = Hearts::BySeat(self.hearts.clone()),
        }
        battle.wins = self.wins.unwrap_or(battle.wins);
        battle.density = self.density.unwrap_or(battle.density);
        battle.time = self.shared.time.unwrap_or(battle.time);
        self.item.iter().for_each(|(id, count)| battle.items.set(id.clone(), *count));
        self.monster.iter().for_each(|(id, count)| battle.monsters.set(id.clone(), *count));
        battle.sudden_death = match self.sudden_death {
            None => battle.sudden_death,
            Some(SuddenDeathArg::Off) => None,
            Some(SuddenDeathArg::At(at)) => {
                Some(SuddenDeath { at: Some(at), ..battle.sudden_death.unwrap_or_default() })
            }
        };
    }
}

/// The level was valid by itself, so each problem is told under the flag that brought it.
fn by_flag(error: &ConfigError) -> String {
    let told = error.problems.iter().map(|problem| under_flag(problem.clone()).to_string());
    let mut told: Vec<_> = told.collect();
    // Each copy of a carried item has the same mistake.
    told.dedup();
    told.join("\n")
}

fn under_flag(mut problem: Problem) -> Problem {
    const FLAGS: [(&str, &str); 16] = [
        ("progress.items", "--carry"),
        ("progress", "--stage"),
        ("lives", "--lives"),
        ("density", "--density"),
        ("time", "--time"),
        ("wins", "--wins"),
        ("target", "--target"),
        ("revenge", "--revenge"),
        ("hearts", "--hearts"),
        ("sudden_death", "--sudden-death"),
        ("items", "--item"),
        ("monsters", "--monster"),
        ("bombs.chain_delay", "--chain-delay"),
        ("map", "--players"),
        ("teams", "--players"),
        ("seats", "the number of players"),
    ];
    if let Some((_, flag)) = FLAGS.iter().find(|(field, _)| problem.field.starts_with(field)) {
        problem.field = (*flag).into();
    }
    problem
}
