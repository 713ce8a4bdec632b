//! The limits of a person's hands: how often they press and turn about, and how well they time it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{
    grid::{Chance, Dir, Stream},
    sim::{BomberView, FPS, Intent, config::Skill},
};

/// The fewest frames between two presses of one button.
pub(crate) const PRESS_GAP: u32 = 8;

/// The most reversals in any second.
const MOST_REVERSALS: usize = 6;

// The fewest frames between two reversals, in danger and out of it.
pub(crate) const QUICK_REVERSAL: u32 = 5;
pub(crate) const CALM_REVERSAL: u32 = 18;

/// The share of its `mistakes` that is the chance of stepping into a flame too soon.
const HASTE: f32 = 0.15;

/// How it times a step after a flame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timing {
    /// The frames that it lets pass, besides its margin.
    pub lateness: u32,
    /// Whether it takes others' flames for over just before they are.
    pub is_hasty: bool,
}

impl Timing {
    /// From a quarter to half of its reaction time late.
    pub fn draw(skill: &Skill, stream: &mut Stream) -> Self {
        let least = skill.reaction / 4;
        Self {
            lateness: least + stream.below(least as usize + 1) as u32,
            is_hasty: stream.roll(Chance::new((skill.mistakes.probability() * HASTE).into())),
        }
    }
}

/// Frames here are those of the field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hands {
    /// The last key that it held, and the way that this moved it.
    held: Option<(Dir, Dir)>,
    /// When it last turned about, the oldest time first.
    reversals: VecDeque<u32>,
    bomb: Option<u32>,
    action: Option<u32>,
    pub timing: Timing,
}

/// The frames left of a `gap` that began on frame `since`.
fn left_of(gap: u32, since: Option<u32>, now: u32) -> u32 {
    since.map_or(0, |since| gap.saturating_sub(now.abs_diff(since)))
}

/// The way that holding `key` moves a bomber: round a corner, it first makes for the centre.
fn way_of(key: Dir, me: &BomberView) -> Dir {
    match me.pos().lean() {
        Some((lean, gone)) if lean.axis() != key.axis() && gone > me.speed => lean.opposite(),
        _ => me.key_for(key),
    }
}

impl Hands {
    /// The frames until it can press Bomb.
    pub fn until_bomb(&self, now: u32) -> u32 {
        left_of(PRESS_GAP, self.bomb, now)
    }

    /// The frames until it can press Action.
    pub fn until_action(&self, now: u32) -> u32 {
        left_of(PRESS_GAP, self.action, now)
    }

    /// Whether it pressed a button in the frame before.
    pub fn has_just_pressed(&self, now: u32) -> bool {
        self.until_bomb(now).max(self.until_action(now)) == PRESS_GAP - 1
    }

    /// The frames until it can hold `key`.
    pub fn until_key(&self, key: Dir, me: &BomberView, now: u32, is_hurried: bool) -> u32 {
        if !self.is_reversal(key, me) {
            return 0;
        }
        let gap = if is_hurried { QUICK_REVERSAL } else { CALM_REVERSAL };
        let oldest = self.reversals.front().filter(|_| self.reversals.len() >= MOST_REVERSALS);
        left_of(gap, self.reversals.back().copied(), now).max(left_of(
            FPS + 1,
            oldest.copied(),
            now,
        ))
    }

    fn is_reversal(&self, key: Dir, me: &BomberView) -> bool {
        self.held
            .is_some_and(|(held, way)| key == held.opposite() || way_of(key, me) == way.opposite())
    }

    /// As much of `wish` as hands can do. Every intent of a bot goes through here.
    pub fn play(
        &mut self,
        mut wish: Intent,
        me: &BomberView,
        now: u32,
        is_hurried: bool,
    ) -> Intent {
        wish.dir.take_if(|&mut key| self.until_key(key, me, now, is_hurried) > 0);
        if let Some(key) = wish.dir {
            if self.is_reversal(key, me) {
                self.reversals.drain(..self.reversals.len().saturating_sub(MOST_REVERSALS - 1));
                self.reversals.push_back(now);
            }
            self.held = Some((key, way_of(key, me)));
        }
        wish.bomb &= self.until_bomb(now) == 0;
        wish.action &= self.until_action(now) == 0;
        self.bomb = wish.bomb.then_some(now).or(self.bomb);
        self.action = wish.action.then_some(now).or(self.action);
        wish
    }
}
