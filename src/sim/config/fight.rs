//! What makes a monster more than a walker: hit points, size, moves and phases.

use serde::{Deserialize, Serialize};

use super::{Checker, Config, Id, MonsterKind, Multipliers, Species};
use crate::sim::{TILE, units::TOP_SPEED};

const MOST_MOVES: usize = 16;
const MOST_PHASES: usize = 8;

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Attack {
    /// Runs straight at a bomber until something stops it.
    Charge,
    /// Jumps to where a bomber stood.
    Leap,
    /// Fires along its row or column.
    Shoot,
    /// Lobs bombs with no owner at a bomber.
    LayBombs,
    /// Swallows the bombs near it.
    EatBombs,
    /// Calls other monsters.
    Summon,
    /// Turns into other monsters.
    Split,
    /// Shrugs flames off for a while.
    Shield,
}

/// When flames hurt a monster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Weakness {
    /// At any time.
    #[default]
    Always,
    /// Only while it is dazed after a move.
    Dazed,
    /// Only while every monster that lives has this weakness, or is of its own kind.
    Alone,
    /// Only those of bombs with no owner, such as its own.
    StrayBombs,
    /// Never, but each meal of bombs does.
    Swallowing,
}

/// One of a monster's moves. It stands still and shows what is coming, and then strikes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Move {
    /// What it does.
    pub attack: Attack,
    /// Seconds from the announcement to the strike. Default: 1.
    pub warning: Option<f64>,
    /// Seconds for which it stands dazed afterwards. Default: 0.
    pub daze: Option<f64>,
    /// It waits until a bomber is this many tiles away or nearer. Default: any distance.
    pub within: Option<u32>,
    /// Tiles a second, of a charge or a shot. Default: 8 and 5.
    pub speed: Option<f64>,
    /// Shots (1 to 4), bombs, or monsters. Default: 1, or 2 for a split.
    pub count: Option<u8>,
    /// The range of its bombs, or how far it reaches for others' to eat. Default: 2.
    pub range: Option<u8>,
    /// How long a shield or a leap lasts. Default: 3 and 0.7.
    pub seconds: Option<f64>,
    /// The kind that it summons or splits into.
    pub monster: Option<Id>,
}

/// How a monster changes once it has lost enough. What a phase leaves out stays as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MonsterPhase {
    /// The hit points left when it begins.
    pub at: u8,
    /// Tiles a second.
    pub speed: Option<f64>,
    /// Seconds between moves.
    pub rest: Option<f64>,
    /// When flames hurt it.
    pub weakness: Option<Weakness>,
    /// Its moves, from the first.
    pub moves: Option<Vec<Move>>,
}

/// The above in frames and units. Each phase is a [`Species`] of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fight {
    pub hit_points: u8,
    pub size: u8,
    pub is_boss: bool,
    /// Whether it never walks. Its species' speed is then the least there is.
    pub is_rooted: bool,
    pub weakness: Weakness,
    /// Frames for which it is safe after a hit.
    pub safety: u32,
    pub rest: u32,
    pub moves: Vec<MoveSpec>,
    /// From 0.
    pub phase: u8,
    /// The hit points at which it becomes another species, and which.
    pub next_phase: Option<(u8, u16)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveSpec {
    pub attack: Attack,
    pub warning: u32,
    pub daze: u32,
    pub within: u32,
    pub speed: i32,
    pub count: u8,
    pub range: u8,
    pub frames: u32,
    pub monster: u16,
}

impl Default for Fight {
    fn default() -> Self {
        Self {
            hit_points: 1,
            size: 1,
            is_boss: false,
            is_rooted: false,
            weakness: Weakness::Always,
            safety: 0,
            rest: 0,
            moves: Vec::new(),
            phase: 0,
            next_phase: None,
        }
    }
}

impl Fight {
    /// Whether it only walks, and dies of the first flame on its tile.
    pub fn is_plain(&self) -> bool {
        self.hit_points == 1
            && !self.is_boss
            && self.size == 1
            && self.weakness == Weakness::Always
            && self.moves.is_empty()
    }

    /// How far its body reaches beyond that of a monster of one tile, in units.
    pub fn overhang(&self) -> i32 {
        i32::from(self.size - 1) * TILE / 2
    }
}

/// Gives each of `species` its fight, and adds one more to their end for each phase.
pub(super) fn add_fights(
    species: &mut Vec<Species>,
    config: &Config,
    scale: &Multipliers,
    c: &mut Checker,
) {
    for (index, kind) in config.monster_kinds.iter().enumerate().take(species.len()) {
        c.within(&format!("monster_kinds.{}", kind.id), |c| {
            species[index].fight = first_fight(kind, config, scale, c);
            if kind.phases.len() > MOST_PHASES {
                c.fail("phases", format!("a monster has at most {MOST_PHASES} phases"));
            }
            let (mut last, mut left) = (index, species[index].fight.hit_points);
            for (nth, phase) in kind.phases.iter().enumerate().take(MOST_PHASES) {
                c.within(&format!("phases[{nth}]"), |c| {
                    if !(1..left).contains(&phase.at) {
                        let message = format!("must be 1 or more, and under the {left} before");
                        c.fail("at", message).help =
                            Some("it is the `hit_points` left when the phase begins".into());
                    }
                    let next = phase.follow(&species[last], config, scale, c);
                    species[last].fight.next_phase = Some((phase.at, species.len() as u16));
                    (last, left) = (species.len(), phase.at);
                    species.push(next);
                });
            }
        });
    }
    check_splits(species, c);
}

/// Each split gives fresh hit points, so a kind that came back by splitting might never die out.
fn check_splits(species: &[Species], c: &mut Checker) {
    let successors = |index: u16| {
        let fight = species.get(usize::from(index)).map(|it| &it.fight).into_iter();
        fight.flat_map(|fight| {
            let splits = fight.moves.iter().filter(|it| it.attack == Attack::Split);
            splits.map(|it| it.monster).chain(fight.next_phase.map(|(_, next)| next))
        })
    };
    // A misspelt kind stands as kind 0, and would make a circle that the author never wrote.
    if c.has_problems() {
        return;
    }
    for (kind, first) in species.iter().zip(0..).filter(|(it, _)| it.fight.phase == 0) {
        let mut is_reached = vec![false; species.len()];
        let mut unseen = vec![first];
        while let Some(index) = unseen.pop() {
            let is_new = |&next: &u16| !std::mem::replace(&mut is_reached[usize::from(next)], true);
            unseen.extend(successors(index).filter(is_new));
        }
        if is_reached[usize::from(first)] {
            let field = format!("monster_kinds.{}", kind.id);
            c.fail(&field, "its splits lead back to itself, so they would never end").help =
                Some("split into a lesser kind, or use summon".into());
        }
    }
}

fn first_fight(kind: &MonsterKind, config: &Config, scale: &Multipliers, c: &mut Checker) -> Fight {
    let fight = Fight {
        hit_points: c.whole("hit_points", kind.hit_points.unwrap_or(1), 1, 99),
        size: c.whole("size", kind.size.unwrap_or(1), 1, 5),
        is_boss: kind.boss,
        is_rooted: kind.is_rooted(),
        weakness: kind.weakness,
        safety: c.pause("safe_seconds", kind.safe_seconds.unwrap_or(1.0), 60.0),
        rest: check_rest(kind.rest.unwrap_or(3.0), scale, c),
        moves: check_moves(&kind.moves, config, scale, c),
        ..Fight::default()
    };
    check_weakness(&fight, c);
    fight
}

/// A monster that nothing could ever hurt would make its stage endless.
fn check_weakness(fight: &Fight, c: &mut Checker) {
    let has = |test: fn(&MoveSpec) -> bool| fight.moves.iter().any(test);
    let lacks = match fight.weakness {
        _ if has(|it| it.attack == Attack::Split) => return,
        Weakness::Dazed if !has(|it| it.daze > 0 && it.attack != Attack::Shield) => {
            "a move with a `daze`, other than shield"
        }
        Weakness::Swallowing if !has(|it| it.attack == Attack::EatBombs) => "the move eat-bombs",
        _ => return,
    };
    c.fail("weakness", format!("nothing could hurt it: this weakness needs {lacks}"));
}

/// Slower monsters rest for longer too.
fn check_rest(seconds: f64, scale: &Multipliers, c: &mut Checker) -> u32 {
    (f64::from(c.pause("rest", seconds, 600.0)) / scale.speed.clamp(0.1, 4.0)).round() as u32
}

fn check_speed(tiles: f64, scale: &Multipliers, c: &mut Checker) -> i32 {
    ((f64::from(c.speed("speed", tiles, 0.1)) * scale.speed).round() as i32).clamp(1, TOP_SPEED)
}

fn check_moves(
    moves: &[Move],
    config: &Config,
    scale: &Multipliers,
    c: &mut Checker,
) -> Vec<MoveSpec> {
    if moves.len() > MOST_MOVES {
        c.fail("moves", format!("a monster has at most {MOST_MOVES} moves in a phase"));
    }
    let check = |(nth, it): (usize, &Move)| {
        c.within(&format!("moves[{nth}]"), |c| it.check(config, scale, c))
    };
    moves.iter().enumerate().take(MOST_MOVES).map(check).collect()
}

impl MonsterPhase {
    fn follow(
        &self,
        before: &Species,
        config: &Config,
        scale: &Multipliers,
        c: &mut Checker,
    ) -> Species {
        let mut next = before.clone();
        next.speed = self.speed.map_or(next.speed, |speed| check_speed(speed, scale, c));
        let fight = &mut next.fight;
        fight.phase += 1;
        fight.is_rooted &= self.speed.is_none();
        fight.rest = self.rest.map_or(fight.rest, |rest| check_rest(rest, scale, c));
        fight.weakness = self.weakness.unwrap_or(fight.weakness);
        if let Some(moves) = &self.moves {
            fight.moves = check_moves(moves, config, scale, c);
        }
        check_weakness(fight, c);
        next
    }
}

impl Move {
    fn check(&self, config: &Config, scale: &Multipliers, c: &mut Checker) -> MoveSpec {
        use Attack::*;
        let attack = self.attack;
        for (field, is_given, users) in [
            ("speed", self.speed.is_some(), &[Charge, Shoot][..]),
            ("count", self.count.is_some(), &[Shoot, LayBombs, Summon, Split]),
            ("range", self.range.is_some(), &[LayBombs, EatBombs]),
            ("seconds", self.seconds.is_some(), &[Leap, Shield]),
            ("monster", self.monster.is_some(), &[Summon, Split]),
        ] {
            if is_given && !users.contains(&attack) {
                c.fail(field, format!("this attack has no `{field}`"));
            }
        }
        if matches!(attack, Summon | Split) && self.monster.is_none() {
            c.fail("attack", "this attack needs a `monster`");
        }
        let count = self.count.unwrap_or(if attack == Split { 2 } else { 1 });
        MoveSpec {
            attack,
            // No attack comes unannounced.
            warning: crate::sim::units::frames(c.number(
                "warning",
                self.warning.unwrap_or(1.0),
                0.25,
                30.0,
            )),
            daze: c.pause("daze", self.daze.unwrap_or(0.0), 60.0),
            within: self.within.map_or(u32::MAX, |tiles| c.whole("within", tiles, 1, 256)),
            speed: check_speed(
                self.speed.unwrap_or(if attack == Charge { 8.0 } else { 5.0 }),
                scale,
                c,
            ),
            count: c.whole("count", count, 1, if attack == Shoot { 4 } else { 8 }),
            range: c.whole("range", self.range.unwrap_or(2), 1, 16),
            frames: c.duration(
                "seconds",
                self.seconds.unwrap_or(if attack == Leap { 0.7 } else { 3.0 }),
                60.0,
            ),
            monster: self.monster.as_ref().map_or(0, |id| c.monster("monster", id, config)),
        }
    }
}
