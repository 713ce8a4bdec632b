//! What a bot carries from frame to frame.

pub(crate) mod hands;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use self::hands::Hands;
use super::sight::{eyes::Eyes, view::View};
use crate::{
    grid::{Cell, Dir, Stream},
    sim::{
        BomberView, FPS,
        config::Skill,
        field::{Bomb, Motion},
    },
};

/// How long a tile counts as lately visited.
const RECENT: u32 = 9 * FPS;

/// How long a bot goes without progress before it tries somewhere new.
const PATIENCE: u32 = 3 * FPS;

/// How long before it gives up even the best of hiding places for that.
const LAST_STRAW: u32 = 5 * FPS;

/// Why a bot is going where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// Out of danger.
    Escape,
    /// To an item.
    Item,
    /// To the exit, or wherever the round's goal leads.
    Goal,
    /// After an opponent or a monster.
    Hunt,
    /// To break blocks.
    Dig,
    /// Nothing in particular.
    #[default]
    Idle,
}

/// One tile of a path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    pub cell: Cell,
    /// The first frame of the field on which it is safe to be there.
    pub not_before: u32,
    /// The way to walk through the centre of the tile before, if that is what leads here.
    #[serde(default)]
    pub leap: Option<Dir>,
}

/// A kick, a punch, a step on a mine or a mount's gift, to be made at the path's end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trick {
    pub dir: Dir,
    /// Whether it takes the action button. If not, walking into the bomb does it.
    pub needs_button: bool,
    /// Whether it is a gift, which needs no bomb in front.
    #[serde(default)]
    pub is_gift: bool,
}

/// A bot's plan and recollections. It is part of a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub(crate) stream: Stream,
    pub(crate) target: Option<Cell>,
    pub(crate) reason: Reason,
    pub(crate) path: VecDeque<Step>,
    pub(crate) trick: Option<Trick>,
    pub(crate) committed_until: u32,
    pub(crate) next_plan: u32,
    /// When it last laid or fired a bomb.
    pub(crate) last_bomb: u32,
    /// When it last laid a bomb or reached a tile that it had not been on lately.
    pub(crate) last_progress: u32,
    /// Tiles it has lately been on, and when it last was.
    pub(crate) visited: Vec<(Cell, u32)>,
    /// Tiles where a bomb turned out to be a bad idea, and until when.
    pub(crate) spurned: Vec<(Cell, u32)>,
    /// The bomb that it has misjudged.
    pub(crate) misjudged: Option<u32>,
    /// Breaks ties its own way, so that no corner of the map is favoured.
    pub(crate) salt: u32,
    last_seen: Option<u32>,
    /// Whether its path leaves it little time to spare.
    #[serde(default)]
    pub(crate) is_hurried: bool,
    /// The frame until which it keeps still, to press again.
    #[serde(default)]
    pub(crate) lingers_until: u32,
    /// The tile of the next press of the attack that its search has found.
    #[serde(default)]
    pub(crate) scheme: Option<Cell>,
    #[serde(default)]
    pub(crate) eyes: Eyes,
    #[serde(default)]
    pub(crate) hands: Hands,
}

impl Memory {
    pub(crate) fn new(seed: u64, seat: u8) -> Self {
        Self::blank(Stream::new(seed, &format!("bot {seat}")), 0)
    }

    fn blank(mut stream: Stream, now: u32) -> Self {
        Self {
            salt: stream.below(1 << 24) as u32,
            stream,
            target: None,
            reason: Reason::Idle,
            path: VecDeque::new(),
            trick: None,
            committed_until: now,
            next_plan: now,
            last_bomb: now,
            last_progress: now,
            visited: Vec::new(),
            spurned: Vec::new(),
            misjudged: None,
            last_seen: None,
            is_hurried: false,
            lingers_until: now,
            scheme: None,
            eyes: Eyes::default(),
            hands: Hands::default(),
        }
    }

    /// The tile it is making for.
    pub fn target(&self) -> Option<Cell> {
        self.target
    }

    /// The tiles it means to cross, the next first.
    pub fn path(&self) -> impl Iterator<Item = Cell> {
        self.path.iter().map(|step| step.cell)
    }

    /// Why it is going there.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Takes the frame in. True if it is time to plan.
    pub(crate) fn observe(&mut self, view: &View, me: &BomberView) -> bool {
        let (now, here) = (view.board.now, me.cell());
        // A gap in the frames it is shown means a new round, stage or life.
        if self.last_seen.is_none_or(|seen| seen + 1 != now) {
            let (eyes, hands) = (std::mem::take(&mut self.eyes), std::mem::take(&mut self.hands));
            *self = Self { eyes, hands, ..Self::blank(self.stream.clone(), now) };
        }
        self.last_seen = Some(now);
        self.note_visit(here, now);
        // Biding its time while a boss makes its move is no reason to wander off.
        if view.hunted().any(|monster| monster.species.fight.is_boss && monster.deed.is_some()) {
            self.last_progress = now;
        }
        if !me.can_act {
            (self.next_plan, self.trick) = (now, None);
            self.path.clear();
            return false;
        }
        let stepped = self.path.pop_front_if(|step| step.cell == here).is_some();
        // On a warp or a trampoline it is too late for second thoughts.
        if self.path.front().is_some_and(|step| step.leap.is_some() && now < step.not_before)
            && view.board.floors.at(here).catches()
        {
            return false;
        }
        let arrived =
            stepped && self.trick.is_none() && (self.path.is_empty() || self.target == Some(here));
        let lost = self.path.front().is_some_and(|step| {
            let barred = !me.loadout.bombpass
                && step.not_before <= now
                && view
                    .board
                    .bomb_at(step.cell)
                    .is_some_and(|bomb| !bomb.is_sunk() && self.eyes.has_seen(bomb));
            barred || step.cell.distance(here) != 1
        });
        // A bomb that it has just kicked may be about to meet a flame.
        let has_kicked = self.trick.is_some_and(|trick| {
            let ahead = view.board.bomb_at(here.step(trick.dir));
            let is_sent = |bomb: &Bomb| matches!(bomb.motion, Motion::Sliding { by, .. } if by == Some(me.seat));
            self.path.is_empty() && ahead.is_some_and(is_sent)
        });
        arrived || lost || has_kicked || self.eyes.is_alarmed || now >= self.next_plan
    }

    /// Uneven pauses keep equal bots out of step, and spread their work over the frames.
    pub(crate) fn pause_until_next_plan(&mut self, now: u32, skill: &Skill) {
        self.next_plan = now + skill.think - self.stream.below(skill.think as usize / 3 + 1) as u32;
    }

    /// Whether this plan leaves opponents alone. Once a truce is over, it takes `aggression` not to.
    pub(crate) fn keeps_the_peace(&mut self, now: u32, skill: &Skill) -> bool {
        skill.truce > 0
            && (now.saturating_sub(self.eyes.began) < skill.truce
                || !self.stream.roll(skill.aggression))
    }

    /// Takes up a new path. It does not step after a flame any sooner for having thought again.
    pub(crate) fn follow(&mut self, mut path: VecDeque<Step>, now: u32) {
        let patience = now + 2 * self.hands.timing.lateness;
        if let Some((new, old)) = path.front_mut().zip(self.path.front())
            && new.cell == old.cell
            && old.not_before <= patience
        {
            new.not_before = new.not_before.max(old.not_before);
        }
        self.path = path;
    }

    pub(crate) fn forget_plan(&mut self) {
        (self.target, self.reason, self.trick) = (None, Reason::Idle, None);
        self.path.clear();
    }

    fn note_visit(&mut self, here: Cell, now: u32) {
        match self.visited.last_mut() {
            Some((cell, seen)) if *cell == here => *seen = now,
            _ => {
                if !self.has_visited(here, now) {
                    self.last_progress = now;
                }
                self.visited.retain(|&(cell, seen)| cell != here && seen + RECENT > now);
                self.visited.push((here, now));
            }
        }
    }

    pub(crate) fn is_bored(&self, now: u32) -> bool {
        now - self.last_progress > PATIENCE
    }

    pub(crate) fn is_fed_up(&self, now: u32) -> bool {
        now - self.last_progress > LAST_STRAW
    }

    pub(crate) fn has_visited(&self, cell: Cell, now: u32) -> bool {
        self.visited.iter().any(|&(seen, when)| seen == cell && when + RECENT > now)
    }
}
