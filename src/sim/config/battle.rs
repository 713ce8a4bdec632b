//! A match.

use serde::{Deserialize, Serialize};

use super::{
    Checker, Config, Counts, Goal, GoalRules, GoalSpec, Hearts, Legend, MapSpec, Revenge,
    SEAT_LIMIT, SeatSpec, SuddenDeath, legend_check::check_regrow, map::MapReader,
};
use crate::{
    grid::{Chance, Starts, Template, classic_rows},
    sim::mechanics::{holdout, sudden_death::Timetable},
};

const MORE_STARTS: &str = "add starts: 1 to 9, and more with a legend like {\"A\": (start: 10)}";

/// A match of rounds on one arena. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BattleConfig {
    /// The arena's rows.
    pub map: Vec<String>,
    /// Further arenas. With any, each round draws one of these and `map`, never the same twice running.
    pub other_maps: Vec<Vec<String>>,
    /// The chance that a `?` is a soft block.
    pub density: f64,
    /// Items hidden each round.
    pub items: Counts,
    /// Monsters in each round.
    pub monsters: Counts,
    /// Monsters start at least this many tiles from every start.
    pub enemy_distance: u32,
    /// Round wins that take the match.
    pub wins: u32,
    /// A round's clock; 0 for none.
    pub time: f64,
    /// The pressure blocks, or none.
    pub sudden_death: Option<SuddenDeath>,
    /// The banner before a round.
    pub intro_seconds: f64,
    /// The pause after a round.
    pub result_seconds: f64,
    /// How long the last team must outlive the others.
    pub draw_window: f64,
    /// How a round is won. [`Self::set_goal`] changes `sudden_death` to suit.
    #[serde(default)]
    pub goal: Goal,
    /// What the characters of `map` mean.
    #[serde(default)]
    pub legend: Legend,
    /// The legend of each of `other_maps`. A map past the end of this list uses `legend`.
    #[serde(default)]
    pub other_legends: Vec<Legend>,
    /// How long after burning a soft block comes back, if it does.
    #[serde(default)]
    pub regrow: Option<f64>,
    /// How many bombers the arena is for. It is a default for whoever fills the seats.
    #[serde(default)]
    pub players: Option<u8>,
    /// The team of each seat that names none. Those past the end of the list play alone.
    #[serde(default)]
    pub teams: Vec<u8>,
    /// The kills, or the seconds with the crown, that win a round at once. Default: 10 or 30.
    #[serde(default)]
    pub target: Option<u32>,
    /// Whether the dead ride carts, in [`Goal::Survival`].
    #[serde(default)]
    pub revenge: Revenge,
    /// The hits that each seat survives, unless it says otherwise.
    #[serde(default)]
    pub hearts: Hearts,
    /// The figures of the goals and the carts.
    #[serde(default)]
    pub goal_rules: GoalRules,
}

#[derive(Debug)]
pub(crate) struct BattleSpec {
    pub arenas: Vec<ArenaSpec>,
    pub density: Chance,
    /// One entry per item, as an index into the item kinds.
    pub items: Vec<u16>,
    pub monsters: Vec<(u16, u32)>,
    pub enemy_distance: u32,
    pub wins: u32,
    pub clock: Option<u32>,
    pub intro: u32,
    pub result: u32,
    pub draw_window: u32,
    pub goal: Goal,
    pub target: Option<u32>,
    /// Off in the goals that have no carts.
    pub revenge: Revenge,
    pub goal_rules: GoalSpec,
}

#[derive(Debug)]
pub(crate) struct ArenaSpec {
    /// In `holdout`, the monsters of its waves.
    pub wave_kinds: Vec<u16>,
    pub map: MapSpec,
    pub sudden_death: Option<Timetable>,
}

impl Default for BattleConfig {
    fn default() -> Self {
        let items = [
            ("bomb", 8),
            ("fire", 8),
            ("speed", 5),
            ("kick", 2),
            ("punch", 2),
            ("skull", 2),
            ("pierce", 1),
            ("remote", 1),
            ("full-fire", 1),
        ];
        Self {
            map: classic_rows(15, 13, true, &Starts::Corners(4)),
            other_maps: Vec::new(),
            density: 0.7,
            items: items.into_iter().collect(),
            monsters: Counts::default(),
            enemy_distance: 5,
            wins: 3,
            time: 180.0,
            sudden_death: Some(SuddenDeath::default()),
            intro_seconds: 2.0,
            result_seconds: 3.0,
            draw_window: 0.3,
            goal: Goal::Survival,
            legend: Legend::default(),
            other_legends: Vec::new(),
            regrow: None,
            players: None,
            teams: Vec::new(),
            target: None,
            revenge: Revenge::Off,
            hearts: Hearts::default(),
            goal_rules: GoalRules::default(),
        }
    }
}

impl BattleConfig {
    /// Changes the goal. Only `survival` gets sudden death, and the goal its usual `target`.
    pub fn set_goal(&mut self, goal: Goal) {
        if goal != self.goal {
            self.sudden_death = (goal == Goal::Survival).then(SuddenDeath::default);
            self.target = None;
            self.goal = goal;
        }
    }

    /// The points that win a round at once, in the goals that have such.
    pub(crate) fn points_to_win(&self) -> Option<u32> {
        self.goal.usual_target().map(|usual| self.target.unwrap_or(usual))
    }

    /// The rows and the legend of an arena: 0 for `map`, then those of `other_maps`.
    pub fn arena(&self, index: usize) -> Option<(&[String], &Legend)> {
        let Some(other) = index.checked_sub(1) else { return Some((&self.map, &self.legend)) };
        Some((self.other_maps.get(other)?, self.other_legends.get(other).unwrap_or(&self.legend)))
    }

    /// How many bombers play unless someone chooses: `players`, or as many as `teams` lists, or
    /// up to four. It is from 2, or 1 in `holdout`, to the map's starts.
    pub fn usual_players(&self) -> usize {
        let starts = self.legend.parse(&self.map).map_or(2, |map| map.starts().len());
        let listed = Some(self.teams.len()).filter(|&listed| listed > 0);
        let wanted = self.players.map(usize::from).or(listed).unwrap_or(4);
        wanted.min(starts).clamp(self.goal.fewest_bombers(), SEAT_LIMIT)
    }

    /// The team that `teams` gives a seat, or else one that nobody shares.
    pub(crate) fn team_of(&self, seat: u8) -> u8 {
        let mut unused = (1..=u8::MAX).filter(|team| !self.teams.contains(team));
        let place = usize::from(seat) - 1;
        let listed = self.teams.get(place).map(|&team| team.clamp(1, SEAT_LIMIT as u8));
        listed.or_else(|| unused.nth(place - self.teams.len())).unwrap_or(seat)
    }

    pub(super) fn check(&self, config: &Config, seats: &[SeatSpec], c: &mut Checker) -> BattleSpec {
        // A team that is out of range has an error of its own, and a stand-in in `seats`.
        let mut named = config.seats.iter().filter_map(|seat| seat.team).chain(self.teams.clone());
        let are_in_range = named.all(|team| (1..=SEAT_LIMIT).contains(&team.into()));
        let is_one_team = seats.len() > 1 && seats.iter().all(|seat| seat.team == seats[0].team);
        if are_in_range && is_one_team && self.goal != Goal::Holdout {
            let is_listed = config.seats.iter().all(|seat| seat.team.is_none());
            let message = format!(
                "a battle needs at least two teams, and all {} bombers are on one",
                seats.len()
            );
            c.fail(if is_listed { "teams" } else { "seats" }, message);
        }
        let clock = Some(c.pause("time", self.time, 3600.0)).filter(|&frames| frames > 0);
        if self.time == 0.0 && self.goal.needs_a_clock() {
            c.fail("time", format!("{} needs a clock to end a round", self.goal.name()));
        }
        self.hearts.check(c);
        c.whole("target", self.target.unwrap_or(1), 1, 3600);
        let monsters = c.monsters(&self.monsters, config);
        let pace = self.sudden_death.map(|rule| c.within("sudden_death", |c| rule.check(c)));
        let regrow = check_regrow(self.regrow, c);
        let reader = |legend: &Legend, c: &mut Checker| MapReader {
            legend: legend.check(&Legend::default(), config, c),
            regrow,
            starts: 0,
        };
        let arena = |rows: &[String], reader: &MapReader, c: &mut Checker| {
            let map = reader.read("map", rows, c)?;
            check_starts(&map, seats, c);
            let sudden_death =
                pace.zip(clock).map(|(pace, clock)| pace.timetable(&map.ground(), clock));
            let mut wave_kinds = Vec::new();
            if self.goal == Goal::Holdout {
                wave_kinds = holdout::wave_kinds(&monsters, &map, config);
                holdout::check_waves(&wave_kinds, c);
            }
            Some(ArenaSpec { map, sudden_death, wave_kinds })
        };
        let first = reader(&self.legend, c);
        let mut arenas = Vec::from_iter(arena(&self.map, &first, c));
        self.check_players(arenas.first().map(|arena| arena.map.starts().len()), c);
        for (index, rows) in self.other_maps.iter().enumerate() {
            arenas.extend(c.within(&format!("other_maps[{index}]"), |c| {
                let own = self.other_legends.get(index).map(|legend| reader(legend, c));
                arena(rows, own.as_ref().unwrap_or(&first), c)
            }));
        }
        BattleSpec {
            arenas,
            density: c.chance("density", self.density),
            items: c.items(&self.items, config),
            monsters,
            enemy_distance: c.whole("enemy_distance", self.enemy_distance, 0, 256),
            wins: c.whole("wins", self.wins, 1, 99),
            clock,
            intro: c.pause("intro_seconds", self.intro_seconds, 30.0),
            result: c.pause("result_seconds", self.result_seconds, 30.0),
            draw_window: c.pause("draw_window", self.draw_window, 10.0),
            goal: self.goal,
            target: self.points_to_win(),
            revenge: if self.goal == Goal::Survival { self.revenge } else { Revenge::Off },
            goal_rules: c.within("goal_rules", |c| self.goal_rules.check(c)),
        }
    }

    fn check_players(&self, starts: Option<usize>, c: &mut Checker) {
        let (fewest, last) = (self.goal.fewest_bombers() as u8, SEAT_LIMIT as u8);
        let players = self.players.map(|players| c.whole("players", players, fewest, last).into());
        for (index, &team) in self.teams.iter().enumerate().take(SEAT_LIMIT) {
            c.whole(&format!("teams[{index}]"), team, 1, last);
        }
        for (field, count) in [("players", players.unwrap_or(0)), ("teams", self.teams.len())] {
            if let Some(starts) = starts.filter(|&starts| count > starts) {
                let message =
                    format!("this is for {count} bombers, and the map has {starts} starts");
                c.fail(field, message).help = Some(MORE_STARTS.into());
            }
        }
    }
}

fn check_starts(map: &Template, seats: &[SeatSpec], c: &mut Checker) {
    let starts = map.starts().len();
    let needed = seats.iter().map(|seat| usize::from(seat.start)).max().unwrap_or(0);
    if needed > starts {
        let message = format!("too few starts: the map has {starts} and the game needs {needed}");
        c.fail("map", message).help = Some(match starts {
            1 => "mark a second start with 2".into(),
            _ => "add starts, or play with fewer bombers".into(),
        });
    }
}
