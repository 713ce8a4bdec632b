//! Moving bombs. How each kind of motion goes is in its mechanic, which the danger map runs too.

use bevy_ecs::entity::Entity;

use super::{Bomb, Field, Motion, StorageMut, TileIndex};
use crate::{
    grid::{Cell, Grid, Tile},
    sim::{
        Floor, Floors, Pos,
        config::FieldRules,
        mechanics::{Fate, MECHANICS, Mechanic, Tell},
    },
};

/// What a moving bomb meets, on the field or in a forecast of it.
pub(crate) struct Course<'a> {
    pub now: u32,
    pub rules: &'a FieldRules,
    pub tiles: &'a Grid<Tile>,
    pub floors: &'a Floors,
    /// Whether something on a tile is in a bomb's way. The flag says whether an item counts.
    pub is_taken: &'a dyn Fn(Cell, bool) -> bool,
    /// Whether a tile holds a block or a bomb.
    pub is_filled: &'a dyn Fn(Cell) -> bool,
    /// The actors, of whom a forecast knows none.
    pub actors: &'a [Pos],
    /// False in a bot's forecast, which may not know how the dice will fall.
    pub knows_luck: bool,
}

impl Course<'_> {
    /// Moves `bomb` for one frame.
    pub fn advance(&self, bomb: &mut Bomb, tell: Tell) -> Fate {
        let moved = MECHANICS.iter().find_map(|mechanic| mechanic.move_bomb(bomb, self, tell));
        match (moved.unwrap_or(Fate::Stays), self.floors.at(bomb.cell)) {
            (Fate::Stays, floor) if floor != Floor::Plain && !bomb.is_airborne() => {
                let take = |mechanic: &&dyn Mechanic| mechanic.take_bomb(floor, bomb, self, tell);
                MECHANICS.iter().find_map(take).unwrap_or(Fate::Stays)
            }
            (fate, _) => fate,
        }
    }
}

impl Bomb {
    /// Whether it is moving, or would be if nothing were in its way.
    #[inline]
    pub(crate) fn is_restless(&self, floors: &Floors) -> bool {
        self.motion != Motion::Resting || floors.at(self.cell).stirs_bombs()
    }
}

impl TileIndex {
    pub(crate) fn with_course<T>(&self, follow: impl FnOnce(&Course) -> T) -> T {
        let is_taken = &|cell, items_count| self.stops_bomb(cell, items_count);
        let is_filled = &|cell| self.tiles.tile(cell) != Tile::Floor || self.has_bomb(cell);
        let Self { now, rules, tiles, floors, actors, .. } = self;
        follow(&Course {
            now: *now,
            rules,
            tiles,
            floors,
            is_taken,
            is_filled,
            actors,
            knows_luck: true,
        })
    }
}

impl<W: StorageMut> Field<W> {
    /// Moves every bomb that is on its way or on a floor that moves it, oldest first.
    pub(super) fn move_bombs(&mut self) {
        let moving = |&entity: &Entity| self.part::<Bomb>(entity).is_restless(self.floors());
        for entity in self.index().bombs.iter().copied().filter(moving).collect::<Vec<_>>() {
            self.move_bomb(entity);
        }
    }

    fn move_bomb(&mut self, entity: Entity) {
        let mut bomb = *self.part::<Bomb>(entity);
        if !bomb.is_airborne() {
            self.index_mut().slots[bomb.cell].bomb = None;
        }
        let mut news = Vec::new();
        let tell = &mut |cell, kind| news.push((cell, kind));
        let fate = self.index().with_course(|course| course.advance(&mut bomb, tell));
        news.into_iter().for_each(|(cell, kind)| self.emit(cell, kind));
        if fate == Fate::Lost {
            return self.despawn_bomb(entity);
        }
        if !bomb.is_airborne() {
            self.catch_fire(&mut bomb);
            self.index_mut().slots[bomb.cell].bomb = Some(entity);
        }
        *self.part_mut(entity) = bomb;
    }

    /// Takes the bomb on `cell` off the ground, and makes it `airborne`.
    pub(crate) fn lift(&mut self, cell: Cell, airborne: Bomb) {
        if let Some(entity) = self.index_mut().slots[cell].bomb.take() {
            *self.part_mut(entity) = airborne;
        }
    }
}
