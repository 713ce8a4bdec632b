//! What the round's goal asks of a bot just now.

use crate::{
    game::bot::sight::view::View,
    grid::{Cell, Chance, Tile},
    sim::{
        BomberView, Crown,
        config::{Goal, Skill, Style},
    },
};

/// With this many tiles to lose, a painter takes more care.
const WORTH_GUARDING: usize = 12;

/// The frames of margin that more care adds.
const CARE: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pursuit {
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

    /// A profile's skill, made bolder where a death costs little and warier where it costs much, and
    /// bent to its style.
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
        match skill.style {
            Style::Plain => {}
            Style::Hunter => skill.aggression = scaled(skill.aggression, 2.0),
            Style::Hoarder if has_blocks(view) => {
                (skill.aggression, skill.dig) = (scaled(skill.aggression, 0.25), skill.dig * 2.0);
            }
            Style::Hoarder | Style::Trickster => {}
        }
        skill
    }
}

/// Whether there is anything left to dig for.
pub(crate) fn has_blocks(view: &View) -> bool {
    view.worth_digging && view.board.tiles.values().contains(&Tile::Soft)
}
