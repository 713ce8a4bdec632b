//! When a bomber can be on each tile: flames, blocks, bombs, monsters and pressure together.

use crate::{
    game::bot::{memory::hands::Timing, sight::view::View},
    grid::{Cell, Grid, Tile},
    sim::{
        BomberView, DangerMap, FPS, Floors,
        config::FieldRules,
        danger::{Burn, NEVER},
        floor::Mover,
    },
};

/// A tile that stands this long under sudden death will do to rest on.
const LASTING: u32 = 3 * FPS;

/// The frames by which a hasty bomber is early.
const TOO_SOON: u32 = 4;

/// The most windows that a tile can have.
pub(crate) const MAX_WINDOWS: usize = 8;

/// A stretch of frames, from now, in which a tile can be stood on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Window {
    pub opens: u32,
    /// The first frame on which it cannot.
    pub closes: u32,
    /// Whether it is safe to stay.
    pub lasting: bool,
    /// Whether it opens only because nothing is known of the monsters that far ahead.
    pub hopeful: bool,
}

/// When each tile stops being safe from monsters. `prowl.rs` works it out.
pub(crate) struct Prowl {
    pub closes: Grid<u16>,
    /// Beyond this many frames nothing is claimed.
    pub horizon: u32,
    /// How long a tile must last to be a refuge, if one that closes can be.
    pub pause: Option<u32>,
}

impl Prowl {
    /// The frames in which `cell` is not safe from monsters.
    #[inline]
    pub fn threat(&self, cell: Cell) -> Option<(u32, u32)> {
        let closes = u32::from(self.closes[cell]);
        (closes < self.horizon).then_some((closes, self.horizon))
    }

    /// Whether a tile is a refuge although it closes.
    #[inline]
    pub fn allows_a_stay(&self, arrives: u32, closes: u32) -> bool {
        self.pause.is_some_and(|pause| closes >= pause.max(arrives.saturating_add(pause / 2)))
    }
}

/// The future as one bomber must reckon with it.
#[derive(Clone, Copy)]
pub(crate) struct Outlook<'a> {
    pub who: &'a BomberView,
    pub tiles: &'a Grid<Tile>,
    pub floors: &'a Floors,
    pub danger: &'a DangerMap,
    /// Frames until a pressure block lands.
    pub doom: Option<&'a Grid<u32>>,
    pub prowl: Option<&'a Prowl>,
    /// Frames until a rival could bar the tile with a bomb.
    pub rivals: Option<&'a Grid<u16>>,
    pub avoid: &'a [Cell],
    pub margin: u32,
    /// It counts on no window that opens later than this.
    pub patience: u32,
    pub timing: Timing,
    /// The frame on which it sets off, and how much later it can set off in each direction.
    pub sets_off: u32,
    pub held_up: [u32; 4],
    pub rules: &'a FieldRules,
    /// One bit for each seat whose flames do it no harm; bit 0 is for bombs with no owner.
    pub harmless: u32,
}

impl<'a> Outlook<'a> {
    /// With no margin, and nothing to fear but flames and pressure.
    pub fn new(
        view: &'a View,
        who: &'a BomberView,
        danger: &'a DangerMap,
        doom: Option<&'a Grid<u32>>,
    ) -> Self {
        let owners = view.bombers.iter().map(|bomber| Some(bomber.seat)).chain([None]);
        let harmless = owners
            .filter(|&owner| !view.harms(owner, who))
            .fold(0, |bits, owner| bits | bit(owner));
        Self {
            who,
            tiles: &view.board.tiles,
            floors: &view.board.floors,
            danger,
            doom,
            prowl: None,
            rivals: None,
            avoid: &[],
            margin: 0,
            patience: NEVER,
            timing: Timing::default(),
            sets_off: 0,
            held_up: [0; 4],
            rules: &view.board.rules,
            harmless,
        }
    }

    /// The first frame on which a flame or a pressure block kills on `cell`.
    pub fn deadline(&self, cell: Cell) -> u32 {
        let first_flame = self.harmful(cell).next().map_or(NEVER, |(starts, _)| starts);
        first_flame.min(self.doom.map_or(NEVER, |doom| doom[cell]))
    }

    /// When `cell` can be entered at all.
    #[inline(always)]
    pub fn opens(&self, cell: Cell) -> u32 {
        let passes = self.who.loadout.passes();
        let block = match self.tiles.tile(cell) {
            Tile::Hard if self.danger.opens(cell) == NEVER => return NEVER,
            _ if !self.floors.admits(cell, Mover::Careful) => return NEVER,
            Tile::Hard => return self.danger.opens(cell),
            // Only a block that is already burning is sure to go.
            Tile::Soft if !passes.walls => Some(self.danger.opens(cell))
                .filter(|&opens| opens < self.rules.burn)
                .unwrap_or(NEVER),
            _ => 0,
        };
        let bomb = if passes.bombs { 0 } else { self.danger.bomb_until(cell) };
        if self.avoid.contains(&cell) { NEVER } else { block.max(bomb) }
    }

    /// Whether no flame, block or monster will ever be a worry on `cell`.
    #[inline]
    pub fn is_untroubled(&self, cell: Cell) -> bool {
        self.danger.is_clear(cell)
            && self.doom.is_none_or(|doom| doom[cell] == NEVER)
            && self.bite(cell).is_none()
    }

    /// Calls `each` with the windows of `cell` from frame `opens` on, in order.
    #[inline]
    pub fn windows(&self, cell: Cell, mut opens: u32, mut each: impl FnMut(Window)) {
        let doom = self.doom.map_or(NEVER, |doom| doom[cell]);
        let end = if doom == NEVER { NEVER } else { doom.saturating_sub(self.margin) };
        let mut bite = self.bite(cell);
        let bitten = bite.map_or(NEVER, |(from, _)| from);
        let mut count = 0;
        let mut shut = |(from, to): (u32, u32)| {
            if from.min(end) > opens && count + 1 < MAX_WINDOWS {
                each(Window {
                    opens,
                    closes: from.min(end),
                    lasting: false,
                    hopeful: opens > bitten,
                });
                count += 1;
            }
            opens = opens.max(to);
        };
        for (starts, ends) in self.harmful(cell) {
            let flame = (starts.saturating_sub(self.margin), ends.saturating_add(self.margin / 2));
            bite.take_if(|bite| bite.0 <= flame.0).into_iter().for_each(&mut shut);
            shut(flame);
        }
        bite.into_iter().for_each(&mut shut);
        if end > opens {
            each(Window {
                opens,
                closes: end,
                lasting: end - opens > LASTING,
                hopeful: opens > bitten,
            });
        }
    }

    /// The frames in which monsters make `cell` unsafe.
    #[inline]
    pub fn bite(&self, cell: Cell) -> Option<(u32, u32)> {
        let (from, to) = self.prowl?.threat(cell)?;
        Some((from.max(self.who.invincible), to)).filter(|(from, to)| from < to)
    }

    /// Whether only a monster ends this window, and late enough for the tile to be a refuge.
    #[inline]
    pub fn allows_a_stay(&self, cell: Cell, window: Window, arrives: u32) -> bool {
        self.prowl.is_some_and(|prowl| prowl.allows_a_stay(arrives, window.closes))
            && !window.lasting
            && self.harmful(cell).all(|(_, ends)| ends <= window.opens)
            && self.doom.is_none_or(|doom| doom[cell] > LASTING)
    }

    #[inline]
    fn harmful(&self, cell: Cell) -> impl Iterator<Item = (u32, u32)> {
        let shield = self.who.invincible;
        let harms = move |burn: &&Burn| {
            burn.ends > shield && (burn.is_strike || self.harmless & bit(burn.owner) == 0)
        };
        let ends = |burn: &Burn| match self.timing {
            Timing { is_hasty: true, .. } if burn.owner != Some(self.who.seat) => {
                burn.ends.saturating_sub(TOO_SOON + self.margin / 2)
            }
            Timing { lateness, .. } => burn.ends.saturating_add(lateness),
        };
        self.danger.burns(cell).filter(harms).map(move |burn| (burn.starts.max(shield), ends(burn)))
    }
}

fn bit(owner: Option<u8>) -> u32 {
    1 << u32::from(owner.unwrap_or(0)).min(u32::BITS - 1)
}
