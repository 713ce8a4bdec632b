//! What floors do to a route: how long a tile takes to cross, and where a warp or a jump leads.

use crate::{
    game::bot::forecast::outlook::Outlook,
    grid::{Cell, Dir, Tile},
    sim::{
        BomberView, Floor, Pos, Transit,
        danger::NEVER,
        field::{Course, Obstacle},
        mechanics,
        units::HALF,
    },
};

/// Where the floor of a tile sends whoever walks into it.
#[derive(Clone, Copy)]
pub(crate) struct Leap {
    pub to: Cell,
    /// From the centre of that tile.
    pub frames: u32,
}

/// Units to walk from `pos` until the tile that way is the nearest.
pub(crate) fn distance_to_edge(pos: Pos, dir: Dir) -> i32 {
    match pos.lean() {
        Some((lean, gone)) if lean == dir => HALF - gone,
        Some((_, gone)) => HALF + gone,
        None => HALF,
    }
}

/// The units a frame that `who` makes toward `dir` on this floor. It may be 0 or less.
#[inline]
pub(crate) fn pace(who: &BomberView, floor: Floor, dir: Dir) -> i32 {
    match floor {
        Floor::Plain => who.speed,
        _ => who.speed + mechanics::ask(|mechanic| mechanic.drift(floor, dir)).unwrap_or(0),
    }
}

#[inline]
fn makes_headway(who: &BomberView, pace: i32) -> bool {
    pace > who.speed / 8
}

impl Outlook<'_> {
    /// Whether `cell` takes as long to cross as plain ground does, whichever the way.
    #[inline]
    pub fn is_still(&self, cell: Cell) -> bool {
        let floor = self.floors.at(cell);
        let is_even = |dir| pace(self.who, floor, dir) == self.who.speed;
        floor == Floor::Plain || Dir::ALL.into_iter().all(is_even)
    }

    /// The frames that it takes to go `distance` toward `dir` on `cell`, if that can be done.
    fn frames_for(&self, cell: Cell, dir: Dir, distance: i32) -> Option<u32> {
        let pace = pace(self.who, self.floors.at(cell), dir);
        makes_headway(self.who, pace).then(|| (distance as u32).div_ceil(pace as u32))
    }

    /// Whether the bomber can keep its place on `cell`.
    #[inline]
    pub fn can_stand(&self, cell: Cell) -> bool {
        let floor = self.floors.at(cell);
        floor == Floor::Plain
            || Dir::ALL.into_iter().all(|dir| makes_headway(self.who, pace(self.who, floor, dir)))
    }

    /// The frames from coming onto `cell` until leaving it toward `dir`. With no way that the
    /// bomber `came`, it starts on the centre.
    pub fn crossing(&self, cell: Cell, came: Option<Dir>, dir: Dir) -> Option<u32> {
        let to_centre = came.map_or(Some(0), |came| self.frames_for(cell, came, HALF))?;
        Some(to_centre + self.frames_for(cell, dir, HALF)?)
    }

    /// The frames until the bomber has left the tile that it is on toward `dir`.
    pub fn leaving(&self, dir: Dir) -> Option<u32> {
        let here = self.who.cell();
        match self.who.pos().lean() {
            Some((lean, gone)) if lean == dir => self.frames_for(here, dir, HALF - gone),
            Some((lean, gone)) => Some(
                self.frames_for(here, lean.opposite(), gone)? + self.frames_for(here, dir, HALF)?,
            ),
            None => self.frames_for(here, dir, HALF),
        }
    }

    /// Where walking into `cell` toward `dir` ends, if its floor takes hold of the bomber.
    #[inline]
    pub fn leap(&self, cell: Cell, dir: Dir) -> Option<Leap> {
        if !self.floors.at(cell).catches() {
            return None;
        }
        // It counts on hopping past only what is sure to be there. A bomb may have turned to flames.
        let obstacle = &|cell, _| {
            let stays = self.tiles.tile(cell) != Tile::Floor && self.danger.opens(cell) == NEVER;
            stays.then_some(Obstacle::Block)
        };
        let course = Course::empty(self.rules, self.tiles, self.floors, obstacle);
        let last = Transit::foresee(cell, dir, course)?;
        Some(Leap { to: last.to, frames: last.until })
    }
}
