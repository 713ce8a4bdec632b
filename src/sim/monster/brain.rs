//! A monster's decision at a tile centre.

use crate::{
    grid::{Cell, Dir, Grid, Stream, Tile, first_step},
    sim::{DangerMap, FPS, Floors, Passage, TILE, config::Species, floor::Mover},
};

/// How many tiles a chase by shortest path looks at.
const PATH_LIMIT: usize = 4096;

/// How much likelier a random choice is along the preferred axis.
const AXIS_WEIGHT: usize = 3;

/// What a monster decides on.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Senses<'a> {
    /// The map.
    pub tiles: &'a Grid<Tile>,
    /// What lies under its tiles.
    pub floors: &'a Floors,
    /// Whether a tile holds a bomb.
    pub has_bomb: &'a dyn Fn(Cell) -> bool,
    /// The tiles of living bombers.
    pub bombers: &'a [Cell],
    /// What will burn, for monsters that evade.
    pub danger: Option<&'a DangerMap>,
    /// Soft blocks that keep out even those who walk through others.
    pub(crate) guarded: &'a [Cell],
}

impl<'a> Senses<'a> {
    /// A map with these bombers on it, plain floors and no bombs.
    pub fn new(tiles: &'a Grid<Tile>, bombers: &'a [Cell]) -> Self {
        Self {
            tiles,
            floors: Floors::PLAIN,
            has_bomb: &|_| false,
            bombers,
            danger: None,
            guarded: &[],
        }
    }
}

impl Species {
    /// The way to go from the centre of `cell`, or `None` to stay. Always draws three numbers.
    pub fn decide(
        &self,
        cell: Cell,
        facing: Dir,
        senses: &Senses,
        stream: &mut Stream,
    ) -> Option<Dir> {
        // Every total of weights, 1 to 8, divides 840, so one draw serves any choice evenly.
        let (chases, turns, pick) =
            (stream.roll(self.chase), stream.roll(self.turn), stream.below(840));
        let open = self.open_ways(cell, senses);
        if chases && let Some(dir) = self.pursue(cell, senses, |dir| open[dir as usize]) {
            return Some(dir);
        }
        let weights = self.wander(facing, open, turns);
        let mut tickets =
            Dir::ALL.into_iter().flat_map(|dir| std::iter::repeat_n(dir, weights[dir as usize]));
        tickets.nth(pick.checked_rem(weights.iter().sum())?)
    }

    /// The chance that [`Self::decide`] gives each of [`Dir::ALL`].
    pub(crate) fn odds(&self, cell: Cell, facing: Dir, senses: &Senses) -> [f32; 4] {
        if let Some(routine) = self.routine {
            return self.routine_odds(routine, cell, facing, senses);
        }
        let open = self.open_ways(cell, senses);
        let (mut odds, mut rest) = ([0.0; 4], 1.0);
        if let Some(dir) = self.pursue(cell, senses, |dir| open[dir as usize]) {
            odds[dir as usize] = self.chase.probability();
            rest -= self.chase.probability();
        }
        let turn = self.turn.probability();
        for (turns, share) in [(true, turn), (false, 1.0 - turn)] {
            let weights = self.wander(facing, open, turns);
            let unit = rest * share / weights.iter().sum::<usize>().max(1) as f32;
            odds.iter_mut().zip(weights).for_each(|(odds, weight)| *odds += unit * weight as f32);
        }
        odds
    }

    fn open_ways(&self, cell: Cell, senses: &Senses) -> [bool; 4] {
        Dir::ALL.map(|dir| {
            let arrival = senses.floors.step(cell, dir, Mover::Monster);
            arrival.is_some_and(|to| self.may_enter(to, senses) && !self.shuns(to, senses))
        })
    }

    /// The weight of each way, for a monster that is not chasing.
    fn wander(&self, facing: Dir, open: [bool; 4], turns: bool) -> [usize; 4] {
        let is_turn = |dir: Dir| open[dir as usize] && dir.axis() != facing.axis();
        let turns = turns && Dir::ALL.into_iter().any(is_turn);
        let allowed = |dir: Dir| match (open[facing as usize], turns) {
            (false, _) => open[dir as usize],
            (true, true) => is_turn(dir),
            (true, false) => dir == facing,
        };
        Dir::ALL.map(|dir| match allowed(dir) {
            false => 0,
            true if self.axis == Some(dir.axis()) => AXIS_WEIGHT,
            true => 1,
        })
    }

    /// How many frames ahead an evading monster fears a tile: as long as it would be on it.
    pub(crate) fn foresight(&self) -> u32 {
        ((TILE * 3 / 2 / self.speed) as u32).max(FPS * 6 / 10)
    }

    #[inline]
    fn may_enter(&self, cell: Cell, senses: &Senses) -> bool {
        let tile = senses.tiles.tile(cell);
        tile != Tile::Hard
            && !senses.guarded.contains(&cell)
            && self.passes().passage(tile, (senses.has_bomb)(cell)) == Passage::Open
    }

    fn shuns(&self, cell: Cell, senses: &Senses) -> bool {
        self.evade
            && senses.danger.is_some_and(|danger| !danger.is_safe(cell, 0, self.foresight(), 0))
    }

    fn pursue(&self, cell: Cell, senses: &Senses, is_open: impl Fn(Dir) -> bool) -> Option<Dir> {
        let prey = senses.bombers.iter().copied().min_by_key(|prey| prey.distance(cell))?;
        if prey.distance(cell) > self.range {
            return None;
        }
        if self.path {
            let has_floor = |next| senses.floors.admits(next, Mover::Monster);
            let open = |next| next == prey || (self.may_enter(next, senses) && has_floor(next));
            return first_step(senses.tiles, cell, prey, PATH_LIMIT, open)
                .filter(|&dir| is_open(dir));
        }
        let gap = |dir: Dir| (prey.x - cell.x) * dir.delta().0 + (prey.y - cell.y) * dir.delta().1;
        Dir::ALL
            .into_iter()
            .filter(|&dir| is_open(dir) && gap(dir) > 0)
            .min_by_key(|&dir| -gap(dir))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::config::MonsterKind;

    #[test]
    fn a_balloms_odds_follow_from_its_habits() {
        let mut kind = MonsterKind::new("ballom", 100, 1.0);
        (kind.brain.turn, kind.brain.chase, kind.brain.range) = (0.15, 0.08, 3);
        let ballom = kind.validate().unwrap();
        let mut tiles = Grid::new(7, 7, Tile::Floor);
        let (here, prey) = (Cell::new(3, 3), [Cell::new(3, 5)]);
        let per_mille = |tiles: &Grid<Tile>, prey| {
            let odds = ballom.odds(here, Dir::Right, &Senses::new(tiles, prey));
            odds.map(|odds| (odds * 1000.0).round() as u32)
        };
        // Up, left, down, right. It turns 15 times in 100, and chases 8.
        assert_eq!(per_mille(&tiles, &[]), [75, 0, 75, 850]);
        assert_eq!(per_mille(&tiles, &prey), [69, 0, 149, 782]);
        tiles[here.step(Dir::Right)] = Tile::Soft;
        assert_eq!(per_mille(&tiles, &[]), [333, 333, 333, 0]);
    }
}
