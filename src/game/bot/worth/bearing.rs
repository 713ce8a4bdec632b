//! The way that the goal draws a bot: to the crown, its prey or its friends, or away from hunters.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{
    game::bot::{
        routes::{Routes, Stop},
        situation::{Situation, pursuit::Pursuit},
    },
    grid::{Cell, Grid, Tile},
    sim::{BomberView, config::Style, floor::Mover},
};

/// Digging through a block takes about as long as walking this many tiles.
const BLOCK: u16 = 8;

/// What being on the crown's tile is worth, against an item's 24.
const CROWN: f32 = 120.0;

/// The wearer feels no safer for being farther than this from its hunters.
const OUT_OF_REACH: u16 = 14;

/// The gap of a tile from which no walking or digging leads to a mark.
const NO_WAY: u16 = u16::MAX;

pub(crate) struct Bearing {
    /// From each tile to the nearest mark, in tiles of walking.
    gaps: Grid<u16>,
    /// A smaller gap than this is no better. The wearer, who wants a large one, has none.
    near_enough: Option<u16>,
    /// What a tile gained is worth.
    pull: f32,
    /// The gap where the bot stands, and the least that it can get to without digging.
    here: u16,
    least: u16,
}

impl Bearing {
    pub fn new(situation: &Situation, routes: &Routes, prey: &[Cell]) -> Option<Self> {
        let (marks, near_enough, pull): (Vec<Cell>, _, _) = match situation.pursuit {
            Pursuit::Survive if situation.skill.style == Style::Hunter => {
                (prey.to_vec(), Some(3), 1.0)
            }
            Pursuit::Survive | Pursuit::Paint => return None,
            Pursuit::Kill => (prey.to_vec(), Some(3), 0.4),
            Pursuit::Fetch(crown) => (vec![crown], Some(0), 2.0),
            Pursuit::Chase(_) => (prey.to_vec(), Some(1), 2.0),
            Pursuit::Escort(wearer) => (vec![wearer], Some(4), 0.8),
            Pursuit::Flee => (situation.opponents().map(BomberView::cell).collect(), None, 2.0),
            Pursuit::HoldOut => (situation.allies().map(BomberView::cell).collect(), Some(6), 0.1),
        };
        let gaps = gaps(situation, &marks);
        let in_reach = routes.stops.iter().map(|stop| gaps[stop.cell]).filter(|&gap| gap != NO_WAY);
        // From where it stands, the only way may be by a warp or a jump.
        let here = gaps[situation.me.cell()].min(in_reach.clone().max()?.saturating_add(BLOCK));
        let least = in_reach.min()?;
        Some(Self { gaps, near_enough, pull, here, least })
    }

    /// What it is worth to get to `stop`.
    pub fn lure(&self, stop: &Stop) -> f32 {
        let gap = self.gaps[stop.cell];
        let gained = match self.near_enough {
            Some(0) if gap == 0 => return CROWN,
            _ if !stop.window.lasting => 0,
            Some(enough) => self.here.saturating_sub(gap.max(enough)),
            None => gap.min(OUT_OF_REACH).saturating_sub(self.here),
        };
        self.pull * f32::from(gained)
    }

    /// What breaking the block on `cell` is worth: the most if it is the next on the shortest way.
    pub fn opens_the_way(&self, cell: Cell) -> f32 {
        let is_barred = self.near_enough.is_some_and(|enough| self.least > enough);
        let detour = self.gaps[cell].saturating_add(BLOCK).saturating_sub(self.least);
        if is_barred { 4.0 * self.pull / (1.0 + f32::from(detour)) } else { 0.0 }
    }
}

/// How far each tile is from the nearest of `marks`, for someone who digs.
fn gaps(situation: &Situation, marks: &[Cell]) -> Grid<u16> {
    let board = &situation.view.board;
    let mut gaps = board.tiles.like(NO_WAY);
    let mut queue = BinaryHeap::new();
    for &mark in marks.iter().filter(|&&mark| board.tiles.contains(mark)) {
        gaps[mark] = 0;
        queue.push(Reverse((0u16, mark)));
    }
    while let Some(Reverse((gap, cell))) = queue.pop() {
        let must_dig = situation.is_fresh_block(cell) && !situation.me.loadout.wallpass;
        let farther = gap.saturating_add(if must_dig { BLOCK } else { 1 });
        for side in cell.neighbours() {
            let is_ground =
                board.tiles.tile(side) != Tile::Hard && board.floors.admits(side, Mover::Careful);
            if is_ground && farther < gaps[side] {
                gaps[side] = farther;
                queue.push(Reverse((farther, side)));
            }
        }
    }
    gaps
}
