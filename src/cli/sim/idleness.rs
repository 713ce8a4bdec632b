//! Measures how long each bomber goes without doing anything new.

use crate::{
    game::Game,
    grid::{Cell, Grid, Tile, distances},
    sim::{BomberView, DangerMap, DangerOptions, Event, EventKind, FPS, Phase, floor::Mover},
};

/// A tile is new again once this long has passed since the bomber was on it.
const FORGET: u64 = 8 * FPS as u64;

/// A shorter spell is not worth looking into, and a longer one is looked into this often.
const BRIEF: u64 = 2 * FPS as u64;
const GLANCE: u64 = 10;

/// A tile that a pressure block will hit sooner than this is not safe.
const DOOMED: u32 = 3 * FPS;

pub(super) struct Idleness(Vec<Seat>);

#[derive(Clone, Default)]
struct Seat {
    /// The step on which it was last on each tile, in this stage or round.
    seen: Grid<Option<u64>>,
    last_progress: u64,
    /// The frames since then in which it had nothing safe to do.
    excused: u64,
    longest: Spells,
}

/// The most frames that a seat went without a bomb, an item or a new tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Spells {
    pub idle: u64,
    /// Without the frames in which it had nothing safe to do.
    pub dawdle: u64,
}

impl Idleness {
    pub fn new(game: &Game) -> Self {
        Self(vec![Seat::default(); game.config().seats.len()])
    }

    /// Call once a frame, with that frame's events.
    pub fn watch(&mut self, game: &Game, events: &[Event]) {
        let now = game.steps();
        for event in events {
            match event.kind {
                EventKind::Go => {
                    self.0.iter_mut().for_each(|seat| seat.seen = game.field().tiles().like(None))
                }
                // A new life starts like a new round, and the time spent dead is no idling.
                EventKind::Respawned { seat } => {
                    self.0[usize::from(seat) - 1].seen = game.field().tiles().like(None);
                }
                EventKind::Placed { owner: Some(seat), .. } | EventKind::Picked { seat, .. } => {
                    self.0[usize::from(seat) - 1].last_progress = now;
                }
                _ => {}
            }
        }
        if game.phase() != Phase::Playing {
            return;
        }
        for (seat, bomber) in
            self.0.iter_mut().zip(game.bombers()).filter(|(_, bomber)| bomber.alive())
        {
            if seat.is_new(bomber.cell(), now) {
                seat.last_progress = now;
            }
            seat.seen[bomber.cell()] = Some(now);
            let idle = now - seat.last_progress;
            if idle < BRIEF {
                seat.excused = 0;
            } else if idle.is_multiple_of(GLANCE) && !seat.has_something_safe_to_do(game, &bomber) {
                seat.excused += GLANCE;
            }
            seat.longest.idle = seat.longest.idle.max(idle);
            seat.longest.dawdle = seat.longest.dawdle.max(idle - seat.excused);
        }
    }

    pub fn longest(&self, seat: u8) -> Spells {
        self.0[usize::from(seat) - 1].longest
    }
}

impl Seat {
    fn is_new(&self, cell: Cell, now: u64) -> bool {
        self.seen[cell].is_none_or(|seen| now - seen > FORGET)
    }

    /// Whether unthreatened tiles lead to a new one, or to cover from a bomb that it could lay.
    fn has_something_safe_to_do(&self, game: &Game, bomber: &BomberView) -> bool {
        let (board, here) = (game.field().board(), bomber.cell());
        let danger = DangerMap::new(&board, &DangerOptions::default());
        let doomed: Vec<_> = game.coming_blocks().take_while(|&(_, at)| at < DOOMED).collect();
        // Ground that an item could lie on is ground to walk on: no hole, warp or trampoline.
        let is_safe = |cell: Cell| {
            board.tiles.tile(cell) == Tile::Floor
                && board.floors.admits(cell, Mover::Item)
                && danger.is_clear(cell)
                && doomed.iter().all(|&(block, _)| block != cell)
        };
        let is_cover = |cell: Cell| bomber.spare_bombs > 0 && cell.x != here.x && cell.y != here.y;
        let reachable = distances(&board.tiles, &[here], is_safe).cells_where(Option::is_some);
        reachable.into_iter().any(|cell| self.is_new(cell, game.steps()) || is_cover(cell))
    }
}
