//! Where on a map a bomber can get to, and what becomes of one who stays on its start.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{
    grid::{Cell, Dir, Grid, Tile},
    sim::{
        FPS, Floor, TILE, Transit,
        bomber::Modifiers,
        config::{Effect, MapSpec, Rulebook},
        field::{Course, Obstacle},
        floor::Mover,
    },
};

/// How long a start must be safe for a bomber who has not moved yet.
const GRACE: u32 = 5 * FPS;

/// What keeps a bomber from a tile. A search that minds one of these minds those before it too.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Barrier {
    HardBlock,
    /// Holes and void.
    Gap,
    ClosingWall,
}

/// The frame on which a bomber can first be on each tile, if it ever can.
pub(super) type Arrivals = Grid<Option<u32>>;

/// A map, made ready for searches.
pub(super) struct Ways<'a> {
    map: &'a MapSpec,
    rules: &'a Rulebook,
    /// With every `?` as floor, and every wall that opens open.
    tiles: Grid<Tile>,
    opens: Grid<Option<u32>>,
    closes: Grid<Option<u32>>,
}

impl<'a> Ways<'a> {
    pub fn new(map: &'a MapSpec, rules: &'a Rulebook) -> Self {
        let mut tiles = map.opened();
        let (mut opens, mut closes) = (tiles.like(None), tiles.like(None));
        for change in map.walls.coming() {
            let times = if change.becomes == Tile::Hard { &mut closes } else { &mut opens };
            times[change.cell] = Some(change.at);
        }
        // These get a bomber past a soft block without waiting for a fuse.
        let start = rules.bomber.start;
        if start.wallpass || start.pierce || start.remote || start.mount {
            tiles = tiles.map(|&tile| if tile == Tile::Soft { Tile::Floor } else { tile });
        }
        Self { map, rules, tiles, opens, closes }
    }

    /// Where a bomber with the starting powers gets to from `start`, bombing its way.
    pub fn arrivals(&self, start: Cell, minds: Barrier) -> Arrivals {
        let (floors, bomber) = (&self.map.floors, &self.rules.bomber);
        let obstacle = &|cell, _| (self.tiles.tile(cell) == Tile::Hard).then_some(Obstacle::Block);
        let open = self.tiles.map(|&tile| if tile == Tile::Soft { Tile::Floor } else { tile });
        let course = Course::empty(&self.rules.field, &open, floors, obstacle);
        let speed = Modifiers::default().speed(&bomber.start, bomber);
        let mut arrivals = self.tiles.like(None);
        let mut queue = BinaryHeap::from([Reverse((0, start.x, start.y))]);
        while let Some(Reverse((now, x, y))) = queue.pop() {
            let from = Cell::new(x, y);
            if arrivals[from].is_some() {
                continue;
            }
            arrivals[from] = Some(now);
            for dir in Dir::ALL {
                let next = from.step(dir);
                let push = match floors.at(from) {
                    Floor::Belt { dir: way, speed } if way == dir => speed,
                    _ => 0,
                };
                let fuse = self.rules.field.fuse * u32::from(self.tiles.tile(next) == Tile::Soft);
                let walk = (TILE / (speed + push).max(1)) as u32;
                let Some(there) = self.open_from(next, now + fuse + walk, minds) else { continue };
                let leap = Transit::foresee(next, dir, course).and_then(|leap| {
                    Some((leap.to, self.open_from(leap.to, there + leap.until, minds)?))
                });
                for (cell, time) in [(next, there)].into_iter().chain(leap) {
                    let has_footing = minds < Barrier::Gap || floors.admits(cell, Mover::Careful);
                    if has_footing && arrivals[cell].is_none() {
                        queue.push(Reverse((time, cell.x, cell.y)));
                    }
                }
            }
        }
        arrivals
    }

    /// The first frame from `now` on which `cell` is no hard block.
    fn open_from(&self, cell: Cell, now: u32, minds: Barrier) -> Option<u32> {
        if self.tiles.tile(cell) == Tile::Hard {
            return None;
        }
        if minds < Barrier::ClosingWall {
            return Some(now);
        }
        match (self.opens[cell], self.closes[cell]) {
            (Some(opens), Some(closes)) if closes < opens => {
                Some(if now < closes { now } else { now.max(opens) })
            }
            (opens, closes) => {
                Some(now.max(opens.unwrap_or(0))).filter(|&now| closes.is_none_or(|at| now < at))
            }
        }
    }

    /// The tiles that a bomber with these `arrivals` can set on fire, over holes and void too.
    pub fn under_fire(&self, arrivals: &Arrivals, minds: Barrier) -> Vec<Cell> {
        let range = self.greatest_range();
        let mut cells = Vec::new();
        for (bomb, now) in arrivals.iter().filter_map(|(cell, &now)| Some((cell, now?))) {
            cells.push(bomb);
            let blast = now + self.rules.field.fuse;
            // Where the bomber can walk on, a bomb laid there reaches farther.
            let burns = |&cell: &Cell| {
                self.open_from(cell, blast, minds).is_some() && arrivals[cell].is_none()
            };
            for dir in Dir::ALL {
                cells.extend((1..=range).map(|tiles| bomb.steps(dir, tiles)).take_while(burns));
            }
        }
        cells
    }

    /// How far across a gap a bomber may come to strike. A bomb that flies hops over any gap.
    fn greatest_range(&self) -> i32 {
        let (map, bomber) = (self.map, &self.rules.bomber);
        let placed = map.contents.iter().filter_map(|(_, contents)| contents.item);
        let placed: Vec<Effect> =
            placed.map(|kind| self.rules.items[usize::from(kind)].effect).collect();
        let bombs_fly = bomber.start.punch
            || bomber.start.throw
            || placed.iter().any(|effect| matches!(effect, Effect::Punch | Effect::Throw))
            || map.floors.special().any(|(_, floor)| matches!(floor, Floor::Mortar { .. }));
        if bombs_fly {
            self.tiles.width().max(self.tiles.height())
        } else if bomber.start.power || !placed.is_empty() || map.may_have_blocks() {
            bomber.max_range.into()
        } else {
            bomber.start.range.into()
        }
    }

    /// The tile on which the map kills a bomber who waits on `start` for the first seconds.
    pub fn early_grave(&self, start: Cell) -> Option<Cell> {
        let (mut cell, mut since) = (start, 0);
        while since <= GRACE {
            let floor = self.map.floors.at(cell);
            let mut onward = None;
            if let Floor::Belt { dir, speed } = floor {
                // It begins on a centre, so it is half a tile from the next.
                let way = if since == 0 { TILE / 2 } else { TILE };
                let (next, until) = (cell.step(dir), since + (way / speed).max(1) as u32);
                let is_free = self.tiles.tile(next) == Tile::Floor
                    && self.map.floors.admits(next, Mover::Bomber)
                    && self.open_from(next, until, Barrier::ClosingWall) == Some(until);
                onward = is_free.then_some((next, until));
            }
            let stay = since..=onward.map_or(GRACE, |(_, until)| until.min(GRACE));
            if floor.kills().is_some() || self.closes[cell].is_some_and(|at| stay.contains(&at)) {
                return Some(cell);
            }
            (cell, since) = onward?;
        }
        None
    }
}
