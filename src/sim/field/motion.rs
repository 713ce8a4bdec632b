//! Moving bombs. How each kind of motion goes is in its mechanic, which the danger map runs too.

use bevy_ecs::entity::Entity;

use super::{Bomb, Field, Motion, StorageMut, TileIndex};
use crate::{
    grid::{Cell, Dir, Grid, Tile},
    sim::{
        EventKind, Floor, Floors, Pos,
        config::FieldRules,
        mechanics::{self, Fate, Tell},
    },
};

/// What is in a moving bomb's way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Block,
    Bomb,
    Item,
    Actor,
}

/// What a moving bomb meets, on the field or in a forecast of it.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub now: u32,
    pub rules: &'a FieldRules,
    pub tiles: &'a Grid<Tile>,
    pub floors: &'a Floors,
    /// What on a tile is in a bomb's way. The flag says whether an item counts.
    pub obstacle: &'a dyn Fn(Cell, bool) -> Option<Obstacle>,
    /// The actors, of whom a forecast knows none.
    pub actors: &'a [Pos],
    /// The same, but a forecast knows them too: it takes whoever is on a mine to stay there.
    pub feet: &'a [Pos],
    /// False in a bot's forecast, which may not know how the dice will fall.
    pub knows_luck: bool,
}

impl<'a> Course<'a> {
    /// A course for imagining a jump or a warp, with nobody on it and its clock at 0.
    pub fn empty(
        rules: &'a FieldRules,
        tiles: &'a Grid<Tile>,
        floors: &'a Floors,
        obstacle: &'a dyn Fn(Cell, bool) -> Option<Obstacle>,
    ) -> Self {
        Self { now: 0, rules, tiles, floors, obstacle, actors: &[], feet: &[], knows_luck: false }
    }

    pub fn is_taken(&self, cell: Cell, items_count: bool) -> bool {
        (self.obstacle)(cell, items_count).is_some()
    }

    /// Whether a tile holds a block or a bomb.
    pub fn is_filled(&self, cell: Cell) -> bool {
        matches!((self.obstacle)(cell, false), Some(Obstacle::Block | Obstacle::Bomb))
    }

    /// Moves `bomb` for one frame.
    pub fn advance(&self, bomb: &mut Bomb, tell: Tell) -> Fate {
        let moved = mechanics::ask(|mechanic| mechanic.move_bomb(bomb, self, tell));
        match (moved.unwrap_or(Fate::Stays), self.floors.at(bomb.cell)) {
            (Fate::Stays, floor) if floor != Floor::Plain && !bomb.is_airborne() => {
                mechanics::ask(|mechanic| mechanic.take_bomb(floor, bomb, self, tell))
                    .unwrap_or(Fate::Stays)
            }
            (fate, _) => fate,
        }
    }
}

impl Bomb {
    /// Whether it is moving, would be if nothing were in its way, or is a mine yet to sink.
    #[inline]
    pub(crate) fn is_restless(&self, floors: &Floors) -> bool {
        self.motion != Motion::Resting || self.mine || floors.at(self.cell).stirs_bombs()
    }
}

impl TileIndex {
    pub(crate) fn with_course<T>(&self, follow: impl FnOnce(&Course) -> T) -> T {
        let obstacle = &|cell, items_count| self.obstacle(cell, items_count);
        let Self { now, rules, tiles, floors, actors, .. } = self;
        follow(&Course {
            now: *now,
            rules,
            tiles,
            floors,
            obstacle,
            actors,
            feet: actors,
            knows_luck: true,
        })
    }
}

impl<W: StorageMut> Field<W> {
    /// Moves every bomb that is on its way or on a floor that moves it, oldest first.
    pub(super) fn move_bombs(&mut self) {
        let moving = |&entity: &Entity| self.part::<Bomb>(entity).is_restless(self.floors());
        let mut knocks = Vec::new();
        for entity in self.index().bombs.iter().copied().filter(moving).collect::<Vec<_>>() {
            if let Fate::Knocks(cell, dir) = self.move_bomb(entity) {
                knocks.push((cell, dir));
            }
        }
        knocks.into_iter().for_each(|(cell, dir)| self.knock(cell, dir));
    }

    fn knock(&mut self, cell: Cell, dir: Dir) {
        let Some(entity) = self.index().slots[cell].bomb else { return };
        let bomb = self.part_mut::<Bomb>(entity);
        if bomb.knock(dir) {
            let kicked = EventKind::Kicked { bomb: bomb.id, by: None, dir };
            self.emit(cell, kicked);
        }
    }

    fn move_bomb(&mut self, entity: Entity) -> Fate {
        let mut bomb = *self.part::<Bomb>(entity);
        if !bomb.is_airborne() {
            self.index_mut().slots[bomb.cell].bomb = None;
        }
        let mut news = Vec::new();
        let tell = &mut |cell, kind| news.push((cell, kind));
        let fate = self.index().with_course(|course| course.advance(&mut bomb, tell));
        news.into_iter().for_each(|(cell, kind)| self.emit(cell, kind));
        if fate == Fate::Lost {
            self.despawn_bomb(entity);
            return fate;
        }
        if !bomb.is_airborne() {
            self.catch_fire(&mut bomb);
            self.index_mut().set_down(entity, &bomb);
        }
        *self.part_mut(entity) = bomb;
        fate
    }

    /// Takes the bomb on `cell` off the ground, and makes it `airborne`.
    pub(crate) fn lift(&mut self, cell: Cell, airborne: Bomb) {
        if let Some(entity) = self.index_mut().slots[cell].bomb.take() {
            *self.part_mut(entity) = airborne;
        }
    }
}
