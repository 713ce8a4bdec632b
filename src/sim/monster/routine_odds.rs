//! What someone who knows a routine, but not its counters, expects of it at a tile's centre.

use super::{
    Senses,
    routine::{Ahead, CYCLE, Routine, turned},
};
use crate::{
    grid::{Cell, Dir},
    sim::config::Species,
};

/// The chance that a wanderer's run ends on a given tile: runs are 5 tiles long on average.
const RUN_ENDS: f32 = 0.2;

impl Species {
    /// The chance that it leaves `cell` by each of [`Dir::ALL`]. What is left over, it stands.
    pub(super) fn routine_odds(
        &self,
        routine: Routine,
        cell: Cell,
        facing: Dir,
        senses: &Senses,
    ) -> [f32; 4] {
        let ahead = Dir::ALL.map(|dir| self.ahead(cell, dir, senses));
        let is_open = |dir: &Dir| ahead[*dir as usize] == Ahead::Open;
        // Where it goes when it tries a way, unless it is stopped.
        let outcome = |dir: Dir| match ahead[dir as usize] {
            Ahead::Open => Some(dir),
            Ahead::Bounce => Some(dir.opposite()).filter(is_open),
            Ahead::Stop => None,
        };
        let mut odds = [0.0; 4];
        let mut add = |way: Option<Dir>, chance: f32| {
            way.into_iter().for_each(|way| odds[way as usize] += chance);
        };
        let mut rest = 1.0;
        if let Some(aim) = routine.aim_from(cell, senses.bombers) {
            let hunts = routine.hunting_odds(facing, aim);
            add(outcome(aim), hunts);
            rest -= hunts;
        }
        if routine.zigzag {
            let ways = std::iter::successors(Some(facing), |&dir| Some(turned(dir, true)));
            let onward = ways.take(4).find_map(outcome);
            for hand in [false, true] {
                add(Some(turned(facing, hand)).filter(is_open).or(onward), rest / 2.0);
            }
        } else {
            let draws = if outcome(facing).is_some() { RUN_ENDS } else { 1.0 };
            add(outcome(facing), rest * (1.0 - draws));
            // A draw that is stopped is drawn again two ticks later.
            let ways = || Dir::ALL.into_iter().filter_map(outcome);
            let each = rest * draws / ways().count().max(1) as f32;
            ways().for_each(|way| add(Some(way), each));
        }
        odds
    }
}

impl Routine {
    /// The chance that it takes its `aim`. One that is walking away has shown that it is calm.
    fn hunting_odds(&self, facing: Dir, aim: Dir) -> f32 {
        let share = if self.zigzag { 1.0 } else { 1.0 - self.calm as f32 / CYCLE as f32 };
        if facing == aim.opposite() { share / 4.0 } else { share }
    }
}
