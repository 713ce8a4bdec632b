//! Whom a bot goes after.

use super::{
    Situation,
    pursuit::{Pursuit, has_blocks},
};
use crate::{
    grid::Cell,
    sim::{
        BomberView, FPS, MonsterView,
        config::{Style, Weakness},
        field::Item,
    },
};

/// An opponent who is safe for longer than this is not yet worth going after.
const SAFE: u32 = FPS / 2;

impl<'a> Situation<'a> {
    /// The opponents who are worth a bomb: none during its truce, and not those who have just come
    /// back, and are still safe.
    pub fn quarry(&self) -> impl Iterator<Item = &'a BomberView> + use<'a> {
        let respawns = self.pursuit != Pursuit::Survive;
        let is_at_war = !self.keeps_the_peace;
        self.opponents().filter(move |it| is_at_war && (!respawns || it.invincible <= SAFE))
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
        let is_busy = self.skill.style == Style::Hoarder && has_blocks(self.view);
        let opponents = self.quarry().filter(|_| !is_busy).map(BomberView::cell);
        let mut prey: Vec<Cell> = opponents.chain(monsters).collect();
        prey.sort_by_key(|cell| cell.distance(nearest_to));
        prey.truncate(3);
        prey
    }

    /// Whether it would burn `item` to keep it from an opponent who is nearer, as a trickster does.
    pub fn begrudges(&self, item: &Item) -> bool {
        let gap = self.me.cell().distance(item.cell);
        self.skill.style == Style::Trickster
            && self.quarry().any(|opponent| opponent.cell().distance(item.cell) < gap)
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
