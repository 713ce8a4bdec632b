//! What the round's goal asks of a bot just now, and whom that makes it hunt.

use super::{View, situation::Situation};
use crate::{
    grid::{Cell, Chance},
    sim::{
        BomberView, Crown, FPS, MonsterView,
        config::{Goal, Skill, Weakness},
    },
};

/// With this many tiles to lose, a painter takes more care.
const WORTH_GUARDING: usize = 12;

/// The frames of margin that more care adds.
const CARE: u32 = 4;

/// An opponent who is safe for longer than this is not yet worth going after.
const SAFE: u32 = FPS / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pursuit {
    Survive,
    Kill,
    Paint,
    /// The crown lies on this tile.
    Fetch(Cell),
    /// An opponent on this tile wears it.
    Chase(Cell),
    /// A team-mate on this tile wears it.
    Escort(Cell),
    /// The bot wears it.
    Flee,
    HoldOut,
}

impl Pursuit {
    pub fn of(view: &View, me: &BomberView) -> Self {
        let Some(standing) = &view.standing else {
            // In a campaign, which is where items are spared, it closes in on a boss or the rival.
            let is_a_showdown = view.spare_items && (view.rival.is_some() || view.has_a_boss());
            return if is_a_showdown { Self::Kill } else { Self::Survive };
        };
        match (standing.goal, standing.crown) {
            (Goal::Survival, _) => Self::Survive,
            (Goal::Paint, _) => Self::Paint,
            (Goal::Holdout, _) => Self::HoldOut,
            (_, Some(Crown::Lying(cell))) => Self::Fetch(cell),
            (_, Some(Crown::Worn(seat))) => match view.bomber(seat) {
                _ if seat == me.seat => Self::Flee,
                Some(wearer) if wearer.team == me.team => Self::Escort(wearer.cell()),
                Some(wearer) => Self::Chase(wearer.cell()),
                None => Self::Kill,
            },
            (_, None) => Self::Kill,
        }
    }

    /// A profile's skill, made bolder where a death costs little and warier where it costs much.
    pub fn temper(self, mut skill: Skill, view: &View, me: &BomberView) -> Skill {
        let scaled =
            |chance: Chance, times: f32| Chance::new((chance.probability() * times).into());
        let bolder = |times| scaled(skill.aggression, times);
        match self {
            Self::Kill | Self::Escort(_) => skill.aggression = bolder(1.5),
            Self::Chase(_) => (skill.aggression, skill.refuges) = (bolder(3.0), 1),
            // Every block that goes is one more way to get at it.
            Self::Flee => skill.dig *= 0.1,
            // Friends' bombs are the only ones to misjudge, and friends mean no surprise.
            Self::HoldOut => skill.mistakes = scaled(skill.mistakes, 0.25),
            Self::Paint if view.painted_by(me.seat) >= WORTH_GUARDING => skill.margin += CARE,
            _ => {}
        }
        skill
    }
}

impl<'a> Situation<'a> {
    /// The opponents who are worth a bomb: not those who have just come back, and are still safe.
    pub fn quarry(&self) -> impl Iterator<Item = &'a BomberView> + use<'a> {
        let respawns = self.pursuit != Pursuit::Survive;
        self.opponents().filter(move |opponent| !respawns || opponent.invincible <= SAFE)
    }

    /// The tiles of whatever it goes after, the most wanted first.
    pub fn prey(&self) -> Vec<Cell> {
        let nearest_to = match self.pursuit {
            Pursuit::Fetch(crown) => return vec![crown],
            Pursuit::Flee => return Vec::new(),
            _ if !self.skill.hunt => return Vec::new(),
            Pursuit::Chase(wearer) => return vec![wearer],
            Pursuit::Escort(wearer) => wearer,
            _ => self.me.cell(),
        };
        // One that can be hurt only when it is alone must wait its turn.
        let is_due = |it: &&MonsterView| !it.is_guarded || it.species.weakness() != Weakness::Alone;
        let monsters = self.view.hunted().filter(is_due).map(|monster| monster.walker.cell());
        let mut prey: Vec<Cell> = self.quarry().map(BomberView::cell).chain(monsters).collect();
        prey.sort_by_key(|cell| cell.distance(nearest_to));
        prey.truncate(3);
        prey
    }

    /// How many times as much as in survival it is worth to catch `opponent`.
    pub fn bounty(&self, opponent: &BomberView) -> f32 {
        match self.pursuit {
            Pursuit::Kill | Pursuit::Escort(_) => 2.0,
            Pursuit::Chase(wearer) if wearer == opponent.cell() => 6.0,
            Pursuit::Fetch(crown) if opponent.cell().distance(crown) <= 3 => 1.0,
            Pursuit::Chase(_) | Pursuit::Fetch(_) => 0.3,
            Pursuit::Paint => 1.0 + self.view.painted_by(opponent.seat) as f32 / 20.0,
            Pursuit::Survive | Pursuit::Flee | Pursuit::HoldOut => 1.0,
        }
    }
}
