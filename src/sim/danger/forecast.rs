//! Plays a board's bombs out, jumping from blast to blast unless one of them is moving.

mod coasting;
mod doubts;
mod later;
mod slides;
mod walls;

use std::{borrow::Cow, cmp::Reverse, collections::BinaryHeap};

use self::{doubts::Doubts, walls::Timetable};
use super::{Burn, DangerMap, DangerOptions, NEVER, Spot};
use crate::{
    grid::{Cell, Dir, Grid, Tile, cast_blast},
    sim::{
        FPS,
        field::{Board, Bomb, Course, Item, Obstacle, blast::meets},
        floor::Mover,
        mechanics::{self, Fate},
    },
};

/// How long after the last blast bombs with no fuse are followed, as they may slide for ever.
const AFTERMATH: u32 = 10 * FPS;

/// Times here are on the field's clock; the map's are from now.
struct Forecast<'a> {
    board: &'a Board,
    map: DangerMap,
    /// The board's, until a wall changes. A block that has burnt stays soft here.
    tiles: Cow<'a, Grid<Tile>>,
    timetable: Timetable,
    /// Only a bot has any.
    doubts: Option<Doubts>,
    bombs: Vec<Bomb>,
    /// Bombs on the ground by due frame and age. Entries that a chain has overtaken are skipped.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    moving: Vec<usize>,
    /// The speed of each of those, while frames are being skipped.
    coasts: Vec<i32>,
    knocks: Vec<(Cell, Dir)>,
    now: u32,
    items_stay: bool,
    wary: bool,
    cross: Vec<Cell>,
}

pub(super) fn run(board: &Board, bombs: Vec<Bomb>, options: &DangerOptions) -> DangerMap {
    let spot = |&tile: &Tile| Spot {
        opens: if tile == Tile::Floor { 0 } else { NEVER },
        ..Spot::default()
    };
    let burns = Vec::with_capacity(board.flames.len() + 12 * (bombs.len() + options.extra.len()));
    let mut forecast = Forecast {
        board,
        map: DangerMap { spots: board.tiles.map(spot), burns, shuts: None },
        tiles: Cow::Borrowed(&board.tiles),
        timetable: Timetable::default(),
        doubts: (options.wary && !board.floors.are_plain()).then(Doubts::default),
        queue: BinaryHeap::with_capacity(2 * bombs.len() + 2),
        bombs,
        moving: Vec::new(),
        coasts: Vec::new(),
        knocks: Vec::new(),
        now: board.now,
        items_stay: options.items_stay,
        wary: options.wary,
        cross: Vec::with_capacity(32),
    };
    forecast.copy_board();
    forecast.add_bombs(options);
    forecast.play_out(options);
    forecast.finish_walls();
    forecast.add_doubts();
    forecast.map
}

impl Forecast<'_> {
    fn elapsed(&self) -> u32 {
        self.now - self.board.now
    }

    fn copy_board(&mut self) {
        let board = self.board;
        for &(cell, until) in &board.burning {
            if let Some(spot) = self.map.spots.get_mut(cell) {
                spot.opens = until.saturating_sub(board.now);
                self.expect_regrowth(cell, until.max(board.now));
            }
        }
        for (item, link) in board.items.iter().zip(1..) {
            if let Some(spot) = self.map.spots.get_mut(item.cell) {
                spot.item = link;
            }
        }
        for flame in &board.flames {
            if flame.until > board.now && board.tiles.contains(flame.cell) {
                self.burn(flame.cell, flame.until - board.now, flame.owner, flame.group);
            }
        }
    }

    fn add_bombs(&mut self, options: &DangerOptions) {
        self.bombs.retain(|bomb| self.board.tiles.contains(bomb.cell));
        for index in 0..self.bombs.len() {
            self.add_bomb(index, options);
        }
        for (new, id) in options.extra.iter().zip(u32::MAX - options.extra.len() as u32..) {
            if self.obstacle(new.cell, false).is_none()
                && self.board.floors.admits(new.cell, Mover::Bomb)
            {
                self.bombs.push(new.laid(id, self.now, &self.board.rules));
                self.add_bomb(self.bombs.len() - 1, options);
                self.catch_fire(self.bombs.len() - 1);
            }
        }
    }

    fn add_bomb(&mut self, index: usize, options: &DangerOptions) {
        let bomb = &mut self.bombs[index];
        mechanics::each(|mechanic| mechanic.assume(bomb, self.now, options));
        if bomb.is_restless(&self.board.floors)
            && let Err(place) = self.moving.binary_search(&index)
        {
            self.moving.insert(place, index);
        }
        if !bomb.is_airborne() {
            self.map.spots[bomb.cell].bomb = index as u16 + 1;
            self.enqueue(index);
        }
    }

    fn enqueue(&mut self, index: usize) {
        if let Some(due) = self.bombs[index].due {
            self.queue.push(Reverse((due.max(self.now), index)));
        }
    }

    fn play_out(&mut self, options: &DangerOptions) {
        let mut later = &options.later[..];
        let mut horizon = self.now.saturating_add(AFTERMATH);
        let mut slides = self.board.slides.clone();
        loop {
            while let [(frame, bomb), rest @ ..] = later
                && *frame <= self.now
            {
                self.bring_in(*bomb, options);
                later = rest;
            }
            let next_press = later.first().map_or(NEVER, |&(frame, _)| frame);
            slides.retain_mut(|slide| self.slide_block(slide));
            let mut moving = std::mem::take(&mut self.moving);
            moving.retain(|&index| self.move_bomb(index));
            self.moving = moving;
            self.pass_knocks_on();
            while let Some(&Reverse((due, index))) = self.queue.peek()
                && due <= self.now
            {
                self.queue.pop();
                // Its fuse has waited since, as it was punched on a later frame.
                if !options.later.is_empty() && self.bombs[index].due > Some(self.now) {
                    continue;
                }
                horizon = self.now.saturating_add(AFTERMATH);
                self.doubt_blast(index);
                if self.is_on_ground(index) {
                    self.explode(index);
                }
            }
            self.change_walls();
            let has_fuse = |&index: &usize| self.bombs[index].due.is_some();
            if !slides.is_empty() {
                self.now += 1;
                continue;
            }
            let due = match self.queue.peek() {
                Some(&Reverse((due, _))) => due,
                None if next_press != NEVER || self.moving.iter().any(has_fuse) => NEVER,
                None if self.moving.is_empty() || self.now >= horizon => break,
                None => horizon,
            };
            let next = due.min(self.next_wall_change()).min(next_press);
            if self.moving.is_empty() {
                self.now = next;
            } else {
                self.now += 1;
                self.coast(next);
            }
        }
        for index in 0..self.bombs.len() {
            if self.is_on_ground(index) {
                self.map.spots[self.bombs[index].cell].bomb_until = NEVER;
            }
        }
    }

    fn pass_knocks_on(&mut self) {
        for (cell, dir) in std::mem::take(&mut self.knocks) {
            if let Some(index) = usize::from(self.map.spots[cell].bomb).checked_sub(1)
                && self.bombs[index].knock(dir)
                && let Err(place) = self.moving.binary_search(&index)
            {
                self.moving.insert(place, index);
            }
        }
    }

    fn is_on_ground(&self, index: usize) -> bool {
        usize::from(self.map.spots[self.bombs[index].cell].bomb) == index + 1
    }

    /// Moves a bomb for one frame. True if it is still moving.
    fn move_bomb(&mut self, index: usize) -> bool {
        let mut bomb = self.bombs[index];
        let (was_airborne, was_due) = (bomb.is_airborne(), bomb.due);
        if !was_airborne {
            if !self.is_on_ground(index) {
                return false;
            }
            self.map.spots[bomb.cell].bomb = 0;
        }
        let fate = self.with_course(|course| course.advance(&mut bomb, &mut |_, _| {}));
        self.bombs[index] = bomb;
        if fate == Fate::Lost || bomb.is_airborne() {
            return fate == Fate::Stays;
        }
        if let Fate::Knocks(cell, dir) = fate {
            self.knocks.push((cell, dir));
        }
        if was_airborne || bomb.due != was_due {
            self.enqueue(index);
        }
        self.map.spots[bomb.cell].bomb = index as u16 + 1;
        self.catch_fire(index);
        self.note_trail(index);
        fate != Fate::Waits && bomb.is_restless(&self.board.floors)
    }

    #[inline]
    fn with_course<T>(&self, follow: impl FnOnce(&Course) -> T) -> T {
        let Board { rules, tiles, floors, actors, .. } = self.board;
        let obstacle = &|cell, items_count| self.obstacle(cell, items_count);
        let course = Course {
            now: self.now,
            rules,
            tiles,
            floors,
            obstacle,
            actors: &[],
            feet: actors,
            knows_luck: !self.wary,
        };
        follow(&course)
    }

    fn catch_fire(&mut self, index: usize) {
        let elapsed = self.elapsed();
        let flame = self.map.burns(self.bombs[index].cell).find(|burn| burn.ends > elapsed);
        if let Some(&Burn { group, .. }) = flame {
            self.ignite(index, group);
        }
    }

    fn ignite(&mut self, index: usize, group: u32) {
        self.bombs[index].ignite(self.now.saturating_add(self.board.rules.chain_delay), group);
        self.enqueue(index);
    }

    fn obstacle(&self, cell: Cell, items_count: bool) -> Option<Obstacle> {
        match self.map.spots.get(cell).filter(|spot| spot.opens <= self.elapsed()) {
            None => Some(Obstacle::Block),
            Some(spot) if spot.bomb != 0 => Some(Obstacle::Bomb),
            Some(spot) => (items_count && self.item(spot).is_some()).then_some(Obstacle::Item),
        }
    }

    fn item(&self, spot: &Spot) -> Option<&Item> {
        let item = self.board.items.get(usize::from(spot.item).wrapping_sub(1))?;
        item.until.is_none_or(|until| until > self.now).then_some(item)
    }

    /// Calls `cover` with each tile that `bomb` would burn from `centre`.
    #[inline]
    fn cast(&self, centre: Cell, bomb: &Bomb, mut cover: impl FnMut(Cell)) {
        let elapsed = self.elapsed();
        let meet = |cell| match self.map.spots.get(cell) {
            Some(spot) if spot.opens <= elapsed => {
                let item_blocks =
                    self.items_stay && self.item(spot).is_some_and(|item| item.traits.blocks_flame);
                meets(Tile::Floor, spot.bomb != 0 || item_blocks, bomb.pierce)
            }
            _ => meets(self.tiles.tile(cell), false, bomb.pierce),
        };
        cast_blast(centre, bomb.range, meet, |tile| cover(tile.cell));
    }

    fn explode(&mut self, index: usize) {
        let (bomb, elapsed, rules) = (self.bombs[index], self.elapsed(), &self.board.rules);
        let group = bomb.group.unwrap_or(bomb.id);
        let home = &mut self.map.spots[bomb.cell];
        (home.bomb, home.bomb_until) = (0, elapsed.saturating_add(1));
        let mut cross = std::mem::take(&mut self.cross);
        self.cast(bomb.cell, &bomb, |cell| cross.push(cell));
        for cell in cross.drain(..) {
            self.burn(cell, rules.flame, bomb.owner, group);
            let spot = self.map.spots[cell];
            if spot.opens == NEVER {
                self.map.spots[cell].opens = elapsed.saturating_add(rules.burn);
                self.expect_regrowth(cell, self.now.saturating_add(rules.burn));
            }
            if self.item(&spot).is_some_and(|i| i.traits.burnable && i.opened_by != Some(group)) {
                self.map.spots[cell].item = 0;
                self.clear_for_regrowth(cell);
            }
            if spot.bomb != 0 {
                self.ignite(usize::from(spot.bomb) - 1, group);
            }
        }
        self.cross = cross;
    }

    /// Appends a flame that starts now, which keeps each tile's list in order.
    fn burn(&mut self, cell: Cell, frames: u32, owner: Option<u8>, group: u32) {
        let starts = self.elapsed();
        let DangerMap { spots, burns, .. } = &mut self.map;
        let ends = starts.saturating_add(frames);
        burns.push(Burn { starts, ends, owner, is_strike: false, group, next: 0 });
        let link = burns.len() as u32;
        let mut last = spots[cell].first_burn as usize;
        if last == 0 {
            spots[cell].first_burn = link;
            return;
        }
        while burns[last - 1].next != 0 {
            last = burns[last - 1].next as usize;
        }
        burns[last - 1].next = link;
    }
}
