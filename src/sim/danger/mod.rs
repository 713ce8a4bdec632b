//! When each tile will burn, if nobody does anything more.

mod forecast;

use super::{
    FPS,
    field::{Board, Bomb, NewBomb},
};
use crate::grid::{Cell, Grid};

/// A time that never comes.
pub(crate) const NEVER: u32 = u32::MAX;

/// What a [`DangerMap`] assumes. Times are in frames.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DangerOptions {
    /// Whose view it is.
    pub viewer: Option<u8>,
    /// When others' remote bombs are taken to go off. Default: 0.6 s.
    pub others_remote: Option<u32>,
    /// When the viewer's are. Default: never.
    pub own_remote: Option<u32>,
    /// Whether items stop arms as they do now. If not, they are taken to be picked up first.
    pub items_stay: bool,
    /// Bombs imagined as laid in the coming frame.
    pub extra: Vec<NewBomb>,
    /// Whether it is a bot's, which fears more than is sure and cannot know a mortar's aim.
    pub(crate) wary: bool,
    /// Bombs imagined as laid or moved on later frames of the field, soonest first. One that has
    /// the id of a bomb on the ground takes its place.
    pub(crate) later: Vec<(u32, Bomb)>,
}

impl Default for DangerOptions {
    fn default() -> Self {
        Self {
            viewer: None,
            others_remote: Some(FPS * 6 / 10),
            own_remote: None,
            items_stay: true,
            extra: Vec::new(),
            wary: false,
            later: Vec::new(),
        }
    }
}

/// A stretch of time in which a tile is lethal, in frames from now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    /// The first lethal frame; 0 is the frame about to be played.
    pub starts: u32,
    /// The first frame after it.
    pub ends: u32,
}

/// One blast's flame on one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Burn {
    pub starts: u32,
    pub ends: u32,
    pub owner: Option<u8>,
    /// Whether it is no flame, but a monster's move or shot. Only a bot's map has any.
    pub is_strike: bool,
    group: u32,
    /// The next burn of this tile, as an index + 1.
    next: u32,
}

/// Links are an index + 1, so that an empty spot is all zeroes.
#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    /// When the block here is gone: 0 for floor.
    opens: u32,
    /// When the bomb that comes to rest here is gone.
    bomb_until: u32,
    first_burn: u32,
    bomb: u16,
    item: u16,
}

/// For every tile, when it will be lethal.
///
/// It agrees with the engine frame by frame, except for what it cannot know: what a block hides,
/// an actor in the way of a moving bomb or a regrowing block, and when a remote is pressed.
#[derive(Clone, Debug)]
pub struct DangerMap {
    spots: Grid<Spot>,
    burns: Vec<Burn>,
    /// When each tile closes or regrows, if any does.
    shuts: Option<Grid<u32>>,
}

impl DangerMap {
    /// Forecasts `board`.
    pub fn new(board: &Board, options: &DangerOptions) -> Self {
        Self::with_bombs(board, board.bombs.clone(), options)
    }

    /// Forecasts `board` as if it held `bombs` instead of its own.
    pub(crate) fn with_bombs(board: &Board, bombs: Vec<Bomb>, options: &DangerOptions) -> Self {
        forecast::run(board, bombs, options)
    }

    /// Adds a stretch in which a monster's move or shot kills bombers on `cell`.
    pub(crate) fn add_threat(&mut self, cell: Cell, starts: u32, ends: u32) {
        let (mut before, mut next) = (0, self.spots[cell].first_burn);
        while let Some(burn) =
            self.burns.get((next as usize).wrapping_sub(1)).filter(|it| it.starts <= starts)
        {
            (before, next) = (next, burn.next);
        }
        self.burns.push(Burn { starts, ends, owner: None, is_strike: true, group: u32::MAX, next });
        let link = self.burns.len() as u32;
        match before {
            0 => self.spots[cell].first_burn = link,
            _ => self.burns[before as usize - 1].next = link,
        }
    }

    /// Each stretch in which `cell` is lethal, soonest first.
    pub fn threats(&self, cell: Cell) -> impl Iterator<Item = Threat> {
        let mut burns = self.burns(cell).filter(|burn| burn.ends > burn.starts).peekable();
        std::iter::from_fn(move || {
            let &Burn { starts, mut ends, .. } = burns.next()?;
            while let Some(next) = burns.next_if(|next| next.starts <= ends) {
                ends = ends.max(next.ends);
            }
            Some(Threat { starts, ends })
        })
    }

    /// The next stretch in which `cell` is lethal.
    pub fn threat(&self, cell: Cell) -> Option<Threat> {
        self.threats(cell).next()
    }

    /// Whether `cell` is safe on frames `from` to `to` inclusive, and for `margin` either side.
    pub fn is_safe(&self, cell: Cell, from: u32, to: u32, margin: u32) -> bool {
        let (from, to) = (from.saturating_sub(margin), to.saturating_add(margin));
        self.burns(cell).all(|burn| burn.starts > to || burn.ends <= from || burn.is_strike)
    }

    /// Whether nothing threatens `cell` at all.
    #[inline]
    pub fn is_clear(&self, cell: Cell) -> bool {
        self.spots.get(cell).is_none_or(|spot| spot.first_burn == 0)
    }

    /// The flames that `cell` will see, by starting time.
    #[inline]
    pub(crate) fn burns(&self, cell: Cell) -> impl Iterator<Item = &Burn> {
        let follow = |link: u32| self.burns.get((link as usize).wrapping_sub(1));
        let first = follow(self.spots.get(cell).map_or(0, |spot| spot.first_burn));
        std::iter::successors(first, move |burn| follow(burn.next))
    }

    /// When the block on `cell` is gone: 0 for floor, [`NEVER`] if no blast will reach it.
    #[inline]
    pub(crate) fn opens(&self, cell: Cell) -> u32 {
        self.spots.get(cell).map_or(NEVER, |spot| spot.opens)
    }

    /// When a wall closes or a block regrows on `cell`, if that is soon.
    #[inline]
    pub(crate) fn shuts(&self, cell: Cell) -> u32 {
        self.shuts.as_ref().and_then(|shuts| shuts.get(cell)).map_or(NEVER, |&frames| frames)
    }

    /// When the bomb that is or will be on `cell` is gone: 0 if there is none.
    #[inline]
    pub(crate) fn bomb_until(&self, cell: Cell) -> u32 {
        self.spots.get(cell).map_or(0, |spot| spot.bomb_until)
    }
}
