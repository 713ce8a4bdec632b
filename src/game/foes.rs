//! What can be read of monsters' attacks, and of a campaign's rival.

use super::Game;
use crate::sim::{
    BomberView, Menace, Shot,
    mechanics::{attacks, shots::Shots},
};

impl Game {
    /// The tiles that monsters' announced moves and flying shots are aimed at.
    pub fn menaces(&self) -> Vec<Menace> {
        attacks::menaces(&self.world, self.rules())
    }

    /// Monsters' shots in flight, oldest first.
    pub fn shots(&self) -> &[Shot] {
        &self.world.resource::<Shots>().0
    }

    /// The campaign's rival, in a stage that it is in. In the others its seat counts as long dead.
    pub fn rival(&self) -> Option<BomberView> {
        self.bomber(self.rules().rival()?).filter(|rival| rival.dead_for != Some(u32::MAX))
    }

    /// The points of everyone on the players' side.
    #[cfg(feature = "gui")]
    pub(crate) fn score(&self) -> u64 {
        let side = self.bombers().filter(|bomber| Some(bomber.seat) != self.rules().rival());
        side.fold(0, |sum, bomber| sum.saturating_add(bomber.tally.score))
    }
}
