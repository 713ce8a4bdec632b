//! Dead ends of any depth, and the places in them where a bomb would wall a monster out.

use super::outlook::Outlook;
use crate::{
    grid::{Cell, Dir, Grid},
    sim::danger::NEVER,
};

#[derive(Clone, Copy, Default)]
struct Spot {
    is_open: bool,
    /// The one way out, if it is in a pocket.
    mouth: Option<Dir>,
    /// How far the pocket behind it goes.
    depth: u8,
    /// Whether that pocket turns a corner.
    bends: bool,
}

pub(crate) struct Pockets(Grid<Spot>);

impl Pockets {
    /// Peels dead ends off the tiles within `radius` of the bomber, until all that is left is loops
    /// and the ways to `monsters`. Bombs are not counted as walls.
    pub fn new(outlook: &Outlook, monsters: &[Cell], radius: i32) -> Self {
        let (here, tiles) = (outlook.who.cell(), outlook.tiles);
        let is_open = |cell| outlook.opens(cell) != NEVER || outlook.danger.bomb_until(cell) > 0;
        let span = |at: i32, size: i32| (at - radius).max(0)..=(at + radius).min(size - 1);
        let (across, down) = (span(here.x, tiles.width()), span(here.y, tiles.height()));
        let mut pockets = Self(tiles.like(Spot::default()));

        let cells = down.flat_map(|y| across.clone().map(move |x| Cell::new(x, y)));
        let open: Vec<Cell> = cells.filter(|&cell| is_open(cell)).collect();
        open.iter().for_each(|&cell| pockets.0[cell].is_open = true);
        // What lies beyond the rim is unknown.
        let is_inside = |cell: Cell| (cell.x - here.x).abs().max((cell.y - here.y).abs()) < radius;
        for mut tip in open {
            while is_inside(tip)
                && !monsters.contains(&tip)
                && let Some(next) = pockets.peel(tip)
            {
                tip = next;
            }
        }
        pockets
    }

    /// If `tip` has one way out left, adds it to the pocket behind the next tile, and returns that.
    fn peel(&mut self, tip: Cell) -> Option<Cell> {
        let side = |dir: Dir| self.0.get(tip.step(dir)).copied().unwrap_or_default();
        let mut ways =
            Dir::ALL.into_iter().filter(|&dir| side(dir).is_open && side(dir).mouth.is_none());
        let mouth = ways.next().filter(|_| ways.next().is_none() && !self.contains(tip))?;
        let branches = |dir: Dir| dir.axis() != mouth.axis() && side(dir).mouth.is_some();
        let bends = self.0[tip].bends || Dir::ALL.into_iter().any(branches);
        self.0[tip].mouth = Some(mouth);
        let (depth, next) = (self.0[tip].depth.saturating_add(1), &mut self.0[tip.step(mouth)]);
        (next.depth, next.bends) = (next.depth.max(depth), next.bends || bends);
        Some(tip.step(mouth))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell].mouth.is_some()
    }

    /// Whether a bomb of this range on `cell` would seal off a tile that it does not burn.
    pub fn has_shelter_behind(&self, cell: Cell, range: u8) -> bool {
        self.0[cell].bends || self.0[cell].depth > range
    }
}
